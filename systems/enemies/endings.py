"""How an enemy level is won and lost."""

from rogueboard.ecs.driver import Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, WHITE, Army
from rogueboard.systems.board.turn import finish
from rogueboard.systems.enemies.components import Round
from rogueboard.systems.enemies.vocabulary import CLEARED, KING_STRUCK, WIPED_OUT


@system(Phase.JUDGE_MOVE)
def victory(w: World) -> None:
    if Army(w, BLACK).units == 0 and Round(w).to_come == 0:
        finish(w, WHITE, CLEARED)


@system(Phase.RESPOND, 200)
def defeat(w: World) -> None:
    if Army(w, WHITE).royals_lost > 0:
        finish(w, BLACK, KING_STRUCK)
    elif Army(w, WHITE).units == 0:
        finish(w, BLACK, WIPED_OUT)
