"""The plain names of the rated bots, and advice for a name that no bot has."""

import re
from collections.abc import Iterable

from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING, rated_name, rating_of
from rogueboard.systems.board.settings import did_you_mean

# The rating that the menus offer under each name. Any other rating takes the name of the nearest.
MENU_RATINGS = {"Newcomer": 600, "Beginner": 900, "Casual player": 1200, "Club player": 1600, "Expert": 2000}
MENU_BOTS = tuple(map(rated_name, MENU_RATINGS.values()))
RATED_RANGE = f"{rated_name(MIN_RATING)} to {rated_name(MAX_RATING)}"

_LIKE_A_RATING = re.compile(r"(?:elo|rated|rating)?[\s_:=-]*([0-9]{1,9})(?:\.[0-9]*)?[\s_-]*(?:elo)?")


def rating_label(rating: int) -> str:
    """Return a rating with its plain name, such as "Casual player (1200)"."""
    return f"{min(MENU_RATINGS, key=lambda name: abs(MENU_RATINGS[name] - rating))} ({rating})"


def player_name(player: str) -> str:
    """Return the plain name of a rated bot, or any other player's name as it is."""
    rating = rating_of(player)
    return rating_label(rating) if rating else player


def rated_bot_meant(words: str) -> str | None:
    """Return the rated bot that someone means by "1200", "Elo 1200" or "beginner", or None."""
    words = words.strip().lower()
    if match := _LIKE_A_RATING.fullmatch(words):
        bot = rated_name(int(match[1]))
        return bot if rating_of(bot) else None
    named = (rating for name, rating in MENU_RATINGS.items() if words in (name.lower(), name.lower().split()[0]))
    return next(map(rated_name, named), None)


def advise_on_bot(name: str, choices: Iterable[str]) -> str:
    """Return a hint for a name that is neither a rated bot's nor one of the other choices."""
    if meant := rated_bot_meant(name):
        return f"did you mean {meant}? The rated bots are {RATED_RANGE}"
    if name.startswith("elo") or _LIKE_A_RATING.fullmatch(name):
        return f"the rated bots are {RATED_RANGE}, in whole numbers"
    return did_you_mean(name, [*(choice for choice in choices if not rating_of(choice)), RATED_RANGE])
