"""Spends and regenerates stamina, and exhausts a fighter who runs out."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import has, rows
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.duel.components import ActiveMove, Body, DuelRules, MoveDef, Stamina, Stats
from rogueboard.systems.duel.events import EXHAUST, emit_fighter_event
from rogueboard.systems.duel.fighters import active_frame, now


@inline
def stamina_to_start(w: World, move: int) -> int:
    """Return the least stamina with which the move can start."""
    move_def, rules = MoveDef(w, move), DuelRules(w)
    if move_def.cost == 0 and move_def.drain == 0:
        return move_def.needs
    return max(move_def.needs, rules.least_stamina, 0 if rules.overdraft else move_def.cost)


@inline
def spend_stamina(w: World, fighter: int, cost: int) -> None:
    """Take stamina from the fighter, and exhaust it if none is left. Even a cost of 0 delays regeneration."""
    pool = Stamina(w, fighter)
    paid = min(cost, pool.left)
    pool.left, pool.spent_at = pool.left - paid, now(w)
    ActiveMove(w, fighter).spent += paid
    if paid and pool.left == 0:
        pool.exhausted_at, pool.slow_regen = now(w), DuelRules(w).exhausted_frames
        emit_fighter_event(w, EXHAUST, fighter, ActiveMove(w, fighter).move, 0)


@inline
def lerp_by_charge(w: World, fighter: int, least: int, most: int) -> int:
    """Return a value between `least`, for a tap, and `most`, for a full charge of the fighter's move."""
    move = MoveDef(w, ActiveMove(w, fighter).move)
    frames = ActiveMove(w, fighter).charge - move.charge_from
    if frames <= 0 or move.charge_to == 0:
        return least
    return least + (most - least) * frames // (move.charge_to - move.charge_from)


@system(Phase.RESOLVE, 100)
def stamina(w: World) -> None:
    """Drain stamina for moves that are sustained or charged, and regenerate it after a rest."""
    for fighter in range(rows(w, Body)):
        if not has(w, Body, fighter):
            continue
        current, pool = ActiveMove(w, fighter), Stamina(w, fighter)
        move = MoveDef(w, current.move)
        if move.drain and active_frame(w, fighter):
            spend_stamina(w, fighter, move.drain)
        elif move.charge_to and current.age <= move.startup:
            spend_stamina(w, fighter, lerp_by_charge(w, fighter, move.cost, move.full_cost) - current.spent)
        elif pool.left < pool.most and now(w) - pool.spent_at > DuelRules(w).rest:
            rate = DuelRules(w).exhausted_regen if pool.slow_regen else Stats(w, fighter).regen
            pool.left, pool.slow_regen = min(pool.most, pool.left + rate), max(0, pool.slow_regen - 1)
