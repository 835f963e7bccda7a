"""Reads a boss's name, cheats and taunts from a scenario's settings."""

from collections.abc import Mapping
from typing import Any

from rogueboard.scenarios.view import Ability, Boss, Cheat, SecondPhase
from rogueboard.systems.cheats import CHEATS
from rogueboard.systems.cheats.own import cheat_title


def read_boss(settings: dict[str, Any], abilities: Mapping[str, Ability] = {}) -> Boss | None:
    """Return what a player may know of the scenario's boss, if it has one. `abilities` are the cards of his own."""
    if "boss" not in settings:
        return None
    boss, tables = settings["boss"], settings["cheats"]
    enabled = [cheat for cheat in CHEATS if cheat.key in tables and tables[cheat.key]["enabled"]]
    cheats = tuple(Cheat(cheat.key, cheat.title, cheat.describe(tables[cheat.key])) for cheat in enabled)
    own = {
        name: abilities[table["ability"]] for name, table in tables.items() if "ability" in table and table["enabled"]
    }
    cheats += tuple(
        Cheat(name, cheat_title(ability.title), f"{ability.rule} {ability.price}".strip())
        for name, ability in own.items()
    )
    taunts = {moment: tuple(lines) for moment, lines in boss["taunts"].items()}
    moods = {mood: boss[key] for mood in ("gloating", "beaten") if (key := f"portrait_{mood}") in boss}
    return Boss(
        boss["name"],
        boss["portrait"],
        cheats,
        taunts,
        blast_radius=tables.get("enchant", {}).get("radius", 0),
        moods=moods,
        second_phase=SecondPhase(**boss.get("second_phase", {})),
        **{key: boss.get(key, "") for key in ("title", "summary", "colour", "entrance", "defeat")},
    )
