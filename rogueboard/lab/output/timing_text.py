"""The words for a benchmark's comparison with a saved one, in a terminal or a notebook."""

from rogueboard.lab.execution.saved_timing import TimingComparison
from rogueboard.systems.board.wording import pluralize

CHANGE_HEADINGS = "Figure", "Saved", "This run", "Change", "Noise", ""

_LABELS = {
    "ticks_per_second": "Ticks a second",
    "latency_us": "Tick, {} µs",
    "decisions_per_second": "Bot's moves a second",
    "thinking_us": "Bot's move, {} µs",
    "sides_us": "Move by {}, mean µs",
    "systems_us": "{}, µs a tick",
}


def change_rows(comparison: TimingComparison) -> list[tuple[str, ...]]:
    """Return a row of text for each figure, under CHANGE_HEADINGS."""
    rows: list[tuple[str, ...]] = []
    for name, figure in comparison.figures.items():
        group, _, part = name.partition(".")
        values = (f"{value:,.0f}" if value >= 1000 else f"{value:.3f}" for value in (figure.before, figure.after))
        change = "" if figure.change is None else f"{figure.change:+.1%}"
        noise = "" if figure.noise is None else f"±{figure.noise:.1%}"
        rows.append((_LABELS[group].format(part), *values, change, noise, figure.verdict))
    return rows


def games_sentence(comparison: TimingComparison) -> str:
    """Return whether the two runs played the same games."""
    moves = pluralize(comparison.moves_compared, "move")
    if comparison.same_games:
        return f"The games are the same: the digests of their first {moves} match."
    return f"The games differ: the digests of their first {moves} do not match, so the runs did different work."
