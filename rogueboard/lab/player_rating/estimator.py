"""Turns the scores of a player's moves into a rating, by the method of moments.

The estimate is the rating whose bot would expect the player's total in the same positions, so a bot's own games give
its own rating under any rules. The interval holds each rating for which that total would not be a surprise.
"""

from collections.abc import Sequence

import numpy as np

from rogueboard.lab.player_rating.moves import RATINGS, MoveScores
from rogueboard.lab.statistics.intervals import ALPHA, Estimate, z_quantile
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING

# A person's total varies this many times as much as a bot's, at each of RATINGS, since the moves of one game go
# together. `python -m tools.policy.rate_player fit` measures it.
DISPERSION = 1.8, 2.0, 2.8, 2.6, 2.5
MODEL_ERROR = 45  # The standard error, in rating points, that no number of games removes


def estimate_rating(games: Sequence[MoveScores]) -> tuple[Estimate, str | None]:
    """Return the rating that explains the games, with its 95% interval.

    All three figures stop at the ends of the bots' range. The second value is "below" or "above" if the games point
    beyond it.
    """
    total = sum(game.total for game in games)
    means = np.maximum.accumulate(np.sum([game.means for game in games], axis=0))
    variances = np.sum([game.variances for game in games], axis=0) * DISPERSION
    value = round(float(np.interp(total, means, RATINGS)))
    ratings = np.arange(MIN_RATING, MAX_RATING + 1)
    expected, variance = np.interp(ratings, RATINGS, means), np.interp(ratings, RATINGS, variances)
    if len(games) > 1 and (assumed := variance[value - MIN_RATING]) > 0:
        # Games that disagree more than one player's would, as those of several players do, widen the interval.
        residuals = [game.total - np.interp(value, RATINGS, game.means) for game in games]
        variance *= max(1, len(games) * np.var(residuals, ddof=1) / assumed)
    variance += (MODEL_ERROR * np.gradient(expected)) ** 2
    plausible = [value, *ratings[np.abs(total - expected) <= z_quantile(ALPHA) * np.sqrt(variance)].tolist()]
    beyond = "below" if total < means[0] else "above" if total > means[-1] else None
    return Estimate(value, min(plausible), max(plausible)), beyond
