"""The esper world of all that is drawn on the board, and what the directors may ask of it."""

import itertools
import math
from collections.abc import Callable
from dataclasses import replace

import esper

from rogueboard.ecs.esper_adapter import EsperWorld
from rogueboard.renderers.window.animation.components import (
    BANNER_SECONDS,
    FADE_SECONDS,
    SHAKE_SECONDS,
    TOPPLE_SECONDS,
    Arriving,
    Banner,
    Cue,
    Dying,
    Easing,
    Flash,
    MoveTween,
    Particle,
    ScreenShake,
    TelegraphMarker,
    Toppling,
    Tween,
    UnitSprite,
    ease_in_out,
    ease_out,
)
from rogueboard.renderers.window.animation.processors import (
    CueProcessor,
    ExpiryProcessor,
    MoveProcessor,
    SpinProcessor,
    TintProcessor,
)
from rogueboard.renderers.window.drawing.rects import Point
from rogueboard.scenarios.view import Scene, Unit


class AnimationWorld(EsperWorld):
    """Its methods, like esper's own functions, are for use inside `entered`."""

    def __init__(self) -> None:
        super().__init__()
        self.now = 0.0
        self.cast: dict[int, int] = {}  # The entity of each living unit
        self.telegraph_markers: dict[int, TelegraphMarker] = {}  # By enemy
        self.remarks, self._remarked = [""], 0.0  # The moments that a boss has had something to say about
        self._numbers = itertools.count()
        with self.entered():
            for place, processor in enumerate(
                (CueProcessor(), MoveProcessor(), TintProcessor(), SpinProcessor(), ExpiryProcessor())
            ):
                esper.add_processor(processor, -place)

    def advance(self, seconds: float) -> None:
        self.now += seconds
        esper.process(self.now)

    @property
    def is_animating(self) -> bool:
        """Whether a round is still playing out."""
        return bool(esper.get_component(Cue))

    @property
    def has_vital_cue(self) -> bool:
        """Whether a banner is up, or something is to come that a player must not miss."""
        return bool(esper.get_component(Banner)) or any(cue.vital for _, cue in esper.get_component(Cue))

    @property
    def moving(self) -> bool:
        kinds = Cue, MoveTween, Flash, Dying, Toppling, Arriving, Particle, ScreenShake, Banner
        return any(esper.get_component(kind) for kind in kinds)

    def figure(self, unit: int | None) -> UnitSprite | None:
        return esper.component_for_entity(self.cast[unit], UnitSprite) if unit in self.cast else None

    def cue(self, delay: float, deed: Callable[[], object], vital: bool = False) -> None:
        esper.create_entity(Cue(self.now + delay, next(self._numbers), deed, vital))

    def skip_cues(self) -> None:
        for cue, entity in sorted((cue, entity) for entity, cue in esper.get_component(Cue)):
            esper.delete_entity(entity, immediate=True)
            if cue.vital:
                cue.deed()

    def trigger_taunt(self, moment: str) -> None:
        self.remarks.append(moment)
        self._remarked = self.now

    def clear_effects(self, under_way: bool) -> None:
        """The game has jumped to another position, so nothing that was being said or shown still holds."""
        self.trigger_taunt("" if under_way else "start")
        for kind in Particle, Banner:
            for entity, _ in esper.get_component(kind):
                esper.delete_entity(entity, immediate=True)

    def last_taunt(self) -> tuple[str, float]:
        """Its moment and its age."""
        return self.remarks[-1], self.now - self._remarked

    def show_banner(self, moment: str, seconds: float = BANNER_SECONDS, words: str = "", picture: str = "") -> None:
        for entity, _ in esper.get_component(Banner):
            esper.delete_entity(entity, immediate=True)
        esper.create_entity(Banner(self.now, seconds, moment, words, picture))

    def shake(self, seconds: float, strength: float) -> None:
        esper.create_entity(ScreenShake(self.now, seconds, strength))

    def shake_offset(self) -> Point:
        """How far the board is out of its place, in tiles."""
        reach = max(
            (quake.strength * (1 - quake.progress(self.now) ** 2) for _, quake in esper.get_component(ScreenShake)),
            default=0,
        )
        return reach * math.sin(self.now * 47), 0.6 * reach * math.sin(self.now * 61)

    def arrive(self, unit: Unit) -> None:
        if unit.id in self.cast:
            esper.delete_entity(self.cast[unit.id], immediate=True)
        self.enter(unit)
        self.give(unit.id, Arriving(self.now, 0.3))

    def unmark(self, lost: str) -> None:
        for _, figure in esper.get_component(UnitSprite):
            figure.unit = replace(figure.unit, marks=tuple(mark for mark in figure.unit.marks if mark != lost))

    def topple(self, unit: int | None, leap: float) -> None:
        self.give(unit, Toppling(self.now, TOPPLE_SECONDS * (0.7 + 0.6 * leap), leap))
        if unit in self.cast:
            del self.cast[unit]

    def enter(self, unit: Unit) -> None:
        self.cast[unit.id] = esper.create_entity(UnitSprite(unit, unit.x, unit.y))

    def give(self, unit: int | None, component: Tween) -> None:
        if unit in self.cast:
            esper.add_component(self.cast[unit], component)

    def glide(
        self, unit: int | None, goal: Point, seconds: float, ease: Easing = ease_in_out, hop: float = 0.0
    ) -> None:
        if figure := self.figure(unit):
            self.give(unit, MoveTween(self.now, seconds, (figure.x, figure.y), goal, ease, hop))

    def kill(self, unit: int | None) -> None:
        self.give(unit, Dying(self.now, SHAKE_SECONDS + FADE_SECONDS))
        if unit in self.cast:
            del self.cast[unit]
            self.telegraph_markers.pop(unit, None)

    def settle(self, scene: Scene, files: range, ranks: range, seconds: float = 0.12) -> None:
        """Bring every figure to where the rules have it. Those in view slide there."""
        slowly = seconds > FADE_SECONDS
        for gone in self.cast.keys() - scene.units.keys():
            esper.delete_entity(self.cast.pop(gone), immediate=True)
        for unit in scene.units.values():
            figure = self.figure(unit.id)
            if figure is None:
                (self.arrive if slowly else self.enter)(unit)
                continue
            figure.unit = unit
            if unit.x in files and unit.y in ranks:
                if (figure.x, figure.y) != (unit.x, unit.y):
                    self.glide(unit.id, (unit.x, unit.y), seconds, ease_in_out if slowly else ease_out)
                elif glide := esper.try_component(self.cast[unit.id], MoveTween):
                    glide.goal = unit.x, unit.y
            else:
                figure.x, figure.y, figure.height = unit.x, unit.y, 0
                if esper.has_component(self.cast[unit.id], MoveTween):
                    esper.remove_component(self.cast[unit.id], MoveTween)
        self.show_telegraphs(scene)

    def show_telegraphs(self, scene: Scene) -> None:
        old, live = self.telegraph_markers, () if scene.status.outcome else scene.telegraphs
        self.telegraph_markers = {
            t.unit: TelegraphMarker(t, order, old[t.unit].since if t.unit in old else self.now)
            for order, t in enumerate(live, 1)
        }
