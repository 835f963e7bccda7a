"""Armour gives a unit points that are lost in its place: one for each capture, strike or point of damage."""

from rogueboard.ecs.columns import I8, Component
from rogueboard.ecs.events import NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, hash_mix, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import HasCaptureEffect, Position, Unit
from rogueboard.systems.board.hooks import absorb_hit, evaluate, hash_rule_state, on_remove, resist_capture
from rogueboard.systems.board.mechanic import UnitMark
from rogueboard.systems.board.planes import observe
from rogueboard.systems.spells.components import ALWAYS, ON_PIECE, AbilityDef, EffectContext
from rogueboard.systems.spells.effects.common import emit_piece_event, show_unit, value_for_side, value_to_owner
from rogueboard.systems.spells.effects.effect import HARMLESS, NEW, Effect
from rogueboard.systems.spells.effects.keys import AMOUNT
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.resolve import apply_effect
from rogueboard.systems.terrain.ground import is_spared

ARMOUR, DEFLECT = NEW.event("armour"), NEW.event("deflect")
ARMOUR_PLANE = NEW.plane("armour")

ARMOUR_VALUE = 90  # Of one point


class Armour(Component, slot=NEW.slot()):
    """A unit that has armour left."""

    points: I8


@inline
def armour_of(w: World, unit: int) -> int:
    """Return the unit's points of armour."""
    return Armour(w, unit).points if has(w, Armour, unit) else 0


@kernel
def wear_armour(w: World, unit: int, by: int, points: int) -> None:
    """Take that many points from the unit's armour, which must have them."""
    Armour(w, unit).points -= points
    mark(w, Armour, unit, Armour(w, unit).points > 0)
    emit(w, DEFLECT, BY_SPELL, unit, by, NOWHERE, Position(w, unit).tile, Armour(w, unit).points)


@apply_effect.rule()
def armour(w: World, unit: int, row: int, commit: int) -> int:
    """Raise the unit's armour to `amount`. A king that can only be mated has no use for any."""
    context = EffectContext(w)
    gain = context.amount - armour_of(w, unit)
    if gain <= 0 or is_spared(w, unit):
        return 0
    if commit:
        Armour(w, unit).points = context.amount
        mark(w, Armour, unit, True)
        mark(w, HasCaptureEffect, unit, True)
        if AbilityDef(w, context.ability).trigger != ALWAYS:
            emit_piece_event(w, ARMOUR, unit, context.amount)
    return value_to_owner(w, unit, ARMOUR_VALUE * gain)


@absorb_hit.rule(-10)
def deflect_hit(w: World, unit: int, by: int, cause: int) -> bool:
    """Stop a hit that is not a move, at the cost of a point."""
    if not has(w, Armour, unit):
        return False
    wear_armour(w, unit, by, 1)
    return True


@resist_capture.rule(-10)
def deflect_capture(w: World, attacker: int, victim: int, action: int, cause: int) -> bool:
    """Stop a capture or a strike, at the cost of a point. Both units stay where they are."""
    if not has(w, Armour, victim):
        return False
    wear_armour(w, victim, attacker, 1)
    return True


@on_remove.rule(65)
def drop_armour(w: World, unit: int, by: int, cause: int) -> None:
    """Take the armour from a unit that something it cannot stop has removed."""
    mark(w, Armour, unit, False)


@evaluate.rule()
def evaluate_armour(w: World, side: int) -> int:
    """Return the side's lead in armour."""
    score = 0
    for unit in each(w, Armour):
        score += value_for_side(w, Unit(w, unit).side, side, ARMOUR_VALUE * Armour(w, unit).points)
    return score


@hash_rule_state.rule()
def armour_position_key(w: World) -> int:
    """Return a hash of every unit's armour."""
    key = 0
    for unit in each(w, Armour):
        key ^= hash_mix(ARMOUR << 8 | Armour(w, unit).points, Position(w, unit).tile)
    return key >> 8


@observe.rule()
def observe_armour(w: World) -> None:
    """Report each unit's points of armour."""
    for unit in each(w, Armour):
        show_unit(w, ARMOUR_PLANE, unit, Armour(w, unit).points)


MECHANIC = Effect(
    key="armour",
    title="Armour",
    rule=armour,
    on=ON_PIECE,
    keys=[AMOUNT.with_default(1)],
    boosts=True,
    worth=40,
    risk=HARMLESS,
    can_be_passive=True,
    columns=[Armour],
    rules=[deflect_hit, deflect_capture, drop_armour, evaluate_armour, armour_position_key, observe_armour],
    rule_text="she raises the armour of {it} to {amount}",
    self_text="she raises her armour to {amount}",
    passive_text="she starts with {amount} of armour",
    note="Each point stops one hit.",
    sentences={
        "armour": "{who} on {target} has {points} of armour",
        "deflect": "The armour of {who} on {target} takes the blow",
    },
    unit_marks=[
        UnitMark("armour", "+", "Each point stops one capture, strike or point of damage.", Armour, priority=6)
    ],
    extra_planes=[ARMOUR_PLANE],
)
