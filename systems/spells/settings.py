"""The scenario keys of characters, abilities and the draft."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, create_model

from rogueboard.systems.board.settings import (
    BoardSettings,
    CaseInsensitive,
    LowercaseStr,
    PrintableStr,
    SettingsTable,
    default_table,
)
from rogueboard.systems.spells.components import (
    ABILITY_SLOTS,
    CENTRES,
    MAX_BOARD_SIZE,
    MAX_COUNT,
    MAX_POINTS,
    TARGET_SIDES,
    TRIGGERS,
)
from rogueboard.systems.spells.effects import EFFECTS
from rogueboard.systems.spells.effects.keys import STANDARD_KEYS, Key

MAX_LEAP = 7
MAX_EFFECTS = 6
SHAPES = ("centre", "ahead", "cross", "around", "line", "board", "rectangle")
LOOKS = ("star", "snowflake", "petal", "clock", "bat", "wisp", "butterfly", "crystal", "fangs")


def join_with_or(choices: Iterable[str]) -> str:
    """Return the choices as in "a, b or c"."""
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def _as_list(value: Any) -> Any:
    """Let a single word or table stand for a list of one."""
    return [value] if isinstance(value, str | dict) else value


Names = Annotated[list[LowercaseStr], BeforeValidator(_as_list), Field(max_length=128)]
StepPair = Annotated[list[Annotated[int, Field(ge=-MAX_LEAP, le=MAX_LEAP)]], Field(min_length=2, max_length=2)]
OffsetPair = Annotated[
    list[Annotated[int, Field(gt=-MAX_BOARD_SIZE, lt=MAX_BOARD_SIZE)]], Field(min_length=2, max_length=2)
]
NoneKeyword = Annotated[Literal["none"], CaseInsensitive]
_LABELS = "a list of pieces, characters or tags"


def _field_for(key: Key) -> Any:
    """Return the type and the pydantic field for an effect's key."""
    if key.limits is None:
        return LowercaseStr | None, Field(None, description=key.description)
    least, most = key.limits
    return int | None, Field(None, ge=least, le=most, description=key.description)


# One model has the keys of every effect. `validate.py` then checks them against the effect that `do` names.
_EFFECT_KEYS = [*STANDARD_KEYS, *(key for effect in EFFECTS.values() for key in effect.keys)]
_EFFECT_FIELDS = {key.name: _field_for(key) for key in _EFFECT_KEYS}
EffectTable: Any = create_model(
    "EffectTable",
    __base__=SettingsTable,
    __module__=__name__,
    do=(LowercaseStr, Field(description=join_with_or(EFFECTS))),
    **_EFFECT_FIELDS,
)


Effects = Annotated[
    list[Annotated[EffectTable, BeforeValidator(lambda value: {"do": value} if isinstance(value, str) else value)]],
    BeforeValidator(_as_list),
]


class AbilityTable(SettingsTable):
    """An [ability.NAME] table: a trigger, a shape, a filter, a price and some effects."""

    title: PrintableStr | None = Field(None, min_length=1, max_length=40, description="its name, up to 40 characters")
    trigger: LowercaseStr = Field("cast", description=join_with_or(TRIGGERS))
    by: Names = Field([], description=f"{_LABELS} that can set it off")
    chance: int = Field(100, ge=0, le=100, description="a percentage, from 0 to 100")
    boosted_chance: int | None = Field(None, ge=0, le=100, description="the percentage inside an aura, from 0 to 100")
    charges: Annotated[int, Field(ge=0, le=MAX_COUNT)] | NoneKeyword | None = Field(
        None, description=f'its free uses, up to {MAX_COUNT}, or "none" if it needs no charge'
    )
    cost: Annotated[int, Field(ge=0, le=MAX_COUNT)] | NoneKeyword | None = Field(
        None, description=f'the points for one more use, up to {MAX_COUNT}, or "none" if that cannot be bought'
    )
    earns: int = Field(
        0, ge=0, le=MAX_COUNT, description=f"the charges that each capture by its owner adds, up to {MAX_COUNT}"
    )
    once: bool = Field(False, description="true if a piece may use it only once, or false")
    barred: Names = Field([], description="a list of sides for which it never fires")
    centre: LowercaseStr = Field("self", description=join_with_or(CENTRES))
    shape: LowercaseStr | Annotated[list[OffsetPair], Field(min_length=1, max_length=256)] = Field(
        "centre", description=f"{', '.join(SHAPES)}, or a list of [right, ahead] offsets"
    )
    range: int | None = Field(
        None, ge=1, le=MAX_BOARD_SIZE, description=f"how far the shape reaches, from 1 to {MAX_BOARD_SIZE}"
    )
    hits: int = Field(
        1, ge=1, le=MAX_BOARD_SIZE, description=f"the pieces that a line goes through, from 1 to {MAX_BOARD_SIZE}"
    )
    pick: int = Field(0, ge=0, le=8, description="how many tiles of the shape are chosen, up to 8, or 0 for all")
    side: LowercaseStr = Field("any", description=join_with_or(TARGET_SIDES))
    only: Names = Field([], description=f"{_LABELS} that it affects")
    spares: Names = Field([], description=f"{_LABELS} that it never affects")
    effects: Effects = Field(
        min_length=1,
        max_length=MAX_EFFECTS,
        description=f'a list of 1 to {MAX_EFFECTS} effects, like ["destroy"] or [{{ do = "freeze", turns = 2 }}]',
    )
    look: LowercaseStr = Field("star", description=join_with_or(LOOKS))


class MovesTable(SettingsTable):
    """A character's own moves, which replace those of her piece."""

    leaps: list[StepPair] = Field([], max_length=16, description=f"jumps like [[1, 2]], of up to {MAX_LEAP} each way")
    slides: list[StepPair] = Field([], max_length=16, description="steps that it may repeat, like [[1, 0], [1, 1]]")
    range: int = Field(
        MAX_BOARD_SIZE, ge=1, le=MAX_BOARD_SIZE, description=f"the most steps of a slide, from 1 to {MAX_BOARD_SIZE}"
    )


class CharacterTable(SettingsTable):
    """A [character.NAME] table."""

    name: PrintableStr | None = Field(None, min_length=1, max_length=24, description="its name, up to 24 characters")
    piece: LowercaseStr = Field(description="pawn, knight, bishop, rook, queen or king")
    tags: Names = Field([], description="a list of words for filters to name, like fairy")
    abilities: Names = Field(
        [], max_length=ABILITY_SLOTS, description=f"a list of up to {ABILITY_SLOTS} abilities' keys"
    )
    moves: MovesTable | None = Field(None, description="a table of leaps, slides and range")
    emblem: LowercaseStr | None = Field(None, description="the key of a built-in character, whose emblem it wears")


class SpellsTable(SettingsTable):
    """The [spells] table: the draft, spell points and summoning."""

    enabled: bool = Field(True, description="true to play with characters, or false")
    sides: Names | None = Field(None, description="a list of the sides that draw; by default all but a boss")
    draft: int = Field(3, ge=0, le=128, description="how many characters each side draws, up to 128")
    pool: Annotated[Literal["gifted", "all"], CaseInsensitive] | Names = Field(
        "gifted",
        description='"gifted" for those that have or set off an ability, "all", or a list of characters; '
        "by default the scenario's own characters, if it defines any",
    )
    mirrored: bool = Field(False, description="true to give every side the same draft, or false")
    unique: bool = Field(False, description="true if no two sides may have one character, or false")
    crowned: bool = Field(False, description="true to draw each side's king first, or false")
    points: int = Field(
        0, ge=0, le=MAX_POINTS, description=f"each side's spell points at the start, up to {MAX_POINTS:,}"
    )
    cost: int = Field(
        3,
        ge=0,
        le=MAX_COUNT,
        description=f"the points for one more cast of a spell that names no cost, up to {MAX_COUNT}",
    )
    summoning: bool = Field(False, description="true to let points buy new characters, or false")
    summon_rate: int = Field(
        2, ge=0, le=MAX_COUNT, description=f"a summons' price for each point of worth, up to {MAX_COUNT}"
    )
    summon_fee: int = Field(
        2, ge=0, le=MAX_COUNT, description=f"what every summons costs on top of that, up to {MAX_COUNT}"
    )
    room: int = Field(12, ge=0, le=200, description="how many pieces an army may grow by, up to 200")
    barred: Names = Field([], description="a list of sides that may not cast, react or summon")


class SpellSettings(BoardSettings):
    """The top-level keys that spells add to a scenario."""

    spells: SpellsTable = Field(default_factory=default_table(SpellsTable), description="a [spells] table")
    characters: dict[str, LowercaseStr] = Field({}, description='a [characters] table, like a1 = "marisa"')
    character: dict[str, CharacterTable] = Field({}, description="[character.NAME] tables")
    ability: dict[str, AbilityTable] = Field({}, description="[ability.NAME] tables")

    def filter_labels(self) -> list[str]:
        """Return the pieces, characters and tags that the abilities' filters name."""
        return [label for table in self.ability.values() for label in table.by + table.only + table.spares]

    def longest_leap(self) -> int:
        """Return the longest step of any unit along a rank or file, with the characters' own moves."""
        tables = [character.moves for character in self.character.values() if character.moves]
        distances = [abs(distance) for moves in tables for step in moves.leaps + moves.slides for distance in step]
        return max([BoardSettings.longest_leap(self), *distances])


SPELL_KEYS = SpellSettings.model_fields.keys() - BoardSettings.model_fields.keys()
