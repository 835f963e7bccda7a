"""Sets off the abilities of enemies: in their round, and when they are hit."""

from rogueboard.ecs.columns import Component
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mark
from rogueboard.ecs.scheduler import ActionGen, Phase, SchedulerState, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Invulnerable, Position, Unit
from rogueboard.systems.board.hooks import absorb_hit, finish_triggers, on_enter, on_remove, resist_capture
from rogueboard.systems.board.units import is_immobile
from rogueboard.systems.enemies.components import Enemy, Telegraph
from rogueboard.systems.enemies.health import on_hurt
from rogueboard.systems.enemies.targeting import this_round
from rogueboard.systems.spells.aims import best_aim_row, push_aims
from rogueboard.systems.spells.captures import is_capture_foiled
from rogueboard.systems.spells.characters import ability_count, ability_in_slot, can_pay, has_trigger
from rogueboard.systems.spells.components import (
    ATTACKED,
    CAST,
    HURT,
    MOVES,
    NONE,
    TURN_END,
    AbilityDef,
    AbilityRound,
    TriggerQueue,
)
from rogueboard.systems.spells.effects.owner.block import BLOCK
from rogueboard.systems.spells.effects.pieces.annihilate import BY_ANNIHILATION
from rogueboard.systems.spells.effects.pieces.damage import BY_DAMAGE
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.resolve import enqueue_trigger, queue_triggers
from rogueboard.systems.spells.targets import centre_of
from rogueboard.systems.spells.trigger_queue import run_trigger_queue
from rogueboard.systems.spells.turn.piece_moves import queue_defences


class Stepped(Component, slot=319):
    """An enemy that has moved in this round, and has an ability that this sets off."""


class Waiting(Component, slot=320):
    """An enemy whose abilities are about to be tried. One that arrives meanwhile is not, until the next round."""


@inline
def line_up(w: World, trigger: int) -> None:
    """Mark as `Waiting` each enemy that has the trigger."""
    for enemy in each(w, Enemy):
        if has_trigger(w, enemy, trigger):
            mark(w, Waiting, enemy, True)


@inline
def can_act_now(w: World, enemy: int) -> bool:
    """Return whether the enemy is alive and not held, in a game that goes on."""
    return has(w, Enemy, enemy) and not is_immobile(w, enemy) and not SchedulerState(w).over


@kernel
def wants_to_cast(w: World, enemy: int, ability: int) -> bool:
    """Return whether the enemy has the time and the means to cast the ability, and an aim that gains something."""
    is_busy = has(w, Telegraph, enemy) or Enemy(w, enemy).struck_on == this_round(w)
    if (is_busy and AbilityDef(w, ability).takes_turn) or not can_pay(w, enemy, ability):
        return False
    first, centre = ActionGen(w).count, centre_of(w, enemy, ability, NOBODY)
    push_aims(w, enemy, ability, NOBODY, centre)
    has_aim, ActionGen(w).count = best_aim_row(w, first, enemy, ability, centre, 0) != NONE, first
    return has_aim


@system(Phase.RESPOND, 250)
def enemy_casts(w: World) -> None:
    """Have each enemy cast the first of its spells that is of use, in place of attacking or moving."""
    line_up(w, CAST)
    for enemy in each(w, Waiting):
        mark(w, Waiting, enemy, False)
        kind = Unit(w, enemy).kind  # Another type has other abilities.
        for slot in range(ability_count(w, enemy) if has_trigger(w, enemy, CAST) else 0):
            if not can_act_now(w, enemy) or Unit(w, enemy).kind != kind:
                break
            ability = ability_in_slot(w, enemy, slot)
            if AbilityDef(w, ability).trigger == CAST and wants_to_cast(w, enemy, ability):
                if AbilityDef(w, ability).takes_turn:
                    Enemy(w, enemy).struck_on = this_round(w)
                enqueue_trigger(w, ability, enemy, NOBODY)
                finish_triggers(w)


@on_enter.rule(10)
def note_step(w: World, unit: int, source: int) -> None:
    """Mark an enemy that moves in the enemies' round, unless an ability is moving it."""
    by_itself = source != NOWHERE and AbilityRound(w).enemies_act and not TriggerQueue(w).running
    if by_itself and has(w, Enemy, unit) and has_trigger(w, unit, MOVES):
        mark(w, Stepped, unit, True)


@system(Phase.RESPOND, 600)
def end_enemy_round(w: World) -> None:
    """Fire the `moves` abilities of the enemies that have moved, and then every enemy's `turn-end` abilities."""
    line_up(w, TURN_END)
    for enemy in each(w, Stepped):
        if can_act_now(w, enemy):
            queue_triggers(w, enemy, MOVES, NOBODY)
            finish_triggers(w)
        mark(w, Stepped, enemy, False)
    for enemy in each(w, Waiting):
        mark(w, Waiting, enemy, False)
        if can_act_now(w, enemy):
            queue_triggers(w, enemy, TURN_END, NOBODY)
            finish_triggers(w)


@system(Phase.RESPOND, 55)
def expire_enemy_shields(w: World) -> None:
    """Count down the enemies' invulnerability, on a board where Black has no turn to do that."""
    for enemy in each(w, Invulnerable):
        if has(w, Enemy, enemy):
            Invulnerable(w, enemy).turns -= 1
            mark(w, Invulnerable, enemy, Invulnerable(w, enemy).turns > 0)


@resist_capture.rule(-20)
def enemy_blocks(w: World, attacker: int, victim: int, action: int, cause: int) -> bool:
    """Let an enemy's shield, or an ability that blocks, stop a hit before it costs armour or a hit point."""
    if not has(w, Enemy, victim):
        return False
    if has(w, Invulnerable, victim):
        emit(w, BLOCK, BY_SPELL, victim, attacker, Position(w, attacker).tile, Position(w, victim).tile, 0)
        return True
    if not has_trigger(w, victim, ATTACKED):
        return False
    queue_defences(w, victim, attacker, True)
    run_trigger_queue(w)
    return is_capture_foiled(w, attacker, victim)


@absorb_hit.rule(-20)
def enemy_shrugs_off(w: World, unit: int, by: int, cause: int) -> bool:
    """Let an enemy's shield stop a hit that is not a move, before it costs armour or a hit point."""
    # Of the abilities, only one that it aims at itself gets this far.
    return has(w, Enemy, unit) and has(w, Invulnerable, unit) and cause not in (BY_SPELL, BY_DAMAGE, BY_ANNIHILATION)


@on_hurt.rule()
def queue_hurt(w: World, enemy: int, by: int) -> None:
    """Queue the enemy's `hurt` abilities."""
    queue_triggers(w, enemy, HURT, by)


@on_remove.rule(42)
def forget_enemy(w: World, unit: int, by: int, cause: int) -> None:
    """Take a dead enemy out of line, since a summons may reuse its row."""
    mark(w, Stepped, unit, False)
    mark(w, Waiting, unit, False)
