"""Ignore check lets a king's side leave her under attack. That side loses only when she is taken."""

from rogueboard.ecs.events import NOBODY, NOWHERE
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import has, mark
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Army, Board, Capturable, HasCaptureEffect, Royal
from rogueboard.systems.chess.attacks import is_attacked, king_tile
from rogueboard.systems.spells.characters import emit_ability
from rogueboard.systems.spells.components import NONE, ONCE, Character, CharacterDef, EffectContext
from rogueboard.systems.spells.effects.effect import PLAYERS, Effect
from rogueboard.systems.spells.resolve import apply_effect


@inline
def announce_ignored_check(w: World, side: int) -> None:
    """Announce the ability if the side has left its king attacked, so that a player sees why the move was allowed."""
    king = Army(w, side).king
    if has(w, Capturable, king) and has(w, Character, king) and Board(w).sides == 2:
        ability = CharacterDef(w, Character(w, king).number).ignore_check_ability
        if ability != NONE and is_attacked(w, king_tile(w, side), 1 - side):
            emit_ability(w, king, ability, NOBODY, NOWHERE)


@apply_effect.rule()
def ignore_check(w: World, nobody: int, row: int, commit: int) -> int:
    """Make a royal owner capturable, whether or not `commit` is set. The effect's value to the bots is 0."""
    owner = EffectContext(w).owner
    if has(w, Royal, owner):
        mark(w, Capturable, owner, True)
        mark(w, HasCaptureEffect, owner, True)
    return 0


MECHANIC = Effect(
    key="ignore-check",
    title="Ignore check",
    rule=ignore_check,
    on=ONCE,
    owners=PLAYERS,
    worth=0,
    trigger="always",
    check_owner=lambda table, piece: "" if piece == "king" else "only a king can ignore check",
    character_fields=lambda ability, row: {"ignore_check_ability": ability},
    rule_text="her side ignores check, and loses only when she is taken",
)
