"""What a chess position is worth to a bot. These are opinions; they never decide what happens."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each_in, mix, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    BISHOP,
    BLACK,
    EMPTY,
    KING,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
    Army,
    Board,
    Gait,
    Kind,
    Match,
    Position,
    Roster,
    Side,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import evaluate, refine
from rogueboard.systems.board.units import officers, pawns
from rogueboard.systems.chess.components import QUIET_LIMIT, File, Force, Look, Placement, Role, Watch
from rogueboard.systems.chess.weights import (
    BISHOP_PAIR,
    CHASED_BY_PAWN,
    COMMON_KING,
    DOUBLED,
    DRAWISH_LEAD,
    DRIVE,
    ESCORT,
    FULL_PHASE,
    HALF_OPEN_FILE,
    ISOLATED,
    LINKED,
    MOST_DANGER,
    MOST_SHELTER_STEPS,
    OPEN_FILE,
    PASSED_PAWN,
    QUEEN_REACH,
    SHELTER_STEP,
    TEMPO,
)

NO_PAWN = 1 << 20
FULL_WEIGHT = 64


@inline
def role_of(w: World, piece: int) -> int:
    unit = Unit(w, piece)
    return COMMON_KING if unit.kind == KING and piece != Army(w, unit.side).king else unit.kind


@inline
def placed(w: World, role: int, side: int, tile: int) -> int:
    return Placement(w, (2 * role + side) * rows(w, Tile) + tile).score


@inline
def watch_row(w: World, side: int, tile: int) -> int:
    return side * rows(w, Tile) + tile


@inline
def file_row(w: World, side: int, x: int) -> int:
    return side * (Board(w).width + 2) + x + 1


@inline
def rear(w: World, side: int, x: int) -> int:
    return File(w, file_row(w, side, x)).rear


@inline
def progress(w: World, side: int, y: int) -> int:
    return y if side == WHITE else Board(w).height - 1 - y


@inline
def steps_apart(w: World, piece: int, x: int, y: int) -> int:
    return max(abs(Position(w, piece).x - x), abs(Position(w, piece).y - y))


@inline
def chart(w: World, side: int) -> None:
    """Note what the side's pawns guard, where they stand, and the tiles around its king."""
    look, forward, across = Look(w).number, Side(w, side).forward, Side(w, side).across
    for x in range(-1, Board(w).width + 1):
        File(w, file_row(w, side, x)).rear = NO_PAWN
    for pawn in each_in(w, Roster, pawns(side)):
        here = Position(w, pawn)
        ahead = watch_row(w, side, here.tile + forward)
        Watch(w, ahead - across).pawn = Watch(w, ahead + across).pawn = look
        File(w, file_row(w, side, here.x)).rear = min(rear(w, side, here.x), progress(w, side, here.y))
    throne = watch_row(w, side, Position(w, Army(w, side).king).tile)
    for rank in range(-1, 3):
        for file in range(-1, 2):
            Watch(w, throne + rank * forward + file * across).king = look


@inline
def weigh_pawns(w: World, side: int) -> int:
    score, look, forward, last = 0, Look(w).number, Side(w, side).forward, Board(w).height - 1
    for pawn in each_in(w, Roster, pawns(side)):
        here = Position(w, pawn)
        x, come = here.x, progress(w, side, here.y)
        score += ISOLATED * (min(rear(w, side, x - 1), rear(w, side, x + 1)) == NO_PAWN)
        score += DOUBLED * (rear(w, side, x) < come)
        row = watch_row(w, side, here.tile)
        score += LINKED * ((Watch(w, row).pawn == look) | (Watch(w, row + forward).pawn == look))
        if min(rear(w, 1 - side, x - 1), rear(w, 1 - side, x), rear(w, 1 - side, x + 1)) >= last - come:
            ahead = here.y + (1 if side == WHITE else -1)
            lead = 2 * steps_apart(w, Army(w, 1 - side).king, x, ahead) - steps_apart(w, Army(w, side).king, x, ahead)
            score += ESCORT * 2 * max(-6, min(10, lead)) * max(0, 5 - (last - come))
            score += placed(w, PASSED_PAWN, side, here.tile)
    return score


@inline
def weigh_shelter(w: World, side: int) -> int:
    king = Position(w, Army(w, side).king)
    middle, come, steps = max(min(king.x, Board(w).width - 2), 1), progress(w, side, king.y), 0
    for x in range(middle - 1, middle + 2):
        gap = rear(w, side, x) - come
        steps += MOST_SHELTER_STEPS if gap < 0 else max(0, min(MOST_SHELTER_STEPS, gap - 1))
    return SHELTER_STEP * steps


@kernel
def weigh_formation(w: World) -> int:
    Look(w).number += 1
    score = 0
    for side in range(2):
        chart(w, side)
    for side in range(2):
        score += (weigh_pawns(w, side) + weigh_shelter(w, side)) * (1 if side == WHITE else -1)
    return score


@kernel
def weigh_activity(w: World, side: int) -> int:
    look, watched, king = Look(w).number, watch_row(w, 1 - side, 0), Army(w, side).king
    score = queens = menace = raiders = 0
    for piece in each_in(w, Roster, officers(side)):
        if piece == king:
            continue
        here, kind, reach, near_king = Position(w, piece), Unit(w, piece).kind, 0, 0
        if kind == QUEEN:  # Her many lines cost more to walk than they tell, so nearness stands in for them.
            near_king = max(0, QUEEN_REACH - steps_apart(w, Army(w, 1 - side).king, here.x, here.y))
        for row in range(Kind(w, kind).first_gait, Kind(w, kind).end_gait * (kind != QUEEN)):
            gait = Gait(w, row)
            tile = here.tile + gait.step
            while gait.slides and Tile(w, tile).unit == EMPTY:
                reach += Watch(w, watched + tile).pawn != look
                near_king += Watch(w, watched + tile).king == look
                tile += gait.step
            unit = Tile(w, tile).unit  # No branch on this, as the processor could not guess it.
            is_open = (unit == EMPTY) | (Unit(w, unit if unit >= 0 else piece).side != side)
            reach += is_open & (Watch(w, watched + tile).pawn != look)
            near_king += is_open & (Watch(w, watched + tile).king == look)
        known = Role(w, role_of(w, piece))
        score += known.mobility * (reach - known.usual) + CHASED_BY_PAWN * (Watch(w, watched + here.tile).pawn == look)
        if kind == ROOK and rear(w, side, here.x) == NO_PAWN:
            score += OPEN_FILE if rear(w, 1 - side, here.x) == NO_PAWN else HALF_OPEN_FILE
        queens, menace, raiders = queens + (kind == QUEEN), menace + known.menace * near_king, raiders + (near_king > 0)
    danger = min(MOST_DANGER, menace * menace * min(raiders - 1, 3) // 6) if raiders > 1 else 0
    return score + (danger if queens else danger // 3)


@inline
def count_army(w: World, side: int) -> int:
    """Fill in its `Force`, and answer with the worth of its pieces where they stand."""
    score = phase = value = bishops = foot = 0
    formation = mix(side, Position(w, Army(w, side).king).tile)
    for pawn in each_in(w, Roster, pawns(side)):
        tile = Position(w, pawn).tile
        score, foot, formation = score + placed(w, PAWN, side, tile), foot + 1, formation ^ mix(side + 2, tile)
    for piece in each_in(w, Roster, officers(side)):
        role = role_of(w, piece)
        score += placed(w, role, side, Position(w, piece).tile)
        phase, value, bishops = phase + Role(w, role).phase, value + Role(w, role).value, bishops + (role == BISHOP)
    force = Force(w, side)
    force.phase, force.value, force.pawns = phase, value, foot
    Look(w).formation ^= formation
    return score + BISHOP_PAIR * (bishops > 1)


@inline
def taper(w: World, both: int) -> int:
    middle = (both + (1 << 31) & 0xFFFFFFFF) - (1 << 31)
    phase = min(FULL_PHASE, Force(w, WHITE).phase + Force(w, BLACK).phase)
    return (middle * phase + (both - middle >> 32) * (FULL_PHASE - phase)) // FULL_PHASE


@inline
def hunt(w: World, side: int) -> int:
    """How well the side is doing at driving a king with no pawns into a corner."""
    hunter, hunted = Position(w, Army(w, side).king), Position(w, Army(w, 1 - side).king)
    cornered = abs(2 * hunted.x - Board(w).width + 1) + abs(2 * hunted.y - Board(w).height + 1)
    return DRIVE * (cornered + 14 - abs(hunted.x - hunter.x) - abs(hunted.y - hunter.y)) // 2


@evaluate.rule()
def evaluate_chess(w: World, side: int) -> int:
    look = Look(w)
    look.formation = 0
    score = taper(w, count_army(w, side) - count_army(w, 1 - side))
    leader = side if score > 0 else 1 - side
    lead, ahead, behind = abs(score), Force(w, leader), Force(w, 1 - leader)
    look.weight = FULL_WEIGHT - FULL_WEIGHT * min(Match(w).quiet, QUIET_LIMIT) // (3 * QUIET_LIMIT)
    if ahead.value - behind.value < DRAWISH_LEAD:
        look.weight >>= 0 if ahead.pawns else 3
    elif behind.pawns == 0:
        lead += max(0, hunt(w, leader))
    lead = lead * look.weight // FULL_WEIGHT
    return (lead if leader == side else -lead) + (TEMPO if side == Match(w).side else -TEMPO)


@refine.rule()
def refine_chess(w: World, side: int) -> int:
    look = Look(w)
    if look.charted != look.formation:
        look.charted, look.structure = look.formation, weigh_formation(w)
    both = look.structure + weigh_activity(w, WHITE) - weigh_activity(w, BLACK)
    return taper(w, both if side == WHITE else -both) * look.weight // FULL_WEIGHT
