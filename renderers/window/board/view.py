"""The view of a board: it draws a scene and animates the events that led to it."""

from collections.abc import Callable, Sequence
from itertools import takewhile

import esper

from rogueboard.renderers import assets, board_art, palette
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
from rogueboard.renderers.window.board.cutscenes.cutscene import Cutscene
from rogueboard.renderers.window.board.cutscenes.title_card import draw_cutscene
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
    """Draws the board, its overlays and its units through a `Camera`. `play` plays a sound by name."""

    def __init__(self, scene: Scene, play: Callable[[str], None], profile: Profile) -> None:
        self.scene, self._play, self._profile = scene, play, profile
        self.animation = AnimationWorld()
        self.last_move: set[str] = set()  # The tiles to highlight
        self.held: int | None = None  # The id of the piece that is being dragged
        self.cutscene: Cutscene | None = None  # It follows the step's animation, and its last poses stay.
        self._marks: cheat_overlay.Marks = []
        units = sorted(scene.units.values(), key=lambda unit: unit.kind != "king")
        self.camera = Camera(scene.stage.width, scene.stage.height, (units[0].x, units[0].y) if units else (0, 0))
        self._background = BoardBackground(board_art.board_of(scene), self.camera)
        self.show(scene, [])

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        """Show `scene`, animating `events` on the way to it. With no events, cut straight to it."""
        self.skip_animation()
        self.scene, self.cutscene = scene, None
        # The old marks stay until the animation ends.
        self._old_marks, self._marks = self._marks, [(sprite, cells) for _, sprite, cells in assets.marked_cells(scene)]
        self.highlight_last_move(events)
        with self.animation.entered():
            if events:
                SpellSequencer(self.animation, scene, self.camera.seen(2), self._play).schedule_events(events)
            else:
                self.animation.clear_effects(bool(scene.status.turn))
                if not scene.status.turn and any("pretender" in unit.marks for unit in scene.units.values()):
                    self.animation.show_banner("on-top", 2 * BANNER_SECONDS)
                self.animation.settle(scene, *self.camera.seen(2))

    def play_cutscene(self, cutscene: Cutscene) -> None:
        """Play a cutscene once the step has been animated. At the start of a game it takes the place of any banner."""
        self.cutscene = cutscene
        if not self.scene.status.turn:
            with self.animation.entered():
                self.animation.clear_effects(under_way=False)

    @property
    def playing_cutscene(self) -> Cutscene | None:
        """The cutscene that is playing now, if any."""
        return self.cutscene if self.cutscene and self.cutscene.is_playing and not self.is_showing_step else None

    def advance_cutscene(self, seconds: float) -> None:
        """Advance the cutscene that is playing, with its sounds and shakes."""
        cutscene = self.playing_cutscene
        for beat in cutscene.advance(seconds * self.speed) if cutscene else ():
            self._play(beat.sound)
            if beat.shake:
                with self.animation.entered():
                    self.animation.shake(0.4, beat.shake)

    def highlight_last_move(self, events: Sequence[Event]) -> None:
        """Highlight the first move of each cause: the one that was chosen, and any that a cheat added."""
        since = takewhile(lambda event: event.kind not in ("rewind", "reset"), reversed(events))
        moved = {event.cause: event for event in since if event.is_move or _is_drop(event)}.values()
        self.last_move = {name for event in moved for name in (event.source, event.target) if name}
        targets = [event.target for event in moved if event.target]
        if targets:
            self.camera.reveal(*tile_xy(targets[-1]))

    @property
    def speed(self) -> float:
        """The animation speed in the player's profile."""
        return self._profile.animation_speed

    @property
    def _idle_clock(self) -> float:
        """The time for idle animation, such as pulsing and bobbing. Reduced motion stops it."""
        return 0.3 if self._profile.reduced_motion else self.animation.now / self.speed

    @property
    def is_showing_step(self) -> bool:
        """Whether a step's events are still being animated."""
        with self.animation.entered():
            return self.animation.is_animating

    @property
    def is_animating(self) -> bool:
        """Whether a step's events are still being animated, or a cutscene is playing."""
        return self.is_showing_step or bool(self.playing_cutscene)

    @property
    def has_vital_cue(self) -> bool:
        """Whether an animation that the player must not miss, such as a cheat's, is still to come."""
        with self.animation.entered():
            return self.animation.has_vital_cue or bool(self.cutscene and self.cutscene.is_playing)

    def skip_animation(self) -> None:
        """Finish the step's animation at once, or else the cutscene."""
        with self.animation.entered():
            if self.animation.is_animating:
                self.animation.skip_cues()
                self.animation.settle(self.scene, *self.camera.seen(2))
            elif self.cutscene:
                self.cutscene.skip()

    def update(self, seconds: float) -> bool:
        """Advance the animation. Return whether anything is moving."""
        with self.animation.entered():
            moving = self.animation.moving
            self.animation.advance(seconds * self.speed)
            return moving or bool(self.cutscene and self.cutscene.is_playing)

    def carry(self, unit: int, point: Point) -> None:
        """Make the sprite of the unit with this id follow the pointer."""
        self.held = unit
        x, y = self.camera.place(point)
        with self.animation.entered():
            self.animation.glide(unit, (x - 0.5, y - 0.5), 0.02)

    def drop_piece(self) -> None:
        """Slide the dragged piece, if there is one, back to its tile."""
        if self.held is None:
            return
        unit = self.scene.units.get(self.held)
        self.held = None
        if unit:
            with self.animation.entered():
                self.animation.glide(unit.id, (unit.x, unit.y), 0.15, ease_out)

    def draw(self, canvas: Canvas, area: Rect, under: DrawLayer, over: DrawLayer) -> None:
        """Draw the board in `area`. `under` draws between the floor and the units, and `over` above the units."""
        camera, inner = self.camera, area.inset(12)
        camera.fit(inner.inset(BORDER), canvas.scale)
        cutscene = self.playing_cutscene
        with self.animation.entered():
            if not self.animation.is_animating:
                self._change_board()
            self._background.draw_background(canvas, area)
            amplitude = 0 if canvas.reduced_motion else camera.tile
            dx, dy = (amplitude * part for part in self.animation.shake_offset())
            if dx or dy:
                camera.fit(inner._replace(x=inner.x + dx, y=inner.y + dy).inset(BORDER), canvas.scale)
            if camera.scrolls or dx or dy:
                self._background.draw_board(canvas)
            self._background.draw_coordinates(canvas)
            sprites, telegraphs = self._visible_sprites(), TelegraphOverlay(self.animation, camera)
            with canvas.clipped(camera.port):
                self._draw_ground(canvas, sprites, telegraphs, under)
            # Sprites may overlap the frame, unless that would show a part of the board that is scrolled away.
            with canvas.clipped(camera.port if camera.scrolls else inner):
                self._draw_units(canvas, sprites, telegraphs, over)
            if carried := self.animation.figure(self.held):
                draw_unit(canvas, camera, self.scene, carried, self._idle_clock, held=True)
            for _, banner in esper.get_component(Banner):
                cheat_overlay.draw_banner(canvas, camera.port, banner, self.animation.now)
        for name in "warning", "glow":  # So that they are ready when they are first needed
            canvas.art(name, camera.tile, camera.tile)
        if self.scene.stage.boss:  # Or the floor would be plain when he first shakes the board.
            self._background.floor_region(canvas)
        if cutscene:
            with canvas.clipped(area):
                for particle in cutscene.live_particles():
                    draw_particle(canvas, camera, particle, cutscene.now)
            draw_cutscene(canvas, area, cutscene)

    def _change_board(self) -> None:
        """Change the background if the scene is in another of the boss's phases."""
        if (board := board_art.board_of(self.scene)).theme != self._background.stage.theme:
            self._background = BoardBackground(board, self.camera)

    def _visible_sprites(self) -> VisibleSprites:
        """Return the sprites in view, from back to front. Moving and dying units come in front of the rest."""
        files, ranks = self.camera.seen(MAX_SIZE)
        down = 1 if self.camera.flipped else -1
        found = sorted(
            (
                esper.has_component(entity, Dying),
                esper.has_component(entity, MoveTween),
                down * sprite.y,
                entity,
                sprite,
            )
            for entity, sprite in esper.get_component(UnitSprite)
            if files.start <= sprite.x < files.stop and ranks.start <= sprite.y < ranks.stop
        )
        sprites = [(sprite, dying) for dying, _, _, _, sprite in found]
        if self.cutscene and self.cutscene.acts and not self.animation.is_animating:
            return [(posed, dying) for sprite, dying in sprites if (posed := self.cutscene.posed(sprite)).alpha > 0]
        return sprites

    def _draw_ground(
        self, canvas: Canvas, sprites: VisibleSprites, telegraphs: TelegraphOverlay, under: DrawLayer
    ) -> None:
        """Draw what lies under the units: the last move, zones, spell areas, threats and telegraphed tiles."""
        camera, scene, animating = self.camera, self.scene, self.animation.is_animating
        # A move that a cheat forces must not be lit before it has been seen.
        if not (scene.stage.boss and animating):
            edge = palette.INK if self._profile.colour_blind else palette.GOLD  # Gold alone is faint on planks.
            for name in self.last_move:
                canvas.fill(camera.rect(*tile_xy(name)), palette.GOLD, 0.38)
                canvas.frame(camera.rect(*tile_xy(name)).inset(2), edge, 2, 0.8)
        zone_overlay.draw_zones(canvas, camera, scene.stage)
        spell_overlay.draw_ground(canvas, camera, scene, self._idle_clock)
        cheat_overlay.draw_marked_tiles(canvas, camera, self._old_marks if animating else self._marks)
        if not (animating or (self.cutscene and self.cutscene.is_opening and self.cutscene.is_playing)):
            cheat_overlay.draw_threats(canvas, camera, scene, self._idle_clock)
        under(canvas)
        for sprite, _ in sprites:
            draw_footprint(canvas, camera, sprite)
        telegraphs.draw_tiles(canvas, self._idle_clock)

    def _draw_units(
        self, canvas: Canvas, sprites: VisibleSprites, telegraphs: TelegraphOverlay, over: DrawLayer
    ) -> None:
        """Draw the units and what goes over them: arrows, health, badges and particles."""
        camera, scene, idle = self.camera, self.scene, self._idle_clock
        for sprite, _ in sprites:
            if sprite.unit.id != self.held:
                draw_unit(canvas, camera, scene, sprite, idle)
        telegraphs.draw_arrows(canvas)
        for sprite, dying in sprites:
            if not dying:
                draw_health(canvas, camera, scene, sprite)
        telegraphs.draw_orders(canvas)
        if self._profile.colour_blind:
            telegraphs.draw_signs(canvas)
        if (banned := scene.status.banned) and not self.animation.is_animating:
            draw_tile_arrow(canvas, camera, *banned, palette.RED)
            draw_badge(canvas, camera, camera.point(*cell_centre(tile_xy(banned[1]))), "Not again", palette.RED, 0.24)
        over(canvas)
        for _, particle in sorted(esper.get_component(Particle), key=lambda found: found[0]):
            draw_particle(canvas, camera, particle, self.animation.now)

    def ghost(self, canvas: Canvas, unit: Unit, cell: tuple[int, int], alpha: float) -> None:
        """Draw a translucent copy of a unit on `cell`, for a preview."""
        sprite_name, hue = assets.unit_sprite(unit, self.scene.stage)
        canvas.picture(sprite_name, self.camera.rect(*cell, unit.width, unit.height), alpha=alpha, hue=hue)


def _is_drop(event: Event) -> bool:
    """Return whether the event is a mod's putting a unit on the board."""
    return event.kind == "spawn" and "/" in event.cause
