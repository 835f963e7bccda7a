"""Keeps each side's last move, sets off the abilities that answer it, and gives units the labels of their state."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, hash_mix, rows
from rogueboard.ecs.scheduler import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import Board, GameState, Piece, Position, Unit, UnitKind
from rogueboard.systems.board.hooks import finish_triggers, hash_rule_state, on_move, on_remove, on_restart
from rogueboard.systems.board.mechanic import Mechanic
from rogueboard.systems.board.planes import PLANES, observe, show_tile
from rogueboard.systems.chess.attacks import piece_attacks
from rogueboard.systems.spells.characters import state_labels
from rogueboard.systems.spells.components import OPPONENT_MOVES, Character, LastMover, StateLabels, TriggerQueue
from rogueboard.systems.spells.resolve import queue_triggers

LAST_MOVED_PLANE = PLANES.declare(75, "last-moved")


@inline
def forget_move(w: World, side: int) -> None:
    """Note that the side has no last move."""
    last = LastMover(w, side)
    last.piece = last.kind = 0
    last.has_moved = last.stands = last.is_new = False


@on_move.rule(11)
def note_mover(w: World, piece: int, source: int) -> None:
    """Note a move that a side makes in its own turn. In castling the king comes last."""
    side = Unit(w, piece).side
    if has(w, Piece, piece) and side == GameState(w).side and not GameState(w).environment_phase:
        last = LastMover(w, side)
        last.piece, last.kind = piece, Unit(w, piece).kind
        last.has_moved = last.stands = last.is_new = True


@on_remove.rule(61)
def lose_mover(w: World, unit: int, by: int, cause: int) -> None:
    """Note that a side's last mover is gone, since another unit may reuse its row."""
    for side in range(rows(w, LastMover)):
        if LastMover(w, side).piece == unit:
            LastMover(w, side).stands = False


@on_restart.rule(12)
def forget_moves(w: World) -> None:
    """Forget every last move, when a boss has set the armies up again."""
    for side in range(rows(w, LastMover)):
        forget_move(w, side)


@system(Phase.RESOLVE, 495)
def answer_move(w: World) -> None:
    """Fire the other sides' `opponent-moves` abilities. A side that has moved no piece this turn has no last move."""
    side = GameState(w).side
    if not LastMover(w, side).is_new:
        forget_move(w, side)
        return
    LastMover(w, side).is_new = False
    for owner in each(w, Character):
        if Unit(w, owner).side != side:
            queue_triggers(w, owner, OPPONENT_MOVES, LastMover(w, side).piece)
    if TriggerQueue(w).tail:
        finish_triggers(w)


@hash_rule_state.rule()
def last_move_position_key(w: World) -> int:
    """Return a hash of each side's last mover and its kind."""
    key = 0
    for side in range(rows(w, LastMover)):
        last = LastMover(w, side)
        if last.has_moved:
            key ^= hash_mix(LAST_MOVED_PLANE << 16 | side << 8 | last.kind, Position(w, last.piece).tile * last.stands)
    return key >> 8


@observe.rule()
def observe_last_movers(w: World) -> None:
    """Report the tile of each side's last mover."""
    for side in range(rows(w, LastMover)):
        if LastMover(w, side).stands:
            show_tile(w, LAST_MOVED_PLANE, Position(w, LastMover(w, side).piece).tile, 1)


@kernel
def is_threatened(w: World, unit: int) -> bool:
    """Return whether a piece of another side attacks any tile of the unit."""
    corner, body = Position(w, unit).tile, UnitKind(w, Unit(w, unit).kind)
    for piece in each(w, Piece):
        if Unit(w, piece).side != Unit(w, unit).side:
            for part in range(body.width * body.height):
                if piece_attacks(w, piece, corner + part // body.width * Board(w).stride + part % body.width):
                    return True
    return False


@state_labels.rule()
def labels_by_state(w: World, unit: int) -> int:
    """Return those of the labels `last-moved`, `last-moved-kind` and `threatened` that fit the unit."""
    bits, labels = StateLabels(w), 0
    if bits.last_moved | bits.last_moved_kind:
        last = LastMover(w, Unit(w, unit).side)
        if last.stands and last.piece == unit:
            labels |= bits.last_moved
        if last.has_moved and last.kind == Unit(w, unit).kind:
            labels |= bits.last_moved_kind
    if bits.threatened and is_threatened(w, unit):
        labels |= bits.threatened
    return labels


LAST_MOVES = Mechanic(
    key="last-moves",
    title="Last moves",
    rule_text="Some abilities depend on the piece that a side moved in its last turn.",
    rules=[note_mover, lose_mover, forget_moves, answer_move, last_move_position_key, observe_last_movers],
    extra_planes=[LAST_MOVED_PLANE],
)
