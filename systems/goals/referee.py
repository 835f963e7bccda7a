"""Asks the goals for their verdict, at the moments when a level or a game against an army can end."""

from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.scheduler import Phase, SchedulerState, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import WHITE, GameState
from rogueboard.systems.board.turn import finish_game
from rogueboard.systems.chess.attacks import in_check
from rogueboard.systems.chess.referee import is_mate_or_stalemate
from rogueboard.systems.enemies.events import CLEARED
from rogueboard.systems.enemies.win_conditions import adjudicate_level, is_cleared, judge_own_goals
from rogueboard.systems.goals.components import GoalRules, judge_position, judge_round


@judge_own_goals.rule()
def judge_level_goals(w: World) -> bool:
    """Judge a level by its goals, of which slaying every enemy may be one."""
    if not judge_position(w) and GoalRules(w).slays_all and is_cleared(w):
        finish_game(w, WHITE, CLEARED)
    return True


@system(Phase.CLOSE, 800)
def goals_after_round(w: World) -> None:
    """Judge a level once the enemies have acted, before `max_turns` can end it."""
    adjudicate_level(w)
    if not SchedulerState(w).over:
        judge_round(w)


@kernel
def judge_goals(w: World) -> None:
    """End a game that is still going, if the position meets or breaks a goal."""
    if not SchedulerState(w).over:
        judge_position(w)


@system(Phase.JUDGE_MOVE, 800)
def goals_after_move(w: World) -> None:
    """Judge a game against an army after either side's move."""
    judge_goals(w)


@system(Phase.DECIDE, 493)
def goals_before_turn(w: World) -> None:
    """Judge a game against an army before the referee does. A king that is mated on the last turn has not survived."""
    judge_goals(w)
    new_round = GameState(w).side == WHITE and not SchedulerState(w).over
    if new_round and not (in_check(w, WHITE) and is_mate_or_stalemate(w, WHITE)):
        judge_round(w)
