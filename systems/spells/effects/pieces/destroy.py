"""Destroy removes a piece, which may still take its revenge."""

from rogueboard.ecs.world import World
from rogueboard.systems.spells.components import ON_PIECE
from rogueboard.systems.spells.effects.common import HIT_RECAP, HIT_SENTENCE, ONLY_LOSES_HP, remove_target
from rogueboard.systems.spells.effects.effect import Effect
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.resolve import apply_effect


@apply_effect.rule()
def destroy(w: World, piece: int, row: int, commit: int) -> int:
    """Remove the piece if `commit` is set, and return the effect's value to the bots."""
    return remove_target(w, piece, BY_SPELL, commit)


MECHANIC = Effect(
    key="destroy",
    title="Destroy",
    rule=destroy,
    on=ON_PIECE,
    hostile=True,
    harms=True,
    spares_royals=True,
    worth=110,
    removes=True,
    rule_text="she destroys {it}",
    self_text="she is destroyed",
    note_among_enemies=ONLY_LOSES_HP,
    sentences={"capture spell": "{who} on {source} is destroyed", "hit spell": HIT_SENTENCE},
    recaps={"capture spell": "that destroyed {who} on {source}", "hit spell": HIT_RECAP},
)
