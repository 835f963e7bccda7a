"""Draws the strikes that enemies have marked: the red tiles, who aims at each, and their order."""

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
    """Those in view in one frame. It is for use inside the theatre's `entered`."""

    def __init__(self, theatre: AnimationWorld, camera: Camera) -> None:
        self.animation, self.camera, seen = theatre, camera, camera.seen(MAX_SIZE)
        self._alerts = [
            alert
            for alert in theatre.telegraph_markers.values()
            if cell_in_range(tile_xy(alert.telegraph.target), *seen)
        ]

    def draw_tiles(self, canvas: Canvas, idle: float) -> None:
        now = self.animation.now
        pulse = 0.88 + 0.12 * math.sin(idle * 5)
        for name, since in {name: alert.since for alert in self._alerts for name in alert.telegraph.tiles}.items():
            canvas.picture("warning", self.camera.rect(*tile_xy(name)), alpha=pulse * min(1, (now - since) / 0.15))
        for alert in self._alerts:
            self._line_of_fire(canvas, alert, idle)

    def draw_signs(self, canvas: Canvas) -> None:
        """A sign on each tile that is in danger, above whatever stands there."""
        for name in {name for alert in self._alerts for name in alert.telegraph.tiles}:
            cheat_overlay.draw_danger_icon(canvas, self.camera.rect(*tile_xy(name)))

    def _aim(self, alert: TelegraphMarker) -> tuple[Point, Point] | None:
        """From the middle of the enemy's nearest tile to the middle of its target."""
        if not (enemy := self.animation.figure(alert.telegraph.unit)):
            return None
        (x, y), unit = tile_xy(alert.telegraph.target), enemy.unit
        nearest = min(max(x, enemy.x), enemy.x + unit.width - 1), min(max(y, enemy.y), enemy.y + unit.height - 1)
        return cell_centre(nearest), cell_centre((x, y))

    def _line_of_fire(self, canvas: Canvas, alert: TelegraphMarker, idle: float) -> None:
        """Dashes that crawl towards the target. They lie on the floor, so that a long shot hides nobody."""
        if alert.telegraph.attack == "ranged" and (aim := self._aim(alert)):
            (start, end), dashes = (self.camera.point(*place) for place in aim), max(1, round(3 * math.dist(*aim)))
            for dash in range(min(dashes, _MAX_DASHES)):
                t = dashes - dash - 1 + idle % 1
                a, b = lerp(start, end, t / dashes), lerp(start, end, min(1, (t + 0.6) / dashes))
                canvas.line(a, b, palette.RED, 0.06 * self.camera.tile)

    def draw_arrows(self, canvas: Canvas) -> None:
        for alert in self._alerts:
            if aim := self._aim(alert):
                start, end = aim
                if alert.telegraph.attack == "ranged":
                    start = lerp(end, start, min(1, 0.95 / max(0.1, math.dist(start, end))))
                if abs(start[0] - end[0]) < 0.1 and abs(start[1] - end[1]) < 1.1:
                    start, end = (start[0] - 0.34, start[1]), (end[0] - 0.34, end[1])  # Clear of heads and HP pips
                draw_arrow(canvas, self.camera, start, end, palette.RED)

    def draw_orders(self, canvas: Canvas) -> None:
        """Each strike's place in the order, on both the attacker and its target."""
        orders: dict[str, list[str]] = {}
        for alert in self._alerts if self.camera.shows_detail else ():
            if enemy := self.animation.figure(alert.telegraph.unit):
                body = self.camera.rect(enemy.x, enemy.y, enemy.unit.width, enemy.unit.height)
                corner = body.right - 0.16 * self.camera.tile, body.y + 0.16 * self.camera.tile
                draw_badge(canvas, self.camera, corner, str(alert.order), palette.RED)
                orders.setdefault(alert.telegraph.target, []).append(str(alert.order))
        for name, numbers in orders.items() if self.camera.is_roomy else ():
            tile, words = self.camera.rect(*tile_xy(name)), ", ".join(numbers[:3]) + "…" * (len(numbers) > 3)
            draw_badge(
                canvas, self.camera, (tile.centre[0], tile.bottom - 0.1 * tile.height), words, palette.RED, size=0.22
            )
