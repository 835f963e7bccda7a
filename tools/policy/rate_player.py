"""Fits and measures the estimator of `rogueboard rate-player`. GAMES is a table of people's games."""

import random
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import typer
from scipy.optimize import minimize

from rogueboard.ecs.scheduler import ActionList
from rogueboard.lab.player_rating.estimator import estimate_rating
from rogueboard.lab.player_rating.moves import RATINGS, Choice, MoveScores, describe_choice
from tools.policy.games import BANDS, HumanGame, in_band, read_games
from tools.policy.positions import Replayer

GROUP = 10  # Games
MOVES_TO_SUIT = 1500  # The fit trades bias against noise as suits a player with this many moves.
MIN_PLIES = 20

app = typer.Typer(add_completion=False, help=__doc__)


class Player(NamedTuple):
    """One side of one game."""

    rating: int
    choices: list[Choice]


def read_players(games: Sequence[HumanGame]) -> Iterator[Player]:
    """Yield both sides of each game."""
    replayer = Replayer()
    for game in games:
        players: dict[int, Player] = {}
        for ply, rating, index in replayer.walk(game):
            player = players.setdefault(ply % 2, Player(rating, []))
            if choice := describe_choice(replayer.world, ActionList(replayer.world, index).action):
                player.choices.append(choice)
        yield from players.values()


def shuffled(games: Sequence[HumanGame]) -> list[HumanGame]:
    """Return the games that are long enough to rate, in a random order that is always the same."""
    kept = [game for game in games if len(game.moves) >= MIN_PLIES]
    return random.Random(0).sample(kept, len(kept))


def from_each_band(games: Sequence[HumanGame], count: int) -> list[HumanGame]:
    """Return the first `count` games of each band."""
    return [game for band in BANDS for game in [game for game in games if in_band(game.ratings[0], band)][:count]]


def residual(rating: int, scores: MoveScores) -> float:
    """Return how much more the moves scored than the bot of that rating would expect."""
    return scores.total - float(np.interp(rating, RATINGS, scores.means))


def squared_error(players: Sequence[Player], weights: Sequence[float]) -> float:
    """Return the estimate's mean squared error in rating points, added up over the bands."""
    error = 0.0
    for step, band in enumerate(BANDS):
        scored = [(each.rating, MoveScores.of(each.choices, weights)) for each in players if in_band(each.rating, band)]
        residuals, moves = np.array([(residual(*pair), pair[1].moves) for pair in scored]).T
        slope = sum(np.diff(scores.means)[step] for _, scores in scored) / RATINGS.step / moves.sum()
        bias = residuals.sum() / moves.sum()
        error += (bias**2 + ((residuals - bias * moves) ** 2).sum() / moves.sum() / MOVES_TO_SUIT) / slope**2
    return error


@app.command()
def fit(games: Path, per_band: int = 200) -> None:
    """Print the WEIGHTS for moves.py, and the dispersion in each band for estimator.py, from training games."""
    players = list(read_players(from_each_band(shuffled(read_games(games, "training")), per_band)))
    options = {"xatol": 0.005, "fatol": 1.0}
    best = minimize(lambda rest: squared_error(players, [1, *rest]), [-1, 0.1], method="Nelder-Mead", options=options)
    weights = [1.0, *best.x.round(2).tolist()]
    print("WEIGHTS =", weights)
    for band in BANDS:
        scored = [(each.rating, MoveScores.of(each.choices, weights)) for each in players if in_band(each.rating, band)]
        variance = sum(np.interp(rating, RATINGS, scores.variances) for rating, scores in scored)
        print(f"Dispersion at {band}: {sum(residual(*pair) ** 2 for pair in scored) / variance:.1f}")


def accuracy(groups: Sequence[Sequence[tuple[int, MoveScores]]]) -> str:
    """Return the cells of a table that say how the groups' estimates compare with their mean ratings."""
    truths = np.array([np.mean([rating for rating, _ in group]) for group in groups])
    estimates = [estimate_rating([scores for _, scores in group])[0] for group in groups]
    values, lows, highs = np.array([(each.value, each.low, each.high) for each in estimates], float).T
    covered = np.mean((lows <= truths) & (truths <= highs))
    figures = f"{np.corrcoef(values, truths)[0, 1]:.2f} | {np.median(np.abs(values - truths)):.0f}"
    return f"{len(groups):,} | {figures} | {np.median(highs - lows):,.0f} | {covered:.0%}"


@app.command()
def measure(games: Path, count: int = 600, per_band: int = 80) -> None:
    """Print the accuracy on `count` test games at random, and the bias on those and more from each band."""
    test = shuffled(read_games(games, "test"))
    scored = [(each.rating, MoveScores.of(each.choices)) for each in read_players(test[:count])]
    ranked = sorted(scored, key=lambda pair: pair[0])
    print("| Games | Estimates | Correlation | Median error | Median width of the interval | Coverage |")
    print("|---|---|---|---|---|---|")
    for size in 1, GROUP:
        print(f"| {size} | {accuracy([ranked[n : n + size] for n in range(0, len(ranked) - size + 1, size)])} |")
    more = [game for game in from_each_band(test, per_band) if game not in test[:count]]
    scored += [(each.rating, MoveScores.of(each.choices)) for each in read_players(more)]
    print(
        "\n| Band | Sides | Their mean rating | Estimate from them all | Coverage for one game |\n|---|---|---|---|---|"
    )
    for band in BANDS:
        inside = [pair for pair in scored if in_band(pair[0], band)]
        found, _ = estimate_rating([scores for _, scores in inside])
        mean, coverage = np.mean([rating for rating, _ in inside]), accuracy([[pair] for pair in inside]).split()[-1]
        print(f"| {band} | {len(inside):,} | {mean:.0f} | {found.value} ({found.low} to {found.high}) | {coverage} |")


if __name__ == "__main__":
    app()
