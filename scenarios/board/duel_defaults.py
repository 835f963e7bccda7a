"""Gives a board's enemies default fighters, so that switching duels on affects them."""

from typing import Any

from rogueboard.scenarios.board.scenario import BoardScenario


def default_enemy_fighters(scenario: BoardScenario) -> dict[str, Any]:
    """Return overrides that make enemies duel as pawns, and large ones as rooks.

    There are none if any enemy type already names a fighter.
    """
    kinds = {name: scenario.resolved["enemy"][name] for name in scenario.stage.enemies}
    if not kinds or any("fighter" in kind for kind in kinds.values()):
        return {}
    return {"enemy": {name: {"fighter": "pawn" if kind["size"] == [1, 1] else "rook"} for name, kind in kinds.items()}}
