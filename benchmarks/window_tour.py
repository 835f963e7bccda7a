"""Walks a real window through its screens, and prints as JSON how long the frames of each step took.

Run it as `python -m benchmarks.window_tour SCENARIO...`. It needs a process of its own, in which nothing has been
imported, loaded or drawn yet. A frame is timed from the end of the one before, so it includes input and other threads.
"""

import json
import random
import sys
import time
from dataclasses import asdict, dataclass
from functools import partial

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window import open_window

MENUS = "Levels", "Bosses and chess", "Variants", "Gensou", "Bloody", "Souls", "More"
MENUS += "Custom game", "Replays and saves", "Rules", "Settings"
MOVES = 3
SIZES = (1280, 800), (1280, 720)
QUIET_SECONDS = 0.25  # What a step leaves behind, such as an autosave, counts as its own.


@dataclass
class Step:
    """One thing that the player does. Times are in milliseconds."""

    title: str
    longest_frame: float = 0.0
    most_cpu: float = 0.0  # Of the window's thread in one frame. Other programs do not disturb it.
    until_whole: float = 0.0  # Until the screen has all its pictures, and any animation is over


def tour(app, names):
    """Yield a title and an action for each step."""

    def press(label):
        return lambda: app.push(next(b for _, b in app.ui.buttons + app.ui.links if b.label == label and b.callback))

    def move():
        game = app.screen.game
        app.screen._play(game.scenario.action_of(int(choices.choice(game._previewer.offers()))))

    choices = random.Random(1)
    yield "menu: first frame", lambda: None
    yield "menu: devices", lambda: None
    for label in MENUS if "menus" in names else ():
        yield f"menu: {label}", press(label)
        yield "menu: back", press("Back")
    for name in (name for name in names if name != "menus"):
        yield f"{name}: first frame", partial(app.open, LaunchRequest(name, seed=1))
        for _ in range(3):  # Past a draft, a campaign's map or a run's first pages
            if hasattr(app.screen, "briefing"):
                first, route = app.screen.briefing.key, app.screen.campaign.scenario.route
                for key in (*route[::-1], first):
                    yield f"{name}: the map at {key}", partial(app.screen.choose, key)
            if not app.screen.stage and not app.screen.fights and (button := app.ui.entered()):
                yield f"{name}: {button.label}", press(button.label)
        for _ in range(MOVES):
            if getattr(app.screen, "_humans_turn", False):
                yield f"{name}: move", move
        if hasattr(app.screen, "move_input"):
            camera = app.screen.view.camera
            yield f"{name}: zoom", partial(camera.zoom_by, 0.1 if camera.scrolls else 1.2, camera.port.centre)
            yield f"{name}: undo", app.screen.undo
        yield f"{name}: resize", partial(app.window.set_size, *SIZES[app.window.get_size() == SIZES[0]])
        yield f"{name}: leave", lambda: app.open(LaunchRequest())


def main(names):
    window, steps = open_window(), []
    from rogueboard.renderers.window.app import App
    from rogueboard.renderers.window.menus.main_menu import LoadingScreen

    class Toured(App):
        script = frame_end = None

        def _on_frame(self, seconds):
            now = time.perf_counter()
            if not self.script:
                self.script, self.frame_end, self.whole_at = tour(self, names), (now, time.thread_time()), 0.0
            if self.whole_at is not None and now > self.whole_at + QUIET_SECONDS:
                title, action = next(self.script, (None, None))
                if not title:
                    self.quit()
                    return
                steps.append(Step(title))
                self.began, self.whole_at = now, None
                action()
            super()._on_frame(seconds)
            step, (wall, cpu), self.frame_end = steps[-1], self.frame_end, (time.perf_counter(), time.thread_time())
            step.longest_frame = max(step.longest_frame, 1000 * (self.frame_end[0] - wall))
            step.most_cpu = max(step.most_cpu, 1000 * (self.frame_end[1] - cpu))
            if self.whole_at is None and self.is_at_rest():
                self.whole_at, step.until_whole = self.frame_end[0], 1000 * (self.frame_end[0] - self.began)

        def is_at_rest(self):
            screen = self.screen
            is_busy = isinstance(screen, LoadingScreen) or getattr(screen, "_loading", False)
            if hasattr(screen, "move_input"):
                waits = getattr(screen, "hints", None) or screen.game.duel  # For the player
                is_thinking = screen.game.bot_to_move and not waits
                is_busy = screen.view.is_animating or is_thinking or screen.bot_worker.is_stepping
            return self.ui.is_complete and not is_busy

    Toured(window, LaunchRequest(seed=1)).run()
    print(json.dumps([asdict(step) for step in steps]))


if __name__ == "__main__":
    main(sys.argv[1:])
