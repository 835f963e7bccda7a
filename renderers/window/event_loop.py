"""Runs pyglet's event loop so that closing work is done however the program is told to quit."""

import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from types import FrameType
from typing import Any
from uuid import uuid4

import pyglet

_TIMER = 1 / 240  # On an M1, a frame is at most this late.
_SIGNAL_CHECK = 0.1


def run(window: "pyglet.window.BaseWindow", closing: Callable[[], object]) -> None:
    """Handle events until the player quits or a signal arrives, and then call `closing`. The caller draws frames."""
    with _exit_on_signals(), ExitStack() as cleanup:
        if sys.platform == "darwin":
            cleanup.enter_context(_before_termination(closing))
        with suppress(KeyboardInterrupt):
            if type(pyglet.app.event_loop).__name__ == "CocoaAlternateEventLoop":
                # An M1's loop runs on a timer. With no interval it fires every 0.1 ms, and with one it redraws.
                window.draw = lambda dt: None  # type: ignore[method-assign]
                pyglet.app.run(_TIMER)
            else:
                pyglet.app.run(None)
        closing()


@contextmanager
def _exit_on_signals() -> Iterator[None]:
    """End the loop between two frames on Ctrl-C or SIGTERM. A second signal interrupts a frame that hangs.

    On macOS this replaces pyglet's handlers, which end the process at once.
    """
    pending = False

    def receive(number: int, frame: FrameType | None) -> None:
        nonlocal pending
        if pending and pyglet.app.event_loop.is_running:
            raise KeyboardInterrupt
        pending = True

    def check(seconds: float) -> None:
        if pending:
            pyglet.app.exit()

    numbers = [number for number in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(number) != signal.SIG_IGN]
    previous = {number: signal.signal(number, receive) for number in numbers}
    pyglet.clock.schedule_interval(check, _SIGNAL_CHECK)
    try:
        yield
    finally:
        pyglet.clock.unschedule(check)
        for number, handler in previous.items():
            signal.signal(number, handler)


@contextmanager
def _before_termination(closing: Callable[[], object]) -> Iterator[None]:
    """Call `closing` on Cmd-Q, the Dock's Quit or a log-out, after which macOS ends the process inside the loop."""
    cocoa: Any = import_module("pyglet.libs.darwin.cocoapy")
    name = f"RogueboardObserver{uuid4().hex}"  # A class cannot be registered twice.
    subclass = cocoa.ObjCSubclass("NSObject", name)

    def applicationWillTerminate_(self: object, notification: object) -> None:
        closing()

    subclass.method("v@")(applicationWillTerminate_)
    observer = cocoa.ObjCClass(name).alloc().init()
    centre = cocoa.ObjCClass("NSNotificationCenter").defaultCenter()
    selector = cocoa.get_selector("applicationWillTerminate:")
    notification = cocoa.get_NSString("NSApplicationWillTerminateNotification")
    centre.addObserver_selector_name_object_(observer, selector, notification, None)
    try:
        yield
    finally:
        centre.removeObserver_(observer)
