"""The screens of a board and of a Souls run as stages. They save the whole campaign, and return to its map."""

from collections.abc import Callable
from functools import partial

from rogueboard.renderers.window.campaign.tutorial_screen import TutorialScreen
from rogueboard.renderers.window.drawing.widgets import Button
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.renderers.window.souls.run_screen import RunScreen
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.view import Choice

ReturnCallback = Callable[[bool], None]  # Called with whether the stage is to be played again at once


class BoardStageScreen(TutorialScreen):
    """A board that is a stage."""

    def __init__(
        self, host: ScreenHost, game: Game, campaign: Campaign, autosave: Autosave, come_back: ReturnCallback
    ) -> None:
        self._come_back = come_back
        super().__init__(host, game, autosave, campaign.ledger.taught)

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
