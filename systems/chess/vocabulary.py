"""The events of chess, and its endings."""

from rogueboard.ecs.events import CAUSES, KINDS

CHECK = KINDS.declare(9, "check")

CHECKMATE = CAUSES.declare(4, "checkmate")
STALEMATE = CAUSES.declare(5, "stalemate")
REPETITION = CAUSES.declare(6, "repetition")
FIFTY_MOVES = CAUSES.declare(7, "fifty-moves")
INSUFFICIENT_MATERIAL = CAUSES.declare(8, "insufficient-material")
DEAD_POSITION = CAUSES.declare(9, "dead-position")
KING_TAKEN = CAUSES.declare(10, "king-taken")
BY_DEFEAT = CAUSES.declare(11, "defeat")  # A piece leaves the board because its king has.
