"""The chess clock in the window: choosing a time control, running and pausing the clock, and drawing it."""

from collections.abc import Callable
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import Action
from rogueboard.scenarios.board.play.time_control import run_clock, set_clock, timed_side
from rogueboard.scenarios.clock import LOW_TIME, TIME_CONTROLS, format_clock
from rogueboard.systems.board.wording import pluralize


class ChessClock:
    """Runs a game's clock. A new game gets the time control that was last chosen, and a resumed one begins paused."""

    def __init__(self, host: ScreenHost, game: Game, play: Callable[[Action], None], save: Callable[[], None]) -> None:
        self._host, self._game, self._play, self._save = host, game, play, save
        if not (game.history or game.clock):
            set_clock(game, host.profile.time_control)
        self.paused = timed_side(game) is not None

    def button(self) -> Button:
        """Return the button that chooses the time control until the clock has started, and then pauses it."""
        clock = self._game.clock
        if self._game.outcome or not (clock and clock.has_started):
            may_choose = not self._game.outcome and (clock or len(self._game.history) <= 2)
            return Button("Clock", self._ask if may_choose else None, "clock", "C")
        if self.paused:
            return Button("Start the clock", self.resume, "play", "C")
        return Button("Pause the clock", self.pause, "pause", "C")

    def _ask(self) -> None:
        """Ask for a time control."""
        choices = [Button(_label(control), partial(self._choose, control)) for control in ("", *TIME_CONTROLS)]
        self._host.ask("How much time for this game and the next?", choices)

    def _choose(self, control: str) -> None:
        """Set the clock, and remember the choice."""
        if not (self._game.clock and self._game.clock.has_started):  # A bot may have moved while the dialog was open.
            set_clock(self._game, control)
        self._host.profile.time_control = control
        self._host.save_profile()

    def pause(self) -> None:
        """Stop a running clock until `resume`, and save it."""
        if self._game.clock and self._game.clock.has_started and not self._game.outcome:
            self.paused = True
            self._save()

    def resume(self) -> None:
        """Let the clock run again."""
        self.paused = False

    def run(self, seconds: float) -> bool:
        """Let time pass, and end the game if it runs out. Return whether the clock's face has changed."""
        game, side = self._game, timed_side(self._game)
        if self.paused or not (side and game.clock):
            return False
        before, forfeit = game.clock.left[side], run_clock(game, seconds)
        left = game.clock.left[side]
        if left < LOW_TIME <= before:
            self._host.sound_player.play("warn")
        if forfeit:
            self._play(forfeit)
        return bool(forfeit) or format_clock(left) != format_clock(before)


def draw_clocks(ui: Ui, game: Game, rect: Rect) -> None:
    """Draw each timed side's clock. The one that runs is lit."""
    left = game.clock.left if game.clock else {}
    for place, (side, seconds) in zip(rect.columns(max(1, len(left)), 8), left.items(), strict=False):
        ui.box(place, palette.LIT if side == timed_side(game) else palette.NIGHT, radius=8)
        ui.text(side.title(), (place.x + 12, place.centre[1]), 14, palette.MUTED, "SemiBold")
        colour = palette.ROSE if seconds < LOW_TIME else palette.PAPER
        ui.text(format_clock(seconds), (place.right - 12, place.centre[1]), 24, colour, "Bold", 1)
        ui.tip(place, "It starts once both sides have moved, and stops for animations, dialogs and duels.", "Clock")


def _label(control: str) -> str:
    """Return a time control in words."""
    if not control:
        return "No clock"
    minutes, increment = map(int, control.split("+"))
    return pluralize(minutes, "minute") + (f", plus {increment} seconds a move" if increment else "")
