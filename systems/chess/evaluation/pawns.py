"""The terms that depend only on the pawns and the kings, and the hash table that keeps their sum."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import clear_lsb, hash_mix, logical_shift, lsb, popcount
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, PAWN, WHITE
from rogueboard.systems.chess.components import EvalWeight, PawnEntry
from rogueboard.systems.chess.evaluation.bitboards import (
    A_FILE,
    fill_forward,
    king_square,
    pieces_bb,
    relative_rank,
    shift_forward,
    shift_sideways,
    square_distance,
    term_score,
)
from rogueboard.systems.chess.evaluation.terms import (
    DOUBLED,
    ISOLATED,
    PASSED,
    PASSED_ENEMY_KING,
    PASSED_OWN_KING,
    PHALANX,
    SHELTER,
    STORM,
    SUPPORTED,
    WEAK_UNOPPOSED,
)

PAWN_ENTRIES = 1024
MAX_SHELTER_DISTANCE = 5  # Ranks between a king and a pawn, or no pawn at all


@inline
def squares_behind(w: World, side: int) -> int:
    """Return the squares that lie behind the side's pawns on their files."""
    return fill_forward(shift_forward(pieces_bb(w, side, PAWN), 1 - side, 1), 1 - side)


@inline
def opposed_squares(w: World, side: int) -> int:
    """Return the squares from which the side's pawns would run into the other's."""
    return fill_forward(shift_forward(pieces_bb(w, 1 - side, PAWN), 1 - side, 1), 1 - side)


@inline
def passed_pawns(w: World, side: int) -> int:
    """Return the side's foremost pawns that no other pawn can stop."""
    opposed = opposed_squares(w, side)
    return pieces_bb(w, side, PAWN) & ~(squares_behind(w, side) | opposed | shift_sideways(opposed))


@inline
def evaluate_structure(w: World, side: int) -> int:
    """Return the score for isolated, doubled, weak and connected pawns."""
    pawns, behind = pieces_bb(w, side, PAWN), squares_behind(w, side)
    isolated = pawns & ~shift_sideways(fill_forward(pawns, side) | behind)
    unsupported = pawns & ~shift_sideways(fill_forward(pawns, side))
    score = term_score(w, ISOLATED, isolated) + term_score(w, DOUBLED, pawns & behind)
    score += term_score(w, WEAK_UNOPPOSED, unsupported & ~opposed_squares(w, side))
    phalanx, supported = pawns & shift_sideways(pawns), pawns & shift_sideways(shift_forward(pawns, side, 1))
    for rank in range(1, 7):
        tiles = logical_shift(0xFF, 8 * (rank ^ 7 * side), 0)
        score += term_score(w, PHALANX + rank, phalanx & tiles) + term_score(w, SUPPORTED + rank, supported & tiles)
    return score


@inline
def evaluate_races(w: World, side: int) -> int:
    """Return the score for how far the side's passed pawns have come, and how near the kings are."""
    passed, score = passed_pawns(w, side), 0
    while passed:
        tile, passed = lsb(passed), clear_lsb(passed)
        rank, ahead = relative_rank(tile, side), tile + 8 - 16 * side
        score += EvalWeight(w, PASSED + rank).score
        score += EvalWeight(w, PASSED_OWN_KING + rank).score * square_distance(ahead, king_square(w, side))
        score += EvalWeight(w, PASSED_ENEMY_KING + rank).score * square_distance(ahead, king_square(w, 1 - side))
    return score


@inline
def ranks_to_nearest(tiles: int, king: int, side: int) -> int:
    """Return the ranks from the king to the nearest of these squares, which are on one file and not behind it."""
    before = fill_forward(tiles, side)
    return (
        min(MAX_SHELTER_DISTANCE, 8 - popcount(before) - relative_rank(king, side)) if tiles else MAX_SHELTER_DISTANCE
    )


@inline
def evaluate_shelter(w: World, side: int) -> int:
    """Return the side's score for the pawns before the other king: their shelter, and its own storm."""
    king, score = king_square(w, 1 - side), 0
    front, middle = fill_forward(logical_shift(0xFF, king & 56, 0), 1 - side), max(1, min(6, king & 7))
    for x in range(middle - 1, middle + 2):
        file, part = logical_shift(A_FILE, x, 0) & front, (MAX_SHELTER_DISTANCE + 1) * (x != king & 7)
        shelter = ranks_to_nearest(file & pieces_bb(w, 1 - side, PAWN), king, 1 - side)
        storm = ranks_to_nearest(file & pieces_bb(w, side, PAWN), king, 1 - side)
        score += EvalWeight(w, SHELTER + part + shelter).score + EvalWeight(w, STORM + part + storm).score
    return score


@kernel
def evaluate_pawns(w: World, side: int) -> int:
    """Return the side's packed score for all these terms."""
    return evaluate_structure(w, side) + evaluate_races(w, side) + evaluate_shelter(w, side)


@inline
def probe_pawn_table(w: World) -> int:
    """Return the row of `PawnEntry` for the position, which is filled in if it held another."""
    white, black = pieces_bb(w, WHITE, PAWN), pieces_bb(w, BLACK, PAWN)
    kings = 1 + (king_square(w, WHITE) << 6 | king_square(w, BLACK))
    row = hash_mix(white ^ kings, black >> 8) & PAWN_ENTRIES - 1
    entry = PawnEntry(w, row)
    if (entry.white != white) | (entry.black != black) | (entry.kings != kings):
        entry.white, entry.black, entry.kings = white, black, kings
        entry.score = evaluate_pawns(w, WHITE) - evaluate_pawns(w, BLACK)
        entry.passed = passed_pawns(w, WHITE) | passed_pawns(w, BLACK)
    return row
