"""Records the README's animation from the real window: `python -m tools.record_gif docs/play.gif`. It needs a display.

Bots play `mix/everything` until a few turns in a row hold a telegraph, a spell, a cheat and at last a duel. The window
then plays those turns again, with White's moves made by clicks, and two bots fight the duel.
"""

import argparse
import os
import tempfile
from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from PIL import Image, ImageDraw

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window import open_window
from rogueboard.renderers.window.drawing.rects import Point, lerp
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import AUTO, Action
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.systems.board.geometry import tile_xy

SIZE, SHOWN = (1280, 720), (880, 495)
FRAME_SECONDS = 0.08
MAX_DECISIONS, LAST_DECISION, MAX_DUEL = 7, 40, 9 * 60

_SETTINGS = {"duel.bots.white": "expert", "duel.bots.black": "average"}
_POINTER = (0, 0), (0, 21), (5, 16), (9, 24), (12, 22), (9, 15), (15, 15)


def find_turns(game: Game) -> tuple[Game, list[Action]] | None:
    """Play the game, and return a position with White to move and the actions up to a duel, or None.

    Those actions show a telegraph, a spell and a cheat, and the duel is short.
    """
    past: list[tuple[Game, Action, set[str]]] = []
    while not game.outcome and len(game.history) < LAST_DECISION:
        before, action = game.copy(), game.suggest(game.bot_to_move or "medium")
        seen = {event.kind for event in game.step(action)}
        if action.spell and action.target and before.to_move == "white":
            seen.add("cast")
        past = [] if before.scene().status.question else [*past, (before, action, seen)][-MAX_DECISIONS:]
        if duel := game.duel:
            game.step(AUTO)
            for first in reversed(range(len(past))):
                shown = set().union(*(kinds for *_, kinds in past[first:]))
                if past[first][0].to_move == "white" and shown >= {"highlight", "cast", "cheat"}:
                    clone = before.copy()
                    clone.step(action)
                    if not duel.ring.boss and _length(clone) <= MAX_DUEL:
                        return past[first][0], [played for _, played, _ in past[first:]]
            past = []
    return None


def _length(game: Game) -> int:
    """Fight the game's pending duel, and return its length in frames."""
    duel = game.duel
    assert duel
    while not duel.outcome:
        duel.tick()
    return len(duel.pressed)


class Recorder:
    """Drives the window with a simulated clock and pointer, and keeps the frames that it draws."""

    def __init__(self, game: Game) -> None:
        self.window = open_window()
        from rogueboard.renderers.window.app import App
        from rogueboard.renderers.window.board.play_screen import BoardPlayScreen

        self.window.set_size(*SIZE)
        self.app = App(self.window, LaunchRequest())
        self.app.profile.muted = True
        self.app.show(BoardPlayScreen(self.app, game))
        self.frames: list[Image.Image] = []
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

    def record(self, seconds: float = FRAME_SECONDS) -> None:
        """Run the window for that long, and record each frame with the pointer drawn on it."""
        import pyglet

        for _ in range(round(seconds / FRAME_SECONDS)):
            self._tick()
            self.app.on_draw()
            pixels = pyglet.image.get_buffer_manager().get_color_buffer().get_image_data().get_bytes()
            frame = Image.frombytes("RGBA", SIZE, pixels).convert("RGB").transpose(Image.Transpose.FLIP_TOP_BOTTOM)
            if self.pointer:
                outline = [(self.pointer[0] + 1.3 * x, self.pointer[1] + 1.3 * y) for x, y in _POINTER]
                ImageDraw.Draw(frame).polygon(outline, "white", "black", 2)
            self.frames.append(frame.resize(SHOWN, Image.Resampling.BOX))

    def settle(self) -> None:
        """Record until the board's animations have ended."""
        while self.screen.view.is_animating:
            self.record()

    def click(self, place: str, linger: float = 0.16) -> None:
        """Move the pointer to a button, given by its label, or to a tile, and click it."""
        ui, start = self.app.ui, self.pointer or (0, 0)
        buttons = [rect for rect, button in ui.buttons if button.label == place]
        x, y = (buttons[-1] if buttons else self.screen.view.camera.rect(*tile_xy(place))).centre
        for share in 0.4, 0.8, 1:
            self.pointer = lerp(start, (x * ui.scale, y * ui.scale), share)
            self.record()
        at = round(x * ui.scale), SIZE[1] - round(y * ui.scale)
        self.app.input.on_mouse_motion(*at, 0, 0)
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

    def fight(self) -> None:
        """Record the pending duel, skipping most of its countdown."""
        self.record(0.5)
        self.click("Watch")
        self.pointer = None
        while not self.screen.fights:
            self.record()
        self.record(0.3)
        self.skip(lambda: self.screen.countdown < 12)
        while not self.screen.over:
            self.record()


def save(frames: list[Image.Image], path: Path) -> None:
    """Write the frames as a GIF. They share one palette, so the file holds only what moves."""
    samples = frames[:: len(frames) // 24]
    sheet = Image.new("RGB", (SHOWN[0], SHOWN[1] * len(samples)))
    for row, sample in enumerate(samples):
        sheet.paste(sample, (0, row * SHOWN[1]))
    colours = sheet.quantize(200, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=colours, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=round(1000 * FRAME_SECONDS), loop=0, optimize=True)


def main() -> None:
    """Find a seed with suitable turns, and record them."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gif", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="the first to try")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["ROGUEBOARD_HOME"] = home  # So that nothing is left among the player's own games
        scenario = BoardScenario.load("mix/everything", _SETTINGS)
        game, actions = next(filter(None, (find_turns(Game(scenario, seed)) for seed in count(arguments.seed))))
        recorder = Recorder(game)
        recorder.record(0.6)
        for action in actions:
            recorder.play(action)
        recorder.fight()
        recorder.app.close()
    save(recorder.frames, arguments.gif)
    print(
        f"Seed {game.seed}: {len(recorder.frames) * FRAME_SECONDS:.0f} s, {arguments.gif.stat().st_size / 1e6:.2f} MB"
    )


if __name__ == "__main__":
    main()
