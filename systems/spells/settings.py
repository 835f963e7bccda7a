"""The scenario keys of abilities, relics, characters and the draft."""

import difflib
import re
from collections.abc import Collection, Iterable
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, create_model

from rogueboard.systems.board.actions import MAX_DETAILS
from rogueboard.systems.board.components import PIECES
from rogueboard.systems.board.geometry import TILE_PATTERN
from rogueboard.systems.board.settings import (
    ABILITY_KEYS,
    MOVES_FORMS,
    AbilityKeys,
    BoardSettings,
    CaseInsensitive,
    LowercaseStr,
    Moves,
    PrintableStr,
    SettingError,
    SettingsTable,
    UnitLook,
    as_list,
    default_table,
    describe_looks,
    look_among,
)
from rogueboard.systems.looks import PIECE_LOOKS, is_picture
from rogueboard.systems.spells.components import (
    CENTRES,
    MAX_BOARD_SIZE,
    MAX_COUNT,
    MAX_POINTS,
    TARGET_SIDES,
    TRIGGERS,
)
from rogueboard.systems.spells.effects import EFFECTS
from rogueboard.systems.spells.effects.keys import STANDARD_KEYS, Key
from rogueboard.systems.spells.relic_settings import RelicTable

MAX_EFFECTS = 6
MAX_RELICS = 16  # Of one side
AREAS = ("ahead", "cross", "around", "square")
SHAPES = ("centre", *AREAS, "line", "board", "rectangle")
CONDITION_SHAPES = SHAPES[:-1]
ANSWERING_TRIGGERS = "opponent-moves", "attacked", "removed"  # A cheat with one of these has no schedule.
RESERVED = "teleport", "summon", "pass", "resign", "none"  # Words that actions and [characters] use for other things
LOOKS = ("star", "snowflake", "petal", "clock", "bat", "wisp", "butterfly", "crystal", "fangs")


def join_with_or(choices: Iterable[str]) -> str:
    """Return the choices as in "a, b or c"."""
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last


def check_choice(key: str, word: str, choices: Collection[str], what: str = "") -> None:
    """Raise a SettingError that lists the choices, unless the word is one of them. `what` is their noun."""
    if word not in choices:
        close = difflib.get_close_matches(word[:100], choices, 1)
        guess = f" (did you mean {close[0]}?)" if close else ""
        problem = f"there is no {what or key.rpartition('.')[2]} called {word[:40]!r}{guess}"
        advice = f"the choices are {join_with_or(choices)}" if choices else "the scenario defines none"
        raise SettingError(key, f"{problem}; {advice}")


def check_keys(group: str, keys: Collection[str]) -> None:
    """Raise SettingError if there are too many characters or abilities, or an action could not name one of them."""
    if len(keys) >= MAX_DETAILS:
        raise SettingError(group, f"there are {len(keys):,}, and the limit is {MAX_DETAILS - 1}")
    for key in keys:
        if not re.fullmatch(KEY_PATTERN, key):
            raise SettingError(f"{group}.{key}", "a key is up to 40 small letters, digits and hyphens, like ice-2")
        if re.fullmatch(TILE_PATTERN, key) or key in (*RESERVED, *PIECES):
            raise SettingError(f"{group}.{key}", f"a key cannot be a tile, a piece, {join_with_or(RESERVED)}")


def _as_emblem(text: str) -> str:
    """Return a character's key in small letters, or a picture's path as it is."""
    return text.strip() if is_picture(text.strip()) else text.strip().lower()


Names = Annotated[list[LowercaseStr], BeforeValidator(as_list), Field(max_length=128)]
OffsetPair = Annotated[
    list[Annotated[int, Field(gt=-MAX_BOARD_SIZE, lt=MAX_BOARD_SIZE)]], Field(min_length=2, max_length=2)
]
OffsetList = Annotated[list[OffsetPair], Field(min_length=1, max_length=256)]
Relics = Annotated[list[LowercaseStr], BeforeValidator(as_list), Field(max_length=MAX_RELICS)]
NoneKeyword = Annotated[Literal["none"], CaseInsensitive]
Price = Annotated[int, Field(ge=0, le=MAX_POINTS)]
_RELICS = f"a list of up to {MAX_RELICS} keys of relics or abilities"
_LABELS = "a list of pieces, enemy types, characters, tags or states"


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
    BeforeValidator(as_list),
]


class ConditionTable(SettingsTable):
    """An ability's `when` or `unless`: a filter that its owner passes, or that another unit in a shape passes."""

    shape: LowercaseStr | OffsetList = Field(
        "centre", description=f"{', '.join(CONDITION_SHAPES)}, or a list of [right, ahead] offsets"
    )
    range: int | None = Field(
        None, ge=1, le=MAX_BOARD_SIZE, description=f"how far the shape reaches, from 1 to {MAX_BOARD_SIZE}"
    )
    side: LowercaseStr = Field("any", description=join_with_or(TARGET_SIDES))
    only: Names = Field([], description=f"{_LABELS} that count")
    spares: Names = Field([], description=f"{_LABELS} that never count")


ConditionKey = Annotated[
    ConditionTable, BeforeValidator(lambda value: {"only": value} if isinstance(value, str | list) else value)
]
_CONDITION = 'what its owner is, like "threatened", or a table like { shape = "around", side = "enemy" }'


class AbilityTable(SettingsTable):
    """An [ability.NAME] table: a trigger, a shape, a filter, a price and some effects."""

    title: PrintableStr | None = Field(None, min_length=1, max_length=40, description="its name, up to 40 characters")
    trigger: LowercaseStr = Field("cast", description=join_with_or(TRIGGERS))
    by: Names = Field([], description=f"{_LABELS} that can set it off")
    when: ConditionKey | None = Field(None, description=f"what it needs: {_CONDITION}")
    unless: ConditionKey | None = Field(None, description=f"what stops it: {_CONDITION}")
    after: int | None = Field(
        None, ge=0, le=MAX_COUNT, description=f"the times that it is set off before it first fires, up to {MAX_COUNT}"
    )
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
    cooldown: int | None = Field(
        None, ge=0, le=MAX_COUNT, description=f"the turns that it must sit out after a use, up to {MAX_COUNT}"
    )
    takes_turn: bool | None = Field(None, description="false if it is cast before a move, or true if in place of one")
    once: bool = Field(False, description="true if a piece may use it only once, or false")
    barred: Names = Field([], description="a list of sides for which it never fires")
    centre: LowercaseStr = Field("self", description=join_with_or(CENTRES))
    shape: LowercaseStr | OffsetList = Field(
        "centre", description=f"{', '.join(SHAPES)}, or a list of [right, ahead] offsets"
    )
    range: int | None = Field(
        None, ge=1, le=MAX_BOARD_SIZE, description=f"how far the shape reaches, from 1 to {MAX_BOARD_SIZE}"
    )
    hits: int = Field(
        1, ge=1, le=MAX_BOARD_SIZE, description=f"the pieces that a line goes through, from 1 to {MAX_BOARD_SIZE}"
    )
    pick: int = Field(0, ge=0, le=8, description="how many tiles of the shape are chosen, up to 8, or 0 for all")
    area: LowercaseStr | OffsetList | None = Field(
        None, description=f"what it covers at each picked tile: {', '.join(AREAS)}, or a list of offsets"
    )
    radius: int | None = Field(
        None, ge=1, le=MAX_BOARD_SIZE, description=f"how far the area reaches, from 1 to {MAX_BOARD_SIZE}"
    )
    side: LowercaseStr = Field("any", description=join_with_or(TARGET_SIDES))
    only: Names = Field([], description=f"{_LABELS} that it affects")
    spares: Names = Field([], description=f"{_LABELS} that it never affects")
    effects: Effects = Field(
        min_length=1,
        max_length=MAX_EFFECTS,
        description=f'a list of 1 to {MAX_EFFECTS} effects, like ["destroy"] or [{{ do = "freeze", turns = 2 }}]',
    )
    look: Annotated[str, look_among(LOOKS)] = Field("star", description=describe_looks(LOOKS))

    def keeps_statuses(self) -> bool:
        """Return whether it keeps up a status on its owner, for good or while a condition is met."""
        has_status = any(table.do in EFFECTS and EFFECTS[table.do].status_bit for table in self.effects)
        return self.trigger == "always" and (has_status or bool(self.conditions()))

    def conditions(self) -> dict[str, ConditionTable]:
        """Return those of `when` and `unless` that it has, by key."""
        return {key: table for key, table in (("when", self.when), ("unless", self.unless)) if table}

    def labels(self) -> list[str]:
        """Return the labels that its filters and conditions name."""
        asked = [label for table in self.conditions().values() for label in table.only + table.spares]
        return self.by + self.only + self.spares + asked


class RelicsTable(SettingsTable):
    """The [relics] table: the relics, or plain abilities, that belong to a whole side."""

    white: Relics = Field([], description=_RELICS)
    black: Relics = Field([], description=_RELICS)
    red: Relics = Field([], description=_RELICS)
    blue: Relics = Field([], description=_RELICS)


class CharacterTable(SettingsTable):
    """A [character.NAME] table."""

    name: PrintableStr | None = Field(None, min_length=1, max_length=24, description="its name, up to 24 characters")
    piece: LowercaseStr = Field(description="pawn, knight, bishop, rook, queen, king, or a piece of your own")
    tags: Names = Field([], description="a list of words for filters to name, like fairy")
    abilities: AbilityKeys = Field([], description=ABILITY_KEYS)
    moves: Moves = Field(None, description=MOVES_FORMS)
    price: Price | None = Field(
        None, description=f"what she costs in a draft with a budget, up to {MAX_POINTS:,}; by default an even share"
    )
    emblem: Annotated[str, AfterValidator(_as_emblem)] | None = Field(
        None, description="the key of a built-in character, whose emblem it wears, or a PNG or SVG file"
    )
    look: UnitLook | None = Field(None, description=describe_looks(PIECE_LOOKS))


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
    budget: Price | NoneKeyword = Field(
        "none", description=f'what each side may spend on its picks, up to {MAX_POINTS:,}, or "none" to draw at random'
    )
    price_cap: Price | NoneKeyword = Field(
        "none", description=f'the price above which a pick goes to every side for free, up to {MAX_POINTS:,}, or "none"'
    )
    picks: Names = Field([], description="a list of the first picks of a draft with a budget, every side's, in order")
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


class CharacterSettings(BoardSettings):
    """The top-level keys that named characters add to a scenario."""

    spells: SpellsTable = Field(default_factory=default_table(SpellsTable), description="a [spells] table")
    characters: dict[str, LowercaseStr] = Field({}, description='a [characters] table, like a1 = "marisa"')
    character: dict[str, CharacterTable] = Field({}, description="[character.NAME] tables")

    def has_characters(self) -> bool:
        """Return whether the scenario has any key of the characters, and has not switched them off."""
        return self.spells.enabled and bool(CHARACTER_KEYS & self.model_fields_set)

    def longest_leap(self) -> int:
        """Return the longest step of any unit along a rank or file, with the characters' own moves."""
        leaps = [character.moves.longest_leap() for character in self.character.values() if character.moves]
        return max([BoardSettings.longest_leap(self), *leaps])


class AbilitySettings(BoardSettings):
    """The top-level keys of the ability language."""

    ability: dict[str, AbilityTable] = Field({}, description="[ability.NAME] tables")
    relics: RelicsTable | None = Field(None, description='a [relics] table, like white = ["frost-lantern"]')
    relic: dict[str, RelicTable] | None = Field(None, description="[relic.NAME] tables")

    def relic_abilities(self, side: str) -> list[str]:
        """Return the abilities that a side has from [relics], without those of a relic that sleeps against a boss."""
        found: list[str] = []
        for key in getattr(self.relics, side, []):
            table = (self.relic or {}).get(key)
            found += [key] if table is None else table.abilities if self.is_awake(table) else []
        return found

    def is_awake(self, relic: RelicTable) -> bool:
        """Return whether the relic works on this board."""
        return relic.bosses or not self.has_cheater()

    def added_rules(self) -> list[Any]:
        """Return the [rules] tables that White's relics add to the level's own."""
        held = getattr(self.relics, "white", [])
        tables = [table for key, table in (self.relic or {}).items() if key in held and self.is_awake(table)]
        return [table.rules for table in tables if table.rules]

    def filter_labels(self) -> list[str]:
        """Return the pieces, enemy types, characters and tags that the abilities' filters name."""
        return [label for table in self.ability.values() for label in table.labels()]


class SpellSettings(AbilitySettings, CharacterSettings):
    """The keys of both. It is only a type: a scenario's settings have the keys of every rule set."""


KEY_PATTERN = "[a-z][a-z0-9-]{0,39}"  # Of a character, an ability or a scenario's own cheat
CHARACTER_KEYS = CharacterSettings.model_fields.keys() - BoardSettings.model_fields.keys()
