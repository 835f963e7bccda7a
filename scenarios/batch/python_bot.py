"""Games of a batch in which a user's Python function has a seat."""

from collections.abc import Callable, Mapping
from typing import Any

from rogueboard.ecs import scheduler
from rogueboard.ecs.world import World
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.headless import Halted
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.board.bot_view import ask_for_action, ask_for_buttons
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.scenario_base import HUMAN, ScenarioBase
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.systems.ai.bots import choose_action
from rogueboard.systems.ai.components import Seat, StopFlag
from rogueboard.systems.ai.selfplay import begin_game, record_result, step_game_kernel
from rogueboard.systems.board.components import SIDES, GameState

PYTHON_BOT = "python"

PythonBot = Callable[..., Any]


def play_with_python_bot(
    scenario: ScenarioBase, bots: Mapping[str, str], guest: PythonBot, world: World, seed: int, games: range
) -> None:
    """Like `play_games`. The function is shown a copy, so nothing that it does can change the game. Raises Halted."""
    view = make_game(scenario, bots, 0, 0)
    for row, index in enumerate(games):
        view.index = index
        begin_game(world, seed, index)
        while not scheduler.SchedulerState(world).over:
            try:
                action = (
                    _choose_buttons(view, guest, world)
                    if isinstance(view, Duel)
                    else _choose_action(view, bots, guest, world)
                )
            except IllegalAction as error:
                raise IllegalAction(f"{getattr(guest, '__name__', PYTHON_BOT)}, in game {index}: {error}") from None
            if StopFlag(world).now:
                raise Halted
            step_game_kernel(world, action)
        record_result(world, row)


def play_to_end(game: Game | Duel, bots: Mapping[str, str], guest: PythonBot | None) -> None:
    """Play a game from `make_game` as its batch does, but with a record of each step."""
    view = make_game(game.scenario, bots, 0, 0)
    view.index = game.index
    if isinstance(game, Duel):
        assert isinstance(view, Duel)
        while guest and not game.outcome:
            game.tick(**_held_buttons(view, guest, game.world))
        game.finish()
        return
    assert isinstance(view, Game)
    while side := game.to_move:
        if guest and bots[side] == PYTHON_BOT and not game.duel:
            game.step(ask_for_action(guest, view, game.world))
        else:
            game.step(game.suggest(bots[side]))


def make_game(scenario: ScenarioBase, bots: Mapping[str, str], seed: int, index: int) -> Game | Duel:
    """That game of the batch, before its first move."""
    if isinstance(scenario, BoardScenario):
        return Game(scenario, seed, index).copy()
    assert isinstance(scenario, DuelScenario)
    duel = Duel(scenario, seed, index, bots).copy()
    duel.seats = {side: HUMAN if bot == PYTHON_BOT else bot for side, bot in bots.items()}
    return duel


def _choose_action(view: Game, bots: Mapping[str, str], guest: PythonBot, world: World) -> int:
    side = scheduler.deciding_side(world)
    if bots[SIDES[side]] != PYTHON_BOT or GameState(world).chance_node:
        return choose_action(world, Seat(world, side).bot)
    return ask_for_action(guest, view, world).code


def _choose_buttons(view: Duel, guest: PythonBot, world: World) -> int:
    return choose_action(world, Seat(world).bot) | view.read_buttons(**_held_buttons(view, guest, world))


def _held_buttons(view: Duel, guest: PythonBot, world: World) -> dict[str, Any]:
    return {side: ask_for_buttons(guest, view, world, side) for side, player in view.seats.items() if player == HUMAN}
