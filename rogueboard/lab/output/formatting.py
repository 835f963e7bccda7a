"""Formats figures and settings as text, for both the terminal and the page."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from rogueboard.lab.statistics.intervals import Estimate
from rogueboard.lab.statistics.metrics import RATING, Metric
from rogueboard.lab.studies.ablation import Ablation, AblationResult
from rogueboard.lab.studies.base import Study, study_metric
from rogueboard.lab.studies.batch_summary import StageStats, StepStats, Summary
from rogueboard.lab.studies.comparison import Comparison
from rogueboard.lab.studies.parameter_sweep import Sweep
from rogueboard.scenarios.config.scenario_base import flatten
from rogueboard.scenarios.config.toml_io import format_value
from rogueboard.scenarios.souls.batch_play import END_CAUSES, VICTORY
from rogueboard.systems.ai.ratings import rating_of
from rogueboard.systems.board.components import SIDES
from rogueboard.systems.board.wording import pluralize

WIN_RATE = Metric("win-rate")
STEP_HEADINGS = "Reached", "Won", "Failed", "Died", "Rating", "Army", "Moves", "Lost"
ROUTE_NOTE = (
    "A run failed a step if its king lived through it without winning. The last four are means: the rating of the "
    "level that was chosen, the army's worth in pawns, White's moves, and the pieces that were lost for good."
)
STAGE_HEADINGS = "Reached", "Attempts", "Undecided", "Gave up", "Moves", "Pieces lost"
RATED_BOTS_NOTE = (
    "The rated bots are fitted to people's games of chess. "
    "That they play like people under other rules is an assumption."
)
_MAX_VALUE_LENGTH = 90  # Characters

Band = tuple[float | None, float | None]


@dataclass(frozen=True)
class FormattedEstimate:
    """A value and its interval, which is empty if there is none."""

    value: str
    interval: str

    def inline_text(self) -> str:
        """Return the value, followed by its interval in parentheses if it has one."""
        return f"{self.value} ({self.interval})" if self.interval else self.value


def format_estimate(metric: Metric, found: Estimate, sign: str = "") -> FormattedEstimate:
    """Format a value and its interval. With the `sign` "+", they are shown as a difference."""
    value, low, high = (_format_number(metric, number, sign) for number in (found.value, found.low, found.high))
    if metric == RATING and low == high:  # All of it is beyond the bots.
        return FormattedEstimate(value, low)
    return FormattedEstimate(value, "" if found.low is None else f"{low} to {high}")


def _format_number(metric: Metric, number: float | None, sign: str) -> str:
    """Format one number, with enough digits that one loss in a million does not round to 100%."""
    if sign or number is None:
        return metric.show(number, sign)
    number = max(0, number)  # Only a difference can be negative.
    gap = min(number, 1 - number)
    if metric.is_rate and 0 < gap < 0.001:
        decimals = next((digits for digits in range(2, 8) if gap >= 10 ** -(digits + 2)), 8)
        return f"{number:.{decimals}%}"
    return metric.show(number, sign)


def format_inline(metric: Metric, found: Estimate, sign: str = "") -> str:
    """Format a value with its interval after it in brackets."""
    return format_estimate(metric, found, sign).inline_text()


def format_elo(found: Estimate) -> FormattedEstimate:
    """Format an Elo difference and its confidence interval, with signs."""
    if found.value is None or found.low is None:
        return FormattedEstimate("n/a", "")
    return FormattedEstimate(f"{found.value:+.0f}", f"{found.low:+.0f} to {found.high:+.0f}")


def format_outcome(name: str) -> str:
    """Return an outcome's label, such as "White wins" or "Draw"."""
    return f"{name.title()} wins" if name in SIDES else name.title()


def comparison_finding(comparison: Comparison) -> str:
    """Return what was changed, the metric before and after, and their difference."""
    if not comparison.games:
        return "No pair of games was finished."
    metric, before, after = study_metric(comparison, comparison.metric), comparison.before, comparison.after
    changes = {key: value for key, value in after.changes.items() if before.changes.get(key) != value}
    listed = ", ".join(format_assignments(changes))
    if len(listed) > _MAX_VALUE_LENGTH:
        listed = "the changes"
    if changes and before.scenario == after.scenario:
        what = f"With {listed}"
    else:
        what = f"From {before.scenario} to {after.scenario}" + (f" with {listed}" if changes else "")
    old, new = (format_estimate(metric, summary.estimate(metric)).value for summary in (before, after))
    title = metric.title if "'s " in metric.title else metric.title.lower()
    verb = {"higher": "rose", "lower": "fell", "undecided": "went"}[comparison.verdict]
    change = format_inline(metric, comparison.difference, "+")
    finding = f"{what}, {title} {verb} from {old} to {new}, a change of {change}."
    return f"{finding} No difference is shown." if comparison.verdict == "undecided" else finding


def differing_settings(comparison: Comparison) -> list[tuple[str, str, str]]:
    """Return each setting that differs, with its values before and after."""
    return [(key, _brief(old), _brief(new)) for key, (old, new) in comparison.differing_settings.items()]


def _brief(value: Any) -> str:
    """Return a setting's value on one line. A large table is only counted."""
    if value is None:
        return "not set"
    if isinstance(value, str) and "\n" in value:
        # A board's layout, with its empty tiles counted as in FEN
        rows = [
            re.sub(r"\.+", lambda run: str(len(run[0])), "".join(row.split())) for row in value.strip().splitlines()
        ]
        return " / ".join(rows) if sum(map(len, rows)) <= 2 * _MAX_VALUE_LENGTH else f"{len(rows):,} rows"
    if len(text := format_value(value)) > 2 * _MAX_VALUE_LENGTH and (count := len(list(flatten((), value)))) > 1:
        return f"{count:,} settings"
    return text


def short_point_note(sweep: Sweep) -> str:
    """Return a sentence on the sweep's last point if it was cut short, or else ""."""
    if sweep.points and (games := sweep.points[-1].games) < sweep.games:
        return f"The study was stopped after {pluralize(games, 'game')} of the last point."
    return ""


def part_name(part: AblationResult) -> str:
    """Return the label of an ablated part: its kind, its name and the sides that have it."""
    owners = f" ({', '.join(side.title() for side in part.sides)})" if part.sides else ""
    return f"{part.kind} {part.name}{owners}"


def part_verdict(part: AblationResult) -> str:
    """Return the verdict on an ablated part, or "changed no game"."""
    return part.verdict if part.changed_games else "changed no game"


def ablation_notes(ablation: Ablation) -> list[str]:
    """Return the sentences that explain an ablation's table."""
    notes = []
    if any(part.sides and "white" not in part.sides for part in ablation.parts):
        notes.append("A spell is taken from the sides that are named. If White has it too, White keeps it.")
    if short := [part for part in ablation.parts if part.games < ablation.games]:
        names = ", ".join(f"{part.kind} {part.name}" for part in short)
        notes.append(f"The study was stopped after {pluralize(short[0].games, 'game')} of these: {names}.")
    return notes


def defeat_shares(summary: Summary) -> dict[str, list[str]]:
    """Return, for each boss or timeout that ended any run, its share of each run of a career."""
    ends = [end for end in END_CAUSES if end != VICTORY and any(run.ends[end] for run in summary.career)]
    return {end: [f"{run.ends[end] / summary.games:.0%}" for run in summary.career] for end in ends}


def format_band(metric: Metric, ends: Band) -> str:
    """Format a range, either end of which may be open."""
    low, high = map(metric.show, ends)
    if ends[0] is None:
        return f"at most {high}"
    return f"at least {low}" if ends[1] is None else f"{low} to {high}"


def stage_cells(stage: StageStats) -> list[str]:
    """Return a stage's figures, in the order of STAGE_HEADINGS."""
    means = ("" if mean is None else f"{mean:.1f}" for mean in (stage.moves, stage.pieces_lost))
    return [*(f"{n:,}" for n in (stage.reached, stage.attempts, stage.undecided, stage.gave_up)), *means]


def campaign_finding(summary: Summary) -> str:
    """Return how often the bot finishes the campaign, and which stage is its hardest."""
    stage, difficulty = summary.hardest, summary.settings["campaign"]["difficulty"]
    finished = f"On {difficulty}, the bot finishes {format_inline(WIN_RATE, summary.rates['white'])} of its campaigns."
    if stage.gave_up:
        return f"{finished} It gives up most often at {stage.title}: {stage.gave_up:,} of {summary.games:,}."
    hardest = (
        f" Its hardest stage is {stage.title}, where it wins {format_inline(WIN_RATE, stage.wins)} of its attempts."
    )
    return finished + hardest if stage.attempts > stage.reached else finished


def stage_note(summary: Summary) -> str:
    """Return the sentences that explain the table of stages."""
    return (
        f"A bot gives up a stage after {pluralize(summary.settings['campaign']['attempts'], 'attempt')}. "
        "The undecided ones were draws or timeouts. Moves and pieces lost are White's, in a mean attempt."
    )


def step_cells(step: StepStats) -> list[str]:
    """Return the figures of a step of a run's route, in the order of STEP_HEADINGS."""
    counts = step.reached, step.wins, step.reached - step.wins - step.deaths, step.deaths
    means = ("" if mean is None else f"{mean:.1f}" for mean in (step.army, step.moves, step.pieces_lost))
    return [*(f"{n:,}" for n in counts), "" if step.rating is None else f"{step.rating:.0f}", *means]


def route_finding(summary: Summary) -> str:
    """Return how often the bot wins a roguelike run, and where it dies most."""
    worst = max(summary.route, key=lambda step: step.deaths)
    deaths = f" It dies most often at {worst.title}: {worst.deaths:,} of {summary.games:,}." if worst.deaths else ""
    return f"The bot wins {format_inline(WIN_RATE, summary.rates['white'])} of its runs.{deaths}"


def noun_for(count: int, noun: str) -> str:
    """Return the noun as it is written after that count."""
    return noun if count == 1 else f"{noun}s"


def format_bots(bots: Mapping[str, str]) -> str:
    """Format each side's bot, as "White: bot, Black: bot"."""
    return ", ".join(f"{side.title()}: {bot}" for side, bot in bots.items())


def rated_bots_note(study: Study) -> str:
    """Return what the rated bots rest on if any took part in the study, or else ""."""
    words = (word for player in study.players() for word in player.split())  # A sweep's seat has "one or another".
    return RATED_BOTS_NOTE if any(map(rating_of, words)) else ""


def format_assignments(changes: Mapping[str, Any]) -> list[str]:
    """Return a "key = value" line for each changed setting."""
    return [f"{key} = {format_value(value)}" for key, value in changes.items()]


def name_with_changes(scenario: str, changes: Mapping[str, Any]) -> str:
    """Return the scenario's name, followed by the settings that were changed."""
    return f"{scenario} with {', '.join(format_assignments(changes))}" if changes else scenario


def dotted_settings(settings: Mapping[str, Any]) -> dict[str, Any]:
    """Return the settings by the dotted keys that `--set` takes."""
    return {".".join(key): value for key, value in flatten((), settings)}
