"""A scenario with a bot in every seat, and a run of its games."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.columns import Workspace
from rogueboard.ecs.events import CAUSES, COUNT, Log, Tally, causes
from rogueboard.ecs.kernels import AnyKernel
from rogueboard.ecs.linker import Progress
from rogueboard.ecs.world import Rows, World
from rogueboard.scenarios import loading
from rogueboard.scenarios.arena.sparring import Halted
from rogueboard.scenarios.campaign.itinerary import Itinerary
from rogueboard.scenarios.campaign.marches import play_campaigns
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.guests import GUEST, play_with_guest
from rogueboard.scenarios.mods import shelf
from rogueboard.scenarios.playable import HUMAN, MAX_SEED, Playable
from rogueboard.scenarios.records import Records
from rogueboard.scenarios.scenario import Scenario
from rogueboard.scenarios.souls.careers import play_careers
from rogueboard.scenarios.souls.scenario import Course
from rogueboard.scenarios.sources import Source
from rogueboard.systems.ai.chronicle import Chronicle, Timeline
from rogueboard.systems.ai.components import Halt, Result
from rogueboard.systems.ai.selfplay import play_games
from rogueboard.systems.board.components import Graves
from rogueboard.systems.board.tallies import Losses
from rogueboard.systems.duel.components import FPS, Usage
from rogueboard.systems.duel.referee import STRIPS
from rogueboard.systems.spells.components import Uses

LARGEST_CHUNK = 8192
POINTS = 300  # Of a timeline

Bot = str | Callable[..., Any] | None

_COUNTED = {"events": Tally, "uses": Uses, "usage": Usage, "timeline": Timeline, "graves": Graves, "losses": Losses}


@dataclass(frozen=True)
class Chunk:
    """Consecutive games of one lineup. `results` has their rows, as `Records` lays them out, and `counts` sums."""

    first: int
    results: Rows
    counts: dict[str, NDArray[np.int64]]

    @property
    def end(self) -> int:
        return self.first + len(self.results)


@dataclass(frozen=True)
class Lineup:
    scenario: Playable
    bots: dict[str, str]
    doubts: list[str]
    guest: Callable[..., Any] | None = None  # The user's own function, in each seat that is GUEST's
    chronicled: bool = False  # Whether to keep what a report needs
    shift: int = 0  # Added to the seed, so that its games are not paired with another lineup's

    @classmethod
    def fill(cls, scenario: Playable, bot: Bot = None) -> "Lineup":
        """Seat the bot wherever the scenario has a human."""
        scenario.prepare_batch()
        guest, doubts = bot if callable(bot) else None, scenario.doubts()
        if guest and isinstance(scenario, Course):
            raise ScenarioError(
                f"{scenario.name}: a function can fight one boss, as in souls/watcher, but not a whole run"
            )
        if guest and isinstance(scenario, Itinerary):
            raise ScenarioError(f"{scenario.name}: a function can play one campaign.stage, but not a whole campaign")
        name = GUEST if guest else scenario.bot(str(bot or scenario.usual_bot), "white")
        if bot and not scenario.has_human:
            doubts.append(f"no seat is a human's, so {name} takes none")
        bots = {side: name if player == HUMAN else player for side, player in scenario.seats.items()}
        return cls(scenario, bots, doubts, guest)

    def describe(self) -> dict[str, Any]:
        """All that decides its games, as plain data."""
        facts: dict[str, Any] = {"bots": self.bots, "chronicled": self.chronicled, "shift": self.shift}
        facts["mods"] = shelf.parcel(self.scenario.resolved, self.bots.values())
        return {"scenario": self.scenario.name, "settings": self.scenario.resolved, **facts}

    @classmethod
    def described(cls, facts: dict[str, Any], guest: Callable[..., Any] | None = None) -> "Lineup":
        shelf.unpack(facts["mods"])
        scenario = loading.checked_any(Source(facts["scenario"], facts["settings"]))
        return cls(scenario, facts["bots"], [], guest, facts["chronicled"], facts["shift"])

    @property
    def is_slow(self) -> bool:
        return bool(self.guest) or self.scenario.is_slow(self.bots.values())

    @property
    def causes(self) -> dict[int, str]:
        return causes(self.scenario.layout) if isinstance(self.scenario, Scenario) else CAUSES

    @cached_property
    def records(self) -> Records:
        return Records(self.scenario)

    @property
    def stride(self) -> int:
        """The turns, or frames, between two points of its timeline."""
        return 1 if isinstance(self.scenario, Scenario) else FPS

    def seed(self, seed: int) -> int:
        return (seed + self.shift) % (MAX_SEED + 1)

    def compile(self, progress: Progress | None, *extra: AnyKernel) -> None:
        self.scenario.compile(progress, *extra, bots=self.bots.values())

    def world(self, workspace: dict[type[Workspace], int] | None = None) -> World:
        """By default, one for `play`."""
        workspace = workspace or {Result: LARGEST_CHUNK, Halt: 1} | self.records.workspace(LARGEST_CHUNK)
        if self.chronicled:
            places = self.scenario.plan.geometry.size if isinstance(self.scenario, Scenario) else STRIPS
            workspace |= {Chronicle: 1, Timeline: POINTS, Graves: places}
        world = self.scenario.seated_world(self.bots, workspace)
        if self.chronicled:
            Chronicle(world).stride = self.stride
        return world

    def play(self, world: World, seed: int, first: int, count: int) -> Chunk | None:
        """None if the world was halted."""
        sums = {name: world.columns[c].view(np.int64) for name, c in _COUNTED.items() if c in world.columns}
        for array in sums.values():
            array[:] = 0
        Log(world).mode, seed, games = COUNT, self.seed(seed), range(first, first + count)
        results = world.columns[Result][:count]
        self.records.start(world, count)
        try:
            if isinstance(self.scenario, Itinerary):
                results, tallies = play_campaigns(self.scenario, self.bots["white"], world, seed, games)
                sums = {"stages": tallies}
            elif isinstance(self.scenario, Course):
                results, sums["ends"] = play_careers(self.scenario, self.bots, world, seed, games)
            elif self.guest:
                play_with_guest(self.scenario, self.bots, self.guest, world, seed, games)
            elif not play_games(world, seed, first, count):
                return None
        except Halted:
            return None
        return Chunk(first, self.records.read(world, results), {name: array.copy() for name, array in sums.items()})
