"""`EditorModel`: the document and its checks, and what the designer has chosen. The editor's panes share it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from rogueboard.renderers.window.editor.popups import Popup
from rogueboard.renderers.window.screen import ScreenHost
from rogueboard.scenarios.config.resolve import KeyPath
from rogueboard.scenarios.editing.document import Document
from rogueboard.scenarios.editing.edits import Changes, edited_text, source_of
from rogueboard.scenarios.editing.forms import Forms
from rogueboard.scenarios.editing.grid import Cell
from rogueboard.scenarios.editing.level import Group, Level
from rogueboard.scenarios.editing.live import Analyst, Figures, Suggestions
from rogueboard.scenarios.editing.painting import Brush, Draft, Tool
from rogueboard.scenarios.editing.problems import Verdict, check
from rogueboard.scenarios.errors import ScenarioError

PAINT, ENEMY, GOAL, LEVEL, TEXT = TABS = "Paint", "Enemy", "Goal", "Level", "Text"

_POLL_SECONDS = 0.3


class _Prepared(NamedTuple):
    """An edit that is worked out ahead. `after` gives the new level, and the stamps of its files."""

    before: Level
    changes: Changes
    after: Future[tuple[Level, list[int]]]


class EditorModel:
    """Applies edits to the document, checks each result on another thread, and hands it to the analyst."""

    def __init__(self, host: ScreenHost, document: Document, forms: Forms, analyst: Analyst) -> None:
        self.host, self.document, self.forms, self.analyst = host, document, forms, analyst
        self.level = Level(document.text, document.path)
        self.previous_text = document.text
        self.verdict = Verdict(None, ())
        self.figures = Figures()
        self.earlier_figures = Figures()  # The last that had any games. They stay up until there are new ones.
        self.suggestions: Suggestions | None = None
        self.tab, self.brush = PAINT, Brush(Tool.SELECT)
        self.wave = 0  # The turn of the wave that is being painted
        self.selected = 0  # The number of a group, or 0
        self.enemy = next((group.enemy for group in self.level.groups), "grunt")  # The type on the Enemy tab
        self.opened: list[KeyPath] = []  # The forms that have been opened from the tab's own
        self.wanted_key: KeyPath = ()  # A field to scroll to
        self.popup: Popup | None = None
        self.shows_deaths = True
        self.resizes_at_bottom_left = False
        self.preview: Level | None = None  # What the suggestion under the pointer would make of the level
        self.pointed: frozenset[Cell] = frozenset()  # The tiles of the line or the group under the pointer
        self._copied: set[str] = set()  # The enemy types that painting has added to the file
        self._checked: Level | None = None
        self._prepared: _Prepared | None = None
        self._preparer = ThreadPoolExecutor(1, "editor")
        self._is_checking = self.is_paused = False
        self._stamps, self._since_poll = _read_stamps(self.level), 0.0
        self._check()

    @property
    def is_checked(self) -> bool:
        """Whether the verdict is that of the level as it is."""
        return self._checked is self.level

    @property
    def group(self) -> Group | None:
        """The selected group."""
        return next((group for group in self.level.groups if group.number == self.selected), None)

    # Edits

    def edit(self, changes: Changes) -> None:
        """Make an edit as one step, or say why it cannot be made."""
        self.change(partial(self.document.apply, changes))

    def draw_on_board(self, draw: Callable[[Draft], Draft]) -> None:
        """Make an edit on the board as one step, or say why it cannot be made."""
        groups, types = len(self.level.groups), self.level.settings.enemy.keys()
        self.change(lambda: self._apply(draw(Draft(self.level, self.wave, self._copied)).changes()))
        self._copied |= self.level.settings.enemy.keys() - types
        if len(self.level.groups) < groups:
            self.selected = 0

    def prepare(self, draw: Callable[[Draft], Draft]) -> None:
        """Work out an edit on another thread, so that `draw_on_board` is quick if it is made. Nothing changes yet."""
        with suppress(ScenarioError):  # Making the edit says why it cannot be made.
            if changes := draw(Draft(self.level, self.wave, self._copied)).changes():
                self._prepared = _Prepared(self.level, changes, self._preparer.submit(_edited, self.level, changes))

    @property
    def is_preparing(self) -> bool:
        """Whether an edit is still being worked out."""
        return self._prepared is not None and not self._prepared.after.done()

    def _apply(self, changes: Changes) -> None:
        """Make an edit in the document, with what has been prepared if that is this edit. Raises ScenarioError."""
        prepared, self._prepared = self._prepared, None
        if not (prepared and prepared.before is self.level and prepared.changes == changes):
            self.document.apply(changes)
            return
        level, stamps = prepared.after.result()
        self.document.replace(level.text)
        if self.document.text == level.text != self.level.text:  # Saving may have merged in a change from outside.
            self.previous_text = self.level.text
            self._show_level(level, stamps)

    def change(self, action: Callable[[], object]) -> None:
        """Do something to the document, and show the result."""
        try:
            action()
        except ScenarioError as error:
            self.host.sound_player.play("refuse")
            self.host.toast(str(error).removeprefix(f"{self.document.path}: "))
        if self.document.text != self.level.text:
            self.previous_text = self.level.text
            self._reload()

    def step(self, action: Callable[[], object]) -> None:
        """Undo, redo or replace the text. The groups may have other numbers afterwards, so none stays selected."""
        groups = len(self.level.groups)
        self.change(action)
        if len(self.level.groups) != groups:
            self.select(None)

    # What is chosen

    def choose(self, brush: Brush) -> None:
        """Take a brush."""
        self.brush = brush
        if brush.tool is Tool.ENEMY:
            self._show_enemy(brush.name)

    def select(self, group: Group | None) -> None:
        """Select a group and its wave, or nothing."""
        self.selected = group.number if group else 0
        if group:
            self.wave = group.turn
            self._show_enemy(group.enemy)
        elif self.brush.tool is Tool.ZONE:
            self.brush = Brush(Tool.SELECT)

    def show_tab(self, tab: str) -> None:
        """Show a tab, at its first form."""
        self.tab, self.opened = tab, []

    def show_key(self, key: KeyPath) -> None:
        """Show the form that has a key."""
        form, self.wanted_key = self.forms.form_of(key), key
        if form[:1] == ("enemy",) and form[1:] and form[1] in self.level.enemies:
            self.enemy, self.tab, self.opened = form[1], ENEMY, [form] if form[2:] else []
        elif form == ("goal",):
            self.show_tab(GOAL)
        else:
            self.tab, self.opened = LEVEL, [form] if form else []

    def close_popup(self) -> None:
        """Close the popup, if there is one."""
        self.popup = None

    def _show_enemy(self, name: str) -> None:
        if name in self.level.enemies and name != self.enemy:
            self.enemy, self.opened = name, [] if self.tab == ENEMY else self.opened

    # The background

    def update(self, seconds: float) -> bool:
        """Look for new figures and for changes from outside. Return whether there is anything new to show."""
        level, shown = self.level, (self.figures, self.suggestions)
        if self.is_paused:
            self.is_paused = False
            self.analyst.study(self.verdict.scenario)
        self._since_poll += seconds
        if self._since_poll >= _POLL_SECONDS:
            self._since_poll = 0.0
            self._poll_files()
        self.figures, self.suggestions = self.analyst.figures(), self.analyst.suggestions()
        if any(player.games for player in self.figures.players):
            self.earlier_figures = self.figures
        return level is not self.level or shown != (self.figures, self.suggestions)

    def pause(self) -> None:
        """Stop the background games until the editor is on screen again."""
        self.is_paused = True
        self.analyst.study(None)

    def close(self) -> None:
        """Stop the background games for good."""
        self.is_paused = True
        self.analyst.close()

    def _poll_files(self) -> None:
        """Take in a change to the file, to one that it extends, or to a picture."""
        if self.document.refresh():
            self.step(lambda: None)
            self.host.toast(f"{self.document.path.name} was changed by another program. Undo brings back what you had.")
        elif _read_stamps(self.level) != self._stamps:
            self._reload()
        elif self.level.lacks_files:
            with suppress(ScenarioError):
                source_of(self.level.text, self.level.path)
                self._reload()

    def _reload(self) -> None:
        level = Level(self.document.text, self.document.path)
        self._show_level(level, _read_stamps(level))

    def _show_level(self, level: Level, stamps: list[int]) -> None:
        """Make a level the current one, and have it checked."""
        self.level, self._stamps, self.preview = level, stamps, None
        self.host.jobs.call_next_frame(self._check)  # Its thread would take half of this frame's time.

    def _check(self) -> None:
        """Start to check the level, unless a check is running. That one starts the next."""
        if not (self._is_checking or self.is_checked):
            self._is_checking = True
            self.host.jobs.start(partial(check, self.level), partial(self._take_verdict, self.level))

    def _take_verdict(self, level: Level, verdict: Verdict) -> None:
        self._is_checking = False
        if level is self.level:
            self._checked, self.verdict = level, verdict
            if not self.is_paused:
                self.analyst.study(verdict.scenario)
        self._check()


def _edited(level: Level, changes: Changes) -> tuple[Level, list[int]]:
    """Return the level after an edit, and the stamps of its files. Raises ScenarioError."""
    after = Level(edited_text(level.text, changes, level.path), level.path)
    return after, _read_stamps(after)


def _read_stamps(level: Level) -> list[int]:
    """Return when each of the level's other files was changed."""
    own = level.path.resolve()
    return [_modified(path) for path in level.source.files if path != own]


def _modified(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return 0
