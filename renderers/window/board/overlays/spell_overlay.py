"""Draws what spells and champions add to the board: statuses, portraits, energy, markers, gaps and auras."""

import math

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.board.camera import Camera
from rogueboard.renderers.window.board.overlays.cheat_overlay import pulse
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.scenarios.view import Scene, Unit
from rogueboard.systems.board.geometry import tile_xy

_CORNERS = {"white": (0.2, 0.8), "black": (0.2, 0.2), "red": (0.5, 0.2), "blue": (0.8, 0.2)}  # Of each side's markers


def area_between(camera: Camera, corner: str, opposite: str) -> Rect:
    """Return the canvas rectangle of the tiles from one corner to the opposite one, inclusive."""
    (left, right), (bottom, top) = map(sorted, zip(tile_xy(corner), tile_xy(opposite), strict=True))
    return camera.rect(left, bottom, right - left + 1, top - bottom + 1)


def draw_ground(canvas: Canvas, camera: Camera, scene: Scene, now: float) -> None:
    """Draw the auras, gaps and markers, and the tiles that characters will return to."""
    status = scene.status
    for aura in status.auras:
        area = area_between(camera, aura.tile, aura.corner or aura.tile)
        canvas.fill(area, palette.PURPLE, 0.2 + 0.05 * pulse(now / 3))
        canvas.frame(area, palette.PURPLE, 5)
        canvas.frame(area.inset(5), palette.ARMIES[aura.side], 2)
    for gap in status.gaps:
        tile = camera.rect(*tile_xy(gap.tile))
        canvas.picture("glow", tile, palette.ARMIES[gap.side])
        canvas.picture("gap", tile)
    for marker in status.markers:
        tile, (across, down) = camera.rect(*tile_xy(marker.tile)), _CORNERS[marker.side]
        centre = tile.x + across * tile.width, tile.y + down * tile.width
        canvas.disc(centre, 0.34 * tile.width, palette.ARMIES[marker.side], 0.9)
        canvas.picture("marker", Rect.around(centre, 0.28 * tile.width), palette.PURPLE)
    for spot in status.returning:
        tile = camera.rect(*tile_xy(spot.tile))
        canvas.frame(tile, palette.GREEN, 3, 0.5 + 0.5 * pulse(now / 2))
        canvas.picture("wisp", Rect(tile.x, tile.y, 0.45 * tile.width, 0.45 * tile.width))


def draw_under(canvas: Canvas, unit: Unit, floor: Rect, now: float) -> None:
    """Draw the glow under a boosted, champion or angry unit."""
    if "boosted" in unit.marks:
        canvas.picture("glow", floor.inset(-0.1 * floor.width), palette.PURPLE, 0.7 + 0.3 * pulse(now / 2))
    if unit.champion:
        canvas.picture("glow", floor.inset(-0.15 * floor.width), palette.AMBER, 0.6 + 0.3 * pulse(now / 3))
    if "angry" in unit.marks:
        canvas.picture("glow", floor.inset(-0.1 * floor.width), palette.RED, 0.5 + 0.4 * pulse(now))


def tilt(unit: Unit) -> float:
    """Return a unit's extra rotation in radians. A stunned piece lies on its side."""
    return -0.4 * math.pi if "stunned" in unit.marks else 0.0


def draw_over(canvas: Canvas, scene: Scene, unit: Unit, body: Rect, alpha: float) -> None:
    """Draw a unit's statuses, energy bar, character's portrait, champion's crest and turns left held."""
    size = body.width
    for mark in unit.marks:
        if mark in assets.STATUS_OVERLAYS:
            spot = body._replace(width=0.4 * size, height=0.4 * size) if mark == "angry" else body
            canvas.picture(assets.STATUS_OVERLAYS[mark], spot, alpha=alpha)
    if unit.energy:
        bar = Rect(body.x + 0.06 * size, body.y + 0.08 * size, 0.09 * size, 0.6 * size)
        full = bar.height * unit.energy[0] / unit.energy[1]
        canvas.fill(bar.inset(-1.5), palette.INK, alpha)
        canvas.fill(
            bar._replace(y=bar.bottom - full, height=full),
            palette.GREEN if unit.energy[0] > 3 else palette.AMBER,
            alpha,
        )
    if unit.character:
        side = assets.PORTRAIT_SHARE * size
        portrait = canvas.art(assets.character_portrait(unit.character, scene.stage), side, side)
        canvas.put(portrait, Rect(body.right - side, body.bottom - side, side, side), alpha=alpha)
    if unit.champion:
        crest = Rect(body.x, body.bottom - 0.44 * size, 0.42 * size, 0.42 * size)
        canvas.put(canvas.art("champion", crest.width, crest.width), crest, alpha=alpha)
    if unit.held:
        centre = body.right - 0.16 * size, body.y + 0.16 * size
        canvas.disc(centre, max(17, 0.3 * size), palette.INK, alpha)
        canvas.text(str(unit.held), centre, max(12, 0.22 * size), palette.WHITE, "Bold", 0.5, alpha)
