"""A custom game: a board, what has been changed about it, and whether that can be played."""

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
    name: str
    chosen: dict[str, Value] = field(default_factory=dict)  # By the keys that `--set` takes

    def set(self, key: str, value: Value) -> "CustomGame":
        return replace(self, chosen=self.chosen | {key: value})

    def check(self) -> "CustomGameCheck":
        """It compiles nothing."""
        try:
            plain = BoardScenario.load(self.name)
        except RogueboardError as error:
            return CustomGameCheck(self, str(error))
        usual = _switches(plain)
        chosen = {key: value for key, value in self.chosen.items() if usual.get(key) != value}
        try:
            scenario, changes = self._load(plain, chosen)
        except RogueboardError as error:
            words = f"{self._culprit(plain, chosen)}: {_player_message(error)}."
            return CustomGameCheck(self, words, None, {}, usual | _seats(plain), *_available_options(plain))
        words = " ".join([scenario.first_goal, *(f"Note: {doubt}." for doubt in scenario.warnings()[:1])])
        return CustomGameCheck(self, words, scenario, changes, usual | _seats(scenario), *_available_options(scenario))

    def _load(self, plain: BoardScenario, chosen: dict[str, Value]) -> tuple[BoardScenario, dict[str, Any]]:
        """With all the changes that the choices come to. Raises RogueboardError."""
        changes: dict[str, Any] = {key: value for key, value in chosen.items() if key != COUNT}
        now = _switches(plain) | changes
        if changes.get(ENEMIES):
            changes[COUNT] = chosen.get(COUNT, _DEFAULT_ENEMY_COUNT)
        if changes and now[ENEMIES] and (plain.stage.boss or any(now[key] for key in CHEATS)):
            changes["allow_enemies_with_boss"] = True  # Switching both on says as much.
        changes |= _heading(plain.stage.title, changes)
        scenario = BoardScenario.load(self.name, changes)
        if now[DUELS] and {DUELS, ENEMIES} & changes.keys() and (fighters := default_enemy_fighters(scenario)):
            changes |= fighters
            scenario = BoardScenario.load(self.name, changes)
        return scenario, changes

    def _culprit(self, plain: BoardScenario, chosen: dict[str, Value]) -> str:
        """Names the first switch that is refused, if they are thrown in the order in which they were chosen."""
        thrown = {key: value for key, value in chosen.items() if key == COUNT}
        for key in (key for key in chosen if key in _NAMES):
            thrown[key] = chosen[key]
            try:
                self._load(plain, thrown)
            except RogueboardError:
                label = CHEAT_TITLES[CHEATS[key]] if key in CHEATS else _NAMES[key].title()
                return f"“{label}” cannot be {'on' if chosen[key] else 'off'} here"
        return "This cannot be played"


@dataclass(frozen=True)
class CustomGameCheck:
    """Without a `scenario`, the `words` say why the recipe is refused."""

    recipe: CustomGame
    words: str
    scenario: BoardScenario | None = None
    changes: dict[str, Any] = field(default_factory=dict)
    usual: dict[str, Value] = field(
        default_factory=lambda: dict.fromkeys(_NAMES, False) | {COUNT: _DEFAULT_ENEMY_COUNT}
    )
    players: dict[str, list[str]] = field(default_factory=dict)  # Who may take each side
    cheats: dict[str, str] = field(default_factory=dict)  # The rule of each

    def value(self, recipe: CustomGame, key: str) -> Value:
        return recipe.chosen.get(key, self.usual[key])

    def save(self) -> Path:
        """As a new file in the player's folder."""
        assert self.scenario
        title = str(self.changes.get("title") or f"{self.scenario.stage.title}, custom"[:_MAX_TITLE])
        path, named = (
            user_data.scenario_path(title),
            ScenarioSource.read(self.recipe.name, self.changes | {"title": title}),
        )
        scaffold.write_changes(named, path, "A custom game. `rogueboard show` lists every key that may be set here.")
        return path


def _player_message(error: RogueboardError) -> str:
    """The file, the key, the spawn area and any advice on what to write mean nothing to a player."""
    reason = re.sub(r"^[\w.-]+: |; try \w+ = .*", "", str(error).partition(": ")[2])
    if crowded := re.match(r"packing found room for only (\S+) of (\S+)", reason):
        room, wanted = crowded.groups()
        return "it leaves the enemies no room" if room == "0" else f"only {room} of the {wanted} enemies would fit"
    return reason


def _heading(title: str, changes: dict[str, Value]) -> dict[str, Value]:
    """The board's own title and description may no longer be true."""
    on, off = ([name for key, name in _NAMES.items() if changes.get(key) is state] for state in (True, False))
    words = ", ".join([f"with {', '.join(on)}"] * bool(on) + [f"without {', '.join(off)}"] * bool(off))
    short = f"{title} {words}" if len(on + off) <= _MAX_NAMED else f"{title}, custom"
    return {"title": short[:_MAX_TITLE], "description": f"A custom game: {title}, {words}."} if words else {}


def _switches(scenario: BoardScenario) -> dict[str, Value]:
    stage = scenario.stage
    cheats = {cheat.key for cheat in stage.boss.cheats} if stage.boss else set()
    found: dict[str, Value] = {SPELLS: bool(stage.characters), DUELS: stage.duels, ENEMIES: bool(stage.enemies)}
    return found | {COUNT: _DEFAULT_ENEMY_COUNT} | {key: cheat in cheats for key, cheat in CHEATS.items()}


def _seats(scenario: BoardScenario) -> dict[str, Value]:
    return {f"players.{side}": player for side, player in scenario.seats.items()}


def _available_options(scenario: BoardScenario) -> tuple[dict[str, list[str]], dict[str, str]]:
    boss = scenario.stage.boss
    rules = _default_cheat_rules() | {cheat.key: cheat.rule for cheat in (boss.cheats if boss else ())}
    return {side: [HUMAN, *scenario.bots_for(side)] for side in scenario.seats}, rules


@cache
def _default_cheat_rules() -> dict[str, str]:
    settings = CheatSettings.model_validate({"cheats": {key: {} for key in CHEATS.values()}})
    boss = read_boss(settings.model_dump(by_alias=True, exclude_none=True))
    return {cheat.key: cheat.rule for cheat in (boss.cheats if boss else ())}
