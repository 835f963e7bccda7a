"""The names of the rated bots, `elo-600` to `elo-2200`."""

import re

MIN_RATING, MAX_RATING = 600, 2200
DEFAULT_BOT = "elo-1200"


def rated_name(rating: int) -> str:
    """Return the name of the bot with that rating."""
    return f"elo-{rating}"


def rating_of(name: str) -> int | None:
    """Return the rating in a rated bot's name, or None if no rated bot has that name."""
    match = re.fullmatch("elo-([1-9][0-9]{2,3})", name)
    return int(match[1]) if match and MIN_RATING <= int(match[1]) <= MAX_RATING else None
