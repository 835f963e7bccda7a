"""`perft` and `uci`, the chess world's own tools."""

import sys
import time
from functools import partial
from typing import Annotated

import typer

from rogueboard.cli.options import Json


def perft(
    fen: Annotated[str | None, typer.Option(metavar="FEN", help="By default, the starting position.")] = None,
    depth: Annotated[int, typer.Option(metavar="N", help="How many plies.")] = 5,
    divide: Annotated[bool, typer.Option("--divide", help="Also count the lines after each first move.")] = False,
    variant: Annotated[str, typer.Option(metavar="NAME", help="A variant, such as chess960.")] = "standard",
    as_json: Json = False,
) -> None:
    """Count the legal lines of play from a chess position."""
    from rogueboard.cli import output
    from rogueboard.lab.execution.study_runner import compile_progress
    from rogueboard.scenarios.chess.analysis import Analysis
    from rogueboard.scenarios.persist.pgn_variants import scenario_of_variant
    from rogueboard.systems.board.wording import pluralize

    try:
        scenario = scenario_of_variant(variant.removeprefix("variants/"))
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--variant") from None
    with output.progress() as report:
        analysis = Analysis(fen, progress=compile_progress(report), variant=scenario)
    start = time.perf_counter()
    counts = dict(sorted(analysis.perft(depth).items())) if depth else {}
    seconds, nodes = time.perf_counter() - start, sum(counts.values()) if depth else 1
    if as_json:
        output.print_json({"nodes": nodes, "seconds": seconds} | ({"moves": counts} if divide else {}))
        return
    if divide:
        for move, count in counts.items():
            output.say(f"{move}: {count}")
    output.say(f"{pluralize(nodes, 'node')} in {seconds:.2f} s")


def uci() -> None:
    """Be a chess engine for any GUI that speaks UCI."""
    from rogueboard.uci import Engine, read_lines

    Engine(partial(print, flush=True)).run(read_lines(sys.stdin))
