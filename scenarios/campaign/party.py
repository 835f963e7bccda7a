"""Finds a piece of White's army for each recruit to be."""

from collections.abc import Mapping

from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.systems.board.components import PIECE_LETTERS, PIECES
from rogueboard.systems.board.geometry import tile_name


def place_party(scenario: BoardScenario, pieces: Mapping[str, str], most: int) -> dict[str, str]:
    """A tile for each character, in order, while there is room. Each takes the most central piece of her kind."""
    opening, middle = scenario.plan.opening, scenario.plan.geometry.width / 2 - 0.25
    cast: Mapping[str, str] = scenario.resolved.get("characters", {})
    seated: dict[str, str] = {}
    for name, piece in pieces.items():
        cells = sorted(opening.find(PIECE_LETTERS[PIECES.index(piece)]), key=lambda cell: abs(cell[0] - middle))
        free = [tile for cell in cells if (tile := tile_name(*cell)) not in (*cast, *seated.values())]
        if free and len(seated) < most:
            seated[name] = free[0]
    return seated
