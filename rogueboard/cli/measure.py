"""The lab's commands."""

import os
import sys
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Annotated, Any

import typer

from rogueboard.cli.options import (
    Bot,
    Cluster,
    Games,
    Json,
    MetricName,
    Out,
    Resume,
    ScenarioName,
    Seed,
    Set,
    Workers,
    read_pairs,
    read_settings,
)

MISSED, INTERRUPTED = 1, 130

EachGames = Annotated[
    int | None, typer.Option(metavar="N", help="For each. By default 5,000, or 100 if a bot searches.")
]


@dataclass
class Asking:
    """The options that every study takes."""

    seed: int | None
    settings: list[str] | None
    workers: int | None
    cluster: str | None
    out: Path | None
    resume: bool
    as_json: bool


def simulate(
    scenario: ScenarioName,
    games: Games = None,
    precision: Annotated[str | None, typer.Option(metavar="1%", help="Play until the win rate is within this.")] = None,
    bot: Bot = None,
    workers: Workers = None,
    cluster: Cluster = None,
    out: Out = None,
    resume: Resume = False,
    seed: Seed = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Play a batch of games between bots, and report the balance. Ctrl-C keeps the finished games."""
    asking = Asking(seed, settings, workers, cluster, out, resume, as_json)
    ask("simulate", scenario, asking, games=games, precision=precision, bot=bot, keep=False)


def compare(
    scenario: ScenarioName,
    other: Annotated[str | None, typer.Argument(metavar="[OTHER]", help="A second scenario.")] = None,
    change: Annotated[list[str] | None, typer.Option(metavar="KEY=VALUE", help="What to try. Repeatable.")] = None,
    metric: MetricName = "win-rate",
    games: Games = None,
    early: Annotated[
        bool | None, typer.Option(help="Stop once the answer is clear. It does, unless --games is given.")
    ] = None,
    paired: Annotated[bool, typer.Option("--paired/--independent", help="Whether both play the same seeds.")] = True,
    bot: Bot = None,
    workers: Workers = None,
    cluster: Cluster = None,
    out: Out = None,
    resume: Resume = False,
    seed: Seed = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Measure what a change does, or how two scenarios differ, on the same seeds."""
    asking, changes = Asking(seed, settings, workers, cluster, out, resume, as_json), read_settings(change, "--change")
    ask(
        "compare",
        scenario,
        asking,
        other=other,
        change=changes,
        metric=metric,
        games=games,
        early=early,
        paired=paired,
        bot=bot,
    )


def sweep(
    scenario: ScenarioName,
    vary: Annotated[list[str], typer.Option(metavar="KEY=A,B,C", help="Or KEY=LOW..HIGH:STEP. Repeatable.")],
    metric: MetricName = "win-rate",
    games: EachGames = None,
    bot: Bot = None,
    workers: Workers = None,
    cluster: Cluster = None,
    out: Out = None,
    resume: Resume = False,
    seed: Seed = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Play every combination of some settings' values, on the same seeds."""
    asking, values = (
        Asking(seed, settings, workers, cluster, out, resume, as_json),
        read_pairs(vary, "--vary", "enemy.grunt.hp=1,2,3"),
    )
    ask("sweep", scenario, asking, vary=values, metric=metric, games=games, bot=bot)


def ablate(
    scenario: ScenarioName,
    metric: MetricName = "win-rate",
    games: EachGames = None,
    bot: Bot = None,
    workers: Workers = None,
    cluster: Cluster = None,
    out: Out = None,
    resume: Resume = False,
    seed: Seed = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Price every cheat, spell, enemy type and special move, by switching each off."""
    asking = Asking(seed, settings, workers, cluster, out, resume, as_json)
    ask("ablate", scenario, asking, metric=metric, games=games, bot=bot)


def tune(
    scenario: ScenarioName,
    target: Annotated[str, typer.Option(metavar="white=55%", help="A metric, and a figure or a range like 40..60%.")],
    vary: Annotated[list[str], typer.Option(metavar="KEY=LOW..HIGH", help="A number that may change. Repeatable.")],
    file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The scenario to write. By default NAME-tuned.toml.")
    ] = None,
    games: EachGames = None,
    tries: Annotated[
        int | None, typer.Option(metavar="N", help="The most combinations to play. By default 40.")
    ] = None,
    bot: Bot = None,
    workers: Workers = None,
    cluster: Cluster = None,
    out: Out = None,
    resume: Resume = False,
    seed: Seed = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Find the smallest change that reaches a target, confirm it on fresh seeds, and write it. Exits 1 if it cannot."""
    if out and out.suffix.lower() == ".toml" and not file:  # The other commands' --out is what people will reach for.
        file, out = out, None
    names = ((out or Path()) / f"{Path(scenario).stem}-tuned{f'-{n}' * (n > 1)}.toml" for n in count(1))
    file = file or next(name for name in names if not os.path.lexists(name))
    asking, values = (
        Asking(seed, settings, workers, cluster, out, resume, as_json),
        read_pairs(vary, "--vary", "enemy.grunt.hp=1..6"),
    )
    found = ask("tune", scenario, asking, target=target, vary=values, file=file, games=games, tries=tries, bot=bot)
    raise typer.Exit(0 if found.confirmed else MISSED)


def matrix(
    scenario: ScenarioName = "bloody/duel",
    games: Annotated[int | None, typer.Option(metavar="N", help="Duels for each pairing. By default 1,000.")] = None,
    bot: Annotated[str | None, typer.Option(metavar="NAME", help="Fights for both sides.")] = None,
    workers: Workers = None,
    cluster: Cluster = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="Write the plot, the report and the table.")] = None,
    resume: Resume = False,
    seed: Seed = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Fight every piece against every other, or every boss: wins, time to kill, and damage by move."""
    ask("matrix", scenario, Asking(seed, settings, workers, cluster, out, resume, as_json), games=games, bot=bot)


def bench(
    scenario: ScenarioName = "enemies/level-4",
    seconds: Annotated[float, typer.Option(metavar="S", help="How long to measure.")] = 2.0,
    bot: Bot = None,
    seed: Seed = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Time AI ticks on one thread: ticks a second, latency, and each system's share."""
    from rogueboard.cli import output, reports
    from rogueboard.lab import questions

    with output.progress() as report:
        timing = questions.bench(scenario, seconds, seed, read_settings(settings), bot=bot, progress=report)
    output.print_json(timing.to_dict()) if as_json else reports.describe(timing)


def ask(question: str, scenario: str, asking: Asking, **options: Any) -> Any:
    """Run one of the lab's public calls, and print its result."""
    from rogueboard.cli import output, reports
    from rogueboard.lab import questions
    from rogueboard.lab.workshop import Interrupted

    options |= {name: getattr(asking, name) for name in ("seed", "workers", "cluster", "out", "resume")}
    try:
        with output.progress() as report:
            study = getattr(questions, question)(
                scenario, settings=read_settings(asking.settings), progress=report, **options
            )
    except Interrupted as interruption:
        study = interruption.result
        advice = " To go on, add --resume." * bool(asking.out)
        output.warn(f"Stopped early. The figures cover the games that had finished.{advice}")
    if asking.as_json:
        output.print_json(study.to_dict())
    else:
        for warning in study.warnings:
            output.warn(warning)
        reports.describe(study)
        output.say("These are bots' rates, not people's.", "dim")
        if asking.out and study.games:
            watch = f" Watch a game with: rogueboard replay {asking.out} --game 0" * (question == "simulate")
            output.say(f"Wrote {asking.out / 'report.html'}, with its tables beside it.{watch}")
    if study.interrupted:
        sys.stdout.flush()
        os._exit(INTERRUPTED)  # All is written, and an ordinary exit would wait for a worker that is deep in one move.
    return study
