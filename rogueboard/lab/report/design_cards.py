"""The cards of the pages of `generate`, and of `tune` with no target."""

from rogueboard.lab.output import design_text
from rogueboard.lab.output.formatting import WIN_RATE, format_estimate, noun_for
from rogueboard.lab.report.charts import Axis, Card, ErrorBar, Listing, PageContent, Table
from rogueboard.lab.studies.base import study_metric
from rogueboard.lab.studies.design.generation import Generation
from rogueboard.lab.studies.design.suggestions import DIRECTIONS, Suggestions


def suggestions_content(study: Suggestions) -> PageContent:
    """Return a table of the edits that make the board easier, and one of those that make it harder."""
    metric, cards = study_metric(study, study.metric), []
    axis = Axis.around((found.difference for found in (*study.easier, *study.harder)), True, 0)
    for direction in DIRECTIONS:
        rows = [
            (
                found.sentence,
                ErrorBar(axis, found.difference, mark=0),
                format_estimate(metric, found.difference, "+"),
                format_estimate(metric, found.after),
            )
            for found in getattr(study, direction)
        ]
        tables = [Table(("Edit", axis, "Difference", "Wins after it"), rows)] if rows else []
        cards.append(Card(f"To make it {direction}", tables, "" if rows else study.why_none(direction), wide=True))
    each = f"{noun_for(study.games, 'fresh game')} for each edit"
    return PageContent("Suggestions", each, design_text.suggestions_headline(study), cards)


def generation_content(study: Generation) -> PageContent:
    """Return the games that confirmed a level's rating, and its file."""
    axis = Axis.around((point.wins for point in study.curve), True, 0.5)
    rows = [
        (
            str(point.rating),
            ErrorBar(axis, point.wins, mark=0.5),
            format_estimate(WIN_RATE, point.wins),
            f"{point.games:,}",
        )
        for point in study.curve
    ]
    table = Table(("Rating", axis, "Wins", "Games"), rows)
    cards = [
        Card("Tested on fresh seeds", [table], design_text.rejections(study), wide=True),
        Card("The level", [Listing(study.text)], wide=True),
    ]
    return PageContent(
        "Generation", f"{noun_for(study.games, 'game')} in all", design_text.generation_headline(study), cards
    )
