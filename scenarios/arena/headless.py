"""One boss fight after another between bots, on one world, as a batch of runs needs them."""

from collections.abc import Mapping

from rogueboard.ecs.world import Rows, World
from rogueboard.scenarios.arena.encounter import Encounter, EncounterResult
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.board.extract import read_outcome
from rogueboard.scenarios.view import Outcome
from rogueboard.systems.ai.components import GameResult, StopFlag
from rogueboard.systems.ai.selfplay import play_games


class Halted(Exception):
    """The batch was stopped in the middle of a fight."""


class HeadlessArena:
    """Its fights are those of a `Duel` with the same seed, index and encounter. Each thread needs its own."""

    def __init__(self, arena: DuelScenario, seats: Mapping[str, str], world: World | None = None) -> None:
        self.arena, self.seats = arena, seats
        self.world = world or arena.seated_world(seats, {GameResult: 1, StopFlag: 1})

    def fight(self, encounter: Encounter, seed: int, index: int) -> tuple[Outcome, EncounterResult, Rows]:
        """The last is its one row of Result."""
        self.arena.reset_world(self.world, self.seats, encounter=encounter)
        if not play_games(self.world, seed, index, 1):
            raise Halted
        outcome = read_outcome(self.world)
        assert outcome
        return outcome, EncounterResult.of(self.world), self.world.columns[GameResult][:1].copy()
