"""The NNUE, which adds what the handcrafted terms miss on an 8×8 board. It is trained on Rogueboard's own games.

Each side's perspective is from its own end, mirrored so that its king is on the left. Its accumulator is the sum of a
row of weights for each piece on its square. `tools/training` writes the weights.
"""

from functools import cache
from importlib import resources

import numpy as np

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import ACTIVATION_MAX, clear_lsb, lsb, popcount, replace_row, screlu_dot
from rogueboard.ecs.world import Rows, World, shared_table
from rogueboard.systems.board.components import BLACK, KING, KNIGHT, WHITE, GameState
from rogueboard.systems.board.hooks import evaluate_positional
from rogueboard.systems.chess.components import Accumulator, AccumulatorCache, EvalInfo, NnueWeights
from rogueboard.systems.chess.evaluation.bitboards import pieces_bb
from rogueboard.systems.chess.evaluation.endgames import SCALE_NORMAL
from rogueboard.systems.chess.evaluation.terms import NON_ROYAL_KING

PIECE_PLANES = 12  # A perspective's own six kinds, and then the other side's
ACCUMULATOR_PAIRS = 4  # By whether White's perspective is mirrored and whether Black's is
# The output weights: for the mover's accumulator and the other's in the middlegame, and then both in the endgame
OUTPUT_ROW = 64 * PIECE_PLANES
ZERO_ROW = OUTPUT_ROW + 4  # It is not in the file.
NO_SQUARE = 64  # What `lsb` gives for an empty bitboard
MAX_PIECES = 30  # Besides the kings
OUTPUT_QUANTIZATION = 64  # An output weight of 1
EVAL_SCALE = 200  # The centipawns that multiply the odds of winning by e
WEIGHTS_FILE = "nnue.npy"


@cache
def load_weights() -> Rows:
    """Return the rows of NnueWeights."""
    with (resources.files(__package__) / WEIGHTS_FILE).open("rb") as file:
        weights = np.load(file).ravel().view(NnueWeights.dtype_)
    return shared_table(np.append(weights, np.zeros(1, NnueWeights.dtype_)))


@inline
def plane_bitboard(w: World, kind: int) -> int:
    """Return the bitboard of a piece plane, from White's perspective. A king that is not royal counts as a knight."""
    side, role = kind > KING, kind - 6 * (kind > KING)
    return pieces_bb(w, side, role) | (pieces_bb(w, side, NON_ROYAL_KING) if role == KNIGHT else 0)


@inline
def replace_input(w: World, row: int, plane: int, mirror: int, old: int, new: int) -> None:
    """Move a piece of the plane between two squares in one accumulator. NO_SQUARE stands for off the board."""
    removed = ZERO_ROW if old == NO_SQUARE else 64 * plane + (old ^ mirror)
    added = ZERO_ROW if new == NO_SQUARE else 64 * plane + (new ^ mirror)
    replace_row(w, Accumulator, row, NnueWeights, removed, added)


@inline
def update_accumulators(w: World) -> int:
    """Update the pair of accumulators for these kings by what has changed since its last use. Return White's row."""
    white, black = lsb(pieces_bb(w, WHITE, KING)) >> 2 & 1, lsb(pieces_bb(w, BLACK, KING)) >> 2 & 1
    pair, stale = 2 * white + black, 0
    for kind in range(PIECE_PLANES):
        stale |= (plane_bitboard(w, kind) != AccumulatorCache(w, PIECE_PLANES * pair + kind).tiles) << kind
    while stale:
        kind, stale = lsb(stale), clear_lsb(stale)
        cached, tiles = AccumulatorCache(w, PIECE_PLANES * pair + kind), plane_bitboard(w, kind)
        flipped_plane = kind + 6 - 12 * (kind > KING)  # The same plane from Black's perspective, without a branch
        left, entered, cached.tiles = cached.tiles & ~tiles, tiles & ~cached.tiles, tiles
        while left | entered:
            replace_input(w, 2 * pair, kind, 7 * white, lsb(left), lsb(entered))
            replace_input(w, 2 * pair + 1, flipped_plane, 56 ^ 7 * black, lsb(left), lsb(entered))
            left, entered = clear_lsb(left), clear_lsb(entered)
    return 2 * pair


@evaluate_positional.rule()
def evaluate_nnue(w: World, side: int) -> int:
    """Return the network's score for the side, blending its two outputs by the number of pieces."""
    if min(popcount(EvalInfo(w, WHITE).tiles), popcount(EvalInfo(w, BLACK).tiles)) == 1:
        return 0  # The games that it learnt from were given up before a lone king was hunted down.
    mover, pair_row, middlegame, endgame = GameState(w).side, update_accumulators(w), 0, 0
    for turn in range(2):
        row = pair_row + (mover ^ turn)
        middlegame += screlu_dot(w, Accumulator, row, NnueWeights, OUTPUT_ROW + turn)
        endgame += screlu_dot(w, Accumulator, row, NnueWeights, OUTPUT_ROW + 2 + turn)
    pieces = min(MAX_PIECES, popcount(EvalInfo(w, WHITE).tiles | EvalInfo(w, BLACK).tiles) - 2)
    output = (middlegame * pieces + endgame * (MAX_PIECES - pieces)) * EVAL_SCALE * EvalInfo(w, side).weight
    score = output // (MAX_PIECES * ACTIVATION_MAX * ACTIVATION_MAX * OUTPUT_QUANTIZATION * SCALE_NORMAL)
    return score if side == mover else -score
