"""Drives the real window with a simulated clock and pointer, and keeps the frames that it draws."""

import time
from collections.abc import Callable
from typing import Any

from PIL import Image, ImageDraw

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window import open_window
from rogueboard.renderers.window.drawing.rects import Point, lerp
from rogueboard.scenarios.board.notation import Action
from rogueboard.systems.board.geometry import tile_xy

SIZE = 1280, 720
FRAME_SECONDS = 0.08

_POINTER = (0, 0), (0, 21), (5, 16), (9, 24), (12, 22), (9, 15), (15, 15)


class Recorder:
    """An open window. `frames` has what has been recorded of it, at the size `shown`."""

    def __init__(self, shown: tuple[int, int] = SIZE) -> None:
        self.window = open_window()
        from rogueboard.renderers.window.app import App

        self.window.set_size(*SIZE)
        self.app = App(self.window, LaunchRequest())
        self.app.profile.muted = True
        self.shown, self.frames = shown, list[Image.Image]()
        self.pointer: Point | None = (SIZE[0] * 0.62, SIZE[1] * 0.6)
        self.skip(lambda: self.window.get_framebuffer_size() == SIZE and bool(self.app.ui.buttons))

    @property
    def screen(self) -> Any:
        """The window's current screen."""
        return self.app.screen

    def _tick(self) -> None:
        self.window.dispatch_events()
        self.app.tick(FRAME_SECONDS)

    def skip(self, until: Callable[[], object]) -> None:
        """Run the window without recording, until the condition holds."""
        while not until():
            self._tick()

    def paint(self, seconds: float = 2) -> None:
        """Wait with the game's clock stopped, so that the pictures which other threads paint are ready."""
        end = time.perf_counter() + seconds
        while time.perf_counter() < end:
            self.app.tick(0)
            self.app.on_draw()
            time.sleep(0.05)

    def close_cards(self) -> None:
        """Close the tutorial's cards without recording them."""
        while cards := [button for _, button in self.app.ui.buttons if button.label in ("Got it", "Set out")]:
            assert cards[0].callback
            cards[0].callback()
            self._tick()
            self.app.on_draw()

    def record(self, seconds: float = FRAME_SECONDS) -> None:
        """Run the window for that long, and record each frame with the pointer drawn on it."""
        import pyglet

        for _ in range(round(seconds / FRAME_SECONDS)):
            self._tick()
            self.app.on_draw()
            self.close_cards()
            pixels = pyglet.image.get_buffer_manager().get_color_buffer().get_image_data().get_bytes()
            frame = Image.frombytes("RGBA", SIZE, pixels).convert("RGB").transpose(Image.Transpose.FLIP_TOP_BOTTOM)
            if self.pointer:
                outline = [(self.pointer[0] + 1.3 * x, self.pointer[1] + 1.3 * y) for x, y in _POINTER]
                ImageDraw.Draw(frame).polygon(outline, "white", "black", 2)
            self.frames.append(frame.resize(self.shown, Image.Resampling.BOX))

    def settle(self) -> None:
        """Record until the board's animations have ended."""
        while self.screen.view.is_animating:
            self.record()

    def point(self, place: str) -> tuple[int, int]:
        """Move the pointer to a button, given by its label, or to a tile. Return its place in the window's pixels."""
        ui, start = self.app.ui, self.pointer or (0, 0)
        buttons = [rect for rect, button in ui.buttons if button.label == place]
        x, y = (buttons[-1] if buttons else self.screen.view.camera.rect(*tile_xy(place))).centre
        for share in 0.4, 0.8, 1:
            self.pointer = lerp(start, (x * ui.scale, y * ui.scale), share)
            self.record()
        at = round(x * ui.scale), SIZE[1] - round(y * ui.scale)
        self.app.input.on_mouse_motion(*at, 0, 0)
        return at

    def click(self, place: str, linger: float = 0.16) -> None:
        """Point at a button or a tile for `linger` seconds, and click it."""
        at = self.point(place)
        self.record(linger)
        self.app.input.on_mouse_press(*at, 1, 0)
        self.app.input.on_mouse_release(*at, 1, 0)
        self.app.input.on_mouse_motion(0, 0, 0, 0)

    def play(self, action: Action) -> None:
        """Play the action by clicks, or wait for the bot to play it. Exits if the window plays another."""
        game, made = self.screen.game, len(self.screen.game.history)
        if not game.bot_to_move:
            assert action.source and action.target
            if action.spell:
                self.click(game.scenario.stage.abilities[action.spell].title, 0.4)
            if not action.spell or self.screen.move_input.asks_for_caster:
                self.click(action.source)
            if len(game.history) == made:
                self.click(action.target, 0.7 if action.spell else 0.3)
        self.skip(lambda: len(game.history) > made or not game.bot_to_move)
        if [decision.action for decision in game.history[made : made + 1]] != [action]:
            raise SystemExit(f"The window did not play {action}. Try another --seed.")
        self.settle()

    def fight(self, seconds: float) -> None:
        """Record the start of the pending duel, skipping most of its countdown."""
        self.record(0.5)
        self.click("Watch")
        self.pointer = None
        while not self.screen.fights:
            self.record()
        self.paint()
        self.record(0.3)
        self.skip(lambda: self.screen.countdown < 12)
        self.record(seconds)
