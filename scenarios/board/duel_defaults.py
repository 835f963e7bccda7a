"""Gives a board's enemies fighters, where a Duels switch would otherwise do nothing to them."""

from typing import Any

from rogueboard.scenarios.board.scenario import BoardScenario


def default_enemy_fighters(scenario: BoardScenario) -> dict[str, Any]:
    """The settings by which they duel as pawns, and large ones as rooks. There are none if any names a fighter."""
    kinds = {name: scenario.resolved["enemy"][name] for name in scenario.stage.enemies}
    if not kinds or any("fighter" in kind for kind in kinds.values()):
        return {}
    return {"enemy": {name: {"fighter": "pawn" if kind["size"] == [1, 1] else "rook"} for name, kind in kinds.items()}}
