"""A game as a file: its scenario, its state by column and field, and the moves that led there."""

import contextlib
from typing import Any

from pydantic import BaseModel, Field

from rogueboard.ecs import storage
from rogueboard.ecs.linker import Progress
from rogueboard.scenarios import suspicion
from rogueboard.scenarios.arena.film import pack
from rogueboard.scenarios.arena.stored import resume
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.game import Game
from rogueboard.scenarios.scenario import Scenario
from rogueboard.scenarios.sitting import Origin
from rogueboard.systems.board.audit import audit
from rogueboard.systems.board.components import Match
from rogueboard.systems.board.units import fresh_key


class Beginning(Origin):
    """Enough to start a game again. `start` is there only if the seed does not give the first position."""

    game: int
    start: storage.Stored | None = None

    @classmethod
    def of(cls, game: Game) -> "Beginning":
        first = rewound(game)
        dealt = Game(game.scenario, game.seed, game.index).digest() == first.digest()
        return Beginning(**game.origin, start=None if dealt else storage.dump(first.world))

    def begin(self, progress: Progress | None = None) -> Game:
        with suspicion.trying():
            scenario = Scenario(self.source())
        scenario.compile(progress)
        game = Game(scenario, self.seed, self.game)
        if self.start:
            _set_state(game, self.start)
            _try_out(game)
        return game


class OpenDuel(BaseModel):
    pressed: str
    known: str = ""
    state: storage.Stored


class Save(Beginning):
    moves: list[str]
    state: storage.Stored
    duel: OpenDuel | None = None
    tags: dict[str, str] = Field(default_factory=dict)
    recorded: list[str] | None = None  # The moves that a PGN file gave with its tags


def rewound(game: Game) -> Game:
    """A copy of the game as it was before its first remembered move."""
    twin = game.copy()
    if twin.history:
        twin.return_to(0)
    return twin


def to_data(game: Game) -> dict[str, Any]:
    moves = [str(decision.action) for decision in game.history]
    duel = game.duel
    fight = duel and {"pressed": pack(duel.pressed), "known": duel.known, "state": storage.dump(duel.world)}
    pgn = {"tags": {str(name): str(value) for name, value in game.tags.items()}, "recorded": game.recorded_moves}
    return dict(Beginning.of(game)) | {"moves": moves, "state": storage.dump(game.world), "duel": fight, **pgn}


def from_data(data: dict[str, Any], progress: Progress | None = None) -> Game:
    stored = Save.model_validate(data)
    game = stored.begin(progress)
    retraced = game.copy()
    _set_state(game, stored.state)
    # The state is what counts. The moves only give undo back, and only if today's rules still lead them there.
    with contextlib.suppress(RogueboardError):
        for move in stored.moves:
            retraced.step(move)
    if retraced.digest() == game.digest():
        game.history = retraced.history
    else:
        _try_out(game)
    if stored.duel and game.duel:
        resume(game.resume_duel(stored.duel.known), stored.duel.pressed, stored.duel.state)
    game.tags, game.recorded_moves = stored.tags, stored.recorded
    return game


def _set_state(game: Game, state: storage.Stored) -> None:
    with suspicion.trying():
        storage.load(game.world, state)
        Match(game.world).key = fresh_key(game.world)  # Another version may hash differently.
        audit(game.world)


def _try_out(game: Game) -> None:
    """Look at a state that no moves vouch for. Raises ScenarioError."""
    with suspicion.trying():
        game.scene()
        if not (game.outcome or game.duel or game.legal_actions()):
            raise ValueError("nobody has a move")
    game.scenario.suspect()
