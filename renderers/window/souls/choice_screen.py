"""The base of the Terminal Souls screens that offer choices."""

from collections.abc import Collection, Set
from functools import partial

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.screen import Screen, ScreenHost
from rogueboard.renderers.window.souls.camp_scene import draw_camp_scene
from rogueboard.renderers.window.souls.dialogue_box import COLUMNS, draw_dialogue_box
from rogueboard.scenarios.souls.view import CharacterSheet, Choice, Page

EMPTY_SHEET = CharacterSheet(None, None, {}, 0, (), (), 0)  # For a page outside a run

_STEPS = {"LEFT": -1, "A": -1, "RIGHT": 1, "D": 1, "UP": -COLUMNS, "W": -COLUMNS, "DOWN": COLUMNS, "S": COLUMNS}


class ChoiceScreen(Screen):
    """Shows a `Page` over its scene, and takes a choice by mouse, keyboard or gamepad."""

    animates_when_idle = fights = True
    music = "descent"
    home = "menu"  # Where `to_menu` leads
    default_choice = "next"  # The choice that Enter takes. It is never an irreversible one.

    def __init__(self, host: ScreenHost, page: Page) -> None:
        super().__init__(host)
        self.page = page
        self.chosen: Collection[str] = ()  # Choices that are shown as ticked
        self.present: Collection[str] = ()  # The people at the camp fire
        self._clock, self._focus_step, self._shown_place = 0.0, 0, page.place
        self._hovered = ""

    def choose(self, key: str) -> None:
        """Act on the choice with this key."""
        raise NotImplementedError

    def to_menu(self) -> None:
        """Leave this screen for the main menu."""
        self.host.open(LaunchRequest())

    def update(self, seconds: float, keys: Set[str]) -> bool:
        if not self.host.profile.reduced_motion:
            self._clock += seconds * self.host.profile.animation_speed
        return False

    def key(self, name: str, command: bool) -> None:
        """Move the focus among the choices. Escape goes back a page, or else asks whether to leave."""
        if name == "ESCAPE" and any(choice.key == "back" for choice in self.page.choices):
            self.choose("back")
        elif name == "ESCAPE":
            leave = Button(self.home.title(), self.to_menu, "menu", primary=True)
            self.host.ask(f"Go to the {self.home}?", [Button("Stay", lambda: None), leave])
        self._focus_step += _STEPS.get(name, 0)

    def _button(self, choice: Choice) -> Button:
        """Return a choice's button, which asks for confirmation first if the choice needs it."""
        callback, number = partial(self.choose, choice.key), self.page.choices.index(choice) + 1
        if choice.confirm:
            answers = [Button(choice.label, callback), Button("No", lambda: None, primary=True)]
            callback = partial(self.host.ask, choice.confirm, answers)
        primary = choice.key == self.default_choice or len(self.page.choices) == 1
        key = f"_{number}" if number < 10 else ""
        return Button(choice.label, callback if choice.available else None, key=key, primary=primary)

    def draw(self, ui: Ui) -> None:
        choices = {choice.label: choice for choice in self.page.choices}
        self._move_focus(ui, list(choices))
        for key, rect in draw_camp_scene(ui, self.page, self.present, self._hovered, self._clock).items():
            ui.links += [(rect, self._button(choice)) for choice in choices.values() if choice.key == key]
        draw_dialogue_box(ui, self.page, self._button, self.chosen)
        under = ui.button_at(ui.pointer)
        hovered = choices.get(under.label if under else ui.focus)
        self._hovered = hovered.key if hovered else ""

    def _move_focus(self, ui: Ui, labels: list[str]) -> None:
        """Apply the arrow keys to the focus.

        A new page starts with no focus, or Enter would take a choice with the same label as the last one.
        """
        if self.page.place != self._shown_place:
            self._shown_place, ui.focus = self.page.place, ""
        if self._focus_step and labels:
            index = labels.index(ui.focus) + self._focus_step if ui.focus in labels else 0
            ui.focus = labels[min(max(index, 0), len(labels) - 1)]
        self._focus_step = 0
