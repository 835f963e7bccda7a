"""Paying for moves, running out, and getting one's breath back."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.duel.components import ActiveMove, Body, DuelRules, MoveDef, Stamina, Stats
from rogueboard.systems.duel.events import EXHAUST, emit_fighter_event
from rogueboard.systems.duel.fighters import active_frame, now


@inline
def stamina_to_start(w: World, move: int) -> int:
    data, arena = MoveDef(w, move), DuelRules(w)
    if data.cost == 0 and data.drain == 0:
        return data.needs
    return max(data.needs, arena.least_stamina, 0 if arena.overdraft else data.cost)


@inline
def spend_stamina(w: World, fighter: int, cost: int) -> None:
    """Even a cost of 0 puts regeneration off."""
    breath = Stamina(w, fighter)
    paid = min(cost, breath.left)
    breath.left, breath.spent_at = breath.left - paid, now(w)
    ActiveMove(w, fighter).spent += paid
    if paid and breath.left == 0:
        breath.exhausted_at, breath.slow_regen = now(w), DuelRules(w).exhausted_frames
        emit_fighter_event(w, EXHAUST, fighter, ActiveMove(w, fighter).move, 0)


@inline
def lerp_by_charge(w: World, fighter: int, least: int, most: int) -> int:
    """A figure between those of a tap and of a full charge."""
    move = MoveDef(w, ActiveMove(w, fighter).move)
    frames = ActiveMove(w, fighter).charge - move.charge_from
    if frames <= 0 or move.charge_to == 0:
        return least
    return least + (most - least) * frames // (move.charge_to - move.charge_from)


@system(Phase.RESOLVE, 100)
def stamina(w: World) -> None:
    for fighter in each(w, Body):
        act, breath = ActiveMove(w, fighter), Stamina(w, fighter)
        move = MoveDef(w, act.move)
        if move.drain and active_frame(w, fighter):
            spend_stamina(w, fighter, move.drain)
        elif move.charge_to and act.age <= move.startup:
            spend_stamina(w, fighter, lerp_by_charge(w, fighter, move.cost, move.full_cost) - act.spent)
        elif breath.left < breath.most and now(w) - breath.spent_at > DuelRules(w).rest:
            rate = DuelRules(w).exhausted_regen if breath.slow_regen else Stats(w, fighter).regen
            breath.left, breath.slow_regen = min(breath.most, breath.left + rate), max(0, breath.slow_regen - 1)
