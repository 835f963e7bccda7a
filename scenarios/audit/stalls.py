"""Looks for a way to play a level idly for ever, neither losing nor finishing it.

A player who dodges with care can drag out nearly any level, so that alone is no flaw. It is one if an idle player lasts
from a position in which even standing still is safe, or lasts whichever move they begin with.
"""

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.solver import UNFINISHED, Played, Solver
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


class IdlePlayer:
    """Plays on idly from the solver's position, for up to `moves` moves, in search of games with a certain `ending`."""

    def __init__(self, solver: Solver, moves: int, ending: int) -> None:
        """Keep the solver, whose position only `walk_to_refuge` changes."""
        self._solver, self._moves, self._ending = solver, moves, ending

    def can_stand_still(self) -> bool:
        """Return whether the game would have that ending if the player never moved."""
        return self._solver.play(STANDING_STILL, 0, self._moves).ending == self._ending

    def attempts(self) -> Iterator[Played | None]:
        """Yield an idle game for each of several first moves, or None in place of one that ends otherwise."""
        quiet = self._quiet_moves()
        for first in 0, *quiet[:: 1 + len(quiet) // _FIRST_MOVES]:  # 0 is the idle player's own choice.
            played = self._solver.play(IDLY, first, self._moves)
            yield played if played.ending == self._ending else None

    def walk_to_refuge(self) -> list[int]:
        """Walk the king to the nearest tile where both standing still and idle play will do, and return his steps.

        If there is no such tile, there are no steps, and the solver's position means nothing.
        """
        solver, seen = self._solver, set[int]()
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
                if self.can_stand_still() and any(self.attempts()):
                    return [*walk, action]
                queue.append((solver.world.state.copy(), [*walk, action]))
        return []

    def _quiet_moves(self) -> list[int]:
        """Return the moves to empty tiles."""
        occupants = self._solver.world.columns[Tile]["unit"]
        moves = (action for action in self._solver.actions() if verb_of(action) == VERB_MOVE)
        return [action for action in moves if occupants[target_of(action)] == EMPTY]

    def _king_steps(self) -> list[int]:
        """Return the king's moves to empty tiles."""
        occupants, kings = self._solver.world.columns[Tile]["unit"], set(self._solver.world.entities(Royal).tolist())
        return [action for action in self._quiet_moves() if occupants[source_of(action)] in kings]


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
        self._player = IdlePlayer(self.solver, self.moves, UNFINISHED)

    @property
    def is_proof(self) -> bool:
        """Whether a stall is played for as long as the level can last."""
        return self._limit is not None and self._limit <= self.moves

    def from_start(self, seed: int, game: int) -> Stall | None:
        """Return a stall that begins with the game's first move, if there is one."""
        self.solver.begin(seed, game)
        if self.solver.is_over:
            return None
        unthreatened = self._player.can_stand_still()
        if not (unthreatened or self._limit is None or all(self._player.attempts())):
            return None
        played = next(filter(None, self._player.attempts()), None)
        return Stall(played.actions, 0, unthreatened) if played else None

    def from_refuge(self, seed: int, game: int) -> Stall | None:
        """Return a stall that begins once the king has walked to where no enemy can get at him, if there is one."""
        self.solver.begin(seed, game)
        if not (walk := self._player.walk_to_refuge()):
            return None
        return Stall(walk + next(filter(None, self._player.attempts())).actions, len(walk), True)
