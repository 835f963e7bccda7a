"""What a chess position is worth to a bot. These are opinions; they never decide what happens."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each_in, rows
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
from rogueboard.systems.board.hooks import evaluate
from rogueboard.systems.board.moves import hostile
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
    SHELTER_STEP,
    TEMPO,
)

NO_PAWN = 1 << 20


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
    look, forward, across, count = Look(w).number, Side(w, side).forward, Side(w, side).across, 0
    for x in range(-1, Board(w).width + 1):
        File(w, file_row(w, side, x)).rear = NO_PAWN
    for pawn in each_in(w, Roster, pawns(side)):
        here = Position(w, pawn)
        ahead = watch_row(w, side, here.tile + forward)
        Watch(w, ahead - across).pawn = Watch(w, ahead + across).pawn = look
        File(w, file_row(w, side, here.x)).rear = min(rear(w, side, here.x), progress(w, side, here.y))
        count += 1
    Force(w, side).pawns = count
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
        score += placed(w, PAWN, side, here.tile)
        score += ISOLATED * (min(rear(w, side, x - 1), rear(w, side, x + 1)) == NO_PAWN)
        score += DOUBLED * (rear(w, side, x) < come)
        row = watch_row(w, side, here.tile)
        score += LINKED * ((Watch(w, row).pawn == look) | (Watch(w, row + forward).pawn == look))
        if min(rear(w, 1 - side, x - 1), rear(w, 1 - side, x), rear(w, 1 - side, x + 1)) >= last - come:
            ahead = here.y + (1 if side == WHITE else -1)
            lead = 2 * steps_apart(w, Army(w, 1 - side).king, x, ahead) - steps_apart(w, Army(w, side).king, x, ahead)
            score += ESCORT * 2 * max(-6, min(10, lead)) * max(0, 5 - (last - come))
            # A blocked pawn gets the bonus of the rank before.
            score += placed(w, PASSED_PAWN, side, here.tile - forward * (Tile(w, here.tile + forward).unit != EMPTY))
    return score


@inline
def weigh_shelter(w: World, side: int) -> int:
    king = Position(w, Army(w, side).king)
    middle, come, steps = max(min(king.x, Board(w).width - 2), 1), progress(w, side, king.y), 0
    for x in range(middle - 1, middle + 2):
        gap = rear(w, side, x) - come
        steps += MOST_SHELTER_STEPS if gap < 0 else max(0, min(MOST_SHELTER_STEPS, gap - 1))
    return SHELTER_STEP * steps


@inline
def weigh_officers(w: World, side: int) -> int:
    look, watched = Look(w).number, watch_row(w, 1 - side, 0)
    score = phase = value = bishops = queens = menace = raiders = 0
    for piece in each_in(w, Roster, officers(side)):
        here, kind, role = Position(w, piece), Unit(w, piece).kind, role_of(w, piece)
        score += placed(w, role, side, here.tile)
        if role == KING:
            continue
        reach = near_king = 0
        for row in range(Kind(w, kind).first_gait, Kind(w, kind).end_gait):
            gait, tile = Gait(w, row), here.tile
            while True:
                tile += gait.step
                empty = Tile(w, tile).unit == EMPTY
                if empty or hostile(w, tile, side):
                    reach += Watch(w, watched + tile).pawn != look
                    near_king += Watch(w, watched + tile).king == look
                if not (empty and gait.slides):
                    break
        known = Role(w, role)
        score += known.mobility * (reach - known.usual) + CHASED_BY_PAWN * (Watch(w, watched + here.tile).pawn == look)
        if kind == ROOK and rear(w, side, here.x) == NO_PAWN:
            score += OPEN_FILE if rear(w, 1 - side, here.x) == NO_PAWN else HALF_OPEN_FILE
        phase, value = phase + known.phase, value + known.value
        bishops, queens = bishops + (kind == BISHOP), queens + (kind == QUEEN)
        menace, raiders = menace + known.menace * near_king, raiders + (near_king > 0)
    Force(w, side).phase, Force(w, side).value = phase, value
    danger = min(MOST_DANGER, menace * menace * min(raiders - 1, 3) // 6) if raiders > 1 else 0
    return score + BISHOP_PAIR * (bishops > 1) + (danger if queens else danger // 3)


@kernel
def weigh(w: World, side: int) -> int:
    return weigh_pawns(w, side) + weigh_shelter(w, side) + weigh_officers(w, side)


@inline
def taper(w: World, both: int) -> int:
    middle = (both + (1 << 31) & 0xFFFFFFFF) - (1 << 31)
    phase = min(FULL_PHASE, Force(w, WHITE).phase + Force(w, BLACK).phase)
    return (middle * phase + (both - middle >> 32) * (FULL_PHASE - phase)) // FULL_PHASE


@evaluate.rule()
def evaluate_chess(w: World, side: int) -> int:
    Look(w).number += 1
    for each_side in range(2):
        chart(w, each_side)
    score = taper(w, weigh(w, side) - weigh(w, 1 - side))
    leader = side if score > 0 else 1 - side
    lead, ahead, behind = abs(score), Force(w, leader), Force(w, 1 - leader)
    if ahead.pawns == 0 and ahead.value - behind.value < DRAWISH_LEAD:
        lead //= 8
    elif behind.pawns == 0 and ahead.value - behind.value >= DRAWISH_LEAD:
        hunted = Position(w, Army(w, 1 - leader).king)
        hunter = Position(w, Army(w, leader).king)
        cornered = abs(2 * hunted.x - Board(w).width + 1) + abs(2 * hunted.y - Board(w).height + 1)
        lead += DRIVE * max(0, cornered + 14 - abs(hunted.x - hunter.x) - abs(hunted.y - hunter.y)) // 2
    lead -= lead * min(Match(w).quiet, QUIET_LIMIT) // (3 * QUIET_LIMIT)  # A lead that goes nowhere is worth less.
    return (lead if leader == side else -lead) + (TEMPO if side == Match(w).side else -TEMPO)
