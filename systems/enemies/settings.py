"""The scenario keys of the enemy rules. The defaults of an enemy type are the grunt's."""

from functools import reduce
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import Field, create_model

from rogueboard.systems.board.settings import (
    ABILITY_KEYS,
    MAX_SIDE,
    MAX_UNITS,
    AbilityKeys,
    BoardSettings,
    CaseInsensitive,
    LowercaseStr,
    NfcStr,
    PrintableStr,
    SettingsTable,
    UnitLook,
    default_table,
    describe_looks,
)
from rogueboard.systems.enemies.behaviours import BEHAVIOURS
from rogueboard.systems.enemies.behaviours.knockback import RulesTable
from rogueboard.systems.looks import ENEMY_LOOKS

MAX_TYPES = 64
MAX_SIZE = 8

Size = Annotated[list[Annotated[int, Field(ge=1, le=MAX_SIZE)]], Field(min_length=2, max_length=2)]


class AreaTable(SettingsTable):
    """A spawn area: one tile, rectangles, or ranks that may be narrowed to a lane."""

    replaces = {  # noqa: RUF012
        "tile": ("zone", "lane", "ranks"),
        "zone": ("tile", "lane", "ranks"),
        "lane": ("tile", "zone"),
        "ranks": ("tile", "zone"),
    }

    tile: LowercaseStr | None = Field(None, description='the lower left tile, like "e5"')
    zone: LowercaseStr | Annotated[list[LowercaseStr], Field(min_length=1, max_length=100)] | None = Field(
        None, description='a rectangle like "a6:h8", or a list of up to 100'
    )
    lane: LowercaseStr | None = Field(None, description='a file, like "c"')
    ranks: (
        Annotated[list[Annotated[int, Field(ge=1, le=MAX_SIDE)]], Field(min_length=1, max_length=MAX_SIDE)] | None
    ) = Field(None, description="a list of ranks, like [6, 7, 8]")


def _choice_field(key: str) -> Any:
    """Return the field for a key whose values the behaviours offer. The first is the default."""
    choices = tuple(choice for behaviour in BEHAVIOURS for choice in behaviour.choices.get(key, ()))
    description = f"{', '.join(choices[:-1])} or {choices[-1]}"
    return Annotated[Literal[choices], CaseInsensitive], Field(choices[0], description=description)


def _behaviour_fields() -> dict[str, Any]:
    """Return the fields that the behaviours add to an enemy type, in the order that files and messages list them."""
    tables = [behaviour.settings for behaviour in BEHAVIOURS if behaviour.settings]
    own = {name: (field.annotation, field) for table in tables for name, field in table.model_fields.items()}
    return {"attack": _choice_field("attack"), **own, "ai": _choice_field("ai")}


class BodyKeys(SettingsTable):
    """The first keys of an enemy type."""

    hp: int = Field(2, ge=1, le=9999, description="the hits that kill it, from 1 to 9999")
    size: Size = Field([1, 1], description=f"[files, ranks], each from 1 to {MAX_SIZE}")
    sight: int = Field(1, ge=1, le=MAX_SIDE, description=f"how far it sees, from 1 (a 3×3 site) to {MAX_SIDE}")


if TYPE_CHECKING:  # A type checker cannot see the fields of a generated model.
    BehaviourKeys = BodyKeys
else:
    BehaviourKeys = create_model("BehaviourKeys", __base__=BodyKeys, __module__=__name__, **_behaviour_fields())


class EnemyTable(BehaviourKeys):
    """An [enemy.NAME] table: one type of enemy."""

    fighter: LowercaseStr | None = Field(None, description="the fighter that it duels as, where captures are duels")
    abilities: AbilityKeys | None = Field(None, description=ABILITY_KEYS)
    name: PrintableStr | None = Field(
        None, min_length=1, max_length=40, description="what players call it, up to 40 characters"
    )
    description: PrintableStr | None = Field(
        None, max_length=200, description="a line for its card, up to 200 characters"
    )
    look: UnitLook | None = Field(None, description=describe_looks(ENEMY_LOOKS))
    spawn: AreaTable = Field(default_factory=default_table(AreaTable), description='an area, like { zone = "a6:h8" }')


class ArrivalTable(SettingsTable):
    """The keys of a [[spawn]] table that say who arrives, and when."""

    enemy: NfcStr = Field("grunt", description="the name of an enemy type")
    count: int = Field(1, ge=0, le=MAX_UNITS, description=f"how many, from 0 to {MAX_UNITS:,}")
    turn: int = Field(
        0, ge=0, le=1_000_000, description="the number of your moves before they arrive (0 is at the start)"
    )


class SpawnTable(AreaTable, ArrivalTable):
    """A [[spawn]] table: who arrives, when and where."""


class EnemiesTable(SettingsTable):
    """The [enemies] table, which adds enemies to any board or leaves them out."""

    enabled: bool | None = Field(None, description="true to have enemies on this board, or false to leave them out")
    count: int = Field(2, ge=1, le=MAX_UNITS, description="how many grunts come, if there is no [[spawn]] table")


class EnemySettings(BoardSettings):
    """The top-level keys of the enemy rules."""

    enemies: EnemiesTable | None = Field(None, description="an [enemies] table")
    allow_enemies_with_boss: bool | None = Field(None, description="true to let [[spawn]] tables join a boss, or false")
    rules: RulesTable = Field(default_factory=default_table(RulesTable), description="a [rules] table")
    enemy: dict[NfcStr, EnemyTable] = Field({}, description="[enemy.NAME] tables")
    spawn: list[SpawnTable] = Field([], max_length=MAX_UNITS, description="[[spawn]] tables, in double brackets")

    def rules_in_force(self) -> RulesTable:
        """Return the [rules] table, with what White's relics add to it."""
        return reduce(RulesTable.plus, self.added_rules(), self.rules)

    def longest_leap(self) -> int:
        """Return the most files or ranks that any piece or enemy crosses in one leap."""
        moves = [dict(table)["move"] for table in self.enemy.values()]
        leaps = [max(abs(dx), abs(dy)) for move in moves if isinstance(move, list) for dx, dy in move]
        return max([BoardSettings.longest_leap(self), *leaps])
