"""Turns a step's events into timed cues, so that the player sees one thing happen after another."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import esper

from rogueboard.renderers import palette
from rogueboard.renderers.window.animation import components as t
from rogueboard.renderers.window.animation.world import AnimationWorld
from rogueboard.renderers.window.drawing.rects import Point, cell_centre, lerp
from rogueboard.scenarios.text.messages import hero_side
from rogueboard.scenarios.view import Event, Scene, Unit
from rogueboard.systems.board.geometry import tile_name, tile_xy
from rogueboard.systems.enemies.behaviours import ARRIVAL_CAUSES, ATTACK_CAUSES, STEP_CAUSES

MOVE, CHARGE, KNOCK, STEP, WIND_UP, LUNGE, FLIGHT = 0.2, 0.16, 0.24, 0.24, 0.14, 0.1, 0.26  # Durations, in seconds
SLIDE = 0.1  # For each tile
STRIKE_GAP = 0.2  # From one strike's landing to the start of the next
_MAX_SEQUENTIAL_STRIKES = 4  # More strikes than this overlap.
_STEP_STAGGER_SECONDS = 0.3  # The enemies' steps all start within this time.
_PIECE_CAUSES = ("move", "rage", "duel-won", "mind-control")
ENEMY_CAUSES = ("strike", *ATTACK_CAUSES, *STEP_CAUSES, *ARRIVAL_CAUSES)

EventHandler = Callable[[Event], None]


class Sequencer:
    """Schedules the animation of one step, with a handler for each kind of event.

    Events outside `seen`, the visible files and ranks, are skipped. The last cue makes every sprite match the scene.
    """

    def __init__(
        self, animation: AnimationWorld, scene: Scene, seen: tuple[range, range], play: Callable[[str], None]
    ) -> None:
        self.animation, self.scene, self.seen, self.play = animation, scene, seen, play
        self.clock = 0.0  # The time of the event that is being scheduled, in seconds from now
        self.end = 0.0  # When everything that is scheduled so far is over
        self._strike_gap: float | None = None
        self._step_gap = 0.0
        self._next_strike: float | None = None
        self._stepping = self._warned = False
        self._landing: int | None = None  # The piece that has just hit an enemy
        self._health: dict[int | None, int] = {}  # Of the enemies that this step has hurt or healed so far

    def schedule_events(self, events: Sequence[Event]) -> None:
        """Schedule the cues for `events`, in order."""
        visible = {tile_name(x, y) for x in self.seen[0] for y in self.seen[1]}
        shown = [e for e in events if e.source in visible or e.target in visible or not (e.source or e.target)]
        strikes = sum(event.kind == "strike" for event in shown)
        self._strike_gap = 1.0 / strikes if strikes > _MAX_SEQUENTIAL_STRIKES else None
        self._step_gap = min(0.07, _STEP_STAGGER_SECONDS / (1 + sum(event.cause in STEP_CAUSES for event in shown)))
        handlers = self.event_handlers()
        for event in shown:
            handlers.get(event.kind, self._sparkle)(event)
        self.animation.cue(self.end, lambda: self.animation.settle(self.scene, *self.seen))

    def event_handlers(self) -> dict[str, EventHandler]:
        """Return the handler for each kind of event. Subclasses add their own."""
        return {
            "move": self._move,
            "castle": self._move,
            "hit": self._hit,
            "knockback": self._knockback,
            "slide": self._slide,
            "bounce": self._bounce,
            "death": self._fall,
            "capture": self._fall,
            "cancel": self._cancel,
            "promotion": self._promotion,
            "strike": self._strike,
            "highlight": self._highlight,
            "spawn": self._spawn,
            "end": self._finale,
        }

    def _sparkle(self, event: Event) -> None:
        """Show an event that has no animation of its own, with sparks on the tiles that it names."""
        for tile in event.tiles or (event.source, event.target):
            if tile:
                self._sparks(tile_centre(tile), palette.GOLD)

    def _at(self, delay: float, callback: Callable[[], object], lasts: float = 0.0) -> None:
        """Schedule `callback` for `delay` seconds after the clock. What it starts takes `lasts` seconds."""
        self.animation.cue(self.clock + delay, callback)
        self.end = max(self.end, self.clock + delay + lasts)

    def _sound(self, delay: float, name: str) -> None:
        """Schedule a sound to play after `delay`."""
        self._at(delay, partial(self.play, name))

    def _glide(self, unit: int | None, goal: Point, seconds: float, ease: t.Easing, hop: float = 0.0) -> None:
        """Schedule a unit's slide to `goal`."""
        self._at(0, lambda: self.animation.glide(unit, goal, seconds, ease, hop), seconds)

    def _particle(self, delay: float, particle: t.Particle) -> None:
        """Schedule a particle. Its `start` is set when it appears."""
        self._at(delay, lambda: esper.create_entity(replace(particle, start=self.animation.now)))

    def _sparks(self, at: Point, colour: palette.Colour, count: int = 7) -> None:
        """Schedule sparks that fly out from a board position."""
        for _ in range(count):
            angle, reach = random.uniform(0, math.tau), random.uniform(0.45, 0.9)
            goal = at[0] + reach * math.cos(angle), at[1] + reach * math.sin(angle)
            self._particle(0, t.Particle(0, 0.4, "spark", at, goal, random.choice((0.22, 0.34)), colour, angle))

    def _change(self, unit: int | None, change: Callable[[Unit], Unit], flash: palette.Colour) -> None:
        """Schedule a change to the unit that a sprite shows, with a flash."""

        def apply() -> None:
            if sprite := self.animation.figure(unit):
                sprite.unit = change(sprite.unit)
                self.animation.give(unit, t.Flash(self.animation.now, 0.3, flash))

        self._at(0, apply)

    def _begin_step(self) -> None:
        """Set the clock for an enemy's step: the first waits for everything before it, and the rest are staggered."""
        self.clock = self.clock + self._step_gap if self._stepping else self.end + 0.04
        self._stepping = True

    def _move(self, event: Event) -> None:
        """Slide a unit to its tile. One that moves like a knight hops."""
        source, target = tile_corner(event.source), tile_corner(event.target)
        leaps = {abs(target[0] - source[0]), abs(target[1] - source[1])} == {1, 2}
        if event.cause not in ENEMY_CAUSES:
            landing = event.unit == self._landing  # After a hit, the piece is nearly there.
            ease = t.ease_out if landing else t.ease_in_out
            self._glide(event.unit, target, MOVE, ease, hop=0.35 if leaps and not landing else 0.0)
            if not landing:
                self._sound(0.8 * MOVE, "move")
        elif event.cause == "strike":
            self._glide(event.unit, target, LUNGE, t.ease_out)
        else:
            self._begin_step()
            self._glide(event.unit, target, STEP, t.ease_in_out, 0.4 if leaps else 0.1)
            self._sound(0.8 * STEP, "step")

    def _hit(self, event: Event) -> None:
        """Show a piece charging at an enemy and wounding it."""
        source, target = tile_corner(event.source), tile_corner(event.target)
        if event.cause not in _PIECE_CAUSES:  # A spell or a cheat: nobody runs at it.
            self._wound(event)
            return
        contact = lerp(target, source, 0.45 / max(1.0, math.dist(source, target)))
        self._glide(event.other, contact, CHARGE, t.ease_in)
        self.clock += CHARGE
        if event.hp:
            self._glide(event.other, source, MOVE, t.ease_out)  # A move event that follows replaces this.
        self._landing = event.other
        self._wound(event)

    def _wound(self, event: Event) -> None:
        """Show an enemy losing hit points."""
        sprite = self.animation.figure(event.unit)
        before = self._health.get(event.unit, (sprite and sprite.unit.hp) or 0)
        self._health[event.unit] = event.hp or 0
        self._change(event.unit, lambda unit: replace(unit, hp=event.hp), palette.WHITE)
        self._sound(0, "hit")
        at = tile_centre(event.target)
        self._sparks(at, palette.GOLD)
        words = f"-{max(1, before - (event.hp or 0))}"
        self._particle(0, t.Particle(0, 0.8, "", at, (at[0], at[1] + 0.7), 0.42, palette.WHITE, words=words))

    def _knockback(self, event: Event) -> None:
        """Animate a unit sliding to the tile that it was pushed to."""
        self._glide(event.unit, tile_corner(event.target), KNOCK, t.ease_out)

    def _slide(self, event: Event) -> None:
        """Animate a unit sliding on from the tile that it has just reached."""
        self.clock = self.end
        source, target = tile_corner(event.source), tile_corner(event.target)
        self._glide(event.unit, target, min(SLIDE * math.dist(source, target), 4 * SLIDE) + SLIDE, t.ease_out)
        self._sound(0, "swing")

    def _bounce(self, event: Event) -> None:
        """Show a blocked unit nudging towards its target and returning."""
        source = tile_corner(event.source)
        if event.cause in STEP_CAUSES:
            self._begin_step()
        out = 0.0
        if event.cause != "strike" and event.target:
            share, out = (0.16, 0.06) if event.cause in ("knockback", "push") else (0.45, STEP / 2)
            self._glide(event.unit, lerp(source, tile_corner(event.target), share), out, t.ease_in)
        self._at(out, lambda: self.animation.glide(event.unit, source, STEP, t.ease_out), STEP)
        self._sound(out, "bump")
        if event.cause in ("knockback", "push"):
            at = tile_centre(event.source)
            self._particle(0.1, t.Particle(0, 0.9, "", (at[0], at[1] - 0.2), at, 0.24, palette.GOLD, words="Blocked"))

    def _fall(self, event: Event) -> None:
        """Show an enemy's death, or a piece's capture by an enemy or by terrain."""
        if event.cause == "terrain":  # It must get there first.
            self.clock = self.end
        self._at(0, partial(self.animation.kill, event.unit), t.SHAKE_SECONDS if event.kind == "death" else 0)
        self._sound(0, event.kind)
        self._sparks(tile_centre(event.source), palette.RED if event.kind == "death" else palette.PAPER)
        if event.kind == "death":
            self.clock += t.SHAKE_SECONDS / 2  # The piece waits, so that it does not hide the death.

    def _cancel(self, event: Event) -> None:
        """Remove the telegraph of a strike that has landed, or all those of an enemy that is stopped."""
        self._at(0, partial(self.animation.remove_telegraphs, event.unit, "" if event.kind == "strike" else None))

    def _promotion(self, event: Event) -> None:
        """Animate a promotion: the unit changes kind in a burst of gold sparks."""
        self.clock = self.end
        self._change(event.unit, lambda unit: replace(unit, kind=event.name or unit.kind), palette.GOLD)
        self._sparks(tile_centre(event.target), palette.GOLD, 12)
        self._sound(0, "promote")

    def _strike(self, event: Event) -> None:
        """Show an enemy's attack: the wind-up, the lunge or the shot, and a mark on each tile that it hits."""
        self.clock = self.end + STRIKE_GAP / 2 if self._next_strike is None else self._next_strike
        began = self.clock
        sprite = self.animation.figure(event.unit)
        size = (sprite.unit.width, sprite.unit.height) if sprite else (1, 1)
        home, aim = tile_corner(event.source), tile_centre(event.target)
        centre = home[0] + size[0] / 2, home[1] + size[1] / 2
        dx, dy = aim[0] - centre[0], aim[1] - centre[1]
        length = max(0.5, math.dist(aim, centre))
        angle = math.atan2(-dy, dx)
        self._glide(event.unit, (home[0] - 0.15 * dx / length, home[1] - 0.15 * dy / length), WIND_UP, t.ease_in_out)
        self.clock += WIND_UP
        if event.cause == "melee":
            share = max(0.4, length - max(size) / 2) / length
            self._glide(event.unit, (home[0] + share * dx, home[1] + share * dy), LUNGE, t.ease_in)
            self._sound(0, "swing")
            self.clock += LUNGE
        else:
            archer = event.name in self.scene.stage.enemies and self.scene.stage.enemies[event.name].look == "archer"
            self._particle(
                0, t.Particle(0, FLIGHT, "arrow" if archer else "bolt", centre, aim, 0.8, angle=angle, fades=False)
            )
            self._glide(event.unit, home, FLIGHT, t.ease_out)
            self._sound(0, "shoot")
            self.clock += FLIGHT
        self._glide(event.unit, home, LUNGE, t.ease_out)  # A move event that follows replaces this.
        for at in map(tile_centre, event.tiles):
            self._particle(
                0, t.Particle(0, 0.3, "slash" if event.cause == "melee" else "spark", at, at, 1.0, angle=angle)
            )
        self._cancel(event)
        self._next_strike = self.clock + STRIKE_GAP if self._strike_gap is None else began + self._strike_gap

    def _highlight(self, event: Event) -> None:
        """Flash an enemy that has telegraphed an attack. The first such event shows all the telegraphs."""
        if not self._warned:
            self._warned, self.clock = True, self.end + 0.05
            self._at(0, partial(self.animation.show_telegraphs, self.scene), 0.1)
            self._sound(0, "warn")
        self._change(event.unit, lambda unit: unit, palette.RED)

    def _spawn(self, event: Event) -> None:
        """Animate a new unit's arrival, if it is still on the board after the step."""
        if unit := self.scene.units.get(event.unit or 0):
            self.clock = self.end
            self._at(0, partial(self.animation.arrive, unit))
            self._sound(0, "spawn")

    def _finale(self, event: Event) -> None:
        """Play the victory or defeat sound, after everything else."""
        outcome, self.clock = self.scene.status.outcome, self.end + t.FADE_SECONDS
        won = outcome and outcome.winner and hero_side(self.scene.stage) in (None, outcome.winner)
        self._at(0, partial(self.play, "victory" if won else "defeat"))


def tile_corner(tile: str | None) -> Point:
    """Return the board position of a named tile's lower left corner, or (0, 0) for None."""
    return tile_xy(tile) if tile else (0, 0)


def tile_centre(tile: str | None) -> Point:
    """Return the tile's centre, in board coordinates."""
    return cell_centre(tile_corner(tile))
