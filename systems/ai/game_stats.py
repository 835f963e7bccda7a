"""Records, for a report, each side's strength over time and how often the lead changed hands."""

from rogueboard.ecs.columns import I32, I64, Scratch
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, WHITE, GameState
from rogueboard.systems.board.hooks import side_strength


class Timeline(Scratch, slot=76):
    """Each side's strength at regular turns, summed over the games that lasted so long."""

    any_length_ = True
    games: I64
    white: I64
    black: I64


class LeadTracker(Scratch, slot=77):
    """Who leads in the current game, and how often that has changed."""

    any_length_ = True
    stride: I32  # The turns for each row of Timeline
    row: I32  # The next to write
    white: I64  # Each side's strength at the start
    black: I64
    margin: I32  # The percentage of its strength that White has left, less Black's
    leader: I32  # 1 for White, -1 for Black, or 0
    changes: I32


@kernel
def update_game_stats(w: World, at_start: bool, at_end: bool) -> None:
    """Sample both sides' strength if a row of `Timeline` is due.

    A lead counts once it has lasted a whole row, so the two halves of an exchange do not change it.
    """
    tracker = LeadTracker(w)
    if not (at_start or at_end) and GameState(w).turn < tracker.row * tracker.stride:
        return
    white, black = side_strength(w, WHITE), side_strength(w, BLACK)
    if at_start:
        tracker.white, tracker.black = max(1, white), max(1, black)
        tracker.row = tracker.margin = tracker.leader = tracker.changes = 0
    margin = 100 * white // tracker.white - 100 * black // tracker.black
    if margin * tracker.margin > 0:  # The same side led at the last sample.
        leader = 1 if margin > 0 else -1
        if leader == -tracker.leader:
            tracker.changes += 1
        tracker.leader = leader
    tracker.margin = margin
    while tracker.row * tracker.stride <= GameState(w).turn:
        if tracker.row < rows(w, Timeline):
            point = Timeline(w, tracker.row)
            point.games, point.white, point.black = point.games + 1, point.white + white, point.black + black
        tracker.row += 1
