"""The board's static background: the backdrop, the frame with its coordinates, floor, walls and terrain."""

from PIL import Image

from rogueboard.renderers import assets, board_art, palette
from rogueboard.renderers.window.board.camera import Camera
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.scenarios.view import BoardInfo
from rogueboard.systems.board.geometry import file_name

BORDER = 26  # The width of the frame that holds the coordinates

_RIM = 3


class BoardBackground:
    """Draws everything under the overlays and units."""

    def __init__(self, stage: BoardInfo, camera: Camera) -> None:
        self.stage, self.camera, self._ground = stage, camera, board_art.ground_sprites(stage)
        self._cache_key = object()  # Identifies the cached background without keeping this object alive

    def draw_background(self, canvas: Canvas, area: Rect) -> None:
        """Draw the backdrop, and the board too unless it scrolls.

        They are cached as one image, which is fast to copy even with software OpenGL.
        """
        camera, size = self.camera, canvas.pixels(canvas.whole)[2:]
        port = None if camera.scrolls else canvas.pixels(camera.port)

        def make() -> Image.Image:
            backdrop = board_art.board_backdrop(self.stage, max(1, canvas.pixels(area)[2]), size[1])
            image = assets.pad_with_panel(backdrop, size)
            if port:
                canvas.bake_box(image, camera.port.inset(-BORDER), palette.PANEL, BORDER)
                canvas.bake_box(image, camera.port.inset(-_RIM), palette.INK, 0)
                image.paste(
                    board_art.board_image(self.stage, round(camera.tile * canvas.scale), camera.flipped), port[:2]
                )
            return image

        canvas.sprite_batch.blit_background((self._cache_key, size, port, camera.flipped), make)

    def draw_board(self, canvas: Canvas) -> None:
        """Draw the frame and the ground directly. A board that scrolls or shakes cannot use the cached image."""
        camera, block = self.camera, board_art.FLOOR_BLOCK
        canvas.box(camera.port.inset(-BORDER), palette.PANEL, radius=BORDER, hollow=True)
        canvas.frame(camera.port.inset(-_RIM), palette.INK, _RIM)
        (files, ranks), pixels = camera.seen(), round(camera.tile * canvas.scale)
        with canvas.clipped(camera.port):
            floor = canvas.sprite_batch.texture_region(
                (self._cache_key, pixels), lambda: board_art.floor_image(self.stage, pixels)
            )
            for y in range(ranks.start // block * block, ranks.stop, block):
                for x in range(files.start // block * block, files.stop, block):
                    canvas.put(floor, camera.rect(x, y, block, block))
            if self._ground:
                for cell in self._ground.keys() & ((x, y) for y in ranks for x in files):
                    canvas.put(canvas.art(self._ground[cell], camera.tile, camera.tile), camera.rect(*cell))

    def draw_coordinates(self, canvas: Canvas) -> None:
        """Draw the labels of the visible files and ranks."""
        camera, port = self.camera, self.camera.port
        files, ranks = camera.seen()
        for x in files:
            if port.x < (across := camera.point(x + 0.5, 0)[0]) < port.right:
                canvas.text(file_name(x), (across, port.bottom + 13), 13, palette.MUTED, "SemiBold", 0.5)
        for y in ranks:
            if port.y < (down := camera.point(0, y + 0.5)[1]) < port.bottom:
                canvas.text(str(y + 1), (port.x - 14, down), 13 if y < 99 else 11, palette.MUTED, "SemiBold", 0.5)
