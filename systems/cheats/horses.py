"""Go! My Horses! The boss's two knights go home, alive or not, and charge while nothing else moves."""

from rogueboard.ecs.columns import I16, I32, Component, Fixed, Flag, State
from rogueboard.ecs.driver import Offer, Offers, Phase, ask, defer, lay_out, run_top_frame, system
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import each, has, mark, mix
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import LOSES, WINS, caused_by, source_of, target_of
from rogueboard.systems.board.components import (
    BLACK,
    EMPTY,
    KNIGHT,
    WHITE,
    Invulnerable,
    Match,
    Piece,
    Position,
    Royal,
    Square,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import aftermath, declare, evaluate, fingerprint, removed, replace_turn
from rogueboard.systems.board.rehearsal import begin_luckless_trial, ends_fairly
from rogueboard.systems.board.turn import black_turn, move_piece, spend_turn
from rogueboard.systems.board.units import enlist, is_held, lift, place, remove
from rogueboard.systems.board.vocabulary import SPAWN
from rogueboard.systems.cheats.components import Boss, BossRules
from rogueboard.systems.cheats.fair_play import announce, coming_turn, lose_turns
from rogueboard.systems.cheats.vocabulary import (
    BY_HORSES,
    BY_ON_TOP,
    BY_SHAKE,
    BY_STOMP,
    CHEAT,
    EXPIRY,
    FIZZLE,
    TELEPORT,
)
from rogueboard.systems.chess.attacks import in_check, is_bound, is_exposed, king_tile, step_towards
from rogueboard.systems.chess.legality import ALL, forbids, offer_legal

BOTH = 0b11  # A team has a bit for each horse.
FALLEN_HORSE = 150  # It is worth something still, since it will be back.


class Horses(Fixed, slot=138):
    first: I32
    every: I32  # Counted from the end of a charge
    turns: I16
    lost_turns: I16


class Stall(Fixed, slot=139):
    """A row for each horse, queenside first."""

    home: I32
    horse: I16


class Gallop(State, slot=141):
    due: I32  # The boss's turn
    turns_left: I16
    running: Flag
    cancelled: Flag
    spooked: Flag  # A horse has been shaken off, so the next charge does not happen.


class Charging(Component, slot=142):
    """A horse that takes part in the running charge."""


@hook(143)
def spur(w: World, horse: int, b: int, unused: int) -> int:
    return 0


@hook(144)
def offer_jumps(w: World, horse: int, b: int, side: int) -> int:
    return 0


@hook(145)
def jump(w: World, horse: int, b: int, action: int) -> int:
    return 0


SPUR, JUMPS, JUMP = spur.slot, offer_jumps.slot, jump.slot


@lay_out.rule(20)
def stable_horses(w: World) -> None:
    Gallop(w).due = Horses(w).first


@inline
def reaches_king(w: World, tile: int) -> bool:
    return step_towards(w, KNIGHT, Square(w, tile).x, Square(w, tile).y, king_tile(w, WHITE)) != 0


@inline
def can_be_stomped(w: World, unit: int) -> bool:
    return unit == EMPTY or (has(w, Piece, unit) and not has(w, Royal, unit) and not has(w, Invulnerable, unit))


@inline
def is_fit(w: World, horse: int) -> bool:
    """One that is frozen, or lives on as something else, sits out."""
    itself = Unit(w, horse).side == BLACK and Unit(w, horse).kind == KNIGHT
    return not has(w, Piece, horse) or (itself and not is_held(w, horse))


@inline
def can_line_up(w: World, team: int) -> bool:
    """A horse that sits out is never stomped by the other."""
    for stall in range(2):
        home = Stall(w, stall).home
        resting = Tile(w, home).unit == Stall(w, 1 - stall).horse and team != BOTH
        barred = resting or not can_be_stomped(w, Tile(w, home).unit) or reaches_king(w, home)
        if team >> stall & 1 and (barred or not is_fit(w, Stall(w, stall).horse)):
            return False
    return True


@kernel
def line_up(w: World, team: int) -> None:
    for stall in range(2):
        horse = Stall(w, stall).horse
        if team >> stall & 1 and has(w, Piece, horse):
            lift(w, horse)
    for stall in range(2):
        horse, home = Stall(w, stall).horse, Stall(w, stall).home
        if team >> stall & 1:
            if Tile(w, home).unit != EMPTY:
                remove(w, Tile(w, home).unit, horse, BY_STOMP)
            if has(w, Piece, horse):
                if Position(w, horse).tile != home:
                    emit(w, TELEPORT, BY_HORSES, horse, NOBODY, Position(w, horse).tile, home, 0)
                place(w, horse, home)
            else:
                enlist(w, horse, KNIGHT, BLACK, home, False)
                emit(w, SPAWN, BY_HORSES, horse, NOBODY, NOWHERE, home, KNIGHT)
                Match(w).quiet = 0
            mark(w, Charging, horse, True)
    aftermath(w)


@inline
def gallop(w: World) -> None:
    Gallop(w).turns_left -= 1
    for stall in range(1, -1, -1):
        defer(w, SPUR, Stall(w, stall).horse, 0)


@system(Phase.RESPOND, 10)
def horses(w: World) -> None:
    charge = Gallop(w)
    if charge.running or black_turn(w) < charge.due:
        return
    if charge.spooked:
        charge.spooked, charge.due = False, black_turn(w) + Horses(w).every
        announce(w, FIZZLE, BY_HORSES)
        return
    for attempt in range(3):
        team = attempt if attempt else BOTH
        if can_line_up(w, team):
            begin_luckless_trial(w)
            line_up(w, team)
            if ends_fairly(w):
                announce(w, CHEAT, BY_HORSES)
                line_up(w, team)
                charge.running, charge.turns_left = True, Horses(w).turns
                gallop(w)
                return


@inline
def may_jump(w: World, action: int) -> bool:
    if reaches_king(w, target_of(action)):
        return False
    if BossRules(w).cheats_can_mate and is_bound(w, BLACK):
        return True
    for result in range(WINS, LOSES + 1):
        begin_luckless_trial(w)
        move_piece(w, caused_by(action, BY_HORSES))
        fought = Match(w).gamble
        if fought:
            run_top_frame(w, result)
        if not ends_fairly(w):
            return False
        if not fought:
            break
    return True


@offer_jumps.rule()
def offer_horse_jumps(w: World, horse: int, b: int, side: int) -> int:
    """Its forward jumps, or if it has none, the others."""
    first, here, forward = Offers(w).count, Position(w, horse).tile, False
    offer_legal(w, BLACK, ALL)
    kept = first
    for row in range(first, Offers(w).count):
        action = Offer(w, row).action
        if source_of(action) == here and (target_of(action) < here or not forward) and may_jump(w, action):
            if target_of(action) < here and not forward:
                kept, forward = first, True
            Offer(w, kept).action = action
            kept += 1
    Offers(w).count = kept
    return 0


@inline
def richest_jump(w: World, horse: int) -> int:
    """The jump that takes the most, or 0 if the horse has none."""
    first, choice, most = Offers(w).count, 0, -1
    if has(w, Charging, horse) and not Gallop(w).cancelled:
        offer_jumps(w, horse, 0, BLACK)
    for row in range(first, Offers(w).count):
        victim = Tile(w, target_of(Offer(w, row).action)).unit
        worth = 0 if victim == EMPTY else Unit(w, victim).worth
        if worth > most:
            choice, most = Offer(w, row).action, worth
    Offers(w).count = first
    return choice


@spur.rule()
def spur_horse(w: World, horse: int, b: int, unused: int) -> int:
    action = richest_jump(w, horse)
    if action:
        # Black is never asked for anything while White's king stands attacked, so then the horse picks for itself.
        if in_check(w, WHITE):
            jump(w, horse, 0, action)
        else:
            ask(w, BLACK, JUMPS, JUMP, horse, 0)
    return 1


@jump.rule()
def jump_horse(w: World, horse: int, b: int, action: int) -> int:
    if not declare(w, caused_by(action, BY_HORSES)):
        move_piece(w, caused_by(action, BY_HORSES))
    return 1


@replace_turn.rule(10)
def horse_turn(w: World, side: int) -> bool:
    if side != BLACK or not Gallop(w).running:
        return False
    if is_exposed(w, BLACK):
        answers = 0
        for horse in each(w, Charging):
            answers |= richest_jump(w, horse) * is_bound(w, BLACK)
        if not answers:
            Gallop(w).turns_left -= 1
            return False
    spend_turn(w)
    gallop(w)
    return True


@forbids.rule(10)
def rein_in(w: World, action: int, side: int) -> bool:
    """Even in an ordinary reply to check, a charging horse keeps away from White's king."""
    return has(w, Charging, Tile(w, source_of(action)).unit) and reaches_king(w, target_of(action))


@removed.rule(10)
def lose_horse(w: World, unit: int, by: int, cause: int) -> None:
    if has(w, Charging, unit):
        mark(w, Charging, unit, False)
        Gallop(w).cancelled = cause != BY_ON_TOP
        if cause == BY_ON_TOP:  # A fresh start owes nobody anything.
            Gallop(w).running, Gallop(w).due = False, black_turn(w) + Horses(w).every
    if cause == BY_SHAKE and Unit(w, unit).kind == KNIGHT and (unit == Stall(w, 0).horse or unit == Stall(w, 1).horse):
        Gallop(w).spooked = True


@kernel
def halt_horses(w: World) -> None:
    charge = Gallop(w)
    announce(w, EXPIRY, BY_HORSES)
    for horse in each(w, Charging):
        mark(w, Charging, horse, False)
    if charge.cancelled:
        lose_turns(w, Horses(w).lost_turns, BY_HORSES)
    charge.running = charge.cancelled = False
    charge.turns_left, charge.due, Boss(w).charge_ended = 0, black_turn(w) + Horses(w).every, True


@system(Phase.RESPOND, 11)
def end_of_charge(w: World) -> None:
    if Gallop(w).running and (Gallop(w).turns_left == 0 or Gallop(w).cancelled):
        halt_horses(w)


@system(Phase.DECIDE, 600)
def cancelled_charge(w: World) -> None:
    if Gallop(w).cancelled and Match(w).side == BLACK:
        halt_horses(w)


@fingerprint.rule()
def fingerprint_horses(w: World) -> int:
    charge = Gallop(w)
    total = mix(max(0, charge.due - coming_turn(w)), 4 * charge.turns_left + 2 * charge.cancelled + charge.spooked)
    for stall in range(2):
        horse = Stall(w, stall).horse
        if has(w, Piece, horse):
            total ^= mix(Position(w, horse).tile, has(w, Charging, horse))
    return total >> 8


@evaluate.rule()
def evaluate_fallen_horses(w: World, side: int) -> int:
    score = 0
    for stall in range(2):
        score += FALLEN_HORSE * (not has(w, Piece, Stall(w, stall).horse))
    return score if side == BLACK else -score
