"""The 960 arrangements of a first rank, in their standard (Scharnagl) numbering."""

from itertools import combinations

POSITIONS = 960
FILES = 8

_KNIGHT_PLACES = list(combinations(range(5), 2))


def shuffled_files(number: int) -> tuple[int, ...]:
    """Return the file to which each piece of the usual first rank goes, from a to h. Number 518 moves none."""
    number, light = divmod(number, 4)
    number, dark = divmod(number, 4)
    knights, queen = divmod(number, 6)
    light_bishop, dark_bishop = 2 * light + 1, 2 * dark
    free = [file for file in range(FILES) if file not in (light_bishop, dark_bishop)]
    queen = free.pop(queen)
    left_knight, right_knight = (free[place] for place in _KNIGHT_PLACES[knights])
    left_rook, king, right_rook = (file for file in free if file not in (left_knight, right_knight))
    return left_rook, left_knight, dark_bishop, queen, king, light_bishop, right_knight, right_rook
