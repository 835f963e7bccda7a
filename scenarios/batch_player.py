"""How a kind of game takes part in a batch: how its games are played, and what its results are called."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs import rng, scheduler
from rogueboard.ecs.events import EVENT_CAUSES
from rogueboard.ecs.world import Rows, World
from rogueboard.scenarios.config.scenario_base import ScenarioBase
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.session import Session, WorldSession
from rogueboard.scenarios.view import BoardInfo
from rogueboard.systems.ai.components import GameResult, StopFlag
from rogueboard.systems.ai.selfplay import begin_game, play_games, record_result, step_game_kernel
from rogueboard.systems.board.components import GameState
from rogueboard.systems.board.events import TIMEOUT

PYTHON_BOT = "python"  # The name in a seat that the user's function plays

PythonBot = Callable[..., Any]
Counts = Mapping[str, NDArray[np.int64]]  # Totals over a batch's games, by the counter's name

ScenarioT = TypeVar("ScenarioT", bound=ScenarioBase)


class Halted(Exception):
    """The batch was stopped in the middle of a game."""


@dataclass(frozen=True)
class ResultColumn:
    """A numeric column of the table of games. It shows one `field` of `GameResult`, and `title` labels its mean."""

    name: str
    field: str
    title: str


TURNS = ResultColumn("turns", "turns", "Turns")
FRAMES = ResultColumn("turns", "turns", "Frames")
STEPS = ResultColumn("steps", "steps", "Steps")
PIECES_LOST = ResultColumn("pieces_lost", "pieces_lost", "Pieces lost")


class StageTotals(NamedTuple):
    """Totals over all attempts at one stage. `moves` and `pieces_lost` are None unless it is played on a board."""

    stage: str
    title: str
    world: str
    reached: int
    attempts: int
    wins: int
    undecided: int
    moves: int | None
    pieces_lost: int | None


class RouteTotals(NamedTuple):
    """Totals over the runs that `reached` one step of the route. `army` is the worth in pawns that they brought."""

    world: str
    title: str
    is_boss: bool
    reached: int
    wins: int
    deaths: int
    moves: int
    pieces_lost: int
    army: int
    rating: int


class BatchPlayer(ABC, Generic[ScenarioT]):
    """Plays a scenario's games between `bots`, and reads their counters. Each kind of game has a subclass.

    The class attributes describe the kind, so they also serve for a stored result. A method that reads something which
    the kind does not have returns an empty value.
    """

    columns: ClassVar[tuple[ResultColumn, ...]] = TURNS, STEPS, PIECES_LOST
    history_columns: ClassVar[tuple[str, ...]] = ()  # More fields of GameResult, shown if the batch keeps a history
    detail_columns: ClassVar[tuple[str, ...]] = ("timed_out",)  # The table's last columns

    game_noun: ClassVar[str] = "game"  # What one row of the table is
    turn_noun: ClassVar[str] = "turn"  # What the column `turns` counts
    step_noun: ClassVar[str] = "move"  # What the column `steps` counts
    skill_levels: ClassVar[tuple[str, ...]] = "elo-800", "elo-1200", "elo-1800"  # Bots to compare, from the weakest

    default_games: ClassVar[int | None] = None  # If set, it replaces every study's own default.
    has_history: ClassVar[bool] = True  # Whether a report can show how its games went, and replay some
    timeline_stride: ClassVar[int] = 1  # The turns between two points of the timeline
    records_games: ClassVar[bool] = False  # Whether the world records each game's fingerprint, killer and spawns
    python_bot_refusal: ClassVar[str] = ""  # Why a Python function cannot take a seat, if it cannot

    def __init__(self, scenario: ScenarioT, bots: Mapping[str, str], python_bot: PythonBot | None = None) -> None:
        self.scenario, self.bots, self.python_bot = scenario, bots, python_bot

    @classmethod
    def column_for(cls, field: str) -> ResultColumn | None:
        """Return the column that shows a field of `GameResult`, if there is one."""
        return next((column for column in cls.columns if column.field == field), None)

    # Playing

    @abstractmethod
    def play(self, world: World, seed: int, games: range) -> tuple[Rows, Counts]:
        """Play the games. Return a `GameResult` for each, and any counters that the world lacks. Raises Halted."""

    @abstractmethod
    def rerun(self, seed: int, index: int) -> Session[Any, Any]:
        """Play one game of the batch again, as a session that can be watched."""

    def report_replay(self, seed: int, index: int, steps: int) -> Any:
        """Return the replay of a game that took `steps` steps, or None if it is too large for a report.

        Raises FileError.
        """
        return self.rerun(seed, index).replay()

    @property
    def report_replay_is_whole(self) -> bool:
        """Whether `report_replay` leaves nothing out."""
        return True

    @property
    def duel_scenario(self) -> Any:
        """The `DuelScenario` by which its duels are fought, or None if it has none."""
        return None

    # Names and sizes, for reports

    @property
    def board(self) -> BoardInfo | None:
        """The board that all its games are played on."""
        return None

    @property
    def causes(self) -> dict[int, str]:
        """The names of the causes of events and endings, by code."""
        return EVENT_CAUSES

    @property
    def unit_kinds(self) -> Sequence[str]:
        """The names of the kinds of unit, by code."""
        return ()

    @property
    def tile_names(self) -> Mapping[int, str]:
        """The names of the tiles where enemies may spawn, by index."""
        return {}

    @property
    def enemy_count(self) -> int:
        """The most enemies that can spawn in one game."""
        return 0

    @property
    def heatmap_size(self) -> int:
        """The number of places at which deaths are counted."""
        return 0

    @property
    def unused_tables(self) -> list[tuple[str, str]]:
        """The keys of the tables among its resolved settings that no game uses, such as ("enemy", "archer")."""
        return []

    # Reading results

    def timed_out(self, world: World, results: Rows) -> NDArray[np.bool_]:
        """Return whether each game ran out of time."""
        return np.asarray(results["reason"] == TIMEOUT)

    def turns_played(self, game: Any) -> int | None:
        """Return the `turns` of a game from `rerun`, or None if the session does not keep that count."""
        return None

    def heatmap_grid(self, deaths: NDArray[np.int64]) -> NDArray[np.int64]:
        """Arrange the rows of `DeathHeatmap` in ranks and files. By default they form a single rank."""
        return deaths[None]

    def ability_uses(self, counts: Counts) -> dict[str, int]:
        """Return how often each ability or move was used."""
        return {}

    def unused_abilities(self, counts: Counts) -> list[str]:
        """Return the abilities that never fired, though a character that can come into play has them."""
        return []

    def damage(self, counts: Counts) -> dict[str, dict[str, float]]:
        """Return the damage dealt, by side and then by move."""
        return {}

    def run_ends(self, counts: Counts) -> list[dict[str, int]]:
        """Return, for each run of a career, how many careers ended it in each way."""
        return []

    def stage_totals(self, counts: Counts) -> list[StageTotals]:
        """Return the totals of each stage of a campaign."""
        return []

    def route_totals(self, counts: Counts) -> list[RouteTotals]:
        """Return the totals of each step of a roguelike run."""
        return []


class WorldBatchPlayer(BatchPlayer[ScenarioT]):
    """Plays games that each fit in one world. Unless a Python bot has a seat, a chunk is one compiled call."""

    history_columns = "lead_changes", "margin"
    records_games = True

    def play(self, world: World, seed: int, games: range) -> tuple[Rows, Counts]:
        """Play the games on the world, and return a `GameResult` for each. Raises Halted."""
        if self.python_bot:
            self._play_from_python(self.python_bot, world, seed, games)
        elif not play_games(world, seed, games.start, len(games)):
            raise Halted
        return world.columns[GameResult][: len(games)], {}

    def turns_played(self, game: WorldSession[Any, Any]) -> int:
        """Return the number of turns that the game has taken."""
        return int(GameState(game.world).turn)

    @abstractmethod
    def _start(self, seed: int, index: int) -> WorldSession[Any, Any]:
        """Return that game of the batch, before its first move."""

    @abstractmethod
    def _choose(self, python_bot: PythonBot, copy: Any, world: World) -> int:
        """Return the code of the next action in `world`. The Python bot is shown `copy`, which is overwritten."""

    def _copy_for_bot(self, index: int) -> Any:
        """Return a session to show to the Python bot, so that nothing that it does can change the real game."""
        copy = self._start(0, 0)
        copy.index = index
        return copy

    def chooser(self, python_bot: PythonBot, world: World) -> Callable[[int], int]:
        """Return a function that takes a game's index, and returns the next action in the world.

        It asks the Python bot or the seated one, whichever must decide. It raises IllegalAction.
        """
        copy = self._copy_for_bot(0)

        def choose(index: int) -> int:
            copy.index = index
            try:
                return self._choose(python_bot, copy, world)
            except IllegalAction as error:
                name = getattr(python_bot, "__name__", PYTHON_BOT)
                raise IllegalAction(f"{name}, in game {index}: {error}") from None

        return choose

    def _play_from_python(self, python_bot: PythonBot, world: World, seed: int, games: range) -> None:
        """Play the games as `play_games` would, but one step at a time. Raises Halted."""
        choose = self.chooser(python_bot, world)
        for row, index in enumerate(games):
            begin_game(world, seed, index)
            while not scheduler.SchedulerState(world).over:
                action = choose(index)
                if StopFlag(world).now:
                    raise Halted
                step_game_kernel(world, action)
            record_result(world, row)


def reseed_copy(copy: WorldSession[Any, Any]) -> None:
    """Give a bot's copy of a game a seed of its own, so that the bot foresees no random draw.

    The seed is a hash of the real one and of the decision's number, so every batch repeats.
    """
    moment = f"{rng.RngState(copy.world).game} {scheduler.SchedulerState(copy.world).decisions}"
    copy.seed = int.from_bytes(hashlib.blake2b(moment.encode(), digest_size=7).digest())
    rng.seed_game(copy.world, copy.seed, 0)
