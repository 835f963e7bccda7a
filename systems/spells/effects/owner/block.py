"""Block foils a capture of the owner, and both pieces stay where they are. It comes after a duel, and stops a shot."""

from rogueboard.ecs.events import emit
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Position
from rogueboard.systems.spells.components import ONCE, EffectContext, TriggerQueue
from rogueboard.systems.spells.effects.common import SMALL_VALUE
from rogueboard.systems.spells.effects.effect import NEW, Effect
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.resolve import apply_effect

BLOCK = NEW.event("block")


@apply_effect.rule()
def block(w: World, nobody: int, row: int, commit: int) -> int:
    """Foil the attack on the owner if `commit` is set, and return the effect's value to the bots."""
    owner, attacker = EffectContext(w).owner, EffectContext(w).other
    if commit:
        TriggerQueue(w).foiled = True
        emit(w, BLOCK, BY_SPELL, owner, attacker, Position(w, attacker).tile, Position(w, owner).tile, 0)
    return SMALL_VALUE


MECHANIC = Effect(
    key="block",
    title="Block",
    rule=block,
    on=ONCE,
    worth=200,
    trigger="attacked",
    ability_flags=["blocks"],
    rule_text="the capture fails, and the attacker stays where it was",
    sentences={"block": "{who} shrugs off {whom}"},
)
