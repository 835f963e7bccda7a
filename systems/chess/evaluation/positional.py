"""The finer points of a position on an 8×8 board: activity, pawns, threats and the safety of the kings."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import logical_shift, lsb, popcount
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BISHOP, BLACK, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE
from rogueboard.systems.board.hooks import evaluate_positional, is_quiet
from rogueboard.systems.chess.components import AttackTable, EvalInfo, EvalWeight, PieceBitboards
from rogueboard.systems.chess.evaluation.bitboards import (
    A_FILE,
    KING_ATTACKS,
    KNIGHT_ATTACKS,
    LIGHT_TILES,
    bishop_attacks,
    fill_forward,
    king_square,
    pieces_bb,
    relative_rank,
    rook_attacks,
    shift_forward,
    shift_sideways,
    square_bb,
    square_distance,
)
from rogueboard.systems.chess.evaluation.endgames import SCALE_NORMAL
from rogueboard.systems.chess.evaluation.material import taper
from rogueboard.systems.chess.evaluation.terms import (
    BAD_BISHOP,
    BEHIND_PAWN,
    BISHOP_MOBILITY,
    DOUBLED,
    HALF_OPEN_FILE,
    HANGING,
    ISOLATED,
    KING_ATTACKERS,
    KING_OPEN_LINES,
    KING_WEAK_TILES,
    KING_ZONE,
    KNIGHT_MOBILITY,
    NON_ROYAL_KING,
    OPEN_FILE,
    OUTPOST,
    PASSED,
    PASSED_BLOCKED,
    PASSED_ENEMY_KING,
    PASSED_FREE_PATH,
    PASSED_OWN_KING,
    PASSED_SAFE_PUSH,
    PHALANX,
    QUEEN_MOBILITY,
    RESTRICTED,
    ROLE_COUNT,
    ROOK_MOBILITY,
    SAFE_CHECK,
    SHELTER,
    STORM,
    SUPPORTED,
    THREAT_BY_KING,
    THREAT_BY_MINOR,
    THREAT_BY_PAWN,
    THREAT_BY_PAWN_PUSH,
    THREAT_BY_ROOK,
    WEAK_UNOPPOSED,
)

OUTPOST_RANKS = 0xFFFFFF << 24  # White's; Black's are a rank lower.
MAX_SHELTER_DISTANCE = 5  # Ranks between a king and a pawn, or no pawn at all


@inline
def term_score(w: World, row: int, tiles: int) -> int:
    return EvalWeight(w, row).score * popcount(tiles)


@inline
def attacks_by(w: World, side: int, role: int) -> int:
    return PieceBitboards(w, ROLE_COUNT * side + role).attacks


@inline
def attacks_from(w: World, role: int, tile: int, occupied: int) -> int:
    if role == KNIGHT:
        return AttackTable(w, KNIGHT_ATTACKS + tile).tiles
    return (rook_attacks(w, tile, occupied) if role != BISHOP else 0) | (
        bishop_attacks(w, tile, occupied) if role != ROOK else 0
    )


@inline
def evaluate_mobility(w: World, side: int, role: int, mobility: int, safe: int, zone: int) -> int:
    """Also notes what the role attacks."""
    left, force, score, covered = pieces_bb(w, side, role), EvalInfo(w, side), 0, 0
    # A piece sees through its own queen, and a rook through its twin.
    occupied = (force.tiles | EvalInfo(w, 1 - side).tiles) & ~pieces_bb(w, side, QUEEN) & ~(left if role == ROOK else 0)
    while left:
        tile = lsb(left)
        left ^= square_bb(tile)
        reach = attacks_from(w, role, tile, occupied)
        score += EvalWeight(w, mobility + popcount(reach & safe)).score + term_score(w, KING_ZONE + role, reach & zone)
        force.king_attackers += reach & zone != 0
        force.attacks_twice |= reach & (force.attacks | covered)
        covered |= reach
    PieceBitboards(w, ROLE_COUNT * side + role).attacks = covered
    force.attacks |= covered
    return score


@kernel
def evaluate_pieces(w: World, side: int) -> int:
    force, own, others = EvalInfo(w, side), pieces_bb(w, side, PAWN), pieces_bb(w, 1 - side, PAWN)
    guarded, denied = shift_sideways(shift_forward(own, side, 1)), shift_sideways(shift_forward(others, 1 - side, 1))
    steps, common = AttackTable(w, KING_ATTACKS + king_square(w, side)).tiles, pieces_bb(w, side, NON_ROYAL_KING)
    steps |= (
        shift_sideways(common)
        | shift_forward(common | shift_sideways(common), WHITE, 1)
        | shift_forward(common | shift_sideways(common), BLACK, 1)
    )
    PieceBitboards(w, ROLE_COUNT * side + PAWN).attacks, PieceBitboards(w, ROLE_COUNT * side + KING).attacks = (
        guarded,
        steps,
    )
    force.attacks, force.attacks_twice, force.king_attackers = guarded | steps, guarded & steps, 0
    stuck = own & shift_forward(force.tiles | EvalInfo(w, 1 - side).tiles, 1 - side, 1)
    safe, zone = (
        ~(denied | stuck | pieces_bb(w, side, KING)),
        AttackTable(w, KING_ATTACKS + king_square(w, 1 - side)).tiles,
    )
    zone |= shift_forward(zone, 1 - side, 1)
    score = evaluate_mobility(w, side, KNIGHT, KNIGHT_MOBILITY, safe, zone) + evaluate_mobility(
        w, side, BISHOP, BISHOP_MOBILITY, safe, zone
    )
    score += evaluate_mobility(w, side, ROOK, ROOK_MOBILITY, safe, zone) + evaluate_mobility(
        w, side, QUEEN, QUEEN_MOBILITY, safe, zone
    )

    knights, bishops, rooks = pieces_bb(w, side, KNIGHT), pieces_bb(w, side, BISHOP), pieces_bb(w, side, ROOK)
    outposts = OUTPOST_RANKS >> 8 * side & guarded & ~fill_forward(denied, 1 - side)
    score += term_score(w, OUTPOST, knights & outposts) + term_score(w, OUTPOST + 1, bishops & outposts)
    score += term_score(w, BEHIND_PAWN, shift_forward(knights | bishops, side, 1) & (own | others))
    score += term_score(w, BAD_BISHOP, own & (LIGHT_TILES * (bishops & LIGHT_TILES != 0)))
    score += term_score(w, BAD_BISHOP, own & (~LIGHT_TILES * (bishops & ~LIGHT_TILES != 0)))
    unblocked, closed = rooks & ~fill_forward(own, 1 - side), fill_forward(others, 1 - side)
    return score + term_score(w, OPEN_FILE, unblocked & ~closed) + term_score(w, HALF_OPEN_FILE, unblocked & closed)


@inline
def evaluate_pawns(w: World, side: int) -> int:
    own, others, foe = pieces_bb(w, side, PAWN), pieces_bb(w, 1 - side, PAWN), EvalInfo(w, 1 - side)
    behind, opposed = (
        fill_forward(shift_forward(own, 1 - side, 1), 1 - side),
        fill_forward(shift_forward(others, 1 - side, 1), 1 - side),
    )
    isolated, unsupported = (
        own & ~shift_sideways(fill_forward(own, side) | behind),
        own & ~shift_sideways(fill_forward(own, side)),
    )
    score = (
        term_score(w, ISOLATED, isolated)
        + term_score(w, DOUBLED, own & behind)
        + term_score(w, WEAK_UNOPPOSED, unsupported & ~opposed)
    )
    abreast, supported = own & shift_sideways(own), own & attacks_by(w, side, PAWN)
    for rank in range(1, 7):
        tiles = logical_shift(0xFF, 8 * (rank ^ 7 * side), 0)
        score += term_score(w, PHALANX + rank, abreast & tiles) + term_score(w, SUPPORTED + rank, supported & tiles)
    left, occupied = own & ~(behind | opposed | shift_sideways(opposed)), foe.tiles | EvalInfo(w, side).tiles
    while left:
        tile = lsb(left)
        left ^= square_bb(tile)
        rank, step, ahead = relative_rank(tile, side), shift_forward(square_bb(tile), side, 1), tile + 8 - 16 * side
        score += EvalWeight(w, PASSED + rank).score + term_score(w, PASSED_BLOCKED + rank, step & occupied)
        score += term_score(w, PASSED_SAFE_PUSH + rank, step & ~occupied & (~foe.attacks | EvalInfo(w, side).attacks))
        score += EvalWeight(w, PASSED_FREE_PATH + rank).score * (
            fill_forward(step, side) & (foe.tiles | foe.attacks) == 0
        )
        score += EvalWeight(w, PASSED_OWN_KING + rank).score * square_distance(ahead, king_square(w, side))
        score += EvalWeight(w, PASSED_ENEMY_KING + rank).score * square_distance(ahead, king_square(w, 1 - side))
    return score


@inline
def evaluate_threats(w: World, side: int) -> int:
    force, foe, score = EvalInfo(w, side), EvalInfo(w, 1 - side), 0
    firm = attacks_by(w, 1 - side, PAWN) | foe.attacks_twice & ~force.attacks_twice
    minors = attacks_by(w, side, KNIGHT) | attacks_by(w, side, BISHOP)
    for kind in range(KING):
        victims = pieces_bb(w, 1 - side, kind)
        score += term_score(w, THREAT_BY_PAWN + kind, victims & attacks_by(w, side, PAWN))
        score += term_score(w, THREAT_BY_MINOR + kind, victims & minors & (~firm if kind == PAWN else -1))
        score += term_score(
            w, THREAT_BY_ROOK + kind, victims & attacks_by(w, side, ROOK) & (~firm if kind < QUEEN else -1)
        )
    officers, loose = foe.tiles & ~pieces_bb(w, 1 - side, PAWN), foe.tiles & force.attacks & ~foe.attacks
    score += term_score(w, HANGING, loose & ~officers) + term_score(w, HANGING + 1, loose & officers)
    score += term_score(w, THREAT_BY_KING, loose & attacks_by(w, side, KING)) + term_score(
        w, RESTRICTED, foe.attacks & force.attacks & ~firm
    )
    pushes = shift_forward(pieces_bb(w, side, PAWN), side, 1) & ~(
        force.tiles | foe.tiles | attacks_by(w, 1 - side, PAWN)
    )
    return score + term_score(
        w,
        THREAT_BY_PAWN_PUSH,
        shift_sideways(shift_forward(pushes & (force.attacks | ~foe.attacks), side, 1)) & officers,
    )


@inline
def ranks_to_nearest(tiles: int, king: int, side: int) -> int:
    """From the king's rank to the first of these tiles, which are on one file and not behind him."""
    before = fill_forward(tiles, side)
    return (
        min(MAX_SHELTER_DISTANCE, 8 - popcount(before) - relative_rank(king, side)) if tiles else MAX_SHELTER_DISTANCE
    )


@inline
def evaluate_king_safety(w: World, side: int) -> int:
    """How the side stands against the other's king."""
    force, foe, king = EvalInfo(w, side), EvalInfo(w, 1 - side), king_square(w, 1 - side)
    occupied, safe = force.tiles | foe.tiles, ~force.tiles
    weak = (
        force.attacks
        & ~foe.attacks_twice
        & (~foe.attacks | attacks_by(w, 1 - side, KING) | attacks_by(w, 1 - side, QUEEN))
    )
    safe &= ~foe.attacks | weak & force.attacks_twice
    lines, slants = rook_attacks(w, king, occupied), bishop_attacks(w, king, occupied)
    score = term_score(
        w, SAFE_CHECK + KNIGHT, AttackTable(w, KNIGHT_ATTACKS + king).tiles & safe & attacks_by(w, side, KNIGHT)
    )
    score += term_score(w, SAFE_CHECK + BISHOP, slants & safe & attacks_by(w, side, BISHOP))
    score += term_score(w, SAFE_CHECK + ROOK, lines & safe & attacks_by(w, side, ROOK))
    score += term_score(w, SAFE_CHECK + QUEEN, (lines | slants) & safe & attacks_by(w, side, QUEEN))
    if pieces_bb(w, side, QUEEN):
        score += EvalWeight(w, KING_ATTACKERS + min(force.king_attackers, 5)).score + term_score(
            w, KING_OPEN_LINES, (lines | slants) & ~foe.tiles
        )
        score += EvalWeight(
            w, KING_WEAK_TILES + min(5, popcount(weak & AttackTable(w, KING_ATTACKS + king).tiles))
        ).score
    front, middle = fill_forward(logical_shift(0xFF, king & 56, 0), 1 - side), max(1, min(6, king & 7))
    for x in range(middle - 1, middle + 2):
        file, part = logical_shift(A_FILE, x, 0) & front, (MAX_SHELTER_DISTANCE + 1) * (x != king & 7)
        score += EvalWeight(
            w, SHELTER + part + ranks_to_nearest(file & pieces_bb(w, 1 - side, PAWN), king, 1 - side)
        ).score
        score += EvalWeight(w, STORM + part + ranks_to_nearest(file & pieces_bb(w, side, PAWN), king, 1 - side)).score
    return score


@kernel
def evaluate_pawns_threats_and_king(w: World, side: int) -> int:
    return evaluate_pawns(w, side) + evaluate_threats(w, side) + evaluate_king_safety(w, side)


@evaluate_positional.rule()
def evaluate_classical(w: World, side: int) -> int:
    """Both sides' activity comes first, since it notes what they attack."""
    activity = evaluate_pieces(w, side) - evaluate_pieces(w, 1 - side)
    prospects = evaluate_pawns_threats_and_king(w, side) - evaluate_pawns_threats_and_king(w, 1 - side)
    EvalInfo(w, side).has_attacks = True
    return taper(w, activity + prospects) * EvalInfo(w, side).weight // SCALE_NORMAL


@is_quiet.rule()
def has_no_good_capture(w: World, side: int) -> bool:
    force, foe, other = EvalInfo(w, side), EvalInfo(w, 1 - side), 1 - side
    prizes = attacks_by(w, side, PAWN) | force.attacks & ~foe.attacks
    prizes |= force.attacks_twice & ~foe.attacks_twice & ~(attacks_by(w, other, PAWN) & pieces_bb(w, other, PAWN))
    prizes |= (attacks_by(w, side, KNIGHT) | attacks_by(w, side, BISHOP)) & ~pieces_bb(w, other, PAWN)
    prizes |= attacks_by(w, side, ROOK) & pieces_bb(w, other, ROOK) | force.attacks & pieces_bb(w, other, QUEEN)
    promoting = pieces_bb(w, side, PAWN) & logical_shift(0xFF, 8 * (6 ^ 7 * side), 0)
    return force.has_attacks and (prizes & foe.tiles | promoting) == 0
