"""Prints results to standard output, and warnings and progress to standard error."""

import json
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from rich import progress as bars
from rich.cells import cell_len
from rich.table import Table

from rogueboard.renderers.terminal.renderer import TerminalRenderer, plain_console
from rogueboard.systems.board.settings import printable

_GAP = 2
_LABELS = {"compiling": "Getting the rules ready (only once)", "playing": "Playing", "generating": "Generating"}
_SECONDS_BETWEEN_LINES = 2


def say(text: str = "", style: str = "") -> None:
    """Print a line to standard output, in an optional Rich style."""
    TerminalRenderer().say(text, style)


def warn(text: str) -> None:
    """Print a warning to standard error."""
    TerminalRenderer(plain_console(stderr=True)).say(text, "yellow")


def print_json(content: Any) -> None:
    """Print the content as one line of JSON."""
    print(json.dumps(content))


def print_table(headings: Sequence[str], rows: Sequence[Sequence[str]], left: int = 1) -> None:
    """Print a table whose first `left` columns hold words, and the rest figures. A figure is never wrapped."""
    console, lines = plain_console(), [list(map(printable, line)) for line in (headings, *rows)]
    columns = list(zip(*lines, strict=True))
    widths = [max(map(cell_len, column)) for column in columns]

    def excess() -> int:
        return sum(widths) + _GAP * (len(widths) - 1) - console.width

    for index, (heading, *cells) in sorted(enumerate(columns), key=lambda column: -cell_len(column[1][0])):
        if excess() > 0:
            lines[0][index] = heading.replace(".", ".\n")  # A setting's key breaks at its dots.
            pieces = [*lines[0][index].split(), *(" ".join(cells).split() if index < left else cells)]
            widths[index] = max([widths[index] - excess(), *map(cell_len, pieces)])
    table = Table(box=None, pad_edge=False, header_style="dim")
    for index, (heading, width) in enumerate(zip(lines[0], widths, strict=True)):
        table.add_column(heading, justify="left" if index < left else "right", width=width)
    for line in lines[1:]:
        table.add_row(*line)
    console.width += max(0, excess())
    console.print(table, soft_wrap=False)


@contextmanager
def progress() -> Iterator[Callable[[str, int, int], None]]:
    """Yield a callback that shows progress: as a bar in a terminal, and as a line now and then in a log."""
    console = plain_console(stderr=True)
    columns = bars.TextColumn("{task.description}"), bars.BarColumn(), bars.MofNCompleteColumn()
    bar = bars.Progress(*columns, bars.TimeRemainingColumn(), console=console, transient=True, redirect_stdout=False)
    tasks: dict[str, bars.TaskID] = {}
    last_line, shown = time.perf_counter(), set[tuple[str, bool]]()

    def report(stage: str, done: int, total: int) -> None:
        nonlocal last_line
        if not console.is_terminal:
            # A study may have hundreds of short batches, so only the first one's start and end are always shown.
            is_first_end = done in (0, total) and (stage, done == total) not in shown
            if is_first_end or time.perf_counter() > last_line + _SECONDS_BETWEEN_LINES:
                last_line = time.perf_counter()
                shown.add((stage, done == total))
                with suppress(OSError):  # Nobody reads the progress any more, but the work still matters.
                    print(f"{_LABELS[stage]}: {done:,} of {total:,}", file=sys.stderr)
            return
        if stage not in tasks:
            bar.start()
            tasks[stage] = bar.add_task(_LABELS[stage])
        bar.update(tasks[stage], completed=done, total=total)

    try:
        yield report
    finally:
        if tasks:
            bar.stop()
