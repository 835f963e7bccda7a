"""`list`, `show`, `check` and `new`. Only `check --expect` compiles anything."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from rogueboard.cli.asking import Asking, study
from rogueboard.cli.measure import STATUSES
from rogueboard.cli.options import Force, Json, ScenarioName, Seed, Set, read_settings

if TYPE_CHECKING:
    from rogueboard.scenarios.loading import AnyScenario
    from rogueboard.scenarios.scenario import Scenario

_MOST_AREAS = 26


def list_scenarios(as_json: Json = False) -> None:
    """List the built-in scenarios, and those of mods."""
    from rogueboard.cli import output
    from rogueboard.scenarios.sources import Source, every_scenario

    found = [(name, Source.read(name).values) for name in every_scenario()]
    rows = [(name, str(values["title"]), str(values.get("description", ""))) for name, values in found]
    if as_json:
        output.print_json({"scenarios": [dict(zip(("name", "title", "description"), r, strict=True)) for r in rows]})
    else:
        output.print_table(("Scenario", "Title"), [row[:2] for row in rows], left=2)


def show(scenario: ScenarioName, seed: Seed = None, settings: Set = None, as_json: Json = False) -> None:
    """Draw the board and its spawn areas, and print every setting and whose it is."""
    from rogueboard.cli import output
    from rogueboard.renderers.terminal import TerminalRenderer
    from rogueboard.scenarios import loading
    from rogueboard.scenarios.game import Game
    from rogueboard.scenarios.toml_text import toml_value

    loaded = loading.load(scenario, read_settings(settings), interpreted=True)
    listing = [(".".join(key), value, loaded.source.standing(key)) for key, value in loaded.listing()]
    game = loading.start(loaded, seed or 0)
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
    lines = [(f"{key} = {toml_value(value)}", standing) for key, value, standing in listing]
    screen.say("\n".join(f"{line:<44}  # {standing}" for line, standing in lines))


def _spawn_areas(scenario: "Scenario") -> tuple[dict[tuple[int, int], str], list[str]]:
    """A mark for each tile, where the smallest area over it wins, and a line for each spawn."""
    from rogueboard.systems.enemies.areas import spawn_areas

    marks: dict[str, str] = {}
    legend, areas = [], spawn_areas(scenario.plan, scenario.settings, _MOST_AREAS)
    for table, (where, _) in zip(scenario.resolved["spawn"], areas, strict=False):
        mark = marks.setdefault(where, f"*{chr(ord('a') + len(marks))}")
        when = f"after move {table['turn']}" if table["turn"] else "at the start"
        legend.append(f"{mark}  {table['count']:,} × {table['enemy']} in {where}, {when}")
    largest_first = sorted(areas, key=lambda area: -len(area[1]))
    return {cell: marks[where] for where, cells in largest_first for cell in cells}, legend


@study
def check(
    asking: Asking,
    file: Annotated[str, typer.Argument(metavar="FILE", help="A TOML file, or a built-in name.")],
    expect: Annotated[bool, typer.Option("--expect", help="Also play games to test its [[expect]] tables.")] = False,
    games: Annotated[int | None, typer.Option(metavar="N", help="The most for each [[expect]] table.")] = None,
) -> None:
    """Say whether a scenario can be played, and if not, why. The answer holds for every seed.

    With --expect, the exit status is 0 if every expectation passes, 1 if any fails, and 3 if any is still undecided.
    """
    if expect:
        raise typer.Exit(STATUSES[asking.ask("expect", file, games=games).verdict])
    from rogueboard.cli import output
    from rogueboard.scenarios import misspellings
    from rogueboard.scenarios.campaign.itinerary import Itinerary
    from rogueboard.scenarios.errors import ScenarioError
    from rogueboard.scenarios.loading import checked_any
    from rogueboard.scenarios.mods import shelf
    from rogueboard.scenarios.sources import Source

    if asking.resume or any(option is not None for option in (games, asking.workers, asking.cluster, asking.out)):
        raise ScenarioError("check plays no games unless you add --expect")
    source = Source.read(file, settings := read_settings(asking.settings), shelf.CHOSEN)
    scenario = checked_any(source)
    if scenario.settings.expect:
        from rogueboard.lab.expectations import lineups
        from rogueboard.lab.study import Subject

        list(lineups(Subject(file, settings)))  # A table's own bot and settings must work too.
    if isinstance(scenario, Itinerary):
        for difficulty in scenario.settings.difficulty:
            scenario.usual_stages(difficulty)
    (facts, sizes), doubts = _measure(scenario), scenario.doubts()
    doubts += [f"{found.key}: {found.problem}" for found in misspellings.find(source)]
    if asking.as_json:
        output.print_json({"scenario": scenario.name, "ok": True, **facts, "warnings": doubts})
        return
    for doubt in doubts:
        output.warn(f"{scenario.name}: {doubt}")
    output.say(f"{scenario.name} is ready to play: {sizes}.")


def _measure(scenario: "AnyScenario") -> tuple[dict[str, int], str]:
    """Its size, as figures and in words."""
    from rogueboard.scenarios.arena.scenario import Arena
    from rogueboard.scenarios.campaign.itinerary import Itinerary
    from rogueboard.scenarios.narrator import counted
    from rogueboard.scenarios.souls.scenario import Course

    if isinstance(scenario, Itinerary):
        settings = scenario.settings
        stages, worlds, levels = len(scenario.route), len(settings.campaign.worlds), len(settings.difficulty)
        sizes = f"{counted(stages, 'stage')} in {counted(worlds, 'world')}"
        sizes += f", {counted(levels, 'difficulty', 'difficulties')}"
        return {"stages": stages, "worlds": worlds, "difficulties": levels}, sizes
    if isinstance(scenario, Arena):
        moves, kind = len(scenario.settings.move), "a run" if isinstance(scenario, Course) else "a fight"
        return {"moves": moves}, f"{kind} in the arena, {counted(moves, 'move')}"
    plan, board = scenario.plan, scenario.plan.geometry
    enemies = sum(table["count"] for table in scenario.resolved.get("spawn", ()))
    sizes = f"{board.width}×{board.height}, {counted(plan.pieces, 'piece')}"
    if boss := scenario.stage.boss:
        sizes += f", {counted(len(boss.cheats), 'cheat')}"
    if plan.spells:
        sizes += f", {counted(len(plan.characters), 'character')}, {counted(len(plan.spells), 'ability', 'abilities')}"
    if enemies:
        sizes += f", {counted(enemies, 'enemy', 'enemies')}"
    if scenario.resolved.get("duel", {}).get("captures"):
        sizes += ", duels"
    if champions := scenario.stage.champions:
        sizes += f", {counted(len(champions), 'champion')}"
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
    from rogueboard.scenarios import loading, misspellings, shell, template
    from rogueboard.scenarios.mods import shelf
    from rogueboard.scenarios.sources import Source

    source = Source.read(parent, read_settings(settings), shelf.CHOSEN)
    scenario = loading.checked_any(source)
    template.write(scenario, file, file.stem[:80], source=source, force=force)
    for complaint in misspellings.find(source):
        output.warn(str(complaint))
    if as_json:
        output.print_json({"file": str(file), "extends": source.name})
    else:
        arguments = " ".join(map(shell.quote, [file, *template.options_to_play(scenario)]))
        output.say(f"Wrote {file}. Try: rogueboard play {arguments} --watch")
