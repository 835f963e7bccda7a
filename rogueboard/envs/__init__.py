"""Scenarios as PettingZoo and Gymnasium environments. It needs the `envs` extra."""

from collections.abc import Mapping
from importlib.util import find_spec
from typing import Any

if not (find_spec("gymnasium") and find_spec("pettingzoo")):
    raise ModuleNotFoundError('rogueboard.envs needs gymnasium and pettingzoo; in a clone: pip install ".[envs]"')

from rogueboard.envs import registry
from rogueboard.envs.adapters import EnvAdapter, adapter_for
from rogueboard.envs.gymnasium_env import GymEnv
from rogueboard.envs.gymnasium_vector import GymVectorEnv
from rogueboard.envs.pettingzoo_env import BoardAECEnv, DuelParallelEnv
from rogueboard.envs.world_batch import WorldBatch
from rogueboard.scenarios import modes
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.persist.files import StrPath

__all__ = ["aec_env", "gym_env", "parallel_env", "vector_env"]

Settings = Mapping[str, Any] | None


def aec_env(scenario: StrPath, settings: Settings = None, *, render_mode: str | None = None) -> BoardAECEnv:
    """Return a board for PettingZoo. Every side is an agent, except a boss and those that `settings` gives to bots."""
    adapter = _load(scenario, settings)
    if adapter.simultaneous:
        raise ScenarioError(f"{adapter.scenario.name}: fighters do not take turns; use parallel_env or gym_env")
    return BoardAECEnv(WorldBatch(adapter, adapter.agent_sides(), 1, render_mode))


def parallel_env(scenario: StrPath, settings: Settings = None, *, render_mode: str | None = None) -> DuelParallelEnv:
    """Return a duel for PettingZoo. Every side is an agent, except a boss and those that `settings` gives to bots."""
    adapter = _load(scenario, settings)
    if not adapter.simultaneous:
        raise ScenarioError(f"{adapter.scenario.name}: the sides of a board take turns; use aec_env or gym_env")
    return DuelParallelEnv(WorldBatch(adapter, adapter.agent_sides(), 1, render_mode))


def gym_env(
    scenario: StrPath, settings: Settings = None, *, side: str | None = None, render_mode: str | None = None
) -> GymEnv:
    """Return a Gymnasium environment in which one side plays against bots. By default it is the first human's."""
    adapter = _load(scenario, settings)
    return GymEnv(WorldBatch(adapter, [adapter.single_side(side)], 1, render_mode))


def vector_env(
    scenario: StrPath,
    n: int | None = None,
    settings: Settings = None,
    *,
    num_envs: int | None = None,
    workers: int = 1,
    render_mode: str | None = None,
) -> GymVectorEnv:
    """Return `n` worlds, stepped in compiled code. A board's agents are `aec_env`'s; a fight's are its humans.

    `num_envs` is Gymnasium's name for `n`. `workers` threads share the worlds, and their number changes no result.
    """
    count = num_envs if n is None else n
    if count is None or num_envs not in (None, count):
        raise ScenarioError("give the number of worlds once, as n or as num_envs")
    adapter = _load(scenario, settings)
    return GymVectorEnv(WorldBatch(adapter, adapter.vector_sides(), count, render_mode, workers))


def _many_gym_envs(
    scenario: StrPath,
    num_envs: int,
    settings: Settings = None,
    side: str | None = None,
    render_mode: str | None = None,
    workers: int = 1,
) -> GymVectorEnv:
    """Return what `gymnasium.make_vec` promises: copies of `gym_env`, each with one agent against bots."""
    adapter = _load(scenario, settings)
    return GymVectorEnv(WorldBatch(adapter, [adapter.single_side(side)], num_envs, render_mode, workers))


def _load(name: StrPath, settings: Settings) -> EnvAdapter[Any]:
    """Load a scenario, prepare it for batch play, and return its adapter."""
    scenario = modes.load(name, settings)
    adapter = adapter_for(scenario)
    scenario.prepare_batch()
    return adapter


registry.register(gym_env, _many_gym_envs)
