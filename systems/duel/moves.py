"""Starting a move, and carrying it on from frame to frame."""

from math import isqrt

from rogueboard.ecs.driver import Phase, system
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Match
from rogueboard.systems.duel.buttons import DOWN, JUMP, UP
from rogueboard.systems.duel.components import (
    BLINK,
    COUNTER,
    FLASK,
    FLIGHT,
    ROLL,
    STRIKE,
    WARP,
    Act,
    Arena,
    Body,
    Breath,
    Cooldown,
    Guard,
    Habit,
    Move,
    Pad,
    Stats,
    Usage,
    Vitals,
)
from rogueboard.systems.duel.fighters import end_move, heal, now, within_walls
from rogueboard.systems.duel.stamina import least_to_start, pay
from rogueboard.systems.duel.vocabulary import BEGIN, NO_FLASKS, NO_ROOM, NO_STAMINA, NOT_READY, tell_deed

DIAGONAL = isqrt(1 << 31)  # The share of a slanted length that is across, in 65,536ths
RHYTHM = 12  # The longest pause between two attacks that are part of a streak


@inline
def is_attack(w: World, move: int) -> bool:
    kind = Move(w, move).kind
    return STRIKE <= kind <= BLINK


@inline
def timer_row(w: World, fighter: int, move: int) -> int:
    return fighter * Arena(w).timers + Move(w, move).timer


@inline
def way_of(w: World, fighter: int, move: int) -> int:
    """A roll or a warp goes the way that is held. With none, a roll goes backwards."""
    kind, lean, facing = Move(w, move).kind, Pad(w, fighter).lean, Body(w, fighter).facing
    return lean if lean and (kind == ROLL or kind == WARP) else -facing if kind == ROLL else facing  # noqa: SIM109


@inline
def warp_side(w: World, move: int) -> int:
    return Move(w, move).travel * DIAGONAL >> 16


@inline
def climb_of(w: World, fighter: int) -> int:
    return -1 if Pad(w, fighter).held & DOWN and Body(w, fighter).y > 0 else 1


@inline
def can_warp(w: World, fighter: int, move: int, way: int, climb: int) -> bool:
    body = Body(w, fighter)
    x, y = body.x + way * warp_side(w, move), body.y + climb * warp_side(w, move)
    return x == within_walls(w, fighter, x) and 0 <= y <= Arena(w).height - body.height


@inline
def is_ready(w: World, fighter: int, move: int) -> bool:
    """Whether it has such a move, and could pay for it on the next frame."""
    affords = Breath(w, fighter).left >= least_to_start(w, move)
    return move != 0 and affords and now(w) + 1 >= Cooldown(w, timer_row(w, fighter, move)).ready_at


@inline
def objection(w: World, fighter: int, move: int) -> int:
    """Why the move cannot start, or 0."""
    kind = Move(w, move).kind
    if now(w) < Cooldown(w, timer_row(w, fighter, move)).ready_at:
        return NOT_READY
    if Breath(w, fighter).left < least_to_start(w, move):
        return NO_STAMINA
    if kind == WARP and not can_warp(w, fighter, move, way_of(w, fighter, move), climb_of(w, fighter)):
        return NO_ROOM
    return NO_FLASKS if kind == FLASK and Stats(w, fighter).flasks == 0 else 0


@inline
def note_habit(w: World, fighter: int, move: int) -> None:
    side, kind = Body(w, fighter).side, Move(w, move).kind
    habit = Habit(w, side)
    Usage(w, 2 * move + side).uses += 1
    if is_attack(w, move):
        habit.attacks, habit.attacked_at = habit.attacks + 1, now(w)
    habit.dodge_left += kind == ROLL and Act(w, fighter).way < 0
    habit.dodge_right += kind == ROLL and Act(w, fighter).way > 0
    habit.items += kind == FLASK


@kernel
def start_move(w: World, fighter: int, move: int, button: int) -> None:
    """This frame is the move's first. Holding `button` charges it, or keeps it up."""
    act, data = Act(w, fighter), Move(w, move)
    afresh = act.move == 0  # A combo counts as one attack.
    end_move(w, fighter)
    repeats = button == act.button != 0 and now(w) - max(act.ended, Vitals(w, fighter).free_at) <= RHYTHM
    act.streak = min(100, act.streak * repeats + afresh) * is_attack(w, move)
    act.move, act.age, act.began, act.button, act.origin = move, 1, now(w), button, Body(w, fighter).x
    act.struck, act.spent, act.grazed, act.way, act.climb = 0, 0, False, way_of(w, fighter, move), climb_of(w, fighter)
    act.charge = data.charge_to > 0 or (data.longest > 0 and data.startup == 0)
    act.hold, act.hold_at = Stats(w, fighter).slowness * (is_attack(w, move) and data.startup > 0), 1
    Guard(w, fighter).up = False
    Body(w, fighter).flown |= data.kind == FLIGHT
    Stats(w, fighter).flasks -= data.kind == FLASK
    if data.cooldown:
        Cooldown(w, timer_row(w, fighter, move)).ready_at = now(w) + data.cooldown
    tell_deed(w, BEGIN, fighter, move, 0)
    note_habit(w, fighter, move)
    if data.cost:
        pay(w, fighter, data.cost)


@inline
def is_kept_up(w: World, fighter: int) -> bool:
    """Whether a held button keeps the move where it is."""
    act = Act(w, fighter)
    move = Move(w, act.move)
    button = JUMP | UP if move.kind == FLIGHT else act.button
    held = Pad(w, fighter).held & button != 0 and Breath(w, fighter).left > 0
    if move.charge_to and act.age <= move.startup:
        if held and act.charge == now(w) - act.began < move.charge_to:  # Once let go, it cannot be taken up again.
            act.charge += 1
            return act.age == move.startup
    elif move.longest and act.age >= move.startup:
        act.charge += 1
        return act.age == move.startup + 1 and held and act.charge <= move.longest
    return False


@system(Phase.DECIDE, 200)
def progress(w: World) -> None:
    Match(w).turn += 1
    for fighter in each(w, Body):
        act = Act(w, fighter)
        move = Move(w, act.move)
        if act.move == 0 or is_kept_up(w, fighter):
            continue
        if act.hold and act.age == act.hold_at:
            act.hold -= 1
            continue
        act.age += 1
        if move.kind == FLASK and act.age == move.startup + 1:
            Habit(w, Body(w, fighter).side).heals += 1
            heal(w, fighter, Vitals(w, fighter).most * move.heal // 100, True)
        if act.age > move.total:
            if move.then and move.kind != COUNTER:
                start_move(w, fighter, move.then, 0)
            else:
                end_move(w, fighter)
