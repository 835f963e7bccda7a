"""Tiles, enemy types and the grid. A tile is (file, rank) from 0; a place is an enemy's lower-left tile."""

import re
from dataclasses import dataclass, field
from functools import cache
from string import ascii_lowercase

ROOK = ((1, 0), (-1, 0), (0, 1), (0, -1))
BISHOP = ((1, 1), (1, -1), (-1, 1), (-1, -1))
STEPS = {
    "king": ROOK + BISHOP,
    "queen": ROOK + BISHOP,
    "rook": ROOK,
    "bishop": BISHOP,
    "knight": ((1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)),
}
ENEMY_STEPS = STEPS | {"pawn": ((0, -1),), "none": ()}
SLIDERS = ("queen", "rook", "bishop")
KINDS = {"p": "pawn", "n": "knight", "b": "bishop", "r": "rook", "q": "queen", "k": "king"}
VALUES = {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 100}

FILES = [*ascii_lowercase, *(first + second for first in ascii_lowercase for second in ascii_lowercase)]
FILE_INDEX = {name: x for x, name in enumerate(FILES)}


@cache
def tile_name(tile):
    return f"{FILES[tile[0]]}{tile[1] + 1}"


@cache
def parse_tile(name):
    file = name.rstrip("0123456789")
    return FILE_INDEX[file], int(name[len(file) :]) - 1


@cache
def parse_move(text):
    """Split "e7e8q" into its two tiles and the kind promoted to, if any."""
    origin, target, letter = re.fullmatch(r"([a-z]+\d+)([a-z]+\d+)([qrbn]?)", text).groups()
    return parse_tile(origin), parse_tile(target), KINDS.get(letter)


def parse_layout(layout):
    """The symbol on each tile of a picture that has its top rank first."""
    return {(x, y): symbol for y, row in enumerate(reversed(layout.split())) for x, symbol in enumerate(row)}


@cache
def rectangle(x, y, width, height):
    return tuple((x + dx, y + dy) for dy in range(height) for dx in range(width))


@dataclass(slots=True)
class Board:
    """The grid, and the little state that belongs to no entity."""

    width: int
    height: int
    floor: set  # every tile that is not a wall
    pieces: dict = field(default_factory=dict)  # tile -> entity
    enemies: dict = field(default_factory=dict)  # each covered tile -> entity
    castling: dict = field(default_factory=dict)  # "K" or "Q" -> the tiles of the king and the rook
    turn: int = 0
    outcome: tuple | None = None

    @classmethod
    def from_settings(cls, table):
        width, height = table["width"], table["height"]
        walls = {tile for tile, symbol in parse_layout(table.get("layout") or "").items() if symbol == "#"}
        return cls(width, height, set(rectangle(0, 0, width, height)) - walls)

    def is_empty(self, tile):
        return tile in self.floor and tile not in self.pieces and tile not in self.enemies

    def lift_piece(self, tile):
        """Take a piece off the grid, and with it any castling right that it had."""
        if self.castling:
            self.castling = {side: tiles for side, tiles in self.castling.items() if tile not in tiles}
        return self.pieces.pop(tile)


class EnemyType:
    """One [enemy.<name>] table, with what follows from it on a given board."""

    def __init__(self, name, table, board):
        self.name = name
        self.hp = table["hp"]
        self.width, self.height = table["size"]
        self.attack = table["attack"]
        self.ai = table["ai"]
        sight = table["sight"]
        self.reach = sight if self.attack == "melee" else min(sight, table.get("range") or sight)

        strike = table["strike"]
        if isinstance(strike[0], int):
            files, ranks = strike
            strike = rectangle(-((files - 1) // 2), -((ranks - 1) // 2), files, ranks)
        self.pattern = [tuple(offset) for offset in strike]

        move = table["move"]
        self.steps = ENEMY_STEPS[move] if isinstance(move, str) else [tuple(offset) for offset in move]
        self.slides = move in SLIDERS
        self.walks_straight = move == "king" and len(board.floor) == board.width * board.height

        # Walls never change, so the places clear of walls and edges are found once.
        self.footprints = {
            place: tiles
            for place in board.floor
            if board.floor.issuperset(tiles := rectangle(*place, self.width, self.height))
        }

    def distance(self, place, tile):
        """King steps from the nearest tile of the footprint."""
        dx, dy = tile[0] - place[0], tile[1] - place[1]
        return max(0, -dx, dx - self.width + 1, -dy, dy - self.height + 1)

    def offset(self, place, tile):
        """From the footprint's centre to the tile's, in half tiles so that it stays whole."""
        return 2 * (tile[0] - place[0]) - self.width + 1, 2 * (tile[1] - place[1]) - self.height + 1
