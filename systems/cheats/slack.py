"""Cut the Slack! The boss gives up some pawns for a new queen."""

from rogueboard.ecs.columns import I8, I16, I32, Fixed, State
from rogueboard.ecs.driver import Offer, Offers, Phase, offer, system
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each_in, has, mark, mix, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, PAWN, PAWN_VALUE, Kind, Piece, Position, Roster, Unit
from rogueboard.systems.board.hooks import aftermath, evaluate, fingerprint
from rogueboard.systems.board.rehearsal import begin_luckless_trial, ends_fairly
from rogueboard.systems.board.turn import black_turn
from rogueboard.systems.board.units import enlist, pawns, retire
from rogueboard.systems.board.vocabulary import SPAWN
from rogueboard.systems.cheats.components import Conjured
from rogueboard.systems.cheats.fair_play import announce, schedule_print, turns_until
from rogueboard.systems.cheats.vocabulary import BY_SLACK, CHEAT, FIZZLE


class Slack(Fixed, slot=148):
    first: I32
    every: I32
    first_row: I16  # Of those that are set aside for the new pieces
    pawns: I8
    kind: I8


class Plank(Fixed, slot=149):
    """The boss's pawns, in the order that they are given up."""

    pawn: I16


class Sacrifices(State, slot=150):
    owed: I16  # Those that are due, but have not been safe
    made: I16


@inline
def offer_crew(w: World) -> bool:
    """List the next pawns to go, and answer whether there are enough."""
    wanted = Offers(w).count + Slack(w).pawns
    for row in range(rows(w, Plank)):
        pawn = Plank(w, row).pawn
        serves = has(w, Piece, pawn) and Unit(w, pawn).kind == PAWN and Unit(w, pawn).side == BLACK
        if serves and Offers(w).count < wanted:
            offer(w, pawn)
    return Offers(w).count == wanted


@inline
def has_room(w: World) -> bool:
    """Pawns can come back, but the rows for new pieces run out."""
    return Sacrifices(w).made < rows(w, Plank) // Slack(w).pawns


@inline
def has_crew(w: World) -> bool:
    first = Offers(w).count
    enough, Offers(w).count = offer_crew(w), first
    return enough and has_room(w)


@inline
def reading_order(w: World, row: int) -> int:
    here = Position(w, Offer(w, row).action)
    return here.x << 16 | here.y


@kernel
def sacrifice(w: World, first: int) -> None:
    """The new piece stands where the middle pawn did, by file and then by rank."""
    end, tile = first + Slack(w).pawns, NOWHERE
    for row in range(first, end):
        before = 0
        for other in range(first, end):
            before += reading_order(w, other) < reading_order(w, row)
        if before == (Slack(w).pawns - 1) // 2:
            tile = Position(w, Offer(w, row).action).tile
    for row in range(first, end):
        retire(w, Offer(w, row).action, BY_SLACK)
    piece = Slack(w).first_row + Sacrifices(w).made
    enlist(w, piece, Slack(w).kind, BLACK, tile, False)
    emit(w, SPAWN, BY_SLACK, piece, NOBODY, NOWHERE, tile, Slack(w).kind)
    mark(w, Conjured, piece, Sacrifices(w).made == 0)
    Sacrifices(w).made += 1
    aftermath(w)


@system(Phase.RESPOND, 30)
def slack(w: World) -> None:
    debts, first = Sacrifices(w), Offers(w).count
    debts.owed = min(debts.owed + (turns_until(black_turn(w), Slack(w).first, Slack(w).every) == 0), 1 + rows(w, Plank))
    while debts.owed:
        Offers(w).count = first
        if not has_room(w) or not offer_crew(w):
            debts.owed = 0
            announce(w, FIZZLE, BY_SLACK)
            break
        begin_luckless_trial(w)
        sacrifice(w, first)
        if not ends_fairly(w):
            break
        announce(w, CHEAT, BY_SLACK)
        sacrifice(w, first)
        debts.owed -= 1
    Offers(w).count = first


@fingerprint.rule()
def fingerprint_slack(w: World) -> int:
    return mix(schedule_print(w, BY_SLACK, Slack(w).first, Slack(w).every), Sacrifices(w).owed) >> 8


@evaluate.rule()
def evaluate_crew(w: World, side: int) -> int:
    """Pawns that will be traded up are worth most of the difference already."""
    crew = 0
    for _ in each_in(w, Roster, pawns(BLACK)):
        crew += 1
    gain = PAWN_VALUE * (Kind(w, Slack(w).kind).worth - Slack(w).pawns) * (crew // Slack(w).pawns)
    return (gain if side == BLACK else -gain) * 3 // 4
