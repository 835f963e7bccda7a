"""Starting a move, and carrying it on from frame to frame."""

from math import isqrt

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import GameState
from rogueboard.systems.duel.buttons import DOWN, JUMP, UP
from rogueboard.systems.duel.components import (
    BLINK,
    COUNTER,
    FLASK,
    FLIGHT,
    ROLL,
    STRIKE,
    WARP,
    ActiveMove,
    Body,
    Cooldown,
    DuelRules,
    Guard,
    HabitCounts,
    InputState,
    MoveDef,
    MoveUsage,
    Stamina,
    Stats,
    Vitals,
)
from rogueboard.systems.duel.events import BEGIN, NO_FLASKS, NO_ROOM, NO_STAMINA, NOT_READY, emit_fighter_event
from rogueboard.systems.duel.fighters import clamp_to_walls, end_move, heal, now
from rogueboard.systems.duel.stamina import spend_stamina, stamina_to_start

DIAGONAL = isqrt(1 << 31)  # The share of a slanted length that is across, in 65,536ths
MAX_STREAK_GAP = 12  # The longest pause between two attacks that are part of a streak


@inline
def is_attack(w: World, move: int) -> bool:
    kind = MoveDef(w, move).kind
    return STRIKE <= kind <= BLINK


@inline
def cooldown_row(w: World, fighter: int, move: int) -> int:
    return fighter * DuelRules(w).timers + MoveDef(w, move).timer


@inline
def move_direction(w: World, fighter: int, move: int) -> int:
    """A roll or a warp goes the way that is held. With none, a roll goes backwards."""
    kind, lean, facing = MoveDef(w, move).kind, InputState(w, fighter).lean, Body(w, fighter).facing
    return lean if lean and (kind == ROLL or kind == WARP) else -facing if kind == ROLL else facing  # noqa: SIM109


@inline
def warp_offset(w: World, move: int) -> int:
    return MoveDef(w, move).travel * DIAGONAL >> 16


@inline
def vertical_direction(w: World, fighter: int) -> int:
    return -1 if InputState(w, fighter).held & DOWN and Body(w, fighter).y > 0 else 1


@inline
def can_warp(w: World, fighter: int, move: int, way: int, climb: int) -> bool:
    body = Body(w, fighter)
    x, y = body.x + way * warp_offset(w, move), body.y + climb * warp_offset(w, move)
    return x == clamp_to_walls(w, fighter, x) and 0 <= y <= DuelRules(w).height - body.height


@inline
def is_ready(w: World, fighter: int, move: int) -> bool:
    """Whether it has such a move, and could pay for it on the next frame."""
    affords = Stamina(w, fighter).left >= stamina_to_start(w, move)
    return move != 0 and affords and now(w) + 1 >= Cooldown(w, cooldown_row(w, fighter, move)).ready_at


@inline
def rejection_cause(w: World, fighter: int, move: int) -> int:
    """Why the move cannot start, or 0."""
    kind = MoveDef(w, move).kind
    if now(w) < Cooldown(w, cooldown_row(w, fighter, move)).ready_at:
        return NOT_READY
    if Stamina(w, fighter).left < stamina_to_start(w, move):
        return NO_STAMINA
    if kind == WARP and not can_warp(
        w, fighter, move, move_direction(w, fighter, move), vertical_direction(w, fighter)
    ):
        return NO_ROOM
    return NO_FLASKS if kind == FLASK and Stats(w, fighter).flasks == 0 else 0


@inline
def record_habit(w: World, fighter: int, move: int) -> None:
    side, kind = Body(w, fighter).side, MoveDef(w, move).kind
    habit = HabitCounts(w, side)
    MoveUsage(w, 2 * move + side).uses += 1
    if is_attack(w, move):
        habit.attacks, habit.attacked_at = habit.attacks + 1, now(w)
    habit.dodge_left += kind == ROLL and ActiveMove(w, fighter).way < 0
    habit.dodge_right += kind == ROLL and ActiveMove(w, fighter).way > 0
    habit.items += kind == FLASK


@kernel
def start_move(w: World, fighter: int, move: int, button: int) -> None:
    """This frame is the move's first. Holding `button` charges it, or keeps it up."""
    act, data = ActiveMove(w, fighter), MoveDef(w, move)
    afresh = act.move == 0  # A combo counts as one attack.
    end_move(w, fighter)
    repeats = button == act.button != 0 and now(w) - max(act.ended, Vitals(w, fighter).free_at) <= MAX_STREAK_GAP
    act.streak = min(100, act.streak * repeats + afresh) * is_attack(w, move)
    act.move, act.age, act.began, act.button, act.origin = move, 1, now(w), button, Body(w, fighter).x
    act.struck, act.spent, act.evaded, act.way, act.climb = (
        0,
        0,
        False,
        move_direction(w, fighter, move),
        vertical_direction(w, fighter),
    )
    act.charge = data.charge_to > 0 or (data.longest > 0 and data.startup == 0)
    act.hold, act.hold_at = Stats(w, fighter).slowness * (is_attack(w, move) and data.startup > 0), 1
    Guard(w, fighter).up = False
    Body(w, fighter).flown |= data.kind == FLIGHT
    Stats(w, fighter).flasks -= data.kind == FLASK
    if data.cooldown:
        Cooldown(w, cooldown_row(w, fighter, move)).ready_at = now(w) + data.cooldown
    emit_fighter_event(w, BEGIN, fighter, move, 0)
    record_habit(w, fighter, move)
    if data.cost:
        spend_stamina(w, fighter, data.cost)


@inline
def is_sustained(w: World, fighter: int) -> bool:
    """Whether a held button keeps the move where it is."""
    act = ActiveMove(w, fighter)
    move = MoveDef(w, act.move)
    button = JUMP | UP if move.kind == FLIGHT else act.button
    held = InputState(w, fighter).held & button != 0 and Stamina(w, fighter).left > 0
    if move.charge_to and act.age <= move.startup:
        if held and act.charge == now(w) - act.began < move.charge_to:  # Once let go, it cannot be taken up again.
            act.charge += 1
            return act.age == move.startup
    elif move.longest and act.age >= move.startup:
        act.charge += 1
        return act.age == move.startup + 1 and held and act.charge <= move.longest
    return False


@system(Phase.DECIDE, 200)
def advance_moves(w: World) -> None:
    GameState(w).turn += 1
    for fighter in each(w, Body):
        act = ActiveMove(w, fighter)
        move = MoveDef(w, act.move)
        if act.move == 0 or is_sustained(w, fighter):
            continue
        if act.hold and act.age == act.hold_at:
            act.hold -= 1
            continue
        act.age += 1
        if move.kind == FLASK and act.age == move.startup + 1:
            HabitCounts(w, Body(w, fighter).side).heals += 1
            heal(w, fighter, Vitals(w, fighter).most * move.heal // 100, True)
        if act.age > move.total:
            if move.then and move.kind != COUNTER:
                start_move(w, fighter, move.then, 0)
            else:
                end_move(w, fighter)
