"""Bite lets the owner capture again in the same turn. `turn/piece_moves.py` asks the player for that capture."""

from rogueboard.ecs.world import World
from rogueboard.systems.board.components import GameState
from rogueboard.systems.board.wording import pluralize
from rogueboard.systems.spells.components import MAX_COUNT, ONCE, EffectContext, TriggerQueue
from rogueboard.systems.spells.effects.common import SMALL_VALUE
from rogueboard.systems.spells.effects.effect import HARMLESS, PLAYERS, Effect, Table
from rogueboard.systems.spells.effects.keys import LIMIT
from rogueboard.systems.spells.resolve import apply_effect


@apply_effect.rule()
def bite(w: World, nobody: int, row: int, commit: int) -> int:
    """Allow another capture, up to `amount` in a turn. A capture that a cheat forces is in nobody's turn."""
    if TriggerQueue(w).bites + 1 >= EffectContext(w).amount or GameState(w).environment_phase:
        return 0
    if commit:
        TriggerQueue(w).chain_capturer = EffectContext(w).owner + 1
    return SMALL_VALUE


def card_placeholders(table: Table, settings: Table) -> Table:
    """Return the text for the {limit} placeholder of the ability's card. It is empty at the highest limit."""
    limit = table["limit"]
    return {"limit": f", up to {pluralize(limit, 'piece')} in a turn" if limit < MAX_COUNT else ""}


MECHANIC = Effect(
    key="bite",
    title="Bite",
    rule=bite,
    on=ONCE,
    keys=[LIMIT.with_default(3)],
    owners=PLAYERS,
    worth=200,
    risk=HARMLESS,
    trigger="captures",
    rule_text="she may take again{limit}, but not a king",
    blanks=card_placeholders,
)
