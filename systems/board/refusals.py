"""Why a piece cannot make a move.

Movement is not worked out again here. The move generator is asked again with one obstacle after another taken away.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from rogueboard.ecs.primitives import has, rows
from rogueboard.ecs.scheduler import deciding_side
from rogueboard.ecs.snapshots import begin_speculation, end_speculation
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import (
    VERB_CASTLE,
    VERB_EN_PASSANT,
    VERB_MOVE,
    encode_action,
    source_of,
    target_of,
    verb_of,
)
from rogueboard.systems.board.components import (
    EMPTY,
    KING,
    PAWN,
    QUEEN,
    UNLIMITED_RANGE,
    WALL,
    Board,
    CastlingHome,
    CastlingRight,
    EnPassant,
    GameState,
    MovementOverride,
    Piece,
    Royal,
    SideInfo,
    Tile,
    TileInfo,
    Unit,
)
from rogueboard.systems.board.movegen import generate_castling, generate_piece_moves, has_range_for
from rogueboard.systems.board.reasons import Refusal, declare_reason, generated
from rogueboard.systems.board.turn import castling_rook_tile, pawn_attacks
from rogueboard.systems.board.units import is_immobile

NO_PIECE = declare_reason("no-piece", "there is no piece on {source}")
NOT_YOURS = declare_reason("not-yours", "the {piece} on {source} is not yours")
ONTO_WALL = declare_reason("onto-wall", "{target} is a wall")
ONTO_OWN_PIECE = declare_reason("onto-own-piece", "your own {victim} is on {target}")
WRONG_DIRECTION = declare_reason("wrong-direction", "{a_piece} cannot move from {source} to {target}")
PATH_BLOCKED = declare_reason("path-blocked", "the way from {source} to {target} is blocked")
OUT_OF_RANGE = declare_reason("out-of-range", "{name} cannot go so far")
PAWN_BLOCKED = declare_reason("pawn-blocked", "a pawn {capture}s only diagonally")
PAWN_NEEDS_VICTIM = declare_reason("pawn-needs-victim", "a pawn moves diagonally only to {capture}")
NO_CASTLING = declare_reason(
    "no-castling", "castling needs a king and rook that have not moved, and empty tiles between them"
)
CASTLING_LOST = declare_reason("castling-lost", "that castling is gone, since the king or the rook has left home")
CASTLING_BLOCKED = declare_reason("castling-blocked", "castling needs empty tiles between the king and the rook")
LANDING_BLOCKED = declare_reason(
    "landing-blocked", "castling needs empty tiles all the way to where the king and the rook land"
)
CASTLE_ONTO_ROOK = declare_reason(
    "castle-onto-rook", "to castle here, move the king onto its rook, or write O-O or O-O-O"
)


@contextmanager
def speculation(w: World) -> Iterator[None]:
    """Undo all that the block does to the state."""
    begin_speculation(w)
    try:
        yield
    finally:
        end_speculation(w)


def move_between(w: World, source: int, target: int) -> int:
    """Return the action that a move between two tiles stands for, legal or not. A pawn promotes to a queen."""
    piece, verb, promotion = Tile(w, source).unit, VERB_MOVE, 0
    if has(w, Piece, piece):
        kind, side = Unit(w, piece).kind, Unit(w, piece).side
        on_first_rank = TileInfo(w, source + SideInfo(w, side).forward).double_step >> side & 1
        onto_skipped_tile = target == EnPassant(w).tile and Tile(w, target).unit == EMPTY
        if kind == KING and on_first_rank and castling_action(w, source, target > source) == _castling(source, target):
            verb = VERB_MOVE if _reaches(w, piece, target) else VERB_CASTLE
        elif kind == PAWN and onto_skipped_tile and pawn_attacks(w, source, target, side):
            verb = VERB_EN_PASSANT
        elif kind == PAWN and TileInfo(w, target).promotes >> side & 1:
            promotion = QUEEN
    return encode_action(verb, source, target, promotion)


def castling_action(w: World, source: int, upwards: bool) -> int:
    """Return the castling of the king on that tile towards higher tiles, or else lower ones, legal or not."""
    side = Unit(w, Tile(w, source).unit).side
    row = _castling_row(w, side, upwards)
    if row is None:
        return _castling(source, source + (2 if upwards else -2) * SideInfo(w, side).across)
    right = CastlingRight(w, row)
    if rows(w, CastlingHome):
        return _castling(source, source + CastlingHome(w, row).rook - CastlingHome(w, row).king)
    return _castling(source, source + right.king_to - right.king)


def _castling(source: int, target: int) -> int:
    return encode_action(VERB_CASTLE, source, target, 0)


def _castling_row(w: World, side: int, upwards: bool) -> int | None:
    """Return the side's row of CastlingRight in that direction, if it ever had the right."""
    for row in range(rows(w, CastlingRight)):
        right = CastlingRight(w, row)
        if right.side == side and (right.rook > right.king) == upwards:
            return row
    return None


def _has_right(w: World, side: int, upwards: bool) -> bool:
    """Return whether the side still has the right to castle in that direction."""
    row = _castling_row(w, side, upwards)
    return row is not None and bool(GameState(w).castling >> row & 1)


def _is_landing_tile(w: World, piece: int, target: int) -> bool:
    """Return whether the piece is a king that would land on the tile by castling."""
    rights = [CastlingRight(w, row) for row in range(rows(w, CastlingRight)) if GameState(w).castling >> row & 1]
    return has(w, Royal, piece) and any(r.side == Unit(w, piece).side and r.king_to == target for r in rights)


def check_mover(w: World, action: int) -> Refusal | None:
    """Return why the side to move has no piece on the action's source tile, or None if it has."""
    piece = Tile(w, source_of(action)).unit
    if piece < 0:
        return Refusal(NO_PIECE)
    if not has(w, Piece, piece) or Unit(w, piece).side != deciding_side(w):
        return Refusal(NOT_YOURS)
    return None


def check_movement(w: World, move: int) -> Refusal | None:
    """Return why the move is not pseudo-legal, or None if it is. En passant is left to chess."""
    if verb_of(move) == VERB_CASTLE:
        return _check_castling(w, move)
    source, target = source_of(move), target_of(move)
    piece, occupant = Tile(w, source).unit, Tile(w, target).unit
    if _reaches(w, piece, target):
        return None
    if rows(w, CastlingHome) and occupant == EMPTY and _is_landing_tile(w, piece, target):
        return Refusal(CASTLE_ONTO_ROOK)
    if occupant == WALL:
        return Refusal(ONTO_WALL)
    if occupant != EMPTY and Unit(w, occupant).side == Unit(w, piece).side:
        return Refusal(ONTO_OWN_PIECE)
    if occupant == EMPTY and Unit(w, piece).kind == PAWN and pawn_attacks(w, source, target, Unit(w, piece).side):
        return Refusal(PAWN_NEEDS_VICTIM)
    with speculation(w):
        return Refusal(_first_obstacle(w, piece, target))


def _reaches(w: World, piece: int, target: int) -> bool:
    """Return whether the piece has a pseudo-legal move to the target."""
    # Interpreted, since a level with enemies never compiles this kernel.
    moves = generated(w, lambda: generate_piece_moves.function(w, piece, True))
    return any(target_of(move) == target for move in moves)


def _first_obstacle(w: World, piece: int, target: int) -> int:
    """Take obstacles away until the piece reaches the target, and return the reason for the last. Changes the state."""
    if has(w, MovementOverride, piece):
        MovementOverride(w, piece).range = UNLIMITED_RANGE
        if _reaches(w, piece, target):
            return OUT_OF_RANGE
    Tile(w, target).unit = EMPTY
    if _reaches(w, piece, target):
        return PAWN_BLOCKED  # Only a pawn has moves that cannot capture.
    x, y = w.columns[TileInfo]["x"], w.columns[TileInfo]["y"]
    w.columns[Tile]["unit"][(x < Board(w).width) & (y >= 0) & (y < Board(w).height)] = EMPTY
    return PATH_BLOCKED if _reaches(w, piece, target) else WRONG_DIRECTION


def _check_castling(w: World, move: int) -> Refusal | None:
    """Return the reason why a castling move is refused, or None."""
    source, target = source_of(move), target_of(move)
    king, side = Tile(w, source).unit, deciding_side(w)
    if move in generated(w, lambda: generate_castling(w, side)):
        if has_range_for(w, king, move):
            return None
        rook = Tile(w, castling_rook_tile(w, source, target)).unit
        return Refusal(OUT_OF_RANGE, king if is_immobile(w, king) else rook)
    if _has_right(w, side, target > source):
        return Refusal(LANDING_BLOCKED if rows(w, CastlingHome) else CASTLING_BLOCKED)
    return Refusal(CASTLING_LOST if Board(w).has_opponent else NO_CASTLING)
