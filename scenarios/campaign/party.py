"""Chooses which piece of White's army each recruit replaces."""

from collections.abc import Mapping

from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.systems.board.components import PIECE_LETTERS, PIECES
from rogueboard.systems.board.geometry import tile_name


def place_party(scenario: BoardScenario, pieces: Mapping[str, str], limit: int) -> dict[str, str]:
    """Return a tile for each character who fits, up to `limit`. Each takes the most central free piece of her kind."""
    opening, middle = scenario.builder.opening, scenario.builder.geometry.width / 2 - 0.25
    taken: Mapping[str, str] = scenario.resolved.get("characters", {})
    placed: dict[str, str] = {}
    for name, piece in pieces.items():
        cells = sorted(opening.find(PIECE_LETTERS[PIECES.index(piece)]), key=lambda cell: abs(cell[0] - middle))
        free = [tile for cell in cells if (tile := tile_name(*cell)) not in (*taken, *placed.values())]
        if free and len(placed) < limit:
            placed[name] = free[0]
    return placed
