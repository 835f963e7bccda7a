"""Random openings, of any size and any crowding."""

import re

import numpy as np

SIZES = [(8, 8), (2, 2), (2, 9), (9, 2), (3, 3), (4, 5), (6, 6), (7, 8), (9, 9), (12, 10), (16, 16), (30, 30), (31, 4)]
HUGE = [(256, 2), (2, 256), (3, 200), (65, 64), (128, 20), (256, 256)]


def cells(chance, width, height, sides, walls=True):
    """By rank and then file. One side makes a level, and with four White's army is drawn alone."""
    board = np.full((height, width), ".")
    tiles = chance.sample([(y, x) for y in range(height) for x in range(width)], width * height)
    if sides == 4:
        tiles = [(y, x) for y, x in tiles if y < x < width - 1 - y] or tiles
    men = chance.choice(["PNBRQ", "PPPPPPNBRQ", "P", "Q", "NR"]) + "K" * (sides == 1 and chance.random() < 0.3)
    share = chance.choice([0, 0.05, 0.2, 0.5, 0.9, 1] if sides > 1 else [0, 0.05, 0.2, 0.5, 0.8])
    stone = chance.choice([0, 0, 0.05, 0.4]) * (walls and sides < 4)
    for y, x in tiles:
        man = chance.choice(men)
        if chance.random() < stone:
            board[y, x] = "#"
        elif chance.random() < share and not (man == "P" and y in (0, height - 1)):
            board[y, x] = man.lower() if sides == 2 and chance.random() < 0.2 + 0.6 * (2 * y >= height) else man
    board[tiles[0]] = "K"
    if sides == 2:
        board[tiles[1]] = "k"
        _shelter(board, *tiles[1])
    if chance.random() < 0.3 and sides < 4 and width >= 7 and "k" not in board[:2]:  # So that it may castle
        board[board == "K"] = "."
        board[0] = list("R".ljust(width // 2, ".") + "K".ljust(width - width // 2 - 1, ".") + "R")
    return board


def _shelter(board, y, x):
    """Turn black whatever might attack the black king."""
    ranks, files = np.indices(board.shape)
    dy, dx = abs(ranks - y), abs(files - x)
    near = ((dx * dy == 0) | (dx == dy) | (dx * dy == 2)) & (board != "K")
    board[near] = np.char.lower(board[near])


def layout(board):
    return "\n".join("".join(rank) for rank in board[::-1])


def fen(chance, board):
    placement = re.sub(r"\.+", lambda run: str(len(run[0])), layout(board).replace("#", ".").replace("\n", "/"))
    clocks = [chance.choice([0, 1, 99, 999_999]) for _ in range(2)]
    return f"{placement} {chance.choice('wwwb') if 'k' in placement else 'w'} - - {clocks[0]} {clocks[1]}"
