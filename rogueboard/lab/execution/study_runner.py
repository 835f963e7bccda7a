"""Runs a study's games on threads or a cluster, so that a Ctrl-C or a kill loses none that has finished."""

import os
import signal
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from rogueboard.ecs.jit.linker import Progress
from rogueboard.lab.execution.checkpoints import Checkpoints
from rogueboard.lab.execution.forecast import Forecast, work
from rogueboard.lab.execution.study_folder import StudyFolder
from rogueboard.scenarios.batch.job import BatchJob, Chunk
from rogueboard.scenarios.batch.runner import Executor, ThreadExecutor, play_batch
from rogueboard.scenarios.config.scenario_base import checked_seed
from rogueboard.scenarios.errors import FileError, ScenarioError
from rogueboard.scenarios.persist.files import StrPath
from rogueboard.systems.ai.ratings import rating_of
from rogueboard.systems.ai.selfplay import play_games

if TYPE_CHECKING:
    from rogueboard.lab.execution.dask_cluster import DaskCluster


class StudyResult(Protocol):
    """What the runner needs to know of a result in order to publish it."""

    games: int
    interrupted: bool


S = TypeVar("S", bound=StudyResult)

DEFAULT_GAMES, DEFAULT_RATED_GAMES, DEFAULT_SLOW_GAMES = 10_000, 1000, 200
MAX_GAMES = 10**12
MAX_WORKERS = 256

# It is given the stage ("compiling" or "playing"), how much is done, and the total.
ProgressCallback = Callable[[str, int, int], None]
ChunkConsumer = Callable[[list[Chunk]], None]


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a study. `result` covers the games that had finished.

    `published` says whether its files were written. They never replace those of a finished study.
    """

    def __init__(self, result: Any, published: bool = False) -> None:
        super().__init__()
        self.result, self.published = result, published

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle the exception with its `result` and `published`."""
        return type(self), (self.result, self.published)


def checked_count(name: str, value: int, most: int) -> int:
    """Return the value if it is a whole number from 1 to `most`. Raises ScenarioError."""
    if not hasattr(value, "__index__") or not 1 <= value <= most:
        raise ScenarioError(f"{name}: expected a whole number from 1 to {most:,}, not {value!r}")
    return int(value)


def checked_games(games: int | None, jobs: Sequence[BatchJob], usual: int = DEFAULT_GAMES) -> int:
    """Return how many games to play: `games`, or by default `usual`, or fewer for slow jobs. Raises ScenarioError."""
    if games is not None:
        return checked_count("games", games, MAX_GAMES)
    for job in jobs:
        if job.player.default_games:
            return job.player.default_games
    if any(job.is_slow for job in jobs):
        return max(1, usual * DEFAULT_SLOW_GAMES // DEFAULT_GAMES)
    if any(map(_is_rated_match, jobs)):
        return max(1, usual * DEFAULT_RATED_GAMES // DEFAULT_GAMES)
    return usual


def _is_rated_match(job: BatchJob) -> bool:
    """Return whether the job has rival sides, and a rated bot or boss among them. Such games are long."""
    boss_level = job.scenario.resolved.get("boss", {}).get("level", "")
    return len(job.bots) > 1 and any(map(rating_of, [*job.bots.values(), boss_level]))


def compile_progress(report: ProgressCallback | None) -> Progress | None:
    """Return a callback for the compiler that passes its progress to `report`."""
    return report and (lambda done, total: report("compiling", done, total))


class StudyRunner(ExitStack):
    """Plays a study's games, and publishes its result as the files of that `kind`. Use it in a `with` block.

    Nothing is touched until the first `play`, which also settles `seed`. From then on, Ctrl-C only sets `stopped`.
    A study of several batches tells `forecast` what it plans.
    """

    def __init__(
        self,
        seed: int | None = None,
        workers: int | None = None,
        cluster: str | None = None,
        out: StrPath | None = None,
        resume: bool = False,
        progress: ProgressCallback | None = None,
        force: bool = False,
        kind: str = "summary",
    ) -> None:
        """Check and keep the study's options. Raises ScenarioError if they conflict."""
        super().__init__()
        if resume and out is None:
            raise ScenarioError("--resume goes on with the unfinished work in a folder, so it needs --out")
        if cluster is not None and workers is not None:
            raise ScenarioError("--workers counts this machine's threads; with --cluster, leave it out")
        cores = min(MAX_WORKERS, os.cpu_count() or 1)
        self.workers = checked_count("workers", cores if workers is None else workers, MAX_WORKERS)
        self.seed, self.out, self.seconds = checked_seed(seed), None if out is None else Path(out), 0.0
        self._asked, self._default_workers = (seed, cluster, resume), workers is None
        self._report, self._stop = progress, threading.Event()
        self.forecast = Forecast()
        self._cluster: DaskCluster | None = None
        self._checkpoints: Checkpoints | None = None
        self._folder: StudyFolder | None = None
        self._kind, self._force = kind, force
        self._open = self._has_played = self._is_compiling = False

    @property
    def stopped(self) -> bool:
        """Whether the study has been asked to stop."""
        return self._stop.is_set()

    def stop(self) -> None:
        """Ask the study to stop, as Ctrl-C does. Any thread may call it."""
        self._stop.set()

    @property
    def draft(self) -> Path:
        """The folder inside `out` where the results wait until all are whole. `prepare` makes it."""
        assert self._folder
        return self._folder.draft

    def play(self, jobs: Sequence[BatchJob], games: range, take: ChunkConsumer, of: int = 0) -> None:
        """Play the same games of each job, and pass their chunks to `take` in order.

        After a Ctrl-C it returns early, and plays no more. Progress counts up to `of`, if more games may follow.
        """
        if not self.stopped:
            with self.forecast.paused():
                self.prepare(jobs)
        if self.stopped:
            return
        if not self._has_played:
            self.enter_context(self.forecast.running())
        self._defer_interrupts()
        done = games.start

        def hand_over(chunks: list[Chunk]) -> None:
            nonlocal done
            take(chunks)
            done = chunks[0].end

        with self.forecast.paused():
            for chunks, seconds in self._checkpoints.read(jobs, games) if self._checkpoints else ():
                hand_over(chunks)
                self.seconds += seconds
        self.forecast.skip(work(jobs, done - games.start))
        if done < games.stop:
            self._play(jobs, range(done, games.stop), hand_over, of or games.stop)

    def prepare(self, jobs: Sequence[BatchJob]) -> None:
        """Open the folder and the cluster, if they are not open yet, and compile the jobs. Raises FileError."""
        if not self._open:
            self._open_for(jobs)
        if jobs[0].python_bot and self._default_workers:  # Few functions are safe to call from two threads at once.
            self.workers = 1
        try:
            self._is_compiling = True
            for job in () if self._cluster or self.stopped else jobs:
                job.compile(compile_progress(self._report), play_games)
            self._is_compiling = False
        except KeyboardInterrupt:
            self._is_compiling = False
            if not self._has_played:
                raise

    def compile_here(self, job: BatchJob) -> None:
        """Compile a job on this machine, even if its games go to a cluster."""
        job.compile(compile_progress(self._report))

    def conclude(self, study: S, write: Callable[[Path], None] | None = None) -> S:
        """Publish the files that `write` puts in a draft folder. Raises Interrupted if the study is only a part."""
        folder, published = self._folder, False
        if folder and write and study.games and not (study.interrupted and folder.has_finished_result()):
            try:
                write(folder.draft)
                folder.publish(finished=not study.interrupted)
            except FileError as error:
                raise FileError(f"{error}. The games are kept: repeat the command with --resume") from None
            published = True
        if study.interrupted:
            raise Interrupted(study, published)
        if self._checkpoints:
            self._checkpoints.discard()
        return study

    def _open_for(self, jobs: Sequence[BatchJob]) -> None:
        """Connect to the cluster, lock the folder and find the checkpoints, as the options ask."""
        seed, address, resume = self._asked
        if address is not None:
            from rogueboard.lab.execution.dask_cluster import DaskCluster

            self._cluster = self.enter_context(closing(DaskCluster(address)))
        if self.out:
            inputs = [path for job in jobs for path in job.scenario.source.files]
            self._folder = StudyFolder(self.out, self._kind, self._force, inputs)
            self.enter_context(self._folder.opened())
            self._checkpoints = Checkpoints(self._folder.work, jobs)
            self._checkpoints.begin(seed, self.seed, resume, self._force)
            self.seed = self._checkpoints.seed
        self._open = True

    def _defer_interrupts(self) -> None:
        """Turn Ctrl-C into a flag, so that it cannot fall between two totals, two points of a sweep or two files."""

        def on_interrupt(*_: object) -> None:
            self._stop.set()
            if self._is_compiling:  # That may take a minute.
                self._is_compiling = False
                raise KeyboardInterrupt

        if not self._has_played and threading.current_thread() is threading.main_thread():
            self.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, on_interrupt))
        self._has_played = True

    def _play(self, jobs: Sequence[BatchJob], games: range, take: ChunkConsumer, of: int) -> None:
        """Play games that no checkpoint holds, and write checkpoints of them."""
        executor: Executor = (
            self._cluster.executor(jobs) if self._cluster else ThreadExecutor(jobs, min(self.workers, len(games)))
        )
        start = time.perf_counter()
        self.workers = executor.size if self._cluster else self.workers
        each_game = work(jobs, 1)
        self.forecast.begin_batch(each_game * len(games), each_game * min(executor.size, len(games)))
        with ExitStack() as cleanup:
            checkpoint = cleanup.enter_context(self._checkpoints.writing(jobs)) if self._checkpoints else None
            batch = cleanup.enter_context(closing(play_batch(executor, self.seed, games, self._stop)))
            if self._report:
                self._report("playing", games.start, of)
            for chunks in batch:
                take(chunks)
                self.forecast.add(each_game * len(chunks[0].results))
                if checkpoint:
                    checkpoint(chunks)
                if self._report:
                    self._report("playing", chunks[0].end, of)
        self.seconds += time.perf_counter() - start
