"""Why did that piece die? The chain of causes behind each death, read from a game's events and put in plain words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from rogueboard.scenarios.narrator import CHEAT_TITLES, champions_part, counted
from rogueboard.scenarios.scene import Event, Scene

_DEATHS = ("capture", "death")
_BIRTHS = ("spawn", "summon", "bow")
_HOLDS = ("freeze", "root", "stun")
_JOURNEYS = ("move", "castle", "push", "warp", "teleport", "conversion", "stop", "swap")
_WANDERING = ("pursuit", "retreat", "wave")  # A horde does little else, and none of it explains a death.
_MOST_HITS, _LONGEST_CHAIN = 4, 4

# By kind and cause, or by kind alone. `who` is the event's unit, and `whom` its other.
_SENTENCES = {
    "move": "{who} moved from {source} to {target}",
    "move mind-control": "{who} was made to move from {source} to {target}",
    "castle": "{who} castled to {target}",
    "push": "{who} was pushed from {source} to {target}",
    "warp": "{who} teleported from {source} to {target}",
    "teleport": "{who} was called home to {target}",
    "conversion": "{who} changed sides, and landed on {target}",
    "stop": "{who} was stopped on {source} by {whom}",
    "swap": "{who} on {source} traded places with {whom} on {target}",
    "freeze": "{who} was frozen on {target} for {turns}",
    "root": "{who} was rooted on {target} for {turns}",
    "stun": "{who} was knocked down on {target} for {turns}",
    "rage": "{who} grew angry",
    "highlight": "{who} on {source} marked {tiles}",
    "hit": "{whom} hit {who} on {target}, leaving {hp} HP",
    "hit duel-won": "{who} lost a duel with {whom} on {target}, leaving {hp} HP",
    "hit duel-lost": "{who} lost a duel that it began with {whom}, leaving {hp} HP",
    "hit spell": "a spell hit {who} on {target}, leaving {hp} HP",
    "hit annihilation": "a spell hit {who} on {target}, leaving {hp} HP",
    "hit blast": "a blast hit {who} on {target}, leaving {hp} HP",
    "duel": "{who} on {source} challenged {whom} on {target}",
    "cheat": "{boss} cheated: {title}",
    "shield": "{who} on {target} was given a shield that explodes",
    "blast": "the shield on {target} exploded",
    "slam": "{who} slammed down the file from {source} to {target}",
}
_ENDS = {
    "melee": "{whom} struck {source} and killed {who}",
    "ranged": "{whom} fired at {source} and killed {who}",
    "move": "{whom}{came} took {who} on {source}",
    "horses": "{whom}{came} charged {who} on {source}",
    "mind-control": "{whom}{came} was made to take {who} on {source}",
    "rage": "{whom}{came} took {who} on {source}, and her anger annihilated it",
    "duel-won": "{who} lost the duel, and died on {source}",
    "duel-lost": "{who} lost the duel that it began, and died on {source}",
    "blast": "{who} on {source} was caught in the blast",
    "slam": "{who} on {source} was in the way, and was crushed",
    "stomp": "{whom} came home to {source}, and crushed {who}",
    "shake": "the board shook, and by chance {who} fell off {source}",
    "slack": "{who} on {source} was given up for a new piece",
    "spell": "that destroyed {who} on {source}",
    "annihilation": "that annihilated {who} on {source}",
    "on-top": "{who} on {source} was crushed by the returning army",
    "defeat": "{who} left {source} with the rest of its army",
    "resignation": "{side} resigned, and {who} left {source}",
}
_CHEATS = {"stomp": "horses"} | {cheat: cheat for cheat in ("horses", "mind-control", "slam", "shake", "slack")}


@dataclass(frozen=True, slots=True)
class Cause:
    """One link of a chain: `when` it happened ("Turn 3"), what happened, and the event that says so.

    It began on the tile `source` and reached `target`, where it has such tiles.
    """

    when: str
    words: str
    event: Event
    source: str | None = None
    target: str | None = None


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


@dataclass(frozen=True, slots=True)
class _Fact:
    place: tuple[int, int]  # Its step, and its number within that
    when: str
    event: Event
    who: str
    whom: str
    at_doll: bool


def deaths(scenes: Iterable[tuple[Scene, Sequence[Event]]]) -> list[Death]:
    """All that stand at the end of `Replay.scenes()`, in the order that they happened."""
    inquest = Inquest()
    for step, (scene, events) in enumerate(scenes):
        inquest.note(step, scene, events)
    return inquest.fallen()


class Inquest:
    """Follows a game step by step."""

    def __init__(self) -> None:
        self._deaths: list[Death] = []
        self._steps: dict[int, list[_Fact]] = {}
        self._about: defaultdict[int | None, list[_Fact]] = defaultdict(list)  # By unit; cheats are nobody's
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
            _Fact((step, number), when, event, *_names(event, before), event.target in dolls)
            for number, event in enumerate(events)
            if event.cause not in _WANDERING
        ]
        for fact in facts:
            event = fact.event
            self._about[event.unit].append(fact)
            if event.kind == "swap":
                self._about[event.other].append(fact)
            elif event.kind in _DEATHS:
                self._deaths.append(Death(_capital(fact.who), event.source or "", step, self._chain(fact)))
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

    # Chains

    def _chain(self, death: _Fact) -> tuple[Cause, ...]:
        facts = {fact.place: fact for fact in (*self._exposure(death), *self._lead_up(death, _LONGEST_CHAIN)) if fact}
        causes = [self._cause(facts[place]) for place in sorted(facts)]
        marks = [fact for fact in facts.values() if fact.event.kind == "highlight"]
        if marks and not any(fact.place > marks[-1].place and fact.event.kind != "duel" for fact in facts.values()):
            words = f"{_capital(death.who)} stayed on the marked tile."
            stayed = Cause(death.when, words, marks[-1].event, death.event.source)
            causes.insert(sorted(facts).index(marks[-1].place) + 1, stayed)
        return (*causes, self._cause(death))

    def _life(self, unit: int | None, end: _Fact) -> list[_Fact]:
        """What is known of a unit before `end`, latest first. The number of one that has died may be used again."""
        earlier = (fact for fact in reversed(self._about[unit]) if fact.place < end.place)
        return list(takewhile(lambda fact: fact.event.kind not in (*_BIRTHS, *_DEATHS), earlier))

    def _exposure(self, death: _Fact) -> Iterator[_Fact | None]:
        """How the victim came to be there, worn down, or unable to leave."""
        life, event = self._life(death.event.unit, death), death.event
        yield from [fact for fact in life if fact.event.kind == "hit" and fact.event.hp][:_MOST_HITS]
        if event.kind == "capture" and event.cause not in ("shake", "slack", "defeat", "resignation", "duel-lost"):
            journey = _first(life, *_JOURNEYS)
            yield journey if journey and event.source in _ends(journey.event) else None
            hold = _first(life, *_HOLDS, "thaw")
            yield hold if hold and hold.event.kind != "thaw" else None

    def _lead_up(self, fact: _Fact, depth: int) -> Iterator[_Fact | None]:
        """What brought a death or a spell's effect about, with whatever set that off in turn."""
        event, cause = fact.event, fact.event.cause
        earlier = [known for known in reversed(self._steps[fact.place[0]]) if known.place < fact.place]
        killer = self._life(event.other, fact) if event.other is not None else []
        origin: _Fact | None = None
        if cause in _CHEATS:
            yield _first(
                (known for known in reversed(self._about[None]) if known.event.cause == _CHEATS[cause]), "cheat"
            )
        if cause in ("melee", "ranged"):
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

    def _trigger(self, spell: _Fact, earlier: list[_Fact]) -> _Fact | None:
        owner, ability = spell.event.unit, self._scene.stage.abilities.get(spell.event.ability or "")
        kinds = {"removed": _DEATHS, "captures": _DEATHS, "frozen": _HOLDS, "moves": _JOURNEYS}
        trigger = ability.trigger if ability else ""
        hers = (
            known
            for known in earlier
            if known.place < spell.place and owner == (known.event.other if trigger == "captures" else known.event.unit)
        )
        return _first(hers, *kinds.get(trigger, ()))

    # Words

    def _cause(self, fact: _Fact) -> Cause:
        event, stage = fact.event, self._scene.stage
        source, target = event.source, event.target
        if event.kind in _DEATHS:
            source, target = self._blow_from(fact), event.source
            sentence = _ENDS.get(event.cause) or _unforeseen(event)
            if event.kind == "death" and event.cause == "move":
                sentence = "{whom} took the last HP of {who} on {source}"
        elif event.kind == "ability":
            ability = stage.abilities.get(event.ability or "")
            aim = (" at the doll on {target}" if fact.at_doll else " at {target}") * (
                event.target not in (None, event.source)
            )
            cast = f"{{who}} on {{source}} cast {{title}}{aim}"
            sentence = cast if ability and ability.is_chosen else "{who}'s {title} was set off"
        else:
            sentence = _SENTENCES.get(f"{event.kind} {event.cause}") or _SENTENCES[event.kind]
        words = (sentence + champions_part(event)).format(
            champion=event.champion or event.other_champion,
            who=fact.who,
            whom=fact.whom,
            came=f" from {source}" * bool(source),
            side=(event.side or "").title(),
            source=event.source,
            target=event.target,
            tiles=", ".join(event.tiles) if 0 < len(event.tiles) < 4 else f"the tiles around {event.target}",
            hp=event.hp,
            turns=counted(event.amount or 0, "turn"),
            boss=stage.boss.name if stage.boss else "Black",
            title=event.title or CHEAT_TITLES.get(event.cause, event.cause),
        )
        return Cause(fact.when, _capital(words) + "." * (words[-1] not in ".!?"), event, source, target)

    def _blow_from(self, death: _Fact) -> str | None:
        """The tile from which the killer moved, hit or struck."""
        killer, facts = death.event.other, self._steps[death.place[0]]
        blows = [f for f in facts if f.event.kind == "hit" and f.event.other == killer and f.place < death.place]
        blows = blows[-1:] or [f for f in facts if f.event.unit == killer and f.event.kind == "strike"]
        blows = blows or [f for f in facts if f.event.unit == killer and f.event.is_move and f.place > death.place]
        return blows[0].event.source if blows and killer is not None else None


def _unforeseen(event: Event) -> str:
    """For a cause that a mod has brought."""
    return ("{who} died on {source}" if event.other is None else "{whom} killed {who} on {source}") + " ({title})"


def _ends(journey: Event) -> tuple[str | None, ...]:
    """Where it may have left its unit."""
    return {"stop": (journey.source,), "swap": (journey.source, journey.target)}.get(journey.kind, (journey.target,))


def _first(facts: Iterable[_Fact], *kinds: str) -> _Fact | None:
    return next((fact for fact in facts if fact.event.kind in kinds), None)


def _names(event: Event, before: Scene) -> tuple[str, str]:
    other = before.units.get(-1 if event.other is None else event.other)
    return (
        event.called or _name(event.name, event.side, before),
        event.other_called or _name(event.other_name, other.side if other else None, before),
    )


def _name(kind: str | None, side: str | None, scene: Scene) -> str:
    if kind in scene.stage.enemies or not side:
        return f"the {kind}"
    return f"{side.title()}'s {kind}" if scene.stage.is_chess else f"your {kind}"


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
