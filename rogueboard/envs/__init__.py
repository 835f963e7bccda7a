"""Scenarios as PettingZoo and Gymnasium environments. It needs the `envs` extra."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any

if not (find_spec("gymnasium") and find_spec("pettingzoo")):
    raise ModuleNotFoundError('rogueboard.envs needs gymnasium and pettingzoo; in a clone: pip install ".[envs]"')

from rogueboard.envs import registry, seating
from rogueboard.envs.gym import SoloEnv
from rogueboard.envs.vector import BatchEnv
from rogueboard.envs.worlds import Worlds
from rogueboard.envs.zoo import FightEnv, TurnEnv
from rogueboard.scenarios.arena.scenario import Arena
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.files import Name

__all__ = ["aec_env", "gym_env", "parallel_env", "vector_env"]

Settings = Mapping[str, Any] | None


def aec_env(scenario: Name, settings: Settings = None, *, render_mode: str | None = None) -> TurnEnv:
    """A board for PettingZoo. Every side is an agent, except a boss and those that `settings` gives to bots."""
    loaded = seating.load(scenario, settings)
    if isinstance(loaded, Arena):
        raise ScenarioError(f"{loaded.name}: fighters do not take turns; use parallel_env or gym_env")
    return TurnEnv(Worlds(loaded, seating.every_side(loaded), 1, render_mode))


def parallel_env(scenario: Name, settings: Settings = None, *, render_mode: str | None = None) -> FightEnv:
    """A fight for PettingZoo. Every side is an agent, except a boss and those that `settings` gives to bots."""
    loaded = seating.load(scenario, settings)
    if not isinstance(loaded, Arena):
        raise ScenarioError(f"{loaded.name}: the sides of a board take turns; use aec_env or gym_env")
    return FightEnv(Worlds(loaded, seating.every_side(loaded), 1, render_mode))


def gym_env(
    scenario: Name, settings: Settings = None, *, side: str | None = None, render_mode: str | None = None
) -> SoloEnv:
    """One side against bots, for Gymnasium. By default it is the first human's."""
    loaded = seating.load(scenario, settings)
    return SoloEnv(Worlds(loaded, [seating.one_side(loaded, side)], 1, render_mode))


def vector_env(
    scenario: Name,
    n: int | None = None,
    settings: Settings = None,
    *,
    num_envs: int | None = None,
    render_mode: str | None = None,
) -> BatchEnv:
    """Return `n` worlds, stepped in one compiled call. A board's agents are `aec_env`'s; a fight's are its humans.

    `num_envs` is Gymnasium's name for `n`.
    """
    count = num_envs if n is None else n
    if count is None or num_envs not in (None, count):
        raise ScenarioError("give the number of worlds once, as n or as num_envs")
    loaded = seating.load(scenario, settings)
    agents = seating.humans(loaded) if isinstance(loaded, Arena) else seating.every_side(loaded)
    return BatchEnv(Worlds(loaded, agents, count, render_mode))


def _many_gym_envs(
    scenario: Name, num_envs: int, settings: Settings = None, side: str | None = None, render_mode: str | None = None
) -> BatchEnv:
    """Return what `gymnasium.make_vec` promises: copies of `gym_env`, each with one agent against bots."""
    loaded = seating.load(scenario, settings)
    return BatchEnv(Worlds(loaded, [seating.one_side(loaded, side)], num_envs, render_mode))


registry.register(gym_env, _many_gym_envs)
