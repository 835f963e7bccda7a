"""The layout of the policy network's inputs. Each is a row of weights, and a move switches on one of each group.

A group's row is picked by a few small numbers, such as the mover's role and what it captures. A *role* is the kind of
chess piece that a piece is most like. Some families of inputs make no sense on some boards. They are then left out,
and training leaves them out at random so that the network copes.
"""

GENERAL, SQUARES, KINGS, HISTORY = range(4)
FAMILIES: list[int] = []  # Of each row

ROLES, TIERS, ON_BOARD, RATING_ROWS = 6, 5, 64, 14


def _group(size: int, family: int = GENERAL) -> int:
    """Reserve so many rows, and return the first."""
    FAMILIES.extend([family] * size)
    return len(FAMILIES) - size


# The position
BIAS = _group(1)
MISSING = _group(4)  # For each family that is left out
RATING = _group(RATING_ROWS)  # One for each hundred points above LOWEST_FITTED_RATING
LEAD_AND_PHASE = _group(11 * 6)
THEIR_FORCE = _group(4 * 4)
STAKES = _group(2 * TIERS * TIERS)
CLOCK = _group(6)
LAST_MOVE = _group(ROLES * TIERS * TIERS, HISTORY)

# The piece that moves
ROLE = _group(ROLES * 6)
FROM_SQUARE = _group(ROLES * ON_BOARD, SQUARES)
FROM_CONTEST = _group(ROLES * 6 * 3 * TIERS)
FROM_FRONT = _group(ROLES * 125)
FROM_FILE = _group(2 * 8 * 8)
FROM_KINGS = _group(ROLES * 8 * 8, KINGS)
FROM_HISTORY = _group(ROLES * 8 * 2 * 3, HISTORY)

# The move
TO_SQUARE = _group(ROLES * ON_BOARD, SQUARES)
VECTOR = _group(ROLES * 15 * 8)
RANKS = _group(ROLES * 8 * 8)
FILES = _group(ROLES * 4 * 4 * 2)
CAPTURE = _group(ROLES * TIERS * 9)
RISK = _group(ROLES * TIERS * TIERS * 2)
OTHERS_RISK = _group(TIERS * TIERS * TIERS * 3)
NET_GAIN = _group(13 * TIERS)
THREATS = _group(ROLES * TIERS * 3 * 2 * 2)
PRESSURE = _group(ROLES * TIERS * 3 * 3)
CHECK = _group(ROLES * 4 * 2 * 2)
SPECIAL = _group(4 * 2)
MOBILITY = _group(ROLES * 7 * 7)
TO_CONTEST = _group(ROLES * 6 * 3 * 3)
TO_FRONT = _group(ROLES * 125)
TO_FILE = _group(2 * 8 * 8)
TO_THEIR_KING = _group(ROLES * 8 * 8, KINGS)
APPROACH = _group(ROLES * 3 * 3 * 6, KINGS)
ZONE = _group(ROLES * 4 * 3 * 3, KINGS)
ESCAPES = _group(ROLES * 5 * 3 * 2, KINGS)
TO_HISTORY = _group(ROLES * 8 * 2 * 2, HISTORY)
OWN_HISTORY = _group(ROLES * 3 * 6, HISTORY)

# A second hidden layer sees the whole of a chessboard, and scores each role's leaving and reaching each square.
BOARD_BIAS = _group(1, SQUARES)
BOARD_PIECE = _group(2 * ROLES * ON_BOARD, SQUARES)
BOARD_LAST_TARGET = _group(ON_BOARD, HISTORY)

# The rows from here on are output weights.
FROM_OUTPUT = _group(ROLES * ON_BOARD, SQUARES)
TO_OUTPUT = _group(ROLES * ON_BOARD, SQUARES)
OUTPUT = _group(1)

LOWEST_FITTED_RATING = 800  # Hardly any of the games were played below it.
NEW_PIECE, NEW_MOVE = -1, -2  # In `InputLog`, before a piece's inputs and a move's
