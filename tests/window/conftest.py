"""A real window on an X server of our own, with real clicks and keys sent to it by xdotool."""

import atexit
import os
import shutil
import subprocess
import sys
import threading
import time
from functools import cache

import pytest
from PIL import ImageGrab

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window import NoDisplay, open_window
from rogueboard.systems.board.geometry import tile_xy

TIMEOUT_SECONDS = 45  # Seconds. It only keeps a broken test from hanging.
JOB_SECONDS = 0.1  # How long the next frame waits for a job. Some tests hold one up on purpose.
KEPT_PICTURES = 40


def skip_or_fail(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def xdotool(*arguments):
    return subprocess.check_output(["xdotool", *map(str, arguments)], text=True, timeout=TIMEOUT_SECONDS)


@cache
def x_server():
    """One for the process, however many modules import the fixture: pyglet stays with the first that it meets."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp", "-noreset"]
    server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    atexit.register(server.communicate)
    atexit.register(server.terminate)
    return f":{server.stdout.readline().strip()}"


@pytest.fixture(scope="session")
def display():
    if sys.platform != "linux" or not (shutil.which("Xvfb") and shutil.which("xdotool")):
        skip_or_fail("window tests need Xvfb and xdotool")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DISPLAY", x_server())
        yield x_server()


_large_pictures = {}  # Each test opens a window, and would paint the same menu, map or arena again.


def paint_once(key, make):
    _large_pictures[key] = picture = _large_pictures.pop(key, None) or make()
    for oldest in list(_large_pictures)[:-KEPT_PICTURES]:
        del _large_pictures[oldest]
    return picture


class WindowDriver:
    """Input goes through the X server. Time is ours to give, so no test depends on the machine's speed."""

    def __init__(self, window, request):
        from rogueboard.renderers.window.app import App

        self._older_threads = set(threading.enumerate())
        self.window, self.app = window, App(window, request)
        self.heard, self._flip = 0, window.flip
        painter = self.app.ui.sprite_batch.painter
        large = painter.large
        painter.large = lambda key, make: large(key, make) if painter._pool else paint_once(key, make)
        self._fill_pixels(False)
        window.push_handlers(on_key_release=self._hear, on_mouse_release=self._hear)
        self.frame()
        self.id = xdotool("search", "--sync", "--onlyvisible", "--name", "^Rogueboard$").split()[-1]
        xdotool("windowfocus", self.id)

    @property
    def screen(self):
        return self.app.screen

    @property
    def game(self):
        return self.screen.game

    @property
    def labels(self):
        return [button.label for _, button in self.app.ui.buttons if button.callback]

    def _hear(self, *_):
        self.heard += 1

    def frame(self, seconds=0.0):
        self.window.dispatch_events()
        self.app.dirty = True
        self.app.tick(seconds)

    def until(self, condition, seconds=0.0):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        self.frame()
        while not condition():
            assert time.monotonic() < deadline, "the window never got there"
            self._wait_for_jobs()
            if not seconds:
                time.sleep(0.002)
            self.frame(seconds)

    def _wait_for_jobs(self):
        """Frames that only wait for a job would all be alike, and would slow it down."""
        written = threading.Event()
        self.app.jobs._writer.submit(written.set)
        written.wait(JOB_SECONDS)
        for thread in set(threading.enumerate()) - self._older_threads:
            if thread.name.endswith("(_run)") and thread.is_alive():
                thread.join(JOB_SECONDS)

    def reach(self, screen):
        self.until(lambda: type(self.screen).__name__ == screen, 0.05)

    def settle(self):
        self.until(lambda: not self.screen.view.update(0), 0.1)

    def written(self):
        done = []
        self.app.jobs.queue(lambda: None, done.append)
        self.until(lambda: done)

    def send(self, *arguments, releases=1):
        wanted = self.heard + releases
        xdotool(*arguments)
        self._wait_for_jobs()
        self.until(lambda: self.heard >= wanted)

    def key(self, name):
        self.send("key", "--delay", 0, name, releases=name.count("+") + 1)

    def hold(self, name):
        held = len(self.app.input.down)
        xdotool("keydown", name)
        self.until(lambda: len(self.app.input.down) > held)

    def run(self, frames):
        for _ in range(frames):
            self.frame(1 / 60)

    def pixel(self, place):
        """A tile's or a button's middle, or a point, in the window's pixels."""
        ui = self.app.ui
        if isinstance(place, str):
            rects = [rect for rect, button in ui.links + ui.buttons if button.label == place]
            place = (rects[-1] if rects else self.screen.view.camera.rect(*tile_xy(place))).centre
        return round(place[0] * ui.scale), round(place[1] * ui.scale)

    def point_at(self, place):
        x, y = self.pixel(place)
        ui = self.app.ui
        xdotool("mousemove", "--window", self.id, x + 3, y, "mousemove", "--window", self.id, x, y)
        self.until(lambda: abs(ui.pointer[0] * ui.scale - x) < 1.5 and abs(ui.pointer[1] * ui.scale - y) < 1.5)

    def click(self, *places, button=1):
        for place in places:
            self.point_at(place)
            self.send("click", "--delay", 0, button)

    def drag(self, start, end, button=1):
        self.point_at(start)
        xdotool("mousedown", button)
        self.point_at(end)
        self.send("mouseup", button)

    def colour(self, tile, across=0.88, up=0.5):
        """What is shown near the edge of a tile, beside whatever stands on it."""
        self.frame()
        x, y = tile_xy(tile)
        return self.photo().getpixel(self.pixel(self.screen.view.camera.point(x + across, y + up)))

    def photo(self):
        """The window as the X server shows it."""
        self._fill_pixels(True)
        self.frame()
        self._fill_pixels(False)
        (x, y), (width, height) = self.window.get_location(), self.window.get_size()
        return ImageGrab.grab((x, y, x + width, y + height), xdisplay=os.environ["DISPLAY"])

    def _fill_pixels(self, wanted):
        """Every frame runs all of our drawing code. But software OpenGL is slow, so it fills in only photos."""
        from pyglet import gl

        self.window.switch_to()
        (gl.glDisable if wanted else gl.glEnable)(gl.GL_RASTERIZER_DISCARD)
        gl.glDrawBuffer(gl.GL_BACK if wanted else gl.GL_NONE)  # Or the frame would still be copied.
        self.app.ui.sprite_batch.compositor.invalidate()
        self.window.flip = self._flip if wanted else gl.glFlush


@pytest.fixture
def launch(display):
    players = []

    def start(name=None, settings=None, *, seed=1, watch=False, request=None, entrance=False):
        try:
            window = open_window()
        except NoDisplay as error:
            skip_or_fail(f"no OpenGL window opens under Xvfb: {error}")
        players.append(WindowDriver(window, request or LaunchRequest.of(name, settings or {}, seed, 0, watch, False)))
        if name and not watch:
            players[-1].reach("BoardPlayScreen")
            if players[-1].screen.view.cutscene and not entrance:
                players[-1].screen.view.skip_animation()
                players[-1].frame()
        return players[-1]

    yield start
    for player in players:
        player.app.close()
