"""The window's size and place, against stand-ins for pyglet's screens and windows."""

from types import SimpleNamespace

import pytest

from rogueboard.renderers.window import placement

TITLE_BAR, TASK_BAR = 32, 48  # In points, on Windows 11


class Window:
    """Sizes are asked for in points and reported in pixels. Windows puts a new window some way down the screen."""

    def __init__(self, screen):
        self.screen, self.scale = screen, screen.get_scale()
        self.points, self.location, self.fullscreen = placement.initial_size(screen), (208, 240), False

    def get_size(self):
        return tuple(int(length * self.scale) for length in self.points)

    def set_location(self, x, y):
        self.location = x, y

    def set_minimum_size(self, width, height):
        self.minimum = width, height

    def set_fullscreen(self, fullscreen, width=None, height=None):
        """As on macOS, where the size is remembered in pixels and restored in points."""
        if fullscreen:
            self.windowed, self.points = self.get_size(), (self.screen.width, self.screen.height)
        else:
            self.points = width or self.windowed[0], height or self.windowed[1]
        self.fullscreen = fullscreen


@pytest.fixture
def open_on(monkeypatch):
    def open_window(platform, width, height, scale):
        monkeypatch.setattr(placement, "sys", SimpleNamespace(platform=platform))
        window = Window(SimpleNamespace(x=0, y=0, width=width, height=height, get_scale=lambda: scale))
        placement.place(window)
        return window

    return open_window


@pytest.mark.parametrize(
    ("width", "height", "scale"),
    [(1920, 1080, 1.5), (1920, 1080, 1.25), (1366, 768, 1), (3840, 2160, 3), (1080, 1920, 1.5), (1024, 600, 1)],
)
def test_on_windows_the_whole_window_is_on_the_screen_and_above_the_task_bar(open_on, width, height, scale):
    window = open_on("win32", width, height, scale)
    (x, y), (across, down) = window.location, window.get_size()
    assert 0 <= x <= width - across and TITLE_BAR * scale <= y <= height - TASK_BAR * scale - down
    assert window.minimum[0] <= across and window.minimum[1] <= down
    assert max(across / width, down / height) > 0.75


@pytest.mark.parametrize("screen", [("linux", 1920, 1080, 1), ("win32", 3840, 2160, 2), ("darwin", 1512, 982, 2)])
def test_a_screen_with_room_gets_the_full_size(open_on, screen):
    assert open_on(*screen).points == (1280, 800)


def test_on_macos_the_window_leaves_full_screen_at_the_size_that_it_had(open_on):
    window = open_on("darwin", 1512, 982, 2)
    window.points = 1000, 700
    full_screen = placement.FullScreen(window)
    full_screen.toggle()
    assert window.fullscreen
    full_screen.toggle()
    assert (window.fullscreen, window.points) == (False, (1000, 700))
