"""Starts moves, and advances them from frame to frame.

This is a fighter's state machine: a move's age takes it through startup, active and recovery frames. No column stores
the state by name. `render_state.pose_state` derives it, along with the states outside a move.
"""

from math import isqrt

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has, rows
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

DIAGONAL = isqrt(1 << 31)  # The cosine of 45 degrees, in 65,536ths
MAX_STREAK_GAP = 12  # The longest pause between two attacks that are part of a streak


@inline
def is_attack(w: World, move: int) -> bool:
    """Return whether the move is a strike, a shot, a pillar or a blink."""
    kind = MoveDef(w, move).kind
    return STRIKE <= kind <= BLINK


@inline
def cooldown_row(w: World, fighter: int, move: int) -> int:
    """Return the fighter's row of Cooldown for the move."""
    return fighter * DuelRules(w).timers + MoveDef(w, move).timer


@inline
def move_direction(w: World, fighter: int, move: int) -> int:
    """Return the move's direction. A roll or warp goes the way that is held; with none held, a roll goes backwards."""
    kind, lean, facing = MoveDef(w, move).kind, InputState(w, fighter).lean, Body(w, fighter).facing
    if lean and (kind == ROLL or kind == WARP):  # noqa: SIM109
        return lean
    return -facing if kind == ROLL else facing


@inline
def warp_offset(w: World, move: int) -> int:
    """Return how far a diagonal warp goes along each axis."""
    return MoveDef(w, move).travel * DIAGONAL >> 16


@inline
def vertical_direction(w: World, fighter: int) -> int:
    """Return -1 if the fighter is airborne and holds down, and otherwise 1."""
    return -1 if InputState(w, fighter).held & DOWN and Body(w, fighter).y > 0 else 1


@inline
def can_warp(w: World, fighter: int, move: int, direction: int, climb: int) -> bool:
    """Return whether a warp in that direction would end inside the arena."""
    body = Body(w, fighter)
    x, y = body.x + direction * warp_offset(w, move), body.y + climb * warp_offset(w, move)
    return x == clamp_to_walls(w, fighter, x) and 0 <= y <= DuelRules(w).height - body.height


@inline
def is_ready(w: World, fighter: int, move: int) -> bool:
    """Return whether the move exists, and the fighter's stamina and cooldown allow it in the next frame."""
    affords = Stamina(w, fighter).left >= stamina_to_start(w, move)
    return move != 0 and affords and now(w) + 1 >= Cooldown(w, cooldown_row(w, fighter, move)).ready_at


@inline
def rejection_cause(w: World, fighter: int, move: int) -> int:
    """Return the event cause that says why the move cannot start, or 0 if it can."""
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
    """Count the move in its side's HabitCounts and MoveUsage."""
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
    """Start the move, with this frame as its first. Holding `button` charges or sustains it."""
    current, move_def = ActiveMove(w, fighter), MoveDef(w, move)
    is_new_attack = current.move == 0  # A combo counts as one attack.
    end_move(w, fighter)
    repeats = (
        button == current.button != 0 and now(w) - max(current.ended, Vitals(w, fighter).free_at) <= MAX_STREAK_GAP
    )
    current.streak = min(100, current.streak * repeats + is_new_attack) * is_attack(w, move)
    current.move, current.age, current.began, current.button, current.origin = (
        move,
        1,
        now(w),
        button,
        Body(w, fighter).x,
    )
    current.struck, current.spent, current.evaded = 0, 0, False
    current.way, current.climb = move_direction(w, fighter, move), vertical_direction(w, fighter)
    current.charge = move_def.charge_to > 0 or (move_def.longest > 0 and move_def.startup == 0)
    current.hold, current.hold_at = Stats(w, fighter).slowness * (is_attack(w, move) and move_def.startup > 0), 1
    Guard(w, fighter).up = False
    Body(w, fighter).flown |= move_def.kind == FLIGHT
    Stats(w, fighter).flasks -= move_def.kind == FLASK
    if move_def.cooldown:
        Cooldown(w, cooldown_row(w, fighter, move)).ready_at = now(w) + move_def.cooldown
    emit_fighter_event(w, BEGIN, fighter, move, 0)
    record_habit(w, fighter, move)
    if move_def.cost:
        spend_stamina(w, fighter, move_def.cost)


@inline
def is_sustained(w: World, fighter: int) -> bool:
    """Count a frame of charge, and return whether a held button keeps the move from advancing."""
    current = ActiveMove(w, fighter)
    move = MoveDef(w, current.move)
    button = JUMP | UP if move.kind == FLIGHT else current.button
    held = InputState(w, fighter).held & button != 0 and Stamina(w, fighter).left > 0
    if move.charge_to and current.age <= move.startup:
        if held and current.charge == now(w) - current.began < move.charge_to:  # A released charge cannot be resumed.
            current.charge += 1
            return current.age == move.startup
    elif move.longest and current.age >= move.startup:
        current.charge += 1
        return current.age == move.startup + 1 and held and current.charge <= move.longest
    return False


@system(Phase.DECIDE, 200)
def advance_moves(w: World) -> None:
    """Start a new frame, and advance each fighter's move. A finished move ends or starts its follow-up."""
    GameState(w).turn += 1
    for fighter in range(rows(w, Body)):
        if not has(w, Body, fighter):
            continue
        current = ActiveMove(w, fighter)
        move = MoveDef(w, current.move)
        if current.move == 0 or is_sustained(w, fighter):
            continue
        if current.hold and current.age == current.hold_at:
            current.hold -= 1
            continue
        current.age += 1
        if move.kind == FLASK and current.age == move.startup + 1:
            HabitCounts(w, Body(w, fighter).side).heals += 1
            heal(w, fighter, Vitals(w, fighter).most * move.heal // 100, True)
        if current.age > move.total:
            if move.then and move.kind != COUNTER:
                start_move(w, fighter, move.then, 0)
            else:
                end_move(w, fighter)
