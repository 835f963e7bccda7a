"""Makes the boards of a run's ways on another thread, while the player reads the map."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from rogueboard.renderers.window.board import history
from rogueboard.renderers.window.jobs import Jobs
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.errors import RogueboardError, ScenarioError
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.scenarios.view import BoardInfo


class BoardDealer:
    """Deals the boards for one choice of way, one after another. They depend on the army, so make a new one each time.

    `boss` is the board of the world's boss, as it would be for the present army.
    """

    def __init__(self, jobs: Jobs, run: RogueRun, wanted: Callable[[], str]) -> None:
        """Prepare to deal. `wanted` returns the key of the way to deal next, if it is still to be dealt."""
        self._jobs, self._run, self._wanted = jobs, run.copy(), wanted
        self.games: dict[str, Game] = {}
        self.errors: dict[str, str] = {}  # For each way whose board cannot be made
        self.boss: BoardInfo | None = None
        self.compiling: tuple[int, int] | None = None
        self._waiting = list(run.view().ways)

    def deal_next(self) -> None:
        """Start on the next board. Each one that is finished starts another."""
        if self._waiting:
            key = self._wanted() if self._wanted() in self._waiting else self._waiting[0]
            self._waiting.remove(key)
            self._jobs.start(partial(self._deal, key), partial(self._keep, key), partial(self._fail, key))
        else:
            self._jobs.start(self._look_ahead)

    def _deal(self, key: str) -> Game:
        """Return a way's game, with the slow part of opening its screen done."""
        game = self._run.make_board(key, self._report)
        history.prepare(game)
        return game

    def _report(self, done: int, total: int) -> None:
        self.compiling = (done, total) if done < total else None

    def _keep(self, key: str, game: Game) -> None:
        self.games[key], self.compiling = game, None
        self.deal_next()

    def _fail(self, key: str, error: RogueboardError) -> None:
        self.errors[key], self.compiling = str(error), None
        self.deal_next()

    def _look_ahead(self) -> None:
        """Set `boss` if the world has one, and then compile the rules of every later board."""
        run = self._run
        world = run.state.ways[0].world
        if run.scenario.table.world[world].boss:
            with suppress(ScenarioError):  # This army may need a shuffled first rank.
                self.boss = run.scenario.boss_board(world, run.state.army, run.state.relics).stage
        run.scenario.compile()
