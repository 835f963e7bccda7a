"""Games whose results are drawn from a known chance of winning, so that a study's answer can be checked."""

import math

import numpy as np

from rogueboard.scenarios.batch.runner import ThreadExecutor
from rogueboard.scenarios.board.batch_play import BoardBatch
from rogueboard.systems.ai.components import GameResult
from rogueboard.systems.ai.ratings import rating_of
from rogueboard.systems.board.components import BLACK, NO_WINNER, WHITE


def logistic(half, slope=0.005, top=1):
    return lambda rating: top / (1 + math.exp((half - rating) * slope))


def pretend_games(monkeypatch, chance, others=BLACK):
    """White wins with `chance(rating, settings)`, and an unrated bot counts as 1200. Returns each bot's games."""
    played = {}

    def play(self, world, seed, games):
        bot = self.bots["white"]
        played.setdefault(bot, []).extend(games)
        dice = np.random.Generator(np.random.PCG64(seed).advance(games.start))
        results = np.zeros(len(games), GameResult.dtype_)
        won = dice.random(len(games)) < chance(rating_of(bot) or 1200, self.scenario.resolved)
        results["winner"] = np.where(won, WHITE, others)
        return results, {}

    monkeypatch.setattr(BoardBatch, "play", play)
    monkeypatch.setattr(ThreadExecutor, "chunks_ahead", 1)  # Or else most of the time goes on chunks of one game.
    return played


def pretend_wins_or_draws(monkeypatch, chance):
    return pretend_games(monkeypatch, chance, NO_WINNER)
