"""The opening position, a side's turn, and the end of the game."""

from rogueboard.ecs.driver import Flow, Frame, Phase, ask, lay_out, system
from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, mark, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    CASTLES,
    PASSES,
    STEPS,
    TAKES_IN_PASSING,
    cause_of,
    promotion_of,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import (
    EMPTY,
    NO_WINNER,
    PAWN,
    WALL,
    Board,
    Invulnerable,
    Match,
    Passant,
    Side,
    Square,
    Starter,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import (
    captured,
    contest_capture,
    moved,
    offer_actions,
    replace_turn,
    resist_capture,
    take_action,
)
from rogueboard.systems.board.units import enlist, new_row, prize_of, promote, remove, shift
from rogueboard.systems.board.vocabulary import BY_MOVE, CASTLE, END, MOVE, PASS, TIMEOUT

TURN_MENU, TURN_TASK = offer_actions.slot, take_action.slot


@lay_out.rule()
def lay_out_board(w: World) -> None:
    for tile in range(rows(w, Tile)):
        Tile(w, tile).unit = WALL if Square(w, tile).wall else EMPTY
    for row in range(rows(w, Starter)):
        starter = Starter(w, row)
        enlist(w, new_row(w), starter.kind, starter.side, starter.tile, starter.royal)
    Match(w).castling, Match(w).quiet, Match(w).side = Board(w).castling, Board(w).quiet, Board(w).first_side


@system(Phase.DECIDE, 900)
def turn(w: World) -> None:
    if not replace_turn(w, Match(w).side):
        ask(w, Match(w).side, TURN_MENU, TURN_TASK, 0, 0)


@system(Phase.DECIDE, 450)
def lower_shields(w: World) -> None:
    """A shield lasts for the other sides' turns, so it runs out as its bearer's begins."""
    for piece in each(w, Invulnerable):
        if Unit(w, piece).side == Match(w).side:
            Invulnerable(w, piece).turns -= 1
            mark(w, Invulnerable, piece, Invulnerable(w, piece).turns > 0)


@inline
def is_a_turn(w: World) -> bool:
    """Whether the open question is an ordinary turn, and not a part of some rule's work."""
    return Flow(w).depth == 1 and Frame(w, 0).task == TURN_TASK


@inline
def spend_turn(w: World) -> None:
    Match(w).turn += 1
    Match(w).quiet += 1


@inline
def black_turn(w: World) -> int:
    """Which of Black's turns this is, from 1. During White's turn, the one before."""
    return (Match(w).turn + 1 + Board(w).first_side) >> 1


@inline
def pawn_at(w: World, tile: int, side: int) -> int:
    """The side's pawn on the tile, or NOBODY."""
    unit = Tile(w, tile).unit
    return unit if unit >= 0 and Unit(w, unit).kind == PAWN and Unit(w, unit).side == side else NOBODY


@inline
def allow_en_passant(w: World, skipped: int, side: int) -> None:
    """Let the side's pawns take the pawn that skipped this tile, if any stands beside it."""
    victim, across = skipped - Side(w, side).forward, Side(w, side).across
    left, right = pawn_at(w, victim - across, side), pawn_at(w, victim + across, side)
    if left != NOBODY or right != NOBODY:
        passant = Passant(w)
        passant.tile, passant.left, passant.right, passant.side = skipped, left, right, side


@inline
def victim_tile(w: World, action: int, side: int) -> int:
    return target_of(action) - (verb_of(action) == TAKES_IN_PASSING) * Side(w, side).forward


@kernel
def land(w: World, piece: int, action: int) -> None:
    """Finish a move whose target is empty by now."""
    shift(w, piece, target_of(action), MOVE, cause_of(action))
    if Unit(w, piece).kind == PAWN:
        Match(w).quiet = 0
        side = Unit(w, piece).side
        if promotion_of(action):
            promote(w, piece, promotion_of(action), BY_MOVE)
        elif target_of(action) - source_of(action) == 2 * Side(w, side).forward and Board(w).sides == 2:
            allow_en_passant(w, target_of(action) - Side(w, side).forward, 1 - side)
    moved(w, piece, source_of(action))


@inline
def castling_rook_tile(w: World, source: int, target: int) -> int:
    corner = target
    while Tile(w, corner).unit == EMPTY:
        corner += (target - source) >> 1
    return corner


@kernel
def castle(w: World, source: int, target: int) -> None:
    corner = castling_rook_tile(w, source, target)
    king, rook = Tile(w, source).unit, Tile(w, corner).unit
    shift(w, king, target, CASTLE, BY_MOVE)
    shift(w, rook, (source + target) >> 1, MOVE, BY_MOVE)
    moved(w, rook, corner)
    moved(w, king, source)


@inline
def seize(w: World, attacker: int, victim: int, action: int, cause: int) -> None:
    """An enemy lands later, and by its own rules."""
    prize = prize_of(w, victim)
    remove(w, victim, attacker, cause)
    if verb_of(action) < STEPS:
        land(w, attacker, action)
    captured(w, attacker, victim, target_of(action), prize)


@inline
def take(w: World, attacker: int, victim: int, action: int, cause: int) -> None:
    if not resist_capture(w, attacker, victim, action, cause):
        seize(w, attacker, victim, action, cause)


@inline
def assail(w: World, attacker: int, victim: int, action: int) -> None:
    """Every capture goes this way: a dodge, a duel, a block or a wound, the removal, and what that sets off."""
    if not contest_capture(w, attacker, victim, action):
        take(w, attacker, victim, action, cause_of(action))


@kernel
def move_piece(w: World, action: int) -> None:
    """Play a move or a capture, which need not be anybody's turn."""
    piece = Tile(w, source_of(action)).unit
    victim = Tile(w, victim_tile(w, action, Unit(w, piece).side)).unit
    if victim == EMPTY:
        land(w, piece, action)
    else:
        assail(w, piece, victim, action)


@inline
def carry_out(w: World, action: int) -> None:
    if verb_of(action) == CASTLES:
        castle(w, source_of(action), target_of(action))
    elif verb_of(action) == PASSES:
        emit(w, PASS, BY_MOVE, NOBODY, NOBODY, NOWHERE, NOWHERE, 0)
    else:
        move_piece(w, action)


@take_action.rule()
def make_move(w: World, a: int, b: int, action: int) -> int:
    if verb_of(action) > TAKES_IN_PASSING:
        return 0
    spend_turn(w)
    carry_out(w, action)
    return 1


@kernel
def finish(w: World, winner: int, reason: int) -> None:
    Flow(w).over = True
    Match(w).winner, Match(w).reason = winner, reason
    emit(w, END, reason, NOBODY, NOBODY, NOWHERE, NOWHERE, winner)


@inline
def out_of_time(w: World) -> bool:
    return 0 < Board(w).max_turns <= Match(w).turn


@system(Phase.CLOSE, 900)
def time_limit(w: World) -> None:
    if out_of_time(w):
        finish(w, NO_WINNER, TIMEOUT)
