"""Writes a board's observation: the same channels for each tile, with game-wide values repeated on every tile."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import copy_rows, each, has, rows
from rogueboard.ecs.scheduler import SchedulerState, deciding_side
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import (
    WALL,
    Board,
    CastlingHome,
    CastlingRight,
    EnPassant,
    GameState,
    Invulnerable,
    Royal,
    Tile,
    Unit,
)
from rogueboard.systems.board.planes import Reading, collect_readings
from rogueboard.systems.board.tile_math import tile_at
from rogueboard.systems.chess.components import ChessState, RepetitionKey
from rogueboard.systems.contest.components import Wounds
from rogueboard.systems.duel.fighters import whole_hp
from rogueboard.systems.enemies.components import EnemyRound
from rogueboard.systems.rl.components import EnvConfig, Observation
from rogueboard.systems.rl.features import (
    CASTLING,
    CHECK,
    EN_PASSANT,
    INVULNERABLE,
    KIND,
    OWN,
    QUIET,
    REPEATS,
    ROYAL,
    SIDE,
    TO_MOVE,
    TURNS_LEFT,
    WALLED,
    WOUNDS,
    YOU,
    write_feature,
)
from rogueboard.systems.rl.obs_mechanics import observe_mechanic_globals, observe_mechanic_tiles
from rogueboard.systems.rl.obs_spells import observe_spell_globals, observe_spell_tiles
from rogueboard.systems.rl.obs_threats import observe_enemies
from rogueboard.systems.rl.obs_tiles import tile_offset, write_tile_feature, write_unit_feature
from rogueboard.systems.spells.components import TriggerQueue


@inline
def observe_globals(w: World, start: int, viewer: int) -> None:
    """Write the values that hold for the whole game into the tile that begins at `start`."""
    state = GameState(w)
    write_feature(w, start, YOU, viewer, 1)
    if not SchedulerState(w).over:
        write_feature(w, start, TO_MOVE, deciding_side(w), 1)
    write_feature(w, start, TURNS_LEFT, 0, max(0, Board(w).max_turns - state.turn))
    write_feature(w, start, CHECK, 0, state.check)
    write_feature(w, start, QUIET, 0, state.halfmove_clock)
    if rows(w, ChessState):
        last, repeats = ChessState(w).seen - 1, 0
        for row in range(last):
            repeats += RepetitionKey(w, row).key == RepetitionKey(w, last).key
        write_feature(w, start, REPEATS, 0, repeats)
    if rows(w, Reading):
        observe_mechanic_globals(w, start)
    if rows(w, TriggerQueue):
        observe_spell_globals(w, start)


@inline
def observe_units(w: World, view: int, viewer: int) -> None:
    """Write each tile's wall or unit: its side, kind, royalty and wounds."""
    board = Board(w)
    for y in range(board.height):
        for x in range(board.width):
            unit, start = Tile(w, tile_at(w, x, y)).unit, tile_offset(w, view, x, y)
            if unit == WALL:
                write_feature(w, start, WALLED, 0, 1)
            elif unit >= 0:
                write_feature(w, start, SIDE, Unit(w, unit).side, 1)
                write_feature(w, start, KIND, Unit(w, unit).kind, 1)
                write_feature(w, start, OWN, 0, Unit(w, unit).side == viewer)
                write_feature(w, start, ROYAL, 0, has(w, Royal, unit))
                if rows(w, Wounds):
                    write_feature(w, start, WOUNDS, 0, whole_hp(Wounds(w, unit).lost))


@kernel
def observe_board(w: World, view: int, viewer: int) -> None:
    """Write the whole observation of side `viewer` into view number `view`."""
    start, width = tile_offset(w, view, 0, 0), EnvConfig(w).width
    for at in range(start, start + width):
        Observation(w, at).value = 0
    if rows(w, Reading):
        collect_readings(w)
    observe_globals(w, start, viewer)
    # Copying the first tile over the others also clears the previous observation.
    done, size = width, width * Board(w).width * Board(w).height
    while done < size:
        copy_rows(w, Observation, start + done, Observation, start, min(done, size - done))
        done *= 2
    observe_units(w, view, viewer)
    for row in range(rows(w, CastlingRight)):
        rook = CastlingHome(w, row).rook if rows(w, CastlingHome) else CastlingRight(w, row).rook
        write_tile_feature(w, view, rook, CASTLING, 0, GameState(w).castling >> row & 1)
    if EnPassant(w).tile:
        write_tile_feature(w, view, EnPassant(w).tile, EN_PASSANT, 0, 1)
    for unit in each(w, Invulnerable):
        write_unit_feature(w, view, unit, INVULNERABLE, max(1, Invulnerable(w, unit).turns))
    if rows(w, EnemyRound):
        observe_enemies(w, view)
    if rows(w, Reading):
        observe_mechanic_tiles(w, view)
    if rows(w, TriggerQueue):
        observe_spell_tiles(w, view)
