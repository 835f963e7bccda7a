"""Completes a capture, rewards the attacker, and clears away a piece that has been removed."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import source_of, target_of
from rogueboard.systems.board.components import (
    EMPTY,
    HasCaptureEffect,
    HasMoveEffect,
    Invulnerable,
    MovementOverride,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import on_capture, on_remove
from rogueboard.systems.board.turn import apply_capture, victim_tile
from rogueboard.systems.board.units import are_triggers_suppressed
from rogueboard.systems.spells.characters import (
    ability_count,
    ability_in_slot,
    can_trigger,
    has_trigger,
    is_boosted,
    is_enemy,
    slot_row,
    update_movement,
)
from rogueboard.systems.spells.components import (
    CAPTURES,
    MAX_COUNT,
    NONE,
    REMOVED,
    AbilityCharges,
    AbilityDef,
    Aura,
    Character,
    Energy,
    Fallen,
    Frozen,
    Puppeteer,
    SpellRules,
    TriggerQueue,
)
from rogueboard.systems.spells.effects.owner.energy import max_energy
from rogueboard.systems.spells.effects.owner.points import add_points
from rogueboard.systems.spells.effects.pieces.annihilate import BY_ANNIHILATION
from rogueboard.systems.spells.effects.pieces.enrage import BY_RAGE, Angry
from rogueboard.systems.spells.effects.places.gap import close_gaps, opens_gaps
from rogueboard.systems.spells.resolve import enqueue_trigger, queue_triggers

CAPTURE_ENTRY = -1  # The `ability` of the queue's entry for a capture, which waits behind the victim's defences


@inline
def is_capture_foiled(w: World, attacker: int, victim: int) -> bool:
    """Return whether the victim's defences have made the declared capture impossible, and clear `foiled`."""
    action, foiled = TriggerQueue(w).move, TriggerQueue(w).foiled
    TriggerQueue(w).foiled = False
    taken = victim_tile(w, action, Unit(w, attacker).side)
    in_place = Tile(w, source_of(action)).unit == attacker and Tile(w, taken).unit == victim
    blocked = taken != target_of(action) and Tile(w, target_of(action)).unit != EMPTY
    return foiled or blocked or not in_place or has(w, Invulnerable, victim) or has(w, Frozen, attacker)


@kernel
def finish_capture(w: World, attacker: int, victim: int) -> None:
    """Carry out the declared capture, unless it has been foiled."""
    if not is_capture_foiled(w, attacker, victim):
        cause = BY_RAGE if has(w, Angry, attacker) else TriggerQueue(w).cause
        apply_capture(w, attacker, victim, TriggerQueue(w).move, cause)


@on_capture.rule(900)
def reward_capture(w: World, attacker: int, victim: int, tile: int, prize: int) -> None:
    """Give the attacker points, energy and charges, and queue its `captures` abilities."""
    if prize and SpellRules(w).has_points and not is_enemy(w, attacker):
        add_points(w, attacker, prize)
    if has(w, Energy, attacker):
        Energy(w, attacker).left = max_energy(w, attacker)
        update_movement(w, attacker)
    if has(w, Character, attacker):
        for slot in range(ability_count(w, attacker)):
            charges = AbilityCharges(w, slot_row(w, attacker, slot))
            earned = AbilityDef(w, ability_in_slot(w, attacker, slot)).earns
            if earned and charges.count != NONE:
                charges.count = min(MAX_COUNT, charges.count + earned + is_boosted(w, attacker))
    queue_triggers(w, attacker, CAPTURES, victim)


@on_remove.rule(60)
def on_piece_removed(w: World, piece: int, by: int, cause: int) -> None:
    """Queue the piece's `removed` abilities, and take away its statuses."""
    annihilated = cause == BY_ANNIHILATION or cause == BY_RAGE  # A capture in anger annihilates too.
    had_gaps = opens_gaps(w, piece)
    if has_trigger(w, piece, REMOVED) and not are_triggers_suppressed(w, piece):
        for slot in range(ability_count(w, piece)):
            number = ability_in_slot(w, piece, slot)
            ability = AbilityDef(w, number)
            can_fire = ability.survives_annihilation or not annihilated
            if ability.trigger == REMOVED and can_fire and can_trigger(w, by, number):
                enqueue_trigger(w, number, piece, by)
    if are_triggers_suppressed(w, piece):  # Its row may be reused for a plain piece.
        Character(w, piece).home = 0
    TriggerQueue(w).lost, Fallen(w, piece).returning = True, False
    mark(w, Fallen, piece, True)
    mark(w, Character, piece, False)
    mark(w, Frozen, piece, False)
    mark(w, Energy, piece, False)
    mark(w, Angry, piece, False)
    mark(w, Aura, piece, False)
    mark(w, Puppeteer, piece, False)
    mark(w, MovementOverride, piece, False)
    mark(w, Invulnerable, piece, False)
    mark(w, HasCaptureEffect, piece, False)
    mark(w, HasMoveEffect, piece, False)
    if had_gaps:
        close_gaps(w, Unit(w, piece).side)
