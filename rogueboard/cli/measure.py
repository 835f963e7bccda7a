"""`simulate`, `compare`, `matrix` and `bench`."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from rogueboard.cli.options import Bot, Games, Json, ScenarioName, Seed, Set, Workers, read_settings

if TYPE_CHECKING:
    from rogueboard.lab.running import Report

INTERRUPTED = 130


def simulate(
    scenario: ScenarioName,
    games: Games = None,
    workers: Workers = None,
    bot: Bot = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write games.parquet and summary.json.")] = None,
    seed: Seed = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Play a batch of games between bots, and report the balance. Ctrl-C keeps the finished games."""
    from rogueboard.cli import reports
    from rogueboard.lab import simulation
    from rogueboard.scenarios.batch import Lineup
    from rogueboard.scenarios.loading import load
    from rogueboard.scenarios.playable import checked_seed

    lineup = Lineup.fill(load(scenario, read_settings(settings)), bot)
    _measure(
        lambda report: simulation.simulate(lineup, checked_seed(seed), games, workers, out, report=report),
        lambda summary: reports.print_summary(summary, out),
        as_json,
    )


def compare(
    scenario: ScenarioName,
    other: Annotated[str | None, typer.Argument(metavar="[OTHER]", help="A second scenario.")] = None,
    change: Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE", help="What to try. Repeatable.")] = None,
    metric: Annotated[str, typer.Option(metavar="NAME", help="win-rate, turns or pieces-lost.")] = "win-rate",
    games: Games = None,
    workers: Workers = None,
    bot: Bot = None,
    seed: Seed = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Measure what a change does, or how two scenarios differ, on the same seeds."""
    from rogueboard import api
    from rogueboard.cli import reports

    options: dict[str, Any] = {"games": games, "seed": seed, "metric": metric, "bot": bot, "workers": workers}
    options |= {"change": read_settings(change, "--change"), "settings": read_settings(settings)}
    _measure(
        lambda report: api.compare(scenario, other, **options, progress=report),
        lambda comparison: reports.print_comparison(comparison, change or []),
        as_json,
    )


def matrix(
    scenario: ScenarioName = "bloody/duel",
    games: Annotated[int | None, typer.Option(metavar="N", help="Duels for each pairing. By default 1,000.")] = None,
    workers: Workers = None,
    bot: Annotated[str | None, typer.Option(metavar="NAME", help="Fights for both sides.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write the plot, and matrix.json.")] = None,
    seed: Seed = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Fight every piece against every other, or every boss: wins, time to kill, and damage by move."""
    from rogueboard import api
    from rogueboard.cli import reports

    changes = read_settings(settings)
    _measure(
        lambda report: api.matrix(scenario, games, seed, changes, bot=bot, workers=workers, out=out, progress=report),
        lambda result: reports.print_matrix(result, out),
        as_json,
    )


def bench(
    scenario: ScenarioName = "enemies/level-4",
    seconds: Annotated[float, typer.Option(metavar="S", help="How long to measure.")] = 2.0,
    bot: Bot = None,
    seed: Seed = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Time AI ticks on one thread: ticks a second, latency, and each system's share."""
    from rogueboard import api
    from rogueboard.cli import reports

    changes = read_settings(settings)
    _measure(
        lambda report: api.bench(scenario, seconds, seed, changes, bot=bot, progress=report),
        reports.print_timing,
        as_json,
    )


def _measure(work: Callable[["Report"], Any], describe: Callable[[Any], None], as_json: bool) -> None:
    from rogueboard.cli import output
    from rogueboard.lab.running import Interrupted

    status = 0
    try:
        with output.progress() as report:
            result = work(report)
    except Interrupted as interruption:
        result, status = interruption.result, INTERRUPTED
        output.warn(f"Stopped early. The figures cover the {result.games:,} games that had finished.")
    if as_json:
        output.print_json(result.to_dict())
    else:
        describe(result)
    if status:
        sys.stdout.flush()
        os._exit(status)  # All is written, and an ordinary exit would wait for a worker that is deep in one move.
