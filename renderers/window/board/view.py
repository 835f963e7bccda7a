"""Draws the board and plays its rounds out. This is the window's Renderer."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import takewhile

import esper
from PIL import Image

from rogueboard.renderers import palette, pictures
from rogueboard.renderers.window.board import omens, sigils, zones
from rogueboard.renderers.window.board.camera import Camera
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, Rect, between, middle, within
from rogueboard.renderers.window.theatre.spell_cues import SpellDirector
from rogueboard.renderers.window.theatre.world import (
    BANNER_SECONDS,
    Alert,
    Banner,
    Dying,
    Figure,
    Glide,
    Particle,
    Theatre,
    brake,
)
from rogueboard.scenarios.home import Profile
from rogueboard.scenarios.scene import Event, Scene, Unit
from rogueboard.systems.board.geometry import file_name, tile_xy
from rogueboard.systems.enemies.settings import MAX_SIZE

_BORDER = 26  # Room for the coordinates
_SMALLEST_WITH_DETAIL, _SMALLEST_ROOMY = 26, 48  # Tiles, in points
_MOST_DASHES = 40

Layer = Callable[[Canvas], None]


class BoardView:
    def __init__(self, scene: Scene, play: Callable[[str], None], profile: Profile) -> None:
        self.scene, self._play, self._profile = scene, play, profile
        self.theatre = Theatre()
        self.last_move: set[str] = set()
        self.held: int | None = None  # The piece that the pointer carries
        self._token = object()  # Names its wallpaper, and keeps nothing else alive
        self._walls = set(scene.stage.walls)
        units = sorted(scene.units.values(), key=lambda unit: unit.kind != "king")
        self.camera = Camera(scene.stage.width, scene.stage.height, (units[0].x, units[0].y) if units else (0, 0))
        self.show(scene, [])

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        self.hurry()
        self.scene = scene
        self.light_up(events)
        with self.theatre.entered():
            if events:
                SpellDirector(self.theatre, scene, self.camera.seen(2), self._play).direct(events)
            else:
                self.theatre.hush(bool(scene.status.turn))
                if not scene.status.turn and any("pretender" in unit.marks for unit in scene.units.values()):
                    self.theatre.herald("on-top", 2 * BANNER_SECONDS)
                self.theatre.settle(scene, *self.camera.seen(2))

    def light_up(self, events: Sequence[Event]) -> None:
        """Mark the first move of each cause: the one that was chosen, and any that a cheat added."""
        since = takewhile(lambda event: event.kind not in ("rewind", "reset"), reversed(events))
        moved = {event.cause: event for event in since if event.is_move}.values()
        self.last_move = {name for event in moved for name in (event.source, event.target) if name}
        for target in [event.target for event in moved if event.target][-1:]:
            self.camera.reveal(*tile_xy(target))

    @property
    def speed(self) -> float:
        return self._profile.animation_speed

    @property
    def _calm(self) -> bool:
        return self._profile.reduced_motion

    @property
    def _idle(self) -> float:
        """The clock of all that pulses, bobs or crawls. Reduced motion stops it."""
        return 0.3 if self._calm else self.theatre.now / self.speed

    @property
    def performing(self) -> bool:
        with self.theatre.entered():
            return self.theatre.performing

    @property
    def has_news(self) -> bool:
        with self.theatre.entered():
            return self.theatre.has_news

    def hurry(self) -> None:
        """Skip what is left of the round."""
        with self.theatre.entered():
            if self.theatre.performing:
                self.theatre.drop_cues()
                self.theatre.settle(self.scene, *self.camera.seen(2))

    def update(self, seconds: float) -> bool:
        """Answers whether anything is on the move."""
        with self.theatre.entered():
            moving = self.theatre.moving
            self.theatre.advance(seconds * self.speed)
            return moving

    def carry(self, unit: int, point: Point) -> None:
        self.held = unit
        x, y = self.camera.place(point)
        with self.theatre.entered():
            self.theatre.glide(unit, (x - 0.5, y - 0.5), 0.02)

    def let_go(self) -> None:
        unit, self.held = self.scene.units.get(-1 if self.held is None else self.held), None
        if unit:
            with self.theatre.entered():
                self.theatre.glide(unit.id, (unit.x, unit.y), 0.15, brake)

    def draw(self, canvas: Canvas, table: Rect, under: Layer, over: Layer) -> None:
        """`under` is drawn on the floor, and `over` above the units. Beside the `table` is the panel's colour."""
        camera, room = self.camera, table.inset(12)
        camera.fit(room.inset(_BORDER), canvas.scale)
        self._paper(canvas, table)
        with self.theatre.entered():
            dx, dy = (camera.tile * part * (not self._calm) for part in self.theatre.jolt())
        if dx or dy:
            camera.fit(room._replace(x=room.x + dx, y=room.y + dy).inset(_BORDER), canvas.scale)
        self._frame(canvas)
        files, ranks = camera.seen(MAX_SIZE)
        with self.theatre.entered():
            figures = [
                (
                    esper.has_component(entity, Dying),
                    esper.has_component(entity, Glide),
                    camera.point(0, figure.y)[1],
                    entity,
                    figure,
                )
                for entity, figure in esper.get_component(Figure)
                if files.start <= figure.x < files.stop and ranks.start <= figure.y < ranks.stop
            ]
            alerts = [a for a in self.theatre.alerts.values() if within(tile_xy(a.telegraph.target), files, ranks)]
            with canvas.clipped(camera.port):
                if camera.scrolls or dx or dy:
                    self._floor(canvas)
                self._last_move(canvas)
                zones.draw_zones(canvas, camera, self.scene.stage)
                sigils.draw_ground(canvas, camera, self.scene, self._idle)
                if not self.theatre.performing:
                    omens.draw_threats(canvas, camera, self.scene, self._idle)
                under(canvas)
                for *_, figure in figures:
                    self._footprint(canvas, figure)
                self._red_tiles(canvas, alerts)
            # Figures may lean over the frame, unless that would show a part of the board that is scrolled away.
            with canvas.clipped(camera.port if camera.scrolls else room):
                for *_, figure in sorted(figures):
                    if figure.unit.id != self.held:
                        self._figure(canvas, figure)
                self._arrows(canvas, alerts)
                for dying, *_, figure in figures:
                    if not dying:
                        self._health(canvas, figure)
                self._orders(canvas, alerts)
                if self._profile.colour_blind:
                    self._signs(canvas, alerts)
                if (banned := self.scene.status.banned) and not self.theatre.performing:
                    start, end = (middle(tile_xy(name)) for name in banned)
                    self.arrow(canvas, start, end, palette.RED)
                    self.badge(canvas, camera.point(*end), "Not again", palette.RED, 0.24)
                over(canvas)
                for _, particle in sorted(esper.get_component(Particle), key=lambda found: found[0]):
                    self._particle(canvas, particle)
            if carried := self.theatre.figure(self.held):
                self._figure(canvas, carried)
            for _, banner in esper.get_component(Banner):
                omens.draw_banner(canvas, camera.port, banner, self.theatre.now)

    def ghost(self, canvas: Canvas, unit: Unit, cell: tuple[int, int], alpha: float) -> None:
        look, hue = pictures.costume_of(unit, self.scene.stage)
        canvas.picture(look, self.camera.rect(*cell, unit.width, unit.height), alpha=alpha, hue=hue)

    def arrow(self, canvas: Canvas, start: Point, end: Point, colour: palette.Colour) -> None:
        """Between two places on the board, stopping short of both so that it hides neither."""
        tile, length = self.camera.tile, math.dist(start, end)
        if length < 0.5:
            return
        tail, head = (self.camera.point(*between(start, end, t)) for t in (0.3 / length, 1 - 0.46 / length))
        angle = math.atan2(head[1] - tail[1], head[0] - tail[0])
        for shade, extra in (palette.INK, 0.045), (colour, 0.0):
            canvas.disc(tail, (0.07 + extra) * tile, shade)
            canvas.line(tail, head, shade, (0.07 + extra) * tile)
            canvas.arrowhead(head, angle, (0.23 + 2.2 * extra) * tile, shade)

    def badge(self, canvas: Canvas, centre: Point, words: str, colour: palette.Colour, size: float = 0.27) -> None:
        size = max(size * self.camera.tile, 15)
        width = max(size, canvas.measure(words, 0.72 * size, "Bold") + 0.45 * size)
        canvas.box(Rect.around(centre, width, size).inset(-0.09 * size), palette.INK, radius=size)
        canvas.box(Rect.around(centre, width, size), colour, radius=size)
        ink = palette.WHITE if colour == palette.RED else palette.INK
        canvas.text(words, centre, 0.72 * size, ink, "Bold", 0.5)

    def _paper(self, canvas: Canvas, table: Rect) -> None:
        """The backdrop, and a floor that stands still, are one picture: software OpenGL copies it in no time."""
        camera, stage, size = self.camera, self.scene.stage, canvas.pixels(canvas.whole)[2:]
        floor = None if camera.scrolls else (canvas.pixels(camera.port)[:2], round(camera.tile * canvas.scale))

        def make() -> Image.Image:
            paper = Image.new("RGBA", size, palette.PANEL)
            paper.paste(pictures.surroundings(stage.theme, max(1, canvas.pixels(table)[2]), size[1]))
            if floor:
                paper.paste(pictures.ground(stage, floor[1], camera.flipped), floor[0])
            return paper

        canvas.painter.wallpaper((self._token, size, floor, camera.flipped), make, (0, 0))

    def _frame(self, canvas: Canvas) -> None:
        camera, port = self.camera, self.camera.port
        canvas.box(port.inset(-_BORDER), palette.PANEL, radius=_BORDER, hollow=True)
        canvas.frame(port.inset(-3), palette.INK, 3)
        files, ranks = camera.seen()
        for x in files:
            if port.x < (across := camera.point(x + 0.5, 0)[0]) < port.right:
                canvas.text(file_name(x), (across, port.bottom + 13), 13, palette.MUTED, "SemiBold", 0.5)
        for y in ranks:
            if port.y < (down := camera.point(0, y + 0.5)[1]) < port.bottom:
                canvas.text(str(y + 1), (port.x - 14, down), 13 if y < 99 else 11, palette.MUTED, "SemiBold", 0.5)

    def _floor(self, canvas: Canvas) -> None:
        camera, block = self.camera, pictures.FLOOR_BLOCK
        (files, ranks), pixels = camera.seen(), round(camera.tile * canvas.scale)
        theme = self.scene.stage.theme
        stones = canvas.painter.stamp(("floor", theme, pixels), lambda: pictures.floor(pixels, theme))
        for y in range(ranks.start // block * block, ranks.stop, block):
            for x in range(files.start // block * block, files.stop, block):
                canvas.put(stones, camera.rect(x, y, block, block))
        if self._walls:
            wall = canvas.art(pictures.themed("wall", theme), camera.tile, camera.tile)
            for cell in self._walls.intersection((x, y) for y in ranks for x in files):
                canvas.put(wall, camera.rect(*cell))

    def _last_move(self, canvas: Canvas) -> None:
        camera = self.camera
        # A move that a cheat forces must not be lit before it has been seen.
        for name in () if self.scene.stage.boss and self.theatre.performing else self.last_move:
            canvas.fill(camera.rect(*tile_xy(name)), palette.GOLD, 0.38)
            edge = palette.INK if self._profile.colour_blind else palette.GOLD  # Gold alone is faint on planks.
            canvas.frame(camera.rect(*tile_xy(name)).inset(2), edge, 2, 0.8)

    def _red_tiles(self, canvas: Canvas, alerts: list[Alert]) -> None:
        now = self.theatre.now
        pulse = 0.88 + 0.12 * math.sin(self._idle * 5)
        for name, since in {name: alert.since for alert in alerts for name in alert.telegraph.tiles}.items():
            canvas.picture("warning", self.camera.rect(*tile_xy(name)), alpha=pulse * min(1, (now - since) / 0.15))
        for alert in alerts:
            self._line_of_fire(canvas, alert)

    def _signs(self, canvas: Canvas, alerts: list[Alert]) -> None:
        """A sign on each tile that is in danger, above whatever stands there."""
        for name in {name for alert in alerts for name in alert.telegraph.tiles}:
            omens.draw_sign(canvas, self.camera.rect(*tile_xy(name)))

    def _footprint(self, canvas: Canvas, figure: Figure) -> None:
        """A picture leaves its corners bare, but a large enemy fills them."""
        unit, tile = figure.unit, self.camera.tile
        if unit.width * unit.height > 1:
            rect = self.camera.rect(figure.x, figure.y, unit.width, unit.height).inset(0.04 * tile)
            canvas.box(rect, palette.INK, 0.3 * figure.alpha, 0.16 * tile)

    def _figure(self, canvas: Canvas, figure: Figure) -> None:
        camera, unit = self.camera, figure.unit
        if self._calm:  # It still slides and fades, but does not hop, shake, spin or flash.
            figure = replace(figure, height=0, shake=0, angle=0, wash=min(figure.wash, 0.3))
        look, hue = pictures.costume_of(unit, self.scene.stage)
        floor, now = camera.rect(figure.x + figure.shake, figure.y, unit.width, unit.height), self._idle
        height = figure.height + ("invulnerable" in unit.marks) * (omens.LEVITATION + 0.04 * math.sin(now * 3))
        rect = floor._replace(y=floor.y - height * camera.tile)
        omens.draw_under(canvas, unit, floor, now)
        sigils.draw_under(canvas, unit, floor, now)
        stamp = canvas.art(look, rect.width, rect.height, hue)
        if unit.id == self.held:
            rect = rect.inset(-0.06 * camera.tile)
        elif unit.hp is not None and camera.tile >= _SMALLEST_ROOMY:
            breath = 0.016 * rect.height * (1 + math.sin(now * 2.6 + unit.id * 1.7))
            rect = Rect(rect.x, rect.y + 0.9 * breath, rect.width, rect.height - breath)
        tint, wash = figure.tint, figure.wash
        if "charging" in unit.marks and not wash:
            tint, wash = palette.YELLOW, 0.05 + 0.33 * omens.pulse(now)
        canvas.put(stamp, rect, tint, figure.alpha, figure.angle + sigils.tilt(unit), wash)
        sigils.draw_over(canvas, self.scene, unit, rect, figure.alpha)
        omens.draw_over(canvas, unit, rect, figure.alpha, now)

    def _health(self, canvas: Canvas, figure: Figure) -> None:
        tile, unit, hp = self.camera.tile, figure.unit, figure.unit.hp
        body = self.camera.rect(figure.x, figure.y, unit.width, unit.height)
        x, y = body.centre[0], body.bottom - 0.1 * tile
        if unit.wounds:
            bar = Rect.around((x, y), 0.7 * tile, 0.08 * tile)
            canvas.fill(bar.inset(-0.025 * tile), palette.INK)
            canvas.fill(bar._replace(width=bar.width * min(1, max(0, 1 - unit.wounds))), palette.GREEN)
        if hp is None or (tile < _SMALLEST_WITH_DETAIL and hp == self.scene.stage.enemies[unit.kind].hp):
            return
        y -= figure.height * tile * (not self._calm)
        pips = pictures.pips(hp, self.scene.stage.enemies[unit.kind].hp, unit.width)
        if pips is None:
            self.badge(canvas, (x, y - 0.06 * tile), str(hp), palette.GREEN)
        for offset, _ in pips or ():  # Without a pale rim they pass for a green enemy's toes.
            canvas.disc((x + offset * tile, y), 0.23 * tile, palette.PAPER, figure.alpha)
        for offset, full in pips or ():
            canvas.disc((x + offset * tile, y), 0.19 * tile, palette.INK, figure.alpha)
            canvas.disc((x + offset * tile, y), 0.125 * tile, palette.GREEN if full else palette.LIT, figure.alpha)

    def _aim(self, alert: Alert) -> tuple[Point, Point] | None:
        """From the middle of the enemy's nearest tile to the middle of its target."""
        if not (enemy := self.theatre.figure(alert.telegraph.unit)):
            return None
        (x, y), unit = tile_xy(alert.telegraph.target), enemy.unit
        nearest = min(max(x, enemy.x), enemy.x + unit.width - 1), min(max(y, enemy.y), enemy.y + unit.height - 1)
        return middle(nearest), middle((x, y))

    def _line_of_fire(self, canvas: Canvas, alert: Alert) -> None:
        """Dashes that crawl towards the target. They lie on the floor, so that a long shot hides nobody."""
        if alert.telegraph.attack == "ranged" and (aim := self._aim(alert)):
            (start, end), dashes = (self.camera.point(*place) for place in aim), max(1, round(3 * math.dist(*aim)))
            for dash in range(min(dashes, _MOST_DASHES)):
                t = dashes - dash - 1 + self._idle % 1
                a, b = between(start, end, t / dashes), between(start, end, min(1, (t + 0.6) / dashes))
                canvas.line(a, b, palette.RED, 0.06 * self.camera.tile)

    def _arrows(self, canvas: Canvas, alerts: list[Alert]) -> None:
        for alert in alerts:
            if aim := self._aim(alert):
                start, end = aim
                if alert.telegraph.attack == "ranged":
                    start = between(end, start, min(1, 0.95 / max(0.1, math.dist(start, end))))
                if abs(start[0] - end[0]) < 0.1 and abs(start[1] - end[1]) < 1.1:
                    start, end = (start[0] - 0.34, start[1]), (end[0] - 0.34, end[1])  # Clear of heads and HP pips
                self.arrow(canvas, start, end, palette.RED)

    def _orders(self, canvas: Canvas, alerts: list[Alert]) -> None:
        """Each strike's place in the order, on both the attacker and its target."""
        orders: dict[str, list[str]] = {}
        for alert in alerts if self.camera.tile >= _SMALLEST_WITH_DETAIL else ():
            if enemy := self.theatre.figure(alert.telegraph.unit):
                body = self.camera.rect(enemy.x, enemy.y, enemy.unit.width, enemy.unit.height)
                corner = body.right - 0.16 * self.camera.tile, body.y + 0.16 * self.camera.tile
                self.badge(canvas, corner, str(alert.order), palette.RED)
                orders.setdefault(alert.telegraph.target, []).append(str(alert.order))
        for name, numbers in orders.items() if self.camera.tile >= _SMALLEST_ROOMY else ():
            tile, words = self.camera.rect(*tile_xy(name)), ", ".join(numbers[:3]) + "…" * (len(numbers) > 3)
            self.badge(canvas, (tile.centre[0], tile.bottom - 0.1 * tile.height), words, palette.RED, size=0.22)

    def _particle(self, canvas: Canvas, particle: Particle) -> None:
        t, size = particle.progress(self.theatre.now), particle.size * self.camera.tile
        if self._calm and particle.fades:  # What only flies about is left out, and the rest holds still.
            if particle.picture and particle.origin != particle.goal:
                return
            particle = replace(particle, origin=particle.goal, spin=0)
        at = self.camera.point(*between(particle.origin, particle.goal, brake(t) if particle.fades else t))
        alpha = 1 - t**3 if particle.fades else 1
        if particle.picture:
            stamp = canvas.art(particle.picture, size, size)
            canvas.put(stamp, Rect.around(at, size), particle.colour, alpha, particle.angle + particle.spin * t)
            return
        for dx, dy in (-1.5, 0), (1.5, 0), (0, -1.5), (0, 2.5):
            canvas.text(particle.words, (at[0] + dx, at[1] + dy), size, palette.INK, "Black", 0.5, alpha)
        canvas.text(particle.words, at, size, particle.colour, "Black", 0.5, alpha)
