"""The board and the descent as stages: they are saved with the campaign, and lead back to its map."""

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

ReturnCallback = Callable[[bool], None]  # Told whether the stage is to be played again at once


class BoardStageScreen(BoardPlayScreen):
    def __init__(
        self, host: ScreenHost, game: Game, campaign: Campaign, autosave: Autosave, come_back: ReturnCallback
    ) -> None:
        self._come_back, self._taught = come_back, campaign.ledger.taught
        self.lessons: list[TutorialHint] = []  # The first is on show.
        self._clock, self._seen = 0.0, False
        super().__init__(host, game, autosave)

    @property
    def lesson(self) -> TutorialHint | None:
        return self.lessons[0] if self.lessons and not (self.view.is_animating or self.challenge) else None

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        """Playing on closes the lesson that was on show. Those behind it come up again when they next apply."""
        if self._seen:
            self._learn()
        self.lessons = tutorial.due_hints(scene, events, self._taught) if self.game.scenario.has_human else []
        super().show(scene, events)

    def _learn(self) -> None:
        self._taught += [lesson.key for lesson in self.lessons[:1]]
        self.lessons, self._seen = self.lessons[1:], False

    def _close_lesson(self) -> None:
        self._learn()
        self._autosave()

    def update(self, seconds: float, keys: Set[str]) -> bool:
        self._clock += seconds * (not self.host.profile.reduced_motion)
        if self.lessons and not self.view.is_animating and (self.game.bot_to_move or self.game.duel):
            return self.view.update(seconds)  # The game waits while the player reads.
        return super().update(seconds, keys)

    def grab(self, name: str) -> bool:
        """Enter closes a lesson before it goes to the cursor."""
        return not (self.lesson and not self.aiming) and super().grab(name)

    def key(self, name: str, command: bool) -> None:
        if name == "ESCAPE" and self.lesson:
            self._close_lesson()
        else:
            super().key(name, command)

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        if lesson := self.lesson:
            self._seen = True
            if not self.aiming:  # Or it might hide the tile that the piece is meant for.
                draw_tutorial_popup(ui, self.view, lesson, self._clock, self._close_lesson)

    def exit_button(self) -> Button:
        return Button("Map", partial(self._go_out, False), "map", "Esc")

    def restart(self, seed: int | None = None) -> None:
        self._go_out(True)

    def _go_out(self, again: bool) -> None:
        self.leave()
        self._come_back(again)

    def _what_next(self) -> list[Button]:
        if self.game.outcome and self.game.outcome.winner == "white":
            return [Button("Go on", partial(self._go_out, False), "next", primary=True)]
        undo = Button("Take it back", self.undo if self.game.can_undo else None, "undo")
        return [self.exit_button(), undo, Button("Try again", self.restart, "restart", primary=True)]


class RunStageScreen(RunScreen):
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
        self._come_back(False)
