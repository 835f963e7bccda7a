"""Turns gamepad input into presses and releases of named keys."""

import contextlib
import sys
from collections.abc import Callable
from importlib import import_module
from typing import Any

from pyglet.math import Vec2

from rogueboard.renderers.window.arena.controls import pad_key

_DEADZONE_X = 0.4
_DEADZONE_Y = 0.65  # Larger, or walking would set off jumps.
_TRIGGER_THRESHOLD = 0.4


class Gamepads:
    """The connected gamepads. `on_change` is called with a key's name and whether it is down."""

    def __init__(self, on_change: Callable[[str, bool], object], warn: Callable[[str], object]) -> None:
        self._on_change, self._warn = on_change, warn
        self.problem = ""  # Why a gamepad does not work, in a sentence for the player
        self._numbers: dict[Any, int] = {}
        self._held: dict[tuple[int, str], set[str]] = {}  # By pad and by the part of it that holds them
        self._manager: Any = None

    @property
    def numbers(self) -> list[int]:
        """The numbers of the connected gamepads, from 0."""
        return sorted(self._numbers.values())

    @staticmethod
    def import_drivers() -> None:
        """Do the slow part of `detect`, on any thread. Outside Linux, the drivers belong to the window's thread."""
        if sys.platform == "linux":
            with contextlib.suppress(Exception):  # `detect` meets the failure again, and reports it.
                import_module("pyglet.input")

    def detect(self) -> None:
        """Connect the gamepads that are plugged in, now or later. A driver's failure only sets `problem`."""
        try:
            from pyglet.input import ControllerManager

            self._manager = ControllerManager()
            self._manager.push_handlers(on_connect=self.connect, on_disconnect=self.disconnect)
            for controller in self._manager.get_controllers():
                self.connect(controller)
        except Exception as error:  # Most players have no gamepad, so only the settings say this.
            self.problem = f"Gamepads cannot be used: {_reason(error)}."

    def connect(self, controller: Any) -> None:
        """Open a gamepad, and give it the lowest free number."""
        if controller not in self._numbers:
            try:
                controller.open()
            except Exception as error:
                self.problem = f"A gamepad could not be opened: {_reason(error)}."
                self._warn(self.problem)
            else:
                self.problem = ""
                controller.push_handlers(self)
                self._numbers[controller] = min(set(range(len(self._numbers) + 1)) - set(self.numbers))

    def disconnect(self, controller: Any) -> None:
        """Release everything that a gamepad holds, and close it."""
        if controller in self._numbers:
            for _, part in list(self._held):
                self._hold(controller, part, set())
            controller.remove_handlers(self)
            del self._numbers[controller]
            with contextlib.suppress(Exception):
                controller.close()  # Or it would refuse to open when it is plugged in again.

    def _hold(self, controller: Any, part: str, controls: set[str]) -> None:
        """Record the controls that one part of a gamepad holds, and report those that change."""
        pad = self._numbers[controller]

        def held() -> set[str]:
            return {control for (number, _), found in self._held.items() if number == pad for control in found}

        before, self._held[pad, part] = held(), controls
        for control in sorted(before ^ held()):
            self._on_change(pad_key(pad, control), control not in before)

    def on_button_press(self, controller: Any, button: str) -> None:
        """Record the button as held."""
        self._hold(controller, button, {button})

    def on_button_release(self, controller: Any, button: str) -> None:
        """Record the button as released."""
        self._hold(controller, button, set())

    def on_trigger_motion(self, controller: Any, trigger: str, value: float) -> None:
        """Treat the trigger as a button that is held while it is past its threshold."""
        self._hold(controller, trigger, {trigger} if value > _TRIGGER_THRESHOLD else set())

    def on_dpad_motion(self, controller: Any, vector: Vec2) -> None:
        """Record the directions held on the D-pad."""
        self._hold(controller, "dpad", _directions(vector))

    def on_stick_motion(self, controller: Any, stick: str, vector: Vec2) -> None:
        """Record the directions held on the left stick. The right stick is ignored."""
        if stick == "leftstick":
            self._hold(controller, "stick", _directions(vector))


def _reason(error: Exception) -> str:
    """Return the error's message, or its type's name if it has none."""
    return str(error).rstrip(".") or type(error).__name__


def _directions(vector: Vec2) -> set[str]:
    """Return the directions in which a stick or D-pad is pushed beyond its dead zone."""
    x, y = vector
    pushed = {"left": x < -_DEADZONE_X, "right": x > _DEADZONE_X, "up": y > _DEADZONE_Y, "down": y < -_DEADZONE_Y}
    return {direction for direction, far in pushed.items() if far}
