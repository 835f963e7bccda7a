"""Runs bot searches, for moves and for hints, and the steps of a crowded board off the window's thread."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from rogueboard.renderers.window.jobs import Jobs
from rogueboard.scenarios.audit.hints import Hint, action_words, find_hint
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import Action
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.view import Event

T = TypeVar("T")


class BotWorker:
    """Runs one search at a time on a copy of the game, and drops answers for positions that have passed."""

    def __init__(self, jobs: Jobs, game: Game, refuse: Callable[[str], None]) -> None:
        self._jobs, self._game, self._refuse = jobs, game, refuse
        self.busy = False
        self.is_stepping = False  # Whether an action has been chosen, and is still being played
        self.undos = 0  # Those that have been asked for, and are still being made
        self.stuck = False  # Set when a step fails in this position, so that a bot does not retry it for ever
        self._generation = 0  # Counts position changes, to detect stale answers

    def invalidate(self) -> None:
        """Note that the position has changed, so that the answer to a running search is dropped."""
        self._generation += 1
        self.stuck = self.is_stepping = False
        self.undos = 0

    def ask(self, bot: str, on_action: Callable[[Action], None]) -> None:
        """Search for the bot's action, and pass it to `on_action`. Does nothing if the bot is stuck."""
        if not self.stuck:
            self._search(lambda game: game.suggest(bot), on_action)

    def ask_for_hint(self, on_hint: Callable[[Hint], None]) -> None:
        """Search for a hint, and pass it to `on_hint`."""
        self._search(find_hint, on_hint)

    def _search(self, search: Callable[[Game], T], on_answer: Callable[[T], None]) -> None:
        """Run the search on a copy of the game, unless one is running already or the game is over."""
        generation = self._generation

        def answered(answer: T) -> None:
            self.busy = False
            if generation == self._generation:
                on_answer(answer)

        def failed(error: RogueboardError) -> None:
            self.busy, self.stuck = False, generation == self._generation
            self._refuse(str(error))

        if not (self.busy or self._game.outcome):
            self.busy = True
            self._jobs.start(partial(search, self._game.copy()), answered, failed)

    def step(self, action: Action, then: Callable[[], None]) -> None:
        """Play the action on a copy, have the game follow it, and call `then`. Does nothing during another step."""
        if not self.is_stepping:
            self._change(lambda game: game.step(action), then)

    def undo(self, then: Callable[[], None]) -> None:
        """Undo on a copy, have the game follow it, and call `then`. During another undo, this one adds to it."""
        count = self.undos + 1

        def take_back(game: Game) -> list[Event]:
            for _ in range(count):
                if game.can_undo:
                    game.undo()
            return []

        self._change(take_back, then)
        self.undos = count

    def _change(self, change: Callable[[Game], list[Event]], then: Callable[[], None]) -> None:
        """Change a copy of the game on another thread, in place of any change that is being made."""
        self.invalidate()
        generation, ahead, self.is_stepping = self._generation, self._game.copy(), True

        def play() -> list[Event]:
            events = change(ahead)
            ahead.scene().occupants  # noqa: B018  # The screen needs both, and they are slow to read.
            return events

        def played(events: list[Event]) -> None:
            if generation == self._generation:
                self.is_stepping = False
                self._game.follow(ahead, events)
                then()

        def failed(error: RogueboardError) -> None:
            if generation == self._generation:
                self.is_stepping, self.stuck = False, True
                self._refuse(str(error))

        self._jobs.start(play, played, failed)


def hint_text(game: Game, action: Action) -> str:
    """Return a sentence that suggests `action` to the player."""
    if action.passes:
        return "Pass."
    words = action_words(game, action)
    return f"Try {words}" if words.endswith("!") else f"Try {words}."
