"""Times a scenario's ticks, inside compiled code, during real games between bots.

A tick is all that the rules do between one decision and the next: knockback, the enemy phase and the victory tests.
"""

import math
import statistics
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

import numpy as np

from rogueboard.lab.execution.bot_hash import hash_bot
from rogueboard.lab.execution.saved_timing import (
    BUSY_BELOW,
    KIND,
    SavedTiming,
    TimingComparison,
    as_time,
    compare_timings,
    describe_machine,
)
from rogueboard.lab.execution.study_runner import ProgressCallback, compile_progress
from rogueboard.lab.execution.timed_games import Round, TimedGames
from rogueboard.lab.statistics.intervals import t_quantile
from rogueboard.lab.studies.base import Displayable, overrides
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.batch_player import PYTHON_BOT
from rogueboard.scenarios.config.scenario_base import checked_seed, to_dotted_keys
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.persist.files import StrPath
from rogueboard.systems.board.components import SIDES

MAX_SECONDS = 600

_ROUNDS = 10
_FEWEST_ROUNDS = 3  # From which a figure's noise is told
_RISK = 0.01  # Low, since a comparison has dozens of figures
_PERCENTILES = {"p50": 50, "p90": 90, "p99": 99, "p99.9": 99.9, "max": 100}
_TAILS = ".p99.9", ".max"  # A few moves decide these, so they are not compared.


@dataclass
class Timing(Displayable):
    """The result of `bench`. Times are in microseconds, and `systems_us` has each system's mean share of a tick.

    `sides_us` has each side's mean time to choose a move, where several take turns. `noise` has half the width of each
    figure's 99% interval as a fraction, by its dotted key. `comparison` is None without a saved run to compare with.
    """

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
    sides_us: dict[str, float] = field(default_factory=dict)
    noise: dict[str, float] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)
    comparison: TimingComparison | None = None

    def to_dict(self) -> dict[str, Any]:
        """Return the result as plain data, as `--json` prints it."""
        return asdict(self)


def bench(
    job: BatchJob,
    seed: int | None,
    seconds: float = 2.0,
    report: ProgressCallback | None = None,
    *,
    save: StrPath | None = None,
    compare: StrPath | None = None,
    force: bool = False,
) -> Timing:
    """Time the job's ticks, its bots and each of its systems, for about so many seconds in all.

    With a file to `compare` with, the seed is by default that file's, so that both runs play the same games.
    """
    if not 0 < seconds <= MAX_SECONDS:
        raise ScenarioError(f"seconds: expected more than 0 and at most {MAX_SECONDS}, not {seconds}")
    before = None if compare is None else SavedTiming.read(compare)
    if save is not None:
        files.check_output(save, KIND, force=force, inputs=[*job.scenario.source.files, *filter(None, [compare])])
    seed = checked_seed(before.seed if before and seed is None else seed)
    bot_hash = hash_bot(job.python_bot) if job.python_bot and (before or save) else ""  # Before playing changes it
    games = TimedGames(job, seed, compile_progress(report))
    result, cpu_share = _measure(games, job, seed, seconds)
    if before or save is not None:
        figures = _by_dotted_key(result.to_dict())
        name = getattr(job.python_bot, "__name__", type(job.python_bot).__name__)
        record = SavedTiming(
            scenario=result.scenario,
            settings=to_dotted_keys(job.scenario.resolved),
            seed=seed,
            bots={side: f"{name} in Python" if bot == PYTHON_BOT else bot for side, bot in job.bots.items()},
            bot_hash=bot_hash,
            machine=describe_machine(),
            tailored=result.tailored,
            cpu_share=cpu_share,
            digests=games.digests,
            figures=figures,
            noise=result.noise,
        )
        if before and compare:
            result.comparison = compare_timings(compare, before, record)
        if save is not None:
            record.write(save, force)
    return result


def _measure(games: TimedGames, job: BatchJob, seed: int, seconds: float) -> tuple[Timing, float]:
    """Play for that long, in rounds. Return the result, and the share of the time for which this thread ran."""
    start, cycles, cpu_start = time.perf_counter(), games.cycles(), time.thread_time()
    rounds: list[Round] = []
    while not rounds or (len(rounds) < _ROUNDS and time.perf_counter() < start + seconds):
        rounds.append(games.play_round(start + seconds * (len(rounds) + 1) / _ROUNDS))
    elapsed = time.perf_counter() - start
    micro, cpu_share = elapsed * 1e6 / (games.cycles() - cycles), (time.thread_time() - cpu_start) / elapsed
    whole = Round.joined(rounds)
    idle, idle_runs = whole.systems[-1].tolist()
    result = Timing(
        scenario=job.scenario.name,
        seed=seed,
        bots=job.bots,
        ticks=games.moves,
        games=games.game + 1,
        stopwatch_us=idle / idle_runs * micro,
        tailored=games.is_specialized,
        changes=overrides(job.scenario.source),
        noise=_noise([_by_dotted_key(_figures(each, games.systems, micro)) for each in rounds]),
        **_figures(whole, games.systems, micro),
    )
    if job.scenario.source.is_run:
        result.warnings.append("Only one boss's fight was timed, not whole runs. Name a boss, like souls/watcher.")
    if cpu_share < BUSY_BELOW:
        result.warnings.append(
            f"This run had the processor for only {cpu_share:.0%} of its time. The machine is busy, or a bot waits."
        )
    return result, cpu_share


def _figures(counted: Round, systems: Sequence[str], micro: float) -> dict[str, Any]:
    """Return the fields of `Timing` that hold figures. `micro` is the microseconds in a cycle."""
    moves = int(counted.moves.sum())
    *spent, (idle, idle_runs) = counted.systems.tolist()
    shares = [max(0.0, counts - runs * idle / idle_runs) * micro / moves for counts, runs in spent]
    sides = {
        SIDES[side]: float(counted.thinking[side] * micro / counted.moves[side]) for side in counted.moves.nonzero()[0]
    }

    def percentiles(name: str) -> dict[str, float]:
        found = np.percentile(counted.samples[name], list(_PERCENTILES.values())) * micro
        return dict(zip(_PERCENTILES, found.tolist(), strict=True))

    return {
        "ticks_per_second": moves * 1e6 / (max(1, counted.tick) * micro),
        "latency_us": percentiles("tick"),
        "decisions_per_second": moves * 1e6 / (max(1, int(counted.thinking.sum())) * micro),
        "thinking_us": percentiles("thinking"),
        "sides_us": sides if len(sides) > 1 else {},
        "systems_us": dict(zip(systems, shares, strict=True)),
    }


def _by_dotted_key(fields: dict[str, Any]) -> dict[str, float]:
    """Return the figures among the fields of `Timing` that are worth comparing, by dotted key."""
    names = "ticks_per_second", "latency_us", "decisions_per_second", "thinking_us", "sides_us", "systems_us"
    figures = to_dotted_keys({name: fields[name] for name in names})
    return {name: value for name, value in figures.items() if not name.endswith(_TAILS)}


def _noise(rounds: Sequence[dict[str, float]]) -> dict[str, float]:
    """Return half the width of Student's interval for each figure's time, as a fraction of its mean over the rounds."""
    noise = {}
    for name in dict.fromkeys(name for figures in rounds for name in figures):
        times = [as_time(name, figures[name]) for figures in rounds if name in figures]
        if len(times) >= _FEWEST_ROUNDS:
            error = statistics.stdev(times) / math.sqrt(len(times))
            noise[name] = t_quantile(_RISK, len(times) - 1) * error / statistics.mean(times) if error else 0.0
    return noise
