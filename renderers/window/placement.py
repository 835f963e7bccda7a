"""Chooses a size and a place for the window that keep all of it on the screen."""

import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pyglet.display.base import Screen
    from pyglet.window import BaseWindow

SIZE, MIN_SIZE = (1280, 800), (800, 520)
_MARGIN = 40, 120  # In points: room for the frame, the title bar, and a task bar or a dock


def initial_size(screen: "Screen") -> tuple[int, int]:
    """Return the size to ask pyglet for, in points. pyglet multiplies it by the screen's scale."""
    scale = 1.0 if sys.platform == "darwin" else screen.get_scale()  # Only macOS measures its screens in points.
    room = screen.width / scale - _MARGIN[0], screen.height / scale - _MARGIN[1]
    shrink = min(1.0, room[0] / SIZE[0], room[1] / SIZE[1])
    return round(SIZE[0] * shrink), round(SIZE[1] * shrink)


def place(window: "BaseWindow") -> None:
    """Set a new window's minimum size, and on Windows centre it."""
    (width, height), screen = window.get_size(), window.screen
    window.set_minimum_size(min(MIN_SIZE[0], width), min(MIN_SIZE[1], height))
    if sys.platform == "win32":  # Windows staggers new windows down the screen, whatever their size.
        window.set_location(screen.x + (screen.width - width) // 2, screen.y + (screen.height - height) // 2)


class FullScreen:
    """Takes a window into full screen and back."""

    def __init__(self, window: "BaseWindow") -> None:
        self._window, self._points = window, SIZE

    def toggle(self) -> None:
        """Enter full screen, or return to the window's earlier size."""
        window = self._window
        if not window.fullscreen:
            width, height = window.get_size()
            self._points = round(width / window.scale), round(height / window.scale)
            window.set_fullscreen(True)
        elif sys.platform == "darwin":
            # There pyglet remembers the size in pixels and restores it in points, which doubles it on a Retina screen.
            window.set_fullscreen(False, width=self._points[0], height=self._points[1])
        else:
            window.set_fullscreen(False)
