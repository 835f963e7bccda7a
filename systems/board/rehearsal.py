"""Trials of what is about to happen. Nothing that happens between turns may treat a king unfairly."""

from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.snapshots import begin_trial, end_trial
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, Match

EXPOSES_BLACK, TRAPS_WHITE = 1, 2


@hook(364)
def barring_luck(w: World) -> None:
    """A trial of legality has begun. Until it ends, only what is certain may happen."""


@hook(228, adds=True)
def unfairness(w: World) -> int:
    """A bit for each thing that would be wrong with leaving White to move here."""
    return 0


@inline
def begin_luckless_trial(w: World) -> None:
    begin_trial(w)
    barring_luck(w)


@kernel
def ends_fairly(w: World) -> bool:
    """End the open trial, and answer whether it did no wrong that had not been done already."""
    wrongs = unfairness(w)
    end_trial(w)
    return wrongs == 0 or wrongs & ~unfairness(w) == 0


@inline
def last_to_move(w: World) -> int:
    """The side that gets no chance to answer what is happening now."""
    return BLACK if Match(w).interlude else Match(w).side
