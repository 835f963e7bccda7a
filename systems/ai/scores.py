"""What a position is worth to a side, on the one scale that all bots use."""

from rogueboard.ecs.driver import Flow
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import NO_WINNER, Board, Match
from rogueboard.systems.board.hooks import evaluate, refine

WIN = 2_000_000_000  # Less the plies that it takes
DECISIVE = 1_000_000_000  # No mere opinion reaches this.
BOUNDLESS = WIN + 1_000_000
FINE_POINTS = 380  # What `refine` is taken not to exceed


@inline
def opinion(w: World, side: int, low: int, high: int) -> int:
    """It is rough if it falls well outside those bounds."""
    score = evaluate(w, side)
    if low - FINE_POINTS < score < high + FINE_POINTS:
        score += refine(w, side)
    return max(1 - DECISIVE, min(DECISIVE - 1, score))


@inline
def judge(w: World, side: int, ply: int) -> int:
    if Flow(w).over and Match(w).winner != NO_WINNER:
        return WIN - ply if Match(w).winner == side else ply - WIN
    # Against enemies, running out of time is no escape from a poor score.
    return 0 if Flow(w).over and Board(w).alternates else opinion(w, side, -BOUNDLESS, BOUNDLESS)


@inline
def is_final(score: int, depth: int) -> bool:
    """Return whether the score is a win or loss that looking deeper than `depth` would hardly bring nearer."""
    return 3 * (WIN - abs(score)) <= depth
