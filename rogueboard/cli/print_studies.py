"""The results of compare, sweep, ablate and tune, laid out for a terminal."""

from rogueboard.cli.output import print_table, say
from rogueboard.lab.output import formatting, price_text, skill_text, tuning_text
from rogueboard.lab.statistics.intervals import Estimate
from rogueboard.lab.statistics.metrics import Metric
from rogueboard.lab.studies.ablation import Ablation
from rogueboard.lab.studies.base import Study, study_metric
from rogueboard.lab.studies.comparison import Comparison
from rogueboard.lab.studies.parameter_sweep import Sweep, Trial
from rogueboard.lab.studies.run_ablation import RunAblation
from rogueboard.lab.studies.tuning import Tuning
from rogueboard.scenarios.config.toml_io import format_value
from rogueboard.systems.board.wording import pluralize

_VERDICT_STYLES = {"pass": "bold green", "fail": "bold red", "undecided": "bold yellow"}


def print_comparison(comparison: Comparison) -> None:
    """Print a comparison of a scenario before and after a change."""
    before, after = comparison.before, comparison.after
    for label, summary in ("Before:", before), ("After: ", after):
        say(
            f"{label} {formatting.name_with_changes(summary.scenario, summary.changes)}, {describe_bots(summary.bots)}",
            "bold",
        )
    stopped = f", stopped early out of {comparison.most_games:,}" if comparison.games < comparison.most_games else ""
    say(f"{pluralize(comparison.games, 'pair')} of games{stopped}, seed {comparison.seed}\n")
    if differing := formatting.differing_settings(comparison):
        print_table(("Setting", "Before", "After"), differing, left=3)
        say()
    rows = []
    for metric in (study_metric(comparison, name) for name in comparison.differences):
        values = (formatting.format_estimate(metric, summary.estimate(metric)).value for summary in (before, after))
        rows.append((metric.title, *values, *estimate_cells(metric, comparison.differences[metric.name], "+")))
    print_table(("", "Before", "After", "Difference", "95% interval"), rows)
    say(f"\nWhite's change in Elo: {formatting.format_elo(comparison.elo).inline_text()}")
    say(formatting.comparison_finding(comparison), "bold")
    if check := comparison.skill_check:
        say(skill_text.comparison_finding(comparison), _VERDICT_STYLES["undecided"] if check.differs else "")


def print_sweep(sweep: Sweep) -> None:
    """Print a parameter sweep's result at each point."""
    print_heading(sweep, "game", "for each point")
    _print_trials(sweep.points, study_metric(sweep, sweep.metric))
    if note := formatting.short_point_note(sweep):
        say(f"\n{note}", "dim")


def print_ablation(ablation: Ablation) -> None:
    """Print the metric with everything on, and the effect of removing each part."""
    metric = study_metric(ablation, ablation.metric)
    print_heading(ablation, "game", "without each part")
    say(f"{metric.title} with everything: {formatting.format_inline(metric, ablation.whole[metric.name])}\n")
    rows = [
        (
            formatting.part_name(part),
            formatting.format_estimate(metric, part.without[metric.name]).value,
            *estimate_cells(metric, part.differences[metric.name], "+"),
            formatting.part_verdict(part),
        )
        for part in ablation.parts
    ]
    print_table(("Switched off", "Then", "Difference", "95% interval", ""), rows)
    for note in formatting.ablation_notes(ablation):
        say(f"\n{note}", "dim")
    for warning in skill_text.ablation_warnings(ablation):
        say(f"\n{warning}", _VERDICT_STYLES["undecided"])
    if note := skill_text.ablation_note(ablation):
        say(f"\n{note}")


def print_prices(ablation: RunAblation) -> None:
    """Print the price of each of a run's relics, and of its other rewards."""
    metric = study_metric(ablation, ablation.metric)
    print_heading(ablation, "run")
    say(f"{price_text.finding(ablation)}\n")
    rows = [
        (
            part.title,
            str(part.games),
            *estimate_cells(price_text.PRICE, part.price, "+"),
            metric.show(part.gains[metric.name].value, "+"),
            price_text.verdict(part),
        )
        for part in ablation.parts
    ]
    print_table(("Starting with", "Runs", "Price", "95% interval", metric.title, ""), rows)
    for note in price_text.notes(ablation):
        say(f"\n{note}", "dim")


def print_tuning(tuning: Tuning) -> None:
    """Print a tuning study's verdict, target, evidence and best values."""
    say(tuning_text.headline(tuning), _VERDICT_STYLES[tuning.verdict])
    say(tuning_text.target(tuning))
    if tuning.confirmation:
        say(tuning_text.evidence(tuning, tuning.confirmation))
    if values := tuning_text.values(tuning):
        say()
        print_table(tuning_text.values_headings(tuning), values)
    say(f"\n{tuning_text.file_note(tuning)}")
    say(tuning_text.advice(tuning))
    if tuning.command:
        say(f"  {tuning.command}")
    say()
    print_heading(tuning, "game", tuning_text.each_try(tuning))
    if tuning.edits is not None:
        return
    _print_trials(tuning.tries, study_metric(tuning, tuning.metric))
    for other in tuning.confirmations:
        if other is not tuning.confirmation:
            change = ", ".join(formatting.format_assignments(other.changes))
            say(f"\nAlso tested: {change}. {tuning_text.evidence(tuning, other)} Verdict: {other.verdict}.", "dim")


def print_heading(study: Study, noun: str, qualifier: str = "") -> None:
    """Print the scenario, the number of games, the seed and the bots. `noun` is what the study calls a game."""
    name = formatting.name_with_changes(study.scenario, study.changes)
    played = f"{pluralize(study.games, noun)} {qualifier}".rstrip()
    say(f"{name}: {played}, seed {study.seed}, {describe_bots(study.bots)}\n", "bold")


def _print_trials(trials: list[Trial], metric: Metric) -> None:
    """Print a row for each trial: its settings, the metric with its interval, and the other metrics."""
    others = metric.others
    rows = [
        (
            *map(format_value, trial.changes.values()),
            *estimate_cells(metric, trial.estimates[metric.name]),
            *(other.show(trial.estimates[other.name].value) for other in others),
        )
        for trial in trials
    ]
    keys = list(trials[0].changes) if trials else []
    print_table((*keys, metric.title, "95% interval", *(other.title for other in others)), rows, left=len(keys))


def describe_bots(bots: dict[str, str]) -> str:
    """Return who plays each side, such as "white played by random"."""
    return ", ".join(f"{side} played by {bot}" for side, bot in bots.items())


def estimate_cells(metric: Metric, found: Estimate, sign: str = "") -> tuple[str, str]:
    """Return two cells of a table: the value and its interval."""
    shown = formatting.format_estimate(metric, found, sign)
    return shown.value, shown.interval or "n/a"
