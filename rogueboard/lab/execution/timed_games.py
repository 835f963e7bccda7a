"""Plays a job's games on one thread, and takes the cycle counts from which `bench` makes its figures."""

import hashlib
import time
from dataclasses import dataclass
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs import scheduler
from rogueboard.ecs.jit.linker import Progress
from rogueboard.ecs.jit.specialize import specialize_now
from rogueboard.ecs.world import Rows
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.batch_player import WorldBatchPlayer
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.ai import timing
from rogueboard.systems.ai.components import MoveTiming, SystemTiming
from rogueboard.systems.board.components import SIDES

_MAX_SLICE = 16_384  # Moves in one compiled call
_SLICE_SECONDS = 0.02  # Short, so that Ctrl-C works and a round ends on time
_SAMPLES_A_ROUND = 200_000


@dataclass(frozen=True)
class Round:
    """The cycle counts of a stretch of play. Each is a total, except the `samples`."""

    tick: int
    moves: NDArray[np.int64]  # By side
    thinking: NDArray[np.int64]  # By side
    systems: NDArray[np.int64]  # The counts and the runs of each system, and then of the counter itself
    samples: Rows  # The first moves' `tick` and `thinking`

    @classmethod
    def joined(cls, rounds: "list[Round]") -> "Round":
        """Return the rounds as one."""
        return cls(
            sum(each.tick for each in rounds),
            np.sum([each.moves for each in rounds], axis=0),
            np.sum([each.thinking for each in rounds], axis=0),
            np.sum([each.systems for each in rounds], axis=0),
            np.concatenate([each.samples for each in rounds]),
        )


class TimedGames:
    """Plays the games of a seed from game 0, a round at a time.

    `digests` has a hash of the first move, of the first 2, of the first 4 and so on, so that two runs of different
    lengths can be compared.
    """

    def __init__(self, job: BatchJob, seed: int, progress: Progress | None) -> None:
        """Compile all that is needed, and start the first game."""
        play = timing.time_given_move if job.python_bot else timing.time_ticks
        job.compile(progress, play, timing.time_systems, timing.find_open_game, timing.read_cycle_counter)
        self.systems = [rule.name for rule in job.scenario.layout.rules[scheduler.SCHEDULE]]
        self._world = world = job.world({MoveTiming: _MAX_SLICE, SystemTiming: len(self.systems) + 1})
        self.is_specialized = specialize_now(play, world) and specialize_now(timing.time_systems, world)
        player = cast(WorldBatchPlayer[Any], job.player)  # No other kind takes a Python bot.
        self._choose = player.chooser(job.python_bot, world) if job.python_bot else None
        self._name, self._seed, self._slice = job.scenario.name, seed, 1
        self.game = self.moves = 0
        self.digests: list[str] = []
        self._hash = hashlib.blake2b(digest_size=6)
        scheduler.reset_game(world, seed, 0)
        scheduler.advance(world)

    def cycles(self) -> int:
        """Return the cycle counter."""
        return timing.read_cycle_counter(self._world)

    def play_round(self, end: float) -> Round:
        """Play at least one move, and go on until `time.perf_counter` passes `end`."""
        systems = self._world.columns[SystemTiming].view(np.int64).reshape(-1, 2)
        systems[:], tick, kept = 0, 0, 0
        moves, thinking = np.zeros((2, len(SIDES)), np.int64)
        samples = np.empty(_SAMPLES_A_ROUND, [("tick", np.int64), ("thinking", np.int64)])
        while (start := time.perf_counter()) < end or not kept:
            rows = self._play_slice()
            tick += int(rows["tick"].sum())
            moves += np.bincount(rows["side"], minlength=len(SIDES))
            thinking += np.bincount(rows["side"], rows["thinking"], len(SIDES)).astype(np.int64)
            fresh = rows[["tick", "thinking"]][: len(samples) - kept]
            samples[kept : kept + len(fresh)], kept = fresh, kept + len(fresh)
            if time.perf_counter() - start < _SLICE_SECONDS / 2:
                self._slice = min(_MAX_SLICE, 2 * self._slice)
        return Round(tick, moves, thinking, systems.copy(), samples[:kept].copy())

    def _play_slice(self) -> Rows:
        """Play some moves, and return their rows of `MoveTiming`."""
        world, next_digest = self._world, 1 << len(self.digests)
        count, state, game = min(self._slice, next_digest - self.moves), world.state.copy(), self.game
        try:
            self._play(count)
        except timing.NothingToTime as error:
            raise ScenarioError(f"{self._name}: {error}") from None
        # The systems are timed as the same moves are played again, or their stopwatches would slow the ticks.
        world.state[:] = state
        timing.time_systems(world, self._seed, game, count)
        rows = world.columns[MoveTiming][:count]
        self._hash.update(rows["digest"].tobytes())
        self.moves += count
        if self.moves == next_digest:
            self.digests.append(self._hash.hexdigest())
        return rows

    def _play(self, count: int) -> None:
        """Fill the first rows of `MoveTiming`."""
        world = self._world
        if not self._choose:
            self.game = timing.time_ticks(world, self._seed, self.game, count)
            return
        for row in range(count):
            self.game = timing.find_open_game(world, self._seed, self.game)
            start = self.cycles()
            action = self._choose(self.game)
            MoveTiming(world, row).thinking = self.cycles() - start
            timing.time_given_move(world, row, action)
