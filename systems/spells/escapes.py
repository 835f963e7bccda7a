"""Finds out whether several steps of one turn can end a check together: a spell's picks, or a piece's captures.

The search is depth-first, on one trial in which each line is played again from the start. It widens by *detours*, the
steps that end no attack on the king, so the direct answers are found first.
"""

from rogueboard.ecs.driver import Flow, Offer, Offers, offer_if
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has
from rogueboard.ecs.snapshots import begin_trial, end_trial, retry
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import target_of
from rogueboard.systems.board.components import Invulnerable, Piece, Royal, Tile, Unit
from rogueboard.systems.board.hooks import aftermath
from rogueboard.systems.board.moves import offer_moves_of_piece
from rogueboard.systems.board.rehearsal import barring_luck
from rogueboard.systems.board.turn import move_piece
from rogueboard.systems.chess.attacks import ALL_FOES, attacks, in_check, king_tile
from rogueboard.systems.chess.legality import bit_of
from rogueboard.systems.chess.sifting import sift
from rogueboard.systems.spells.chain import settle
from rogueboard.systems.spells.characters import pay
from rogueboard.systems.spells.components import MOST, NONE, Ability, Chain, Escape
from rogueboard.systems.spells.performing import offer_picks, perform
from rogueboard.systems.spells.targets import centre_of

MOST_LINES = 2000  # That are tried after one first step. Eight picks from a whole board have no practical end.


@kernel
def loose(w: World, piece: int, ability: int, centre: int, aim: int, opening: bool) -> None:
    """Play one pick of a cast. The `opening` one is paid for."""
    if opening:
        pay(w, piece, ability)
    perform(w, piece, ability, NOBODY, centre, aim, opening)
    settle(w)


@kernel
def checkers(w: World, side: int) -> int:
    """Return the set of pieces that attack the side's king, with the bits of `bit_of`."""
    found = 0
    for foe in each(w, Piece):
        if Unit(w, foe).side != side and attacks(w, foe, king_tile(w, side)):
            found |= bit_of(foe)
    return found


@kernel
def offer_captures(w: World, piece: int) -> None:
    """Offer the piece's captures of anything but a king, whether or not they leave its own king safe."""
    first = Offers(w).count
    offer_moves_of_piece(w, piece, False)
    end, Offers(w).count = Offers(w).count, first
    for row in range(first, end):
        action = Offer(w, row).action
        victim = Tile(w, target_of(action)).unit
        offer_if(w, action, victim >= 0 and not has(w, Royal, victim) and not has(w, Invulnerable, victim))


@inline
def play_step(w: World, step: int, opening: bool) -> bool:
    """Play a pick or a capture, and return whether another may follow it."""
    piece, ability, chain = Escape(w).piece, Escape(w).ability, Chain(w)
    if ability != NONE:
        loose(w, piece, ability, centre_of(w, piece, ability, NOBODY), step, opening)
        return has(w, Unit, piece)
    chain.move, chain.eater = step, 0
    move_piece(w, step)
    aftermath(w)
    chain.bites += 1
    return chain.eater == piece + 1 and has(w, Unit, piece)


@kernel
def leads_out(w: World, length: int, detours: int, before: int) -> bool:
    """Return whether the line's first `length` steps, or more after them, end the check.

    `before` is the set of checkers before the last of those steps.
    """
    escape, first, goes_on, found = Escape(w), Offers(w).count, False, False
    retry(w)
    barring_luck(w)
    for number in range(length):
        goes_on = play_step(w, Offer(w, escape.line + number).action, escape.opening and number == 0)
    escape.lines_left -= 1
    if Flow(w).over or not in_check(w, escape.side):
        return True
    if not goes_on or length == escape.longest:
        return False
    after = checkers(w, escape.side)
    spare = detours if before & ~after else detours - 1
    if spare < 0:
        escape.cut_short = True
        return False
    if escape.ability == NONE:
        offer_captures(w, escape.piece)
    else:
        offer_picks(w, escape.piece, escape.ability, NOBODY, centre_of(w, escape.piece, escape.ability, NOBODY))
    for row in range(first, Offers(w).count):
        if not found and escape.lines_left > 0:
            Offer(w, escape.line + length).action = Offer(w, row).action
            found = leads_out(w, length + 1, spare, after)
    Offers(w).count = first
    return found


@kernel
def begins_an_escape(w: World, piece: int, ability: int, step: int, left: int, opening: bool) -> bool:
    """Return whether the step, and up to `left` more, can end the check on the piece's king.

    The steps are tiles that the ability picks, or captures if `ability` is NONE. A gentle spell takes no detour, since
    one of its picks cannot prepare another: the same picks can be made with the useful ones first.
    """
    escape, side = Escape(w), Unit(w, piece).side
    before, gentle = checkers(w, side), ability != NONE and Ability(w, ability).gentle
    if gentle and before & before - 1 == 0:
        return False
    escape.piece, escape.ability, escape.side, escape.opening = piece, ability, side, opening
    escape.line, escape.longest, escape.lines_left = Offers(w).count, left + 1, MOST_LINES
    Offer(w, escape.line).action = step
    Offers(w).count += escape.longest
    found = False
    begin_trial(w)
    for detours in range(1 if gentle else escape.longest):
        escape.cut_short = False
        found = leads_out(w, 1, detours, before)
        if found or not escape.cut_short or escape.lines_left <= 0:
            break
    end_trial(w)
    Offers(w).count = escape.line
    return found


@kernel
def offer_escaping_captures(w: World, piece: int) -> None:
    """Offer the captures that leave the piece's king in check, but after which more of them can end it."""
    first = Offers(w).count
    offer_captures(w, piece)
    kept, end = first, Offers(w).count
    for row in range(first, end):
        action = Offer(w, row).action
        Offer(w, end).action, Offers(w).count = action, end + 1
        sift(w, end, Unit(w, piece).side, 0, ALL_FOES, True)
        if Offers(w).count == end and begins_an_escape(w, piece, NONE, action, MOST, False):
            Offer(w, kept).action = action
            kept += 1
    Offers(w).count = kept
