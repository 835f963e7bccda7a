"""The only functions that put a unit on the board, move it or take it off. They keep the key and the tallies true."""

from rogueboard.ecs.events import LOG_COUNT, NOBODY, NOWHERE, EventLog, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has, hash_mix, mark, mark_in, rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.batch_stats import is_recording, record_loss
from rogueboard.systems.board.components import (
    EMPTY,
    KING,
    NON_ROYAL_KING_POINTS,
    PAWN,
    WHITE,
    Army,
    Board,
    DeathHeatmap,
    EnPassant,
    GameState,
    Hitbox,
    MovementOverride,
    Piece,
    PieceList,
    Position,
    Royal,
    Tile,
    TileInfo,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.events import CAPTURE, DEATH, PROMOTION
from rogueboard.systems.board.hooks import hash_rule_state, on_remove, side_strength

PAWN_KEY_MASK = 0x7FF  # Of the key. Only pawns change them, so they name the pawn structure.


@inline
def fill_footprint(w: World, tile: int, width: int, height: int, occupant: int) -> None:
    for y in range(height):
        for x in range(width):
            Tile(w, tile + y * Board(w).stride + x).unit = occupant


@inline
def zobrist_key(w: World, unit: int) -> int:
    key = hash_mix(Position(w, unit).tile << 16 | Unit(w, unit).kind << 8, Unit(w, unit).side)
    return key if Unit(w, unit).kind == PAWN else key & ~PAWN_KEY_MASK


@inline
def write_occupant(w: World, unit: int, occupant: int) -> None:
    tile = Position(w, unit).tile
    if has(w, Hitbox, unit):
        fill_footprint(w, tile, Hitbox(w, unit).width, Hitbox(w, unit).height, occupant)
    else:
        Tile(w, tile).unit = occupant
    GameState(w).key ^= zobrist_key(w, unit)


@inline
def lift_unit(w: World, unit: int) -> None:
    write_occupant(w, unit, EMPTY)
    GameState(w).castling &= ~TileInfo(w, Position(w, unit).tile).castling


@inline
def place_unit(w: World, unit: int, tile: int) -> None:
    position, square = Position(w, unit), TileInfo(w, tile)
    position.tile, position.x, position.y = tile, square.x, square.y
    write_occupant(w, unit, unit)


@kernel
def move_unit(w: World, unit: int, tile: int, event: int, cause: int) -> None:
    """Move the unit to a footprint that the caller knows is free."""
    emit(w, event, cause, unit, NOBODY, Position(w, unit).tile, tile, 0)
    lift_unit(w, unit)
    place_unit(w, unit, tile)


@inline
def non_pawn_group(side: int) -> int:
    """The group of Roster that holds all of the side's pieces but its pawns."""
    return 2 * side


@inline
def pawn_group(side: int) -> int:
    return 2 * side + 1


@inline
def set_in_piece_list(w: World, piece: int, listed: bool) -> None:
    mark_in(w, PieceList, non_pawn_group(Unit(w, piece).side) + (Unit(w, piece).kind == PAWN), piece, listed)


@inline
def new_entity(w: World) -> int:
    GameState(w).entities += 1
    return GameState(w).entities - 1


@kernel
def create_unit(w: World, row: int, kind: int, side: int, tile: int) -> None:
    """Put a unit on a free footprint. The row is a `new_entity`, or its own if it is coming back."""
    model = UnitKind(w, kind)
    Army(w, side).units += 1
    unit = Unit(w, row)
    unit.kind, unit.side, unit.worth = kind, side, model.worth
    mark(w, Unit, row, True)
    mark(w, Position, row, True)
    if model.width * model.height > 1:
        Hitbox(w, row).width, Hitbox(w, row).height = model.width, model.height
        mark(w, Hitbox, row, True)
    place_unit(w, row, tile)


@kernel
def create_piece(w: World, row: int, kind: int, side: int, tile: int, royal: bool) -> None:
    """Like `create_unit`, for a piece."""
    create_unit(w, row, kind, side, tile)
    mark(w, Piece, row, True)
    mark(w, Royal, row, royal)
    set_in_piece_list(w, row, True)
    if royal:
        Army(w, side).king = row
    elif kind == KING:
        Unit(w, row).worth = NON_ROYAL_KING_POINTS


@kernel
def promote(w: World, unit: int, kind: int, cause: int) -> None:
    tile = Position(w, unit).tile
    emit(w, PROMOTION, cause, unit, NOBODY, tile, tile, kind)
    lift_unit(w, unit)
    set_in_piece_list(w, unit, False)
    Unit(w, unit).kind, Unit(w, unit).worth = kind, UnitKind(w, kind).worth
    set_in_piece_list(w, unit, True)
    place_unit(w, unit, tile)


@inline
def despawn_unit(w: World, unit: int) -> None:
    """Take the unit off the board, with no event and no loss to its side."""
    lift_unit(w, unit)
    set_in_piece_list(w, unit, False)
    Army(w, Unit(w, unit).side).units -= 1
    GameState(w).halfmove_clock = 0
    mark(w, Unit, unit, False)
    mark(w, Position, unit, False)
    mark(w, Piece, unit, False)
    mark(w, Royal, unit, False)
    mark(w, Hitbox, unit, False)


@inline
def record_death_tile(w: World, place: int, side: int) -> None:
    if rows(w, DeathHeatmap) and EventLog(w).mode == LOG_COUNT:
        DeathHeatmap(w, place).white += side == WHITE
        DeathHeatmap(w, place).others += side != WHITE


@kernel
def remove_unit(w: World, unit: int, by: int, cause: int) -> None:
    emit(w, CAPTURE if has(w, Piece, unit) else DEATH, cause, unit, by, Position(w, unit).tile, NOWHERE, 0)
    army = Army(w, Unit(w, unit).side)
    record_death_tile(w, Position(w, unit).tile, Unit(w, unit).side)
    if is_recording(w):
        record_loss(w, unit, by, cause)
    army.lost += 1
    army.royals_lost += has(w, Royal, unit)
    despawn_unit(w, unit)
    on_remove(w, unit, by, cause)


@inline
def remove_without_triggers(w: World, unit: int, cause: int) -> None:
    """Remove the unit, and set nothing off."""
    GameState(w).no_triggers_for = unit + 1
    remove_unit(w, unit, NOBODY, cause)
    GameState(w).no_triggers_for = 0


@inline
def are_triggers_suppressed(w: World, unit: int) -> bool:
    return GameState(w).no_triggers_for == unit + 1


@inline
def capture_value(w: World, unit: int) -> int:
    return 0 if has(w, Royal, unit) else Unit(w, unit).worth


@inline
def is_immobile(w: World, unit: int) -> bool:
    """Whether it cannot move at all."""
    return has(w, MovementOverride, unit) and MovementOverride(w, unit).range == 0


@kernel
def count_pieces(w: World, side: int) -> int:
    """Black's Army counts the enemies too."""
    count = 0
    for piece in each(w, Piece):
        count += Unit(w, piece).side == side
    return count


@side_strength.rule()
def count_material(w: World, side: int) -> int:
    total = 0
    for piece in each(w, Piece):
        total += Unit(w, piece).worth * (Unit(w, piece).side == side and not has(w, Royal, piece))
    return total


@inline
def position_key(w: World, side: int) -> int:
    """A hash of all that makes two positions the same, with that side to move. It omits ids, clocks and chance."""
    match = GameState(w)
    return match.key ^ hash_mix(hash_rule_state(w), EnPassant(w).tile << 10 | match.castling << 2 | side)


def compute_key(w: World) -> int:
    """The key computed from nothing, as a check on the running one."""
    key = 0
    for unit in each(w, Unit):
        key ^= zobrist_key(w, unit)
    return key
