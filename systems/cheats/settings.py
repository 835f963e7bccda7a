"""The scenario keys of a boss and its cheats. A cheat's defaults are those of the boss that it comes from."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from rogueboard.systems.board.settings import (
    BoardSettings,
    CaseInsensitive,
    LowercaseStr,
    PrintableStr,
    SettingsTable,
    default_table,
)
from rogueboard.systems.chess.settings import STANDARD_FEN

Portrait = Literal["kings-son", "queen", "jester", "king", "stranger"]
MAX_TURNS = 1000

Turns = Annotated[int, Field(ge=1, le=MAX_TURNS)]
Count = Annotated[int, Field(ge=0, le=MAX_TURNS)]
TauntLines = Annotated[list[Annotated[PrintableStr, Field(max_length=120)]], Field(max_length=20)]
BackOffAbilityName = Literal["invulnerable", "pity", "undo", "freeze"]
BackOffAbility = Annotated[BackOffAbilityName, CaseInsensitive]
TAUNT_MOMENTS = (
    *("start", "check", "capture", "loss", "victory", "defeat", "draw", "skip"),
    *("horses", "shake", "slack", "enchant", "slam", "mind-control", "back-off"),
    *get_args(BackOffAbilityName),
)

_RANGE = f"from 1 to {MAX_TURNS}"
_EVERY = f"the boss's turns from one use to the next, {_RANGE}"
_FIRST = f"the boss's turn of the first use, {_RANGE}"
_FIRST_OR_EVERY = f"{_FIRST}; by default, the same as `every`"
_LOST = f"from 0 to {MAX_TURNS}"


class CheatTable(SettingsTable):
    enabled: bool = Field(True, description="true or false")


class HorsesTable(CheatTable):
    every: Turns = Field(6, description=f"the boss's turns from the end of a charge to the next, {_RANGE}")
    first: Turns = Field(4, description=_FIRST)
    turns: Turns = Field(5, description=f"how long a charge lasts, {_RANGE}")
    lost_turns: Count = Field(1, description=f"the turns that losing a charging horse costs, {_LOST}")
    homes: Annotated[list[LowercaseStr], Field(min_length=2, max_length=2)] = Field(
        ["b8", "g8"], description='the two tiles that the horses charge from, like ["b8", "g8"]'
    )


class ShakeTable(CheatTable):
    every: Turns | None = Field(None, description=f"the charges or turns from one shake to the next, {_RANGE}")
    counts: Annotated[Literal["charges", "turns"], CaseInsensitive] | None = Field(
        None, description="what `every` counts: charges (of the horses) or turns"
    )


class SlackTable(CheatTable):
    every: Turns = Field(3, description=_EVERY)
    first: Turns = Field(1, description=_FIRST)
    pawns: int = Field(3, ge=1, le=8, description="the pawns that a new piece costs, from 1 to 8")
    piece: Annotated[Literal["knight", "bishop", "rook", "queen"], CaseInsensitive] = Field(
        "queen", description="knight, bishop, rook or queen"
    )


class EnchantTable(CheatTable):
    every: Turns = Field(3, description=_EVERY)
    first: Turns = Field(2, description=_FIRST)
    radius: int = Field(1, ge=0, le=7, description="how far a blast reaches, from 0 to 7; 1 covers 3×3 tiles")
    chains: bool = Field(False, description="true if a blast sets off the shields in it, or false")


class SlamTable(CheatTable):
    every: Turns = Field(3, description=_EVERY)
    first: Turns | None = Field(None, description=_FIRST_OR_EVERY)
    pawns: Annotated[Literal["shift", "overwrite"], CaseInsensitive] = Field(
        "shift", description="shift, if the pawns make way for the back rank, or overwrite"
    )


class MindControlTable(CheatTable):
    every: Turns = Field(4, description=_EVERY)
    first: Turns | None = Field(None, description=_FIRST_OR_EVERY)


class OnTopTable(CheatTable):
    revive: Annotated[Literal["all", "pawns_only"], CaseInsensitive] = Field(
        "all", description="who comes back for the second phase: all or pawns_only"
    )
    fen: str = Field(STANDARD_FEN, description="the second phase's opening, as FEN")


class BackOffTable(CheatTable):
    every: Turns = Field(2, description=_EVERY)
    first: Turns | None = Field(None, description=_FIRST_OR_EVERY)
    abilities: Annotated[list[BackOffAbility], Field(min_length=1, max_length=4)] = Field(
        list(get_args(BackOffAbilityName)), description="a list from invulnerable, pity, undo and freeze"
    )
    invulnerable_turns: Turns = Field(3, description=f"the player's moves that levitation lasts, {_RANGE}")
    lost_turns: Count = Field(1, description=f"the turns that freezing costs the boss, {_LOST}")
    bans_undone_move: bool = Field(True, description="true if an undone move may not be played again at once, or false")


class CheatsTable(SettingsTable):
    horses: HorsesTable | None = Field(None, description="a [cheats.horses] table")
    shake: ShakeTable | None = Field(None, description="a [cheats.shake] table")
    slack: SlackTable | None = Field(None, description="a [cheats.slack] table")
    enchant: EnchantTable | None = Field(None, description="a [cheats.enchant] table")
    slam: SlamTable | None = Field(None, description="a [cheats.slam] table")
    mind_control: MindControlTable | None = Field(
        None, alias="mind-control", description="a [cheats.mind-control] table"
    )
    on_top: OnTopTable | None = Field(None, alias="on-top", description="a [cheats.on-top] table")
    back_off: BackOffTable | None = Field(None, alias="back-off", description="a [cheats.back-off] table")


class BossTable(SettingsTable):
    name: PrintableStr = Field("The Stranger", min_length=1, max_length=40, description="its name, up to 40 characters")
    portrait: Annotated[Portrait, CaseInsensitive] = Field(
        "stranger", description=f"its picture: {', '.join(get_args(Portrait))}"
    )
    level: Annotated[Literal["random", "low", "medium", "strong"], CaseInsensitive] = Field(
        "medium", description="random, low, medium or strong"
    )
    bad_move_every: Count = Field(0, description=f"its turns from one bad move to the next, {_RANGE}, or 0 for never")
    bad_move_costs: Annotated[list[Annotated[int, Field(ge=0, le=10_000)]], Field(min_length=2, max_length=2)] = Field(
        [100, 500], description="the least and most that a bad move gives away, in hundredths of a pawn, up to 10,000"
    )
    cheats_can_mate: bool = Field(True, description="true if a cheat may leave you with no move, or false")
    taunts: dict[str, TauntLines] = Field({}, description="a list of up to 20 short lines for each moment")


class CheatSettings(BoardSettings):
    boss: BossTable = Field(default_factory=default_table(BossTable), description="a [boss] table")
    cheats: CheatsTable = Field(default_factory=default_table(CheatsTable), description="[cheats.NAME] tables")

    def has_cheater(self) -> bool:
        return "boss" in self.model_fields_set or any(table and table.enabled for _, table in self.cheats)
