"""The declaration of a goal, and what the goals' rules share."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import has, hash_mix
from rogueboard.ecs.world import Rows, World
from rogueboard.systems.board.builder import BoardBuilder
from rogueboard.systems.board.components import WHITE, Board, GameState, Piece, StartPiece, Unit
from rogueboard.systems.board.hooks import hash_rule_state, would_respawn
from rogueboard.systems.board.mechanic import Allocator, Mechanic
from rogueboard.systems.board.settings import SettingError, as_setting_error
from rogueboard.systems.board.units import are_triggers_suppressed
from rogueboard.systems.goals.components import NO_TARGET, GoalRules, GoalTile
from rogueboard.systems.goals.settings import GoalTable
from rogueboard.systems.spells.components import Fallen

NEW = Allocator(slots=(), events=(), causes=(), planes=range(80, 88))


class Progress(NamedTuple):
    """How far a goal has got, in words and as `done` out of `total`. A total of 0 means that it has no such measure."""

    words: str = ""
    done: int = 0
    total: int = 0


@dataclass
class GoalSetup:
    """A scenario's goals while they are being installed. Each goal fills in its part of `rules` and `tiles`."""

    builder: BoardBuilder
    table: GoalTable
    settings: Any  # The whole scenario's
    rules: Rows = field(init=False)
    tiles: Rows = field(init=False)

    def __post_init__(self) -> None:
        """Start with no goal set."""
        self.rules = np.zeros(1, GoalRules.dtype_)
        self.rules["target"] = NO_TARGET
        self.tiles = np.zeros(self.builder.geometry.size, GoalTile.dtype_)

    @property
    def white_pieces(self) -> dict[int, str]:
        """The kind of each piece that White starts with, by its tile."""
        starters = self.builder.tables[StartPiece]
        return {int(tile): self.builder.kinds[kind] for tile, kind, side, *_ in starters if side == WHITE}

    def white_piece_on(self, key: str, text: str) -> int:
        """Return the tile that the text names. Raises SettingError for the key unless a white piece starts there."""
        board = self.builder.geometry
        with as_setting_error(key):
            tile = board.tile(*board.read_tile(text))
        if tile not in self.white_pieces:
            raise SettingError(key, f"no piece of White's starts on {board.names[tile]}")
        return tile

    def check_turns(self, key: str, turns: int) -> None:
        """Raise SettingError for the key if `max_turns` ends the game before White has had so many turns."""
        builder = self.builder
        needed = 2 * turns + (builder.opening.side == "b") if builder.has_opponent else turns
        if builder.max_turns and builder.max_turns < needed:
            counted = ", which counts both sides' turns," if builder.has_opponent else ""
            problem = f"max_turns{counted} ends the game after {builder.max_turns:,}; raise it to {needed:,}"
            raise SettingError(key, problem)


@dataclass(frozen=True, kw_only=True)
class Goal(Mechanic):
    """One key of [goal].

    `install` returns None if the scenario does not set the key. Otherwise it fills in the setup, and returns a copy of
    the goal with this scenario's `rule_text`, `tiles` and `warning`.
    """

    kind = "goal"

    wins: bool  # Whether meeting it wins. If not, it is a condition, and breaking it loses.
    install: Callable[[GoalSetup], "Goal | None"]
    progress: Callable[[World], Progress]
    tiles: Sequence[str] = ()
    warning: str = ""  # Why it may be impossible, where that cannot be proved

    def switches(self, settings: Mapping[str, Any]) -> Iterator[tuple[str, dict[str, Any]]]:
        """Yield the switch that lifts a condition. A way to win has none, since it may be the only one."""
        if not self.wins:
            yield self.key, {f"goal.{self.key}": None}


@inline
def rounds_played(w: World) -> int:
    """Return how many of White's turns have been played and answered."""
    turn = GameState(w).turn
    return max(0, (turn - Board(w).first_side) >> 1) if Board(w).has_opponent else turn


@inline
def is_white_piece(w: World, unit: int) -> bool:
    """Return whether the unit is on the board, and still White's."""
    return has(w, Piece, unit) and Unit(w, unit).side == WHITE


@inline
def is_lost_for_good(w: World, unit: int, by: int) -> bool:
    """Return whether a piece that `by` is removing stays lost, and is neither being set up again nor can respawn."""
    return not (are_triggers_suppressed(w, unit) or would_respawn(w, unit, by))


@inline
def is_in_play(w: World, unit: int) -> bool:
    """Return whether the unit is White's, and is on the board or on its way back to it."""
    return (has(w, Piece, unit) or has(w, Fallen, unit)) and Unit(w, unit).side == WHITE


@inline
def for_side(side: int, score: int) -> int:
    """Return White's score from the side's view."""
    return score if side == WHITE else -score


@hash_rule_state.rule()
def hash_goal_clock(w: World) -> int:
    """Tell positions apart by the turn, so that none repeats while a goal counts turns."""
    return hash_mix(GameState(w).turn, 0) >> 8
