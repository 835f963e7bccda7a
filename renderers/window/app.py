"""Runs the window: changes screens, and draws only when there is a reason."""

import gc
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

import pyglet
from pyglet.window import BaseWindow

from rogueboard.renderers import assets, palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window import event_loop, keys
from rogueboard.renderers.window.board.play_screen import BoardPlayScreen
from rogueboard.renderers.window.dialogs import Dialogs
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.gamepads import Gamepads
from rogueboard.renderers.window.help_dialog import HelpDialog
from rogueboard.renderers.window.hot_reload import HotReloader
from rogueboard.renderers.window.input import InputRouter, catch_game_errors
from rogueboard.renderers.window.jobs import Jobs
from rogueboard.renderers.window.menus.main_menu import LoadingScreen, MainMenuScreen
from rogueboard.renderers.window.menus.rules_screen import RulesScreen
from rogueboard.renderers.window.menus.settings_screen import SettingsScreen
from rogueboard.renderers.window.placement import FullScreen
from rogueboard.renderers.window.router import Loaded, first_screen
from rogueboard.renderers.window.screen import Screen, TakeoverJob
from rogueboard.renderers.window.sound import SoundPlayer
from rogueboard.scenarios.app import precompile
from rogueboard.scenarios.app.user_data import Profile
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.errors import FileError, RogueboardError

FRAME_SECONDS = 1 / 60
_IDLE_FRAME, _MIN_FRAME, _MAX_FRAME = 1 / 24, 0.005, 0.1
_PRELOAD_DELAY, _PRECOMPILE_DELAY = 0.3, 4


class App:
    def __init__(self, window: BaseWindow, request: LaunchRequest) -> None:
        self.window, self.ui = window, Ui()
        self.jobs = Jobs(lambda error: self.toast(str(error)))
        self.compiling: tuple[int, int] | None = None
        self.dialogs = Dialogs()
        self._undrawn = self._next_frame = 0.0
        self.dirty = True
        self.input = InputRouter(self)
        self._opened = 0  # Counts requests, so that one that has been overtaken is dropped.
        self._first, self._reloader = request, HotReloader(self, request) if request.watcher else None
        try:
            self.profile = Profile.read()
        except FileError as error:
            self.profile = Profile()
            self.toast(str(error))
        self.speaker = SoundPlayer(self.profile, self._mention)
        self.gamepads = Gamepads(self.input.on_pad, self._mention)
        self._full_screen = FullScreen(window)
        self.screen: Screen = LoadingScreen(self)
        self._waiting: list[Screen] = []  # Those that a visit will come back to
        self._focuses: list[str] = []  # And the button that each was left from
        icon = assets.render_svg("emblem", 64, 64)
        window.set_icon(pyglet.image.ImageData(64, 64, "RGBA", icon.tobytes(), pitch=-4 * 64))
        window.push_handlers(self, self.input)
        if not request.watcher:
            self.open(request)

    def run(self) -> None:
        gc.freeze()  # Or a full collection would walk all that has been imported, and lose a few frames.
        self._present()
        pyglet.clock.schedule_once(self._beat, FRAME_SECONDS)
        pyglet.clock.schedule_once(lambda _: self._warm_up(), _PRELOAD_DELAY)
        with ExitStack() as ending:
            pyglet.clock.schedule_once(lambda _: ending.callback(precompile.start().kill), _PRECOMPILE_DELAY)

            def closing() -> None:
                ending.close()
                self._finish()

            event_loop.run(self.window, closing)
        self.window.close()

    def _warm_up(self) -> None:
        self.speaker.prepare()
        self.gamepads.look()
        if self._first.wants_menu:
            self.jobs.start(lambda: BoardScenario.load(precompile.COMPILE_FIRST[0]).compile(self.report))

    def close(self) -> None:
        self._finish()
        self.window.close()

    def _finish(self) -> None:
        """Stop drawing, and keep the game."""
        pyglet.clock.unschedule(self._beat)
        self._leave()
        self.jobs.finish()

    # What screens ask for

    def open(self, request: LaunchRequest) -> None:
        self._opened += 1
        self.dialogs.dismiss()
        if self._reloader and not (request.scenario or request.wants_menu):
            self._reloader.wanted, self._reloader = False, None  # The player has moved on to something else.
        if request.wants_menu:
            self.show(menu := MainMenuScreen(self, self._first.seed))
            self.jobs.queue(lambda: None, lambda _: menu.refresh())  # The game that was just left may still be saving.
        else:
            self.show(LoadingScreen(self))
            work = request.read_replay if request.replay else partial(request.start, self.report)
            # It waits, as the next boss must know of the fight that has just ended.
            self.jobs.start(work, partial(self._ready, self._opened, request), self._refused, waits=True)

    def take_over(self, work: TakeoverJob) -> None:
        """If it is refused, the replay stays on show."""

        def ready(game: Game | Duel) -> None:
            if isinstance(game, Duel):
                self._ready(opened, LaunchRequest(), game)
            elif opened == self._opened:
                self.show(BoardPlayScreen(self, game, borrowed=True))
                self.toast("You have taken over. This game sets no best result.")

        def refused(error: RogueboardError) -> None:
            if opened == self._opened:
                self.pop_screen()
                self.dialogs.show_error(str(error))

        opened = self._opened
        self.push_screen(LoadingScreen(self))
        self.jobs.start(partial(work, self.report), ready, refused)

    def push_screen(self, screen: Screen) -> None:
        """Show a screen until it goes `back`."""
        self._waiting.append(self.screen)
        self._focuses.append(self.ui.focus if self.screen.arrows_move_focus else "")
        self._turn_to(screen)

    def pop_screen(self) -> None:
        self._turn_to(self._waiting.pop())
        self.ui.focus = self._focuses.pop()

    @property
    def dialog_is_open(self) -> bool:
        return self.dialogs.shown

    @property
    def full_screen(self) -> bool:
        return self.window.fullscreen

    def toggle_full_screen(self) -> None:
        self._full_screen.toggle()

    @property
    def reload_status(self) -> str:
        return self._reloader.note if self._reloader else ""

    def ask(self, question: str, choices: Sequence[Button]) -> None:
        def answer(choice: Button) -> None:
            self.dialogs.dismiss()
            self.push(choice)

        self.dialogs.question = question, [replace(choice, deed=partial(answer, choice)) for choice in choices]

    def toast(self, words: str) -> None:
        self.ui.toast.say(words)

    def _mention(self, words: str) -> None:
        """Show a device's problem, unless another message is up. The settings show it too."""
        if self.ui.toast.seconds <= 0:
            self.toast(words)
        self.dirty = True

    def drop_toast(self, words: str) -> None:
        self.ui.toast.drop(words)

    def save_profile(self) -> None:
        self.jobs.queue(self.profile.prepare_write())

    def help_button(self) -> Button:
        return Button("How to play", self.help, "help", "F1")

    def rules_button(self) -> Button:
        return Button(
            "Rules", self._consult, "book", "F2", tip="Every piece, enemy, cheat, spell and move, with its numbers."
        )

    def settings_button(self) -> Button:
        deed = partial(self._step_aside, SettingsScreen(self))
        return Button("Settings", deed, "settings", "F3", tip="Sound, motion, colours and keys.")

    def _consult(self) -> None:
        sources = (screen.source for screen in (self.screen, *reversed(self._waiting)))
        self._step_aside(RulesScreen(self, next(filter(None, sources), None)))

    def _step_aside(self, screen: Screen) -> None:
        """From any game, which waits. What is being loaded would only take the screen's place."""
        self.dialogs.dismiss()
        if not any(isinstance(shown, type(screen) | LoadingScreen) for shown in (self.screen, *self._waiting)):
            self.screen.lose_focus()
            self.push_screen(screen)

    def quit(self) -> None:
        pyglet.app.exit()

    def mute(self) -> None:
        self.profile.muted = not self.profile.muted
        self.save_profile()

    def help(self) -> None:
        self.dialogs.help = None if self.dialogs.help else HelpDialog(self, self.screen, self.dialogs.dismiss)

    def show(self, screen: Screen) -> None:
        self._leave()
        self._turn_to(screen)

    def _leave(self) -> None:
        self.screen.leave()
        self._focuses.clear()
        while self._waiting:
            self._waiting.pop().leave()

    def _turn_to(self, screen: Screen) -> None:
        self.screen, self.ui.focus, self.ui.buttons, self.ui.links, self.dirty = screen, "", [], [], True

    def report(self, done: int, total: int) -> None:
        self.compiling, self.dirty = (done, total) if done < total else None, True

    def _ready(self, opened: int, request: LaunchRequest, loaded: Loaded | None) -> None:
        if loaded and opened == self._opened:
            self.show(first_screen(self, request, loaded))

    def _refused(self, error: RogueboardError) -> None:
        self.open(LaunchRequest())
        self.dialogs.show_error(str(error))

    def abort_game(self, error: RogueboardError) -> None:
        self.ui.sprite_batch.clip(None)  # It may have failed half way through a frame.
        self.open(LaunchRequest())
        self.dialogs.show_error(str(error), "It is kept as it was after its last move.", "This game cannot go on")

    # Frames

    def _beat(self, seconds: float) -> None:
        """Each frame is due a fixed time after the last was due. pyglet's own intervals add up their lateness."""
        now = time.perf_counter()
        self._next_frame = max(self._next_frame + FRAME_SECONDS, now + _MIN_FRAME)
        pyglet.clock.schedule_once(self._beat, self._next_frame - now)
        self.tick(seconds)

    @catch_game_errors
    def tick(self, seconds: float) -> None:
        self._undrawn += seconds
        seconds = min(seconds, _MAX_FRAME)  # After a stall, an animation goes on where it was.
        if self._reloader:
            self._reloader.update(seconds)
        lively = self.jobs.collect() | self.screen.update(seconds, self.input.held) | self.ui.toast.update(seconds)
        if lively or self.dirty or (self.screen.animates_when_idle and self._undrawn >= _IDLE_FRAME):
            self._present()

    def _present(self) -> None:
        self.window.switch_to()
        self.on_draw()
        self.window.flip()

    @catch_game_errors
    def on_draw(self) -> None:
        ui, self.dirty, self._undrawn = self.ui, False, 0.0
        width, height = self.window.get_framebuffer_size()
        ui.colour_overrides, ui.reduced_motion = (
            palette.COLOUR_BLIND if self.profile.colour_blind else {},
            self.profile.reduced_motion,
        )
        ui.bound = keys.bindings(self.profile) if self.screen.stage else {}
        ui.begin(max(1, width), max(1, height))
        self.screen.draw(ui)
        ui.toast.draw()
        self.dialogs.draw(ui)
        ui.end()

    def push(self, button: Button | None) -> None:
        if button and button.deed:
            self.speaker.play("click")
            button.deed()
            self._present()  # The next input must meet the new buttons, even if it is already waiting.

    # pyglet's other events

    def on_resize(self, width: int, height: int) -> None:
        self.dirty = True

    def on_expose(self) -> None:
        self.dirty = True

    def on_close(self) -> bool:
        self.quit()
        return pyglet.event.EVENT_HANDLED
