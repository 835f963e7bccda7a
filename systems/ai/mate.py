"""A full-width search for a forced mate in plain chess. It prunes nothing, so it also proves that there is none."""

from rogueboard.ecs.driver import Flow, Offer, Offers, advance, decide, decider
from rogueboard.ecs.kernels import inline, kernel, workhorse
from rogueboard.ecs.snapshots import begin_trial, drop_trial, retry
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import MAX_PLY, Halt, Ply, Rating, Search
from rogueboard.systems.ai.ordering import HINTED, SOUND, list_rated, take_next
from rogueboard.systems.ai.scores import WIN
from rogueboard.systems.ai.search import extend_line
from rogueboard.systems.board.components import Match
from rogueboard.systems.board.hooks import presses

LONGEST_MATE = MAX_PLY // 2 - 1  # In moves


@inline
def list_ordered(w: World, ply: int, attacking: bool) -> int:
    """Add the actions to the stack, and return the row after the last. What last worked at this ply comes first."""
    first = Offers(w).count
    end = list_rated(w, decider(w), 0, ply, False)
    for row in range(first, end):
        action = Offer(w, row).action
        if action == Ply(w, ply).killer:
            Rating(w, row).order = HINTED
        elif attacking and presses(w, action):
            Rating(w, row).order += 4 * SOUND
    return end


@kernel
def leads_to_mate(w: World, action: int, plies: int, ply: int) -> bool:
    """Return whether the searching side mates within `plies`, of which this action is the first."""
    progress, top = Search(w), Offers(w).count
    progress.nodes += 1
    progress.stopped |= progress.nodes > progress.budget or Halt(w).now
    decide(w, action)
    advance(w)
    Ply(w, ply).length = 0
    if Flow(w).over:
        mated = Match(w).winner == progress.side
    elif plies == 1 or progress.stopped:
        mated = False
    elif decider(w) == progress.side:
        mated = can_mate(w, plies - 1, ply)
    else:
        mated = is_mated(w, plies - 1, ply)
    retry(w)
    Offers(w).count = top
    return mated


@kernel
def can_mate(w: World, plies: int, ply: int) -> bool:
    """Return whether some action of the attacker's mates within `plies`."""
    first, found = Offers(w).count, False
    end = list_ordered(w, ply, True)
    begin_trial(w)
    for row in range(first, end):
        action = take_next(w, row, end)
        found = leads_to_mate(w, action, plies, ply + 1)
        if found:
            Ply(w, ply).killer = action
            extend_line(w, ply, action)
        if found or Search(w).stopped:
            break
    drop_trial(w)
    return found


@kernel
def is_mated(w: World, plies: int, ply: int) -> bool:
    """Return whether every action of the defender's is mated within `plies`. The longest defence is kept."""
    first, mated = Offers(w).count, True
    end = list_ordered(w, ply, False)
    begin_trial(w)
    for row in range(first, end):
        action = take_next(w, row, end)
        mated = leads_to_mate(w, action, plies, ply + 1)
        if not mated:
            Ply(w, ply).killer = action
            break
        if Ply(w, ply + 1).length >= Ply(w, ply).length:
            extend_line(w, ply, action)
    drop_trial(w)
    return mated


@workhorse
def find_mate(w: World, moves: int) -> bool:
    """Return whether one of an open search's first moves mates within so many moves, and if so make it the best.

    No smaller number of moves may do. False proves nothing if the search has been stopped.
    """
    progress, plies, found = Search(w), 2 * moves - 1, False
    begin_trial(w)
    for row in range(progress.choices):
        action = Offer(w, row).action
        found = leads_to_mate(w, action, plies, 1)
        if found:
            progress.best, progress.score = action, WIN - plies
            extend_line(w, 0, action)
        if found or progress.stopped:
            break
    drop_trial(w)
    return found
