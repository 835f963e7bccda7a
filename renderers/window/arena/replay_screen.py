"""The screen that plays back a recorded duel."""

from collections.abc import Callable, Set
from functools import partial

from rogueboard.ecs.jit.linker import Progress
from rogueboard.renderers import palette
from rogueboard.renderers.window.arena.base_screen import TICK_RATE, DuelScreen, duel_result_text
from rogueboard.renderers.window.arena.hud_text import draw_outlined_text
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.recording import Recording
from rogueboard.scenarios.board.game import Game

_END_HOLD_SECONDS = 2  # How long the result stays before returning to a board's replay


class DuelReplayScreen(DuelScreen):
    """Plays back recorded frames, with pausing, stepping, scrubbing and taking over."""

    def __init__(
        self,
        host: ScreenHost,
        recording: Recording,
        resume_at: Callable[[int, Progress], Game | Duel] | None,
        on_board: bool = False,
    ) -> None:
        """Set up the playback of a recorded duel.

        `resume_at` returns the live game at a frame, and is None where nobody may take over. With `on_board`, leaving
        returns to a board's replay.
        """
        self.frames, self._resume_at, self.on_board = recording, resume_at, on_board
        super().__init__(host, self.frames[0][0])
        self.at, self._last = 0, len(self.frames) - 1
        self._track, self._scrubbing = Rect(0, 0, 0, 0), False

    def step(self, keys: Set[str]) -> None:
        if self.at < self._last:
            self.at += 1
            self.show(*self.frames[self.at])

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Advance the playback. A duel within a board's replay closes by itself shortly after it ends."""
        needs_redraw = super().update(seconds, keys)
        if self.on_board and self.view.ended > _END_HOLD_SECONDS:
            self.host.pop_screen()
        return needs_redraw

    def go_to(self, at: int) -> None:
        """Pause and seek to frame `at`. Its events are shown only when it directly follows the current frame."""
        at, self.paused, self.hitstop = min(max(at, 0), self._last), True, 0
        frame, happenings = self.frames[at]
        if at == self.at + 1:
            self.view.show(frame, happenings)
            self.view.update(1 / TICK_RATE, 1)
        else:
            self.view.cut()
            self.view.show(frame)
            self.view.update(0, 1)
        self.at = at

    def toggle(self) -> None:
        """Play or pause. At the end of the recording, play it again from the start."""
        if self.at == self._last and (not self.paused or not self.view.frame.outcome):
            self.go_to(0)
        self.paused = not self.paused

    def _take_over(self) -> None:
        """Pause the replay, and let the player play on from this frame."""
        self.paused = True
        if self._resume_at:
            self.host.take_over(partial(self._resume_at, self.at))

    def key(self, name: str, command: bool) -> None:
        """Handle the playback keys: seek by a frame, by a second or to either end, play or pause, and leave."""
        steps = {"LEFT": -1, "RIGHT": 1, "DOWN": -TICK_RATE, "UP": TICK_RATE, "HOME": -self._last, "END": self._last}
        if name in steps:
            self.go_to(self.at + steps[name])
        elif name == "SPACE":
            self.toggle()
        elif name == "ESCAPE":
            self._leave()

    def press(self, point: Point, main: bool) -> None:
        """Start scrubbing if the press is on the timeline."""
        self._scrubbing = self._track.inset(-14).contains(point)
        self.drag(point, (0, 0), main)

    def drag(self, point: Point, motion: Point, main: bool) -> None:
        """Seek to the frame under the pointer, while scrubbing."""
        if self._scrubbing:
            self.go_to(round(self._last * (point[0] - self._track.x) / self._track.width))

    def draw(self, ui: Ui) -> None:
        self.view.draw(ui)
        if self.view.frame.outcome:
            _, reason, _ = duel_result_text(self.view.frame, None)
            draw_outlined_text(ui, reason, (ui.whole.centre[0], ui.whole.centre[1] - 150), 36, palette.GOLD)
        footer = Rect(ui.whole.centre[0] - 570, ui.whole.bottom - 56, 1140, 44)
        stopped = self.paused or self.at == self._last
        self._track = Rect(footer.x + 230, footer.centre[1] - 4, footer.width - 626, 8)
        ui.bar(self._track, self.at / max(1, self._last))
        ui.tip(self._track.inset(-14), "Drag it, or press Up and Down to skip a second.")
        playback_buttons = [
            Button("Back", partial(self.go_to, self.at - 1) if self.at else None, "previous", "Left"),
            Button("Play" if stopped else "Pause", self.toggle, "play" if stopped else "pause", "Space"),
            Button("Forward", partial(self.go_to, self.at + 1) if self.at < self._last else None, "next", "Right"),
            self.boxes_button(),
        ]
        ui.row(footer._replace(width=206), playback_buttons, icon_only=True)
        ui.button(Rect(footer.right - 374, footer.y, 46, footer.height), self.host.settings_button(), icon_only=True)
        take_over = Button(
            "Take over",
            None if self.view.frame.outcome or not self._resume_at else self._take_over,
            "gamepad",
            "T",
            tip="Fight on from this frame.",
        )
        ui.button(Rect(footer.right - 320, footer.y, 156, footer.height), take_over)
        leave = Button("Skip", self._leave, "next") if self.on_board else Button("Menu", self._leave, "menu")
        ui.button(Rect(footer.right - 156, footer.y, 156, footer.height), leave)

    def _leave(self) -> None:
        """Return to the board's replay if this one was opened from it, or else to the menu."""
        if self.on_board:
            self.host.pop_screen()
        else:
            self.to_menu()
