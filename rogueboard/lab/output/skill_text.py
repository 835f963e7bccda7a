"""What the skill check of `compare` or `ablate` shows, in words."""

from rogueboard.lab.output import formatting
from rogueboard.lab.statistics.metrics import Metric
from rogueboard.lab.studies.ablation import Ablation
from rogueboard.lab.studies.base import study_metric
from rogueboard.lab.studies.comparison import Comparison
from rogueboard.lab.studies.skill_check import PlayerVerdict, SkillCheck
from rogueboard.systems.board.wording import pluralize

_VERBS = {"higher": "rises", "lower": "falls", "undecided": "shows no clear change"}


def comparison_finding(comparison: Comparison) -> str:
    """Return whether the verdict depends on the player, or "" if that was not checked."""
    if not (check := comparison.skill_check):
        return ""
    if check.differs:
        return f"The verdict depends on the player: {_contrast(check, study_metric(comparison, comparison.metric))}."
    pairs = pluralize(check.games, "pair")
    if check.weak.verdict == check.strong.verdict != "undecided":
        return f"The verdict is {check.weak.verdict} for both {_players(check)}, in {pairs} of games each."
    return f"The verdict is not shown to differ between {_players(check)}, in {pairs} of games each."


def ablation_warnings(ablation: Ablation) -> list[str]:
    """Return a sentence for each part whose verdict depends on the player."""
    metric = study_metric(ablation, ablation.metric)
    return [
        f"Without {formatting.part_name(part)}, the verdict depends on the player: {_contrast(check, metric)}."
        for part in ablation.parts
        if (check := part.skill_check) and check.differs
    ]


def ablation_note(ablation: Ablation) -> str:
    """Return a sentence on the parts whose verdicts were not shown to differ, or "" if there are none."""
    checks = [part.skill_check for part in ablation.parts if part.skill_check]
    if all(check.differs for check in checks):
        return ""
    which = "No other part's" if any(check.differs for check in checks) else "No part's"
    games = pluralize(max(check.games for check in checks), "game")
    return f"{which} verdict is shown to differ between {_players(checks[0])}, in up to {games} each."


def _players(check: SkillCheck) -> str:
    """Return a phrase that names the two bots."""
    return f"a weak player ({check.weak.bot}) and a strong one ({check.strong.bot})"


def _contrast(check: SkillCheck, metric: Metric) -> str:
    """Return a clause on what the change does to each of the two players."""

    def effect(player: PlayerVerdict, who: str) -> str:
        change = formatting.format_estimate(metric, player.difference, "+")
        return f"{_VERBS[player.verdict]} for {who} ({player.bot}: {change.value}, from {change.interval})"

    title = metric.title if "'s " in metric.title else f"the figure for {metric.title.lower()}"
    return f"{title} {effect(check.weak, 'a weak player')}, but {effect(check.strong, 'a strong one')}"
