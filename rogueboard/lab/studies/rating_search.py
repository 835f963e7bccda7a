"""Plays a scenario at several ratings, to find the one that wins half of its games."""

import hashlib
import math
from collections.abc import Iterable
from dataclasses import replace

from rogueboard.lab.execution.forecast import work
from rogueboard.lab.execution.study_runner import StudyRunner
from rogueboard.lab.statistics.crossing import Tally, estimate_crossing, ratings_to_play
from rogueboard.lab.statistics.intervals import ALPHA, Estimate
from rogueboard.lab.statistics.metrics import RATING, Metric
from rogueboard.lab.statistics.outcomes import OUTCOMES
from rogueboard.lab.studies.parameter_sweep import Trial, TrialAccumulator
from rogueboard.scenarios import modes
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.config.scenario_base import HUMAN, ScenarioBase
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING, rated_name

RATED_SEAT = f"{rated_name(MIN_RATING)} to {rated_name(MAX_RATING)}"  # Who a result says has played that side
USUAL_RATINGS = 5  # That a search ends up playing in full

_GAMES_AGAINST_ENEMIES, _GAMES_AGAINST_BOTS, _GAMES_AGAINST_SEARCH = 640, 160, 80
_CONFIRMATION_FACTOR = 8
_FIRST_LOOK = 20
_SEED_STRIDE = 2**44  # Each rating has seeds of its own, since the interval takes the ratings to be independent.


def has_rated_bots(scenario: ScenarioBase) -> bool:
    """Return whether the rated bots can play the scenario."""
    return modes.mode_of(scenario) in (modes.BOARD, modes.ROGUE)


def require_rated_bots(scenario: ScenarioBase) -> None:
    """Raise ScenarioError unless the scenario is one game or one run that the rated bots can play."""
    if not has_rated_bots(scenario):
        modes.require_single_game(scenario)
        problem = "it is fought in the arena, and the rated bots play only on a board, so it has no rating"
        advice = f"--vary players.white={','.join(modes.mode_of(scenario).batch.skill_levels)}"
        raise ScenarioError(f"{scenario.name}: {problem}; to see how much skill matters, use sweep with {advice}")


def checked_band(band: tuple[float, float], where: str) -> tuple[float, float]:
    """Return a range of ratings if the bots can test both its ends. Raises ScenarioError."""
    for end in band:
        if math.isfinite(end) and not (MIN_RATING <= end <= MAX_RATING and end == int(end)):
            raise ScenarioError(f"{where}: a rating is a whole number from {MIN_RATING} to {MAX_RATING}, not {end:g}")
    return band


def band_ends(band: tuple[float, float]) -> list[int]:
    """Return the ratings at the ends of a range. Their games are the ones that decide whether it is met."""
    return [int(end) for end in band if math.isfinite(end)]


def rated_side(job: BatchJob) -> str:
    """Return the side that the rated bots take: the first human's, or else White."""
    return next((side for side, player in job.scenario.seats.items() if player == HUMAN), "white")


def rated_bots(job: BatchJob) -> dict[str, str]:
    """Return who plays each side of the job while its rating is measured."""
    return job.bots | {rated_side(job): RATED_SEAT}


def usual_games(job: BatchJob) -> int:
    """Return the most games that one rating plays by default."""
    if games := job.player.default_games:
        return games
    if len(job.bots) == 1:
        return _GAMES_AGAINST_ENEMIES
    return _GAMES_AGAINST_SEARCH if job_at_rating(job, MIN_RATING).is_slow else _GAMES_AGAINST_BOTS


def confirmation_games(job: BatchJob) -> int:
    """Return the most games that one rating plays by default, in a test against a range of ratings."""
    return _CONFIRMATION_FACTOR * usual_games(job)


def doubling_looks(most: int) -> list[int]:
    """Return the games for each rating after which a search chooses its ratings again."""
    return [*(most // share for share in (8, 4, 2) if most // share >= _FIRST_LOOK), most]


def job_at_rating(job: BatchJob, rating: int) -> BatchJob:
    """Return the job with the bot of that rating in the rated side's seat."""
    bots = job.bots | {rated_side(job): rated_name(rating)}
    return replace(job, bots=bots, seed_offset=job.seed_offset + rating * _SEED_STRIDE)


def search_work(job: BatchJob, ratings: Iterable[int], games: float) -> float:
    """Return the work of so many games at each of the ratings."""
    return work((job_at_rating(job, rating) for rating in ratings), games)


def band_work(job: BatchJob, band: tuple[float, float], games: float) -> float:
    """Return the likely work of a search around a range of ratings, with so many games at each rating."""
    ends = band_ends(band)
    return search_work(job, ends, games * USUAL_RATINGS / len(ends))


class RatingSearch:
    """The games of one job at each rating so far. It begins with the ratings in `first`."""

    def __init__(self, job: BatchJob, runner: StudyRunner, first: Iterable[int]) -> None:
        self.job, self.side = job, rated_side(job)
        self.totals: dict[int, TrialAccumulator] = {}
        self._runner, self._first = runner, list(first)

    @property
    def tallies(self) -> dict[int, Tally]:
        """The wins of each rating that has played, in order."""
        wins = OUTCOMES.index(self.side)
        return {
            rating: Tally(int(totals.outcomes[wins]), totals.games)
            for rating, totals in sorted(self.totals.items())
            if totals.games
        }

    @property
    def games(self) -> int:
        """The games of all ratings together."""
        return sum(totals.games for totals in self.totals.values())

    @property
    def most_games(self) -> int:
        """The games of the rating that has played the most."""
        return max((totals.games for totals in self.totals.values()), default=0)

    def next_ratings(self, games: int, risk: float = ALPHA) -> list[int]:
        """Return the ratings that should next be played up to `games`, or none if the search has them all."""
        if self._runner.stopped:
            return []
        return ratings_to_play(self.tallies, games, risk) if self.totals else self._first

    def play(self, rating: int, games: int) -> None:
        """Play on at one rating, until it has so many games."""
        totals = self.totals.setdefault(rating, TrialAccumulator(job_at_rating(self.job, rating)))
        self._runner.play([totals.job], range(totals.games, games), lambda chunks: totals.add(chunks[0]))

    def measure(self, games: int, risk: float = ALPHA) -> Estimate | None:
        """Play the ratings near the crossing up to `games`. Return the estimate, or None if play was stopped."""
        while ratings := self.next_ratings(games, risk):
            for rating in ratings:
                self.play(rating, games)
        return None if self._runner.stopped else estimate_crossing(self.tallies, risk)

    def trial(self, changes: dict[str, int], found: Estimate) -> Trial:
        """Return the search as a try of `tune`. Its `games` are those of the rating that played the most."""
        parts = [self.totals[rating].trial(changes, self._runner, Metric("win-rate")) for rating in self.tallies]
        outcomes = {name: sum(part.outcomes[name] for part in parts) for part in parts[:1] for name in part.outcomes}
        digest, endings = _joined(part.digest for part in parts), _joined(part.endings_digest for part in parts)
        return Trial(changes, self.most_games, outcomes, {RATING.name: found}, digest, endings)


def _joined(digests: Iterable[str]) -> str:
    """Return one digest for several."""
    return hashlib.sha256("".join(digests).encode()).hexdigest()[:32]
