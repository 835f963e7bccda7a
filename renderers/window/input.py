"""Input handling: routes mouse, keyboard and gamepad input to a button, a shortcut or the current screen."""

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
_MODIFIERS = {"SHIFT": key.MOD_SHIFT, "CTRL": key.MOD_CTRL, "ALT": key.MOD_ALT | key.MOD_OPTION}
_DIRECTIONS = {"LEFT": (-1, 0), "UP": (0, -1), "RIGHT": (1, 0), "DOWN": (0, 1)}

P = ParamSpec("P")
T = TypeVar("T")
S = TypeVar("S", bound="App | InputRouter")


def _key_name(symbol: int) -> str:
    """Return pyglet's name for a key, counting X11's Shift+Tab as Tab."""
    return "TAB" if sys.platform == "linux" and symbol == _SHIFTED_TAB else key.symbol_string(symbol)


def catch_game_errors(method: Callable[Concatenate[S, P], T]) -> Callable[Concatenate[S, P], T | bool]:
    """Decorate a handler so that a RogueboardError, as from a mod's rule, ends the game but not the window."""

    @wraps(method)
    def guarded(self: S, /, *args: P.args, **kwargs: P.kwargs) -> T | bool:
        try:
            return method(self, *args, **kwargs)
        except RogueboardError as error:
            self.abort_game(error)
            return pyglet.event.EVENT_HANDLED

    return guarded


class InputRouter:
    """Handles pyglet's input events for the app, and tracks which keys are down."""

    def __init__(self, app: "App") -> None:
        self.app, self.ui, self.abort_game = app, app.ui, app.abort_game
        self.down: set[str] = set()
        self._pressed: Button | None = None

    @property
    def held(self) -> set[str]:
        """The keys that are down, by their default names. There are none while a dialog is open."""
        return set() if self.app.dialog_is_open else set(map(self._default_key, self.down))

    def _move_pointer(self, x: float, y: float) -> Point:
        """Record and return the pointer's position, in points from the top left."""
        (width, height), bounds = self.app.window.get_size(), self.ui.whole
        self.ui.pointer = (x + 0.5) / width * bounds.width, (1 - (y + 0.5) / height) * bounds.height
        self.app.dirty = True
        return self.ui.pointer

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        """Track the pointer's position."""
        self._move_pointer(x, y)

    @catch_game_errors
    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        """Arm the button under a left click, or else pass the press to the screen unless a modal is open."""
        point, self.ui.focus = self._move_pointer(x, y), ""
        self._pressed = self.ui.button_at(point) if button == mouse.LEFT else None
        if self._pressed and self._pressed.dragged:
            self.app.push(self._pressed)
            self._pressed = None
        elif button == mouse.RIGHT and not self.ui.modal:
            self.app.screen.right_press(point, {name for name, bits in _MODIFIERS.items() if modifiers & bits})
        elif not self._pressed and not self.ui.modal:
            self.app.screen.press(point, button == mouse.LEFT)

    @catch_game_errors
    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        """Pass a drag to the screen, unless it began on a button or a modal is open."""
        before, point = self.ui.pointer, self._move_pointer(x, y)
        motion = point[0] - before[0], point[1] - before[1]
        if self._pressed or self.ui.modal:
            return
        if buttons == mouse.RIGHT:
            self.app.screen.right_drag(point, motion)
        else:
            self.app.screen.drag(point, motion, bool(buttons & mouse.LEFT))

    @catch_game_errors
    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        """Click the armed button if the pointer is still on it. With none armed, pass the release to the screen."""
        point, pressed, self._pressed = self._move_pointer(x, y), self._pressed, None
        if not pressed:
            release = self.app.screen.right_release if button == mouse.RIGHT else self.app.screen.release
            release((-1, -1) if self.app.dialog_is_open else point)
        elif (under := self.ui.button_at(point)) and under.label == pressed.label:
            self.app.push(under)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        """Pass scrolling to the screen, at most three vertical steps at once, unless a modal dialog is open."""
        if not self.ui.modal:
            self.app.screen.scroll(self._move_pointer(x, y), (scroll_x, math.copysign(min(abs(scroll_y), 3), scroll_y)))

    @catch_game_errors
    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        """Dispatch a key press by its name, and mark it handled so that pyglet ignores it."""
        if symbol is None:  # On macOS, pyglet has no symbol for a key outside ASCII.
            return pyglet.event.EVENT_HANDLED
        if symbol == key.F and modifiers & key.MOD_CTRL and modifiers & key.MOD_COMMAND:
            self.app.toggle_full_screen()
        elif not self._intercepted(name := _key_name(symbol)):
            self._shortcut(name, modifiers)
        return pyglet.event.EVENT_HANDLED  # Or Escape would close the window.

    def on_text(self, text: str) -> None:
        """Pass typed text to the screen's text field, if it has one open."""
        if field := self.app.screen.text_field:
            self.app.dirty = True
            field.type_text(text)

    def on_text_motion(self, motion: int) -> None:
        """Pass a key that moves a caret, deletes or pastes to the text field. Unlike a key press, it repeats."""
        if (field := self.app.screen.text_field) and motion != key.MOTION_COPY:
            self.app.dirty = True
            if motion == key.MOTION_PASTE:
                field.type_text(self.app.window.get_clipboard_text())
            else:
                field.move_caret(key.motion_string(motion).removeprefix("MOTION_"))

    @catch_game_errors
    def on_pad(self, name: str, down: bool) -> None:
        """Handle the press or release of a gamepad's control. Outside a fight, they act as arrows, Enter and Esc."""
        if not down:
            self.down.discard(name)
        elif not self._intercepted(name):
            if (direction := (control := pad_control(name)).upper()) in _DIRECTIONS:
                if self.app.screen.arrows_move_focus or self.app.screen.arrows_scroll_list:
                    self._shortcut(direction, 0)
                else:
                    self.ui.move_focus(sum(_DIRECTIONS[direction]))
            elif control in _PAD_KEYS:
                self.down.discard(name)  # Or the button that ends a pause would also jump.
                self._shortcut(_PAD_KEYS[control], 0)

    def _intercepted(self, name: str) -> bool:
        """Record that a key is down, and return whether the screen takes it before any shortcut."""
        self.down.add(name)
        self.app.dirty = True
        return not self.app.dialog_is_open and self.app.screen.intercept_key(self._default_key(name))

    def _default_key(self, name: str) -> str:
        """Return the default key that a rebound key stands for."""
        return keys.default_key_for(self.ui.bound, name)

    def _shortcut(self, name: str, modifiers: int) -> None:
        """Give a key to the first that wants it: a global keyboard shortcut, the focus, a button, or the screen."""
        command, direction = bool(modifiers & key.MOD_ACCEL), _DIRECTIONS.get(name)
        name = name if command else self._default_key(name)
        shortcuts = (b for _, b in self.ui.buttons if name and b.key == name and (name == "S" or not command))
        if name == "F11":
            self.app.toggle_full_screen()
        elif name == "M":
            self.app.mute()
        elif name == "ESCAPE" and self.app.dialog_is_open:
            self.app.dialogs.dismiss()
        elif name == "F1":
            self.app.help()
        elif name in ("F2", "F3"):
            self.app.push(self.app.rules_button() if name == "F2" else self.app.settings_button())
        elif direction and (self.ui.modal or self.app.screen.arrows_move_focus):
            self.ui.steer(*direction)
        elif name == "TAB":
            self.ui.move_focus(-1 if modifiers & key.MOD_SHIFT else 1)
        elif name in keys.ENTER_KEYS and (entered := self.ui.entered()):
            self.app.push(entered)
        elif shortcut := next(shortcuts, None):
            self.app.push(shortcut)
        elif not self.app.dialog_is_open:
            self.app.screen.key("ENTER" if name in keys.ENTER_KEYS else name, command)

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        """Record the key as no longer held."""
        if symbol is None:
            return
        self.down.discard(_key_name(symbol))
        if symbol == key.TAB:  # If Shift was let go first, pyglet would take the next Shift+Tab for a repeat.
            getattr(self.app.window, "pressed_keys", set()).discard(_SHIFTED_TAB)

    def on_deactivate(self) -> None:
        """Forget the held keys and tell the screen, when the window loses the focus."""
        self.down.clear()
        self.app.dirty = True
        self.app.screen.lose_focus()
