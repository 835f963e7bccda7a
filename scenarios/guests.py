"""Games of a batch in which a user's Python function has a seat."""

from collections.abc import Callable, Mapping
from typing import Any

from rogueboard.ecs import driver
from rogueboard.ecs.world import World
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.scenario import Arena
from rogueboard.scenarios.arena.sparring import Halted
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.game import Game
from rogueboard.scenarios.playable import HUMAN, Playable
from rogueboard.scenarios.scenario import Scenario
from rogueboard.systems.ai.bots import think
from rogueboard.systems.ai.components import Halt, Seat
from rogueboard.systems.ai.selfplay import close_game, open_game, play_on
from rogueboard.systems.board.components import SIDES, Match

GUEST = "python"

Guest = Callable[..., Any]


def play_with_guest(
    scenario: Playable, bots: Mapping[str, str], guest: Guest, world: World, seed: int, games: range
) -> None:
    """Like `play_games`. The function is shown a copy, so nothing that it does can change the game. Raises Halted."""
    shown = stand_in(scenario, bots, seed, 0)
    for row, shown.index in enumerate(games):
        open_game(world, seed, shown.index)
        while not driver.Flow(world).over:
            try:
                action = (
                    _buttons(shown, guest, world) if isinstance(shown, Duel) else _action(shown, bots, guest, world)
                )
            except IllegalAction as error:
                raise IllegalAction(f"{getattr(guest, '__name__', GUEST)}, in game {shown.index}: {error}") from None
            if Halt(world).now:
                raise Halted
            play_on(world, action)
        close_game(world, row)


def stand_in(scenario: Playable, bots: Mapping[str, str], seed: int, index: int) -> Game | Duel:
    """That game of the batch, before its first move."""
    if isinstance(scenario, Scenario):
        return Game(scenario, seed, index).copy()
    assert isinstance(scenario, Arena)
    duel = Duel(scenario, seed, index, bots).copy()
    duel.seats = {side: HUMAN if bot == GUEST else bot for side, bot in bots.items()}
    return duel


def _action(shown: Game, bots: Mapping[str, str], guest: Guest, world: World) -> int:
    side = driver.decider(world)
    if bots[SIDES[side]] != GUEST or Match(world).gamble:
        return think(world, Seat(world, side).bot)
    shown.stand_at(world.state)
    answer = guest(shown)
    shown.stand_at(world.state)
    if (action := shown.read_action(answer)).resigns:
        raise IllegalAction("a batch is played to its end, so nobody may resign")
    return action.code


def _buttons(shown: Duel, guest: Guest, world: World) -> int:
    held = {}
    for side in (side for side, player in shown.seats.items() if player == HUMAN):
        shown.world.state[:] = world.state
        held[side] = guest(shown, side)
    return think(world, Seat(world).bot) | shown.read_buttons(**held)
