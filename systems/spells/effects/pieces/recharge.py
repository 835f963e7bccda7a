"""Recharge gives one charge to each of a character's casts and reactions that has none left."""

from rogueboard.ecs.primitives import has
from rogueboard.ecs.world import World
from rogueboard.systems.spells.characters import ability_in_slot
from rogueboard.systems.spells.components import (
    ABILITY_SLOTS,
    CAST,
    ON_PIECE,
    REACTION,
    AbilityCharges,
    AbilityDef,
    Character,
    CharacterDef,
    EffectContext,
)
from rogueboard.systems.spells.effects.common import emit_piece_event, value_to_owner
from rogueboard.systems.spells.effects.effect import HARMLESS, NEW, Effect
from rogueboard.systems.spells.resolve import apply_effect

RECHARGE = NEW.event("recharge")


@apply_effect.rule()
def recharge(w: World, piece: int, row: int, commit: int) -> int:
    """Recharge the piece's spells. Only a `once` ability recharges one that recharges, or two could go on for ever."""
    if not has(w, Character, piece):
        return 0
    worth, once = 0, AbilityDef(w, EffectContext(w).ability).once
    for slot in range(CharacterDef(w, Character(w, piece).number).own):
        ability = AbilityDef(w, ability_in_slot(w, piece, slot))
        charges = AbilityCharges(w, ABILITY_SLOTS * piece + slot)
        is_spent = ability.trigger in (CAST, REACTION) and ability.charges >= 0 and charges.count == 0
        if is_spent and (once or not ability.has_recharge):
            worth += ability.worth
            if commit:
                charges.count = 1
    if commit and worth:
        emit_piece_event(w, RECHARGE, piece, 0)
    return value_to_owner(w, piece, worth)


MECHANIC = Effect(
    key="recharge",
    title="Recharge",
    rule=recharge,
    on=ON_PIECE,
    worth=8,
    risk=HARMLESS,
    ability_flags=["has_recharge"],
    rule_text="she recharges {it}",
    self_text="her spells are recharged",
    sentences={"recharge": "{who} on {target} is ready to cast"},
)
