"""Setting and running a game's chess clock, and the result when it runs out."""

from typing import TYPE_CHECKING

from rogueboard.scenarios.board.notation import DRAW_ON_TIME, LOSS_ON_TIME, Action
from rogueboard.scenarios.clock import Clock
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.systems.board.components import GameState

if TYPE_CHECKING:
    from rogueboard.scenarios.board.game import Game


def set_clock(game: "Game", control: str) -> None:
    """Give each human a clock with a time control such as "5+3", or none with "". Raises IllegalAction.

    A bot has none, since its moves must not depend on the machine's speed.
    """
    if not game.can_be_timed:
        raise IllegalAction("only a game between two armies can have a clock")
    if game.clock and game.clock.has_started:
        raise IllegalAction("the clock has started, so it cannot be changed")
    humans = [side for side, player in game.scenario.seats.items() if player == HUMAN]
    game.clock = Clock.of(control, humans) if control else None


def timed_side(game: "Game") -> str | None:
    """Return the side whose clock runs now, if any. It stands still during a duel."""
    if not (game.clock and game.clock.has_started and game.can_be_timed) or GameState(game.world).chance_node:
        return None
    return game.to_move if game.to_move in game.clock.left else None


def run_clock(game: "Game", seconds: float) -> Action | None:
    """Take the seconds off the running clock. If that empties it, return the action that must then be played."""
    if not (game.clock and (side := timed_side(game))):
        return None
    game.clock = game.clock.run(side, seconds)
    return None if game.clock.left[side] else time_forfeit(game)


def time_forfeit(game: "Game") -> Action:
    """Return the action for running out of time: a loss, or a draw against a lone king that can never win."""
    stage = game.scenario.stage
    if game.scenario.mods or stage.boss or stage.duels or stage.abilities or game.scene().status.goals:
        return LOSS_ON_TIME
    opponents = [unit.kind for unit in game.units() if unit.side != game.to_move]
    return DRAW_ON_TIME if opponents == ["king"] else LOSS_ON_TIME
