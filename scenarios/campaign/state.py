"""All that a campaign has changed so far, apart from the stage in hand."""

from pydantic import BaseModel, Field, NonNegativeInt

from rogueboard.scenarios.campaign.scenario import StageOptions
from rogueboard.scenarios.view import Outcome


class StageResult(BaseModel):
    """How a stage was cleared. A descent has no turns or pieces."""

    difficulty: str
    turns: NonNegativeInt = 0
    pieces_lost: NonNegativeInt = 0


class CampaignState(BaseModel):
    """`favourites` are all the recruits, those first who are to come along. `trail` is a hash of every ended game."""

    difficulty: str
    stage: str | None = None  # The one in hand
    begun_on: str = ""  # Its difficulty
    begun_with: StageOptions | None = None  # Its party and switches
    cleared: dict[str, StageResult] = Field(default_factory=dict)
    attempts: dict[str, NonNegativeInt] = Field(default_factory=dict)
    favourites: list[str] = Field(default_factory=list)
    taught: list[str] = Field(default_factory=list)
    trail: str = ""
    outcome: Outcome | None = None
