"""What moves the theatre on, in every frame."""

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
    def process(self, now: float) -> None:
        for cue, entity in sorted((cue, entity) for entity, cue in esper.get_component(Cue) if cue.time <= now):
            esper.delete_entity(entity, immediate=True)
            cue.deed()


class MoveProcessor(esper.Processor):
    def process(self, now: float) -> None:
        for entity, (figure, glide) in esper.get_components(UnitSprite, MoveTween):
            t = glide.progress(now)
            figure.x, figure.y = lerp(glide.origin, glide.goal, glide.ease(t))
            figure.height = glide.hop * 4 * t * (1 - t)
            if t == 1:
                esper.remove_component(entity, MoveTween)


class TintProcessor(esper.Processor):
    def process(self, now: float) -> None:
        for entity, (figure, flash) in esper.get_components(UnitSprite, Flash):
            figure.tint, figure.wash = flash.colour, 0.9 * (1 - flash.progress(now))
            if not figure.wash:
                figure.tint = palette.WHITE
                esper.remove_component(entity, Flash)
        for entity, (figure, arriving) in esper.get_components(UnitSprite, Arriving):
            figure.alpha = t = arriving.progress(now)
            figure.height = 0.8 * (1 - ease_in(t))
            if t == 1:
                esper.remove_component(entity, Arriving)
        for entity, (figure, dying) in esper.get_components(UnitSprite, Dying):
            age = now - dying.start
            fade = min(1.0, max(0.0, (age - SHAKE_SECONDS) / FADE_SECONDS))
            figure.tint, figure.wash, figure.alpha = palette.RED, 0.72, 1 - fade
            figure.shake = 0.07 * math.sin(age * 70) * (1 - fade)
            if dying.progress(now) == 1:
                esper.delete_entity(entity, immediate=True)


class SpinProcessor(esper.Processor):
    def process(self, now: float) -> None:
        for entity, (figure, spinning) in esper.get_components(UnitSprite, Spinning):
            figure.angle = math.tau * (spinning.turns * spinning.progress(now) % 1)
            if spinning.progress(now) == 1:
                esper.remove_component(entity, Spinning)
        for entity, (figure, toppling) in esper.get_components(UnitSprite, Toppling):
            t, way = toppling.progress(now), 1 if figure.x > 3 else -1
            figure.height, figure.shake = toppling.leap * t * (4 - 5 * t), way * (0.3 + toppling.leap) * t
            figure.angle, figure.alpha = way * t * (1.3 + 2 * toppling.leap), 1 - t**3
            if t == 1:
                esper.delete_entity(entity, immediate=True)


class ExpiryProcessor(esper.Processor):
    def process(self, now: float) -> None:
        for kind in Particle, ScreenShake, Banner:
            for entity, passing in esper.get_component(kind):
                if passing.progress(now) == 1:
                    esper.delete_entity(entity, immediate=True)
