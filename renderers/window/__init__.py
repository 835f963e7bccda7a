"""The pyglet window. Importing most of pyglet opens the display, so nothing here does until `open_window`."""

from typing import TYPE_CHECKING, cast

from rogueboard.renderers.window import placement

if TYPE_CHECKING:
    from pyglet.window import BaseWindow


class NoDisplay(Exception):
    """A window cannot be opened on this machine."""


def open_window() -> "BaseWindow":
    """Open a window that fits the screen. Raises NoDisplay."""
    import pyglet

    pyglet.options.debug_gl = pyglet.options.shadow_window = False
    pyglet.options.dpi_scaling = "scaled"
    try:
        screen = pyglet.display.get_display().get_default_screen()
        width, height = placement.initial_size(screen)
        window = _window_class()(width, height, "Rogueboard", resizable=True, file_drops=True)
    except Exception as error:  # Each system, and each missing library, fails in a way of its own.
        reason = "there is no display" if type(error).__name__ == "NoSuchDisplayException" else str(error)
        raise NoDisplay(reason or type(error).__name__) from error
    if not window.context.get_info().have_version(3, 3):
        window.close()
        raise NoDisplay("it needs OpenGL 3.3")
    placement.place(window)
    return window


def _window_class() -> "type[BaseWindow]":
    """Return the platform's kind of window. This opens the display."""
    import pyglet.window

    if pyglet.window.Window.__name__ != "XlibWindow":
        return cast("type[BaseWindow]", pyglet.window.Window)
    from rogueboard.renderers.window.x11_window import X11Window

    return X11Window
