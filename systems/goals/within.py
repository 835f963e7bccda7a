"""Within: lose unless the game is won in a number of turns."""

from dataclasses import replace

from rogueboard.ecs.world import World
from rogueboard.systems.board.components import BLACK
from rogueboard.systems.board.planes import observe, show_lasting_value
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.board.turn import finish_game
from rogueboard.systems.board.wording import pluralize
from rogueboard.systems.goals.components import TOO_SLOW, GoalRules, judge_round
from rogueboard.systems.goals.goal import NEW, Goal, GoalSetup, Progress, hash_goal_clock, rounds_played

TURNS_ALLOWED = NEW.plane("goal-within")


@judge_round.rule(10)
def judge_within(w: World) -> bool:
    """Lose if the turns have passed."""
    if rounds_played(w) < GoalRules(w).within:
        return False
    finish_game(w, BLACK, TOO_SLOW)
    return True


@observe.rule()
def observe_within(w: World) -> None:
    """Report the turns that are left to win in."""
    show_lasting_value(w, TURNS_ALLOWED, max(0, GoalRules(w).within - rounds_played(w)))


def progress(w: World) -> Progress:
    """Return the turns that have been used."""
    total = GoalRules(w).within
    done = min(total, rounds_played(w))
    return Progress(f"{pluralize(total - done, 'turn')} left", done, total)


def install(setup: GoalSetup) -> Goal | None:
    """Set the turns allowed. Raises SettingError if they contradict `survive` or `max_turns`."""
    if not (turns := setup.table.within):
        return None
    if (survive := setup.table.survive or 0) > turns:
        raise SettingError("goal.within", f"the game would be lost before the {survive:,} turns of goal.survive pass")
    setup.check_turns("goal.within", turns)
    setup.rules["within"] = turns
    return replace(MECHANIC, rule_text=f"win within {pluralize(turns, 'turn')}")


MECHANIC = Goal(
    key="within",
    title="Limit of turns",
    rule_text="win in time",
    wins=False,
    install=install,
    progress=progress,
    rules=[judge_within, observe_within, hash_goal_clock],
    extra_planes=[TURNS_ALLOWED],
)
