"""The live panel: how hard the level is, what would change that, and what is wrong with it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from rogueboard.renderers import palette
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Callback, Ui
from rogueboard.renderers.window.editor.controls import (
    NOTE_SIZE,
    capitalized,
    heading,
    note_height,
    scroll_bar,
    small_button,
)
from rogueboard.renderers.window.editor.model import TEXT, EditorModel
from rogueboard.scenarios.editing.edits import edited_text
from rogueboard.scenarios.editing.grid import Cell
from rogueboard.scenarios.editing.level import Level
from rogueboard.scenarios.editing.live import EASIER, HARDER, Estimate, Figures, PlayerFigures, Suggestion
from rogueboard.scenarios.editing.problems import Problem
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.text.bot_names import player_name
from rogueboard.systems.board.geometry import tile_name, tile_xy

_PLAYER_ROW, _STALE = 52, 0.35
_PLAYERS = 3


class _Note(NamedTuple):
    """A card in the panel's list."""

    button: Button
    title: str
    words: str
    colour: palette.Colour
    cells: frozenset[Cell] = frozenset()
    suggestion: Suggestion | None = None


class LivePanel:
    """Draws the analyst's figures. `watch` opens a game of the kind that a key names."""

    def __init__(self, model: EditorModel, watch: Callable[[str], object], generate: Callback) -> None:
        self.model, self._watch, self._generate = model, watch, generate
        self._first = 0  # The first note in view
        self._previewed: tuple[Level, Suggestion, Level | None] | None = None

    def scroll(self, rows: int) -> None:
        """Scroll the notes down by so many."""
        self._first = max(0, self._first + rows)

    def draw(self, ui: Ui, room: Rect) -> None:
        """Draw the figures, or else why there are none, and then the notes."""
        model = self.model
        if model.verdict.errors:
            heading(ui, "It cannot be played yet", (room.x, room.y + 8))
            top = room.y + 26
            if model.level.has_board and not model.level.groups:
                button = Button("Start from a generated level", self._generate, "dice")
                small_button(ui, Rect(room.x, room.bottom - 40, room.width, 40), button)
                room = room._replace(height=room.height - 48)
        elif model.level.has_board:
            top = self._draw_figures(ui, room)
        else:
            words = "This kind of game has no board to paint or to measure. Its settings are on the left."
            top = room.y + ui.paragraph(words, room, 15, palette.MUTED) + 12
        self._draw_notes(ui, Rect(room.x, top, room.width, room.bottom - top))

    def _draw_figures(self, ui: Ui, room: Rect) -> float:
        """Draw the figures and the buttons under them, and return where they end."""
        model, figures = self.model, self.model.earlier_figures
        is_fresh = model.is_checked and figures is model.figures
        alpha, games = 1 if is_fresh else _STALE, sum(player.games for player in figures.players)
        heading(ui, "How hard is it?", (room.x, room.y + 8))
        width = ui.text(
            f"{round(games, -2 if games > 200 else 0):,} games" if is_fresh else "Playing…",
            (room.right, room.y + 8),
            12,
            palette.MUTED,
            align=1,
        )
        ui.disc(
            (room.right - width - 9, room.y + 8), 7, palette.GREEN if is_fresh and figures.settled else palette.GOLD
        )
        rating, length = Rect(room.x, room.y + 24, room.width, 80).columns(2, 8)
        tip = "The rating of a player who wins half the time. Click to watch such a game."
        self._draw_tile(ui, rating, self._button("Rating", "rating", tip), *figures.rating_words(), alpha)
        tip = "The average number of turns. Click to watch a game of the usual length."
        self._draw_tile(ui, length, self._button("Length", "typical", tip), *_length_words(figures.turns), alpha)
        y = room.y + 112
        for index in range(max(_PLAYERS, len(figures.players))):
            row = Rect(room.x, y, room.width, _PLAYER_ROW - 5)
            if index < len(figures.players):
                self._draw_player(ui, row, figures.players[index], alpha)
            else:
                ui.box(row, palette.NIGHT, radius=9)
            y += _PLAYER_ROW
        said = model.figures.status or model.figures.change or "After each edit, this says what the edit changed."
        ink = palette.GOLD if model.figures.status else palette.PAPER if model.figures.change else palette.MUTED
        ui.paragraph(said, Rect(room.x + 2, y + 1, room.width - 4, 57), NOTE_SIZE, ink)
        self._draw_deaths(ui, Rect(room.x, y + 60, room.width, 32), figures)
        for place, direction in zip(Rect(room.x, y + 100, room.width, 40).columns(2, 8), (EASIER, HARDER), strict=True):
            ask = partial(self._suggest, direction) if model.verdict.scenario else None
            button = Button(f"Make it {direction}", ask, tip=f"Look for the smallest edits that make it {direction}.")
            small_button(ui, place, button, is_on=bool(model.suggestions and model.suggestions.direction == direction))
        return y + 150

    def _button(self, label: str, example: str, tip: str, icon: str = "") -> Button:
        """Return a button that opens a game of one kind, once there are games."""
        is_ready = self.model.earlier_figures is self.model.figures and self.model.is_checked
        return Button(label, partial(self._watch, example) if is_ready else None, icon, tip=tip)

    @staticmethod
    def _draw_tile(ui: Ui, rect: Rect, button: Button, value: str, note: str, alpha: float) -> None:
        ui.button_background(rect, button, palette.NIGHT)
        ui.text(button.label, (rect.x + 12, rect.y + 15), 13, palette.MUTED, "SemiBold")
        size = 28 if len(value) < 7 else 23
        ui.text(value, (rect.x + 11, rect.y + 41), size, palette.GOLD, "Black", alpha=alpha, room=rect.width - 14)
        ui.text(note, (rect.x + 12, rect.y + 66), 12, palette.MUTED, alpha=alpha, room=rect.width - 14)

    def _draw_player(self, ui: Ui, row: Rect, player: PlayerFigures, alpha: float) -> None:
        """Draw how often one player wins, as a number and as a bar whose pale end is the interval."""
        wins, main = player.wins, row._replace(width=row.width - 36)
        tip = f"{player_name(player.bot)} wins {wins.low:.0%} to {wins.high:.0%}, going by {player.games:,} games."
        tip += " Click to watch a win."
        ui.button_background(main, self._button(player.name, f"win:{player.bot}", tip), palette.NIGHT)
        loss = self._button(f"{player.name} loses", f"loss:{player.bot}", "Watch this player lose.")
        place = Rect(main.right + 4, row.y, 32, row.height)
        ui.button_background(place, loss, palette.NIGHT)
        ui.picture("icon-skull", Rect.around(place.centre, 16), palette.MUTED)
        y, bar = row.y + 16, Rect(row.x + 12, row.bottom - 15, main.width - 24, 7)
        left = bar.x + ui.text(player.name, (bar.x, y), 15, weight="SemiBold")
        ui.box(bar, palette.RAISED, radius=3.5)
        if not player.games:
            return
        ui.text(
            f"±{max(1, round(50 * (wins.high - wins.low)))}",
            (bar.right, y + 1),
            12,
            palette.MUTED,
            align=1,
            alpha=alpha,
        )
        ui.text(f"{wins.value:.0%}", (bar.right - 24, y), 18, weight="Black", align=1, alpha=alpha)
        ui.box(bar._replace(width=max(2, bar.width * wins.high)), palette.BLUE, 0.4 * alpha, radius=3.5)
        ui.box(bar._replace(width=max(2, bar.width * wins.low)), palette.BLUE, alpha, radius=3.5)
        ui.fill(Rect(bar.x + bar.width * wins.value - 1, bar.y - 2, 2, bar.height + 4), palette.PAPER, alpha)
        if player.change and alpha == 1 and (points := round(100 * player.change.value)):
            self._draw_change(ui, Rect(left + 8, y - 10, 44, 20), player, player.change, points)

    def _draw_change(self, ui: Ui, rect: Rect, player: PlayerFigures, change: Estimate, points: int) -> None:
        """Draw the points of wins that the last edit gained or lost. It is grey if it may be chance."""
        is_clear = change.low > 0 or change.high < 0
        tip = f"The last edit changed this by {100 * change.low:+.0f} to {100 * change.high:+.0f} points"
        tip += f"{'' if is_clear else ', which may be chance'}. Click to watch a game whose winner it changed."
        colour = (palette.GREEN if points > 0 else palette.ROSE) if is_clear else palette.MUTED
        ui.button_background(rect, self._button(f"{player.name}'s change", f"changed:{player.bot}", tip))
        ui.text(f"{points:+}".replace("-", "−"), rect.centre, 13, colour, "Bold", 0.5)

    def _draw_deaths(self, ui: Ui, row: Rect, figures: Figures) -> None:
        """Draw the switch of the map of deaths, and a button for the deadliest tile."""
        model, main = self.model, row._replace(width=row.width - 84)
        toggle = partial(setattr, model, "shows_deaths", not model.shows_deaths)
        tip = "Tint each tile by how many pieces die on it (D)."
        ui.button_background(main, Button("Where pieces die", toggle, key="D", tip=tip))
        box = Rect(main.x + 10, main.centre[1] - 8, 16, 16)
        ui.box(box, palette.RED if model.shows_deaths else palette.NIGHT, radius=4)
        if model.shows_deaths:
            ui.picture("icon-check", box.inset(2))
        ui.text("Where pieces die", (main.x + 34, main.centre[1]), 15, weight="SemiBold")
        worst = max(figures.deaths, key=figures.deaths.__getitem__, default=None)
        tile = tile_name(*worst) if worst else ""
        button = self._button(
            "The deadliest tile", f"death:{tile}", "Watch a piece die on the deadliest tile.", "skull"
        )
        place = Rect(main.right + 6, row.y, 78, row.height)
        small_button(ui, place, button if worst else replace(button, callback=None), tile)
        if worst and place.contains(ui.pointer):
            model.pointed = frozenset([worst])

    def _suggest(self, direction: str) -> None:
        self._first = 0
        self.model.analyst.suggest(direction)

    # Notes

    def _draw_notes(self, ui: Ui, room: Rect) -> None:
        """Draw the cards that fit. The one under the pointer shows its tiles, or its edit, on the board."""
        model, notes, y = self.model, list(self._notes()), room.y
        if model.suggestions and not model.suggestions.done:
            ui.bar(Rect(room.x, y, room.width, 6), model.suggestions.progress)
            y += 14
        focused = next((index for index, note in enumerate(notes) if note.button.label == ui.focus), None)
        self._first = max(0, min(self._first if focused is None else focused - 1, len(notes) - 1))
        shown = 0
        for note in notes[self._first :]:
            place = Rect(room.x, y, room.width, note_height(ui, note.words, room.width - 28, 9) + 34)
            if place.bottom > room.bottom + 4 and shown:
                break
            ui.button_background(place, note.button, palette.RAISED if note.button.callback else palette.NIGHT)
            ui.box(Rect(place.x + 6, place.y + 8, 3, place.height - 16), note.colour, radius=1.5)
            ui.text(note.title, (place.x + 17, place.y + 16), 13, note.colour, "Bold", room=place.width - 26)
            ui.paragraph(note.words, Rect(place.x + 17, place.y + 26, place.width - 28, place.height - 33), NOTE_SIZE)
            if place.contains(ui.pointer) or ui.focus == note.button.label:
                model.pointed, model.preview = note.cells, self._preview(note.suggestion) if note.suggestion else None
            y, shown = place.bottom + 6, shown + 1
        scroll_bar(ui, room, self._first, shown, len(notes))

    def _notes(self) -> Iterator[_Note]:
        """Yield the mistakes. If there are none, yield the suggestions, the warnings and the auditor's findings."""
        model, suggestions = self.model, self.model.suggestions
        if suggestions and model.is_checked and not model.verdict.errors:
            for number, it in enumerate(suggestions.found, 1):
                button = Button(f"Suggestion {number}", partial(model.step, partial(model.document.apply, it.changes)))
                yield _Note(
                    button, it.effect or capitalized(suggestions.direction), it.sentence, palette.STEEL, suggestion=it
                )
            if not suggestions.found:
                title = f"No small edit makes it {suggestions.direction}" if suggestions.done else "Trying small edits…"
                words = suggestions.note or "Point at one to see it on the board, and click it to make it."
                yield _Note(Button("Note", None), title, words, palette.MUTED)
        for number, problem in enumerate(model.verdict.problems, 1):
            button = Button(f"Problem {number}", partial(self._show, problem))
            colour = palette.AMBER if problem.is_warning else palette.ROSE
            yield _Note(button, self._subject(problem), problem.sentence, colour, problem.cells)
        if model.verdict.scenario:
            yield from self._findings()
        elif model.level.has_board and model.verdict.errors:
            words = "Once it can be played, bots play it after each edit, and this panel shows how hard it is."
            yield _Note(Button("Note", None), "What comes next", words, palette.MUTED)

    def _findings(self) -> Iterator[_Note]:
        findings = self.model.figures.findings if self.model.is_checked else None
        if findings is None:
            yield _Note(Button("Note", None), "Audit", "Looking for unfair starts and cheap wins…", palette.MUTED)
        elif not findings:
            yield _Note(Button("Note", None), "Audit", "No unfair start or cheap win was found.", palette.GREEN)
        for number, it in enumerate(findings or (), 1):
            button = Button(f"Finding {number}", partial(self._watch, it.example) if it.example else None)
            title = f"Audit: {it.kind.replace('-', ' ')}"
            yield _Note(button, title, it.sentence, palette.AMBER, frozenset(map(tile_xy, it.tiles)))

    def _subject(self, problem: Problem) -> str:
        """Return what a problem is about, in a few words."""
        level = self.model.level
        for group in level.groups:
            if problem.key[:2] == ("spawn", str(group.number)):
                return f"{capitalized(level.enemy_name(group.enemy))}, {group.where}"
        if problem.key in (("spawn",), ("board", "layout"), ("board", "fen")):
            return "The board"
        return f"Line {problem.line}" if problem.line else " › ".join(problem.key) or "The file"

    def _show(self, problem: Problem) -> None:
        """Show where a problem can be mended."""
        model = self.model
        groups = [group for group in model.level.groups if problem.key[:2] == ("spawn", str(group.number))]
        if groups:
            model.select(groups[0])
        if problem.line or not problem.key or problem.key == ("board", "layout"):
            model.show_tab(TEXT)
        elif problem.key != ("spawn",):
            model.show_key(problem.key)

    def _preview(self, suggestion: Suggestion) -> Level | None:
        """Return the level as a suggestion would leave it."""
        level = self.model.level
        if not (self._previewed and self._previewed[0] is level and self._previewed[1] == suggestion):
            self._previewed = level, suggestion, None
            with suppress(ScenarioError):
                self._previewed = (
                    level,
                    suggestion,
                    Level(edited_text(level.text, suggestion.changes, level.path), level.path),
                )
        return self._previewed[2]


def _length_words(turns: Estimate | None) -> tuple[str, str]:
    return (f"{turns.value:.0f} turns", f"{turns.low:.1f} to {turns.high:.1f}") if turns else ("…", "")
