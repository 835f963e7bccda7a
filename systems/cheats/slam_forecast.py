"""Finds the tiles that the coming slam could reach, by playing every line up to it. Only players are shown this."""

from rogueboard.ecs.chance import seed_game
from rogueboard.ecs.columns import I32, Workspace
from rogueboard.ecs.driver import Flow, Offer, Offers, decide, list_actions, ready, run_next_system
from rogueboard.ecs.events import NOBODY
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.snapshots import Trials, begin_trial, drop_trial, end_trial, retry
from rogueboard.ecs.world import World
from rogueboard.systems.board.actions import LOSES, WINS
from rogueboard.systems.board.components import EMPTY, Board, Match, Square, Tile
from rogueboard.systems.board.rehearsal import begin_luckless_trial
from rogueboard.systems.cheats.slam import slam_end, slam_rook, top_of

MOST_POSITIONS = 30_000  # Two moves of plain chess make about 1,500. Spells with several picks can make far more.
MOST_TRIALS = 7  # The world's other snapshots are left to the rules.


class Forecast(Workspace, slot=160):
    positions_left: I32


@inline
def tiles_in_reach(w: World) -> int:
    """Return the tiles that a slam would sweep in this position, on the files where it would take something."""
    tiles = 0
    for x in range(Board(w).width):
        if slam_rook(w, x) != NOBODY:
            swept, takes = 0, False
            for tile in range(slam_end(w, x), top_of(w, x), Board(w).stride):
                swept |= 1 << Board(w).width * Square(w, tile).y + x
                takes = takes or Tile(w, tile).unit != EMPTY
            tiles |= swept if takes else 0
    return tiles


@kernel
def reach_of_lines(w: World, slam_system: int) -> int:
    """Return the tiles in reach of the slam after any of the lines that go on from here."""
    Forecast(w).positions_left -= 1
    while ready(w) and Flow(w).system != slam_system:
        run_next_system(w)
    if Flow(w).over:
        return 0
    if ready(w) or Trials(w).open == MOST_TRIALS:
        return tiles_in_reach(w)
    first, gamble, tiles = Offers(w).count, Match(w).gamble, 0
    choices = 2 if gamble else list_actions(w, first) - first
    begin_trial(w)
    for choice in range(choices):
        if Forecast(w).positions_left <= 0:
            break
        list_actions(w, first)  # Afresh, since the stack has room for only one side's actions
        action = (WINS if choice else LOSES) if gamble else Offer(w, first + choice).action
        Offers(w).count = first
        decide(w, action)
        tiles |= reach_of_lines(w, slam_system)
        retry(w)
    drop_trial(w)
    Offers(w).count = first
    return tiles


@kernel
def forecast_slam(w: World, slam_system: int) -> int:
    """Return a bit for each tile, from a1 rank by rank, that this round's slam could sweep to take a piece.

    `slam_system` is the slam's place in the schedule. A duel may end either way, and the game's own dice are not used.
    """
    first, Offers(w).count, Forecast(w).positions_left = Offers(w).count, 0, MOST_POSITIONS
    begin_luckless_trial(w)
    seed_game(w, 0, 0)
    tiles = reach_of_lines(w, slam_system)
    end_trial(w)
    Offers(w).count = first
    return tiles
