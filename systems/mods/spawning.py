"""The function with which a mod's rule adds a unit. Mods have rows of their own, which are used again."""

from rogueboard.ecs.events import NOBODY, NOWHERE, emit
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.scheduler import SchedulerState
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, EMPTY, PAWN, QUEEN, WHITE, Board, Tile, TileInfo, UnitKind
from rogueboard.systems.board.events import SPAWN
from rogueboard.systems.board.units import create_piece
from rogueboard.systems.enemies.collision import CLEAR, footprint_obstacle
from rogueboard.systems.enemies.spawning import create_enemy
from rogueboard.systems.mods.advice import count_unit
from rogueboard.systems.mods.api import event_code, is_on_board, piece_kinds
from rogueboard.systems.mods.components import ModNotification, ModQueue, ModRules
from rogueboard.systems.mods.hooks import on_mod_placed
from rogueboard.systems.spells.owners.row_reuse import clear_row, is_remembered, is_reusable


@is_remembered.rule()
def awaits_notification(w: World, unit: int) -> bool:
    """Return whether mods have yet to be told of something that the unit did."""
    for row in range(ModQueue(w).count):  # noqa: SIM110
        if ModNotification(w, row).unit == unit:
            return True
    return False


@kernel
def free_row(w: World) -> int:
    """Return the first of the mods' rows that is free, or NOBODY."""
    for row in range(ModRules(w).first_spare, ModRules(w).end_spare):
        if is_reusable(w, row):
            return row
    return NOBODY


@kernel
def place_new_unit(w: World, kind: int, side: int, tile: int, cause: int) -> int:
    """Create a piece or an enemy, and return it. Return NOBODY if it does not fit, or no row is free."""
    row, body = free_row(w), UnitKind(w, kind)
    if row == NOBODY or SchedulerState(w).over or not is_on_board(w, tile) or Tile(w, tile).unit != EMPTY:
        return NOBODY
    clear_row(w, row)
    if kind < piece_kinds(w):
        kind = QUEEN if kind == PAWN and TileInfo(w, tile).promotes >> side & 1 else kind
        create_piece(w, row, kind, side, tile, False)
        emit(w, SPAWN, cause, row, NOBODY, NOWHERE, tile, kind)
        on_mod_placed(w, row)
        return row
    inside = TileInfo(w, tile).x + body.width <= Board(w).width and TileInfo(w, tile).y + body.height <= Board(w).height
    if not inside or footprint_obstacle(w, NOBODY, tile, body.width, body.height) != CLEAR:
        return NOBODY
    create_enemy(w, row, kind, tile, cause)
    return row


@inline
def is_named_enemy(w: World, kind: int) -> bool:
    """Return whether the kind is an enemy type that mods may add."""
    return 0 <= kind - piece_kinds(w) < 64 and ModRules(w).named_enemies >> kind - piece_kinds(w) & 1 == 1


@inline
def add_unit(w: World, kind: int, side: int, tile: int, event: int) -> int:
    """Put a new piece or enemy on the tile, and return it. Return NOBODY if there is no room for it."""
    if ModRules(w).first_spare == ModRules(w).end_spare:
        raise ValueError('say how many units the mod may add, as in Mod("name", units=8)')
    if not (0 <= kind < piece_kinds(w) or is_named_enemy(w, kind)):
        raise ValueError("that is no kind of piece, nor an enemy type that a key of the type Kind names")
    if kind >= piece_kinds(w) and side != BLACK:
        raise ValueError("an enemy's side is BLACK")
    if kind < piece_kinds(w) and not (side == WHITE or (Board(w).has_opponent and 0 <= side < Board(w).sides)):
        raise ValueError("a piece's side is one that has an army in this game")
    unit = place_new_unit(w, kind, side, tile, event_code(w, event))
    if unit != NOBODY:
        count_unit(w, unit, 1)
    return unit
