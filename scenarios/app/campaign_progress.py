"""How far a saved campaign has got, for the menus. Nothing here makes a stage."""

from pathlib import Path
from typing import Any

from rogueboard.scenarios.app import save_list
from rogueboard.scenarios.campaign.saves import CampaignSave
from rogueboard.scenarios.campaign.scenario import CampaignScenario
from rogueboard.scenarios.campaign.state import CampaignState
from rogueboard.scenarios.config.campaign_settings import CAMPAIGN_KEYS, CampaignSettings
from rogueboard.scenarios.persist import files


def latest_autosave(scenario: CampaignScenario) -> tuple[Path, CampaignState] | None:
    """Return the campaign's newest autosave, and how far it has got. Raises FileError if that one is damaged."""
    for path in save_list.unfinished(scenario.name, scenario.settings.title):
        data = files.read_save(path)
        if data.get("mode") == scenario.mode:  # Another kind of game may have the same title.
            with files.reading(path, "save"):
                return path, CampaignSave.model_validate(data).ledger
    return None


def describe_save(data: dict[str, Any]) -> list[str]:
    """Return the stage and the difficulty of a campaign's save. Call it within `files.reading`."""
    save = CampaignSave.model_validate(data)
    settings = CampaignSettings.model_validate({key: save.settings[key] for key in CAMPAIGN_KEYS})
    ledger, route = save.ledger, [key for name in settings.campaign.worlds for key in settings.world[name].stages]
    ahead = ledger.stage or next((key for key in route if key not in ledger.cleared), None)
    where = f"Stage {route.index(ahead) + 1} of {len(route)}: {settings.stage[ahead].title}" if ahead else "Won"
    difficulty = ledger.begun_on if ledger.stage else ledger.difficulty
    return [where, settings.difficulty[difficulty].title or difficulty]
