"""Turns sets of target squares into rows of `ActionList`, in the order in which the mailbox would list them.

A caller that wants only the number of moves, or one of them, has the sets counted and kept instead.
"""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import clear_lsb, each_in, lsb, popcount
from rogueboard.ecs.scheduler import ActionGen, ActionList, push_action_if, write_deferred
from rogueboard.ecs.world import World
from rogueboard.systems.bitboards.attack_sets import (
    approach_row,
    bishop_attacks,
    reach_bb,
    rook_attacks,
    step_forward,
    step_left,
    step_right,
    usual_attacks,
)
from rogueboard.systems.bitboards.components import Approach, PawnBitboards, SquareTile
from rogueboard.systems.bitboards.occupancy import (
    empty_bb,
    kind_bb,
    occupied_bb,
    side_bb,
    square_at,
    square_bb,
    unit_square,
)
from rogueboard.systems.board.actions import TILE_BITS, VERB_MOVE, encode_action, target_of
from rogueboard.systems.board.components import (
    BISHOP,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    PieceList,
    Position,
    SideInfo,
    Unit,
)
from rogueboard.systems.board.movegen import generate_pawn_moves
from rogueboard.systems.board.units import non_pawn_group, pawn_group
from rogueboard.systems.chess.components import MoveSet

OFFICERS = -1  # In place of the kind of a MoveSet that has several pieces other than pawns
ALL_ROWS = -1


@inline
def pawn_pushes(w: World, pawns: int, side: int) -> int:
    """Return the squares that the side's pawns on these squares reach by one step."""
    return step_forward(w, pawns, side) & empty_bb(w)


@inline
def pawn_double_pushes(w: World, pawns: int, side: int) -> int:
    """Return the squares that they reach by a double step."""
    return pawn_pushes(w, pawn_pushes(w, pawns & PawnBitboards(w, side).double_step, side), side)


@inline
def write_piece_moves(w: World, first: int, kind: int, square: int, targets: int) -> None:
    """Write the moves of a piece that is not a pawn, from the row `first` on."""
    source, left = SquareTile(w, square).tile, targets
    while left:
        target, left = lsb(left), clear_lsb(left)
        row = first + popcount(targets & Approach(w, approach_row(kind, square, target)).earlier)
        ActionList(w, row).action = encode_action(VERB_MOVE, source, SquareTile(w, target).tile, 0)


@kernel
def write_pawn_moves(w: World, first: int, side: int, pawns: int, targets: int) -> None:
    """Write the pawns' moves to those targets, from the row `first` on. None may promote. One more row is spoilt."""
    back, victims = 1 - side, step_forward(w, targets & side_bb(w, 1 - side), 1 - side)
    push = step_forward(w, pawn_pushes(w, pawns, side) & targets, back)  # These four are sets of pawns.
    double = step_forward(w, step_forward(w, pawn_double_pushes(w, pawns, side) & targets, back), back)
    left, right = pawns & step_right(w, victims), pawns & step_left(w, victims)
    forward, across, row = SideInfo(w, side).forward << TILE_BITS, 1 << TILE_BITS, first
    for pawn in each_in(w, PieceList, pawn_group(side)):
        tile = Position(w, pawn).tile
        square, ahead = square_at(w, tile), encode_action(VERB_MOVE, tile, tile, 0) + forward
        # Branch-free, as it is hot and unpredictable
        ActionList(w, row).action, row = ahead, row + (push >> square & 1)
        ActionList(w, row).action, row = ahead + forward, row + (double >> square & 1)
        if left | right:
            ActionList(w, row).action, row = ahead - across, row + (left >> square & 1)
            ActionList(w, row).action, row = ahead + across, row + (right >> square & 1)


@kernel
def push_promoting_pawns(w: World, side: int, pawns: int, targets: int, quiet: bool) -> None:
    """Push the moves to those targets of pawns among which some may promote."""
    first = ActionGen(w).count
    for pawn in each_in(w, PieceList, pawn_group(side)):
        if pawns >> square_at(w, Position(w, pawn).tile) & 1:
            generate_pawn_moves(w, Position(w, pawn).tile, side, quiet)
    end, ActionGen(w).count = ActionGen(w).count, first
    for row in range(first, end):
        action = ActionList(w, row).action
        push_action_if(w, action, targets & square_bb(square_at(w, target_of(action))) != 0)


@inline
def defer_moves(w: World, side: int, kind: int, sources: int, targets: int, count: int) -> None:
    """Keep a set of so many moves, whose rows begin at the top of `ActionList`."""
    kept = MoveSet(w, ActionGen(w).deferred)
    kept.first, kept.end = ActionGen(w).count, ActionGen(w).count + count
    kept.side, kept.kind, kept.sources, kept.targets = side, kind, sources, targets
    ActionGen(w).deferred += 1


@inline
def add_piece_moves(w: World, kind: int, square: int, targets: int, defers: bool) -> None:
    """Add the moves of a piece that is not a pawn."""
    if defers:
        defer_moves(w, 0, kind, square_bb(square), targets, popcount(targets))
    else:
        write_piece_moves(w, ActionGen(w).count, kind, square, targets)
    ActionGen(w).count += popcount(targets)


@inline
def add_pawn_moves(w: World, side: int, pawns: int, targets: int, quiet: bool, defers: bool) -> int:
    """Add the pawns' moves to those targets, and return the squares that they reach."""
    ahead, victims = step_forward(w, pawns, side), side_bb(w, 1 - side) & targets
    left, right = step_left(w, ahead) & victims, step_right(w, ahead) & victims
    pushes = (pawn_pushes(w, pawns, side) | pawn_double_pushes(w, pawns, side)) & targets
    if (pushes | left | right) & PawnBitboards(w, side).promotes:
        push_promoting_pawns(w, side, pawns, targets, quiet)
        return pushes | left | right
    if not quiet:
        pushes, targets = 0, victims
    count = popcount(pushes) + popcount(left) + popcount(right)
    if defers:
        defer_moves(w, side, PAWN, pawns, targets, count)
    elif count:
        write_pawn_moves(w, ActionGen(w).count, side, pawns, targets)
    ActionGen(w).count += count
    return pushes | left | right


@inline
def add_officer_moves(w: World, side: int, officers: int, targets: int) -> int:
    """Add the moves of usual pieces that are neither pawns nor held back, and return the squares that they reach."""
    occupied, reached = occupied_bb(w), 0
    for piece in each_in(w, PieceList, non_pawn_group(side)):
        square, kind = unit_square(w, piece), Unit(w, piece).kind
        if officers >> square & 1:
            moves = usual_attacks(w, kind, square, occupied) & targets
            add_piece_moves(w, kind, square, moves, False)
            reached |= moves
    return reached


@inline
def defer_officer_moves(w: World, side: int, officers: int, targets: int) -> int:
    """Do `add_officer_moves`, but only count the moves. That can go kind by kind, since their order is no matter."""
    occupied, count, reached = occupied_bb(w), 0, 0
    left = officers & (kind_bb(w, ROOK) | kind_bb(w, QUEEN))
    while left:
        moves, left = rook_attacks(w, lsb(left), occupied) & targets, clear_lsb(left)
        count, reached = count + popcount(moves), reached | moves
    left = officers & (kind_bb(w, BISHOP) | kind_bb(w, QUEEN))
    while left:
        moves, left = bishop_attacks(w, lsb(left), occupied) & targets, clear_lsb(left)
        count, reached = count + popcount(moves), reached | moves
    left = officers & (kind_bb(w, KNIGHT) | kind_bb(w, KING))
    while left:
        square, left = lsb(left), clear_lsb(left)
        moves = reach_bb(w, KNIGHT if kind_bb(w, KNIGHT) >> square & 1 else KING, square) & targets
        count, reached = count + popcount(moves), reached | moves
    defer_moves(w, side, OFFICERS, officers, targets, count)
    ActionGen(w).count += count
    return reached


@inline
def write_officer_moves(w: World, index: int, row: int) -> None:
    """Write the moves of a set of OFFICERS: all if `row` is ALL_ROWS, or else those of the piece that has that row."""
    kept = MoveSet(w, index)
    first = kept.first
    for piece in each_in(w, PieceList, non_pawn_group(kept.side)):
        square, kind = unit_square(w, piece), Unit(w, piece).kind
        if kept.sources >> square & 1:
            moves = usual_attacks(w, kind, square, occupied_bb(w)) & kept.targets
            if row < first + popcount(moves):
                write_piece_moves(w, first, kind, square, moves)
                if row != ALL_ROWS:
                    return
            first += popcount(moves)


@kernel
def write_move_set(w: World, index: int, row: int) -> None:
    """Write one row of a set that was kept, or ALL_ROWS. It may write more of them than are asked for."""
    kept = MoveSet(w, index)
    if kept.kind == OFFICERS:
        write_officer_moves(w, index, row)
    elif kept.kind == PAWN:
        following = ActionList(w, kept.end).action
        write_pawn_moves(w, kept.first, kept.side, kept.sources, kept.targets)
        ActionList(w, kept.end).action = following
    else:
        write_piece_moves(w, kept.first, kept.kind, lsb(kept.sources), kept.targets)


@write_deferred.rule()
def write_deferred_move(w: World, row: int) -> None:
    """Write the set of moves that holds the row, if there is one."""
    begun = 0
    for index in range(ActionGen(w).deferred):
        begun += MoveSet(w, index).first <= row
    if begun:
        write_move_set(w, begun - 1, row)
