"""The lab's results, laid out for a terminal."""

from collections.abc import Callable
from math import ceil, floor
from pathlib import Path

from rogueboard.cli.output import print_table, say, warn
from rogueboard.lab.comparison import METRICS, Comparison, estimate
from rogueboard.lab.pairings import FILES, Matrix, Pairing
from rogueboard.lab.simulation import GAMES_FILE, SUMMARY_FILE, Summary
from rogueboard.lab.statistics import Estimate
from rogueboard.lab.timing import Timing
from rogueboard.scenarios.souls.careers import ENDS, VICTORY

_OUTCOMES = {
    "white": "White wins",
    "black": "Black wins",
    "red": "Red wins",
    "blue": "Blue wins",
    "draw": "Draw",
    "timeout": "Timeout",
}
_METRICS = {"win-rate": "White's win rate", "turns": "Turns", "pieces-lost": "Pieces lost"}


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


def print_summary(summary: Summary, out: Path | None) -> None:
    games = summary.games
    for warning in summary.warnings:
        warn(warning)
    say(f"{summary.scenario}: {games:,} games, seed {summary.seed}, {_seats(summary.bots)}\n", "bold")
    rows = [(_OUTCOMES[name], f"{n:,}", *_figures(summary.rates[name], games)) for name, n in summary.outcomes.items()]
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
    speed = f"{games / summary.seconds:,.0f} games a second, workers: {summary.workers}"
    steps = f"{summary.steps:,} {'frames' if summary.damage else 'moves'}"
    say(f"\n{steps} in {summary.seconds:.2f} s ({speed}). Digest {summary.digest}", "dim")
    say("These are a bot's rates, not people's.", "dim")
    if out and games:
        say(f"Wrote {out / GAMES_FILE} and {SUMMARY_FILE}. Watch a game with: rogueboard replay {out} --game 0")


def _print_career(summary: Summary) -> None:
    if len(summary.career) > 1:
        say(f"A game is a career of {len(summary.career):,} runs on one memory, and its last run decides it.")
    say("How often each run is won, and who ends the others:")
    ends = [end for end in ENDS if end != VICTORY and any(run.ends[end] for run in summary.career)]
    rows = [
        (str(number), *_figures(run.wins, summary.games), *(f"{run.ends[end] / summary.games:.0%}" for end in ends))
        for number, run in enumerate(summary.career, 1)
    ]
    print_table(("Run", "Won", "95% interval", *(end.removeprefix("ash-").title() for end in ends)), rows)
    say()


def print_comparison(comparison: Comparison, changes: list[str]) -> None:
    before, after = comparison.before, comparison.after
    for warning in dict.fromkeys(before.warnings + after.warnings):
        warn(warning)
    say(f"Before: {before.scenario}, {_seats(before.bots)}", "bold")
    say(f"After:  {' with '.join([after.scenario, *changes])}, {_seats(after.bots)}", "bold")
    say(f"{comparison.games:,} pairs of games, seed {comparison.seed}\n")
    rows = []
    for metric in METRICS:
        out_of = comparison.games if metric == "win-rate" else 0
        values = (_figures(estimate(summary, metric), out_of)[0] for summary in (before, after))
        rows.append((_METRICS[metric], *values, *_figures(comparison.differences[metric], out_of, "+")))
    print_table(("", "Before", "After", "Difference", "95% interval"), rows)
    finding = "no difference is shown" if comparison.verdict == "undecided" else f"{comparison.verdict} after"
    say(f"\n{_METRICS[comparison.metric]}: {finding}.", "bold")


def print_matrix(matrix: Matrix, out: Path | None) -> None:
    def table(heading: str, cell: Callable[[Pairing], str]) -> None:
        print_table(
            (heading, *matrix.defenders), [(name, *map(cell, row.values())) for name, row in matrix.pairings.items()]
        )
        say()

    say(
        f"{matrix.scenario}: {matrix.games:,} duels of each pairing, seed {matrix.seed}, {_seats(matrix.bots)}\n",
        "bold",
    )
    table("Row wins", lambda pairing: f"{pairing.wins.value or 0:.1%}")
    table(
        "95% interval", lambda pairing: f"{floor(100 * (pairing.wins.low or 0))}–{ceil(100 * (pairing.wins.high or 0))}"
    )
    table("Seconds to kill", lambda pairing: f"{kill:.1f}" if (kill := pairing.seconds_to_kill.value) else "n/a")
    table("Timeouts", lambda pairing: f"{pairing.timeouts / max(1, matrix.games):.1%}")
    dealt = [(piece, move, f"{n:.1f}") for piece in matrix.pairings for move, n in matrix.damage(piece).items()]
    print_table(("Piece", "Move", "Damage a duel"), dealt, left=2)
    say(f"\n{matrix.steps:,} frames in {matrix.seconds:.2f} s. The row attacks, and loses a tie.", "dim")
    say("These are bots' rates, not people's.", "dim")
    say(
        f"Wrote {out / FILES[0]}, and the plot as {' and '.join(FILES[1:])}." if out else "For the plot, add --out DIR."
    )


def print_timing(timing: Timing) -> None:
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
