"""The only functions that place, move and remove units. They keep the Zobrist key and the counts up to date."""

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
    QUEEN,
    UNLIMITED_RANGE,
    WHITE,
    Army,
    Board,
    CastlingHome,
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
from rogueboard.systems.board.hooks import (
    hash_rule_state,
    index_unit,
    on_enter,
    on_new_kind,
    on_promotion,
    on_remove,
    side_strength,
)

PAWN_KEY_MASK = 0x7FF  # The bits of the Zobrist key that only pawns change, which makes them a pawn hash


@inline
def fill_footprint(w: World, tile: int, width: int, height: int, occupant: int) -> None:
    """Write the occupant to a rectangle of tiles, given by its lower left one."""
    for y in range(height):
        for x in range(width):
            Tile(w, tile + y * Board(w).stride + x).unit = occupant


@inline
def zobrist_key(w: World, unit: int) -> int:
    """Return the unit's share of the position key."""
    key = hash_mix(Position(w, unit).tile << 16 | Unit(w, unit).kind << 8, Unit(w, unit).side)
    return key if Unit(w, unit).kind == PAWN else key & ~PAWN_KEY_MASK


@inline
def write_occupant(w: World, unit: int, occupant: int) -> None:
    """Write the occupant to the unit's tiles, and toggle the unit in the position key and the indexes."""
    tile = Position(w, unit).tile
    if has(w, Hitbox, unit):
        fill_footprint(w, tile, Hitbox(w, unit).width, Hitbox(w, unit).height, occupant)
    else:
        Tile(w, tile).unit = occupant
    GameState(w).key ^= zobrist_key(w, unit)
    index_unit(w, unit, -1 if occupant == EMPTY else 1)


@inline
def index_units(w: World, sign: int) -> None:
    """Call `index_unit` for every unit: with -1 before the units' columns are overwritten, and with 1 afterwards."""
    for unit in each(w, Unit):
        index_unit(w, unit, sign)


@inline
def lose_castling_rights(w: World, tile: int) -> None:
    """Clear the rights whose king or rook has its home on the tile."""
    lost = GameState(w).castling & TileInfo(w, tile).castling
    if lost == 0:
        return
    for row in range(rows(w, CastlingHome)):
        if CastlingHome(w, row).king != tile and CastlingHome(w, row).rook != tile:
            lost &= ~(1 << row)
    GameState(w).castling &= ~lost


@inline
def lift_unit(w: World, unit: int) -> None:
    """Clear the unit's tiles and the castling rights that depend on them. It keeps its components."""
    write_occupant(w, unit, EMPTY)
    lose_castling_rights(w, Position(w, unit).tile)


@inline
def place_unit(w: World, unit: int, tile: int) -> None:
    """Put a new or lifted unit on the tile."""
    position, info = Position(w, unit), TileInfo(w, tile)
    position.tile, position.x, position.y = tile, info.x, info.y
    write_occupant(w, unit, unit)


@inline
def drop_unit(w: World, unit: int, tile: int) -> None:
    """Have a new or lifted unit enter the tile from no direction, as in a spawn or a teleport."""
    place_unit(w, unit, tile)
    on_enter(w, unit, NOWHERE)


@kernel
def move_unit(w: World, unit: int, tile: int, event: int, cause: int) -> None:
    """Move the unit to a footprint that the caller knows is free."""
    source = Position(w, unit).tile
    emit(w, event, cause, unit, NOBODY, source, tile, 0)
    lift_unit(w, unit)
    place_unit(w, unit, tile)
    on_enter(w, unit, source)


@kernel
def teleport_unit(w: World, unit: int, tile: int, event: int, cause: int) -> None:
    """Move the unit to a free footprint without crossing the board, so that it does not slide on."""
    emit(w, event, cause, unit, NOBODY, Position(w, unit).tile, tile, 0)
    lift_unit(w, unit)
    drop_unit(w, unit, tile)


@inline
def non_pawn_group(side: int) -> int:
    """Return the group of PieceList that holds the side's pieces other than pawns."""
    return 2 * side


@inline
def pawn_group(side: int) -> int:
    """Return the group of PieceList that holds the side's pawns."""
    return 2 * side + 1


@inline
def set_in_piece_list(w: World, piece: int, listed: bool) -> None:
    """Add the piece to its group of PieceList, or remove it."""
    mark_in(w, PieceList, non_pawn_group(Unit(w, piece).side) + (Unit(w, piece).kind == PAWN), piece, listed)


@inline
def new_entity(w: World) -> int:
    """Return a row that no unit has used."""
    GameState(w).entities += 1
    return GameState(w).entities - 1


@kernel
def create_unit(w: World, row: int, kind: int, side: int, tile: int) -> None:
    """Put a unit on a free footprint. The row is a `new_entity`, or its own if it is coming back."""
    unit_kind = UnitKind(w, kind)
    Army(w, side).units += 1
    unit = Unit(w, row)
    unit.kind, unit.side, unit.worth = kind, side, unit_kind.worth
    mark(w, Unit, row, True)
    mark(w, Position, row, True)
    if unit_kind.width * unit_kind.height > 1:
        Hitbox(w, row).width, Hitbox(w, row).height = unit_kind.width, unit_kind.height
        mark(w, Hitbox, row, True)
    drop_unit(w, row, tile)


@inline
def give_own_moves(w: World, piece: int) -> None:
    """Have the piece move by its kind's vectors. Any limit on its range stays."""
    if not has(w, MovementOverride, piece):
        MovementOverride(w, piece).range = UNLIMITED_RANGE
    MovementOverride(w, piece).kind = Unit(w, piece).kind
    mark(w, MovementOverride, piece, True)


@kernel
def create_piece(w: World, row: int, kind: int, side: int, tile: int, royal: bool) -> None:
    """Create a unit that its side moves, and add it to the piece list."""
    create_unit(w, row, kind, side, tile)
    mark(w, Piece, row, True)
    mark(w, Royal, row, royal)
    set_in_piece_list(w, row, True)
    if royal:
        Army(w, side).king = row
    elif kind == KING:
        Unit(w, row).worth = NON_ROYAL_KING_POINTS
    elif kind > KING:
        give_own_moves(w, row)
    on_new_kind(w, row)


@kernel
def promote(w: World, unit: int, kind: int, cause: int) -> None:
    """Change the piece's kind where it stands."""
    tile, old_kind = Position(w, unit).tile, Unit(w, unit).kind
    emit(w, PROMOTION, cause, unit, NOBODY, tile, tile, kind)
    lift_unit(w, unit)
    set_in_piece_list(w, unit, False)
    Unit(w, unit).kind, Unit(w, unit).worth = kind, UnitKind(w, kind).worth
    set_in_piece_list(w, unit, True)
    place_unit(w, unit, tile)
    if max(kind, old_kind) > KING:
        give_own_moves(w, unit)
    on_new_kind(w, unit)
    if old_kind == PAWN:
        on_promotion(w, unit)


@kernel
def displace_unit(w: World, unit: int, tile: int, event: int, cause: int) -> None:
    """Move the unit to a free footprint against its will. A pawn that reaches its last rank becomes a queen."""
    move_unit(w, unit, tile, event, cause)
    if Unit(w, unit).kind == PAWN and TileInfo(w, tile).promotes >> Unit(w, unit).side & 1:
        promote(w, unit, QUEEN, cause)


@inline
def despawn_unit(w: World, unit: int) -> None:
    """Take the unit off the board, with no event and no loss to its side."""
    lift_unit(w, unit)
    set_in_piece_list(w, unit, False)
    Army(w, Unit(w, unit).side).units -= 1
    GameState(w).halfmove_clock = 0
    if has(w, MovementOverride, unit) and has(w, Piece, unit) and Unit(w, unit).kind > KING:
        mark(w, MovementOverride, unit, False)
    mark(w, Unit, unit, False)
    mark(w, Position, unit, False)
    mark(w, Piece, unit, False)
    mark(w, Royal, unit, False)
    mark(w, Hitbox, unit, False)


@inline
def record_death_tile(w: World, tile: int, side: int) -> None:
    """Count a loss in the heatmap, if the batch keeps one."""
    if rows(w, DeathHeatmap) and EventLog(w).mode == LOG_COUNT:
        if side == WHITE:
            DeathHeatmap(w, tile).white += 1
        else:
            DeathHeatmap(w, tile).others += 1


@kernel
def remove_unit(w: World, unit: int, by: int, cause: int) -> None:
    """Remove the unit as a loss to its side, with an event and the `on_remove` hook. `by` may be NOBODY."""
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
    """Remove the unit without triggering any ability or cheat."""
    GameState(w).no_triggers_for = unit + 1
    remove_unit(w, unit, NOBODY, cause)
    GameState(w).no_triggers_for = 0


@inline
def are_triggers_suppressed(w: World, unit: int) -> bool:
    """Return whether `remove_without_triggers` is removing this unit."""
    return GameState(w).no_triggers_for == unit + 1


@inline
def capture_value(w: World, unit: int) -> int:
    """Return the points that capturing the unit earns. A royal piece earns none."""
    return 0 if has(w, Royal, unit) else Unit(w, unit).worth


@inline
def is_immobile(w: World, unit: int) -> bool:
    """Return whether the unit cannot move at all."""
    return has(w, MovementOverride, unit) and MovementOverride(w, unit).range == 0


@kernel
def count_pieces(w: World, side: int) -> int:
    """Return the number of the side's pieces. `Army.units` differs for Black, as it counts enemies too."""
    count = 0
    for piece in each(w, Piece):
        if Unit(w, piece).side == side:
            count += 1
    return count


@side_strength.rule()
def count_material(w: World, side: int) -> int:
    """Return the side's material in pawns, without its royal pieces."""
    total = 0
    for piece in each(w, Piece):
        if Unit(w, piece).side == side and not has(w, Royal, piece):
            total += Unit(w, piece).worth
    return total


@inline
def position_key(w: World, side: int) -> int:
    """Return the position's hash with that side to move. It omits entity ids, clocks and random state."""
    state = GameState(w)
    return state.key ^ hash_mix(hash_rule_state(w), EnPassant(w).tile << 10 | state.castling << 2 | side)


def compute_key(w: World) -> int:
    """Return the Zobrist key computed from scratch, as a check on the incremental one."""
    key = 0
    for unit in each(w, Unit):
        key ^= zobrist_key(w, unit)
    return key
