"""Pseudo-legal move generation, for a board of any size. Without `quiet`, only captures and promotions."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each_in, has, lsb, rows
from rogueboard.ecs.scheduler import ActionGen, ActionList, push_action, push_action_if
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import PASS, VERB_CASTLE, VERB_MOVE, encode_action, source_of, target_of, verb_of
from rogueboard.systems.board.components import (
    EMPTY,
    KNIGHT,
    PAWN,
    QUEEN,
    WALL,
    CastlingHome,
    CastlingRight,
    GameState,
    MovementOverride,
    MoveVector,
    OwnPromotion,
    PieceList,
    Position,
    SideInfo,
    Tile,
    TileInfo,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.hooks import generate_actions
from rogueboard.systems.board.turn import castling_king_tile, castling_rook_tile, castling_step
from rogueboard.systems.board.units import is_immobile, non_pawn_group, pawn_group


@inline
def is_opponent(w: World, occupant: int, side: int) -> bool:
    """Return whether a tile's occupant is a unit of another side."""
    return (occupant >= 0) & (Unit(w, max(occupant, 0)).side != side)  # Branch-free: it is hot and unpredictable.


@inline
def holds_opponent(w: World, tile: int, side: int) -> bool:
    """Return whether a unit of another side stands on the tile."""
    return is_opponent(w, Tile(w, tile).unit, side)


@kernel
def push_promotions(w: World, source: int, target: int) -> None:
    """Push a pawn's promotions, with the queen first."""
    for kind in range(QUEEN, KNIGHT - 1, -1):
        push_action(w, encode_action(VERB_MOVE, source, target, kind))
    for row in range(rows(w, OwnPromotion)):
        push_action(w, encode_action(VERB_MOVE, source, target, OwnPromotion(w, row).kind))


@inline
def push_pawn_move(w: World, source: int, target: int, promotes: bool) -> None:
    """Push a pawn's move, or its promotions."""
    if promotes:
        push_promotions(w, source, target)
    else:
        push_action(w, encode_action(VERB_MOVE, source, target, 0))


@inline
def generate_pawn_steps(w: World, source: int, side: int, quiet: bool, promotes: bool) -> None:
    """Push a pawn's pushes and captures. `promotes` is whether one step forward promotes it."""
    forward, across = SideInfo(w, side).forward, SideInfo(w, side).across
    ahead = source + forward
    if (quiet or promotes) and Tile(w, ahead).unit == EMPTY:
        push_pawn_move(w, source, ahead, promotes)
        if TileInfo(w, source).double_step >> side & 1 and Tile(w, ahead + forward).unit == EMPTY:
            push_pawn_move(w, source, ahead + forward, TileInfo(w, ahead + forward).promotes >> side & 1 == 1)
    left, right = Tile(w, ahead - across).unit, Tile(w, ahead + across).unit
    if left & right >= 0:  # One branch skips the usual case, in which neither is a unit.
        if left >= 0 and Unit(w, left).side != side:
            push_pawn_move(w, source, ahead - across, promotes)
        if right >= 0 and Unit(w, right).side != side:
            push_pawn_move(w, source, ahead + across, promotes)


@inline
def generate_pawn_moves(w: World, source: int, side: int, quiet: bool) -> None:
    """Push a pawn's moves. The two calls let the compiler specialise each for `promotes`."""
    if TileInfo(w, source + SideInfo(w, side).forward).promotes >> side & 1:
        generate_pawn_steps(w, source, side, quiet, True)
    else:
        generate_pawn_steps(w, source, side, quiet, False)


@inline
def generate_vector_moves(w: World, source: int, kind: int, side: int, quiet: bool) -> None:
    """Push the moves that a leaper or a slider of that kind has from the source tile."""
    count = ActionGen(w).count  # This is hot, so it counts in a local instead of calling `push_action`.
    for row in range(UnitKind(w, kind).first_vector, UnitKind(w, kind).end_vector):
        vector = MoveVector(w, row)
        target = source + vector.step
        occupant = Tile(w, target).unit
        if occupant == WALL:
            continue
        while vector.slides and occupant == EMPTY:
            if quiet:
                ActionList(w, count).action = encode_action(VERB_MOVE, source, target, 0)
                count += 1
            target += vector.step
            occupant = Tile(w, target).unit
        ActionList(w, count).action = encode_action(VERB_MOVE, source, target, 0)
        count += (quiet & (occupant == EMPTY)) | is_opponent(w, occupant, side)
    ActionGen(w).count = count


@kernel
def generate_override_moves(w: World, piece: int, quiet: bool) -> None:
    """Push the moves of a piece that has a MovementOverride."""
    override, source, side = MovementOverride(w, piece), Position(w, piece).tile, Unit(w, piece).side
    if override.kind == PAWN and override.range:
        generate_pawn_moves(w, source, side, quiet)
    for row in range(UnitKind(w, override.kind).first_vector, UnitKind(w, override.kind).end_vector):
        target = source
        for _ in range(min(MoveVector(w, row).range, override.range)):
            target += MoveVector(w, row).step
            empty = Tile(w, target).unit == EMPTY
            push_action_if(
                w, encode_action(VERB_MOVE, source, target, 0), (quiet & empty) | holds_opponent(w, target, side)
            )
            if not empty:
                break


@kernel
def generate_chess960_castling(w: World, side: int) -> None:
    """Do `generate_castling` where the king and the rook may start on any files, and so land on each other's tiles."""
    for row in range(rows(w, CastlingHome)):
        if GameState(w).castling >> row & 1 and CastlingRight(w, row).side == side:
            king, rook, king_to = CastlingHome(w, row).king, CastlingHome(w, row).rook, CastlingRight(w, row).king_to
            rook_to, is_clear = king_to - castling_step(w, king, rook), True
            for tile in range(min(king, rook, king_to, rook_to), max(king, rook, king_to, rook_to) + 1):
                is_clear &= (tile == king) | (tile == rook) | (Tile(w, tile).unit == EMPTY)
            push_action_if(w, encode_action(VERB_CASTLE, king, rook, 0), is_clear)


@inline
def generate_castling(w: World, side: int) -> None:
    """Push the castling moves for which the side has the right and an empty path. Attacks are not tested."""
    if rows(w, CastlingHome):
        generate_chess960_castling(w, side)
        return
    rights = GameState(w).castling & 0xFF
    while rights:
        right, rights = CastlingRight(w, lsb(rights)), rights & rights - 1
        if right.side == side:
            step = SideInfo(w, side).across if right.rook > right.king else -SideInfo(w, side).across
            tile = right.king + step
            while Tile(w, tile).unit == EMPTY:
                tile += step
            if tile == right.rook:
                push_action(w, encode_action(VERB_CASTLE, right.king, right.king_to, 0))


@inline
def has_range_for(w: World, mover: int, action: int) -> bool:
    """Return whether the pieces that would castle or capture en passant have the range to do so."""
    if verb_of(action) == VERB_CASTLE:
        source, target = source_of(action), target_of(action)
        rook_tile, step = castling_rook_tile(w, source, target), castling_step(w, source, target)
        rook, distance = Tile(w, rook_tile).unit, abs(rook_tile - castling_king_tile(w, source, target) + step)
        if has(w, MovementOverride, rook) and MovementOverride(w, rook).range * abs(step) < distance:
            return False
    return not is_immobile(w, mover)


@kernel
def generate_piece_moves(w: World, piece: int, quiet: bool) -> None:
    """Push one piece's moves, apart from castling and en passant."""
    unit, source = Unit(w, piece), Position(w, piece).tile
    if has(w, MovementOverride, piece):
        generate_override_moves(w, piece, quiet)
    elif unit.kind == PAWN:
        generate_pawn_moves(w, source, unit.side, quiet)
    else:
        generate_vector_moves(w, source, unit.kind, unit.side, quiet)


@generate_actions.rule()
def generate_pseudo_legal(w: World, a: int, b: int, side: int) -> int:
    """Push all the side's moves on a board without check, or a pass if it has none."""
    before = ActionGen(w).count
    for piece in each_in(w, PieceList, non_pawn_group(side)):
        if has(w, MovementOverride, piece):
            generate_override_moves(w, piece, True)
        else:
            generate_vector_moves(w, Position(w, piece).tile, Unit(w, piece).kind, side, True)
    for piece in each_in(w, PieceList, pawn_group(side)):
        if not is_immobile(w, piece):
            generate_pawn_moves(w, Position(w, piece).tile, side, True)
    first = ActionGen(w).count
    generate_castling(w, side)
    end, ActionGen(w).count = ActionGen(w).count, first
    for row in range(first, end):
        action = ActionList(w, row).action
        push_action_if(w, action, has_range_for(w, Tile(w, source_of(action)).unit, action))
    if ActionGen(w).count == before:
        push_action(w, PASS)
    return 0
