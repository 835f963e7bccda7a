"""Move input: selecting a piece or moving it by drag and drop, previewing its moves and playing one."""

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
from rogueboard.scenarios.app.red_tiles import is_struck, leaves_king_on_red
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import Action
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.scenarios.view import Event, Unit
from rogueboard.systems.board.geometry import tile_name, tile_xy

_DRAG_THRESHOLD = 6  # Points that the pointer must travel before a click becomes a drag
_PLAIN_CAPTURES = ("move", "defeat")
_PREVIEW_WORDS = {"deflect": "Armour holds", "heal": "Heals", "armour": "Armour"}  # By the kind of event
_PICKER_ROW, _PICKER_WIDTH, _PICKER_HEIGHT = 6, 114, 144  # The most choices in a row, and the room for each


class MoveInput:
    """Turns clicks and drags into actions. It knows no rules: legal moves and previews come from the game."""

    def __init__(
        self, game: Game, view: BoardView, play: Callable[[Action], None], refuse: Callable[[str], None]
    ) -> None:
        self.game, self.view, self._play, self._refuse = game, view, play, refuse
        self.piece: Unit | None = None  # The selected piece
        self.promotions: list[Action] = []  # The choices in the promotion picker, while it is open
        self.hint: Action | None = None
        self._moves: dict[Cell, list[Action]] = {}  # The selected piece's actions, by target
        self._previews: dict[Action, list[Event]] = {}
        self._odds: dict[Cell, float] = {}  # The chance of winning the duel that a move there would start
        self._on_red: dict[Action, bool] = {}  # Whether each action leaves the king on a red tile
        self.pressed: Point | None = None  # Where the button went down, while it is held
        self._was_selected = False  # Whether the pressed piece was already selected, so that this click deselects it

    def clear(self) -> bool:
        """Clear the selection. Return whether a piece was selected."""
        had_selection = self.piece is not None
        self.view.drop_piece()
        self.piece = None
        self.promotions = []
        self._moves, self._previews, self._odds, self._on_red = {}, {}, {}, {}
        self.pressed = None
        return had_selection

    def choices(self) -> list[Cell]:
        """Return the tiles worth clicking: the selected piece's targets, or else the pieces that can move."""
        if self.piece or self._moves:
            return list(self._moves)
        actions = self.game.legal_actions()
        return list(
            {tile_xy(action.source) for action in actions if action.source and not (action.spell or action.mod_action)}
        )

    def press(self, point: Point) -> None:
        """Select the player's piece under `point`, or else move the selected piece there."""
        cell = self.view.camera.cell(point)
        unit = self.view.scene.occupants.get(cell) if cell else None
        # In Chess960 a king castles onto its own rook.
        if unit and unit.side == self.game.to_move and unit.hp is None and cell not in self._moves:
            self._was_selected = unit == self.piece
            self.pick_up(unit)
            self.pressed = point
        else:
            self._put_down(cell)

    def pick_up(self, unit: Unit) -> None:
        """Select a piece, and look up its moves and their duel odds."""
        self.clear()
        self.piece = unit
        for action in self.game.legal_actions(unit.tile):
            if action.target and action.spell in (None, "teleport") and not action.mod_action:
                self._moves.setdefault(tile_xy(action.target), []).append(action)
                if self.view.scene.stage.duels and (odds := self.game.odds(action)) is not None:
                    self._odds[tile_xy(action.target)] = odds

    def drag(self, point: Point) -> None:
        """Carry the pressed piece with the pointer, once that has moved far enough."""
        if self.piece and self.pressed:
            far = abs(point[0] - self.pressed[0]) + abs(point[1] - self.pressed[1]) > _DRAG_THRESHOLD
            if far or self.view.held is not None:
                self.view.carry(self.piece.id, point)

    def release(self, point: Point) -> None:
        """Drop a dragged piece on the tile under `point`. A second click on the selected piece deselects it."""
        if not (self.piece and self.pressed):
            return
        cell, self.pressed = self.view.camera.cell(point), None
        self.view.drop_piece()
        if cell != (self.piece.x, self.piece.y):
            self._put_down(cell)
        elif self._was_selected:
            self.clear()

    def promote(self, letter: str) -> bool:
        """Play the pending promotion to the piece with this capital letter. Return whether there is one."""
        action = next((action for action in self.promotions if action.letter == letter), None)
        if action:
            self._play(action)
        return bool(action)

    def _put_down(self, cell: Cell | None) -> None:
        """Play the selected piece's move to `cell`, or open the promotion picker, or say why the move is illegal."""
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
        """Return the selected piece's actions that target `cell`.

        Any tile of a large enemy counts, if the piece can hit that enemy on only one tile.
        """
        if cell is None:
            return []
        if cell in self._moves:
            return self._moves[cell]
        enemy = self.view.scene.occupants.get(cell)
        options = [self._moves[part] for part in enemy.cells if part in self._moves] if enemy else []
        return options[0] if len(options) == 1 else []

    def _preview(self, action: Action) -> list[Event]:
        """Return the events that an action would cause, cached until the selection is cleared."""
        if action not in self._previews:
            self._previews[action] = self.game.preview(action)
        return self._previews[action]

    def _leaves_king_on_red(self, action: Action) -> bool:
        """Return whether an action leaves the king on a red tile, cached until the selection is cleared."""
        if action not in self._on_red:
            self._on_red[action] = leaves_king_on_red(self.game, action)
        return self._on_red[action]

    # Drawing

    def draw_floor(self, canvas: Canvas, pointer: Point) -> None:
        """Highlight the selected piece, the hovered target and the captures, under the units."""
        camera = self.view.camera
        if self.piece:
            if self.piece.tile not in self.view.scene.highlighted:  # Do not paint over a red telegraph.
                canvas.fill(camera.rect(self.piece.x, self.piece.y), palette.BLUE, 0.6)
            if (cell := camera.cell(pointer)) in self._moves and cell:
                canvas.fill(camera.rect(*cell), palette.BLUE, 0.35)
            for cell in self._moves.keys() & self.view.scene.occupants.keys():
                canvas.fill(camera.rect(*cell), palette.GOLD, 0.75)
                canvas.frame(camera.rect(*cell), palette.BLUE, 0.06 * camera.tile)

    def draw_marks(self, canvas: Canvas, pointer: Point) -> None:
        """Draw the hint, the move dots or the hovered move's preview, and the duel odds, over the units."""
        view = self.view
        if self.piece:
            canvas.frame(view.camera.rect(self.piece.x, self.piece.y), palette.BLUE, 3)
        if self.hint:
            for name in filter(None, (self.hint.source, self.hint.target)):
                canvas.frame(view.camera.rect(*tile_xy(name)), palette.GREEN, 4)
        if self.hint and self.hint.source and self.hint.target:
            draw_tile_arrow(canvas, view.camera, self.hint.source, self.hint.target, palette.GREEN)
        aimed = self._aimed_at(view.camera.cell(pointer)) if not self.promotions else []
        previewed = bool(aimed) and self._draw_preview(canvas, self._preview(aimed[0]))
        if not previewed:
            self._draw_move_dots(canvas)
        for cell, actions in self._moves.items():
            if self._leaves_king_on_red(actions[0]):
                self._draw_king_warning(canvas, cell, is_aimed=actions is aimed)
        for cell, odds in self._odds.items():
            if odds >= 0.6:
                colour = palette.GREEN
            elif odds > 0.4:
                colour = palette.GOLD
            else:
                colour = palette.ROSE
            words = f"{odds:.0%} to win" if cell == view.camera.cell(pointer) else f"{odds:.0%}"
            draw_badge(canvas, view.camera, view.camera.point(cell[0] + 0.5, cell[1] + 0.16), words, colour)

    def _draw_king_warning(self, canvas: Canvas, cell: Cell, is_aimed: bool) -> None:
        """Mark a move that leaves the king on a red tile with a king on a red disc, and in words if it is aimed at."""
        camera, scene = self.view.camera, self.view.scene
        x, y = (cell[0] + 0.78, cell[1] + 0.78) if cell in scene.occupants else cell_centre(cell)
        spot = Rect.around(camera.point(x, y), 0.46 * camera.tile)
        canvas.disc(spot.centre, 1.14 * spot.width, palette.INK)
        canvas.disc(spot.centre, spot.width, palette.RED)
        canvas.picture(assets.piece_sprite("king", self.game.to_move or "white"), spot.inset(0.08 * spot.width))
        if is_aimed:
            draw_badge(canvas, camera, camera.point(cell[0] + 0.5, cell[1] + 0.14), "King on red", palette.RED, 0.22)

    def _draw_move_dots(self, canvas: Canvas) -> None:
        """Mark each empty target with a dot, or with a danger icon if it is a hazard or an attack is aimed there."""
        scene, camera = self.view.scene, self.view.camera
        for cell in self._moves:
            if cell in scene.occupants:
                continue
            centre = camera.point(*cell_centre(cell))
            terrain = scene.stage.terrain.get(scene.stage.terrain_at.get(cell, ""))
            if tile_name(*cell) in scene.highlighted or (terrain and terrain.hazard):
                canvas.picture("icon-danger", Rect.around(centre, 0.42 * camera.tile))
            else:
                canvas.disc(centre, 0.3 * camera.tile, palette.INK, 0.75)
                canvas.disc(centre, 0.22 * camera.tile, palette.BLUE)

    def _draw_preview(self, canvas: Canvas, events: list[Event]) -> bool:
        """Show what a move would set off, and where a hit would leave both units. Return False for a plain move."""
        view, has_effects = self.view, self._draw_side_effects(canvas, events)
        hit = next((event for event in events if (event.kind, event.cause) == ("hit", "move")), None)
        if not (self.piece and hit and hit.unit is not None and hit.target):
            return has_effects
        # The first event of each kind: the piece's own move, and whatever happens to the enemy
        found = {e.kind: e for e in reversed(events) if e.unit == (self.piece.id if e.kind == "move" else hit.unit)}
        enemy, struck = view.scene.units[hit.unit], tile_xy(hit.target)
        words = "Kill" if "death" in found else "Blocked"
        landing = self.piece.x, self.piece.y
        if (push := found.get("knockback")) and push.target:
            x, y = tile_xy(push.target)
            words, moved = "Push", replace(enemy, x=x, y=y)
            canvas.frame(view.camera.rect(x, y, enemy.width, enemy.height), palette.GOLD, 3)
            view.ghost(canvas, enemy, (x, y), 0.55)
            draw_arrow(canvas, view.camera, _centre(enemy), _centre(moved), palette.GOLD)
        if (move := found.get("move")) and move.target:
            landing = tile_xy(move.target)
            if landing != struck:
                view.ghost(canvas, self.piece, landing, 0.6)
        canvas.frame(view.camera.rect(*landing), palette.BLUE, 3)
        label = view.camera.point(_centre(enemy)[0], enemy.y + 0.48)
        draw_badge(canvas, view.camera, label, words, palette.GOLD)
        if is_struck(view.scene, tile_name(*landing), events):
            draw_badge(
                canvas,
                view.camera,
                view.camera.point(landing[0] + 0.5, landing[1] + 0.8),
                "Ends on red",
                palette.RED,
                0.22,
            )
        return True

    def _draw_side_effects(self, canvas: Canvas, events: list[Event]) -> bool:
        """Show who would slide, and whom blasts, spells and terrain would hurt. Return whether there is any."""
        view, camera, units = self.view, self.view.camera, self.view.scene.units
        dying = {event.unit for event in events if event.kind == "death"}
        is_blast = any(event.kind == "blast" for event in events)
        struck = {event.unit for event in events if (event.kind, event.cause) == ("hit", "move")}
        has_effects = False
        for event in events:
            unit = units.get(-1 if event.unit is None else event.unit)
            if event.kind == "unforeseen" and event.source:
                x, y = tile_xy(event.source)
                draw_badge(canvas, camera, camera.point(x + 0.82, y + 0.18), "?", palette.STEEL)
            if event.kind == "slide" and unit and event.source and event.target:
                view.ghost(canvas, unit, tile_xy(event.target), 0.55)
                draw_tile_arrow(canvas, camera, event.source, event.target, palette.STEEL)
            elif event.kind in ("capture", "death") and event.cause == "terrain" and event.source:
                self._draw_skull(canvas, tile_xy(event.source), event.side)
            elif event.kind == "capture" and event.source and (is_blast or event.cause not in _PLAIN_CAPTURES):
                self._draw_skull(canvas, (unit.x, unit.y) if unit else tile_xy(event.source), event.side)
            elif event.kind == "hit" and unit and unit.id not in struck:
                words = "Kill" if unit.id in dying else f"-{max(1, (unit.hp or 0) - (event.hp or 0))} HP"
                draw_badge(canvas, camera, camera.point(*_centre(unit)), words, palette.GOLD)
            elif event.kind in _PREVIEW_WORDS and unit and unit.id not in struck:
                draw_badge(canvas, camera, camera.point(*_centre(unit)), _PREVIEW_WORDS[event.kind], palette.STEEL)
            else:
                continue
            has_effects = True
        return has_effects

    def _draw_skull(self, canvas: Canvas, cell: Cell, side: str | None) -> None:
        """Mark a unit that would die. The mark is red if the unit is the player's own."""
        spot = Rect.around(self.view.camera.rect(*cell).centre, 0.52 * self.view.camera.tile)
        canvas.disc(spot.centre, 1.25 * spot.width, palette.RED if side == self.game.to_move else palette.INK, 0.9)
        canvas.picture("icon-skull", spot.inset(0.08 * spot.width))

    def draw_picker(self, ui: Ui) -> None:
        """Draw the promotion picker, if it is open."""
        if not self.promotions:
            return
        ui.begin_modal(0.45)
        ui.buttons.append((ui.whole, Button("Cancel", self.clear)))
        count, stage = len(self.promotions), self.view.scene.stage
        columns = max(min(count, _PICKER_ROW), -(-count // 4))
        size = max(300, 42 + columns * _PICKER_WIDTH), 82 + -(-count // columns) * _PICKER_HEIGHT
        area = ui.card(Rect.around(self.view.camera.port.centre, *size).clamped_to(ui.whole))
        ui.text("Promote your pawn", (area.centre[0], area.y + 8), 24, weight="Bold", align=0.5)
        for place, action in enumerate(self.promotions):
            kind, (row, column) = action.promotion or "", divmod(place, columns)
            line = Rect(area.x, area.y + 40 + row * _PICKER_HEIGHT, area.width, _PICKER_HEIGHT - 10)
            rect = line.columns(columns, 10)[column]
            ui.button_background(rect, Button(kind.title(), partial(self._play, action), primary=kind == "queen"))
            ui.picture(
                assets.kind_sprite(kind, self.game.to_move, stage), Rect.around((rect.centre[0], rect.y + 54), 92)
            )
            words = f"{kind.title()} ({ui.key_label(action.letter)})"
            ui.text(words, (rect.centre[0], rect.bottom - 18), 15, align=0.5, room=rect.width)


def _centre(unit: Unit) -> Point:
    """Return the centre of the tiles that the unit covers."""
    return unit.x + unit.width / 2, unit.y + unit.height / 2
