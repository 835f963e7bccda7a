"""What the written terms miss on an 8×8 board, as a small network has learnt it from Rogueboard's own games.

Each side sees the board from its own end, mirrored so that its king is on the left. What it sees is the sum of a row
for each piece on its tile. `tools/training` writes the rows.
"""

from functools import cache
from importlib import resources

import numpy as np

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import ACTIVATION_MAX, add_row, lsb, popcount, screlu_dot
from rogueboard.ecs.world import Rows, World
from rogueboard.systems.board.components import BLACK, KING, KNIGHT, WHITE, GameState
from rogueboard.systems.board.hooks import evaluate_positional
from rogueboard.systems.chess.components import Accumulator, AccumulatorCache, EvalInfo, NnueWeights
from rogueboard.systems.chess.evaluation.bitboards import pieces_bb, square_bb
from rogueboard.systems.chess.evaluation.endgames import SCALE_NORMAL
from rogueboard.systems.chess.evaluation.terms import NON_ROYAL_KING

PIECE_PLANES = 12  # The viewer's six, and then the other side's
ACCUMULATOR_PAIRS = 4  # Of views, by whether White's is mirrored and whether Black's is
OUTPUT_ROW = (
    64 * PIECE_PLANES
)  # The rows from here weigh the mover's view and the other's: on a full board, and on a bare one.
MAX_PIECES = 30  # Besides the kings
OUTPUT_QUANTIZATION, EVAL_SCALE = (
    64,
    200,
)  # A weight of 1; and the hundredths of a pawn that multiply the odds of winning by e
WEIGHTS_FILE = "nnue.npy"


@cache
def load_weights() -> Rows:
    with (resources.files(__package__) / WEIGHTS_FILE).open("rb") as file:
        return np.asarray(np.load(file).ravel().view(NnueWeights.dtype_))


@inline
def plane_bitboard(w: World, kind: int) -> int:
    side, role = kind > KING, kind - 6 * (kind > KING)
    return pieces_bb(w, side, role) | (pieces_bb(w, side, NON_ROYAL_KING) if role == KNIGHT else 0)


@inline
def update_accumulators(w: World) -> int:
    """Bring a pair of Views up to date, and answer with White's row. Few pieces have moved since it was last used."""
    white, black = lsb(pieces_bb(w, WHITE, KING)) >> 2 & 1, lsb(pieces_bb(w, BLACK, KING)) >> 2 & 1
    pair, stale = 2 * white + black, 0
    for kind in range(PIECE_PLANES):
        stale |= (plane_bitboard(w, kind) != AccumulatorCache(w, PIECE_PLANES * pair + kind).tiles) << kind
    while stale:
        kind, stale = lsb(stale), stale & stale - 1
        viewed, tiles, theirs = (
            AccumulatorCache(w, PIECE_PLANES * pair + kind),
            plane_bitboard(w, kind),
            kind + 6 - 12 * (kind > KING),
        )
        changed, viewed.tiles = tiles ^ viewed.tiles, tiles
        while changed:
            tile = lsb(changed)
            changed, times = changed ^ square_bb(tile), 2 * (tiles >> tile & 1) - 1
            add_row(w, Accumulator, 2 * pair, NnueWeights, 64 * kind + (tile ^ 7 * white), times)
            add_row(w, Accumulator, 2 * pair + 1, NnueWeights, 64 * theirs + (tile ^ 56 ^ 7 * black), times)
    return 2 * pair


@evaluate_positional.rule()
def evaluate_nnue(w: World, side: int) -> int:
    if min(popcount(EvalInfo(w, WHITE).tiles), popcount(EvalInfo(w, BLACK).tiles)) == 1:
        return 0  # The games that it learnt from were given up before a lone king was hunted down.
    mover, views, full, bare = GameState(w).side, update_accumulators(w), 0, 0
    for turn in range(2):
        view = views + (mover ^ turn)
        full += screlu_dot(w, Accumulator, view, NnueWeights, OUTPUT_ROW + turn)
        bare += screlu_dot(w, Accumulator, view, NnueWeights, OUTPUT_ROW + 2 + turn)
    men = min(MAX_PIECES, popcount(EvalInfo(w, WHITE).tiles | EvalInfo(w, BLACK).tiles) - 2)
    verdict = (full * men + bare * (MAX_PIECES - men)) * EVAL_SCALE * EvalInfo(w, side).weight
    score = verdict // (MAX_PIECES * ACTIVATION_MAX * ACTIVATION_MAX * OUTPUT_QUANTIZATION * SCALE_NORMAL)
    return score if side == mover else -score
