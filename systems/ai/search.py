"""Principal variation search (PVS, a negamax alpha-beta search), which makes moves through the game's own systems.

Turns need not alternate: a score is negated only when the other side decides next. Every score is from the view of the
deciding side. With four sides, the other three are treated as one opponent.
"""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import hash_mix, prefetch, rows
from rogueboard.ecs.rng import RngState, reseed_rules
from rogueboard.ecs.scheduler import (
    ActionGen,
    ActionList,
    SchedulerState,
    advance,
    apply_action,
    deciding_side,
)
from rogueboard.ecs.snapshots import begin_speculation, pop_speculation, rollback
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import (
    MAX_PLY,
    MoveScore,
    PVTable,
    SearchInfo,
    SearchLimits,
    SearchStack,
    StopFlag,
    TTEntry,
)
from rogueboard.systems.ai.correction_history import correction_value, update_correction_history
from rogueboard.systems.ai.move_ordering import (
    ESTIMATE_NONE,
    HISTORY_PER_CENTIPAWN,
    KILLER,
    UNSCORED_QUIET,
    generate_scored_moves,
    is_noisy,
    keep_checks,
    move_id,
    pick_next_move,
    score_quiets,
    update_quiet_stats,
)
from rogueboard.systems.ai.pruning import (
    DELTA_MARGIN,
    FUTILITY_MARGIN,
    MAX_PRUNING_DEPTH,
    REVERSE_FUTILITY_MARGIN,
    is_improving,
    late_move_prunes,
    late_move_reduction,
    null_move_allowed,
    reverse_futility_prunes,
)
from rogueboard.systems.ai.scores import (
    LAZY_EVAL_MARGIN,
    VALUE_DECISIVE,
    VALUE_INFINITE,
    VALUE_MATE,
    lazy_evaluate,
    leaf_value,
)
from rogueboard.systems.ai.transposition import (
    BOUND_EXACT,
    BOUND_LOWER,
    BOUND_UPPER,
    EVAL_NONE,
    adjust_mate_score,
    tt_index,
    tt_key,
    tt_probe,
    tt_store,
)
from rogueboard.systems.board.actions import CHANCE_LOSS, CHANCE_WIN, PASS, target_of
from rogueboard.systems.board.components import GAME_VALUE, Army, Board, GameState, Tile, Unit
from rogueboard.systems.board.hooks import evaluate, evaluate_positional, is_quiet, move_order_score, win_probability
from rogueboard.systems.board.turn import is_ordinary_turn
from rogueboard.systems.board.units import position_key

MIN_QUIESCENCE_DEPTH = -8  # Below depth 0 only captures are tried, and below this nothing is.
MIN_QUIESCENCE_DEPTH_FOUR_PLAYER = -4  # Four armies have too many captures to play them all out.

SINGULAR_DEPTH, SINGULAR_MARGIN, DOUBLE_EXTENSION_MARGIN = 6, 2, 25
SUB_DECISION_MOVES = 3
MAX_DEFERRED_GAIN = 60  # With four sides; less than taking a knight at once is worth
VALUE_ELIMINATED, SURVIVAL_BONUS = -1_000_000, 100  # For a side that is out while others play on
SOLO_MOVES = 7  # The actions tried at a node without an opponent, where no cutoff ever happens


@inline
def make_and_search(w: World, action: int, depth: int, alpha: int, beta: int, ply: int) -> int:
    """Play the action, and return the score of what follows for the side that played it. The caller must `rollback`."""
    side, info, null_move = deciding_side(w), SearchInfo(w), action == PASS and not GameState(w).sub_decision
    info.nodes += 1
    info.stopped |= info.nodes > info.budget or StopFlag(w).now
    SearchStack(w, ply - 1).current_move = move_id(action)
    SearchStack(w, ply + 1).killer = SearchStack(w, ply + 1).older_killer = 0
    apply_action(w, action)
    if Board(w).has_opponent:
        prefetch(w, TTEntry, tt_index(w, position_key(w, 1 - side)))  # The likeliest next position
    advance(w)
    SearchStack(w, ply).pv_length = 0
    if SchedulerState(w).over:
        value = leaf_value(w, info.side, ply)
        return value if side == info.side else -value
    if GameState(w).drawn and not null_move and is_ordinary_turn(w):
        return 0
    if (deciding_side(w) == info.side) == (side == info.side):
        return search(w, depth, alpha, beta, ply)
    return -search(w, depth, -beta, -alpha, ply)


@kernel
def search_child(w: World, action: int, depth: int, alpha: int, beta: int, ply: int) -> int:
    """Return the action's score, and undo it.

    Where the rules draw random numbers it is the median of three samples, so that no plan rests on luck.
    """
    rolls, top, low, high = RngState(w).rolls, ActionGen(w).count, VALUE_INFINITE, -VALUE_INFINITE
    for attempt in range(3):
        if attempt:
            reseed_rules(w, hash_mix(RngState(w).rules, attempt))
        sample_depth = depth - 1 if attempt > 0 and depth > 1 else depth
        score = make_and_search(w, action, sample_depth, alpha, beta, ply)
        deterministic = attempt == 0 and (RngState(w).rolls == rolls or depth < 0)
        rollback(w)
        ActionGen(w).count = top
        if deterministic or attempt == 2:
            return score if deterministic else max(low, min(high, score))
        low, high = min(low, score), max(high, score)
        if attempt and (high <= alpha or low >= beta):
            break
    return high if high <= alpha else low


@inline
def update_pv(w: World, ply: int, action: int) -> None:
    """Make the principal variation at `ply` the action followed by the variation of the next ply."""
    length = SearchStack(w, ply + 1).pv_length
    PVTable(w, ply * MAX_PLY).action, SearchStack(w, ply).pv_length = action, length + 1
    for place in range(length):
        PVTable(w, ply * MAX_PLY + place + 1).action = PVTable(w, (ply + 1) * MAX_PLY + place).action


@kernel
def quiescence(w: World, depth: int, alpha: int, beta: int, ply: int, static_eval: int) -> int:
    """Return the score once the good captures have been played out.

    The side may stand pat on `static_eval`, unless that is -VALUE_INFINITE because it is in check or must move.
    """
    side, forced, best = deciding_side(w), static_eval == -VALUE_INFINITE, static_eval
    first, speculating = ActionGen(w).count, False
    end = generate_scored_moves(w, side, 0, ply, not forced)
    for row in range(first, end):
        action, estimate = pick_next_move(w, row, end), MoveScore(w, row).estimate
        if not forced and (estimate < 0 or static_eval + estimate + DELTA_MARGIN <= max(alpha, best)):
            continue
        if forced and best > -VALUE_DECISIVE and (estimate < 0 or not is_noisy(w, action)):
            continue
        if not speculating:
            speculating = True
            begin_speculation(w)
        best = max(best, search_child(w, action, depth - 1, max(alpha, best), beta, ply + 1))
        if best >= beta or SearchInfo(w).stopped:
            break
    if speculating:
        pop_speculation(w)
    return best


@inline
def attacks_root_side(w: World, action: int) -> bool:
    """Return whether the action's target holds a unit of the side that the search is for."""
    victim = Tile(w, target_of(action)).unit
    return victim >= 0 and Unit(w, victim).side == SearchInfo(w).side


@kernel
def search_sub_decision(w: World, depth: int, alpha: int, beta: int, ply: int) -> int:
    """Return the score of a sub-decision. It costs no depth, and only its best few actions are tried unless they lose.

    An opponent's turn in a game of four is searched the same way: it passes, or makes a good capture from the root
    side.
    """
    side, first, best, tried = deciding_side(w), ActionGen(w).count, -VALUE_INFINITE, 0
    begin_speculation(w)
    if not GameState(w).sub_decision:
        best = search_child(w, PASS, depth, alpha, beta, ply + 1)
    max_tried = SUB_DECISION_MOVES if depth > 0 else SUB_DECISION_MOVES // 2
    child_depth = depth if depth > 0 else depth - 1
    only_captures = not GameState(w).sub_decision and best > -VALUE_DECISIVE
    end = generate_scored_moves(w, side, 0, ply, only_captures) if best < beta else first
    for row in range(first, end):
        action = ActionList(w, row).action
        MoveScore(w, row).order = (
            -1 if only_captures and not attacks_root_side(w, action) else move_order_score(w, action)
        )
    for row in range(first, end):
        action = pick_next_move(w, row, end)
        if best > -VALUE_DECISIVE and action != PASS and (tried >= max_tried or MoveScore(w, row).order < 0):
            continue
        best = max(best, search_child(w, action, child_depth, max(alpha, best), beta, ply + 1))
        tried += 1
        if best >= beta or SearchInfo(w).stopped:
            break
    pop_speculation(w)
    return best


@inline
def undiscounted(score: int, static_eval: int) -> int:
    """Return the least score that `discount_gains` turns into this one or more."""
    if score <= static_eval or score >= VALUE_DECISIVE:
        return score
    return VALUE_DECISIVE if score > static_eval + MAX_DEFERRED_GAIN else 2 * score - static_eval


@kernel
def discount_gains(w: World, depth: int, alpha: int, beta: int, ply: int) -> int:
    """Return the score of a later turn in a game of four, where a gain counts half, up to MAX_DEFERRED_GAIN.

    The search assumes that opponents leave their pieces standing, so without this any capture could safely wait.
    """
    static_eval = lazy_evaluate(w, SearchInfo(w).side, -VALUE_INFINITE, VALUE_INFINITE)
    SearchStack(w, ply).discounted = True
    score = search(w, depth, undiscounted(alpha + 1, static_eval) - 1, undiscounted(beta, static_eval), ply)
    SearchStack(w, ply).discounted = False
    if static_eval < score < VALUE_DECISIVE:
        return static_eval + min(MAX_DEFERRED_GAIN, (score - static_eval) // 2)
    return score


@kernel
def search_chance_node(w: World, depth: int, alpha: int, beta: int, ply: int) -> int:
    """Return the expected score of a duel's two outcomes.

    The likelier is searched first, and the other is skipped if it cannot bring the mean inside the window.
    """
    permille = win_probability(w)
    first, second, share = (
        (CHANCE_WIN, CHANCE_LOSS, permille) if permille >= 500 else (CHANCE_LOSS, CHANCE_WIN, 1000 - permille)
    )
    baseline = SearchInfo(w).chance_baseline * (1 if deciding_side(w) == SearchInfo(w).side else -1)
    least, most = baseline - GAME_VALUE, baseline + GAME_VALUE
    begin_speculation(w)
    first_score = search_child(w, first, depth if depth > 0 else depth - 1, least, most, ply + 1)
    total = max(least, min(most, first_score)) * share
    if share < 1000:
        low, high = (1000 * alpha - total) // (1000 - share), (1000 * beta - total) // (1000 - share) + 1
        other = low if low >= most else high
        if low < most and high > least:
            other = search_child(w, second, depth - 1, max(low, least), min(high, most), ply + 1)
        total += max(least, min(most, other)) * (1000 - share)
    pop_speculation(w)
    SearchStack(w, ply).pv_length = 0
    return total // 1000


@kernel
def search_moves(w: World, depth: int, alpha: int, beta: int, ply: int, tt_move: int, extension: int) -> int:
    """Search a node's moves and return the best score. The best move is left in `SearchStack`.

    `tt_move` is extended by `extension` plies, or excluded if that is negative.
    """
    side, first, two_sided = deciding_side(w), ActionGen(w).count, Board(w).has_opponent
    end = generate_scored_moves(w, side, tt_move, ply, False)
    pv_node, quiets_pruned = beta - alpha > 1, False
    can_prune_quiets = two_sided and not GameState(w).check
    lmr_adjustment = -1 if pv_node else int(ply > 1 and not is_improving(w, ply))
    best, best_move, tried, excluded = -VALUE_INFINITE, 0, 0, tt_move if extension < 0 else 0
    for row in range(first, end if two_sided else min(end, first + SOLO_MOVES)):
        prunes = can_prune_quiets and not pv_node and best > -VALUE_DECISIVE and depth <= MAX_PRUNING_DEPTH
        skip_quiets = prunes and not quiets_pruned and late_move_prunes(w, ply, depth, tried, alpha)
        action = pick_next_move(w, row, end) if row < end else 0
        if action and skip_quiets and MoveScore(w, row).order < KILLER:
            end = keep_checks(w, row, end) if depth > 1 else row
            quiets_pruned = True
            action = pick_next_move(w, row, end) if row < end else 0
        if not action:
            break
        if MoveScore(w, row).order == UNSCORED_QUIET:
            score_quiets(w, row, end, side, ply)
            action = pick_next_move(w, row, end)
        # An estimate is costly, so it is made only for the move that is about to be tried.
        while MoveScore(w, row).estimate == ESTIMATE_NONE:
            move_score = MoveScore(w, row)
            move_score.estimate = move_order_score(w, action)
            if move_score.estimate < 0:
                move_score.order += HISTORY_PER_CENTIPAWN * move_score.estimate
                action = pick_next_move(w, row, end)
        estimate, order = MoveScore(w, row).estimate, MoveScore(w, row).order
        quiet = not is_noisy(w, action)
        if (prunes and estimate < -FUTILITY_MARGIN * depth) or move_id(action) == excluded:
            continue
        score = alpha + 1
        if tried:
            late = can_prune_quiets and depth > 2 and tried > 1 and estimate <= 0
            reduction = late_move_reduction(depth, tried + 1, order if quiet else 0, lmr_adjustment) if late else 0
            if reduction:
                score = search_child(w, action, depth - 1 - reduction, alpha, alpha + 1, ply + 1)
            if score > alpha and pv_node and two_sided:
                score = search_child(w, action, depth - 1, alpha, alpha + 1, ply + 1)
        if score > alpha:
            extra_depth = extension if move_id(action) == tt_move else 0
            score = search_child(w, action, depth - 1 + extra_depth, alpha, beta, ply + 1)
        if SearchInfo(w).stopped:
            return 0
        tried, best = tried + 1, max(best, score)
        if score > alpha:
            alpha, best_move = score, action
            if pv_node:
                update_pv(w, ply, action)
            if score >= beta:
                if quiet and two_sided:
                    update_quiet_stats(w, first, row, side, depth, ply)
                break
    SearchStack(w, ply).best_move = best_move
    return best


@inline
def is_leaf(w: World, depth: int, least_depth: int, ply: int) -> bool:
    """Return whether the search must end here: it is stopped, out of room, or at its depth limit."""
    crowded = ActionGen(w).count + SearchLimits(w).headroom > rows(w, ActionList)
    return SearchInfo(w).stopped or crowded or ply >= MAX_PLY - 1 or depth <= least_depth


@inline
def leaf_score(w: World, side: int, alpha: int, beta: int) -> int:
    """Return the root side's static evaluation, from the view of `side`."""
    root_side = SearchInfo(w).side
    return lazy_evaluate(w, side, alpha, beta) if side == root_side else -lazy_evaluate(w, root_side, -beta, -alpha)


@kernel
def search_among_four(w: World, depth: int, alpha: int, beta: int, ply: int) -> int:
    """Return the position's score in a game of four. The root side's own turns go back to `search`."""
    side, root_side = deciding_side(w), SearchInfo(w).side
    if Army(w, root_side).royals_lost > 0:
        # The later the better, since the opponents may not combine as the search assumes.
        value = VALUE_ELIMINATED + SURVIVAL_BONUS * ply
        return value if side == root_side else -value
    if is_leaf(w, depth, MIN_QUIESCENCE_DEPTH_FOUR_PLAYER, ply):
        return leaf_score(w, side, alpha, beta)
    if GameState(w).chance_node:
        return search_chance_node(w, depth, alpha, beta, ply)
    if GameState(w).sub_decision or side != root_side:
        return search_sub_decision(w, depth, alpha, beta, ply)
    return discount_gains(w, depth, alpha, beta, ply)


@kernel
def search(w: World, depth: int, alpha: int, beta: int, ply: int) -> int:
    """Return the position's score for the deciding side. A score outside (alpha, beta) is only a bound."""
    side, info, two_sided = deciding_side(w), SearchInfo(w), Board(w).has_opponent
    info.sel_depth = max(info.sel_depth, ply)
    if Board(w).sides > 2 and not SearchStack(w, ply).discounted:
        return search_among_four(w, depth, alpha, beta, ply)
    if is_leaf(w, depth, MIN_QUIESCENCE_DEPTH if two_sided else 0, ply):
        return leaf_score(w, side, alpha, beta)
    if GameState(w).chance_node:
        return search_chance_node(w, depth, alpha, beta, ply)
    if GameState(w).sub_decision:
        return search_sub_decision(w, depth, alpha, beta, ply)
    if VALUE_MATE - ply <= alpha or ply - VALUE_MATE >= beta:
        return alpha if VALUE_MATE - ply <= alpha else beta  # Mate distance pruning

    if GameState(w).check and depth >= 0:
        depth += 1  # Check extension

    # Transposition table lookup
    key, pv_node = tt_key(w), beta - alpha > 1
    tt_move, tt_value, tt_bound, tt_depth, tt_eval = 0, 0, 0, 0, EVAL_NONE
    if tt_probe(w, key):
        tt_entry = TTEntry(w, tt_index(w, key))
        tt_move, tt_value, tt_eval = tt_entry.tt_move, adjust_mate_score(tt_entry.score, -ply), tt_entry.static_eval
        tt_bound, tt_depth = tt_entry.bound, tt_entry.depth
        if (
            not pv_node
            and tt_entry.depth >= depth
            and tt_entry.bound & (BOUND_LOWER if tt_value >= beta else BOUND_UPPER)
        ):
            return tt_value

    # Static evaluation. `tt_eval` is packed as in `TTEntry.static_eval`.
    can_stand_pat, static_eval = two_sided and not GameState(w).check and is_ordinary_turn(w), -VALUE_INFINITE
    if can_stand_pat and tt_eval == EVAL_NONE:
        static_eval, margin = evaluate(w, side), LAZY_EVAL_MARGIN + REVERSE_FUTILITY_MARGIN * max(0, depth)
        if alpha - margin < static_eval < beta + margin:
            static_eval += evaluate_positional(w, side)
            tt_eval = 2 * static_eval + is_quiet(w, side) if abs(2 * static_eval) < -EVAL_NONE - 2 else EVAL_NONE
        static_eval = max(1 - VALUE_DECISIVE, min(VALUE_DECISIVE - 1, static_eval))
    elif can_stand_pat:
        static_eval = tt_eval >> 1
    static_eval += correction_value(w, side, ply) if can_stand_pat else 0
    SearchStack(w, ply).static_eval = static_eval if can_stand_pat else SearchStack(w, max(0, ply - 2)).static_eval
    if (
        can_stand_pat
        and tt_bound & (BOUND_LOWER if tt_value > static_eval else BOUND_UPPER)
        and abs(tt_value) < VALUE_DECISIVE
    ):
        static_eval = tt_value

    if depth <= 0:
        if static_eval >= beta or tt_eval & 1:
            score = static_eval
        else:
            score = quiescence(w, depth, alpha, beta, ply, static_eval)
        if not (tt_depth or info.stopped):
            bound = BOUND_LOWER if score >= beta else BOUND_UPPER
            tt_store(w, key, adjust_mate_score(score, ply), bound, 0, 0, tt_eval)
        return score

    # Reverse futility pruning, then null move pruning
    may_prune = can_stand_pat and not pv_node and static_eval >= beta and abs(beta) < VALUE_DECISIVE
    if may_prune and reverse_futility_prunes(w, ply, depth, static_eval - beta):
        if not tt_bound:
            tt_store(w, key, 0, 0, 0, 0, tt_eval)
        return (static_eval + beta) >> 1
    begin_speculation(w)
    score, extension = -VALUE_INFINITE, 0
    if may_prune and depth > 1 and null_move_allowed(w, side, ply):
        SearchStack(w, ply).null_move = True
        reduction = 4 + depth // 3 + min(2, (static_eval - beta) // 200)
        score = search_child(w, PASS, max(0, depth - reduction), alpha, beta, ply + 1)
        SearchStack(w, ply).null_move = False
    tt_move_trusted = (
        tt_move != 0 and tt_depth >= depth - 3 and tt_bound & BOUND_LOWER != 0 and abs(tt_value) < VALUE_DECISIVE
    )
    if score < beta and two_sided and depth >= SINGULAR_DEPTH and tt_move_trusted:
        # Singular extension: extend the move if all others fall well short. If another holds too, cut off.
        singular_beta = tt_value - SINGULAR_MARGIN * depth
        others_best = search_moves(w, (depth - 1) >> 1, singular_beta - 1, singular_beta, ply, tt_move, -1)
        score = singular_beta if others_best >= singular_beta and not pv_node else score
        if others_best < singular_beta - DOUBLE_EXTENSION_MARGIN and not pv_node and ply < 2 * depth:
            extension = 2
        elif others_best < singular_beta:
            extension = 1
    if score >= beta:
        score = beta if score >= VALUE_DECISIVE else score
    else:
        if two_sided and depth > 3 and not tt_move:
            depth -= 1  # Internal iterative reduction
        score = search_moves(w, depth, alpha, beta, ply, tt_move, extension)
        best_move = SearchStack(w, ply).best_move
        error = score - SearchStack(w, ply).static_eval
        # A score that is only a bound shows an error in one direction alone.
        informative = error > 0 if score >= beta else error < 0 or best_move != 0
        if can_stand_pat and informative and abs(score) < VALUE_DECISIVE and not (best_move and is_noisy(w, best_move)):
            update_correction_history(w, side, ply, depth, error)
        if not info.stopped:
            bound = BOUND_LOWER
            if score < beta:
                bound = BOUND_EXACT if best_move else BOUND_UPPER
            tt_store(w, key, adjust_mate_score(score, ply), bound, depth, best_move, tt_eval)
    pop_speculation(w)
    return score
