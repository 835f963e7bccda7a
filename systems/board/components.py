"""The columns of the board."""

from rogueboard.ecs.columns import I8, I16, I32, I64, Component, Flag, Grouping, Scratch, State, Static

WHITE, BLACK, RED, BLUE = range(4)
SIDES = ("white", "black", "red", "blue")
NO_WINNER = -1

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(6)
PIECES = ("pawn", "knight", "bishop", "rook", "queen", "king")
PIECE_LETTERS = "PNBRQK"
PIECE_POINTS = (1, 3, 3, 5, 9, 100)
PAWN_VALUE = 100  # A point of worth, in the units of a bot's score
GAME_VALUE = 1500  # What a whole game is worth to a bot that weighs a gamble
NON_ROYAL_KING_POINTS = 3  # Of a king that is not royal

EMPTY, WALL = -1, -2
UNLIMITED_RANGE = 999
NO_FIGHTER = -1


class Position(Component, slot=20):
    """A unit's lower left tile, with its file and rank from 0."""

    tile: I32
    x: I16
    y: I16


class Unit(Component, slot=21):
    kind: I8
    side: I8
    worth: I8


class Piece(Component, slot=22):
    """A unit that its side moves."""


class Royal(Component, slot=23):
    """A piece that its side cannot afford to lose."""


class Hitbox(Component, slot=24):
    """The footprint of a unit that covers more than one tile."""

    width: I8
    height: I8


class PieceList(Grouping, slot=35):
    """The pieces, as each side's officers and each side's pawns."""


class Invulnerable(Component, slot=36):
    """Cannot be taken, or put in check."""

    turns: I16


class HasCaptureEffect(Component, slot=37):
    """Taking it does more than remove it, so only a trial can tell whether that is safe."""


class HasMoveEffect(Component, slot=39):
    """Its moves do more than move it, so only a trial can tell whether they are safe."""


class Capturable(Component, slot=52):
    """A royal piece that check does not bind. Its side loses when it is taken."""


class MovementOverride(Component, slot=53):
    """A piece that does not move as its kind does: it has the gaits of this `kind`, for at most `range` steps."""

    kind: I8
    range: I16


class Tile(State, slot=25):
    unit: I16  # Or EMPTY, or WALL


class Army(State, slot=26):
    """A row for each side."""

    units: I16
    lost: I16
    royals_lost: I16
    king: I16  # Its royal piece, where it has exactly one


class GameState(State, slot=27):
    key: I64  # A hash of what stands where
    turn: I32  # Turns taken or lost by any side. What enemies do is no turn.
    halfmove_clock: I32  # Moves since a hit, a capture or a pawn's move
    entities: I16  # Rows used so far; a row is never reused, so it is a unit's identity
    castling: I8  # A bit for each row of Castle
    side: I8  # Whose turn it is
    check: Flag  # Whether that side began it in check
    drawn: Flag  # Whether a search should call this a draw: it has been seen before, or the rules allow a claim
    must_pass: Flag  # Whether that side may only pass
    sub_decision: Flag  # Whether the open question is a small part of a turn, which a search should not count as a ply
    chance_node: Flag  # Whether it is no choice at all, and `chances` says how it may go
    winner: I8
    reason: I8
    environment_phase: Flag  # Whether cheats and enemies are acting, between Black's turn and White's
    no_triggers_for: I16  # One more than the unit whose removal sets nothing off, or 0


class EnPassant(State, slot=38):
    """The tile that a pawn has just skipped (or 0), and the two pawns of `side` that may take it there."""

    tile: I32
    left: I16
    right: I16
    side: I8


class DeathHeatmap(Scratch, slot=223):
    """For each tile, over a batch that is to be reported: the units that were lost there."""

    white: I64
    others: I64


class Board(Static, slot=28):
    width: I16
    height: I16
    stride: I32
    a1: I32
    max_turns: I32
    castling: I8
    halfmove_clock: I32
    first_side: I8
    sides: I8
    has_opponent: Flag  # Whether Black takes turns too


class TileInfo(Static, slot=29):
    x: I16
    y: I16
    wall: Flag
    castling: I8  # The rights that are lost when this tile's piece leaves
    double_step: I8  # A bit for each side
    promotes: I8  # A bit for each side


class SideInfo(Static, slot=30):
    """A pawn's step and the way to its two captures, as differences of tiles."""

    forward: I32
    across: I32
    dx: I8  # The same step, in files and ranks
    dy: I8
    next: I8  # The side that plays after it


class UnitKind(Static, slot=31):
    """A kind of unit: its rows of Gait, and its size and worth."""

    first_vector: I16
    end_vector: I16
    worth: I8
    width: I8
    height: I8
    fighter: I8  # The piece that it duels as, or NO_FIGHTER


class MoveVector(Static, slot=32):
    step: I32
    range: I16  # The most steps that it takes
    slides: Flag  # Whether that is more than one


class CastlingRight(Static, slot=33):
    any_length_ = True
    side: I8
    king: I32
    rook: I32


class StartPiece(Static, slot=34):
    any_length_ = True
    tile: I32
    kind: I8
    side: I8
    royal: Flag
