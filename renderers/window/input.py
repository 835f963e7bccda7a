"""Hands the mouse, the keys and the gamepads to a button, a shortcut or the screen on show."""

import math
import sys
from collections.abc import Callable
from functools import wraps
from typing import TYPE_CHECKING, Concatenate, ParamSpec, TypeVar

import pyglet
from pyglet.window import key, mouse

from rogueboard.renderers.window import keys
from rogueboard.renderers.window.arena.controls import pad_control
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.renderers.window.drawing.widgets import Button
from rogueboard.scenarios.errors import RogueboardError

if TYPE_CHECKING:
    from rogueboard.renderers.window.app import App

_SHIFTED_TAB = key.user_key(23)  # X11 makes another key of it, which pyglet knows only by its code.
_PAD_KEYS = {"a": "ENTER", "b": "ESCAPE", "start": "ESCAPE"}
_DIRECTIONS = {"LEFT": (-1, 0), "UP": (0, -1), "RIGHT": (1, 0), "DOWN": (0, 1)}

P = ParamSpec("P")
T = TypeVar("T")
S = TypeVar("S", bound="App | InputRouter")


def _key_name(symbol: int) -> str:
    return "TAB" if sys.platform == "linux" and symbol == _SHIFTED_TAB else key.symbol_string(symbol)


def catch_game_errors(method: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T | bool]:
    """A rule that fails, as a mod's may in any call, ends its game but not the window."""

    @wraps(method)
    def attempt(self: S, /, *args: P.args, **kwargs: P.kwargs) -> T | bool:
        try:
            return method(self, *args, **kwargs)
        except RogueboardError as error:
            self.abort_game(error)
            return pyglet.event.EVENT_HANDLED

    return attempt


class InputRouter:
    def __init__(self, client: "App") -> None:
        self.client, self.ui, self.abort_game = client, client.ui, client.abort_game
        self.down: set[str] = set()
        self._pressed: Button | None = None

    @property
    def held(self) -> set[str]:
        """The keys that are down, as the screen knows them."""
        return set() if self.client.dialog_is_open else set(map(self._meaning, self.down))

    def _point(self, x: float, y: float) -> Point:
        """Note where the pointer is, in points from the top left."""
        (width, height), whole = self.client.window.get_size(), self.ui.whole
        self.ui.pointer, self.client.dirty = (
            ((x + 0.5) / width * whole.width, (1 - (y + 0.5) / height) * whole.height),
            True,
        )
        return self.ui.pointer

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._point(x, y)

    @catch_game_errors
    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        point, self.ui.focus = self._point(x, y), ""
        self._pressed = self.ui.button_at(point) if button == mouse.LEFT else None
        if not self._pressed and not self.ui.modal:
            self.client.screen.press(point, button == mouse.LEFT)

    @catch_game_errors
    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        before, point = self.ui.pointer, self._point(x, y)
        if not self._pressed and not self.ui.modal:
            self.client.screen.drag(point, (point[0] - before[0], point[1] - before[1]), bool(buttons & mouse.LEFT))

    @catch_game_errors
    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        point, pressed, self._pressed = self._point(x, y), self._pressed, None
        if not pressed:
            self.client.screen.release((-1, -1) if self.client.dialog_is_open else point)
        elif (under := self.ui.button_at(point)) and under.label == pressed.label:
            self.client.push(under)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if not self.ui.modal:
            self.client.screen.scroll(self._point(x, y), (scroll_x, math.copysign(min(abs(scroll_y), 3), scroll_y)))

    @catch_game_errors
    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        if symbol is None:  # On macOS, pyglet has no symbol for a key outside ASCII.
            return pyglet.event.EVENT_HANDLED
        if symbol == key.F and modifiers & key.MOD_CTRL and modifiers & key.MOD_COMMAND:
            self.client.toggle_full_screen()
        elif not self._grabbed(name := _key_name(symbol)):
            self._shortcut(name, modifiers)
        return pyglet.event.EVENT_HANDLED  # Or Escape would close the window.

    @catch_game_errors
    def on_pad(self, name: str, down: bool) -> None:
        if not down:
            self.down.discard(name)
        elif not self._grabbed(name):
            if (way := (control := pad_control(name)).upper()) in _DIRECTIONS:
                if self.client.screen.arrows_move_focus or self.client.screen.arrows_scroll_list:
                    self._shortcut(way, 0)
                else:
                    self.ui.move_focus(sum(_DIRECTIONS[way]))
            elif control in _PAD_KEYS:
                self.down.discard(name)  # Or the button that ends a pause would also jump.
                self._shortcut(_PAD_KEYS[control], 0)

    def _grabbed(self, name: str) -> bool:
        self.down.add(name)
        self.client.dirty = True
        return not self.client.dialog_is_open and self.client.screen.grab(self._meaning(name))

    def _meaning(self, name: str) -> str:
        return keys.default_key_for(self.ui.bound, name)

    def _shortcut(self, name: str, modifiers: int) -> None:
        command, way = bool(modifiers & key.MOD_ACCEL), _DIRECTIONS.get(name)
        name = name if command else self._meaning(name)
        shortcuts = (b for _, b in self.ui.buttons if name and b.key == name and (name == "S" or not command))
        if name == "F11":
            self.client.toggle_full_screen()
        elif name == "M":
            self.client.mute()
        elif name == "ESCAPE" and self.client.dialog_is_open:
            self.client.dialogs.dismiss()
        elif name == "F1":
            self.client.help()
        elif name in ("F2", "F3"):
            self.client.push(self.client.rules_button() if name == "F2" else self.client.settings_button())
        elif way and (self.ui.modal or self.client.screen.arrows_move_focus):
            self.ui.steer(*way)
        elif name == "TAB":
            self.ui.move_focus(-1 if modifiers & key.MOD_SHIFT else 1)
        elif name in keys.ENTER_KEYS and (entered := self.ui.entered()):
            self.client.push(entered)
        elif shortcut := next(shortcuts, None):
            self.client.push(shortcut)
        elif not self.client.dialog_is_open:
            self.client.screen.key("ENTER" if name in keys.ENTER_KEYS else name, command)

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        if symbol is None:
            return
        self.down.discard(_key_name(symbol))
        if symbol == key.TAB:  # If Shift was let go first, pyglet would take the next Shift+Tab for a repeat.
            getattr(self.client.window, "pressed_keys", set()).discard(_SHIFTED_TAB)

    def on_deactivate(self) -> None:
        self.down.clear()
        self.client.dirty = True
        self.client.screen.lose_focus()
