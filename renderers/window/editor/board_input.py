"""Strokes on the editor's board, by the mouse or by the keyboard's cursor, and what is shown while one is made."""

from collections.abc import Callable, Set
from dataclasses import dataclass

from rogueboard.renderers import board_art, palette
from rogueboard.renderers.window.board.cursor import Cursor
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.renderers.window.editor import brushes
from rogueboard.renderers.window.editor.board_view import EditorBoardView
from rogueboard.renderers.window.editor.controls import capitalized
from rogueboard.renderers.window.editor.model import EditorModel
from rogueboard.scenarios.editing.grid import Cell
from rogueboard.scenarios.editing.painting import Brush, Draft, Tool, brush_at
from rogueboard.scenarios.editing.zones import rectangle
from rogueboard.systems.board.geometry import tile_name

_ZONE_TOOLS = Tool.ENEMY, Tool.ZONE, Tool.REACH


@dataclass
class _Stroke:
    """A brush that is down, and the tiles that it has passed. `key` is the key that holds it down, if one does."""

    brush: Brush
    path: list[Cell]
    is_shifted: bool
    key: str
    prepared: int = 0  # The length of the path when its edit was last prepared

    @property
    def cells(self) -> list[Cell]:
        """The tiles that it paints, with the first one first."""
        start, end = self.path[0], self.path[-1]
        if self.brush.tool is Tool.PIECE and self.brush.name in "Kk":
            return [end]
        if self.is_shifted or self.brush.tool in _ZONE_TOOLS:
            return [start, *rectangle(start, end) - {start}]
        return list(dict.fromkeys(self.path))


class BoardInput:
    """Gathers a stroke, and makes it one edit when it ends."""

    def __init__(self, model: EditorModel, view: EditorBoardView) -> None:
        self.model, self.view, self.camera = model, view, view.camera
        self.cursor = Cursor(view.camera, (0, 0))
        self._stroke: _Stroke | None = None

    def begin(self, cell: Cell, brush: Brush, is_shifted: bool, key: str = "") -> None:
        """Put a brush down on a tile."""
        self._stroke, self.cursor.cell = _Stroke(brush, [cell], is_shifted, key), cell
        self._prepare()

    def drag(self, point: Point, motion: Point) -> None:
        """Carry the stroke on to the tile nearest a point. With nothing in hand, this pans the board."""
        stroke, model = self._stroke, self.model
        if not stroke:
            return
        if stroke.brush.tool is Tool.SELECT and brush_at(model.level, stroke.path[0], model.wave).tool is Tool.ERASE:
            self.camera.pan(*motion)
        else:
            x, y = self.camera.place(point)
            self.extend((min(max(int(x), 0), self.camera.files - 1), min(max(int(y), 0), self.camera.ranks - 1)))

    def extend(self, cell: Cell) -> None:
        """Carry the stroke on to a tile, through those between."""
        if self._stroke:
            x, y = self._stroke.path[-1]
            steps = max(abs(cell[0] - x), abs(cell[1] - y))
            line = [(x + (cell[0] - x) * n / steps, y + (cell[1] - y) * n / steps) for n in range(1, steps + 1)]
            self._stroke.path += [(round(across), round(up)) for across, up in line]

    def follow_cursor(self) -> None:
        """Carry a stroke that a key holds down on to the cursor."""
        if self._stroke and self._stroke.key:
            self.extend(self.cursor.cell)

    def cancel(self) -> bool:
        """Drop the stroke, and return whether there was one."""
        stroke, self._stroke = self._stroke, None
        return stroke is not None

    def update(self, seconds: float, keys: Set[str]) -> bool:
        """Move the cursor while an arrow is held, and end a stroke whose key is up. Return whether to redraw."""
        is_moving = self.cursor.update(seconds, keys)
        self.follow_cursor()
        if self._stroke and self._stroke.key and self._stroke.key not in keys:
            self.finish()
            return True
        self._prepare()
        return is_moving

    def _prepare(self) -> None:
        """Have the stroke's edit worked out while the brush is down, so that lifting it does not hold up a frame."""
        stroke, model = self._stroke, self.model
        if stroke and stroke.prepared != len(stroke.path) and not model.is_preparing and self._is_possible(stroke):
            stroke.prepared = len(stroke.path)
            if edit := self._edit_of(stroke):
                model.prepare(edit)

    def _is_possible(self, stroke: _Stroke) -> bool:
        """Return whether the level has the stroke's tiles and its brush. The file may have changed outside."""
        level = self.model.level
        return all(map(level.grid.contains, stroke.path)) and brushes.is_offered(level, stroke.brush)

    def _edit_of(self, stroke: _Stroke) -> Callable[[Draft], Draft] | None:
        """Return the edit that the stroke would make if it ended here, or None if it makes none."""
        brush, start, end, cells = stroke.brush, stroke.path[0], stroke.path[-1], stroke.cells
        if brush.tool is Tool.PICK:
            return None
        if brush.tool is Tool.SELECT:
            return lambda draft: draft.move(start, end)
        if brush.tool is Tool.ZONE and (group := self.model.group):
            area = set(cells) | group.area if stroke.is_shifted else set(cells)
            return lambda draft: draft.set_zone(group, area)
        return lambda draft: draft.paint(brush, cells)

    def finish(self) -> None:
        """End the stroke, and make its edit."""
        stroke, self._stroke, model = self._stroke, None, self.model
        if not (stroke and self._is_possible(stroke)):
            return
        brush, end, had_group = stroke.brush, stroke.path[-1], model.group is not None
        if edit := self._edit_of(stroke):
            model.draw_on_board(edit)
        if brush.tool is Tool.PICK:
            model.choose(brush_at(model.level, end, model.wave))
        elif brush.tool is Tool.SELECT:
            found = model.level.enemy_at(end, model.wave)
            model.select(found and found[0])
        elif brush.tool is Tool.ZONE and had_group:
            model.brush = brush if stroke.is_shifted else Brush(Tool.SELECT)
        elif brush.tool is Tool.ENEMY:
            cells = set(stroke.cells)
            mine = [it for it in model.level.groups if (it.enemy, it.turn) == (brush.name, model.wave)]
            model.select(next((it for it in reversed(mine) if it.area >= cells), None))

    def draw(self, ui: Ui, pointed: Cell | None) -> None:
        """Draw what the stroke will do, or else what a click on the `pointed` tile would."""
        model, stroke = self.model, self._stroke
        if not stroke and pointed:
            stroke = _Stroke(model.brush, [pointed], False, "")
        if not stroke or not all(map(model.level.grid.contains, stroke.path)):
            return
        brush, cells, alpha = stroke.brush, stroke.cells, 0.9 if self._stroke else 0.6
        if brush.tool is Tool.SELECT:
            brush, cells = brush_at(model.level, stroke.path[0], model.wave), stroke.path[-1:]
            brush = brush if len(stroke.path) > 1 else stroke.brush
        brush = brush if brushes.is_offered(model.level, brush) else Brush(Tool.SELECT)
        card = brushes.card_of(model.level, brush)
        if brush.tool is Tool.ENEMY:
            (x, y), (width, height) = min(cells), model.level.enemies[brush.name].size
            corner = max(0, min(x, self.camera.files - width)), max(0, min(y, self.camera.ranks - height))
            ui.picture(card.sprite, self.camera.rect(*corner, width, height), alpha=alpha, hue=card.hue)
        elif brush.tool is Tool.ERASE and self._stroke:
            for x, y in cells:
                floor = board_art.floor_sprite(model.level.scenery, "light" if (x + y) % 2 else "dark")
                ui.picture(floor, self.camera.rect(x, y), alpha=0.75)
        elif not card.sprite.startswith("icon-"):
            for cell in cells:
                ui.picture(card.sprite, self.camera.rect(*cell), alpha=alpha)
        is_zone = len(cells) > 1 and brush.tool in _ZONE_TOOLS
        colour = palette.ROSE if brush.tool is Tool.ERASE else palette.PURPLE if is_zone else palette.WHITE
        self.view.outline(ui, set(cells), colour, 0.25 if is_zone else 0.08, 2)
        self.cursor.draw(ui)

    def describe(self, cell: Cell) -> str:
        """Return what is on a tile, and how many pieces die there. With nothing to say, it is the brush's advice."""
        model, level = self.model, self.model.level
        brush = brush_at(level, cell, model.wave)
        words = [tile_name(*cell)]
        if found := level.enemy_at(cell, model.wave):
            group = found[0]
            where = "" if group.is_exact else f", at random in {group.where}"
            words.append(
                capitalized(level.enemy_name(group.enemy))
                + where
                + (f", after turn {group.turn}" if group.turn else "")
            )
        elif brush.tool is not Tool.ERASE:
            words.append(brushes.card_of(level, brush).name)
        if model.verdict.scenario and (deaths := model.earlier_figures.deaths.get(cell, 0)) >= 0.005:
            words.append(f"{deaths:.2f} pieces die here in a game")
        return "  ·  ".join(words if words[1:] else [*words, brushes.card_of(level, model.brush).advice])
