"""Puts one link of the chain that led to a death into words."""

from dataclasses import dataclass

from rogueboard.scenarios.event import champion_sentence
from rogueboard.scenarios.view import BoardInfo, Event, Scene
from rogueboard.systems.board.wording import capitalize_first, pluralize
from rogueboard.systems.mechanics import RECAPS, TITLES

DEATH_KINDS = ("capture", "death")

# By kind and cause, or by kind alone. `who` is the event's unit, and `whom` its other. A mechanic declares its own.
# {came} says where a killer came from, {boss} is Black's name, and the other blanks are as in an event's sentence.
_SENTENCES = {
    "move": "{who} moved from {source} to {target}",
    "castle": "{who} castled to {target}",
    "highlight": "{who} on {source} marked {tiles}",
    "hit": "{whom} hit {who} on {target}, leaving {hp} HP",
    "hit duel-won": "{who} lost a duel with {whom} on {target}, leaving {hp} HP",
    "hit duel-lost": "{who} lost a duel that it began with {whom}, leaving {hp} HP",
    "duel": "{who} on {source} challenged {whom} on {target}",
    "cheat": "{boss} cheated: {title}",
    **RECAPS,
}
_PROVOKED_TRIGGERS = {"attacked": "an attack", "threatened": "a threat"}  # No earlier event tells what set these off.
_DEATH_SENTENCES = {
    "move": "{whom}{came} took {who} on {source}",
    "duel-won": "{who} lost the duel, and died on {source}",
    "duel-lost": "{who} lost the duel that it began, and died on {source}",
    "defeat": "{who} left {source} with the rest of its army",
    "resignation": "{side} resigned, and {who} left {source}",
}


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
class TrackedEvent:
    """An event with its place in the game, and the names of its unit (`who`) and its other unit (`whom`)."""

    place: tuple[int, int]  # Its step, and its number within that
    when: str
    event: Event
    who: str
    whom: str
    at_doll: bool


def cause_of(tracked: TrackedEvent, info: BoardInfo, killer_tile: str | None) -> Cause:
    """Return the event as a link of a chain. `killer_tile` is needed only if the event is a death."""
    event = tracked.event
    source, target = event.source, event.target
    if event.kind in DEATH_KINDS:
        source, target = killer_tile, event.source
        sentence = (
            _DEATH_SENTENCES.get(event.cause) or RECAPS.get(f"capture {event.cause}") or _plain_death_sentence(event)
        )
        if event.kind == "death" and event.cause == "move":
            sentence = "{whom} took the last HP of {who} on {source}"
    elif event.kind == "ability" and event.unit is None:
        sentence = "{title} was set off on {source}"
    elif event.kind == "ability":
        ability = info.abilities.get(event.ability or "")
        aim = ""
        if event.target not in (None, event.source):
            aim = " at the doll on {target}" if tracked.at_doll else " at {target}"
        cast = f"{{who}} on {{source}} cast {{title}}{aim}"
        sentence = cast if ability and ability.is_chosen else "{who}'s {title} was set off"
        if ability and ability.trigger in _PROVOKED_TRIGGERS and event.other is not None:
            sentence = (
                f"{{who}} on {{source}} answered {_PROVOKED_TRIGGERS[ability.trigger]} by {{whom}} with {{title}}"
            )
    else:
        sentence = _SENTENCES.get(f"{event.kind} {event.cause}") or _SENTENCES[event.kind]
    words = (sentence + champion_sentence(event)).format(
        champion=event.champion or event.other_champion,
        who=tracked.who,
        whom=tracked.whom,
        came=f" from {source}" if source else "",
        side=(event.side or "").title(),
        source=event.source,
        target=event.target,
        tiles=", ".join(event.tiles) if 0 < len(event.tiles) < 4 else f"the tiles around {event.target}",
        hp=event.hp,
        turns=pluralize(event.amount or 0, "turn"),
        boss=info.boss.name if info.boss else "Black",
        title=event.title or TITLES.get(event.cause, event.cause),
    )
    if not words.endswith((".", "!", "?")):
        words += "."
    return Cause(tracked.when, capitalize_first(words), event, source, target)


def _plain_death_sentence(event: Event) -> str:
    """Return a sentence for a cause that has none of its own, such as a mod's."""
    return ("{who} died on {source}" if event.other is None else "{whom} killed {who} on {source}") + " ({title})"


def names_in(event: Event, before: Scene) -> tuple[str, str]:
    """Return what to call the event's unit and its other unit, given the scene before it."""
    other = before.units.get(-1 if event.other is None else event.other)
    return (
        event.called or _name(event.name, event.side, before),
        event.other_called or _name(event.other_name, other.side if other else None, before),
    )


def _name(kind: str | None, side: str | None, scene: Scene) -> str:
    """Return "the grunt", "White's rook" or "your rook", as suits the unit and the game."""
    if kind in scene.stage.enemies or not side:
        return f"the {scene.stage.kind_name(kind or '')}"
    return f"{side.title()}'s {kind}" if scene.stage.is_chess else f"your {kind}"
