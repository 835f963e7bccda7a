"""The results of compare, sweep, ablate and tune, laid out for a terminal."""

from typing import Any

from rogueboard.cli.output import print_table, say
from rogueboard.lab import wording
from rogueboard.lab.ablation import Ablation
from rogueboard.lab.comparison import Comparison
from rogueboard.lab.metrics import Metric
from rogueboard.lab.statistics import Estimate
from rogueboard.lab.study import Study, measured
from rogueboard.lab.sweeping import Sweep, Trial
from rogueboard.lab.tuning import Tuning
from rogueboard.scenarios.toml_text import toml_value


def _figures(estimate: Estimate, out_of: int = 0, sign: str = "") -> tuple[str, str]:
    """A rate `out_of` so many games gets enough digits that one loss cannot round to 100%."""
    style = f"{sign}.{max(1, len(str(out_of - 1)) - 2)}%" if out_of else f"{sign},.2f"
    value, low, high = ("n/a" if n is None else format(n, style) for n in (estimate.value, estimate.low, estimate.high))
    return value, "n/a" if estimate.low is None else f"{low} to {high}"


def _seats(bots: dict[str, str]) -> str:
    return ", ".join(f"{side} played by {bot}" for side, bot in bots.items())


def _figure(metric: Metric, found: Estimate, sign: str = "") -> tuple[str, str]:
    shown = wording.figure(metric, found, sign)
    return shown.value, shown.interval or "n/a"


def _changes(changes: dict[str, Any]) -> str:
    return ", ".join(wording.assignments(changes))


def _heading(study: Study, each: str) -> None:
    name = wording.name_with_changes(study.scenario, study.changes)
    say(f"{name}: {study.games:,} {each}, seed {study.seed}, {_seats(study.bots)}\n", "bold")


def print_comparison(comparison: Comparison) -> None:
    before, after = comparison.before, comparison.after
    old, new = wording.dotted(before.settings), wording.dotted(after.settings)
    changes = {key: value for key, value in new.items() if old.get(key) != value and before.scenario == after.scenario}
    say(f"Before: {before.scenario}, {_seats(before.bots)}", "bold")
    say(f"After:  {after.scenario}{f' with {_changes(changes)}' * bool(changes)}, {_seats(after.bots)}", "bold")
    stopped = f", stopped early out of {comparison.most_games:,}" * (comparison.games < comparison.most_games)
    say(f"{comparison.games:,} pairs of games{stopped}, seed {comparison.seed}\n")
    rows = []
    for metric in (measured(comparison, name) for name in comparison.differences):
        out_of = comparison.games * metric.is_rate
        values = (_figures(summary.estimate(metric), out_of)[0] for summary in (before, after))
        rows.append((metric.title, *values, *_figures(comparison.differences[metric.name], out_of, "+")))
    print_table(("", "Before", "After", "Difference", "95% interval"), rows)
    say(f"\nWhite's change in Elo: {wording.elo(comparison.elo).in_a_line()}")
    say(f"{measured(comparison, comparison.metric).title}: {wording.difference(comparison)}.", "bold")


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


def print_sweep(sweep: Sweep) -> None:
    _heading(sweep, "games for each point")
    _print_trials(sweep.points, measured(sweep, sweep.metric))


def print_ablation(ablation: Ablation) -> None:
    metric = measured(ablation, ablation.metric)
    _heading(ablation, "games without each part")
    say("{} with everything: {} ({})\n".format(metric.title, *_figure(metric, ablation.whole[metric.name])))
    rows = [
        (
            f"{part.kind} {part.name}",
            metric.show(part.without[metric.name].value),
            *_figure(metric, part.differences[metric.name], "+"),
            part.verdict,
        )
        for part in ablation.parts
    ]
    print_table(("Switched off", "Then", "Difference", "95% interval", ""), rows)
    if any(part.kind == "spell" for part in ablation.parts):
        say("\nA spell is taken from White's rivals, and left to White.", "dim")


def print_tuning(tuning: Tuning) -> None:
    metric, best = measured(tuning, tuning.metric), tuning.best
    _heading(tuning, "games for each try")
    _print_trials(tuning.tries, metric)
    say(f"\nTarget: {metric.title}, {wording.band(metric, (tuning.low, tuning.high))}.")
    if best:
        unchanged = best.changes == tuning.original
        found = "It is reached as it stands" if unchanged else "The smallest change found that reaches it"
        say(f"{found if tuning.reached else 'No try reached it. The nearest'}: {_changes(best.changes)}", "bold")
    if tuning.confirmation:
        say(wording.confirmation(tuning, metric), "bold")
    if tuning.file:
        say(f"Wrote {tuning.file}")
