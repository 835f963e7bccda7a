"""The scenario keys of a Souls run, and of the memory that a batch starts from."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rogueboard.systems.board.settings import CaseInsensitive, SettingsTable, default_table
from rogueboard.systems.duel.settings import bool_field, int_field
from rogueboard.systems.souls.settings import SoulsSettings, SoulsTable

RUN_KEYS = {"ashlight", "camp"}
STATS = ("health", "attack", "defense", "stamina")

_MAX_ASHLIGHT = 1_000_000


class AshlightTable(SettingsTable):
    """The [ashlight] table: the rewards and prices of a run, in its currency."""

    start: int = int_field(100, "the Ashlight that a run starts with", _MAX_ASHLIGHT)
    level: int = int_field(100, "the cost of the first level", _MAX_ASHLIGHT)
    level_step: int = int_field(10, "how much more each further level costs", _MAX_ASHLIGHT)
    victory: int = int_field(120, "the Ashlight for beating a boss, times its floor", _MAX_ASHLIGHT)
    stash: int = int_field(240, "the Ashlight that the Ash-Soaked Knight guards", _MAX_ASHLIGHT)
    betrayal: int = int_field(200, "the Ashlight for betraying the Ash Sister", _MAX_ASHLIGHT)
    murder: int = int_field(100, "the Ashlight for killing someone at a camp", _MAX_ASHLIGHT)


class CampTable(SettingsTable):
    """A [camp.KEY] table: what a bot does between fights."""

    levels: list[Annotated[Literal["health", "attack", "defense", "stamina"], CaseInsensitive]] = Field(
        ["health", "attack"],
        max_length=20,
        description="up to 20 of health, attack, defense and stamina, bought in turn",
    )
    weapon: Annotated[Literal["standard", "flame", "heavy"], CaseInsensitive] = Field(
        "flame", description="standard, flame, or heavy as soon as it has one"
    )
    explores: bool = bool_field(True, "to fight the optional bosses and the hidden one")
    listens: bool = bool_field(True, "to hear dialogue out")
    keeps_shard: bool = bool_field(False, "to keep the Phase Shard for the last floor")
    betrays: bool = bool_field(False, "to betray the Ash Sister at her last camp")
    kills: bool = bool_field(False, "to kill each person at their last camp")


class RunTable(SoulsTable):
    """The [souls] table, with the keys that only a run or a batch uses."""

    run: bool = bool_field(False, "for the whole run, and not one boss")
    career: int = int_field(1, "the runs on one memory that make each game of a batch", 1000, 1)
    remembered: dict[str, Any] | None = Field(
        None, description="a table with a memory file's keys, to use in its place"
    )


class RunSettings(SoulsSettings):
    """The top-level keys that a Souls run adds to a scenario."""

    souls: RunTable = Field(default_factory=default_table(RunTable), description="a [souls] table")
    ashlight: AshlightTable = Field(default_factory=default_table(AshlightTable), description="an [ashlight] table")
    camp: dict[str, CampTable] = Field({}, description="[camp.KEY] tables, each for the duelist of that key")
