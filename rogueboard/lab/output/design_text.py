"""The results of `generate`, and of `tune` without `--vary`, in words for the terminal and the page."""

from collections.abc import Mapping
from typing import Any

from rogueboard.lab.output.formatting import format_inline
from rogueboard.lab.statistics.metrics import RATING
from rogueboard.lab.studies.base import study_metric
from rogueboard.lab.studies.design.generation import Generation
from rogueboard.lab.studies.design.suggestions import Suggestions
from rogueboard.scenarios.config.toml_io import format_value
from rogueboard.systems.board.wording import pluralize

NEXT_STEP = "To have tune make edits until a figure is met, give it one, such as --target rating=1200."


def suggestions_headline(study: Suggestions) -> str:
    """Return the player's wins as the board stands, and how many edits were tried."""
    metric = study_metric(study, study.metric)
    return f"{metric.title} is {format_inline(metric, study.wins)}. Tried {pluralize(study.tried, 'edit')}."


def set_options(changes: Mapping[str, Any]) -> str:
    """Return the `--set` options that make an edit, or "" for one that redraws the board, which would take a page."""
    if any(key.startswith("board.") for key in changes):
        return ""
    return " ".join(f"--set {key}={format_value(value)}" for key, value in changes.items())


def generation_headline(study: Generation) -> str:
    """Return the new level's rating, and that it passed the audit."""
    if not study.rating:
        return "No level was finished, and no file was written."
    fresh = pluralize(sum(point.games for point in study.curve), "fresh game")
    return f"On {fresh}, the rating that wins half is {format_inline(RATING, study.rating)}. The audit found no flaw."


def rejections(study: Generation) -> str:
    """Return the sentence on the levels that were drawn before this one, or "" if it was the first."""
    reasons = ", ".join(f"{count} {reason}" for reason, count in study.rejected.items())
    return f"Of the levels that were drawn before it, {reasons}." if reasons else ""
