"""The board screen of one battle of a run."""

from collections.abc import Sequence, Set

from rogueboard.renderers.window.campaign.tutorial_screen import TutorialScreen
from rogueboard.renderers.window.drawing.widgets import Button, Callback
from rogueboard.renderers.window.saving import queue_save
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.scenarios.app.rogue import hints, wording
from rogueboard.scenarios.app.rogue.autosave import RogueAutosave
from rogueboard.scenarios.audit.hints import Hint
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.campaign.tutorial import TutorialHint
from rogueboard.scenarios.view import Event, Scene
from rogueboard.systems.board.wording import pluralize


class BattleScreen(TutorialScreen):
    """Plays a run's board with one life and a few hints. `come_back` returns to the map."""

    one_life = True

    def __init__(self, host: ScreenHost, game: Game, autosave: RogueAutosave, come_back: Callback) -> None:
        self.run, self._come_back = autosave.run, come_back
        self._place = f"Battle {len(self.run.state.battles) + 1} of {self.run.state.steps}"
        self._hinted = ""  # The digest of the position for which a hint has been spent
        self._is_storing_end = False
        super().__init__(host, game, autosave, host.profile.taught)

    def _due_hints(self, scene: Scene, events: Sequence[Event]) -> list[TutorialHint]:
        return hints.due_hints(scene, events, self._taught)

    def _after_change(self) -> None:
        """Save the run. The move that ends it is not shown until that is done, so a crash cannot undo what was seen."""
        if self.game.outcome:
            queue_save(self.host, self.autosave.prepare())
            self._is_storing_end = bool(self.run.outcome)
            self.host.jobs.queue(lambda: None, self._on_stored)
        super()._after_change()

    def _on_stored(self, _: None) -> None:
        self._is_storing_end = False

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Advance the screen. A battle that is neither won nor fatal is no defeat, so the map tells of it instead."""
        has_changed = super().update(0 if self._is_storing_end else seconds, keys)
        if self._shows_result and not self.run.outcome and self.run.state.battles[-1].result == "withdrew":
            self._return_to_map()
        return has_changed

    def leave(self) -> None:
        """Save the run. Only a finished battle leaves a replay, in which the rest of one could be tried out."""
        self._replay_unsaved &= bool(self.game.outcome)
        super().leave()

    def ask_hint(self) -> None:
        """Start a search for a hint, if the run has one left. A second one for the same position is free."""
        if hints.hints_left(self.run) or self._hinted == self.game.digest():
            super().ask_hint()
        else:
            self._refuse(hints.NO_HINTS_LEFT)

    def _show_hint(self, hint: Hint) -> None:
        if self._hinted != self.game.digest():
            self._hinted = self.game.digest()
            self.run.notes.hints += 1
            self._autosave()
        super()._show_hint(hint)

    def _ask_to_resign(self) -> None:
        """Ask whether to give the whole run up."""
        answers = Button("Play on", lambda: None, primary=True), Button("Give it up", self._give_up, "resign")
        self.host.ask(wording.GIVE_UP, answers)

    def _give_up(self) -> None:
        """End the run, and go to its summary."""
        if not self.run.outcome:
            self.run.resign()
        self.exit_screen()

    def _buttons(self) -> list[Button]:
        left = f"You have {pluralize(hints.hints_left(self.run), 'hint')} left for this run."
        return [
            Button("Hint", self.ask_hint if self._humans_turn else None, "hint", "H", tip=left),
            *self.flip_buttons(),
            Button("Give the run up", None if self.game.outcome else self._ask_to_resign, "resign", "G"),
            self._review_button(),
            self.host.settings_button(),
            self.host.help_button(),
            self.exit_button(),
        ]

    def _footer(self) -> str:
        hints_left = f"{pluralize(hints.hints_left(self.run), 'hint')} left"
        return "  ·  ".join((self._place, "One life", hints_left))

    def exit_button(self) -> Button:
        return Button("Map", self._return_to_map, "map", "Esc")

    def _return_to_map(self) -> None:
        self.leave()
        self._come_back()

    def _onward_button(self) -> Button:
        label = (
            "See how the run went" if self.run.outcome else "Claim your reward" if self.run.state.offers else "Go on"
        )
        return Button(label, self._return_to_map, "next", primary=True)

    def _result_buttons(self) -> list[Button]:
        return [self._onward_button()]
