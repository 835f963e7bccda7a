"""Plays people's games through the rules, and asks the bots' own code about each position."""

from collections.abc import Iterator, Mapping

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs import scheduler
from rogueboard.ecs.columns import Scratch
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.scheduler import ActionList, advance, apply_action, list_actions
from rogueboard.ecs.world import World
from rogueboard.scenarios.board.scenario import BoardScenario, bot_slot
from rogueboard.systems.ai.rated.bot import fill_policy
from rogueboard.systems.ai.rated.components import PolicyEntry
from rogueboard.systems.ai.ratings import DEFAULT_BOT, MAX_RATING, MIN_RATING, rated_name
from rogueboard.systems.board.actions import encode_action, promotion_of, source_of, target_of
from rogueboard.systems.board.components import PIECE_LETTERS
from tools.policy.games import HumanGame


@kernel
def find_move(w: World, move: int) -> int:
    """Return the row of `ActionList` that has the move's source, target and promotion."""
    for row in range(list_actions(w, 0)):
        action = ActionList(w, row).action
        if encode_action(0, source_of(action), target_of(action), promotion_of(action)) == move:
            return row
    raise ValueError("a game has an illegal move")


@kernel
def play_move(w: World, move: int) -> None:
    """Play the legal action that has the move's source, target and promotion."""
    apply_action(w, ActionList(w, find_move(w, move)).action)
    advance(w)


class Replayer:
    """Steps through games on one world."""

    def __init__(self, scratch: Mapping[type[Scratch], int] = {}) -> None:
        """Make a world of plain chess in which nobody claims a draw, with that much more scratch space."""
        scenario = BoardScenario.load("chess", {"chess.draws": "unclaimed"})
        self.world = scenario.world(scratch, bots=[DEFAULT_BOT])
        self._names = scenario.builder.geometry.names
        self._tiles = {name: tile for tile, name in self._names.items()}

    def walk(self, game: HumanGame) -> Iterator[tuple[int, int, int]]:
        """Yield each ply, its player's rating and the move's index among the legal ones, with the world before it."""
        scheduler.reset_game(self.world, 0, 0)
        advance(self.world)
        for ply, text in enumerate(game.moves):
            promotion = PIECE_LETTERS.index(text[4].upper()) if text[4:] else 0
            move = encode_action(0, self._tiles[text[:2]], self._tiles[text[2:4]], promotion)
            yield ply, max(MIN_RATING, min(MAX_RATING, game.ratings[ply % 2])), find_move(self.world, move)
            play_move(self.world, move)

    def chances(self, rating: int) -> NDArray[np.float64]:
        """Return the chance that the bot of that rating gives each legal move."""
        count = fill_policy(self.world, bot_slot(rated_name(rating)))
        shares = self.world.columns[PolicyEntry]["share"][:count]
        return np.asarray(shares / shares.sum())

    def move_name(self, index: int) -> str:
        """Return a move of the last call of `chances`, as UCI writes it."""
        action = PolicyEntry(self.world, index).action
        letter = PIECE_LETTERS[promotion_of(action)].lower() if promotion_of(action) else ""
        return self._names[source_of(action)] + self._names[target_of(action)] + letter
