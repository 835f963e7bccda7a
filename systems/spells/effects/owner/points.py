"""Points gives spell points to the owner's side."""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Unit
from rogueboard.systems.spells.components import MAX_POINTS, ONCE, EffectContext, SideSpellState
from rogueboard.systems.spells.effects.common import SPELL_POINT_VALUE
from rogueboard.systems.spells.effects.effect import HARMLESS, NEW, PLAYERS, Effect
from rogueboard.systems.spells.effects.keys import AMOUNT
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.resolve import apply_effect

POINTS = NEW.event("points")


@inline
def add_points(w: World, piece: int, amount: int) -> None:
    """Give spell points to the piece's side."""
    state = SideSpellState(w, Unit(w, piece).side)
    state.points = min(MAX_POINTS, state.points + amount)
    emit(w, POINTS, BY_SPELL, piece, NOBODY, NOWHERE, NOWHERE, amount)


@apply_effect.rule()
def points(w: World, nobody: int, row: int, commit: int) -> int:
    """Give the owner points if `commit` is set, and return the effect's value to the bots."""
    if commit:
        add_points(w, EffectContext(w).owner, EffectContext(w).amount)
    return SPELL_POINT_VALUE * EffectContext(w).amount


MECHANIC = Effect(
    key="points",
    title="Points",
    rule=points,
    on=ONCE,
    keys=[AMOUNT.with_default(1)],
    boosts=True,
    owners=PLAYERS,
    worth=10,
    risk=HARMLESS,
    rule_text="she earns {amount}",
    sentences={"points": "{side} earns {points}"},
)
