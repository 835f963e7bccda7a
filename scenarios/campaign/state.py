"""`CampaignState`: everything that a campaign has changed so far, apart from the stage being played."""

from pydantic import BaseModel, Field, NonNegativeInt

from rogueboard.scenarios.campaign.scenario import StageOptions
from rogueboard.scenarios.view import Outcome
from rogueboard.systems.board.wording import pluralize


def describe_star(losses: int | None) -> str:
    """Return the sentence that says how a star is earned, on a stage that allows so many losses."""
    if losses is None:
        return "For a star, take no move back."
    limit = f"at most {pluralize(losses, 'piece')}" if losses else "no piece"
    return f"For a star, lose {limit} and take no move back."


class StageResult(BaseModel, defer_build=True):
    """The best win of a stage. A Souls run has no turns or pieces."""

    difficulty: str
    turns: NonNegativeInt = 0
    pieces_lost: NonNegativeInt = 0
    has_undone: bool = False
    star_losses: NonNegativeInt | None = 0  # The most that may be lost for a star, or None for any number

    @property
    def has_star(self) -> bool:
        """Whether the stage was won without taking a move back, and with no more losses than it allows."""
        is_within_limit = self.star_losses is None or (self.turns > 0 and self.pieces_lost <= self.star_losses)
        return is_within_limit and not self.has_undone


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
