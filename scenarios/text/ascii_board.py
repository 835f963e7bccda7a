"""Draws a scene as plain text."""

from collections.abc import Iterator, Mapping
from itertools import cycle

from rogueboard.scenarios.view import BoardInfo, Scene, Unit
from rogueboard.systems.board.geometry import file_name, tile_name, tile_xy
from rogueboard.systems.mechanics import UNIT_MARKS

# Text, and what it shows: floor, wall, terrain, hazard, a side, enemy, label or zone, perhaps with " struck";
# or "mod:" and a colour.
Cell = tuple[str, str]

MARKS = {name: mark.sign for name, mark in UNIT_MARKS.items() if mark.sign}

_CELL_WIDTH = 4
_ZONE_SIGNS = ":=%$;?"
_FACINGS = {"red": ">", "blue": "<"}  # The way that their pawns go


def letter_of(piece: Unit, info: BoardInfo) -> str:
    """Return the piece's letter as in FEN, with a capital for White."""
    letter = info.piece_letters.get(piece.kind, "?")
    return letter if piece.side == "white" else letter.lower()


def symbol(unit: Unit, info: BoardInfo) -> str:
    """Return a piece's letter and any mark, or an enemy's initial and its HP."""
    if unit.hp is None:
        default = "@" if unit.character else ""
        mark = next((MARKS[mark] for mark in unit.marks if mark in MARKS), default)
        return letter_of(unit, info) + _FACINGS.get(unit.side, "") + mark
    initial = info.kind_name(unit.kind)[:1].lower()
    return f"{initial if initial.isascii() else 'e'}{unit.hp if unit.hp < 10 else '+'}"


def board_cells(
    scene: Scene, files: range, ranks: range, zones: Mapping[tuple[int, int], str] = {}
) -> Iterator[list[Cell]]:
    """Yield the lines of a part of the board, top first.

    Red tiles are in [brackets], goals in <angles> and other marked tiles in {braces}, so they need no colour.
    Each tile of a mod's zone begins with the zone's sign, and so does a unit on terrain. A key follows the board.
    """
    zones = {tile_xy(spot.tile): "+" for spot in scene.status.markers} | dict(zones)
    zones |= {tile_xy(spot.tile): "()" for spot in scene.status.gaps}
    walls, margin = set(scene.stage.walls), len(str(ranks.stop))
    signs, grounds = _zone_signs(scene.stage), _terrain_signs(scene.stage)
    goals = {tile for goal in scene.status.goals for tile in goal.tiles}
    for y in reversed(ranks):
        line = [(f"{y + 1:>{margin}} ", "label")]
        for x in files:
            ground = grounds.get(scene.stage.terrain_at.get((x, y), ""))
            if unit := scene.occupants.get((x, y)):
                text, role = symbol(unit, scene.stage), unit.side if unit.hp is None else "enemy"
            elif ground and (x, y) not in zones:
                text, role = ground[0] * 2, ground[1]
            elif (x, y) in walls:
                text, role = "##", "wall"
            else:
                text, role = (zones[x, y], "zone") if (x, y) in zones else (".", "floor")
            if tile_name(x, y) in scene.highlighted:
                line.append((f"[{text:<2}]", f"{role} struck"))
            elif tile_name(x, y) in goals:
                line.append((f"<{text:<2}>", "zone" if role == "floor" else role))
            elif tile_name(x, y) in scene.marked_tiles:
                line.append((f"{{{text:<2}}}", "zone" if role == "floor" else role))
            elif role != "wall" and (zone := _zone_at(scene.stage, x, y)) is not None:
                sign = signs[zone]
                line += [sign, (f"{sign[0]:<3}", sign[1]) if role == "floor" else (f"{text:<3}", role)]
            elif ground and unit:
                line += [ground, (f"{text:<3}", role)]
            else:
                line.append((f" {text:<3}", role))
        yield line
    yield [(" " * (margin + 1) + "".join(f" {file_name(x)}".ljust(_CELL_WIDTH) for x in files), "label")]
    for zone, (text, role) in signs.items():
        yield [(f"{' ' * (margin + 1)}{text * 2} {zone} ({_zone_tiles(scene.stage, zone)})", role)]
    for key, (text, role) in grounds.items():
        yield [(f"{' ' * (margin + 1)}{text * 2} {scene.stage.terrain[key].name}", role)]


def _terrain_signs(info: BoardInfo) -> dict[str, Cell]:
    """Return the character that marks each terrain: its symbol in a layout, or else its initial."""
    return {
        key: ((terrain.symbol or terrain.name)[:1], "hazard" if terrain.hazard else "terrain")
        for key, terrain in info.terrain.items()
    }


def _zone_signs(info: BoardInfo) -> dict[str, Cell]:
    """Return the character that marks each of the mods' zones, so that they differ without colour too."""
    names = dict.fromkeys(name for name, *_ in info.zones)
    return {name: (sign, f"mod:{info.zone_colours.get(name, '')}") for name, sign in zip(names, cycle(_ZONE_SIGNS))}


def _zone_at(info: BoardInfo, x: int, y: int) -> str | None:
    """Return the name of the zone on a tile. Where two overlap, the later one is on top."""
    for name, left, bottom, width, height in reversed(info.zones):
        if left <= x < left + width and bottom <= y < bottom + height:
            return name
    return None


def _zone_tiles(info: BoardInfo, zone: str) -> str:
    """Return a zone's rectangles as text, such as "a1, d4:e5"."""
    corners = [(tile_name(x, y), tile_name(x + w - 1, y + h - 1)) for name, x, y, w, h in info.zones if name == zone]
    return ", ".join(first if first == last else f"{first}:{last}" for first, last in corners)


def render_board(scene: Scene) -> str:
    """Return the whole board as text, without colour."""
    lines = board_cells(scene, range(scene.stage.width), range(scene.stage.height))
    return "\n".join("".join(text for text, _ in line).rstrip() for line in lines)
