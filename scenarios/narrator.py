"""Events, endings and enemy types in a player's words."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from rogueboard.scenarios.scene import Event, Outcome, Status

ENDINGS = {
    "cleared": "Every enemy has fallen.",
    "king-struck": "Your king was struck down.",
    "wiped-out": "Your last piece has fallen.",
    "timeout": "You ran out of turns.",
}

# By kind and cause, or by kind alone.
_SENTENCES = {
    "move": "{name} moves from {source} to {target}",
    "move pursuit": "{name} advances to {target}",
    "move retreat": "{name} backs off to {target}",
    "move strike": "{name} lunges to {target}",
    "castle": "{name} castles to {target}",
    "promotion": "Pawn becomes a {name} on {target}",
    "pass": "You have no move, and pass",
    "hit": "{other} hits {name} on {target}: {hp} HP left",
    "death": "{name} dies on {source}",
    "knockback": "{name} is knocked back to {target}",
    "bounce": "{name} on {source} finds {target} taken",
    "bounce knockback": "{name} has nowhere to be pushed",
    "highlight": "{name} on {source} marks {tiles}",
    "strike melee": "{name} strikes {tiles}",
    "strike ranged": "{name} fires at {tiles}",
    "cancel": "{name} will not strike",
    "capture": "Your {name} on {source} falls to the {other}",
    "spawn": "{name} arrives on {target}",
}
_CROWDS = {
    "move pursuit": "advance",
    "move retreat": "back off",
    "move strike": "lunge",
    "bounce pursuit": "block each other",
    "bounce strike": "bounce off each other",
    "highlight melee": "raise their weapons",
    "highlight ranged": "take aim",
    "strike melee": "strike",
    "strike ranged": "fire",
    "spawn wave": "arrive",
}
_A_CROWD = 5
_TILES_TO_NAME = 4


def tell(event: Event) -> str:
    if event.kind == "end":
        return ENDINGS.get(event.cause, event.cause)
    few = 0 < len(event.tiles) <= _TILES_TO_NAME
    tiles = ", ".join(event.tiles) if few else f"{len(event.tiles)} tiles around {event.target}"
    sentence = _SENTENCES.get(f"{event.kind} {event.cause}") or _SENTENCES.get(event.kind, event.kind)
    if event.hp == 0:
        sentence = sentence.partition(":")[0]  # The next line tells of the death.
    text = sentence.format(
        name=event.name, other=event.other_name, source=event.source, target=event.target, hp=event.hp, tiles=tiles
    )
    return text[:1].upper() + text[1:]


def tell_all(events: Sequence[Event]) -> list[tuple[Event, str]]:
    """A line for each event, but one line for a crowd of enemies that all do the same."""
    counts = Counter(f"{event.kind} {event.cause}" for event in events)
    lines, told = [], set()
    for event in events:
        what = f"{event.kind} {event.cause}"
        if what not in _CROWDS or counts[what] < _A_CROWD:
            lines.append((event, tell(event)))
        elif what not in told:
            told.add(what)
            lines.append((event, f"{counts[what]:,} enemies {_CROWDS[what]}"))
    return lines


def verdict(outcome: Outcome) -> tuple[str, str]:
    """A headline, and the reason for it."""
    headline = {"white": "Victory", "black": "Defeat"}.get(outcome.winner or "", "Out of time")
    return headline, ENDINGS.get(outcome.reason, outcome.reason)


def traits(table: dict[str, Any], reach: int) -> tuple[str, ...]:
    """Describe an enemy type from its resolved settings."""
    within = "an adjacent piece" if reach == 1 else f"a piece up to {reach} tiles away"
    attack = {"melee": f"Lunges at {within}", "ranged": f"Shoots {within}"}
    lines = [attack.get(table["attack"], f"Shoots {within}, and lunges when adjacent")]
    match table["strike"]:
        case [int(files), int(ranks)] if files * ranks > 1:
            lines.append(f"Its blow covers {files}×{ranks} tiles")
        case [list(), list(), *_] as offsets:
            lines.append(f"Its blow covers {len(offsets)} tiles")
    if table["move"] == "none" or table["ai"] == "hold":
        lines.append("Holds its ground")
    else:
        gait = f"like a {table['move']}" if isinstance(table["move"], str) else f"in {len(table['move'])} directions"
        lines.append(f"Moves {gait}" + (", and backs off after a strike" if table["ai"] == "keep-distance" else ""))
    return tuple(lines)


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"


def progress_line(status: Status) -> str:
    if status.outcome:
        headline, reason = verdict(status.outcome)
        return f"{headline}. {reason} {score_line(status)}."
    coming = f", and {status.enemies_to_come:,} to come" if status.enemies_to_come else ""
    return f"Turn {status.turn + 1}. {counted(status.enemies_left, 'enemy', 'enemies')} on the board{coming}."


def score_line(status: Status) -> str:
    return f"{counted(status.turn, 'turn')}, {counted(status.pieces_lost, 'piece')} lost"
