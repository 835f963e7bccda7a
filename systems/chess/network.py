"""The finer points of a position on an 8×8 board, as a small network has learnt them from Rogueboard's own games.

Each side sees the board from its own end, mirrored so that its king is on the left. What it sees is the sum of a row
for each piece on its tile. `tools/training` writes the rows.
"""

from functools import cache
from importlib import resources

import numpy as np

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import LANE_CAP, add_row, count_bits, lowest_bit, shifted, weigh_row
from rogueboard.ecs.world import Rows, World
from rogueboard.systems.board.components import BLACK, KING, KNIGHT, WHITE, Match
from rogueboard.systems.board.hooks import refine
from rogueboard.systems.chess.components import Force, Lesson, View, Viewed
from rogueboard.systems.chess.evaluation import FULL_WEIGHT, troop
from rogueboard.systems.chess.terms import COMMON_KING

KINDS = 12  # The viewer's six, and then the other side's
VIEWS = 4  # By side, and by whether it is mirrored
VERDICTS = 64 * KINDS  # The rows from here weigh the mover's view and the other's: on a full board, and on a bare one.
MOST_MEN = 30  # Besides the kings
VERDICT_UNIT, ODDS_UNIT = 64, 200  # A weight of 1; and the hundredths of a pawn that multiply the odds of winning by e
FILE = "network.npy"


@cache
def lessons() -> Rows:
    with (resources.files(__package__) / FILE).open("rb") as file:
        return np.asarray(np.load(file).ravel().view(Lesson.dtype_))


@inline
def look(w: World, side: int) -> int:
    """Bring the side's View up to date, and answer with its row. Few pieces have moved since it was last used."""
    mirrored = lowest_bit(troop(w, side, KING)) >> 2 & 1
    view, turned = 2 * side + mirrored, 56 * side ^ 7 * mirrored
    for kind in range(KINDS):
        army, role, viewed = side ^ (kind > KING), kind - 6 * (kind > KING), Viewed(w, KINDS * view + kind)
        tiles = troop(w, army, role) | (troop(w, army, COMMON_KING) if role == KNIGHT else 0)
        changed, viewed.tiles = tiles ^ viewed.tiles, tiles
        while changed:
            tile = lowest_bit(changed)
            changed ^= shifted(1, tile, 0)
            add_row(w, View, view, Lesson, 64 * kind + (tile ^ turned), 2 * (tiles >> tile & 1) - 1)
    return view


@refine.rule()
def consult_network(w: World, side: int) -> int:
    mover, full, bare = Match(w).side, 0, 0
    for turn in range(2):
        view = look(w, mover ^ turn)
        full += weigh_row(w, View, view, Lesson, VERDICTS + turn)
        bare += weigh_row(w, View, view, Lesson, VERDICTS + 2 + turn)
    men = min(MOST_MEN, count_bits(Force(w, WHITE).tiles | Force(w, BLACK).tiles) - 2)
    verdict = (full * men + bare * (MOST_MEN - men)) * ODDS_UNIT * Force(w, side).weight
    score = verdict // (MOST_MEN * LANE_CAP * LANE_CAP * VERDICT_UNIT * FULL_WEIGHT)
    return score if side == mover else -score
