"""The screens for a duel that decides a capture on the board."""

from collections.abc import Set

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena.hud_text import draw_outlined_text
from rogueboard.renderers.window.arena.play_screen import DuelPlayScreen
from rogueboard.renderers.window.arena.rig.fighter_animator import SIDE_COLOURS
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.renderers.window.souls.boss.screens import BossPlayScreen
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.arena.duel import Duel

WIPE_SECONDS = 0.25  # How long the wipe takes to close, or to open

_END_HOLD_SECONDS = 1.5  # How long the result of a duel between bots stays on screen


def draw_wipe(ui: Ui, closed: float) -> None:
    """Draw the transition between board and duel: two panels that slide in and meet when `closed` is 1."""
    if ui.reduced_motion:
        ui.fill(ui.whole, palette.NIGHT, min(1, closed))
        return
    width = ui.whole.width / 2 * min(1, closed) ** 2
    for side, left, edge in ("white", 0, width - 14), ("black", ui.whole.width - width, ui.whole.width - width):
        ui.fill(Rect(left, 0, width, ui.whole.height), palette.NIGHT)
        ui.fill(Rect(edge, 0, 14, ui.whole.height), SIDE_COLOURS[side])


class CaptureDuelScreen(DuelPlayScreen):
    """Plays a capture's duel on top of the board screen, then returns to the board."""

    def __init__(self, host: ScreenHost, duel: Duel, stake: str, settle: Callback, autosave: Autosave) -> None:
        """Set up the screen for a capture's duel.

        `stake` is the caption for the countdown. `settle` hands the duel back to the board, finished or not.
        """
        super().__init__(host, duel)
        self._stake, self._settle, self.autosave = stake, settle, autosave

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Advance the duel. One that no human plays closes by itself shortly after it ends."""
        needs_redraw = super().update(seconds, keys)
        if not self.player_inputs and self.view.ended > self.ending_delay + _END_HOLD_SECONDS:
            self.dismiss()
        return needs_redraw

    def dismiss(self) -> None:
        """Close the screen and let the board resolve the capture."""
        self.remember()
        self.host.pop_screen()
        self._settle()

    def leave(self) -> None:
        """Save the game. No separate replay is written, since the board's replay includes the duel."""
        self.remember()

    def pause_buttons(self) -> list[Button]:
        return [Button("Auto-resolve", self.dismiss, "dice")]

    def ending_buttons(self) -> list[Button]:
        """Return the button shown when the duel is over, which goes back to the board."""
        return [Button("Back to the board", self.dismiss, primary=True)]

    def draw_footer(self, ui: Ui) -> None:
        """Draw the usual footer, the stakes during the countdown, and a Skip button if only bots fight."""
        super().draw_footer(ui)
        if self.countdown > 0:
            draw_outlined_text(ui, self._stake, (ui.whole.centre[0], 176), 26, palette.PAPER)
        if not self.player_inputs:
            rect = Rect.around((ui.whole.centre[0], ui.whole.bottom - 34), 180, 44)
            ui.button(rect, Button("Skip", self.dismiss, "next", primary=True))

    def draw(self, ui: Ui) -> None:
        """Draw the duel, under the opening wipe while that lasts."""
        super().draw(ui)
        if self.view.clock < WIPE_SECONDS and not self.paused:
            draw_wipe(ui, 1 - self.view.clock / WIPE_SECONDS)


class ChampionDuelScreen(CaptureDuelScreen, BossPlayScreen):
    """Plays a capture's duel against a champion, presented as a boss fight."""

    def draw_footer(self, ui: Ui) -> None:
        """Draw the footer without the stake, since the boss's intro already names the opponent."""
        self._stake = ""
        super().draw_footer(ui)
