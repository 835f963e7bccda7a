"""The kinds of game that can be a campaign's stage, and what a campaign needs to know of each.

A campaign is itself in `modes.MODES`, so it cannot import that registry. This is its table by the modes' names.
"""

from collections.abc import Callable
from dataclasses import dataclass

from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.souls.run import Run


@dataclass(frozen=True)
class StageKind:
    """One kind of game, as a stage."""

    session: type[Game | Run]
    detect: Callable[[ScenarioSource], bool]  # Whether a scenario file is of this kind
    has_board: bool  # Only a stage on a board has a party, switches, and counts of moves and losses.
    theme: str  # The map's scenery for a world that begins with such a stage and names no theme


STAGE_KINDS = {
    Game.mode: StageKind(Game, detect=lambda source: not source.is_duel, has_board=True, theme="overworld"),
    Run.mode: StageKind(Run, detect=lambda source: source.is_run, has_board=False, theme="depths"),
}


def stage_kind_of(source: ScenarioSource) -> StageKind | None:
    """Return the kind of stage that a scenario makes, or None if it cannot be a stage."""
    return next((kind for kind in STAGE_KINDS.values() if kind.detect(source)), None)
