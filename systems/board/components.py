"""The columns of the board, and the numbers of its sides and piece kinds."""

from rogueboard.ecs.columns import I8, I16, I32, I64, Component, Flag, Grouping, Scratch, State, Static

WHITE, BLACK, RED, BLUE = range(4)
SIDES = ("white", "black", "red", "blue")
NO_WINNER = -1

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING = range(6)
PIECES = ("pawn", "knight", "bishop", "rook", "queen", "king")
PIECE_LETTERS = "PNBRQK"
PIECE_POINTS = (1, 3, 3, 5, 9, 100)
PAWN_VALUE = 100  # One point of worth, in centipawns
GAME_VALUE = 1500  # What a whole game is worth to a bot that scores a chance node
NON_ROYAL_KING_POINTS = 3

EMPTY, WALL = -1, -2
UNLIMITED_RANGE = 999
NO_FIGHTER = -1


class Position(Component, slot=20):
    """A unit's lower left tile, with its file and rank from 0."""

    tile: I32
    x: I16
    y: I16


class Unit(Component, slot=21):
    """A piece or an enemy. `kind` is a row of UnitKind, and `worth` is in pawns."""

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
    """The piece lists: for each side, one group of pawns and one of all other pieces."""


class Invulnerable(Component, slot=36):
    """A piece that cannot be captured or put in check for `turns` more turns."""

    turns: I16


class HasCaptureEffect(Component, slot=37):
    """A unit whose capture has side effects, so a capture of it must be played out to test its legality."""


class HasMoveEffect(Component, slot=39):
    """A piece whose moves have side effects, so they must be played out to test their legality."""


class Capturable(Component, slot=52):
    """A royal piece that may be left in check. Its side loses when it is captured."""


class MovementOverride(Component, slot=53):
    """A piece that moves by the vectors of `kind`, for at most `range` steps.

    Every piece of a scenario's own kinds has one, so that the quick paths of chess need know only the usual six.
    """

    kind: I8
    range: I16


class Tile(State, slot=25):
    """The mailbox board: a row for each tile, the margin included."""

    unit: I16  # Or EMPTY, or WALL


class Army(State, slot=26):
    """Each side's counts of units, and its king."""

    units: I16
    lost: I16
    royals_lost: I16
    king: I16  # Its royal piece, where it has exactly one


class GameState(State, slot=27):
    """The state of the game apart from its units: the side to move, the clocks, the rights and the result."""

    key: I64  # The Zobrist key of the units on their tiles
    turn: I32  # Turns taken or lost by any side. What enemies do is no turn.
    halfmove_clock: I32  # Moves since a hit, a capture or a pawn move
    entities: I16  # Rows used so far; a row is never reused, so it is a unit's identity
    castling: I8  # A bit for each row of CastlingRight
    side: I8  # The side to move
    check: Flag  # Whether that side began its turn in check
    drawn: Flag  # Whether a search should call this a draw: it is a repetition, or the rules allow a claim
    must_pass: Flag  # Whether that side may only pass
    sub_decision: (
        Flag  # Whether the pending decision is a small part of a turn, which a search should not count as a ply
    )
    chance_node: Flag  # Whether chance decides it, with the odds of `win_probability`
    winner: I8
    reason: I8  # The event cause that ended the game
    environment_phase: Flag  # Whether cheats and enemies are acting, between Black's turn and White's
    no_triggers_for: I16  # One more than the unit whose removal triggers nothing, or 0


class EnPassant(State, slot=38):
    """The en passant tile (or 0), and the two pawns of `side` that may capture there."""

    tile: I32
    left: I16
    right: I16
    side: I8


class RecentMove(State, slot=232, rewinds=False):
    """Each side's latest move, or zeros before its first. No rule reads it, but it draws a rated bot's eye."""

    hashed_ = False
    source: I32
    target: I32
    taken: I8  # The worth of what it captured


class Danger(Scratch, slot=233):
    """For each tile, whether `mark_dangers` has marked it."""

    marked: Flag


class DeathHeatmap(Scratch, slot=223):
    """For each tile, the units lost there during a batch that is to be reported."""

    any_length_ = True
    white: I64
    others: I64


class Board(Static, slot=28):
    """The board's size, and the scenario's starting values for GameState."""

    constant_fields_ = ("width", "height", "stride", "a1", "sides", "has_opponent")
    width: I16
    height: I16
    stride: I32
    a1: I32  # The number of that tile
    max_turns: I32
    castling: I8
    halfmove_clock: I32
    first_side: I8
    sides: I8
    has_opponent: Flag  # Whether Black takes turns too


class TileInfo(Static, slot=29):
    """Each tile's coordinates and fixed properties."""

    x: I16
    y: I16
    wall: Flag
    castling: I8  # The rights that are lost when this tile's piece leaves; with CastlingHome, those that may be
    double_step: I8  # A bit for each side whose pawns may push two tiles from here
    promotes: I8  # A bit for each side whose pawns promote here


class SideInfo(Static, slot=30):
    """Each side's pawn directions, as differences of tiles. A pawn captures at `forward` plus or minus `across`."""

    forward: I32
    across: I32
    dx: I8  # The same step, in files and ranks
    dy: I8
    next: I8  # The side that plays after it


class UnitKind(Static, slot=31):
    """A kind of unit: its rows of MoveVector, its worth and its size."""

    first_vector: I16
    end_vector: I16
    worth: I8
    width: I8
    height: I8
    fighter: I8  # The piece that it duels as, or NO_FIGHTER


class MoveVector(Static, slot=32):
    """One direction in which a kind of unit moves, as a difference of tiles."""

    step: I32
    range: I16  # The most steps that it takes
    slides: Flag  # Whether that is more than one


class CastlingRight(Static, slot=33):
    """The home tiles of the king and rook for each bit of `GameState.castling`, and the tile where the king lands."""

    any_length_ = True
    side: I8
    king: I32
    rook: I32
    king_to: I32


class CastlingHome(State, slot=134):
    """For each row of CastlingRight, the home tiles in this game. Only a board that castles as in Chess960 has it."""

    king: I32
    rook: I32


class OwnPromotion(Static, slot=132):
    """A kind of the scenario's own that a pawn may become."""

    kind: I8


class StartPiece(Static, slot=34):
    """A piece of the start position."""

    any_length_ = True
    tile: I32
    kind: I8
    side: I8
    royal: Flag
