"""What even a cheat must respect, and the tools that cheats share.

A cheat is rehearsed before it fires. It may never leave the boss's king open to capture.
"""

from rogueboard.ecs.chance import roll
from rogueboard.ecs.driver import Offer, Offers
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import mix
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, WHITE, Match
from rogueboard.systems.board.hooks import fingerprint, replace_turn
from rogueboard.systems.board.rehearsal import TRAPS_WHITE, unfairness
from rogueboard.systems.board.turn import black_turn, spend_turn
from rogueboard.systems.cheats.components import Boss
from rogueboard.systems.cheats.vocabulary import SKIP
from rogueboard.systems.chess.attacks import is_exposed
from rogueboard.systems.chess.referee import is_trapped

NOTHING = -1


@inline
def announce(w: World, kind: int, cause: int) -> None:
    emit(w, kind, cause, NOBODY, NOBODY, NOWHERE, NOWHERE, 0)


@inline
def turns_until(turn: int, first: int, every: int) -> int:
    """0 if a cheat with that schedule is due on that turn of the boss."""
    return first - turn if turn < first else (first - turn) % every


@inline
def coming_turn(w: World) -> int:
    """The boss's turn that is under way or next."""
    return black_turn(w) + (Match(w).side == WHITE and not Match(w).interlude)


@inline
def schedule_print(w: World, cause: int, first: int, every: int) -> int:
    """The fingerprint of a cheat's countdown."""
    return mix(cause, turns_until(coming_turn(w), first, every)) >> 8


@unfairness.rule()
def traps_white(w: World) -> int:
    """It is installed only where cheats may not mate."""
    return TRAPS_WHITE * is_trapped(w, WHITE)


@inline
def shuffle(w: World) -> int:
    """A key for `draw`."""
    return roll(w, 1 << 30)


@kernel
def draw(w: World, first: int, key: int) -> int:
    """Take any one of the numbers that have been offered from that row on, or NOTHING if none is left.

    The pick depends on the numbers and not on their order, so a search meets the same luck in lines that are alike.
    """
    offers, chosen = Offers(w), first
    if offers.count == first:
        return NOTHING
    for row in range(first + 1, offers.count):
        if mix(key, Offer(w, row).action) < mix(key, Offer(w, chosen).action):
            chosen = row
    offers.count -= 1
    number, Offer(w, chosen).action = Offer(w, chosen).action, Offer(w, offers.count).action
    return number


@inline
def lose_turns(w: World, turns: int, cause: int) -> None:
    Boss(w).turns_to_lose, Boss(w).lost_to = Boss(w).turns_to_lose + turns, cause


@replace_turn.rule(0)
def skip_turn(w: World, side: int) -> bool:
    """A boss whose king is attacked must answer that, and loses a later turn instead."""
    if side != BLACK or Boss(w).turns_to_lose == 0 or is_exposed(w, BLACK):
        return False
    Boss(w).turns_to_lose -= 1
    spend_turn(w)
    announce(w, SKIP, Boss(w).lost_to)
    return True


@fingerprint.rule()
def fingerprint_boss(w: World) -> int:
    return 2 * Boss(w).turns_to_lose + Boss(w).waiting
