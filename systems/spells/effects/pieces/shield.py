"""Shield makes a piece invulnerable for some turns."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import has, mark, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import WHITE, Army, GameState, Invulnerable, Piece, SideInfo, Unit
from rogueboard.systems.board.mechanic import UnitMark
from rogueboard.systems.chess.attacks import in_check
from rogueboard.systems.spells.characters import is_named
from rogueboard.systems.spells.components import (
    ATTACKED,
    IS_SHIELDED,
    ON_PIECE,
    REACTION,
    AbilityDef,
    AbilityRound,
    EffectContext,
)
from rogueboard.systems.spells.effects.common import capped_piece_value, emit_piece_event, value_to_owner
from rogueboard.systems.spells.effects.effect import NEW, Effect
from rogueboard.systems.spells.effects.keys import TURNS
from rogueboard.systems.spells.resolve import apply_effect

WARD = NEW.event("ward")

_BEFORE_THE_BLOW = 1 << ATTACKED | 1 << REACTION  # The triggers that fire before a move lands


@kernel
def make_invulnerable(w: World, piece: int, turns: int) -> None:
    """Make the piece invulnerable for that many turns, unless it already is for longer."""
    turns_left = Invulnerable(w, piece).turns if has(w, Invulnerable, piece) else 0
    Invulnerable(w, piece).turns = max(turns, turns_left)
    mark(w, Invulnerable, piece, True)
    emit_piece_event(w, WARD, piece, turns)


@kernel
def shield_waiting_king(w: World) -> None:
    """Make the waiting side's king invulnerable until his turn, if abilities have left him in check."""
    waiting = SideInfo(w, GameState(w).side).next
    if in_check(w, waiting):
        make_invulnerable(w, Army(w, waiting).king, 1)


@inline
def comes_too_late(w: World, unit: int) -> bool:
    """Return whether another side's turn is under way, but has dealt its blow. A shield does not count that turn."""
    trigger = AbilityDef(w, EffectContext(w).ability).trigger
    if 1 << trigger & _BEFORE_THE_BLOW or (rows(w, AbilityRound) > 0 and AbilityRound(w).is_casting):
        return False
    if GameState(w).environment_phase or (rows(w, AbilityRound) > 0 and AbilityRound(w).enemies_act):
        return Unit(w, unit).side == WHITE
    return Unit(w, unit).side != GameState(w).side


@apply_effect.rule()
def shield(w: World, piece: int, row: int, commit: int) -> int:
    """Make the piece invulnerable if `commit` is set, and return the effect's value to the bots."""
    if not has(w, Piece, piece) and is_named(w, EffectContext(w).owner):
        return 0  # A character's shield is for pieces.
    if commit:
        make_invulnerable(w, piece, EffectContext(w).amount)
        if comes_too_late(w, piece):
            Invulnerable(w, piece).turns = max(Invulnerable(w, piece).turns, EffectContext(w).amount + 1)
    return value_to_owner(w, piece, capped_piece_value(w, piece) // 16)


MECHANIC = Effect(
    key="shield",
    title="Shield",
    rule=shield,
    on=ON_PIECE,
    keys=[TURNS.with_default(1)],
    boosts=True,
    worth=30,
    changes_in_place=True,
    status_bit=IS_SHIELDED,
    always_installed=True,
    columns=[Invulnerable],
    rule_text="she makes {it} invulnerable for {turns}",
    self_text="she is invulnerable for {turns}",
    passive_text="she is invulnerable",
    sentences={"ward": "{who} on {target} is invulnerable for {turns}"},
    unit_marks=[UnitMark("warded", "^", "It cannot be taken while the barrier lasts.", Invulnerable, priority=2)],
)
