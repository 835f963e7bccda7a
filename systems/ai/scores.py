"""Scores of positions, on the one scale that all bots use."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.scheduler import SchedulerState
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import NO_WINNER, Board, GameState
from rogueboard.systems.board.hooks import evaluate, evaluate_positional

VALUE_MATE = 2_000_000_000  # Less the plies that it takes
VALUE_DECISIVE = 1_000_000_000  # No static evaluation reaches this.
VALUE_INFINITE = VALUE_MATE + 1_000_000
LAZY_EVAL_MARGIN = 380  # What `evaluate_positional` is assumed not to exceed


@inline
def lazy_evaluate(w: World, side: int, low: int, high: int) -> int:
    """Return the static evaluation. Far outside (low, high), the costly positional terms are skipped."""
    score = evaluate(w, side)
    if low - LAZY_EVAL_MARGIN < score < high + LAZY_EVAL_MARGIN:
        score += evaluate_positional(w, side)
    return max(1 - VALUE_DECISIVE, min(VALUE_DECISIVE - 1, score))


@inline
def leaf_value(w: World, side: int, ply: int) -> int:
    """Return the side's score: a mate or a draw if the game is over, or else the static evaluation."""
    if SchedulerState(w).over and GameState(w).winner != NO_WINNER:
        return VALUE_MATE - ply if GameState(w).winner == side else ply - VALUE_MATE
    # Against enemies, running out of time is no escape from a poor score.
    if SchedulerState(w).over and Board(w).has_opponent:
        return 0
    return lazy_evaluate(w, side, -VALUE_INFINITE, VALUE_INFINITE)


@inline
def is_final_score(score: int, depth: int) -> bool:
    """Return whether the score is a win or loss that looking deeper than `depth` would hardly bring nearer."""
    return 3 * (VALUE_MATE - abs(score)) <= depth
