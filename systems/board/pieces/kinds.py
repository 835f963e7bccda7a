"""The kinds of piece: the six of chess, and then those of a scenario's [piece.NAME] tables."""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from rogueboard.systems.board.components import KING, PIECE_LETTERS, PIECE_POINTS, PIECES, UNLIMITED_RANGE
from rogueboard.systems.board.settings import (
    MAX_SIDE,
    MAX_WORTH,
    MOVES_FORMS,
    PieceMovesTable,
    PieceTable,
    SettingError,
)

Offsets = Sequence[tuple[int, int]]
Ranges = dict[tuple[int, int], int]  # For each step, the most times that one move repeats it

_STRAIGHT: Offsets = ((0, -1), (-1, 0), (1, 0), (0, 1))
_DIAGONAL: Offsets = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_LEAPS: Offsets = ((-1, -2), (1, -2), (-2, -1), (2, -1), (-2, 1), (2, 1), (-1, 2), (1, 2))

# Each piece's steps, and whether it slides. A pawn's depend on its side.
MOVEMENT: dict[str, tuple[Offsets, bool]] = {
    "pawn": ((), False),
    "knight": (_LEAPS, False),
    "bishop": (_DIAGONAL, True),
    "rook": (_STRAIGHT, True),
    "queen": ((*_STRAIGHT, *_DIAGONAL), True),
    "king": ((*_STRAIGHT, *_DIAGONAL), False),
}

_FIXED_KEYS = "letter", "moves", "worth", "promotion"  # For a usual piece

# Ralph Betza's estimate of a piece's worth: its mean number of moves, on a board where most tiles are empty
_CHANCE_OF_EMPTY_TILE = 0.7
_POINTS_PER_MOVE = 0.6


@dataclass(frozen=True)
class PieceKind:
    """A kind of piece. `letter` is a capital, `worth` is in pawns, and `promotion` is whether a pawn may become one."""

    name: str
    letter: str
    ranges: Ranges
    worth: int
    promotion: bool


def ranges_of(steps: Offsets, slides: bool) -> Ranges:
    """Return the ranges of steps that are all taken once, or all repeated."""
    return dict.fromkeys(steps, UNLIMITED_RANGE if slides else 1)


USUAL_KINDS = tuple(
    PieceKind(name, letter, ranges_of(*MOVEMENT[name]), worth, name not in ("pawn", "king"))
    for name, letter, worth in zip(PIECES, PIECE_LETTERS, PIECE_POINTS, strict=True)
)


def read_piece_kinds(tables: Mapping[str, PieceTable]) -> tuple[PieceKind, ...]:
    """Return every kind of piece, and fill in the tables' defaults. Raises SettingError."""
    kinds = list(USUAL_KINDS)
    for name, table in tables.items():
        if name not in PIECES:
            kinds.append(_own_kind(name, table, kinds))
        elif fixed := [key for key in _FIXED_KEYS if getattr(table, key) is not None]:
            problem = f"that is fixed for a {name}; give a piece of your own another name"
            raise SettingError(f"piece.{name}.{fixed[0]}", problem)
    return tuple(kinds)


def letters_of(kinds: Sequence[PieceKind]) -> str:
    """Return the capital letter of each kind."""
    return "".join(kind.letter for kind in kinds)


def nearest_usual_kind(worth: int) -> int:
    """Return the usual kind of piece, short of a king, whose worth is nearest."""
    return min(range(KING), key=lambda kind: abs(PIECE_POINTS[kind] - worth))


def check_name(key: str, name: str) -> None:
    """Raise SettingError unless the name suits a piece or a fighter."""
    if not re.fullmatch(r"[^\W\d_][\w -]{0,23}", name) or name != name.strip().lower():
        raise SettingError(key, "name it with up to 24 small letters, digits, spaces and hyphens, a letter first")


def _own_kind(name: str, table: PieceTable, earlier: Sequence[PieceKind]) -> PieceKind:
    """Check a table, fill in its defaults, and return its kind."""
    key = f"piece.{name}"
    check_name(key, name)
    if table.moves is None:
        hints = [f" (or did you mean piece.{close}?)" for close in difflib.get_close_matches(name, PIECES, 1, 0.75)]
        raise SettingError(f"{key}.moves", f"missing; give {MOVES_FORMS}{''.join(hints)}")
    letter = table.letter or name[0].upper()
    if not re.fullmatch("[A-Z]", letter):
        raise SettingError(f"{key}.letter", "missing; give one from A to Z")
    for other in earlier:
        if other.letter == letter:
            raise SettingError(f"{key}.letter", f"{letter} stands for the {other.name}; give another letter")
    ranges = read_moves(f"{key}.moves", table.moves)
    table.letter = letter
    table.worth = _estimate_worth(ranges) if table.worth is None else table.worth
    table.promotion = bool(ranges) if table.promotion is None else table.promotion
    return PieceKind(name, letter, ranges, table.worth, table.promotion)


def read_moves(key: str, moves: PieceMovesTable) -> Ranges:
    """Return the ranges of the moves, with each step turned and mirrored every way. Raises SettingError."""
    if [0, 0] in moves.leaps + moves.slides:
        raise SettingError(key, "give leaps or slides that go somewhere, like leaps = [[1, 2]]")
    parts = [ranges_of(*MOVEMENT[name]) for name in moves.like]
    for steps, reach in (moves.leaps, 1), (moves.slides, moves.range or UNLIMITED_RANGE):
        for (a, b), across, up in product(steps, (1, -1), (1, -1)):
            parts.append({(a * across, b * up): reach, (b * across, a * up): reach})
    ranges: Ranges = {}
    for part in parts:
        ranges |= {step: max(reach, ranges.get(step, 0)) for step, reach in part.items()}
    _check_overlaps(key, ranges)
    return ranges


def _check_overlaps(key: str, ranges: Ranges) -> None:
    """Refuse moves with two ways to one tile, which would be offered as two moves with one name."""
    reached: dict[tuple[int, int], list[int]] = {}
    for (dx, dy), reach in ranges.items():
        if 0 <= dx <= dy:  # The other steps are turns and mirror images of these.
            for count in range(1, min(reach, MAX_SIDE) + 1):
                first = reached.setdefault((count * dx, count * dy), [dx, dy])
                if first != [dx, dy]:
                    problem = f"{first} and {[dx, dy]} can reach the same tile"
                    raise SettingError(key, f"{problem}; drop one, or shorten the range")


def _estimate_worth(ranges: Ranges) -> int:
    """Return a piece's worth in pawns, from its mobility on an 8×8 board."""
    moves = 0.0
    for (dx, dy), reach in ranges.items():
        for count in range(1, min(reach, 7) + 1):
            share_of_tiles = max(0, 8 - count * abs(dx)) * max(0, 8 - count * abs(dy)) / 64
            moves += share_of_tiles * _CHANCE_OF_EMPTY_TILE ** (count - 1)
    return max(1, min(MAX_WORTH, round(_POINTS_PER_MOVE * moves)))
