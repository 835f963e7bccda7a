"""The lab's results, laid out for a terminal."""

from collections.abc import Callable
from functools import singledispatch
from math import ceil, floor
from typing import Any

from rogueboard.cli.output import print_table, say
from rogueboard.lab import wording
from rogueboard.lab.ablation import Ablation
from rogueboard.lab.comparison import Comparison
from rogueboard.lab.expectations import Expectations
from rogueboard.lab.metrics import Metric
from rogueboard.lab.pairings import Matrix, Pairing
from rogueboard.lab.statistics import Estimate
from rogueboard.lab.study import Study, measured
from rogueboard.lab.sweeping import Sweep, Trial
from rogueboard.lab.timing import Timing
from rogueboard.lab.totals import Summary
from rogueboard.lab.tuning import Tuning
from rogueboard.scenarios.toml_text import toml_value


@singledispatch
def describe(result: object) -> None:
    raise NotImplementedError


def _figures(estimate: Estimate, out_of: int = 0, sign: str = "") -> tuple[str, str]:
    """A rate `out_of` so many games gets enough digits that one loss cannot round to 100%."""
    style = f"{sign}.{max(1, len(str(out_of - 1)) - 2)}%" if out_of else f"{sign},.2f"
    value, low, high = ("n/a" if n is None else format(n, style) for n in (estimate.value, estimate.low, estimate.high))
    return value, "n/a" if estimate.low is None else f"{low} to {high}"


def _seats(bots: dict[str, str]) -> str:
    return ", ".join(f"{side} played by {bot}" for side, bot in bots.items())


def _means(summary: Summary) -> list[tuple[str, Estimate]]:
    if summary.damage:
        return [("Frames", summary.turns)]
    labels = ("White's losses", "Black's losses") if "black" in summary.bots else ("Pieces lost", "Enemies killed")
    return [("Turns", summary.turns), (labels[0], summary.pieces_lost), (labels[1], summary.enemies_killed)]


@describe.register
def _(summary: Summary) -> None:
    if summary.stages:
        _print_stages(summary)
        return
    games = summary.games
    _heading(summary, "games")
    ends = summary.outcomes.items()
    rows = [(wording.outcome(name), f"{n:,}", *_figures(summary.rates[name], games)) for name, n in ends]
    print_table(("Outcome", "Games", "Rate", "95% interval"), rows)
    say()
    print_table(("In a game", "Mean", "95% interval"), [(name, *_figures(mean)) for name, mean in _means(summary)])
    say()
    if summary.career:
        _print_career(summary)
    if summary.damage:
        say(f"Endings: {', '.join(f'{reason} {count:,}' for reason, count in summary.reasons.items())}\n")
        dealt = [
            (side, move, f"{n / games:,.1f}") for side, moves in summary.damage.items() for move, n in moves.items()
        ]
        print_table(("Side", "Move", "Damage a game"), dealt, left=2)
        say()
    counts = [(kind, cause, count) for kind, causes in summary.events.items() for cause, count in causes.items()]
    events = [(kind, cause, f"{count:,}", f"{count / games:,.3f}") for kind, cause, count in counts]
    print_table(("Event", "Cause", "Count", "A game"), events, left=2)
    if summary.abilities:
        say()
        print_table(
            ("Ability", "Count", "A game"),
            [(key, f"{n:,}", f"{n / games:,.3f}") for key, n in summary.abilities.items()],
        )
    speed = f"{games / (summary.seconds or 1):,.0f} games a second, workers: {summary.workers}"
    steps = f"{summary.steps:,} {'frames' if summary.damage else 'moves'}"
    say(f"\n{steps} in {summary.seconds:.2f} s ({speed}). Digest {summary.digest}", "dim")


def _print_stages(summary: Summary) -> None:
    _heading(summary, "campaigns")
    rows = []
    for leg in summary.stages:
        (won, interval), (_, attempts, *rest) = _figures(leg.wins, 100), wording.leg_figures(leg)
        rows.append((leg.stage, attempts, won, interval, *rest))
    print_table(("Stage", "Attempts", "Won", "95% interval", *wording.LEG_HEADINGS[2:]), rows)
    say(wording.leg_note(summary), "dim")
    say(f"\n{wording.campaign_finding(summary)}", "bold")
    if summary.hardest.attempts > summary.hardest.reached or summary.hardest.gave_up:
        say(f"To study that stage alone, add --set campaign.stage={summary.hardest.stage}")
    say(
        f"{summary.steps:,} steps in {summary.seconds:.2f} s, workers: {summary.workers}. Digest {summary.digest}",
        "dim",
    )


def _print_career(summary: Summary) -> None:
    if len(summary.career) > 1:
        say(f"A game is a career of {len(summary.career):,} runs on one memory, and its last run decides it.")
    say("How often each run is won, and who ends the others:")
    ends = wording.defeats(summary)
    rows = [
        (str(n + 1), *_figures(run.wins, summary.games), *(shares[n] for shares in ends.values()))
        for n, run in enumerate(summary.career)
    ]
    print_table(("Run", "Won", "95% interval", *(end.removeprefix("ash-").title() for end in ends)), rows)
    say()


def _figure(metric: Metric, found: Estimate, sign: str = "") -> tuple[str, str]:
    shown = wording.figure(metric, found, sign)
    return shown.value, shown.interval or "n/a"


def _changes(changes: dict[str, Any]) -> str:
    return ", ".join(wording.assignments(changes))


def _heading(study: Study, each: str) -> None:
    say(f"{study.scenario}: {study.games:,} {each}, seed {study.seed}, {_seats(study.bots)}\n", "bold")


@describe.register
def _(comparison: Comparison) -> None:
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


@describe.register
def _(sweep: Sweep) -> None:
    _heading(sweep, "games for each point")
    _print_trials(sweep.points, measured(sweep, sweep.metric))


@describe.register
def _(ablation: Ablation) -> None:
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


@describe.register
def _(tuning: Tuning) -> None:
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


@describe.register
def _(expectations: Expectations) -> None:
    say(f"{expectations.scenario}: {expectations.games:,} games, seed {expectations.seed}\n", "bold")
    for found in expectations.findings:
        metric = measured(expectations, found.metric)
        value, interval = _figure(metric, found.estimate)
        band = wording.band(metric, (found.low, found.high))
        meant = f"{metric.title} with {' against '.join(found.bots.values())}, {band}"
        style = {"pass": "green", "fail": "bold red"}.get(found.verdict, "yellow")
        say(f"{found.verdict:<10} {meant}: {value} ({interval}) in {found.games:,} games. {found.note}".rstrip(), style)


@describe.register
def _(matrix: Matrix) -> None:
    def table(heading: str, cell: Callable[[Pairing], str]) -> None:
        print_table(
            (heading, *matrix.defenders), [(name, *map(cell, row.values())) for name, row in matrix.pairings.items()]
        )
        say()

    _heading(matrix, "duels of each pairing")
    table("Row wins", lambda pairing: f"{pairing.wins.value or 0:.1%}")
    table(
        "95% interval", lambda pairing: f"{floor(100 * (pairing.wins.low or 0))}–{ceil(100 * (pairing.wins.high or 0))}"
    )
    table("Seconds to kill", lambda pairing: f"{kill:.1f}" if (kill := pairing.seconds_to_kill.value) else "n/a")
    table("Timeouts", lambda pairing: f"{pairing.timeouts / max(1, matrix.games):.1%}")
    dealt = [(piece, move, f"{n:.1f}") for piece in matrix.pairings for move, n in matrix.damage(piece).items()]
    print_table(("Piece", "Move", "Damage a duel"), dealt, left=2)
    say(f"\n{matrix.steps:,} frames in {matrix.seconds:.2f} s. The row attacks, and loses a tie.", "dim")


@describe.register
def _(timing: Timing) -> None:
    say(f"{timing.scenario}: {timing.ticks:,} ticks on one thread, seed {timing.seed}, {_seats(timing.bots)}\n", "bold")
    timed = [
        ("AI ticks", timing.ticks_per_second, timing.latency_us),
        ("Bot's moves", timing.decisions_per_second, timing.thinking_us),
    ]
    rows = [(name, f"{rate:,.0f}", *(f"{us:,.2f}" for us in latency.values())) for name, rate, latency in timed]
    print_table(("", "A second", *(f"{name} µs" for name in timing.latency_us)), rows)
    say()
    total = sum(timing.systems_us.values())
    shares = [(name, f"{us:,.3f}", f"{us / total:.0%}") for name, us in timing.systems_us.items()]
    print_table(("System", "µs a tick", "Share"), shares)
    say("\nA tick is all that the rules do between two moves.", "dim")
    say(f"Latencies include {timing.stopwatch_us:.3f} µs of stopwatch.", "dim")
    say(f"The rules ran as {'tailored' if timing.tailored else 'general'} code.", "dim")
