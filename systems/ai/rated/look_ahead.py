"""Searches a rated bot's likeliest actions, and makes those that score badly less likely."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.rng import RngState
from rogueboard.ecs.scheduler import ActionGen
from rogueboard.ecs.snapshots import begin_speculation, pop_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import SearchInfo
from rogueboard.systems.ai.rated.components import Outlook, PolicyCandidate, PolicyEntry
from rogueboard.systems.ai.rated.network import NAT
from rogueboard.systems.ai.rated.strength import candidates_at, mating_nodes_at, mating_trust_at, nodes_at, trust_at
from rogueboard.systems.ai.root_search import MAX_DEPTH, clear_tables, reset_search
from rogueboard.systems.ai.scores import VALUE_DECISIVE, VALUE_INFINITE
from rogueboard.systems.ai.search import search_child
from rogueboard.systems.board.components import PAWN_VALUE, Board

MAX_LOSS = 500  # Beyond this, one bad move is as bad as another.
UNSEARCHED_LOSS = 150  # What an action that is not searched is taken to lose
LOSS_PER_PLY = 100  # Of a slower mate
CANDIDATE_MARGIN = 5 * NAT  # An action that is less likely than the best by more than this is not searched.
LEVEL_NODE_COST = 20  # Against enemies a node is a whole round, and none is ever cut off.
MATING_CANDIDATES = 8
MATING_MARGIN = 30  # The centipawns to which `mating_trust` applies
SPARE_NODES = 300  # An iteration may overrun the budget, but not by more than a few times and this many.


@inline
def select_candidates(w: World, count: int, limit: int) -> int:
    """Fill `PolicyCandidate` with up to `limit` of the likeliest actions, best first, and return their number."""
    listed = 0
    for row in range(count):
        logit = PolicyEntry(w, row).logit
        if listed < limit or logit > PolicyEntry(w, PolicyCandidate(w, limit - 1).entry).logit:
            listed = min(listed + 1, limit)
            place = listed - 1
            while place > 0 and PolicyEntry(w, PolicyCandidate(w, place - 1).entry).logit < logit:
                PolicyCandidate(w, place).entry = PolicyCandidate(w, place - 1).entry
                place -= 1
            PolicyCandidate(w, place).entry = row
    lowest = PolicyEntry(w, PolicyCandidate(w, 0).entry).logit - CANDIDATE_MARGIN
    while listed > 2 and PolicyEntry(w, PolicyCandidate(w, listed - 1).entry).logit < lowest:
        listed -= 1
    return listed


@inline
def search_to_depth(w: World, candidates: int, depth: int) -> None:
    """Put each candidate's score in `new_score`. One that is over MAX_LOSS below an earlier one is only a bound."""
    alpha = -VALUE_INFINITE
    for row in range(candidates):
        action = PolicyEntry(w, PolicyCandidate(w, row).entry).action
        score = search_child(w, action, depth - 1, alpha, VALUE_INFINITE, 1)
        PolicyCandidate(w, row).new_score = score
        alpha = max(alpha, score - MAX_LOSS)


@kernel
def search_candidates(w: World, candidates: int, budget: int) -> bool:
    """Search ever deeper until the budget is spent. Return whether the candidates got a `score`."""
    info, finished = SearchInfo(w), False
    reset_search(w, RngState(w).rules, 4 * budget + SPARE_NODES, 0)
    ActionGen(w).count = 0
    begin_speculation(w)
    for depth in range(1, MAX_DEPTH):
        # Against enemies the first iteration reads no table, and clearing them would take as long as it does.
        if depth == (1 if Board(w).has_opponent else 2):
            clear_tables(w)
        search_to_depth(w, candidates, depth)
        if info.stopped:
            break
        finished = True
        for row in range(candidates):
            PolicyCandidate(w, row).score = PolicyCandidate(w, row).new_score
        if info.nodes >= budget:
            break
    pop_speculation(w)
    return finished


@inline
def loss_against(best: int, score: int) -> int:
    """Return how much worse a score is than the best, in centipawns up to MAX_LOSS."""
    return min(MAX_LOSS, (best - score) * (LOSS_PER_PLY if score >= VALUE_DECISIVE else 1))


@kernel
def look_ahead(w: World, count: int, rating: int) -> None:
    """Search the likeliest of the actions in `PolicyEntry`, and lower each logit by what its action loses."""
    trust, care = trust_at(w, rating), 0
    limit, budget = candidates_at(w, rating), nodes_at(w, rating)
    if Outlook(w).is_mating:
        care, limit, budget = mating_trust_at(w, rating), MATING_CANDIDATES, mating_nodes_at(w, rating)
        trust += care // 4
    elif not Board(w).has_opponent:
        budget //= LEVEL_NODE_COST
    if trust == care == 0:
        return
    candidates = select_candidates(w, count, limit)
    if not search_candidates(w, candidates, budget):
        return
    best = -VALUE_INFINITE
    for row in range(candidates):
        best = max(best, PolicyCandidate(w, row).score)
    for row in range(candidates):
        loss = loss_against(best, PolicyCandidate(w, row).score)
        bonus = trust * (UNSEARCHED_LOSS - loss) + care * max(0, MATING_MARGIN - loss)
        PolicyEntry(w, PolicyCandidate(w, row).entry).logit += bonus * NAT // (100 * PAWN_VALUE)
