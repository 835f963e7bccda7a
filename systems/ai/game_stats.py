"""How a game went, for a report: each side's strength over time, and how often the lead changed hands."""

from rogueboard.ecs.columns import I32, I64, Scratch
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, WHITE, GameState
from rogueboard.systems.board.hooks import side_strength


class Timeline(Scratch, slot=76):
    """Sums over the games that got so far."""

    games: I64
    white: I64
    black: I64


class LeadTracker(Scratch, slot=77):
    stride: I32  # The turns for each row of Timeline
    row: I32  # The next to write
    white: I64  # Each side's strength at the start
    black: I64
    margin: I32  # White's share of that, less Black's, as a percentage
    leader: I32
    changes: I32


@kernel
def update_game_stats(w: World, opening: bool, closing: bool) -> None:
    """A lead counts once it has lasted a whole row, so the two halves of an exchange are no change."""
    book = LeadTracker(w)
    if not (opening or closing) and GameState(w).turn < book.row * book.stride:
        return
    white, black = side_strength(w, WHITE), side_strength(w, BLACK)
    if opening:
        book.row, book.white, book.black, book.margin, book.leader, book.changes = (
            0,
            max(1, white),
            max(1, black),
            0,
            0,
            0,
        )
    margin = 100 * white // book.white - 100 * black // book.black
    leader = (margin > 0 and book.margin > 0) - (margin < 0 and book.margin < 0)
    book.changes += leader * book.leader < 0
    book.margin, book.leader = margin, leader if leader else book.leader
    while book.row * book.stride <= GameState(w).turn:
        if book.row < rows(w, Timeline):
            point = Timeline(w, book.row)
            point.games, point.white, point.black = point.games + 1, point.white + white, point.black + black
        book.row += 1
