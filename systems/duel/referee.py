"""Starts the fight and ends it, and keeps the record of it that bots and bosses look at."""

from rogueboard.ecs.driver import Phase, set_up, system
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, NO_WINNER, WHITE, Army
from rogueboard.systems.board.hooks import strength
from rogueboard.systems.board.turn import finish
from rogueboard.systems.board.units import bury
from rogueboard.systems.board.vocabulary import TIMEOUT
from rogueboard.systems.duel.components import (
    FPS,
    TRACES,
    Act,
    Arena,
    Body,
    Bout,
    Corner,
    Habit,
    Push,
    Trace,
    Vitals,
)
from rogueboard.systems.duel.fighters import enter, now, whole_points
from rogueboard.systems.duel.vocabulary import KNOCKED_OUT, KNOCKOUT, TIE, tell_deed

PASSIVE_AFTER = 2 * FPS
REFILL_AFTER = 2 * FPS
STRIPS = 24  # Of the arena, for a map of where fighters fall


@set_up.rule()
def take_corners(w: World) -> None:
    for side in range(2):
        corner, facing = Corner(w, side), 1 - 2 * side
        enter(w, side, side, corner.kit, Arena(w).width - facing * Arena(w).apart >> 1, facing)
        corner.most = Vitals(w, side).most
        Vitals(w, side).hp = max(1, corner.most - corner.wounds)


@kernel
def health_of(w: World, side: int) -> int:
    total = Corner(w, side).reserve
    for fighter in each(w, Body):
        total += max(0, Vitals(w, fighter).hp) * (Body(w, fighter).side == side)
    return total


@strength.rule()
def count_health(w: World, side: int) -> int:
    return whole_points(health_of(w, side))


@inline
def fell(w: World, fighter: int) -> None:
    army = Army(w, Body(w, fighter).side)
    army.units, army.lost, Vitals(w, fighter).hp = army.units - 1, army.lost + 1, 0
    bury(w, Body(w, fighter).x * STRIPS // Arena(w).width, Body(w, fighter).side)
    tell_deed(w, KNOCKOUT, fighter, 0, 0)
    mark(w, Body, fighter, False)
    mark(w, Push, fighter, False)


@system(Phase.JUDGE_MOVE, 900)
def referee(w: World) -> None:
    """Exactly one side loses: the attacker, if nothing else tells them apart."""
    for fighter in each(w, Body):
        if Vitals(w, fighter).hp <= 0:
            fell(w, fighter)
    white, black, bout = Army(w, WHITE).units > 0, Army(w, BLACK).units > 0, Bout(w)
    if not (white and black):
        finish(w, 1 - bout.attacker if white == black else int(black), TIE if white == black else KNOCKED_OUT)
    elif 0 < bout.limit <= now(w):
        lead = health_of(w, WHITE) * Corner(w, BLACK).most - health_of(w, BLACK) * Corner(w, WHITE).most
        if not bout.judged:
            finish(w, NO_WINNER, TIMEOUT)
        else:
            finish(w, 1 - bout.attacker if lead == 0 else int(lead < 0), TIE if lead == 0 else TIMEOUT)


@system(Phase.JUDGE_MOVE, 800)
def refill(w: World) -> None:
    """In training nobody falls, and wounds close after a pause."""
    for fighter in each(w, Body):
        vitals = Vitals(w, fighter)
        if vitals.hp <= 0 or now(w) > vitals.wounded_at + REFILL_AFTER:
            vitals.hp = vitals.most


@system(Phase.CLOSE)
def perception(w: World) -> None:
    frame = now(w)
    for fighter in each(w, Body):
        trace, body, act = Trace(w, TRACES * fighter + frame % TRACES), Body(w, fighter), Act(w, fighter)
        trace.x, trace.y, trace.facing = body.x, body.y, body.facing
        trace.move, trace.began, trace.streak = act.move, act.began, act.streak * (act.move != 0)
        trace.age = act.age - act.hold * (act.hold_at == 1)
        trace.reeling = max(0, Vitals(w, fighter).free_at - frame) * (Vitals(w, fighter).reeling != 0)
    for side in range(2):
        Habit(w, side).passive_frames += frame - Habit(w, side).attacked_at > PASSIVE_AFTER
