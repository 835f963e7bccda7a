"""Become turns a piece into another kind of piece. A character keeps her abilities, but not her own moves."""

from rogueboard.ecs.world import World
from rogueboard.systems.board.components import PAWN_VALUE, Unit, UnitKind
from rogueboard.systems.board.units import promote
from rogueboard.systems.board.wording import with_article
from rogueboard.systems.spells.characters import update_movement
from rogueboard.systems.spells.components import ON_PIECE, Character, EffectContext
from rogueboard.systems.spells.effects.common import capped_piece_value, value_to_owner
from rogueboard.systems.spells.effects.effect import Effect
from rogueboard.systems.spells.effects.keys import PIECE
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.resolve import apply_effect
from rogueboard.systems.spells.tile_markers import on_arrival


@apply_effect.rule()
def become(w: World, piece: int, row: int, commit: int) -> int:
    """Change the piece's kind if `commit` is set, and return the effect's value to the bots."""
    kind, old_value = EffectContext(w).extra, capped_piece_value(w, piece)
    if Unit(w, piece).kind == kind:
        return 0
    if commit:
        promote(w, piece, kind, BY_SPELL)
        Character(w, piece).gait = 0
        update_movement(w, piece)
        on_arrival(w, piece)
    gain = PAWN_VALUE * UnitKind(w, kind).worth - old_value
    return value_to_owner(w, piece, gain) | 1  # Never 0, which means no change


MECHANIC = Effect(
    key="become",
    title="Become",
    rule=become,
    on=ON_PIECE,
    keys=[PIECE.with_default("queen")],
    hostile=True,
    harms=True,
    spares_royals=True,
    spares_enemies=True,
    worth=20,
    changes_in_place=True,
    rule_text="she turns {it} into {a_piece}",
    self_text="she becomes {a_piece}",
    blanks=lambda table, settings: {"a_piece": with_article(table["piece"])},
    sentences={"promotion spell": "{who} on {target} is now {a_name}"},
)
