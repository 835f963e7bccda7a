"""`CampaignState`: everything that a campaign has changed so far, apart from the stage being played."""

from pydantic import BaseModel, Field, NonNegativeInt

from rogueboard.scenarios.campaign.scenario import StageOptions
from rogueboard.scenarios.view import Outcome


def describe_star(losses_count: bool) -> str:
    """Return the sentence that says how a stage's star is earned."""
    return f"For a star, win without {'losing a piece or ' if losses_count else ''}taking a move back."


class StageResult(BaseModel, defer_build=True):
    """The best win of a stage. A Souls run has no turns or pieces."""

    difficulty: str
    turns: NonNegativeInt = 0
    pieces_lost: NonNegativeInt = 0
    has_undone: bool = False
    losses_count: bool = True  # Whether a lost piece costs the star

    @property
    def has_star(self) -> bool:
        """Whether the stage was won without taking a move back and, where losses count, without losing a piece."""
        is_whole = bool(self.turns) and not self.pieces_lost
        return not self.has_undone and (is_whole or not self.losses_count)


class CampaignState(BaseModel, defer_build=True):
    """A campaign's progress, as its save holds it.

    `favourites` has all the recruits, with the default party first. `taught` has the keys of the tutorial hints that
    have been shown, and `trail` is a hash of every finished game.
    """

    difficulty: str
    stage: str | None = None  # The one being played
    begun_on: str = ""  # Its difficulty
    begun_with: StageOptions | None = None  # Its party and switches
    cleared: dict[str, StageResult] = Field(default_factory=dict)
    attempts: dict[str, NonNegativeInt] = Field(default_factory=dict)
    favourites: list[str] = Field(default_factory=list)
    taught: list[str] = Field(default_factory=list)
    trail: str = ""
    outcome: Outcome | None = None
