"""Trials of what is about to happen. Nothing that happens between turns may treat a king unfairly."""

from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.snapshots import begin_speculation, end_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, GameState

EXPOSES_BLACK, TRAPS_WHITE = 1, 2


@hook(364)
def on_legality_test(w: World) -> None:
    """A trial of legality has begun. Until it ends, only what is certain may happen."""


@hook(228, adds=True)
def fairness_violations(w: World) -> int:
    """A bit for each thing that would be wrong with leaving White to move here."""
    return 0


@inline
def begin_legality_test(w: World) -> None:
    begin_speculation(w)
    on_legality_test(w)


@kernel
def end_fairness_test(w: World) -> bool:
    """End the open trial, and answer whether it did no wrong that had not been done already."""
    wrongs = fairness_violations(w)
    end_speculation(w)
    return wrongs == 0 or wrongs & ~fairness_violations(w) == 0


@inline
def last_to_move(w: World) -> int:
    """The side that gets no chance to answer what is happening now."""
    return BLACK if GameState(w).environment_phase else GameState(w).side
