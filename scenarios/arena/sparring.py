"""One boss fight after another between bots, on one world, as a batch of runs needs them."""

from collections.abc import Mapping

from rogueboard.ecs.world import Rows, World
from rogueboard.scenarios.arena.encounter import Aftermath, Encounter
from rogueboard.scenarios.arena.scenario import Arena
from rogueboard.scenarios.observer import read_outcome
from rogueboard.scenarios.scene import Outcome
from rogueboard.systems.ai.components import Halt, Result
from rogueboard.systems.ai.selfplay import play_games


class Halted(Exception):
    """The batch was stopped in the middle of a fight."""


class Sparring:
    """Its fights are those of a `Duel` with the same seed, index and encounter. Each thread needs its own."""

    def __init__(self, arena: Arena, seats: Mapping[str, str], world: World | None = None) -> None:
        self.arena, self.seats = arena, seats
        self.world = world or arena.seated_world(seats, {Result: 1, Halt: 1})

    def fight(self, encounter: Encounter, seed: int, index: int) -> tuple[Outcome, Aftermath, Rows]:
        """The last is its one row of Result."""
        self.arena.restage(self.world, self.seats, encounter=encounter)
        if not play_games(self.world, seed, index, 1):
            raise Halted
        outcome = read_outcome(self.world)
        assert outcome
        return outcome, Aftermath.of(self.world), self.world.columns[Result][:1].copy()
