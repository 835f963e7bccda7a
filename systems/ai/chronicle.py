"""How a game went, for a report: each side's strength over time, and how often the lead changed hands."""

from rogueboard.ecs.columns import I32, I64, Workspace
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, WHITE, Match
from rogueboard.systems.board.hooks import strength


class Timeline(Workspace, slot=76):
    """Sums over the games that got so far."""

    games: I64
    white: I64
    black: I64


class Chronicle(Workspace, slot=77):
    stride: I32  # The turns for each row of Timeline
    row: I32  # The next to write
    white: I64  # Each side's strength at the start
    black: I64
    margin: I32  # White's share of that, less Black's, as a percentage
    leader: I32
    changes: I32


@kernel
def chronicle(w: World, opening: bool, closing: bool) -> None:
    """A lead counts once it has lasted a whole row, so the two halves of an exchange are no change."""
    book = Chronicle(w)
    if not (opening or closing) and Match(w).turn < book.row * book.stride:
        return
    white, black = strength(w, WHITE), strength(w, BLACK)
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
    while book.row * book.stride <= Match(w).turn:
        if book.row < rows(w, Timeline):
            point = Timeline(w, book.row)
            point.games, point.white, point.black = point.games + 1, point.white + white, point.black + black
        book.row += 1
