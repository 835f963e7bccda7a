"""Bare: win against an army by taking all of it but the king, as in shatranj."""

from dataclasses import replace

from rogueboard.ecs.scheduler import Phase, SchedulerState, system
from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK, WHITE
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.board.turn import finish_game
from rogueboard.systems.board.units import count_pieces
from rogueboard.systems.board.wording import pluralize
from rogueboard.systems.goals.components import BARE_KING
from rogueboard.systems.goals.goal import Goal, GoalSetup, Progress


@system(Phase.DECIDE, 494)
def judge_bare(w: World) -> None:
    """Win if Black has only its king. This comes after a boss's second phase has had the chance to begin."""
    if not SchedulerState(w).over and count_pieces(w, BLACK) == 1:
        finish_game(w, WHITE, BARE_KING)


def progress(w: World) -> Progress:
    """Return how many pieces Black has besides its king."""
    return Progress(f"{pluralize(max(0, count_pieces(w, BLACK) - 1), 'piece')} left")


def install(setup: GoalSetup) -> Goal | None:
    """Let a bare king lose. Raises SettingError unless Black starts with a king and more."""
    if not setup.table.bare:
        return None
    if not setup.builder.opening.find("k") or setup.builder.pieces - len(setup.white_pieces) < 2:
        raise SettingError("goal.bare", "Black needs a king and at least one other piece")
    return replace(MECHANIC, rule_text="take all of Black's other pieces")


MECHANIC = Goal(
    key="bare",
    title="Bare king",
    rule_text="leave the black king alone on the board",
    wins=True,
    install=install,
    progress=progress,
    rules=[judge_bare],
)
