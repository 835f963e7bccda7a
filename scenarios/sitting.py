"""What a game, a duel, a run and a campaign have in common: each is one sitting of a scenario, with its dice."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager
from copy import deepcopy
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel

from rogueboard.ecs import chance, driver
from rogueboard.ecs.bridge import Bridge
from rogueboard.ecs.world import World
from rogueboard.scenarios import files
from rogueboard.scenarios.files import Name
from rogueboard.scenarios.playable import Playable, checked_seed
from rogueboard.scenarios.sources import Source

P = TypeVar("P", bound=Playable)


class Origin(BaseModel):
    """What every stored file says of where it came from."""

    scenario: str
    settings: dict[str, Any]
    seed: int

    def source(self) -> Source:
        return Source(self.scenario, self.settings)


class Sitting(ABC, Generic[P]):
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

    def save(self, path: Name, *, force: bool = False) -> None:
        """Write a file from which `rogueboard.restore` goes on.

        It replaces only another save, unless `force` is set. Raises FileError, leaving any older file as it was.
        """
        files.check_output(path, "save", force=force, inputs=self.scenario.source.files)
        files.write_save(path, self._saved(), force=force)

    @abstractmethod
    def _saved(self) -> dict[str, Any]: ...


class WorldSitting(Sitting[P]):
    """One that is played on a single world."""

    def _begin(self, world: World) -> None:
        self.world, self._through_esper = world, True
        driver.begin(world, self.seed, self.index)
        driver.advance(world)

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
            chance.seed_game(twin.world, twin.seed, twin.index)
        return twin

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    @cached_property
    def _bridge(self) -> Bridge:
        return Bridge(self.world)

    def _advance(self) -> None:
        if self._through_esper:
            self._bridge.advance()
        else:
            driver.advance(self.world)
