"""Paying for moves, running out, and getting one's breath back."""

from rogueboard.ecs.driver import Phase, system
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each
from rogueboard.ecs.world import World
from rogueboard.systems.duel.components import Act, Arena, Body, Breath, Move, Stats
from rogueboard.systems.duel.fighters import active_frame, now
from rogueboard.systems.duel.vocabulary import EXHAUST, tell_deed


@inline
def least_to_start(w: World, move: int) -> int:
    data, arena = Move(w, move), Arena(w)
    if data.cost == 0 and data.drain == 0:
        return data.needs
    return max(data.needs, arena.least_stamina, 0 if arena.overdraft else data.cost)


@inline
def pay(w: World, fighter: int, cost: int) -> None:
    """Even a cost of 0 puts regeneration off."""
    breath = Breath(w, fighter)
    paid = min(cost, breath.left)
    breath.left, breath.spent_at = breath.left - paid, now(w)
    Act(w, fighter).spent += paid
    if paid and breath.left == 0:
        breath.exhausted_at, breath.slow_regen = now(w), Arena(w).exhausted_frames
        tell_deed(w, EXHAUST, fighter, Act(w, fighter).move, 0)


@inline
def charged(w: World, fighter: int, least: int, most: int) -> int:
    """A figure between those of a tap and of a full charge."""
    move = Move(w, Act(w, fighter).move)
    frames = Act(w, fighter).charge - move.charge_from
    if frames <= 0 or move.charge_to == 0:
        return least
    return least + (most - least) * frames // (move.charge_to - move.charge_from)


@system(Phase.RESOLVE, 100)
def stamina(w: World) -> None:
    for fighter in each(w, Body):
        act, breath = Act(w, fighter), Breath(w, fighter)
        move = Move(w, act.move)
        if move.drain and active_frame(w, fighter):
            pay(w, fighter, move.drain)
        elif move.charge_to and act.age <= move.startup:
            pay(w, fighter, charged(w, fighter, move.cost, move.full_cost) - act.spent)
        elif breath.left < breath.most and now(w) - breath.spent_at > Arena(w).rest:
            rate = Arena(w).exhausted_regen if breath.slow_regen else Stats(w, fighter).regen
            breath.left, breath.slow_regen = min(breath.most, breath.left + rate), max(0, breath.slow_regen - 1)
