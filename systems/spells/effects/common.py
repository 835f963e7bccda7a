"""What several effects share: their values to a bot, in hundredths of a pawn, and a few steps of their rules."""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import PAWN_VALUE, Board, Position, Unit
from rogueboard.systems.board.hooks import absorb_hit
from rogueboard.systems.board.planes import show_tile
from rogueboard.systems.board.units import remove_unit
from rogueboard.systems.spells.characters import acting_unit
from rogueboard.systems.spells.components import EffectContext
from rogueboard.systems.spells.events import BY_SPELL
from rogueboard.systems.spells.resolve import apply_effect

SMALL_VALUE = 10
SPELL_POINT_VALUE = 12

ONLY_LOSES_HP = "An enemy with HP loses 1 HP instead."
TOO_HEAVY = "A large enemy is too heavy."
HIT_SENTENCE = "{name} on {target} is hurt: {hp} HP left"
HIT_RECAP = "a spell hit {who} on {target}, leaving {hp} HP"


@inline
def capped_piece_value(w: World, piece: int) -> int:
    """Return the piece's material value, but at most ten pawns."""
    return PAWN_VALUE * min(10, Unit(w, piece).worth)


@inline
def value_to_owner(w: World, piece: int, worth: int) -> int:
    """Return what a gain of `worth` for the piece is worth to the ability's owner."""
    return worth if Unit(w, piece).side == Unit(w, EffectContext(w).owner).side else -worth


@inline
def value_for_side(w: World, owner: int, side: int, worth: int) -> int:
    """Return what a gain for `owner` is worth to `side`. With several rivals, each loses only a part of it."""
    if Board(w).sides == 2:  # Dividing is slow.
        return worth if owner == side else -worth
    return worth if owner == side else -(worth // (Board(w).sides - 1))


@inline
def emit_piece_event(w: World, event: int, piece: int, amount: int) -> None:
    """Emit an event that a spell has caused to the piece, with its tile as the target."""
    emit(w, event, BY_SPELL, piece, NOBODY, NOWHERE, Position(w, piece).tile, amount)


@inline
def culprit(w: World, piece: int) -> int:
    """Return who gets the credit for harming the piece: the owner, or for harm to itself, whoever set it off."""
    return EffectContext(w).other if piece == EffectContext(w).owner else acting_unit(w, EffectContext(w).owner)


@inline
def remove_target(w: World, piece: int, cause: int, commit: int) -> int:
    """Remove the piece if `commit`, and return the worth of that."""
    by = culprit(w, piece)
    if commit and not absorb_hit(w, piece, by, cause):
        remove_unit(w, piece, by, cause)
    return value_to_owner(w, piece, -capped_piece_value(w, piece))


@inline
def show_unit(w: World, plane: int, unit: int, value: int) -> None:
    """Report a plane's value on the unit's tile, which for a large enemy is its lower left one."""
    show_tile(w, plane, Position(w, unit).tile, value)


@apply_effect.rule()
def no_op(w: World, nobody: int, row: int, commit: int) -> int:
    """Do nothing. This is the rule of an effect that other rules look up when they need it."""
    return 0
