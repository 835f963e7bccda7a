"""The tools that cheats share, and the rules that every boss has.

A cheat is tried speculatively before it fires. It may never leave the boss's king open to capture.
"""

from collections.abc import Callable

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each_in, has, hash_mix
from rogueboard.ecs.rng import roll
from rogueboard.ecs.scheduler import ActionGen, ActionList
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, WHITE, Army, Board, GameState, Invulnerable, PieceList
from rogueboard.systems.board.hooks import hash_rule_state, replace_turn
from rogueboard.systems.board.mechanic import Mechanic, Timer, UnitMark
from rogueboard.systems.board.planes import observe, show_countdown, show_value
from rogueboard.systems.board.speculation import TRAPS_WHITE, fairness_violations
from rogueboard.systems.board.turn import black_turn_number, spend_turn
from rogueboard.systems.board.units import pawn_group
from rogueboard.systems.board.wording import pluralize
from rogueboard.systems.cheats.cheat import NEW
from rogueboard.systems.cheats.components import BossState, FirstCreatedPiece
from rogueboard.systems.cheats.events import SKIP
from rogueboard.systems.chess.attacks import is_king_attacked
from rogueboard.systems.chess.referee import is_mate_or_stalemate

LOST_TURNS, FIRST_PHASE = NEW.plane("lost-turns"), NEW.plane("first-phase")

NOTHING = -1


@inline
def emit_cheat_event(w: World, kind: int, cause: int) -> None:
    """Emit an event that is about no unit or tile."""
    emit(w, kind, cause, NOBODY, NOBODY, NOWHERE, NOWHERE, 0)


@inline
def turns_until(turn: int, first: int, every: int) -> int:
    """Return the boss's turns from `turn` until a cheat with that schedule is due. It is 0 on the turn itself."""
    return first - turn if turn < first else (first - turn) % every


@inline
def next_boss_turn(w: World) -> int:
    """Return the number of the boss's turn that is under way or next."""
    return black_turn_number(w) + (GameState(w).side == WHITE and not GameState(w).environment_phase)


@inline
def is_in_time(w: World, wait: int) -> bool:
    """Return whether the boss gets to play the turn that lies that many after his next, before the turn limit."""
    limit = Board(w).max_turns
    return limit == 0 or 2 * (next_boss_turn(w) + wait) - Board(w).first_side <= limit


@inline
def show_cheat_countdown(w: World, plane: int, wait: int) -> None:
    """Report a cheat's countdown, unless the game will have timed out by then."""
    if is_in_time(w, wait):
        show_countdown(w, plane, wait)


@inline
def has_black_pawn(w: World) -> bool:
    """Return whether the boss has a pawn."""
    for _ in each_in(w, PieceList, pawn_group(BLACK)):
        return True
    return False


def cheat_timer(name: str, plane: int, note: Callable[[World], str] = lambda w: "") -> Timer:
    """Return the timer of a cheat, which reads "over" once the cheat reports no countdown."""
    return Timer(name, plane, note, stopped="over")


@inline
def countdown_key(cause: int, wait: int) -> int:
    """Return a hash of a cheat's countdown, for `hash_rule_state`."""
    return hash_mix(cause, wait) >> 8


@fairness_violations.rule()
def traps_white(w: World) -> int:
    """Count it as unfair to leave White with no move. It is installed only where cheats may not mate."""
    return TRAPS_WHITE if is_mate_or_stalemate(w, WHITE) else 0


@inline
def new_draw_key(w: World) -> int:
    """Return a random key for `pop_random`."""
    return roll(w, 1 << 30)


@kernel
def pop_random(w: World, first: int, key: int) -> int:
    """Remove and return a random number from row `first` or later of the action list, or NOTHING if none is left.

    The pick depends on the numbers and not on their order, so a search meets the same luck in lines that are alike.
    """
    generator, chosen = ActionGen(w), first
    if generator.count == first:
        return NOTHING
    for row in range(first + 1, generator.count):
        if hash_mix(key, ActionList(w, row).action) < hash_mix(key, ActionList(w, chosen).action):
            chosen = row
    generator.count -= 1
    number, ActionList(w, chosen).action = ActionList(w, chosen).action, ActionList(w, generator.count).action
    return number


@inline
def add_skipped_turns(w: World, turns: int, cause: int) -> None:
    """Make the boss lose that many more turns, for the given cause."""
    BossState(w).turns_to_skip, BossState(w).skip_cause = BossState(w).turns_to_skip + turns, cause


@replace_turn.rule(0)
def skip_turn(w: World, side: int) -> bool:
    """Spend a turn that the boss has lost. If its king is attacked, it answers that and loses a later turn."""
    if side != BLACK or BossState(w).turns_to_skip == 0 or is_king_attacked(w, BLACK):
        return False
    BossState(w).turns_to_skip -= 1
    spend_turn(w)
    emit_cheat_event(w, SKIP, BossState(w).skip_cause)
    return True


@hash_rule_state.rule()
def boss_position_key(w: World) -> int:
    """Return a hash of the boss's lost turns and phase."""
    return 2 * BossState(w).turns_to_skip + BossState(w).in_first_phase


@observe.rule()
def observe_boss(w: World) -> None:
    """Write the boss's lost turns and phase into an agent's observation."""
    show_value(w, LOST_TURNS, BossState(w).turns_to_skip)
    show_value(w, FIRST_PHASE, BossState(w).in_first_phase)


def describe_levitation(w: World) -> str:
    """Return how long the boss's king stays invulnerable, if he is. A spell can make him so, as well as a cheat."""
    king = Army(w, BLACK).king
    return f"{pluralize(Invulnerable(w, king).turns, 'turn')} left" if has(w, Invulnerable, king) else ""


def describe_lost_turns(w: World) -> str:
    """Return how many turns the boss will lose, as a timer's note, or nothing."""
    turns = BossState(w).turns_to_skip
    return f"loses {pluralize(turns, 'turn')}" if turns else ""


BOSS = Mechanic(
    key="boss",
    title="Boss",
    rule_text="Black may cheat, but no cheat leaves his own king open to capture.",
    columns=[BossState, FirstCreatedPiece],
    rules=[skip_turn, boss_position_key, observe_boss],
    timers=[
        Timer(
            "invulnerable",
            note=describe_levitation,
            text="His king cannot be taken or checked until it lands, but it still attacks.",
        ),
        Timer("freeze", note=describe_lost_turns, text="He will miss his next turn, unless he is in check."),
    ],
    unit_marks=[
        UnitMark(
            "invulnerable",
            "^",
            "It cannot be taken or checked until it lands, but it still attacks.",
            Invulnerable,
            priority=30,
        )
    ],
    extra_planes=[LOST_TURNS, FIRST_PHASE],
)
