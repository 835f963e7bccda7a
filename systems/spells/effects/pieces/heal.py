"""Heal gives an enemy back the hit points that it has lost. A piece has none."""

from rogueboard.ecs.primitives import has
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Unit
from rogueboard.systems.enemies.components import EnemyType, Health
from rogueboard.systems.enemies.evaluation import HP_VALUE
from rogueboard.systems.spells.components import ON_PIECE, EffectContext
from rogueboard.systems.spells.effects.common import emit_piece_event, value_to_owner
from rogueboard.systems.spells.effects.effect import HARMLESS, NEW, Effect
from rogueboard.systems.spells.effects.keys import AMOUNT
from rogueboard.systems.spells.resolve import apply_effect

HEAL = NEW.event("heal")


@apply_effect.rule()
def heal(w: World, unit: int, row: int, commit: int) -> int:
    """Give the enemy up to `amount` hit points, but no more than its type has."""
    if not has(w, Health, unit):
        return 0
    gain = min(EffectContext(w).amount, EnemyType(w, Unit(w, unit).kind).hp - Health(w, unit).hp)
    if gain <= 0:
        return 0
    if commit:
        Health(w, unit).hp += gain
        emit_piece_event(w, HEAL, unit, Health(w, unit).hp)
    return value_to_owner(w, unit, HP_VALUE * gain)


MECHANIC = Effect(
    key="heal",
    title="Heal",
    rule=heal,
    on=ON_PIECE,
    keys=[AMOUNT.with_default(1)],
    spares_pieces=True,
    boosts=True,
    worth=60,
    risk=HARMLESS,
    rule_text="she heals {it} by {hp}",
    self_text="she regains {hp}",
    blanks=lambda table, settings: {"hp": f"{table['amount']} HP"},
    sentences={"heal": "{name} on {target} is healed to {hp} HP"},
)
