"""`list`, `show`, `check` and `new`. Only `check --expect` compiles anything."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rogueboard.cli.lab_commands import EXIT_CODES
from rogueboard.cli.options import Force, Json, ScenarioName, Seed, Set, read_settings
from rogueboard.cli.study_options import StudyOptions, study_command

if TYPE_CHECKING:
    from rogueboard.scenarios.board.scenario import BoardScenario
    from rogueboard.scenarios.modes import AnyScenario

_MAX_AREAS = 26


def list_scenarios(as_json: Json = False) -> None:
    """List the built-in scenarios, and those of mods."""
    from rogueboard.cli import output
    from rogueboard.scenarios.config.resolve import ScenarioSource, all_scenario_names

    found = [(name, ScenarioSource.read(name).values) for name in all_scenario_names()]
    rows = [(name, str(values["title"]), str(values.get("description", ""))) for name, values in found]
    if as_json:
        output.print_json({"scenarios": [dict(zip(("name", "title", "description"), r, strict=True)) for r in rows]})
    else:
        output.print_table(("Scenario", "Title"), [row[:2] for row in rows], left=2)


def show(scenario: ScenarioName, seed: Seed = None, settings: Set = None, as_json: Json = False) -> None:
    """Draw the board and its spawn areas, and print every setting and whose it is."""
    from rogueboard.cli import output
    from rogueboard.renderers.terminal.renderer import TerminalRenderer
    from rogueboard.scenarios import modes
    from rogueboard.scenarios.board.game import Game
    from rogueboard.scenarios.config.toml_io import format_value

    loaded = modes.load(scenario, read_settings(settings), interpreted=True)
    listing = [(".".join(key), value, loaded.source.provenance(key)) for key, value in loaded.listing()]
    game = modes.start(loaded, seed or 0)
    if as_json:
        keys = {key: {"value": value, "source": standing} for key, value, standing in listing}
        output.print_json({"scenario": loaded.name, "seed": game.seed, "board": str(game), "settings": keys})
        return
    screen = TerminalRenderer()
    if isinstance(game, Game):
        screen.introduce(game.scene())
        zones, legend = _spawn_areas(game.scenario) if game.scenario.stage.enemies else ({}, [])
        screen.say(f"\nThe opening of seed {game.seed}. Spawn areas are marked *a, *b and so on." if legend else "")
        screen.board(game.scene(), zones)
        screen.say("\n".join([*legend, ""]))
    else:
        screen.say(loaded.settings.title, "bold")
        screen.say(f"{loaded.settings.description}\n\n{game}\n")
    lines = [(f"{key} = {format_value(value)}", standing) for key, value, standing in listing]
    screen.say("\n".join(f"{line:<44}  # {standing}" for line, standing in lines))


def _spawn_areas(scenario: "BoardScenario") -> tuple[dict[tuple[int, int], str], list[str]]:
    """A mark for each tile, where the smallest area over it wins, and a line for each spawn."""
    from rogueboard.systems.enemies.spawn_areas import list_spawn_areas

    marks: dict[str, str] = {}
    legend, areas = [], list_spawn_areas(scenario.plan, scenario.settings, _MAX_AREAS)
    for table, (where, _) in zip(scenario.resolved["spawn"], areas, strict=False):
        mark = marks.setdefault(where, f"*{chr(ord('a') + len(marks))}")
        when = f"after move {table['turn']}" if table["turn"] else "at the start"
        legend.append(f"{mark}  {table['count']:,} × {table['enemy']} in {where}, {when}")
    largest_first = sorted(areas, key=lambda area: -len(area[1]))
    return {cell: marks[where] for where, cells in largest_first for cell in cells}, legend


@study_command
def check(
    asking: StudyOptions,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A TOML file, or a built-in name.")],
    expect: Annotated[bool, typer.Option("--expect", help="Also play games to test its [[expect]] tables.")] = False,
    games: Annotated[int | None, typer.Option(metavar="N", help="The most for each [[expect]] table.")] = None,
) -> None:
    """Say whether a scenario can be played, and if not, why. The answer holds for every seed.

    With --expect, the exit status is 0 if every expectation passes, 1 if any fails, and 3 if any is still undecided.
    """
    if expect:
        raise typer.Exit(EXIT_CODES[asking.run_study("expect", file, games=games).verdict])
    from rogueboard.cli import output
    from rogueboard.scenarios.campaign.scenario import CampaignScenario
    from rogueboard.scenarios.config import misspellings
    from rogueboard.scenarios.config.resolve import ScenarioSource
    from rogueboard.scenarios.errors import ScenarioError
    from rogueboard.scenarios.modes import build_scenario
    from rogueboard.scenarios.mods import discovery

    if asking.resume or any(option is not None for option in (games, asking.workers, asking.cluster, asking.out)):
        raise ScenarioError("check plays no games unless you add --expect")
    source = ScenarioSource.read(file, settings := read_settings(asking.settings), discovery.COMMAND_LINE_MODS)
    scenario = build_scenario(source)
    if scenario.settings.expect:
        from rogueboard.lab.studies.base import StudyInput
        from rogueboard.lab.studies.expectations import expectation_jobs

        list(expectation_jobs(StudyInput(file, settings)))  # A table's own bot and settings must work too.
    if isinstance(scenario, CampaignScenario):
        for difficulty in scenario.settings.difficulty:
            scenario.default_stages(difficulty)
    (facts, sizes), doubts = _describe_size(scenario), scenario.warnings()
    doubts += [f"{found.key}: {found.problem}" for found in misspellings.find(source)]
    if asking.as_json:
        output.print_json({"scenario": scenario.name, "ok": True, **facts, "warnings": doubts})
        return
    for doubt in doubts:
        output.warn(f"{scenario.name}: {doubt}")
    output.say(f"{scenario.name} is ready to play: {sizes}.")


def _describe_size(scenario: "AnyScenario") -> tuple[dict[str, int], str]:
    """Its size, as figures and in words."""
    from rogueboard.scenarios.arena.scenario import DuelScenario
    from rogueboard.scenarios.campaign.scenario import CampaignScenario
    from rogueboard.scenarios.souls.scenario import RunScenario
    from rogueboard.scenarios.text.messages import pluralize

    if isinstance(scenario, CampaignScenario):
        settings = scenario.settings
        stages, worlds, levels = len(scenario.route), len(settings.campaign.worlds), len(settings.difficulty)
        sizes = f"{pluralize(stages, 'stage')} in {pluralize(worlds, 'world')}"
        sizes += f", {pluralize(levels, 'difficulty', 'difficulties')}"
        return {"stages": stages, "worlds": worlds, "difficulties": levels}, sizes
    if isinstance(scenario, DuelScenario):
        moves, kind = len(scenario.settings.move), "a run" if isinstance(scenario, RunScenario) else "a fight"
        return {"moves": moves}, f"{kind} in the arena, {pluralize(moves, 'move')}"
    plan, board = scenario.plan, scenario.plan.geometry
    enemies = sum(table["count"] for table in scenario.resolved.get("spawn", ()))
    sizes = f"{board.width}×{board.height}, {pluralize(plan.pieces, 'piece')}"
    if boss := scenario.stage.boss:
        sizes += f", {pluralize(len(boss.cheats), 'cheat')}"
    if plan.spells:
        sizes += (
            f", {pluralize(len(plan.characters), 'character')}, {pluralize(len(plan.spells), 'ability', 'abilities')}"
        )
    if enemies:
        sizes += f", {pluralize(enemies, 'enemy', 'enemies')}"
    if scenario.resolved.get("duel", {}).get("captures"):
        sizes += ", duels"
    if champions := scenario.stage.champions:
        sizes += f", {pluralize(len(champions), 'champion')}"
    return {"width": board.width, "height": board.height, "pieces": plan.pieces, "enemies": enemies}, sizes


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
    for complaint in misspellings.find(source):
        output.warn(str(complaint))
    if as_json:
        output.print_json({"file": str(file), "extends": source.name})
    else:
        arguments = " ".join(map(shell.quote, [file, *scaffold.options_to_play(scenario)]))
        output.say(f"Wrote {file}. Try: rogueboard play {arguments} --watch")
