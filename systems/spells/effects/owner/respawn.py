"""Respawn returns the owner to her starting tile after she is removed, as soon as that is possible."""

from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import EMPTY, GameState, MovementOverride, Tile, Unit
from rogueboard.systems.board.hooks import would_respawn
from rogueboard.systems.board.speculation import last_to_move
from rogueboard.systems.board.units import create_piece, despawn_unit
from rogueboard.systems.chess.attacks import king_tile, must_avoid_check, piece_attacks
from rogueboard.systems.spells.characters import (
    ability_count,
    ability_in_slot,
    can_pay,
    can_trigger,
    has_trigger,
    update_movement,
)
from rogueboard.systems.spells.components import ONCE, REMOVED, AbilityDef, Character, EffectContext, Fallen
from rogueboard.systems.spells.effects.common import SMALL_VALUE
from rogueboard.systems.spells.effects.effect import PLAYERS, Effect
from rogueboard.systems.spells.effects.places.summon import ONE_KING, emit_summon
from rogueboard.systems.spells.resolve import apply_effect
from rogueboard.systems.spells.spawning import apply_passives
from rogueboard.systems.spells.tile_markers import on_arrival

RETURN_TOOLTIP = "She comes back when a turn of her side ends with this tile free."


@kernel
def try_respawn(w: World, piece: int) -> None:
    """Return a fallen piece to its starting tile, unless that is taken or it would attack the mover's king there."""
    home, side = Character(w, piece).home, Unit(w, piece).side
    mover, halfmove_clock = last_to_move(w), GameState(w).halfmove_clock
    if has(w, Unit, piece):  # A cheat has brought it back already.
        mark(w, Fallen, piece, False)
        return
    if Tile(w, home).unit != EMPTY:
        return
    create_piece(w, piece, Unit(w, piece).kind, side, home, False)
    mark(w, Character, piece, True)
    update_movement(w, piece)
    if side != mover and must_avoid_check(w, mover) and piece_attacks(w, piece, king_tile(w, mover)):
        despawn_unit(w, piece)
        mark(w, Character, piece, False)
        mark(w, MovementOverride, piece, False)
        GameState(w).halfmove_clock = halfmove_clock
        return
    mark(w, Fallen, piece, False)
    emit_summon(w, piece, Character(w, piece).number)
    apply_passives(w, piece)
    on_arrival(w, piece)


@would_respawn.rule()
def will_respawn(w: World, piece: int, by: int) -> bool:
    """Return whether the piece would come back if `by` removed it."""
    if has_trigger(w, piece, REMOVED):
        for slot in range(ability_count(w, piece)):
            ability = ability_in_slot(w, piece, slot)
            respawns = AbilityDef(w, ability).survives_annihilation
            if respawns and can_trigger(w, by, ability) and can_pay(w, piece, ability):
                return True
    return False


@apply_effect.rule()
def respawn(w: World, nobody: int, row: int, commit: int) -> int:
    """Start a fallen owner's return if `commit` is set, and return the effect's value to the bots."""
    owner = EffectContext(w).owner
    if has(w, Unit, owner) or Fallen(w, owner).returning:
        return 0
    if commit:
        Fallen(w, owner).returning = True
        try_respawn(w, owner)
    return SMALL_VALUE


MECHANIC = Effect(
    key="respawn",
    title="Respawn",
    rule=respawn,
    on=ONCE,
    owners=PLAYERS,
    worth=260,
    trigger="removed",
    check_owner=lambda table, piece: ONE_KING if piece == "king" else "",
    ability_flags=["survives_annihilation"],
    rules=[will_respawn],
    rule_text="she comes back on her starting tile",
    note="If that tile is taken, she waits until her side ends a turn with it free. It works however she is lost.",
)
