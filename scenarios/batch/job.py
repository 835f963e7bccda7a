"""A scenario with a bot in every seat, and a run of its games."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.columns import Scratch
from rogueboard.ecs.events import EVENT_CAUSES, LOG_COUNT, EventCount, EventLog, cause_names
from rogueboard.ecs.jit.linker import Progress
from rogueboard.ecs.kernels import AnyKernel
from rogueboard.ecs.world import Rows, World
from rogueboard.scenarios import modes
from rogueboard.scenarios.arena.headless import Halted
from rogueboard.scenarios.batch.python_bot import PYTHON_BOT, play_with_python_bot
from rogueboard.scenarios.batch.result_rows import ResultRows
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.campaign.batch_play import play_campaigns
from rogueboard.scenarios.campaign.scenario import CampaignScenario
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.config.scenario_base import HUMAN, MAX_SEED, ScenarioBase
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.mods import discovery
from rogueboard.scenarios.souls.batch_play import play_careers
from rogueboard.scenarios.souls.scenario import RunScenario
from rogueboard.systems.ai.components import GameResult, StopFlag
from rogueboard.systems.ai.game_stats import LeadTracker, Timeline
from rogueboard.systems.ai.selfplay import play_games
from rogueboard.systems.board.batch_stats import LossCount
from rogueboard.systems.board.components import DeathHeatmap
from rogueboard.systems.duel.components import FPS, MoveUsage
from rogueboard.systems.duel.referee import HEATMAP_STRIPS
from rogueboard.systems.spells.components import AbilityUses

LARGEST_CHUNK = 8192
TIMELINE_POINTS = 300  # Of a timeline

Bot = str | Callable[..., Any] | None

_COUNTER_COLUMNS = {
    "events": EventCount,
    "uses": AbilityUses,
    "usage": MoveUsage,
    "timeline": Timeline,
    "graves": DeathHeatmap,
    "losses": LossCount,
}


@dataclass(frozen=True)
class Chunk:
    """Consecutive games of one lineup. `results` has their rows, as `ResultRows` lays them out, and `counts` sums."""

    first: int
    results: Rows
    counts: dict[str, NDArray[np.int64]]

    @property
    def end(self) -> int:
        return self.first + len(self.results)


@dataclass(frozen=True)
class BatchJob:
    scenario: ScenarioBase
    bots: dict[str, str]
    warnings: list[str]
    python_bot: Callable[..., Any] | None = None  # The user's own function, in each PYTHON_BOT seat
    chronicled: bool = False  # Whether to keep what a report needs
    shift: int = 0  # Added to the seed, so that its games are not paired with another lineup's

    @classmethod
    def fill(cls, scenario: ScenarioBase, bot: Bot = None) -> "BatchJob":
        """Seat the bot wherever the scenario has a human."""
        scenario.prepare_batch()
        guest, doubts = bot if callable(bot) else None, scenario.warnings()
        if guest and isinstance(scenario, RunScenario):
            raise ScenarioError(
                f"{scenario.name}: a function can fight one boss, as in souls/watcher, but not a whole run"
            )
        if guest and isinstance(scenario, CampaignScenario):
            raise ScenarioError(f"{scenario.name}: a function can play one campaign.stage, but not a whole campaign")
        name = PYTHON_BOT if guest else scenario.bot(str(bot or scenario.default_bot), "white")
        if bot and not scenario.has_human:
            doubts.append(f"no seat is a human's, so {name} takes none")
        bots = {side: name if player == HUMAN else player for side, player in scenario.seats.items()}
        return cls(scenario, bots, doubts, guest)

    def describe(self) -> dict[str, Any]:
        """All that decides its games, as plain data."""
        facts: dict[str, Any] = {"bots": self.bots, "chronicled": self.chronicled, "shift": self.shift}
        facts["mods"] = discovery.pack_for_worker(self.scenario.resolved, self.bots.values())
        return {"scenario": self.scenario.name, "settings": self.scenario.resolved, **facts}

    @classmethod
    def from_description(cls, facts: dict[str, Any], guest: Callable[..., Any] | None = None) -> "BatchJob":
        discovery.unpack_on_worker(facts["mods"])
        scenario = modes.build_scenario(ScenarioSource(facts["scenario"], facts["settings"]))
        return cls(scenario, facts["bots"], [], guest, facts["chronicled"], facts["shift"])

    @property
    def is_slow(self) -> bool:
        return bool(self.python_bot) or self.scenario.is_slow(self.bots.values())

    @property
    def causes(self) -> dict[int, str]:
        return cause_names(self.scenario.layout) if isinstance(self.scenario, BoardScenario) else EVENT_CAUSES

    @cached_property
    def records(self) -> ResultRows:
        return ResultRows(self.scenario)

    @property
    def stride(self) -> int:
        """The turns, or frames, between two points of its timeline."""
        return 1 if isinstance(self.scenario, BoardScenario) else FPS

    def seed(self, seed: int) -> int:
        return (seed + self.shift) % (MAX_SEED + 1)

    def compile(self, progress: Progress | None, *extra: AnyKernel) -> None:
        self.scenario.compile(progress, *extra, bots=self.bots.values())

    def world(self, workspace: dict[type[Scratch], int] | None = None) -> World:
        """By default, one for `play`."""
        workspace = workspace or {GameResult: LARGEST_CHUNK, StopFlag: 1} | self.records.workspace(LARGEST_CHUNK)
        if self.chronicled:
            places = self.scenario.plan.geometry.size if isinstance(self.scenario, BoardScenario) else HEATMAP_STRIPS
            workspace |= {LeadTracker: 1, Timeline: TIMELINE_POINTS, DeathHeatmap: places}
        world = self.scenario.seated_world(self.bots, workspace)
        if self.chronicled:
            LeadTracker(world).stride = self.stride
        return world

    def play(self, world: World, seed: int, first: int, count: int) -> Chunk | None:
        """None if the world was halted."""
        sums = {name: world.columns[c].view(np.int64) for name, c in _COUNTER_COLUMNS.items() if c in world.columns}
        for array in sums.values():
            array[:] = 0
        EventLog(world).mode, seed, games = LOG_COUNT, self.seed(seed), range(first, first + count)
        results = world.columns[GameResult][:count]
        self.records.start(world, count)
        try:
            if isinstance(self.scenario, CampaignScenario):
                results, tallies = play_campaigns(self.scenario, self.bots["white"], world, seed, games)
                sums = {"stages": tallies}
            elif isinstance(self.scenario, RunScenario):
                results, sums["ends"] = play_careers(self.scenario, self.bots, world, seed, games)
            elif self.python_bot:
                play_with_python_bot(self.scenario, self.bots, self.python_bot, world, seed, games)
            elif not play_games(world, seed, first, count):
                return None
        except Halted:
            return None
        return Chunk(first, self.records.read(world, results), {name: array.copy() for name, array in sums.items()})
