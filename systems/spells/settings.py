"""The scenario keys of characters, abilities and the draft."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from rogueboard.systems.board.settings import BoardSettings, Loose, Table, Text, Word, blank
from rogueboard.systems.spells.components import ALLEGIANCES, CENTRES, KNACKS, MOST, MOST_POINTS, TRIGGERS
from rogueboard.systems.spells.effects.catalogue import CATALOGUE

WIDEST = 30  # A rank's markers are the bits of one number.
LONGEST_LEAP = 7
MOST_EFFECTS = 6
SHAPES = ("centre", "ahead", "cross", "around", "line", "board", "rectangle")
LOOKS = ("star", "snowflake", "petal", "clock", "bat", "wisp", "butterfly", "crystal", "fangs")


def either(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def _listed(value: Any) -> Any:
    return [value] if isinstance(value, str | dict) else value


Names = Annotated[list[Word], BeforeValidator(_listed), Field(max_length=128)]
Step = Annotated[list[Annotated[int, Field(ge=-LONGEST_LEAP, le=LONGEST_LEAP)]], Field(min_length=2, max_length=2)]
Place = Annotated[list[Annotated[int, Field(gt=-WIDEST, lt=WIDEST)]], Field(min_length=2, max_length=2)]
Never = Annotated[Literal["none"], Loose]
_LABELS = "a list of pieces, characters or tags"


class EffectTable(Table):
    do: Word = Field(description=either(CATALOGUE))
    turns: int | None = Field(None, ge=0, le=MOST, description=f"a number of turns, up to {MOST}")
    tiles: int | None = Field(None, ge=1, le=WIDEST, description=f"a number of tiles, from 1 to {WIDEST}")
    amount: int | None = Field(None, ge=1, le=MOST, description=f"a number from 1 to {MOST}")
    limit: int | None = Field(None, ge=1, le=MOST, description=f"a number from 1 to {MOST}")
    regain: int | None = Field(None, ge=0, le=WIDEST, description=f"tiles a turn, up to {WIDEST}")
    piece: Word | None = Field(None, description="pawn, knight, bishop, rook or queen; to summon, also copy")
    to: Word | None = Field(None, description="the key of an ability")


Effects = Annotated[
    list[Annotated[EffectTable, BeforeValidator(lambda value: {"do": value} if isinstance(value, str) else value)]],
    BeforeValidator(_listed),
]


class AbilityTable(Table):
    title: Text | None = Field(None, min_length=1, max_length=40, description="its name, up to 40 characters")
    trigger: Word = Field("cast", description=either(TRIGGERS))
    by: Names = Field([], description=f"{_LABELS} that can set it off")
    chance: int = Field(100, ge=0, le=100, description="a percentage, from 0 to 100")
    boosted_chance: int | None = Field(None, ge=0, le=100, description="the percentage inside an aura, from 0 to 100")
    charges: Annotated[int, Field(ge=0, le=MOST)] | Never | None = Field(
        None, description=f'its free uses, up to {MOST}, or "none" if it needs no charge'
    )
    cost: Annotated[int, Field(ge=0, le=MOST)] | Never | None = Field(
        None, description=f'the points for one more use, up to {MOST}, or "none" if that cannot be bought'
    )
    earns: int = Field(0, ge=0, le=MOST, description=f"the charges that each capture by its owner adds, up to {MOST}")
    once: bool = Field(False, description="true if a piece may use it only once, or false")
    barred: Names = Field([], description="a list of sides for which it never fires")
    centre: Word = Field("self", description=either(CENTRES))
    shape: Word | Annotated[list[Place], Field(min_length=1, max_length=256)] = Field(
        "centre", description=f"{', '.join(SHAPES)}, or a list of [right, ahead] offsets"
    )
    range: int | None = Field(None, ge=1, le=WIDEST, description=f"how far the shape reaches, from 1 to {WIDEST}")
    hits: int = Field(1, ge=1, le=WIDEST, description=f"the pieces that a line goes through, from 1 to {WIDEST}")
    pick: int = Field(0, ge=0, le=8, description="how many tiles of the shape are chosen, up to 8, or 0 for all")
    side: Word = Field("any", description=either(ALLEGIANCES))
    only: Names = Field([], description=f"{_LABELS} that it affects")
    spares: Names = Field([], description=f"{_LABELS} that it never affects")
    effects: Effects = Field(
        min_length=1,
        max_length=MOST_EFFECTS,
        description=f'a list of 1 to {MOST_EFFECTS} effects, like ["destroy"] or [{{ do = "freeze", turns = 2 }}]',
    )
    look: Word = Field("star", description=either(LOOKS))


class MovesTable(Table):
    leaps: list[Step] = Field([], max_length=16, description=f"jumps like [[1, 2]], of up to {LONGEST_LEAP} each way")
    slides: list[Step] = Field([], max_length=16, description="steps that it may repeat, like [[1, 0], [1, 1]]")
    range: int = Field(WIDEST, ge=1, le=WIDEST, description=f"the most steps of a slide, from 1 to {WIDEST}")


class CharacterTable(Table):
    name: Text | None = Field(None, min_length=1, max_length=24, description="its name, up to 24 characters")
    piece: Word = Field(description="pawn, knight, bishop, rook, queen or king")
    tags: Names = Field([], description="a list of words for filters to name, like fairy")
    abilities: Names = Field([], max_length=KNACKS, description=f"a list of up to {KNACKS} abilities' keys")
    moves: MovesTable | None = Field(None, description="a table of leaps, slides and range")
    emblem: Word | None = Field(None, description="the key of a built-in character, whose emblem it wears")


class SpellsTable(Table):
    enabled: bool = Field(True, description="true to play with characters, or false")
    sides: Names | None = Field(None, description="a list of the sides that draw; by default all but a boss")
    draft: int = Field(3, ge=0, le=128, description="how many characters each side draws, up to 128")
    pool: Annotated[Literal["gifted", "all"], Loose] | Names = Field(
        "gifted",
        description='"gifted" for those that have or set off an ability, "all", or a list of characters; '
        "by default the scenario's own characters, if it defines any",
    )
    mirrored: bool = Field(False, description="true to give every side the same draft, or false")
    unique: bool = Field(False, description="true if no two sides may have one character, or false")
    crowned: bool = Field(False, description="true to draw each side's king first, or false")
    points: int = Field(
        0, ge=0, le=MOST_POINTS, description=f"each side's spell points at the start, up to {MOST_POINTS:,}"
    )
    cost: int = Field(
        3, ge=0, le=MOST, description=f"the points for one more cast of a spell that names no cost, up to {MOST}"
    )
    summoning: bool = Field(False, description="true to let points buy new characters, or false")
    summon_rate: int = Field(2, ge=0, le=MOST, description=f"a summons' price for each point of worth, up to {MOST}")
    summon_fee: int = Field(2, ge=0, le=MOST, description=f"what every summons costs on top of that, up to {MOST}")
    room: int = Field(12, ge=0, le=200, description="how many pieces an army may grow by, up to 200")
    barred: Names = Field([], description="a list of sides that may not cast, react or summon")


class SpellSettings(BoardSettings):
    spells: SpellsTable = Field(default_factory=blank(SpellsTable), description="a [spells] table")
    characters: dict[str, Word] = Field({}, description='a [characters] table, like a1 = "marisa"')
    character: dict[str, CharacterTable] = Field({}, description="[character.NAME] tables")
    ability: dict[str, AbilityTable] = Field({}, description="[ability.NAME] tables")

    def filter_labels(self) -> list[str]:
        """The pieces, characters and tags that the abilities' filters name."""
        return [label for table in self.ability.values() for label in table.by + table.only + table.spares]

    def longest_leap(self) -> int:
        steps = (step for c in self.character.values() if c.moves for step in c.moves.leaps + c.moves.slides)
        return max([BoardSettings.longest_leap(self), *(abs(n) for step in steps for n in step)])


SPELL_KEYS = SpellSettings.model_fields.keys() - BoardSettings.model_fields.keys()
