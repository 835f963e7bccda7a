"""Searches for a loop that wins fights or whole runs, and measures the best one on fresh seeds."""

from itertools import count
from typing import cast

import numpy as np
from numpy.typing import NDArray

from rogueboard.scenarios.arena.encounter import REMEMBERED_HABITS, Encounter, EncounterResult
from rogueboard.scenarios.arena.loadout import NO_HABITS
from rogueboard.scenarios.arena.saves import DuelReplay
from rogueboard.scenarios.audit.loops.mutation import useful_buttons
from rogueboard.scenarios.audit.loops.search import LoopSearch
from rogueboard.scenarios.audit.loops.task import Overrides, Result, Task, set_loop
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import RunScenario
from rogueboard.scenarios.view import Outcome
from rogueboard.systems.ai.components import GameResult, StopFlag
from rogueboard.systems.board.components import WHITE
from rogueboard.systems.duel.bots.loop_trials import FULL_DAMAGE, WIN, score_fight
from rogueboard.systems.duel.bots.loops import Loop
from rogueboard.systems.duel.components import HabitCounts
from rogueboard.systems.souls.components import RememberedHabits

_CHUNK = 50  # The games between two chances to stop


class Fights:
    """Plays a task's games on one world, each with a new seed. A run is its fights in turn, up to the first loss."""

    def __init__(self, task: Task, seed: int) -> None:
        matchup, self._check_stop = task.matchup, task.check_stop
        scenarios = [task.scenario(matchup.overrides(Loop(1, ()), setup)) for setup in range(len(matchup.setups))]
        self.scenario, self._seed, self._games = scenarios[0], seed, count()
        self._world = self.scenario.seated_world(self.scenario.seats, {})
        fights = [
            _run_encounters(cast(RunScenario, scenario)) if matchup.kind == "run" else [scenario.encounter]
            for scenario in scenarios
        ]
        self._openings = [[self._opening(fight) for fight in setup] for setup in fights]

    def __call__(self, loop: Loop, setup: int, games: int) -> list[tuple[int, bool]]:
        """Play so many games with the loop. Return the score of each, and whether it was won."""
        self._check_stop()
        set_loop(self._world, loop)
        return [self._play(self._openings[setup]) for _ in range(games)]

    def _play(self, openings: list[NDArray[np.int64]]) -> tuple[int, bool]:
        """Play the fights up to the first loss. Each boss remembers the habits that the earlier ones saw."""
        world, total, seen = self._world, 0, dict[str, int]()
        for opening in openings:
            world.state[:] = opening
            for name, amount in seen.items():
                world.columns[RememberedHabits][name] += amount
            total += (score := score_fight(world, self._seed, next(self._games)))
            if score < WIN:
                return total * FULL_DAMAGE // (WIN * len(openings) - WIN + FULL_DAMAGE), False
            seen = {name: seen.get(name, 0) + getattr(HabitCounts(world, WHITE), name) for name in REMEMBERED_HABITS}
        return total // len(openings), True

    def _opening(self, encounter: Encounter | None) -> NDArray[np.int64]:
        self.scenario.reset_world(self._world, self.scenario.seats, encounter=encounter)
        return self._world.state.copy()


def _run_encounters(scenario: RunScenario) -> list[Encounter | None]:
    """Return the fights of a run that wins them all, with the levels that it buys."""
    run, found = Run(scenario, 0), list[Encounter | None]()
    while not run.outcome:
        if due := run.due():
            found.append(fight := due[0])
            copies = any(phase.mirrors != "nobody" for phase in scenario.settings.arena_boss[fight.boss].phases)
            result = EncounterResult(NO_HABITS, burnt=0, shard_used=copies and fight.build.phase_shard)
            run.settle(Outcome("white", "knockout"), result)
        else:
            run.step()
    return found


def search_fights(task: Task) -> Result:
    """Return the best loop that a search finds, with its wins in an ordinary batch of the task's seed."""
    rng, matchup = task.rng(), task.matchup
    fights = Fights(task, rng.getrandbits(62))
    buttons = useful_buttons(fights.scenario.settings.fighter[matchup.fighter], has_flasks=matchup.kind != "bot")
    search = LoopSearch(fights, len(matchup.setups), buttons, rng)
    best = search.run(task.effort)
    won, limit = _white_wins(task, matchup.overrides(best.loop, best.setup)), matchup.limit
    if matchup.kind == "bot" and won.mean() > limit:  # A weak bot, or a weak fighter, loses to proper play too.
        limit = max(limit, float(_white_wins(task, matchup.settings | {"players.white": task.base.default_bot}).mean()))
    return Result(best.loop, best.setup, search.tried, len(won), int(won.sum()), limit, int(won.argmax()))


def _white_wins(task: Task, overrides: Overrides) -> NDArray[np.bool_]:
    """Return whether White wins each of the task's games, in a batch with the overrides."""
    job = BatchJob.fill(task.scenario(overrides))
    world, won = job.world({GameResult: _CHUNK, StopFlag: 1}), []
    for first in range(0, task.games, _CHUNK):
        task.check_stop()
        results, _ = job.player.play(world, task.seed, range(first, min(task.games, first + _CHUNK)))
        won.append(results["winner"] == WHITE)
    return np.concatenate(won)


def replay_fight(task: Task, result: Result) -> DuelReplay:
    """Return the replay of the loop's first win. That of a run is its last fight."""
    job = BatchJob.fill(task.scenario(task.matchup.overrides(result.loop, result.setup)))
    return cast(DuelReplay, job.player.rerun(task.seed, result.game).replay())
