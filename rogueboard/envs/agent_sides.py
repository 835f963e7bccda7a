"""Which scenarios agents can play, and which sides they take."""

from collections.abc import Mapping
from typing import Any

from rogueboard.scenarios import modes
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import OVERRIDE
from rogueboard.scenarios.config.scenario_base import BOSS, HUMAN
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.persist.files import StrPath
from rogueboard.scenarios.souls.scenario import RunScenario


def load_scenario(name: StrPath, settings: Mapping[str, Any] | None) -> BoardScenario | DuelScenario:
    scenario = modes.require_single_game(modes.load(name, settings))
    if isinstance(scenario, RunScenario):
        raise ScenarioError(f"{scenario.name}: a whole run is no environment; take one boss, such as souls/ash-knight")
    scenario.prepare_batch()
    return scenario


def all_agent_sides(scenario: BoardScenario | DuelScenario) -> list[str]:
    return _require_sides(
        scenario,
        [
            side
            for side, player in scenario.seats.items()
            if player == HUMAN or (player != BOSS and scenario.source.origin(("players", side)) != OVERRIDE)
        ],
    )


def human_sides(scenario: BoardScenario | DuelScenario) -> list[str]:
    return _require_sides(scenario, [side for side, player in scenario.seats.items() if player == HUMAN])


def single_agent_side(scenario: BoardScenario | DuelScenario, side: str | None) -> str:
    if side is None:
        return human_sides(scenario)[0]
    sides = [side for side, player in scenario.seats.items() if player != BOSS or isinstance(scenario, BoardScenario)]
    if side not in sides:
        raise ScenarioError(f"{scenario.name}: side: an agent can play {' or '.join(sides)}, not {side!r}")
    return side


def _require_sides(scenario: BoardScenario | DuelScenario, sides: list[str]) -> list[str]:
    if not sides:
        raise ScenarioError(f'{scenario.name}: bots have every seat; give an agent one with players.white = "human"')
    return sides
