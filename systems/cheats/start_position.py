"""What the cheats do to the armies before the first move."""

import numpy as np

from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.board.start_position import FLOOR, WALL, StartPosition
from rogueboard.systems.cheats.settings import CheatSettings, SlamTable

BOARD_SIZE = 8


def arrange(start: StartPosition, settings: CheatSettings) -> None:
    if not start.has_opponent_army(settings.players):
        raise SettingError("cheats", 'only a boss with an army can cheat, and Black has none; try extends = "chess"')
    check_board(start)
    add_slam_rooks(start, settings.cheats.slam)
    if settings.cheats.on_top and settings.cheats.on_top.enabled:
        turn_pawns_into_kings(start)


def check_board(start: StartPosition) -> None:
    if start.cells.shape != (BOARD_SIZE, BOARD_SIZE) or start.sides > 2 or (start.cells == WALL).any():
        raise SettingError(
            start.key, "a boss needs an 8×8 board with two sides and no walls, since its cheats name ranks and files"
        )
    if not start.find("k"):
        raise SettingError(start.key, 'in the piece placement, the boss has no king; try extends = "chess"')


def add_slam_rooks(start: StartPosition, table: SlamTable | None) -> None:
    """Only an army behind a full rank of pawns makes way. Any other position is played as it is written."""
    if not (table and table.enabled):
        return
    front, foot, back = start.cells[-3:].copy()
    if (front == FLOOR).all() and (foot == "p").all() and not np.char.isupper(back).any():
        start.cells[-3:] = foot if table.pawns == "shift" else front, back, ["r"] * BOARD_SIZE
        start.shifted = {(x, y): (x, y - 1) for x in range(BOARD_SIZE) for y in (BOARD_SIZE - 2, BOARD_SIZE - 1)}
        start.extras = {(x, BOARD_SIZE - 1) for x in range(BOARD_SIZE)}
        start.rights = start.rights and start.rights.replace("k", "").replace("q", "")


def turn_pawns_into_kings(start: StartPosition) -> None:
    """Of several kings in a written position, the one at home is the true one."""
    kings, home = start.find("k"), (BOARD_SIZE // 2, BOARD_SIZE - 1)
    if len(kings) > 1 and home not in kings:
        problem = "in the piece placement, Black has several kings and none on e8; write all but the true one as pawns"
        raise SettingError(start.key, problem)
    start.non_royal_kings = {*start.find("p"), *kings} - {home if len(kings) > 1 else kings[0]}
    start.cells[start.cells == "p"] = "k"
    if start.side == "w":
        start.en_passant = "-"
