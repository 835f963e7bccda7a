"""How an enemy level is won and lost."""

from rogueboard.ecs.kernels import hook, inline
from rogueboard.ecs.scheduler import Phase, SchedulerState, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, WHITE, Army
from rogueboard.systems.board.turn import finish_game
from rogueboard.systems.enemies.components import EnemyRound
from rogueboard.systems.enemies.events import CLEARED, KING_STRUCK, WIPED_OUT


@hook(299)
def judge_own_goals(w: World) -> bool:
    """Judge the level by the goals that its scenario sets, and return True. They replace slaying every enemy."""
    return False


@inline
def is_cleared(w: World) -> bool:
    """Return whether every enemy has come and been slain."""
    return Army(w, BLACK).units == 0 and EnemyRound(w).to_come == 0


@inline
def adjudicate_level(w: World) -> None:
    """End the level if it is won or lost. An attacker can die in a duel, so either can follow either side's turn."""
    if Army(w, WHITE).royals_lost > 0:
        finish_game(w, BLACK, KING_STRUCK)
    elif not judge_own_goals(w) and is_cleared(w):
        finish_game(w, WHITE, CLEARED)
    elif Army(w, WHITE).units == 0 and not SchedulerState(w).over:
        finish_game(w, BLACK, WIPED_OUT)


@system(Phase.JUDGE_MOVE)
def victory(w: World) -> None:
    """Judge the level after White's move."""
    adjudicate_level(w)


@system(Phase.RESPOND, 200)
def defeat(w: World) -> None:
    """Judge the level after the enemies' strikes."""
    adjudicate_level(w)
