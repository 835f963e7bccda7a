"""Levels whose chance of a win is a known function, so that a search's answer can be checked."""

import math

import numpy as np

from rogueboard.lab.statistics.intervals import Estimate
from rogueboard.lab.studies.design import generation
from rogueboard.scenarios.batch.runner import ThreadExecutor
from rogueboard.scenarios.board.batch_play import BoardBatch
from rogueboard.scenarios.levels.calibration import Calibrator
from rogueboard.systems.ai.components import GameResult
from rogueboard.systems.ai.ratings import rating_of
from rogueboard.systems.board.components import BLACK, WHITE


def true_rating(settings):
    """Each enemy adds 140 points, and each of White's pawns takes 40 away."""
    enemies = sum(wave["count"] for wave in settings["spawn"])
    return 140 * enemies - 40 * settings["board"].get("layout", "").count("P")


def steep(rating, settings):
    return 1 / (1 + math.exp((true_rating(settings) - rating) * 0.003))


def pretend_levels(monkeypatch, chance=steep, has_flaw=lambda level: False):
    """White wins with `chance(rating, settings)`, in 20 turns."""

    def play(self, world, seed, games):
        dice = np.random.Generator(np.random.PCG64(seed).advance(games.start))
        results = np.zeros(len(games), GameResult.dtype_)
        won = dice.random(len(games)) < chance(rating_of(self.bots["white"]), self.scenario.resolved)
        results["winner"], results["turns"] = np.where(won, WHITE, BLACK), 20
        return results, {}

    monkeypatch.setattr(BoardBatch, "play", play)
    monkeypatch.setattr(ThreadExecutor, "chunks_ahead", 1)  # Or else most of the time goes on chunks of one game.
    monkeypatch.setattr(generation, "_has_flaw", lambda level, runner, games: has_flaw(level))


def skip_fitting(monkeypatch):
    """Makes `generate` take the first level that it draws, for a test of its files."""
    monkeypatch.setattr(Calibrator, "levels", lambda self, tries: iter([self._draw()]))
    monkeypatch.setattr(generation, "_confirm", lambda search, rating, runner: Estimate(rating, rating, rating))
    monkeypatch.setattr(generation, "_has_flaw", lambda level, runner, games: False)
