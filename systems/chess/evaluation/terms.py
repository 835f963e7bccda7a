"""The terms of the evaluation, and where each has its rows of Weight. A weight is in hundredths of a pawn.

It is a pair, for a full board and for a bare one, packed into one integer so that one sum adds both.
"""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from rogueboard.systems.board.components import KING, KNIGHT
from rogueboard.systems.board.geometry import Geometry
from rogueboard.systems.chess.evaluation.weights import TERM_WEIGHTS

NON_ROYAL_KING = 6  # The role that follows the six kinds
ROLE_COUNT = 7
FULL_PHASE = 24

# Each role's share of the phase, and its value in an exchange
PIECE_VALUES = [(0, 100), (1, 325), (1, 325), (2, 500), (4, 975), (0, 20_000), (1, 300)]

TERM_SIZES = {name: len(middle.split()) for name, (middle, _) in TERM_WEIGHTS.items()}
TERM_OFFSETS = dict(zip(TERM_SIZES, accumulate(TERM_SIZES.values(), initial=0), strict=False))
MIDDLEGAME, ENDGAME = (
    np.array(" ".join(stages).split(), np.int64) for stages in zip(*TERM_WEIGHTS.values(), strict=True)
)
WEIGHTS = MIDDLEGAME + (ENDGAME << 32)

MATERIAL = TERM_OFFSETS["material"]  # By kind
PIECE_SQUARE = TERM_OFFSETS["pawn places"]  # By kind, then rank from home, then file from the nearer edge
TEMPO, BISHOP_PAIR, BAD_BISHOP = (
    TERM_OFFSETS["tempo"],
    TERM_OFFSETS["bishop pair"],
    TERM_OFFSETS["pawn on the bishop's colour"],
)
KNIGHT_MOBILITY, BISHOP_MOBILITY = (
    TERM_OFFSETS["knight mobility"],
    TERM_OFFSETS["bishop mobility"],
)  # By safe tiles reached
ROOK_MOBILITY, QUEEN_MOBILITY = TERM_OFFSETS["rook mobility"], TERM_OFFSETS["queen mobility"]
OUTPOST, BEHIND_PAWN = (
    TERM_OFFSETS["outpost"],
    TERM_OFFSETS["minor behind a pawn"],
)  # An outpost is by knight or bishop.
OPEN_FILE, HALF_OPEN_FILE = TERM_OFFSETS["rook on an open file"], TERM_OFFSETS["rook on a half-open file"]
ISOLATED, DOUBLED, WEAK_UNOPPOSED = (
    TERM_OFFSETS["isolated"],
    TERM_OFFSETS["doubled"],
    TERM_OFFSETS["weak on an open file"],
)

# By rank
PHALANX, SUPPORTED, PASSED = TERM_OFFSETS["phalanx"], TERM_OFFSETS["supported"], TERM_OFFSETS["passed"]
PASSED_BLOCKED, PASSED_FREE_PATH, PASSED_SAFE_PUSH = (
    TERM_OFFSETS["passed but blocked"],
    TERM_OFFSETS["free path"],
    TERM_OFFSETS["safe step"],
)
PASSED_OWN_KING, PASSED_ENEMY_KING = TERM_OFFSETS["step from its own king"], TERM_OFFSETS["step from the other king"]

# By the kind that is threatened
THREAT_BY_PAWN, THREAT_BY_MINOR, THREAT_BY_ROOK = (
    TERM_OFFSETS["threat by a pawn"],
    TERM_OFFSETS["threat by a minor"],
    TERM_OFFSETS["threat by a rook"],
)
HANGING, THREAT_BY_KING, THREAT_BY_PAWN_PUSH = (
    TERM_OFFSETS["hanging"],
    TERM_OFFSETS["threat by the king"],
    TERM_OFFSETS["threat by a push"],
)
RESTRICTED = TERM_OFFSETS["contested tile"]

# Against a king. The first three are by the attacker's kind.
KING_ZONE, SAFE_CHECK, KING_ATTACKERS = (
    TERM_OFFSETS["tile by the king"],
    TERM_OFFSETS["safe check"],
    TERM_OFFSETS["raiders, with a queen"],
)
KING_WEAK_TILES, KING_OPEN_LINES = TERM_OFFSETS["weak tiles, with a queen"], TERM_OFFSETS["open line to the king"]
SHELTER, STORM = (
    TERM_OFFSETS["shelter"],
    TERM_OFFSETS["storm"],
)  # By ranks from the king: on its file, and then beside it


def piece_square_tables(board: Geometry) -> NDArray[np.int64]:
    """The rows of Placement: by role, then side, then tile. Any board is stretched over the 8×8 one."""
    x, y = board.xy(np.arange(board.size))
    file, rank = (
        np.clip(np.rint(7 * n / (size - 1)), 0, 7).astype(int) for n, size in ((x, board.width), (y, board.height))
    )
    table = np.zeros((ROLE_COUNT, 2, board.size), np.int64)
    for side, onwards in enumerate((rank, 7 - rank)):
        for kind in range(KING + 1):
            places = 4 * np.clip(onwards, kind == 0, 7 - (kind == 0)) + np.minimum(file, 7 - file)
            table[kind, side] = WEIGHTS[MATERIAL + kind] + WEIGHTS[PIECE_SQUARE + 32 * kind + places]
    table[NON_ROYAL_KING] = table[KNIGHT]
    return table.ravel()
