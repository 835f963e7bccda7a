"""The process that plays the live panel's games. Each request runs on a thread, so the next can cancel it at once."""

import os
import pickle
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from threading import Event, Lock, RLock, Thread
from typing import Any, NamedTuple

from rogueboard.lab.execution.forecast import Forecast
from rogueboard.lab.execution.study_runner import StudyRunner
from rogueboard.lab.live import messages, precompile
from rogueboard.lab.live.examples import find_example
from rogueboard.lab.live.measurement import AUDIT_GAMES, PLAYER_NOUNS, SEED, Measurement, rules_key, shown
from rogueboard.lab.statistics.crossing import ratings_to_play
from rogueboard.lab.studies.design import generation, suggestions
from rogueboard.scenarios.audit.auditors import audit_scenario
from rogueboard.scenarios.audit.job import AuditRun
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.batch.runner import ThreadExecutor, play_batch
from rogueboard.scenarios.batch_player import Halted
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.editing.live import Figures, Suggestion, Suggestions
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.mods import discovery
from rogueboard.systems.ai.ratings import rating_of
from rogueboard.systems.ai.selfplay import play_games

Reply = Callable[[Any], None]

_NICENESS = 10
_PUBLISH_SECONDS = 0.1
_FEWEST_SHOWN = 16  # Games. Figures from fewer would only flicker, so they wait for the round's end.
_KEPT_LEVELS = 40
_PLAYERS = list(suggestions.PLAYERS.values())


class Round(NamedTuple):
    """The games of each player and of each other rating, and the seconds after which a slow level makes do."""

    games: int
    seconds: float
    rating_games: int
    rating_seconds: float


# 1,100 games give ±3 points, and 4,100 give ±1.5. The audit comes before the last round.
ROUNDS = Round(260, 0.6, 64, 0.2), Round(1100, 5, 250, 3), Round(4100, 30, 1000, 15)


class _SilentForecast(Forecast):
    """A forecast that prints nothing, since the panel shows its own progress."""

    def announcement(self, elapsed: float) -> str:
        return ""


class Job:
    """The work for one request. Its `runner` is stopped with it."""

    def __init__(self, reply: Reply, seed: int | None = SEED) -> None:
        self.reply, self.stopped, self.runner = reply, Event(), StudyRunner(seed)
        self.runner.forecast, self._last_progress = _SilentForecast(), time.perf_counter()

    def stop(self) -> None:
        """Make its games end at their next move."""
        self.stopped.set()
        self.runner.stop()

    def report(self, make_reply: Callable[[], Any]) -> None:
        """Send a reply that a later one will replace, unless the last was sent a moment ago."""
        if time.perf_counter() > self._last_progress + _PUBLISH_SECONDS:
            self._last_progress = time.perf_counter()
            self.reply(make_reply())


class Worker:
    """Answers requests. It keeps the latest levels' games, so an undo has its figures at once."""

    def __init__(self, send: Callable[[int, Any], None], warm_up: Callable[[], None] = lambda: None) -> None:
        """`warm_up` is called whenever a level's own rules have been compiled."""
        self._send, self._warm_up = send, warm_up
        self._lock = RLock()  # A job that has been stopped under it adds no more games.
        self._levels: dict[str, Measurement] = {}
        self._level: Measurement | None = None
        self._before: Measurement | None = None
        self._study = self._job = Job(lambda reply: None)  # The last study, and that or whatever has interrupted it
        self._has_level = Event()  # Set once the last study has built its level
        self._generations: dict[int, Job] = {}

    def handle(self, number: int, request: messages.Request) -> None:
        """Start the work for a request, and return at once."""
        reply = partial(self._send, number)
        match request:
            case messages.Study():
                self._study, self._has_level = self._replace_job(reply), Event()
                work = partial(self._start_study, self._study, self._has_level, request)
                _start(work, lambda problem: reply(Figures(status=problem, settled=True)))
            case messages.Suggest(direction):
                work = partial(self._suggest, self._replace_job(reply), self._has_level, direction)
                _start(work, lambda problem: reply(Suggestions(direction, done=True, progress=1, note=problem)))
            case messages.Example(key):
                _start(partial(self._example, reply, key), lambda problem: reply(messages.Failure(problem)))
            case messages.Generate():
                self._generations[number] = Job(reply, request.seed)
                work = partial(self._generate, number, self._generations[number], request)
                _start(work, lambda problem: reply(messages.Failure(problem)))
            case messages.Cancel() if job := self._generations.get(number):
                job.stop()

    def _replace_job(self, reply: Reply) -> Job:
        """Stop the work on the level, and return a new job."""
        with self._lock:
            self._job.stop()
            self._job = Job(reply)
            return self._job

    # The figures

    def _start_study(self, job: Job, has_level: Event, request: messages.Study) -> None:
        """Make the level the current one, and measure it."""
        try:
            if request.source is None:
                return
            discovery.unpack_on_worker(request.mods)
            scenario = BoardScenario(request.source)
            key = rules_key(scenario)
            with self._lock:
                if job is not self._study:
                    return
                level = self._levels.pop(key) if key in self._levels else Measurement(scenario)
                self._levels[key], level.scenario = level, scenario  # The last to be used is the last to be dropped.
                if len(self._levels) > _KEPT_LEVELS:
                    del self._levels[next(iter(self._levels))]
                if level is not self._level:
                    self._level, self._before = level, self._level
        finally:
            has_level.set()
        self._measure(job)

    def _measure(self, job: Job) -> None:
        """Play whatever the level has not played yet, and send its figures as they sharpen. Raises Halted."""
        with self._lock:
            level, before = self._level, self._before
        assert level

        def figures(**changes: Any) -> Figures:
            with self._lock:
                return replace(level.figures(before), **changes)

        def compiling(done: int, total: int) -> None:
            job.reply(figures(status=f"Getting these rules ready, which is done only once: {done} of {total}"))

        def report() -> None:
            if level.played() >= _FEWEST_SHOWN:
                job.report(figures)

        def play(played: Measurement, ratings: Sequence[int], games: int, deadline: float) -> None:
            self._play(job, played, ratings, games, deadline, report)

        if level.played():
            job.reply(figures())
        level.job(_PLAYERS[0]).compile(compiling, play_games)
        self._warm_up()
        for number, plan in enumerate(ROUNDS):
            is_new = number >= level.finished_rounds
            if plan is ROUNDS[-1] and level.flaws is None:
                run = AuditRun(SEED, AUDIT_GAMES, examples=1, shrinks=False, is_stopped=job.stopped.is_set)
                level.flaws = audit_scenario(level.scenario, run).findings
                job.reply(figures())
            if is_new:
                play(level, _PLAYERS, plan.games, time.perf_counter() + plan.seconds)
                job.reply(figures())
            if before and number:  # It may have been edited again before it had played enough to compare with.
                play(before, _PLAYERS, min(plan.games, level.played()), time.perf_counter() + plan.seconds)
            games, deadline = min(plan.rating_games, level.played()), time.perf_counter() + plan.rating_seconds
            while is_new and time.perf_counter() < deadline and (ratings := ratings_to_play(level.tallies, games)):
                play(level, ratings[:1], games, deadline)
            level.finished_rounds = max(level.finished_rounds, number + 1)
            job.reply(figures(settled=plan is ROUNDS[-1]))

    def _play(
        self,
        job: Job,
        level: Measurement,
        ratings: Sequence[int],
        games: int,
        deadline: float,
        report: Callable[[], None],
    ) -> None:
        """Play those ratings up to so many games, or until the first chunk after the deadline. Raises Halted."""
        if not job.stopped.is_set() and (wanted := range(level.played(ratings), games)):
            executor = ThreadExecutor([level.job(rating) for rating in ratings], job.runner.workers)
            with closing(play_batch(executor, SEED, wanted, job.stopped)) as batch:
                for chunks in batch:
                    with self._lock:
                        if job.stopped.is_set():
                            break
                        for rating, chunk in zip(ratings, chunks, strict=True):
                            level.add(rating, chunk)
                    report()
                    if time.perf_counter() > deadline:
                        break
        if job.stopped.is_set():
            raise Halted

    # The other requests

    def _suggest(self, job: Job, has_level: Event, direction: str) -> None:
        """Send the edits that make the level easier or harder, and then go on measuring it."""
        has_level.wait()
        if not (level := self._level):
            raise RogueboardError("The level cannot be played yet.")

        def player(bots: dict[str, str]) -> str:
            return PLAYER_NOUNS.get(rating_of(bots[level.side]) or 0, bots[level.side]).capitalize()

        def progress(share: float, played: BatchJob, found: dict[str, list[suggestions.Suggestion]]) -> None:
            job.report(
                lambda: Suggestions(direction, _shown_edits(found[direction], player(played.bots)), progress=share)
            )

        with job.runner:
            result = suggestions.suggest(level.scenario.source, job.runner, directions=[direction], progress=progress)
        with self._lock:
            if job.stopped.is_set():
                return
            resumed = self._replace_job(self._study.reply)
        edits = _shown_edits(getattr(result, direction), who := player(result.bots))
        job.reply(Suggestions(direction, edits, True, 1, "" if edits else result.why_none(direction, who)))
        _start(partial(self._measure, resumed), lambda problem: resumed.reply(Figures(status=problem, settled=True)))

    def _example(self, reply: Reply, key: str) -> None:
        """Send the replay of a game of the level."""
        if not self._level:
            raise RogueboardError("No game has been played yet.")
        reply(find_example(self._level, self._before, key))

    def _generate(self, number: int, job: Job, request: messages.Generate) -> None:
        """Send the text of a new level."""
        try:
            discovery.unpack_on_worker(request.mods)
            with job.runner:
                made = generation.generate(
                    request.source, request.rating, request.folder, job.runner, lambda share: job.report(lambda: share)
                )
            job.reply(made.text)
        finally:
            del self._generations[number]


def _shown_edits(found: list[suggestions.Suggestion], who: str) -> tuple[Suggestion, ...]:
    """Return edits as the panel shows them. `who` has played them."""
    edits = []
    for each in found:
        before, after = shown(each.before), shown(each.after)
        effect = (
            f"{who} wins {after.value:.0%}, {'up' if after.value > before.value else 'down'} from {before.value:.0%}"
        )
        edits.append(Suggestion(each.sentence, each.changes, after, effect=effect))
    return tuple(edits)


def _start(work: Callable[[], None], fail: Callable[[str], None]) -> None:
    """Run the work on a new thread. If it raises, `fail` is told why."""

    def run() -> None:
        try:
            with suppress(Halted):
                work()
        except RogueboardError as error:
            fail(str(error))
        except Exception as error:  # The editor must go on, and may have no terminal to show a traceback.
            traceback.print_exc()
            fail(f"The games failed: {type(error).__name__}: {error}")

    Thread(target=run, daemon=True).start()


def serve() -> None:
    """Answer the requests on standard input until it is closed. This is the process's entry point."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # A Ctrl-C is the editor's to handle.
    if sys.platform != "win32":
        os.nice(_NICENESS)
    if sys.platform == "linux":  # Even a nice process keeps its core for some milliseconds after the window wants it.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    replies, sys.stdout = sys.stdout.buffer, sys.stderr  # A mod may print.
    lock, compilers = Lock(), list[subprocess.Popen[bytes]]()

    def send(number: int, reply: Any) -> None:
        content = pickle.dumps((number, reply))
        with lock, suppress(OSError):
            replies.write(content)
            replies.flush()

    def warm_up() -> None:
        with lock:
            if not compilers:
                compilers.append(precompile.start())

    worker = Worker(send, warm_up)
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            worker.handle(*pickle.load(sys.stdin.buffer))
    for compiler in compilers:
        compiler.kill()
    os._exit(0)  # An ordinary exit would wait for the threads' games.
