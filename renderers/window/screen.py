"""The base class of screens, and the interface through which a screen asks the app for things."""

from collections.abc import Callable, Sequence, Set
from typing import TYPE_CHECKING, Protocol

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

if TYPE_CHECKING:
    from rogueboard.renderers.window.help_text import OwnHelp
    from rogueboard.renderers.window.router import ModeUi

TakeoverJob = Callable[[Progress], Game | Duel]  # Replays a game up to the moment on screen


class ScreenHost(Protocol):
    """What a screen may ask of the app that shows it. `App` implements it, and documents each method."""

    jobs: Jobs
    sound_player: SoundPlayer
    profile: Profile
    gamepads: Gamepads
    compiling: tuple[int, int] | None
    last_bosses: dict[str, str]

    @property
    def dialog_is_open(self) -> bool: ...
    @property
    def full_screen(self) -> bool: ...
    @property
    def reload_status(self) -> str: ...

    def open(self, request: LaunchRequest) -> None: ...
    def ui_for(self, mode: str) -> "ModeUi": ...
    def show(self, screen: "Screen") -> None: ...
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


class TextField(Protocol):
    """A line of text that is being typed."""

    def type_text(self, text: str) -> None:
        """Take text that was typed or pasted."""

    def move_caret(self, motion: str) -> None:
        """Take a key that moves the caret or deletes, by pyglet's name for its motion: "LEFT", "BACKSPACE"."""


class Screen:
    """One full-window view, such as a menu or a game.

    Input reaches it only if no button has taken it. Keys have pyglet's names: "U", "ESCAPE".
    """

    animates_when_idle = False  # Whether it moves a little even when nothing is happening
    arrows_move_focus = False  # Whether the arrows move the focus between its buttons
    arrows_scroll_list = False  # Whether the arrows choose from its list, so that a gamepad's directions must too
    fights = False  # Whether its help is about duels
    one_life = False  # Whether its game allows no undo, restart, manual save or take-over
    stage: BoardInfo | None = None  # The board that it shows. With one, the board's key bindings apply.
    source: ScenarioSource | None = None  # The scenario that it shows, for the rules reference
    music = ""  # Its track. With none, that of the screen under it plays, or the last one goes on.
    own_help: "OwnHelp | None" = None  # What F1 shows, if the screen is no game

    def __init__(self, host: ScreenHost) -> None:
        self.host = host

    @property
    def text_field(self) -> TextField | None:
        """The field that takes what is typed, if one is open."""
        return None

    def draw(self, ui: Ui) -> None:
        """Draw the screen, and declare its buttons."""
        raise NotImplementedError

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Advance by `seconds`, with `keys` held. Return True while every frame should be drawn."""
        return False

    def intercept_key(self, name: str) -> bool:
        """Return True to take a key, or a gamepad's button, before any shortcut can."""
        return False

    def lose_focus(self) -> None:
        """Respond to the window losing focus, or to another screen covering this one."""
        pass

    def key(self, name: str, command: bool) -> None:
        """Handle a key press. `command` is whether Ctrl or Cmd is held."""

    def press(self, point: Point, main: bool) -> None:
        """Handle a mouse press. `main` is whether it is the left button."""

    def drag(self, point: Point, motion: Point, main: bool) -> None:
        """Handle the mouse moving by `motion` with a button held."""
        pass

    def release(self, point: Point) -> None:
        """Handle the release of a mouse button."""
        pass

    def right_press(self, point: Point, modifiers: Set[str]) -> None:
        """Handle a press of the right button. `modifiers` has those of "SHIFT", "CTRL" and "ALT" that are held."""
        self.press(point, False)

    def right_drag(self, point: Point, motion: Point) -> None:
        """Handle the mouse moving by `motion` with only the right button held."""
        self.drag(point, motion, False)

    def right_release(self, point: Point) -> None:
        """Handle the release of the right button."""
        self.release(point)

    def scroll(self, point: Point, notches: Point) -> None:
        """Handle the mouse wheel."""
        pass

    def leave(self) -> None:
        """Store whatever must be kept, as the screen is closed."""
        pass
