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
from rogueboard.scenarios.campaign.state import StageResult, describe_star
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.view import Choice

ReturnCallback = Callable[[bool], None]  # Called with whether the stage is to be played again at once


class BoardStageScreen(TutorialScreen):
    """A board that is a stage."""

    def __init__(
        self, host: ScreenHost, game: Game, campaign: Campaign, autosave: Autosave, come_back: ReturnCallback
    ) -> None:
        self._come_back = come_back
        self._star_losses = campaign.scenario.star_losses(campaign.ledger.stage or "", campaign.ledger.begun_on)
        super().__init__(host, game, autosave, campaign.ledger.taught)

    def exit_button(self) -> Button:
        return Button("Map", partial(self._return_to_map, False), "map", "Esc")

    def restart(self, seed: int | None = None) -> None:
        self._return_to_map(True)

    def _return_to_map(self, again: bool) -> None:
        """Leave the stage for the campaign map. With `again`, the stage restarts at once."""
        self.leave()
        self._come_back(again)

    @property
    def _is_won(self) -> bool:
        return bool(self.game.outcome and self.game.outcome.winner == "white")

    def _result_note(self) -> str:
        """Return whether a win has earned a star, and why."""
        if not self._is_won:
            return ""
        turns, pieces_lost = self.game.score()
        result = StageResult(
            difficulty="",
            turns=turns,
            pieces_lost=pieces_lost,
            has_undone=self.game.has_undone,
            star_losses=self._star_losses,
        )
        if not result.has_star:
            return describe_star(self._star_losses)
        if self._star_losses is None:
            return "You earn a star: no move taken back."
        return f"You earn a star: {'few pieces' if pieces_lost else 'no piece'} lost, and no move taken back."

    def _onward_button(self) -> Button | None:
        return Button("Go on", partial(self._return_to_map, False), "next", primary=True) if self._is_won else None

    def _result_buttons(self) -> list[Button]:
        """Return the buttons of the result popup."""
        if onward := self._onward_button():
            return [onward]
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
