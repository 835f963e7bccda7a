"""What a game, a duel, a run and a campaign have in common: each is one sitting of a scenario, with its dice."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from copy import deepcopy
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel

from rogueboard.ecs import rng, scheduler
from rogueboard.ecs.esper_adapter import EsperAdapter
from rogueboard.ecs.world import World
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.config.scenario_base import ScenarioBase, checked_seed
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.persist.files import StrPath

P = TypeVar("P", bound=ScenarioBase)


class FileHeader(BaseModel):
    """What every stored file says of where it came from."""

    scenario: str
    settings: dict[str, Any]
    seed: int

    def source(self) -> ScenarioSource:
        return ScenarioSource(self.scenario, self.settings)


class Session(ABC, Generic[P]):
    def __init__(self, scenario: P, seed: int | None, index: int) -> None:
        self.scenario, self.seed, self.index = scenario, checked_seed(seed), checked_seed(index, "game")

    @property
    def settings(self) -> dict[str, Any]:
        return deepcopy(self.scenario.resolved)

    @property
    def origin(self) -> dict[str, Any]:
        """The first fields of its files."""
        scenario = self.scenario
        return {"scenario": scenario.name, "settings": scenario.resolved, "seed": self.seed, "game": self.index}

    def save(self, path: StrPath, *, force: bool = False) -> None:
        """Write a file from which `rogueboard.restore` goes on.

        It replaces only another save, unless `force` is set. Raises FileError, leaving any older file as it was.
        """
        files.check_output(path, "save", force=force, inputs=self.scenario.source.files)
        files.write_save(path, self.to_data(), force=force)

    @abstractmethod
    def to_data(self) -> dict[str, Any]: ...


class WorldSession(Session[P]):
    """One that is played on a single world."""

    def _begin(self, world: World) -> None:
        self.world, self._through_esper = world, True
        scheduler.reset_game(world, self.seed, self.index)
        scheduler.advance(world)

    def entities(self) -> AbstractContextManager[None]:
        """Within this block its esper world is current, and its components are live views of the state."""
        return self._bridge.queried()

    def copy(self, seed: int | None = None) -> Self:
        """Return an independent copy. With a `seed`, its future chance is drawn afresh from that seed.

        A copy never touches esper unless asked for its `entities`.
        """
        twin = object.__new__(type(self))
        twin.scenario, twin.seed, twin.index = self.scenario, self.seed, self.index
        twin.world, twin._through_esper = self.world.copy(), False
        if seed is not None:
            twin.seed = checked_seed(seed)
            rng.seed_game(twin.world, twin.seed, twin.index)
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    @cached_property
    def _bridge(self) -> EsperAdapter:
        return EsperAdapter(self.world)

    def _advance(self) -> None:
        if self._through_esper:
            self._bridge.advance()
        else:
            scheduler.advance(self.world)
