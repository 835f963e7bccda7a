"""Draws the board and plays its rounds out. This is the window's Renderer."""

from collections.abc import Callable, Sequence
from itertools import takewhile

import esper

from rogueboard.renderers import palette, pictures
from rogueboard.renderers.window.board import omens, sigils, zones
from rogueboard.renderers.window.board.alerts import Alerts
from rogueboard.renderers.window.board.camera import Camera
from rogueboard.renderers.window.board.figures import draw_figure, draw_footprint, draw_health, draw_particle
from rogueboard.renderers.window.board.floor import BORDER, Floor
from rogueboard.renderers.window.board.marks import draw_badge, draw_way
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, Rect, middle
from rogueboard.renderers.window.theatre.components import BANNER_SECONDS, Banner, Dying, Figure, Glide, Particle, brake
from rogueboard.renderers.window.theatre.spell_cues import SpellDirector
from rogueboard.renderers.window.theatre.world import Theatre
from rogueboard.scenarios.home import Profile
from rogueboard.scenarios.scene import Event, Scene, Unit
from rogueboard.systems.board.geometry import tile_xy
from rogueboard.systems.enemies.settings import MAX_SIZE

Layer = Callable[[Canvas], None]
Cast = list[tuple[Figure, bool]]  # Each with whether it is dying


class BoardView:
    def __init__(self, scene: Scene, play: Callable[[str], None], profile: Profile) -> None:
        self.scene, self._play, self._profile = scene, play, profile
        self.theatre = Theatre()
        self.last_move: set[str] = set()
        self.held: int | None = None  # The piece that the pointer carries
        self._warmed = False
        units = sorted(scene.units.values(), key=lambda unit: unit.kind != "king")
        self.camera = Camera(scene.stage.width, scene.stage.height, (units[0].x, units[0].y) if units else (0, 0))
        self._floor = Floor(scene.stage, self.camera)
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
    def _idle(self) -> float:
        """The clock of all that pulses, bobs or crawls. Reduced motion stops it."""
        return 0.3 if self._profile.reduced_motion else self.theatre.now / self.speed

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
        camera.fit(room.inset(BORDER), canvas.scale)
        self._floor.draw_wallpaper(canvas, table)
        for name in () if self._warmed else ("warning", "glow"):  # Or each would make its first frame late
            canvas.art(name, camera.tile, camera.tile)
        self._warmed = True
        with self.theatre.entered():
            dx, dy = (camera.tile * part * (not canvas.calm) for part in self.theatre.jolt())
            if dx or dy:
                camera.fit(room._replace(x=room.x + dx, y=room.y + dy).inset(BORDER), canvas.scale)
            if camera.scrolls or dx or dy:
                self._floor.draw_board(canvas)
            self._floor.draw_coordinates(canvas)
            cast, alerts = self._in_view(), Alerts(self.theatre, camera)
            with canvas.clipped(camera.port):
                self._draw_ground(canvas, cast, alerts, under)
            # Figures may lean over the frame, unless that would show a part of the board that is scrolled away.
            with canvas.clipped(camera.port if camera.scrolls else room):
                self._draw_cast(canvas, cast, alerts, over)
            if carried := self.theatre.figure(self.held):
                draw_figure(canvas, camera, self.scene, carried, self._idle, held=True)
            for _, banner in esper.get_component(Banner):
                omens.draw_banner(canvas, camera.port, banner, self.theatre.now)

    def _in_view(self) -> Cast:
        """From the back to the front. Whoever moves or dies is before the rest."""
        (files, ranks), down = self.camera.seen(MAX_SIZE), 1 if self.camera.flipped else -1
        found = sorted(
            (esper.has_component(entity, Dying), esper.has_component(entity, Glide), down * figure.y, entity, figure)
            for entity, figure in esper.get_component(Figure)
            if files.start <= figure.x < files.stop and ranks.start <= figure.y < ranks.stop
        )
        return [(figure, dying) for dying, _, _, _, figure in found]

    def _draw_ground(self, canvas: Canvas, cast: Cast, alerts: Alerts, under: Layer) -> None:
        camera, scene, performing = self.camera, self.scene, self.theatre.performing
        # A move that a cheat forces must not be lit before it has been seen.
        for name in () if scene.stage.boss and performing else self.last_move:
            canvas.fill(camera.rect(*tile_xy(name)), palette.GOLD, 0.38)
            edge = palette.INK if self._profile.colour_blind else palette.GOLD  # Gold alone is faint on planks.
            canvas.frame(camera.rect(*tile_xy(name)).inset(2), edge, 2, 0.8)
        zones.draw_zones(canvas, camera, scene.stage)
        sigils.draw_ground(canvas, camera, scene, self._idle)
        if not performing:
            omens.draw_threats(canvas, camera, scene, self._idle)
        under(canvas)
        for figure, _ in cast:
            draw_footprint(canvas, camera, figure)
        alerts.draw_tiles(canvas, self._idle)

    def _draw_cast(self, canvas: Canvas, cast: Cast, alerts: Alerts, over: Layer) -> None:
        camera, scene, idle = self.camera, self.scene, self._idle
        for figure, _ in cast:
            if figure.unit.id != self.held:
                draw_figure(canvas, camera, scene, figure, idle)
        alerts.draw_arrows(canvas)
        for figure, dying in cast:
            if not dying:
                draw_health(canvas, camera, scene, figure)
        alerts.draw_orders(canvas)
        if self._profile.colour_blind:
            alerts.draw_signs(canvas)
        if (banned := scene.status.banned) and not self.theatre.performing:
            draw_way(canvas, camera, *banned, palette.RED)
            draw_badge(canvas, camera, camera.point(*middle(tile_xy(banned[1]))), "Not again", palette.RED, 0.24)
        over(canvas)
        for _, particle in sorted(esper.get_component(Particle), key=lambda found: found[0]):
            draw_particle(canvas, camera, particle, self.theatre.now)

    def ghost(self, canvas: Canvas, unit: Unit, cell: tuple[int, int], alpha: float) -> None:
        look, hue = pictures.costume_of(unit, self.scene.stage)
        canvas.picture(look, self.camera.rect(*cell, unit.width, unit.height), alpha=alpha, hue=hue)
