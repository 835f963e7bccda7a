"""The events of chess, and its endings."""

from rogueboard.ecs.events import EVENT_CAUSES, EVENT_KINDS

CHECK = EVENT_KINDS.declare(9, "check")

CHECKMATE = EVENT_CAUSES.declare(4, "checkmate")
STALEMATE = EVENT_CAUSES.declare(5, "stalemate")
REPETITION = EVENT_CAUSES.declare(6, "repetition")
FIFTY_MOVES = EVENT_CAUSES.declare(7, "fifty-moves")
INSUFFICIENT_MATERIAL = EVENT_CAUSES.declare(8, "insufficient-material")
DEAD_POSITION = EVENT_CAUSES.declare(9, "dead-position")
KING_TAKEN = EVENT_CAUSES.declare(10, "king-taken")
TIME_FORFEIT = EVENT_CAUSES.declare(59, "time-forfeit")
BY_DEFEAT = EVENT_CAUSES.declare(11, "defeat")  # A piece leaves the board because its king has.
