"""The functions with which a mod's rule reads and changes the board. Each checks its arguments."""

from rogueboard.ecs import rng
from rogueboard.ecs.events import LOG_RECORD, NOBODY, NOWHERE, EventLog, EventRecord, emit
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.primitives import has, rows
from rogueboard.ecs.scheduler import SchedulerState
from rogueboard.ecs.world import World
from rogueboard.systems.board import turn, units
from rogueboard.systems.board.components import (
    EMPTY,
    NO_WINNER,
    PAWN,
    QUEEN,
    Army,
    Board,
    GameState,
    Invulnerable,
    Piece,
    Position,
    Royal,
    Tile,
    TileInfo,
    Unit,
    UnitKind,
)
from rogueboard.systems.board.events import BY_MOVE, MOVE
from rogueboard.systems.mods.advice import count_ending, count_unit
from rogueboard.systems.mods.components import NOTICE, ModEventCode, ModRules, ZoneTile
from rogueboard.systems.mods.hooks import on_mod_placed

RESERVED_LOG_ROWS = 64  # Entries of the log that mods may not fill


@inline
def side_to_move(w: World) -> int:
    """Return the side whose turn it is. After a turn, it is still the side that has just moved."""
    return GameState(w).side


@inline
def turns_played(w: World) -> int:
    """Return the number of turns that all sides together have played."""
    return GameState(w).turn


@inline
def king_of(w: World, side: int) -> int:
    """Return the side's royal piece, or NOBODY."""
    king = Army(w, side).king
    return king if has(w, Royal, king) and Unit(w, king).side == side else NOBODY


@inline
def check_unit(w: World, unit: int) -> None:
    """Raise IndexError if the number is not a row of `Unit`."""
    if not 0 <= unit < rows(w, Unit):
        raise IndexError("that is no unit (NOBODY, perhaps)")


@inline
def check_tile(w: World, tile: int) -> None:
    """Raise IndexError if the number is not a row of `Tile`."""
    if not 0 <= tile < rows(w, Tile):
        raise IndexError("that is no tile (NOWHERE, perhaps)")


@inline
def kind_of(w: World, unit: int) -> int:
    """Return the unit's kind: PAWN to KING, or a higher number for a scenario's own piece or an enemy."""
    check_unit(w, unit)
    return Unit(w, unit).kind


@inline
def side_of(w: World, unit: int) -> int:
    """Return the side that the unit belongs to."""
    check_unit(w, unit)
    return Unit(w, unit).side


@inline
def tile_of(w: World, unit: int) -> int:
    """Return the unit's lower left tile. For a unit that has left the board, it is the last that it stood on."""
    check_unit(w, unit)
    return Position(w, unit).tile


@inline
def file_of(w: World, tile: int) -> int:
    """Return the tile's file, counted from 0."""
    check_tile(w, tile)
    return TileInfo(w, tile).x


@inline
def rank_of(w: World, tile: int) -> int:
    """Return the tile's rank, counted from 0."""
    check_tile(w, tile)
    return TileInfo(w, tile).y


@inline
def tile_at(w: World, file: int, rank: int) -> int:
    """Return the tile at that file and rank, or NOWHERE if it is off the board or a wall."""
    board = Board(w)
    if not (0 <= file < board.width and 0 <= rank < board.height):
        return NOWHERE
    tile = board.a1 + rank * board.stride + file
    return NOWHERE if TileInfo(w, tile).wall else tile


@inline
def board_width(w: World) -> int:
    """Return the number of files."""
    return Board(w).width


@inline
def board_height(w: World) -> int:
    """Return the number of ranks."""
    return Board(w).height


@inline
def piece_kinds(w: World) -> int:
    """Return the number of kinds of piece: the six of chess, and then the scenario's own. Enemy types come after."""
    return ModRules(w).piece_kinds


@inline
def worth_of(w: World, kind: int) -> int:
    """Return what a kind of unit is worth, in pawns."""
    if not 0 <= kind < rows(w, UnitKind):
        raise IndexError("that is no kind of unit")
    return UnitKind(w, kind).worth


@inline
def pocket_row(w: World, side: int, kind: int) -> int:
    """Return the row of a state with per="pocket" for that side and kind of piece."""
    if not 0 <= kind < piece_kinds(w):
        raise IndexError("that is no kind of piece")
    return side * piece_kinds(w) + kind


@inline
def is_on_board(w: World, tile: int) -> bool:
    """Return whether the number is that of a tile of the board, which may be a wall."""
    if not 0 <= tile < rows(w, Tile):
        return False
    return 0 <= TileInfo(w, tile).x < Board(w).width and 0 <= TileInfo(w, tile).y < Board(w).height


@inline
def unit_at(w: World, tile: int) -> int:
    """Return the unit on the tile, or NOBODY if the tile is empty or is NOWHERE."""
    return max(NOBODY, Tile(w, tile).unit) if 0 <= tile < rows(w, Tile) else NOBODY


@inline
def inside(w: World, zone: int, tile: int) -> bool:
    """Return whether the tile is in the zone that a key of the type Zone names."""
    return 0 <= tile < rows(w, Tile) and ZoneTile(w, zone * rows(w, Tile) + tile).inside


@inline
def roll(w: World, choices: int) -> int:
    """Return a random number from 0 up to, but not including, `choices`. A bot cannot foresee it."""
    if not 0 < choices < 1 << 31:
        raise ValueError("a roll needs from 1 to 2**31 - 1 choices")
    return rng.roll(w, choices)


@inline
def event_code(w: World, event: int) -> int:
    """Return the cause code of a mod's event in this scenario. Raises if it has none, or the log is nearly full."""
    if not (0 <= event < rows(w, ModEventCode) and ModEventCode(w, event).code):
        raise ValueError("that is no event of a mod that is switched on; make one with Mod.event")
    if EventLog(w).mode == LOG_RECORD and EventLog(w).count + RESERVED_LOG_ROWS > rows(w, EventRecord):
        raise OverflowError("too many events in one turn")
    return ModEventCode(w, event).code


@inline
def announce(w: World, unit: int, event: int) -> None:
    """Put the event in the log, and in a batch's counts. The unit may be NOBODY."""
    tile = NOWHERE if unit == NOBODY else tile_of(w, unit)
    emit(w, NOTICE, event_code(w, event), unit, NOBODY, tile, tile, 0)


@inline
def move(w: World, piece: int, tile: int, event: int) -> bool:
    """Put the piece on the tile if that is empty, and return whether it did. This does not count as a move."""
    cause = event_code(w, event)
    if (
        SchedulerState(w).over
        or not (has(w, Piece, piece) and 0 <= tile < rows(w, Tile))
        or Tile(w, tile).unit != EMPTY
    ):
        return False
    units.move_unit(w, piece, tile, MOVE, cause)
    on_mod_placed(w, piece)
    if Unit(w, piece).kind == PAWN and TileInfo(w, tile).promotes >> Unit(w, piece).side & 1:
        units.promote(w, piece, QUEEN, BY_MOVE)
    return True


@inline
def remove(w: World, unit: int, event: int) -> bool:
    """Take the unit off the board, and return whether it did. An invulnerable unit stays."""
    cause = event_code(w, event)
    if SchedulerState(w).over or not has(w, Unit, unit) or has(w, Invulnerable, unit):
        return False
    count_unit(w, unit, -1)
    units.remove_unit(w, unit, NOBODY, cause)
    return True


@inline
def end_game(w: World, winner: int, cause: int) -> None:
    """End the game with a cause code, unless it is over."""
    if not SchedulerState(w).over:
        count_ending(w)
        turn.finish_game(w, winner, cause)


@inline
def finish(w: World, winner: int, event: int) -> None:
    """End the game, unless it is over. The winner is a side, or NOBODY for a draw."""
    if not NO_WINNER <= winner < Board(w).sides:
        raise ValueError("the winner is a side of this game, or NOBODY")
    end_game(w, winner, event_code(w, event))
