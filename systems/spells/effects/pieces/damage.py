"""Damage wears down a unit's armour, and then takes an enemy's hit points or kills a piece, which has none."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import has
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import GAME_VALUE, Royal
from rogueboard.systems.board.hooks import absorb_hit
from rogueboard.systems.board.units import remove_unit
from rogueboard.systems.enemies.components import Health
from rogueboard.systems.enemies.evaluation import HP_VALUE, KILL_BONUS
from rogueboard.systems.spells.components import ON_PIECE, EffectContext
from rogueboard.systems.spells.effects.common import capped_piece_value, culprit, value_to_owner
from rogueboard.systems.spells.effects.effect import NEW, Effect
from rogueboard.systems.spells.effects.keys import AMOUNT
from rogueboard.systems.spells.effects.pieces.armour import ARMOUR_VALUE, armour_of, wear_armour
from rogueboard.systems.spells.resolve import apply_effect
from rogueboard.systems.terrain.ground import is_spared

BY_DAMAGE = NEW.cause("damage")


@inline
def wound_value(w: World, unit: int, wounds: int) -> int:
    """Return what the unit's side loses by that much damage that no armour stops."""
    if wounds == 0:
        return 0
    if has(w, Health, unit):
        return HP_VALUE * min(wounds, Health(w, unit).hp) + KILL_BONUS * (wounds >= Health(w, unit).hp)
    return GAME_VALUE if has(w, Royal, unit) else max(1, capped_piece_value(w, unit))


@apply_effect.rule()
def damage(w: World, unit: int, row: int, commit: int) -> int:
    """Deal `amount` of damage to the unit, unless it is a king that can only be mated."""
    if is_spared(w, unit):
        return 0
    stopped, by = min(EffectContext(w).amount, armour_of(w, unit)), culprit(w, unit)
    wounds = EffectContext(w).amount - stopped
    worth = value_to_owner(w, unit, -ARMOUR_VALUE * stopped - wound_value(w, unit, wounds))
    if commit and stopped:
        wear_armour(w, unit, by, stopped)
    if commit and wounds:
        if has(w, Health, unit):  # The hit below takes the last of these points, and is the only one announced.
            Health(w, unit).hp = max(1, Health(w, unit).hp - wounds + 1)
        if not absorb_hit(w, unit, by, BY_DAMAGE):
            remove_unit(w, unit, by, BY_DAMAGE)
    return worth


MECHANIC = Effect(
    key="damage",
    title="Damage",
    rule=damage,
    on=ON_PIECE,
    keys=[AMOUNT.with_default(1)],
    hostile=True,
    harms=True,
    boosts=True,
    worth=110,
    removes=True,
    rule_text="she deals {damage} to {it}",
    self_text="she takes {damage}",
    note="Damage kills a piece{spared}.",
    blanks=lambda table, settings: {
        "damage": f"{table['amount']} damage",
        "spared": ", but not a king who can be mated" if "chess" in settings else "",
    },
    sentences={
        "hit damage": "{name} on {target} is hurt: {hp} HP left",
        "capture damage": "{who} on {source} is killed",
    },
    recaps={
        "capture damage": "that killed {who} on {source}",
        "hit damage": "{who} was hurt on {target}, leaving {hp} HP",
    },
)
