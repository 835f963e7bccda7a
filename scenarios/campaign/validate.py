"""Checks a campaign's difficulties, worlds and stages, and fills in what they leave out. Raises SettingError."""

from collections.abc import Mapping
from copy import deepcopy

from rogueboard.scenarios.campaign.stage_kinds import stage_kind_of
from rogueboard.scenarios.config.campaign_settings import (
    CAMPAIGN_KEYS,
    CampaignSettings,
    DifficultyTable,
    Overrides,
    StageTable,
)
from rogueboard.scenarios.config.resolve import ScenarioSource, built_in_names, find_file
from rogueboard.scenarios.config.scenario_file import ScenarioFile
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.board.settings import SettingError, did_you_mean
from rogueboard.systems.duel.builder import index_of_choice

NESTED_CAMPAIGN_ERROR = "a campaign cannot be a stage of another"


def read_difficulty(settings: CampaignSettings) -> str:
    """Fill in the difficulties' titles, and return the key of the default one."""
    settings.difficulty = settings.difficulty or {"normal": DifficultyTable.model_validate({})}
    for key, table in settings.difficulty.items():
        table.title = table.title or key.title()[:40]
    first = settings.campaign.difficulty = settings.campaign.difficulty or next(iter(settings.difficulty))
    index_of_choice("campaign.difficulty", first, list(settings.difficulty), "difficulty")
    return first


def read_route(settings: CampaignSettings) -> dict[str, str]:
    """Fill in the worlds' titles, and return each stage's world, in the order of play."""
    worlds = settings.campaign.worlds = settings.campaign.worlds or list(settings.world)
    if not worlds:
        raise SettingError("world", 'a campaign needs a [world.KEY] table, with a line like stages = ["first"]')
    world_of: dict[str, str] = {}
    for name in worlds:
        index_of_choice("campaign.worlds", name, list(settings.world), "world")
        if worlds.count(name) > 1:
            raise SettingError("campaign.worlds", f"{name} is listed twice")
        world = settings.world[name]
        world.title = world.title or name.replace("-", " ").title()[:40]
        for key in world.stages:
            if key not in settings.stage:
                advice = f"; {did_you_mean(key, settings.stage)}" if settings.stage else ""
                raise SettingError(f"world.{name}.stages", f"there is no [stage.{key}] table{advice}")
            if key in world_of:
                raise SettingError(f"world.{name}.stages", f"{key} is already a stage of {world_of[key]}")
            world_of[key] = name
    return world_of


def read_stage_source(
    key: str, table: StageTable, campaign: ScenarioSource, library: Mapping[str, Overrides]
) -> ScenarioSource:
    """Return the source of a stage's scenario, before the stage's overrides.

    A file's values replace its path in the table, so that a save needs no other file.
    """
    setting = f"stage.{key}.scenario"
    if isinstance(table.scenario, dict):
        base = ScenarioSource(campaign.name)
        base.override(table.scenario)
        base.invented.clear()
    elif table.scenario in library:
        base = ScenarioSource(campaign.name, deepcopy(library[table.scenario]))
    else:
        try:
            base = ScenarioSource.of(find_file(table.scenario, _file_that_names(key, campaign)))
        except ScenarioError as error:
            raise SettingError(setting, str(error)) from None
        if base.name not in built_in_names():
            campaign.files += base.files
            table.scenario = deepcopy(base.values)
    if not CAMPAIGN_KEYS.isdisjoint(base.values):
        raise SettingError(setting, NESTED_CAMPAIGN_ERROR)
    if not (kind := stage_kind_of(base)):
        raise SettingError(setting, "a stage is a game on a board or a Souls run, and this is one fight")
    for switch in "spells", "duels":
        if getattr(table, switch) and not kind.has_board:
            raise SettingError(f"stage.{key}.{switch}", "a Souls run has no board, so it has no such switch")
    return base


def _file_that_names(stage: str, campaign: ScenarioSource) -> ScenarioFile | None:
    """Return the file that gives a stage its scenario. It may spell the stage's key with capitals."""
    spellings = [key for key in campaign.values["stage"] if key.strip().lower() == stage]
    return campaign.file_of(("stage", spellings[-1], "scenario"))
