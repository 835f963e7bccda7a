"""Asks a Python bot for an action. The bot gets a reseeded copy of the game, so it cannot foresee any roll."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rogueboard.ecs.world import World
from rogueboard.scenarios.batch_player import reseed_copy
from rogueboard.scenarios.errors import IllegalAction

if TYPE_CHECKING:
    from rogueboard.scenarios.board.game import Game
    from rogueboard.scenarios.board.notation import Action


def ask_for_action(bot: Callable[["Game"], Any], view: "Game", world: World) -> "Action":
    """Return the bot's legal action in the world's position. `view` is overwritten. Raises IllegalAction."""
    view.set_position(world.state)
    reseed_copy(view)
    answer = bot(view)
    view.set_position(world.state)
    if (action := view.read_action(answer)).resigns:
        raise IllegalAction("a bot may not resign")
    return action
