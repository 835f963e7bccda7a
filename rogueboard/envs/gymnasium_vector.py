"""The vectorized environment, with Gymnasium's vector interface: many worlds, stepped in compiled code."""

from typing import Any

import numpy as np
from gymnasium.spaces import MultiBinary
from gymnasium.vector import AutoresetMode, VectorEnv
from numpy.typing import NDArray

from rogueboard.envs import spaces
from rogueboard.envs.base import GymEnvBase
from rogueboard.envs.world_batch import Observation, Seeds, WorldBatch
from rogueboard.scenarios.errors import RogueboardError

Flags = NDArray[np.bool_]


class GymVectorEnv(GymEnvBase, VectorEnv[Observation, Any, Any]):
    """A Gymnasium vector environment. It has a row for each world, or two if two agents duel in it.

    A world whose game has ended is reset on the next step (next-step autoreset).
    """

    def __init__(self, worlds: WorldBatch) -> None:
        super().__init__(worlds)
        self.num_envs = worlds.count * worlds.views
        self._all_rows = np.ones(self.num_envs, np.bool_)
        self.metadata["autoreset_mode"] = AutoresetMode.NEXT_STEP
        self.single_observation_space = spaces.observation_space(worlds)
        self.single_action_space = spaces.action_space(worlds)
        self.observation_space = spaces.observation_space(worlds, self.num_envs)
        buttons = self.num_envs, worlds.observation_spec.actions
        self.action_space = MultiBinary(buttons) if worlds.simultaneous else spaces.LegalMultiDiscrete(worlds)

    def reset(self, *, seed: Seeds = None, options: dict[str, Any] | None = None) -> tuple[Observation, dict[str, Any]]:
        """Begin a game in every world, or in those of `options["reset_mask"]`. A list has a seed for each world."""
        self.worlds.reset(self._seeds(seed), self._chosen((options or {}).get("reset_mask")))
        seeds = self.worlds.episodes["seed"]
        super().reset(seed=None if seed is None else int(seeds[0]))
        self._generator = self.np_random
        self._show()
        info = {"seed": self._by_view(seeds), "_seed": np.ones(self.num_envs, np.bool_)}
        return self.worlds.observe(slice(None)), info | self._info()

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float32], Flags, Flags, dict[str, Any]]:
        """Play an action in each environment, and return observations, rewards, terminated, truncated and info."""
        actors, observation = self._sides(), self.worlds.empty_observation()
        self.worlds.step(actions, observation)
        self._show()
        info, episodes = self._info(), self.worlds.episodes
        done, truncated = self._by_view(episodes["done"]), self._by_view(episodes["truncated"])
        rewards = info["rewards"][np.arange(self.num_envs), actors]
        return observation, rewards, done & ~truncated, truncated, info

    def action_masks(self) -> Flags:
        """Return a row for each environment, as `gym_env`'s `action_masks` gives it."""
        return self.worlds.allowed()

    def render(self) -> Any:
        """Render each environment. Return a tuple of frames in the "ansi" and "rgb_array" modes, or else None."""
        self._show()
        pictures = (self._picture(view // self.worlds.views) for view in range(self.num_envs))
        return tuple(pictures) if self.render_mode in ("ansi", "rgb_array") else None

    def close(self, **kwargs: Any) -> None:
        self.worlds.close()
        GymEnvBase.close(self)
        VectorEnv.close(self, **kwargs)

    def _chosen(self, mask: Any) -> Flags | None:
        """Return the worlds that a `reset_mask` names."""
        if mask is None:
            return None
        flags = np.asarray(mask)
        if flags.dtype != np.bool_ or flags.shape != (self.num_envs,):
            raise RogueboardError(f"reset_mask: expected {self.num_envs} booleans")
        chosen = flags[:: self.worlds.views]
        if (self._by_view(chosen) != flags).any():
            raise RogueboardError("reset_mask: the two rows of one fight are reset together")
        return chosen

    def _by_view(self, by_world: NDArray[Any]) -> NDArray[Any]:
        """Return a copy in which each world's entry is repeated for each of its rows."""
        return by_world.copy() if self.worlds.views == 1 else np.repeat(by_world, self.worlds.views, axis=0)

    def _sides(self) -> NDArray[np.intp]:
        """Return the side that acts next in each row."""
        first = self.worlds.episodes["side"].astype(np.intp)
        return first if self.worlds.views == 1 else np.ravel(first[:, None] + np.arange(self.worlds.views))

    def _info(self) -> dict[str, Any]:
        """Return the `info` of a step, with Gymnasium's mask for each key."""
        worlds = self.worlds
        rewards = worlds.payoffs["reward"][:, : max(2, len(worlds.seats))].astype(np.float32)
        info = {"side": self._sides(), "game": self._by_view(worlds.episodes["game"])}
        info["rewards"] = self._by_view(rewards)
        return info | {f"_{key}": self._all_rows.copy() for key in info} | self._endings()

    def _endings(self) -> dict[str, Any]:
        """Return each ended game's `winner` and `reason`, with Gymnasium's masks of the rows that have them."""
        episodes = self.worlds.episodes
        ended = episodes["done"] & (episodes["reason"] != 0)
        if not ended.any():
            return {}
        endings = self.worlds.endings()
        masks = {f"_{key}": ended for key in endings}
        return {key: self._by_view(values) for key, values in (endings | masks).items()}
