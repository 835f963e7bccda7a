"""Starts the game again whenever the file that `--watch` names is saved."""

from functools import partial
from typing import TYPE_CHECKING

from rogueboard.renderers.request import Request
from rogueboard.renderers.window.menus.title import Loading
from rogueboard.renderers.window.opening import first_screen
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.loading import Played

if TYPE_CHECKING:
    from rogueboard.renderers.window.client import Client

_EVERY = 0.3  # Seconds


class Reloader:
    def __init__(self, client: "Client", request: Request) -> None:
        self.client, self.request = client, request
        self.wanted, self.note = True, "watching the file"
        self._polling, self._wait = False, 0.0

    def update(self, seconds: float) -> None:
        self._wait -= seconds
        if not self._polling and self._wait <= 0:
            self._polling, self._wait = True, _EVERY
            self.client.jobs.start(partial(self.request.reload, self.client.report), self._polled, self._refused)

    def _polled(self, game: Played | None) -> None:
        client, self._polling = self.client, False
        if game and self.wanted:
            if not isinstance(client.screen, Loading):
                client.toast("Reloaded.")
            self.note = "watching the file"
            client.dialogs.dismiss()
            client.show(first_screen(client, self.request, game))

    def _refused(self, error: RogueboardError) -> None:
        self._polling, self.note = False, "the watched file has an error"
        if self.wanted:
            if isinstance(self.client.screen, Loading):
                self.client.open(Request())  # There is no game to go back to.
            self.client.dialogs.complain(str(error), "Mend the file and save it, and it will load.")
