"""Finds a game that shows one of the live panel's figures."""

import numpy as np
from numpy.typing import NDArray

from rogueboard.lab.live.measurement import CASUAL, PLAYER_NOUNS, SEED, Measurement
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.systems.ai.ratings import rating_of


def find_example(level: Measurement, before: Measurement | None, key: str) -> Replay:
    """Return the replay of a game of that kind, as `Analyst.example` lists them. Raises RogueboardError."""
    kind, _, detail = key.partition(":")
    for flaw in level.flaws or () if kind == "finding" else ():
        if flaw.kind == detail and flaw.replay:
            return flaw.replay  # type: ignore[return-value]
    if not level.played():
        raise RogueboardError("No game has been played yet.")
    rating, game = _find_death(level, detail) if kind == "death" else _find_game(level, before, kind, detail)
    job = level.job(rating)
    replay = job.player.report_replay(job.seed(SEED), game, int(level.games[rating].turns[game]))
    if replay is None:
        raise RogueboardError("That game is too large to be shown here.")
    return replay  # type: ignore[no-any-return]


def _find_game(level: Measurement, before: Measurement | None, kind: str, bot: str) -> tuple[int, int]:
    """Return the rating and the number of a game of that kind, and of the usual length. Raises RogueboardError."""
    rating = rating_of(bot) or CASUAL
    if kind == "rating":
        tallies = level.tallies
        rating = min(tallies, key=lambda each: abs(tallies[each].rate - 0.5))
    if rating not in level.tallies:
        raise RogueboardError(f"{bot} has not played this level.")
    games, who = level.games[rating], PLAYER_NOUNS.get(rating, bot).capitalize()
    won, turns = games.won, games.turns
    match kind:
        case "win" | "loss":
            problem = f"{who} has {'won' if kind == 'win' else 'lost'} none of {len(won):,} games."
            return rating, _usual_game(won == (kind == "win"), turns, problem)
        case "typical" | "rating":
            return rating, _usual_game(np.ones_like(won), turns, "")
        case "changed" if before and rating in before.tallies:
            old = before.games[rating].won[: len(won)]
            new = won[: len(old)]
            is_changed = (new != old) & (new == (new.sum() > old.sum()))  # It goes the way that most of them go.
            return rating, _usual_game(is_changed, turns, "No game has a different winner since the last edit.")
    raise RogueboardError("There is no such game.")


def _usual_game(is_wanted: NDArray[np.bool_], turns: NDArray[np.int64], problem: str) -> int:
    """Return the number of the wanted game of median length. Raises RogueboardError with `problem` if there is none."""
    if not len(wanted := np.flatnonzero(is_wanted)):
        raise RogueboardError(problem)
    return int(wanted[np.argsort(turns[wanted], kind="stable")[len(wanted) // 2]])


def _find_death(level: Measurement, name: str) -> tuple[int, int]:
    """Return the rating and the number of a game in which the player loses a piece on the tile.

    Only the totals are kept, so the games are played again. Raises RogueboardError.
    """
    tiles = {known: tile for tile, known in level.scenario.builder.geometry.names.items()}
    if name in tiles:
        rating = max(PLAYER_NOUNS, key=lambda each: np.asarray(level.games[each].deaths)[tiles[name]])
        job, played = level.job(rating), len(level.games[rating])
        world = job.world()
        for game in range(played if np.asarray(level.games[rating].deaths)[tiles[name]] else 0):
            if (chunk := job.play(world, SEED, game, 1)) and level.deaths_in(chunk)[tiles[name]]:
                return rating, game
    raise RogueboardError(f"No piece has been lost on {name}.")
