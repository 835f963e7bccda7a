"""What a capture earns, and what a piece leaves behind when it goes."""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import source_of, target_of
from rogueboard.systems.board.components import (
    EMPTY,
    KING,
    HasCaptureEffect,
    HasMoveEffect,
    Invulnerable,
    MovementOverride,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import on_capture, on_remove, would_respawn
from rogueboard.systems.board.turn import apply_capture, victim_tile
from rogueboard.systems.board.units import are_triggers_suppressed
from rogueboard.systems.spells.characters import (
    ability_count,
    ability_in_slot,
    can_pay,
    can_set_off,
    has_trigger,
    is_boosted,
    update_movement,
)
from rogueboard.systems.spells.components import (
    ABILITY_SLOTS,
    CAPTURES,
    MAX_COUNT,
    MAX_POINTS,
    NONE,
    REMOVED,
    AbilityCharges,
    AbilityDef,
    Angry,
    Aura,
    Character,
    EffectDef,
    Energy,
    Fallen,
    Frozen,
    Puppeteer,
    SideSpellState,
    TriggerQueue,
)
from rogueboard.systems.spells.events import BY_ANNIHILATION, BY_RAGE, BY_SPELL, POINTS
from rogueboard.systems.spells.resolve import enqueue_trigger, queue_triggers
from rogueboard.systems.spells.tile_markers import close_gaps, opens_gaps

CAPTURE_ENTRY = -1  # In place of an ability: the capture itself, which waits behind the victim's defences


@inline
def add_points(w: World, piece: int, points: int) -> None:
    purse = SideSpellState(w, Unit(w, piece).side)
    purse.points = min(MAX_POINTS, purse.points + points)
    emit(w, POINTS, BY_SPELL, piece, NOBODY, NOWHERE, NOWHERE, points)


@inline
def max_energy(w: World, piece: int) -> int:
    return EffectDef(w, Energy(w, piece).effect).amount + is_boosted(w, piece)


@inline
def is_capture_foiled(w: World, attacker: int, victim: int) -> bool:
    """Whether the victim's defences have undone the capture."""
    action, foiled, TriggerQueue(w).foiled = TriggerQueue(w).move, TriggerQueue(w).foiled, False
    taken = victim_tile(w, action, Unit(w, attacker).side)
    in_place = Tile(w, source_of(action)).unit == attacker and Tile(w, taken).unit == victim
    blocked = taken != target_of(action) and Tile(w, target_of(action)).unit != EMPTY
    return foiled or blocked or not in_place or has(w, Invulnerable, victim) or has(w, Frozen, attacker)


@kernel
def finish_capture(w: World, attacker: int, victim: int) -> None:
    if not is_capture_foiled(w, attacker, victim):
        apply_capture(
            w, attacker, victim, TriggerQueue(w).move, BY_RAGE if has(w, Angry, attacker) else TriggerQueue(w).cause
        )


@on_capture.rule(900)
def reward_capture(w: World, attacker: int, victim: int, tile: int, prize: int) -> None:
    if prize and Unit(w, attacker).kind <= KING:
        add_points(w, attacker, prize)
    if has(w, Energy, attacker):
        Energy(w, attacker).left = max_energy(w, attacker)
        update_movement(w, attacker)
    for place in range(ability_count(w, attacker) if has(w, Character, attacker) else 0):
        charge, earned = (
            AbilityCharges(w, ABILITY_SLOTS * attacker + place),
            AbilityDef(w, ability_in_slot(w, attacker, place)).earns,
        )
        if earned and charge.count != NONE:
            charge.count = min(MAX_COUNT, charge.count + earned + is_boosted(w, attacker))
    queue_triggers(w, attacker, CAPTURES, victim)


@would_respawn.rule()
def will_respawn(w: World, piece: int, by: int) -> bool:
    for place in range(ability_count(w, piece) if has_trigger(w, piece, REMOVED) else 0):
        number = ability_in_slot(w, piece, place)
        if AbilityDef(w, number).survives_annihilation and can_set_off(w, by, number) and can_pay(w, piece, number):
            return True
    return False


@on_remove.rule(60)
def on_piece_removed(w: World, piece: int, by: int, cause: int) -> None:
    annihilated, had_gaps = cause == BY_ANNIHILATION or cause == BY_RAGE, opens_gaps(w, piece)  # noqa: SIM109
    for place in range(
        ability_count(w, piece) if has_trigger(w, piece, REMOVED) and not are_triggers_suppressed(w, piece) else 0
    ):
        number = ability_in_slot(w, piece, place)
        ability = AbilityDef(w, number)
        if (
            ability.trigger == REMOVED
            and (ability.survives_annihilation or not annihilated)
            and can_set_off(w, by, number)
        ):
            enqueue_trigger(w, number, piece, by)
    if are_triggers_suppressed(w, piece):  # Its row may rise again as a plain piece.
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
