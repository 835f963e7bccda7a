"""Draws the enemies' telegraphs: the threatened tiles, who aims at each, and the order of the strikes."""

import math

from rogueboard.renderers import palette
from rogueboard.renderers.window.animation.components import TelegraphMarker
from rogueboard.renderers.window.animation.world import AnimationWorld
from rogueboard.renderers.window.board.camera import Camera
from rogueboard.renderers.window.board.overlays import cheat_overlay
from rogueboard.renderers.window.board.overlays.annotations import draw_arrow, draw_badge
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, cell_centre, cell_in_range, lerp
from rogueboard.systems.board.geometry import tile_xy
from rogueboard.systems.enemies.settings import MAX_SIZE

_MAX_DASHES = 40


class TelegraphOverlay:
    """The telegraphs that are in view in one frame. Use it inside `AnimationWorld.entered`."""

    def __init__(self, animation: AnimationWorld, camera: Camera) -> None:
        self.animation, self.camera = animation, camera
        seen = camera.seen(MAX_SIZE)
        self._markers = [
            marker
            for marker in animation.telegraph_markers.values()
            if cell_in_range(tile_xy(marker.telegraph.target), *seen)
        ]

    def draw_tiles(self, canvas: Canvas, idle_clock: float) -> None:
        """Draw the threatened tiles, and the lines of fire of ranged attacks."""
        now = self.animation.now
        pulse = 0.88 + 0.12 * math.sin(idle_clock * 5)
        for name, since in {name: marker.since for marker in self._markers for name in marker.telegraph.tiles}.items():
            canvas.picture("warning", self.camera.rect(*tile_xy(name)), alpha=pulse * min(1, (now - since) / 0.15))
        for marker in self._markers:
            self._draw_line_of_fire(canvas, marker, idle_clock)

    def draw_signs(self, canvas: Canvas) -> None:
        """Draw a danger icon on each threatened tile, for colour-blind players."""
        for name in {name for marker in self._markers for name in marker.telegraph.tiles}:
            cheat_overlay.draw_danger_icon(canvas, self.camera.rect(*tile_xy(name)))

    def _aim(self, marker: TelegraphMarker) -> tuple[Point, Point] | None:
        """Return the centres of the enemy's nearest tile and of its target, or None if it has gone or is there."""
        if not (enemy := self.animation.figure(marker.telegraph.unit)):
            return None
        (x, y), unit = tile_xy(marker.telegraph.target), enemy.unit
        nearest = min(max(x, enemy.x), enemy.x + unit.width - 1), min(max(y, enemy.y), enemy.y + unit.height - 1)
        return None if nearest == (x, y) else (cell_centre(nearest), cell_centre((x, y)))

    def _draw_line_of_fire(self, canvas: Canvas, marker: TelegraphMarker, idle_clock: float) -> None:
        """Draw dashes that crawl towards a shot's or an ability's target. They lie under the units, to hide none."""
        if marker.telegraph.attack != "melee" and (aim := self._aim(marker)):
            start, end = (self.camera.point(*place) for place in aim)
            dashes = max(1, round(3 * math.dist(*aim)))
            for dash in range(min(dashes, _MAX_DASHES)):
                t = dashes - dash - 1 + idle_clock % 1
                a, b = lerp(start, end, t / dashes), lerp(start, end, min(1, (t + 0.6) / dashes))
                canvas.line(a, b, palette.RED, 0.06 * self.camera.tile)

    def draw_arrows(self, canvas: Canvas) -> None:
        """Draw an arrow at each target. For a ranged attack, only the last stretch is drawn."""
        for marker in self._markers:
            if aim := self._aim(marker):
                start, end = aim
                if marker.telegraph.attack != "melee":
                    start = lerp(end, start, min(1, 0.95 / max(0.1, math.dist(start, end))))
                if abs(start[0] - end[0]) < 0.1 and abs(start[1] - end[1]) < 1.1:
                    start, end = (start[0] - 0.34, start[1]), (end[0] - 0.34, end[1])  # Clear of heads and HP pips
                draw_arrow(canvas, self.camera, start, end, palette.RED)

    def draw_orders(self, canvas: Canvas) -> None:
        """Draw each strike's number on the attacker and on its target, as far as the tiles have room."""
        if not self.camera.shows_detail:
            return
        orders: dict[str, list[str]] = {}
        for marker in self._markers:
            if enemy := self.animation.figure(marker.telegraph.unit):
                body = self.camera.rect(enemy.x, enemy.y, enemy.unit.width, enemy.unit.height)
                corner = body.right - 0.16 * self.camera.tile, body.y + 0.16 * self.camera.tile
                draw_badge(canvas, self.camera, corner, str(marker.order), palette.RED)
                orders.setdefault(marker.telegraph.target, []).append(str(marker.order))
        if not self.camera.is_roomy:
            return
        for name, numbers in orders.items():
            tile = self.camera.rect(*tile_xy(name))
            words = ", ".join(numbers[:3])
            if len(numbers) > 3:
                words += "…"
            draw_badge(
                canvas, self.camera, (tile.centre[0], tile.bottom - 0.1 * tile.height), words, palette.RED, size=0.22
            )
