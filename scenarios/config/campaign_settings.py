"""The scenario keys of a campaign."""

from typing import Annotated, Any

from pydantic import Field

from rogueboard.systems.board.settings import (
    MUSIC_CHOICES,
    PICTURE_FILE,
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

MAX_WORLDS, MAX_STAGES, MAX_DIFFICULTIES = 8, 12, 4

Overrides = dict[str, Any]

_TITLE, _STORY = "the name that players see, up to 40 characters", "a few lines for players, up to 300 characters"


class CampaignTable(SettingsTable):
    """The [campaign] table: the order of the worlds, and the options of the whole campaign."""

    worlds: list[LowercaseStr] = Field(
        [], max_length=MAX_WORLDS, description=f"the keys of up to {MAX_WORLDS} worlds, in order"
    )
    difficulty: LowercaseStr | None = Field(
        None, description="the key of the difficulty that is offered first, and simulated"
    )
    stage: LowercaseStr | None = Field(None, description="the key of one stage, to play or study it alone")
    attempts: int = Field(10, ge=1, le=1000, description="the defeats at a stage after which a bot gives up, to 1000")
    ending: PrintableStr = Field("", max_length=300, description=_STORY)


class DifficultyTable(SettingsTable):
    """A [difficulty.KEY] table."""

    title: PrintableStr | None = Field(None, min_length=1, max_length=40, description=_TITLE)
    description: PrintableStr = Field("", max_length=300, description=_STORY)
    checkpoints: bool = Field(False, description="true if a death in a descent goes back only to the camp, or false")


class WorldTable(SettingsTable):
    """A [world.KEY] table: a group of stages with one theme."""

    title: PrintableStr | None = Field(None, min_length=1, max_length=40, description=_TITLE)
    theme: Annotated[MapTheme, CaseInsensitive] | Picture | None = Field(None, description=THEME_CHOICES)
    music: Music | None = Field(None, description=MUSIC_CHOICES)
    map: Picture | None = Field(None, description=f"the picture behind its stages: {PICTURE_FILE}")
    stages: list[LowercaseStr] = Field(
        min_length=1, max_length=MAX_STAGES, description=f"the keys of 1 to {MAX_STAGES} stages, in order"
    )


class StageTable(SettingsTable):
    """A [stage.KEY] table: the scenario that a stage plays, and what the campaign changes in it."""

    scenario: str | Overrides = Field(description="a built-in scenario's name, a file's path, or a table of keys")
    title: PrintableStr | None = Field(None, min_length=1, max_length=40, description=_TITLE)
    story: PrintableStr = Field("", max_length=300, description=_STORY)
    spells: bool | None = Field(None, description="true or false; by default, true once someone has been recruited")
    duels: bool | None = Field(None, description="true or false; by default, as its scenario has it")
    party: int = Field(2, ge=1, le=16, description="how many recruits may come along, from 1 to 16")
    star_losses: int = Field(
        0, ge=0, le=99, description="how many pieces a win against monsters may lose and earn a star, from 0 to 99"
    )
    recruits: list[LowercaseStr] = Field(
        [], max_length=3, description="the keys of up to 3 characters who join afterwards"
    )
    relics: list[LowercaseStr] = Field(
        [], max_length=3, description="the keys of up to 3 relics that the player holds in every later stage"
    )
    set: Overrides = Field({}, description="a table of the scenario's settings to change")
    on: dict[LowercaseStr, Overrides] = Field({}, description="for each difficulty, a table of more settings to change")


class CampaignSettings(BoardSettings):
    """The top-level keys that a campaign adds to a scenario."""

    campaign: CampaignTable = Field(default_factory=default_table(CampaignTable), description="a [campaign] table")
    difficulty: dict[LowercaseStr, DifficultyTable] = Field(
        {}, max_length=MAX_DIFFICULTIES, description=f"up to {MAX_DIFFICULTIES} [difficulty.KEY] tables"
    )
    world: dict[LowercaseStr, WorldTable] = Field({}, description="[world.KEY] tables")
    stage: dict[LowercaseStr, StageTable] = Field({}, description="[stage.KEY] tables")


CAMPAIGN_KEYS = CampaignSettings.model_fields.keys() - BoardSettings.model_fields.keys()
