"""A real window, given the events and the event loop that pyglet's source has for macOS."""

import signal
import sys
from collections import defaultdict
from types import SimpleNamespace

import pyglet
import pytest

from rogueboard.renderers.window import event_loop, keys
from rogueboard.scenarios.app.user_data import list_files

pytestmark = pytest.mark.window


class Terminated(BaseException):
    """The process has ended. Its argument is the number of replays at that moment, since no `finally` would run."""


class Cocoa:
    """Stands in for `pyglet.libs.darwin.cocoapy`, and for the application that it talks to."""

    get_selector = get_NSString = str

    def __init__(self):
        self.methods, self.observers = defaultdict(dict), []

    def ObjCSubclass(self, superclass, name):
        def add(function):
            self.methods[name][function.__name__.replace("_", ":")] = function

        return SimpleNamespace(method=lambda encoding: add)

    def ObjCClass(self, name):
        if name == "NSNotificationCenter":
            return SimpleNamespace(defaultCenter=lambda: self)
        return SimpleNamespace(alloc=lambda: SimpleNamespace(init=lambda: self.methods[name]))

    def addObserver_selector_name_object_(self, observer, selector, name, sender):
        self.observers.append((observer, selector, name))

    def removeObserver_(self, observer):
        self.observers = [entry for entry in self.observers if entry[0] is not observer]

    def terminate(self, *_):
        for observer, selector, name in self.observers:
            if name == "NSApplicationWillTerminateNotification":
                observer[selector](observer, name)
        raise Terminated(len(list_files("replays")))


class CocoaAlternateEventLoop:
    """An M1's loop. A timer calls the clock, and an interval also redraws. Its time is not real."""

    def __init__(self, window):
        self.window, self.now, self.wakes, self.is_running = window, 0.0, 0, False
        self.clock = pyglet.clock.Clock(lambda: self.now)

    def run(self, interval):
        if interval is not None:
            self.clock.schedule_interval(self.window.draw, interval)
        self.is_running = True
        while self.is_running:
            assert self.now < 2, "the loop was never ended"
            self.now, self.wakes = self.now + max(interval or 0, 0.0001), self.wakes + 1
            self.clock.tick()

    def exit(self):
        self.is_running = False

    def dispatch_event(self, *event):
        pass


@pytest.fixture
def mac(launch, monkeypatch):
    """A game with one move made, whose app is ready to `run`. Closing it writes its replay."""
    player, cocoa = launch("enemies/level-1"), Cocoa()
    player.click("e2", "e4")
    player.written()
    loop, app = CocoaAlternateEventLoop(player.window), player.app
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin.cocoapy", cocoa)
    monkeypatch.setattr(event_loop, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(pyglet.app, "event_loop", loop)
    monkeypatch.setattr(pyglet.clock, "_default", loop.clock)
    app.close, app._warm_up = player.window.close, lambda _: None
    handlers = {number: signal.signal(number, cocoa.terminate) for number in (signal.SIGINT, signal.SIGTERM)}
    assert list_files("replays") == []
    yield SimpleNamespace(app=app, cocoa=cocoa, loop=loop)
    for number, handler in handlers.items():
        signal.signal(number, handler)


def test_cmd_q_does_the_closing_work_before_the_process_ends(mac):
    mac.loop.clock.schedule_once(mac.cocoa.terminate, 0.05)
    with pytest.raises(Terminated) as ended:
        mac.app.run()
    assert ended.value.args == (1,)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_the_loop_and_does_the_closing_work(mac, number):
    mac.loop.clock.schedule_once(lambda _: signal.raise_signal(number), 0.05)
    mac.app.run()
    assert len(list_files("replays")) == 1


def test_an_m1s_loop_wakes_a_few_times_a_frame_and_draws_only_our_frames(mac):
    draws = []
    mac.app.window.push_handlers(on_draw=lambda: draws.append(1))
    mac.loop.clock.schedule_once(lambda _: mac.app.quit(), 0.1)
    mac.app.run()
    assert (12 <= mac.loop.wakes <= 30, draws) == (True, [])


def test_a_key_outside_ascii_does_nothing(launch):
    player = launch()
    player.app.input.on_key_press(None, 0)
    assert player.app.input.down == set()
    player.app.input.on_key_release(None, 0)
    assert "Levels" in player.labels


def test_ctrl_cmd_f_toggles_full_screen_and_is_the_key_that_help_names(launch, monkeypatch):
    from pyglet.window import key

    player, asked = launch(), []
    monkeypatch.setattr(player.window, "set_fullscreen", asked.append)
    player.app.input.on_key_press(key.F, key.MOD_COMMAND)
    assert asked == []
    player.app.input.on_key_press(key.F, key.MOD_COMMAND | key.MOD_CTRL)
    assert asked == [True]
    monkeypatch.setattr(keys, "sys", SimpleNamespace(platform="darwin"))
    assert keys.key_label(keys.full_screen_label()) == "Ctrl+Cmd+F"


@pytest.mark.parametrize("scenario", ["enemies/level-1", "chess"])
def test_slow_trackpad_scrolling_adds_up_in_the_log(launch, scenario):
    player = launch(scenario)
    for _ in range(20):
        player.screen.scroll(player.screen.panel.log.centre, (0, 0.1))
    assert player.screen.panel.sheet._scrolled == 4


def test_slow_trackpad_scrolling_adds_up_in_a_list(launch):
    player = launch()
    player.key("F2")
    player.until(lambda: player.screen.reference)
    listing = player.screen.list_widget
    for _ in range(20):
        player.screen.scroll(listing.rect.centre, (0, -0.1))
    assert listing._first == 4
