"""What even a cheat must respect, and the tools that cheats share.

A cheat is rehearsed before it fires. It may never leave the boss's king open to capture.
"""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import hash_mix
from rogueboard.ecs.rng import roll
from rogueboard.ecs.scheduler import ActionGen, ActionList
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, WHITE, GameState
from rogueboard.systems.board.hooks import hash_rule_state, replace_turn
from rogueboard.systems.board.speculation import TRAPS_WHITE, fairness_violations
from rogueboard.systems.board.turn import black_turn_number, spend_turn
from rogueboard.systems.cheats.components import BossState
from rogueboard.systems.cheats.events import SKIP
from rogueboard.systems.chess.attacks import is_king_attacked
from rogueboard.systems.chess.referee import is_mate_or_stalemate

NOTHING = -1


@inline
def emit_cheat_event(w: World, kind: int, cause: int) -> None:
    emit(w, kind, cause, NOBODY, NOBODY, NOWHERE, NOWHERE, 0)


@inline
def turns_until(turn: int, first: int, every: int) -> int:
    """0 if a cheat with that schedule is due on that turn of the boss."""
    return first - turn if turn < first else (first - turn) % every


@inline
def next_boss_turn(w: World) -> int:
    """The boss's turn that is under way or next."""
    return black_turn_number(w) + (GameState(w).side == WHITE and not GameState(w).environment_phase)


@inline
def countdown_key(w: World, cause: int, first: int, every: int) -> int:
    """The fingerprint of a cheat's countdown."""
    return hash_mix(cause, turns_until(next_boss_turn(w), first, every)) >> 8


@fairness_violations.rule()
def traps_white(w: World) -> int:
    """It is installed only where cheats may not mate."""
    return TRAPS_WHITE * is_mate_or_stalemate(w, WHITE)


@inline
def new_draw_key(w: World) -> int:
    """A key for `pop_random`."""
    return roll(w, 1 << 30)


@kernel
def pop_random(w: World, first: int, key: int) -> int:
    """Take any one of the numbers that have been offered from that row on, or NOTHING if none is left.

    The pick depends on the numbers and not on their order, so a search meets the same luck in lines that are alike.
    """
    offers, chosen = ActionGen(w), first
    if offers.count == first:
        return NOTHING
    for row in range(first + 1, offers.count):
        if hash_mix(key, ActionList(w, row).action) < hash_mix(key, ActionList(w, chosen).action):
            chosen = row
    offers.count -= 1
    number, ActionList(w, chosen).action = ActionList(w, chosen).action, ActionList(w, offers.count).action
    return number


@inline
def add_skipped_turns(w: World, turns: int, cause: int) -> None:
    BossState(w).turns_to_skip, BossState(w).skip_cause = BossState(w).turns_to_skip + turns, cause


@replace_turn.rule(0)
def skip_turn(w: World, side: int) -> bool:
    """A boss whose king is attacked must answer that, and loses a later turn instead."""
    if side != BLACK or BossState(w).turns_to_skip == 0 or is_king_attacked(w, BLACK):
        return False
    BossState(w).turns_to_skip -= 1
    spend_turn(w)
    emit_cheat_event(w, SKIP, BossState(w).skip_cause)
    return True


@hash_rule_state.rule()
def boss_position_key(w: World) -> int:
    return 2 * BossState(w).turns_to_skip + BossState(w).in_first_phase
