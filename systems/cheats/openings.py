"""What the cheats do to the armies before the first move."""

import numpy as np

from rogueboard.systems.board.opening import FLOOR, WALL, Opening
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.cheats.settings import CheatSettings, SlamTable

SIDE = 8


def arrange(start: Opening, settings: CheatSettings) -> None:
    if not start.has_rivals(settings.players):
        raise SettingError("cheats", 'only a boss with an army can cheat, and Black has none; try extends = "chess"')
    check_board(start)
    bring_rooks(start, settings.cheats.slam)
    if settings.cheats.on_top and settings.cheats.on_top.enabled:
        crown_pawns(start)


def check_board(start: Opening) -> None:
    if start.cells.shape != (SIDE, SIDE) or start.sides > 2 or (start.cells == WALL).any():
        raise SettingError(
            start.key, "a boss needs an 8×8 board with two sides and no walls, since its cheats name ranks and files"
        )
    if not start.find("k"):
        raise SettingError(start.key, 'in the piece placement, the boss has no king; try extends = "chess"')


def bring_rooks(start: Opening, table: SlamTable | None) -> None:
    """Only an army behind a full rank of pawns makes way. Any other position is played as it is written."""
    if not (table and table.enabled):
        return
    front, foot, back = start.cells[-3:].copy()
    if (front == FLOOR).all() and (foot == "p").all() and not np.char.isupper(back).any():
        start.cells[-3:] = foot if table.pawns == "shift" else front, back, ["r"] * SIDE
        start.shifted = {(x, y): (x, y - 1) for x in range(SIDE) for y in (SIDE - 2, SIDE - 1)}
        start.extras = {(x, SIDE - 1) for x in range(SIDE)}
        start.rights = start.rights and start.rights.replace("k", "").replace("q", "")


def crown_pawns(start: Opening) -> None:
    """Of several kings in a written position, the one at home is the true one."""
    kings, home = start.find("k"), (SIDE // 2, SIDE - 1)
    if len(kings) > 1 and home not in kings:
        problem = "in the piece placement, Black has several kings and none on e8; write all but the true one as pawns"
        raise SettingError(start.key, problem)
    start.commoners = {*start.find("p"), *kings} - {home if len(kings) > 1 else kings[0]}
    start.cells[start.cells == "p"] = "k"
    if start.side == "w":
        start.passed = "-"
