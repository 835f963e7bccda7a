"""Dodge foils a capture of the owner, who trades places with the attacker unless that would expose its king."""

from rogueboard.ecs.events import EVENT_KINDS, emit
from rogueboard.ecs.primitives import has
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import promotion_of
from rogueboard.systems.board.components import PAWN, GameState, Hitbox, Position, TileInfo, Unit
from rogueboard.systems.board.events import BY_MOVE
from rogueboard.systems.board.hooks import on_move
from rogueboard.systems.board.units import promote
from rogueboard.systems.spells.components import ONCE, EffectContext, TriggerQueue
from rogueboard.systems.spells.effects.common import SMALL_VALUE
from rogueboard.systems.spells.effects.effect import UNITS, Effect
from rogueboard.systems.spells.effects.pieces.enrage import Angry
from rogueboard.systems.spells.effects.places.swap import swap_pieces
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.resolve import apply_effect
from rogueboard.systems.spells.tile_markers import on_arrival

MISS = EVENT_KINDS.declare(57, "miss")  # A number from the allocator would move those of later effects.


@apply_effect.rule()
def dodge(w: World, nobody: int, row: int, commit: int) -> int:
    """Trade places with the attacker, whose move then counts as made: a pawn may be promoted."""
    owner, attacker = EffectContext(w).owner, EffectContext(w).other
    if has(w, Angry, attacker) or has(w, Hitbox, attacker) or not (has(w, Unit, attacker) and has(w, Unit, owner)):
        return 0
    if commit and TriggerQueue(w).in_place:
        TriggerQueue(w).foiled = True
        emit(w, MISS, BY_SPELL, owner, attacker, Position(w, attacker).tile, Position(w, owner).tile, 0)
    elif commit:
        source = Position(w, attacker).tile
        TriggerQueue(w).foiled = True
        swap_pieces(w, attacker, owner)
        if Unit(w, attacker).kind == PAWN:
            GameState(w).halfmove_clock = 0
        on_last_rank = TileInfo(w, Position(w, attacker).tile).promotes >> Unit(w, attacker).side & 1
        if promotion_of(TriggerQueue(w).move) and on_last_rank:
            promote(w, attacker, promotion_of(TriggerQueue(w).move), BY_MOVE)
        on_move(w, attacker, source)
        on_arrival(w, owner)
    return SMALL_VALUE


MECHANIC = Effect(
    key="dodge",
    title="Dodge",
    rule=dodge,
    on=ONCE,
    owners=UNITS,
    moves_owner=True,
    worth=250,
    trigger="attacked",
    rule_text="she dodges, and the two trade places",
    note="If that puts the attacker's king in check, both stay. If it is in check either way, she cannot dodge.",
    sentences={"miss": "{whom} misses {who}, and both stay where they are"},
    note_among_enemies="She cannot dodge a shot, or a large enemy.",
)
