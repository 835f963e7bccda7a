"""What the Entity has learnt, as the menu shows it."""

from rogueboard.renderers.window.screen import Host
from rogueboard.renderers.window.souls.paging import NOBODY, Paging
from rogueboard.scenarios.souls import insight, keeping
from rogueboard.scenarios.souls.page import Choice, Page


class Recalling(Paging):
    def __init__(self, host: Host) -> None:
        super().__init__(host, _page())

    def choose(self, key: str) -> None:
        if key == insight.RESET.key:
            self.host.jobs.queue(keeping.reset, self._forgotten)
        else:
            self.host.back()

    def _forgotten(self, warnings: list[str]) -> None:
        self.page = _page(*warnings)


def _page(*warnings: str) -> Page:
    sentences = *warnings, *keeping.learnt()
    return Page("memory", insight.TITLE, sentences, (insight.RESET, Choice("back", "Back")), NOBODY)
