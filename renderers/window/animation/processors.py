"""The esper processors that advance the animation world in every frame."""

import math

import esper

from rogueboard.renderers import palette
from rogueboard.renderers.window.animation.components import (
    FADE_SECONDS,
    SHAKE_SECONDS,
    Arriving,
    Banner,
    Cue,
    Dying,
    Flash,
    MoveTween,
    Particle,
    ScreenShake,
    Spinning,
    Toppling,
    UnitSprite,
    ease_in,
)
from rogueboard.renderers.window.drawing.rects import lerp


class CueProcessor(esper.Processor):
    """Runs the cues that are due, in order."""

    def process(self, now: float) -> None:
        """Run the cues that are due, in order of time, and delete them."""
        for cue, entity in sorted((cue, entity) for entity, cue in esper.get_component(Cue) if cue.time <= now):
            esper.delete_entity(entity, immediate=True)
            cue.callback()


class MoveProcessor(esper.Processor):
    """Moves sprites along their move tweens."""

    def process(self, now: float) -> None:
        """Advance each moving sprite along its tween, and remove the tweens that have finished."""
        for entity, (sprite, tween) in esper.get_components(UnitSprite, MoveTween):
            t = tween.progress(now)
            sprite.x, sprite.y = lerp(tween.origin, tween.goal, tween.ease(t))
            sprite.height = tween.hop * 4 * t * (1 - t)
            if t == 1:
                esper.remove_component(entity, MoveTween)


class TintProcessor(esper.Processor):
    """Animates flashes, arrivals and deaths."""

    def process(self, now: float) -> None:
        """Update the tint and opacity of the sprites that are flashing or fading."""
        for entity, (sprite, flash) in esper.get_components(UnitSprite, Flash):
            sprite.tint, sprite.wash = flash.colour, 0.9 * (1 - flash.progress(now))
            if not sprite.wash:
                sprite.tint = palette.WHITE
                esper.remove_component(entity, Flash)
        for entity, (sprite, arriving) in esper.get_components(UnitSprite, Arriving):
            sprite.alpha = t = arriving.progress(now)
            sprite.height = 0.8 * (1 - ease_in(t))
            if t == 1:
                esper.remove_component(entity, Arriving)
        for entity, (sprite, dying) in esper.get_components(UnitSprite, Dying):
            age = now - dying.start
            fade = min(1.0, max(0.0, (age - SHAKE_SECONDS) / FADE_SECONDS))
            sprite.tint, sprite.wash, sprite.alpha = palette.RED, 0.72, 1 - fade
            sprite.shake = 0.07 * math.sin(age * 70) * (1 - fade)
            if dying.progress(now) == 1:
                esper.delete_entity(entity, immediate=True)


class SpinProcessor(esper.Processor):
    """Animates spinning and toppling sprites."""

    def process(self, now: float) -> None:
        """Update the angle of the sprites that are spinning or toppling."""
        for entity, (sprite, spinning) in esper.get_components(UnitSprite, Spinning):
            sprite.angle = math.tau * (spinning.turns * spinning.progress(now) % 1)
            if spinning.progress(now) == 1:
                esper.remove_component(entity, Spinning)
        for entity, (sprite, toppling) in esper.get_components(UnitSprite, Toppling):
            t = toppling.progress(now)
            direction = 1 if sprite.x > 3 else -1
            sprite.height, sprite.shake = toppling.leap * t * (4 - 5 * t), direction * (0.3 + toppling.leap) * t
            sprite.angle, sprite.alpha = direction * t * (1.3 + 2 * toppling.leap), 1 - t**3
            if t == 1:
                esper.delete_entity(entity, immediate=True)


class ExpiryProcessor(esper.Processor):
    """Deletes the particles, screen shakes and banners that have finished."""

    def process(self, now: float) -> None:
        """Delete the particles, screen shakes and banners that have finished."""
        for kind in Particle, ScreenShake, Banner:
            for entity, tween in esper.get_component(kind):
                if tween.progress(now) == 1:
                    esper.delete_entity(entity, immediate=True)
