"""The lab's results, laid out for a terminal."""

from collections.abc import Callable
from functools import singledispatch
from math import ceil, floor

from rogueboard.cli import print_studies
from rogueboard.cli.output import print_table, say
from rogueboard.cli.print_audit import print_audit
from rogueboard.cli.print_design import print_generation, print_suggestions
from rogueboard.cli.print_rating import print_rating
from rogueboard.cli.print_studies import describe_bots, estimate_cells, print_heading
from rogueboard.lab.output import formatting, summary_text, timing_text
from rogueboard.lab.statistics.intervals import Estimate
from rogueboard.lab.statistics.metrics import Metric, format_mean
from rogueboard.lab.studies.ablation import Ablation
from rogueboard.lab.studies.audit import Audit
from rogueboard.lab.studies.base import game_kind, study_metric
from rogueboard.lab.studies.batch_summary import Summary
from rogueboard.lab.studies.benchmark import Timing
from rogueboard.lab.studies.comparison import Comparison
from rogueboard.lab.studies.design.generation import Generation
from rogueboard.lab.studies.design.suggestions import Suggestions
from rogueboard.lab.studies.expectations import AUDIT, Expectations
from rogueboard.lab.studies.matchup_matrix import Matchup, Matrix
from rogueboard.lab.studies.parameter_sweep import Sweep
from rogueboard.lab.studies.rating import Rating
from rogueboard.lab.studies.run_ablation import RunAblation
from rogueboard.lab.studies.tuning import Tuning
from rogueboard.scenarios.batch_player import STEPS
from rogueboard.systems.board.wording import pluralize

_TITLES_WITH_OPPONENT = {"pieces_lost": "White's losses", "enemies_killed": "Black's losses"}


@singledispatch
def print_result(result: object) -> None:
    """Print the result of any study."""
    raise NotImplementedError


print_result.register(Comparison, print_studies.print_comparison)
print_result.register(Sweep, print_studies.print_sweep)
print_result.register(Ablation, print_studies.print_ablation)
print_result.register(RunAblation, print_studies.print_prices)
print_result.register(Tuning, print_studies.print_tuning)
print_result.register(Rating, print_rating)
print_result.register(Suggestions, print_suggestions)
print_result.register(Generation, print_generation)
print_result.register(Audit, print_audit)


def _format_rate(estimate: Estimate, out_of: int) -> tuple[str, str]:
    """Return a rate and its interval, with enough digits that one loss in `out_of` games cannot round to 100%."""
    style = f".{max(1, len(str(out_of - 1)) - 2)}%"
    value, low, high = ("n/a" if n is None else format(n, style) for n in (estimate.value, estimate.low, estimate.high))
    return value, "n/a" if estimate.low is None else f"{low} to {high}"


def _means(summary: Summary) -> list[tuple[str, Estimate]]:
    """Return the title and the mean of each column that this kind of game has."""
    titles = {column.name: column.title for column in game_kind(summary).columns if column != STEPS}
    if "black" in summary.bots:
        titles = {name: _TITLES_WITH_OPPONENT.get(name, title) for name, title in titles.items()}
    return [(title, getattr(summary, name)) for name, title in titles.items()]


@print_result.register
def _print_summary(summary: Summary) -> None:
    """Print a batch's outcomes, means and counts, and then its finding and the commands to try next."""
    if summary.stages:
        _print_stages(summary)
        return
    if summary.route:
        _print_route(summary)
        return
    games, kind = summary.games, game_kind(summary)
    print_heading(summary, kind.game_noun)
    ends = summary.outcomes.items()
    rows = [(formatting.format_outcome(name), f"{n:,}", *_format_rate(summary.rates[name], games)) for name, n in ends]
    print_table(("Outcome", "Games", "Rate", "95% interval"), rows)
    for note in filter(None, [summary_text.timeout_note(summary), summary_text.distinct_games_note(summary)]):
        say(note)
    say()
    means = [(name, *estimate_cells(Metric("turns"), mean)) for name, mean in _means(summary)]
    print_table((f"In a {kind.game_noun}", "Mean", "95% interval"), means)
    say()
    if summary.losses:
        _print_losses(summary)
    if summary.career:
        _print_career(summary)
    if summary.damage:
        say(f"Endings: {', '.join(f'{reason} {count:,}' for reason, count in summary.reasons.items())}\n")
        dealt = [
            (side, move, f"{n / games:,.1f}") for side, moves in summary.damage.items() for move, n in moves.items()
        ]
        print_table(("Side", "Move", "Damage a game"), dealt, left=2)
        say()
    counts = [(event, cause, count) for event, causes in summary.events.items() for cause, count in causes.items()]
    events = [(event, cause, f"{count:,}", f"{count / games:,.3f}") for event, cause, count in counts]
    print_table(("Event", "Cause", "Count", "A game"), events, left=2)
    if fired := [(key, f"{n:,}", f"{n / games:,.3f}") for key, n in summary.abilities.items() if n]:
        say()
        print_table(("Ability", "Count", "A game"), fired)
    if games and summary.unused_abilities:
        say(f"Never fired: {', '.join(summary.unused_abilities)}.")
    if games:
        say(f"\n{summary_text.headline(summary)}", "bold")
    for step in summary_text.next_steps(summary):
        say(f"{step.purpose}: {step.command}")
    speed = f"{_format_speed(games, summary.seconds)}, workers: {summary.workers}"
    steps = pluralize(summary.steps, kind.step_noun)
    say(f"\n{steps} in {summary.seconds:.2f} s ({speed}). Digest {summary.digest}", "dim")


def _format_speed(games: int, seconds: float) -> str:
    """Format a speed as games a second, or as seconds a game if it is slow."""
    if not (games and seconds):
        return "no game was timed"
    if games < 2 * seconds:
        return f"{seconds / games:,.1f} s a game"
    return f"{games / seconds:,.0f} games a second"


def _print_losses(summary: Summary) -> None:
    """Print the table of what killed White's pieces."""
    headings = "White's losses to", "Cause", "Pieces", "A game", "Kings"
    rows = [
        (
            summary_text.killer_name(loss),
            loss.cause,
            f"{loss.pieces:,}",
            format_mean(loss.pieces / summary.games),
            f"{loss.kings:,}",
        )
        for loss in summary.losses
    ]
    if any(loss.kings for loss in summary.losses):
        print_table(headings, rows, left=2)
    else:  # A king that is mated is never taken.
        print_table(headings[:-1], [row[:-1] for row in rows], left=2)
    say()


def _print_stages(summary: Summary) -> None:
    """Print a batch of campaigns, with a row for each stage."""
    print_heading(summary, "campaign")
    rows = []
    for stage in summary.stages:
        won, interval = _format_rate(stage.wins, 100)
        _, attempts, *rest = formatting.stage_cells(stage)
        rows.append((stage.stage, attempts, won, interval, *rest))
    print_table(("Stage", "Attempts", "Won", "95% interval", *formatting.STAGE_HEADINGS[2:]), rows)
    say(formatting.stage_note(summary), "dim")
    say(f"\n{formatting.campaign_finding(summary)}", "bold")
    if summary.hardest.attempts > summary.hardest.reached or summary.hardest.gave_up:
        say(f"To study that stage alone, add --set campaign.stage={summary.hardest.stage}")
    say(
        f"{summary.steps:,} steps in {summary.seconds:.2f} s, workers: {summary.workers}. Digest {summary.digest}",
        "dim",
    )


def _print_route(summary: Summary) -> None:
    """Print a batch of roguelike runs, with a row for each step of the route."""
    print_heading(summary, "run")
    print_table(("Step", *formatting.STEP_HEADINGS), [(s.title, *formatting.step_cells(s)) for s in summary.route])
    say(f"{formatting.ROUTE_NOTE}\n", "dim")
    means = [(name, *estimate_cells(Metric("turns"), mean)) for name, mean in _means(summary)]
    print_table(("In a run", "Mean", "95% interval"), means)
    say(f"\n{formatting.route_finding(summary)}", "bold")
    speed = f"{_format_speed(summary.games, summary.seconds)}, workers: {summary.workers}"
    say(f"{pluralize(summary.steps, 'step')} in {summary.seconds:.2f} s ({speed}). Digest {summary.digest}", "dim")


def _print_career(summary: Summary) -> None:
    """Print how each run of a career ended."""
    if len(summary.career) > 1:
        say(f"A game is a career of {len(summary.career):,} runs on one memory, and its last run decides it.")
    say("How often each run is won, and who ends the others:")
    ends = formatting.defeat_shares(summary)
    rows = [
        (str(n + 1), *_format_rate(run.wins, summary.games), *(shares[n] for shares in ends.values()))
        for n, run in enumerate(summary.career)
    ]
    print_table(("Run", "Won", "95% interval", *(end.removeprefix("ash-").title() for end in ends)), rows)
    say()


@print_result.register
def _print_expectations(expectations: Expectations) -> None:
    """Print the findings for a scenario's expectations."""
    name = formatting.name_with_changes(expectations.scenario, expectations.changes)
    say(f"{name}: {pluralize(expectations.games, 'game')}, seed {expectations.seed}\n", "bold")
    for found in expectations.findings:
        if found.metric == AUDIT:
            result = f"A clean audit: {pluralize(int(found.estimate.value or 0), 'finding')}"
        else:
            metric = study_metric(expectations, found.metric)
            value, interval = estimate_cells(metric, found.estimate)
            band = formatting.format_band(metric, (found.low, found.high))
            result = f"{metric.title} with {' against '.join(found.bots.values())}, {band}: {value} ({interval})"
        style = {"pass": "green", "fail": "bold red"}.get(found.verdict, "yellow")
        games = pluralize(found.games, "game")
        say(f"{found.verdict:<10} {result} in {games}. {found.note}".rstrip(), style)


@print_result.register
def _print_matrix(matrix: Matrix) -> None:
    """Print a duel matrix as tables of win rates, intervals, seconds to kill, timeouts and damage by move."""

    def table(heading: str, cell: Callable[[Matchup], str]) -> None:
        print_table(
            (heading, *matrix.defenders), [(name, *map(cell, row.values())) for name, row in matrix.pairings.items()]
        )
        say()

    print_heading(matrix, "duel", "of each pairing")
    table("Row wins", lambda pairing: f"{pairing.wins.value or 0:.1%}")
    table(
        "95% interval", lambda pairing: f"{floor(100 * (pairing.wins.low or 0))}–{ceil(100 * (pairing.wins.high or 0))}"
    )
    table("Seconds to kill", lambda pairing: f"{kill:.1f}" if (kill := pairing.seconds_to_kill.value) else "n/a")
    table("Timeouts", lambda pairing: f"{pairing.timeouts / max(1, matrix.games):.1%}")
    dealt = [(piece, move, f"{n:.1f}") for piece in matrix.pairings for move, n in matrix.damage(piece).items()]
    print_table(("Piece", "Move", "Damage a duel"), dealt, left=2)
    say(f"\n{matrix.steps:,} frames in {matrix.seconds:.2f} s. The row attacks, and loses a tie.", "dim")


@print_result.register
def _print_timing(timing: Timing) -> None:
    """Print a benchmark's tick rates and latencies."""
    name = formatting.name_with_changes(timing.scenario, timing.changes)
    say(
        f"{name}: {pluralize(timing.ticks, 'tick')} on one thread, seed {timing.seed}, {describe_bots(timing.bots)}\n",
        "bold",
    )
    timed = [
        ("AI ticks", timing.ticks_per_second, timing.latency_us),
        ("Bot's moves", timing.decisions_per_second, timing.thinking_us),
    ]
    rows = [(name, f"{rate:,.0f}", *(f"{us:,.2f}" for us in latency.values())) for name, rate, latency in timed]
    print_table(("", "A second", *(f"{name} µs" for name in timing.latency_us)), rows)
    if timing.sides_us:
        say(f"A move takes {', '.join(f'{side} {us:,.2f} µs' for side, us in timing.sides_us.items())}, on average.")
    say()
    total = sum(timing.systems_us.values()) or 1  # On a busy machine, the stopwatch can outweigh every system.
    shares = [(name, f"{us:,.3f}", f"{us / total:.0%}") for name, us in timing.systems_us.items()]
    print_table(("System", "µs a tick", "Share"), shares)
    say("\nA tick is all that the rules do between two moves.", "dim")
    say(f"Latencies include {timing.stopwatch_us:.3f} µs of stopwatch.", "dim")
    say(f"The rules ran as {'tailored' if timing.tailored else 'general'} code.", "dim")
    if comparison := timing.comparison:
        say(f"\nCompared with {comparison.file}\n", "bold")
        print_table(timing_text.CHANGE_HEADINGS, timing_text.change_rows(comparison))
        say(f"\n{timing_text.games_sentence(comparison)}", "bold")
    for warning in [*(comparison.differences if comparison else ()), *timing.warnings]:
        say(warning, "yellow")
