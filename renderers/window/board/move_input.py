"""The player's hand: picking a piece up, seeing what a move would do, and putting it down."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.board.cursor import Cell
from rogueboard.renderers.window.board.overlays.annotations import draw_arrow, draw_badge, draw_tile_arrow
from rogueboard.renderers.window.board.view import BoardView
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, Rect, cell_centre
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import Action
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.view import Event, Unit
from rogueboard.systems.board.geometry import tile_name, tile_xy

_DRAG_THRESHOLD = 6  # Points that the pointer must travel before a click becomes a drag


class MoveInput:
    """It learns what is legal, and what a move does, only by asking the game."""

    def __init__(
        self, game: Game, view: BoardView, play: Callable[[Action], None], refuse: Callable[[str], None]
    ) -> None:
        self.game, self.view, self._play, self._refuse = game, view, play, refuse
        self.piece: Unit | None = None
        self.promotions: list[Action] = []
        self.hint: Action | None = None
        self._moves: dict[Cell, list[Action]] = {}
        self._previews: dict[Action, list[Event]] = {}
        self._odds: dict[Cell, float] = {}  # Of winning the duel that a move there would start
        self._pressed: Point | None = None
        self._was_selected = False

    def clear(self) -> bool:
        """Put everything down. Answers whether there was anything."""
        busy = self.piece is not None
        self.view.drop_piece()
        self.piece, self.promotions, self._moves, self._previews, self._pressed = None, [], {}, {}, None
        self._odds = {}
        return busy

    def choices(self) -> list[Cell]:
        """The tiles on which a press would do something: those of the piece in hand's moves, or else of the pieces."""
        moves = () if self.piece else self.game.legal_actions()
        return list(self._moves or {tile_xy(action.source) for action in moves if action.source and not action.spell})

    def press(self, point: Point) -> None:
        cell = self.view.camera.cell(point)
        unit = self.view.scene.occupants.get(cell) if cell else None
        if unit and unit.side == self.game.to_move and unit.hp is None:
            self._was_selected = unit == self.piece
            self.pick_up(unit)
            self._pressed = point
        else:
            self._put_down(cell)

    def pick_up(self, unit: Unit) -> None:
        self.clear()
        self.piece = unit
        for action in self.game.legal_actions(unit.tile):
            if action.target and action.spell in (None, "teleport"):
                self._moves.setdefault(tile_xy(action.target), []).append(action)
                if self.view.scene.stage.duels and (odds := self.game.odds(action)) is not None:
                    self._odds[tile_xy(action.target)] = odds

    def drag(self, point: Point) -> None:
        if self.piece and self._pressed:
            far = abs(point[0] - self._pressed[0]) + abs(point[1] - self._pressed[1]) > _DRAG_THRESHOLD
            if far or self.view.held is not None:
                self.view.carry(self.piece.id, point)

    def release(self, point: Point) -> None:
        if not (self.piece and self._pressed):
            return
        cell, self._pressed = self.view.camera.cell(point), None
        self.view.drop_piece()
        if cell != (self.piece.x, self.piece.y):
            self._put_down(cell)
        elif self._was_selected:
            self.clear()

    def promote(self, kind: str) -> None:
        for action in self.promotions:
            if action.promotion == kind:
                self._play(action)
                return

    def _put_down(self, cell: Cell | None) -> None:
        if actions := self._aimed_at(cell):
            if actions[0].promotion and any(event.kind in ("promotion", "duel") for event in self._preview(actions[0])):
                self.promotions = [action for action in actions if action.promotion]
            else:
                self._play(actions[0])
            return
        if self.piece and cell:
            try:
                self.game.read_action(self.piece.tile + tile_name(*cell))
            except IllegalAction as error:
                self._refuse(str(error).partition(": ")[2])
        self.clear()

    def _aimed_at(self, cell: Cell | None) -> list[Action]:
        """Any tile of a large enemy will do, if the piece can hit it in only one way."""
        if cell is None:
            return []
        if cell in self._moves:
            return self._moves[cell]
        enemy = self.view.scene.occupants.get(cell)
        ways = [self._moves[part] for part in enemy.cells if part in self._moves] if enemy else []
        return ways[0] if len(ways) == 1 else []

    def _preview(self, action: Action) -> list[Event]:
        if action not in self._previews:
            self._previews[action] = self.game.preview(action)
        return self._previews[action]

    # Drawing

    def draw_floor(self, canvas: Canvas, pointer: Point) -> None:
        camera = self.view.camera
        if self.piece:
            if self.piece.tile not in self.view.scene.highlighted:  # Red must stay red.
                canvas.fill(camera.rect(self.piece.x, self.piece.y), palette.BLUE, 0.6)
            if (cell := camera.cell(pointer)) in self._moves and cell:
                canvas.fill(camera.rect(*cell), palette.BLUE, 0.35)
            for cell in self._moves.keys() & self.view.scene.occupants.keys():
                canvas.fill(camera.rect(*cell), palette.GOLD, 0.75)
                canvas.frame(camera.rect(*cell), palette.BLUE, 0.06 * camera.tile)

    def draw_marks(self, canvas: Canvas, pointer: Point) -> None:
        view, tile = self.view, self.view.camera.tile
        if self.piece:
            canvas.frame(view.camera.rect(self.piece.x, self.piece.y), palette.BLUE, 3)
        for name in filter(None, (self.hint.source, self.hint.target) if self.hint else ()):
            canvas.frame(view.camera.rect(*tile_xy(name)), palette.GREEN, 4)
        if self.hint and self.hint.source and self.hint.target:
            draw_tile_arrow(canvas, view.camera, self.hint.source, self.hint.target, palette.GREEN)
        aimed = self._aimed_at(view.camera.cell(pointer)) if not self.promotions else []
        previewed = bool(aimed) and self._draw_preview(canvas, self._preview(aimed[0]))
        for cell in () if previewed else self._moves:
            if cell not in view.scene.occupants:
                centre, red = view.camera.point(*cell_centre(cell)), tile_name(*cell) in view.scene.highlighted
                if red:
                    canvas.picture("icon-danger", Rect.around(centre, 0.42 * tile))
                else:
                    canvas.disc(centre, 0.3 * tile, palette.INK, 0.75)
                    canvas.disc(centre, 0.22 * tile, palette.BLUE)
        for cell, odds in self._odds.items():
            colour = palette.GREEN if odds >= 0.6 else palette.GOLD if odds > 0.4 else palette.ROSE
            words = f"{odds:.0%}" + " to win" * (cell == view.camera.cell(pointer))
            draw_badge(canvas, view.camera, view.camera.point(cell[0] + 0.5, cell[1] + 0.16), words, colour)

    def _draw_preview(self, canvas: Canvas, events: list[Event]) -> bool:
        """Show who a blast would kill, or where a hit would leave both units. Answers False for a plain move."""
        view, found = self.view, {event.kind: event for event in events}
        for doomed in (
            [event for event in events if event.kind == "capture" and event.source] if "blast" in found else ()
        ):
            place = self.piece.tile if self.piece and doomed.unit == self.piece.id else doomed.source or ""
            self._draw_doom(canvas, tile_xy(place), doomed.side)
        hit = next((event for event in events if (event.kind, event.cause) == ("hit", "move")), None)
        if not (self.piece and hit and hit.unit is not None and hit.target):
            return "blast" in found
        found = {e.kind: e for e in reversed(events) if e.unit == (self.piece.id if e.kind == "move" else hit.unit)}
        enemy, struck = view.scene.units[hit.unit], tile_xy(hit.target)
        words, lands = "Kill" if "death" in found else "Blocked", (self.piece.x, self.piece.y)
        if (push := found.get("knockback")) and push.target:
            x, y = tile_xy(push.target)
            words, moved = "Push", replace(enemy, x=x, y=y)
            canvas.frame(view.camera.rect(x, y, enemy.width, enemy.height), palette.GOLD, 3)
            view.ghost(canvas, enemy, (x, y), 0.55)
            draw_arrow(canvas, view.camera, _centre(enemy), _centre(moved), palette.GOLD)
        if (move := found.get("move")) and move.target:
            lands = tile_xy(move.target)
            if lands != struck:
                view.ghost(canvas, self.piece, lands, 0.6)
        canvas.frame(view.camera.rect(*lands), palette.BLUE, 3)
        label = view.camera.point(_centre(enemy)[0], enemy.y + 0.48)
        draw_badge(canvas, view.camera, label, words, palette.GOLD)
        if tile_name(*lands) in view.scene.highlighted and not self._is_spared(lands, events):
            draw_badge(
                canvas, view.camera, view.camera.point(lands[0] + 0.5, lands[1] + 0.8), "Ends on red", palette.RED, 0.22
            )
        return True

    def _draw_doom(self, canvas: Canvas, cell: Cell, side: str | None) -> None:
        spot = Rect.around(self.view.camera.rect(*cell).centre, 0.52 * self.view.camera.tile)
        canvas.disc(spot.centre, 1.25 * spot.width, palette.RED if side == self.game.to_move else palette.INK, 0.9)
        canvas.picture("icon-skull", spot.inset(0.08 * spot.width))

    def _is_spared(self, cell: Cell, events: list[Event]) -> bool:
        cancelled = {event.unit for event in events if event.kind == "cancel"}
        return all(t.unit in cancelled for t in self.view.scene.telegraphs if tile_name(*cell) in t.tiles)

    def draw_picker(self, ui: Ui) -> None:
        if not self.promotions:
            return
        ui.begin_modal(0.45)
        ui.buttons.append((ui.whole, Button("Cancel", self.clear)))
        room = ui.card(Rect.around(self.view.camera.port.centre, 500, 226))
        ui.text("Promote your pawn", (room.centre[0], room.y + 8), 24, weight="Bold", align=0.5)
        for rect, action in zip(
            Rect(room.x, room.y + 40, room.width, 134).columns(4, 10), self.promotions, strict=False
        ):
            kind = action.promotion or ""
            ui.button_background(rect, Button(kind.title(), partial(self._play, action), primary=kind == "queen"))
            ui.picture(assets.piece_sprite(kind, self.game.to_move), Rect.around((rect.centre[0], rect.y + 54), 92))
            words = f"{kind.title()} ({ui.key_label(str(action)[-1].upper())})"
            ui.text(words, (rect.centre[0], rect.bottom - 18), 15, align=0.5)


def _centre(unit: Unit) -> Point:
    return unit.x + unit.width / 2, unit.y + unit.height / 2
