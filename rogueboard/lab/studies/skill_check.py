"""Tests whether a verdict of `compare` or `ablate` is the same for a weak player as for a strong one."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rogueboard.lab.execution.forecast import work
from rogueboard.lab.execution.study_runner import StudyRunner
from rogueboard.lab.statistics.intervals import (
    Estimate,
    Moments,
    PairedMoments,
    difference_verdict,
    interim_looks,
)
from rogueboard.lab.statistics.metrics import Metric
from rogueboard.scenarios.batch.job import BatchJob, Bot, Chunk
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.ai.ratings import rating_of

GAMES_SHARE = 4  # Each of the two players has at most one in so many of the study's own games.
LEAST_GAMES = 10


@dataclass(frozen=True)
class PlayerVerdict:
    """What a change does to one bot. `verdict` is higher, lower or undecided."""

    bot: str
    before: Estimate
    after: Estimate
    difference: Estimate
    verdict: str


@dataclass(frozen=True)
class SkillCheck:
    """The same change, measured on `games` pairs with a `weak` player and with a `strong` one.

    The verdict `differs` only if the two verdicts do, and the two differences are further apart than chance would put
    them. One verdict that is clear and one that is not would prove nothing by themselves.
    """

    games: int
    weak: PlayerVerdict
    strong: PlayerVerdict
    differs: bool

    @property
    def bots(self) -> tuple[str, str]:
        """The names of the weak bot and the strong one."""
        return self.weak.bot, self.strong.bot


def wants_skill_check(asked: bool | None, bot: Bot, jobs: Sequence[BatchJob]) -> bool:
    """Return whether to check. By default, a user who names a bot that has no rating is asking about that bot alone.

    Raises ScenarioError if the user asks for a check that cannot be made.
    """
    if not all(job.scenario.has_human for job in jobs):
        problem = "no seat is a human's, so a weak and a strong player would have none to take"
    elif len({job.player.skill_levels for job in jobs}) > 1:
        problem = "no bot plays both on a board and in the arena"
    elif asked is None:
        return bot is None or (isinstance(bot, str) and rating_of(bot.strip().lower()) is not None)
    else:
        return asked
    if asked:
        raise ScenarioError(f"--skill-check: {problem}")
    return False


def games_to_check(games: int) -> int:
    """Return the most games of the check of a study with so many, or 0 if they would be too few to show anything."""
    return games // GAMES_SHARE if games // GAMES_SHARE >= LEAST_GAMES else 0


def check_work(jobs: Sequence[BatchJob], games: int) -> float:
    """Return the work of a check that plays so many games of each job."""
    return work((seated for job in jobs for seated in _weak_and_strong(job)), games)


class SkillAccumulator:
    """Running sums of one change's effect on each of the two players."""

    def __init__(self, metric: Metric, bots: Sequence[str]) -> None:
        self._metric, self._bots = metric, bots
        self._values = [(Moments(), Moments(), PairedMoments()) for _ in bots]  # Before, after, and the change
        self._gap = PairedMoments()  # The strong player's change, less the weak one's

    def add(self, before: Sequence[Chunk], after: Sequence[Chunk]) -> None:
        """Add the same games of four jobs. Each argument has the weak player's chunk, and then the strong one's."""
        changes = []
        for (old_sums, new_sums, pairs), *chunks in zip(self._values, before, after, strict=True):
            old, new = (self._metric.of(chunk.results) for chunk in chunks)
            old_sums.add(old)
            new_sums.add(new)
            pairs.add_pairs(old, new)
            changes.append(new - old)
        self._gap.add_pairs(*changes)

    def result(self, risk: float, changes: int) -> SkillCheck:
        """Return the check so far. The risk of a false alarm is shared among a study's `changes`."""
        metric, players = self._metric, []
        for bot, (old, new, pairs) in zip(self._bots, self._values, strict=True):
            difference = metric.difference(pairs, risk)
            verdict = difference_verdict(difference)
            players.append(PlayerVerdict(bot, metric.estimate(old), metric.estimate(new), difference, verdict))
        weak, strong = players
        are_apart = difference_verdict(self._gap.mean(risk / changes)) != "undecided"
        return SkillCheck(self._gap.count, weak, strong, differs=weak.verdict != strong.verdict and are_apart)


def check_skill(
    before: BatchJob, afters: Sequence[BatchJob], runner: StudyRunner, most: int, metric: Metric, changes: int = 1
) -> list[SkillCheck | None]:
    """Return the check of each of `afters` against `before`, or None where the study was stopped too soon.

    A check ends once both players have a verdict, or after `most` games. The whole study has so many `changes`.
    """
    baseline, variants = _weak_and_strong(before), [_weak_and_strong(job) for job in afters]
    undecided = {number: SkillAccumulator(metric, _bots(before)) for number in range(len(afters))}
    checks: list[SkillCheck | None] = [None] * len(afters)

    def take(chunks: list[Chunk]) -> None:
        for place, totals in enumerate(undecided.values(), 1):
            totals.add(chunks[:2], chunks[2 * place : 2 * place + 2])

    played = 0
    for games, risk in interim_looks(most):
        runner.play([*baseline, *(job for number in undecided for job in variants[number])], range(played, games), take)
        if runner.stopped:
            break
        played = games
        for number, totals in list(undecided.items()):
            check = totals.result(risk, changes)
            verdicts = {check.weak.verdict, check.strong.verdict}
            if games == most or ("undecided" not in verdicts and (check.differs or len(verdicts) == 1)):
                checks[number] = check
                del undecided[number]
        if not undecided:
            break
    return checks


def _bots(job: BatchJob) -> tuple[str, str]:
    """Return the weak and the strong bot of the job's kind of game."""
    return job.player.skill_levels[0], job.player.skill_levels[-1]


def _weak_and_strong(job: BatchJob) -> list[BatchJob]:
    """Return the job with the weak bot in its human seats, and with the strong one."""
    humans = [side for side, player in job.scenario.seats.items() if player == HUMAN]
    return [replace(job, bots=job.bots | dict.fromkeys(humans, bot), python_bot=None) for bot in _bots(job)]
