"""The base of the board screens: the board with its camera and cursor, and the side panel."""

from collections.abc import Sequence, Set
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.board.cursor import ARROWS, Cell, Cursor
from rogueboard.renderers.window.board.overlays import cheat_overlay
from rogueboard.renderers.window.board.overlays.shapes import Shapes
from rogueboard.renderers.window.board.view import BoardView
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.music import board_track
from rogueboard.renderers.window.panel import death_recap
from rogueboard.renderers.window.panel.info_card import InfoCard
from rogueboard.renderers.window.panel.minimap import Minimap
from rogueboard.renderers.window.panel.side_panel import PANEL_WIDTH, SidePanel
from rogueboard.renderers.window.screen import Screen, ScreenHost
from rogueboard.scenarios.text.messages import hero_side
from rogueboard.scenarios.view import Scene
from rogueboard.systems.board.geometry import tile_xy

_ZOOM_KEYS = {"EQUAL": 1, "PLUS": 1, "NUM_ADD": 1, "MINUS": -1, "NUM_SUBTRACT": -1}
_ZOOM_STEP = 1.2
_HOVER_DELAY = 0.35  # Delays a tile's plain info card, so that the log does not flicker under a passing pointer
_NOWHERE = -1, -1


class BoardScreen(Screen):
    """A screen that shows a board. It handles the cursor, panning, zooming, info cards and death recaps."""

    def __init__(self, host: ScreenHost, scene: Scene) -> None:
        super().__init__(host)
        self.view, self.stage = BoardView(scene, host.sound_player.play, host.profile), scene.stage
        self.music = board_track(scene.stage)
        camera, side = self.view.camera, hero_side(scene.stage) or "white"
        camera.flipped = side == "black"
        self.minimap = Minimap(camera)
        self.panel = SidePanel(self.view, self.minimap, self.look_at)
        own = sorted(scene.units.values(), key=lambda unit: (unit.side != side, unit.kind != "king"))
        self.cursor = Cursor(camera, (own[0].x, own[0].y) if own else (0, 0))
        self.shapes = Shapes(camera)
        self._steering = False  # Whether the mouse is dragging on the minimap
        self._ui: Ui | None = None  # The Ui of the last draw
        self._card_delay = 0.0
        self._mouse: Point = _NOWHERE
        # The info card, cached with the scene and the tile that it is for
        self._card: tuple[Scene, Cell | None, InfoCard | None] = scene, None, None

    def look_at(self, step: int) -> None:
        """Show the position after step number `step`."""
        raise NotImplementedError

    def exit_button(self) -> Button:
        """Return the button that leaves the screen. Esc triggers it too."""
        return Button("Menu", partial(self.host.open, LaunchRequest()), "menu", "Esc")

    def exit_screen(self) -> None:
        """Leave the screen, as pressing its exit button would."""
        if callback := self.exit_button().callback:
            callback()

    def flip(self) -> None:
        """Flip the board, so that it is seen from the other side."""
        self.view.camera.flipped = not self.view.camera.flipped

    def flip_buttons(self) -> list[Button]:
        """Return the flip button in a list, which is empty unless the game is chess."""
        return [Button("Flip the board", self.flip, "flip", "F")] if self.view.scene.stage.is_chess else []

    def show_death_recap(self) -> None:
        """Show the recap of the latest death. Each further call steps back to the death before."""
        self.view.skip_animation()
        dead, chosen = self.panel.fallen, self.panel.chosen
        if not dead:
            self.host.toast("Nobody has fallen yet.")
            return
        index = dead.index(chosen) if chosen and chosen in dead else 0
        self.panel.chosen = dead[index - 1]
        self.view.camera.reveal(*tile_xy(self.panel.chosen.tile))

    @property
    def aiming(self) -> bool:
        """Whether the player is choosing a target. A hovered enemy's reach is hidden meanwhile."""
        return False

    @property
    def casting(self) -> bool:
        """Whether a spell is being cast, in which case the panel keeps the spell bar visible."""
        return False

    def draw_floor(self, canvas: Canvas, pointer: Point) -> None:
        """Draw under the units. Subclasses may override this."""

    def draw_marks(self, canvas: Canvas, pointer: Point) -> None:
        """Draw over the units. Subclasses may override this."""

    def draw_board_and_panel(self, ui: Ui, buttons: Sequence[Button], footer: str, below: float = 0) -> None:
        """Draw the board with `below` points left free under it, and the side panel with these buttons and footer."""
        view, camera, cursor = self.view, self.view.camera, self.cursor
        if ui.pointer != self._mouse and self._ui:
            cursor.shown = False
        self._ui, self._mouse = ui, ui.pointer
        if self.host.dialog_is_open:
            pointer: Point = _NOWHERE
        else:
            pointer = cursor.point if cursor.shown else ui.pointer
        cell = None if view.is_animating else camera.cell(pointer)
        unit = view.scene.occupants.get(cell) if cell else None

        def under(canvas: Canvas) -> None:
            if unit and unit.hp is not None and not self.aiming:
                reach = view.scene.stage.enemies[unit.kind].reach
                reach_area = camera.rect(unit.x, unit.y, unit.width, unit.height).inset(-reach * camera.tile)
                canvas.fill(reach_area, palette.AMBER, 0.2)
                canvas.frame(reach_area, palette.AMBER, 2)
            if unit and "shielded" in unit.marks:
                cheat_overlay.draw_blast_area(canvas, camera, view.scene, unit)
            self.draw_floor(canvas, pointer)

        def over(canvas: Canvas) -> None:
            cursor.draw(canvas)
            self.draw_marks(canvas, pointer)
            self.shapes.draw(canvas, pointer)

        view.draw(ui, Rect(0, 0, ui.whole.width - PANEL_WIDTH, ui.whole.height - below), under, over)
        if self._card[0] is not view.scene or self._card[1] != cell:
            card = InfoCard.of_tile(view.scene, cell) if cell else None
            self._card = view.scene, cell, card
            plain = card and not (card.about.entries or (unit and unit.hp is not None))
            self._card_delay = _HOVER_DELAY if plain else 0
        if cursor.shown:  # While the keyboard is in use, a mouse left on the panel hovers nothing.
            ui.pointer = _NOWHERE
        hide_card = self._card_delay > 0 or (ui.focus and cursor.shown)
        self.panel.draw(ui, None if hide_card else self._card[2], buttons, footer, self.casting)
        ui.pointer = self._mouse
        with ui.clipped(camera.port):
            if self.panel.recap:
                death_recap.draw_recap(ui, view, self.panel.recap)
            elif self.panel.line:
                death_recap.highlight_event(ui, view, self.panel.line.events[0], arrow=True)

    def update(self, seconds: float, keys: Set[str]) -> bool:
        # A boss's taunts time out, so they need redraws even under reduced motion.
        self.animates_when_idle = not self.host.profile.reduced_motion or bool(self.view.scene.stage.boss)
        held = self.cursor.update(seconds, set() if self._ui and self._ui.modal else keys)
        waiting = self._card_delay > 0
        self._card_delay -= seconds
        return self.view.update(seconds) or held or waiting

    def key(self, name: str, command: bool) -> None:
        """Handle the keys that move the cursor, zoom, scroll the log and show the death recap."""
        camera = self.view.camera
        if name in ARROWS:
            self.cursor.push(name)
            self._focus_board()
        elif name == "N":
            self.cursor.hop(self.stops())
            self._focus_board()
        elif name == "W":
            self.show_death_recap()
        elif name in _ZOOM_KEYS:
            camera.zoom_by(
                _ZOOM_STEP ** _ZOOM_KEYS[name], self.cursor.point if self.cursor.shown else camera.port.centre
            )
        elif name in ("PAGEUP", "PAGEDOWN"):
            self.panel.sheet.scroll(2 if name == "PAGEUP" else -2)

    def stops(self) -> list[Cell]:
        """Return the tiles that the N key moves the cursor between."""
        return [(unit.x, unit.y) for unit in self.view.scene.units.values()]

    def clear_focus(self) -> bool:
        """Close the death recap and take the focus off any button. Return whether there was either."""
        had_focus = bool(self.panel.chosen or (self._ui and self._ui.focus))
        self._focus_board()
        return had_focus

    def _focus_board(self) -> None:
        """Close the death recap, and take the keyboard focus off any button."""
        self.panel.chosen = None
        if self._ui:
            self._ui.focus = ""

    def press(self, point: Point, main: bool) -> None:
        """Move the cursor to the clicked tile and remove the drawn shapes, or start steering by the minimap."""
        self.panel.chosen = None
        self.cursor.cell = self.view.camera.cell(point) or self.cursor.cell
        if main and self.view.camera.cell(point):
            self.shapes.clear()
        self._steering = main and self.minimap.contains(point)
        if self._steering:
            self.minimap.steer(point)

    def drag(self, point: Point, motion: Point, main: bool) -> None:
        """Pan the camera, directly or by the minimap."""
        if self._steering:
            self.minimap.steer(point)
        else:
            self.view.camera.pan(*motion)

    def right_press(self, point: Point, modifiers: Set[str]) -> None:
        """Begin an arrow or a circle."""
        self.shapes.begin(point, modifiers)

    def right_drag(self, point: Point, motion: Point) -> None:
        """Do nothing, since the shape that is being drawn follows the pointer."""

    def right_release(self, point: Point) -> None:
        """Finish the arrow or the circle."""
        self.shapes.end(point)

    def scroll(self, point: Point, notches: Point) -> None:
        """Scroll the log, or zoom and pan the board, whichever is under the pointer."""
        camera = self.view.camera
        if self.panel.log.contains(point):
            self.panel.sheet.scroll(notches[1])
        elif camera.room.contains(point):
            camera.pan(-40 * notches[0], 0)
            camera.zoom_by(_ZOOM_STEP ** notches[1], point)
