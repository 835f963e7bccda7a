"""The first move of a search: one ply deeper each time, until the budget is spent."""

from rogueboard.ecs.kernels import hot_kernel, inline, kernel
from rogueboard.ecs.primitives import count_rules, rows
from rogueboard.ecs.rng import random_below, reseed_rules
from rogueboard.ecs.scheduler import ActionGen, ActionList, deciding_side
from rogueboard.ecs.snapshots import begin_speculation, end_speculation, pop_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import (
    MAX_PLY,
    CorrectionHistory,
    History,
    MoveScore,
    SearchInfo,
    SearchLimits,
    SearchStack,
    TTEntry,
)
from rogueboard.systems.ai.move_ordering import generate_scored_moves, pick_next_move, score_quiets, swap_moves
from rogueboard.systems.ai.pruning import late_move_reduction
from rogueboard.systems.ai.scores import VALUE_DECISIVE, VALUE_INFINITE, is_final_score
from rogueboard.systems.ai.search import search_child, update_pv
from rogueboard.systems.board.components import GAME_VALUE, Board
from rogueboard.systems.board.hooks import evaluate, on_search_start, win_probability

MAX_DEPTH = MAX_PLY - 4
ASPIRATION_WINDOW = 24  # A deep search first assumes that the score has moved by less than this.
FULL_DEPTH_MOVES = 2
MAX_TT_AGE = 0x7FFF
FIRST_ITERATION_NODES = 20_000
WIN_PROBABILITY_SLOT = win_probability.slot
SOLO_ROOT_MOVES = 16  # The first moves that are tried against enemies


@kernel
def begin_search(w: World, key: int, budget: int, root_noise: int) -> None:
    """List the first moves, best guess first. Until `end_search`, the rules roll other dice than the game's."""
    begin_speculation(w)
    reseed_rules(w, key)
    on_search_start(w)
    progress = SearchInfo(w)
    progress.nodes, progress.budget, progress.key, progress.root_noise = 0, budget, key, root_noise
    progress.stopped, progress.score, progress.sel_depth, progress.side = False, 0, 0, deciding_side(w)
    lead = evaluate(w, progress.side) if count_rules(w, WIN_PROBABILITY_SLOT) else 0
    progress.chance_baseline = (
        lead - max(-GAME_VALUE, min(GAME_VALUE, 2 * lead)) // 2
    )  # Against a boss or enemies no game starts even.
    for ply in range(rows(w, SearchStack)):
        SearchStack(w, ply).killer = SearchStack(w, ply).older_killer = SearchStack(w, ply).static_eval = SearchStack(
            w, ply
        ).pv_length = 0
        SearchStack(w, ply).null_move = SearchStack(w, ply).discounted = False
    ActionGen(w).count = 0
    listed = generate_scored_moves(w, deciding_side(w), 0, 0, False)
    score_quiets(w, 0, listed, deciding_side(w), 0)
    progress.root_moves = listed if Board(w).has_opponent else min(listed, SOLO_ROOT_MOVES)
    for row in range(listed):
        MoveScore(w, row).order += random_below(key, row, 1 + root_noise)
    for row in range(progress.root_moves):
        pick_next_move(w, row, listed)
    ActionGen(w).count, progress.best_move = progress.root_moves, ActionList(w, 0).action


@kernel
def end_search(w: World) -> None:
    end_speculation(w)


@kernel
def clear_tables(w: World) -> None:
    """Make the next search independent of all before it."""
    SearchInfo(w).age += 1
    if SearchInfo(w).age == MAX_TT_AGE:
        SearchInfo(w).age = 1
        for row in range(rows(w, TTEntry)):
            TTEntry(w, row).age = 0
    for row in range(rows(w, History)):
        History(w, row).score = 0
    for row in range(rows(w, CorrectionHistory)):
        CorrectionHistory(w, row).error = 0


@inline
def search_root_move(w: World, action: int, depth: int, alpha: int, beta: int) -> int:
    """The action's score, plus the little that chance adds so that games differ."""
    extra = (
        random_below(SearchInfo(w).key, action, 1 + SearchInfo(w).root_noise)
        if abs(alpha) < VALUE_DECISIVE or alpha == -VALUE_INFINITE
        else 0
    )
    score = search_child(w, action, depth - 1, alpha - extra, beta - extra, 1)
    return score + extra * (abs(score) < VALUE_DECISIVE)


@inline
def search_root(w: World, depth: int, alpha: int, beta: int) -> int:
    progress, best = SearchInfo(w), -VALUE_INFINITE
    for row in range(progress.root_moves):
        action, score = ActionList(w, row).action, alpha + 1
        less = (
            late_move_reduction(depth, row + 1, 0, -1)
            if row >= FULL_DEPTH_MOVES and MoveScore(w, row).estimate <= 0
            else 0
        )
        for doubt in range((row > 0) + (less > 0) if Board(w).has_opponent else 0, -1, -1):
            if score > alpha:  # A doubtful move must first pass a narrow test, and a late one a shallow one too.
                score = search_root_move(w, action, depth - less * (doubt > 1), alpha, alpha + 1 if doubt else beta)
        if progress.stopped:
            break
        best = max(best, score)
        if score > alpha:
            alpha, progress.best_move, progress.score = score, action, score
            update_pv(w, 0, action)
            for place in range(row, 0, -1):
                swap_moves(w, place, place - 1)
            if score >= beta:
                break
    return best


@hot_kernel
def aspiration_search(w: World, depth: int) -> bool:
    """Search to that depth, and answer whether it got to the end. `SearchInfo.best_move` is good either way."""
    progress, below, above = SearchInfo(w), ASPIRATION_WINDOW, ASPIRATION_WINDOW
    guess = progress.score
    if depth < 5 or abs(guess) >= VALUE_DECISIVE or not Board(w).has_opponent:
        below = above = 2 * VALUE_INFINITE
    begin_speculation(w)
    while not progress.stopped:
        alpha, beta = max(-VALUE_INFINITE, guess - below), min(VALUE_INFINITE, guess + above)
        score = search_root(w, depth, alpha, beta)
        if score <= alpha:
            below *= below // 8
        elif score >= beta:
            above *= above // 8
        else:
            break
        below, above = min(below, 2 * VALUE_INFINITE), min(above, 2 * VALUE_INFINITE)
    pop_speculation(w)
    return not progress.stopped


@inline
def has_final_score(w: World, depth: int) -> bool:
    return is_final_score(SearchInfo(w).score, depth)


@kernel
def iterative_deepening(w: World, key: int, budget: int, root_noise: int) -> int:
    """Return the best action found within the budget, which may end before every first move has been tried."""
    clear_tables(w)
    finishes = Board(w).has_opponent and budget >= SearchLimits(w).finishing_budget
    begin_search(w, key, budget + FIRST_ITERATION_NODES if finishes else budget, root_noise)
    for depth in range(1, MAX_DEPTH if SearchInfo(w).root_moves > 1 else 0):
        if not aspiration_search(w, depth) or has_final_score(w, depth):
            break
        SearchInfo(w).budget = budget
    end_search(w)
    return SearchInfo(w).best_move
