"""The editor's screen: the places of its panes, and its keys."""

from collections.abc import Set
from contextlib import nullcontext
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.window.board.cursor import ARROWS
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.scroll_wheel import ScrollWheel
from rogueboard.renderers.window.drawing.widgets import Button, Tip, Ui
from rogueboard.renderers.window.editor import brushes
from rogueboard.renderers.window.editor.actions import EditorActions
from rogueboard.renderers.window.editor.board_input import BoardInput
from rogueboard.renderers.window.editor.board_view import EditorBoardView
from rogueboard.renderers.window.editor.controls import small_button
from rogueboard.renderers.window.editor.form_pane import FormPane
from rogueboard.renderers.window.editor.help import EDITOR_HELP
from rogueboard.renderers.window.editor.live_panel import LivePanel
from rogueboard.renderers.window.editor.model import LEVEL, PAINT, TABS, TEXT, EditorModel
from rogueboard.renderers.window.editor.palette_pane import draw_palette
from rogueboard.renderers.window.editor.popups import COMMAND_KEYS, TextPopup
from rogueboard.renderers.window.editor.text_pane import TextPane
from rogueboard.renderers.window.editor.top_bar import draw_top_bar
from rogueboard.renderers.window.editor.trial_screens import PLAY_KEYS
from rogueboard.renderers.window.editor.wave_bar import choose_wave, draw_wave_bar, waves_of
from rogueboard.renderers.window.keys import ENTER_KEYS
from rogueboard.renderers.window.music import SILENCE
from rogueboard.renderers.window.screen import Screen, ScreenHost
from rogueboard.scenarios.editing.document import Document
from rogueboard.scenarios.editing.forms import Forms
from rogueboard.scenarios.editing.live import Analyst
from rogueboard.scenarios.editing.painting import Brush, Tool

_BAR, _LEFT, _RIGHT, _UNDER_BOARD, _MARGIN = 56, 316, 304, 118, 14
_SHIFT_KEYS = {"LSHIFT", "RSHIFT"}
_ZOOM_KEYS = {"EQUAL": 1, "PLUS": 1, "NUM_ADD": 1, "MINUS": -1, "NUM_SUBTRACT": -1}
_TAB_KEYS = {f"{pad}_{number}": tab for pad in ("", "NUM") for number, tab in enumerate(TABS, 1)}
_ZOOM_STEP, _PAGE = 1.2, 10
_NOWHERE = -1, -1


class EditorScreen(Screen):
    """Edits one scenario file, with the brushes and forms on the left and the live panel on the right."""

    own_help = EDITOR_HELP
    music = SILENCE

    def __init__(self, host: ScreenHost, document: Document, forms: Forms, analyst: Analyst) -> None:
        super().__init__(host)
        model = self.model = EditorModel(host, document, forms, analyst)
        self.actions, self.view = EditorActions(model), EditorBoardView(model)
        self.board = BoardInput(model, self.view)
        self.form, self.text, self.panel = (
            FormPane(model),
            TextPane(model),
            LivePanel(model, self.actions.watch, self.actions.generate),
        )
        self._ui: Ui | None = None  # The Ui of the last draw
        self._mouse: Point = _NOWHERE
        self._covered_focus: str | None = None  # The button that had the focus when the popup opened
        self._held: set[str] = set()
        self._wheel = ScrollWheel()

    def leave(self) -> None:
        self.actions.waiting = ""
        if self.model.popup:
            self.model.popup.cancel()
        if self.model.document.write_error:
            self.model.document.save()
        self.model.close()

    def lose_focus(self) -> None:
        self.board.cancel()
        self._held.clear()

    # Input

    def update(self, seconds: float, keys: Set[str]) -> bool:
        model, self._held = self.model, set(keys)
        self.source = model.verdict.scenario.source if model.verdict.scenario else None
        if model.is_paused:
            self.board.cancel()
        self.actions.update()
        is_moving = self.board.update(seconds, set() if model.popup or COMMAND_KEYS & keys else keys)
        return model.update(seconds) or is_moving or bool(model.popup and model.popup.has_news())

    def intercept_key(self, name: str) -> bool:
        """Give keys to a popup that is typed in, and Enter to the board's cursor."""
        self._held.add(name)
        self.arrows_move_focus = bool(self._ui and self._ui.focus)
        if self.model.popup:
            return self.model.popup.intercept_key(name, self._held)
        if name in ENTER_KEYS and self.board.cursor.shown and self._ui and not self._ui.focus:
            self._press_cursor(self.model.brush, name)
            return True
        return False

    @property
    def text_field(self) -> TextPopup | None:
        return self.model.popup if isinstance(self.model.popup, TextPopup) else None

    def key(self, name: str, command: bool) -> None:
        model = self.model
        if name == "ESCAPE":
            self._escape()
        elif model.popup:
            return
        elif command:
            self._command_key(name)
        elif name in PLAY_KEYS:
            self.actions.play()
        elif name in _TAB_KEYS:
            model.show_tab(_TAB_KEYS[name])
        elif name in ("PAGEUP", "PAGEDOWN"):
            self._left_pane().scroll(_PAGE if name == "PAGEDOWN" else -_PAGE)
        elif model.level.has_board:
            self._board_key(name)

    def _command_key(self, name: str) -> None:
        model, grid = self.model, self.model.level.grid
        if name in ("Z", "Y"):
            self.board.cancel()
            model.step(model.document.redo if name == "Y" or _SHIFT_KEYS & self._held else model.document.undo)
        elif name == "S":
            self.actions.save()
        elif name in ARROWS and model.level.has_board:
            outward = -1 if model.resizes_at_bottom_left else 1
            self.actions.resize(grid.width + outward * ARROWS[name][0], grid.height + outward * ARROWS[name][1])

    def _board_key(self, name: str) -> None:
        model, cursor = self.model, self.board.cursor
        if name in ARROWS:
            cursor.push(name)
            self.board.follow_cursor()
        elif name == "SPACE":
            self._press_cursor(model.brush, name)
        elif name in ("DELETE", "BACKSPACE"):
            if (group := model.group) and not cursor.shown:
                model.draw_on_board(lambda draft: draft.set_count(group, 0))
            else:
                self._press_cursor(Brush(Tool.ERASE), name)
        elif name in brushes.SHORTCUTS:
            model.choose(Brush(brushes.SHORTCUTS[name]))
        elif name in ("BRACKETLEFT", "BRACKETRIGHT"):
            offered = [brush for shelf in brushes.shelves(model.level).values() for brush in shelf]
            step = 1 if name == "BRACKETRIGHT" else -1
            model.choose(offered[(offered.index(model.brush) + step) % len(offered) if model.brush in offered else 0])
        elif name in ("COMMA", "PERIOD"):
            waves = waves_of(model)
            choose_wave(model, waves[(waves.index(model.wave) + (1 if name == "PERIOD" else -1)) % len(waves)])
        elif name in _ZOOM_KEYS:
            camera = self.view.camera
            camera.zoom_by(_ZOOM_STEP ** _ZOOM_KEYS[name], cursor.point if cursor.shown else camera.port.centre)

    def _press_cursor(self, brush: Brush, key: str) -> None:
        """Put a brush down at the cursor while a key is held. A hidden cursor only appears."""
        cursor = self.board.cursor
        was_shown = cursor.shown
        cursor.go_to(cursor.cell)
        if was_shown and self.model.level.has_board:
            self.board.finish()
            self.board.begin(cursor.cell, brush, bool(_SHIFT_KEYS & self._held), key)

    def _clear_focus(self) -> bool:
        """Take the keyboard's focus off any button, and return whether one had it."""
        had_focus = bool(self._ui and self._ui.focus)
        if self._ui:
            self._ui.focus = ""
        return had_focus

    def _escape(self) -> None:
        """Undo the innermost choice, or with none ask whether to leave."""
        model = self.model
        if model.popup:
            model.popup.cancel()
        elif self.actions.waiting:
            self.actions.waiting = ""
        elif self.board.cancel() or self._clear_focus():
            return
        elif model.opened:
            model.opened.pop()
        elif model.group:
            model.select(None)
        elif model.brush.tool is not Tool.SELECT:
            model.choose(Brush(Tool.SELECT))
        else:
            choices = Button("Stay", lambda: None), Button("Leave", self.actions.close, primary=True)
            state = "Your latest edits are not in the file." if model.document.write_error else "Everything is saved."
            self.host.ask(f"Leave the editor? {state}", choices)

    def press(self, point: Point, main: bool) -> None:
        if self.model.level.has_board and (cell := self.view.camera.cell(point)):
            self.board.begin(cell, self.model.brush if main else Brush(Tool.ERASE), bool(_SHIFT_KEYS & self._held))

    def drag(self, point: Point, motion: Point, main: bool) -> None:
        self.board.drag(point, motion)

    def release(self, point: Point) -> None:
        self.board.finish()

    def scroll(self, point: Point, notches: Point) -> None:
        """Scroll the pane under the pointer, or zoom the board."""
        camera = self.view.camera
        if self._ui and point[0] > self._ui.whole.right - _RIGHT:
            self.panel.scroll(-self._wheel.rows(notches[1] / 2))
        elif point[0] < _LEFT:
            self._left_pane().scroll(-self._wheel.rows(notches[1]))
        elif self.model.level.has_board:
            camera.pan(-40 * notches[0], 0)
            camera.zoom_by(_ZOOM_STEP ** notches[1], point)
        else:
            self.text.scroll(-self._wheel.rows(notches[1]))

    def _left_pane(self) -> FormPane | TextPane:
        return self.text if self.model.tab == TEXT or self.model.level.own is None else self.form

    # Drawing

    def draw(self, ui: Ui) -> None:
        model, whole = self.model, ui.whole
        if ui.pointer != self._mouse and self._ui:
            self.board.cursor.shown = False
        self._ui, self._mouse = ui, ui.pointer
        if model.popup and self._covered_focus is None:
            self._covered_focus, ui.focus = ui.focus, ""
        elif not model.popup and self._covered_focus is not None:
            ui.focus = self._covered_focus
            self._covered_focus = None
        if model.popup or self.host.dialog_is_open or self.board.cursor.shown:
            ui.pointer = _NOWHERE
        if not brushes.is_offered(model.level, model.brush):
            model.brush = Brush(Tool.SELECT)
        stage = Rect(_LEFT, _BAR, whole.width - _LEFT - _RIGHT, whole.height - _BAR - _UNDER_BOARD)
        if model.level.has_board:
            self.view.draw_background(ui, stage, stage.inset(6))
        else:
            ui.fill(whole, palette.PANEL)
        model.pointed, model.preview = frozenset(), None
        draw_top_bar(ui, Rect(0, 0, whole.width, _BAR).inset(10), stage.x, self.actions)
        self._draw_left(ui, Rect(_MARGIN, _BAR + 4, _LEFT - 2 * _MARGIN, whole.height - _BAR - 4 - _MARGIN))
        right = Rect(stage.right + _MARGIN, _BAR + 4, _RIGHT - 2 * _MARGIN, whole.height - _BAR - 4 - _MARGIN)
        self.panel.draw(ui, right)
        if model.level.has_board:
            draw_wave_bar(ui, Rect(stage.x, stage.bottom + 8, stage.width, _UNDER_BOARD), model)
            self._draw_board(ui, (stage.x + 2, whole.bottom - 17), stage.width)
        else:
            self.text.draw(ui, stage._replace(height=whole.height - _BAR).inset(_MARGIN))
        self._draw_banner(ui, Rect(stage.x + 20, stage.y + 6, stage.width - 40, 56))
        ui.toast.place(right)  # On the board, it would hide the first rank.
        ui.pointer = self._mouse
        if model.popup:
            model.popup.draw(ui)

    def _draw_left(self, ui: Ui, room: Rect) -> None:
        """Draw the tabs, and the chosen one's pane."""
        model = self.model
        if model.level.own is None:
            words = "The file is not valid TOML. Click the marked line to mend it, or mend it in any text editor."
            ui.paragraph(words, room.inset(4), 16, palette.MUTED)
            return
        if not model.level.has_board and model.tab != LEVEL:
            model.show_tab(LEVEL)
        for place, tab in zip(room._replace(height=34).columns(len(TABS), 3), TABS, strict=True):
            is_on, choose = tab == model.tab, partial(model.show_tab, tab) if model.level.has_board else None
            ui.button_background(place, Button(tab, choose), palette.LIT if is_on else palette.PANEL)
            ui.text(
                tab,
                place.centre,
                15,
                palette.GOLD if is_on else palette.MUTED,
                "Bold",
                0.5,
                1 if choose or is_on else 0.3,
            )
        room = Rect(room.x, room.y + 44, room.width, room.height - 44)
        if model.tab == PAINT:
            draw_palette(ui, room, model, self.form.add_table)
        else:
            self._left_pane().draw(ui, room)

    def _draw_board(self, ui: Ui, hint_at: Point, hint_width: float) -> None:
        """Draw the board, and under it a line on the tile that is pointed at, or on how to use the brush."""
        model, camera, cursor = self.model, self.view.camera, self.board.cursor
        cell = cursor.cell if cursor.shown else camera.cell(ui.pointer)
        cell = cell if cell and model.level.grid.contains(cell) and not model.preview else None
        self.view.draw_frame(ui)
        with ui.clipped(camera.port) if camera.scrolls else nullcontext():  # Clipping costs a draw call.
            self.view.draw(ui)
            self.board.draw(ui, cell)
        for problem in model.verdict.problems:
            if cell and cell in problem.cells:
                ui.shown_tip = Tip(camera.rect(*cell), "", problem.sentence)
        about = self.board.describe(cell) if cell else ""
        words = self.actions.waiting or about or brushes.card_of(model.level, model.brush).advice
        ui.text(words, hint_at, 14, palette.GOLD if self.actions.waiting else palette.MUTED, room=hint_width)

    def _draw_banner(self, ui: Ui, rect: Rect) -> None:
        """Warn that the file cannot be written, or that another program has overwritten some edits."""
        model, document = self.model, self.model.document
        if document.write_error:
            words = f"Not saved: {document.write_error.removeprefix(f'{document.path}: ')}"
            buttons = Button("Try again", self.actions.save), Button("Save a copy", self.actions.save_copy)
        elif both := document.both_versions:
            words = "Another program saved the file, without some of your edits here."
            buttons = (
                Button("Keep both", partial(model.step, partial(document.replace, both))),
                Button("Drop mine", partial(setattr, document, "both_versions", None)),
            )
        else:
            return
        ui.card(rect, palette.AMBER)
        ui.paragraph(words, Rect(rect.x + 14, rect.y + 9, rect.width - 248, rect.height - 16), 14)
        for place, button in zip(Rect(rect.right - 226, rect.y + 11, 216, 34).columns(2, 4), buttons, strict=True):
            small_button(ui, place, button)
