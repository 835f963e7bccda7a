"""The move generator, for a board of any size."""

from rogueboard.ecs.driver import Offer, Offers, offer, offer_if
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each_in, has, lowest_bit
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import CASTLES, MOVES, PASS, action_of, source_of, target_of, verb_of
from rogueboard.systems.board.components import (
    EMPTY,
    KNIGHT,
    PAWN,
    QUEEN,
    WALL,
    Castle,
    Gait,
    Kind,
    Match,
    Position,
    Roster,
    Side,
    Square,
    Stride,
    Tile,
    Unit,
)
from rogueboard.systems.board.hooks import offer_actions
from rogueboard.systems.board.turn import castling_rook_tile
from rogueboard.systems.board.units import is_held, officers, pawns


@inline
def hostile(w: World, tile: int, side: int) -> bool:
    unit = Tile(w, tile).unit
    return (unit >= 0) & (Unit(w, max(unit, 0)).side != side)  # No branch, as the processor could not guess it.


@inline
def offer_pawn_move(w: World, source: int, target: int, promotes: bool) -> None:
    if promotes:
        for kind in range(QUEEN, KNIGHT - 1, -1):
            offer(w, action_of(MOVES, source, target, kind))
    else:
        offer(w, action_of(MOVES, source, target, 0))


@inline
def offer_pawn_steps(w: World, source: int, side: int, quiet: bool, promotes: bool) -> None:
    forward, across = Side(w, side).forward, Side(w, side).across
    ahead = source + forward
    if (quiet or promotes) and Tile(w, ahead).unit == EMPTY:
        offer_pawn_move(w, source, ahead, promotes)
        if Square(w, source).double_step >> side & 1 and Tile(w, ahead + forward).unit == EMPTY:
            offer_pawn_move(w, source, ahead + forward, Square(w, ahead + forward).promotes >> side & 1 == 1)
    left, right = Tile(w, ahead - across).unit, Tile(w, ahead + across).unit
    if left & right >= 0:  # Mostly both are empty, or walls.
        if left >= 0 and Unit(w, left).side != side:
            offer_pawn_move(w, source, ahead - across, promotes)
        if right >= 0 and Unit(w, right).side != side:
            offer_pawn_move(w, source, ahead + across, promotes)


@inline
def offer_pawn_moves(w: World, source: int, side: int, quiet: bool) -> None:
    """Unless `quiet`, only those that take something or promote."""
    if Square(w, source + Side(w, side).forward).promotes >> side & 1:
        offer_pawn_steps(w, source, side, quiet, True)
    else:
        offer_pawn_steps(w, source, side, quiet, False)


@inline
def offer_gaits(w: World, source: int, kind: int, side: int, quiet: bool) -> None:
    for row in range(Kind(w, kind).first_gait, Kind(w, kind).end_gait):
        gait = Gait(w, row)
        target = source + gait.step
        if Tile(w, target).unit == WALL:
            continue
        while gait.slides and Tile(w, target).unit == EMPTY:
            if quiet:
                offer(w, action_of(MOVES, source, target, 0))
            target += gait.step
        offer_if(
            w, action_of(MOVES, source, target, 0), (quiet & (Tile(w, target).unit == EMPTY)) | hostile(w, target, side)
        )


@kernel
def offer_strides(w: World, piece: int, quiet: bool) -> None:
    """The moves of a piece that has a Stride."""
    stride, source, side = Stride(w, piece), Position(w, piece).tile, Unit(w, piece).side
    if stride.kind == PAWN and stride.range:
        offer_pawn_moves(w, source, side, quiet)
    for row in range(Kind(w, stride.kind).first_gait, Kind(w, stride.kind).end_gait):
        target = source
        for _ in range(min(Gait(w, row).range, stride.range)):
            target += Gait(w, row).step
            empty = Tile(w, target).unit == EMPTY
            offer_if(w, action_of(MOVES, source, target, 0), (quiet & empty) | hostile(w, target, side))
            if not empty:
                break


@inline
def offer_castling(w: World, side: int) -> None:
    rights = Match(w).castling & 0xFF
    while rights:
        castle, rights = Castle(w, lowest_bit(rights)), rights & rights - 1
        if castle.side == side:
            step = Side(w, side).across if castle.rook > castle.king else -Side(w, side).across
            tile = castle.king + step
            while Tile(w, tile).unit == EMPTY:
                tile += step
            if tile == castle.rook:
                offer(w, action_of(CASTLES, castle.king, castle.king + 2 * step, 0))


@inline
def is_fit(w: World, mover: int, action: int) -> bool:
    """Whether the pieces that would castle, or take in passing, can go so far."""
    if verb_of(action) == CASTLES:
        corner = castling_rook_tile(w, source_of(action), target_of(action))
        middle = (source_of(action) + target_of(action)) >> 1
        rook, way = Tile(w, corner).unit, Side(w, Unit(w, mover).side).across
        if has(w, Stride, rook) and Stride(w, rook).range * way < abs(corner - middle):
            return False
    return not is_held(w, mover)


@kernel
def offer_moves_of_piece(w: World, piece: int, quiet: bool) -> None:
    unit, source = Unit(w, piece), Position(w, piece).tile
    if has(w, Stride, piece):
        offer_strides(w, piece, quiet)
    elif unit.kind == PAWN:
        offer_pawn_moves(w, source, unit.side, quiet)
    else:
        offer_gaits(w, source, unit.kind, unit.side, quiet)


@offer_actions.rule()
def offer_moves(w: World, a: int, b: int, side: int) -> int:
    """Every move that the pieces can make, on a board that knows no check."""
    before = Offers(w).count
    for piece in each_in(w, Roster, officers(side)):
        if has(w, Stride, piece):
            offer_strides(w, piece, True)
        else:
            offer_gaits(w, Position(w, piece).tile, Unit(w, piece).kind, side, True)
    for piece in each_in(w, Roster, pawns(side)):
        if not is_held(w, piece):
            offer_pawn_moves(w, Position(w, piece).tile, side, True)
    first = Offers(w).count
    offer_castling(w, side)
    end, Offers(w).count = Offers(w).count, first
    for row in range(first, end):
        action = Offer(w, row).action
        offer_if(w, action, is_fit(w, Tile(w, source_of(action)).unit, action))
    if Offers(w).count == before:
        offer(w, PASS)
    return 0
