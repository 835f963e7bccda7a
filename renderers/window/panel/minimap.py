"""The minimap of a board that is too large for the window."""

import numpy as np
from PIL import Image, ImageStat

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.board.camera import Camera
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.scenarios.view import Scene
from rogueboard.systems.board.geometry import tile_xy

# Of walls, mechanics' marked tiles, foes, other pieces and red tiles
_COLOURS = palette.NIGHT, palette.GOLD, palette.GREEN, palette.WHITE, palette.RED


class Minimap:
    """Draws the whole board small, with a frame round the part that the camera shows."""

    def __init__(self, camera: Camera) -> None:
        self.camera = camera
        self._scene: Scene | None = None
        self._key = object()
        self.rect = Rect(0, 0, 1, 1)

    def contains(self, point: Point) -> bool:
        """Return whether the minimap is in use and the point is on it."""
        return self.camera.scrolls and self.rect.contains(point)

    def steer(self, point: Point) -> None:
        """Centre the camera on the tile that is at this point of the minimap."""
        camera, rect = self.camera, self.rect
        camera.look_at(
            (point[0] - rect.x) / rect.width * camera.files, (rect.bottom - point[1]) / rect.height * camera.ranks
        )

    def draw(self, canvas: Canvas, scene: Scene, room: Rect) -> None:
        """Draw the whole board in miniature, fitted to `room`."""
        camera = self.camera
        tile = min(room.width / camera.files, room.height / camera.ranks)
        rect = self.rect = Rect.around(room.centre, max(16, camera.files * tile), max(16, camera.ranks * tile))
        if scene is not self._scene:
            self._scene, self._key = scene, object()
        size, colours = canvas.pixels(rect)[2:], tuple(map(canvas.shade, _COLOURS))
        canvas.box(room.inset(-8), palette.NIGHT)
        canvas.put(
            canvas.sprite_batch.texture_region((self._key, size, colours), lambda: _picture(scene, size, colours)), rect
        )
        files, ranks = camera.seen()
        across, up = rect.width / camera.files, rect.height / camera.ranks
        view = Rect(rect.x + files.start * across, rect.bottom - ranks.stop * up, len(files) * across, len(ranks) * up)
        canvas.frame(view, palette.GOLD, 2)


def _picture(scene: Scene, size: tuple[int, int], shades: tuple[palette.Colour, ...]) -> Image.Image:
    """Return an image of the terrain, walls, enemies, pieces and highlighted tiles, in those `shades`."""
    colours = np.full((scene.stage.height, scene.stage.width, 3), palette.RAISED, np.uint8)
    enemies = [cell for cell, unit in scene.occupants.items() if unit.side == "black"]
    pieces = [cell for cell, unit in scene.occupants.items() if unit.side != "black"]
    marked, red = ([tile_xy(name) for name in names] for names in (scene.marked_tiles, scene.highlighted))
    layers = list(zip((scene.stage.walls, marked, enemies, pieces, red), shades, strict=True))
    for key, terrain in scene.stage.terrain.items():
        layers.insert(1, (terrain.tiles, _main_colour(assets.terrain_sprite(key, terrain))))
    for cells, colour in layers:
        files, ranks = np.array(cells, np.intp).reshape(-1, 2).T
        colours[ranks, files] = colour
    return Image.fromarray(colours[::-1]).resize(size, Image.Resampling.BOX).convert("RGBA")


def _main_colour(sprite: str) -> palette.Colour:
    """Return the median colour of a sprite."""
    red, green, blue, _ = ImageStat.Stat(assets.render_sprite(sprite, 8, 8)).median
    return red, green, blue
