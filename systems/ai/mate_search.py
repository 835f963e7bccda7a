"""A full-width search for a forced mate in plain chess. It prunes nothing, so it also proves that there is none."""

from rogueboard.ecs.kernels import hot_kernel, inline, kernel
from rogueboard.ecs.scheduler import ActionGen, ActionList, SchedulerState, advance, apply_action, deciding_side
from rogueboard.ecs.snapshots import begin_speculation, pop_speculation, rollback
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import MAX_PLY, MoveScore, SearchInfo, SearchStack, StopFlag
from rogueboard.systems.ai.move_ordering import GOOD_CAPTURE, TT_MOVE, generate_scored_moves, pick_next_move
from rogueboard.systems.ai.scores import VALUE_MATE
from rogueboard.systems.ai.search import update_pv
from rogueboard.systems.board.components import GameState
from rogueboard.systems.board.hooks import gives_check

MAX_MATE_MOVES = MAX_PLY // 2 - 1


@inline
def generate_mate_moves(w: World, ply: int, attacking: bool) -> int:
    """Push the actions on `ActionList`, and return the row after the last. The killer is first, then any checks."""
    first = ActionGen(w).count
    end = generate_scored_moves(w, deciding_side(w), 0, ply, False)
    for row in range(first, end):
        action = ActionList(w, row).action
        if action == SearchStack(w, ply).killer:
            MoveScore(w, row).order = TT_MOVE
        elif attacking and gives_check(w, action):
            MoveScore(w, row).order += 4 * GOOD_CAPTURE
    return end


@kernel
def leads_to_mate(w: World, action: int, plies: int, ply: int) -> bool:
    """Return whether the searching side mates within `plies`, of which this action is the first."""
    info, top = SearchInfo(w), ActionGen(w).count
    info.nodes += 1
    info.stopped |= info.nodes > info.budget or StopFlag(w).now
    apply_action(w, action)
    advance(w)
    SearchStack(w, ply).pv_length = 0
    if SchedulerState(w).over:
        mated = GameState(w).winner == info.side
    elif plies == 1 or info.stopped:
        mated = False
    elif deciding_side(w) == info.side:
        mated = can_mate(w, plies - 1, ply)
    else:
        mated = is_mated(w, plies - 1, ply)
    rollback(w)
    ActionGen(w).count = top
    return mated


@kernel
def can_mate(w: World, plies: int, ply: int) -> bool:
    """Return whether some action of the attacker's mates within `plies`."""
    first, found = ActionGen(w).count, False
    end = generate_mate_moves(w, ply, True)
    begin_speculation(w)
    for row in range(first, end):
        action = pick_next_move(w, row, end)
        found = leads_to_mate(w, action, plies, ply + 1)
        if found:
            SearchStack(w, ply).killer = action
            update_pv(w, ply, action)
        if found or SearchInfo(w).stopped:
            break
    pop_speculation(w)
    return found


@kernel
def is_mated(w: World, plies: int, ply: int) -> bool:
    """Return whether every action of the defender's is mated within `plies`. The longest defence is kept."""
    first, mated = ActionGen(w).count, True
    end = generate_mate_moves(w, ply, False)
    begin_speculation(w)
    for row in range(first, end):
        action = pick_next_move(w, row, end)
        mated = leads_to_mate(w, action, plies, ply + 1)
        if not mated:
            SearchStack(w, ply).killer = action
            break
        if SearchStack(w, ply + 1).pv_length >= SearchStack(w, ply).pv_length:
            update_pv(w, ply, action)
    pop_speculation(w)
    return mated


@hot_kernel
def find_mate(w: World, moves: int) -> bool:
    """Return whether a root move mates within `moves`, and if so make it the best move. Call `begin_search` first.

    Shorter mates must have been ruled out. False proves nothing if the search has been stopped.
    """
    info, plies, found = SearchInfo(w), 2 * moves - 1, False
    begin_speculation(w)
    for row in range(info.root_moves):
        action = ActionList(w, row).action
        found = leads_to_mate(w, action, plies, 1)
        if found:
            info.best_move, info.score = action, VALUE_MATE - plies
            update_pv(w, 0, action)
        if found or info.stopped:
            break
    pop_speculation(w)
    return found
