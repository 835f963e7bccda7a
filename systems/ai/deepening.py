"""The first move of a search: one ply deeper each time, until the budget is spent."""

from rogueboard.ecs.chance import pick, reseed_rules
from rogueboard.ecs.driver import Offer, Offers, decider
from rogueboard.ecs.kernels import inline, kernel, workhorse
from rogueboard.ecs.primitives import count_rules, rows
from rogueboard.ecs.snapshots import begin_trial, drop_trial, end_trial
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import MAX_PLY, Bias, Levels, Memo, Merit, Ply, Rating, Search
from rogueboard.systems.ai.ordering import list_rated, rate_quiet, swap, take_next
from rogueboard.systems.ai.pruning import reduction
from rogueboard.systems.ai.scores import BOUNDLESS, DECISIVE, is_final
from rogueboard.systems.ai.search import extend_line, follow
from rogueboard.systems.board.components import STAKE, Board
from rogueboard.systems.board.hooks import chances, evaluate, take_stock

MAX_DEPTH = MAX_PLY - 4
FIRST_WINDOW = 24  # A deep search first assumes that the score has moved by less than this.
FULL_DEPTH_CHOICES = 2
OLDEST = 0x7FFF
FIRST_LOOK = 20_000
CHANCES = chances.slot
LONE_CHOICES = 16  # The first moves that are tried against enemies


@kernel
def open_search(w: World, key: int, budget: int, whim: int) -> None:
    """List the first moves, best guess first. Until `close_search`, the rules roll other dice than the game's."""
    begin_trial(w)
    reseed_rules(w, key)
    take_stock(w)
    progress = Search(w)
    progress.nodes, progress.budget, progress.key, progress.whim = 0, budget, key, whim
    progress.stopped, progress.score, progress.deepest, progress.side = False, 0, 0, decider(w)
    lead = evaluate(w, progress.side) if count_rules(w, CHANCES) else 0
    progress.par = lead - max(-STAKE, min(STAKE, 2 * lead)) // 2  # Against a boss or enemies no game starts even.
    for ply in range(rows(w, Ply)):
        Ply(w, ply).killer = Ply(w, ply).older_killer = Ply(w, ply).standing = Ply(w, ply).length = 0
        Ply(w, ply).passed = Ply(w, ply).discounted = False
    Offers(w).count = 0
    listed = list_rated(w, decider(w), 0, 0, False)
    rate_quiet(w, 0, listed, decider(w), 0)
    progress.choices = listed if Board(w).alternates else min(listed, LONE_CHOICES)
    for row in range(listed):
        Rating(w, row).order += pick(key, row, 1 + whim)
    for row in range(progress.choices):
        take_next(w, row, listed)
    Offers(w).count, progress.best = progress.choices, Offer(w, 0).action


@kernel
def close_search(w: World) -> None:
    end_trial(w)


@kernel
def forget(w: World) -> None:
    """Make the next search independent of all before it."""
    Search(w).age += 1
    if Search(w).age == OLDEST:
        Search(w).age = 1
        for row in range(rows(w, Memo)):
            Memo(w, row).age = 0
    for row in range(rows(w, Merit)):
        Merit(w, row).score = 0
    for row in range(rows(w, Bias)):
        Bias(w, row).error = 0


@inline
def whimsical(w: World, action: int, depth: int, alpha: int, beta: int) -> int:
    """The action's score, plus the little that chance adds so that games differ."""
    extra = pick(Search(w).key, action, 1 + Search(w).whim) if abs(alpha) < DECISIVE or alpha == -BOUNDLESS else 0
    score = follow(w, action, depth - 1, alpha - extra, beta - extra, 1)
    return score + extra * (abs(score) < DECISIVE)


@inline
def try_first_moves(w: World, depth: int, alpha: int, beta: int) -> int:
    progress, best = Search(w), -BOUNDLESS
    for row in range(progress.choices):
        action, score = Offer(w, row).action, alpha + 1
        less = reduction(depth, row + 1, 0, -1) if row >= FULL_DEPTH_CHOICES and Rating(w, row).promise <= 0 else 0
        for doubt in range((row > 0) + (less > 0) if Board(w).alternates else 0, -1, -1):
            if score > alpha:  # A doubtful move must first pass a narrow test, and a late one a shallow one too.
                score = whimsical(w, action, depth - less * (doubt > 1), alpha, alpha + 1 if doubt else beta)
        if progress.stopped:
            break
        best = max(best, score)
        if score > alpha:
            alpha, progress.best, progress.score = score, action, score
            extend_line(w, 0, action)
            for place in range(row, 0, -1):
                swap(w, place, place - 1)
            if score >= beta:
                break
    return best


@workhorse
def deepen(w: World, depth: int) -> bool:
    """Search to that depth, and answer whether it got to the end. `Search.best` is good either way."""
    progress, below, above = Search(w), FIRST_WINDOW, FIRST_WINDOW
    guess = progress.score
    if depth < 5 or abs(guess) >= DECISIVE or not Board(w).alternates:
        below = above = 2 * BOUNDLESS
    begin_trial(w)
    while not progress.stopped:
        alpha, beta = max(-BOUNDLESS, guess - below), min(BOUNDLESS, guess + above)
        score = try_first_moves(w, depth, alpha, beta)
        if score <= alpha:
            below *= below // 8
        elif score >= beta:
            above *= above // 8
        else:
            break
        below, above = min(below, 2 * BOUNDLESS), min(above, 2 * BOUNDLESS)
    drop_trial(w)
    return not progress.stopped


@inline
def is_settled(w: World, depth: int) -> bool:
    return is_final(Search(w).score, depth)


@kernel
def best_action(w: World, key: int, budget: int, whim: int) -> int:
    """Return the best action found within the budget, which may end before every first move has been tried."""
    forget(w)
    finishes = Board(w).alternates and budget >= Levels(w).finishing_budget
    open_search(w, key, budget + FIRST_LOOK if finishes else budget, whim)
    for depth in range(1, MAX_DEPTH if Search(w).choices > 1 else 0):
        if not deepen(w, depth) or is_settled(w, depth):
            break
        Search(w).budget = budget
    close_search(w)
    return Search(w).best
