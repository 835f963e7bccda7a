"""Hints, which come from the solver where it can prove a win, and otherwise from a bot."""

from typing import NamedTuple

from rogueboard.ecs.rng import reseed_rules
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import Action
from rogueboard.scenarios.solver import NOT_FOUND, Solver

_MOST_MOVES = 8
_BUDGET = 150_000


class Hint(NamedTuple):
    """An action to suggest. `wins_in` is the number of moves in which it forces a win, if that is proved."""

    action: Action
    wins_in: int | None = None

    @property
    def promise(self) -> str:
        """A sentence on the win that has been proved, unless the action itself ends the game."""
        return f"It wins in {self.wins_in} moves, whatever happens." if (self.wins_in or 0) > 1 else ""


def find_hint(game: Game) -> Hint:
    """Return a hint for the side to move. Raises IllegalAction if the game is over.

    A line in which the rules roll dice proves nothing, so a hint never depends on what they will roll.
    """
    if game.to_move and not game.duel:
        solver = Solver(game.scenario, game.to_move)
        solver.world.state[:] = game.world.state
        reseed_rules(solver.world, 0)
        moves, action = solver.shortest_win(_MOST_MOVES, _BUDGET, distrusts_dice=True)
        if moves != NOT_FOUND:
            return Hint(game.scenario.action_of(action), moves)
    return Hint(game.suggest())


def action_words(game: Game, action: Action) -> str:
    """Return a legal action as a player would name it: "Nf3", "e2 to e4" or "Master Spark on a7"."""
    stage = game.scenario.stage
    if action.passes:
        return "a pass"
    if not action.spell:
        return game.san(action) if stage.is_chess or action.mod_action else f"{action.source} to {action.target}"
    what = {"teleport": "the gap", "summon": "a summons"}.get(action.spell) or stage.abilities[action.spell].title
    if action.character:
        what = stage.characters[action.character].name
    return f"{what} on {action.target}" if action.target else what
