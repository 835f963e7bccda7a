"""Tells mods of moves and removals. These are queued until no rule is half done, so a mod may change anything."""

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
    """Queue a move or a removal for the mods. Raises RecursionError if the queue is full."""
    if ModQueue(w).count == rows(w, ModNotification):
        raise RecursionError("units keep leaving the board and coming back")
    notification = ModNotification(w, ModQueue(w).count)
    notification.unit, notification.other, notification.is_removal = unit, other, is_removal
    ModQueue(w).count += 1


@on_move.rule(10)
def enqueue_move(w: World, piece: int, source: int) -> None:
    """Queue a piece's move for the mods."""
    enqueue(w, piece, source, False)


@on_remove.rule(50)
def enqueue_removal(w: World, unit: int, by: int, cause: int) -> None:
    """Queue a unit's removal for the mods."""
    enqueue(w, unit, by, True)


@kernel
def clear_mod_components(w: World, unit: int) -> None:
    """Detach and zero the unit's mod components, so that the next unit in its row starts afresh.

    Never inline this: it writes through `StateWord`, which overlaps every other column.
    """
    for column in range(rows(w, ModColumnSpan)):
        span = ModColumnSpan(w, column)
        if span.bits < span.end:
            StateWord(w, span.bits + (unit >> 6)).value &= ~logical_shift(1, unit & 63, 0)
            for byte in range(unit * span.row_bytes, (unit + 1) * span.row_bytes):
                StateWord(w, span.first + (byte >> 3)).value &= ~logical_shift(0xFF, 8 * (byte & 7), 0)


@kernel
def flush_queue(w: World) -> None:
    """Call the mods' rules for each queued notification, including those that the rules themselves cause."""
    row = 0
    finish_triggers(w)
    while row < ModQueue(w).count:
        notification = ModNotification(w, row)
        if notification.is_removal and not SchedulerState(w).over:
            mod_on_removal(w, notification.unit, notification.other)
            clear_mod_components(w, notification.unit)
        elif not SchedulerState(w).over:
            mod_on_move(w, notification.unit, notification.other)
        notification.unit, notification.other, notification.is_removal = 0, 0, False
        row += 1
        finish_triggers(w)
    ModQueue(w).count = 0


@on_mod_placed.rule()
def arrive_among_spells(w: World, piece: int) -> None:
    """Trigger any spell on the tile to which a mod has moved the piece."""
    on_arrival(w, piece)


@on_new_game.rule(950)
def after_start(w: World) -> None:
    """Flush the mods' queue once a new game is set up."""
    flush_queue(w)


@system(Phase.DECIDE, 495)
def before_turn(w: World) -> None:
    """Flush the mods' queue before a side decides."""
    flush_queue(w)


@system(Phase.DECIDE, 496)
def adjudicate_after_mods(w: World) -> None:
    """Check the level's win conditions again, since a mod may have just met one."""
    adjudicate_level(w)


@system(Phase.RESOLVE, 895)
def after_move(w: World) -> None:
    """Flush the mods' queue after a move."""
    flush_queue(w)


@system(Phase.RESOLVE, 950)
def after_turn(w: World) -> None:
    """Flush the mods' queue at the end of a turn."""
    flush_queue(w)


@system(Phase.CLOSE, 495)
def after_enemies(w: World) -> None:
    """Flush the mods' queue after the enemies have acted."""
    flush_queue(w)


@system(Phase.CLOSE, 550)
def after_round(w: World) -> None:
    """Flush the mods' queue at the end of a round."""
    flush_queue(w)


FLUSH_RULES = after_start, before_turn, after_move, after_turn, after_enemies, after_round
