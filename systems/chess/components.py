"""The columns of chess."""

import ctypes
from typing import Annotated

from rogueboard.ecs.columns import I16, I32, I64, Flag, Scratch, State, Static

FIFTY_MOVE_PLIES = 100  # Fifty moves by each side
HIDDEN_SIZE = 256

HiddenVector = Annotated[object, ctypes.c_int16 * HIDDEN_SIZE]


class ChessState(State, slot=120):
    move: I32  # As FEN and PGN number it
    seen: I16  # Rows of Seen in use
    dead: I16  # Why nobody can mate any more, or 0


class RepetitionKey(State, slot=121):
    """The positions since the last capture or pawn's move."""

    key: I64


class ChessRules(Static, slot=122):
    first_move: I32
    en_passant: I32  # The opening's en passant tile, or 0
    span: I32  # The rows of Line for one difference of ranks
    centre: I32  # The row of Line from a tile to itself
    ends_in_draws: Flag
    detects_dead_positions: Flag  # Whether a position can be known to be dead
    duels: Flag


class LineTable(Static, slot=123):
    """For each difference of files and ranks: the kinds that cover it on an empty board, as bits, and their step."""

    kinds: I16
    near: I16  # The kinds that cover it, or a tile next to it
    step: I32


class PieceSquareTable(Static, slot=124):
    """The worth of each role of each side on each tile."""

    score: I64


class PieceValue(Static, slot=125):
    """What the evaluation knows of each kind of piece."""

    phase: I16
    value: I16


class EvalWeight(Static, slot=126):
    score: I64


class AttackTable(Static, slot=127):
    """Sets of tiles of an 8×8 board, as bits. `bitboards.py` says what each row is."""

    tiles: I64


class PieceBitboards(Scratch, slot=128):
    """For each side and role, in the position that was last evaluated: where they stand and what they attack."""

    tiles: I64
    attacks: I64


class EvalInfo(Scratch, slot=129):
    """For each side, what the evaluation has counted."""

    tiles: I64
    attacks: I64
    attacks_twice: I64
    phase: I32
    value: I32  # Of its officers
    pawns: I32
    king_attackers: I32  # Its officers that bear on the tiles by the other king
    weight: I32  # Of the score, in 64ths: some leads are hard to make anything of.
    has_attacks: Flag  # Whether the attacks are those of the position that was last evaluated


class NnueWeights(Static, slot=210):
    """The network. `nnue.py` says what each row is."""

    lanes: HiddenVector


class Accumulator(Scratch, slot=211):
    lanes: HiddenVector


class AccumulatorCache(Scratch, slot=212):
    """For each pair of Views and kind of piece, the tiles that it has added up."""

    tiles: I64


class KingReach(Scratch, slot=130):
    """For each tile, whether a king can walk there."""

    by_king: Flag
