"""The esper world of the board's sprites and effects, and the operations that the sequencers use."""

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
    """Holds a sprite for each unit, and the cues and tweens that animate them.

    Like esper's own functions, its methods must be called inside `entered`. A `unit` argument that is an int is a
    unit's id.
    """

    def __init__(self) -> None:
        """Create the esper world, and add its processors in their run order."""
        super().__init__()
        self.now = 0.0
        self.unit_entities: dict[int, int] = {}  # The entity of each living unit, by id
        self.telegraph_markers: dict[tuple[int, str], TelegraphMarker] = {}  # By enemy id, and ability if any
        self.remarks = [""]  # The moment of each of the boss's taunts so far
        self._taunt_time = 0.0
        self._cue_numbers = itertools.count()
        with self.entered():
            processors = CueProcessor(), MoveProcessor(), TintProcessor(), SpinProcessor(), ExpiryProcessor()
            for place, processor in enumerate(processors):
                esper.add_processor(processor, priority=-place)

    def advance(self, seconds: float) -> None:
        """Advance the clock by `seconds`, and run the processors."""
        self.now += seconds
        esper.process(self.now)

    @property
    def is_animating(self) -> bool:
        """Whether any cue has yet to run."""
        return bool(esper.get_component(Cue))

    @property
    def has_vital_cue(self) -> bool:
        """Whether a banner is showing, or a cue that the player must not miss has yet to run."""
        return bool(esper.get_component(Banner)) or any(cue.vital for _, cue in esper.get_component(Cue))

    @property
    def moving(self) -> bool:
        """Whether any cue, tween or effect is live, so that the board needs redrawing."""
        kinds = Cue, MoveTween, Flash, Dying, Toppling, Arriving, Particle, ScreenShake, Banner
        return any(esper.get_component(kind) for kind in kinds)

    def figure(self, unit: int | None) -> UnitSprite | None:
        """Return a unit's sprite, or None if it has none."""
        return esper.component_for_entity(self.unit_entities[unit], UnitSprite) if unit in self.unit_entities else None

    def cue(self, delay: float, callback: Callable[[], object], vital: bool = False) -> None:
        """Schedule `callback` for `delay` seconds from now. A `vital` cue runs even if the animation is skipped."""
        esper.create_entity(Cue(self.now + delay, next(self._cue_numbers), callback, vital))

    def skip_cues(self) -> None:
        """Drop all the pending cues, running only the vital ones."""
        for cue, entity in sorted((cue, entity) for entity, cue in esper.get_component(Cue)):
            esper.delete_entity(entity, immediate=True)
            if cue.vital:
                cue.callback()

    def trigger_taunt(self, moment: str) -> None:
        """Make the boss say its line for `moment`. An empty moment silences it."""
        self.remarks.append(moment)
        self._taunt_time = self.now

    def clear_effects(self, under_way: bool) -> None:
        """Remove the particles, banners and taunt after a jump to another position.

        If the game is not `under_way`, the boss says its opening line.
        """
        self.trigger_taunt("" if under_way else "start")
        for kind in Particle, Banner:
            for entity, _ in esper.get_component(kind):
                esper.delete_entity(entity, immediate=True)

    def last_taunt(self) -> tuple[str, float]:
        """Return the moment of the last taunt, and its age in seconds."""
        return self.remarks[-1], self.now - self._taunt_time

    def show_banner(self, moment: str, seconds: float = BANNER_SECONDS, words: str = "", picture: str = "") -> None:
        """Show a banner, replacing any other."""
        for entity, _ in esper.get_component(Banner):
            esper.delete_entity(entity, immediate=True)
        esper.create_entity(Banner(self.now, seconds, moment, words, picture))

    def shake(self, seconds: float, strength: float) -> None:
        """Shake the board. `strength` is in tiles."""
        esper.create_entity(ScreenShake(self.now, seconds, strength))

    def shake_offset(self) -> Point:
        """Return the board's current displacement by screen shakes, in tiles."""
        reach = max(
            (shake.strength * (1 - shake.progress(self.now) ** 2) for _, shake in esper.get_component(ScreenShake)),
            default=0,
        )
        return reach * math.sin(self.now * 47), 0.6 * reach * math.sin(self.now * 61)

    def arrive(self, unit: Unit) -> None:
        """Drop a unit onto its tile, replacing any sprite that it had."""
        if unit.id in self.unit_entities:
            esper.delete_entity(self.unit_entities[unit.id], immediate=True)
        self.enter(unit)
        self.give(unit.id, Arriving(self.now, 0.3))

    def unmark(self, lost: str) -> None:
        """Remove a status mark from every sprite."""
        for _, figure in esper.get_component(UnitSprite):
            figure.unit = replace(figure.unit, marks=tuple(mark for mark in figure.unit.marks if mark != lost))

    def topple(self, unit: int | None, leap: float) -> None:
        """Knock a captured piece's sprite off the board."""
        self.give(unit, Toppling(self.now, TOPPLE_SECONDS * (0.7 + 0.6 * leap), leap))
        if unit in self.unit_entities:
            del self.unit_entities[unit]

    def enter(self, unit: Unit) -> None:
        """Create a unit's sprite on its tile."""
        self.unit_entities[unit.id] = esper.create_entity(UnitSprite(unit, unit.x, unit.y))

    def give(self, unit: int | None, component: Tween) -> None:
        """Attach a tween to a unit's sprite, if it has one."""
        if unit in self.unit_entities:
            esper.add_component(self.unit_entities[unit], component)

    def glide(
        self, unit: int | None, goal: Point, seconds: float, ease: Easing = ease_in_out, hop: float = 0.0
    ) -> None:
        """Move a unit's sprite from where it is to `goal`."""
        if figure := self.figure(unit):
            self.give(unit, MoveTween(self.now, seconds, (figure.x, figure.y), goal, ease, hop))

    def kill(self, unit: int | None) -> None:
        """Start a unit's death animation, and remove its telegraph."""
        self.give(unit, Dying(self.now, SHAKE_SECONDS + FADE_SECONDS))
        if unit in self.unit_entities:
            del self.unit_entities[unit]
            self.remove_telegraphs(unit)

    def remove_telegraphs(self, unit: int | None, ability: str | None = None) -> None:
        """Remove an enemy's telegraphs: all of them, or that of one ability, which is "" for its strike."""
        for key in [key for key in self.telegraph_markers if key[0] == unit and ability in (None, key[1])]:
            del self.telegraph_markers[key]

    def settle(self, scene: Scene, files: range, ranks: range, seconds: float = 0.12) -> None:
        """Make the sprites match `scene`. Those within `files` and `ranks` slide into place, and the rest jump."""
        slowly = seconds > FADE_SECONDS
        for gone in self.unit_entities.keys() - scene.units.keys():
            esper.delete_entity(self.unit_entities.pop(gone), immediate=True)
        for unit in scene.units.values():
            figure = self.figure(unit.id)
            if figure is None:
                if slowly:
                    self.arrive(unit)
                else:
                    self.enter(unit)
                continue
            figure.unit = unit
            if unit.x in files and unit.y in ranks:
                if (figure.x, figure.y) != (unit.x, unit.y):
                    self.glide(unit.id, (unit.x, unit.y), seconds, ease_in_out if slowly else ease_out)
                elif glide := esper.try_component(self.unit_entities[unit.id], MoveTween):
                    glide.goal = unit.x, unit.y
            else:
                figure.x, figure.y, figure.height = unit.x, unit.y, 0
                if esper.has_component(self.unit_entities[unit.id], MoveTween):
                    esper.remove_component(self.unit_entities[unit.id], MoveTween)
        self.show_telegraphs(scene)

    def show_telegraphs(self, scene: Scene) -> None:
        """Show the scene's telegraphs. One that was already showing keeps its start time."""
        old, live = self.telegraph_markers, () if scene.status.outcome else scene.telegraphs
        self.telegraph_markers = {}
        for order, telegraph in enumerate(live, 1):
            key = telegraph.unit, telegraph.ability
            self.telegraph_markers[key] = TelegraphMarker(telegraph, order, old[key].since if key in old else self.now)
