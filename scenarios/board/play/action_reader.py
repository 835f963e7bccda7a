"""Finds the legal action that a player means, in any phase of a game."""

from typing import TYPE_CHECKING

from rogueboard.scenarios.board import notation
from rogueboard.scenarios.board.notation import Action, decode_action
from rogueboard.scenarios.board.play.time_control import time_forfeit
from rogueboard.scenarios.board.preview import Previewer
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.systems.board.turn import is_ordinary_turn

if TYPE_CHECKING:
    from rogueboard.scenarios.board.game import Game


def read_action(game: "Game", previewer: Previewer, action: str | Action, strict: bool) -> Action:
    """Return the legal action that this names: a move, a duel's result, a resignation or a loss on time."""
    if outcome := game.outcome:
        raise IllegalAction(f"{action}: the game is over ({outcome.reason})")
    builder = game.scenario.builder
    if str(action) == notation.TIME_FORFEIT and game.can_be_timed:
        return time_forfeit(game)
    if str(action).strip().lower() in ("resign", "resigns"):
        if len(builder.sides) > 2 and not is_ordinary_turn(game.world):
            raise IllegalAction("resign: with four sides, you may resign only at the start of your turn")
        return notation.RESIGN
    if duel := game.duel:
        return game.pending_duel.read_result(str(action), duel)
    if (
        isinstance(action, Action)
        and action.code in previewer.offers()
        and action == decode_action(action.code, builder)
    ):
        return action
    legal = game.legal_actions()
    allows_null_moves = game.scenario.resolved.get("chess", {}).get("null_moves")
    if allows_null_moves and is_ordinary_turn(game.world) and not game.scene().status.check:
        legal.append(notation.PASS)
    first, *others = notation.parse_action(str(action), legal, game.scene(), previewer, strict)
    if others and any(event.kind in ("promotion", "duel") for event in game.preview(first)):
        raise IllegalAction(f"{action}: say what the pawn becomes, as in {first}")
    return first
