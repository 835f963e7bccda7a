"""Starts the game again whenever the file that `--watch` names is saved."""

from functools import partial
from typing import TYPE_CHECKING

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.menus.main_menu import LoadingScreen
from rogueboard.renderers.window.router import play_screen
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.modes import AnySession

if TYPE_CHECKING:
    from rogueboard.renderers.window.app import App

_POLL_SECONDS = 0.3


class HotReloader:
    """Polls the watched file on another thread, and shows the new game or the error in it."""

    def __init__(self, app: "App", request: LaunchRequest) -> None:
        self.app, self.request = app, request
        self.enabled, self.status = True, "watching the file"
        self._polling, self._wait = False, 0.0

    def update(self, seconds: float) -> None:
        """Start a poll if one is due."""
        self._wait -= seconds
        if not self._polling and self._wait <= 0:
            self._polling, self._wait = True, _POLL_SECONDS
            self.app.jobs.start(partial(self.request.reload, self.app.report), self._on_polled, self._on_error)

    def _on_polled(self, session: AnySession | None) -> None:
        """Show the reloaded game, if the poll returned one."""
        app, self._polling = self.app, False
        if session and self.enabled:
            if not isinstance(app.screen, LoadingScreen):
                app.toast("Reloaded.")
            self.status = "watching the file"
            app.dialogs.dismiss()
            app.show(play_screen(app, self.request, session))

    def _on_error(self, error: RogueboardError) -> None:
        """Show why the watched file did not load, over the present game or else the menu."""
        self._polling, self.status = False, "the watched file has an error"
        if self.enabled:
            if isinstance(self.app.screen, LoadingScreen):
                self.app.open(LaunchRequest())  # There is no game to go back to.
            self.app.dialogs.show_error(str(error), "Mend the file and save it, and it will load.")
