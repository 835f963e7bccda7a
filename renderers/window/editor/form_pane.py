"""Draws the form of a table of settings, and makes the edits that its controls ask for."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.editor import brushes
from rogueboard.renderers.window.editor.controls import (
    NOTE_SIZE,
    capitalized,
    counter,
    note_height,
    scroll_bar,
    small_button,
)
from rogueboard.renderers.window.editor.model import ENEMY, GOAL, PAINT, EditorModel
from rogueboard.renderers.window.editor.palette_pane import draw_brush
from rogueboard.renderers.window.editor.popups import ChoicePopup, PatternPopup, TextPopup
from rogueboard.scenarios.config.resolve import KeyPath
from rogueboard.scenarios.editing import forms
from rogueboard.scenarios.editing.forms import Control, Field
from rogueboard.scenarios.editing.level import Level
from rogueboard.scenarios.editing.painting import Brush, Tool
from rogueboard.scenarios.editing.problems import Problem

_ROW, _CONTROL, _LABEL_WIDTH, _RESET_WIDTH = 35, 30, 102, 26
_GOAL_NOTE = (
    "Meeting Slay, Survive or Reach wins. Failing Protect or Within loses. Mark tiles and pieces on the Paint tab."
)
_USUAL_TURNS = 10  # Where a count of turns begins when it is switched on


class FormPane:
    """The Enemy, Goal and Level tabs. It scrolls by whole rows."""

    def __init__(self, model: EditorModel) -> None:
        self.model = model
        self._first: dict[KeyPath, int] = {}  # Each form's first row in view
        self._cached: tuple[Level | None, KeyPath, list[Field]] = None, (), []

    @property
    def key(self) -> KeyPath:
        """The key of the table whose form is shown."""
        model = self.model
        roots: dict[str, KeyPath] = {ENEMY: ("enemy", model.enemy), GOAL: ("goal",)}
        return model.opened[-1] if model.opened else roots.get(model.tab, ())

    def scroll(self, rows: int) -> None:
        """Scroll down by so many rows."""
        self._first[self.key] = max(0, self._first.get(self.key, 0) + rows)

    def draw(self, ui: Ui, room: Rect) -> None:
        """Draw the form's heading, and as many rows as fit."""
        model, key = self.model, self.key
        if self._cached[0] is not model.level or self._cached[1] != key:
            self._cached = model.level, key, model.forms.fields(model.level, key)
        fields, top = self._cached[2], self._draw_heading(ui, room)
        for problem in model.verdict.problems:
            if key and problem.key == key:
                top += _draw_problem(ui, Rect(room.x, top, room.width, 0), problem)
        room = Rect(room.x, top, room.width, room.bottom - top)
        problems = [self._problem_of(field) for field in fields]
        heights = [_ROW + (note_height(ui, it.sentence, room.width) + 6 if it else 0) for it in problems]
        first, y = self._first_row(ui, fields, heights, room.height), room.y
        shown = _fitting(heights[first:], room.height)
        for index in range(first, first + shown):
            self._draw_row(ui, Rect(room.x, y, room.width, _CONTROL), fields[index], problems[index])
            y += heights[index]
        scroll_bar(ui, room, first, shown, len(fields))

    def add_table(self, key: KeyPath) -> None:
        """Ask for a name, add a table of that name, and open its form."""
        noun = "ability" if key[-1] == "abilities" else key[-1]
        note = "Give it a short name in small letters, such as frost-imp. Its settings come next."
        self.model.popup = TextPopup(f"A new {noun}", note, self.model.close_popup, "", partial(self._add_named, key))

    def _first_row(self, ui: Ui, fields: list[Field], heights: Sequence[float], room: float) -> int:
        """Return the first row to show. The rows around the focus are kept in view, so that Tab reaches them all."""
        model, first = self.model, self._first.get(self.key, 0)
        for index, field in enumerate(fields):
            if field.key == model.wanted_key or f"{ui.focus} ".startswith(f"{_name(field)} "):
                end = min(index + 2, len(fields))
                first = min(max(first, end - _fitting(heights[:end][::-1], room)), max(0, index - 1))
        model.wanted_key = ()
        self._first[self.key] = min(first, len(fields) - _fitting(heights[::-1], room))
        return self._first[self.key]

    def _problem_of(self, field: Field) -> Problem | None:
        """Return the first problem with a field, or with anything inside it. An error comes before a warning."""
        found = [
            it for it in self.model.verdict.problems if it.key[: len(field.key)] == field.key and it.key != self.key
        ]
        is_shown = field.control is not Control.ADD and field.key != self.key
        return min(found, key=lambda it: it.is_warning) if found and is_shown else None

    def _draw_heading(self, ui: Ui, room: Rect) -> float:
        """Draw what lies above the rows, and return where they begin."""
        model, bar = self.model, room._replace(height=36)
        if model.opened:
            small_button(
                ui, bar._replace(width=40), Button("Back to the previous form", model.opened.pop, "previous"), ""
            )
            ui.text(" › ".join(self.key), (room.x + 50, bar.centre[1]), 17, palette.GOLD, "Bold", room=room.width - 50)
            if self.key[0] != "ability" or not self.key[1:]:
                return bar.bottom + 10
            rule = model.verdict.rule_of(self.key) or "Once it is in play, this says what it does."
            # It keeps its room whatever it says, so that no control moves from under the pointer.
            ui.paragraph(rule, Rect(room.x + 2, bar.bottom + 8, room.width, 76), NOTE_SIZE, palette.STEEL)
            return bar.bottom + 90
        if model.tab == ENEMY:
            model.enemy = model.enemy if model.enemy in model.level.enemies else "grunt"
            bar = bar._replace(height=50)
            ui.button_background(bar, Button("Choose an enemy", self._choose_enemy, tip="Edit another type of enemy."))
            draw_brush(ui, Rect(bar.x + 6, bar.y + 4, 42, 42), model, Brush(Tool.ENEMY, model.enemy))
            name = capitalized(model.level.enemy_name(model.enemy))
            ui.text(name, (bar.x + 58, bar.centre[1]), 19, palette.GOLD, "Bold", room=bar.width - 90)
            ui.arrowhead((bar.right - 20, bar.centre[1]), math.pi / 2, 12, palette.MUTED)
            return bar.bottom + 10
        if model.tab == GOAL:
            return room.y + ui.paragraph(_GOAL_NOTE, room, NOTE_SIZE, palette.MUTED) + 12
        return room.y

    def _draw_row(self, ui: Ui, row: Rect, field: Field, problem: Problem | None) -> None:
        """Draw one field. A value that this file gives is bright and can be reset, and any other is dim."""
        name, inner = _name(field), row._replace(width=row.width - _RESET_WIDTH - 2)
        ink = _colour(problem) if problem else palette.PAPER if field.removal else palette.MUTED
        if field.control in (Control.ADD, Control.ADD_NAMED):
            small_button(ui, inner, Button(name, partial(self._add, field), "plus"), field.label)
        elif field.control is Control.LINK:
            ui.button_background(inner, Button(name, partial(self.model.opened.append, field.key)))
            left = inner.x + 10
            left += ui.text(field.label, (left, row.centre[1]), 15, _colour(problem), "SemiBold", room=inner.width - 34)
            if field.value and inner.right - left > 70:
                ui.text(
                    field.value,
                    (inner.right - 24, row.centre[1]),
                    13,
                    palette.MUTED,
                    align=1,
                    room=inner.right - left - 36,
                )
            ui.arrowhead((inner.right - 12, row.centre[1]), 0, 10, palette.MUTED)
        else:
            width = inner.width - 56 if field.control is Control.SWITCH else _LABEL_WIDTH
            ui.text(field.label, (row.x + 2, row.centre[1]), 15, _colour(problem), room=width - 4)
            ui.tip(row._replace(width=width), capitalized(field.description), ".".join(field.key))
            self._draw_control(ui, Rect(row.x + width, row.y, inner.width - width, row.height), field, ink)
        if cross := self._cross(field):
            place = Rect(row.right - _RESET_WIDTH + 2, row.y + 3, _RESET_WIDTH - 2, row.height - 6)
            ui.button_background(place, cross, palette.PANEL)
            ui.picture("icon-close", Rect.around(place.centre, 12), palette.MUTED)
        if problem:
            _draw_problem(ui, row._replace(y=row.bottom + 3), problem)

    def _cross(self, field: Field) -> Button | None:
        """Return the button that removes the file's own value, or switches off an inherited one."""
        if field.removal:
            tip = "Remove it." if field.control is Control.LINK else "Reset it to the inherited or usual value."
            return Button(f"{_name(field)} reset", partial(self.model.edit, field.removal), tip=tip)
        if field.off not in (None, field.value):
            tip = "Switch off this inherited value."
            return Button(f"{_name(field)} off", partial(self._set, field, field.off), tip=tip)
        return None

    def _draw_control(self, ui: Ui, rect: Rect, field: Field, ink: palette.Colour) -> None:
        name, value, type_it = _name(field), field.value, partial(self._type, field)
        if field.control is Control.SWITCH:
            ui.button_background(rect, Button(name, partial(self._set, field, not value)), palette.PANEL)
            track = Rect.around(rect.centre, 44, 22)
            ui.box(track, palette.GOLD if value is True else palette.NIGHT, radius=11)
            ui.disc(
                (track.right - 11 if value is True else track.x + 11, track.centre[1]),
                16,
                palette.INK if value is True else palette.MUTED,
            )
        elif field.control is Control.NUMBER:
            steps = self._stepper(field, -1), self._stepper(field, 1)
            counter(ui, rect, Button(name, type_it), field.text or "not set", steps, ink)
        elif field.control is Control.PAIR and _is_pair(value):
            for index, place in enumerate(rect.columns(2, 6)):
                pairs = [[number + step * (index == at) for at, number in enumerate(value)] for step in (-1, 1)]
                down, up = (
                    partial(self._set, field, it) if field.limits[0] <= it[index] <= field.limits[1] else None
                    for it in pairs
                )
                counter(ui, place, Button(f"{name} {index + 1}", type_it), str(value[index]), (down, up), ink)
        else:
            opens = {Control.CHOICE: self._choose, Control.PATTERN: self._draw_pattern}.get(field.control, self._type)
            ui.button_background(rect, Button(name, partial(opens, field)), palette.NIGHT)
            ui.text(_shown(field), (rect.x + 10, rect.centre[1]), 15, ink, "SemiBold", room=rect.width - 30)
            if field.control is Control.CHOICE:
                ui.arrowhead((rect.right - 13, rect.centre[1]), math.pi / 2, 10, palette.MUTED)
            else:
                ui.picture("icon-pencil", Rect.around((rect.right - 13, rect.centre[1]), 12), palette.STONE)

    # Edits

    def _set(self, field: Field, value: Any) -> None:
        self.model.edit(forms.setting(self.model.level, field.key, value))

    def _stepper(self, field: Field, step: int) -> Callback | None:
        """Return what a number's minus or plus does. Below its least value, an optional number is switched off."""
        (low, high), value = field.limits, field.value
        if type(value) is not int:
            first = _USUAL_TURNS if field.key[0] == "goal" or field.key == ("max_turns",) else min(max(1, low), high)
            return partial(self._set, field, first) if step > 0 else None
        if value + step < low and (field.is_optional or field.off):
            return partial(self._set, field, field.off)
        wanted = min(max(value + step, low), high)
        return partial(self._set, field, wanted) if wanted != value else None

    def _type(self, field: Field) -> None:
        """Open the popup in which a value is typed."""

        def accept(typed: str) -> None:
            if typed != field.text:
                self.model.change(lambda: self._set(field, field.read(typed)))

        note = f"{capitalized(field.description) or 'Nothing uses this key'}. Leave it empty to reset it."
        self.model.popup = TextPopup(field.label, note, self.model.close_popup, field.text, accept)

    def _choose(self, field: Field) -> None:
        """Open the popup that lists a field's choices."""
        choices = [(_in_words(it), self._sprite(field, it), partial(self._set, field, it)) for it in field.choices]
        others: dict[str, Callback] = {"Type it": partial(self._type, field)}
        if "offsets" in field.types:
            others = {"Draw it": partial(self._draw_pattern, field)}
        note = "" if len(field.description) > 100 else f"{capitalized(field.description)}."
        self.model.popup = ChoicePopup(field.label, note, self.model.close_popup, choices, _shown(field), others)

    def _sprite(self, field: Field, choice: Any) -> str:
        """Return the picture of a choice, or "" if it has none."""
        if field.key[-1] == "look":
            return assets.look_sprite(choice, "")
        if field.key == ("theme",):
            wall = assets.themed("wall", choice)
            return assets.themed("tile-dark-2", choice) if wall == "wall" else wall  # Several themes share masonry.
        is_enemy = field.key[-1] in ("enemy", "slay") and choice in self.model.level.enemies
        return brushes.enemy_sprite(self.model.level, choice)[0] if is_enemy else ""

    def _draw_pattern(self, field: Field) -> None:
        """Open the popup in which offsets are drawn."""
        model, value, offsets = self.model, field.value, []
        if _is_pair(value):  # A size, which is centred on the target
            files, ranks = (range(-((min(side, 15) - 1) // 2), min(side, 15) // 2 + 1) for side in value)
            offsets = [(dx, dy) for dy in ranks for dx in files]
        elif isinstance(value, list):
            offsets = [(it[0], it[1]) for it in value if _is_pair(it)]
        is_strike = field.key[-1] == "strike"
        note = (
            "Click the tiles that it hits, around its target."
            if is_strike
            else "Click the tiles, around the piece or enemy."
        )
        centre = "pawn" if is_strike or field.key[0] != "enemy" else brushes.enemy_sprite(model.level, field.key[1])[0]
        accept, type_it = partial(self._set, field), partial(self._type, field)
        model.popup = PatternPopup(field.label, note, model.close_popup, offsets, centre, accept, type_it)

    def _choose_enemy(self) -> None:
        """Open the popup that lists the enemy types, with those in the level first."""
        model, level = self.model, self.model.level
        names = dict.fromkeys(
            [*(group.enemy for group in level.groups if group.enemy in level.enemies), *level.enemies]
        )
        choices = [(it, brushes.enemy_sprite(level, it)[0], partial(model.show_key, ("enemy", it))) for it in names]
        others = {"New enemy": partial(self.add_table, ("enemy",))}
        model.popup = ChoicePopup("Which enemy?", "", model.close_popup, choices, model.enemy, others)

    def _add(self, field: Field) -> None:
        """Add an entry to a list, or ask what to add."""
        model = self.model
        if field.control is Control.ADD:
            edit, key = forms.addition(model.level, field.key)
            model.edit(edit)
            model.opened.append(key)
        elif field.choices:
            choices = [(it, "", partial(self._add_named, field.key, it)) for it in field.choices]
            others = {"New ability": partial(self.add_table, field.key)}
            model.popup = ChoicePopup(field.label, "", model.close_popup, choices, "", others)
        else:
            self.add_table(field.key)

    def _add_named(self, key: KeyPath, typed: str) -> None:
        """Add a named table and open its form. A new thing to paint becomes the brush."""
        model, name = self.model, "-".join(typed.lower().replace(".", " ").split())
        if not name:
            return
        edit, form = forms.addition(model.level, key, name)
        model.edit(edit)
        if model.tab == PAINT or key == ("enemy",):
            model.show_key(form)
        else:
            model.opened.append(form)
        letter = next((letter for letter, kind in model.level.letters.items() if kind == name), "?")
        made = {
            "enemy": Brush(Tool.ENEMY, name),
            "terrain": Brush(Tool.TERRAIN, name),
            "piece": Brush(Tool.PIECE, letter),
        }
        if form[0] in made and brushes.is_offered(model.level, made[form[0]]):
            model.choose(made[form[0]])


def _name(field: Field) -> str:
    """Return the label of a field's button, which is unique in its form."""
    return ".".join(field.key) + (".add" if field.control in (Control.ADD, Control.ADD_NAMED) else "")


def _shown(field: Field) -> str:
    """Return a field's value as its row shows it."""
    if field.control is Control.PATTERN and _is_pair(field.value):
        return "{}×{} tiles".format(*field.value) if field.value != [1, 1] else "1 tile"
    if "offsets" in field.types and isinstance(field.value, list):
        return f"{len(field.value)} tiles" if len(field.value) != 1 else "1 tile"
    if isinstance(field.value, list):
        return ", ".join(map(str, field.value))
    return _in_words(field.value) if isinstance(field.value, bool) else field.text


def _in_words(value: Any) -> str:
    return ("no", "yes")[value] if isinstance(value, bool) else str(value)


def _is_pair(value: Any) -> bool:
    return isinstance(value, list) and [type(number) for number in value] == [int, int]


def _fitting(heights: Sequence[float], room: float) -> int:
    """Return how many of the first rows fit in the room."""
    for count, height in enumerate(heights):
        if (room := room - height) < -5:
            return count
    return len(heights)


def _colour(problem: Problem | None) -> palette.Colour:
    return palette.PAPER if problem is None else palette.AMBER if problem.is_warning else palette.ROSE


def _draw_problem(ui: Ui, at: Rect, problem: Problem) -> float:
    """Draw a problem's sentence from the top of a rectangle, and return the height that it takes."""
    height = note_height(ui, problem.sentence, at.width)
    ui.paragraph(problem.sentence, at._replace(height=height), NOTE_SIZE, _colour(problem))
    return height + 6
