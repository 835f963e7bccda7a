"""How much a lead is worth when few pieces are left, and how to make something of it."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import count_bits, lowest_bit, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BISHOP, BLACK, PAWN, WHITE, Army, Board, Match, Position
from rogueboard.systems.chess.components import QUIET_LIMIT, Force, Laws, Pattern
from rogueboard.systems.chess.tilesets import A_FILE, H_FILE, LIGHT_TILES, rank_of, steps_apart, throne, troop

FULL_WEIGHT = 64
DRAWISH_LEAD = 400  # Without a pawn, a smaller lead in officers seldom mates.
DRIVE = 6  # For each step in cornering a king that has no pawns


@inline
def hunt(w: World, side: int) -> int:
    hunter, hunted = Position(w, Army(w, side).king), Position(w, Army(w, 1 - side).king)
    cornered = abs(2 * hunted.x - Board(w).width + 1) + abs(2 * hunted.y - Board(w).height + 1)
    return DRIVE * max(0, cornered + 14 - abs(hunted.x - hunter.x) - abs(hunted.y - hunter.y))


@inline
def holds_corner(w: World, leader: int) -> bool:
    """Whether the other king waits where all the leader's pawns would queen, and nothing can drive him out."""
    foot, bishops = troop(w, leader, PAWN), troop(w, leader, BISHOP)
    if foot & ~A_FILE and foot & ~H_FILE:
        return False
    corner = 7 * (foot & H_FILE != 0) + 56 * (leader == WHITE)
    harmless = bishops & (~LIGHT_TILES if LIGHT_TILES >> corner & 1 else LIGHT_TILES)
    alone = count_bits(Force(w, leader).tiles & ~foot & ~harmless) == 1
    return alone and steps_apart(throne(w, 1 - leader), corner) <= 1


@inline
def stops_pawn(w: World, leader: int) -> bool:
    """Whether a lone king stands before a lone pawn, whose own king is on none of the key tiles that would win."""
    if count_bits(Force(w, WHITE).tiles | Force(w, BLACK).tiles) != 3:
        return False
    pawn, escort, guard = lowest_bit(troop(w, leader, PAWN)) & 63, throne(w, leader), throne(w, 1 - leader)
    rank = rank_of(pawn, leader)
    escorted = abs((escort & 7) - (pawn & 7)) <= 1 and rank_of(escort, leader) >= rank + 1 + (rank < 4)
    return abs((guard & 7) - (pawn & 7)) <= 1 and rank_of(guard, leader) > rank and not escorted


@inline
def weight_of_lead(w: World, leader: int) -> int:
    ahead, behind = Force(w, leader), Force(w, 1 - leader)
    weight = FULL_WEIGHT - FULL_WEIGHT * min(Match(w).quiet, QUIET_LIMIT) // (3 * QUIET_LIMIT)
    if Laws(w).duels:  # Any piece can beat a king, so no lead is too small.
        return weight
    if ahead.value - behind.value < DRAWISH_LEAD and ahead.pawns == 0:
        return weight >> 3
    if ahead.phase <= 1 and rows(w, Pattern) and (holds_corner(w, leader) or stops_pawn(w, leader)):
        return weight >> 4
    bishops = troop(w, WHITE, BISHOP) | troop(w, BLACK, BISHOP)
    opposite = (
        ahead.phase == behind.phase == count_bits(bishops & LIGHT_TILES) == count_bits(bishops & ~LIGHT_TILES) == 1
    )
    if ahead.value - behind.value >= DRAWISH_LEAD:
        return weight
    # The fewer pawns the leader has, the nearer a draw is, and more so with bishops of opposite colours.
    return weight * min(FULL_WEIGHT, 20 + 5 * ahead.pawns if opposite else 42 + 7 * ahead.pawns) // FULL_WEIGHT
