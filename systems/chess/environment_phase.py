"""The environment phase: the time between Black's turn and White's, in which cheats fire and enemies act."""

from rogueboard.ecs.scheduler import Phase, SchedulerState, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, Army, Board, GameState, SideInfo
from rogueboard.systems.board.speculation import EXPOSES_BLACK, fairness_violations
from rogueboard.systems.chess.attacks import is_king_attacked
from rogueboard.systems.chess.referee import adjudicate_mate


@system(Phase.RESPOND, 0)
def begin_environment_phase(w: World) -> None:
    """Begin the phase, unless mate on the board ends the game first."""
    adjudicate_mate(w)
    GameState(w).must_pass, GameState(w).environment_phase = False, True


@system(Phase.DECIDE, 0)
def end_environment_phase(w: World) -> None:
    """End the phase, and skip any side that it has eliminated."""
    state = GameState(w)
    state.environment_phase = False
    while Board(w).sides > 2 and Army(w, state.side).royals_lost:  # An enemy has struck the king who was next.
        state.side = SideInfo(w, state.side).next


@fairness_violations.rule()
def exposes_black(w: World) -> int:
    """Return EXPOSES_BLACK if White, who moves next, could capture Black's king."""
    return EXPOSES_BLACK if not SchedulerState(w).over and is_king_attacked(w, BLACK) else 0
