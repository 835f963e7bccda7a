"""The scenario keys of a roguelike run."""

from typing import Annotated, Any, Final, Literal, get_args

from pydantic import Field

from rogueboard.systems.board.settings import (
    MUSIC_CHOICES,
    THEME_CHOICES,
    BoardSettings,
    CaseInsensitive,
    LowercaseStr,
    MapTheme,
    Music,
    Picture,
    PrintableStr,
    SettingsTable,
    default_table,
)
from rogueboard.systems.spells.settings import MAX_RELICS

MAX_WORLDS, MAX_LEVELS, MAX_ARMY, MAX_TURNS = 8, 8, 16, 300

# The kinds of reward
PIECES: Final = "pieces"
CHARACTER: Final = "character"
RELIC: Final = "relic"

GoalName = Literal["slay", "leader", "survive", "reach", "protect", "within"]
GOALS: tuple[GoalName, ...] = get_args(GoalName)

GoalKind = Annotated[GoalName, CaseInsensitive]
RewardKind = Annotated[Literal["pieces", "character", "relic"], CaseInsensitive]
Pieces = Annotated[list[LowercaseStr], Field(max_length=MAX_ARMY)]
Rating = Annotated[int, Field(ge=0, le=4000)]
Cost = Annotated[int, Field(ge=1, le=100_000)]

_TITLE, _STORY = "the name that players see, up to 40 characters", "a few lines for players, up to 300 characters"


class RewardKeys(SettingsTable):
    """The keys that say what winning a board earns."""

    rewards: list[RewardKind] = Field(
        ["pieces", "character", "relic"],
        max_length=5,
        description="the kind of each of up to 5 rewards on offer: pieces, character or relic",
    )
    picks: int = Field(1, ge=1, le=5, description="how many of the rewards may be taken, from 1 to 5")
    pieces: list[Annotated[Pieces, Field(min_length=1)]] = Field(
        [["rook"], ["knight", "pawn"], ["bishop", "pawn"]],
        max_length=32,
        description='the groups from which a reward of pieces is drawn, like [["rook"], ["knight", "pawn"]]',
    )


class WayTable(RewardKeys):
    """A [rogue.way.KEY] table: one kind of stop on the route, with its danger and its rewards."""

    title: PrintableStr | None = Field(None, min_length=1, max_length=40, description=_TITLE)
    description: PrintableStr = Field("", max_length=300, description=_STORY)
    rating: int = Field(0, ge=-2000, le=2000, description="what it adds to its level's rating, from -2000 to 2000")
    weight: int = Field(10, ge=0, le=1000, description="how often it is drawn, up to 1000, or 0 for never")


class RogueBossTable(RewardKeys):
    """A [rogue.world.KEY.boss] table: the game of chess that ends a world."""

    scenario: str | dict[str, Any] = Field(description="a built-in boss, like bosses/queen, or a table of keys")
    army: str = Field(max_length=40, description='up to four ranks of black pieces as in FEN, like "1n2k3/3ppp2"')
    second_army: str | None = Field(
        None, max_length=40, description="the black pieces of a second phase; by default the same"
    )
    moves: int = Field(
        60, ge=1, le=MAX_TURNS, description=f"your moves before the game is drawn, from 1 to {MAX_TURNS}"
    )
    set: dict[str, Any] = Field({}, description="a table of the scenario's settings to change")


class RogueWorldTable(SettingsTable):
    """A [rogue.world.KEY] table: what a world's levels are made from, and its boss."""

    title: PrintableStr | None = Field(None, min_length=1, max_length=40, description=_TITLE)
    theme: Annotated[MapTheme, CaseInsensitive] | Picture = Field("overworld", description=THEME_CHOICES)
    music: Music | None = Field(None, description=MUSIC_CHOICES)
    ratings: list[Rating] = Field(
        max_length=MAX_LEVELS, description=f"the rating of each of up to {MAX_LEVELS} levels, like [800, 900]"
    )
    enemies: list[LowercaseStr] = Field([], max_length=24, description="the names of up to 24 enemy types")
    terrain: list[LowercaseStr] = Field([], max_length=8, description="the names of up to 8 kinds of terrain")
    goals: list[GoalKind] = Field(
        list(GOALS), min_length=1, max_length=24, description=f"the goals that are drawn from: {', '.join(GOALS)}"
    )
    recruits: list[LowercaseStr] = Field([], max_length=64, description="the characters who may be offered here")
    par: int = Field(0, ge=0, le=500, description="the worth in pawns of an army with which a bot takes risks here")
    boss: RogueBossTable | None = Field(None, description="a table with the boss's scenario and army")


class ThreatTable(SettingsTable):
    """The [rogue.threat] table, which turns a level's rating into its enemies."""

    army: Pieces = Field([], description="the pieces, besides the king, with which the ratings were measured")
    budget: list[Annotated[list[Cost], Field(min_length=2, max_length=2)]] = Field(
        [[600, 30], [2200, 120]],
        min_length=2,
        max_length=32,
        description="pairs of a rating and the total cost of its enemies, both rising, like [[600, 30], [2200, 120]]",
    )
    enemy: dict[LowercaseStr, Cost] = Field({}, description="the cost of each enemy type, like grunt = 10")
    goal: dict[GoalKind, Annotated[int, Field(ge=1, le=1000)]] = Field(
        {}, description="the percentage of the budget that each goal gets, like survive = 150"
    )


class RogueBotTable(SettingsTable):
    """The [rogue.bot] table: how a bot chooses between boards."""

    route: Annotated[Literal["sensible", "safe", "bold", "random"], CaseInsensitive] = Field(
        "sensible", description="sensible to take risks with a strong army, safe, bold or random"
    )
    rewards: Annotated[Literal["sensible", "random"], CaseInsensitive] = Field(
        "sensible", description="sensible to take what adds most to the army, or random"
    )


class RogueTable(SettingsTable):
    """The [rogue] table: the army, the worlds and the rules of the whole run."""

    army: Pieces = Field([], description='the pieces and characters that start with the king, like ["rook", "cirno"]')
    room: int = Field(12, ge=2, le=MAX_ARMY, description=f"the most pieces of the army, from 2 to {MAX_ARMY}")
    volunteers: Pieces = Field([], description="the pieces that join an army which has only its king and pawns left")
    promotions: int = Field(1, ge=0, le=MAX_ARMY, description="how many promotions are kept in each world")
    relics: list[LowercaseStr] = Field([], max_length=MAX_RELICS, description="the relics that the run starts with")
    gifts: int = Field(0, ge=0, le=MAX_RELICS, description="how many more starting relics are drawn by the seed")
    turns: int = Field(40, ge=1, le=MAX_TURNS, description=f"the turns allowed for a level, from 1 to {MAX_TURNS}")
    names: list[Annotated[PrintableStr, Field(min_length=1, max_length=24)]] = Field(
        [], max_length=200, description="the names that are given to plain pieces"
    )
    ending: PrintableStr = Field("", max_length=300, description=_STORY)
    worlds: list[LowercaseStr] = Field(
        [], max_length=MAX_WORLDS, description=f"the keys of up to {MAX_WORLDS} worlds, in order"
    )
    world: dict[LowercaseStr, RogueWorldTable] = Field({}, max_length=32, description="[rogue.world.KEY] tables")
    way: dict[LowercaseStr, WayTable] = Field({}, max_length=32, description="[rogue.way.KEY] tables")
    threat: ThreatTable = Field(default_factory=default_table(ThreatTable), description="a [rogue.threat] table")
    bot: RogueBotTable = Field(default_factory=default_table(RogueBotTable), description="a [rogue.bot] table")


class RogueSettings(BoardSettings):
    """The top-level key that a roguelike run adds to a scenario."""

    rogue: RogueTable = Field(default_factory=default_table(RogueTable), description="a [rogue] table")
