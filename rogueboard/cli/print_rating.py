"""The result of `rate`, laid out for a terminal."""

from rogueboard.cli.output import print_table, say
from rogueboard.cli.print_studies import estimate_cells, print_heading
from rogueboard.lab.output import rating_text
from rogueboard.lab.output.formatting import WIN_RATE
from rogueboard.lab.studies.rating import Rating, StageRating
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING

_WIDTH = 20  # Of a bar, in characters


def print_rating(study: Rating) -> None:
    """Print the wins by rating as bars, or in a campaign each stage's rating, and then the finding."""
    print_heading(study, "game", "in all")
    if study.stages:
        scale = f"{MIN_RATING:<{_WIDTH // 2}}{MAX_RATING:>{_WIDTH // 2}}"
        print_table(("Stage", scale, "Wins half", "95% interval"), list(map(_stage_row, study.stages)), left=2)
    else:
        rows = [
            (
                str(point.rating),
                _win_bar(point.wins.value or 0),
                *estimate_cells(WIN_RATE, point.wins),
                *rating_text.point_cells(point),
            )
            for point in study.curve
        ]
        scale = f"{'0%':<9}50%{'100%':>9}"
        print_table(("Rating", scale, "Wins", "95% interval", "Games", "Draws", "Timeouts"), rows, left=2)
    for note in rating_text.NOT_WINS, *rating_text.stage_notes(study):
        say(note, "dim")
    say(f"\n{rating_text.headline(study)}", "bold")
    if study.hardest:
        say(f"To see that stage's wins by rating, add --set campaign.stage={study.hardest}")


def _win_bar(rate: float) -> str:
    """Return a bar as long as the win rate, with a line at one half."""
    bar = _bar(rate)
    return f"{bar[: _WIDTH // 2]}|{bar[_WIDTH // 2 :]}"


def _stage_row(stage: StageRating) -> tuple[str, ...]:
    """Return a stage's name, a bar as long as its rating, and the rating with its interval."""
    shown = rating_text.format_rating(stage)
    share = min(1, max(0, (stage.difficulty - MIN_RATING) / (MAX_RATING - MIN_RATING)))
    return stage.stage, _bar(share) if stage.difficulty else "", shown.value, shown.interval


def _bar(share: float) -> str:
    """Return a bar of which that share is filled."""
    return ("█" * round(share * _WIDTH)).ljust(_WIDTH, "·")
