"""Warns of a board's settings that are allowed, but probably do not do what their author meant."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, cast

from rogueboard.scenarios.config.resolve import built_in_roster
from rogueboard.scenarios.config.scenario_base import BOSS, flatten
from rogueboard.systems.audit.reachability import reachability_warnings
from rogueboard.systems.board.components import PIECES
from rogueboard.systems.board.geometry import tile_xy
from rogueboard.systems.board.settings import did_you_mean
from rogueboard.systems.cheats.install import cheat_warnings
from rogueboard.systems.cheats.settings import CheatSettings
from rogueboard.systems.duel.settings import DUEL_KEYS, DuelSettings
from rogueboard.systems.enemies.behaviours import BEHAVIOURS
from rogueboard.systems.goals.install import goal_warnings
from rogueboard.systems.souls.settings import SOULS_KEYS
from rogueboard.systems.spells.install import characters_in_play
from rogueboard.systems.spells.owners.lint import target_warnings
from rogueboard.systems.spells.owners.listing import AllSettings, list_owners
from rogueboard.systems.spells.settings import CHARACTER_KEYS
from rogueboard.systems.spells.validate import ability_warnings
from rogueboard.systems.terrain.components import DEADLY
from rogueboard.systems.terrain.install import tiles_with

if TYPE_CHECKING:
    from rogueboard.scenarios.board.scenario import BoardScenario

_WHOLE_ABILITY = "trigger", "effects"  # A table with both is meant as a new ability.
_WHY_UNUSED = {"chess": "on enemies", "cheats": "while no cheat is enabled", "goal": "while it is the usual one"}
_WHY_UNUSED |= dict.fromkeys([*CHARACTER_KEYS, "ability"], "without spells") | dict.fromkeys(
    SOULS_KEYS, "without a champion"
)
_WHY_UNUSED |= dict.fromkeys(DUEL_KEYS, "without duel.captures = true")


def board_warnings(scenario: "BoardScenario") -> Iterator[str]:
    """Yield each warning about the scenario, beginning with the key that it concerns."""
    builder, source, enemies = scenario.builder, scenario.source, scenario.resolved.get("enemy", {})
    for key in scenario.unused_overrides():
        written = [value for at, value in flatten((key,), source.values[key]) if source.provenance(at) == "overridden"]
        if any(value not in (False, "none") for value in written):
            yield f"{key}: this has no effect {_WHY_UNUSED.get(key, 'without enemies')}"
    if builder.duels and not builder.has_opponent and not any(table.get("fighter") for table in enemies.values()):
        yield "duel.captures: only an enemy whose type names a fighter will duel"
    yield from _fighter_warnings(scenario)
    yield from _cheat_warnings(scenario)
    if "ability" in scenario.resolved:
        yield from _spell_warnings(scenario)
    yield from _enemy_warnings(scenario)
    yield from _terrain_warnings(scenario)
    yield from goal_warnings(builder)
    yield from reachability_warnings(builder, scenario.resolved)


def _fighter_warnings(scenario: "BoardScenario") -> Iterator[str]:
    """Yield a warning for each unknown fighter, which only a board with duels would refuse."""
    known = dict.fromkeys([*PIECES, *cast(DuelSettings, scenario.settings).fighter])
    for group in "piece", "enemy":
        for name, table in scenario.resolved.get(group, {}).items():
            if (fighter := table.get("fighter")) and fighter not in known:
                yield f"{group}.{name}.fighter: there is no fighter called {fighter!r}; {did_you_mean(fighter, known)}"


def _cheat_warnings(scenario: "BoardScenario") -> Iterator[str]:
    """Yield warnings about the boss's level and its cheats."""
    builder, black = scenario.builder, scenario.seats.get("black")
    if builder.boss and black != BOSS and scenario.source.provenance(("boss", "level")) == "overridden":
        yield f"boss.level: this has no effect, since {black} plays Black"
    yield from cheat_warnings(builder, cast(CheatSettings, scenario.settings))


def _spell_warnings(scenario: "BoardScenario") -> Iterator[str]:
    """Yield warnings about abilities that are unused or ineffective, and characters that never play."""
    settings, origin = cast(AllSettings, scenario.settings), scenario.source.origin
    owners = list_owners(settings)
    for key, ability in settings.ability.items():
        roles = {owner.role for owner in owners if key in owner.abilities}
        if not roles and origin(("ability", key, "effects")):
            tables = "a [character.NAME], [piece.NAME], [enemy.NAME] or [terrain.NAME], or to [relics]"
            yield f"ability.{key}: nobody has it; add it to the abilities of {tables}"
        is_written = all(scenario.source.provenance(("ability", key, it)) == "overridden" for it in _WHOLE_ABILITY)
        if is_written and roles - {"character"} and key in built_in_roster()["ability"]:
            yield f"ability.{key}: a built-in character's ability has that name, and lends this one its keys; rename it"
        yield from (f"ability.{key}.{name}: {warning}" for name, warning in ability_warnings(ability, roles))
    yield from target_warnings(settings)
    for key in settings.character if scenario.builder.characters else ():
        if key not in characters_in_play(settings) and origin(("character", key, "piece")):
            yield f"character.{key}: it never plays; put it in [characters], or in spells.pool for a draft"


def _terrain_warnings(scenario: "BoardScenario") -> Iterator[str]:
    """Yield warnings about terrain that lies nowhere, and waves that would die as they arrive."""
    builder = scenario.builder
    for name, tiles in builder.opening.terrain.items():
        if not tiles.any() and scenario.source.is_overridden_within("terrain", name):
            yield f"terrain.{name}: it lies on no tile; draw its symbol in board.layout, or give it a zone"
    deadly = tiles_with(builder, DEADLY)
    for number, table in enumerate(scenario.resolved.get("spawn", []), 1):
        if table["count"] and "tile" in table:
            (x, y), (width, height) = tile_xy(table["tile"]), scenario.resolved["enemy"][table["enemy"]]["size"]
            if deadly[y : y + height, x : x + width].any():
                yield f"spawn.{number}.tile: the {table['enemy']} arrives on deadly terrain, and dies at once"


def _enemy_warnings(scenario: "BoardScenario") -> Iterator[str]:
    """Yield warnings about unused enemy types, their behaviours, and waves that come too late."""
    settings, unused, last_turn = scenario.resolved, scenario.unused_enemies, scenario.builder.max_turns
    for name, table in settings.get("enemy", {}).items():
        written = {key for key in table if scenario.source.provenance(("enemy", name, key)) == "overridden"}
        if written and name in unused:
            yield f"enemy.{name}: no [[spawn]] uses this type"
        for behaviour in BEHAVIOURS:
            yield from (f"enemy.{name}.{key}: {warning}" for key, warning in behaviour.warnings(table, written))
    for number, table in enumerate(settings.get("spawn", []), 1):
        if table["count"] and last_turn and table["turn"] >= last_turn:
            yield f"spawn.{number}.turn: time runs out before this wave can be fought"
