"""What a renderer sees of a run between fights."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Choice:
    """One choice on a page, which is made by passing its `key` to `Run.choose`.

    If it is not `available`, `detail` says why. If there is a `confirm` question, ask it before choosing.
    """

    key: str
    label: str
    detail: str = ""
    available: bool = True
    confirm: str = ""


@dataclass(frozen=True, slots=True)
class Item:
    """A weapon, a passive or a keepsake on the character sheet."""

    key: str
    title: str
    detail: str = ""


@dataclass(frozen=True, slots=True)
class CharacterSheet:
    """The player's stats and gear.

    `piece` and `weapon` are None until chosen, `levels` has every stat, and `floor` counts from 1.
    """

    piece: str | None
    weapon: Item | None
    levels: dict[str, int]
    ashlight: int
    passives: tuple[Item, ...]
    keepsakes: tuple[Item, ...]
    floor: int


@dataclass(frozen=True, slots=True)
class Page:
    """One screen of a Souls run between fights: its text and its choices.

    `place` is one of these:

    - class, weapon: the start, where the choices' keys are the pieces and the weapons
    - camp, and from it level, equip, journal, reading, remorse and memory
    - room (an NPC's), talk (one line of dialogue), deed (after a betrayal or a killing), haunt (the hidden boss's room)
    - fight: there are no choices until the duel is handed back; spoils follows a victory
    - throne (choose an ending), ending, endings, death

    `text` has paragraphs. `npc` is who is present, lorekeeper or ash-sister; `speaker` is their name if the text is
    their speech. `boss` is the one that waits, is being fought, or has just won or lost. A choice that only leaves a
    page has the key `back`, and one that only goes on has `next`. The last page of a run has no choices.
    """

    place: str
    title: str
    text: tuple[str, ...]
    choices: tuple[Choice, ...]
    sheet: CharacterSheet
    npc: str | None = None
    speaker: str | None = None
    boss: str | None = None
