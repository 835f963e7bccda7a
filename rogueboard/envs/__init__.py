"""Scenarios as PettingZoo and Gymnasium environments. It needs the `envs` extra."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any

if not (find_spec("gymnasium") and find_spec("pettingzoo")):
    raise ModuleNotFoundError('rogueboard.envs needs gymnasium and pettingzoo; in a clone: pip install ".[envs]"')

from rogueboard.envs import agent_sides, registry
from rogueboard.envs.gymnasium_env import GymEnv
from rogueboard.envs.gymnasium_vector import GymVectorEnv
from rogueboard.envs.pettingzoo_env import BoardAECEnv, DuelParallelEnv
from rogueboard.envs.world_batch import WorldBatch
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.persist.files import StrPath

__all__ = ["aec_env", "gym_env", "parallel_env", "vector_env"]

Settings = Mapping[str, Any] | None


def aec_env(scenario: StrPath, settings: Settings = None, *, render_mode: str | None = None) -> BoardAECEnv:
    """A board for PettingZoo. Every side is an agent, except a boss and those that `settings` gives to bots."""
    loaded = agent_sides.load_scenario(scenario, settings)
    if isinstance(loaded, DuelScenario):
        raise ScenarioError(f"{loaded.name}: fighters do not take turns; use parallel_env or gym_env")
    return BoardAECEnv(WorldBatch(loaded, agent_sides.all_agent_sides(loaded), 1, render_mode))


def parallel_env(scenario: StrPath, settings: Settings = None, *, render_mode: str | None = None) -> DuelParallelEnv:
    """A fight for PettingZoo. Every side is an agent, except a boss and those that `settings` gives to bots."""
    loaded = agent_sides.load_scenario(scenario, settings)
    if not isinstance(loaded, DuelScenario):
        raise ScenarioError(f"{loaded.name}: the sides of a board take turns; use aec_env or gym_env")
    return DuelParallelEnv(WorldBatch(loaded, agent_sides.all_agent_sides(loaded), 1, render_mode))


def gym_env(
    scenario: StrPath, settings: Settings = None, *, side: str | None = None, render_mode: str | None = None
) -> GymEnv:
    """One side against bots, for Gymnasium. By default it is the first human's."""
    loaded = agent_sides.load_scenario(scenario, settings)
    return GymEnv(WorldBatch(loaded, [agent_sides.single_agent_side(loaded, side)], 1, render_mode))


def vector_env(
    scenario: StrPath,
    n: int | None = None,
    settings: Settings = None,
    *,
    num_envs: int | None = None,
    render_mode: str | None = None,
) -> GymVectorEnv:
    """Return `n` worlds, stepped in one compiled call. A board's agents are `aec_env`'s; a fight's are its humans.

    `num_envs` is Gymnasium's name for `n`.
    """
    count = num_envs if n is None else n
    if count is None or num_envs not in (None, count):
        raise ScenarioError("give the number of worlds once, as n or as num_envs")
    loaded = agent_sides.load_scenario(scenario, settings)
    agents = (
        agent_sides.human_sides(loaded) if isinstance(loaded, DuelScenario) else agent_sides.all_agent_sides(loaded)
    )
    return GymVectorEnv(WorldBatch(loaded, agents, count, render_mode))


def _many_gym_envs(
    scenario: StrPath, num_envs: int, settings: Settings = None, side: str | None = None, render_mode: str | None = None
) -> GymVectorEnv:
    """Return what `gymnasium.make_vec` promises: copies of `gym_env`, each with one agent against bots."""
    loaded = agent_sides.load_scenario(scenario, settings)
    return GymVectorEnv(WorldBatch(loaded, [agent_sides.single_agent_side(loaded, side)], num_envs, render_mode))


registry.register(gym_env, _many_gym_envs)
