"""How long a player waits for the next board of a roguelike run."""

import time
from statistics import median

from rogueboard.scenarios import modes
from rogueboard.scenarios.rogue.batch_play import play_headless
from rogueboard.scenarios.rogue.run import RogueRun

FRAME_LIMIT = 0.1  # In seconds. A player does not notice a shorter wait.


def test_entering_a_board(benchmark, report):
    """Each board of a bot's runs is drawn, proved fair and started again, as it is for a player."""
    scenario, waits = modes.load("rogue"), []
    scenario.compile()

    def enter(run, key, dealt):
        start = time.perf_counter()
        run.make_board(key).scene()
        waits.append(time.perf_counter() - start)

    def play():
        for index in range(1 if benchmark.disabled else 40):
            play_headless(RogueRun(scenario, 1, index, "elo-1200"), enter)

    benchmark.pedantic(play, rounds=1)
    detail = (
        f"{len(waits)} boards: the median took {1000 * median(waits):.0f} ms, and the slowest {1000 * max(waits):.0f}"
    )
    report("The slowest board of 40 runs to be dealt ÷ 100 ms", [max(waits) / FRAME_LIMIT], detail, at_most=1)
