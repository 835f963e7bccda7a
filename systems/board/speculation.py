"""Speculative tests of legality and fairness. Nothing that happens between turns may treat a king unfairly."""

from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.snapshots import begin_speculation, end_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, GameState
from rogueboard.systems.board.hooks import settle

EXPOSES_BLACK, TRAPS_WHITE = 1, 2


@hook(364)
def on_legality_test(w: World) -> None:
    """React to the start of a legality test. Until it ends, only what is certain may happen."""


@hook(228, adds=True)
def fairness_violations(w: World) -> int:
    """Return a bit for each thing that would be unfair about leaving White to move here."""
    return 0


@inline
def begin_legality_test(w: World) -> None:
    """Begin a speculation in which nothing is left to chance."""
    begin_speculation(w)
    on_legality_test(w)


@kernel
def end_fairness_test(w: World) -> bool:
    """End the speculation, and return whether it added no fairness violation."""
    settle(w)
    violations = fairness_violations(w)
    end_speculation(w)
    return violations == 0 or violations & ~fairness_violations(w) == 0


@inline
def last_to_move(w: World) -> int:
    """Return the side that gets no chance to answer what is happening now."""
    return BLACK if GameState(w).environment_phase else GameState(w).side
