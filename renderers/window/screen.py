"""What a screen is, and what it may ask of the client that shows it."""

from collections.abc import Callable, Sequence, Set
from typing import Protocol

from rogueboard.ecs.jit.linker import Progress
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.gamepads import Gamepads
from rogueboard.renderers.window.jobs import Jobs
from rogueboard.renderers.window.sound import SoundPlayer
from rogueboard.scenarios.app.user_data import Profile
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.view import BoardInfo

TakeoverJob = Callable[[Progress], Game | Duel]  # Work that leads to the moment on show


class ScreenHost(Protocol):
    jobs: Jobs
    speaker: SoundPlayer
    profile: Profile
    gamepads: Gamepads
    compiling: tuple[int, int] | None

    @property
    def dialog_is_open(self) -> bool: ...
    @property
    def full_screen(self) -> bool: ...
    @property
    def reload_status(self) -> str: ...

    def open(self, request: LaunchRequest) -> None: ...
    def take_over(self, work: TakeoverJob) -> None: ...
    def push_screen(self, screen: "Screen") -> None: ...
    def pop_screen(self) -> None: ...
    def ask(self, question: str, choices: Sequence[Button]) -> None: ...
    def toast(self, words: str) -> None: ...
    def drop_toast(self, words: str) -> None: ...
    def save_profile(self) -> None: ...
    def help_button(self) -> Button: ...
    def rules_button(self) -> Button: ...
    def settings_button(self) -> Button: ...
    def toggle_full_screen(self) -> None: ...
    def quit(self) -> None: ...


class Screen:
    """Input reaches a screen only if no button has taken it. Keys are pyglet's names for them: "U", "ESCAPE"."""

    animates_when_idle = False  # Whether it moves a little even when nothing is happening
    arrows_move_focus = False  # Whether the arrows move the focus between its buttons
    arrows_scroll_list = False  # Whether the arrows choose from its list, so that a gamepad's directions must too
    fights = False  # Whether its help is about duels
    stage: BoardInfo | None = (
        None  # Of the board that it shows. With one, it is given the board's keys by their defaults.
    )
    source: ScenarioSource | None = None  # Of the game that it shows, for the rules reference

    def __init__(self, host: ScreenHost) -> None:
        self.host = host

    def draw(self, ui: Ui) -> None:
        raise NotImplementedError

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Answer True while every frame should be drawn."""
        return False

    def grab(self, name: str) -> bool:
        """Answer True to take a key, or a gamepad's button, before any shortcut can."""
        return False

    def lose_focus(self) -> None:
        pass

    def key(self, name: str, command: bool) -> None:
        """`command` is whether Ctrl or Cmd is held."""

    def press(self, point: Point, main: bool) -> None:
        """`main` is whether it is the left button."""

    def drag(self, point: Point, motion: Point, main: bool) -> None:
        pass

    def release(self, point: Point) -> None:
        pass

    def scroll(self, point: Point, notches: Point) -> None:
        pass

    def leave(self) -> None:
        pass
