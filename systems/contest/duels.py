"""A capture is a challenge. Whoever loses the duel leaves the board, or bows to the king who beat them."""

from rogueboard.ecs.chance import DUEL_STREAM, pick, seed_game, stream
from rogueboard.ecs.driver import Flow, advance, ask, decide, offer, set_up
from rogueboard.ecs.events import emit
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import has, inner
from rogueboard.ecs.snapshots import OPENING, rewind
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import CHANCE, LOSES, WINS, cause_of, source_of, target_of
from rogueboard.systems.board.components import PAWN, QUEEN, Match, Position, Royal, Square, Unit
from rogueboard.systems.board.hooks import chances, contest_capture, moved
from rogueboard.systems.board.turn import land
from rogueboard.systems.board.units import enlist, promote, remove
from rogueboard.systems.contest.components import THOUSAND, Challenge, Champion, Terms, Wounds
from rogueboard.systems.contest.vocabulary import BOW, BY_BOW, BY_LOSING, BY_WINNING, DUEL
from rogueboard.systems.duel.bots import press_buttons
from rogueboard.systems.duel.components import Bout, Brain, Corner, Kit, Vitals


@hook(336)
def duel_menu(w: World, a: int, b: int, side: int) -> int:
    return 0


@hook(337)
def duel_result(w: World, a: int, b: int, action: int) -> int:
    return 0


DUEL_MENU, DUEL_TASK = duel_menu.slot, duel_result.slot


@contest_capture.rule(600)
def challenge(w: World, attacker: int, victim: int, action: int) -> bool:
    pending, ours, theirs = Challenge(w), Unit(w, attacker).side, Unit(w, victim).side
    pending.move, pending.attacker, pending.defender, Match(w).gamble = action, attacker, victim, True
    emit(w, DUEL, cause_of(action), attacker, victim, source_of(action), Position(w, victim).tile, 0)
    ask(w, theirs if Champion(w, theirs).human and not Champion(w, ours).human else ours, DUEL_MENU, DUEL_TASK, 0, 0)
    return True


@duel_menu.rule()
def offer_to_resolve(w: World, a: int, b: int, side: int) -> int:
    offer(w, CHANCE)
    return 0


@inline
def call_up(w: World, corner: int, piece: int) -> None:
    arena = inner(w)
    Corner(arena, corner).kit, Corner(arena, corner).wounds = Unit(w, piece).kind, Wounds(w, piece).lost
    Brain(arena, corner).temper = Champion(w, Unit(w, piece).side).temper


@kernel
def stage_duel(w: World) -> None:
    """Make the inner world the first frame of the duel that waits. The side that moves earlier has its left."""
    arena, pending = inner(w), Challenge(w)
    corner = int(Unit(w, pending.attacker).side > Unit(w, pending.defender).side)
    rewind(arena, OPENING)
    call_up(w, corner, pending.attacker)
    call_up(w, 1 - corner, pending.defender)
    Bout(arena).attacker = corner
    seed_game(arena, stream(w, DUEL_STREAM), Flow(w).decisions)
    set_up(arena)
    advance(arena)


@kernel
def result_of(arena: World) -> int:
    """The action that tells a board how this duel ended. Its target is the health that the winner lacks."""
    vitals = Vitals(arena, Match(arena).winner)
    return (WINS if Match(arena).winner == Bout(arena).attacker else LOSES) | vitals.most - vitals.hp << 20


@kernel
def fight_it_out(w: World) -> int:
    if not Terms(w).fights:
        return WINS if pick(stream(w, DUEL_STREAM), Flow(w).decisions, THOUSAND) < chances(w) else LOSES
    arena = inner(w)
    stage_duel(w)
    while not Flow(arena).over:
        decide(arena, press_buttons(arena, 0, 0, 0))
        advance(arena)
    return result_of(arena)


@inline
def bow(w: World, loser: int, king: int, tile: int) -> None:
    side = Unit(w, king).side
    enlist(w, loser, PAWN, side, tile, False)
    Wounds(w, loser).lost = 0
    emit(w, BOW, BY_BOW, loser, king, tile, tile, side)
    if Square(w, tile).promotes >> side & 1:
        promote(w, loser, QUEEN, BY_BOW)


@moved.rule()
def bear_wounds(w: World, piece: int, source: int) -> None:
    """A pawn may have lost more health than the piece that it becomes can have."""
    if Wounds(w, piece).lost:
        Wounds(w, piece).lost = min(Wounds(w, piece).lost, Kit(inner(w), Unit(w, piece).kind).health)


@duel_result.rule()
def settle_duel(w: World, a: int, b: int, action: int) -> int:
    Flow(w).decisions -= 1  # It is no move of anybody's.
    action = fight_it_out(w) if action == CHANCE else action
    pending, won = Challenge(w), source_of(action) == source_of(WINS)
    move, winner, loser = pending.move, pending.attacker, pending.defender
    winner, loser = (winner, loser) if won else (loser, winner)
    pending.move, pending.attacker, pending.defender, Match(w).gamble = 0, 0, 0, False
    Wounds(w, winner).lost = target_of(action) * Terms(w).keeps_wounds
    converts = has(w, Royal, winner) and not has(w, Royal, loser)
    remove(w, loser, winner, BY_WINNING if won else BY_LOSING)
    if won:
        land(w, winner, move)
    if converts:
        bow(w, loser, winner, source_of(move))
    return 1
