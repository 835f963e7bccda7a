"""The training screen."""

from collections.abc import Sequence, Set
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.arena.frame_meter import FrameMeter, InputHistory
from rogueboard.renderers.window.arena.play_screen import DuelPlayScreen
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.view import Frame, Happening
from rogueboard.systems.board.wording import pluralize

_DUMMIES = {
    "stand": "It does nothing.",
    "guard": "It holds its block.",
    "parry": "It tries to parry.",
    "hop": "It keeps jumping.",
    "swing": "It attacks at a steady beat, for you to parry.",
    "novice": "It fights back, badly.",
    "average": "It fights back.",
    "expert": "It fights back, well.",
}
_METER_TIP = (
    "A row for each fighter, yours on top, counting the frames of each part of a move. "
    "Advantage is how many frames sooner than the dummy you can act."
)


class TrainingScreen(DuelPlayScreen):
    """A duel against a configurable dummy, with a frame meter, an input history and frame stepping."""

    beats = 0

    def __init__(self, host: ScreenHost, duel: Duel) -> None:
        super().__init__(host, duel)
        self.meter, self.history = FrameMeter(), InputHistory()
        self.view.boxes, self.frozen = True, False
        self.timing = ""  # Feedback on the timing of the last parry
        if duel.seats["black"] in _DUMMIES:
            self._set_dummy(duel.seats["black"])

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Run the ticks that are due, unless time is stopped. Return whether the screen needs redrawing."""
        return super().update(0 if self.frozen else seconds, keys) and not self.frozen

    def show(self, frame: Frame, happenings: Sequence[Happening]) -> None:
        """Show a frame and its events, and update the frame meter, the input history and the parry timing."""
        super().show(frame, happenings)
        self.meter.note(frame, happenings)
        self.history.note(frame.fighters[0].buttons)
        for happening in happenings:
            if happening.fighter == 0 and happening.kind == "mistime":
                self.timing = f"{pluralize(round(happening.amount), 'frame')} too {happening.cause}"
                player = frame.fighters[0]
                self.view.effects.say(happening.cause.upper(), (player.x, player.y + player.height + 22), palette.AMBER)
            elif happening.fighter == 0 and happening.kind == "parry":
                self.timing = "On time"

    def leave(self) -> None:
        """Do nothing: training is not saved and leaves no replay."""

    def rematch(self) -> LaunchRequest:
        return LaunchRequest(scenario=self.duel.scenario, settings={"players.black": self.duel.seats["black"]})

    def _toggle_freeze(self) -> None:
        self.frozen = not self.frozen

    def _next_frame(self) -> None:
        """Stop time and advance one frame, with the buttons that are held or buffered."""
        self.frozen = True
        self.step(self._keys)
        self.hitstop = 0
        self.view.update(1 / 60, 1)

    def _set_dummy(self, dummy: str) -> None:
        """Hand Black to one of the bots in `_DUMMIES`."""
        self.duel.seat("black", dummy)
        self.view.who["black"] = f"dummy: {dummy}"

    def draw_footer(self, ui: Ui) -> None:
        """Draw the usual footer, the frame meter, the input history, the training buttons and the parry timing."""
        super().draw_footer(ui)
        left = ui.whole.centre[0] - 570
        meter = Rect(left + 120, ui.whole.bottom - 99, 900, 38)
        self.meter.draw(ui, meter)
        ui.tip(meter._replace(y=meter.y - 24, height=62), _METER_TIP, "The frame meter")
        ui.tip(
            Rect(left, 180, 110, 19 * len(self.history.lines)), "What you held, newest first, and for how many frames."
        )
        self.history.draw(ui, left, 190)
        ui.text("Dummy", (left, 143), 15, palette.GOLD, "Bold")
        places = Rect(left + 62, 128, 690, 30).columns(8, 5)
        for number, (rect, dummy) in enumerate(zip(places, _DUMMIES, strict=True), 1):
            chosen = self.duel.seats["black"] == dummy
            button = Button(dummy.title(), partial(self._set_dummy, dummy), key=f"_{number}", tip=_DUMMIES[dummy])
            ui.button_background(rect, button, palette.GOLD if chosen else palette.PANEL)
            ui.text(f"{number}  {button.label}", rect.centre, 14, palette.INK if chosen else palette.PAPER, "Bold", 0.5)
        tools = [
            Button("Run" if self.frozen else "Stop time", self._toggle_freeze, "play" if self.frozen else "clock", "P"),
            Button("One frame", self._next_frame, "next", "O"),
            self.boxes_button(),
            Button("Start again", self.restart, "restart", "R"),
            Button("Fighters", self.pick, "duel", "F"),
        ]
        ui.row(Rect(left + 890, 126, 250, 36), tools, icon_only=True)
        if self.timing:
            colour = palette.GREEN if self.timing == "On time" else palette.YELLOW
            ui.text(f"Parry: {self.timing.lower()}", (ui.whole.centre[0], 196), 22, colour, "Bold", 0.5)
        if self.frozen:
            ui.text("Time is stopped. O: next frame. P: resume.", (left + 1140, 182), 15, weight="SemiBold", align=1)
