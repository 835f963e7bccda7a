"""The results of compare, sweep, ablate and tune, laid out for a terminal."""

from rogueboard.cli.output import print_table, say
from rogueboard.lab import tuning_text, wording
from rogueboard.lab.ablation import Ablation
from rogueboard.lab.comparison import Comparison
from rogueboard.lab.metrics import Metric
from rogueboard.lab.statistics import Estimate
from rogueboard.lab.study import Study, measured
from rogueboard.lab.sweeping import Sweep, Trial
from rogueboard.lab.tuning import Tuning
from rogueboard.scenarios.toml_text import toml_value

_VERDICT_STYLES = {"pass": "bold green", "fail": "bold red", "undecided": "bold yellow"}


def print_comparison(comparison: Comparison) -> None:
    before, after = comparison.before, comparison.after
    for label, summary in ("Before:", before), ("After: ", after):
        say(f"{label} {wording.name_with_changes(summary.scenario, summary.changes)}, {_seats(summary)}", "bold")
    stopped = f", stopped early out of {comparison.most_games:,}" if comparison.games < comparison.most_games else ""
    say(f"{comparison.games:,} pairs of games{stopped}, seed {comparison.seed}\n")
    if differing := wording.differing_settings(comparison):
        print_table(("Setting", "Before", "After"), differing, left=3)
        say()
    rows = []
    for metric in (measured(comparison, name) for name in comparison.differences):
        values = (wording.figure(metric, summary.estimate(metric)).value for summary in (before, after))
        rows.append((metric.title, *values, *_figure(metric, comparison.differences[metric.name], "+")))
    print_table(("", "Before", "After", "Difference", "95% interval"), rows)
    say(f"\nWhite's change in Elo: {wording.elo(comparison.elo).in_a_line()}")
    say(wording.comparison_finding(comparison), "bold")


def print_sweep(sweep: Sweep) -> None:
    _print_heading(sweep, "games for each point")
    _print_trials(sweep.points, measured(sweep, sweep.metric))
    if note := wording.short_point_note(sweep):
        say(f"\n{note}", "dim")


def print_ablation(ablation: Ablation) -> None:
    metric = measured(ablation, ablation.metric)
    _print_heading(ablation, "games without each part")
    say(f"{metric.title} with everything: {wording.in_a_line(metric, ablation.whole[metric.name])}\n")
    rows = [
        (
            wording.part_name(part),
            wording.figure(metric, part.without[metric.name]).value,
            *_figure(metric, part.differences[metric.name], "+"),
            wording.part_verdict(part),
        )
        for part in ablation.parts
    ]
    print_table(("Switched off", "Then", "Difference", "95% interval", ""), rows)
    for note in wording.ablation_notes(ablation):
        say(f"\n{note}", "dim")


def print_tuning(tuning: Tuning) -> None:
    say(tuning_text.headline(tuning), _VERDICT_STYLES[tuning.verdict])
    say(tuning_text.target(tuning))
    if tuning.confirmation:
        say(tuning_text.evidence(tuning, tuning.confirmation))
    if tuning.best:
        say()
        print_table(tuning_text.values_headings(tuning), tuning_text.values(tuning))
    say(f"\n{tuning_text.file_note(tuning)}")
    say(tuning_text.advice(tuning))
    if tuning.command:
        say(f"  {tuning.command}")
    say()
    _print_heading(tuning, "games for each try")
    _print_trials(tuning.tries, measured(tuning, tuning.metric))
    for other in tuning.confirmations:
        if other is not tuning.confirmation:
            change = ", ".join(wording.assignments(other.changes))
            say(f"\nAlso tested: {change}. {tuning_text.evidence(tuning, other)} Verdict: {other.verdict}.", "dim")


def _print_heading(study: Study, each: str) -> None:
    name = wording.name_with_changes(study.scenario, study.changes)
    say(f"{name}: {study.games:,} {each}, seed {study.seed}, {_seats(study)}\n", "bold")


def _print_trials(trials: list[Trial], metric: Metric) -> None:
    others = metric.others
    rows = [
        (
            *map(toml_value, trial.changes.values()),
            *_figure(metric, trial.estimates[metric.name]),
            *(other.show(trial.estimates[other.name].value) for other in others),
        )
        for trial in trials
    ]
    keys = list(trials[0].changes) if trials else []
    print_table((*keys, metric.title, "95% interval", *(other.title for other in others)), rows, left=len(keys))


def _seats(study: Study) -> str:
    return ", ".join(f"{side} played by {bot}" for side, bot in study.bots.items())


def _figure(metric: Metric, found: Estimate, sign: str = "") -> tuple[str, str]:
    shown = wording.figure(metric, found, sign)
    return shown.value, shown.interval or "n/a"
