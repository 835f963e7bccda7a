"""The screens of a board and of a Souls run as stages. They save the whole campaign, and return to its map."""

from collections.abc import Callable, Sequence, Set
from functools import partial

from rogueboard.renderers.window.board.play_screen import BoardPlayScreen
from rogueboard.renderers.window.campaign.tutorial_popup import draw_tutorial_popup
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.renderers.window.souls.run_screen import RunScreen
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.campaign import tutorial
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.campaign.tutorial import TutorialHint
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.view import Choice
from rogueboard.scenarios.view import Event, Scene

ReturnCallback = Callable[[bool], None]  # Called with whether the stage is to be played again at once


class BoardStageScreen(BoardPlayScreen):
    """A board that is a stage. It shows tutorial hints as they become due."""

    def __init__(
        self, host: ScreenHost, game: Game, campaign: Campaign, autosave: Autosave, come_back: ReturnCallback
    ) -> None:
        self._come_back, self._taught = come_back, campaign.ledger.taught
        self.hints: list[TutorialHint] = []  # The first is the one on screen.
        self._clock, self._seen = 0.0, False
        super().__init__(host, game, autosave)

    @property
    def tutorial_hint(self) -> TutorialHint | None:
        """The hint to show, or None while the board is animating or a duel is pending."""
        return self.hints[0] if self.hints and not (self.view.is_animating or self.duel_popup) else None

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        """Show a new position. This closes the hint on screen; those behind it come up again when they next apply."""
        if self._seen:
            self._mark_hint_seen()
        self.hints = tutorial.due_hints(scene, events, self._taught) if self.game.scenario.has_human else []
        super().show(scene, events)

    def _mark_hint_seen(self) -> None:
        """Record the current tutorial hint as taught, and go on to the next."""
        self._taught += [tutorial_hint.key for tutorial_hint in self.hints[:1]]
        self.hints, self._seen = self.hints[1:], False

    def _close_hint(self) -> None:
        """Dismiss the current tutorial hint, and autosave."""
        self._mark_hint_seen()
        self._autosave()

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Advance the screen. Bots and duels wait while a tutorial hint is open."""
        if not self.host.profile.reduced_motion:
            self._clock += seconds
        if self.hints and not self.view.is_animating and (self.game.bot_to_move or self.game.duel):
            return self.view.update(seconds)  # The game waits while the player reads.
        return super().update(seconds, keys)

    def intercept_key(self, name: str) -> bool:
        """Leave Enter to a hint's button while one is on screen."""
        return not (self.tutorial_hint and not self.aiming) and super().intercept_key(name)

    def key(self, name: str, command: bool) -> None:
        """Close the tutorial hint on Escape, and handle any other key as in ordinary play."""
        if name == "ESCAPE" and self.tutorial_hint:
            self._close_hint()
        else:
            super().key(name, command)

    def draw(self, ui: Ui) -> None:
        """Draw the board screen, and the current tutorial hint unless the player is aiming."""
        super().draw(ui)
        if tutorial_hint := self.tutorial_hint:
            self._seen = True
            if not self.aiming:  # Or it might hide the tile that the piece is meant for.
                draw_tutorial_popup(ui, self.view, tutorial_hint, self._clock, self._close_hint)

    def exit_button(self) -> Button:
        return Button("Map", partial(self._return_to_map, False), "map", "Esc")

    def restart(self, seed: int | None = None) -> None:
        self._return_to_map(True)

    def _return_to_map(self, again: bool) -> None:
        """Leave the stage for the campaign map. With `again`, the stage restarts at once."""
        self.leave()
        self._come_back(again)

    def _result_buttons(self) -> list[Button]:
        """Return the buttons of the result popup."""
        if self.game.outcome and self.game.outcome.winner == "white":
            return [Button("Go on", partial(self._return_to_map, False), "next", primary=True)]
        undo = Button("Take it back", self.undo if self.game.can_undo else None, "undo")
        return [self.exit_button(), undo, Button("Try again", self.restart, "restart", primary=True)]


class RunStageScreen(RunScreen):
    """A Souls run that is a stage."""

    home = "map"

    def __init__(
        self, host: ScreenHost, run: Run, campaign: Campaign, autosave: Autosave, come_back: ReturnCallback
    ) -> None:
        self._campaign, self._come_back = campaign, come_back
        super().__init__(host, run, autosave)

    def last_choices(self) -> tuple[Choice, ...]:
        if self.run.outcome and self.run.outcome.winner == "white":
            return (Choice("menu", "Climb back up"),)
        again = Choice("again", "Go down again", "From the first floor. It will remember this run.")
        if self._campaign.has_checkpoints:
            again = Choice("again", "Rise at the camp", "You keep your levels and all that you carry.")
        return again, Choice("menu", "Map")

    def go_again(self) -> None:
        self._come_back(True)

    def to_menu(self) -> None:
        """Go back to the campaign map, which takes the place of the menu."""
        self._come_back(False)
