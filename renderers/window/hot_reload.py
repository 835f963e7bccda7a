"""Starts the game again whenever the file that `--watch` names is saved."""

from functools import partial
from typing import TYPE_CHECKING

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.menus.main_menu import LoadingScreen
from rogueboard.renderers.window.router import first_screen
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.modes import AnySession

if TYPE_CHECKING:
    from rogueboard.renderers.window.app import App

_POLL_SECONDS = 0.3  # Seconds


class HotReloader:
    def __init__(self, client: "App", request: LaunchRequest) -> None:
        self.client, self.request = client, request
        self.wanted, self.note = True, "watching the file"
        self._polling, self._wait = False, 0.0

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        if not self._polling and self._wait <= 0:
            self._polling, self._wait = True, _POLL_SECONDS
            self.client.jobs.start(partial(self.request.reload, self.client.report), self._polled, self._refused)

    def _polled(self, game: AnySession | None) -> None:
        client, self._polling = self.client, False
        if game and self.wanted:
            if not isinstance(client.screen, LoadingScreen):
                client.toast("Reloaded.")
            self.note = "watching the file"
            client.dialogs.dismiss()
            client.show(first_screen(client, self.request, game))

    def _refused(self, error: RogueboardError) -> None:
        self._polling, self.note = False, "the watched file has an error"
        if self.wanted:
            if isinstance(self.client.screen, LoadingScreen):
                self.client.open(LaunchRequest())  # There is no game to go back to.
            self.client.dialogs.show_error(str(error), "Mend the file and save it, and it will load.")
