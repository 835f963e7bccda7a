"""What playing and watching share: the board, its camera, and the panel beside it."""

from collections.abc import Sequence, Set

from rogueboard.renderers import palette
from rogueboard.renderers.window import panel
from rogueboard.renderers.window.board import BoardView
from rogueboard.renderers.window.canvas import Canvas
from rogueboard.renderers.window.minimap import Minimap
from rogueboard.renderers.window.rects import Point, Rect
from rogueboard.renderers.window.screen import Host, Screen
from rogueboard.renderers.window.widgets import Button, Ui
from rogueboard.scenarios.scene import Event, Scene, Unit

_ARROWS = {"LEFT": (1, 0), "RIGHT": (-1, 0), "UP": (0, 1), "DOWN": (0, -1)}
_ZOOM_KEYS = {"EQUAL": 1, "PLUS": 1, "NUM_ADD": 1, "MINUS": -1, "NUM_SUBTRACT": -1}
_PAN_SPEED, _ZOOM = 900, 1.2


class Table(Screen):
    breathes = True

    def __init__(self, host: Host, scene: Scene) -> None:
        super().__init__(host)
        self.view, self.panel = BoardView(scene, host.speaker.play), panel.Panel()
        self.minimap = Minimap(self.view.camera)
        self._steering = False

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        self.view.show(scene, events)
        self.panel.note(scene.status.turn, events)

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
        enemy = self._enemy_at(pointer)

        def under(canvas: Canvas) -> None:
            if enemy and not self.aiming:
                reach = self.view.scene.stage.enemies[enemy.kind].reach
                site = self.view.camera.rect(enemy.x, enemy.y, enemy.width, enemy.height).inset(
                    -reach * self.view.camera.tile
                )
                canvas.fill(site, palette.AMBER, 0.2)
                canvas.frame(site, palette.AMBER, 2)
            self.draw_floor(canvas, pointer)

        room = Rect(0, 0, ui.whole.width - panel.WIDTH, ui.whole.height).inset(12)
        self.view.draw(ui, room, under, lambda canvas: self.draw_marks(canvas, pointer))
        self.panel.draw(ui, self.view.scene, enemy, self.minimap, buttons, footer)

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

    def _enemy_at(self, point: Point) -> Unit | None:
        cell = self.view.camera.cell(point)
        unit = self.view.scene.occupants.get(cell) if cell and not self.view.performing else None
        return unit if unit and unit.hp is not None else None
