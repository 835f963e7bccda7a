"""The base of the duel screens: a fixed timestep of 60 ticks a second, with hitstop."""

from collections.abc import Sequence, Set
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.arena.hud import full_name
from rogueboard.renderers.window.arena.view import ArenaView
from rogueboard.renderers.window.drawing.widgets import Button
from rogueboard.renderers.window.screen import Screen, ScreenHost
from rogueboard.scenarios.arena.view import Frame, Happening

TICK_RATE = 60


class DuelScreen(Screen):
    """A screen that shows a duel and calls `step` at a fixed rate, whatever the display's refresh rate."""

    fights = True
    view_type = ArenaView

    def __init__(self, host: ScreenHost, frame: Frame) -> None:
        super().__init__(host)
        self.view = self.view_type(frame, host.sound_player.play)
        self.music = "descent-boss" if frame.ring.boss else "duel"
        self.paused = False
        self.hitstop = 0  # Frames left for which the simulation is frozen after a hit
        self._accumulator = 0.5  # Ticks owed. Starting at a half keeps display jitter from doubling or dropping a tick.

    def step(self, keys: Set[str]) -> None:
        """Advance the fight by one frame and pass it to `show`."""
        raise NotImplementedError

    def show(self, frame: Frame, happenings: Sequence[Happening]) -> None:
        """Pass a frame and its events to the view, and start the hitstop that they call for."""
        self.view.show(frame, happenings)
        self.hitstop = max(map(self.view.hitstop, happenings), default=0)

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Run the ticks that are due after `seconds`. Return whether the screen needs redrawing."""
        self.view.reduced_motion = self.host.profile.reduced_motion
        self.view.pace = self.host.profile.animation_speed
        if self.paused or self.host.dialog_is_open:
            return False
        self._accumulator += seconds * TICK_RATE
        while self._accumulator >= 1 and not self.paused:
            self._accumulator -= 1
            if self.hitstop:
                self.hitstop -= 1
                self.view.show(self.view.frame)
            else:
                self.step(keys)
        self.view.update(seconds, min(1.0, self._accumulator), frozen=self.hitstop > 0)
        return True

    def boxes_button(self) -> Button:
        """Return the button that toggles the display of hitboxes and hurtboxes."""
        switch = partial(setattr, self.view, "boxes", not self.view.boxes)
        return Button("Hitboxes", switch, "boxes", "H", tip="Red can hit, and green can be hit.")

    def to_menu(self) -> None:
        """Leave the duel for the main menu."""
        self.host.open(LaunchRequest())


def duel_result_text(frame: Frame, player_side: str | None) -> tuple[str, str, palette.Colour]:
    """Return the headline, the reason and the colour for a finished duel.

    `player_side` is the side of the only human player, or None if there are two or none.
    """
    assert frame.outcome
    winner, reason = frame.outcome.winner, frame.outcome.reason
    if not winner:
        return "Out of time", "Nobody won.", palette.ROSE
    fighter = next((fighter for fighter in frame.fighters if fighter.side == winner), None)
    who = full_name(frame.ring, fighter) if fighter else winner.title()
    words = {"knockout": f"{who} wins by a knockout.", "timeout": f"Time is up, and {who} is less hurt."}
    if player_side is None:
        headline = f"{(fighter and frame.ring.owner_of(fighter)) or who} wins"
    elif player_side == winner:
        headline = "Victory"
    else:
        headline = "Defeat"
    colour = palette.ROSE if headline == "Defeat" else palette.GOLD
    return headline, words.get(reason, f"A tie goes to the defender, {who}."), colour
