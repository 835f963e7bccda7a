"""What playing and watching share: the board, its camera, and the panel beside it."""

from collections.abc import Sequence, Set

from rogueboard.renderers import palette
from rogueboard.renderers.window import omens, panel
from rogueboard.renderers.window.board import BoardView
from rogueboard.renderers.window.canvas import Canvas
from rogueboard.renderers.window.chess_panel import ChessPanel
from rogueboard.renderers.window.enemy_panel import EnemyPanel
from rogueboard.renderers.window.minimap import Minimap
from rogueboard.renderers.window.rects import Point, Rect
from rogueboard.renderers.window.screen import Host, Screen
from rogueboard.renderers.window.spell_panel import SpellPanel
from rogueboard.renderers.window.widgets import Button, Ui
from rogueboard.scenarios.narrator import hero
from rogueboard.scenarios.scene import Scene, Unit

_ARROWS = {"LEFT": (1, 0), "RIGHT": (-1, 0), "UP": (0, 1), "DOWN": (0, -1)}
_ZOOM_KEYS = {"EQUAL": 1, "PLUS": 1, "NUM_ADD": 1, "MINUS": -1, "NUM_SUBTRACT": -1}
_PAN_SPEED, _ZOOM = 900, 1.2


class Table(Screen):
    breathes = True

    def __init__(self, host: Host, scene: Scene) -> None:
        super().__init__(host)
        self.view, self.stage = BoardView(scene, host.speaker.play), scene.stage
        chess = SpellPanel if scene.stage.abilities or len(scene.stage.players) > 2 else ChessPanel
        self.panel = chess(self.view, self.look_at) if scene.stage.is_chess else EnemyPanel()
        self.view.camera.flipped = hero(scene.stage) == "black"
        self.minimap = Minimap(self.view.camera)
        self._steering = False

    def look_at(self, step: int) -> None:
        raise NotImplementedError

    def flip(self) -> None:
        self.view.camera.flipped ^= True

    def flip_buttons(self) -> list[Button]:
        return [Button("Flip the board", self.flip, "flip", "F")] if self.view.scene.stage.is_chess else []

    @property
    def aiming(self) -> bool:
        """Whether the pointer is choosing a move, so that an enemy's reach would only be in the way."""
        return False

    def draw_floor(self, canvas: Canvas, pointer: Point) -> None:
        pass

    def draw_marks(self, canvas: Canvas, pointer: Point) -> None:
        pass

    def draw_table(self, ui: Ui, buttons: Sequence[Button], footer: str) -> None:
        pointer = (-1, -1) if self.host.covered else ui.pointer
        unit = self._unit_at(pointer)
        enemy = unit if unit and unit.hp is not None else None

        def under(canvas: Canvas) -> None:
            if enemy and not self.aiming:
                reach = self.view.scene.stage.enemies[enemy.kind].reach
                site = self.view.camera.rect(enemy.x, enemy.y, enemy.width, enemy.height).inset(
                    -reach * self.view.camera.tile
                )
                canvas.fill(site, palette.AMBER, 0.2)
                canvas.frame(site, palette.AMBER, 2)
            if unit and "shielded" in unit.marks:
                omens.draw_blast_area(canvas, self.view.camera, self.view.scene, unit)
            self.draw_floor(canvas, pointer)

        room = Rect(0, 0, ui.whole.width - panel.WIDTH, ui.whole.height).inset(12)
        self.view.draw(ui, room, under, lambda canvas: self.draw_marks(canvas, pointer))
        self.panel.draw(
            ui, self.view.scene, unit if self.view.scene.stage.is_chess else enemy, self.minimap, buttons, footer
        )

    def update(self, seconds: float, keys: Set[str]) -> bool:
        pushes = [_ARROWS[key] for key in keys if key in _ARROWS]
        for dx, dy in pushes:
            self.view.camera.pan(dx * _PAN_SPEED * seconds, dy * _PAN_SPEED * seconds)
        return self.view.update(seconds) or bool(pushes)

    def key(self, name: str, command: bool) -> None:
        camera = self.view.camera
        if name in _ZOOM_KEYS:
            camera.magnify(_ZOOM ** _ZOOM_KEYS[name], camera.port.centre)
        elif name in ("PAGEUP", "PAGEDOWN"):
            self.panel.scroll(5 if name == "PAGEUP" else -5)

    def press(self, point: Point, main: bool) -> None:
        self._steering = main and self.minimap.holds(point)
        if self._steering:
            self.minimap.steer(point)

    def drag(self, point: Point, motion: Point, main: bool) -> None:
        if self._steering:
            self.minimap.steer(point)
        else:
            self.view.camera.pan(*motion)

    def scroll(self, point: Point, notches: Point) -> None:
        camera = self.view.camera
        if self.panel.log.holds(point):
            self.panel.scroll(notches[1])
        elif camera.room.holds(point):
            camera.pan(-40 * notches[0], 0)
            camera.magnify(_ZOOM ** notches[1], point)

    def _unit_at(self, point: Point) -> Unit | None:
        cell = self.view.camera.cell(point)
        return self.view.scene.occupants.get(cell) if cell and not self.view.performing else None
