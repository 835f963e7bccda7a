"""The parts of a scenario from which levels are generated: its enemy types, its terrain and its own pieces."""

import string
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.board.components import PIECE_LETTERS
from rogueboard.systems.board.settings import as_list
from rogueboard.systems.terrain.components import HAZARD
from rogueboard.systems.terrain.install import tiles_with

Table = dict[str, Any]

_KEPT_KEYS = "theme", "scenery", "music", "rules", "piece", "relic", "relics", "bots", "mods"  # They hold anywhere.
_SPARE_SYMBOLS = f"%&*+@$:;{string.digits}!?<>()[]{{}}|/_-,`'"


@dataclass(frozen=True)
class EnemyKind:
    """What the generator needs to know of an enemy type. `name` is its key, and `title` what players call it."""

    name: str
    title: str
    hp: int
    size: tuple[int, int]
    is_armed: bool  # Whether its own strike kills
    stays_back: bool

    @property
    def is_large(self) -> bool:
        """Whether it covers more than one tile."""
        return self.size != (1, 1)


@dataclass(frozen=True)
class Palette:
    """What a level may be made from.

    `obstacles` are the symbols of the terrain that a path must go round, and `grounds` those of the rest. `own_pieces`
    are the letters of the scenario's own kinds in White's army. `tables` has the settings, as their author wrote them.
    """

    name: str
    enemies: tuple[EnemyKind, ...]
    obstacles: str
    grounds: str
    own_pieces: str
    tables: Table

    @classmethod
    def of(cls, scenario: BoardScenario) -> "Palette":
        """Return the enemy types that the scenario spawns, and all its terrain. Raises ScenarioError if it has none."""
        resolved, builder = scenario.resolved, scenario.builder
        spawned = dict.fromkeys(table["enemy"] for table in resolved.get("spawn", []) if table["count"])
        if not spawned:
            advice = "give --from a level with some, such as enemies/bestiary"
            raise ScenarioError(f"{scenario.name}: it spawns no enemies to make a level from; {advice}")
        values = scenario.source.values
        tables = deepcopy({key: values[key] for key in (*_KEPT_KEYS, "enemy", "terrain", "ability") if key in values})
        for table in tables.get("enemy", {}).values():
            table.pop("spawn", None)  # It names tiles of the scenario's own board.
        if "relics" in tables:
            tables["relics"] = {side: relics for side, relics in tables["relics"].items() if side == "white"}
        held = [relic.key for relic in scenario.stage.relics if relic.side == "white"] if "relic" in tables else []
        tables["relic"] = {key: tables["relic"][key] for key in held}
        _give_symbols(tables.get("terrain", {}))
        obstacles = grounds = ""
        hazards = tiles_with(builder, HAZARD)
        for name, table in tables.get("terrain", {}).items():
            tiles = builder.opening.terrain[name]
            may_hurt = table.get("abilities") and (hazards[tiles].any() or not tiles.any())
            if table.get("deadly") or table.get("blocks") or may_hurt:
                obstacles += table["symbol"]
            else:
                grounds += table["symbol"]
        own = [letter for letter in builder.opening.letters if letter not in PIECE_LETTERS]
        own_pieces = "".join(letter for letter in own if builder.opening.find(letter))
        enemies = tuple(enemy_kind(name, resolved["enemy"][name]) for name in spawned)
        return cls(scenario.name, enemies, obstacles, grounds, own_pieces, tables)

    def tables_for(self, enemies: Iterable[str], layout: str) -> Table:
        """Return the settings that a level with those enemy types and that layout needs, and no others."""
        kept = {key: self.tables[key] for key in _KEPT_KEYS if self.tables.get(key)}
        terrain = {name: table for name, table in self.tables.get("terrain", {}).items() if table["symbol"] in layout}
        used: dict[str, Table] = {"terrain": terrain, "enemy": {}, "ability": {}}
        wanted = [("enemy", name) for name in enemies]
        for owner in *terrain.values(), *kept.get("piece", {}).values(), *kept.get("relic", {}).values():
            wanted += _named_by(owner)
        wanted += _named_by({"abilities": kept.get("relics", {}).get("white", [])})
        for group, name in wanted:  # The list grows, since an ability may summon another type.
            for key, table in self.tables.get(group, {}).items():
                if key.casefold() == name.strip().casefold() and key not in used[group]:
                    used[group][key] = table
                    wanted += _named_by(table)
        return deepcopy(kept | {group: tables for group, tables in used.items() if tables})


def enemy_kind(name: str, table: Table) -> EnemyKind:
    """Return the facts about an enemy type, from its resolved table."""
    is_armed = table["attack"] != "none" and not table.get("push")
    stays_back = table["ai"] != "chase" or table["attack"] == "ranged"
    width, height = table["size"]
    return EnemyKind(name, table.get("name") or name, table["hp"], (width, height), is_armed, stays_back)


def _give_symbols(terrain: dict[str, Table]) -> None:
    """Take each terrain off the zones of its own board, and give it a symbol if it has none."""
    taken = {table.get("symbol") for table in terrain.values()}
    spare = (symbol for symbol in _SPARE_SYMBOLS if symbol not in taken)
    for table in terrain.values():
        table.pop("zone", None)
        table["symbol"] = table.get("symbol") or next(spare)


def _named_by(table: Table) -> list[tuple[str, str]]:
    """Return the group and the name of each ability that the table has, and each enemy that its effects summon."""
    effects = [effect for effect in as_list(table.get("effects", [])) if isinstance(effect, dict)]
    summoned = [("enemy", effect["enemy"]) for effect in effects if "enemy" in effect]
    return [*(("ability", name) for name in as_list(table.get("abilities", []))), *summoned]
