"""Back Off! Every few turns the boss uses one of four abilities at random, two of which help the player."""

from rogueboard.ecs.columns import I8, I16, I32, I64, Fixed, Flag, State
from rogueboard.ecs.driver import Offers, Phase, offer, restart_round, system
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each_in, has, mark, mix
from rogueboard.ecs.snapshots import remember, turn_back_time
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import TAKES_IN_PASSING, verb_of
from rogueboard.systems.board.components import (
    BLACK,
    EMPTY,
    PAWN,
    WHITE,
    Army,
    Board,
    Invulnerable,
    Match,
    Position,
    Roster,
    Tile,
)
from rogueboard.systems.board.hooks import aftermath, fingerprint, take_action
from rogueboard.systems.board.rehearsal import begin_luckless_trial, ends_fairly
from rogueboard.systems.board.tiles import tile_at
from rogueboard.systems.board.turn import black_turn
from rogueboard.systems.board.units import enlist, pawns, withdraw
from rogueboard.systems.cheats.components import Boss
from rogueboard.systems.cheats.fair_play import NOTHING, announce, coming_turn, draw, lose_turns, shuffle, turns_until
from rogueboard.systems.cheats.vocabulary import (
    BY_BACK_OFF,
    BY_FREEZE,
    BY_INVULNERABLE,
    BY_PITY,
    BY_UNDO,
    CHEAT,
    CONVERSION,
    EXPIRY,
    FIZZLE,
    REWIND,
)
from rogueboard.systems.chess.attacks import king_tile
from rogueboard.systems.chess.legality import forbids

ABILITIES = {"invulnerable": BY_INVULNERABLE, "pity": BY_PITY, "undo": BY_UNDO, "freeze": BY_FREEZE}
PITY_RANKS = 3  # From White's second


class BackOff(Fixed, slot=158):
    first: I32  # Counted from the start of the second phase, where there is one
    every: I32
    invulnerable_turns: I16
    lost_turns: I16
    abilities: I8  # A bit for each, in the order of their causes
    bans: Flag


class LastMove(State, slot=159, rewinds=False):
    """White's last move, if `Past` holds the position before it."""

    action: I64
    banned: I64
    undone: Flag  # Just now


@inline
def turns_to_wait(w: World, turn: int) -> int:
    return turns_until(turn - Boss(w).second_phase, BackOff(w).first, BackOff(w).every)


@system(Phase.DECIDE, 300)
def come_down(w: World) -> None:
    """He lands before the referee looks, so that an attack on him then is an ordinary check."""
    king = Army(w, BLACK).king
    if Match(w).side == BLACK and has(w, Invulnerable, king) and Invulnerable(w, king).turns == 1:
        emit(w, EXPIRY, BY_INVULNERABLE, king, NOBODY, NOWHERE, king_tile(w, BLACK), 0)


@system(Phase.DECIDE, 400)
def mark_the_spot(w: World) -> None:
    if Match(w).side == WHITE and not Boss(w).waiting and turns_to_wait(w, coming_turn(w)) == 0:
        remember(w)


@take_action.rule(-20)
def note_move(w: World, a: int, b: int, action: int) -> int:
    if Match(w).side == WHITE:
        LastMove(w).action, LastMove(w).banned = action, 0
    return 0


@forbids.rule()
def ban_undone_move(w: World, action: int, side: int) -> bool:
    return side == WHITE and action == LastMove(w).banned


@inline
def levitate(w: World) -> bool:
    king = Army(w, BLACK).king
    if has(w, Invulnerable, king):
        return False
    begin_luckless_trial(w)
    mark(w, Invulnerable, king, True)
    if not ends_fairly(w):
        return False
    emit(w, CHEAT, BY_INVULNERABLE, king, NOBODY, NOWHERE, king_tile(w, BLACK), 0)
    Invulnerable(w, king).turns = BackOff(w).invulnerable_turns
    mark(w, Invulnerable, king, True)
    return True


@kernel
def flick(w: World, gift: int) -> None:
    pawn, tile = gift >> 32, gift & 0xFFFFFFFF
    emit(w, CONVERSION, BY_PITY, pawn, NOBODY, Position(w, pawn).tile, tile, 0)
    withdraw(w, pawn)
    enlist(w, pawn, PAWN, WHITE, tile, False)
    aftermath(w)


@kernel
def pity(w: World, key: int) -> bool:
    first = Offers(w).count
    for y in range(1, 1 + PITY_RANKS):
        start = tile_at(w, 0, y)
        for pawn in each_in(w, Roster, pawns(BLACK)):
            for tile in range(start, start + Board(w).width):
                if Tile(w, tile).unit == EMPTY:
                    offer(w, pawn << 32 | tile)
        while Offers(w).count > first:
            gift = draw(w, first, key)
            begin_luckless_trial(w)
            flick(w, gift)
            if ends_fairly(w):
                announce(w, CHEAT, BY_PITY)
                flick(w, gift)
                Offers(w).count = first
                return True
    return False


@kernel
def undo(w: World) -> bool:
    """The count of turns goes on, or the same ability would be due for ever."""
    last, turn = LastMove(w), Match(w).turn
    if not last.action:
        return False
    turn_back_time(w)
    bans = BackOff(w).bans and verb_of(last.action) <= TAKES_IN_PASSING  # A spell may be cast again.
    Match(w).turn, last.banned, last.action = turn, last.action * bans, 0
    Match(w).interlude = last.undone = True
    announce(w, CHEAT, BY_UNDO)
    announce(w, REWIND, BY_UNDO)
    return True


@inline
def use(w: World, ability: int, key: int) -> bool:
    if ability != BY_FREEZE:
        return levitate(w) if ability == BY_INVULNERABLE else pity(w, key) if ability == BY_PITY else undo(w)
    if Boss(w).turns_to_lose:
        return False
    announce(w, CHEAT, BY_FREEZE)
    lose_turns(w, BackOff(w).lost_turns, BY_FREEZE)
    return True


@system(Phase.RESPOND, 70)
def back_off(w: World) -> None:
    if Boss(w).waiting or turns_to_wait(w, black_turn(w)):
        return
    first, key = Offers(w).count, shuffle(w)
    for ability in range(BY_INVULNERABLE, BY_FREEZE + 1):
        if BackOff(w).abilities >> ability - BY_INVULNERABLE & 1:
            offer(w, ability)
    ability = draw(w, first, key)
    while ability != NOTHING and not use(w, ability, key):
        ability = draw(w, first, key)
    Offers(w).count = first
    if ability == NOTHING:
        announce(w, FIZZLE, BY_BACK_OFF)


@system(Phase.RESPOND, 95)
def after_undo(w: World) -> None:
    """In the position that has come back, the enemies have had their turn already."""
    if LastMove(w).undone:
        LastMove(w).undone = False
        restart_round(w)


@fingerprint.rule()
def fingerprint_back_off(w: World) -> int:
    king, wait = Army(w, BLACK).king, -1 if Boss(w).waiting else turns_to_wait(w, coming_turn(w))
    return mix(LastMove(w).banned, wait << 16 | Invulnerable(w, king).turns) >> 8
