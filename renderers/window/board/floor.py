"""What lies still under a game: the backdrop, the frame and its coordinates, the flagstones and the walls."""

from PIL import Image

from rogueboard.renderers import palette, pictures
from rogueboard.renderers.window.board.camera import Camera
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.scenarios.scene import Stage
from rogueboard.systems.board.geometry import file_name

BORDER = 26  # Room for the coordinates

_RIM = 3


class Floor:
    def __init__(self, stage: Stage, camera: Camera) -> None:
        self.stage, self.camera, self._walls = stage, camera, set(stage.walls)
        self._token = object()  # Names its wallpaper, and keeps nothing else alive

    def draw_wallpaper(self, canvas: Canvas, table: Rect) -> None:
        """The backdrop, and a board that does not scroll, are one picture: software OpenGL copies it in no time."""
        camera, size = self.camera, canvas.pixels(canvas.whole)[2:]
        port = None if camera.scrolls else canvas.pixels(camera.port)

        def make() -> Image.Image:
            around = pictures.surroundings(self.stage.theme, max(1, canvas.pixels(table)[2]), size[1])
            paper = pictures.beside_panel(around, size)
            if port:
                canvas.print_box(paper, camera.port.inset(-BORDER), palette.PANEL, BORDER)
                canvas.print_box(paper, camera.port.inset(-_RIM), palette.INK, 0)
                paper.paste(pictures.ground(self.stage, round(camera.tile * canvas.scale), camera.flipped), port[:2])
            return paper

        canvas.painter.wallpaper((self._token, size, port, camera.flipped), make)

    def draw_board(self, canvas: Canvas) -> None:
        """For one that scrolls or shakes."""
        camera, block, theme = self.camera, pictures.FLOOR_BLOCK, self.stage.theme
        canvas.box(camera.port.inset(-BORDER), palette.PANEL, radius=BORDER, hollow=True)
        canvas.frame(camera.port.inset(-_RIM), palette.INK, _RIM)
        (files, ranks), pixels = camera.seen(), round(camera.tile * canvas.scale)
        with canvas.clipped(camera.port):
            stones = canvas.painter.stamp(("floor", theme, pixels), lambda: pictures.floor(pixels, theme))
            for y in range(ranks.start // block * block, ranks.stop, block):
                for x in range(files.start // block * block, files.stop, block):
                    canvas.put(stones, camera.rect(x, y, block, block))
            if self._walls:
                wall = canvas.art(pictures.themed("wall", theme), camera.tile, camera.tile)
                for cell in self._walls.intersection((x, y) for y in ranks for x in files):
                    canvas.put(wall, camera.rect(*cell))

    def draw_coordinates(self, canvas: Canvas) -> None:
        camera, port, (files, ranks) = self.camera, self.camera.port, self.camera.seen()
        for x in files:
            if port.x < (across := camera.point(x + 0.5, 0)[0]) < port.right:
                canvas.text(file_name(x), (across, port.bottom + 13), 13, palette.MUTED, "SemiBold", 0.5)
        for y in ranks:
            if port.y < (down := camera.point(0, y + 0.5)[1]) < port.bottom:
                canvas.text(str(y + 1), (port.x - 14, down), 13 if y < 99 else 11, palette.MUTED, "SemiBold", 0.5)
