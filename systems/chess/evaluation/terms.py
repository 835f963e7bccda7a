"""The terms of the evaluation, and the first row of each in EvalWeight. Weights are in centipawns.

A weight is a middlegame and an endgame score, packed into one integer so that one sum adds both.
"""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from rogueboard.systems.board.components import KING, KNIGHT, QUEEN, UNLIMITED_RANGE
from rogueboard.systems.board.geometry import Geometry
from rogueboard.systems.board.pieces.kinds import PieceKind
from rogueboard.systems.chess.evaluation.weights import TERM_WEIGHTS

NON_ROYAL_KING = 6  # The role that follows the six kinds
ROLE_COUNT = 7  # The roles of a scenario's own kinds come after these, and have no bitboards.
FULL_PHASE = 24

# Each role's share of the phase, and its value in an exchange
PIECE_VALUES = [(0, 100), (1, 325), (1, 325), (2, 500), (4, 975), (0, 20_000), (1, 300)]
OWN_PIECE_VALUE = 108  # For each point of worth, as a knight and a queen have

TERM_SIZES = {name: len(middle.split()) for name, (middle, _) in TERM_WEIGHTS.items()}
TERM_OFFSETS = dict(zip(TERM_SIZES, accumulate(TERM_SIZES.values(), initial=0), strict=False))
MIDDLEGAME, ENDGAME = (
    np.array(" ".join(stages).split(), np.int64) for stages in zip(*TERM_WEIGHTS.values(), strict=True)
)
WEIGHTS = MIDDLEGAME + (ENDGAME << 32)

MATERIAL = TERM_OFFSETS["material"]  # By kind
PIECE_SQUARE = TERM_OFFSETS["pawn places"]  # By kind, then rank from home, then file from the nearer edge
TEMPO = TERM_OFFSETS["tempo"]
BISHOP_PAIR = TERM_OFFSETS["bishop pair"]
BAD_BISHOP = TERM_OFFSETS["pawn on the bishop's colour"]
KNIGHT_MOBILITY = TERM_OFFSETS["knight mobility"]  # Each mobility is by the safe squares reached.
BISHOP_MOBILITY = TERM_OFFSETS["bishop mobility"]
ROOK_MOBILITY = TERM_OFFSETS["rook mobility"]
QUEEN_MOBILITY = TERM_OFFSETS["queen mobility"]
OUTPOST = TERM_OFFSETS["outpost"]  # For a knight, and then a bishop
BEHIND_PAWN = TERM_OFFSETS["minor behind a pawn"]
OPEN_FILE = TERM_OFFSETS["rook on an open file"]
HALF_OPEN_FILE = TERM_OFFSETS["rook on a half-open file"]
ISOLATED = TERM_OFFSETS["isolated"]
DOUBLED = TERM_OFFSETS["doubled"]
WEAK_UNOPPOSED = TERM_OFFSETS["weak on an open file"]

# By rank
PHALANX = TERM_OFFSETS["phalanx"]
SUPPORTED = TERM_OFFSETS["supported"]
PASSED = TERM_OFFSETS["passed"]
PASSED_BLOCKED = TERM_OFFSETS["passed but blocked"]
PASSED_FREE_PATH = TERM_OFFSETS["free path"]
PASSED_SAFE_PUSH = TERM_OFFSETS["safe step"]
PASSED_OWN_KING = TERM_OFFSETS["step from its own king"]
PASSED_ENEMY_KING = TERM_OFFSETS["step from the other king"]

# By the kind that is threatened
THREAT_BY_PAWN = TERM_OFFSETS["threat by a pawn"]
THREAT_BY_MINOR = TERM_OFFSETS["threat by a minor"]
THREAT_BY_ROOK = TERM_OFFSETS["threat by a rook"]
HANGING = TERM_OFFSETS["hanging"]
THREAT_BY_KING = TERM_OFFSETS["threat by the king"]
THREAT_BY_PAWN_PUSH = TERM_OFFSETS["threat by a push"]
RESTRICTED = TERM_OFFSETS["contested tile"]

# Against a king. The first three are by the attacker's kind.
KING_ZONE = TERM_OFFSETS["tile by the king"]
SAFE_CHECK = TERM_OFFSETS["safe check"]
KING_ATTACKERS = TERM_OFFSETS["raiders, with a queen"]
KING_WEAK_TILES = TERM_OFFSETS["weak tiles, with a queen"]
KING_OPEN_LINES = TERM_OFFSETS["open line to the king"]
SHELTER = TERM_OFFSETS["shelter"]  # By ranks from the king: on its file, then beside it. STORM is alike.
STORM = TERM_OFFSETS["storm"]


def piece_values(own_kinds: Sequence[PieceKind]) -> list[tuple[int, int]]:
    """Return the rows of PieceValue."""
    return PIECE_VALUES + [(max(1, (kind.worth - 1) // 2), OWN_PIECE_VALUE * kind.worth) for kind in own_kinds]


def piece_square_tables(board: Geometry, own_kinds: Sequence[PieceKind] = ()) -> NDArray[np.int64]:
    """Return the rows of PieceSquareTable, by role, side and tile. Any board is stretched over the 8×8 one."""
    x, y = board.xy(np.arange(board.size))
    file, rank = (
        np.clip(np.rint(7 * n / (size - 1)), 0, 7).astype(int) for n, size in ((x, board.width), (y, board.height))
    )
    table = np.zeros((ROLE_COUNT + len(own_kinds), 2, board.size), np.int64)
    for side, relative_rank in enumerate((rank, 7 - rank)):
        for kind in range(KING + 1):
            squares = 4 * np.clip(relative_rank, kind == 0, 7 - (kind == 0)) + np.minimum(file, 7 - file)
            table[kind, side] = WEIGHTS[MATERIAL + kind] + WEIGHTS[PIECE_SQUARE + 32 * kind + squares]
    table[NON_ROYAL_KING] = table[KNIGHT]
    for role, own in enumerate(own_kinds, ROLE_COUNT):
        # A piece of short range needs the centre as a knight does. One of long range cares as little as a queen.
        like = QUEEN if UNLIMITED_RANGE in own.ranges.values() else KNIGHT
        placement = table[like] - WEIGHTS[MATERIAL + like]
        table[role] = placement + OWN_PIECE_VALUE * own.worth * (1 + (1 << 32))
    return table.ravel()
