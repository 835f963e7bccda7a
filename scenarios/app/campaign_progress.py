"""Reads how far a saved campaign has got, for the menus, without building any stage."""

from pathlib import Path
from typing import Any, NamedTuple

from rogueboard.scenarios.app import save_list
from rogueboard.scenarios.campaign.saves import CampaignSave
from rogueboard.scenarios.campaign.scenario import CampaignScenario
from rogueboard.scenarios.campaign.state import CampaignState
from rogueboard.scenarios.config.campaign_settings import CAMPAIGN_KEYS, CampaignSettings
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.persist import files

_BUILT_IN = "campaign"


class SavedCampaign(NamedTuple):
    """An autosave, and how far it has got. It `is_outdated` if the campaign's stages have changed since it began."""

    path: Path
    ledger: CampaignState
    is_outdated: bool


def latest_autosave(scenario: CampaignScenario) -> SavedCampaign | None:
    """Return the campaign's newest autosave, and how far it has got. Raises FileError if that one is damaged."""
    for path in save_list.unfinished(scenario.name, scenario.settings.title):
        data = files.read_save(path)
        if data.get("mode") == scenario.mode:  # Another kind of game may have the same title.
            with files.reading(path, "save"):
                save, now = CampaignSave.model_validate(data), scenario.settings
                then = _settings_of(save)
                return SavedCampaign(path, save.ledger, (then.world, then.stage) != (now.world, now.stage))
    return None


def lacks_new_stages(scenario: CampaignScenario) -> bool:
    """Return whether this is the built-in campaign as it was saved before some of today's stages were added."""
    if scenario.name != _BUILT_IN:
        return False
    return not ScenarioSource.read(_BUILT_IN).values["stage"].keys() <= scenario.settings.stage.keys()


def _settings_of(save: CampaignSave) -> CampaignSettings:
    return CampaignSettings.model_validate({key: save.settings[key] for key in CAMPAIGN_KEYS})


def describe_save(data: dict[str, Any]) -> list[str]:
    """Return the stage and the difficulty of a campaign's save. Call it within `files.reading`."""
    save = CampaignSave.model_validate(data)
    settings, state = _settings_of(save), save.ledger
    route = [key for name in settings.campaign.worlds for key in settings.world[name].stages]
    stage = state.stage or next((key for key in route if key not in state.cleared), None)
    where = f"Stage {route.index(stage) + 1} of {len(route)}: {settings.stage[stage].title}" if stage else "Won"
    difficulty = state.begun_on if state.stage else state.difficulty
    return [where, settings.difficulty[difficulty].title or difficulty]
