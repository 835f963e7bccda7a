"""Runs the window: hands input to the screen on show, changes screens, and draws only when there is a reason."""

import contextlib
import math
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, wraps
from typing import Concatenate, ParamSpec, TypeVar

import pyglet
from pyglet.window import BaseWindow, key, mouse

from rogueboard.renderers import palette, pictures
from rogueboard.renderers.request import Request
from rogueboard.renderers.window import dialogs, keys
from rogueboard.renderers.window.arena.controls import pad_control
from rogueboard.renderers.window.arena.pads import Pads
from rogueboard.renderers.window.help import Help
from rogueboard.renderers.window.jobs import Jobs
from rogueboard.renderers.window.menu import Loading, Menu
from rogueboard.renderers.window.menus.rules import Rules
from rogueboard.renderers.window.menus.settings import Settings
from rogueboard.renderers.window.opening import Loaded, first_screen
from rogueboard.renderers.window.playing import Playing
from rogueboard.renderers.window.rects import Point
from rogueboard.renderers.window.screen import Screen, Takeover
from rogueboard.renderers.window.sound import Speaker
from rogueboard.renderers.window.widgets import Button, Ui
from rogueboard.scenarios import warming
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.errors import FileError, RogueboardError
from rogueboard.scenarios.game import Game
from rogueboard.scenarios.home import Profile
from rogueboard.scenarios.scenario import Scenario

FRAME = 1 / 60
_IDLE_FRAME, _SHORTEST_FRAME, _LONGEST_FRAME = 1 / 24, 0.005, 0.1
_WATCH_EVERY = _AFTER_THE_FIRST_FRAMES = 0.3
_AFTER_THE_FIRST_GAME_LOADS = 4
_ENTERS = "ENTER", "RETURN", "NUM_ENTER"
_SHIFTED_TAB = key.user_key(23)  # X11 makes another key of it, which pyglet knows only by its code.
_PAD_KEYS = {"a": "ENTER", "b": "ESCAPE", "start": "ESCAPE"}
_WAYS = {"LEFT": (-1, 0), "UP": (0, -1), "RIGHT": (1, 0), "DOWN": (0, 1)}

P = ParamSpec("P")
T = TypeVar("T")


def _name_of(symbol: int) -> str:
    return "TAB" if sys.platform == "linux" and symbol == _SHIFTED_TAB else key.symbol_string(symbol)


def _guarded(method: Callable[Concatenate["Client", P], T]) -> Callable[Concatenate["Client", P], T | bool]:
    """A rule that fails, as a mod's may in any call, ends its game but not the window."""

    @wraps(method)
    def guarded(client: "Client", /, *args: P.args, **kwargs: P.kwargs) -> T | bool:
        try:
            return method(client, *args, **kwargs)
        except RogueboardError as error:
            client.abandon(error)
            return pyglet.event.EVENT_HANDLED

    return guarded


class Client:
    def __init__(self, window: BaseWindow, request: Request) -> None:
        self.window, self.ui = window, Ui()
        self.jobs = Jobs(lambda error: self.toast(str(error)))
        self.compiling: tuple[int, int] | None = None
        self._helping: Help | None = None
        self._broke = False  # Whether the complaint is of a game that was under way
        self._question: tuple[str, list[Button]] | None = None
        self.complaint = self.message = self._fault = ""
        self._message_left = self._undrawn = self._unwatched = self._next_frame = 0.0
        self._dirty, self._polling = True, False
        self._keys: set[str] = set()
        self._pressed: Button | None = None
        self._opened = 0  # Counts requests, so that one that has been overtaken is dropped.
        self._first, self._watched = request, request if request.watcher else None
        try:
            self.profile = Profile.read()
        except FileError as error:
            self.profile = Profile()
            self.toast(str(error))
        self.speaker = Speaker(self.profile)
        self.pads = Pads(self._on_pad)
        self.screen: Screen = Loading(self)
        self._waiting: list[Screen] = []  # Those that a visit will come back to
        self._focuses: list[str] = []  # And the button that each was left from
        icon = pictures.picture("emblem", 64, 64)
        window.set_icon(pyglet.image.ImageData(64, 64, "RGBA", icon.tobytes(), pitch=-4 * 64))
        window.push_handlers(self)
        if not request.watcher:
            self.open(request)

    def run(self) -> None:
        self._present()
        pyglet.clock.schedule_once(self._beat, FRAME)
        pyglet.clock.schedule_once(lambda _: self._warm_up(), _AFTER_THE_FIRST_FRAMES)
        with contextlib.ExitStack() as ending, contextlib.suppress(KeyboardInterrupt):
            pyglet.clock.schedule_once(lambda _: ending.callback(warming.start().kill), _AFTER_THE_FIRST_GAME_LOADS)
            pyglet.app.run(None)
        self.close()

    def _warm_up(self) -> None:
        self.speaker.prepare()
        self.pads.look()
        if self._first.wants_menu:
            self.jobs.start(lambda: Scenario.load(warming.SOONEST[0]).compile(self._report))

    def close(self) -> None:
        pyglet.clock.unschedule(self._beat)
        self._leave()
        self.window.close()
        self.jobs.finish()

    # What screens ask for

    def open(self, request: Request) -> None:
        self._opened += 1
        self._dismiss()
        if not (request.scenario or request.wants_menu):
            self._watched, self._fault = None, ""  # The player has moved on to something else.
        if request.wants_menu:
            self.show(menu := Menu(self, self._first.seed))
            self.jobs.queue(lambda: None, lambda _: menu.refresh())  # The game that was just left may still be saving.
        else:
            self.show(Loading(self))
            work = request.read_replay if request.replay else partial(request.start, self._report)
            # It waits, as the next boss must know of the fight that has just ended.
            self.jobs.start(work, partial(self._ready, self._opened, request), self._refused, waits=True)

    def take_over(self, work: Takeover) -> None:
        """If it is refused, the replay stays on show."""

        def ready(game: Game | Duel) -> None:
            if isinstance(game, Duel):
                self._ready(opened, Request(), game)
            elif opened == self._opened:
                self.show(Playing(self, game, borrowed=True))
                self.toast("You have taken over. This game is kept only if you save it.")

        def refused(error: RogueboardError) -> None:
            if opened == self._opened:
                self.back()
                self.complaint = str(error)

        opened = self._opened
        self.visit(Loading(self))
        self.jobs.start(partial(work, self._report), ready, refused)

    def visit(self, screen: Screen) -> None:
        """Show a screen until it goes `back`."""
        self._waiting.append(self.screen)
        self._focuses.append(self.ui.focus if self.screen.steers else "")
        self._turn_to(screen)

    def back(self) -> None:
        self._turn_to(self._waiting.pop())
        self.ui.focus = self._focuses.pop()

    @property
    def covered(self) -> bool:
        return bool(self.complaint or self._question or self._helping)

    @property
    def full_screen(self) -> bool:
        return self.window.fullscreen

    def toggle_full_screen(self) -> None:
        self.window.set_fullscreen(not self.window.fullscreen)

    @property
    def watch_note(self) -> str:
        return "" if not self._watched else "the watched file has an error" if self._fault else "watching the file"

    def ask(self, question: str, choices: Sequence[Button]) -> None:
        def answer(choice: Button) -> None:
            self._dismiss()
            self._push(choice)

        self._question = question, [replace(choice, deed=partial(answer, choice)) for choice in choices]

    def toast(self, words: str) -> None:
        self.message, self._message_left = words, 2 + len(words) / 25

    def drop_toast(self, words: str) -> None:
        if words == self.message:
            self._message_left = 0

    def keep_profile(self) -> None:
        self.jobs.queue(self.profile.model_copy(deep=True).write)

    def sound_button(self) -> Button:
        muted = self.profile.muted
        return Button("Sound is off" if muted else "Sound is on", self._mute, "muted" if muted else "sound", "M")

    def help_button(self) -> Button:
        return Button("How to play", self._help, "help", "F1")

    def rules_button(self) -> Button:
        return Button(
            "Rules", self._consult, "book", "F2", tip="Every piece, enemy, cheat, spell and move, with its numbers."
        )

    def settings_button(self) -> Button:
        deed = partial(self._step_aside, Settings(self))
        return Button("Settings", deed, "settings", "F3", tip="Sound, motion, colours and keys.")

    def _consult(self) -> None:
        sources = (screen.source for screen in (self.screen, *reversed(self._waiting)))
        self._step_aside(Rules(self, next(filter(None, sources), None)))

    def _step_aside(self, screen: Screen) -> None:
        """From any game, which waits. What is being loaded would only take the screen's place."""
        self._dismiss()
        if not any(isinstance(shown, type(screen) | Loading) for shown in (self.screen, *self._waiting)):
            self.screen.lose_focus()
            self.visit(screen)

    def quit(self) -> None:
        pyglet.app.exit()

    def _mute(self) -> None:
        self.profile.muted = not self.profile.muted
        self.keep_profile()

    def _help(self) -> None:
        self._helping = None if self._helping else Help(self, self.screen, self._dismiss)

    def show(self, screen: Screen) -> None:
        self._leave()
        self._turn_to(screen)

    def _leave(self) -> None:
        self.screen.leave()
        self._focuses.clear()
        while self._waiting:
            self._waiting.pop().leave()

    def _turn_to(self, screen: Screen) -> None:
        self.screen, self.ui.focus, self.ui.buttons, self.ui.links, self._dirty = screen, "", [], [], True

    def _report(self, done: int, total: int) -> None:
        self.compiling, self._dirty = (done, total) if done < total else None, True

    def _ready(self, opened: int, request: Request, loaded: Loaded | None) -> None:
        if loaded and opened == self._opened:
            self.show(first_screen(self, request, loaded))

    def _refused(self, error: RogueboardError) -> None:
        self.open(Request())
        self.complaint = str(error)

    def abandon(self, error: RogueboardError) -> None:
        self.ui.painter.clip(None)  # It may have failed half way through a frame.
        self._refused(error)
        self._broke = True

    def _watch(self, request: Request) -> None:
        def changed(game: Loaded | None) -> None:
            self._polling = False
            if game and self._watched:
                if not isinstance(self.screen, Loading):
                    self.toast("Reloaded.")
                self._fault = ""
                self._dismiss()
                self._ready(self._opened, request, game)

        def broken(error: RogueboardError) -> None:
            self._polling = False
            if self._watched:
                if isinstance(self.screen, Loading):
                    self.open(Request())  # There is no game to go back to.
                self.complaint = self._fault = str(error)

        self._polling, self._unwatched = True, _WATCH_EVERY
        self.jobs.start(partial(request.reload, self._report), changed, broken)

    # Frames

    def _beat(self, seconds: float) -> None:
        """Each frame is due a fixed time after the last was due. pyglet's own intervals add up their lateness."""
        now = time.perf_counter()
        self._next_frame = max(self._next_frame + FRAME, now + _SHORTEST_FRAME)
        pyglet.clock.schedule_once(self._beat, self._next_frame - now)
        self.tick(seconds)

    @_guarded
    def tick(self, seconds: float) -> None:
        self._undrawn += seconds
        seconds = min(seconds, _LONGEST_FRAME)  # After a stall, an animation goes on where it was.
        self._unwatched -= seconds
        if self._watched and not self._polling and self._unwatched <= 0:
            self._watch(self._watched)
        lively = (
            self.jobs.collect()
            | self.screen.update(seconds, set() if self.covered else set(map(self._meaning, self._keys)))
            | (self._message_left > 0)
        )
        self._message_left -= seconds
        if lively or self._dirty or (self.screen.breathes and self._undrawn >= _IDLE_FRAME):
            self._present()

    def _present(self) -> None:
        self.window.switch_to()
        self.on_draw()
        self.window.flip()

    @_guarded
    def on_draw(self) -> None:
        ui, self._dirty, self._undrawn = self.ui, False, 0.0
        width, height = self.window.get_framebuffer_size()
        ui.shades, ui.calm = palette.COLOUR_BLIND if self.profile.colour_blind else {}, self.profile.reduced_motion
        ui.bound = keys.bindings(self.profile) if self.screen.stage else {}
        ui.begin(max(1, width), max(1, height))
        self.screen.draw(ui)
        ui.toast_top = math.inf
        if self._message_left > 0:
            dialogs.draw_toast(ui, self.message, min(1.0, 6 * self._message_left), self.screen.toasts)
        if self.complaint:
            mendable = self.complaint == self._fault
            advice = "Mend the file and save it, and it will load." if mendable else "Nothing has been changed."
            heading = "This cannot be opened"
            if self._broke:
                heading, advice = "This game cannot go on", "It is kept as it was after its last move."
            dialogs.draw_complaint(ui, heading, self.complaint, advice, self._dismiss)
        elif self._question:
            dialogs.draw_question(ui, *self._question)
        elif self._helping:
            self._helping.draw(ui)
        ui.end()

    def _dismiss(self) -> None:
        self.complaint, self._question, self._helping, self._broke = "", None, None, False

    # pyglet's events

    def _point(self, x: float, y: float) -> Point:
        """Note where the pointer is, in points from the top left."""
        (width, height), whole = self.window.get_size(), self.ui.whole
        self.ui.pointer, self._dirty = ((x + 0.5) / width * whole.width, (1 - (y + 0.5) / height) * whole.height), True
        return self.ui.pointer

    def _push(self, button: Button | None) -> None:
        if button and button.deed:
            self.speaker.play("click")
            button.deed()
            self._present()  # The next input must meet the new buttons, even if it is already waiting.

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._point(x, y)

    @_guarded
    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        point, self.ui.focus = self._point(x, y), ""
        self._pressed = self.ui.button_at(point) if button == mouse.LEFT else None
        if not self._pressed and not self.ui.modal:
            self.screen.press(point, button == mouse.LEFT)

    @_guarded
    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        before, point = self.ui.pointer, self._point(x, y)
        if not self._pressed and not self.ui.modal:
            self.screen.drag(point, (point[0] - before[0], point[1] - before[1]), bool(buttons & mouse.LEFT))

    @_guarded
    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        point, pressed, self._pressed = self._point(x, y), self._pressed, None
        if not pressed:
            self.screen.release((-1, -1) if self.covered else point)
        elif (under := self.ui.button_at(point)) and under.label == pressed.label:
            self._push(under)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if not self.ui.modal:
            self.screen.scroll(self._point(x, y), (scroll_x, math.copysign(min(abs(scroll_y), 3), scroll_y)))

    @_guarded
    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if not self._grabbed(name := _name_of(symbol)):
            self._shortcut(name, modifiers)
        return pyglet.event.EVENT_HANDLED  # Or Escape would close the window.

    @_guarded
    def _on_pad(self, name: str, down: bool) -> None:
        if not down:
            self._keys.discard(name)
        elif not self._grabbed(name):
            if (way := (control := pad_control(name)).upper()) in _WAYS:
                if self.screen.steers or self.screen.lists:
                    self._shortcut(way, 0)
                else:
                    self.ui.move_focus(sum(_WAYS[way]))
            elif control in _PAD_KEYS:
                self._keys.discard(name)  # Or the button that ends a pause would also jump.
                self._shortcut(_PAD_KEYS[control], 0)

    def _grabbed(self, name: str) -> bool:
        self._keys.add(name)
        self._dirty = True
        return not self.covered and self.screen.grab(self._meaning(name))

    def _meaning(self, name: str) -> str:
        return keys.meaning(self.ui.bound, name)

    def _shortcut(self, name: str, modifiers: int) -> None:
        command, way = bool(modifiers & key.MOD_ACCEL), _WAYS.get(name)
        name = name if command else self._meaning(name)
        shortcuts = (b for _, b in self.ui.buttons if name and b.key == name and (name == "S" or not command))
        if name == "F11":
            self.toggle_full_screen()
        elif name == "M":
            self._mute()
        elif name == "ESCAPE" and self.covered:
            self._dismiss()
        elif name == "F1":
            self._help()
        elif name in ("F2", "F3"):
            self._push(self.rules_button() if name == "F2" else self.settings_button())
        elif way and (self.ui.modal or self.screen.steers):
            self.ui.steer(*way)
        elif name == "TAB":
            self.ui.move_focus(-1 if modifiers & key.MOD_SHIFT else 1)
        elif name in _ENTERS and (entered := self.ui.entered()):
            self._push(entered)
        elif shortcut := next(shortcuts, None):
            self._push(shortcut)
        elif not self.covered:
            self.screen.key("ENTER" if name in _ENTERS else name, command)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._keys.discard(_name_of(symbol))
        if symbol == key.TAB:  # If Shift was let go first, pyglet would take the next Shift+Tab for a repeat.
            getattr(self.window, "pressed_keys", set()).discard(_SHIFTED_TAB)

    def on_deactivate(self) -> None:
        self._keys.clear()
        self._dirty = True
        self.screen.lose_focus()

    def on_resize(self, width: int, height: int) -> None:
        self._dirty = True

    def on_expose(self) -> None:
        self._dirty = True

    def on_close(self) -> bool:
        self.quit()
        return pyglet.event.EVENT_HANDLED
