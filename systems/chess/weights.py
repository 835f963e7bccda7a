"""What things are worth to a bot, in hundredths of a pawn. A pair is for a full board, and for a bare one."""

import numpy as np
from numpy.typing import NDArray

from rogueboard.systems.board.geometry import Geometry


def pair(middle: int, end: int) -> int:
    """Both in one integer, so that one sum adds both."""
    return middle + (end << 32)


COMMON_KING, PASSED_PAWN = 6, 7  # The roles that follow the six kinds
FULL_PHASE = 24

TEMPO = 12
BISHOP_PAIR = pair(25, 50)
ISOLATED, DOUBLED, LINKED = pair(-8, -12), pair(-8, -18), pair(8, 6)
OPEN_FILE, HALF_OPEN_FILE = pair(28, 8), pair(12, 8)
CHASED_BY_PAWN = pair(-40, -30)
SHELTER_STEP, MOST_SHELTER_STEPS = pair(-11, 0), 3  # For each rank that a pawn has gone from its king
ESCORT = pair(0, 1)  # For a passed pawn, by how much nearer its own king is and how far it has come
MOST_DANGER = 500
QUEEN_REACH = 5  # She menaces a king that is fewer steps away.
DRIVE = 12  # For each step between the kings, when one is alone
DRAWISH_LEAD = 400  # Without a pawn, a smaller lead seldom mates.

# Mobility, the usual number of tiles, menace, phase and exchange value
ROLES = [
    (0, 0, 0, 0, 100),
    (pair(5, 4), 4, 2, 1, 325),
    (pair(5, 5), 6, 2, 1, 325),
    (pair(2, 4), 6, 3, 2, 500),
    (0, 0, 4, 4, 975),
    (0, 0, 0, 0, 20_000),
    (pair(2, 2), 4, 3, 1, 300),
]

# For each role and stage: its worth, a bonus by file from the edge to the middle, and one by rank from home.
_PLACES = [
    ((85, (-6, 0, 0, 0), (0, 0, 0, 0, 4, 18, 50, 0)), (105, (2, 1, 0, -2), (0, 0, 0, 2, 8, 20, 40, 0))),
    (
        (335, (-30, -8, 4, 10), (-22, -8, 4, 10, 20, 24, 8, -25)),
        (315, (-28, -10, 4, 10), (-28, -10, 2, 12, 12, 4, -8, -25)),
    ),
    ((350, (-8, 4, 3, 4), (-14, 4, 8, 8, 8, 8, -2, -12)), (335, (-10, -2, 2, 6), (-10, -4, 2, 6, 6, 3, -2, -8))),
    ((475, (-6, -4, 2, 8), (0, -10, -8, -6, 2, 10, 22, 14)), (560, (0, 0, 0, 0), (-4, -4, -2, 2, 6, 6, 12, 8))),
    ((1020, (-5, -2, 1, 3), (2, 3, 0, -3, -3, 0, -4, -4)), (1050, (-16, -4, 6, 12), (-24, -14, -2, 10, 16, 14, 10, 2))),
    (
        (0, (18, 30, 2, -14), (10, -14, -45, -70, -80, -85, -85, -85)),
        (0, (-32, -6, 8, 14), (-36, -10, 4, 14, 22, 24, 12, -16)),
    ),
    ((290, (-12, -2, 4, 8), (0,) * 8), (330, (-12, -2, 4, 8), (0,) * 8)),
    ((0, (0,) * 4, (0, 0, 0, 6, 20, 48, 85, 0)), (0, (6, 3, 0, -3), (0, 8, 12, 28, 56, 104, 165, 0))),
]
_CENTRAL_FILES, _CENTRAL_RANKS = (0, 0, 0.45, 1), (0, -8, 6, 24, 26, 24, 20, 0)  # A pawn's bonus is their product.


def placements(board: Geometry) -> NDArray[np.int64]:
    """The rows of Placement: by role, then side, then tile. The anchors are stretched to fit any board."""
    x, y = board.xy(np.arange(board.size))
    inwards = np.minimum(x, board.width - 1 - x) / max(1, (board.width - 1) // 2)

    def stretch(anchors: tuple[float, ...], share: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.interp(share, np.linspace(0, 1, len(anchors)), anchors)

    table = np.zeros((len(_PLACES), 2, board.size), np.int64)
    for side, onwards in enumerate((y / (board.height - 1), 1 - y / (board.height - 1))):
        for role, stages in enumerate(_PLACES):
            middle, end = (worth + stretch(files, inwards) + stretch(ranks, onwards) for worth, files, ranks in stages)
            if role == 0:
                middle += stretch(_CENTRAL_FILES, inwards) * stretch(_CENTRAL_RANKS, onwards)
            table[role, side] = np.rint(middle).astype(np.int64) + (np.rint(end).astype(np.int64) << 32)
    return table.ravel()
