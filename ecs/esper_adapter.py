"""The esper face of a live game: systems as processors, and components as views onto the columns."""

import itertools
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager

import esper

from rogueboard.ecs.columns import Component
from rogueboard.ecs.scheduler import SCHEDULE, step_system
from rogueboard.ecs.world import World

_lock = threading.RLock()  # esper's current world is one global for all threads.
_world_ids = itertools.count()
_abandoned: list[str] = []


class EsperWorld:
    """A private esper world. It is current inside `entered`, and is deleted some time after this object."""

    def __init__(self) -> None:
        self.name = f"rogueboard-{next(_world_ids)}"
        with self.entered():
            # The collector may strike on any thread, inside any world, so it only leaves a note.
            weakref.finalize(self, _abandoned.append, self.name)

    @contextmanager
    def entered(self) -> Iterator[None]:
        with _lock:
            outer = esper.current_world
            esper.switch_world(self.name)
            while _abandoned:
                esper.delete_world(_abandoned.pop())
            try:
                yield
            finally:
                esper.switch_world(outer)


class SystemProcessor(esper.Processor):
    """One system of the schedule. esper keys processors by class, so each gets a subclass of its own name."""

    def __init__(self, world: World, index: int) -> None:
        self.world, self.index = world, index
        self.goes_on = False

    def process(self) -> None:
        self.goes_on = step_system(self.world, self.index)


class EsperAdapter(EsperWorld):
    def __init__(self, world: World) -> None:
        super().__init__()
        self._world = world
        self._entities: list[int] = []
        self._shown: dict[type[Component], set[int]] = {c: set() for c in world.presence if issubclass(c, Component)}
        rules = world.layout.rules[SCHEDULE]
        self._systems = [type(rule.name, (SystemProcessor,), {})(world, index) for index, rule in enumerate(rules)]
        with self.entered():
            for system in self._systems:
                esper.add_processor(system, priority=-system.index)

    def advance(self) -> None:
        """Step the game with `esper.process()` until someone must decide."""
        with self.entered():
            esper.process()
            while self._systems[-1].goes_on:
                esper.process()
            if self._entities:
                self._refresh()

    @contextmanager
    def queried(self) -> Iterator[None]:
        """Make this world current, with membership that matches the presence bits. Entity n + 1 is row n."""
        with self.entered():
            self._refresh()
            yield

    def _refresh(self) -> None:
        for component, shown in self._shown.items():
            while len(self._entities) < len(self._world.columns[component]):
                self._entities.append(esper.create_entity())
            present = set(self._world.entities(component).tolist())
            for row in present - shown:
                esper.add_component(self._entities[row], component(self._world, row))
            for row in shown - present:
                esper.remove_component(self._entities[row], component)
            self._shown[component] = present
