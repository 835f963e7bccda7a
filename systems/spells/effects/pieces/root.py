"""Root holds a piece as freeze does, but sets off nothing."""

from rogueboard.ecs.world import World
from rogueboard.systems.spells.components import IS_ROOTED, ON_PIECE, EffectContext
from rogueboard.systems.spells.effects.common import value_to_owner
from rogueboard.systems.spells.effects.effect import KING_SAFE, NEW, Effect
from rogueboard.systems.spells.effects.holds import hold_mark, immobilise, immobilise_value
from rogueboard.systems.spells.effects.keys import TURNS
from rogueboard.systems.spells.resolve import apply_effect

ROOT = NEW.event("root")


@apply_effect.rule()
def root(w: World, piece: int, row: int, commit: int) -> int:
    """Immobilise the piece if `commit` is set, and return the effect's value. Unlike `freeze`, it queues no trigger."""
    if commit:
        immobilise(w, piece, EffectContext(w).amount, ROOT)
    return value_to_owner(w, piece, -immobilise_value(w, piece, EffectContext(w).amount))


MECHANIC = Effect(
    key="root",
    title="Root",
    rule=root,
    on=ON_PIECE,
    keys=[TURNS.with_default(1)],
    hostile=True,
    harms=True,
    boosts=True,
    worth=40,
    risk=KING_SAFE,
    status_bit=IS_ROOTED,
    always_installed=True,
    relies_on=["freeze"],
    rule_text="she roots {it} for {turns} (no moving, casting or attacking)",
    self_text="she cannot move, cast or attack for {turns}",
    passive_text="she cannot move, cast or attack",
    sentences={"root": "{who} on {target} is rooted for {turns}"},
    recaps={"root": "{who} was rooted on {target} for {turns}"},
    unit_marks=[hold_mark("rooted", ROOT, "It cannot move, cast or attack while the roots hold.")],
)
