"""Games of a batch in which a user's Python function has a seat."""

from collections.abc import Callable, Mapping
from typing import Any

from rogueboard.ecs import driver
from rogueboard.ecs.world import World
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.scenario import Arena
from rogueboard.scenarios.arena.sparring import Halted
from rogueboard.scenarios.bot_view import ask_for_action, ask_for_buttons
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
    view = stand_in(scenario, bots, 0, 0)
    for row, index in enumerate(games):
        view.index = index
        open_game(world, seed, index)
        while not driver.Flow(world).over:
            try:
                action = _buttons(view, guest, world) if isinstance(view, Duel) else _action(view, bots, guest, world)
            except IllegalAction as error:
                raise IllegalAction(f"{getattr(guest, '__name__', GUEST)}, in game {index}: {error}") from None
            if Halt(world).now:
                raise Halted
            play_on(world, action)
        close_game(world, row)


def play_to_end(game: Game | Duel, bots: Mapping[str, str], guest: Guest | None) -> None:
    """Play a game from `stand_in` as its batch does, but with a record of each step."""
    view = stand_in(game.scenario, bots, 0, 0)
    view.index = game.index
    if isinstance(game, Duel):
        assert isinstance(view, Duel)
        while guest and not game.outcome:
            game.tick(**_held(view, guest, game.world))
        game.finish()
        return
    assert isinstance(view, Game)
    while side := game.to_move:
        if guest and bots[side] == GUEST and not game.duel:
            game.step(ask_for_action(guest, view, game.world))
        else:
            game.step(game.suggest(bots[side]))


def stand_in(scenario: Playable, bots: Mapping[str, str], seed: int, index: int) -> Game | Duel:
    """That game of the batch, before its first move."""
    if isinstance(scenario, Scenario):
        return Game(scenario, seed, index).copy()
    assert isinstance(scenario, Arena)
    duel = Duel(scenario, seed, index, bots).copy()
    duel.seats = {side: HUMAN if bot == GUEST else bot for side, bot in bots.items()}
    return duel


def _action(view: Game, bots: Mapping[str, str], guest: Guest, world: World) -> int:
    side = driver.decider(world)
    if bots[SIDES[side]] != GUEST or Match(world).gamble:
        return think(world, Seat(world, side).bot)
    return ask_for_action(guest, view, world).code


def _buttons(view: Duel, guest: Guest, world: World) -> int:
    return think(world, Seat(world).bot) | view.read_buttons(**_held(view, guest, world))


def _held(view: Duel, guest: Guest, world: World) -> dict[str, Any]:
    return {side: ask_for_buttons(guest, view, world, side) for side, player in view.seats.items() if player == HUMAN}
