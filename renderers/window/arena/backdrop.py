"""Draws a duel's world in the window. Each layer follows the camera less, the farther away it is."""

from collections.abc import Iterable
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.window.arena import scenery
from rogueboard.renderers.window.arena.scenery import FLOOR_BEHIND, FLOOR_DEPTH, Placed, World
from rogueboard.renderers.window.arena.viewport import Viewport
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.scenarios.arena.view import DuelInfo

_FAR_PARALLAX = 0.18
_FAR_MARGIN, _SHAKE_MARGIN = 64, 12  # Points of the far view beyond the window's sides, and beyond its top and bottom
_OVERHANG = 140  # Arena pixels of floor beyond the widest view, for a camera at a wall
_MAX_FLOOR_PIXELS = 4096


def draw_world(viewport: Viewport, world: World, ring: DuelInfo, shake_offset: Point = (0, 0)) -> None:
    """Fill the window with the world, as the viewport sees it. `shake_offset` is how far that has been shaken."""
    canvas, middle = viewport.canvas, ring.width / 2
    widest = Viewport.fitted(canvas, ring)
    pan = (canvas.whole.centre[0] - viewport.origin[0]) / viewport.zoom - middle
    span, horizon = canvas.whole.width / widest.zoom + _OVERHANG, viewport.origin[1] - FLOOR_BEHIND
    _draw_far_view(widest, world, (_FAR_PARALLAX * pan * widest.zoom, -shake_offset[1]))

    for parallax, placed in (scenery.PROP_PARALLAX, scenery.props), (scenery.FENCE_PARALLAX, scenery.fence):
        zoom = widest.zoom + parallax * (viewport.zoom - widest.zoom)
        origin = canvas.whole.centre[0] - (middle + parallax * pan) * zoom, horizon
        _draw_layer(Viewport(canvas, origin, zoom, widest.zoom), placed(world, middle, span), world.light)

    size = (
        min(_MAX_FLOOR_PIXELS, round(1.25 * span * widest.zoom * canvas.scale)),
        max(1, round(FLOOR_DEPTH * canvas.scale)),
    )
    floor = canvas.sprite_batch.picture_region(
        ("arena-floor", world, round(span)), size, partial(scenery.floor_image, world, size, span), is_slow=True
    )
    canvas.put(floor, Rect(viewport.point(middle - span / 2, 0)[0], horizon, span * viewport.zoom, FLOOR_DEPTH))
    _draw_layer(viewport, scenery.walls(world, ring.width))


def _draw_far_view(widest: Viewport, world: World, offset: Point) -> None:
    """Cover the window with the far view, moved by `offset`. It is never zoomed, so software OpenGL can copy it."""
    canvas, scale = widest.canvas, widest.canvas.scale
    across, down = round(_FAR_MARGIN * scale), round(_SHAKE_MARGIN * scale)
    width, height = canvas.pixels(canvas.whole)[2:]
    size = width + 2 * across, height + 2 * down
    horizon = round((widest.origin[1] - FLOOR_BEHIND) * scale) + down + 2  # The floor covers the last rows.
    left = across + min(max(round(offset[0] * scale), -across), across)
    top = down + min(max(round(offset[1] * scale), -down), down)
    make = partial(scenery.far_image, world, size, horizon)
    canvas.sprite_batch.blit_background(("arena", world), (size, horizon), make, (left, top))


def _draw_layer(viewport: Viewport, layer: Iterable[Placed], light: palette.Colour = palette.WHITE) -> None:
    """Draw the sprites of one layer."""
    for sprite, at, facing in layer:
        viewport.put(sprite, at, 0, facing, colour=light)
