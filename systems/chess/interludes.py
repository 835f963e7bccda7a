"""The time between Black's turn and White's, in which cheats fire and enemies act."""

from rogueboard.ecs.driver import Flow, Phase, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, Army, Board, Match, Side
from rogueboard.systems.board.rehearsal import EXPOSES_BLACK, unfairness
from rogueboard.systems.chess.attacks import is_exposed
from rogueboard.systems.chess.referee import judge_mate


@system(Phase.RESPOND, 0)
def open_interlude(w: World) -> None:
    """Mate on the board ends the game before anything can change it."""
    judge_mate(w)
    Match(w).stuck, Match(w).interlude = False, True


@system(Phase.DECIDE, 0)
def close_interlude(w: World) -> None:
    match = Match(w)
    match.interlude = False
    while Board(w).sides > 2 and Army(w, match.side).royals_lost:  # An enemy has struck the king who was next.
        match.side = Side(w, match.side).next


@unfairness.rule()
def exposes_black(w: World) -> int:
    return EXPOSES_BLACK * (not Flow(w).over and is_exposed(w, BLACK))
