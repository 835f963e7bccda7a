"""Joins the editor's window to the lab, which plays its background games. Both are imported only when they are used."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rogueboard.scenarios.editing.live import Analyst
    from rogueboard.scenarios.persist.files import StrPath


def edit(file: "StrPath | None" = None) -> None:
    """Open a level in the editor, and return when its window is closed. Each edit is saved at once.

    A `.toml` file that does not exist starts a new level, and a built-in scenario is copied into your own folder.
    With no file, the editor lists the levels. Raises RogueboardError.
    """
    from rogueboard.renderers.launch_request import LaunchRequest
    from rogueboard.renderers.window import NoDisplay
    from rogueboard.renderers.window.launch import run
    from rogueboard.scenarios.editing.document import Document
    from rogueboard.scenarios.errors import RogueboardError

    if file is not None:
        Document.open(file)  # So that a bad name is refused before a window opens
    try:
        run(LaunchRequest(edit="" if file is None else str(file), start_analyst=start_analyst))
    except NoDisplay as error:
        raise RogueboardError(f"The editor needs a window, and none can be opened ({error}).") from None


def start_analyst() -> "Analyst":
    """Start what measures a level while it is edited."""
    from rogueboard.lab.live.analyst import LiveAnalyst

    return LiveAnalyst()
