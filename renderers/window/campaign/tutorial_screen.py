"""The board screen with tutorial hints, which the campaign and the roguelike run share."""

from collections.abc import Sequence, Set

from rogueboard.renderers.window.board.play_screen import BoardPlayScreen
from rogueboard.renderers.window.campaign.tutorial_popup import draw_tutorial_popup
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.campaign import tutorial
from rogueboard.scenarios.campaign.tutorial import TutorialHint
from rogueboard.scenarios.view import Event, Scene


class TutorialScreen(BoardPlayScreen):
    """A board that shows each tutorial hint once, as it becomes due."""

    def __init__(self, host: ScreenHost, game: Game, autosave: Autosave, taught: list[str]) -> None:
        """Set up the screen. The key of each hint that the player has seen is added to `taught`, and to the profile."""
        self._taught = taught
        self.hints: list[TutorialHint] = []  # The first is the one on screen.
        self._clock, self._seen = 0.0, False
        super().__init__(host, game, autosave)

    @property
    def tutorial_hint(self) -> TutorialHint | None:
        """The hint to show, or None while the board is animating or a duel is pending."""
        return self.hints[0] if self.hints and not (self.view.is_animating or self.duel_popup) else None

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        """Show a new position. This closes the hint on screen; those behind it come up again when they next apply."""
        if self._seen:
            self._mark_hint_seen()
        # A hint that was already waiting is not about this move, and must not hold up the reply to it.
        put_off = {hint.key for hint in self.hints} if self.game.bot_to_move else set()
        due = self._due_hints(scene, events) if self.game.scenario.has_human else []
        self.hints = [hint for hint in tutorial.pace(due, scene) if hint.key not in put_off]
        super().show(scene, events)

    def _due_hints(self, scene: Scene, events: Sequence[Event]) -> list[TutorialHint]:
        """Return the hints that this position calls for, and that the player has not seen."""
        return tutorial.due_hints(scene, events, self._taught)

    def _mark_hint_seen(self) -> None:
        """Record the current tutorial hint as taught, and go on to the next."""
        for hint in self.hints[:1]:
            self._taught.append(hint.key)
            if hint.key not in self.host.profile.taught:
                self.host.profile.taught.append(hint.key)
            self.host.save_profile()
        self.hints, self._seen = self.hints[1:], False

    def _close_hint(self) -> None:
        """Dismiss the current tutorial hint, and autosave."""
        self._mark_hint_seen()
        self._autosave()

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Advance the screen. Bots and duels wait while a tutorial hint is open."""
        if not self.host.profile.reduced_motion:
            self._clock += seconds
        if self.hints and not self.view.is_animating and (self.game.bot_to_move or self.game.duel):
            return self.view.update(seconds)  # The game waits while the player reads.
        return super().update(seconds, keys)

    def press(self, point: Point, main: bool) -> None:
        """Close a hint for which the opponent is waiting, so that the click does not begin a premove."""
        if main and self.tutorial_hint and self.game.bot_to_move:
            self._close_hint()
        else:
            super().press(point, main)

    def intercept_key(self, name: str) -> bool:
        """Leave Enter to a hint's button while one is on screen."""
        return not (self.tutorial_hint and not self.aiming) and super().intercept_key(name)

    def key(self, name: str, command: bool) -> None:
        """Close the tutorial hint on Escape, and handle any other key as in ordinary play."""
        if name == "ESCAPE" and self.tutorial_hint:
            self._close_hint()
        else:
            super().key(name, command)

    def draw(self, ui: Ui) -> None:
        """Draw the board screen, and the current tutorial hint unless the player is aiming."""
        super().draw(ui)
        if tutorial_hint := self.tutorial_hint:
            self._seen = True
            if not self.aiming:  # Or it might hide the tile that the piece is meant for.
                draw_tutorial_popup(ui, self.view, tutorial_hint, self._clock, self._close_hint)
