"""Times a scenario's ticks, inside compiled code, during real games between bots.

A tick is all that the rules do between one decision and the next: knockback, the enemy phase and the victory tests.
"""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs import scheduler
from rogueboard.ecs.jit.specialize import specialize_now
from rogueboard.ecs.world import World
from rogueboard.lab.execution.study_runner import ProgressCallback, compile_progress
from rogueboard.lab.studies.base import Displayable, overrides
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.ai.components import MoveTiming, SystemTiming
from rogueboard.systems.ai.selfplay import read_cycle_counter, time_systems, time_ticks

MAX_SECONDS = 600

_LAPS = 16_384
_SLICE_SECONDS = 0.05
_PERCENTILES = {"p50": 50, "p90": 90, "p99": 99, "p99.9": 99.9, "max": 100}
_MAX_SAMPLES = 2_000_000


@dataclass
class Timing(Displayable):
    """The result of `bench`. Times are in microseconds, and `systems_us` has each system's mean share of a tick."""

    scenario: str
    seed: int
    bots: dict[str, str]
    ticks: int
    games: int
    ticks_per_second: float
    latency_us: dict[str, float]
    decisions_per_second: float
    thinking_us: dict[str, float]
    systems_us: dict[str, float]
    stopwatch_us: float
    tailored: bool  # Whether the rules ran as code that was specialized for this scenario
    changes: dict[str, Any]

    def to_dict(self) -> dict[str, Any]:
        """Return the result as plain data, as `--json` prints it."""
        return asdict(self)


def bench(job: BatchJob, seed: int, seconds: float = 2.0, report: ProgressCallback | None = None) -> Timing:
    """Time the job's ticks, its bots and each of its systems, for about so many seconds in all."""
    if not 0 < seconds <= MAX_SECONDS:
        raise ScenarioError(f"seconds: expected more than 0 and at most {MAX_SECONDS}, not {seconds}")
    scenario = job.scenario
    job.compile(compile_progress(report), time_ticks, time_systems, read_cycle_counter)
    systems = [rule.name for rule in scenario.layout.rules[scheduler.SCHEDULE]]
    world = job.world({MoveTiming: _LAPS, SystemTiming: len(systems) + 1})
    specialized = specialize_now(time_ticks, world) and specialize_now(time_systems, world)
    clock, counter = time.perf_counter(), read_cycle_counter(world)

    samples: list[NDArray[np.void]] = []
    sums = {"tick": 0, "thinking": 0}

    def keep(laps: int) -> None:
        fresh = world.columns[MoveTiming][:laps]
        for name in sums:
            sums[name] += int(fresh[name].sum())
        if len(samples) * _LAPS < _MAX_SAMPLES:
            samples.append(fresh.copy())

    # Whole ticks and single systems are timed apart, or the systems' stopwatches would slow the ticks.
    ticks, games = _play_for(world, seed, seconds / 2, time_ticks, keep)
    system_ticks, _ = _play_for(world, seed, seconds / 2, time_systems, lambda laps: None)
    micro = (time.perf_counter() - clock) * 1e6 / (read_cycle_counter(world) - counter)

    *spent, (idle, idle_runs) = world.columns[SystemTiming].tolist()
    overhead, laps = idle / idle_runs, np.concatenate(samples)

    def percentiles(name: str) -> dict[str, float]:
        return {key: float(np.percentile(laps[name], share)) * micro for key, share in _PERCENTILES.items()}

    shares = [max(0.0, counts - runs * overhead) * micro / system_ticks for counts, runs in spent]
    return Timing(
        scenario=scenario.name,
        seed=seed,
        bots=job.bots,
        ticks=ticks,
        games=games,
        ticks_per_second=ticks * 1e6 / (sums["tick"] * micro),
        latency_us=percentiles("tick"),
        decisions_per_second=ticks * 1e6 / (sums["thinking"] * micro),
        thinking_us=percentiles("thinking"),
        systems_us=dict(zip(systems, shares, strict=True)),
        stopwatch_us=overhead * micro,
        tailored=specialized,
        changes=overrides(scenario.source),
    )


def _play_for(
    world: World, seed: int, seconds: float, play: Callable[[World, int, int, int], int], after: Callable[[int], None]
) -> tuple[int, int]:
    """Play from game 0 in short slices, so that Ctrl-C works. Return the numbers of ticks and games played."""
    scheduler.reset_game(world, seed, 0)
    scheduler.advance(world)
    ticks, game, laps, end = 0, 0, 1, time.perf_counter() + seconds
    while (start := time.perf_counter()) < end or not ticks:
        game = play(world, seed, game, laps)
        after(laps)
        ticks += laps
        if time.perf_counter() - start < _SLICE_SECONDS / 2:
            laps = min(_LAPS, 2 * laps)
    return ticks, game + 1
