"""Starts the window's app."""

import gc

from rogueboard.renderers import window
from rogueboard.renderers.launch_request import LaunchRequest


def run(request: LaunchRequest) -> None:
    """Open the window on the request, and return when it is closed. Raises NoDisplay."""
    gc.disable()  # Starting makes many objects and little garbage.
    request.preload()
    try:
        opened = window.open_window()
        from rogueboard.renderers.window.app import App  # Importing it needs a display.

        app = App(opened, request)
    finally:
        gc.enable()
    app.run()
