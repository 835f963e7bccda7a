"""Finds the tiles that the coming slam could reach, by playing every line up to it. Only players are shown this."""

from rogueboard.ecs.columns import I32, Scratch
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.rng import seed_game
from rogueboard.ecs.scheduler import (
    ActionGen,
    ActionList,
    SchedulerState,
    apply_action,
    list_actions,
    run_deferred,
    run_next_system,
)
from rogueboard.ecs.snapshots import Speculation, begin_speculation, end_speculation, pop_speculation, rollback
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import CHANCE_LOSS, CHANCE_WIN
from rogueboard.systems.board.components import EMPTY, Board, GameState, Tile, TileInfo
from rogueboard.systems.board.speculation import begin_legality_test
from rogueboard.systems.cheats.slam import slam_end, slam_rook, top_tile

MAX_POSITIONS = 30_000  # Two moves of plain chess make about 1,500. Spells with several picks can make far more.
MAX_TRIALS = 7  # The world's other snapshots are left to the rules.


class SlamForecast(Scratch, slot=160):
    positions_left: I32


@inline
def tiles_in_reach(w: World) -> int:
    """Return the tiles that a slam would sweep in this position, on the files where it would take something."""
    tiles = 0
    for x in range(Board(w).width):
        if slam_rook(w, x) != NOBODY:
            swept, takes = 0, False
            for tile in range(slam_end(w, x), top_tile(w, x), Board(w).stride):
                swept |= 1 << Board(w).width * TileInfo(w, tile).y + x
                takes = takes or Tile(w, tile).unit != EMPTY
            tiles |= swept if takes else 0
    return tiles


@kernel
def search_slam_reach(w: World, slam_system: int) -> int:
    """Return the tiles in reach of the slam after any of the lines that go on from here."""
    SlamForecast(w).positions_left -= 1
    while run_deferred(w) and SchedulerState(w).system != slam_system:
        run_next_system(w)
    if SchedulerState(w).over:
        return 0
    if run_deferred(w) or Speculation(w).open == MAX_TRIALS:
        return tiles_in_reach(w)
    first, gamble, tiles = ActionGen(w).count, GameState(w).chance_node, 0
    choices = 2 if gamble else list_actions(w, first) - first
    begin_speculation(w)
    for choice in range(choices):
        if SlamForecast(w).positions_left <= 0:
            break
        list_actions(w, first)  # Afresh, since the stack has room for only one side's actions
        action = (CHANCE_WIN if choice else CHANCE_LOSS) if gamble else ActionList(w, first + choice).action
        ActionGen(w).count = first
        apply_action(w, action)
        tiles |= search_slam_reach(w, slam_system)
        rollback(w)
    pop_speculation(w)
    ActionGen(w).count = first
    return tiles


@kernel
def forecast_slam(w: World, slam_system: int) -> int:
    """Return a bit for each tile, from a1 rank by rank, that this round's slam could sweep to take a piece.

    `slam_system` is the slam's place in the schedule. A duel may end either way, and the game's own dice are not used.
    """
    first, ActionGen(w).count, SlamForecast(w).positions_left = ActionGen(w).count, 0, MAX_POSITIONS
    begin_legality_test(w)
    seed_game(w, 0, 0)
    tiles = search_slam_reach(w, slam_system)
    end_speculation(w)
    ActionGen(w).count = first
    return tiles
