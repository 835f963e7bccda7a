"""Premove input: choosing a move, by clicks or by drag and drop, while the opponent is still to move."""

from rogueboard.renderers import palette
from rogueboard.renderers.window.board.cursor import Cell
from rogueboard.renderers.window.board.move_input import MoveInput
from rogueboard.renderers.window.board.view import BoardView
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, cell_centre
from rogueboard.scenarios.app.premoves import premove_action, premove_targets
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import Action
from rogueboard.scenarios.view import Unit
from rogueboard.systems.board.geometry import tile_name


class PremoveInput:
    """Holds one premove for `side`, or the piece that is selected for one."""

    def __init__(self, game: Game, view: BoardView, side: str) -> None:
        self.game, self.view, self.side = game, view, side
        self.piece: Unit | None = None
        self.target: Cell | None = None  # Set once the premove is chosen
        self._targets: set[Cell] = set()
        self._pressed: Point | None = None  # Where the button went down, while it is held

    def clear(self) -> bool:
        """Cancel the premove or the selection, and return whether there was either."""
        had_piece = self.piece is not None
        if had_piece:
            self.view.drop_piece()
        self.piece, self.target, self._targets, self._pressed = None, None, set(), None
        return had_piece

    def press(self, point: Point) -> None:
        """Choose the selected piece's target, or else cancel the premove and select the piece under the point."""
        cell = self.view.camera.cell(point)
        if cell and self._may_aim_at(cell):
            self.target = cell
            return
        self.clear()
        unit = self.view.scene.occupants.get(cell) if cell else None
        if unit and unit.side == self.side and unit.hp is None:
            self.piece, self._targets, self._pressed = unit, premove_targets(self.game, unit), point

    def drag(self, point: Point) -> bool:
        """Carry the pressed piece with the pointer, and return whether there is one."""
        if self.piece and self._pressed:
            self.view.carry(self.piece.id, point)
        return self._pressed is not None

    def release(self, point: Point) -> None:
        """Drop a dragged piece, which chooses the tile under the point if it might go there."""
        if self.piece and self._pressed:
            cell, self._pressed = self.view.camera.cell(point), None
            self.view.drop_piece()
            if cell and self._may_aim_at(cell):
                self.target = cell
            elif cell != (self.piece.x, self.piece.y):
                self.clear()

    def take(self, move_input: MoveInput) -> Action | None:
        """Return the premove if it has turned out legal, and forget it. A piece that is only selected stays so."""
        piece, target, pressed = self.piece, self.target, self._pressed
        self.clear()
        if piece and target:
            return premove_action(self.game, piece, tile_name(*target))
        if piece and (there := self.game.at(piece.tile)) and there.id == piece.id:
            move_input.pick_up(there)
            move_input.pressed = pressed
        return None

    def _may_aim_at(self, cell: Cell) -> bool:
        """Return whether the tile can be the selected piece's target. A character may move unlike her kind."""
        if not self.piece or self.target:
            return False
        there = self.view.scene.occupants.get(cell)
        return cell in self._targets or bool(self.piece.character and not (there and there.side == self.side))

    def draw_floor(self, canvas: Canvas) -> None:
        """Tint the premove's tiles."""
        for cell in filter(None, ((self.piece.x, self.piece.y) if self.piece else None, self.target)):
            canvas.fill(self.view.camera.rect(*cell), palette.LIT, 0.7)
            canvas.frame(self.view.camera.rect(*cell), palette.STEEL, 3)

    def draw_marks(self, canvas: Canvas) -> None:
        """Draw a dot on each tile that the selected piece might reach, or its ghost on the chosen one."""
        camera = self.view.camera
        if self.piece and self.target:
            self.view.ghost(canvas, self.piece, self.target, 0.55)
            return
        for cell in self._targets:
            canvas.disc(camera.point(*cell_centre(cell)), 0.26 * camera.tile, palette.INK, 0.6)
            canvas.disc(camera.point(*cell_centre(cell)), 0.18 * camera.tile, palette.STEEL)
