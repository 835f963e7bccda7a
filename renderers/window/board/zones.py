"""The zones that mods' keys name, marked on the floor."""

from rogueboard.renderers import palette
from rogueboard.renderers.window.board.camera import Camera
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.scenarios.scene import Stage

_COLOURS = palette.GREEN, palette.PURPLE, palette.BLUE, palette.ROSE  # Red and amber already mean danger.


def draw_zones(canvas: Canvas, camera: Camera, stage: Stage) -> None:
    names = list(dict.fromkeys(name for name, *_ in stage.zones))
    for name, x, y, width, height in stage.zones:
        rect, colour = camera.rect(x, y, width, height), _COLOURS[names.index(name) % len(_COLOURS)]
        canvas.fill(rect, colour, 0.22)
        canvas.frame(rect, colour, 3)
        size = max(11, 0.17 * camera.tile)
        if canvas.measure(name, size, "Bold") < rect.width - size:
            canvas.text(name, (rect.x + 0.5 * size, rect.y + 0.9 * size), size, palette.INK, "Bold")
