"""The positions that a boss can play."""

from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.board.start_position import WALL, StartPosition

BOARD_SIZE = 8


def check_board(start: StartPosition) -> None:
    """Raise SettingError unless the position is an open 8×8 board with two sides and a black king."""
    walls = start.cells == WALL
    for tiles in start.terrain.values():
        walls &= ~tiles
    if start.cells.shape != (BOARD_SIZE, BOARD_SIZE) or start.sides > 2 or walls.any():
        raise SettingError(
            start.key, "a boss needs an 8×8 board with two sides and no walls, since its cheats name ranks and files"
        )
    if not start.find("k"):
        raise SettingError(start.key, 'in the piece placement, the boss has no king; try extends = "chess"')
