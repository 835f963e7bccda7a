"""Draws the zones that a scenario's mods define."""

from rogueboard.renderers import palette
from rogueboard.renderers.window.board.camera import Camera
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.scenarios.view import BoardInfo


def draw_zones(canvas: Canvas, camera: Camera, stage: BoardInfo) -> None:
    """Tint and outline each zone, and label it if its name fits."""
    for name, x, y, width, height in stage.zones:
        rect, colour = camera.rect(x, y, width, height), palette.zone_colour(stage.zone_colours.get(name))
        canvas.fill(rect, colour, 0.3)
        canvas.frame(rect, palette.INK, 5)
        canvas.frame(rect, colour, 3)
        size = max(11, 0.17 * camera.tile)
        if canvas.measure(name, size, "Bold") < rect.width - size:
            canvas.text(name, (rect.x + 0.5 * size, rect.y + 0.9 * size), size, palette.INK, "Bold")
