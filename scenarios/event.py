"""The events of a board game, and the sentences that describe them to players."""

from dataclasses import dataclass

from rogueboard.systems.board.components import PIECES
from rogueboard.systems.board.wording import capitalize_first, pluralize, with_article
from rogueboard.systems.cheats import CHEATS
from rogueboard.systems.mechanics import SENTENCES, TITLES

ENDINGS = {
    "cleared": "Every enemy has fallen.",
    "king-struck": "Your king has fallen.",
    "wiped-out": "Your last piece has fallen.",
    "timeout": "The last turn has been played.",
    "checkmate": "Checkmate.",
    "stalemate": "Stalemate: the side to move has no move, and is not in check.",
    "repetition": "The same position has stood three times.",
    "fifty-moves": "Fifty moves have passed with no capture and no pawn's move.",
    "insufficient-material": "Too few pieces are left for anyone to mate.",
    "dead-position": "The pawns are locked and the kings cannot pass, so nobody can mate.",
    "resignation": "The game was resigned.",
    "time-forfeit": "The clock has run out.",
    "king-taken": "The last rival king has fallen.",
    "survived": "White has lasted to the final turn.",
    "reached": "The goal has been reached.",
    "slain": "The target has fallen.",
    "unprotected": "A piece that White needed has been lost.",
    "too-slow": "White has not won in the turns allowed.",
    "bare-king": "The black king has no piece left.",
}

# By kind and cause, or by kind alone. A mechanic declares its own.
# The blanks: {side} and {name} are the unit's, and {who} and {yours} call it in full. {other} and {whom} are the other
# unit. {source}, {target} and {tiles} are tiles, {hp}, {turns} and {points} are amounts, and {title} names the cause.
EVENT_SENTENCES = {
    "move": "{name} moves from {source} to {target}",
    "castle": "{name} castles to {target}",
    "promotion": "Pawn becomes {a_name} on {target}",
    "pass": "The turn is passed",
    "hit": "{other} hits {name} on {target}: {hp} HP left",
    "hit duel-lost": "{name} loses the duel, and is hurt: {hp} HP left",
    "death": "{name} dies on {source}",
    "bounce": "{name} on {source} is blocked",
    "highlight": "{name} on {source} marks {tiles}",
    "cancel": "{name} will not strike",
    "capture": "{yours} on {source} falls to the {other}",
    "spawn": "{name} arrives on {target}",
    "check": "{side} is in check",
    "cheat": "{title}",
    "fizzle": "{title} Nothing happens",
    "capture move": "{side}'s {name} on {source} falls to the {other}",
    "skip": "Black loses a turn",
    "ability": "{who}: {title}",
    "unforeseen": "{title} may be set off on {source}, with a result that cannot be shown",
    "capture defeat": "{who} on {source} leaves the board",
    "capture resignation": "{side} resigns",
    "duel": "{side}'s {name} on {source} challenges the {other} on {target}",
    "capture duel-won": "{side}'s {name} on {source} falls to the {other}",
    "capture duel-lost": "{side}'s {name} on {source} dies attacking the {other}",
    "bow": "The loser bows, and rises as {side}'s pawn on {target}",
    **SENTENCES,
}
_MOVE_CAUSES = {"move", *(cheat.key for cheat in CHEATS)}
_TILES_TO_NAME = 4


@dataclass(frozen=True, slots=True)
class Event:
    """One entry of a board game's event log. `unit` (of `side`) and `other` are unit ids.

    `kind` is what happened, such as "move" or "hit", and `cause` is the rule that did it.
    `name` and `other_name` are the kinds of the two units, and `label` and `other_label` what an enemy type is called,
    if it has a name for players. In a death by terrain, `title` is the terrain's name.

    Among spells, `character` and `ability` are keys, and `called`, `other_called` and `title` are for players to read.
    In a duel and its result, `champion` or `other_champion` names the boss who fights for that one.
    """

    kind: str
    cause: str
    unit: int | None = None
    name: str | None = None
    other: int | None = None
    other_name: str | None = None
    source: str | None = None
    target: str | None = None
    tiles: tuple[str, ...] = ()
    hp: int | None = None
    side: str | None = None
    character: str | None = None
    ability: str | None = None
    amount: int | None = None
    called: str | None = None
    other_called: str | None = None
    title: str | None = None
    champion: str | None = None
    other_champion: str | None = None
    label: str | None = None
    other_label: str | None = None
    is_own_kind: bool = False  # Whether the unit is a piece of a kind that the scenario adds

    @property
    def is_move(self) -> bool:
        """Whether the event is a piece's move or hit, chosen or forced by a cheat."""
        return self.cause in _MOVE_CAUSES and self.kind in ("move", "castle", "hit")

    def __str__(self) -> str:
        """Return the event described in words."""
        return describe_event(self)


def champion_sentence(event: Event) -> str:
    """Return the template of a sentence that names the champion in a duel, or "" if there is none.

    It is appended to the event's own sentence, and has the placeholders {champion} and either {who} or {whom}.
    """
    if not (event.champion or event.other_champion):
        return ""
    deed = "fights" if event.kind == "duel" else "lost the fight" if event.champion else "won the fight"
    return f". {{champion}} {deed} for {'{who}' if event.champion else '{whom}'}"


def describe_event(event: Event) -> str:
    """Return the event as a sentence, with no full stop unless it ends the game."""
    if "/" in event.cause and event.title:
        return event.title
    if event.kind == "end":
        return ENDINGS.get(event.cause, event.cause)
    few = 0 < len(event.tiles) <= _TILES_TO_NAME
    tiles = ", ".join(event.tiles) if few else f"{len(event.tiles)} tiles around {event.target}"
    sentence = EVENT_SENTENCES.get(f"{event.kind} {event.cause}") or EVENT_SENTENCES.get(event.kind, event.kind)
    if event.hp == 0:
        sentence = sentence.partition(":")[0]  # The next line tells of the death.
    else:
        sentence += champion_sentence(event)
    side, amount = (event.side or "").title(), event.amount or 0
    if event.name and event.name not in PIECES and not event.is_own_kind:  # An enemy belongs to no army.
        sentence = sentence.replace("{side}'s {name}", "the {name}").replace("{who}", "the {name}")
    other = event.other_label or event.other_name or "an ability"  # Only terrain's can hit with no unit behind it.
    who = {"name": event.label or event.name, "other": event.other_called or other, "side": side}
    who |= {"who": event.called or f"{side}'s {event.name}", "whom": event.other_called or f"the {other}"}
    who |= {"yours": event.called or f"Your {event.name}", "a_name": with_article(event.name or "")}
    who |= {"champion": event.champion or event.other_champion}
    who |= {"turns": pluralize(amount, "turn"), "points": pluralize(amount, "point")}
    if event.kind == "promotion" and not event.called:  # Its name is already that of what it has become.
        who["who"] = f"{side}'s piece"
    if event.called and (event.cause == "move" or "'s {name}" in sentence) and event.kind != "promotion":
        who["name"] = event.called
    sentence = sentence.replace("the {other}", "{whom}") if event.other_called else sentence
    title = event.title or TITLES.get(event.cause, event.cause)
    text = sentence.format(**who, source=event.source, target=event.target, hp=event.hp, tiles=tiles, title=title)
    return capitalize_first(text)
