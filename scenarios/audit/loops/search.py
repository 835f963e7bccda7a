"""An evolutionary search for the best loop, which spends its games by successive halving."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rogueboard.scenarios.audit.loops.mutation import mutate, random_loop
from rogueboard.systems.duel.bots.loops import Loop
from rogueboard.systems.duel.components import FPS

Trial = Callable[[Loop, int, int], list[tuple[int, bool]]]  # Plays a loop, in a setup, so often: each score, and if won

_FIRST_LOOPS, _CHILDREN, _PARENTS = 600, 60, 10
_GENERATIONS, _MOST_GENERATIONS = 10, 30
_PROMISING_WINS, _PROMISING_SCORE = 0.02, 700  # A share of the games, and a mean score
_ROUNDS = 1, 2, 5  # The games of each round of a race. A quarter of the loops go on to the next.
_FINALISTS, _FINAL_GAMES = 5, 40
_SPREAD = 300  # About the standard deviation of a game's score
_CLUTTER_COST, _MOST_DROPPED = 3, 12
_UNBEATEN_GAMES = 40  # A loop that has won so many, and lost none, ends the search.


@dataclass
class Candidate:
    """A loop, the number of the setup that it is played in, such as a weapon, and its results so far."""

    loop: Loop
    setup: int
    games: int = 0
    wins: int = 0
    total: int = 0

    @property
    def merit(self) -> float:
        """Its mean score less a standard error, so that a lucky newcomer does not displace a proven loop.

        Of two that are as good, the one with fewer presses a second is better: it is easier to improve and to read.
        """
        clutter = len(self.loop.holds) * FPS / max(FPS, self.loop.period)
        return self.total / self.games - _SPREAD / math.sqrt(self.games) - _CLUTTER_COST * clutter


def _is_promising(candidate: Candidate) -> bool:
    """Return whether it has won now and then, or takes most of its foe's health."""
    return candidate.wins > _PROMISING_WINS * candidate.games or candidate.total > _PROMISING_SCORE * candidate.games


class LoopSearch:
    """One search. Its result depends only on its arguments. `tried` counts the loops, and `games` their games."""

    def __init__(self, trial: Trial, setups: int, buttons: Sequence[str], rng: random.Random) -> None:
        self._trial, self._setups, self._buttons, self._rng = trial, setups, buttons, rng
        self.tried = self.games = 0

    def run(self, effort: float) -> Candidate:
        """Return the best loop that it finds. The games that it plays are in proportion to `effort`.

        It goes on for longer while its loops win some games or come close, and stops once the best wins them all.
        """
        count = max(_PARENTS, round(_FIRST_LOOPS * effort))
        best = self._race([self._random() for _ in range(count)])[:_PARENTS]
        for generation in range(math.ceil(_MOST_GENERATIONS * effort)):
            is_hopeless = generation >= _GENERATIONS * effort and not any(map(_is_promising, best))
            if is_hopeless or best[0].wins == best[0].games >= _UNBEATEN_GAMES:
                break
            children = self._race([self._child(best) for _ in range(_CHILDREN)])
            best = self._play(best + children[: _PARENTS // 2], 2)[:_PARENTS]
        return self._simplify(self._play(best[:_FINALISTS], _FINAL_GAMES)[0])

    def _random(self) -> Candidate:
        return Candidate(random_loop(self._rng, self._buttons), self._rng.randrange(self._setups))

    def _child(self, parents: Sequence[Candidate]) -> Candidate:
        """Return a variation on one of the parents, who are in order of merit. The best are the likeliest."""
        parent = parents[int(len(parents) * self._rng.random() ** 2)]
        setup = self._rng.randrange(self._setups) if self._rng.random() < 0.15 else parent.setup
        return Candidate(mutate(self._rng, parent.loop, self._buttons), setup)

    def _race(self, candidates: list[Candidate]) -> list[Candidate]:
        """Return the best few of the new candidates, in order."""
        self.tried += len(candidates)
        for games in _ROUNDS[:-1]:
            candidates = self._play(candidates, games)[: max(_PARENTS // 2, len(candidates) // 4)]
        return self._play(candidates, _ROUNDS[-1])

    def _simplify(self, best: Candidate) -> Candidate:
        """Drop each hold of an unbeaten loop without which it is still unbeaten, so that it is easier to read."""
        for hold in best.loop.holds[:_MOST_DROPPED] if best.wins == best.games else ():
            simpler = Loop(best.loop.period, tuple(other for other in best.loop.holds if other != hold))
            rival = Candidate(simpler, best.setup)
            while rival.wins == rival.games < _UNBEATEN_GAMES:
                self._play([rival], 1)
            if rival.wins == rival.games:
                best = rival
        return best

    def _play(self, candidates: list[Candidate], games: int) -> list[Candidate]:
        """Play more games with each candidate, and return them in order of merit."""
        for candidate in candidates:
            for score, won in self._trial(candidate.loop, candidate.setup, games):
                candidate.total += score
                candidate.wins += won
            candidate.games += games
        self.games += games * len(candidates)
        return sorted(candidates, key=lambda candidate: -candidate.merit)
