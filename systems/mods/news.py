"""Tells mods of moves and removals. The news waits until no rule is half done, so that a mod may change anything."""

from rogueboard.ecs.driver import Flow, Phase, set_up, system
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import rows, shifted
from rogueboard.ecs.world import StateWord, World
from rogueboard.systems.board.hooks import aftermath, moved, removed
from rogueboard.systems.enemies.endings import judge_level
from rogueboard.systems.mods.components import Bulletin, News, Span
from rogueboard.systems.mods.hooks import answer_move, answer_removal, put_down
from rogueboard.systems.spells.ground import arrive


@inline
def post(w: World, unit: int, other: int, is_removal: bool) -> None:
    if Bulletin(w).count == rows(w, News):
        raise RecursionError("units keep leaving the board and coming back")
    news = News(w, Bulletin(w).count)
    news.unit, news.other, news.is_removal = unit, other, is_removal
    Bulletin(w).count += 1


@moved.rule(10)
def post_move(w: World, piece: int, source: int) -> None:
    post(w, piece, source, False)


@removed.rule(50)
def post_removal(w: World, unit: int, by: int, cause: int) -> None:
    post(w, unit, by, True)


@kernel
def shed_components(w: World, unit: int) -> None:
    """A unit that comes back, or a new one in its row, starts afresh. Never inline this, as it writes StateWord."""
    for column in range(rows(w, Span)):
        span = Span(w, column)
        if span.bits < span.end:
            StateWord(w, span.bits + (unit >> 6)).value &= ~shifted(1, unit & 63, 0)
            for byte in range(unit * span.row_bytes, (unit + 1) * span.row_bytes):
                StateWord(w, span.first + (byte >> 3)).value &= ~shifted(0xFF, 8 * (byte & 7), 0)


@kernel
def catch_up(w: World) -> None:
    row = 0
    aftermath(w)
    while row < Bulletin(w).count:
        news = News(w, row)
        if news.is_removal and not Flow(w).over:
            answer_removal(w, news.unit, news.other)
            shed_components(w, news.unit)
        elif not Flow(w).over:
            answer_move(w, news.unit, news.other)
        news.unit, news.other, news.is_removal = 0, 0, False
        row += 1
        aftermath(w)
    Bulletin(w).count = 0


@put_down.rule()
def arrive_among_spells(w: World, piece: int) -> None:
    arrive(w, piece)


@set_up.rule(950)
def after_start(w: World) -> None:
    catch_up(w)


@system(Phase.DECIDE, 495)
def before_turn(w: World) -> None:
    catch_up(w)


@system(Phase.DECIDE, 496)
def judge_again(w: World) -> None:
    """A mod may have settled a level since its own rules last looked."""
    judge_level(w)


@system(Phase.RESOLVE, 895)
def after_move(w: World) -> None:
    catch_up(w)


@system(Phase.RESOLVE, 950)
def after_turn(w: World) -> None:
    catch_up(w)


@system(Phase.CLOSE, 495)
def after_enemies(w: World) -> None:
    catch_up(w)


@system(Phase.CLOSE, 550)
def after_round(w: World) -> None:
    catch_up(w)


CATCHING_UP = after_start, before_turn, after_move, after_turn, after_enemies, after_round
