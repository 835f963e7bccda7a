"""How an enemy level is won and lost."""

from rogueboard.ecs.driver import Phase, system
from rogueboard.ecs.kernels import inline
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, WHITE, Army
from rogueboard.systems.board.turn import finish
from rogueboard.systems.enemies.components import Round
from rogueboard.systems.enemies.vocabulary import CLEARED, KING_STRUCK, WIPED_OUT


@inline
def judge_level(w: World) -> None:
    """A piece can die attacking, and an enemy striking, so either may end after either's turn."""
    if Army(w, WHITE).royals_lost > 0:
        finish(w, BLACK, KING_STRUCK)
    elif Army(w, BLACK).units == 0 and Round(w).to_come == 0:
        finish(w, WHITE, CLEARED)
    elif Army(w, WHITE).units == 0:
        finish(w, BLACK, WIPED_OUT)


@system(Phase.JUDGE_MOVE)
def victory(w: World) -> None:
    judge_level(w)


@system(Phase.RESPOND, 200)
def defeat(w: World) -> None:
    judge_level(w)
