"""Puts an estimated rating into words. A figure at an end of the bots' range is open on that side."""

from rogueboard.lab.statistics.intervals import Estimate
from rogueboard.scenarios.text.bot_names import rating_label
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING

_BEYOND: dict[str | None, str] = {"below": " or lower", "above": " or higher", None: ""}


def describe_value(rating: Estimate, beyond: str | None) -> str:
    """Return the rating as text, such as "1234" or "600 or lower"."""
    return f"{rating.value}{_BEYOND[beyond]}"


def describe_interval(rating: Estimate) -> str:
    """Return the rating's interval as text."""
    if rating.low == MIN_RATING:
        return "any rating" if rating.high == MAX_RATING else f"{rating.high} or lower"
    return f"{rating.low} or higher" if rating.high == MAX_RATING else f"{rating.low} to {rating.high}"


def describe_rating(rating: Estimate, beyond: str | None) -> str:
    """Return the rating's plain name and its interval, as two sentences."""
    name = rating_label(int(rating.value or MIN_RATING))
    return f"Rating: {name}{_BEYOND[beyond]}. 95% interval: {describe_interval(rating)}."
