"""The rules that join mods' rules to the board's, and keep the game sound whatever those do."""

from rogueboard.ecs.chance import Chance
from rogueboard.ecs.driver import Offer, Offers, Phase, offer, system
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import each, has, mark, mix, rows
from rogueboard.ecs.snapshots import Trials
from rogueboard.ecs.world import StateWord, World
from rogueboard.systems.board.actions import PASSES, TAKES_IN_PASSING, source_of, target_of, verb_of
from rogueboard.systems.board.components import Army, Board, Capturable, Match, Piece, Potent, Tile, Unit
from rogueboard.systems.board.hooks import contest_capture, fingerprint, offer_actions, removed
from rogueboard.systems.board.rehearsal import barring_luck
from rogueboard.systems.chess.vocabulary import KING_TAKEN
from rogueboard.systems.mods.components import Bulletin, ListStart, Span
from rogueboard.systems.mods.hooks import blocks_capture, forbids_move
from rogueboard.systems.mods.verbs import end_game


@fingerprint.rule()
def fingerprint_mods(w: World) -> int:
    total = 0
    for column in range(rows(w, Span)):
        for word in range(Span(w, column).first, Span(w, column).end):
            total = mix(total, StateWord(w, word).value)
    return total >> 8


@removed.rule(950)
def fall_of_a_bound_king(w: World, unit: int, by: int, cause: int) -> None:
    """Chess never takes such a king, but a mod may remove him, or leave him open once his move has been judged."""
    side = Unit(w, unit).side
    is_king = Board(w).alternates and unit == Army(w, side).king and Army(w, side).royals_lost > 0
    if is_king and not has(w, Capturable, unit):
        end_game(w, 1 - side, KING_TAKEN)


@barring_luck.rule()
def bar_mods_luck(w: World) -> None:
    Bulletin(w).luckless = True


@contest_capture.rule(-900)
def let_mods_block(w: World, attacker: int, victim: int, action: int) -> bool:
    """A block that hangs on a roll has no say in what is legal."""
    rolls = Chance(w).rolls
    blocked = blocks_capture(w, attacker, victim)
    return blocked and not (Bulletin(w).luckless and Chance(w).rolls != rolls)


@system(Phase.DECIDE, 499)
def doubt_every_move(w: World) -> None:
    """A capture may be blocked, so only playing it out can show that it leaves the king safe."""
    for piece in each(w, Piece):
        mark(w, Potent, piece, True)


@offer_actions.rule(-900)
def note_list_start(w: World, a: int, b: int, side: int) -> int:
    ListStart(w, Trials(w).open).row = Offers(w).count
    return 0


@inline
def is_forbidden(w: World, action: int) -> bool:
    if verb_of(action) > TAKES_IN_PASSING or verb_of(action) == PASSES:
        return False
    return forbids_move(w, Tile(w, source_of(action)).unit, target_of(action))


@offer_actions.rule(900)
def strike_forbidden(w: World, a: int, b: int, side: int) -> int:
    """If everything is forbidden then everything is allowed, so that nobody is ever stuck."""
    first, end = ListStart(w, Trials(w).open).row, Offers(w).count
    Offers(w).count = first
    for row in range(first, end):
        if not is_forbidden(w, Offer(w, row).action):
            offer(w, Offer(w, row).action)
    if Offers(w).count == first and (Match(w).check or not Offers(w).loud):
        Offers(w).count = end
    return 0
