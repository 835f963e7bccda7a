"""Why did that piece die? The chain of causes behind each death, read from a game's events."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from rogueboard.scenarios.text.death_recap_text import DEATH_KINDS, Cause, TrackedEvent, cause_of, names_in
from rogueboard.scenarios.text.messages import capitalize_first
from rogueboard.scenarios.view import Event, Scene
from rogueboard.systems.cheats import CHEATS
from rogueboard.systems.enemies.behaviours import ARRIVAL_CAUSES, ATTACK_CAUSES, STEP_CAUSES

_SPAWN_KINDS = ("spawn", "summon", "bow")
_HOLD_KINDS = ("freeze", "root", "stun")
_MOVEMENT_KINDS = ("move", "castle", "push", "warp", "teleport", "conversion", "stop", "swap")
_IGNORED_CAUSES = (*STEP_CAUSES, *ARRIVAL_CAUSES)  # A horde does little else, and none of it explains a death.
_MAX_HITS, _MAX_CHAIN_DEPTH = 4, 4

_CHEATS = {"stomp": "horses"} | {cheat.key: cheat.key for cheat in CHEATS}  # By the cause of a death


@dataclass(frozen=True, slots=True)
class Death:
    """`step` counts decisions, as a replay does. `causes` run from the earliest to the death itself.

    `undone` is the step at which a boss took the death back, if one did.
    """

    name: str
    tile: str
    step: int
    causes: tuple[Cause, ...]
    undone: int | None = None

    @property
    def event(self) -> Event:
        return self.causes[-1].event

    def __str__(self) -> str:
        lines = [f"  {cause.when}: {cause.words}" for cause in self.causes]
        return "\n".join([f"{self.name} died on {self.tile}.", *lines])


def deaths(scenes: Iterable[tuple[Scene, Sequence[Event]]]) -> list[Death]:
    """All that stand at the end of `Replay.scenes()`, in the order that they happened."""
    inquest = DeathTracker()
    for step, (scene, events) in enumerate(scenes):
        inquest.note(step, scene, events)
    return inquest.fallen()


class DeathTracker:
    """Follows a game step by step."""

    def __init__(self) -> None:
        self._deaths: list[Death] = []
        self._steps: dict[int, list[TrackedEvent]] = {}
        self._about: defaultdict[int | None, list[TrackedEvent]] = defaultdict(list)  # By unit; cheats are nobody's
        self._step = -1
        self._scene: Scene

    def fallen(self, step: int | None = None) -> list[Death]:
        """As things stood after that step, or the latest."""
        step = self._step if step is None else step
        return [d for d in self._deaths if d.step <= step and (d.undone is None or d.undone > step)]

    def note(self, step: int, scene: Scene, events: Sequence[Event]) -> None:
        """A step that it has seen before is a return there: all that came after is forgotten."""
        before, seen = scene if self._step < 0 else self._scene, step <= self._step
        self._step, self._scene = step, scene
        if seen:
            self._forget_after(step)
            return
        status = before.status
        when = f"Move {status.move}" if scene.stage.is_chess else f"Turn {status.turn + 1}"
        if status.question and not scene.stage.is_chess:  # A turn is counted as it begins, and this one goes on.
            when = f"Turn {status.turn}"
        dolls = {unit.tile for unit in before.units.values() if "doll" in unit.marks} if scene.stage.abilities else ()
        facts = self._steps[step] = [
            TrackedEvent((step, number), when, event, *names_in(event, before), event.target in dolls)
            for number, event in enumerate(events)
            if event.cause not in _IGNORED_CAUSES
        ]
        for fact in facts:
            event = fact.event
            self._about[event.unit].append(fact)
            if event.kind == "swap":
                self._about[event.other].append(fact)
            elif event.kind in DEATH_KINDS:
                self._deaths.append(Death(capitalize_first(fact.who), event.source or "", step, self._chain(fact)))
            elif event.kind in ("rewind", "reset"):
                self._take_back(event.kind == "reset", before)

    def _forget_after(self, step: int) -> None:
        self._steps = {number: facts for number, facts in self._steps.items() if number <= step}
        self._deaths = [
            d if (d.undone or 0) <= step else replace(d, undone=None) for d in self._deaths if d.step <= step
        ]
        for facts in self._about.values():
            while facts and facts[-1].place[0] > step:
                facts.pop()

    def _take_back(self, everything: bool, before: Scene) -> None:
        """A rewind undoes the last death of each unit that it has brought back."""
        latest = {death.event.unit: place for place, death in enumerate(self._deaths)}
        for place, death in enumerate(self._deaths):
            unit = death.event.unit
            back = latest[unit] == place and unit in self._scene.units
            if not death.undone and (everything or (back and (unit not in before.units or death.step == self._step))):
                self._deaths[place] = replace(death, undone=self._step)

    def _chain(self, death: TrackedEvent) -> tuple[Cause, ...]:
        facts = {fact.place: fact for fact in (*self._exposure(death), *self._lead_up(death, _MAX_CHAIN_DEPTH)) if fact}
        causes = [self._cause(facts[place]) for place in sorted(facts)]
        marks = [fact for fact in facts.values() if fact.event.kind == "highlight"]
        if marks and not any(fact.place > marks[-1].place and fact.event.kind != "duel" for fact in facts.values()):
            words = f"{capitalize_first(death.who)} stayed on the marked tile."
            stayed = Cause(death.when, words, marks[-1].event, death.event.source)
            causes.insert(sorted(facts).index(marks[-1].place) + 1, stayed)
        return (*causes, self._cause(death))

    def _life(self, unit: int | None, end: TrackedEvent) -> list[TrackedEvent]:
        """What is known of a unit before `end`, latest first. The number of one that has died may be used again."""
        earlier = (fact for fact in reversed(self._about[unit]) if fact.place < end.place)
        return list(takewhile(lambda fact: fact.event.kind not in (*_SPAWN_KINDS, *DEATH_KINDS), earlier))

    def _exposure(self, death: TrackedEvent) -> Iterator[TrackedEvent | None]:
        """How the victim came to be there, worn down, or unable to leave."""
        life, event = self._life(death.event.unit, death), death.event
        yield from [fact for fact in life if fact.event.kind == "hit" and fact.event.hp][:_MAX_HITS]
        if event.kind == "capture" and event.cause not in ("shake", "slack", "defeat", "resignation", "duel-lost"):
            journey = _first(life, *_MOVEMENT_KINDS)
            yield journey if journey and event.source in _end_tiles(journey.event) else None
            hold = _first(life, *_HOLD_KINDS, "thaw")
            yield hold if hold and hold.event.kind != "thaw" else None

    def _lead_up(self, fact: TrackedEvent, depth: int) -> Iterator[TrackedEvent | None]:
        """What brought a death or a spell's effect about, with whatever set that off in turn."""
        event, cause = fact.event, fact.event.cause
        earlier = [known for known in reversed(self._steps[fact.place[0]]) if known.place < fact.place]
        killer = self._life(event.other, fact) if event.other is not None else []
        origin: TrackedEvent | None = None
        if cause in _CHEATS:
            yield _first(
                (known for known in reversed(self._about[None]) if known.event.cause == _CHEATS[cause]), "cheat"
            )
        if cause in ATTACK_CAUSES:
            yield _first(killer, "highlight")
        elif cause in ("slam", "rage"):
            yield _first(killer, cause)
        elif cause in ("duel-won", "duel-lost"):
            attacker = killer if cause == "duel-won" else self._life(event.unit, fact)
            yield _first(attacker, "duel")
            yield _first(attacker, "highlight") if cause == "duel-won" else None
        elif cause == "defeat":
            kings = (known for known in earlier if known.event.side == event.side and known.event.cause != "defeat")
            origin = _first(kings, "capture")
        elif cause == "blast" and (blast := _first(earlier, "blast")):
            origin = _first((known for known in earlier if known.event.unit == blast.event.unit), "capture")
            yield from (blast, _first(self._life(blast.event.unit, origin or blast), "shield"))
        elif cause in ("spell", "annihilation") and (spell := _first(earlier, "ability")):
            yield spell
            origin = self._trigger(spell, earlier)
        if origin and depth:
            yield origin
            yield from self._lead_up(origin, depth - 1)

    def _trigger(self, spell: TrackedEvent, earlier: list[TrackedEvent]) -> TrackedEvent | None:
        owner, ability = spell.event.unit, self._scene.stage.abilities.get(spell.event.ability or "")
        kinds = {"removed": DEATH_KINDS, "captures": DEATH_KINDS, "frozen": _HOLD_KINDS, "moves": _MOVEMENT_KINDS}
        trigger = ability.trigger if ability else ""
        hers = (
            known
            for known in earlier
            if known.place < spell.place and owner == (known.event.other if trigger == "captures" else known.event.unit)
        )
        return _first(hers, *kinds.get(trigger, ()))

    def _cause(self, fact: TrackedEvent) -> Cause:
        return cause_of(fact, self._scene.stage, self._blow_from(fact) if fact.event.kind in DEATH_KINDS else None)

    def _blow_from(self, death: TrackedEvent) -> str | None:
        """The tile from which the killer moved, hit or struck."""
        killer, facts = death.event.other, self._steps[death.place[0]]
        blows = [f for f in facts if f.event.kind == "hit" and f.event.other == killer and f.place < death.place]
        blows = blows[-1:] or [f for f in facts if f.event.unit == killer and f.event.kind == "strike"]
        blows = blows or [f for f in facts if f.event.unit == killer and f.event.is_move and f.place > death.place]
        return blows[0].event.source if blows and killer is not None else None


def _end_tiles(journey: Event) -> tuple[str | None, ...]:
    """Where it may have left its unit."""
    return {"stop": (journey.source,), "swap": (journey.source, journey.target)}.get(journey.kind, (journey.target,))


def _first(facts: Iterable[TrackedEvent], *kinds: str) -> TrackedEvent | None:
    return next((fact for fact in facts if fact.event.kind in kinds), None)
