"""The parts of `show` and `check` that depend on the kind of game."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from rogueboard.renderers.terminal.renderer import TerminalRenderer
from rogueboard.scenarios import modes
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.campaign.scenario import CampaignScenario
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.systems.board.wording import pluralize
from rogueboard.systems.enemies.spawn_areas import list_spawn_areas

_MAX_AREAS = 26  # One for each letter

Size = tuple[dict[str, int], str]  # A scenario's size, as figures and in words


class Details(NamedTuple):
    """`show` prints a new session. `check` checks whatever loading a scenario did not, and returns its size."""

    show: Callable[[TerminalRenderer, Any], None]
    check: Callable[[Any], Size]


def _show_text(screen: TerminalRenderer, session: modes.AnySession) -> None:
    """Print the scenario's title and description, and the session as text."""
    settings = session.scenario.settings
    screen.say(settings.title, "bold")
    screen.say(f"{settings.description}\n\n{session}\n")


def _show_board(screen: TerminalRenderer, game: Game) -> None:
    """Print the scenario's introduction and its opening position, with the spawn areas marked."""
    screen.introduce(game.scene())
    zones, legend = _spawn_areas(game.scenario) if game.scenario.stage.enemies else ({}, [])
    screen.say(f"\nThe opening of seed {game.seed}. Spawn areas are marked *a, *b and so on." if legend else "")
    screen.board(game.scene(), zones)
    screen.say("\n".join([*legend, ""]))


def _spawn_areas(scenario: BoardScenario) -> tuple[dict[tuple[int, int], str], list[str]]:
    """Return a mark for each tile, which is that of the smallest area over it, and a line for each spawn."""
    marks: dict[str, str] = {}
    legend, areas = [], list_spawn_areas(scenario.builder, scenario.settings, _MAX_AREAS)
    for table, (where, _) in zip(scenario.resolved["spawn"], areas, strict=False):
        mark = marks.setdefault(where, f"*{chr(ord('a') + len(marks))}")
        when = f"after move {table['turn']}" if table["turn"] else "at the start"
        legend.append(f"{mark}  {table['count']:,} × {table['enemy']} in {where}, {when}")
    largest_first = sorted(areas, key=lambda area: -len(area[1]))
    return {cell: marks[where] for where, cells in largest_first for cell in cells}, legend


def _board_size(scenario: BoardScenario) -> Size:
    """Return a board scenario's sizes, as data and as a line of text."""
    builder, board = scenario.builder, scenario.builder.geometry
    enemies = sum(table["count"] for table in scenario.resolved.get("spawn", ()))
    sizes = [f"{board.width}×{board.height}", pluralize(builder.pieces, "piece")]
    if boss := scenario.stage.boss:
        sizes.append(pluralize(len(boss.cheats), "cheat"))
    if builder.characters:
        sizes.append(pluralize(len(builder.characters), "character"))
    if builder.spells:
        sizes.append(pluralize(len(builder.spells), "ability", "abilities"))
    if enemies:
        sizes.append(pluralize(enemies, "enemy", "enemies"))
    if scenario.resolved.get("duel", {}).get("captures"):
        sizes.append("duels")
    if champions := scenario.stage.champions:
        sizes.append(pluralize(len(champions), "champion"))
    return {"width": board.width, "height": board.height, "pieces": builder.pieces, "enemies": enemies}, ", ".join(
        sizes
    )


def _arena_size(what: str, scenario: DuelScenario) -> Size:
    """Return a duel scenario's number of moves, as data and as a line of text."""
    moves = len(scenario.settings.move)
    return {"moves": moves}, f"{what} in the arena, {pluralize(moves, 'move')}"


def _check_campaign(scenario: CampaignScenario) -> Size:
    """Build each difficulty's stages to validate them, and return the campaign's sizes as data and as text."""
    settings = scenario.settings
    for difficulty in settings.difficulty:
        scenario.default_stages(difficulty)  # Raises ScenarioError if a stage cannot be played at that difficulty.
    stages, worlds, levels = len(scenario.route), len(settings.campaign.worlds), len(settings.difficulty)
    sizes = f"{pluralize(stages, 'stage')} in {pluralize(worlds, 'world')}"
    sizes += f", {pluralize(levels, 'difficulty', 'difficulties')}"
    return {"stages": stages, "worlds": worlds, "difficulties": levels}, sizes


def _check_rogue(scenario: RogueScenario) -> Size:
    """Build a sample of a run's boards to validate them, and return the run's sizes as data and as text."""
    scenario.sample_boards  # noqa: B018
    worlds = [scenario.table.world[key] for key in scenario.table.worlds]
    levels, bosses = sum(len(world.ratings) for world in worlds), sum(bool(world.boss) for world in worlds)
    relics, characters = sum(bool(relic.weight) for relic in scenario.relics.values()), len(scenario.recruits)
    sizes = (
        f"{pluralize(levels, 'level')} and {pluralize(bosses, 'boss', 'bosses')} in {pluralize(len(worlds), 'world')}"
    )
    sizes += f", {pluralize(characters, 'character')}, {pluralize(relics, 'relic')}"
    return {
        "worlds": len(worlds),
        "levels": levels,
        "bosses": bosses,
        "characters": characters,
        "relics": relics,
    }, sizes


DETAILS = {
    modes.BOARD.name: Details(_show_board, _board_size),
    modes.DUEL.name: Details(_show_text, partial(_arena_size, "a fight")),
    modes.RUN.name: Details(_show_text, partial(_arena_size, "a run")),
    modes.CAMPAIGN.name: Details(_show_text, _check_campaign),
    modes.ROGUE.name: Details(_show_text, _check_rogue),
}
