"""Starts the window's app."""

from rogueboard.renderers import window
from rogueboard.renderers.launch_request import LaunchRequest


def run(request: LaunchRequest) -> None:
    """Open the window on the request, and return when it is closed. Raises NoDisplay."""
    opened = window.open_window()
    from rogueboard.renderers.window.app import App  # Importing it needs a display.

    App(opened, request).run()
