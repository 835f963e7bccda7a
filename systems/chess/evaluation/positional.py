"""The handcrafted positional terms for an 8×8 board: mobility, passed pawns, threats and king safety.

Scores are packed until they are tapered. A product with a comparison is branch-free on purpose: this code is hot.
"""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import clear_lsb, logical_shift, lsb, popcount
from rogueboard.ecs.world import World
from rogueboard.systems.bitboards.attack_sets import bishop_attacks, reach_bb, rook_attacks, usual_attacks
from rogueboard.systems.bitboards.occupancy import square_bb
from rogueboard.systems.board.components import BISHOP, BLACK, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE
from rogueboard.systems.board.hooks import evaluate_positional, is_quiet
from rogueboard.systems.chess.components import EvalInfo, EvalWeight, PawnEntry, PieceBitboards
from rogueboard.systems.chess.evaluation.bitboards import (
    LIGHT_TILES,
    fill_forward,
    king_square,
    pieces_bb,
    relative_rank,
    shift_forward,
    shift_sideways,
    term_score,
)
from rogueboard.systems.chess.evaluation.endgames import SCALE_NORMAL
from rogueboard.systems.chess.evaluation.material import taper
from rogueboard.systems.chess.evaluation.pawns import probe_pawn_table
from rogueboard.systems.chess.evaluation.terms import (
    BAD_BISHOP,
    BEHIND_PAWN,
    BISHOP_MOBILITY,
    HALF_OPEN_FILE,
    HANGING,
    KING_ATTACKERS,
    KING_OPEN_LINES,
    KING_WEAK_TILES,
    KING_ZONE,
    KNIGHT_MOBILITY,
    NON_ROYAL_KING,
    OPEN_FILE,
    OUTPOST,
    PASSED_BLOCKED,
    PASSED_FREE_PATH,
    PASSED_SAFE_PUSH,
    QUEEN_MOBILITY,
    RESTRICTED,
    ROLE_COUNT,
    ROOK_MOBILITY,
    SAFE_CHECK,
    THREAT_BY_KING,
    THREAT_BY_MINOR,
    THREAT_BY_PAWN,
    THREAT_BY_PAWN_PUSH,
    THREAT_BY_ROOK,
)

OUTPOST_RANKS = 0xFFFFFF << 24  # White's; Black's are a rank lower.


@inline
def attacks_by(w: World, side: int, role: int) -> int:
    """Return the squares that the side's pieces of that role attack."""
    return PieceBitboards(w, ROLE_COUNT * side + role).attacks


@inline
def evaluate_mobility(w: World, side: int, role: int, mobility: int, safe: int, zone: int) -> int:
    """Return the mobility and king-zone score of one role, and record its attacks. `mobility` is its first weight."""
    remaining, us, score, covered = pieces_bb(w, side, role), EvalInfo(w, side), 0, 0
    # A piece sees through its own queen, and a rook through its twin.
    occupied = (
        (us.tiles | EvalInfo(w, 1 - side).tiles) & ~pieces_bb(w, side, QUEEN) & ~(remaining if role == ROOK else 0)
    )
    while remaining:
        tile, remaining = lsb(remaining), clear_lsb(remaining)
        reach = usual_attacks(w, role, tile, occupied)
        score += EvalWeight(w, mobility + popcount(reach & safe)).score + term_score(w, KING_ZONE + role, reach & zone)
        us.king_attackers += reach & zone != 0
        us.attacks_twice |= reach & (us.attacks | covered)
        covered |= reach
    PieceBitboards(w, ROLE_COUNT * side + role).attacks = covered
    us.attacks |= covered
    return score


@kernel
def evaluate_pieces(w: World, side: int) -> int:
    """Return the score for mobility, outposts, bishops and open files, and record all the side's attacks."""
    us, our_pawns, their_pawns = EvalInfo(w, side), pieces_bb(w, side, PAWN), pieces_bb(w, 1 - side, PAWN)
    our_pawn_attacks = shift_sideways(shift_forward(our_pawns, side, 1))
    their_pawn_attacks = shift_sideways(shift_forward(their_pawns, 1 - side, 1))
    king_attacks = reach_bb(w, KING, king_square(w, side))
    non_royal_kings = pieces_bb(w, side, NON_ROYAL_KING)
    king_attacks |= (
        shift_sideways(non_royal_kings)
        | shift_forward(non_royal_kings | shift_sideways(non_royal_kings), WHITE, 1)
        | shift_forward(non_royal_kings | shift_sideways(non_royal_kings), BLACK, 1)
    )
    PieceBitboards(w, ROLE_COUNT * side + PAWN).attacks = our_pawn_attacks
    PieceBitboards(w, ROLE_COUNT * side + KING).attacks = king_attacks
    us.attacks, us.attacks_twice, us.king_attackers = (
        our_pawn_attacks | king_attacks,
        our_pawn_attacks & king_attacks,
        0,
    )
    blocked = our_pawns & shift_forward(us.tiles | EvalInfo(w, 1 - side).tiles, 1 - side, 1)
    safe = ~(their_pawn_attacks | blocked | pieces_bb(w, side, KING))
    zone = reach_bb(w, KING, king_square(w, 1 - side))
    zone |= shift_forward(zone, 1 - side, 1)
    score = evaluate_mobility(w, side, KNIGHT, KNIGHT_MOBILITY, safe, zone)
    score += evaluate_mobility(w, side, BISHOP, BISHOP_MOBILITY, safe, zone)
    score += evaluate_mobility(w, side, ROOK, ROOK_MOBILITY, safe, zone)
    score += evaluate_mobility(w, side, QUEEN, QUEEN_MOBILITY, safe, zone)

    knights, bishops, rooks = pieces_bb(w, side, KNIGHT), pieces_bb(w, side, BISHOP), pieces_bb(w, side, ROOK)
    outposts = OUTPOST_RANKS >> 8 * side & our_pawn_attacks & ~fill_forward(their_pawn_attacks, 1 - side)
    score += term_score(w, OUTPOST, knights & outposts) + term_score(w, OUTPOST + 1, bishops & outposts)
    score += term_score(w, BEHIND_PAWN, shift_forward(knights | bishops, side, 1) & (our_pawns | their_pawns))
    score += term_score(w, BAD_BISHOP, our_pawns & (LIGHT_TILES * (bishops & LIGHT_TILES != 0)))
    score += term_score(w, BAD_BISHOP, our_pawns & (~LIGHT_TILES * (bishops & ~LIGHT_TILES != 0)))
    unblocked, closed = rooks & ~fill_forward(our_pawns, 1 - side), fill_forward(their_pawns, 1 - side)
    return score + term_score(w, OPEN_FILE, unblocked & ~closed) + term_score(w, HALF_OPEN_FILE, unblocked & closed)


@inline
def evaluate_passed_pawns(w: World, side: int, passed: int) -> int:
    """Return the score for what stands in the way of the side's passed pawns."""
    us, them, score = EvalInfo(w, side), EvalInfo(w, 1 - side), 0
    occupied = us.tiles | them.tiles
    while passed:
        tile, passed = lsb(passed), clear_lsb(passed)
        rank, step = relative_rank(tile, side), shift_forward(square_bb(tile), side, 1)
        score += term_score(w, PASSED_BLOCKED + rank, step & occupied)
        score += term_score(w, PASSED_SAFE_PUSH + rank, step & ~occupied & (~them.attacks | us.attacks))
        is_free = fill_forward(step, side) & (them.tiles | them.attacks) == 0
        score += EvalWeight(w, PASSED_FREE_PATH + rank).score * is_free
    return score


@inline
def evaluate_threats(w: World, side: int) -> int:
    """Return the score for the side's threats against the other's pieces."""
    us, them, score = EvalInfo(w, side), EvalInfo(w, 1 - side), 0
    strongly_protected = attacks_by(w, 1 - side, PAWN) | them.attacks_twice & ~us.attacks_twice
    minors = attacks_by(w, side, KNIGHT) | attacks_by(w, side, BISHOP)
    for kind in range(KING):
        victims = pieces_bb(w, 1 - side, kind)
        score += term_score(w, THREAT_BY_PAWN + kind, victims & attacks_by(w, side, PAWN))
        score += term_score(w, THREAT_BY_MINOR + kind, victims & minors & (~strongly_protected if kind == PAWN else -1))
        score += term_score(
            w,
            THREAT_BY_ROOK + kind,
            victims & attacks_by(w, side, ROOK) & (~strongly_protected if kind < QUEEN else -1),
        )
    non_pawns, hanging = them.tiles & ~pieces_bb(w, 1 - side, PAWN), them.tiles & us.attacks & ~them.attacks
    score += term_score(w, HANGING, hanging & ~non_pawns) + term_score(w, HANGING + 1, hanging & non_pawns)
    score += term_score(w, THREAT_BY_KING, hanging & attacks_by(w, side, KING))
    score += term_score(w, RESTRICTED, them.attacks & us.attacks & ~strongly_protected)
    pushes = shift_forward(pieces_bb(w, side, PAWN), side, 1)
    pushes &= ~(us.tiles | them.tiles | attacks_by(w, 1 - side, PAWN))
    pushes &= us.attacks | ~them.attacks
    return score + term_score(w, THREAT_BY_PAWN_PUSH, shift_sideways(shift_forward(pushes, side, 1)) & non_pawns)


@inline
def evaluate_king_safety(w: World, side: int) -> int:
    """Return the score for the side's attack on the other king: safe checks, weak squares and open lines."""
    us, them, king = EvalInfo(w, side), EvalInfo(w, 1 - side), king_square(w, 1 - side)
    occupied, safe = us.tiles | them.tiles, ~us.tiles
    weak = (
        us.attacks
        & ~them.attacks_twice
        & (~them.attacks | attacks_by(w, 1 - side, KING) | attacks_by(w, 1 - side, QUEEN))
    )
    safe &= ~them.attacks | weak & us.attacks_twice
    lines, diagonals = rook_attacks(w, king, occupied), bishop_attacks(w, king, occupied)
    score = term_score(w, SAFE_CHECK + KNIGHT, reach_bb(w, KNIGHT, king) & safe & attacks_by(w, side, KNIGHT))
    score += term_score(w, SAFE_CHECK + BISHOP, diagonals & safe & attacks_by(w, side, BISHOP))
    score += term_score(w, SAFE_CHECK + ROOK, lines & safe & attacks_by(w, side, ROOK))
    score += term_score(w, SAFE_CHECK + QUEEN, (lines | diagonals) & safe & attacks_by(w, side, QUEEN))
    if pieces_bb(w, side, QUEEN):
        weak_by_king = popcount(weak & reach_bb(w, KING, king))
        score += EvalWeight(w, KING_ATTACKERS + min(us.king_attackers, 5)).score
        score += term_score(w, KING_OPEN_LINES, (lines | diagonals) & ~them.tiles)
        score += EvalWeight(w, KING_WEAK_TILES + min(5, weak_by_king)).score
    return score


@kernel
def evaluate_prospects(w: World, side: int, passed: int) -> int:
    """Return the terms that need both sides' attacks to have been recorded. `passed` has both sides' passed pawns."""
    passers = evaluate_passed_pawns(w, side, passed & pieces_bb(w, side, PAWN))
    return passers + evaluate_threats(w, side) + evaluate_king_safety(w, side)


@evaluate_positional.rule()
def evaluate_classical(w: World, side: int) -> int:
    """Return the tapered and scaled sum of the handcrafted terms for the side."""
    entry = PawnEntry(w, probe_pawn_table(w))
    score = entry.score if side == WHITE else -entry.score
    score += evaluate_pieces(w, side) - evaluate_pieces(w, 1 - side)  # First, since it records the attacks
    score += evaluate_prospects(w, side, entry.passed) - evaluate_prospects(w, 1 - side, entry.passed)
    EvalInfo(w, side).has_attacks = True
    return taper(w, score) * EvalInfo(w, side).weight // SCALE_NORMAL


@is_quiet.rule()
def has_no_good_capture(w: World, side: int) -> bool:
    """Return whether the attack bitboards show no promotion, and no capture that could win material."""
    us, them, other = EvalInfo(w, side), EvalInfo(w, 1 - side), 1 - side
    targets = attacks_by(w, side, PAWN) | us.attacks & ~them.attacks
    targets |= us.attacks_twice & ~them.attacks_twice & ~(attacks_by(w, other, PAWN) & pieces_bb(w, other, PAWN))
    targets |= (attacks_by(w, side, KNIGHT) | attacks_by(w, side, BISHOP)) & ~pieces_bb(w, other, PAWN)
    targets |= attacks_by(w, side, ROOK) & pieces_bb(w, other, ROOK) | us.attacks & pieces_bb(w, other, QUEEN)
    promoting = pieces_bb(w, side, PAWN) & logical_shift(0xFF, 8 * (6 ^ 7 * side), 0)
    return us.has_attacks and (targets & them.tiles | promoting) == 0
