"""The scenario keys of a run, and of the memory that a batch starts from."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rogueboard.systems.board.settings import Loose, Table, blank
from rogueboard.systems.duel.settings import number, switch
from rogueboard.systems.souls.settings import SoulsSettings, SoulsTable

RUN_KEYS = {"ashlight", "camp"}
STATS = ("health", "attack", "defense", "stamina")

_MOST_ASHLIGHT = 1_000_000


class Prices(Table):
    start: int = number(100, "the Ashlight that a run starts with", _MOST_ASHLIGHT)
    level: int = number(100, "the cost of the first level", _MOST_ASHLIGHT)
    level_step: int = number(10, "how much more each further level costs", _MOST_ASHLIGHT)
    victory: int = number(120, "the Ashlight for beating a boss, times its floor", _MOST_ASHLIGHT)
    stash: int = number(240, "the Ashlight that the Ash-Soaked Knight guards", _MOST_ASHLIGHT)
    betrayal: int = number(200, "the Ashlight for betraying the Ash Sister", _MOST_ASHLIGHT)
    murder: int = number(100, "the Ashlight for killing someone at a camp", _MOST_ASHLIGHT)


class Manner(Table):
    """What a bot does between fights."""

    levels: list[Annotated[Literal["health", "attack", "defense", "stamina"], Loose]] = Field(
        ["health", "attack"],
        max_length=20,
        description="up to 20 of health, attack, defense and stamina, bought in turn",
    )
    weapon: Annotated[Literal["standard", "flame", "heavy"], Loose] = Field(
        "flame", description="standard, flame, or heavy as soon as it has one"
    )
    explores: bool = switch(True, "to fight the optional bosses and the hidden one")
    listens: bool = switch(True, "to hear dialogue out")
    betrays: bool = switch(False, "to betray the Ash Sister at her last camp")
    kills: bool = switch(False, "to kill each person at their last camp")


class RunTable(SoulsTable):
    run: bool = switch(False, "for the whole run, and not one boss")
    career: int = number(1, "the runs on one memory that make each game of a batch", 1000, 1)
    remembered: dict[str, Any] | None = Field(
        None, description="a table with a memory file's keys, to use in its place"
    )


class RunSettings(SoulsSettings):
    souls: RunTable = Field(default_factory=blank(RunTable), description="a [souls] table")
    ashlight: Prices = Field(default_factory=blank(Prices), description="an [ashlight] table")
    camp: dict[str, Manner] = Field({}, description="[camp.KEY] tables, each for the duelist of that key")
