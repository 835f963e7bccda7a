"""The cards of the page of `rate`."""

from rogueboard.lab.output import rating_text
from rogueboard.lab.output.formatting import WIN_RATE, format_estimate, format_inline, noun_for
from rogueboard.lab.report.charts import Axis, Card, Dot, ErrorBar, PageContent, Plot, Series, Table, point_estimate
from rogueboard.lab.statistics.intervals import UNKNOWN
from rogueboard.lab.studies.rating import Rating, StageRating
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING

_RATINGS = Axis(MIN_RATING, MAX_RATING, [(rating, str(rating)) for rating in range(MIN_RATING, MAX_RATING + 1, 400)])
_RATES = Axis(0, 1, [(quarter / 4, f"{quarter / 4:.0%}") for quarter in range(5)])


def rating_content(study: Rating) -> PageContent:
    """Return a rating's page: the curve and its table, or in a campaign each stage's rating and curve."""
    each, finding = f"{noun_for(study.games, 'game')} in all", rating_text.headline(study)
    if study.stages:
        curves = [
            Card(f"{stage.title}: wins by rating", [_curve(stage, study.side)]) for stage in study.stages if stage.curve
        ]
        return PageContent("Rating", each, finding, [_stages(study)], curves)
    rows = [
        (str(point.rating), format_estimate(WIN_RATE, point.wins), *rating_text.point_cells(point))
        for point in study.curve
    ]
    band = "The green band is the interval on the rating that wins half. " if study.rating else ""
    cards = [
        Card("Wins by rating", [_curve(study, study.side)], f"{band}{rating_text.NOT_WINS}", wide=True),
        Card("Every rating", [Table(("Rating", "Wins", "Games", "Draws", "Timeouts"), rows)]),
    ]
    return PageContent("Rating", each, finding, cards)


def _curve(found: Rating | StageRating, side: str) -> Plot:
    """Return the plot of wins by rating, with a line at one half."""
    dots = [
        Dot(point.rating, point.wins, f"{point.rating}: {format_inline(WIN_RATE, point.wins)}") for point in found.curve
    ]
    interval = (found.rating.low, found.rating.high) if found.rating else None
    series = [Series("", "gold", dots)]
    return Plot(_RATINGS, _RATES, "Rating", f"{side.title()}'s win rate", series, x_band=interval, mark=0.5)


def _stages(study: Rating) -> Card:
    """Return the table of each stage's rating, in the order of play."""
    rows = [
        (stage.title, _rating_bar(stage), rating_text.format_rating(stage), f"{sum(p.games for p in stage.curve):,}")
        for stage in study.stages
    ]
    note = " ".join([rating_text.NOT_WINS, *rating_text.stage_notes(study)])
    return Card("The rating that wins half", [Table(("Stage", _RATINGS, "Rating", "Games"), rows)], note, wide=True)


def _rating_bar(stage: StageRating) -> ErrorBar:
    """Return a stage's error bar, or a grey dot at the end of the axis that its rating is beyond."""
    if stage.beyond:
        return ErrorBar(_RATINGS, point_estimate(MIN_RATING if stage.beyond == "below" else MAX_RATING), "muted")
    return ErrorBar(_RATINGS, stage.rating or UNKNOWN)
