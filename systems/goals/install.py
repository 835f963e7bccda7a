"""Installs a scenario's goals, and words them for players."""

from collections.abc import Iterator

from rogueboard.systems.board.builder import BoardBuilder, RuleSet
from rogueboard.systems.board.settings import SettingError
from rogueboard.systems.board.wording import capitalize_first
from rogueboard.systems.goals import GOALS, referee
from rogueboard.systems.goals.components import GoalRules, GoalTile
from rogueboard.systems.goals.goal import Goal, GoalSetup
from rogueboard.systems.goals.settings import GoalSettings, GoalTable


def install(builder: BoardBuilder, settings: GoalSettings) -> None:
    """Add each goal that the [goal] table sets. Raises SettingError if one is impossible, or nothing wins."""
    assert settings.goal
    if len(builder.sides) > 2:
        raise SettingError("goal", "goals are White's alone, so a game of four cannot have them")
    setup = GoalSetup(builder, settings.goal, settings)
    goals = [goal for declared in GOALS if (goal := declared.install(setup))]
    if not any(goal.wins for goal in goals):
        raise SettingError("goal.slay", "nothing would win this game; add goal.survive or goal.reach")
    for goal in goals:
        builder.add_mechanic(goal)
    builder.tables |= {GoalRules: setup.rules, GoalTile: setup.tiles}
    if builder.has_opponent:
        builder.rules += [referee.goals_after_move, referee.goals_before_turn]
        builder.kernels.append(referee.judge_goals)
        builder.no_spawns = False  # So that too few pieces to mate is no draw
    else:
        builder.rules += [referee.judge_level_goals, referee.goals_after_round]
    builder.goal = _sentence(builder, goals)


def _sentence(builder: BoardBuilder, goals: list[Goal]) -> str:
    """Return all that White must do: the ways to win in one sentence, and then each condition."""
    sentences = [", or ".join(goal.describe({}) for goal in goals if goal.wins)]
    sentences += [goal.describe({}) for goal in goals if not goal.wins]
    if not builder.has_opponent:
        sentences.append(f"keep {'your king' if builder.opening.find('K') else 'a piece'} alive")
    return " ".join(f"{capitalize_first(sentence)}." for sentence in sentences)


def installed_goals(builder: BoardBuilder) -> list[Goal]:
    """Return a board's goals. It has none unless its [goal] table changes something."""
    return [mechanic for mechanic in builder.mechanics if isinstance(mechanic, Goal)]


def goal_warnings(builder: BoardBuilder) -> Iterator[str]:
    """Yield a warning for each goal that may be impossible."""
    return (goal.warning for goal in installed_goals(builder) if goal.warning)


GOAL_RULES = RuleSet(
    GoalSettings, install, lambda start, settings: settings.goal not in (None, GoalTable.model_validate({}))
)
