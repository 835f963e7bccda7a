"""What the written terms miss on an 8×8 board, as a small network has learnt it from Rogueboard's own games.

Each side sees the board from its own end, mirrored so that its king is on the left. What it sees is the sum of a row
for each piece on its tile. `tools/training` writes the rows.
"""

from functools import cache
from importlib import resources

import numpy as np

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import LANE_CAP, add_row, count_bits, lowest_bit, weigh_row
from rogueboard.ecs.world import Rows, World
from rogueboard.systems.board.components import BLACK, KING, KNIGHT, WHITE, Match
from rogueboard.systems.board.hooks import refine
from rogueboard.systems.chess.components import Force, Lesson, View, Viewed
from rogueboard.systems.chess.endgames import FULL_WEIGHT
from rogueboard.systems.chess.terms import COMMON_KING
from rogueboard.systems.chess.tilesets import only, troop

KINDS = 12  # The viewer's six, and then the other side's
PAIRS = 4  # Of views, by whether White's is mirrored and whether Black's is
VERDICTS = 64 * KINDS  # The rows from here weigh the mover's view and the other's: on a full board, and on a bare one.
MOST_MEN = 30  # Besides the kings
VERDICT_UNIT, ODDS_UNIT = 64, 200  # A weight of 1; and the hundredths of a pawn that multiply the odds of winning by e
FILE = "network.npy"


@cache
def lessons() -> Rows:
    with (resources.files(__package__) / FILE).open("rb") as file:
        return np.asarray(np.load(file).ravel().view(Lesson.dtype_))


@inline
def tiles_of(w: World, kind: int) -> int:
    side, role = kind > KING, kind - 6 * (kind > KING)
    return troop(w, side, role) | (troop(w, side, COMMON_KING) if role == KNIGHT else 0)


@inline
def look(w: World) -> int:
    """Bring a pair of Views up to date, and answer with White's row. Few pieces have moved since it was last used."""
    white, black = lowest_bit(troop(w, WHITE, KING)) >> 2 & 1, lowest_bit(troop(w, BLACK, KING)) >> 2 & 1
    pair, stale = 2 * white + black, 0
    for kind in range(KINDS):
        stale |= (tiles_of(w, kind) != Viewed(w, KINDS * pair + kind).tiles) << kind
    while stale:
        kind, stale = lowest_bit(stale), stale & stale - 1
        viewed, tiles, theirs = Viewed(w, KINDS * pair + kind), tiles_of(w, kind), kind + 6 - 12 * (kind > KING)
        changed, viewed.tiles = tiles ^ viewed.tiles, tiles
        while changed:
            tile = lowest_bit(changed)
            changed, times = changed ^ only(tile), 2 * (tiles >> tile & 1) - 1
            add_row(w, View, 2 * pair, Lesson, 64 * kind + (tile ^ 7 * white), times)
            add_row(w, View, 2 * pair + 1, Lesson, 64 * theirs + (tile ^ 56 ^ 7 * black), times)
    return 2 * pair


@refine.rule()
def consult_network(w: World, side: int) -> int:
    if min(count_bits(Force(w, WHITE).tiles), count_bits(Force(w, BLACK).tiles)) == 1:
        return 0  # The games that it learnt from were given up before a lone king was hunted down.
    mover, views, full, bare = Match(w).side, look(w), 0, 0
    for turn in range(2):
        view = views + (mover ^ turn)
        full += weigh_row(w, View, view, Lesson, VERDICTS + turn)
        bare += weigh_row(w, View, view, Lesson, VERDICTS + 2 + turn)
    men = min(MOST_MEN, count_bits(Force(w, WHITE).tiles | Force(w, BLACK).tiles) - 2)
    verdict = (full * men + bare * (MOST_MEN - men)) * ODDS_UNIT * Force(w, side).weight
    score = verdict // (MOST_MEN * LANE_CAP * LANE_CAP * VERDICT_UNIT * FULL_WEIGHT)
    return score if side == mover else -score
