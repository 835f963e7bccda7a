"""Draws the state of the game in the panel: each side's player, points and characters, and the counters."""

from collections.abc import Iterable
from typing import NamedTuple

from rogueboard.renderers import assets, palette
from rogueboard.renderers.labels import player_label
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.scenarios.view import BoardInfo, Scene, Unit
from rogueboard.systems.board.wording import pluralize

_CLOCKWISE = ("white", "red", "black", "blue")
_NEAR_LIMIT = 50  # The turns that are left when a level's limit becomes worth showing
_MAX_EMBLEM = 34
_POINTS = "A capture earns points, and they pay for a spell that has no charge left."


def in_turn_order(sides: Iterable[str]) -> list[str]:
    """Return the sides in the order in which they move."""
    return sorted(sides, key=_CLOCKWISE.index)


def draw_players(ui: Ui, scene: Scene, rect: Rect) -> None:
    """Draw who plays each of two sides, in a game without spells."""
    for place, side in zip(rect.columns(2, 8), scene.stage.players, strict=False):
        ui.box(place, palette.RAISED if scene.status.to_move == side else palette.NIGHT)
        ui.picture(assets.piece_sprite("king", side), Rect(place.x + 2, place.centre[1] - 19, 38, 38))
        ui.text(side.title(), (place.x + 40, place.centre[1] - 10), 17, weight="Bold")
        who = _player(scene.stage, side)
        ui.text(who, (place.x + 40, place.centre[1] + 10), 13, palette.MUTED, room=place.width - 42)
        ui.tip(place, f"Player: {who}.", side.title())


def draw_side(ui: Ui, scene: Scene, side: str, row: Rect) -> tuple[Rect, Unit] | None:
    """Draw a side's player, points and characters. Return the row and the character under the pointer, if any."""
    stage, own = scene.stage, [unit for unit in scene.units.values() if unit.side == side and unit.hp is None]
    own = own if len(stage.players) <= 2 or any(unit.kind == "king" for unit in own) else []
    alpha, player, middle = 1 if own else 0.35, stage.players[side], row.centre[1]
    ui.box(row, palette.LIT if scene.status.to_move == side else palette.NIGHT)
    ui.picture(assets.piece_sprite("king", side), Rect(row.x, row.y, row.height, row.height).inset(2), alpha=alpha)
    is_bot = player != "human" and not (stage.boss and side == "black")
    who = f"{side.title()} ({player_label(player, short=True)})" if is_bot else side.title()
    ui.text(who, (row.x + row.height, middle - 8), 13, weight="SemiBold", alpha=alpha, room=118)
    points = "Out" if not own else pluralize(scene.status.points[side], "point") if side in scene.status.points else ""
    ui.text(points, (row.x + row.height, middle + 8), 14, palette.PURPLE, "Bold", alpha=alpha)
    words = f"Player: {_player(stage, side)}."
    if scene.status.points:
        words += f" {_POINTS}"
    ui.tip(row._replace(width=row.height + 118), words, side.title())
    characters = list({unit.character: unit for unit in reversed(own) if unit.character}.values())[::-1]
    lines, room, pointed = 1 + (len(characters) > 8), row.width - row.height - 122, None
    across = -(-len(characters) // lines)
    size = min(_MAX_EMBLEM, (row.height - 4) / lines, room / max(1, across))
    for place, unit in enumerate(characters):
        line, column = divmod(place, across)
        spot = Rect(row.right - 4 - (across - column) * size, middle + (line - lines / 2) * size, size, size)
        ui.picture(assets.character_portrait(unit.character, stage), spot)
        pointed = (row, unit) if spot.contains(ui.pointer) else pointed
    return pointed


class _Counter(NamedTuple):
    """A count, as one `line` and as a `figure` over a `label`, with its tooltip."""

    line: str
    figure: str
    label: str
    heading: str
    tip: str


def _counters(scene: Scene) -> list[_Counter]:
    """Return the counters of the turn, the enemies and the pieces lost. Chess numbers its own moves."""
    status, max_turns, counters = scene.status, scene.stage.max_turns, []
    if any(goal.key in ("survive", "within") for goal in status.goals):  # The goal has the limit that matters.
        max_turns = None
    if not scene.stage.is_chess:
        turn = status.turn if status.outcome or status.question else status.turn + 1
        tip = "The turn that is being played."
        if max_turns:
            tip += f" Time runs out after turn {max_turns:,}."
        limit = f"of {max_turns:,}" if max_turns and max_turns - turn < _NEAR_LIMIT else ""
        counters.append(_Counter(f"Turn {turn:,}", f"Turn {turn:,}", limit, "Turn", tip))

    left, noun = f"{status.enemies_left:,}", "enemy" if status.enemies_left == 1 else "enemies"
    if status.enemies_to_come:
        coming = f"{status.enemies_to_come:,} more coming"
        tip = f"The enemies on the board, and those still to come. {next_wave_text(scene)}"
        counters.append(_Counter(f"{left} {noun}, {coming}", f"{left} {noun}", coming, "Enemies", tip))
    else:
        counters.append(_Counter(f"{left} {noun}", left, noun, "Enemies", "The enemies on the board."))

    lost, label = f"{status.pieces_lost:,}", "piece lost" if status.pieces_lost == 1 else "pieces lost"
    return [*counters, _Counter(f"{lost} {label}", lost, label, "Pieces lost", "The pieces that White has lost.")]


def draw_counters(ui: Ui, scene: Scene, rect: Rect) -> None:
    """Draw the counters side by side: each on two lines, or on one if the rectangle is low."""
    counters = _counters(scene)
    places = rect.columns(len(counters), 6)
    if is_low := rect.height < 40:  # The lines differ in length, so each gets its share of the width.
        widths = [ui.measure(counter.line, 13, "SemiBold") + 8 for counter in counters]
        scale, left = (rect.width - 6 * (len(counters) - 1)) / sum(widths), rect.x
        places = []
        for width in widths:
            places.append(rect._replace(x=left, width=width * scale))
            left += width * scale + 6
    for place, counter in zip(places, counters, strict=True):
        ui.box(place, palette.NIGHT, radius=8)
        (x, y), room = place.centre, place.width - 4
        if is_low:
            ui.text(counter.line, (x, y), 13, weight="SemiBold", align=0.5, room=room)
        else:
            size = next((size for size in (24, 19) if ui.measure(counter.figure, size, "Bold") <= room), 15)
            ui.text(counter.figure, (x, y - 8 if counter.label else y), size, weight="Bold", align=0.5, room=room)
            ui.text(counter.label, (x, y + 17), 13, palette.MUTED, align=0.5, room=room)
        ui.tip(place, counter.tip, counter.heading)


def next_wave_text(scene: Scene) -> str:
    """Return a sentence that says when more enemies come, or "" if none are due."""
    status = scene.status
    if not status.next_wave:
        return ""
    wait = status.next_wave - (status.move - 1 if scene.stage.is_chess else status.turn)
    return f"More enemies are due in {pluralize(max(1, wait), 'move')}."


def _player(stage: BoardInfo, side: str) -> str:
    """Return who plays a side: a name from a PGN file, the boss, "You" or the computer."""
    player = stage.players[side]
    boss = stage.boss.name if stage.boss and side == "black" and player != "human" else ""
    return stage.names.get(side) or boss or player_label(player)
