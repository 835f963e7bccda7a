"""Annihilate removes a piece without setting off its abilities, except for a respawn."""

from rogueboard.ecs.world import World
from rogueboard.systems.spells.components import ON_PIECE
from rogueboard.systems.spells.effects.common import HIT_RECAP, HIT_SENTENCE, ONLY_LOSES_HP, remove_target
from rogueboard.systems.spells.effects.effect import NEW, Effect
from rogueboard.systems.spells.resolve import apply_effect

BY_ANNIHILATION = NEW.cause("annihilation")


@apply_effect.rule()
def annihilate(w: World, piece: int, row: int, commit: int) -> int:
    """Remove the piece by annihilation if `commit` is set, and return the effect's value to the bots."""
    return remove_target(w, piece, BY_ANNIHILATION, commit)


MECHANIC = Effect(
    key="annihilate",
    title="Annihilate",
    rule=annihilate,
    on=ON_PIECE,
    hostile=True,
    harms=True,
    spares_royals=True,
    worth=260,
    removes=True,
    rule_text="she annihilates {it}",
    self_text="she is annihilated",
    note_among_enemies=ONLY_LOSES_HP,
    sentences={"hit annihilation": HIT_SENTENCE, "capture annihilation": "{who} on {source} is annihilated"},
    recaps={"capture annihilation": "that annihilated {who} on {source}", "hit annihilation": HIT_RECAP},
)
