"""Plays boss fights between bots with no session and no recording, as a batch of Souls runs needs them."""

from collections.abc import Mapping

from rogueboard.ecs.world import Rows, World
from rogueboard.scenarios.arena.encounter import Encounter, EncounterResult
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.batch_player import Halted
from rogueboard.scenarios.session import read_outcome
from rogueboard.scenarios.view import Outcome
from rogueboard.systems.ai.components import GameResult, StopFlag
from rogueboard.systems.ai.selfplay import play_games


class HeadlessArena:
    """Plays one fight after another on one world. Each thread needs its own.

    A fight is the same as that of a `Duel` with the same seed, index and encounter.
    """

    def __init__(self, scenario: DuelScenario, seats: Mapping[str, str], world: World | None = None) -> None:
        self.scenario, self.seats = scenario, seats
        self.world = world or scenario.seated_world(seats, {GameResult: 1, StopFlag: 1})

    def fight(self, encounter: Encounter, seed: int, index: int) -> tuple[Outcome, EncounterResult, Rows]:
        """Play a fight. Return its outcome, what the run keeps of it, and its row of `GameResult`. Raises Halted."""
        self.scenario.reset_world(self.world, self.seats, encounter=encounter)
        if not play_games(self.world, seed, index, 1):
            raise Halted
        outcome = read_outcome(self.world)
        assert outcome
        return outcome, EncounterResult.of(self.world), self.world.columns[GameResult][:1].copy()
