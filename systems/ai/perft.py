"""Counts the lines of play to a depth, as a check on the rules and a measure of their speed."""

from rogueboard.ecs.driver import Flow, Offer, Offers, advance, decide, list_actions
from rogueboard.ecs.kernels import workhorse
from rogueboard.ecs.snapshots import begin_trial, drop_trial, retry
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import Halt


@workhorse
def count_lines(w: World, depth: int) -> int:
    """The last ply is counted, not played. `depth` is at least 1."""
    first = Offers(w).count
    end = list_actions(w, first)
    lines = end - first
    if depth > 1 and not Halt(w).now:
        lines = 0
        begin_trial(w)
        for row in range(first, end):
            decide(w, Offer(w, row).action)
            advance(w)
            if not Flow(w).over:
                lines += count_lines(w, depth - 1)
            retry(w)
        drop_trial(w)
    Offers(w).count = first
    return lines
