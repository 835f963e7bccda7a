"""What fighting and watching share: sixty frames a second whatever the display does, and hitstop."""

from collections.abc import Sequence, Set
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.arena.view import ArenaView
from rogueboard.renderers.window.drawing.widgets import Button
from rogueboard.renderers.window.screen import Screen, ScreenHost
from rogueboard.scenarios.arena.view import Frame, Happening

TICK_RATE = 60


class DuelScreen(Screen):
    fights = True
    view_type = ArenaView

    def __init__(self, host: ScreenHost, frame: Frame) -> None:
        super().__init__(host)
        self.view = self.view_type(frame, host.speaker.play)
        self.paused = False
        self.hitstop = 0  # Frames for which the rules wait
        self._due = 0.5  # Half a frame from both neighbours, so that an uneven display seldom doubles one

    def step(self, keys: Set[str]) -> None:
        """Move the fight on by a frame, and `show` it."""
        raise NotImplementedError

    def show(self, frame: Frame, happenings: Sequence[Happening]) -> None:
        self.view.show(frame, happenings)
        self.hitstop = max(map(self.view.hitstop, happenings), default=0)

    def update(self, seconds: float, keys: Set[str]) -> bool:
        self.view.reduced_motion, self.view.pace = self.host.profile.reduced_motion, self.host.profile.animation_speed
        if self.paused or self.host.dialog_is_open:
            return False
        self._due += seconds * TICK_RATE
        while self._due >= 1 and not self.paused:
            self._due -= 1
            if self.hitstop:
                self.hitstop -= 1
                self.view.show(self.view.frame)
            else:
                self.step(keys)
        self.view.update(seconds, min(1.0, self._due), frozen=self.hitstop > 0)
        return True

    def boxes_button(self) -> Button:
        switch = partial(setattr, self.view, "boxes", not self.view.boxes)
        return Button("Hitboxes", switch, "boxes", "H", tip="Red can hit, and green can be hit.")

    def to_menu(self) -> None:
        self.host.open(LaunchRequest())


def duel_result_text(frame: Frame, hero: str | None) -> tuple[str, str, palette.Colour]:
    """A headline, the reason and their colour. `hero` is the side of the only person, if there is just one."""
    assert frame.outcome
    winner, reason = frame.outcome.winner, frame.outcome.reason
    if not winner:
        return "Out of time", "Nobody won.", palette.ROSE
    kind = next((fighter.kind for fighter in frame.fighters if fighter.side == winner), "side")
    who = f"{winner.title()}'s {kind.title()}"
    words = {"knockout": f"{who} wins by a knockout.", "timeout": f"Time is up, and {who} is the less hurt."}
    headline = f"{winner.title()} wins" if hero is None else "Victory" if hero == winner else "Defeat"
    colour = palette.ROSE if headline == "Defeat" else palette.GOLD
    return headline, words.get(reason, f"A tie goes to the defender, {who}."), colour
