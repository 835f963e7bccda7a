"""The lab's commands."""

import os
from pathlib import Path
from typing import Annotated

import typer

from rogueboard.cli.options import (
    Bot,
    Force,
    Games,
    Json,
    MetricName,
    ScenarioName,
    Seed,
    Set,
    read_pairs,
    read_settings,
)
from rogueboard.cli.study_options import StudyOptions, study_command

EXIT_CODES = {"pass": 0, "fail": 1, "undecided": 3}
EXIT_NOT_WRITTEN = 2

EachGames = Annotated[
    int | None,
    typer.Option(metavar="N", help="For each. By default 5,000; 500 between rated bots, or 100 if a bot searches."),
]
SkillCheck = Annotated[
    bool | None,
    typer.Option(help="Also ask a weak and a strong player. It does, unless --bot names a bot that has no rating."),
]


@study_command
def simulate(
    options: StudyOptions,
    scenario: ScenarioName,
    games: Games = None,
    precision: Annotated[str | None, typer.Option(metavar="1%", help="Play until the win rate is within this.")] = None,
    bot: Bot = None,
) -> None:
    """Play a batch of games between bots, and report the balance. Ctrl-C keeps the finished games."""
    options.run_study("simulate", scenario, games=games, precision=precision, bot=bot, keep=False)


@study_command
def rate(
    options: StudyOptions,
    scenario: ScenarioName,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="For each rating. By default, most go to those near the answer.")
    ] = None,
) -> None:
    """Plot the wins by rating, and find the rating that wins half. In a campaign, every stage gets one."""
    options.run_study("rate", scenario, games=games)


@study_command
def compare(
    options: StudyOptions,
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
    skill_check: SkillCheck = None,
) -> None:
    """Measure what a change does, or how two scenarios differ, on the same seeds."""
    arguments = {
        "metric": metric,
        "games": games,
        "early": early,
        "paired": paired,
        "bot": bot,
        "skill_check": skill_check,
    }
    options.run_study("compare", scenario, other=other, change=read_settings(change, "--change"), **arguments)


@study_command
def sweep(
    options: StudyOptions,
    scenario: ScenarioName,
    vary: Annotated[list[str], typer.Option(metavar="KEY=A,B,C", help="Or KEY=LOW..HIGH:STEP. Repeatable.")],
    metric: MetricName = "win-rate",
    games: EachGames = None,
    bot: Bot = None,
) -> None:
    """Play every combination of some settings' values, on the same seeds."""
    values = read_pairs(vary, "--vary", "enemy.grunt.hp=1,2,3")
    options.run_study("sweep", scenario, vary=values, metric=metric, games=games, bot=bot)


@study_command
def ablate(
    options: StudyOptions,
    scenario: ScenarioName,
    metric: MetricName = "win-rate",
    games: EachGames = None,
    bot: Bot = None,
    skill_check: SkillCheck = None,
) -> None:
    """Price every cheat, spell, enemy type, special move and mod by switching each off, or a run's relics."""
    options.run_study("ablate", scenario, metric=metric, games=games, bot=bot, skill_check=skill_check)


@study_command
def tune(
    options: StudyOptions,
    scenario: ScenarioName,
    target: Annotated[
        str | None,
        typer.Option(metavar="white=55%", help="A metric and a figure or a range, like white=40..60% or rating=1200."),
    ] = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(metavar="KEY=LOW..HIGH", help="A number that may change. Repeatable. By default, tune chooses."),
    ] = None,
    file: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The scenario to write. By default NAME-tuned.toml.")
    ] = None,
    games: EachGames = None,
    tries: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="The most combinations to play, by default 40. Without --vary, the most edits: 8."
        ),
    ] = None,
    confirm_games: Annotated[
        int | None,
        typer.Option(metavar="N", help="The most to confirm a try. By default 50,000, or fewer if the games are slow."),
    ] = None,
    bot: Bot = None,
) -> None:
    """Find the smallest change that meets a target, confirm it on fresh seeds, and write it.

    With no target, list the few smallest edits that make the scenario easier, and harder.

    The exit status is 0 if a change passes, 1 if none does, and 3 if the best is still undecided.
    """
    if options.out and options.out.suffix.lower() == ".toml" and not file:  # People will reach for --out.
        file, options.out = options.out, None
    if target is not None:
        file = file or _unused_file(options.out or Path(), f"{Path(scenario).stem}-tuned")
    values = read_pairs(vary, "--vary", "enemy.grunt.hp=1..6") or None
    arguments = {"file": file, "games": games, "tries": tries, "confirm_games": confirm_games, "bot": bot}
    found = options.run_study("tune", scenario, target=target, vary=values, **arguments)
    if target is not None:
        raise typer.Exit(EXIT_NOT_WRITTEN if found.reached and not found.file else EXIT_CODES[found.verdict])


@study_command
def generate(
    options: StudyOptions,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The TOML file to create.")],
    scenario: Annotated[
        str, typer.Option("--from", metavar="SCENARIO", help="Whose enemies and terrain it uses.")
    ] = "enemies/bestiary",
    rating: Annotated[int, typer.Option(metavar="N", help="The rating that should win half, from 600 to 2200.")] = 1200,
) -> None:
    """Make a new level of a chosen rating, audit it, and confirm the rating on fresh seeds."""
    options.run_study("generate", file, scenario=scenario, rating=rating)


@study_command
def audit(
    options: StudyOptions,
    scenario: ScenarioName,
    games: Annotated[
        int | None, typer.Option(metavar="N", help="The seeds to search. By default 1,000, or 100 for each stage.")
    ] = None,
    moves: Annotated[
        int | None, typer.Option(metavar="N", help="How far to look for a forced loss. By default 6 against enemies.")
    ] = None,
    examples: Annotated[
        int | None, typer.Option(metavar="N", help="The findings of a kind that get a replay and a position.")
    ] = None,
    only: Annotated[
        list[str] | None, typer.Option(metavar="KIND", help="A kind to look for, such as forced-loss. Repeatable.")
    ] = None,
) -> None:
    """Look for unfair seeds, unwinnable games, cheap wins, stalls and button loops.

    The exit status is 1 if there are any findings.
    """
    found = options.run_study("audit", scenario, games=games, moves=moves, examples=examples, only=only or ())
    raise typer.Exit(EXIT_CODES["fail" if found.findings else "pass"])


@study_command
def matrix(
    options: StudyOptions,
    scenario: ScenarioName = "bloody/duel",
    games: Annotated[int | None, typer.Option(metavar="N", help="Duels for each pairing. By default 1,000.")] = None,
    bot: Annotated[str | None, typer.Option(metavar="NAME", help="Fights for both sides.")] = None,
) -> None:
    """Fight every piece against every other, or every boss: wins, time to kill, and damage by move."""
    options.run_study("matrix", scenario, games=games, bot=bot)


def bench(
    scenario: ScenarioName = "enemies/level-4",
    seconds: Annotated[float, typer.Option(metavar="S", help="How long to measure.")] = 2.0,
    bot: Bot = None,
    seed: Seed = None,
    settings: Set = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the figures, for a later --compare.")] = None,
    compare: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Compare with saved figures, by default on their seed.")
    ] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Time AI ticks on one thread: ticks a second, latency, and each system's share."""
    from rogueboard.cli import output, print_results
    from rogueboard.lab import api

    with output.progress() as report:
        timing = api.bench(
            scenario,
            seconds,
            seed,
            read_settings(settings),
            bot=bot,
            save=save,
            compare=compare,
            force=force,
            progress=report,
        )
    if as_json:
        output.print_json(timing.to_dict())
    else:
        print_results.print_result(timing)


def _unused_file(folder: Path, stem: str) -> Path:
    """Return STEM.toml in the folder, or if that is taken, the first free one of STEM-2.toml, STEM-3.toml and so on."""
    path, number = folder / f"{stem}.toml", 1
    while os.path.lexists(path):
        number += 1
        path = folder / f"{stem}-{number}.toml"
    return path
