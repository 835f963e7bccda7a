"""What the Entity has learnt, as the menu shows it."""

from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.renderers.window.souls.choice_screen import EMPTY_SHEET, ChoiceScreen
from rogueboard.scenarios.app import memory_writer
from rogueboard.scenarios.souls import memory_text
from rogueboard.scenarios.souls.view import Choice, Page


class MemoryScreen(ChoiceScreen):
    def __init__(self, host: ScreenHost) -> None:
        super().__init__(host, _page())

    def choose(self, key: str) -> None:
        if key == memory_text.RESET_CHOICE.key:
            self.host.jobs.queue(memory_writer.reset, self._forgotten)
        else:
            self.host.pop_screen()

    def _forgotten(self, warnings: list[str]) -> None:
        self.page = _page(*warnings)


def _page(*warnings: str) -> Page:
    sentences = *warnings, *memory_writer.describe()
    return Page("memory", memory_text.TITLE, sentences, (memory_text.RESET_CHOICE, Choice("back", "Back")), EMPTY_SHEET)
