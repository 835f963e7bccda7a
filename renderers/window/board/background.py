"""The board's static background: the backdrop, the frame with its coordinates, floor, walls and terrain."""

from functools import partial

from PIL import Image

from rogueboard.renderers import assets, board_art, palette
from rogueboard.renderers.window.board.camera import Camera
from rogueboard.renderers.window.drawing.canvas import Canvas, bake_box
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.textures import TextureRegion
from rogueboard.scenarios.view import BoardInfo
from rogueboard.systems.board.geometry import file_name

BORDER = 26  # The width of the frame that holds the coordinates

_RIM = 3
_PLAIN_DARK, _PLAIN_LIGHT = (104, 114, 128), (169, 178, 184)


class BoardBackground:
    """Draws everything under the overlays and units."""

    def __init__(self, stage: BoardInfo, camera: Camera) -> None:
        self.stage, self.camera, self._ground = stage, camera, board_art.ground_sprites(stage)
        self._cache_key = object()  # Identifies the cached background without keeping this object alive
        self._floor_key = stage.theme, *stage.scenery.items()

    def draw_background(self, canvas: Canvas, area: Rect) -> None:
        """Draw the backdrop, and the board too unless it scrolls.

        They are cached as one image, which is fast to copy even with software OpenGL.
        """
        stage, camera, size = self.stage, self.camera, canvas.pixels(canvas.whole)[2:]
        port, flipped = None if camera.scrolls else canvas.pixels(camera.port), camera.flipped
        frame, rim = (canvas.pixels(camera.port.inset(-margin)) for margin in (BORDER, _RIM))
        across, tile, radius = canvas.pixels(area)[2], round(camera.tile * canvas.scale), round(BORDER * canvas.scale)

        def make() -> Image.Image:
            image = assets.pad_with_panel(board_art.board_backdrop(stage, max(1, across), size[1]), size)
            if port:
                if board_art.has_frame(stage):
                    board_art.paste_frame(image, stage, frame, radius)
                else:
                    bake_box(image, frame, palette.PANEL, radius)
                bake_box(image, rim, palette.INK, 0)
                image.paste(board_art.board_image(stage, tile, flipped), port[:2])
            return image

        if not canvas.sprite_batch.blit_background(self._cache_key, (size, port, flipped), make):
            canvas.fill(canvas.whole._replace(x=area.right), palette.PANEL)
            if port:
                self.draw_board(canvas)

    def draw_board(self, canvas: Canvas) -> None:
        """Draw the frame and the ground directly. A board that scrolls or shakes cannot use the cached image."""
        camera, block = self.camera, board_art.FLOOR_BLOCK
        if camera.scrolls or not board_art.has_frame(self.stage):  # A theme's frame is in the cached image.
            canvas.box(camera.port.inset(-BORDER), palette.PANEL, radius=BORDER, hollow=True)
        canvas.frame(camera.port.inset(-_RIM), palette.INK, _RIM)
        files, ranks = camera.seen()
        with canvas.clipped(camera.port):
            floor = self.floor_region(canvas)
            if not floor.texture:
                self._draw_plain_floor(canvas)
            for y in range(ranks.start // block * block, ranks.stop, block):
                for x in range(files.start // block * block, files.stop, block):
                    canvas.put(floor, camera.rect(x, y, block, block))
            if self._ground:
                for cell in self._ground.keys() & ((x, y) for y in ranks for x in files):
                    canvas.put(canvas.art(self._ground[cell], camera.tile, camera.tile), camera.rect(*cell))

    def floor_region(self, canvas: Canvas) -> TextureRegion:
        """Return the texture of a block of the floor, which is blank until another thread has made it."""
        pixels = round(self.camera.tile * canvas.scale)
        size, make = (board_art.FLOOR_BLOCK * pixels,) * 2, partial(board_art.floor_image, self.stage, pixels)
        return canvas.sprite_batch.picture_region(self._floor_key, size, make, is_slow=True)

    def _draw_plain_floor(self, canvas: Canvas) -> None:
        """Draw the tiles in two flat colours, for the moment that the floor's picture takes."""
        files, ranks = self.camera.seen()
        canvas.fill(self.camera.port, _PLAIN_DARK)
        for y in ranks:
            for x in files[(files.start + y + 1) % 2 :: 2]:
                canvas.fill(self.camera.rect(x, y), _PLAIN_LIGHT)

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
