"""Who is in the game, for the panel: each side's player, points and characters, and the count of enemies."""

from collections.abc import Iterable

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.scenarios.text.messages import pluralize
from rogueboard.scenarios.view import BoardInfo, Scene, Unit

_CLOCKWISE = ("white", "red", "black", "blue")
_MAX_EMBLEM = 34
_POINTS = "A capture earns points, and they pay for a spell that has no charge left."


def in_turn_order(sides: Iterable[str]) -> list[str]:
    return sorted(sides, key=_CLOCKWISE.index)


def draw_players(ui: Ui, scene: Scene, rect: Rect) -> None:
    """Two sides that have nothing to show but who plays them."""
    for place, side in zip(rect.columns(2, 8), scene.stage.players, strict=False):
        ui.box(place, palette.RAISED if scene.status.to_move == side else palette.NIGHT)
        ui.picture(assets.piece_sprite("king", side), Rect(place.x + 4, place.centre[1] - 21, 42, 42))
        ui.text(side.title(), (place.x + 50, place.centre[1] - 10), 17, weight="Bold")
        who = _player(scene.stage, side)
        ui.text(who, (place.x + 50, place.centre[1] + 10), 14, palette.MUTED, room=place.width - 54)
        ui.tip(place, f"Played by {who}.", side.title())


def draw_side(ui: Ui, scene: Scene, side: str, row: Rect) -> tuple[Rect, Unit] | None:
    """Answers with the character under the pointer."""
    stage, own = scene.stage, [unit for unit in scene.units.values() if unit.side == side and unit.hp is None]
    own = own if len(stage.players) <= 2 or any(unit.kind == "king" for unit in own) else []
    alpha, player, middle = 1 if own else 0.35, stage.players[side], row.centre[1]
    ui.box(row, palette.LIT if scene.status.to_move == side else palette.NIGHT)
    ui.picture(assets.piece_sprite("king", side), Rect(row.x, row.y, row.height, row.height).inset(2), alpha=alpha)
    who = side.title() + f", {player} bot" * (player != "human" and not (stage.boss and side == "black"))
    ui.text(who, (row.x + row.height, middle - 8), 13, weight="SemiBold", alpha=alpha, room=118)
    points = "Out" if not own else pluralize(scene.status.points[side], "point") if side in scene.status.points else ""
    ui.text(points, (row.x + row.height, middle + 8), 14, palette.PURPLE, "Bold", alpha=alpha)
    words = f"Played by {_player(stage, side)}. " + _POINTS * bool(stage.abilities)
    ui.tip(row._replace(width=row.height + 118), words, side.title())
    cast = list({unit.character: unit for unit in reversed(own) if unit.character}.values())[::-1]
    lines, room, pointed = 1 + (len(cast) > 8), row.width - row.height - 122, None
    across = -(-len(cast) // lines)
    size = min(_MAX_EMBLEM, (row.height - 4) / lines, room / max(1, across))
    for place, unit in enumerate(cast):
        line, column = divmod(place, across)
        spot = Rect(row.right - 4 - (across - column) * size, middle + (line - lines / 2) * size, size, size)
        ui.picture(assets.character_emblem(unit.character, stage), spot)
        pointed = (row, unit) if spot.holds(ui.pointer) else pointed
    return pointed


def draw_counters(ui: Ui, scene: Scene, rect: Rect) -> None:
    """Each figure stands over its label, or in a low rectangle beside it."""
    status, most = scene.status, scene.stage.max_turns
    coming = f" +{status.enemies_to_come:,}" * bool(status.enemies_to_come)
    turn = f"{status.turn + (not (status.outcome or status.question)):,}", f"turn of {most:,}" if most else "turn"
    figures = [
        (*turn, "The turn that is being played." + " If the last passes with no winner, time is up." * bool(most)),
        (
            f"{status.enemies_left:,}{coming}",
            "enemy" if status.enemies_left == 1 and not coming else "enemies",
            f"Those on the board{', and those still to come' * bool(coming)}. {next_wave_text(scene)}",
        ),
        (f"{status.pieces_lost:,}", "piece lost" if status.pieces_lost == 1 else "pieces lost", "By White."),
    ]
    figures = figures[scene.stage.is_chess :]  # Chess numbers its own moves.
    for place, (figure, label, words) in zip(rect.columns(len(figures), 6), figures, strict=True):
        ui.box(place, palette.NIGHT, radius=8)
        (x, y), room = place.centre, place.width - 6
        if rect.height < 40:
            line = label.replace("turn", f"Turn {figure}") if label.startswith("turn") else f"{figure} {label}"
            ui.text(line, (x, y), 14, weight="SemiBold", align=0.5, room=room)
        else:
            ui.text(figure, (x, y - 8), 26 if len(figure) < 8 else 15, weight="Bold", align=0.5, room=room)
            ui.text(label, (x, y + 17), 13, palette.MUTED, align=0.5, room=room)
        ui.tip(place, words, label.partition(" of ")[0].capitalize())


def next_wave_text(scene: Scene) -> str:
    status = scene.status
    if not status.next_wave:
        return ""
    wait = status.next_wave - (status.move - 1 if scene.stage.is_chess else status.turn)
    return f"More enemies are due in {pluralize(max(1, wait), 'move')}."


def _player(stage: BoardInfo, side: str) -> str:
    player = stage.players[side]
    boss = stage.boss.name if stage.boss and side == "black" and player != "human" else ""
    return stage.names.get(side) or boss or ("a person" if player == "human" else f"the {player} bot")
