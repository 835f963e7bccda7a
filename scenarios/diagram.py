"""A scene as text."""

from collections.abc import Iterator, Mapping

from rogueboard.scenarios.scene import Scene, Unit
from rogueboard.systems.board.components import LETTERS, PIECES
from rogueboard.systems.board.geometry import file_name, tile_name, tile_xy

Cell = tuple[str, str]  # Text, and what it shows: floor, wall, a side, enemy, label or zone, perhaps with " struck"

MARKS = {"shielded": "*", "charging": "!", "invulnerable": "^", "pretender": "'", "warded": "^", "doll": "&"}
MARKS |= dict.fromkeys(("frozen", "rooted", "stunned"), "~")

_CELL = 4
_FACINGS = {"red": ">", "blue": "<"}  # The way that their pawns go


def letter_of(piece: Unit) -> str:
    """As in FEN: a capital for White."""
    letter = LETTERS[PIECES.index(piece.kind)] if piece.kind in PIECES else "?"
    return letter if piece.side == "white" else letter.lower()


def symbol(unit: Unit) -> str:
    """A piece's letter and any mark, or an enemy's initial and its HP."""
    if unit.hp is None:
        mark = next((MARKS[mark] for mark in unit.marks if mark in MARKS), "@" * bool(unit.character))
        return letter_of(unit) + _FACINGS.get(unit.side, "") + mark
    initial = unit.kind[:1].lower()
    return f"{initial if initial.isascii() else 'e'}{unit.hp if unit.hp < 10 else '+'}"


def cells(scene: Scene, files: range, ranks: range, zones: Mapping[tuple[int, int], str] = {}) -> Iterator[list[Cell]]:
    """The lines of a part of the board, top first. Red tiles are in brackets, so they show without colour too."""
    zones = {tile_xy(spot.tile): "+" for spot in scene.status.markers} | dict(zones)
    zones |= {tile_xy(spot.tile): "()" for spot in scene.status.gaps}
    walls, margin = set(scene.stage.walls), len(str(ranks.stop))
    for y in reversed(ranks):
        line = [(f"{y + 1:>{margin}} ", "label")]
        for x in files:
            if unit := scene.occupants.get((x, y)):
                text, role = symbol(unit), unit.side if unit.hp is None else "enemy"
            elif (x, y) in walls:
                text, role = "##", "wall"
            else:
                text, role = (zones[x, y], "zone") if (x, y) in zones else (".", "floor")
            red = tile_name(x, y) in scene.highlighted
            line.append((f"[{text:<2}]", f"{role} struck") if red else (f" {text:<3}", role))
        yield line
    yield [(" " * (margin + 1) + "".join(f" {file_name(x)}".ljust(_CELL) for x in files), "label")]


def diagram(scene: Scene) -> str:
    lines = cells(scene, range(scene.stage.width), range(scene.stage.height))
    return "\n".join("".join(text for text, _ in line).rstrip() for line in lines)
