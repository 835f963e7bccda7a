"""The screens that play or show a game over the editor, and return to it. They store nothing."""

from functools import partial

from rogueboard.renderers.window.board.play_screen import BoardPlayScreen
from rogueboard.renderers.window.board.replay_screen import BoardReplayScreen
from rogueboard.renderers.window.drawing.widgets import Button
from rogueboard.scenarios.app.resume_from_replay import take_over_board
from rogueboard.scenarios.board.game import Game

PLAY_KEYS = "P", "F5"


class TrialScreen(BoardPlayScreen):
    """Plays the level that is being edited. The key that started it goes back."""

    def exit_button(self) -> Button:
        return Button("Editor", self.host.pop_screen, "pencil", "Esc")

    def intercept_key(self, name: str) -> bool:
        if name in PLAY_KEYS:
            self.exit_screen()
            return True
        return super().intercept_key(name)

    def restart(self, seed: int | None = None) -> None:
        self.host.pop_screen()
        self.host.push_screen(
            TrialScreen(self.host, Game.start(self.game.scenario, seed, 0 if seed is None else self.game.index))
        )

    def _autosave(self) -> None:
        pass

    def leave(self) -> None:
        self.bot_worker.invalidate()


class ExampleScreen(BoardReplayScreen):
    """Shows one of the games that were played in the background. Taking it over starts a trial."""

    _is_left = False

    def exit_button(self) -> Button:
        return Button("Editor", self._back, "pencil", "Esc")

    def _back(self) -> None:
        self._is_left = True
        self.host.pop_screen()

    def _take_over(self) -> None:
        self.running = False
        self.host.jobs.start(partial(take_over_board, self.replay, self.step), self._play)

    def _play(self, game: Game) -> None:
        if not self._is_left:
            self._back()
            self.host.push_screen(TrialScreen(self.host, game))
