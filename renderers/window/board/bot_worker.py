"""Asks bots for their moves and hints, away from the window's thread."""

from collections.abc import Callable
from functools import partial

from rogueboard.renderers.window.jobs import Jobs
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import Action
from rogueboard.scenarios.errors import RogueboardError


class BotWorker:
    def __init__(self, jobs: Jobs, game: Game, refuse: Callable[[str], None]) -> None:
        self._jobs, self._game, self._refuse = jobs, game, refuse
        self.busy = False
        self.stuck = False  # Whether the rules have refused a step here, so that a bot does not try it for ever
        self._position = 0  # Counts changes, so that a late answer can be told from a fresh one.

    def invalidate(self) -> None:
        """The position has changed."""
        self._position, self.stuck = self._position + 1, False

    def ask(self, bot: str | None, then: Callable[[Action], None]) -> None:
        """With no `bot`, it is for a hint."""
        position = self._position

        def answered(action: Action) -> None:
            self.busy = False
            if position == self._position:
                then(action)

        def failed(error: RogueboardError) -> None:
            self.busy, self.stuck = False, position == self._position
            self._refuse(str(error))

        if not (self.busy or self._game.outcome or (bot and self.stuck)):
            self.busy = True
            self._jobs.start(partial(self._game.copy().suggest, bot), answered, failed)


def hint_text(game: Game, action: Action) -> str:
    stage = game.scenario.stage
    if action.passes:
        return "Pass."
    if action.spell:
        what = {"teleport": "the gap", "summon": "a summons"}.get(action.spell) or stage.abilities[action.spell].title
        what = stage.characters[action.character].name if action.character else what
        words = what + f" on {action.target}" * bool(action.target)
    else:
        words = game.san(action) if stage.is_chess else f"{action.source} to {action.target}"
    return f"Try {words}{'.' * (words[-1] != '!')}"
