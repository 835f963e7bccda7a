"""Generates the legal moves from bitboards. The list is the same as `mailbox_movegen.py` makes, in the same order.

Checks and pins limit each piece's set of targets. A *doubtful* move, which has effects or meets something invulnerable,
goes through the legality filter instead.
"""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import clear_lsb, each, each_in, has, lsb, rows
from rogueboard.ecs.scheduler import ActionGen, ActionList
from rogueboard.ecs.world import World
from rogueboard.systems.bitboards.attack_sets import (
    override_attacks_bb,
    path_bb,
    reach_bb,
    step_left,
    step_right,
    usual_attacks,
)
from rogueboard.systems.bitboards.components import OTHER_KINDS
from rogueboard.systems.bitboards.occupancy import (
    empty_bb,
    kind_bb,
    occupied_bb,
    side_bb,
    square_at,
    square_bb,
    unit_on,
    unit_square,
)
from rogueboard.systems.board.actions import VERB_CASTLE, source_of, target_of, verb_of
from rogueboard.systems.board.components import (
    KING,
    PAWN,
    ROOK,
    WALL,
    Army,
    CastlingHome,
    EnPassant,
    GameState,
    HasMoveEffect,
    MovementOverride,
    Piece,
    PieceList,
    Position,
    Tile,
    Unit,
)
from rogueboard.systems.board.movegen import generate_castling
from rogueboard.systems.board.turn import castling_rook_tile, castling_step
from rogueboard.systems.board.units import non_pawn_group, pawn_group
from rogueboard.systems.chess.attacks import ALL_ATTACKERS, king_tile, must_avoid_check, step_towards
from rogueboard.systems.chess.components import KingSafety
from rogueboard.systems.chess.king_safety import ALL_SQUARES, find_checks_and_pins, king_danger, safe_targets
from rogueboard.systems.chess.legal_movegen import (
    GEN_ALL,
    GEN_COUNT,
    GEN_NOISY,
    generate_any_legal,
    generate_en_passant,
    generate_legal,
)
from rogueboard.systems.chess.legality_filter import FAIRY_CHECK, is_legal
from rogueboard.systems.chess.move_sets import (
    ALL_ROWS,
    add_officer_moves,
    add_pawn_moves,
    add_piece_moves,
    defer_officer_moves,
    pawn_pushes,
    write_move_set,
)
from rogueboard.systems.terrain.ground import has_terrain


@inline
def overridden_bb(w: World, side: int) -> int:
    """Return the squares of the side's pieces that have a MovementOverride."""
    squares = 0
    for piece in each(w, MovementOverride):
        squares |= square_bb(unit_square(w, piece)) * (has(w, Piece, piece) & (Unit(w, piece).side == side))
    return squares


@inline
def usual_pieces_bb(w: World, side: int) -> int:
    """Return the squares of the side's pieces that move as in chess."""
    return side_bb(w, side) & ~kind_bb(w, OTHER_KINDS) & ~overridden_bb(w, side)


@inline
def faces_fairy(w: World, side: int) -> bool:
    """Return whether an opponent with a MovementOverride is in line with the king, or moves as another kind."""
    for piece in each(w, MovementOverride):
        here, unit = Position(w, piece), Unit(w, piece)
        if has(w, Piece, piece) and unit.side != side and unit.kind != PAWN:
            in_line = step_towards(w, unit.kind, here.x, here.y, king_tile(w, side)) != 0
            if in_line or MovementOverride(w, piece).kind != unit.kind:
                return must_avoid_check(w, side)
    return False


@inline
def targets_bb(w: World, side: int, wanted: int) -> int:
    """Return the squares on which the wanted moves may end, unless they are pawns'."""
    return side_bb(w, 1 - side) | (0 if wanted == GEN_NOISY else empty_bb(w))


@inline
def add_free_moves(w: World, side: int, pieces: int, wanted: int) -> int:
    """Add the moves of usual pieces that no check or pin holds back, and return the squares that they reach."""
    targets, officers, defers = targets_bb(w, side, wanted), pieces & ~kind_bb(w, PAWN), wanted == GEN_COUNT
    reached = add_pawn_moves(w, side, pieces & kind_bb(w, PAWN), ALL_SQUARES, wanted != GEN_NOISY, defers)
    if defers:
        return reached | defer_officer_moves(w, side, officers, targets)
    return reached | add_officer_moves(w, side, officers, targets)


@kernel
def add_safe_moves(w: World, piece: int, danger: int, wanted: int) -> int:
    """Add one piece's moves that are safe or doubtful, and return the squares that they reach."""
    side, kind, square = Unit(w, piece).side, Unit(w, piece).kind, unit_square(w, piece)
    safe, defers = safe_targets(w, side, square, danger), wanted == GEN_COUNT
    if has(w, MovementOverride, piece):
        kind, safe = MovementOverride(w, piece).kind, safe if MovementOverride(w, piece).range else 0
    if kind == PAWN:
        return add_pawn_moves(w, side, square_bb(square), safe, wanted != GEN_NOISY, defers)
    if has(w, MovementOverride, piece):
        attacks = override_attacks_bb(w, piece, occupied_bb(w))
    else:
        attacks = usual_attacks(w, kind, square, occupied_bb(w))
    moves = attacks & targets_bb(w, side, wanted) & safe
    add_piece_moves(w, kind, square, moves, defers)
    return moves


@kernel
def add_held_moves(w: World, side: int, pieces: int, danger: int, wanted: int) -> int:
    """Add the safe or doubtful moves of a set of usual pieces, and return the squares that they reach."""
    safety, pawns, reached = KingSafety(w), pieces & kind_bb(w, PAWN), 0
    if pawns & (safety.pinned | safety.doubtful_movers):
        for pawn in each_in(w, PieceList, pawn_group(side)):
            if pawns >> unit_square(w, pawn) & 1:
                reached |= add_safe_moves(w, pawn, danger, wanted)
    elif pawns:
        targets = safety.evasions | safety.doubtful_targets
        reached = add_pawn_moves(w, side, pawns, targets, wanted != GEN_NOISY, wanted == GEN_COUNT)
    for piece in each_in(w, PieceList, non_pawn_group(side)):
        if pieces >> unit_square(w, piece) & 1:
            reached |= add_safe_moves(w, piece, danger, wanted)
    return reached


@kernel
def filter_doubtful(w: World, first: int, side: int, check: bool, wanted: int) -> None:
    """Remove the doubtful moves that are illegal, from the row `first` on."""
    if wanted == GEN_COUNT:
        for index in range(ActionGen(w).deferred):
            write_move_set(w, index, ALL_ROWS)
        ActionGen(w).deferred = 0
    movers, targets, kept = KingSafety(w).doubtful_movers, KingSafety(w).doubtful_targets, first  # A test changes them.
    for row in range(first, ActionGen(w).count):
        action = ActionList(w, kept).action = ActionList(w, row).action
        is_doubtful = (movers >> square_at(w, source_of(action)) | targets >> square_at(w, target_of(action))) & 1
        kept += not is_doubtful or is_legal(w, action, side, FAIRY_CHECK * check, ALL_ATTACKERS)
    ActionGen(w).count = kept


@inline
def is_plain_castling(w: World, action: int, side: int) -> bool:
    """Return whether the action castles, and only attacks on the king's way could forbid it."""
    has_variants = rows(w, CastlingHome) or rows(w, MovementOverride) or rows(w, HasMoveEffect) or has_terrain(w)
    if verb_of(action) != VERB_CASTLE or has_variants or not must_avoid_check(w, side):
        return False
    source, target = source_of(action), target_of(action)
    beyond_rook = castling_rook_tile(w, source, target) + castling_step(w, source, target)
    return Tile(w, beyond_rook).unit == WALL  # Or else the rook might be sheltering the king's new tile.


@kernel
def filter_special(w: World, first: int, side: int, check: bool, danger: int) -> None:
    """Remove the illegal castlings and en passant captures, from the row `first` on."""
    kept = first
    for row in range(first, ActionGen(w).count):
        action = ActionList(w, kept).action = ActionList(w, row).action
        if is_plain_castling(w, action, side):
            source, target = square_at(w, source_of(action)), square_at(w, target_of(action))
            kept += not check and danger & (path_bb(w, ROOK, source, target) | square_bb(target)) == 0
        else:
            kept += is_legal(w, action, side, FAIRY_CHECK * check, ALL_ATTACKERS)
    ActionGen(w).count = kept


@generate_legal.rule()
def generate_from_bitboards(w: World, side: int, wanted: int) -> bool:
    """Push the side's legal moves: those of the free pieces, of the king and the held pieces, and of the fairies."""
    check, safety, first = find_checks_and_pins(w, side), KingSafety(w), ActionGen(w).count
    king, usual = Army(w, side).king, usual_pieces_bb(w, side)
    if wanted == GEN_COUNT and side_bb(w, side) & safety.doubtful_movers:  # The filter will need every row.
        wanted = GEN_ALL
    home, danger, reached = unit_square(w, king), 0, 0
    steps = reach_bb(w, KING, home) & targets_bb(w, side, wanted)
    is_usual_king = usual & kind_bb(w, KING) & square_bb(home) != 0
    if steps or not is_usual_king:
        danger = king_danger(w, side)
    held = usual
    if not (check or has_terrain(w) or faces_fairy(w, side)):
        held &= square_bb(home) | safety.pinned | safety.doubtful_movers
        reached = add_free_moves(w, side, usual & ~held, wanted)
    if is_usual_king and held == square_bb(home) & ~safety.doubtful_movers:
        add_piece_moves(w, KING, home, steps & (~danger | safety.doubtful_targets), wanted == GEN_COUNT)
        reached |= steps
    else:
        reached |= add_held_moves(w, side, held, danger, wanted)
    for piece in each(w, MovementOverride):
        if has(w, Piece, piece) and Unit(w, piece).side == side:
            reached |= add_safe_moves(w, piece, danger, wanted)
    if reached & safety.doubtful_targets or side_bb(w, side) & safety.doubtful_movers:
        filter_doubtful(w, first, side, check, wanted)
    first = ActionGen(w).count
    if EnPassant(w).tile:
        generate_en_passant(w, side)
    has_room = rows(w, CastlingHome) or empty_bb(w) & (step_left(w, square_bb(home)) | step_right(w, square_bb(home)))
    if wanted != GEN_NOISY and GameState(w).castling and has_room:
        generate_castling(w, side)
    if ActionGen(w).count > first:
        filter_special(w, first, side, check, danger)
    return check


@inline
def has_plain_move(w: World, side: int) -> bool:
    """Return True if a quick look finds a legal move for a side that is not in check."""
    safety = KingSafety(w)
    held = square_bb(unit_square(w, Army(w, side).king)) | safety.pinned | safety.doubtful_movers
    free = usual_pieces_bb(w, side) & ~held
    if pawn_pushes(w, free & kind_bb(w, PAWN), side) & ~safety.doubtful_targets:
        return True
    left, targets = free & ~kind_bb(w, PAWN), empty_bb(w) & ~safety.doubtful_targets
    while left:
        square, left = lsb(left), clear_lsb(left)
        if usual_attacks(w, Unit(w, unit_on(w, square)).kind, square, ALL_SQUARES) & targets:
            return True
    return False


@generate_any_legal.rule()
def find_any_from_bitboards(w: World, side: int) -> bool:
    """Add to the count of `ActionList` if the side has a legal move, and return whether it is in check."""
    if find_checks_and_pins(w, side) or not has_plain_move(w, side):
        return generate_from_bitboards(w, side, GEN_ALL)
    ActionGen(w).count += 1
    return False
