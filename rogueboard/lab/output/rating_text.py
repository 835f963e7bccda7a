"""The result of `rate` in words, for the terminal and the page."""

from rogueboard.lab.output.formatting import WIN_RATE, FormattedEstimate, format_inline
from rogueboard.lab.studies.rating import Rating, RatingPoint, StageRating
from rogueboard.scenarios.text.bot_names import rating_label
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING

NOT_WINS = "Only a win counts as one, so a draw or a timeout is as bad as a defeat."


def format_rating(found: Rating | StageRating) -> FormattedEstimate:
    """Format the rating that wins half. An end of its interval that is at an end of the bots' range is open."""
    if not (rating := found.rating):
        words = {"below": f"under {MIN_RATING}", "above": f"over {MAX_RATING}"}
        return FormattedEstimate(words.get(found.beyond or "", "n/a"), "")
    low = f"under {MIN_RATING}" if rating.low == MIN_RATING else rating.low
    high = f"over {MAX_RATING}" if rating.high == MAX_RATING else rating.high
    return FormattedEstimate(str(rating.value), f"{low} to {high}")


def headline(study: Rating) -> str:
    """Return the rating that wins half, or in a campaign that of its hardest stage."""
    if not (study.rating or study.beyond):
        return "The study was stopped before every rating had played, so it gives no rating."
    if not study.stages:
        return _finding(study)
    title = next(stage.title for stage in study.stages if stage.stage == study.hardest)
    return f"On {study.settings['campaign']['difficulty']}, the hardest stage is {title}. {_finding(study)}"


def _finding(study: Rating) -> str:
    """Return the sentences on the rating, or on the nearest bot if it is beyond them all."""
    if study.beyond == "below":
        wins = format_inline(WIN_RATE, study.curve[0].wins)
        return f"The rating that wins half is under {MIN_RATING}: even the weakest bot wins {wins}."
    if study.beyond == "above":
        wins = format_inline(WIN_RATE, study.curve[-1].wins)
        return f"The rating that wins half is over {MAX_RATING}: the strongest bot wins only {wins}."
    assert study.rating and study.rating.value
    if (study.rating.low, study.rating.high) == (MIN_RATING, MAX_RATING):
        return (
            "No rating is shown to win more than half, or less. Skill matters little here, or the games were too few."
        )
    name = rating_label(int(study.rating.value)).partition(" (")[0]
    return f'The rating that wins half is {format_rating(study).inline_text()}. The menus call that "{name}".'


def point_cells(point: RatingPoint) -> list[str]:
    """Return one rating's games, and the shares of them that were drawn and that timed out."""
    return [f"{point.games:,}", *(f"{count / point.games:.0%}" for count in (point.draws, point.timeouts))]


def stage_notes(study: Rating) -> list[str]:
    """Return a sentence for each stage that the rated bots cannot play."""
    return [f"{stage.title} has no rating: {stage.note}." for stage in study.stages if stage.note]
