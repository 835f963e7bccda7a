"""Finds out whether several steps of one turn can end a check together: a spell's picks, or a piece's captures.

The search is depth-first, within one speculation in which each line is played again from the start. It allows more and
more *detours*, the steps that end no attack on the king, so that the direct answers are found first.
"""

from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, popcount
from rogueboard.ecs.scheduler import ActionGen, ActionList, SchedulerState, push_action_if
from rogueboard.ecs.snapshots import begin_speculation, end_speculation, rollback
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import target_of
from rogueboard.systems.board.components import Invulnerable, Piece, Royal, Tile, Unit
from rogueboard.systems.board.hooks import finish_triggers
from rogueboard.systems.board.movegen import generate_piece_moves
from rogueboard.systems.board.speculation import on_legality_test
from rogueboard.systems.board.turn import move_piece
from rogueboard.systems.chess.attacks import ALL_ATTACKERS, in_check, king_tile, piece_attacks, piece_bit
from rogueboard.systems.chess.legality_filter import filter_legal
from rogueboard.systems.spells.characters import pay_for_ability
from rogueboard.systems.spells.components import MAX_COUNT, NONE, AbilityDef, EvasionSearch, TriggerQueue
from rogueboard.systems.spells.resolve import push_picks, resolve_ability
from rogueboard.systems.spells.targets import centre_of
from rogueboard.systems.spells.trigger_queue import run_trigger_queue

MAX_LINES = 2000  # The most lines that are tried for one first step. Eight picks from a whole board are far too many.


@kernel
def play_pick(w: World, piece: int, ability: int, centre: int, aim: int, opening: bool) -> None:
    """Play one pick of a cast. The `opening` one is paid for."""
    if opening:
        pay_for_ability(w, piece, ability)
    resolve_ability(w, piece, ability, NOBODY, centre, aim, opening)
    run_trigger_queue(w)


@kernel
def checkers(w: World, side: int) -> int:
    """Return the set of pieces that attack the side's king, with the bits of `piece_bit`."""
    found = 0
    for attacker in each(w, Piece):
        if Unit(w, attacker).side != side and piece_attacks(w, attacker, king_tile(w, side)):
            found |= piece_bit(attacker)
    return found


@kernel
def generate_piece_captures(w: World, piece: int) -> None:
    """Push the piece's captures of anything but a king, whether or not they leave its own king safe."""
    first = ActionGen(w).count
    generate_piece_moves(w, piece, False)
    end, ActionGen(w).count = ActionGen(w).count, first
    for row in range(first, end):
        action = ActionList(w, row).action
        victim = Tile(w, target_of(action)).unit
        push_action_if(w, action, victim >= 0 and not has(w, Royal, victim) and not has(w, Invulnerable, victim))


@inline
def play_step(w: World, step: int, opening: bool) -> bool:
    """Play a pick or a capture, and return whether another may follow it."""
    piece, ability, queue = EvasionSearch(w).piece, EvasionSearch(w).ability, TriggerQueue(w)
    if ability != NONE:
        play_pick(w, piece, ability, centre_of(w, piece, ability, NOBODY), step, opening)
        return has(w, Unit, piece)
    queue.move, queue.chain_capturer = step, 0
    move_piece(w, step)
    finish_triggers(w)
    queue.bites += 1
    return queue.chain_capturer == piece + 1 and has(w, Unit, piece)


@kernel
def search_evasion(w: World, length: int, detours: int, before: int) -> bool:
    """Return whether the line's first `length` steps, or more after them, end the check.

    `before` is the set of checkers before the last of those steps.
    """
    search, first = EvasionSearch(w), ActionGen(w).count
    goes_on = found = False
    rollback(w)
    on_legality_test(w)
    for number in range(length):
        goes_on = play_step(w, ActionList(w, search.line + number).action, search.opening and number == 0)
    search.lines_left -= 1
    if SchedulerState(w).over or not in_check(w, search.side):
        return True
    if not goes_on or length == search.longest:
        return False
    after = checkers(w, search.side)
    spare = detours if before & ~after else detours - 1
    if spare < 0:
        search.cut_short = True
        return False
    if search.ability == NONE:
        generate_piece_captures(w, search.piece)
    else:
        push_picks(w, search.piece, search.ability, NOBODY, centre_of(w, search.piece, search.ability, NOBODY))
    for row in range(first, ActionGen(w).count):
        if not found and search.lines_left > 0:
            ActionList(w, search.line + length).action = ActionList(w, row).action
            found = search_evasion(w, length + 1, spare, after)
    ActionGen(w).count = first
    return found


@kernel
def starts_evasion(w: World, piece: int, ability: int, step: int, left: int, opening: bool) -> bool:
    """Return whether the step, and up to `left` more, can end the check on the piece's king.

    The steps are tiles that the ability picks, or captures if `ability` is NONE. A `king_safe` spell takes no detour,
    since one of its picks cannot prepare another: the same picks can be made with the useful ones first.
    """
    search, side = EvasionSearch(w), Unit(w, piece).side
    before, king_safe = checkers(w, side), ability != NONE and AbilityDef(w, ability).king_safe
    if king_safe and popcount(before) <= 1:  # One pick could have ended a single check.
        return False
    search.piece, search.ability, search.side, search.opening = piece, ability, side, opening
    search.line, search.longest, search.lines_left = ActionGen(w).count, left + 1, MAX_LINES
    ActionList(w, search.line).action = step
    ActionGen(w).count += search.longest
    found = False
    begin_speculation(w)
    for detours in range(1 if king_safe else search.longest):
        search.cut_short = False
        found = search_evasion(w, 1, detours, before)
        if found or not search.cut_short or search.lines_left <= 0:
            break
    end_speculation(w)
    ActionGen(w).count = search.line
    return found


@kernel
def generate_evading_captures(w: World, piece: int) -> None:
    """Push the captures that leave the piece's king in check, but after which more of them can end it."""
    first = ActionGen(w).count
    generate_piece_captures(w, piece)
    kept, end = first, ActionGen(w).count
    for row in range(first, end):
        action = ActionList(w, row).action
        ActionList(w, end).action, ActionGen(w).count = action, end + 1
        filter_legal(w, end, Unit(w, piece).side, 0, ALL_ATTACKERS, True)
        if ActionGen(w).count == end and starts_evasion(w, piece, NONE, action, MAX_COUNT, False):
            ActionList(w, kept).action = action
            kept += 1
    ActionGen(w).count = kept
