"""Draws a level's walls and terrain: one large symmetrical feature, such as a river or a keep, and some trimmings.

Ranks count from 0 at the player's edge. The first two are kept for the army, and the enemies start in the last three.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from random import Random

from rogueboard.systems.board.start_position import FLOOR, WALL

Cell = tuple[int, int]  # A file and a rank

HOME_RANKS, CAMP_RANKS = 2, 3

_SIZES = (7, 8), (8, 8), (8, 8), (8, 8), (7, 9), (8, 9), (9, 8), (9, 9), (9, 9), (9, 10), (10, 9)
_MAX_CLOSED_SHARE = 0.3  # Of all tiles


@dataclass(frozen=True)
class FloorPlan:
    """A board without units. `rows` has a symbol for each tile, from the first rank up, and `place` names it."""

    rows: tuple[str, ...]
    place: str
    closed: str  # The symbols of the tiles that a path must go round

    @property
    def width(self) -> int:
        """The number of files."""
        return len(self.rows[0])

    @property
    def height(self) -> int:
        """The number of ranks."""
        return len(self.rows)

    def open_cells(self, size: Cell = (1, 1)) -> set[Cell]:
        """Return the lower left corners of the footprints of that size that cover no closed tile."""
        width, height = size
        free = {(x, y) for y, row in enumerate(self.rows) for x, symbol in enumerate(row) if symbol not in self.closed}
        return free.intersection(*({(x - dx, y - dy) for x, y in free} for dx in range(width) for dy in range(height)))

    def lets_through(self, size: Cell) -> bool:
        """Return whether an enemy of that size fits in the last ranks, and can always walk on to the army."""
        cells = self.open_cells(size)
        starts = {(x, y) for x, y in cells if y >= self.height - max(CAMP_RANKS, size[1])}
        return bool(starts) and starts <= _flood(cells, [(x, y) for x, y in cells if y < HOME_RANKS])

    def is_connected(self) -> bool:
        """Return whether a rook could visit every open tile."""
        cells = self.open_cells()
        return _flood(cells, [min(cells)]) == cells


def _flood(cells: set[Cell], starts: Iterable[Cell]) -> set[Cell]:
    """Return the cells that steps along ranks and files lead to from the starts."""
    queue = list(starts)
    seen = set(queue)
    for x, y in queue:
        near = {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & cells - seen
        seen |= near
        queue += near
    return seen


class Canvas:
    """A board that is being drawn. Each stroke is repeated in its mirror image, or turned half round if `turned`."""

    def __init__(self, rng: Random, obstacles: str) -> None:
        self.rng, self.turned = rng, False
        self.width, self.height = rng.choice(_SIZES)
        self.cells = [[FLOOR] * self.width for _ in range(self.height)]
        self.centre = (self.width - 1) // 2  # The middle file, or the left one of two
        self.middle = self.height // 2
        # Most features are made of terrain if there is any. A second obstacle sets them off.
        self.barrier = rng.choice(obstacles) if obstacles and rng.random() < 0.85 else WALL
        self.accent = rng.choice(obstacles.replace(self.barrier, "") or obstacles or WALL)

    def draw(self, symbol: str, files: int | Iterable[int], ranks: int | Iterable[int]) -> None:
        """Put the symbol on the tiles at those files and ranks, and on their images."""
        all_ranks = [ranks] if isinstance(ranks, int) else list(ranks)
        for x in [files] if isinstance(files, int) else files:
            for y in all_ranks:
                self.cells[y][x] = self.cells[self.height - y if self.turned else y][-1 - x] = symbol

    def is_clear(self, x: int, y: int) -> bool:
        """Return whether the tile and all around it are plain floor."""
        return all(symbol == FLOOR for row in self.cells[y - 1 : y + 2] for symbol in row[max(0, x - 1) : x + 2])

    def name(self, of_walls: list[str], of_terrain: list[str]) -> str:
        """Return one of the names that suit what the feature is made of."""
        return self.rng.choice(of_walls if self.barrier == WALL else of_terrain)


def _hall(canvas: Canvas) -> str:
    """Draw two rows of pillars."""
    rng = canvas.rng
    file, first = rng.choice([1, 2]), rng.choice([2, 3])
    canvas.draw(WALL, file, range(first, canvas.height - 1, 2))
    if canvas.centre - file > 1:
        canvas.draw(canvas.barrier, canvas.centre, range(first + 1, canvas.height - 2, rng.choice([2, 4])))
    return rng.choice(["hall", "nave", "gallery", "colonnade"])


def _river(canvas: Canvas) -> str:
    """Draw a band across the board, with one bridge or two. Its ends may bend."""
    rng, y = canvas.rng, canvas.middle - canvas.rng.choice([0, 0, 1])
    ranks = range(y, y + (rng.choice([1, 2]) if canvas.height - y > 4 else 1))
    canvas.draw(canvas.barrier, range(canvas.centre + 1), ranks)
    if rng.random() < 0.4:
        canvas.draw(FLOOR, range(canvas.centre - canvas.width % 2, canvas.centre + 1), ranks)
        canvas.draw(canvas.barrier, range(rng.choice([1, 2])), rng.choice([ranks.start - 1, ranks.stop]))
        return canvas.name(["gate", "gatehouse"], ["bridge", "ford", "causeway"])
    canvas.draw(FLOOR, rng.choice([[1], [2], [1, 2]]), ranks)
    canvas.draw(canvas.barrier, rng.choice([0, canvas.centre]), rng.choice([ranks.start - 1, ranks.stop]))
    return canvas.name(["gates", "rampart"], ["bridges", "crossing", "fords"])


def _rooms(canvas: Canvas) -> str:
    """Draw a wall across the board, with two rooms behind it that each have a door."""
    rng, y = canvas.rng, canvas.middle
    canvas.draw(WALL, range(canvas.centre + 1), y)
    canvas.draw(FLOOR, rng.choice([[1], [1, 2]]), y)
    canvas.draw(rng.choice([WALL, canvas.barrier]), canvas.centre, range(y + 1, canvas.height))
    canvas.draw(FLOOR, canvas.centre, rng.choice([[canvas.height - 2], [y + 1, y + 2]]))
    return rng.choice(["chambers", "vaults", "barracks", "cellars"])


def _gorge(canvas: Canvas) -> str:
    """Draw a wedge from each side, so that the board narrows to a chokepoint."""
    depth, y = canvas.centre - canvas.width % 2, canvas.middle
    for step in range(min(depth, 3)):
        canvas.draw(canvas.barrier, range(depth - step), [y - step, y + step])
    if canvas.rng.random() < 0.5:
        canvas.draw(canvas.accent, depth - 1, y)
    return canvas.rng.choice(["pass", "gorge", "narrows"])


def _lake(canvas: Canvas) -> str:
    """Draw a mass in the middle, which splits the way in two."""
    rng, y = canvas.rng, canvas.middle
    canvas.draw(canvas.barrier, canvas.centre, range(y - 1, y + rng.choice([1, 2])))
    if canvas.width > 7:
        canvas.draw(canvas.barrier, canvas.centre - 1, y)
    canvas.draw(rng.choice([WALL, canvas.accent]), 0, [y - 2, y + 2])
    return canvas.name(["tower", "monument", "tomb"], ["basin", "hollow", "crater"])


def _courtyard(canvas: Canvas) -> str:
    """Draw the four corners of a yard, which is open on every side."""
    low, high = 2 + (canvas.height > 9), canvas.height - 2 - (canvas.height > 8)
    symbol = canvas.rng.choice([WALL, canvas.barrier])
    canvas.draw(symbol, range(1, 3 if canvas.width > 7 else 2), [low, high])
    canvas.draw(symbol, 1, [low + 1, high - 1])
    if canvas.width > 8 or canvas.barrier != WALL:
        canvas.draw(canvas.accent, canvas.centre, (low + high) // 2)
    return canvas.rng.choice(["courtyard", "cloister", "arena"])


def _lanes(canvas: Canvas) -> str:
    """Draw two long barriers up the board, which make three lanes."""
    file, ranks = 2 if canvas.width > 7 else 1, range(3, canvas.height - 2)
    canvas.draw(canvas.barrier, file, ranks)
    if len(ranks) > 3:
        canvas.draw(FLOOR, file, ranks[len(ranks) // 2])
    if canvas.rng.random() < 0.5:
        canvas.draw(WALL, file, [ranks[0], ranks[-1]])
    return canvas.name(["aisles", "corridors", "alleys"], ["lanes", "channels", "dykes"])


def _switchback(canvas: Canvas) -> str:
    """Draw a barrier from each side in turn, so that the way winds."""
    canvas.turned, length = True, canvas.width // 2 + canvas.rng.choice([-1, 0])
    files = range(length) if canvas.rng.random() < 0.5 else range(canvas.width - 1, canvas.width - 1 - length, -1)
    canvas.draw(canvas.barrier, files, 3)
    canvas.draw(canvas.barrier, files[0], 4 if canvas.height > 8 else 2)
    canvas.draw(canvas.rng.choice([canvas.barrier, canvas.accent]), files[-1], 3)
    return canvas.rng.choice(["bends", "stair", "trail"])


def _keep(canvas: Canvas) -> str:
    """Draw a fort round the enemies, with a gate, a door in each side, and perhaps a moat."""
    front, inside = canvas.height - 4, canvas.centre - canvas.width % 2
    canvas.draw(WALL, 1, [front, front + 1, canvas.height - 1])
    canvas.draw(WALL, range(1, inside), front)
    if canvas.barrier != WALL:
        canvas.draw(canvas.barrier, range(1, inside), front - 1)
    return canvas.rng.choice(["keep", "fort", "stronghold", "bastion"])


def _crossroads(canvas: Canvas) -> str:
    """Draw four blocks, with a road each way between them."""
    files, y = range(canvas.rng.choice([0, 1]), canvas.centre - canvas.width % 2), canvas.middle
    canvas.draw(canvas.barrier, files, y - 1)
    canvas.draw(canvas.barrier, files, y + 1)
    canvas.draw(canvas.rng.choice([canvas.barrier, WALL]), files[-1], [y - 2, y + 2])
    return canvas.rng.choice(["crossroads", "junction", "market"])


def _chevron(canvas: Canvas) -> str:
    """Draw a broken line of obstacles in the shape of a V."""
    points_up = canvas.rng.random() < 0.5
    for file in range(canvas.centre + canvas.width % 2):
        if file != 1 or canvas.width < 8:
            rise = min(file, canvas.height - 6)
            canvas.draw(canvas.barrier, file, 3 + rise if points_up else canvas.height - 3 - rise)
    canvas.draw(FLOOR, 2 if canvas.width < 8 else [], range(canvas.height))
    return canvas.name(["barricade", "ruins"], ["quarry", "heath", "ridge"])


_FEATURES: list[Callable[[Canvas], str]] = [
    *(_hall, _river, _river, _rooms, _gorge, _lake),
    *(_courtyard, _lanes, _switchback, _keep, _crossroads, _chevron),
]


def _trim(canvas: Canvas, grounds: str) -> None:
    """Round off the corners, set an obstacle where there is room round it, and lay a patch of other ground."""
    rng, top = canvas.rng, canvas.height - 1
    corner, is_turned, canvas.turned = rng.choice([WALL, canvas.barrier]), canvas.turned, False
    if rng.random() < 0.5 and canvas.is_clear(0, top):
        canvas.draw(corner, 0, top)
    if rng.random() < 0.5 and canvas.width > 7:
        canvas.draw(corner, 0, range(2 if canvas.width > 8 and canvas.is_clear(0, 1) else 1))
    canvas.turned = is_turned
    field = range(HOME_RANKS + 1, canvas.height - CAMP_RANKS + 1)
    spots = [(x, y) for y in field for x in range(canvas.centre + 1) if canvas.is_clear(x, y)]
    if spots and canvas.accent != WALL and rng.random() < 0.7:
        canvas.draw(canvas.accent, *rng.choice(spots))
    if grounds and rng.random() < 0.8:
        ground, first = rng.choice(grounds), rng.choice(field[:-1])
        for x in rng.choice([range(canvas.centre - 1, canvas.centre + 1), range(2)]):
            canvas.draw(ground, x, [y for y in (first, first + 1) if canvas.cells[y][x] == FLOOR])


def draw_floor_plan(rng: Random, obstacles: str = "", grounds: str = "") -> FloorPlan:
    """Return a random plan, all of whose open tiles are connected. If any terrain is given by symbol, it has some."""
    feature = rng.choice(_FEATURES)
    while True:
        canvas = Canvas(rng, obstacles)
        place = feature(canvas)
        _trim(canvas, grounds)
        plan = FloorPlan(tuple(map("".join, canvas.cells)), place, WALL + obstacles)
        has_terrain = not set("".join(plan.rows)).isdisjoint(obstacles + grounds)
        is_roomy = len(plan.open_cells()) >= (1 - _MAX_CLOSED_SHARE) * plan.width * plan.height
        if is_roomy and plan.is_connected() and has_terrain == bool(obstacles + grounds):
            return plan
