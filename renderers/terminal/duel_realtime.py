"""Plays duels and their replays in real time, on the terminal's alternate screen."""

import itertools
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from prompt_toolkit.input import create_input
from prompt_toolkit.keys import Keys
from rich.console import Console, ScreenContext
from rich.control import Control
from rich.text import Text

from rogueboard.renderers.terminal import commentary
from rogueboard.renderers.terminal.duel_view import FRAMES_PER_SECOND, render_frame
from rogueboard.renderers.terminal.key_state import KEY_HELP, KeyState
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.app.greeting import greeting_of
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.recording import Recording
from rogueboard.scenarios.arena.view import Frame, Happening

_LEAVE, _AUTO = Keys.Escape, Keys.Tab
_FRAMES_PER_REDRAW = 2
_MAX_LAG = 0.1  # Seconds. A slower terminal slows the fight, so that blows do not land unseen.
_END_HOLD_FRAMES = 45  # Frames for which the end stays up, which also swallows the keys that were meant for the fight
_SPEECH_FRAMES, _SEEK_FRAMES = 300, 120
_MAX_WIDTH, _OTHER_ROWS, _ROWS = 120, 13, range(3, 15)
_REPLAY_KEY_HELP = ("Space pause  ← → two seconds back, on  . one frame  Esc leave", "")


def is_supported(console: Console) -> bool:
    """Return whether the terminal can redraw in place and read single keys."""
    return sys.stdin.isatty() and console.is_terminal and not console.is_dumb_terminal


class _RealtimeDisplay:
    """Paces a duel's frames, reads the keyboard, and draws the arena with commentary under it."""

    def __init__(self, console: Console, screen: ScreenContext, key_help: Sequence[str]) -> None:
        self.console, self.screen, self.key_help = console, screen, key_help
        self.keyboard = create_input()
        self.commentary_lines: deque[Text] = deque([Text(), Text()], maxlen=2)
        self.speech: deque[Text] = deque(maxlen=2)
        self.spoken_at = 0
        self._shown: object = None

    def frames(self) -> Iterator[tuple[bool, list[str]]]:
        """Wait for each frame, and yield whether to draw it and the keys pressed since the last.

        Raises EOFError on Ctrl-C.
        """
        due = time.perf_counter()
        for number in itertools.count():
            due = max(due + 1 / FRAMES_PER_SECOND, time.perf_counter() - _MAX_LAG)
            time.sleep(max(0.0, due - time.perf_counter()))
            # Escape alone looks like the start of an arrow key, until a frame has gone by with no more.
            keys: list[str] = [press.key for press in self.keyboard.read_keys() or self.keyboard.flush_keys()]
            if Keys.ControlC in keys or self.keyboard.closed:
                raise EOFError
            yield number % _FRAMES_PER_REDRAW == 0, keys

    def add_events(self, frame: Frame, happenings: Sequence[Happening]) -> None:
        """Add a frame's events to the commentary and the boss's speech."""
        self.commentary_lines.extend(commentary.event_lines(frame, happenings))
        for speech in commentary.speech_lines(frame, happenings):
            if speech not in self.speech:  # The greeting is shown before its frame is played.
                self.speech.append(speech)
            self.spoken_at = frame.number

    def draw(self, frame: Frame, banner: str = "") -> None:
        """Draw the frame, with the banner across it, unless exactly that is already on screen."""
        if self._shown == (shown := (frame, banner, self.console.size)):
            return
        self._shown, (width, height) = shown, self.console.size
        columns, rows = min(width, _MAX_WIDTH), max(_ROWS[0], min(height - _OTHER_ROWS, _ROWS[-1]))
        if not 0 <= frame.number - self.spoken_at < _SPEECH_FRAMES:
            self.speech.clear()
        speech = [line for words in self.speech for line in words.wrap(self.console, columns)][-3:]
        if frame.riddle:
            asked = [
                line for words in commentary.riddle_lines(frame.riddle) for line in words.wrap(self.console, columns)
            ]
            lines = [*render_frame(frame, columns, rows)[:-2], *asked, *speech[-1:], self.commentary_lines[-1]]
        else:
            lines = [
                *render_frame(frame, columns, rows),
                *speech,
                *[Text()] * (3 - len(speech)),
                *self.commentary_lines,
            ]
        if banner:
            lines[3] = Text(f" {banner} ".center(columns), "bold reverse")
        lines += [Text(line, "dim") for line in self.key_help]
        with self.console:  # One write, over the last frame. Rich alone would scroll that away, which flickers.
            self.console.control(Control.home())
            self.screen.update(Text("\n", no_wrap=True, overflow="crop").join(lines))

    def show_result(self, frame: Frame) -> None:
        """Keep the last frame on screen for a moment, with the result across it."""
        for _ in itertools.islice(self.frames(), _END_HOLD_FRAMES):
            self.draw(frame, commentary.result_text(frame))


@contextmanager
def _open_display(console: Console, key_help: Iterable[str]) -> Iterator[_RealtimeDisplay]:
    """Switch to the alternate screen and raw keyboard input for the length of the block."""
    with console.screen() as screen:
        display = _RealtimeDisplay(console, screen, tuple(key_help))
        with display.keyboard.raw_mode():
            yield display


def fight(duel: Duel, side: str | None, console: Console, autosave: Autosave | None = None) -> bool:
    """Play until the duel ends or the player leaves, and return whether a bot is to fight the rest.

    With no `side`, the player only watches.
    """
    key_state, banner = KeyState(), "Press a key to begin" if side else ""
    with _open_display(console, KEY_HELP if side else ("p pause  Esc leave  Tab skip to the end", "")) as display:
        display.add_events(duel.frame(), greeting_of(duel))
        for should_draw, keys in display.frames():
            if _LEAVE in keys or _AUTO in keys:
                return _AUTO in keys
            steps = bool(banner) and "." in keys
            for key in keys:
                key_state.press(key)
                banner = (
                    "Paused. Press any key to continue, or . to step a frame"
                    if steps or (key == "p" and not banner)
                    else ""
                )
            if steps or not banner:
                if happenings := duel.tick(**{side: key_state.buttons()} if side else {}):
                    display.add_events(duel.frame(), happenings)
                if autosave and (job := autosave.prepare_in_fight(duel)):
                    threading.Thread(target=job).start()  # The save after the fight reports what goes wrong.
            if duel.outcome:
                break
            if should_draw:
                display.draw(duel.frame(), banner)
        display.show_result(duel.frame())
    return False


def watch_replay(recording: Recording, console: Console) -> None:
    """Play a recorded duel, with keys to pause, step and seek."""
    tick, paused = 0, False
    with _open_display(console, _REPLAY_KEY_HELP) as display:
        for should_draw, keys in display.frames():
            if _LEAVE in keys or "q" in keys:
                return
            paused = "." in keys or paused != (" " in keys)
            step = _SEEK_FRAMES * (keys.count(Keys.Right) - keys.count(Keys.Left)) + ("." in keys or not paused)
            tick = max(0, min(tick + step, recording.ticks))
            frame, happenings = recording[tick]
            if step:
                display.add_events(frame, happenings)
            if tick == recording.ticks and not paused:
                break
            if should_draw:
                display.draw(frame, "Paused" if paused else "")
        display.show_result(frame)
