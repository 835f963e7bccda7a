"""Counts the lines of play to a depth, as a check on the rules and a measure of their speed."""

from rogueboard.ecs.kernels import hot_kernel
from rogueboard.ecs.scheduler import (
    ActionGen,
    ActionList,
    SchedulerState,
    advance,
    apply_action,
    count_actions,
    list_actions,
)
from rogueboard.ecs.snapshots import begin_speculation, pop_speculation, rollback
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import StopFlag


@hot_kernel
def perft(w: World, depth: int) -> int:
    """Return the number of lines of play of `depth` plies, at least 1. The last ply is counted without being played."""
    first = ActionGen(w).count
    if depth == 1 or StopFlag(w).now:
        lines = count_actions(w, first) - first
    else:
        lines, end = 0, list_actions(w, first)
        begin_speculation(w)
        for row in range(first, end):
            apply_action(w, ActionList(w, row).action)
            advance(w)
            if not SchedulerState(w).over:
                lines += perft(w, depth - 1)
            rollback(w)
        pop_speculation(w)
    ActionGen(w).count = first
    return lines
