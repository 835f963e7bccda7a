"""The root of a search: iterative deepening with aspiration windows, until the node budget is spent."""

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
SOLO_ROOT_MOVES = 16  # The root moves that are tried against enemies


@kernel
def reset_search(w: World, key: int, budget: int, root_noise: int) -> None:
    """Make `SearchInfo` and `SearchStack` ready for a search from this position."""
    on_search_start(w)
    info = SearchInfo(w)
    info.nodes, info.budget, info.key, info.root_noise = 0, budget, key, root_noise
    info.stopped, info.score, info.sel_depth, info.side = False, 0, 0, deciding_side(w)
    lead = evaluate(w, info.side) if count_rules(w, WIN_PROBABILITY_SLOT) else 0
    # Against a boss or enemies no game starts even.
    info.chance_baseline = lead - max(-GAME_VALUE, min(GAME_VALUE, 2 * lead)) // 2
    for ply in range(rows(w, SearchStack)):
        frame = SearchStack(w, ply)
        frame.killer = frame.older_killer = frame.static_eval = frame.pv_length = 0
        frame.null_move = frame.discounted = False


@kernel
def begin_search(w: World, key: int, budget: int, root_noise: int) -> None:
    """Start a search and list the root moves, best first.

    Until `end_search`, the rules draw other random numbers than the game's.
    """
    begin_speculation(w)
    reseed_rules(w, key)
    reset_search(w, key, budget, root_noise)
    info = SearchInfo(w)
    ActionGen(w).count = 0
    listed = generate_scored_moves(w, deciding_side(w), 0, 0, False)
    score_quiets(w, 0, listed, deciding_side(w), 0)
    info.root_moves = listed if Board(w).has_opponent else min(listed, SOLO_ROOT_MOVES)
    for row in range(listed):
        MoveScore(w, row).order += random_below(key, row, 1 + root_noise)
    for row in range(info.root_moves):
        pick_next_move(w, row, listed)
    ActionGen(w).count, info.best_move = info.root_moves, ActionList(w, 0).action


@kernel
def end_search(w: World) -> None:
    """Restore the state that `begin_search` found."""
    end_speculation(w)


@kernel
def clear_tables(w: World) -> None:
    """Empty the transposition table and the histories, so that the next search is independent of earlier ones."""
    SearchInfo(w).age += 1
    if SearchInfo(w).age == MAX_TT_AGE:
        SearchInfo(w).age = 1
        for row in range(rows(w, TTEntry)):
            TTEntry(w, row).age = 0
    # Clearing these takes longer than the smallest searches, which seldom write to them.
    for row in range(rows(w, History) if SearchInfo(w).has_history else 0):
        History(w, row).score = 0
    for row in range(rows(w, CorrectionHistory) if SearchInfo(w).has_corrections else 0):
        CorrectionHistory(w, row).error = 0
    SearchInfo(w).has_history = SearchInfo(w).has_corrections = False


@inline
def search_root_move(w: World, action: int, depth: int, alpha: int, beta: int) -> int:
    """Return the action's score, plus a little noise so that games differ. A mate score gets none."""
    noise = 0
    if abs(alpha) < VALUE_DECISIVE or alpha == -VALUE_INFINITE:
        noise = random_below(SearchInfo(w).key, action, 1 + SearchInfo(w).root_noise)
    score = search_child(w, action, depth - 1, alpha - noise, beta - noise, 1)
    return score + noise if abs(score) < VALUE_DECISIVE else score


@inline
def search_root(w: World, depth: int, alpha: int, beta: int) -> int:
    """Search the root moves and return the best score. A move that raises alpha goes to the front of the list."""
    info, best = SearchInfo(w), -VALUE_INFINITE
    for row in range(info.root_moves):
        action, score = ActionList(w, row).action, alpha + 1
        if row > 0 and Board(w).has_opponent:
            # A later move must first beat alpha in a null window: at reduced depth, and then at full depth.
            late = row >= FULL_DEPTH_MOVES and MoveScore(w, row).estimate <= 0
            reduction = late_move_reduction(depth, row + 1, 0, -1) if late else 0
            if reduction:
                score = search_root_move(w, action, depth - reduction, alpha, alpha + 1)
            if score > alpha:
                score = search_root_move(w, action, depth, alpha, alpha + 1)
        if score > alpha:
            score = search_root_move(w, action, depth, alpha, beta)
        if info.stopped:
            break
        best = max(best, score)
        if score > alpha:
            alpha, info.best_move, info.score = score, action, score
            update_pv(w, 0, action)
            for place in range(row, 0, -1):
                swap_moves(w, place, place - 1)
            if score >= beta:
                break
    return best


@hot_kernel
def aspiration_search(w: World, depth: int) -> bool:
    """Search to that depth, and return whether it finished. `SearchInfo.best_move` is usable either way."""
    info, below, above = SearchInfo(w), ASPIRATION_WINDOW, ASPIRATION_WINDOW
    previous = info.score
    if depth < 5 or abs(previous) >= VALUE_DECISIVE or not Board(w).has_opponent:
        below = above = 2 * VALUE_INFINITE
    begin_speculation(w)
    while not info.stopped:
        alpha, beta = max(-VALUE_INFINITE, previous - below), min(VALUE_INFINITE, previous + above)
        score = search_root(w, depth, alpha, beta)
        if score <= alpha:
            below *= below // 8
        elif score >= beta:
            above *= above // 8
        else:
            break
        below, above = min(below, 2 * VALUE_INFINITE), min(above, 2 * VALUE_INFINITE)
    pop_speculation(w)
    return not info.stopped


@inline
def has_final_score(w: World, depth: int) -> bool:
    """Return whether the search has found a mate that a deeper one would hardly shorten."""
    return is_final_score(SearchInfo(w).score, depth)


@kernel
def iterative_deepening(w: World, key: int, budget: int, root_noise: int) -> int:
    """Return the best action found within the budget, which may end before every root move has been tried."""
    clear_tables(w)
    finishes = Board(w).has_opponent and budget >= SearchLimits(w).finishing_budget
    begin_search(w, key, budget + FIRST_ITERATION_NODES if finishes else budget, root_noise)
    for depth in range(1, MAX_DEPTH if SearchInfo(w).root_moves > 1 else 0):
        if not aspiration_search(w, depth) or has_final_score(w, depth):
            break
        SearchInfo(w).budget = budget
    end_search(w)
    return SearchInfo(w).best_move
