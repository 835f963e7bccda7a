"""The scenario keys of a boss. Each cheat's own keys are in its module."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, ConfigDict, Field, create_model

from rogueboard.systems.ai.ratings import DEFAULT_BOT, MAX_RATING, MIN_RATING, rated_name, rating_of
from rogueboard.systems.board.settings import (
    BOARD_THEME_CHOICES,
    COLOUR_FORMS,
    PICTURE_FILE,
    BoardSettings,
    CaseInsensitive,
    Colour,
    Picture,
    PrintableStr,
    SettingsTable,
    Theme,
    default_table,
    describe_looks,
    look_among,
)
from rogueboard.systems.cheats import CHEATS
from rogueboard.systems.cheats.cheat import TURNS_RANGE, Cheat, CheatTables, Count, is_enabled
from rogueboard.systems.cheats.own import OwnCheatTable

PORTRAITS = ("kings-son", "queen", "jester", "king", "stranger")
Entrance = Literal["march", "gallop", "sail", "tumble", "descend"]
Defeat = Literal["topple", "tantrum", "sink", "vanish", "shatter"]
_SUMMARY = "a line on how it cheats, up to 120 characters"
TauntLines = Annotated[list[Annotated[PrintableStr, Field(max_length=120)]], Field(max_length=20)]
TAUNT_MOMENTS = (
    *("start", "check", "capture", "loss", "victory", "defeat", "draw", "skip"),
    *(cause for cheat in CHEATS if cheat.has_taunts for cause in cheat.titles),
)


def _field_for(cheat: Cheat) -> Any:
    """Return the type and pydantic field of a cheat's optional table."""
    return cheat.settings | None, Field(None, alias=cheat.key, description=f"a [cheats.{cheat.key}] table")


class OwnCheatKeys(SettingsTable):
    """Lets the [cheats] table have the scenario's own cheats, under any other names."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, OwnCheatTable] = Field(init=False)


_CHEAT_FIELDS = {cheat.key.replace("-", "_"): _field_for(cheat) for cheat in CHEATS}
CheatsTable: Any = create_model("CheatsTable", __base__=OwnCheatKeys, __module__=__name__, **_CHEAT_FIELDS)


def _check_rating(name: str) -> str:
    """Return the name of a rated bot. Raises ValueError if its rating is out of range."""
    if not rating_of(name):
        raise ValueError(f"the rated bots are {_RATED_RANGE}")
    return name


_RATED_RANGE = f"{rated_name(MIN_RATING)} to {rated_name(MAX_RATING)}"
RatedBot = Annotated[str, Field(pattern="^elo-[0-9]{3,4}$"), AfterValidator(_check_rating)]


class SecondPhaseTable(SettingsTable):
    """The [boss.second_phase] table: how the boss and its board change once `on-top` has started the game over."""

    title: PrintableStr | None = Field(None, max_length=40, description="its new title, up to 40 characters")
    greeting: PrintableStr | None = Field(None, max_length=120, description="what it says, up to 120 characters")
    summary: PrintableStr | None = Field(None, max_length=120, description=_SUMMARY)
    theme: Theme | None = Field(None, description=f"its new board: {BOARD_THEME_CHOICES}")


class BossTable(SettingsTable):
    """The [boss] table."""

    name: PrintableStr = Field("The Stranger", min_length=1, max_length=40, description="its name, up to 40 characters")
    title: PrintableStr | None = Field(None, max_length=40, description="the words over its name, up to 40 characters")
    summary: PrintableStr | None = Field(None, max_length=120, description=_SUMMARY)
    colour: Colour | None = Field(None, description=f"the colour of its title card: {COLOUR_FORMS}")
    entrance: Annotated[Entrance, CaseInsensitive] | None = Field(
        None, description="how its army arrives: march (the default), gallop, sail, tumble or descend"
    )
    defeat: Annotated[Defeat, CaseInsensitive] | None = Field(
        None, description="how its army is routed: topple (the default), tantrum, sink, vanish or shatter"
    )
    second_phase: SecondPhaseTable | None = Field(None, description="a [boss.second_phase] table")
    portrait: Annotated[str, look_among(PORTRAITS)] = Field("stranger", description=describe_looks(PORTRAITS))
    portrait_gloating: Picture | None = Field(None, description=f"its face when things go well: {PICTURE_FILE}")
    portrait_beaten: Picture | None = Field(None, description=f"its face when things go badly: {PICTURE_FILE}")
    level: Annotated[Literal["random", "low", "medium", "strong"] | RatedBot, CaseInsensitive] = Field(
        DEFAULT_BOT, description=f"a rated bot from {_RATED_RANGE}, or random, low, medium or strong"
    )
    bad_move_every: Count = Field(
        0, description=f"its turns from one bad move to the next, {TURNS_RANGE}, or 0 for never"
    )
    bad_move_costs: Annotated[list[Annotated[int, Field(ge=0, le=10_000)]], Field(min_length=2, max_length=2)] = Field(
        [100, 500], description="the least and most that a bad move gives away, in hundredths of a pawn, up to 10,000"
    )
    cheats_can_mate: bool = Field(True, description="true if a cheat may leave you with no move, or false")
    taunts: dict[str, TauntLines] = Field({}, description="a list of up to 20 short lines for each moment")


class CheatSettings(BoardSettings):
    """The top-level keys that a boss and its cheats add to a scenario."""

    boss: BossTable = Field(default_factory=default_table(BossTable), description="a [boss] table")
    cheats: CheatsTable = Field(default_factory=default_table(CheatsTable), description="[cheats.NAME] tables")

    def has_cheater(self) -> bool:
        """Return whether the scenario has a [boss] table or an enabled cheat."""
        has_own = any(table.enabled for table in self.own_cheats().values())
        return "boss" in self.model_fields_set or bool(self.enabled_cheats()) or has_own

    def own_cheats(self) -> dict[str, Any]:
        """Return the [cheats.NAME] tables that fire an ability, enabled or not, by name."""
        return dict(self.cheats.model_extra)

    def cheat_tables(self) -> CheatTables:
        """Return each [cheats.KEY] table that the scenario has, by its key."""
        return {name.replace("_", "-"): table for name, table in self.cheats if table}

    def enabled_cheats(self) -> list[Cheat]:
        """Return the built-in cheats that are switched on, in the order of `CHEATS`."""
        tables = self.cheat_tables()
        return [cheat for cheat in CHEATS if is_enabled(tables, cheat.key)]
