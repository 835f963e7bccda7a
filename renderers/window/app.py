"""`App`: runs the window, switches between screens, and draws a frame only when something has changed.

It holds the game loop's update and draw steps, and the screen stack.
"""

import gc
import math
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

import pyglet
from pyglet.window import BaseWindow

from rogueboard.ecs.jit.linker import Progress
from rogueboard.renderers import assets, palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window import event_loop, keys, router
from rogueboard.renderers.window.dialogs import Dialogs
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.gamepads import Gamepads
from rogueboard.renderers.window.help_dialog import HelpDialog
from rogueboard.renderers.window.hot_reload import HotReloader
from rogueboard.renderers.window.input import InputRouter, catch_game_errors
from rogueboard.renderers.window.jobs import Jobs
from rogueboard.renderers.window.menus import catalogue
from rogueboard.renderers.window.menus.main_menu import LoadingScreen, MainMenuScreen
from rogueboard.renderers.window.menus.rules_screen import RulesScreen
from rogueboard.renderers.window.menus.scenario_select_screen import ScenarioSelectScreen
from rogueboard.renderers.window.menus.settings_screen import SettingsScreen
from rogueboard.renderers.window.music import MusicPlayer
from rogueboard.renderers.window.placement import FullScreen
from rogueboard.renderers.window.screen import Screen, TakeoverJob
from rogueboard.renderers.window.sound import SoundPlayer
from rogueboard.scenarios.app import packs, precompile
from rogueboard.scenarios.app.user_data import Profile
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.errors import FileError, RogueboardError
from rogueboard.scenarios.modes import AnyReplay, AnySession
from rogueboard.scenarios.persist import pack_file

FRAME_SECONDS = 1 / 60
_IDLE_FRAME, _MIN_FRAME, _MAX_FRAME = 1 / 24, 0.005, 0.1
_PRELOAD_DELAY, _PRECOMPILE_DELAY = 0.1, 4
# A full collection takes a frame or two. After so many partial ones it is run in an idle frame, or at last in any.
_IDLE_COLLECTION, _FORCED_COLLECTION = 30, 300
_SWITCH_SECONDS = 0.0001  # A frame gives the GIL up at each call of OpenGL, and a busy job keeps it for this long.


class App:
    """The window's application, and the `ScreenHost` of its screens.

    It owns the screen stack, the profile and the devices.
    """

    def __init__(self, window: BaseWindow, request: LaunchRequest) -> None:
        """Read the profile, attach the window's handlers, and open the request unless a file is being watched."""
        self.window, self.ui = window, Ui()
        self._painter = self.ui.sprite_batch.painter
        self.jobs = Jobs(lambda error: self.toast(str(error)))
        self.compiling: tuple[int, int] | None = None
        self.last_bosses: dict[str, str] = {}  # Of the "board" and the "arena". Another try leaves out the entrance.
        self.dialogs = Dialogs()
        self._seconds_since_draw = self._next_frame = self._late = 0.0
        self._last_frame_end = math.inf
        self._was_pushed = False  # Whether a button has drawn a frame since the last tick
        self.dirty = True
        self.input = InputRouter(self)
        self._request_count = 0  # Counts requests, so that one that has been overtaken is dropped.
        self._first_request, self._reloader = request, HotReloader(self, request) if request.watcher else None
        try:
            self.profile = Profile.read()
        except FileError as error:
            self.profile = Profile()
            self.toast(str(error))
        self.sound_player = SoundPlayer(self.profile, self._warn_of_device)
        self.music_player = MusicPlayer(self.profile, self.sound_player, self.jobs)
        self.gamepads = Gamepads(self.input.on_pad, self._warn_of_device)
        self._full_screen = FullScreen(window)
        self.screen: Screen = LoadingScreen(self)
        self._screen_stack: list[Screen] = []  # The screens under the current one
        self._focus_stack: list[str] = []  # The button that had the focus on each of them
        window.push_handlers(self, self.input)
        if not request.watcher:
            self.open(request)

    def run(self) -> None:
        """Run the event loop until the player quits, and then store the game and close the window."""
        gc.freeze()  # Or a full collection would walk all that has been imported, and lose a few frames.
        gc.set_threshold(*gc.get_threshold()[:2], _FORCED_COLLECTION)
        sys.setswitchinterval(_SWITCH_SECONDS)
        self._painter.start()
        self.sound_player.is_held = True
        self.tick(0)
        pyglet.clock.schedule_once(self._on_frame, FRAME_SECONDS)
        pyglet.clock.schedule_once(self._warm_up, _PRELOAD_DELAY)
        with ExitStack() as ending:

            def start_precompiling(seconds: float) -> None:
                ending.callback(precompile.start().kill)

            pyglet.clock.schedule_once(start_precompiling, _PRECOMPILE_DELAY)
            ending.callback(pyglet.clock.unschedule, start_precompiling)  # The clock outlives the window.

            def closing() -> None:
                ending.close()
                self._finish()

            event_loop.run(self.window, closing)
        self.window.close()

    def _warm_up(self, seconds: float) -> None:
        """Once a screen is whole, start on what the first frames could do without."""
        if not self.ui.is_complete or (isinstance(self.screen, LoadingScreen) and not self.compiling):
            pyglet.clock.schedule_once(self._warm_up, _PRELOAD_DELAY)
            return
        self.ui.sprite_batch.compositor.warm_up()
        self.jobs.start(self._preload, self._open_devices)

    def _preload(self) -> pyglet.image.ImageData:
        """Prepare the menus and the devices, and return the icon. It is one job, as each slows the frames."""
        catalogue.prepare_cards()
        self.gamepads.import_drivers()
        self.sound_player.synthesize_all()
        pixels = assets.render_sprite("emblem", 64, 64).tobytes("raw", "BGRA")  # pyglet converts other orders slowly.
        return pyglet.image.ImageData(64, 64, "BGRA", pixels, pitch=-4 * 64)

    def _open_devices(self, icon: pyglet.image.ImageData) -> None:
        """Set the icon, open the gamepads and the sound, and on the menu compile the likeliest scenario."""
        self.window.set_icon(icon)
        self.gamepads.detect()
        self._start_sound()
        if self._first_request.wants_menu:
            self.jobs.start(lambda: BoardScenario.load(precompile.COMPILE_FIRST[0]).compile(self.report))

    def _start_sound(self) -> None:
        """Open the sound device, and let the effects and the music play."""
        self.sound_player.prepare()
        self.music_player.start()

    def close(self) -> None:
        """Store the game, and close the window."""
        self._finish()
        self.window.close()

    def _finish(self) -> None:
        """Stop drawing, and wait until everything has been saved."""
        pyglet.clock.unschedule(self._on_frame)
        pyglet.clock.unschedule(self._warm_up)
        self._painter.stop()
        self._leave_screens()
        self.jobs.finish()
        self.music_player.close()

    # What screens ask for

    def open(self, request: LaunchRequest) -> None:
        """Leave the current screens for the menu, or load the request in the background and then show it."""
        self._request_count += 1
        self.dialogs.dismiss()
        if self._reloader and not (request.scenario or request.wants_menu):
            self._reloader.enabled, self._reloader = False, None  # The player has moved on to something else.
        if request.wants_menu:
            self.show(menu := MainMenuScreen(self, self._first_request.seed))
            self.jobs.queue(lambda: None, lambda _: menu.refresh())  # The game that was just left may still be saving.
            return
        self.show(LoadingScreen(self))
        # Loading waits for the queued saves, as the next boss must know of the fight that has just ended.
        if request.edit is not None:
            from rogueboard.renderers.window.editor.opening import prepare_editor  # Most sittings never need it.

            prepare = partial(prepare_editor, self, request.edit, self._first_request.start_analyst)
            self.jobs.start(prepare, partial(self._show_editor, self._request_count), self._on_load_error)
        elif request.replay:
            show_replay = partial(self._show_replay, self._request_count)
            self.jobs.start(request.read_replay, show_replay, self._on_load_error, waits=True)
        else:
            show_session = partial(self._show_session, self._request_count, request)
            load = partial(_load, request.start, self.report)
            self.jobs.start(load, show_session, self._on_load_error, waits=True)

    def ui_for(self, mode: str) -> router.ModeUi:
        """Return how the window shows a kind of game."""
        return router.MODE_UIS[mode]

    def take_over(self, work: TakeoverJob) -> None:
        """Let the player go on from a moment of a replay. If `work` fails, the replay stays on screen."""

        def refused(error: RogueboardError) -> None:
            if request_number == self._request_count:
                self.pop_screen()
                self.dialogs.show_error(str(error))

        request_number = self._request_count
        self.push_screen(LoadingScreen(self))
        show_session = partial(self._show_session, request_number, LaunchRequest(taken_over=True))
        self.jobs.start(partial(_load, work, self.report), show_session, refused)

    def push_screen(self, screen: Screen) -> None:
        """Show a screen over the current one, until `pop_screen`."""
        self._screen_stack.append(self.screen)
        self._focus_stack.append(self.ui.focus if self.screen.arrows_move_focus else "")
        self._switch_to(screen)

    def pop_screen(self) -> None:
        """Return to the screen under the current one."""
        self._switch_to(self._screen_stack.pop())
        self.ui.focus = self._focus_stack.pop()

    @property
    def dialog_is_open(self) -> bool:
        """Whether a modal dialog covers the screen."""
        return self.dialogs.shown

    @property
    def full_screen(self) -> bool:
        """Whether the window is in full screen."""
        return self.window.fullscreen

    def toggle_full_screen(self) -> None:
        """Switch between full screen and a window."""
        self._full_screen.toggle()

    @property
    def reload_status(self) -> str:
        """A phrase about the watched file, or "" if none is watched."""
        return self._reloader.status if self._reloader else ""

    def ask(self, question: str, choices: Sequence[Button]) -> None:
        """Open a dialog with a question, and a button for each answer."""

        def answer(choice: Button) -> None:
            self.dialogs.dismiss()
            self.push(choice)

        self.dialogs.question = question, [replace(choice, callback=partial(answer, choice)) for choice in choices]

    def toast(self, words: str) -> None:
        """Show a short message for a few seconds."""
        self.ui.toast.say(words)

    def _warn_of_device(self, words: str) -> None:
        """Show a device's problem, unless another message is up. The settings show it too."""
        if self.ui.toast.seconds <= 0:
            self.toast(words)
        self.dirty = True

    def drop_toast(self, words: str) -> None:
        """Remove a message, if it is the one on screen."""
        self.ui.toast.drop(words)

    def save_profile(self) -> None:
        """Write the profile in the background."""
        self.jobs.queue(self.profile.prepare_write())

    def help_button(self) -> Button:
        """Return the button that opens the help dialog."""
        return Button("How to play", self.help, "help", "F1")

    def rules_button(self) -> Button:
        """Return the button that opens the Rules screen."""
        return Button(
            "Rules", self._open_rules, "book", "F2", tip="Every piece, enemy, cheat, spell and move, with its numbers."
        )

    def settings_button(self) -> Button:
        """Return the button that opens the Settings screen."""
        callback = partial(self._open_over_game, SettingsScreen(self))
        return Button("Settings", callback, "settings", "F3", tip="Sound, text size, motion, colours and keys.")

    def _open_rules(self) -> None:
        """Open the rules reference, for the game that is being played if there is one."""
        sources = (screen.source for screen in (self.screen, *reversed(self._screen_stack)))
        self._open_over_game(RulesScreen(self, next(filter(None, sources), None), router.rules_chapters))

    def _open_over_game(self, screen: Screen) -> None:
        """Push a screen over the game, which waits. Nothing happens if it is already open, or a game is loading."""
        self.dialogs.dismiss()
        if not any(isinstance(shown, type(screen) | LoadingScreen) for shown in (self.screen, *self._screen_stack)):
            self.screen.lose_focus()
            self.push_screen(screen)

    def quit(self) -> None:
        """End the event loop, after which `run` stores the game and closes the window."""
        pyglet.app.exit()

    def mute(self) -> None:
        """Turn the sound off or on."""
        self.profile.muted = not self.profile.muted
        self.save_profile()

    def help(self) -> None:
        """Open or close the help dialog."""
        self.dialogs.help = None if self.dialogs.help else HelpDialog(self, self.screen, self.dialogs.dismiss)

    def show(self, screen: Screen) -> None:
        """Replace the current screen, and every one under it."""
        self._leave_screens()
        self._switch_to(screen)

    def _leave_screens(self) -> None:
        """Call `leave` on the current screen and on each one under it, and empty the screen stack."""
        self.screen.leave()
        self._focus_stack.clear()
        while self._screen_stack:
            self._screen_stack.pop().leave()

    def _switch_to(self, screen: Screen) -> None:
        """Make the screen current, clear the old one's focus, buttons and links, and request a redraw."""
        self.screen, self.ui.focus, self.ui.buttons, self.ui.links, self.dirty = screen, "", [], [], True
        self.ui.sprite_batch.textures.make_room()

    def report(self, done: int, total: int) -> None:
        """Record the compiler's progress, from any thread."""
        self.compiling, self.dirty = (done, total) if done < total else None, True

    def _show_session(self, request_number: int, request: LaunchRequest, session: AnySession) -> None:
        """Show a game that has finished loading, unless a newer request has overtaken it."""
        if request_number == self._request_count:
            self.show(router.play_screen(self, request, session))

    def _show_replay(self, request_number: int, replay: AnyReplay) -> None:
        """Show a replay that has finished loading, unless a newer request has overtaken it."""
        if request_number == self._request_count:
            self.show(router.replay_screen(self, replay))

    def _show_editor(self, request_number: int, make_screen: Callable[[], Screen]) -> None:
        """Show the editor once its level has been read, unless a newer request has overtaken it."""
        if request_number == self._request_count:
            self.show(make_screen())

    def _on_load_error(self, error: RogueboardError) -> None:
        """Go to the main menu, and show the error over it."""
        self.open(LaunchRequest())
        self.dialogs.show_error(str(error))

    def abort_game(self, error: RogueboardError) -> None:
        """Return to the menu with an error, after a rule has failed."""
        self.ui.sprite_batch.clip(None)  # It may have failed half way through a frame.
        self.open(LaunchRequest())
        self.dialogs.show_error(str(error), "It is kept as it was after its last move.", "This game cannot go on")

    # Frames

    def _on_frame(self, seconds: float) -> None:
        """Run a frame, and schedule the next a fixed time after this one was due. pyglet's own intervals drift.

        This caps the frame rate at 60 FPS.
        """
        now = time.perf_counter()
        self._late = max(0.0, now - max(self._next_frame, self._last_frame_end))  # As after a slow click
        self._next_frame = max(self._next_frame + FRAME_SECONDS, now + _MIN_FRAME)
        pyglet.clock.schedule_once(self._on_frame, self._next_frame - now)
        self.tick(seconds)
        is_idle = self._seconds_since_draw and not self._painter.has_taken(FRAME_SECONDS)
        if is_idle and gc.get_count()[2] > _IDLE_COLLECTION:
            gc.collect()
        self._last_frame_end = time.perf_counter()

    @catch_game_errors
    def tick(self, seconds: float) -> None:
        """Advance by `seconds`, and draw if anything has changed."""
        self._painter.start_clock(self._late)
        self._seconds_since_draw += seconds
        seconds = min(seconds, _MAX_FRAME)  # After a stall, an animation goes on where it was.
        if self._reloader:
            self._reloader.update(seconds)
        last_screen, was_pushed, self._was_pushed = self.screen, self._was_pushed, False
        is_animating = (
            self.jobs.collect() | self.screen.update(seconds, self.input.held) | self.ui.toast.update(seconds)
        )
        tracks = (screen.music for screen in (self.screen, *reversed(self._screen_stack)))
        self.music_player.update(next(filter(None, tracks), ""))
        self.dirty |= self._painter.can_go_on
        # If making a screen or answering a button has used this frame up, the next one draws.
        if (was_pushed or self.screen is not last_screen) and self._painter.has_taken(FRAME_SECONDS):
            self.dirty |= is_animating
        elif is_animating or self.dirty or (self.screen.animates_when_idle and self._seconds_since_draw >= _IDLE_FRAME):
            self._present()

    def _present(self) -> None:
        """Draw a frame, and put it on screen."""
        self.window.switch_to()
        self.on_draw()
        if self._painter.wait():
            self.on_draw()
        self.window.flip()

    @catch_game_errors
    def on_draw(self) -> None:
        """Render one frame: the current screen, then the toast, then any dialog."""
        ui, self.dirty, self._seconds_since_draw = self.ui, False, 0.0
        width, height = self.window.get_framebuffer_size()
        ui.colour_overrides = palette.COLOUR_BLIND if self.profile.colour_blind else {}
        ui.reduced_motion, ui.text_scale = self.profile.reduced_motion, self.profile.text_size / 100
        ui.bound = keys.bindings(self.profile) if self.screen.stage else {}
        ui.begin(max(1, width), max(1, height))
        self.screen.draw(ui)
        ui.toast.draw()
        self.dialogs.draw(ui)
        ui.end()

    def push(self, button: Button | None) -> None:
        """Press a button, if there is one and it is enabled."""
        if button and button.callback:
            self._painter.start_clock()
            self.sound_player.play("click")
            button.callback()
            self._present()  # The next input must meet the new buttons, even if it is already waiting.
            self._was_pushed = True

    # pyglet's other events

    def on_resize(self, width: int, height: int) -> None:
        """Request a redraw when the window is resized."""
        self.dirty = True

    def on_expose(self) -> None:
        """Request a redraw when the window is uncovered."""
        self.dirty = True

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        """Add each pack that is dropped on the window to the menu."""
        for path in paths:
            if pack_file.is_pack(path):
                self.jobs.queue(partial(packs.add_to_menu, path), self._on_pack_added, self._on_pack_refused)
            else:
                self.toast(f"Only a pack, whose name ends in {pack_file.SUFFIX}, can be dropped here.")

    def _on_pack_added(self, added: tuple[Path, str]) -> None:
        """Say where the pack stands, and go there from a menu. A game goes on undisturbed."""
        self.toast(f"{added[1]} is in your menu, under {catalogue.MORE}.")
        if isinstance(self.screen, MainMenuScreen | ScenarioSelectScreen):
            self.dialogs.dismiss()
            self.show(menu := MainMenuScreen(self, self._first_request.seed))
            menu.open_game(catalogue.MORE)

    def _on_pack_refused(self, error: RogueboardError) -> None:
        """Show why a dropped pack was not added."""
        self.screen.lose_focus()
        self.dialogs.show_error(str(error), "Nothing has been added to your menu.", "This pack cannot be opened")

    def on_close(self) -> bool:
        """Quit when the window is closed, in place of pyglet's own handler."""
        self.quit()
        return pyglet.event.EVENT_HANDLED


def _load(start: Callable[[Progress], AnySession], progress: Progress) -> AnySession:
    """Start a session, and do the slow part of making its screen."""
    return router.prepare(start(progress))
