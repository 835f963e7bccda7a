"""The positions that a boss can play."""

from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.board.start_position import WALL, StartPosition

BOARD_SIZE = 8


def check_board(start: StartPosition, has_built_in_cheats: bool = True) -> None:
    """Raise SettingError unless there are two sides and a black king, on an open 8×8 board for a built-in cheat."""
    walls = start.cells == WALL
    for tiles in start.terrain.values():  # Terrain that blocks is stored as walls, but is allowed.
        walls &= ~tiles
    is_usual = start.cells.shape == (BOARD_SIZE, BOARD_SIZE) and not walls.any()
    if has_built_in_cheats and (start.sides > 2 or not is_usual):
        raise SettingError(
            start.key, "a boss needs an 8×8 board with two sides and no walls, since its cheats name ranks and files"
        )
    if start.sides > 2:
        raise SettingError(start.key, "a boss needs a board with two sides")
    if not start.find("k"):
        raise SettingError(start.key, 'in the piece placement, the boss has no king; try extends = "chess"')
