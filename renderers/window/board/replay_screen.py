"""The screen that plays back a board game's replay, and reviews it."""

from collections.abc import Set
from functools import partial

from rogueboard.renderers.window.arena.replay_screen import DuelReplayScreen
from rogueboard.renderers.window.board import review_pane
from rogueboard.renderers.window.board.base_screen import BoardScreen
from rogueboard.renderers.window.board.review_pane import ReviewPane
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.panel.scoresheet import LoggedStep
from rogueboard.renderers.window.panel.side_panel import PANEL_WIDTH
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.renderers.window.souls.boss.screens import BossReplayScreen
from rogueboard.scenarios.app.resume_from_replay import take_over_board
from rogueboard.scenarios.arena.recording import Recording
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.view import Event, Scene

_STEP_DELAY = 0.45


class BoardReplayScreen(BoardScreen):
    """Plays back a replay step by step, with its duels, and lets the player take over."""

    def __init__(self, host: ScreenHost, replay: Replay) -> None:
        self.replay, self._remaining_frames = replay, replay.scenes()
        self.frames = [next(self._remaining_frames)]
        super().__init__(host, self.frames[0][0])
        self.step, self.running, self._idle_seconds = 0, True, 0.0
        self.review: ReviewPane | None = None
        self._watched = 0  # The step whose duel was last shown
        self.source = replay.source()
        # In chess, the whole list of moves is there to click on.
        for step in range(len(replay.steps) if replay.stage.is_chess else 1):
            self._log_step(step)
        self.panel.shown = 0

    @property
    def _last(self) -> int:
        """The index of the replay's last step."""
        return len(self.replay.steps) - 1

    def go_to(self, step: int, running: bool = False) -> None:
        """Show the position after `step`, and play on from it if `running`. Only the next step is animated."""
        step, self.running, self._idle_seconds = min(max(step, 0), self._last), running, 0.0
        if self.replay.stage.is_chess:
            self.panel.shown = step
        else:
            for passed in range(min(self.step + 1, step), step + 1):
                self._log_step(passed)
        if step != self.step:
            self._watched = 0
            self.shapes.clear()
            scene, events = self._frame(step)
            self.view.show(scene, events if step == self.step + 1 else [])
            self.view.highlight_last_move(events)
        self.step = step

    def look_at(self, step: int) -> None:
        self.go_to(step)

    def _frame(self, step: int) -> tuple[Scene, tuple[Event, ...]]:
        """Return a step's scene and events, decoding the replay as far as that step."""
        while len(self.frames) <= step:
            self.frames.append(next(self._remaining_frames))
        return self.frames[step]

    def _log_step(self, step: int) -> None:
        """Add a step to the side panel's log."""
        self.panel.note(LoggedStep(step, *self._frame(step), self.replay.steps[step].side, self.replay.steps[step].san))

    def _duel_recording(self, step: int) -> Recording | None:
        """Return the recording of a step's duel, or None if it has none."""
        return self.replay.steps[step].film if step <= self._last else None

    def _watch_duel(self, step: int) -> None:
        """Open the replay of the duel that was fought in `step`, if it was recorded."""
        if recording := self._duel_recording(step):
            self._watched = step
            screen = BossReplayScreen if recording.ring.boss else DuelReplayScreen
            take_over = None if self.one_life else partial(take_over_board, self.replay, step - 1)
            self.host.push_screen(screen(self.host, recording, take_over, on_board=True))

    def _take_over(self) -> None:
        """Stop the replay, and let the player play on from this step."""
        self.running = False
        self.host.take_over(partial(take_over_board, self.replay, self.step, 0))

    def toggle_review(self) -> None:
        """Pause and open the review, or close it."""
        self.leave()
        self.review = None if self.review else ReviewPane(self.host.jobs, self.replay, self.go_to)
        self.running = False

    def leave(self) -> None:
        """Stop any review that is still at work."""
        if self.review:
            self.review.close()

    def press(self, point: Point, main: bool) -> None:
        if not (main and self.review and self.review.press(point)):
            super().press(point, main)

    def drag(self, point: Point, motion: Point, main: bool) -> None:
        if not (main and self.review and self.review.press(point)):
            super().drag(point, motion, main)

    def draw_marks(self, canvas: Canvas, pointer: Point) -> None:
        if self.review and not self.view.is_animating:
            self.review.draw_arrows(canvas, self.view.camera, self.step)

    def toggle(self) -> None:
        """Play or pause. At the end of the replay, go back to the start."""
        self.go_to(0 if self.step == self._last else self.step, not self.running)

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """While playing, go on to the next step after a short delay, showing its duel first if it has one."""
        if self.step >= self._last:
            self.running = False
        if self.running and not (self.view.is_animating or self.panel.recap):
            self._idle_seconds += seconds * self.view.speed
            if (
                self._idle_seconds > _STEP_DELAY
                and self._duel_recording(self.step + 1)
                and self._watched != self.step + 1
            ):
                self._watch_duel(self.step + 1)
            elif self._idle_seconds > _STEP_DELAY:
                self.go_to(self.step + 1, running=True)
        return super().update(seconds, keys) or bool(self.review and self.review.has_news)

    def key(self, name: str, command: bool) -> None:
        """Handle the playback keys: step, jump to either end, and play or pause.

        Escape clears the focus, or else hides the cursor, or else leaves the screen.
        """
        steps = {"COMMA": self.step - 1, "PERIOD": self.step + 1, "HOME": 0, "END": self._last}
        if not self.cursor.shown:  # Once Up or Down shows the cursor, all four arrows move it.
            steps |= {"LEFT": self.step - 1, "RIGHT": self.step + 1}
        if name in steps:
            self.go_to(steps[name])
        elif name == "SPACE":
            self.toggle()
        elif name == "N" and self.review:
            self.review.go_to_next(self.step)
        elif name != "ESCAPE":
            super().key(name, command)
        elif self.clear_focus():
            return
        elif self.cursor.shown:
            self.cursor.shown = False
        else:
            self.exit_screen()

    def show_death_recap(self) -> None:
        """Pause the replay, and show the latest death's recap. Each further call steps back to the one before."""
        self.running = False
        super().show_death_recap()

    def draw(self, ui: Ui) -> None:
        back, forward = partial(self.go_to, self.step - 1), partial(self.go_to, self.step + 1)
        duel = next((step for step in (self.step, self.step + 1) if self._duel_recording(step)), None)
        watch = Button("Watch the duel", partial(self._watch_duel, duel) if duel else None, "duel", "D")
        is_over = self.replay.steps[self.step].status.outcome
        buttons = [
            Button("From the start", partial(self.go_to, 0, True), "restart", "Home"),
            Button("Back", back if self.step else None, "previous", "Left"),
            Button("Pause" if self.running else "Play", self.toggle, "pause" if self.running else "play", "Space"),
            Button("Forward", forward if self.step < self._last else None, "next", "Right"),
            *([] if self.one_life else [Button("Take over", None if is_over else self._take_over, "gamepad", "T")]),
            Button("Review", self.toggle_review if self._last else None, "review", "V"),
            *([watch] if self.replay.stage.duels else []),
            *self.flip_buttons(),
            self.host.settings_button(),
            self.host.help_button(),
            self.exit_button(),
        ]
        seed = "" if self.replay.stage.result else f"  ·  seed {self.replay.seed}"
        below = review_pane.HEIGHT if self.review else 0
        self.draw_board_and_panel(ui, buttons, f"Replay: step {self.step} of {self._last}{seed}", below)
        if self.review:
            self.review.draw(ui, Rect(0, ui.whole.height - below, ui.whole.width - PANEL_WIDTH, below), self.step)


class BoardReviewScreen(BoardReplayScreen):
    """The replay of a game that has just ended, with its review open. It lies over the game's own screen."""

    def __init__(self, host: ScreenHost, replay: Replay, one_life: bool = False) -> None:
        super().__init__(host, replay)
        self.one_life = one_life
        self.toggle_review()

    def exit_button(self) -> Button:
        return Button("Back to the game", self._go_back, "close", "Esc")

    def _go_back(self) -> None:
        self.leave()
        self.host.pop_screen()
