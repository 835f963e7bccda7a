"""A scenario with a bot in every seat, which plays its games in chunks."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.columns import Scratch
from rogueboard.ecs.events import LOG_COUNT, EventCount, EventLog
from rogueboard.ecs.jit.linker import Progress
from rogueboard.ecs.kernels import AnyKernel
from rogueboard.ecs.world import Rows, World
from rogueboard.scenarios import modes
from rogueboard.scenarios.batch.result_rows import ResultRows, TableLabels
from rogueboard.scenarios.batch_player import PYTHON_BOT, BatchPlayer, Halted, PythonBot
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.config.scenario_base import HUMAN, MAX_SEED, ScenarioBase
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.mods import discovery
from rogueboard.systems.ai.components import GameResult, StopFlag
from rogueboard.systems.ai.game_stats import LeadTracker, Timeline
from rogueboard.systems.board.batch_stats import LossCount
from rogueboard.systems.board.components import DeathHeatmap
from rogueboard.systems.duel.components import MoveUsage
from rogueboard.systems.spells.components import AbilityUses

LARGEST_CHUNK = 8192
TIMELINE_POINTS = 300

Bot = str | PythonBot | None

_COUNTER_COLUMNS = {
    "events": EventCount,
    "uses": AbilityUses,
    "usage": MoveUsage,
    "timeline": Timeline,
    "deaths": DeathHeatmap,
    "losses": LossCount,
}


@dataclass(frozen=True)
class Chunk:
    """Consecutive games of one job. `results` has their rows, as `ResultRows` lays them out, and `counts` totals."""

    first: int
    results: Rows
    counts: dict[str, NDArray[np.int64]]

    @property
    def end(self) -> int:
        """The index after the chunk's last game."""
        return self.first + len(self.results)


@dataclass(frozen=True)
class BatchJob:
    """A scenario, and the name of the bot that plays each side."""

    scenario: ScenarioBase
    bots: dict[str, str]
    warnings: list[str]
    python_bot: PythonBot | None = None  # The user's own function, in each PYTHON_BOT seat
    keeps_history: bool = False  # Whether to count the timeline and the deaths, which a report shows
    seed_offset: int = 0  # Added to the seed, so that its games are not paired with another job's

    @classmethod
    def fill(cls, scenario: ScenarioBase, bot: Bot = None) -> "BatchJob":
        """Return a job with the bot in every human's seat. Raises ScenarioError."""
        scenario.prepare_batch()
        python_bot = bot if callable(bot) else None
        warnings = scenario.warnings()
        if python_bot and (refusal := modes.mode_of(scenario).batch.python_bot_refusal):
            raise ScenarioError(f"{scenario.name}: {refusal}")
        name = PYTHON_BOT if python_bot else scenario.bot(str(bot or scenario.default_bot), "white")
        if bot and not scenario.has_human:
            warnings.append(f"no seat is a human's, so {name} takes none")
        bots = {side: name if player == HUMAN else player for side, player in scenario.seats.items()}
        return cls(scenario, bots, warnings, python_bot)

    def describe(self) -> dict[str, Any]:
        """Return everything that decides its games, except a Python bot, as plain data."""
        return {
            "scenario": self.scenario.name,
            "settings": self.scenario.resolved,
            "bots": self.bots,
            "keeps_history": self.keeps_history,
            "seed_offset": self.seed_offset,
            "mods": discovery.pack_for_worker(self.scenario.resolved, self.bots.values()),
        }

    @classmethod
    def from_description(cls, description: dict[str, Any], python_bot: PythonBot | None = None) -> "BatchJob":
        """Rebuild a job, on a worker, from what `describe` returned."""
        discovery.unpack_on_worker(description["mods"])
        scenario = modes.build_scenario(ScenarioSource(description["scenario"], description["settings"]))
        return cls(
            scenario, description["bots"], [], python_bot, description["keeps_history"], description["seed_offset"]
        )

    @property
    def is_slow(self) -> bool:
        """Whether its games take so long that a batch should be small by default."""
        return bool(self.python_bot) or self.scenario.is_slow(self.bots.values())

    @cached_property
    def player(self) -> BatchPlayer[Any]:
        """The object that plays and reads this kind of game."""
        return modes.mode_of(self.scenario).batch(self.scenario, self.bots, self.python_bot)

    @cached_property
    def records(self) -> ResultRows:
        """The format of this job's result rows."""
        return ResultRows(self.player)

    def seed(self, seed: int) -> int:
        """Return the seed that its games use in a study with that seed."""
        return (seed + self.seed_offset) % (MAX_SEED + 1)

    def table_labels(self, seed: int) -> TableLabels:
        """Return the labels of its table of games, in a study with that seed."""
        return TableLabels(
            kind=type(self.player),
            seed=self.seed(seed),
            keeps_history=self.keeps_history,
            causes=dict(self.player.causes),
            unit_kinds=self.player.unit_kinds,
            tile_names=self.player.tile_names,
        )

    def compile(self, progress: Progress | None, *extra: AnyKernel) -> None:
        """Compile the scenario's rules and this job's bots."""
        self.scenario.compile(progress, *extra, bots=self.bots.values())

    def world(self, workspace: dict[type[Scratch], int] | None = None) -> World:
        """Return a world with the bots seated. By default it has the scratch columns that `play` needs."""
        workspace = workspace or {GameResult: LARGEST_CHUNK, StopFlag: 1} | self.records.workspace(LARGEST_CHUNK)
        if self.keeps_history:
            workspace |= {LeadTracker: 1, Timeline: TIMELINE_POINTS, DeathHeatmap: self.player.heatmap_size}
        world = self.scenario.seated_world(self.bots, workspace)
        if self.keeps_history:
            LeadTracker(world).stride = self.player.timeline_stride
        return world

    def play(self, world: World, seed: int, first: int, count: int) -> Chunk | None:
        """Play `count` games from number `first`. Return None if the batch was stopped meanwhile."""
        counters = {
            name: world.columns[column].view(np.int64)
            for name, column in _COUNTER_COLUMNS.items()
            if column in world.columns
        }
        for counter in counters.values():
            counter[:] = 0
        EventLog(world).mode = LOG_COUNT
        self.records.start(world, count)
        try:
            results, own_counts = self.player.play(world, self.seed(seed), range(first, first + count))
        except Halted:
            return None
        counts = {name: counter.copy() for name, counter in counters.items()} | dict(own_counts)
        return Chunk(first, self.records.read(world, results), counts)
