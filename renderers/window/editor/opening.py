"""Opens the editor, which takes too long for one frame."""

from collections.abc import Callable
from functools import partial

from rogueboard.renderers.window.editor.level_list_screen import LevelListScreen
from rogueboard.renderers.window.editor.screen import EditorScreen
from rogueboard.renderers.window.screen import Screen, ScreenHost
from rogueboard.scenarios.editing.document import Document
from rogueboard.scenarios.editing.forms import Forms
from rogueboard.scenarios.editing.live import Analyst
from rogueboard.scenarios.persist.encoding import encode_like
from rogueboard.scenarios.persist.files import version


def prepare_editor(host: ScreenHost, name: str, start_analyst: Callable[[], Analyst] | None) -> Callable[[], Screen]:
    """Read a level, on any thread, and return what makes its screen. With no name, that is the list of levels."""
    if not name:
        return partial(LevelListScreen, host)
    assert start_analyst, "the window was opened without one"
    document, forms = Document.open(name), Forms()
    # These are slow the first time, which would otherwise be in the first edit's frame.
    encode_like(document.text, b"")
    version()
    return lambda: EditorScreen(host, document, forms, start_analyst())
