"""Become turns a piece into another kind of piece, or an enemy into another type.

A character keeps her abilities, but not her own moves.
"""

from rogueboard.ecs.events import EVENT_CAUSES
from rogueboard.ecs.kernels import hook
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import PAWN_VALUE, Unit, UnitKind
from rogueboard.systems.board.units import promote
from rogueboard.systems.board.wording import with_article
from rogueboard.systems.spells.characters import update_movement
from rogueboard.systems.spells.components import NONE, ON_PIECE, Character, EffectContext, EffectDef
from rogueboard.systems.spells.effects.common import capped_piece_value, value_to_owner
from rogueboard.systems.spells.effects.effect import Effect, Table
from rogueboard.systems.spells.effects.keys import ENEMY, PIECE
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.resolve import apply_effect
from rogueboard.systems.spells.tile_markers import on_arrival

BY_BECOMING = EVENT_CAUSES.declare(63, "become")


@hook(477)
def become_enemy(w: World, unit: int, kind: int, commit: int) -> int:
    """Return the worth of turning the unit into that enemy type, or 0 if it cannot be. If `commit`, change it."""
    return 0


@apply_effect.rule()
def become(w: World, piece: int, row: int, commit: int) -> int:
    """Change the piece's kind if `commit` is set, and return the effect's value to the bots."""
    if EffectDef(w, row).enemy != NONE:
        return become_enemy(w, piece, EffectDef(w, row).enemy, commit)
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


def card_placeholders(table: Table, settings: Table) -> Table:
    """Return the words for what the unit becomes."""
    if "enemy" not in table:
        return {"a_piece": with_article(table["piece"]), "wounds_note": ""}
    name = settings.get("enemy", {}).get(table["enemy"], {}).get("name", table["enemy"])
    return {"a_piece": with_article(name), "wounds_note": "An enemy that changes keeps its wounds."}


MECHANIC = Effect(
    key="become",
    title="Become",
    rule=become,
    on=ON_PIECE,
    keys=[PIECE.with_default("queen"), ENEMY],
    hostile=True,
    harms=True,
    spares_royals=True,
    spares_enemies=True,
    worth=20,
    changes_in_place=True,
    rule_text="she turns {it} into {a_piece}",
    self_text="she becomes {a_piece}",
    note="{wounds_note}",
    blanks=card_placeholders,
    sentences={
        "promotion spell": "{who} on {target} is now {a_name}",
        "promotion become": "The enemy on {target} turns into the {name}",
    },
)
