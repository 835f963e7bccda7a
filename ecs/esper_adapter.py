"""Presents a live game to esper: systems as processors, and components as views onto the columns."""

import itertools
import threading
import weakref
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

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
            # The garbage collector may run on any thread, inside any world, so deletion is left for later.
            weakref.finalize(self, _abandoned.append, self.name)

    @contextmanager
    def entered(self) -> Iterator[None]:
        """Make this esper's current world, and restore the previous one afterwards."""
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
        self.can_continue = False

    def process(self) -> None:
        """Run this system once, and store in `can_continue` whether the schedule may go on."""
        self.can_continue = step_system(self.world, self.index)


@cache
def _processor_class(name: str, index: int) -> type[SystemProcessor]:
    """Return the subclass for a system at that place in a schedule. It is cached because making a class is slow."""
    return type(name, (SystemProcessor,), {})


class EsperAdapter(EsperWorld):
    """An esper world that steps a `World` and mirrors its components."""

    def __init__(self, world: World) -> None:
        """Register the world's systems as esper processors, in schedule order."""
        super().__init__()
        self._world = world
        self._entities: list[int] = []
        self._mirrored: dict[type[Component], set[int]] = {c: set() for c in world.presence if issubclass(c, Component)}
        rules = world.layout.rules[SCHEDULE]
        self._systems = [_processor_class(rule.name, index)(world, index) for index, rule in enumerate(rules)]
        with self.entered():
            for system in self._systems:
                esper.add_processor(system, priority=-system.index)

    def advance(self) -> None:
        """Step the game with `esper.process()` until someone must decide."""
        with self.entered():
            esper.process()
            while self._systems[-1].can_continue:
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
        """Add and remove esper's components to match the presence bits."""
        for component, mirrored in self._mirrored.items():
            while len(self._entities) < len(self._world.columns[component]):
                self._entities.append(esper.create_entity())
            present = set(self._world.entities(component).tolist())
            for row in present - mirrored:
                esper.add_component(self._entities[row], component(self._world, row))
            for row in mirrored - present:
                esper.remove_component(self._entities[row], component)
            self._mirrored[component] = present
