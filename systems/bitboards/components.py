"""The columns of the bitboards."""

from rogueboard.ecs.columns import I8, I16, I32, I64, State, Static
from rogueboard.systems.board.components import KING

SQUARES = 64
OTHER_KINDS = KING + 1  # The row of KindBitboard that a scenario's own pieces and the enemies share


class SideBitboard(State, slot=512, rewinds=False):
    """The squares of each side's units."""

    hashed_ = saved_ = False
    squares: I64


class KindBitboard(State, slot=513, rewinds=False):
    """The squares of both sides' units of each usual kind, and then of OTHER_KINDS."""

    hashed_ = saved_ = False
    squares: I64


class BoardBitboards(Static, slot=514):
    """The squares of the board that differ from the others."""

    constant_fields_ = ("first_file", "last_file")
    walls: I64
    floor: I64  # Those that are on the board and are no wall
    terrain: I64  # Those whose terrain acts on units
    first_file: I64
    last_file: I64


class PawnBitboards(Static, slot=515):
    """For each side, how its pawns' bitboard is shifted to step forward, and their special ranks."""

    double_step: I64
    promotes: I64
    up: I8
    down: I8


class TileSquare(Static, slot=516):
    """The square of each tile. The margin has square 0."""

    square: I8


class SquareTile(Static, slot=517):
    """The tile of each square."""

    tile: I32


class Reach(Static, slot=518):
    """For each kind and square, the squares that it attacks on an empty board."""

    squares: I64
    leaps: I64  # Those that nothing can block


class KindLines(Static, slot=519):
    """Each kind's rows of SlidingLine. It has `count` for each square, from the row `first` on."""

    first: I32
    count: I16


class SlidingLine(Static, slot=520):
    """The squares that a kind can slide to along one line, on each side of its own square."""

    below: I64
    above: I64


class Approach(Static, slot=521):
    """For each kind, source square and target square, how the move is made."""

    path: I64  # The squares that must be empty
    earlier: I64  # The targets that come before this one in a list of the piece's moves


class RangeLimit(Static, slot=522):
    """For each kind, limit on range and square, the squares within so many steps. Only a MovementOverride needs it."""

    squares: I64
