"""Arrows and badges, for any overlay to draw on the board."""

import math

from rogueboard.renderers import palette
from rogueboard.renderers.window.board.camera import Camera
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, Rect, cell_centre, lerp
from rogueboard.systems.board.geometry import tile_xy


def draw_arrow(canvas: Canvas, camera: Camera, start: Point, end: Point, colour: palette.Colour) -> None:
    """Draw an arrow between two board positions, stopping short of both so that it hides neither."""
    tile, length = camera.tile, math.dist(start, end)
    if length < 0.5:
        return
    tail, head = (camera.point(*lerp(start, end, t)) for t in (0.3 / length, 1 - 0.46 / length))
    angle = math.atan2(head[1] - tail[1], head[0] - tail[0])
    for shade, extra in (palette.INK, 0.045), (colour, 0.0):
        canvas.disc(tail, (0.07 + extra) * tile, shade)
        canvas.line(tail, head, shade, (0.07 + extra) * tile)
        canvas.arrowhead(head, angle, (0.23 + 2.2 * extra) * tile, shade)


def draw_tile_arrow(canvas: Canvas, camera: Camera, source: str, target: str, colour: palette.Colour) -> None:
    """Draw an arrow between two tiles, given by name."""
    draw_arrow(canvas, camera, cell_centre(tile_xy(source)), cell_centre(tile_xy(target)), colour)


def draw_badge(
    canvas: Canvas, camera: Camera, centre: Point, words: str, colour: palette.Colour, size: float = 0.27
) -> None:
    """Draw text on a coloured pill at the canvas position `centre`. `size` is its height in tiles."""
    size = max(size * camera.tile, 15)
    width = max(size, canvas.measure(words, 0.72 * size, "Bold") + 0.45 * size)
    canvas.box(Rect.around(centre, width, size).inset(-0.09 * size), palette.INK, radius=size)
    canvas.box(Rect.around(centre, width, size), colour, radius=size)
    canvas.text(words, centre, 0.72 * size, palette.WHITE if colour == palette.RED else palette.INK, "Bold", 0.5)
