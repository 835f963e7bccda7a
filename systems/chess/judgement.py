"""The finer points of a position on an 8×8 board: activity, pawns, threats and the safety of the kings."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import count_bits, lowest_bit, shifted
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BISHOP, BLACK, KING, KNIGHT, PAWN, QUEEN, ROOK, WHITE
from rogueboard.systems.board.hooks import is_calm, refine
from rogueboard.systems.chess.components import Force, Pattern, Troop, Weight
from rogueboard.systems.chess.endgames import FULL_WEIGHT
from rogueboard.systems.chess.evaluation import taper
from rogueboard.systems.chess.terms import (
    AIRY,
    BAD_BISHOP,
    BEHIND_PAWN,
    BISHOP_MOBILITY,
    BLOCKED,
    BY_KING,
    BY_MINOR,
    BY_PAWN,
    BY_PUSH,
    BY_ROOK,
    COMMON_KING,
    CRAMP,
    DOUBLED,
    EXPOSED,
    FREE_PATH,
    HALF_OPEN_FILE,
    HANGING,
    ISOLATED,
    KNIGHT_MOBILITY,
    OPEN_FILE,
    OTHER_KING,
    OUTPOST,
    OWN_KING,
    PASSED,
    PHALANX,
    QUEEN_MOBILITY,
    RAIDERS,
    ROOK_MOBILITY,
    SAFE_CHECK,
    SAFE_STEP,
    SHELTER,
    STORM,
    SUPPORTED,
    TROOPS,
    WEAK_TILES,
    ZONE,
)
from rogueboard.systems.chess.tilesets import (
    A_FILE,
    LEAPS,
    LIGHT_TILES,
    STEPS,
    all_onward,
    beside,
    diagonal,
    only,
    onward,
    rank_of,
    steps_apart,
    straight,
    throne,
    troop,
)

OUTPOST_RANKS = 0xFFFFFF << 24  # White's; Black's are a rank lower.
FAR = 5  # Ranks between a king and a pawn, or no pawn at all


@inline
def worth(w: World, row: int, tiles: int) -> int:
    return Weight(w, row).score * count_bits(tiles)


@inline
def attacks(w: World, side: int, role: int) -> int:
    return Troop(w, TROOPS * side + role).attacks


@inline
def reach_of(w: World, role: int, tile: int, occupied: int) -> int:
    if role == KNIGHT:
        return Pattern(w, LEAPS + tile).tiles
    return (straight(w, tile, occupied) if role != BISHOP else 0) | (diagonal(w, tile, occupied) if role != ROOK else 0)


@inline
def weigh_role(w: World, side: int, role: int, mobility: int, safe: int, zone: int) -> int:
    """Also notes what the role attacks."""
    left, force, score, covered = troop(w, side, role), Force(w, side), 0, 0
    # A piece sees through its own queen, and a rook through its twin.
    occupied = (force.tiles | Force(w, 1 - side).tiles) & ~troop(w, side, QUEEN) & ~(left if role == ROOK else 0)
    while left:
        tile = lowest_bit(left)
        left ^= only(tile)
        reach = reach_of(w, role, tile, occupied)
        score += Weight(w, mobility + count_bits(reach & safe)).score + worth(w, ZONE + role, reach & zone)
        force.raiders += reach & zone != 0
        force.attacks_twice |= reach & (force.attacks | covered)
        covered |= reach
    Troop(w, TROOPS * side + role).attacks = covered
    force.attacks |= covered
    return score


@kernel
def weigh_activity(w: World, side: int) -> int:
    force, own, others = Force(w, side), troop(w, side, PAWN), troop(w, 1 - side, PAWN)
    guarded, denied = beside(onward(own, side, 1)), beside(onward(others, 1 - side, 1))
    steps, common = Pattern(w, STEPS + throne(w, side)).tiles, troop(w, side, COMMON_KING)
    steps |= beside(common) | onward(common | beside(common), WHITE, 1) | onward(common | beside(common), BLACK, 1)
    Troop(w, TROOPS * side + PAWN).attacks, Troop(w, TROOPS * side + KING).attacks = guarded, steps
    force.attacks, force.attacks_twice, force.raiders = guarded | steps, guarded & steps, 0
    stuck = own & onward(force.tiles | Force(w, 1 - side).tiles, 1 - side, 1)
    safe, zone = ~(denied | stuck | troop(w, side, KING)), Pattern(w, STEPS + throne(w, 1 - side)).tiles
    zone |= onward(zone, 1 - side, 1)
    score = weigh_role(w, side, KNIGHT, KNIGHT_MOBILITY, safe, zone) + weigh_role(
        w, side, BISHOP, BISHOP_MOBILITY, safe, zone
    )
    score += weigh_role(w, side, ROOK, ROOK_MOBILITY, safe, zone) + weigh_role(
        w, side, QUEEN, QUEEN_MOBILITY, safe, zone
    )

    knights, bishops, rooks = troop(w, side, KNIGHT), troop(w, side, BISHOP), troop(w, side, ROOK)
    outposts = OUTPOST_RANKS >> 8 * side & guarded & ~all_onward(denied, 1 - side)
    score += worth(w, OUTPOST, knights & outposts) + worth(w, OUTPOST + 1, bishops & outposts)
    score += worth(w, BEHIND_PAWN, onward(knights | bishops, side, 1) & (own | others))
    score += worth(w, BAD_BISHOP, own & (LIGHT_TILES * (bishops & LIGHT_TILES != 0)))
    score += worth(w, BAD_BISHOP, own & (~LIGHT_TILES * (bishops & ~LIGHT_TILES != 0)))
    unblocked, closed = rooks & ~all_onward(own, 1 - side), all_onward(others, 1 - side)
    return score + worth(w, OPEN_FILE, unblocked & ~closed) + worth(w, HALF_OPEN_FILE, unblocked & closed)


@inline
def weigh_pawns(w: World, side: int) -> int:
    own, others, foe = troop(w, side, PAWN), troop(w, 1 - side, PAWN), Force(w, 1 - side)
    behind, opposed = all_onward(onward(own, 1 - side, 1), 1 - side), all_onward(onward(others, 1 - side, 1), 1 - side)
    isolated, unsupported = own & ~beside(all_onward(own, side) | behind), own & ~beside(all_onward(own, side))
    score = worth(w, ISOLATED, isolated) + worth(w, DOUBLED, own & behind) + worth(w, EXPOSED, unsupported & ~opposed)
    abreast, supported = own & beside(own), own & attacks(w, side, PAWN)
    for rank in range(1, 7):
        tiles = shifted(0xFF, 8 * (rank ^ 7 * side), 0)
        score += worth(w, PHALANX + rank, abreast & tiles) + worth(w, SUPPORTED + rank, supported & tiles)
    left, occupied = own & ~(behind | opposed | beside(opposed)), foe.tiles | Force(w, side).tiles
    while left:
        tile = lowest_bit(left)
        left ^= only(tile)
        rank, step, ahead = rank_of(tile, side), onward(only(tile), side, 1), tile + 8 - 16 * side
        score += Weight(w, PASSED + rank).score + worth(w, BLOCKED + rank, step & occupied)
        score += worth(w, SAFE_STEP + rank, step & ~occupied & (~foe.attacks | Force(w, side).attacks))
        score += Weight(w, FREE_PATH + rank).score * (all_onward(step, side) & (foe.tiles | foe.attacks) == 0)
        score += Weight(w, OWN_KING + rank).score * steps_apart(ahead, throne(w, side))
        score += Weight(w, OTHER_KING + rank).score * steps_apart(ahead, throne(w, 1 - side))
    return score


@inline
def weigh_threats(w: World, side: int) -> int:
    force, foe, score = Force(w, side), Force(w, 1 - side), 0
    firm = attacks(w, 1 - side, PAWN) | foe.attacks_twice & ~force.attacks_twice
    minors = attacks(w, side, KNIGHT) | attacks(w, side, BISHOP)
    for kind in range(KING):
        victims = troop(w, 1 - side, kind)
        score += worth(w, BY_PAWN + kind, victims & attacks(w, side, PAWN))
        score += worth(w, BY_MINOR + kind, victims & minors & (~firm if kind == PAWN else -1))
        score += worth(w, BY_ROOK + kind, victims & attacks(w, side, ROOK) & (~firm if kind < QUEEN else -1))
    officers, loose = foe.tiles & ~troop(w, 1 - side, PAWN), foe.tiles & force.attacks & ~foe.attacks
    score += worth(w, HANGING, loose & ~officers) + worth(w, HANGING + 1, loose & officers)
    score += worth(w, BY_KING, loose & attacks(w, side, KING)) + worth(w, CRAMP, foe.attacks & force.attacks & ~firm)
    pushes = onward(troop(w, side, PAWN), side, 1) & ~(force.tiles | foe.tiles | attacks(w, 1 - side, PAWN))
    return score + worth(w, BY_PUSH, beside(onward(pushes & (force.attacks | ~foe.attacks), side, 1)) & officers)


@inline
def ranks_to_nearest(tiles: int, king: int, side: int) -> int:
    """From the king's rank to the first of these tiles, which are on one file and not behind him."""
    before = all_onward(tiles, side)
    return min(FAR, 8 - count_bits(before) - rank_of(king, side)) if tiles else FAR


@inline
def weigh_attack(w: World, side: int) -> int:
    """How the side stands against the other's king."""
    force, foe, king = Force(w, side), Force(w, 1 - side), throne(w, 1 - side)
    occupied, safe = force.tiles | foe.tiles, ~force.tiles
    weak = (
        force.attacks & ~foe.attacks_twice & (~foe.attacks | attacks(w, 1 - side, KING) | attacks(w, 1 - side, QUEEN))
    )
    safe &= ~foe.attacks | weak & force.attacks_twice
    lines, slants = straight(w, king, occupied), diagonal(w, king, occupied)
    score = worth(w, SAFE_CHECK + KNIGHT, Pattern(w, LEAPS + king).tiles & safe & attacks(w, side, KNIGHT))
    score += worth(w, SAFE_CHECK + BISHOP, slants & safe & attacks(w, side, BISHOP))
    score += worth(w, SAFE_CHECK + ROOK, lines & safe & attacks(w, side, ROOK))
    score += worth(w, SAFE_CHECK + QUEEN, (lines | slants) & safe & attacks(w, side, QUEEN))
    if troop(w, side, QUEEN):
        score += Weight(w, RAIDERS + min(force.raiders, 5)).score + worth(w, AIRY, (lines | slants) & ~foe.tiles)
        score += Weight(w, WEAK_TILES + min(5, count_bits(weak & Pattern(w, STEPS + king).tiles))).score
    front, middle = all_onward(shifted(0xFF, king & 56, 0), 1 - side), max(1, min(6, king & 7))
    for x in range(middle - 1, middle + 2):
        file, part = shifted(A_FILE, x, 0) & front, (FAR + 1) * (x != king & 7)
        score += Weight(w, SHELTER + part + ranks_to_nearest(file & troop(w, 1 - side, PAWN), king, 1 - side)).score
        score += Weight(w, STORM + part + ranks_to_nearest(file & troop(w, side, PAWN), king, 1 - side)).score
    return score


@kernel
def weigh_prospects(w: World, side: int) -> int:
    return weigh_pawns(w, side) + weigh_threats(w, side) + weigh_attack(w, side)


@refine.rule()
def refine_chess(w: World, side: int) -> int:
    """Both sides' activity comes first, since it notes what they attack."""
    activity = weigh_activity(w, side) - weigh_activity(w, 1 - side)
    prospects = weigh_prospects(w, side) - weigh_prospects(w, 1 - side)
    Force(w, side).refined = True
    return taper(w, activity + prospects) * Force(w, side).weight // FULL_WEIGHT


@is_calm.rule()
def nothing_to_take(w: World, side: int) -> bool:
    force, foe, other = Force(w, side), Force(w, 1 - side), 1 - side
    prizes = attacks(w, side, PAWN) | force.attacks & ~foe.attacks
    prizes |= force.attacks_twice & ~foe.attacks_twice & ~(attacks(w, other, PAWN) & troop(w, other, PAWN))
    prizes |= (attacks(w, side, KNIGHT) | attacks(w, side, BISHOP)) & ~troop(w, other, PAWN)
    prizes |= attacks(w, side, ROOK) & troop(w, other, ROOK) | force.attacks & troop(w, other, QUEEN)
    promoting = troop(w, side, PAWN) & shifted(0xFF, 8 * (6 ^ 7 * side), 0)
    return force.refined and (prizes & foe.tiles | promoting) == 0
