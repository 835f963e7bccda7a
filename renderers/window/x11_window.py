"""pyglet's X11 window, with its handling of dragged files mended.

pyglet 2.1 raises TypeError when the source offers three types or fewer, or when what is dropped is not a file. It also
sends the end of a drop to the wrong window, so the source goes on waiting.
"""

from ctypes import POINTER, byref, cast
from typing import Any

from pyglet.libs.x11 import xlib
from pyglet.window.xlib import XDND_VERSION, XlibWindow


class X11Window(XlibWindow):
    """A window that takes dropped files by the XDND protocol."""

    def _event_drag_enter(self, ev: Any) -> None:
        """Note the source, and whether it offers files."""
        source, flags, *types = ev.xclient.data.l
        if flags & 1:  # It has more types than the message can hold.
            super()._event_drag_enter(ev)
            return
        files = self._xdnd_atoms["text/uri-list"]
        self._xdnd_source, self._xdnd_version = source, flags >> 24
        self._xdnd_format = files if files in types and self._xdnd_version <= XDND_VERSION else None

    def _event_drag_drop(self, ev: Any) -> None:
        """Ask for the dropped files, or refuse anything else."""
        if self._xdnd_format:
            super()._event_drag_drop(ev)
        else:
            self._finish_drop(is_accepted=False)

    def get_single_property(self, window: Any, atom_property: Any, atom_type: int) -> Any:
        """Return a window's property. A list of dropped files may have any type, since Tk calls it plain text."""
        is_drop = atom_property == self._xdnd_atoms["XdndSelection"]
        return super().get_single_property(window, atom_property, xlib.AnyPropertyType if is_drop else atom_type)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        """Tell the source that its files have been taken."""
        self._finish_drop(is_accepted=True)

    def _finish_drop(self, is_accepted: bool) -> None:
        """Send XdndFinished to the source of the drag, once."""
        source, self._xdnd_source = self._xdnd_source, None
        if source:
            event = xlib.XEvent()
            message, action = event.xclient, self._xdnd_atoms["XdndActionCopy"] if is_accepted else 0
            message.type, message.format = xlib.ClientMessage, 32
            message.message_type = self._xdnd_atoms["XdndFinished"]
            message.display, message.window = cast(self._x_display, POINTER(xlib.Display)), source
            message.data.l[:3] = self._window, is_accepted, action
            xlib.XSendEvent(self._x_display, source, False, xlib.NoEventMask, byref(event))
            xlib.XFlush(self._x_display)
