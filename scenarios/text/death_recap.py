"""Explains why a piece died: finds the chain of causes behind each death in a game's events."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from rogueboard.scenarios.text.death_recap_text import DEATH_KINDS, Cause, TrackedEvent, cause_of, names_in
from rogueboard.scenarios.view import Event, Scene
from rogueboard.systems.board.wording import capitalize_first
from rogueboard.systems.cheats import CHEATS
from rogueboard.systems.enemies.behaviours import ARRIVAL_CAUSES, ATTACK_CAUSES, STEP_CAUSES

_SPAWN_KINDS = ("spawn", "summon", "bow")
_HOLD_KINDS = ("freeze", "root", "stun")
_MOVEMENT_KINDS = ("move", "castle", "push", "warp", "teleport", "conversion", "stop", "swap", "knockback", "slide")
_IGNORED_CAUSES = (*STEP_CAUSES, *ARRIVAL_CAUSES)  # A horde does little else, and none of it explains a death.
_ABILITY_CAUSES = ("spell", "annihilation", "damage", "pull")
_FORCING_CAUSES = ("push", "pull", "spell")  # Of a movement that a strike or an ability has forced
_MAX_HITS, _MAX_CHAIN_DEPTH = 4, 4

_CHEATS = {"stomp": "horses"} | {cheat.key: cheat.key for cheat in CHEATS}  # By the cause of a death


@dataclass(frozen=True, slots=True)
class Death:
    """A unit's death, with the `causes` that led to it, from the earliest to the death itself.

    `step` counts decisions, as a replay does. `undone` is the step at which a boss took the death back, if one did.
    """

    name: str
    tile: str
    step: int
    causes: tuple[Cause, ...]
    undone: int | None = None

    @property
    def event(self) -> Event:
        """The event in which the unit died."""
        return self.causes[-1].event

    def __str__(self) -> str:
        """Return who died and where, then a line for each cause."""
        lines = [f"  {cause.when}: {cause.words}" for cause in self.causes]
        return "\n".join([f"{self.name} died on {self.tile}.", *lines])


def deaths(scenes: Iterable[tuple[Scene, Sequence[Event]]]) -> list[Death]:
    """Return the deaths in `Replay.scenes()` that were not undone, in the order that they happened."""
    tracker = DeathTracker()
    for step, (scene, events) in enumerate(scenes):
        tracker.note(step, scene, events)
    return tracker.fallen()


class DeathTracker:
    """Follows a game step by step, and works out the causes of each death."""

    def __init__(self) -> None:
        self._deaths: list[Death] = []
        self._steps: dict[int, list[TrackedEvent]] = {}
        self._by_unit: defaultdict[int | None, list[TrackedEvent]] = defaultdict(list)  # By unit; cheats are nobody's
        self._step = -1
        self._scene: Scene

    def fallen(self, step: int | None = None) -> list[Death]:
        """Return the deaths up to `step`, by default the latest, leaving out any that had been undone by then."""
        step = self._step if step is None else step
        return [d for d in self._deaths if d.step <= step and (d.undone is None or d.undone > step)]

    def note(self, step: int, scene: Scene, events: Sequence[Event]) -> None:
        """Record a step's events. Passing a step that was recorded before rewinds the tracker to it."""
        before = scene if self._step < 0 else self._scene
        seen = step <= self._step
        self._step, self._scene = step, scene
        if seen:
            self._forget_after(step)
            return
        status = before.status
        when = f"Move {status.move}" if scene.stage.is_chess else f"Turn {status.turn + 1}"
        if status.question and not scene.stage.is_chess:  # A turn is counted as it begins, and this one goes on.
            when = f"Turn {status.turn}"
        dolls = {unit.tile for unit in before.units.values() if "doll" in unit.marks} if scene.stage.abilities else ()
        tracked_events = self._steps[step] = [
            TrackedEvent((step, number), when, event, *names_in(event, before), event.target in dolls)
            for number, event in enumerate(events)
            if event.cause not in _IGNORED_CAUSES
        ]
        for tracked in tracked_events:
            event = tracked.event
            self._by_unit[event.unit].append(tracked)
            if event.kind == "swap":
                self._by_unit[event.other].append(tracked)
            elif event.kind in DEATH_KINDS:
                self._deaths.append(
                    Death(capitalize_first(tracked.who), event.source or "", step, self._chain(tracked))
                )
            elif event.kind in ("rewind", "reset"):
                self._take_back(event.kind == "reset", before)

    def _forget_after(self, step: int) -> None:
        """Drop everything that was recorded after that step."""
        self._steps = {number: tracked_events for number, tracked_events in self._steps.items() if number <= step}
        self._deaths = [
            d if (d.undone or 0) <= step else replace(d, undone=None) for d in self._deaths if d.step <= step
        ]
        for tracked_events in self._by_unit.values():
            while tracked_events and tracked_events[-1].place[0] > step:
                tracked_events.pop()

    def _take_back(self, everything: bool, before: Scene) -> None:
        """Mark deaths as undone: all of them after a reset, or the last of each unit that a rewind brought back."""
        latest = {death.event.unit: place for place, death in enumerate(self._deaths)}
        for place, death in enumerate(self._deaths):
            unit = death.event.unit
            back = latest[unit] == place and unit in self._scene.units
            if not death.undone and (everything or (back and (unit not in before.units or death.step == self._step))):
                self._deaths[place] = replace(death, undone=self._step)

    def _chain(self, death: TrackedEvent) -> tuple[Cause, ...]:
        """Return the causes of a death in order, ending with the death itself."""
        tracked_events = {
            tracked.place: tracked
            for tracked in (*self._exposure(death), *self._lead_up(death, _MAX_CHAIN_DEPTH))
            if tracked
        }
        causes = [self._cause(tracked_events[place]) for place in sorted(tracked_events)]
        marks = [tracked for tracked in tracked_events.values() if tracked.event.kind == "highlight"]
        if marks and not any(
            tracked.place > marks[-1].place and tracked.event.kind not in ("duel", "ability")
            for tracked in tracked_events.values()
        ):
            words = f"{capitalize_first(death.who)} stayed on the marked tile."
            stayed = Cause(death.when, words, marks[-1].event, death.event.source)
            causes.insert(sorted(tracked_events).index(marks[-1].place) + 1, stayed)
        return (*causes, self._cause(death))

    def _life(self, unit: int | None, end: TrackedEvent) -> list[TrackedEvent]:
        """Return a unit's events before `end`, latest first, back to its spawn. A dead unit's id may be reused."""
        earlier = (tracked for tracked in reversed(self._by_unit[unit]) if tracked.place < end.place)
        return list(takewhile(lambda tracked: tracked.event.kind not in (*_SPAWN_KINDS, *DEATH_KINDS), earlier))

    def _exposure(self, death: TrackedEvent) -> Iterator[TrackedEvent | None]:
        """Yield the events that brought the victim there, wore it down or held it. None stands for a missing one."""
        life, event = self._life(death.event.unit, death), death.event
        yield from [tracked for tracked in life if tracked.event.kind == "hit" and tracked.event.hp][:_MAX_HITS]
        if event.kind == "capture" and event.cause not in ("shake", "slack", "defeat", "resignation", "duel-lost"):
            movement = _first(life, *_MOVEMENT_KINDS)
            if movement and event.source in _end_tiles(movement.event):
                yield movement
                if movement.event.cause in _FORCING_CAUSES and self._scene.stage.enemies:
                    yield from self._lead_up(movement, 0)
            hold = _first(life, *_HOLD_KINDS, "thaw")
            yield hold if hold and hold.event.kind != "thaw" else None

    def _lead_up(self, tracked: TrackedEvent, depth: int) -> Iterator[TrackedEvent | None]:
        """Yield the events that caused a death or a spell's effect, following up to `depth` further triggers."""
        event, cause = tracked.event, tracked.event.cause
        earlier = [known for known in reversed(self._steps[tracked.place[0]]) if known.place < tracked.place]
        killer = self._life(event.other, tracked) if event.other is not None else []
        origin: TrackedEvent | None = None
        if cause in _CHEATS:
            yield _first(
                (known for known in reversed(self._by_unit[None]) if known.event.cause == _CHEATS[cause]), "cheat"
            )
        if cause == "terrain":
            yield from self._way_onto_terrain(tracked, depth)
        elif cause == "push" and (strike := _first(earlier, "strike")):
            yield _first(self._life(strike.event.unit, strike), "highlight")
        elif cause in (*ATTACK_CAUSES, "friendly-fire"):
            yield _first(killer, "highlight")
        elif cause in ("slam", "rage"):
            yield _first(killer, cause)
        elif cause in ("duel-won", "duel-lost"):
            attacker = killer if cause == "duel-won" else self._life(event.unit, tracked)
            yield _first(attacker, "duel")
            if cause == "duel-won":
                yield _first(attacker, "highlight")
        elif cause == "defeat":
            kings = (known for known in earlier if known.event.side == event.side and known.event.cause != "defeat")
            origin = _first(kings, "capture")
        elif cause == "blast" and (blast := _first(earlier, "blast")):
            origin = _first((known for known in earlier if known.event.unit == blast.event.unit), "capture")
            yield from (blast, _first(self._life(blast.event.unit, origin or blast), "shield"))
        elif cause in _ABILITY_CAUSES and (spell := _first(earlier, "ability")):
            yield from (spell, self._announcement(spell, earlier))
            origin = self._trigger(spell, earlier)
        if origin and depth:
            yield origin
            yield from self._lead_up(origin, depth - 1)

    def _way_onto_terrain(self, death: TrackedEvent, depth: int) -> Iterator[TrackedEvent | None]:
        """Yield the movements that brought a unit onto terrain, and the strike or the ability that forced them."""
        moves = [
            tracked
            for tracked in self._life(death.event.unit, death)
            if tracked.place[0] == death.place[0] and tracked.event.kind in _MOVEMENT_KINDS
        ]
        yield from moves
        for move in moves:
            if move.event.cause in _FORCING_CAUSES and depth:
                yield from self._lead_up(move, depth - 1)

    def _announcement(self, spell: TrackedEvent, earlier: list[TrackedEvent]) -> TrackedEvent | None:
        """Return an enemy's warning of an ability, or the cheat that fired it, or None."""
        key = spell.event.ability or ""
        owners = self._scene.stage.abilities[key].owners if key in self._scene.stage.abilities else ()
        warnings = (known for known in self._life(spell.event.unit, spell) if known.event.ability == key)
        cheats = (known for known in earlier if f"cheats.{known.event.cause}" in owners)
        return _first(warnings, "highlight") or _first(cheats, "cheat")

    def _trigger(self, spell: TrackedEvent, earlier: list[TrackedEvent]) -> TrackedEvent | None:
        """Return the earlier event that triggered an automatic ability, or None."""
        owner, ability = spell.event.unit, self._scene.stage.abilities.get(spell.event.ability or "")
        kinds = {"removed": DEATH_KINDS, "captures": DEATH_KINDS, "frozen": _HOLD_KINDS, "moves": _MOVEMENT_KINDS}
        kinds |= {"hurt": ("hit",), "entered": _MOVEMENT_KINDS}
        trigger = ability.trigger if ability else ""
        owner = spell.event.other if trigger == "entered" else owner
        owners_events = (
            known
            for known in earlier
            if known.place < spell.place and owner == (known.event.other if trigger == "captures" else known.event.unit)
        )
        return _first(owners_events, *kinds.get(trigger, ()))

    def _cause(self, tracked: TrackedEvent) -> Cause:
        """Return the event as a link of a chain."""
        return cause_of(
            tracked, self._scene.stage, self._killer_tile(tracked) if tracked.event.kind in DEATH_KINDS else None
        )

    def _killer_tile(self, death: TrackedEvent) -> str | None:
        """Return the tile from which the killer moved, hit or struck, if it is known."""
        killer, tracked_events = death.event.other, self._steps[death.place[0]]
        blows = [
            f for f in tracked_events if f.event.kind == "hit" and f.event.other == killer and f.place < death.place
        ]
        blows = blows[-1:] or [f for f in tracked_events if f.event.unit == killer and f.event.kind == "strike"]
        blows = blows or [
            f for f in tracked_events if f.event.unit == killer and f.event.is_move and f.place > death.place
        ]
        return blows[0].event.source if blows and killer is not None else None


def _end_tiles(movement: Event) -> tuple[str | None, ...]:
    """Return the tiles on which a movement event may have left its unit."""
    return {"stop": (movement.source,), "swap": (movement.source, movement.target)}.get(
        movement.kind, (movement.target,)
    )


def _first(tracked_events: Iterable[TrackedEvent], *kinds: str) -> TrackedEvent | None:
    """Return the first event of one of those kinds, or None."""
    return next((tracked for tracked in tracked_events if tracked.event.kind in kinds), None)
