"""The screen that shows the Entity's memory of the player."""

from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.renderers.window.souls.choice_screen import EMPTY_SHEET, ChoiceScreen
from rogueboard.scenarios.app import memory_writer
from rogueboard.scenarios.souls import memory_text
from rogueboard.scenarios.souls.view import Choice, Page


class MemoryScreen(ChoiceScreen):
    """Lists what the Entity has learnt, and offers to reset it."""

    def __init__(self, host: ScreenHost) -> None:
        super().__init__(host, _page())

    def choose(self, key: str) -> None:
        """Reset the Entity's memory in the background if that is the choice, and otherwise close the screen."""
        if key == memory_text.RESET_CHOICE.key:
            self.host.jobs.queue(memory_writer.reset, self._after_reset)
        else:
            self.host.pop_screen()

    def _after_reset(self, warnings: list[str]) -> None:
        """Rebuild the page after the memory has been reset, with any warnings."""
        self.page = _page(*warnings)


def _page(*warnings: str) -> Page:
    """Return the page that describes the memory, with any warnings first."""
    sentences = *warnings, *memory_writer.describe()
    return Page("memory", memory_text.TITLE, sentences, (memory_text.RESET_CHOICE, Choice("back", "Back")), EMPTY_SHEET)
