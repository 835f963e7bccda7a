"""What the Entity has learnt, as the menu shows it."""

from rogueboard.renderers.window.screen import Host
from rogueboard.renderers.window.souls.paging import NOBODY, Paging
from rogueboard.scenarios.souls import insight, keeping
from rogueboard.scenarios.souls.page import Choice, Page



class Recalling(Paging):
    def __init__(self, host: Host) -> None:
        super().__init__(host, _page(()))
        host.jobs.queue(keeping.learnt, self._read)  # In the queue, it waits for the last fight to be written.

    def _read(self, sentences: tuple[str, ...]) -> None:
        self.page = _page(sentences)

    def choose(self, key: str) -> None:
        if key == insight.RESET.key:
            self.host.jobs.queue(lambda: (*keeping.reset(), *keeping.learnt()), self._read)
        else:
            self.host.back()


def _page(sentences: tuple[str, ...]) -> Page:
    return Page("memory", insight.TITLE, sentences, (insight.RESET, Choice("back", "Back")), NOBODY)
