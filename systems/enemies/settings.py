"""The scenario keys of the enemy rules. The defaults of an enemy type are the grunt's."""

from typing import Annotated, Literal

from pydantic import Field

from rogueboard.systems.board.settings import (
    MAX_SIDE,
    MAX_UNITS,
    BoardSettings,
    CaseInsensitive,
    LowercaseStr,
    NfcStr,
    PieceName,
    SettingsTable,
    default_table,
)

MAX_TYPES = 64
MAX_SIZE = 8
MAX_OFFSET = 15
MAX_OFFSETS = 256
LOOKS = ("grunt", "archer", "hound", "wraith", "mortar", "sentinel", "ogre", "crawler", "slime")

Offset = Annotated[list[Annotated[int, Field(ge=-MAX_OFFSET, le=MAX_OFFSET)]], Field(min_length=2, max_length=2)]
Offsets = Annotated[list[Offset], Field(min_length=1, max_length=MAX_OFFSETS)]
Size = Annotated[list[Annotated[int, Field(ge=1, le=MAX_SIZE)]], Field(min_length=2, max_length=2)]
StrikeSize = Annotated[list[Annotated[int, Field(ge=1, le=MAX_OFFSET)]], Field(min_length=2, max_length=2)]
MovementName = Annotated[Literal["king", "queen", "rook", "bishop", "knight", "pawn", "none"], CaseInsensitive]

_OFFSETS = f"a list of [dx, dy] offsets of at most {MAX_OFFSET}"


class AreaTable(SettingsTable):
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


class EnemyTable(SettingsTable):
    hp: int = Field(2, ge=1, le=9999, description="the hits that kill it, from 1 to 9999")
    size: Size = Field([1, 1], description=f"[files, ranks], each from 1 to {MAX_SIZE}")
    sight: int = Field(1, ge=1, le=MAX_SIDE, description=f"how far it sees, from 1 (a 3×3 site) to {MAX_SIDE}")
    attack: Annotated[Literal["melee", "ranged", "both"], CaseInsensitive] = Field(
        "melee", description="melee, ranged or both"
    )
    range: int | None = Field(None, ge=1, le=MAX_SIDE, description=f"how far it shoots, from 1 to {MAX_SIDE}")
    strike: StrikeSize | Offsets = Field([1, 1], description=f"[files, ranks] up to {MAX_OFFSET}, or {_OFFSETS}")
    move: MovementName | Offsets = Field(
        "king", description=f"king, queen, rook, bishop, knight, pawn, none, or {_OFFSETS}"
    )
    ai: Annotated[Literal["chase", "hold", "keep-distance"], CaseInsensitive] = Field(
        "chase", description="chase, hold or keep-distance"
    )
    fighter: PieceName | None = Field(None, description="the piece that it duels as, where captures are duels")
    look: LowercaseStr | None = Field(None, description=f"its picture: {', '.join(LOOKS)}")
    spawn: AreaTable = Field(default_factory=default_table(AreaTable), description='an area, like { zone = "a6:h8" }')


class ArrivalTable(SettingsTable):
    enemy: NfcStr = Field("grunt", description="the name of an enemy type")
    count: int = Field(1, ge=0, le=MAX_UNITS, description=f"how many, from 0 to {MAX_UNITS:,}")
    turn: int = Field(
        0, ge=0, le=1_000_000, description="the number of your moves before they arrive (0 is at the start)"
    )


class SpawnTable(AreaTable, ArrivalTable):
    """Who arrives and when, and then where."""


class RulesTable(SettingsTable):
    knight_knockback: Annotated[Literal["long-leg", "diagonal"], CaseInsensitive] = Field(
        "long-leg", description="long-leg or diagonal"
    )
    knockback_interrupts: bool = Field(False, description="true if a push cancels a warning, or false")


class EnemiesTable(SettingsTable):
    enabled: bool | None = Field(None, description="true to have enemies on this board, or false to leave them out")
    count: int = Field(2, ge=1, le=MAX_UNITS, description="how many grunts come, if there is no [[spawn]] table")


class EnemySettings(BoardSettings):
    enemies: EnemiesTable | None = Field(None, description="an [enemies] table")
    allow_enemies_with_boss: bool | None = Field(None, description="true to let [[spawn]] tables join a boss, or false")
    rules: RulesTable = Field(default_factory=default_table(RulesTable), description="a [rules] table")
    enemy: dict[NfcStr, EnemyTable] = Field({}, description="[enemy.NAME] tables")
    spawn: list[SpawnTable] = Field([], max_length=MAX_UNITS, description="[[spawn]] tables, in double brackets")

    def longest_leap(self) -> int:
        moves = (table.move for table in self.enemy.values() if isinstance(table.move, list))
        return max([BoardSettings.longest_leap(self), *(abs(n) for move in moves for offset in move for n in offset)])
