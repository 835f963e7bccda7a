"""Draws a level's board in the editor: its ground, zones, units and goals, where pieces die, and its problems."""

from collections.abc import Iterable, Mapping, Set
from itertools import product

from PIL import Image

from rogueboard.renderers import assets, board_art, palette
from rogueboard.renderers.window.board.background import BORDER, BoardBackground
from rogueboard.renderers.window.board.camera import Camera
from rogueboard.renderers.window.drawing.canvas import bake_box
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Ui
from rogueboard.renderers.window.editor import brushes
from rogueboard.renderers.window.editor.model import EditorModel
from rogueboard.scenarios.editing.grid import Cell
from rogueboard.scenarios.editing.level import Group, Level

_OTHER_WAVE = 0.4  # The opacity of the enemies that arrive at another turn
_MAX_HEAT = 0.62
_RIM = 3


class EditorBoardView:
    """The board with its camera. What seldom changes is baked into the window's background."""

    def __init__(self, model: EditorModel) -> None:
        self.model, self.camera = model, Camera(model.level.grid.width, model.level.grid.height, (0, 0))
        self._background = BoardBackground(model.level.scenery, self.camera)
        self._backdrops: dict[object, Image.Image] = {}  # The last one, which a new size of board leaves as it is
        self._is_baked = False  # Whether the background has the floor
        self._seen: list[Cell] = []

    def draw_background(self, ui: Ui, stage: Rect, room: Rect) -> None:
        """Fit the board into `room`, and cover the window with the panels' colour, the backdrop and the floor."""
        level, camera = self.model.preview or self.model.level, self.camera
        scenery, size = level.scenery, ui.pixels(ui.whole)[2:]
        camera.files, camera.ranks = scenery.width, scenery.height
        camera.fit(room.inset(BORDER), ui.scale)
        looks = scenery.theme, tuple(scenery.scenery.items())
        if looks != (self._background.stage.theme, tuple(self._background.stage.scenery.items())):
            self._background = BoardBackground(scenery, camera)
        port = ui.pixels(camera.port) if not camera.scrolls else None

        frame, rim = (ui.pixels(camera.port.inset(-margin)) for margin in (BORDER, _RIM))
        (x, y, width, height), tile, radius = ui.pixels(stage), round(camera.tile * ui.scale), round(BORDER * ui.scale)
        backdrops = self._backdrops

        def make() -> Image.Image:
            if not (backdrop := backdrops.get(key := (looks, width, height))):
                backdrops.clear()
                backdrop = backdrops[key] = board_art.board_backdrop(scenery, max(1, width), max(1, height))
            image = Image.new("RGBA", size, palette.PANEL)
            image.paste(backdrop, (x, y))
            if port:
                bake_box(image, frame, palette.PANEL, radius)
                bake_box(image, rim, palette.INK, 0)
                image.paste(board_art.board_image(scenery, tile), port[:2])
            return image

        is_ready = ui.sprite_batch.blit_background("editor", (looks, size, port, camera.files, camera.ranks), make)
        self._is_baked = is_ready and port is not None

    def draw(self, ui: Ui) -> None:
        """Draw everything on the board. If it scrolls, the caller clips this to the camera's port."""
        model, camera = self.model, self.camera
        level = model.preview or model.level
        self._seen = [(x, y) for y, x in product(*reversed(camera.seen()))]
        self._draw_ground(ui, level)
        if model.shows_deaths and model.verdict.scenario and not model.preview:
            self._draw_deaths(ui, model.earlier_figures.deaths)
        in_wave = [group for group in level.groups if group.turn == model.wave and group.count]
        for area in {group.area for group in in_wave if not group.is_exact}:
            self.outline(ui, area, palette.PURPLE, 0, 3)
        if model.group and not model.preview:
            self.outline(ui, model.group.area, palette.GOLD, 0.18, 3)
        self._draw_units(ui, level)
        self.outline(ui, model.pointed, palette.WHITE, 0.2, 3)
        for problem in () if model.preview else model.verdict.problems:
            self.outline(ui, problem.cells, palette.AMBER if problem.is_warning else palette.RED, 0.2, 4)
            if problem.cells:
                corner = camera.rect(*max(problem.cells, key=lambda cell: cell[::-1]))
                self._draw_tag(
                    ui, (corner.right - 14, corner.y + 14), "!", palette.AMBER if problem.is_warning else palette.ROSE
                )

    def draw_frame(self, ui: Ui) -> None:
        """Draw the coordinates, and the floor unless it is in the background."""
        if not self._is_baked:
            self._background.draw_board(ui)
        self._background.draw_coordinates(ui)

    def outline(self, ui: Ui, cells: Set[Cell], colour: palette.Colour, tint: float, thickness: float) -> None:
        """Tint a set of tiles, and draw a line round it."""
        for x, y in filter(cells.__contains__, self._seen) if len(cells) > len(self._seen) else cells:
            rect = self.camera.rect(x, y)
            if tint:
                ui.fill(rect, colour, tint)
            if (x - 1, y) not in cells:
                ui.fill(rect._replace(width=thickness), colour)
            if (x + 1, y) not in cells:
                ui.fill(rect._replace(x=rect.right - thickness, width=thickness), colour)
            if (x, y + 1) not in cells:
                ui.fill(rect._replace(height=thickness), colour)
            if (x, y - 1) not in cells:
                ui.fill(rect._replace(y=rect.bottom - thickness, height=thickness), colour)

    def _draw_ground(self, ui: Ui, level: Level) -> None:
        sprites = {name: brushes.terrain_sprite(level, name) for name in level.terrain}
        wall = board_art.wall_sprite(level.scenery)
        for cell in self._seen:
            if cell in level.walls:
                ui.picture(wall, self.camera.rect(*cell))
            elif cell in level.terrain_at:
                ui.picture(sprites[level.terrain_at[cell]], self.camera.rect(*cell))
            if cell in level.reach:
                ui.picture("goal", self.camera.rect(*cell))

    def _draw_deaths(self, ui: Ui, deaths: Mapping[Cell, float]) -> None:
        """Tint each tile by the pieces that die on it, against the deadliest."""
        most = max([0.05, *deaths.values()])
        for cell in self._seen:
            if (share := deaths.get(cell, 0) / most) > 0.05:
                ui.fill(self.camera.rect(*cell).inset(0.05 * self.camera.tile), palette.RED, _MAX_HEAT * share**0.7)

    def _draw_units(self, ui: Ui, level: Level) -> None:
        """Draw the pieces, and the enemies with those of the chosen wave on top."""
        enemies: dict[tuple[int, Cell], Group] = {}
        for cell in self._seen:
            enemies |= {(group.number, place): group for group, place in level.occupants.get(cell, ())}
            if cell in level.pieces:
                ui.picture(brushes.piece_sprite(level, level.pieces[cell]), self.camera.rect(*cell))
            elif cell in level.strays:
                ui.text(
                    level.strays[cell], self.camera.rect(*cell).centre, self.camera.tile / 2, palette.INK, "Black", 0.5
                )
            if cell in level.protect:
                ui.picture("badge-protected", self.camera.rect(*cell))
        for (_, place), group in sorted(enemies.items(), key=lambda entry: entry[1].turn == self.model.wave):
            self._draw_enemy(ui, level, group, place)

    def _draw_enemy(self, ui: Ui, level: Level, group: Group, place: Cell) -> None:
        """Draw an enemy with its hit points, a die if its tile is random, and its turn if it comes later."""
        camera, (sprite, hue) = self.camera, brushes.enemy_sprite(level, group.enemy)
        rect, is_chosen = camera.rect(*place, *group.size), group.turn == self.model.wave
        ui.picture(sprite, rect, alpha=1 if is_chosen else _OTHER_WAVE, hue=hue)
        if group.enemy == level.target:
            ui.picture("badge-target", camera.rect(place[0], place[1] + group.size[1] - 1))
        if not camera.is_roomy:
            return
        if is_chosen and not group.is_exact:
            ui.disc((rect.right - 11, rect.bottom - 11), 20, palette.INK, 0.85)
            ui.picture("icon-dice", Rect.around((rect.right - 11, rect.bottom - 11), 13), palette.PURPLE)
        if group.turn:
            self._draw_tag(ui, (rect.right - 12, rect.y + 12), str(group.turn), palette.PURPLE)
        if is_chosen and group.enemy in level.enemies:
            self._draw_tag(ui, (rect.x + 11, rect.bottom - 11), str(level.enemies[group.enemy].hp), palette.GREEN)

    @staticmethod
    def _draw_tag(ui: Ui, centre: tuple[float, float], words: str, colour: palette.Colour) -> None:
        rect = Rect.around(centre, max(17, ui.measure(words, 12, "Black") + 8), 17)
        ui.box(rect.inset(-1.5), palette.INK, radius=10)
        ui.box(rect, colour, radius=8.5)
        ui.text(words, centre, 12, palette.INK, "Black", 0.5)


def thumbnail(level: Level, tile: int) -> Image.Image:
    """Return a picture of a level's opening. It needs no OpenGL."""
    image = board_art.board_image(level.scenery, tile)

    def paste(cells: Iterable[Cell], sprite: str, hue: int = 0, size: tuple[int, int] = (1, 1)) -> None:
        for x, y in cells:
            picture = assets.render_sprite(sprite, size[0] * tile, size[1] * tile, hue)
            image.paste(picture, (x * tile, (level.grid.height - y - size[1]) * tile), picture)

    paste(level.walls, board_art.wall_sprite(level.scenery))
    for cell, name in level.terrain_at.items():
        paste([cell], brushes.terrain_sprite(level, name))
    paste(level.reach, "goal")
    for cell, letter in level.pieces.items():
        paste([cell], brushes.piece_sprite(level, letter))
    for group in level.groups:
        paste(() if group.turn else group.places, *brushes.enemy_sprite(level, group.enemy), group.size)
    return image.convert("RGBA")
