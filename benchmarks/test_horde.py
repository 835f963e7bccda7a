"""Whole turns (listing the moves, a random move, the enemy phase) of the largest horde, and of one a tenth its size."""

from statistics import median

import rogueboard as rb
from benchmarks.conftest import timed
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.scheduler import SchedulerState, advance, apply_action
from rogueboard.ecs.world import World
from rogueboard.scenarios.board.scenario import bot_slot
from rogueboard.systems.ai.bots import choose_action

TURNS = 20
TENTH = {
    "board.width": 81,
    "board.height": 81,
    "army": [
        {"piece": "king", "zone": "an1"},
        {"piece": "queen", "zone": "a1:cc20", "count": 6},
        {"piece": "rook", "zone": "a1:cc20", "count": 13},
        {"piece": "bishop", "zone": "a1:cc20", "count": 12},
        {"piece": "knight", "zone": "a1:cc20", "count": 12},
        {"piece": "pawn", "zone": "a2:cc20", "count": 56},
    ],
    "spawn": [{"count": 1000, "zone": "a22:cc81"}],
}


@kernel
def play_turns(w: World, bot: int, turns: int) -> None:
    """Let the bot play that many turns, unless the game ends first."""
    for _ in range(turns):
        if not SchedulerState(w).over:
            apply_action(w, choose_action(w, bot))
            advance(w)


class Horde:
    """A horde game that can be replayed from its opening."""

    def __init__(self, settings):
        self.game = rb.load("enemies/horde-256", seed=1, settings=settings)
        self.units, self.opening = len(self.game.units()), self.game.world.state.copy()

    def run(self):
        self.game.world.state[:] = self.opening
        play_turns(self.game.world, bot_slot("random"), TURNS)


def test_horde_turns(race, report):
    full, tenth = Horde({}), Horde(TENTH)
    assert (full.units, tenth.units) == (11_000, 1100)
    times = race(full.run, timed(tenth.run), rounds=60)
    assert full.game.turn == tenth.game.turn == TURNS
    report(
        "Horde turn, 256×256 ÷ a tenth of it",
        [large / small for large, small in times],
        f"{median(large for large, _ in times) / TURNS * 1e6:,.0f} µs against "
        f"{median(small for _, small in times) / TURNS * 1e6:,.0f} µs; digest {full.game.digest()}",
        at_most=13,
    )
