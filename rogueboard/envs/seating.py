"""Which scenarios agents can play, and which sides they take."""

from collections.abc import Mapping
from typing import Any

from rogueboard.scenarios import loading
from rogueboard.scenarios.arena.scenario import Arena
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.files import Name
from rogueboard.scenarios.playable import BOSS, HUMAN
from rogueboard.scenarios.scenario import Scenario
from rogueboard.scenarios.souls.scenario import Course
from rogueboard.scenarios.sources import OVERRIDE


def load(name: Name, settings: Mapping[str, Any] | None) -> Scenario | Arena:
    scenario = loading.one_game(loading.load(name, settings))
    if isinstance(scenario, Course):
        raise ScenarioError(f"{scenario.name}: a whole run is no environment; take one boss, such as souls/ash-knight")
    scenario.prepare_batch()
    return scenario


def every_side(scenario: Scenario | Arena) -> list[str]:
    return _some(
        scenario,
        [
            side
            for side, player in scenario.seats.items()
            if player == HUMAN or (player != BOSS and scenario.source.origin(("players", side)) != OVERRIDE)
        ],
    )


def humans(scenario: Scenario | Arena) -> list[str]:
    return _some(scenario, [side for side, player in scenario.seats.items() if player == HUMAN])


def one_side(scenario: Scenario | Arena, side: str | None) -> str:
    if side is None:
        return humans(scenario)[0]
    sides = [side for side, player in scenario.seats.items() if player != BOSS or isinstance(scenario, Scenario)]
    if side not in sides:
        raise ScenarioError(f"{scenario.name}: side: an agent can play {' or '.join(sides)}, not {side!r}")
    return side


def _some(scenario: Scenario | Arena, sides: list[str]) -> list[str]:
    if not sides:
        raise ScenarioError(f'{scenario.name}: bots have every seat; give an agent one with players.white = "human"')
    return sides
