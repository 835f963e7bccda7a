"""Look Who's on Top Now! The boss's pawns are kings, and only kings move. When they fall, the game starts over."""

from rogueboard.ecs.columns import I8, I16, I32, Fixed, Flag, Workspace
from rogueboard.ecs.driver import Offer, Offers, Phase, lay_out, offer, system
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, each_in, has, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import MOVES, source_of, verb_of
from rogueboard.systems.board.components import (
    BLACK,
    EMPTY,
    KING,
    PAWN,
    WHITE,
    Army,
    Board,
    Match,
    Piece,
    Position,
    Roster,
    Royal,
    Square,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import evaluate, removed, restarted, take_stock
from rogueboard.systems.board.turn import black_turn
from rogueboard.systems.board.units import enlist, officers, retire, withdraw
from rogueboard.systems.cheats.components import Boss
from rogueboard.systems.cheats.fair_play import announce
from rogueboard.systems.cheats.vocabulary import BY_BACK_OFF, BY_ON_TOP, CHEAT, RESET
from rogueboard.systems.chess.components import Scoresheet
from rogueboard.systems.chess.legality import forbids
from rogueboard.systems.chess.referee import end_en_passant, is_trapped

ADVANCE = 14  # For each rank that a pretender has come
PRETENDER = 250  # Beyond its worth as a piece, since the phase lasts only as long as they do
PHASE_WON = 6000  # More than any lead that the reset takes away


class OnTop(Fixed, slot=155):
    castling: I8
    revives_officers: Flag


class Restarter(Fixed, slot=156):
    """A piece of the second phase's opening."""

    tile: I32
    kind: I8
    side: I8
    royal: Flag
    row: I16


class Outlook(Workspace, slot=157):
    from_first_phase: Flag


@inline
def is_pretender(w: World, piece: int) -> bool:
    return Unit(w, piece).kind == KING and not has(w, Royal, piece)


@inline
def has_pretenders(w: World) -> bool:
    for piece in each_in(w, Roster, officers(BLACK)):  # noqa: SIM110
        if is_pretender(w, piece):
            return True
    return False


@lay_out.rule(21)
def crown_pretenders(w: World) -> None:
    Boss(w).waiting = has_pretenders(w)


@forbids.rule(20)
def only_kings_move(w: World, action: int, side: int) -> bool:
    if side != BLACK or not Boss(w).waiting:
        return False
    return verb_of(action) != MOVES or Unit(w, Tile(w, source_of(action)).unit).kind != KING


@kernel
def start_over(w: World) -> None:
    first, match, boss = Offers(w).count, Match(w), Boss(w)
    for row in range(rows(w, Restarter)):
        piece = Restarter(w, row)
        if OnTop(w).revives_officers or piece.kind == PAWN or piece.royal or has(w, Piece, piece.row):
            offer(w, row)
    for unit in each(w, Piece):
        withdraw(w, unit)
        match.spared = unit + 1
        removed(w, unit, NOBODY, BY_ON_TOP)
    match.spared = 0
    match.castling = OnTop(w).castling
    for row in range(first, Offers(w).count):
        piece = Restarter(w, Offer(w, row).action)
        if Tile(w, piece.tile).unit != EMPTY:  # An enemy is in the way.
            retire(w, Tile(w, piece.tile).unit, BY_ON_TOP)
        enlist(w, piece.row, piece.kind, piece.side, piece.tile, piece.royal)
    for row in range(rows(w, Restarter)):
        if not has(w, Piece, Restarter(w, row).row):
            match.castling &= ~Square(w, Restarter(w, row).tile).castling
    Offers(w).count = first
    end_en_passant(w)
    match.turn += match.side == BLACK  # The boss's turn goes on the reset.
    match.side, Scoresheet(w).move = WHITE, 1
    boss.waiting, boss.turns_to_lose, boss.second_phase = False, 0, black_turn(w)
    announce(w, CHEAT, BY_BACK_OFF)
    announce(w, RESET, BY_ON_TOP)
    restarted(w)


@system(Phase.DECIDE, 200)
def on_top(w: World) -> None:
    if Boss(w).waiting:
        stands = has_pretenders(w) and has(w, Piece, Army(w, BLACK).king)
        if not stands or (Match(w).side == BLACK and is_trapped(w, BLACK)):
            start_over(w)


@removed.rule(800)
def outlast_defeat(w: World, unit: int, by: int, cause: int) -> None:
    """Where the true king can be taken, that only ends the first phase."""
    if Boss(w).waiting:
        Army(w, BLACK).royals_lost = 0


@take_stock.rule()
def note_phase(w: World) -> None:
    Outlook(w).from_first_phase = Boss(w).waiting


@evaluate.rule()
def evaluate_phase(w: World, side: int) -> int:
    score = 0
    if Boss(w).waiting:
        for piece in each_in(w, Roster, officers(BLACK)):
            if is_pretender(w, piece):
                score += PRETENDER + ADVANCE * (Board(w).height - 1 - Position(w, piece).y)
    elif Outlook(w).from_first_phase:
        score = -PHASE_WON
    return score if side == BLACK else -score
