"""Hands the turn over, and ends the game by mate or by a draw."""

from rogueboard.ecs.driver import Flow, Offers, Phase, lay_out, restart_round, system
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import has, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import NO_WINNER, WHITE, Army, Board, Capturable, Match, Passant, Side, Stride
from rogueboard.systems.board.turn import allow_en_passant, finish, out_of_time
from rogueboard.systems.board.units import position_key
from rogueboard.systems.board.vocabulary import BY_MOVE, TIMEOUT
from rogueboard.systems.chess.attacks import in_check, king_tile
from rogueboard.systems.chess.components import QUIET_LIMIT, Laws, Scoresheet, Seen
from rogueboard.systems.chess.dead_positions import why_dead
from rogueboard.systems.chess.legality import can_move, can_take_in_passing, is_held_back, offer_any_legal
from rogueboard.systems.chess.vocabulary import CHECK, CHECKMATE, FIFTY_MOVES, REPETITION, STALEMATE


@hook(133)
def can_act(w: World, side: int) -> bool:
    """Whether a side that has no move has some other legal action."""
    return False


@lay_out.rule(10)
def open_scoresheet(w: World) -> None:
    Scoresheet(w).move = Laws(w).first_move
    if Laws(w).passed:
        allow_en_passant(w, Laws(w).passed, Match(w).side)


@inline
def end_en_passant(w: World) -> None:
    passant = Passant(w)
    passant.tile = passant.left = passant.right = passant.side = 0


@system(Phase.JUDGE_MOVE, 900)
def hand_over(w: World) -> None:
    """The rest of the schedule runs once a round, after the last side's turn."""
    match = Match(w)
    if Passant(w).side == match.side:
        end_en_passant(w)
    match.side, match.stuck = Side(w, match.side).next, False
    new_round = match.side == WHITE
    while Army(w, match.side).royals_lost and Board(w).sides > 2:
        match.side = Side(w, match.side).next
        new_round |= match.side == WHITE
    if new_round:
        Scoresheet(w).move += 1
    else:
        restart_round(w)


@inline
def may_pass(w: World, side: int, check: bool) -> bool:
    """For a side that has no legal action."""
    unbound = has(w, Capturable, Army(w, side).king)
    return unbound or (not check and rows(w, Stride) > 0 and is_held_back(w, side))


@kernel
def is_trapped(w: World, side: int) -> bool:
    """Whether it would be mate or stalemate, with that side to move."""
    return not (can_move(w, side) or can_act(w, side) or may_pass(w, side, in_check(w, side)))


@kernel
def judge_moveless(w: World) -> None:
    match = Match(w)
    if Passant(w).tile:
        end_en_passant(w)
    if can_act(w, match.side):
        return
    match.stuck = may_pass(w, match.side, match.check)
    if not match.stuck:
        finish(w, 1 - match.side if match.check else NO_WINNER, CHECKMATE if match.check else STALEMATE)


@inline
def judge_mate(w: World) -> None:
    match, first = Match(w), Offers(w).count
    match.check = offer_any_legal(w, match.side)
    if Offers(w).count == first:
        judge_moveless(w)
    Offers(w).count = first


@inline
def count_repeats(w: World) -> int:
    """Note this position, and answer with the number of times that it has stood before."""
    sheet, key, repeats = Scoresheet(w), position_key(w, Match(w).side), 0
    seen = min(sheet.seen, Match(w).quiet, QUIET_LIMIT)
    for row in range(seen):
        repeats += Seen(w, row).key == key
    Seen(w, seen).key, sheet.seen = key, seen + 1
    return repeats


@system(Phase.DECIDE, 500)
def referee(w: World) -> None:
    match, sheet = Match(w), Scoresheet(w)
    # A right that cannot be used must not make two positions differ.
    if Passant(w).tile and not can_take_in_passing(w, match.side):
        end_en_passant(w)
    judge_mate(w)
    if Flow(w).over:
        return
    if match.check:
        emit(w, CHECK, BY_MOVE, Army(w, match.side).king, NOBODY, NOWHERE, king_tile(w, match.side), 0)
    if Laws(w).can_die and (match.quiet == 0 or match.turn == 0):
        sheet.dead = why_dead(w)
    repeats = count_repeats(w)
    draw = sheet.dead if sheet.dead else REPETITION if repeats >= 2 else FIFTY_MOVES * (match.quiet >= QUIET_LIMIT)
    match.drawn = draw != 0 or repeats > 0
    if draw and Laws(w).ends_in_draws:
        finish(w, NO_WINNER, draw)
    elif out_of_time(w):
        finish(w, NO_WINNER, TIMEOUT)
