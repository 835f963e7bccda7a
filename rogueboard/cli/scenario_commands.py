"""`list`, `show`, `check` and `new`. Only `check --expect` compiles anything."""

from pathlib import Path
from typing import Annotated

import typer

from rogueboard.cli.lab_commands import EXIT_CODES
from rogueboard.cli.options import Force, Json, ScenarioName, Seed, Set, read_settings
from rogueboard.cli.study_options import StudyOptions, study_command


def list_scenarios(as_json: Json = False) -> None:
    """List the built-in scenarios, those of mods, and the packs in your menu."""
    from rogueboard.cli import output
    from rogueboard.scenarios.app import packs
    from rogueboard.scenarios.config.resolve import ScenarioSource, all_scenario_names

    found = [(name, ScenarioSource.read(name).values) for name in all_scenario_names()]
    found += [(source.name, source.values) for source in packs.sources_in_menu()]
    rows = [(name, str(values["title"]), str(values.get("description", ""))) for name, values in found]
    if as_json:
        output.print_json({"scenarios": [dict(zip(("name", "title", "description"), r, strict=True)) for r in rows]})
    else:
        output.print_table(("Scenario", "Title"), [row[:2] for row in rows], left=2)


def show(scenario: ScenarioName, seed: Seed = None, settings: Set = None, as_json: Json = False) -> None:
    """Draw the board and its spawn areas, and print every setting and whose it is."""
    from rogueboard.cli import output
    from rogueboard.cli.scenario_details import DETAILS
    from rogueboard.renderers.terminal.renderer import TerminalRenderer
    from rogueboard.scenarios import modes
    from rogueboard.scenarios.config.toml_io import format_value

    loaded = modes.load(scenario, read_settings(settings), interpreted=True)
    listing = [(".".join(key), value, loaded.source.provenance(key)) for key, value in loaded.listing()]
    game = modes.start(loaded, seed or 0)
    if as_json:
        keys = {key: {"value": value, "source": provenance} for key, value, provenance in listing}
        output.print_json({"scenario": loaded.name, "seed": game.seed, "board": str(game), "settings": keys})
        return
    screen = TerminalRenderer()
    DETAILS[loaded.mode].show(screen, game)
    lines = [(f"{key} = {format_value(value)}", provenance) for key, value, provenance in listing]
    screen.say("\n".join(f"{line:<44}  # {provenance}" for line, provenance in lines))


@study_command
def check(
    options: StudyOptions,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A TOML file, a pack or a built-in name.")],
    expect: Annotated[bool, typer.Option("--expect", help="Also play games to test its [[expect]] tables.")] = False,
    games: Annotated[int | None, typer.Option(metavar="N", help="The most for each [[expect]] table.")] = None,
) -> None:
    """Say whether a scenario can be played, and if not, why. The answer holds for every seed.

    With --expect, the exit status is 0 if every expectation passes, 1 if any fails, and 3 if any is still undecided.
    """
    if expect:
        raise typer.Exit(EXIT_CODES[options.run_study("expect", file, games=games).verdict])
    from rogueboard.cli import output
    from rogueboard.cli.scenario_details import DETAILS
    from rogueboard.scenarios.config import misspellings
    from rogueboard.scenarios.config.resolve import ScenarioSource
    from rogueboard.scenarios.errors import ScenarioError
    from rogueboard.scenarios.modes import build_scenario
    from rogueboard.scenarios.mods import discovery

    if options.resume or any(option is not None for option in (games, options.workers, options.cluster, options.out)):
        raise ScenarioError("check plays no games unless you add --expect")
    settings = read_settings(options.settings)
    source = ScenarioSource.read(file, settings, discovery.COMMAND_LINE_MODS)
    scenario = build_scenario(source)
    if scenario.settings.expect:
        from rogueboard.lab.studies.base import StudyInput
        from rogueboard.lab.studies.expectations import expectation_jobs

        list(expectation_jobs(StudyInput(file, settings)))  # A table's own bot and settings must work too.
    facts, sizes = DETAILS[scenario.mode].check(scenario)
    warnings = scenario.warnings()
    warnings += [f"{found.key}: {found.problem}" for found in misspellings.find(source)]
    if options.as_json:
        output.print_json({"scenario": scenario.name, "ok": True, **facts, "warnings": warnings})
        return
    for warning in warnings:
        output.warn(f"{scenario.name}: {warning}")
    output.say(f"{scenario.name} is ready to play: {sizes}.")


def new(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The TOML file to create.")],
    parent: Annotated[str, typer.Option("--from", metavar="SCENARIO", help="What it extends.")] = "enemies/level-1",
    settings: Set = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Start a commented scenario file."""
    from rogueboard.cli import output
    from rogueboard.scenarios import modes
    from rogueboard.scenarios.config import misspellings, scaffold
    from rogueboard.scenarios.config.resolve import ScenarioSource
    from rogueboard.scenarios.mods import discovery
    from rogueboard.scenarios.text import shell

    source = ScenarioSource.read(parent, read_settings(settings), discovery.COMMAND_LINE_MODS)
    scenario = modes.build_scenario(source)
    scaffold.write(scenario, file, file.stem[:80], source=source, force=force)
    for issue in misspellings.find(source):
        output.warn(str(issue))
    if as_json:
        output.print_json({"file": str(file), "extends": source.name})
    else:
        arguments = " ".join(map(shell.quote, [file, *scaffold.options_to_play(scenario)]))
        output.say(f"Wrote {file}. Try: rogueboard play {arguments} --watch")
