"""Draws the board and plays its rounds out. This is the window's Renderer."""

from collections.abc import Callable, Sequence
from itertools import takewhile

import esper

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.animation.components import (
    BANNER_SECONDS,
    Banner,
    Dying,
    MoveTween,
    Particle,
    UnitSprite,
    ease_out,
)
from rogueboard.renderers.window.animation.spell_sequencer import SpellSequencer
from rogueboard.renderers.window.animation.world import AnimationWorld
from rogueboard.renderers.window.board.background import BORDER, BoardBackground
from rogueboard.renderers.window.board.camera import Camera
from rogueboard.renderers.window.board.overlays import cheat_overlay, spell_overlay, zone_overlay
from rogueboard.renderers.window.board.overlays.annotations import draw_badge, draw_tile_arrow
from rogueboard.renderers.window.board.overlays.telegraph_overlay import TelegraphOverlay
from rogueboard.renderers.window.board.unit_sprites import draw_footprint, draw_health, draw_particle, draw_unit
from rogueboard.renderers.window.drawing.canvas import Canvas
from rogueboard.renderers.window.drawing.rects import Point, Rect, cell_centre
from rogueboard.scenarios.app.user_data import Profile
from rogueboard.scenarios.view import Event, Scene, Unit
from rogueboard.systems.board.geometry import tile_xy
from rogueboard.systems.enemies.settings import MAX_SIZE

DrawLayer = Callable[[Canvas], None]
VisibleSprites = list[tuple[UnitSprite, bool]]  # Each with whether it is dying


class BoardView:
    def __init__(self, scene: Scene, play: Callable[[str], None], profile: Profile) -> None:
        self.scene, self._play, self._profile = scene, play, profile
        self.animation = AnimationWorld()
        self.last_move: set[str] = set()
        self.held: int | None = None  # The piece that the pointer carries
        self._warmed = False
        units = sorted(scene.units.values(), key=lambda unit: unit.kind != "king")
        self.camera = Camera(scene.stage.width, scene.stage.height, (units[0].x, units[0].y) if units else (0, 0))
        self._floor = BoardBackground(scene.stage, self.camera)
        self.show(scene, [])

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        self.skip_animation()
        self.scene = scene
        self.highlight_last_move(events)
        with self.animation.entered():
            if events:
                SpellSequencer(self.animation, scene, self.camera.seen(2), self._play).schedule_events(events)
            else:
                self.animation.clear_effects(bool(scene.status.turn))
                if not scene.status.turn and any("pretender" in unit.marks for unit in scene.units.values()):
                    self.animation.show_banner("on-top", 2 * BANNER_SECONDS)
                self.animation.settle(scene, *self.camera.seen(2))

    def highlight_last_move(self, events: Sequence[Event]) -> None:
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
        return 0.3 if self._profile.reduced_motion else self.animation.now / self.speed

    @property
    def is_animating(self) -> bool:
        with self.animation.entered():
            return self.animation.is_animating

    @property
    def has_vital_cue(self) -> bool:
        with self.animation.entered():
            return self.animation.has_vital_cue

    def skip_animation(self) -> None:
        """Skip what is left of the round."""
        with self.animation.entered():
            if self.animation.is_animating:
                self.animation.skip_cues()
                self.animation.settle(self.scene, *self.camera.seen(2))

    def update(self, seconds: float) -> bool:
        """Answers whether anything is on the move."""
        with self.animation.entered():
            moving = self.animation.moving
            self.animation.advance(seconds * self.speed)
            return moving

    def carry(self, unit: int, point: Point) -> None:
        self.held = unit
        x, y = self.camera.place(point)
        with self.animation.entered():
            self.animation.glide(unit, (x - 0.5, y - 0.5), 0.02)

    def drop_piece(self) -> None:
        unit, self.held = self.scene.units.get(-1 if self.held is None else self.held), None
        if unit:
            with self.animation.entered():
                self.animation.glide(unit.id, (unit.x, unit.y), 0.15, ease_out)

    def draw(self, canvas: Canvas, table: Rect, under: DrawLayer, over: DrawLayer) -> None:
        """`under` is drawn on the floor, and `over` above the units. Beside the `table` is the panel's colour."""
        camera, room = self.camera, table.inset(12)
        camera.fit(room.inset(BORDER), canvas.scale)
        self._floor.draw_background(canvas, table)
        for name in () if self._warmed else ("warning", "glow"):  # Or each would make its first frame late
            canvas.art(name, camera.tile, camera.tile)
        self._warmed = True
        with self.animation.entered():
            dx, dy = (camera.tile * part * (not canvas.reduced_motion) for part in self.animation.shake_offset())
            if dx or dy:
                camera.fit(room._replace(x=room.x + dx, y=room.y + dy).inset(BORDER), canvas.scale)
            if camera.scrolls or dx or dy:
                self._floor.draw_board(canvas)
            self._floor.draw_coordinates(canvas)
            cast, alerts = self._in_view(), TelegraphOverlay(self.animation, camera)
            with canvas.clipped(camera.port):
                self._draw_ground(canvas, cast, alerts, under)
            # Figures may lean over the frame, unless that would show a part of the board that is scrolled away.
            with canvas.clipped(camera.port if camera.scrolls else room):
                self._draw_cast(canvas, cast, alerts, over)
            if carried := self.animation.figure(self.held):
                draw_unit(canvas, camera, self.scene, carried, self._idle, held=True)
            for _, banner in esper.get_component(Banner):
                cheat_overlay.draw_banner(canvas, camera.port, banner, self.animation.now)

    def _in_view(self) -> VisibleSprites:
        """From the back to the front. Whoever moves or dies is before the rest."""
        (files, ranks), down = self.camera.seen(MAX_SIZE), 1 if self.camera.flipped else -1
        found = sorted(
            (
                esper.has_component(entity, Dying),
                esper.has_component(entity, MoveTween),
                down * figure.y,
                entity,
                figure,
            )
            for entity, figure in esper.get_component(UnitSprite)
            if files.start <= figure.x < files.stop and ranks.start <= figure.y < ranks.stop
        )
        return [(figure, dying) for dying, _, _, _, figure in found]

    def _draw_ground(self, canvas: Canvas, cast: VisibleSprites, alerts: TelegraphOverlay, under: DrawLayer) -> None:
        camera, scene, performing = self.camera, self.scene, self.animation.is_animating
        # A move that a cheat forces must not be lit before it has been seen.
        for name in () if scene.stage.boss and performing else self.last_move:
            canvas.fill(camera.rect(*tile_xy(name)), palette.GOLD, 0.38)
            edge = palette.INK if self._profile.colour_blind else palette.GOLD  # Gold alone is faint on planks.
            canvas.frame(camera.rect(*tile_xy(name)).inset(2), edge, 2, 0.8)
        zone_overlay.draw_zones(canvas, camera, scene.stage)
        spell_overlay.draw_ground(canvas, camera, scene, self._idle)
        if not performing:
            cheat_overlay.draw_threats(canvas, camera, scene, self._idle)
        under(canvas)
        for figure, _ in cast:
            draw_footprint(canvas, camera, figure)
        alerts.draw_tiles(canvas, self._idle)

    def _draw_cast(self, canvas: Canvas, cast: VisibleSprites, alerts: TelegraphOverlay, over: DrawLayer) -> None:
        camera, scene, idle = self.camera, self.scene, self._idle
        for figure, _ in cast:
            if figure.unit.id != self.held:
                draw_unit(canvas, camera, scene, figure, idle)
        alerts.draw_arrows(canvas)
        for figure, dying in cast:
            if not dying:
                draw_health(canvas, camera, scene, figure)
        alerts.draw_orders(canvas)
        if self._profile.colour_blind:
            alerts.draw_signs(canvas)
        if (banned := scene.status.banned) and not self.animation.is_animating:
            draw_tile_arrow(canvas, camera, *banned, palette.RED)
            draw_badge(canvas, camera, camera.point(*cell_centre(tile_xy(banned[1]))), "Not again", palette.RED, 0.24)
        over(canvas)
        for _, particle in sorted(esper.get_component(Particle), key=lambda found: found[0]):
            draw_particle(canvas, camera, particle, self.animation.now)

    def ghost(self, canvas: Canvas, unit: Unit, cell: tuple[int, int], alpha: float) -> None:
        look, hue = assets.unit_sprite(unit, self.scene.stage)
        canvas.picture(look, self.camera.rect(*cell, unit.width, unit.height), alpha=alpha, hue=hue)
