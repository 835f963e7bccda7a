"""The bots that search: three levels, and a boss, who plays at one of them but errs on schedule."""

from rogueboard.ecs.chance import pick
from rogueboard.ecs.driver import Offer
from rogueboard.ecs.kernels import AnyRule, hook, inline, kernel
from rogueboard.ecs.snapshots import begin_trial, drop_trial
from rogueboard.ecs.world import World
from rogueboard.systems.ai.bots import choose_at_random, restlessness
from rogueboard.systems.ai.components import Levels, Rating, Search
from rogueboard.systems.ai.deepening import FIRST_LOOK, MAX_DEPTH, best_action, close_search, forget, open_search
from rogueboard.systems.ai.ordering import take_next
from rogueboard.systems.ai.scores import BOUNDLESS, WIN
from rogueboard.systems.ai.search import follow
from rogueboard.systems.board.components import Board, Match
from rogueboard.systems.board.turn import black_turn, is_a_turn

OPENING_TURNS, OPENING_WHIM, LATER_WHIM = 12, 40, 4
LEAST_DEPTH_TO_ERR = 2  # Deep enough to see a mate in one
MATED_AT_ONCE = 3 - WIN


@hook(72)
def low_seat(w: World, key: int, side: int, unused: int) -> int:
    return 0


@hook(73)
def medium_seat(w: World, key: int, side: int, unused: int) -> int:
    return 0


@hook(74)
def strong_seat(w: World, key: int, side: int, unused: int) -> int:
    return 0


@hook(75)
def boss_seat(w: World, key: int, side: int, unused: int) -> int:
    return 0


@inline
def play_well(w: World, key: int, budget: int) -> int:
    if Board(w).alternates:
        return best_action(w, key, budget, OPENING_WHIM if Match(w).turn < OPENING_TURNS else LATER_WHIM)
    return best_action(w, key, budget, LATER_WHIM + restlessness(w))


@low_seat.rule()
def play_low(w: World, key: int, side: int, unused: int) -> int:
    return play_well(w, key, Levels(w).low)


@medium_seat.rule()
def play_medium(w: World, key: int, side: int, unused: int) -> int:
    return play_well(w, key, Levels(w).medium)


@strong_seat.rule()
def play_strong(w: World, key: int, side: int, unused: int) -> int:
    return play_well(w, key, Levels(w).strong)


@kernel
def score_every_choice(w: World, budget: int) -> None:
    """Leave each first move's own score in its Rating's `order`, best first."""
    progress = Search(w)
    begin_trial(w)
    for depth in range(LEAST_DEPTH_TO_ERR, MAX_DEPTH):
        for row in range(progress.choices):
            Rating(w, row).promise = follow(w, Offer(w, row).action, depth - 1, -BOUNDLESS, BOUNDLESS, 1)
        for row in range(progress.choices if depth == LEAST_DEPTH_TO_ERR or not progress.stopped else 0):
            Rating(w, row).order = Rating(w, row).promise
        progress.budget = budget
        if progress.nodes > budget or progress.stopped:
            break
    drop_trial(w)
    for row in range(progress.choices):
        take_next(w, row, progress.choices)


@kernel
def bad_action(w: World, key: int, budget: int) -> int:
    """Any move that is worse than the best by the set amount, or else the second best."""
    forget(w)
    open_search(w, key, budget + 10 * FIRST_LOOK, 0)
    score_every_choice(w, budget)
    close_search(w)
    choice, found = int(Search(w).choices > 1 and Rating(w, 1).order > MATED_AT_ONCE), 0
    for row in range(1, Search(w).choices):
        if Levels(w).least_loss <= Rating(w, 0).order - Rating(w, row).order <= Levels(w).most_loss:
            found += 1
            if pick(key, -row, found) == 0:
                choice = row
    return Offer(w, choice).action


@boss_seat.rule()
def play_boss(w: World, key: int, side: int, unused: int) -> int:
    levels = Levels(w)
    if levels.boss == 0:
        return choose_at_random(w, key, side, unused)
    if levels.bad_move_every and black_turn(w) % levels.bad_move_every == 0 and is_a_turn(w):
        return bad_action(w, key, levels.boss)
    return play_well(w, key, levels.boss)


SEARCHERS: dict[str, AnyRule] = {"low": play_low, "medium": play_medium, "strong": play_strong, "boss": play_boss}
