"""The screen on which a replay is watched."""

from collections.abc import Set
from functools import partial

from rogueboard.renderers.request import Request
from rogueboard.renderers.window.screen import Host
from rogueboard.renderers.window.table import Table
from rogueboard.renderers.window.widgets import Button, Ui
from rogueboard.scenarios.replay import Replay

_PAUSE = 0.45


class Watching(Table):
    def __init__(self, host: Host, replay: Replay) -> None:
        self.replay, self._coming = replay, replay.scenes()
        self.frames = [next(self._coming)]
        super().__init__(host, self.frames[0][0])
        self.step, self.running, self._idle = 0, True, 0.0

    @property
    def _last(self) -> int:
        return len(self.replay.steps) - 1

    def go_to(self, step: int, running: bool = False) -> None:
        step, self.running, self._idle = min(max(step, 0), self._last), running, 0.0
        while len(self.frames) <= step:
            self.frames.append(next(self._coming))
        for scene, events in self.frames[self.step + 1 : step]:
            self.panel.note(scene.status.turn, events)
        if step != self.step:
            scene, events = self.frames[step]
            self.view.show(scene, events if step == self.step + 1 else [])
            self.panel.note(scene.status.turn, events)
        self.step = step

    def toggle(self) -> None:
        self.go_to(0 if self.step == self._last else self.step, not self.running)

    def update(self, seconds: float, keys: Set[str]) -> bool:
        self.running &= self.step < self._last
        if self.running and not self.view.performing:
            self._idle += seconds
            if self._idle > _PAUSE:
                self.go_to(self.step + 1, running=True)
        return super().update(seconds, keys - {"LEFT", "RIGHT"})

    def key(self, name: str, command: bool) -> None:
        steps = {"LEFT": self.step - 1, "RIGHT": self.step + 1, "HOME": 0, "END": self._last}
        if name in steps:
            self.go_to(steps[name])
        elif name == "SPACE":
            self.toggle()
        elif name == "ESCAPE":
            self.host.open(Request())
        else:
            super().key(name, command)

    def draw(self, ui: Ui) -> None:
        back, on = partial(self.go_to, self.step - 1), partial(self.go_to, self.step + 1)
        buttons = [
            Button("From the start", partial(self.go_to, 0, True), "restart", "Home"),
            Button("Back", back if self.step else None, "previous", "Left"),
            Button("Pause" if self.running else "Play", self.toggle, "pause" if self.running else "play", "Space"),
            Button("Forward", on if self.step < self._last else None, "next", "Right"),
            self.host.sound_button(),
            self.host.help_button(),
            Button("Menu", partial(self.host.open, Request()), "menu", "Esc"),
        ]
        self.draw_table(ui, buttons, f"Replay: move {self.step} of {self._last}  ·  seed {self.replay.seed}")
