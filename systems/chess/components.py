"""The columns of chess."""

import ctypes
from typing import Annotated

from rogueboard.ecs.columns import I8, I16, I32, I64, Flag, Scratch, State, Static

FIFTY_MOVE_PLIES = 100  # The fifty-move rule counts fifty moves by each side.
HIDDEN_SIZE = 256

HiddenVector = Annotated[object, ctypes.c_int16 * HIDDEN_SIZE]


class ChessState(State, slot=120):
    """The move number, and what the draw rules keep track of."""

    move: I32  # As FEN and PGN number it
    seen: I16  # Rows of RepetitionKey in use
    dead: I16  # Why nobody can mate any more, or 0


class RepetitionKey(State, slot=121):
    """The keys of the positions since the last capture or pawn move."""

    key: I64


class ChessRules(Static, slot=122):
    """The scenario's chess settings, and the layout of LineTable."""

    constant_fields_ = ("span", "centre", "duels")
    first_move: I32
    en_passant: I32  # The start position's en passant tile, or 0
    span: I32  # The rows of LineTable for one difference of ranks
    centre: I32  # The row of LineTable from a tile to itself
    ends_in_draws: Flag
    detects_dead_positions: Flag  # Whether a position can be known to be dead
    duels: Flag


class PiecesReturn(Static, slot=399):
    """Installed, with one row, where captured pieces can come back. No move then rules out a repetition."""


class LineTable(Static, slot=123):
    """For each difference of files and ranks: the kinds that cover it on an empty board, as bits, and their step.

    For a scenario's own kinds it only rules tiles out, since their steps may differ. `override_attacks` then decides.
    """

    kinds: I16
    near: I16  # The kinds that cover it, or a tile next to it
    step: I32


class KingSafety(Scratch, slot=525):
    """The bitboards of checks and pins, for the side whose moves are being generated."""

    fairies: I64  # `fairies_bb`
    threats: I64  # The opponents that would attack the king on an empty board
    evasions: I64  # The squares on which a piece ends the check, or all if there is none
    pinned: I64
    doubtful_movers: I64
    doubtful_targets: I64


class MoveSet(Scratch, slot=526):
    """Moves that have been counted and not yet written: those of one piece, or of several of one side."""

    sources: I64
    targets: I64
    first: I32  # Their rows of ActionList
    end: I32
    kind: I8
    side: I8  # For several pieces


class PieceSquareTable(Static, slot=124):
    """The packed middlegame and endgame score of each role of each side on each tile."""

    score: I64


class PieceValue(Static, slot=125):
    """Each role's share of the game phase, and its value in an exchange. `role_of` numbers the roles."""

    phase: I16
    value: I16


class EvalWeight(Static, slot=126):
    """The packed middlegame and endgame weights of the evaluation. `evaluation/terms.py` names the rows."""

    score: I64


class Placement(State, slot=127, rewinds=False):
    """For each side, the sum of its pieces' rows of PieceSquareTable, with every king counted as royal."""

    hashed_ = saved_ = False
    score: I64


class PieceBitboards(Scratch, slot=128):
    """Occupancy and attack bitboards for each side and role, in the position that was last evaluated."""

    tiles: I64
    attacks: I64


class EvalInfo(Scratch, slot=129):
    """Each side's bitboards and counts, shared by the parts of the evaluation."""

    tiles: I64
    attacks: I64
    attacks_twice: I64
    phase: I32
    value: I32  # Of its non-pawn material
    pawns: I32
    king_attackers: I32  # Its non-pawns that attack the other king's zone
    weight: I32  # The endgame scale factor, in 64ths
    has_attacks: Flag  # Whether the attacks are those of the position that was last evaluated


class PawnEntry(Scratch, slot=528):
    """An entry of the pawn hash table. It holds the pawns and kings in full, so it is never mistaken for another."""

    white: I64
    black: I64
    kings: I64  # Their two squares, plus 1; 0 in an empty entry
    score: I64  # White's, packed
    passed: I64


class NnueWeights(Static, slot=210):
    """The network's weights. `evaluation/nnue.py` says what each row is."""

    lanes: HiddenVector


class Accumulator(Scratch, slot=211):
    """The NNUE's hidden layer before activation: pairs of rows, for White's perspective and Black's."""

    lanes: HiddenVector


class AccumulatorCache(Scratch, slot=212):
    """For each pair of accumulators and each piece plane, the bitboard that has been added in."""

    tiles: I64


class KingReach(Scratch, slot=130):
    """For each tile, whether a king can walk there. It serves the test for dead positions."""

    by_king: Flag
