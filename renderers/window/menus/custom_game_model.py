"""The model behind the Custom game screen: a board, the player's changes to it, and whether they can be played."""

import re
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from rogueboard.scenarios.app import user_data
from rogueboard.scenarios.board.duel_defaults import default_enemy_fighters
from rogueboard.scenarios.board.extract_cheats import read_boss
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config import scaffold
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import RogueboardError
from rogueboard.scenarios.text.messages import CHEAT_TITLES
from rogueboard.systems.cheats.settings import CheatSettings, CheatsTable

Value = bool | int | str

SPELLS, DUELS, ENEMIES, COUNT = "spells.enabled", "duel.captures", "enemies.enabled", "enemies.count"
CHEATS = {f"cheats.{key}.enabled": key for key in (f.alias or name for name, f in CheatsTable.model_fields.items())}

_DEFAULT_ENEMY_COUNT, _MAX_TITLE, _MAX_NAMED = 3, 80, 3
_NAMES = {SPELLS: "spells", DUELS: "duels", ENEMIES: "enemies"} | {k: v.replace("-", " ") for k, v in CHEATS.items()}


@dataclass(frozen=True)
class CustomGame:
    """A scenario's name, and the options that the player has chosen for it."""

    name: str
    chosen: dict[str, Value] = field(default_factory=dict)  # By the keys that `--set` takes

    def set(self, key: str, value: Value) -> "CustomGame":
        """Return a copy with one option changed."""
        return replace(self, chosen=self.chosen | {key: value})

    def check(self) -> "CustomGameCheck":
        """Load the scenario with the chosen options, and return the result. Nothing is compiled."""
        try:
            base = BoardScenario.load(self.name)
        except RogueboardError as error:
            return CustomGameCheck(self, str(error))
        defaults = _switches(base)
        chosen = {key: value for key, value in self.chosen.items() if defaults.get(key) != value}
        try:
            scenario, changes = self._load(base, chosen)
        except RogueboardError as error:
            message = f"{self._first_refused_switch(base, chosen)}: {_player_message(error)}."
            return CustomGameCheck(self, message, None, {}, defaults | _seats(base), *_available_options(base))
        message = " ".join([scenario.first_goal, *(f"Note: {warning}." for warning in scenario.warnings()[:1])])
        return CustomGameCheck(
            self, message, scenario, changes, defaults | _seats(scenario), *_available_options(scenario)
        )

    def _load(self, base: BoardScenario, chosen: dict[str, Value]) -> tuple[BoardScenario, dict[str, Any]]:
        """Return the scenario with the chosen options, and all the settings that they change.

        Raises RogueboardError.
        """
        changes: dict[str, Any] = {key: value for key, value in chosen.items() if key != COUNT}
        now = _switches(base) | changes
        if changes.get(ENEMIES):
            changes[COUNT] = chosen.get(COUNT, _DEFAULT_ENEMY_COUNT)
        if changes and now[ENEMIES] and (base.stage.boss or any(now[key] for key in CHEATS)):
            changes["allow_enemies_with_boss"] = True  # The player has asked for both.
        changes |= _new_heading(base.stage.title, changes)
        scenario = BoardScenario.load(self.name, changes)
        if now[DUELS] and {DUELS, ENEMIES} & changes.keys() and (fighters := default_enemy_fighters(scenario)):
            changes |= fighters
            scenario = BoardScenario.load(self.name, changes)
        return scenario, changes

    def _first_refused_switch(self, base: BoardScenario, chosen: dict[str, Value]) -> str:
        """Return a phrase that names the first switch to be refused, applying them in the order chosen."""
        applied = {key: value for key, value in chosen.items() if key == COUNT}
        for key in (key for key in chosen if key in _NAMES):
            applied[key] = chosen[key]
            try:
                self._load(base, applied)
            except RogueboardError:
                label = CHEAT_TITLES[CHEATS[key]] if key in CHEATS else _NAMES[key].title()
                return f"“{label}” cannot be {'on' if chosen[key] else 'off'} here"
        return "This cannot be played"


@dataclass(frozen=True)
class CustomGameCheck:
    """The result of checking a custom game. If `scenario` is None, `message` says why it cannot be played."""

    custom_game: CustomGame
    message: str
    scenario: BoardScenario | None = None
    changes: dict[str, Any] = field(default_factory=dict)
    defaults: dict[str, Value] = field(
        default_factory=lambda: dict.fromkeys(_NAMES, False) | {COUNT: _DEFAULT_ENEMY_COUNT}
    )
    players: dict[str, list[str]] = field(default_factory=dict)  # Who may take each side
    cheats: dict[str, str] = field(default_factory=dict)  # The rule of each

    def value(self, custom_game: CustomGame, key: str) -> Value:
        """Return an option's value in `custom_game`, or its default on this board."""
        return custom_game.chosen.get(key, self.defaults[key])

    def save(self) -> Path:
        """Write the game as a new scenario file in the player's folder, and return its path."""
        assert self.scenario
        title = str(self.changes.get("title") or f"{self.scenario.stage.title}, custom"[:_MAX_TITLE])
        path = user_data.scenario_path(title)
        named = ScenarioSource.read(self.custom_game.name, self.changes | {"title": title})
        scaffold.write_changes(named, path, "A custom game. `rogueboard show` lists every key that may be set here.")
        return path


def _player_message(error: RogueboardError) -> str:
    """Return an error's reason without the file, the key and the advice, which are meant for designers."""
    reason = re.sub(r"^[\w.-]+: |; try \w+ = .*", "", str(error).partition(": ")[2])
    if crowded := re.match(r"packing found room for only (\S+) of (\S+)", reason):
        room, wanted = crowded.groups()
        return "it leaves the enemies no room" if room == "0" else f"only {room} of the {wanted} enemies would fit"
    return reason


def _new_heading(title: str, changes: dict[str, Value]) -> dict[str, Value]:
    """Return a title and a description that say which rules were switched on or off, if any were."""
    on, off = ([name for key, name in _NAMES.items() if changes.get(key) is state] for state in (True, False))
    message = ", ".join(f"{word} {', '.join(names)}" for word, names in (("with", on), ("without", off)) if names)
    short = f"{title} {message}" if len(on + off) <= _MAX_NAMED else f"{title}, custom"
    return {"title": short[:_MAX_TITLE], "description": f"A custom game: {title}, {message}."} if message else {}


def _switches(scenario: BoardScenario) -> dict[str, Value]:
    """Return the state of each switch in a scenario."""
    stage = scenario.stage
    cheats = {cheat.key for cheat in stage.boss.cheats} if stage.boss else set()
    found: dict[str, Value] = {SPELLS: bool(stage.characters), DUELS: stage.duels, ENEMIES: bool(stage.enemies)}
    return found | {COUNT: _DEFAULT_ENEMY_COUNT} | {key: cheat in cheats for key, cheat in CHEATS.items()}


def _seats(scenario: BoardScenario) -> dict[str, Value]:
    """Return each side's player, by its `--set` key."""
    return {f"players.{side}": player for side, player in scenario.seats.items()}


def _available_options(scenario: BoardScenario) -> tuple[dict[str, list[str]], dict[str, str]]:
    """Return the players that may take each side, and the rules text of each cheat."""
    boss = scenario.stage.boss
    rules = _default_cheat_rules() | {cheat.key: cheat.rule for cheat in (boss.cheats if boss else ())}
    return {side: [HUMAN, *scenario.bots_for(side)] for side in scenario.seats}, rules


@cache
def _default_cheat_rules() -> dict[str, str]:
    """Return each cheat's rules text at its default settings, by the cheat's key."""
    settings = CheatSettings.model_validate({"cheats": {key: {} for key in CHEATS.values()}})
    boss = read_boss(settings.model_dump(by_alias=True, exclude_none=True))
    return {cheat.key: cheat.rule for cheat in (boss.cheats if boss else ())}
