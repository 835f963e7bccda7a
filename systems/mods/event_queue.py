"""Tells mods of moves and removals. The news waits until no rule is half done, so that a mod may change anything."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import logical_shift, rows
from rogueboard.ecs.scheduler import Phase, SchedulerState, on_new_game, system
from rogueboard.ecs.world import StateWord, World
from rogueboard.systems.board.hooks import finish_triggers, on_move, on_remove
from rogueboard.systems.enemies.win_conditions import adjudicate_level
from rogueboard.systems.mods.components import ModColumnSpan, ModNotification, ModQueue
from rogueboard.systems.mods.hooks import mod_on_move, mod_on_removal, on_mod_placed
from rogueboard.systems.spells.tile_markers import on_arrival


@inline
def enqueue(w: World, unit: int, other: int, is_removal: bool) -> None:
    if ModQueue(w).count == rows(w, ModNotification):
        raise RecursionError("units keep leaving the board and coming back")
    news = ModNotification(w, ModQueue(w).count)
    news.unit, news.other, news.is_removal = unit, other, is_removal
    ModQueue(w).count += 1


@on_move.rule(10)
def enqueue_move(w: World, piece: int, source: int) -> None:
    enqueue(w, piece, source, False)


@on_remove.rule(50)
def enqueue_removal(w: World, unit: int, by: int, cause: int) -> None:
    enqueue(w, unit, by, True)


@kernel
def clear_mod_components(w: World, unit: int) -> None:
    """A unit that comes back, or a new one in its row, starts afresh. Never inline this, as it writes StateWord."""
    for column in range(rows(w, ModColumnSpan)):
        span = ModColumnSpan(w, column)
        if span.bits < span.end:
            StateWord(w, span.bits + (unit >> 6)).value &= ~logical_shift(1, unit & 63, 0)
            for byte in range(unit * span.row_bytes, (unit + 1) * span.row_bytes):
                StateWord(w, span.first + (byte >> 3)).value &= ~logical_shift(0xFF, 8 * (byte & 7), 0)


@kernel
def flush_queue(w: World) -> None:
    row = 0
    finish_triggers(w)
    while row < ModQueue(w).count:
        news = ModNotification(w, row)
        if news.is_removal and not SchedulerState(w).over:
            mod_on_removal(w, news.unit, news.other)
            clear_mod_components(w, news.unit)
        elif not SchedulerState(w).over:
            mod_on_move(w, news.unit, news.other)
        news.unit, news.other, news.is_removal = 0, 0, False
        row += 1
        finish_triggers(w)
    ModQueue(w).count = 0


@on_mod_placed.rule()
def arrive_among_spells(w: World, piece: int) -> None:
    on_arrival(w, piece)


@on_new_game.rule(950)
def after_start(w: World) -> None:
    flush_queue(w)


@system(Phase.DECIDE, 495)
def before_turn(w: World) -> None:
    flush_queue(w)


@system(Phase.DECIDE, 496)
def adjudicate_after_mods(w: World) -> None:
    """A mod may have settled a level since its own rules last looked."""
    adjudicate_level(w)


@system(Phase.RESOLVE, 895)
def after_move(w: World) -> None:
    flush_queue(w)


@system(Phase.RESOLVE, 950)
def after_turn(w: World) -> None:
    flush_queue(w)


@system(Phase.CLOSE, 495)
def after_enemies(w: World) -> None:
    flush_queue(w)


@system(Phase.CLOSE, 550)
def after_round(w: World) -> None:
    flush_queue(w)


FLUSH_RULES = after_start, before_turn, after_move, after_turn, after_enemies, after_round
