"""Measures a scenario's wins by rating, and the rating that wins half of its games."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, cast

from rogueboard.lab.execution.study_runner import StudyRunner, checked_games
from rogueboard.lab.statistics.crossing import ABOVE, BELOW, LADDER, estimate_crossing
from rogueboard.lab.statistics.intervals import ALPHA, UNKNOWN, Estimate, wilson_interval
from rogueboard.lab.statistics.outcomes import OUTCOMES
from rogueboard.lab.studies.base import Study, StudyInput, estimate_columns, study_fields
from rogueboard.lab.studies.rating_search import (
    RATED_SEAT,
    USUAL_RATINGS,
    RatingSearch,
    doubling_looks,
    has_rated_bots,
    rated_bots,
    rated_side,
    require_rated_bots,
    search_work,
    usual_games,
)
from rogueboard.scenarios import modes
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.campaign.scenario import CampaignScenario
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING

NO_RATED_BOTS = "it is fought in the arena, where the rated bots do not play"

_MIDDLE = LADDER[len(LADDER) // 2]
_STAGE_SHARE = 4  # A campaign has many stages, so each plays this much less than it would alone.
_LEAST_GAMES = 8
_SLOW_RATING, _SLOW_SHARE = 1800, 3  # The top ratings search, so they play little until they are known to matter.


@dataclass(frozen=True)
class RatingPoint:
    """The games of one rating. They are those of `simulate` with that bot and this `seed`."""

    rating: int
    games: int
    wins: Estimate
    draws: int
    timeouts: int
    seed: int

    def row(self) -> dict[str, Any]:
        """Return its figures as one row of a table."""
        counts = {"draws": self.draws, "timeouts": self.timeouts, "seed": self.seed}
        return {"rating": self.rating, "games": self.games} | estimate_columns({"wins": self.wins}) | counts


@dataclass(frozen=True)
class StageRating:
    """One stage of a campaign, with the fields of a `Rating`. `note` says why it has no curve, if it has none."""

    stage: str
    title: str
    world: str
    rating: Estimate | None
    beyond: str | None
    curve: list[RatingPoint]
    note: str = ""

    @property
    def difficulty(self) -> float:
        """A number that is higher for a harder stage. Beyond the bots' range, it goes by the nearest bot's wins."""
        if self.rating:
            return self.rating.value or 0
        if self.beyond == "above":
            return ABOVE + 1 - (self.curve[-1].wins.value or 0)
        return BELOW - (self.curve[0].wins.value or 0) if self.beyond else 0


@dataclass
class Rating(Study):
    """The result of `rate`. `curve` has the wins of `side` by rating, and `rating` is the one that wins half.

    A draw or a timeout is not a win. An interval that ends at 600 or at 2200 is open on that side, since there are no
    bots beyond. If all of it is beyond, `rating` is None, and `beyond` is "below" or "above". `games` counts all that
    were played.

    A campaign has an entry in `stages` for each stage, and its own three figures are those of its `hardest` stage.
    """

    side: str
    rating: Estimate | None
    beyond: str | None
    curve: list[RatingPoint]
    stages: list[StageRating] = field(default_factory=list)
    hardest: str | None = None

    def rows(self) -> list[dict[str, Any]]:
        """Return a row for each rating, or in a campaign for each stage."""
        if not self.stages:
            return [point.row() for point in self.curve]
        return [
            {"stage": stage.stage, "title": stage.title, "world": stage.world}
            | estimate_columns({"rating": stage.rating or UNKNOWN})
            | {"beyond": stage.beyond, "games": sum(point.games for point in stage.curve), "note": stage.note}
            for stage in self.stages
        ]


@dataclass(frozen=True)
class Design:
    """How a search spends its games: a `survey` of so many at each rating, and then more at each of the `looks`."""

    survey: dict[int, int]
    looks: list[int]

    @classmethod
    def even(cls, games: int) -> "Design":
        """Return the design in which every rating plays the same number of games."""
        return cls(dict.fromkeys(LADDER, games), [games])

    @classmethod
    def focused(cls, most: int) -> "Design":
        """Return the design in which only the ratings near the crossing play the `most`."""
        first, *looks = doubling_looks(most)
        slow_games = max(_LEAST_GAMES, first // _SLOW_SHARE)
        return cls({rating: first if rating < _SLOW_RATING else slow_games for rating in LADDER}, looks)

    @classmethod
    def for_stage(cls, most_alone: int) -> "Design":
        """Return a smaller design for one of many stages, in which the slow ratings play only if they matter."""
        looks = doubling_looks(most_alone // _STAGE_SHARE)
        return cls({rating: looks[0] for rating in LADDER if rating < _SLOW_RATING}, looks[1:] or looks)

    def usual_work(self, job: BatchJob) -> float:
        """Return the likely work of a search that has not begun."""
        survey = sum(search_work(job, [rating], games) for rating, games in self.survey.items())
        return survey + search_work(job, [_MIDDLE] * USUAL_RATINGS, self.looks[-1] - self.survey[MIN_RATING])


def rate(study_input: StudyInput, runner: StudyRunner, games: int | None) -> Rating:
    """Rate a scenario, or each stage of a campaign. Raises ScenarioError if the rated bots cannot play it."""
    job = study_input.job
    if modes.mode_of(job.scenario) is modes.CAMPAIGN:
        return _rate_campaign(study_input, runner, games)
    require_rated_bots(job.scenario)
    design = Design.focused(usual_games(job)) if games is None else Design.even(checked_games(games, []))
    search = _search(job, design, runner)
    fields = study_fields(job, runner, search.games, _fall_warnings(search))
    fields["bots"] = rated_bots(job)
    return Rating(**fields, side=search.side, **_findings(search, runner))


def _rate_campaign(study_input: StudyInput, runner: StudyRunner, games: int | None) -> Rating:
    """Rate each stage as `campaign.stage` would play it alone."""
    campaign = cast(CampaignScenario, study_input.job.scenario)
    scenarios = zip(campaign.route, campaign.default_stages(campaign.difficulty), strict=True)
    jobs = {key: BatchJob.fill(scenario) for key, scenario in scenarios if has_rated_bots(scenario)}
    if not jobs:
        raise ScenarioError(f"{campaign.name}: every stage is fought in the arena, where the rated bots do not play")
    designs = {
        key: Design.for_stage(usual_games(job)) if games is None else Design.even(checked_games(games, []))
        for key, job in jobs.items()
    }
    waiting = {key: designs[key].usual_work(job) for key, job in jobs.items()}
    stages, played, warnings = [], 0, list[str]()
    for key in campaign.route:
        names = key, campaign.settings.stage[key].title or key, campaign.world_of[key]
        if key not in jobs:
            stages.append(StageRating(*names, None, None, [], NO_RATED_BOTS))
            continue
        del waiting[key]
        search = _search(jobs[key], designs[key], runner, sum(waiting.values()))
        stages.append(StageRating(*names, **_findings(search, runner)))
        played += search.games
        warnings += (f"{key}: {warning}" for warning in _fall_warnings(search))
        if runner.stopped:
            break
    hardest = max(stages, key=lambda stage: stage.difficulty)
    side = rated_side(next(iter(jobs.values())))
    fields = study_fields(study_input.job, runner, played, warnings)
    fields["bots"] = {side: RATED_SEAT}
    return Rating(
        **fields,
        side=side,
        rating=hardest.rating,
        beyond=hardest.beyond,
        curve=hardest.curve,
        stages=stages,
        hardest=hardest.stage if hardest.difficulty else None,
    )


def _search(job: BatchJob, design: Design, runner: StudyRunner, later_work: float = 0) -> RatingSearch:
    """Play the survey, and from then on only the ratings near the crossing."""
    search = RatingSearch(job, runner, design.survey)
    runner.forecast.plan(design.usual_work(job) + later_work)
    for rating, games in design.survey.items():
        search.play(rating, games)
    for games in design.looks:
        while ratings := search.next_ratings(games):
            runner.forecast.plan(_work_left(search, design.looks[-1]) + later_work)
            for rating in ratings:
                search.play(rating, games)
    return search


def _work_left(search: RatingSearch, most: int) -> float:
    """Return the likely work of playing the usual number of ratings in full, around the crossing as it seems so far."""
    tallies = search.tallies
    crossing = int(_clipped(estimate_crossing(tallies).value))
    nearest = sorted(tallies, key=lambda rating: abs(rating - crossing))[:USUAL_RATINGS]
    return search_work(search.job, [crossing], sum(most - tallies[rating].games for rating in nearest))


def _clipped(rating: float | None) -> float:
    """Return the nearest rating that a bot has."""
    return min(MAX_RATING, max(MIN_RATING, rating or 0))


def rating_curve(search: RatingSearch, runner: StudyRunner) -> list[RatingPoint]:
    """Return a point for each rating that has played."""
    curve = []
    for rating, tally in search.tallies.items():
        totals = search.totals[rating]
        draws, timeouts = (int(totals.outcomes[OUTCOMES.index(name)]) for name in ("draw", "timeout"))
        wins = wilson_interval(*tally)
        curve.append(RatingPoint(rating, tally.games, wins, draws, timeouts, totals.job.seed(runner.seed)))
    return curve


def _findings(search: RatingSearch, runner: StudyRunner) -> dict[str, Any]:
    """Return the fields `rating`, `beyond` and `curve`. A search that was stopped below the top has no rating."""
    tallies, curve = search.tallies, rating_curve(search, runner)
    if runner.stopped and MAX_RATING not in tallies:
        return {"rating": None, "beyond": None, "curve": curve}
    found = estimate_crossing(tallies)
    if found.high == BELOW or found.low == ABOVE:
        return {"rating": None, "beyond": "below" if found.high == BELOW else "above", "curve": curve}
    value, low, high = map(_clipped, (found.value, found.low, found.high))
    return {"rating": Estimate(value, low, high), "beyond": None, "curve": curve}


def _fall_warnings(search: RatingSearch) -> Iterator[str]:
    """Yield a warning if a higher rating clearly wins less than a lower one."""
    found = {rating: wilson_interval(*tally, ALPHA / len(search.tallies)) for rating, tally in search.tallies.items()}
    for lower, higher in combinations(found, 2):
        if (found[higher].high or 0) < (found[lower].low or 0):
            yield f"{higher} wins less than {lower} does, so one rating does not sum this up; look at the curve"
            return
