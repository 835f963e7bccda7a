"""What the editor does with the whole level: play it, watch a game of it, generate, pack, resize or leave it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import typer

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.drawing.widgets import Callback
from rogueboard.renderers.window.editor.generate_popup import GeneratePopup
from rogueboard.renderers.window.editor.model import EditorModel
from rogueboard.renderers.window.editor.popups import MessagePopup, TextPopup
from rogueboard.renderers.window.editor.trial_screens import ExampleScreen, TrialScreen
from rogueboard.renderers.window.screen import Screen
from rogueboard.scenarios.app import packs
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.editing.grid import MIN_SIDE
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.systems.board.settings import MAX_SIDE

_WAY_BACK = "Esc goes back to the editor."


class EditorActions:
    """The actions of the top bar and the live panel. A slow one runs on another thread."""

    def __init__(self, model: EditorModel) -> None:
        self.model, self.host = model, model.host
        self.waiting = ""  # What is being made ready. Emptying it gives that up.
        self._wants_to_play = False  # Once the level has been checked

    def update(self) -> None:
        """Note a return from a game, and start one that was waiting for the level's check."""
        if self.model.is_paused:
            self.host.drop_toast(_WAY_BACK)
        if self._wants_to_play and self.model.is_checked:
            self._start_trial()

    def play(self) -> None:
        """Play the level over the editor, as soon as it has been checked."""
        self._wants_to_play = not self.waiting

    def _start_trial(self) -> None:
        self._wants_to_play, scenario = False, self.model.verdict.scenario
        if not scenario:
            self.host.toast(next((it.sentence for it in self.model.verdict.errors), "Only a board can be played here."))
            return

        def start() -> Game:
            scenario.compile()
            return Game.start(scenario, None, 0)

        self.waiting = "Getting the game ready…"
        self.host.jobs.start(start, lambda game: self._cover(partial(TrialScreen, self.host, game)), self._refuse)

    def watch(self, example: str) -> None:
        """Show a background game of one kind."""

        def show(replay: Replay) -> None:
            self._cover(partial(ExampleScreen, self.host, replay))

        if not self.waiting:
            self.waiting = "Finding such a game…"
            self.host.jobs.start(partial(self.model.analyst.example, example), show, self._refuse)

    def _cover(self, make: Callable[[], Screen]) -> None:
        """Show a game over the editor, unless the designer has stopped waiting for it."""
        if self.waiting:
            self.waiting = ""
            self.model.pause()
            self.host.push_screen(make())
            self.host.toast(_WAY_BACK)

    def _refuse(self, error: RogueboardError) -> None:
        self.waiting = ""
        self.host.toast(str(error))

    def generate(self) -> None:
        """Ask what level to generate."""
        self.model.popup = GeneratePopup(self.model)

    def pack(self) -> None:
        """Save the level, and write its pack beside it."""
        model = self.model

        def done(path: Path) -> None:
            note = f"{path}\nSend that one file to a friend, who drops it on their Rogueboard window."
            choices: dict[str, Callback] = {
                "Show the file": partial(self.host.jobs.start, partial(typer.launch, str(path), locate=True)),
                "Play the pack": partial(self.host.open, LaunchRequest(str(path))),
                "Done": lambda: None,
            }
            model.popup = MessagePopup("Packed", note, model.close_popup, choices)

        model.change(model.document.save)
        if model.document.is_saved:
            self.host.jobs.start(partial(packs.write_pack, model.document.path), done)

    def save(self) -> None:
        """Write the file, even if nothing has been edited, and say where it is."""
        self.model.change(self.model.document.save)
        if self.model.document.is_saved:
            self.host.toast(f"Saved as {self.model.document.path}. Each edit is saved by itself.")

    def save_copy(self) -> None:
        """Write the level to a new file, and go on in that one."""
        self.host.jobs.start(self.model.document.save_copy, lambda path: self.host.open(LaunchRequest(edit=str(path))))

    def resize(self, width: int, height: int) -> None:
        """Give the board that size."""
        self.model.draw_on_board(lambda draft: draft.resize(width, height, self.model.resizes_at_bottom_left))

    def type_size(self) -> None:
        """Ask for the board's size."""

        def accept(typed: str) -> None:
            sides = "".join(letter if letter.isdecimal() else " " for letter in typed[:20]).split()
            if len(sides) in (1, 2):
                self.resize(int(sides[0]), int(sides[-1]))

        model, grid = self.model, self.model.level.grid
        corner = "bottom left" if model.resizes_at_bottom_left else "top right"
        note = f"Files and ranks, each from {MIN_SIDE} to {MAX_SIDE}. It changes at the {corner}."
        model.popup = TextPopup("The board's size", note, model.close_popup, f"{grid.width} x {grid.height}", accept)

    def close(self) -> None:
        """Leave the editor for its list of levels."""
        self.host.open(LaunchRequest(edit=""))
