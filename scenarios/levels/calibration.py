"""Draws levels, and fits each one's enemies until a player of a given rating wins half of its games."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from math import sqrt
from random import Random

import numpy as np

from rogueboard.ecs.world import Rows
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.levels.blueprint import ODDS, Blueprint, draw_blueprint
from rogueboard.scenarios.levels.palette import Palette
from rogueboard.systems.board.components import WHITE
from rogueboard.systems.board.events import TIMEOUT

# Returns a `GameResult` for each of those games, with the bot of that rating as White
Play = Callable[[BoardScenario, int, range], Rows]

TOO_EASY, TOO_HARD, NO_ROOM = "were too easy", "were too hard", "had no room for the enemies"
TOO_FLAT, DRAGS, TOO_SHORT = "left too little to skill", "often ran out of time", "were over too soon"
NO_FIT = "could not be brought to an even game"

_FEW_ENEMIES, _MANY_ENEMIES = 7, 15  # Outside these, the next level is drawn with other odds.
_PROBE_GAMES = 40
_LOOKS = 100, 250, 600, 1500  # The games after which a level may be found to be uneven
_TOLERANCE = 0.02  # Of the win rate
_MAX_STEPS = 9
_LARGE_MISS = 0.08
_MAX_TIMEOUTS, _MIN_TURNS = 0.01, 10

# A rating means little unless the wins rise with it. So much is asked over 400 points, and less after each failure.
_SLOPE_SPAN, _WANTED_RISE, _LEAST_RISE, _CONCESSION = 400, 0.17, 0.1, 0.012
_SLOPE_LOOKS = (100, 0.05), (400, 0.0)  # The games of each rating, and how far the rise may then fall short
_FLATTEST_FROM = 1200  # The bots differ least from here to 1600.


class Rejected(Exception):
    """A level is of no use. The message says why, as one of this module's phrases."""


class Calibrator:
    """Makes levels of one rating. They depend only on the seed and on the games that `play` returns.

    `army` has the letters of the player's pieces besides the king. Without it, each level gets an army that suits it.
    `rejections` counts the levels that were dropped, by reason, and `games` all the games that were played.
    """

    def __init__(self, palette: Palette, rating: int, seed: int, play: Play, army: str | None = None) -> None:
        self.rejections: Counter[str] = Counter()
        self.games = 0
        self._palette, self._rating, self._play, self._army = palette, rating, play, army
        self._rng = Random(f"{seed} {rating}")
        self._odds = self._rng.randrange(1, 4)  # An index into ODDS
        self._results: dict[tuple[Blueprint, int], Rows] = {}

    def levels(self, tries: int) -> Iterator[Blueprint]:
        """Draw so many levels, and yield each that could be fitted."""
        for _ in range(tries):
            self._results.clear()
            try:
                level = self._count_enemies(self._draw())
                self._check_play(level)
                self._check_slope(level)
                level = self._fine_tune(level)
                self._check_play(level)
            except Rejected as reason:
                self.rejections[str(reason)] += 1
            else:
                yield level

    def _draw(self) -> Blueprint:
        """Return a new level. Raises Rejected."""
        level = draw_blueprint(self._rng, self._palette, ODDS[self._odds], self._army)
        if not level:
            raise Rejected(NO_ROOM)
        return level

    def _games(self, level: Blueprint, games: int, rating: int) -> Rows:
        """Return the results of at least so many games, playing only those that are new. Raises Rejected."""
        known = self._results.get((level, rating))
        played = 0 if known is None else len(known)
        if played < games:
            try:
                scenario = level.scenario()
            except ScenarioError:
                raise Rejected(NO_ROOM) from None
            rows = self._play(scenario, rating, range(played, games))[["winner", "reason", "turns"]]
            self._results[level, rating] = rows if known is None else np.concatenate([known, rows])
            self.games += len(rows)
        return self._results[level, rating]

    def _wins(self, level: Blueprint, games: int, rating: int | None = None) -> float:
        """Return the win rate over at least so many games, by default for the rating that is asked for."""
        return float(np.mean(self._games(level, games, rating or self._rating)["winner"] == WHITE))

    def _count_enemies(self, level: Blueprint) -> Blueprint:
        """Return the level with the number of enemies that is nearest to an even game, by bisection."""
        easy, hard = 0, len(level.roster) + 1
        misses: dict[int, float] = {}
        while hard - easy > 1:
            middle = (easy + hard) // 2
            misses[middle] = self._wins(replace(level, enemies=middle), _PROBE_GAMES) - 0.5
            easy, hard = (middle, hard) if misses[middle] > 0 else (easy, middle)
        self._odds += (easy > _MANY_ENEMIES or easy == len(level.roster)) - (hard < _FEW_ENEMIES)
        self._odds = min(max(self._odds, 0), len(ODDS) - 1)
        count = min({easy, hard} & misses.keys(), key=lambda enemies: (abs(misses[enemies]), enemies))
        if hard > len(level.roster) and misses[count] > _LARGE_MISS:
            raise Rejected(TOO_EASY)
        if easy < 2 and (count < 2 or misses[count] < -_LARGE_MISS):
            raise Rejected(TOO_HARD)
        return replace(level, enemies=count)

    def _check_play(self, level: Blueprint) -> None:
        """Raise Rejected if the level's games drag on, or are won at once."""
        rows = self._games(level, _LOOKS[0], self._rating)
        if np.mean(rows["reason"] == TIMEOUT) > _MAX_TIMEOUTS:
            raise Rejected(DRAGS)
        won = rows["turns"][rows["winner"] == WHITE]
        if len(won) and np.median(won) < _MIN_TURNS:
            raise Rejected(TOO_SHORT)

    def _check_slope(self, level: Blueprint) -> None:
        """Raise Rejected unless a stronger player clearly wins more."""
        weak = max(min(self._rating, _FLATTEST_FROM), self._rating - _SLOPE_SPAN)
        wanted = max(_LEAST_RISE, _WANTED_RISE - _CONCESSION * self.rejections[TOO_FLAT])
        for games, allowance in _SLOPE_LOOKS:
            if self._wins(level, games, weak + _SLOPE_SPAN) - self._wins(level, games, weak) < wanted - allowance:
                raise Rejected(TOO_FLAT)

    def _miss(self, level: Blueprint) -> float:
        """Return how far the win rate is above one half, or 0 if it stays near that for the most games."""
        for games in _LOOKS:
            miss = self._wins(level, games) - 0.5
            if abs(miss) > _TOLERANCE + (0 if games == _LOOKS[-1] else 0.5 / sqrt(games)):
                return miss
        return 0

    def _fine_tune(self, level: Blueprint) -> Blueprint:
        """Return a level that is an even game, by small steps from the nearest one so far. Raises Rejected."""
        misses = {level: self._miss(level)}
        while misses[level]:
            steps = (
                neighbour
                for known, miss in sorted(misses.items(), key=lambda item: abs(item[1]))
                for neighbour in known.neighbours(harder=miss > 0, is_near=abs(miss) <= _LARGE_MISS)
                if neighbour not in misses
            )
            if len(misses) > _MAX_STEPS or not (step := next(steps, None)):
                raise Rejected(NO_FIT)
            level = step
            misses[level] = self._miss(level)
        return level
