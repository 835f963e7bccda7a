"""Checks a run's worlds, ways and army, and fills in what they leave out. Raises SettingError."""

from collections.abc import Collection, Iterable, Mapping
from itertools import pairwise
from typing import Any

from rogueboard.scenarios.config.resolve import ScenarioSource, built_in_names
from rogueboard.scenarios.config.rogue_settings import RewardKeys, RogueBossTable, RogueTable, RogueWorldTable, WayTable
from rogueboard.scenarios.rogue.state import BOSS, KING
from rogueboard.systems.board.settings import SettingError, did_you_mean
from rogueboard.systems.spells.relic_settings import RelicTable
from rogueboard.systems.spells.settings import MAX_RELICS

_BOSS_RANKS = 4


def check_run(settings: Any, pieces: Collection[str], relics: Mapping[str, RelicTable]) -> None:
    """Check all of the [rogue] table, given the whole scenario's settings and its kinds of piece."""
    table: RogueTable = settings.rogue
    plain = [piece for piece in pieces if piece != KING]
    table.worlds = table.worlds or list(table.world)
    table.way = table.way or {"level": WayTable.model_validate({})}
    if not table.worlds:
        raise SettingError("rogue.world", "a run needs a [rogue.world.KEY] table, with its ratings and enemies")
    _check_names("rogue.worlds", table.worlds, table.world, "world", is_unique=True)
    _check_names("rogue.army", table.army, [*plain, *settings.character], "piece or character")
    _check_names("rogue.army", [key for key in table.army if key not in plain], settings.character, is_unique=True)
    _check_names("rogue.volunteers", table.volunteers, plain, "piece")
    _check_names("rogue.relics", table.relics, relics, "relic", is_unique=True)
    if len(table.army) >= table.room:
        raise SettingError("rogue.army", f"with the king that is {len(table.army) + 1}, and rogue.room is {table.room}")
    if len(table.relics) + table.gifts > MAX_RELICS:
        raise SettingError("rogue.gifts", f"with rogue.relics, that is more than the limit of {MAX_RELICS} relics")
    for key, character in settings.character.items():
        _check_names(f"character.{key}.piece", [character.piece], pieces, "piece")
    for key, relic in relics.items():
        _check_names(f"relic.{key}.needs", relic.needs, pieces, "piece")
        _check_names(f"relic.{key}.recruits", relic.recruits, plain, "piece")
    _check_threat(table, settings.enemy, plain)
    _check_ways(table, plain)
    for key in table.worlds:
        _check_world(key, table.world[key], settings, plain)


def _check_names(
    key: str, names: Iterable[str], known: Collection[str], what: str = "", is_unique: bool = False
) -> None:
    """Raise SettingError for a name that is not known, or that is repeated where each must be unique."""
    names = list(names)
    for name in names:
        if name not in known:
            advice = did_you_mean(name, known) if known else "the scenario defines none"
            raise SettingError(key, f"there is no {what} called {name[:40]!r}; {advice}")
        if is_unique and names.count(name) > 1:
            raise SettingError(key, f"{name} is listed twice")


def _check_threat(table: RogueTable, enemies: Collection[str], pieces: Collection[str]) -> None:
    """Check the costs and the budgets."""
    _check_names("rogue.threat.army", table.threat.army, pieces, "piece")
    _check_names("rogue.threat.enemy", table.threat.enemy, [name.lower() for name in enemies], "enemy type")
    if any(low >= high or least > most for (low, least), (high, most) in pairwise(table.threat.budget)):
        raise SettingError("rogue.threat.budget", "each pair needs a higher rating than the last, and no lower a cost")


def _check_ways(table: RogueTable, pieces: Collection[str]) -> None:
    """Check the ways, and fill in their titles."""
    if not any(way.weight for way in table.way.values()):
        raise SettingError("rogue.way", "every way has a weight of 0, so no level can be drawn")
    for key, way in table.way.items():
        if key == BOSS:
            raise SettingError(f"rogue.way.{key}", "that key stands for a world's boss; give the way another")
        way.title = way.title or _title_of(key)
        _check_rewards(f"rogue.way.{key}", way, pieces)


def _check_rewards(key: str, table: RewardKeys, pieces: Collection[str]) -> None:
    """Check the pieces that a way or a boss offers."""
    _check_names(f"{key}.pieces", (piece for group in table.pieces for piece in group), pieces, "piece")


def _check_world(name: str, world: RogueWorldTable, settings: Any, pieces: Collection[str]) -> None:
    """Check a world, and fill in its title."""
    key, world.title = f"rogue.world.{name}", world.title or _title_of(name)
    if not (world.ratings or world.boss):
        raise SettingError(f"{key}.ratings", "a world needs a level or a boss; give a rating, as in [800]")
    if world.ratings and not world.enemies:
        raise SettingError(f"{key}.enemies", 'its levels need an enemy type, as in ["grunt"]')
    world.enemies, world.terrain = (
        _as_written(world.enemies, settings.enemy),
        _as_written(world.terrain, settings.terrain),
    )
    _check_names(f"{key}.enemies", world.enemies, settings.enemy, "enemy type", is_unique=True)
    _check_names(f"{key}.terrain", world.terrain, settings.terrain, "terrain", is_unique=True)
    _check_names(f"{key}.recruits", world.recruits, settings.character, "character", is_unique=True)
    if world.boss:
        _check_boss(f"{key}.boss", world.boss)
        _check_rewards(f"{key}.boss", world.boss, pieces)


def _as_written(names: Iterable[str], tables: Iterable[str]) -> list[str]:
    """Return the names, which are in small letters, with any capitals that their tables have."""
    keys = {key.lower(): key for key in tables}
    return [keys.get(name, name) for name in names]


def _check_boss(key: str, boss: RogueBossTable) -> None:
    """Check a boss's armies. A built-in scenario's values replace its name, so that a save needs no library."""
    for name, army in ("army", boss.army), ("second_army", boss.second_army or boss.army):
        if army.count("/") >= _BOSS_RANKS or army != army.lower() or "k" not in army or " " in army:
            problem = 'give up to four ranks of black pieces from the top, with a king, like "1n2k3/3ppp2"'
            raise SettingError(f"{key}.{name}", problem)
    if isinstance(boss.scenario, str):
        bosses = [name for name in built_in_names() if name.startswith("bosses/") or name == "chess"]
        _check_names(f"{key}.scenario", [boss.scenario.strip().lower()], bosses, "built-in boss")
        boss.scenario = ScenarioSource.read(boss.scenario).values


def _title_of(key: str) -> str:
    """Return the title of a table that has none."""
    return key.replace("-", " ").title()[:40]
