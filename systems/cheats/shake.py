"""Wah Wah Wah! The boss shakes the board, and a piece of each side falls off."""

from rogueboard.ecs.columns import I32, Fixed, Flag, State
from rogueboard.ecs.driver import Offers, Phase, offer, system
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, mix
from rogueboard.ecs.snapshots import end_trial
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, KING, QUEEN, WHITE, Invulnerable, Match, Piece, Unit
from rogueboard.systems.board.hooks import aftermath, fingerprint
from rogueboard.systems.board.rehearsal import begin_luckless_trial, ends_fairly
from rogueboard.systems.board.turn import black_turn
from rogueboard.systems.board.units import remove
from rogueboard.systems.cheats.components import Boss
from rogueboard.systems.cheats.fair_play import NOTHING, announce, draw, schedule_print, shuffle, turns_until
from rogueboard.systems.cheats.vocabulary import BY_SHAKE, CHEAT, FIZZLE
from rogueboard.systems.chess.attacks import is_exposed
from rogueboard.systems.chess.referee import is_trapped


class Shake(Fixed, slot=146):
    every: I32
    after_charges: Flag  # Whether `every` counts charges of the horses, and not turns


class Tantrum(State, slot=147):
    charges: I32
    owed: Flag  # A shake is due, but no pair of pieces could safely fall.


@inline
def is_loose(w: World, piece: int, side: int) -> bool:
    unit = Unit(w, piece)
    return unit.side == side and unit.kind != QUEEN and unit.kind != KING and not has(w, Invulnerable, piece)


@inline
def offer_pairs_with(w: World, white: int) -> None:
    """A pair is one number. Rows count from 1 in it, and 0 stands for nobody."""
    first = Offers(w).count
    for black in each(w, Piece):
        if is_loose(w, black, BLACK):
            offer(w, white + 1 << 16 | black + 1)
    if Offers(w).count == first and white != NOBODY:
        offer(w, white + 1 << 16)


@kernel
def knock_off(w: World, pair: int) -> None:
    if pair >> 16:
        remove(w, (pair >> 16) - 1, NOBODY, BY_SHAKE)
    if pair & 0xFFFF:
        remove(w, (pair & 0xFFFF) - 1, NOBODY, BY_SHAKE)
    aftermath(w)


@inline
def may_fall(w: World, pair: int) -> bool:
    """The shake after a cancelled charge comes just before Black's move, so then it is White that cannot answer."""
    must_answer = Match(w).side == BLACK and is_exposed(w, BLACK)
    left_open = is_exposed(w, WHITE)
    begin_luckless_trial(w)
    knock_off(w, pair)
    checked = is_exposed(w, BLACK)
    black_moves_next = (must_answer and checked) or (Match(w).side == BLACK and Boss(w).turns_to_lose == 0)
    if not black_moves_next:
        return ends_fairly(w)
    safe = (must_answer or not checked) and (left_open or not is_exposed(w, WHITE)) and not is_trapped(w, BLACK)
    end_trial(w)
    return safe


@kernel
def shake_board(w: World) -> None:
    first, key = Offers(w).count, shuffle(w)
    for white in each(w, Piece):
        if is_loose(w, white, WHITE):
            offer_pairs_with(w, white)
    if Offers(w).count == first:
        offer_pairs_with(w, NOBODY)
    loose, pair = Offers(w).count > first, draw(w, first, key)
    while pair != NOTHING and not may_fall(w, pair):
        pair = draw(w, first, key)
    Offers(w).count = first
    if pair != NOTHING or not Tantrum(w).owed:
        announce(w, FIZZLE if pair == NOTHING else CHEAT, BY_SHAKE)
    Tantrum(w).owed = loose and pair == NOTHING
    if pair != NOTHING:
        knock_off(w, pair)


@inline
def follows_charge(w: World) -> bool:
    if not (Shake(w).after_charges and Boss(w).charge_ended):
        return False
    Boss(w).charge_ended, Tantrum(w).charges = False, (Tantrum(w).charges + 1) % Shake(w).every
    return Tantrum(w).charges == 0


@system(Phase.RESPOND, 20)
def shake(w: World) -> None:
    on_schedule = not Shake(w).after_charges and turns_until(black_turn(w), Shake(w).every, Shake(w).every) == 0
    if follows_charge(w) or on_schedule or Tantrum(w).owed:
        shake_board(w)


@system(Phase.DECIDE, 610)
def shake_after_cancelled_charge(w: World) -> None:
    if follows_charge(w):
        shake_board(w)


@fingerprint.rule()
def fingerprint_shake(w: World) -> int:
    every = 1 if Shake(w).after_charges else Shake(w).every
    return mix(schedule_print(w, BY_SHAKE, every, every), 2 * Tantrum(w).charges + Tantrum(w).owed) >> 8
