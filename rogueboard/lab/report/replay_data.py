"""Converts replays to the plain data that the page's script draws."""

import base64
import io
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from PIL import Image

from rogueboard.lab.report import replay_marks
from rogueboard.renderers import assets, board_art, palette
from rogueboard.renderers.terminal import commentary
from rogueboard.renderers.terminal.duel_view import fighter_name
from rogueboard.renderers.window.souls.boss.skins import boss_skin
from rogueboard.scenarios import modes
from rogueboard.scenarios.arena.saves import DuelReplay
from rogueboard.scenarios.arena.view import Box, Fighter, Frame, Happening
from rogueboard.scenarios.board.replay import Replay, Step
from rogueboard.scenarios.text.messages import describe_events, progress_line
from rogueboard.scenarios.text.tooltips import Tooltip, terrain_tooltip
from rogueboard.scenarios.view import BoardInfo, Event, Scene, Unit
from rogueboard.systems.board.geometry import file_name, tile_xy
from rogueboard.systems.board.settings import printable
from rogueboard.systems.duel.components import FPS

ReplayData = dict[str, Any]

_TILE, _BOSS = 96, 256  # Pixels of a picture
_HIT_SPRITES = {"hit": "blast", "block": "shield", "parry": "star"}
_MAX_LINES = 30  # In one step
_MAX_FRAMES = 1200  # In a duel, besides those that have commentary


class SpriteTable:
    """The pictures that a page's replays use, by number. Each is in the page once."""

    def __init__(self) -> None:
        self.data_urls: list[str] = []
        self._numbers: dict[tuple[str, int], int] = {}

    def number(self, look: str, hue: int = 0, size: int = _TILE) -> int:
        """Return the number of a sprite, adding it if it is new."""
        if (look, hue) not in self._numbers:
            self._add(look, hue, assets.render_sprite(look, size, size, hue))
        return self._numbers[look, hue]

    def floor(self, board: BoardInfo) -> int:
        """Return the number of the picture of the board's floor, adding it if it is new."""
        name = f"floor {board_art.floor_sprite(board, 'light')} {board_art.floor_sprite(board, 'dark')}"
        if (name, 0) not in self._numbers:
            self._add(name, 0, board_art.floor_image(board, _TILE))
        return self._numbers[name, 0]

    def _add(self, look: str, hue: int, image: Image.Image) -> None:
        """Encode a sprite as a WebP data URL, and give it the next number."""
        image.save(content := io.BytesIO(), "webp", quality=85)
        self._numbers[look, hue] = len(self.data_urls)
        self.data_urls.append(data_url("image/webp", content.getvalue()))


def data_url(kind: str, content: bytes) -> str:
    """Return the content as a base64 data URL of the MIME type `kind`."""
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


def board_replay_data(replay: Replay, sprites: SpriteTable) -> ReplayData:
    """Return a board's replay as plain data. Each step lists only the units that it changed."""
    stage, scenes = replay.stage, [scene for scene, _ in replay.scenes()]
    return {
        "kind": "board",
        "size": [stage.width, stage.height],
        "files": [file_name(x) for x in range(stage.width)],
        "walls": [cell for cell in stage.walls if cell not in stage.terrain_at],
        "terrain": [
            [sprites.number(assets.terrain_sprite(key, terrain)), terrain.tiles, _words(terrain_tooltip(stage, key))]
            for key, terrain in stage.terrain.items()
        ],
        "zones": [
            [printable(name), *box, palette.zone_colour(stage.zone_colours.get(name))] for name, *box in stage.zones
        ],
        "looks": {
            "floor": sprites.floor(stage),
            "wall": sprites.number(board_art.wall_sprite(stage)),
            "warning": sprites.number("warning"),
        },
        "steps": [_step(step, scenes[max(0, n - 1)], scenes[n], sprites) for n, step in enumerate(replay.steps)],
    }


def _step(step: Step, before: Scene, scene: Scene, sprites: SpriteTable) -> ReplayData:
    """Return one step as plain data, leaving out its empty parts."""
    status, lines = step.status, [line for _, line in describe_events(step.events)]
    if len(lines) > _MAX_LINES:
        lines[_MAX_LINES:] = [f"… and {len(lines) - _MAX_LINES:,} more"]
    spots = [("gap", spot) for spot in status.gaps] + [("marker", spot) for spot in status.markers]
    parts = {
        "status": progress_line(scene),
        "lines": [printable(line) for line in lines],
        "changed": [_unit(unit, scene.stage, sprites) for unit in step.changed],
        "gone": step.gone,
        "red": _coordinates([*sorted(scene.highlighted), status.check]),
        "marked": [
            [sprites.number(sprite), cells, _words(Tooltip(mark.title, mark.text))]
            for mark, sprite, cells in assets.marked_cells(scene)
        ],
        "lit": _coordinates(tile for event in step.events if event.is_move for tile in (event.source, event.target)),
        "auras": [_coordinates([aura.tile, aura.corner or aura.tile]) for aura in status.auras],
        "spots": [[*tile_xy(spot.tile), sprites.number(look)] for look, spot in spots],
        "slams": [_coordinates(ends) for ends in status.slams],
        "possibleSlams": [_coordinates(ends) for ends in status.possible_slams],
        "trails": [_coordinates(ends) for ends in replay_marks.trails(step.events)],
        "effects": [
            [*tile_xy(tile), sprites.number(look)] for tile, look in replay_marks.effects(step.events, scene.stage)
        ],
        "fallen": [_fallen(event, before, sprites) for event in replay_marks.deaths(step.events)],
    }
    return {name: part for name, part in parts.items() if part}


def _fallen(event: Event, before: Scene, sprites: SpriteTable) -> list[Any]:
    """Return where a unit fell, its picture, and how. One that came and went within the step has no picture."""
    unit = before.units.get(-1 if event.unit is None else event.unit)
    look = sprites.number(*assets.unit_sprite(unit, before.stage)) if unit else None
    return [*tile_xy(event.source or ""), look, printable(str(event))]


def _words(tooltip: Tooltip) -> str:
    """Return a tooltip as the text that the viewer shows under the pointer."""
    return printable(str(tooltip))


def _coordinates(tiles: Iterable[str | None]) -> list[tuple[int, int]]:
    """Return the (x, y) of each tile, skipping empty values."""
    return [tile_xy(tile) for tile in tiles if tile]


def _unit(unit: Unit, stage: BoardInfo, sprites: SpriteTable) -> list[Any]:
    """Return a unit as a list, in the order that viewer.js unpacks."""
    name = stage.kind_name(unit.kind) if unit.hp is not None else f"{unit.side} {unit.kind}"
    if unit.character:
        name += f", {stage.characters[unit.character].name}"
    if unit.marks:
        name += f" ({', '.join(unit.marks)})"
    name += f", armour {unit.armour}" if unit.armour else ""
    looks = [sprites.number(*assets.unit_sprite(unit, stage))]
    looks += [sprites.number(assets.STATUS_SPRITES[mark]) for mark in unit.marks if mark in assets.STATUS_SPRITES]
    looks += [sprites.number(badge) for badge in assets.badge_sprites(unit)]
    emblem = sprites.number(assets.character_portrait(unit.character, stage)) if unit.character else None
    emblem = sprites.number("armour") if unit.armour and emblem is None else emblem
    return [unit.id, unit.x, unit.y, unit.width, unit.height, looks, printable(name), unit.hp, emblem]


def duel_replay_data(replay: DuelReplay, sprites: SpriteTable) -> ReplayData:
    """Return a duel's replay as plain data. A long one keeps every nth frame, and those that have commentary."""
    film = replay.film
    ring, (first, _), (last, _) = film.ring, film[0], film[-1]
    lines_by_tick = {
        tick: [line.plain for tell in (commentary.event_lines, commentary.speech_lines) for line in tell(*film[tick])]
        for tick in film.happenings
    }
    lines_by_tick.setdefault(film.ticks, []).append(printable(commentary.result_text(last)))
    stride = math.ceil(len(film) / _MAX_FRAMES)
    ticks = sorted({*range(0, len(film), stride), *(tick for tick, lines in lines_by_tick.items() if lines)})
    return {
        "kind": "fight",
        "size": [ring.width, ring.height],
        "rate": FPS,
        "stride": stride,
        "names": [printable(fighter_name(first, side)) for side in first.health],
        "steps": [_frame(tick, *film[tick], lines_by_tick.get(tick, []), sprites) for tick in ticks],
    }


def _frame(
    tick: int, frame: Frame, happenings: Sequence[Happening], lines: list[str], sprites: SpriteTable
) -> list[Any]:
    """Return a frame as nested lists, in the order that viewer.js unpacks."""
    leaders = {body.side: body for body in reversed(frame.fighters)}
    stamina = {side: round(100 * body.stamina / max(1, body.max_stamina)) for side, body in leaders.items()}
    bars = [[math.ceil(left), math.ceil(most), stamina.get(side, 0)] for side, (left, most) in frame.health.items()]
    bodies = [_body(body, frame, sprites) for body in frame.fighters]
    shots = [[_box(shot.box), int(shot.wait > 0)] for shot in frame.shots]
    flares = [
        [round(h.x), round(h.y), sprites.number(_HIT_SPRITES[h.kind])] for h in happenings if h.kind in _HIT_SPRITES
    ]
    return [tick, bars, bodies, shots, lines, flares]


def _body(body: Fighter, frame: Frame, sprites: SpriteTable) -> list[Any]:
    """Return a fighter as a list, in the order that viewer.js unpacks."""
    ring = frame.ring
    if ring.boss and body.side == "black":
        look = sprites.number(boss_skin(ring.boss.look).phase_skin(frame.phase).body.name, size=_BOSS)
    elif (unit := ring.staging.appearances.get(body.side)) and unit.enemy:
        look = sprites.number(*assets.enemy_sprite(unit.enemy, unit.look))
    elif unit and unit.character:
        look = sprites.number(assets.face_sprite(unit.character, unit.emblem))
    else:
        own = assets.piece_look_sprite(kit.look, body.side) if (kit := ring.kit_of(body)) else None
        look = sprites.number(own or assets.piece_sprite(body.piece or "knight", body.side))
    activity = "" if body.state in ("idle", "walk", "air") else body.state
    if body.move:
        activity = ring.title_of(ring.moves[body.move], body)
    hitbox = _box(body.hitbox) if body.hitbox else None
    return [
        int(body.side == "black"),
        _box(body.hurtbox),
        body.facing,
        look,
        printable(activity),
        hitbox,
        int(body.state == "down"),
    ]


def _box(box: Box) -> list[int]:
    """Return a box's edges, rounded to integers."""
    return [round(edge) for edge in box]


# By the name of the replay's mode
CONVERTERS: dict[str, Callable[[Any, SpriteTable], ReplayData]] = {
    modes.BOARD.name: board_replay_data,
    modes.DUEL.name: duel_replay_data,
}
