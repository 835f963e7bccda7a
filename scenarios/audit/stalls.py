"""Looks for a way to play a level idly for ever, neither losing nor finishing it.

A player who dodges with care can drag out nearly any level, so that alone is no flaw. It is one if an idle player lasts
from a position in which even standing still is safe, or lasts whichever move they begin with.
"""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from rogueboard.scenarios.audit.solver import UNFINISHED, Solver
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.systems.audit.playouts import IDLY, STANDING_STILL
from rogueboard.systems.board.actions import VERB_MOVE, source_of, target_of, verb_of
from rogueboard.systems.board.components import EMPTY, Royal, Tile

_FEWEST_MOVES, _MOST_MOVES = 200, 1000
_FIRST_MOVES = 16
_MAX_REFUGES = 120


class Stall(NamedTuple):
    """The decisions of an endless game. The first `walk` take the king to a refuge.

    It is `unthreatened` if the king would be safe there even if nothing moved.
    """

    actions: list[int]
    walk: int
    unthreatened: bool


class StallFinder:
    """Looks for stalls on a copy of a level whose turn limit is long enough for the enemies to arrive."""

    def __init__(self, scenario: BoardScenario, is_stopped: Callable[[], bool] = lambda: False) -> None:
        """Make the copy, if the level's own limit is short. `moves` is how long a stall must last."""
        self._limit = scenario.builder.max_turns
        self.moves = max(_FEWEST_MOVES, min(self._limit or _MOST_MOVES, _MOST_MOVES))
        if self._limit and self._limit < self.moves:
            settings = scenario.resolved | {"max_turns": self.moves}
            scenario = BoardScenario(ScenarioSource(scenario.name, settings), scenario.layout.interpreted)
        self.solver = Solver(scenario, is_stopped=is_stopped)

    @property
    def is_proof(self) -> bool:
        """Whether a stall is played for as long as the level can last."""
        return self._limit is not None and self._limit <= self.moves

    def from_start(self, seed: int, game: int) -> Stall | None:
        """Return a stall that begins with the game's first move, if there is one."""
        self.solver.begin(seed, game)
        if self.solver.is_over:
            return None
        unthreatened = self._lasts(STANDING_STILL, 0) is not None
        if unthreatened or self._limit is None:
            actions = self._any_idle_game()
            return Stall(actions, 0, unthreatened) if actions else None
        for first in self._first_moves():
            if not (actions := self._lasts(IDLY, first)):
                return None
        return Stall(actions or [], 0, False)

    def from_refuge(self, seed: int, game: int) -> Stall | None:
        """Return a stall that begins once the king has walked to where no enemy can get at him, if there is one."""
        solver, seen = self.solver, set[int]()
        solver.begin(seed, game)
        queue = deque([(solver.world.state.copy(), list[int]())])
        while queue and len(seen) < _MAX_REFUGES:
            state, walk = queue.popleft()
            solver.world.state[:] = state
            for action in self._king_steps():
                solver.world.state[:] = state
                if target_of(action) in seen:
                    continue
                solver.step(action)
                if solver.is_over:
                    continue
                seen.add(target_of(action))
                if self._lasts(STANDING_STILL, 0) and (actions := self._any_idle_game()):
                    return Stall([*walk, action, *actions], len(walk) + 1, True)
                queue.append((solver.world.state.copy(), [*walk, action]))
        return None

    def _lasts(self, style: int, first: int) -> list[int] | None:
        """Return the decisions of a playout in that style, unless it ends the game."""
        played = self.solver.play(style, first, self.moves)
        return played.actions if played.ending == UNFINISHED else None

    def _any_idle_game(self) -> list[int] | None:
        """Return the decisions of the first idle playout that does not end the game."""
        return next(filter(None, (self._lasts(IDLY, first) for first in self._first_moves())), None)

    def _first_moves(self) -> list[int]:
        """Return the idle player's own choice, as 0, and some other moves that hit nothing."""
        quiet = self._quiet_moves()
        return [0, *quiet[:: 1 + len(quiet) // _FIRST_MOVES]]

    def _quiet_moves(self) -> list[int]:
        """Return the moves to empty tiles."""
        occupants = self.solver.world.columns[Tile]["unit"]
        moves = (action for action in self.solver.actions() if verb_of(action) == VERB_MOVE)
        return [action for action in moves if occupants[target_of(action)] == EMPTY]

    def _king_steps(self) -> list[int]:
        """Return the king's moves to empty tiles."""
        occupants, kings = self.solver.world.columns[Tile]["unit"], set(self.solver.world.entities(Royal).tolist())
        return [action for action in self._quiet_moves() if occupants[source_of(action)] in kings]
