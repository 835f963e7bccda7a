"""The save game of a board: its scenario, its serialized state by column and field, and the moves that led there."""

from __future__ import annotations

import contextlib
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, Field, PrivateAttr

from rogueboard.ecs import serialize
from rogueboard.ecs.jit.linker import Progress
from rogueboard.scenarios.arena.recording import delta_encode
from rogueboard.scenarios.arena.saves import resume
from rogueboard.scenarios.board.invariants import check_invariants
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.clock import Clock
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.persist import untrusted_state
from rogueboard.scenarios.session import SessionHeader, session_type
from rogueboard.systems.board.components import GameState
from rogueboard.systems.board.units import compute_key, index_units

if TYPE_CHECKING:
    from rogueboard.scenarios.board.game import Game


class GameStart(SessionHeader):
    """What is needed to start a game again. It has a `start` only if the seed does not give the first position."""

    start: serialize.SerializedState | None = None
    # A pickle holds this class too, so a replay can be verified in a process that has not imported it.
    _game_type: Any = PrivateAttr(default_factory=lambda: session_type(BoardScenario.mode))

    @classmethod
    def of(cls, game: Game) -> GameStart:
        """Return the header and, if necessary, the first position of a game."""
        first = rewound(game)
        is_seeded = game.start(game.scenario, game.seed, game.index).digest() == first.digest()
        return GameStart(**game.origin, start=None if is_seeded else serialize.dump(first.world))

    def begin(self, progress: Progress | None = None) -> Game:
        """Compile the scenario, and return the game at its first position. Raises ScenarioError."""
        with untrusted_state.translate_errors():
            scenario = BoardScenario(self.source())
        scenario.compile(progress)
        game: Game = self._game_type(scenario, self.seed, self.game)
        if self.start:
            _set_state(game, self.start)
            _validate(game)
        return game


class PendingDuelSave(BaseModel, defer_build=True):
    """A duel that was saved part-way: the buttons so far, the champion's memory, and its state."""

    pressed: str
    known: str = ""
    state: serialize.SerializedState


class BoardSave(GameStart):
    """The contents of a board game's save file."""

    moves: list[str]
    state: serialize.SerializedState
    duel: PendingDuelSave | None = None
    tags: dict[str, str] = Field(default_factory=dict)
    recorded: list[str] | None = None  # The moves that a PGN file gave with its tags
    clock: Clock | None = None
    has_undone: bool = False


def rewound(game: Game) -> Game:
    """Return a copy of the game as it was before its first remembered move."""
    clone = game.copy()
    if clone.history:
        clone.return_to(0)
    return clone


def to_data(game: Game) -> dict[str, Any]:
    """Return the contents of the game's save file."""
    moves = [str(decision.action) for decision in game.history]
    fight = None
    if duel := game.duel:
        fight = {"pressed": delta_encode(duel.pressed), "known": duel.known, "state": serialize.dump(duel.world)}
    pgn = {"tags": {str(name): str(value) for name, value in game.tags.items()}, "recorded": game.recorded_moves}
    aids = {"clock": asdict(game.clock) if game.clock else None, "has_undone": game.has_undone}
    return dict(GameStart.of(game)) | {"moves": moves, "state": serialize.dump(game.world), "duel": fight} | pgn | aids


def from_data(data: dict[str, Any], progress: Progress | None = None) -> Game:
    """Return the saved game. It has its history only if the saved moves still lead to the saved state."""
    stored = BoardSave.model_validate(data)
    game = stored.begin(progress)
    replayed = game.copy()
    _set_state(game, stored.state)
    # The state is what counts. The moves only give undo back, and only if today's rules still lead them there.
    with contextlib.suppress(RogueboardError):
        for move in stored.moves:
            replayed.step(move)
    if replayed.digest() == game.digest():
        game.history, game.world.state[:] = replayed.history, replayed.world.state  # An older save has fewer columns.
    else:
        _validate(game)
    if stored.duel and game.duel:
        resume(game.resume_duel(stored.duel.known), stored.duel.pressed, stored.duel.state)
    game.tags, game.recorded_moves = stored.tags, stored.recorded
    game.clock, game.has_undone = stored.clock, stored.has_undone
    return game


def _set_state(game: Game, state: serialize.SerializedState) -> None:
    """Load a stored state into the game, and check its invariants. Raises ScenarioError."""
    with untrusted_state.translate_errors():
        index_units(game.world, -1)
        serialize.load(game.world, state)
        index_units(game.world, 1)
        GameState(game.world).key = compute_key(game.world)  # Another version may hash differently.
        check_invariants(game.world)


def _validate(game: Game) -> None:
    """Check a state that the stored moves do not lead to. Raises ScenarioError."""
    with untrusted_state.translate_errors():
        game.scene()
        if not (game.outcome or game.duel or game.legal_actions()):
            raise ValueError("nobody has a move")
    game.scenario.mark_untrusted()
