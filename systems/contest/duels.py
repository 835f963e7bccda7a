"""A capture is a challenge. Whoever loses the duel leaves the board, or bows to the king who beat them."""

from rogueboard.ecs.chance import DUEL_STREAM, pick, seed_game, stream
from rogueboard.ecs.driver import Flow, Phase, advance, ask, decide, offer, set_up, system
from rogueboard.ecs.events import NOBODY, emit
from rogueboard.ecs.kernels import hook, inline, kernel
from rogueboard.ecs.primitives import has, inner
from rogueboard.ecs.snapshots import OPENING, rewind
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    CHANCE,
    LOSES,
    SHOOTS,
    STRIKES,
    TILE_BITS,
    WINS,
    cause_of,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import (
    EMPTY,
    NO_FIGHTER,
    PAWN,
    QUEEN,
    Kind,
    Match,
    Piece,
    Position,
    Royal,
    Square,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import (
    aftermath,
    captured,
    chances,
    contest_capture,
    goes_on,
    moved,
    removed,
    withstands,
    would_return,
)
from rogueboard.systems.board.turn import take
from rogueboard.systems.board.units import enlist, is_spared, prize_of, promote, remove
from rogueboard.systems.contest.champions import championed
from rogueboard.systems.contest.components import THOUSAND, Challenge, Champion, Duelist, Terms, Wounds
from rogueboard.systems.contest.vocabulary import BOW, BY_BOW, BY_LOSING, BY_WINNING, DUEL
from rogueboard.systems.duel.bots import press_buttons
from rogueboard.systems.duel.components import Bout, Brain, Corner, Kit, Vitals
from rogueboard.systems.souls.components import PLAYER, Loadout


@hook(336)
def duel_menu(w: World, a: int, b: int, side: int) -> int:
    return 0


@hook(337)
def duel_result(w: World, a: int, b: int, action: int) -> int:
    return 0


DUEL_MENU, DUEL_TASK = duel_menu.slot, duel_result.slot


@inline
def kit_of(w: World, unit: int) -> int:
    return Kind(w, Unit(w, unit).kind).fighter


@inline
def is_duel(w: World, attacker: int, victim: int) -> bool:
    willing = Terms(w).everyone or has(w, Champion, attacker) or has(w, Champion, victim)
    return willing and kit_of(w, attacker) != NO_FIGHTER and kit_of(w, victim) != NO_FIGHTER


@inline
def is_human(w: World, unit: int) -> bool:
    """Whether a person may fight for it."""
    return has(w, Piece, unit) and Duelist(w, Unit(w, unit).side).human


@contest_capture.rule(600)
def challenge(w: World, attacker: int, victim: int, action: int) -> bool:
    if verb_of(action) == SHOOTS or not is_duel(w, attacker, victim):
        return False
    pending, backed = Challenge(w), championed(w, attacker, victim)
    pending.move, pending.attacker, pending.defender, Match(w).gamble = action, attacker, victim, True
    emit(w, DUEL, cause_of(action), attacker, victim, source_of(action), Position(w, victim).tile, 0)
    # The question goes to a person if one fights, and never to the side of an enemy or a champion.
    theirs = not has(w, Piece, attacker) or (is_human(w, victim) and not is_human(w, attacker))
    theirs = theirs if backed == NOBODY else backed == attacker
    ask(w, Unit(w, victim if theirs else attacker).side, DUEL_MENU, DUEL_TASK, 0, 0)
    return True


@duel_menu.rule()
def offer_to_resolve(w: World, a: int, b: int, side: int) -> int:
    offer(w, CHANCE)
    return 0


@inline
def duel_number(w: World) -> int:
    """What seeds the duel. Several of the enemies' may follow one decision, so those also go by who fights."""
    pending = Challenge(w)
    return Flow(w).decisions + (verb_of(pending.move) == STRIKES) * (pending.attacker << 48 | pending.defender << 32)


@inline
def call_up(w: World, arena: World, corner: int, unit: int) -> None:
    Corner(arena, corner).kit, Corner(arena, corner).wounds = kit_of(w, unit), Wounds(w, unit).lost
    Brain(arena, corner).temper = Duelist(w, Unit(w, unit).side).temper


@inline
def ring_bell(w: World, arena: World) -> None:
    seed_game(arena, stream(w, DUEL_STREAM), duel_number(w))
    set_up(arena)
    advance(arena)


@kernel
def stage_duel(w: World) -> None:
    """Make the inner world the first frame of the duel that waits. The earlier side has the left corner."""
    arena, pending = inner(w), Challenge(w)
    corner = int(Unit(w, pending.attacker).side > Unit(w, pending.defender).side)
    rewind(arena, OPENING)
    call_up(w, arena, corner, pending.attacker)
    call_up(w, arena, 1 - corner, pending.defender)
    Bout(arena).attacker = corner
    ring_bell(w, arena)


@kernel
def stage_boss_fight(w: World) -> None:
    """Like `stage_duel`, on the arena's own inner world, which has the bosses' rules."""
    hall, pending = inner(inner(w)), Challenge(w)
    backed = championed(w, pending.attacker, pending.defender)
    challenger = pending.attacker + pending.defender - backed
    rewind(hall, OPENING)
    call_up(w, hall, PLAYER, challenger)
    Loadout(hall).boss, Bout(hall).attacker = Champion(w, backed).boss, backed == pending.attacker
    Bout(hall).judged = True  # One of the two must lose.
    ring_bell(w, hall)
    Vitals(hall, PLAYER).hp = max(1, Vitals(hall, PLAYER).hp - Wounds(w, challenger).lost)


@kernel
def result_of(arena: World) -> int:
    """The action that tells a board how this duel ended. Its target is the health that the winner lacks."""
    vitals = Vitals(arena, Match(arena).winner)
    return (WINS if Match(arena).winner == Bout(arena).attacker else LOSES) | (vitals.most - vitals.hp) << TILE_BITS


@kernel
def let_bots_fight(arena: World) -> int:
    while not Flow(arena).over:
        decide(arena, press_buttons(arena, 0, 0, 0))
        advance(arena)
    return result_of(arena)


@kernel
def fight_it_out(w: World) -> int:
    if not Terms(w).fights:
        return WINS if pick(stream(w, DUEL_STREAM), duel_number(w), THOUSAND) < chances(w) else LOSES
    if championed(w, Challenge(w).attacker, Challenge(w).defender) == NOBODY:
        stage_duel(w)
        return let_bots_fight(inner(w))
    stage_boss_fight(w)
    return let_bots_fight(inner(inner(w)))


@captured.rule(100)
def bow(w: World, king: int, loser: int, tile: int, prize: int) -> None:
    if is_spared(w, loser) and Tile(w, source_of(Challenge(w).move)).unit == EMPTY:
        side, tile, Match(w).spared = Unit(w, king).side, source_of(Challenge(w).move), 0
        enlist(w, loser, PAWN, side, tile, False)
        emit(w, BOW, BY_BOW, loser, king, tile, tile, side)
        if Square(w, tile).promotes >> side & 1:
            promote(w, loser, QUEEN, BY_BOW)


@moved.rule()
def bear_wounds(w: World, piece: int, source: int) -> None:
    """A pawn may have lost more health than the piece that it becomes can have."""
    if Wounds(w, piece).lost:
        Wounds(w, piece).lost = min(Wounds(w, piece).lost, Kit(inner(w), kit_of(w, piece)).health)


@removed.rule(30)
def forget_wounds(w: World, unit: int, by: int, cause: int) -> None:
    Wounds(w, unit).lost = 0


@system(Phase.RESOLVE, 600)
def heal_eater(w: World) -> None:
    if Challenge(w).eater:
        Wounds(w, Challenge(w).eater - 1).lost, Challenge(w).eater = 0, 0


@kernel
def repel(w: World, defender: int, attacker: int, tile: int) -> None:
    if not withstands(w, attacker, defender, BY_LOSING):
        prize = prize_of(w, attacker)
        remove(w, attacker, defender, BY_LOSING)
        captured(w, defender, attacker, tile, prize)


@duel_result.rule()
def settle_duel(w: World, a: int, b: int, action: int) -> int:
    Flow(w).decisions -= 1  # It is no move of anybody's.
    action = fight_it_out(w) if action == CHANCE else action
    pending, won, match = Challenge(w), source_of(action) == source_of(WINS), Match(w)
    attacker, defender = pending.attacker, pending.defender
    winner, loser = (attacker, defender) if won else (defender, attacker)
    bleeds = has(w, Piece, winner) and championed(w, attacker, defender) != winner
    wounds = min(target_of(action), Kit(inner(w), kit_of(w, winner)).health) * bleeds
    Wounds(w, winner).lost, match.gamble = wounds * Terms(w).keeps_wounds, False
    bows = has(w, Royal, winner) and not has(w, Royal, loser) and not would_return(w, loser, winner)
    match.spared = (loser + 1) * bows
    if won:
        take(w, attacker, defender, pending.move, BY_WINNING)
    else:
        repel(w, defender, attacker, source_of(pending.move))
    pending.move, pending.attacker, pending.defender, match.spared = 0, 0, 0, 0
    aftermath(w)
    if goes_on(w, attacker) and not Terms(w).keeps_wounds:
        Wounds(w, attacker).lost, pending.eater = wounds, attacker + 1
    return 1
