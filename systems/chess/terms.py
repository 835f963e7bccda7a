"""The terms of the evaluation, and where each has its rows of Weight. A weight is in hundredths of a pawn.

It is a pair, for a full board and for a bare one, packed into one integer so that one sum adds both.
"""

from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from rogueboard.systems.board.components import KING, KNIGHT
from rogueboard.systems.board.geometry import Geometry
from rogueboard.systems.chess.weights import NUMBERS

COMMON_KING = 6  # The role that follows the six kinds
TROOPS = 7
FULL_PHASE = 24

# Each role's share of the phase, and its value in an exchange
ROLES = [(0, 100), (1, 325), (1, 325), (2, 500), (4, 975), (0, 20_000), (1, 300)]

SIZES = {name: len(middle.split()) for name, (middle, _) in NUMBERS.items()}
STARTS = dict(zip(SIZES, accumulate(SIZES.values(), initial=0), strict=False))
MIDDLE, END = (np.array(" ".join(stages).split(), np.int64) for stages in zip(*NUMBERS.values(), strict=True))
WEIGHTS = MIDDLE + (END << 32)

MATERIAL = STARTS["material"]  # By kind
PLACES = STARTS["pawn places"]  # By kind, then rank from home, then file from the nearer edge
TEMPO, BISHOP_PAIR, BAD_BISHOP = STARTS["tempo"], STARTS["bishop pair"], STARTS["pawn on the bishop's colour"]
KNIGHT_MOBILITY, BISHOP_MOBILITY = STARTS["knight mobility"], STARTS["bishop mobility"]  # By safe tiles reached
ROOK_MOBILITY, QUEEN_MOBILITY = STARTS["rook mobility"], STARTS["queen mobility"]
OUTPOST, BEHIND_PAWN = STARTS["outpost"], STARTS["minor behind a pawn"]  # An outpost is by knight or bishop.
OPEN_FILE, HALF_OPEN_FILE = STARTS["rook on an open file"], STARTS["rook on a half-open file"]
ISOLATED, DOUBLED, EXPOSED = STARTS["isolated"], STARTS["doubled"], STARTS["weak on an open file"]

# By rank
PHALANX, SUPPORTED, PASSED = STARTS["phalanx"], STARTS["supported"], STARTS["passed"]
BLOCKED, FREE_PATH, SAFE_STEP = STARTS["passed but blocked"], STARTS["free path"], STARTS["safe step"]
OWN_KING, OTHER_KING = STARTS["step from its own king"], STARTS["step from the other king"]

# By the kind that is threatened
BY_PAWN, BY_MINOR, BY_ROOK = STARTS["threat by a pawn"], STARTS["threat by a minor"], STARTS["threat by a rook"]
HANGING, BY_KING, BY_PUSH = STARTS["hanging"], STARTS["threat by the king"], STARTS["threat by a push"]
CRAMP = STARTS["contested tile"]

# Against a king. The first three are by the attacker's kind.
ZONE, SAFE_CHECK, RAIDERS = STARTS["tile by the king"], STARTS["safe check"], STARTS["raiders, with a queen"]
WEAK_TILES, AIRY = STARTS["weak tiles, with a queen"], STARTS["open line to the king"]
SHELTER, STORM = STARTS["shelter"], STARTS["storm"]  # By ranks from the king: on its file, and then beside it


def placements(board: Geometry) -> NDArray[np.int64]:
    """The rows of Placement: by role, then side, then tile. Any board is stretched over the 8×8 one."""
    x, y = board.xy(np.arange(board.size))
    file, rank = (
        np.clip(np.rint(7 * n / (size - 1)), 0, 7).astype(int) for n, size in ((x, board.width), (y, board.height))
    )
    table = np.zeros((TROOPS, 2, board.size), np.int64)
    for side, onwards in enumerate((rank, 7 - rank)):
        for kind in range(KING + 1):
            places = 4 * np.clip(onwards, kind == 0, 7 - (kind == 0)) + np.minimum(file, 7 - file)
            table[kind, side] = WEIGHTS[MATERIAL + kind] + WEIGHTS[PLACES + 32 * kind + places]
    table[COMMON_KING] = table[KNIGHT]
    return table.ravel()
