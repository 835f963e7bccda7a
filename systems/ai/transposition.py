"""The transposition table, in which a search keeps its results for the positions that it has met."""

from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import hash_mix, rows
from rogueboard.ecs.scheduler import Continuation, SchedulerState
from rogueboard.ecs.world import World
from rogueboard.systems.ai.components import SearchInfo, TTEntry
from rogueboard.systems.ai.move_ordering import move_id
from rogueboard.systems.ai.scores import VALUE_DECISIVE
from rogueboard.systems.board.components import Board, GameState
from rogueboard.systems.board.turn import is_ordinary_turn
from rogueboard.systems.board.units import position_key

BOUND_UPPER, BOUND_LOWER, BOUND_EXACT = 1, 2, 3  # How an entry's score bounds the true one. Exact is both bits.
EVAL_NONE = -0x8000


@inline
def tt_key(w: World) -> int:
    """Return the position's key, which also covers the kind of decision that is pending."""
    pending = Continuation(w, SchedulerState(w).depth - 1)
    # Enemies' warnings and waves make the same board another position on another turn.
    clock = 0 if Board(w).has_opponent else GameState(w).turn + 1
    key = position_key(w, GameState(w).side)
    if is_ordinary_turn(w) and not clock:
        return key
    return key ^ hash_mix(pending.task << 32 | pending.a, clock)


@inline
def tt_index(w: World, key: int) -> int:
    """Return the row of `TTEntry` for a key."""
    return (((key ^ (key >> 21)) & 0x7FFFFFFF) * rows(w, TTEntry)) >> 31


@inline
def tt_probe(w: World, key: int) -> bool:
    """Return whether the table holds an entry of the current age for the key."""
    entry = TTEntry(w, tt_index(w, key))
    return entry.key == key >> 32 and entry.age == SearchInfo(w).age


@inline
def adjust_mate_score(score: int, ply: int) -> int:
    """Return a mate score counted from `ply` plies deeper, and any other score unchanged.

    The table counts a mate from its own position, and the search from the root. Pass `ply` to store, `-ply` to load.
    """
    if score >= VALUE_DECISIVE:
        return score + ply
    return score - ply if score <= -VALUE_DECISIVE else score


@inline
def tt_store(w: World, key: int, score: int, bound: int, depth: int, action: int, static_eval: int) -> None:
    """Store a result, unless it is only a bound and the table holds a much deeper one for the same position."""
    entry, tt_hit = TTEntry(w, tt_index(w, key)), tt_probe(w, key)
    if tt_hit and bound != BOUND_EXACT and depth + 3 < entry.depth:
        return
    if static_eval != EVAL_NONE or not tt_hit:
        entry.static_eval = static_eval
    if action or not tt_hit:
        entry.tt_move = move_id(action) if action else 0
    entry.key, entry.age = key >> 32, SearchInfo(w).age
    entry.score, entry.depth, entry.bound = score, depth, bound
