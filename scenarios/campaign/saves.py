"""The save game of a campaign, which holds the save of the stage that is being played."""

from collections.abc import Iterable
from typing import Any

from rogueboard.scenarios.campaign.scenario import CampaignScenario
from rogueboard.scenarios.campaign.state import CampaignState
from rogueboard.scenarios.config.campaign_settings import Overrides
from rogueboard.scenarios.session import SessionHeader


class CampaignSave(SessionHeader):
    """A campaign's state (`ledger`), the built-in scenarios that it names, and the save of its `current` stage."""

    library: dict[str, Overrides]
    ledger: CampaignState
    current: dict[str, Any] | None = None

    def check_against(self, scenario: CampaignScenario) -> None:
        """Raise ValueError if the state names something that the scenario lacks, or contradicts itself."""
        state = self.ledger
        difficulties = [state.difficulty, *(result.difficulty for result in state.cleared.values())]
        if state.stage:
            difficulties.append(state.begun_on)
        named: dict[str, tuple[Iterable[str], Iterable[str]]] = {
            "stage": ([*state.cleared, *filter(None, [state.stage])], scenario.route),
            "difficulty": (difficulties, scenario.settings.difficulty),
            "character": (state.favourites, scenario.cast.characters),
            "recruit": (state.begun_with.party if state.begun_with else (), state.favourites),
        }
        for what, (keys, known) in named.items():
            if unknown := set(keys) - set(known):
                raise ValueError(f"its campaign has no {what} called {min(unknown)!r}")
        if bool(state.stage) != bool(self.current):
            raise ValueError("the stage in hand and its game do not go together")


def is_won(data: dict[str, Any]) -> bool:
    """Return whether the save is of a campaign that has been won. Raises ValidationError."""
    outcome = CampaignSave.model_validate(data).ledger.outcome
    return outcome is not None and outcome.winner == "white"
