"""The sequencer's spell events: casting, and each effect that a spell can have."""

import math
import random
from dataclasses import replace
from functools import partial

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.animation import components as t
from rogueboard.renderers.window.animation.chess_sequencer import ChessSequencer
from rogueboard.renderers.window.animation.sequencer import MOVE, EventHandler, tile_centre, tile_corner
from rogueboard.renderers.window.drawing.rects import Point, lerp
from rogueboard.scenarios.view import Event, Unit

CAST_DELAY, SPREAD, BEAM, SHOVE = 0.8, 0.35, 0.6, 0.3  # Durations, in seconds

_RAINBOW = (palette.RED, palette.AMBER, palette.YELLOW, palette.GREEN, palette.BLUE, palette.PURPLE)
_MARKS = {"freeze": "frozen", "root": "rooted", "stun": "stunned", "ward": "warded", "rage": "angry", "doll": "doll"}
_FLASHES = {"freeze": palette.BLUE, "root": palette.GREEN, "rage": palette.RED, "recharge": palette.PURPLE}
_MAX_TILES = 30  # A spell sends particles to at most this many tiles.


class SpellSequencer(ChessSequencer):
    """Adds the animations of abilities and their effects."""

    # Those of the ability that is being animated
    _particle_sprite = "star"
    _caster_position = 0.0, 0.0

    def event_handlers(self) -> dict[str, EventHandler]:
        handlers = super().event_handlers()
        for kind in *_MARKS, "thaw", "recharge":
            handlers[kind] = self._status
        return handlers | {
            "swap": self._swap,
            "push": self._push,
            "warp": self._warp,
            "block": self._block,
            "miss": self._block,
            "stop": self._stop,
            "ability": self._ability,
            "summon": self._summon,
            "points": self._points,
            "aura": self._aura,
            "hit": self._spell_hit,
            "heal": self._heal,
            "armour": self._armour,
            "deflect": self._armour,
            "gap": self._gap,
            "gap-closed": self._gap,
        }

    def _float_text(self, at: Point, words: str, colour: palette.Colour, size: float = 0.3) -> None:
        """Schedule a floating text. It drifts towards the middle of the board, so that the edge does not cut it off."""
        stage, margin = self.scene.stage, 0.07 * len(words) + 0.1
        x, up = min(max(at[0], margin), stage.width - margin), 1 if at[1] < stage.height / 2 else -1
        self._particle(
            0, t.Particle(0, 1.5, "", (x, at[1] + 0.3 * up), (x, at[1] + 0.8 * up), size, colour, words=words)
        )

    def _burst(self, at: Point, count: int, reach: float = 0.9) -> None:
        """Schedule a ring of the current ability's particles."""
        for number in range(count):
            angle = math.tau * number / count + random.uniform(-0.3, 0.3)
            goal = at[0] + reach * math.cos(angle), at[1] + reach * math.sin(angle)
            self._particle(0, t.Particle(0, 0.7, self._particle_sprite, at, goal, 0.42, spin=random.uniform(-1, 1)))

    def _ability(self, event: Event) -> None:
        """Announce an ability, with a banner if it was cast by choice, and send particles to its tiles."""
        ability, sprite = self.scene.stage.abilities[event.ability or ""], self.animation.figure(event.unit)
        if ability.trigger == "always" and sprite and sprite.unit.energy and event.other is None:
            return  # The unit's energy bar already shows this.
        self.clock, self._caster_position = self.end, tile_centre(event.source)
        self._particle_sprite = assets.look_sprite(ability.look, "star")
        self._at(0, partial(self.animation.remove_telegraphs, event.unit, ability.key))
        if ability.is_chosen and event.name not in self.scene.stage.enemies:
            emblem = assets.ability_sprite(ability, event.character, self.scene.stage)
            self.animation.cue(
                self.clock,
                partial(self.animation.show_banner, "spell", CAST_DELAY + 0.1, ability.title, emblem),
                vital=True,
            )
            self._sound(0, "spell")
            self.end = self.clock = self.clock + CAST_DELAY
        elif not any(owner.startswith("cheats.") for owner in ability.owners):  # A cheat has had its banner.
            self._float_text(self._caster_position, ability.title, palette.GOLD)
            self._sound(0, "chime")
        self._burst(self._caster_position, 6)
        tiles = [name for name in event.tiles if name != event.source]
        for name in random.sample(tiles, min(len(tiles), _MAX_TILES)):
            self._particle(
                0,
                t.Particle(
                    0, 2 * SPREAD, self._particle_sprite, self._caster_position, tile_centre(name), 0.7, spin=1.5
                ),
            )
        self._at(0, lambda: None, SPREAD)  # An empty cue keeps the animation running while the particles spread.
        if tiles:
            self.clock += SPREAD

    def _capture(self, event: Event) -> None:
        """Show the impact of a capture, and topple the piece. A capture by rage is animated as one by a move."""
        self._impact(event, tile_centre(event.source))
        super()._capture(replace(event, cause="move") if event.cause == "rage" else event)

    def _spell_hit(self, event: Event) -> None:
        """Animate a spell's impact on its target, and then the hit."""
        self._impact(event, tile_centre(event.target))
        self._hit(event)

    def _impact(self, event: Event, at: Point) -> None:
        """Add the beam or the blast of a capture or a hit that an ability caused."""
        if event.cause == "annihilation":
            steps = max(6, round(7 * math.dist(self._caster_position, at)))
            for step in range(steps + 1):
                spot, colour = lerp(self._caster_position, at, step / steps), _RAINBOW[step // 2 % len(_RAINBOW)]
                self._particle(0, t.Particle(0, BEAM, "glow", spot, spot, 1.1, colour))
            for step in range(steps + 1):
                spot = lerp(self._caster_position, at, step / steps)
                self._particle(0, t.Particle(0, BEAM, "glow", spot, spot, 0.5))
        if event.cause in ("annihilation", "spell", "damage"):
            self._particle(0, t.Particle(0, 0.6, "blast", at, at, 1.5))
            self._at(0, partial(self.animation.shake, 0.3, 0.05))
            self._sound(0, "blast")
        if event.cause == "rage":
            self._particle(0.7 * MOVE, t.Particle(0, 0.6, "blast", at, at, 1.5, palette.ROSE))

    def _status(self, event: Event) -> None:
        """Show a unit gaining or losing a status, such as frozen or warded."""

        def changed(unit: Unit) -> Unit:
            if event.kind == "thaw":
                marks = unit.marks[1:] if unit.held else unit.marks  # The first mark is the one that holds it.
                return replace(unit, held=0, marks=marks)
            if event.kind in ("freeze", "root", "stun"):
                unit = replace(unit, held=event.amount or 0)
            if event.kind in _MARKS:
                unit = replace(unit, marks=(*unit.marks, _MARKS[event.kind]))
            return unit

        if event.kind in ("thaw", "ward"):
            self.clock = self.end
        self._change(event.unit, changed, _FLASHES.get(event.kind, palette.WHITE))
        self._sparks(tile_centre(event.target), _FLASHES.get(event.kind, palette.PAPER), 5)
        self._at(0, partial(self.play, "ice" if event.kind == "freeze" else "chime"), 0.2)
        if event.kind == "recharge":
            self._float_text(tile_centre(event.target), "Ready", palette.PURPLE)

    def _heal(self, event: Event) -> None:
        """Show an enemy regaining hit points."""
        at = tile_centre(event.target)
        self._health[event.unit] = event.hp or 0
        self._change(event.unit, lambda unit: unit if unit.hp is None else replace(unit, hp=event.hp), palette.GREEN)
        self._particle(0, t.Particle(0, 0.9, "heal", at, (at[0], at[1] + 0.6), 0.45))
        self._at(0, partial(self.play, "chime"), 0.3)

    def _armour(self, event: Event) -> None:
        """Show a unit gaining armour, or losing a point of it to a blow."""
        at = tile_centre(event.target)
        self._change(event.unit, lambda unit: replace(unit, armour=event.amount or 0), palette.STEEL)
        self._particle(0, t.Particle(0, 0.7, "armour", at, at, 0.8))
        self._at(0, partial(self.play, "block" if event.kind == "deflect" else "chime"), 0.3)

    def _swap(self, event: Event) -> None:
        """Animate two units changing places."""
        self._glide(event.unit, tile_corner(event.target), 2 * MOVE, t.ease_in_out, 0.1)
        self._glide(event.other, tile_corner(event.source), 2 * MOVE, t.ease_in_out, 0.9)
        self._sound(0, "swing")

    def _push(self, event: Event) -> None:
        """Animate a unit being pushed to the target tile."""
        self._glide(event.unit, tile_corner(event.target), SHOVE, t.ease_out)
        self._puff(tile_centre(event.source))
        self._sound(0, "bump")

    def _warp(self, event: Event) -> None:
        """Animate a teleport, with a swirl on both tiles."""
        if sprite := self.animation.figure(event.unit):
            x, y = map(int, tile_corner(event.target))
            for at in tile_centre(event.source), tile_centre(event.target):
                self._particle(0, t.Particle(0, 0.8, "swirl", at, at, 1.2, palette.PURPLE, spin=8))
            self._at(0.25, partial(self.animation.arrive, replace(sprite.unit, x=x, y=y)), 0.4)
            self._sound(0, "rewind")

    def _block(self, event: Event) -> None:
        """Show an attacker bouncing off a barrier."""
        source, target, at = tile_corner(event.source), tile_corner(event.target), tile_centre(event.target)
        self._glide(event.other, lerp(target, source, 0.6 / math.dist(source, target)), MOVE, t.ease_in)
        self.clock += MOVE
        self._particle(0, t.Particle(0, 0.7, "barrier", at, at, 1.3))
        self._glide(event.other, source, 2 * MOVE, t.ease_out)
        self._sound(0, "bump")

    def _stop(self, event: Event) -> None:
        """Show a clock over a piece that a spell has stopped."""
        at = tile_centre(event.source)
        self._particle(0, t.Particle(0, 1.1, "clock", at, at, 1.5, spin=-0.8))
        self._at(0, partial(self.play, "rewind"), 0.5)

    def _summon(self, event: Event) -> None:
        """Animate a summoned unit's arrival on the target tile."""
        x, y = map(int, tile_corner(event.target))
        self.clock = self.end
        unit = Unit(event.unit or 0, event.name or "", event.side or "", x, y, character=event.character)
        self._at(0, partial(self.animation.arrive, unit), 0.35)
        self._burst(tile_centre(event.target), 5, 0.6)
        self._sound(0, "spawn")

    def _points(self, event: Event) -> None:
        """Float the points that a unit has earned over it."""
        if unit := self.scene.units.get(event.unit or 0):
            self._float_text((unit.x + 0.5, unit.y + 0.5), f"+{event.amount}", palette.PURPLE, 0.4)

    def _aura(self, event: Event) -> None:
        """Burst particles at the four corners of a new aura."""
        (x, y), (far_x, far_y) = tile_centre(event.source), tile_centre(event.target)
        for corner in (x, y), (x, far_y), (far_x, y), (far_x, far_y):
            self._burst(corner, 5, 0.6)
        self._at(0, partial(self.play, "promote"), 0.5)

    def _gap(self, event: Event) -> None:
        """Swirl on a gap's tile: one way as it opens, and the other way as it closes."""
        at = tile_centre(event.target)
        self._particle(
            0, t.Particle(0, 0.7, "swirl", at, at, 1.1, palette.PURPLE, spin=8 if event.kind == "gap" else -8)
        )
