"""A campaign as a file, with the save of the stage in hand inside it."""

from collections.abc import Iterable
from typing import Any

from rogueboard.ecs.jit.linker import Progress
from rogueboard.scenarios.board import saves
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.campaign.scenario import CampaignScenario
from rogueboard.scenarios.campaign.state import CampaignState
from rogueboard.scenarios.config.campaign_settings import Overrides
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.session import SessionHeader
from rogueboard.scenarios.souls import saves as run_saves
from rogueboard.scenarios.souls.run import Run


class CampaignSave(SessionHeader):
    difficulties: list[str]  # Their order, which a JSON formatter need not keep among keys
    library: dict[str, Overrides]
    ledger: CampaignState
    current: dict[str, Any] | None = None


def to_data(campaign: Campaign) -> dict[str, Any]:
    played, scenario = campaign.current, campaign.scenario
    current = run_saves.to_data(played) if isinstance(played, Run) else played and saves.to_data(played)
    stages = {"difficulties": list(scenario.settings.difficulty), "library": scenario.library}
    return campaign.origin | stages | {"ledger": campaign.ledger.model_dump(mode="json"), "current": current}


def from_data(data: dict[str, Any], progress: Progress | None = None) -> Campaign:
    stored = CampaignSave.model_validate(data)
    itinerary, ledger = CampaignScenario(stored.source(), library=stored.library), stored.ledger
    files.check_encodable(data["ledger"])
    levels = itinerary.settings.difficulty
    itinerary.settings.difficulty = {key: levels[key] for key in sorted(levels, key=stored.difficulties.index)}
    campaign = Campaign(itinerary, stored.seed, stored.game)
    played_on = [result.difficulty for result in ledger.cleared.values()] + [ledger.begun_on] * bool(ledger.stage)
    named: dict[str, tuple[Iterable[str], Iterable[str]]] = {
        "stage": ([*ledger.cleared, *filter(None, [ledger.stage])], itinerary.route),
        "difficulty": ([ledger.difficulty, *played_on], itinerary.settings.difficulty),
        "character": (ledger.favourites, itinerary.cast.characters),
        "recruit": (ledger.begun_with.party if ledger.begun_with else (), ledger.favourites),
    }
    for what, (keys, known) in named.items():
        for key in set(keys) - set(known):
            raise ValueError(f"its campaign has no {what} called {key!r}")
    if bool(ledger.stage) != bool(stored.current):
        raise ValueError("the stage in hand and its game do not go together")
    campaign.ledger = ledger
    if stored.current:
        campaign.set_current((run_saves if "journey" in stored.current else saves).from_data(stored.current, progress))
    return campaign
