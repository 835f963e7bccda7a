"""Gymnasium's interface: one agent against bots."""

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from rogueboard.envs import spaces
from rogueboard.envs.base import GymEnvBase
from rogueboard.envs.world_batch import Observation, WorldBatch


class GymEnv(GymEnvBase, gymnasium.Env[Observation, Any]):
    """A Gymnasium environment with one world and one agent."""

    def __init__(self, worlds: WorldBatch) -> None:
        super().__init__(worlds)
        self.observation_space, self.action_space = spaces.observation_space(worlds), spaces.action_space(worlds)
        self._stale: np.int64 | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start an episode, and return its first observation and info."""
        self.worlds.reset(self._seeds(seed))
        super().reset(seed=None if seed is None else int(seed))
        self._generator = self.np_random
        self._stale = self.action_space.last_drawn if isinstance(self.action_space, spaces.LegalDiscrete) else None
        self._show()
        return self.worlds.observe(0), self.worlds.info()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play an action, and return the observation, reward, terminated, truncated and info."""
        worlds, stale, self._stale = self.worlds, self._stale, None
        # Gymnasium's checker samples an action, resets, and then plays it in a position that it was not drawn for.
        if stale is not None and action is stale and not worlds.masks[0, stale]:
            return worlds.observe(0), 0.0, False, False, worlds.info() | {"ignored": True}
        worlds.step_one([action])
        self._show()
        return worlds.observe(0), *worlds.result(worlds.agents[0]), worlds.info()

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the mask as MaskablePPO reads it: a flag for each action, or two for each button (up, then down)."""
        return np.asarray(self.worlds.allowed()[0])
