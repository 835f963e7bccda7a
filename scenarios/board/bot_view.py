"""The copy of a game that a bot written in Python is handed. It has dice of its own, so the bot foresees no roll."""

import hashlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rogueboard.ecs.rng import RngState, seed_game
from rogueboard.ecs.scheduler import SchedulerState
from rogueboard.ecs.world import World
from rogueboard.scenarios.errors import IllegalAction

if TYPE_CHECKING:
    from rogueboard.scenarios.arena.duel import Duel
    from rogueboard.scenarios.board.game import Game
    from rogueboard.scenarios.board.notation import Action


def ask_for_action(bot: Callable[["Game"], Any], view: "Game", world: World) -> "Action":
    """Return the bot's legal action in the world's position. `view` is overwritten. Raises IllegalAction."""
    view.set_position(world.state)
    _reseed(view)
    answer = bot(view)
    view.set_position(world.state)
    if (action := view.read_action(answer)).resigns:
        raise IllegalAction("a bot may not resign")
    return action


def ask_for_buttons(bot: Callable[["Duel", str], Any], view: "Duel", world: World, side: str) -> Any:
    """Return the buttons that the bot holds for the side in the world's frame. `view` is overwritten."""
    view.world.state[:] = world.state
    _reseed(view)
    view.restart_record()
    return bot(view, side)


def _reseed(view: "Game | Duel") -> None:
    """Give it a seed that follows from the real dice and the decision's number, so that every batch repeats."""
    moment = f"{RngState(view.world).game} {SchedulerState(view.world).decisions}"
    view.seed = int.from_bytes(hashlib.blake2b(moment.encode(), digest_size=7).digest())
    seed_game(view.world, view.seed, 0)
