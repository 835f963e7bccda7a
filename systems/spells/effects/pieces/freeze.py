"""Freeze holds a piece in ice, and sets off its abilities that have the trigger `frozen`."""

from rogueboard.ecs.world import World
from rogueboard.systems.spells.characters import acting_unit
from rogueboard.systems.spells.components import FROZEN, ON_PIECE, EffectContext, Frozen
from rogueboard.systems.spells.effects.common import value_to_owner
from rogueboard.systems.spells.effects.effect import NEW, Effect
from rogueboard.systems.spells.effects.holds import HELD_PLANE, hold_mark, immobilise, immobilise_value, observe_holds
from rogueboard.systems.spells.effects.keys import TURNS
from rogueboard.systems.spells.resolve import apply_effect, queue_triggers

FREEZE = NEW.event("freeze")


@apply_effect.rule()
def freeze(w: World, piece: int, row: int, commit: int) -> int:
    """Immobilise the piece and queue its FROZEN triggers if `commit` is set. Return the effect's value to the bots."""
    if commit:
        immobilise(w, piece, EffectContext(w).amount, FREEZE)
        queue_triggers(w, piece, FROZEN, acting_unit(w, EffectContext(w).owner))
    return value_to_owner(w, piece, -immobilise_value(w, piece, EffectContext(w).amount))


MECHANIC = Effect(
    key="freeze",
    title="Freeze",
    rule=freeze,
    on=ON_PIECE,
    keys=[TURNS.with_default(1)],
    hostile=True,
    harms=True,
    boosts=True,
    worth=40,
    always_installed=True,
    columns=[Frozen],
    rules=[observe_holds],
    rule_text="she freezes {it} for {turns}",
    self_text="she is frozen for {turns}",
    sentences={"freeze": "{who} on {target} is frozen for {turns}"},
    recaps={"freeze": "{who} was frozen on {target} for {turns}"},
    unit_marks=[hold_mark("frozen", FREEZE, "It cannot move, cast or attack while the ice lasts.")],
    extra_planes=[HELD_PLANE],
)
