"""Principal-variation search, played through the real systems.

Turns need not alternate: a score is negated only when the other side decides next. Every score is the decider's.
With four sides, the other three are taken to be one.
"""

from rogueboard.ecs.chance import Chance, reseed_rules
from rogueboard.ecs.driver import Flow, Frame, Offer, Offers, advance, decide, decider
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import mix, prefetch, rows
from rogueboard.ecs.snapshots import begin_trial, drop_trial, retry
from rogueboard.ecs.world import World
from rogueboard.systems.ai.biases import correction, note_error
from rogueboard.systems.ai.components import MAX_PLY, BestLine, Halt, Levels, Memo, Ply, Rating, Search
from rogueboard.systems.ai.ordering import (
    AT_LEAST,
    AT_MOST,
    EXACT,
    KILLER,
    MERIT_OF_A_CENTIPAWN,
    UNGUESSED,
    UNJUDGED,
    UNRATED,
    from_here,
    is_known,
    is_loud,
    keep_checks,
    list_rated,
    memo_row,
    memorise,
    rate_quiet,
    reward,
    tag,
    take_next,
)
from rogueboard.systems.ai.pruning import (
    HOPELESS,
    SAFE_LEAD,
    SHALLOW,
    WINDFALL,
    has_tried_enough,
    is_improving,
    is_safely_ahead,
    may_pass,
    reduction,
)
from rogueboard.systems.ai.scores import BOUNDLESS, DECISIVE, FINE_POINTS, WIN, judge, opinion
from rogueboard.systems.board.actions import LOSES, PASS, WINS, target_of
from rogueboard.systems.board.components import STAKE, Army, Board, Match, Tile, Unit
from rogueboard.systems.board.hooks import chances, evaluate, is_calm, promise, refine
from rogueboard.systems.board.turn import is_a_turn
from rogueboard.systems.board.units import position_key

QUIET_DEPTH = -8  # Below depth 0 only captures are tried, and below this nothing is.
QUIET_DEPTH_OF_FOUR = -4  # Four armies have too many captures to play them all out.

SINGULAR_DEPTH, SINGULAR_MARGIN, CLEARLY = 6, 2, 25
ASIDE_BREADTH = 3
MOST_LATER_GAIN = 60  # Among four, less than taking a knight at once is worth
ELIMINATED, PLY_SURVIVED = -1_000_000, 100  # The score of a side that is out while others play on
LONE_BREADTH = 7  # The actions tried where nobody answers them, as no line is ever refuted there


@inline
def question_key(w: World) -> int:
    frame = Frame(w, Flow(w).depth - 1)
    # Enemies' warnings and waves make the same board another position on another turn.
    clock = 0 if Board(w).alternates else Match(w).turn + 1
    return position_key(w, Match(w).side) ^ (
        0 if is_a_turn(w) and not clock else mix(frame.task << 32 | frame.a, clock)
    )


@inline
def sample(w: World, action: int, depth: int, alpha: int, beta: int, ply: int) -> int:
    """Play the action and score what follows, for whoever played it. The caller must `retry`."""
    side, progress, idle = decider(w), Search(w), action == PASS and not Match(w).aside
    progress.nodes += 1
    progress.stopped |= progress.nodes > progress.budget or Halt(w).now
    Ply(w, ply - 1).played = tag(action)
    Ply(w, ply + 1).killer = Ply(w, ply + 1).older_killer = 0
    decide(w, action)
    if Board(w).alternates:
        prefetch(w, Memo, memo_row(w, position_key(w, 1 - side)))  # The likeliest next position
    advance(w)
    Ply(w, ply).length = 0
    if Flow(w).over:
        return judge(w, progress.side, ply) * (1 if side == progress.side else -1)
    if Match(w).drawn and not idle and is_a_turn(w):
        return 0
    if (decider(w) == progress.side) == (side == progress.side):
        return search(w, depth, alpha, beta, ply)
    return -search(w, depth, -beta, -alpha, ply)


@kernel
def follow(w: World, action: int, depth: int, alpha: int, beta: int, ply: int) -> int:
    """The action's score. Where the rules roll dice it is the median of three tries, so no plan rests on luck."""
    rolls, top, low, high = Chance(w).rolls, Offers(w).count, BOUNDLESS, -BOUNDLESS
    for attempt in range(3):
        if attempt:
            reseed_rules(w, mix(Chance(w).rules, attempt))
        score = sample(w, action, depth - (attempt > 0 and depth > 1), alpha, beta, ply)
        certain = attempt == 0 and (Chance(w).rolls == rolls or depth < 0)
        retry(w)
        Offers(w).count = top
        if certain or attempt == 2:
            return score if certain else max(low, min(high, score))
        low, high = min(low, score), max(high, score)
        if attempt and (high <= alpha or low >= beta):
            break
    return high if high <= alpha else low


@inline
def extend_line(w: World, ply: int, action: int) -> None:
    length = Ply(w, ply + 1).length
    BestLine(w, ply * MAX_PLY).action, Ply(w, ply).length = action, length + 1
    for place in range(length):
        BestLine(w, ply * MAX_PLY + place + 1).action = BestLine(w, (ply + 1) * MAX_PLY + place).action


@kernel
def quieten(w: World, depth: int, alpha: int, beta: int, ply: int, standing: int) -> int:
    """Play out the sound captures. The decider may stand pat instead, unless it is in check or owes a move."""
    side, forced, best = decider(w), standing == -BOUNDLESS, standing
    first, trying = Offers(w).count, False
    end = list_rated(w, side, 0, ply, not forced)
    for row in range(first, end):
        action, guess = take_next(w, row, end), Rating(w, row).promise
        if not forced and (guess < 0 or standing + guess + WINDFALL <= max(alpha, best)):
            continue
        if forced and best > -DECISIVE and (guess < 0 or not is_loud(w, action)):
            continue
        if not trying:
            trying = True
            begin_trial(w)
        best = max(best, follow(w, action, depth - 1, max(alpha, best), beta, ply + 1))
        if best >= beta or Search(w).stopped:
            break
    if trying:
        drop_trial(w)
    return best


@inline
def aims_at_searcher(w: World, action: int) -> bool:
    victim = Tile(w, target_of(action)).unit
    return victim >= 0 and Unit(w, victim).side == Search(w).side


@kernel
def try_asides(w: World, depth: int, alpha: int, beta: int, ply: int) -> int:
    """A small decision costs no depth, and only its promising answers are tried, unless the game hangs on it.

    So is a rival's turn among four, where it either does nothing or makes a sound capture from the searching side.
    """
    side, first, best, tried = decider(w), Offers(w).count, -BOUNDLESS, 0
    begin_trial(w)
    if not Match(w).aside:
        best = follow(w, PASS, depth, alpha, beta, ply + 1)
    only_captures = not Match(w).aside and best > -DECISIVE
    end = list_rated(w, side, 0, ply, only_captures) if best < beta else first
    for row in range(first, end):
        action = Offer(w, row).action
        Rating(w, row).order = -1 if only_captures and not aims_at_searcher(w, action) else promise(w, action)
    for row in range(first, end):
        action = take_next(w, row, end)
        if best > -DECISIVE and action != PASS and (tried >= ASIDE_BREADTH >> (depth <= 0) or Rating(w, row).order < 0):
            continue
        best, tried = max(best, follow(w, action, depth - (depth <= 0), max(alpha, best), beta, ply + 1)), tried + 1
        if best >= beta or Search(w).stopped:
            break
    drop_trial(w)
    return best


@inline
def undiscounted(score: int, static_eval: int) -> int:
    """Return the least score that `discount_gains` turns into this one or more."""
    if score <= static_eval or score >= DECISIVE:
        return score
    return DECISIVE if score > static_eval + MOST_LATER_GAIN else 2 * score - static_eval


@kernel
def discount_gains(w: World, depth: int, alpha: int, beta: int, ply: int) -> int:
    """Return the score of a later turn among four, in which a gain counts half, up to MOST_LATER_GAIN.

    The rivals have been taken to leave their pieces standing, so without this any capture could safely wait.
    """
    static_eval = opinion(w, Search(w).side, -BOUNDLESS, BOUNDLESS)
    Ply(w, ply).discounted = True
    score = search(w, depth, undiscounted(alpha + 1, static_eval) - 1, undiscounted(beta, static_eval), ply)
    Ply(w, ply).discounted = False
    if static_eval < score < DECISIVE:
        return static_eval + min(MOST_LATER_GAIN, (score - static_eval) // 2)
    return score


@kernel
def weigh_gamble(w: World, depth: int, alpha: int, beta: int, ply: int) -> int:
    """The mean of its two ends, by their odds. The likelier is tried first, and may leave the other no say."""
    odds = chances(w)
    first, second, share = (WINS, LOSES, odds) if odds >= 500 else (LOSES, WINS, 1000 - odds)
    par = Search(w).par * (1 if decider(w) == Search(w).side else -1)
    least, most = par - STAKE, par + STAKE
    begin_trial(w)
    total = max(least, min(most, follow(w, first, depth - (depth <= 0), least, most, ply + 1))) * share
    if share < 1000:
        low, high = (1000 * alpha - total) // (1000 - share), (1000 * beta - total) // (1000 - share) + 1
        other = low if low >= most else high
        if low < most and high > least:
            other = follow(w, second, depth - 1, max(low, least), min(high, most), ply + 1)
        total += max(least, min(most, other)) * (1000 - share)
    drop_trial(w)
    Ply(w, ply).length = 0
    return total // 1000


@kernel
def try_actions(w: World, depth: int, alpha: int, beta: int, ply: int, hint: int, more: int) -> int:
    """The hinted action gets `more` plies, or is left out if that is negative. The best is left in the Ply."""
    side, first, two_sided = decider(w), Offers(w).count, Board(w).alternates
    end = list_rated(w, side, hint, ply, False)
    principal, calm, thinned = beta - alpha > 1, two_sided and not Match(w).check, False
    doubt = -1 if principal else ply > 1 and not is_improving(w, ply)
    best, chosen, tried, excluded = -BOUNDLESS, 0, 0, hint if more < 0 else 0
    for row in range(first, end if two_sided else min(end, first + LONE_BREADTH)):
        prunes = calm and not principal and best > -DECISIVE and depth <= SHALLOW
        enough = prunes and not thinned and has_tried_enough(w, ply, depth, tried, alpha)
        action = take_next(w, row, end) if row < end else 0
        if action and enough and Rating(w, row).order < KILLER:
            end, thinned = keep_checks(w, row, end) if depth > 1 else row, True
            action = take_next(w, row, end) if row < end else 0
        if not action:
            break
        if Rating(w, row).order == UNRATED:
            rate_quiet(w, row, end, side, ply)
            action = take_next(w, row, end)
        while Rating(w, row).promise == UNGUESSED:  # Only a move that is about to be tried is worth the guess.
            rating = Rating(w, row)
            rating.promise = promise(w, action)
            if rating.promise < 0:
                rating.order += MERIT_OF_A_CENTIPAWN * rating.promise
                action = take_next(w, row, end)
        guess, order = Rating(w, row).promise, Rating(w, row).order
        quiet = not is_loud(w, action)
        if (prunes and guess < -HOPELESS * depth) or tag(action) == excluded:
            continue
        score = alpha + 1
        if tried:
            late = calm and depth > 2 and tried > 1 and guess <= 0
            less = reduction(depth, tried + 1, order if quiet else 0, doubt) if late else 0
            if less:
                score = follow(w, action, depth - 1 - less, alpha, alpha + 1, ply + 1)
            if score > alpha and principal and two_sided:
                score = follow(w, action, depth - 1, alpha, alpha + 1, ply + 1)
        if score > alpha:
            score = follow(w, action, depth - 1 + more * (tag(action) == hint), alpha, beta, ply + 1)
        if Search(w).stopped:
            return 0
        tried, best = tried + 1, max(best, score)
        if score > alpha:
            alpha, chosen = score, action
            if principal:
                extend_line(w, ply, action)
            if score >= beta:
                if quiet and two_sided:
                    reward(w, first, row, side, depth, ply)
                break
    Ply(w, ply).chosen = chosen
    return best


@inline
def is_leaf(w: World, depth: int, least_depth: int, ply: int) -> bool:
    crowded = Offers(w).count + Levels(w).headroom > rows(w, Offer)
    return Search(w).stopped or crowded or ply >= MAX_PLY - 1 or depth <= least_depth


@inline
def leaf_score(w: World, side: int, alpha: int, beta: int) -> int:
    searcher = Search(w).side
    return opinion(w, side, alpha, beta) if side == searcher else -opinion(w, searcher, -beta, -alpha)


@kernel
def search_among_four(w: World, depth: int, alpha: int, beta: int, ply: int) -> int:
    """Return the position's score in a game of four. The searching side's own turns go back to `search`."""
    side, searcher = decider(w), Search(w).side
    if Army(w, searcher).royals_lost > 0:
        # The later the better, since the rivals may well not combine as the search fears.
        return (ELIMINATED + PLY_SURVIVED * ply) * (1 if side == searcher else -1)
    if is_leaf(w, depth, QUIET_DEPTH_OF_FOUR, ply):
        return leaf_score(w, side, alpha, beta)
    if Match(w).gamble:
        return weigh_gamble(w, depth, alpha, beta, ply)
    if Match(w).aside or side != searcher:
        return try_asides(w, depth, alpha, beta, ply)
    return discount_gains(w, depth, alpha, beta, ply)


@kernel
def search(w: World, depth: int, alpha: int, beta: int, ply: int) -> int:
    side, progress, two_sided = decider(w), Search(w), Board(w).alternates
    progress.deepest = max(progress.deepest, ply)
    if Board(w).sides > 2 and not Ply(w, ply).discounted:
        return search_among_four(w, depth, alpha, beta, ply)
    if is_leaf(w, depth, QUIET_DEPTH if two_sided else 0, ply):
        return leaf_score(w, side, alpha, beta)
    if Match(w).gamble:
        return weigh_gamble(w, depth, alpha, beta, ply)
    if Match(w).aside:
        return try_asides(w, depth, alpha, beta, ply)
    if WIN - ply <= alpha or ply - WIN >= beta:
        return alpha if WIN - ply <= alpha else beta  # A quicker win is known.

    depth += Match(w).check and depth >= 0
    key, principal = question_key(w), beta - alpha > 1
    hint, known, bound, known_depth, judged = 0, 0, 0, 0, UNJUDGED
    if is_known(w, key):
        memo = Memo(w, memo_row(w, key))
        hint, known, judged = memo.hint, from_here(memo.score, -ply), memo.standing
        bound, known_depth = memo.bound, memo.depth
        if not principal and memo.depth >= depth and memo.bound & (AT_LEAST if known >= beta else AT_MOST):
            return known

    free, standing = two_sided and not Match(w).check and is_a_turn(w), -BOUNDLESS
    if free and judged == UNJUDGED:
        standing, margin = evaluate(w, side), FINE_POINTS + SAFE_LEAD * max(0, depth)
        if alpha - margin < standing < beta + margin:
            standing += refine(w, side)
            judged = 2 * standing + is_calm(w, side) if abs(2 * standing) < -UNJUDGED - 2 else UNJUDGED
        standing = max(1 - DECISIVE, min(DECISIVE - 1, standing))
    elif free:
        standing = judged >> 1
    standing += correction(w, side, ply) if free else 0
    Ply(w, ply).standing = standing if free else Ply(w, max(0, ply - 2)).standing
    if free and bound & (AT_LEAST if known > standing else AT_MOST) and abs(known) < DECISIVE:
        standing = known

    if depth <= 0:
        score = standing if standing >= beta or judged & 1 else quieten(w, depth, alpha, beta, ply, standing)
        if not (known_depth or progress.stopped):
            memorise(w, key, from_here(score, ply), AT_LEAST if score >= beta else AT_MOST, 0, 0, judged)
        return score

    may_prune = free and not principal and standing >= beta and abs(beta) < DECISIVE
    if may_prune and is_safely_ahead(w, ply, depth, standing - beta):
        if not bound:
            memorise(w, key, 0, 0, 0, 0, judged)
        return (standing + beta) >> 1
    begin_trial(w)
    score, more = -BOUNDLESS, 0
    if may_prune and depth > 1 and may_pass(w, side, ply):
        Ply(w, ply).passed = True
        less = 4 + depth // 3 + min(2, (standing - beta) // 200)
        score = follow(w, PASS, max(0, depth - less), alpha, beta, ply + 1)
        Ply(w, ply).passed = False
    trusted = hint != 0 and known_depth >= depth - 3 and bound & AT_LEAST != 0 and abs(known) < DECISIVE
    if score < beta and two_sided and depth >= SINGULAR_DEPTH and trusted:
        # If every other action falls well short, this one deserves a closer look; if another holds too, nothing does.
        bar = known - SINGULAR_MARGIN * depth
        rival = try_actions(w, (depth - 1) >> 1, bar - 1, bar, ply, hint, -1)
        score = bar if rival >= bar and not principal else score
        more = (rival < bar) + (rival < bar - CLEARLY and not principal and ply < 2 * depth)
    if score >= beta:
        score = beta if score >= DECISIVE else score
    else:
        depth -= two_sided and depth > 3 and not hint
        score = try_actions(w, depth, alpha, beta, ply, hint, more)
        chosen = Ply(w, ply).chosen
        error = score - Ply(w, ply).standing
        telling = error > 0 if score >= beta else error < 0 or chosen != 0  # A bound tells only on one side.
        if free and telling and abs(score) < DECISIVE and not (chosen and is_loud(w, chosen)):
            note_error(w, side, ply, depth, error)
        if not progress.stopped:
            memorise(
                w,
                key,
                from_here(score, ply),
                AT_LEAST if score >= beta else EXACT if chosen else AT_MOST,
                depth,
                chosen,
                judged,
            )
    drop_trial(w)
    return score
