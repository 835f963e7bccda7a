"""Gymnasium's vector interface: many worlds, stepped in one compiled call."""

from typing import Any

import numpy as np
from gymnasium.spaces import MultiBinary
from gymnasium.vector import AutoresetMode, VectorEnv
from numpy.typing import NDArray

from rogueboard.envs import spaces
from rogueboard.envs.face import Face
from rogueboard.envs.worlds import Observation, Worlds
from rogueboard.scenarios.errors import RogueboardError

Flags = NDArray[np.bool_]


class BatchEnv(Face, VectorEnv[Observation, Any, Any]):
    def __init__(self, worlds: Worlds) -> None:
        super().__init__(worlds)
        self.num_envs = worlds.count * worlds.views
        self.metadata["autoreset_mode"] = AutoresetMode.NEXT_STEP
        self.single_observation_space = spaces.observation_space(worlds)
        self.single_action_space = spaces.action_space(worlds)
        self.observation_space = spaces.observation_space(worlds, self.num_envs)
        buttons = self.num_envs, worlds.legend.actions
        self.action_space = MultiBinary(buttons) if worlds.is_fight else spaces.ManyMoves(worlds)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        if options and "reset_mask" in options:
            raise RogueboardError("reset_mask: the worlds are reset all together, or each by itself after its end")
        self.worlds.reset(seed)
        super().reset(seed=None if seed is None else int(seed))
        return self.worlds.observe(slice(None)), self._info()

    def step(self, actions: Any) -> tuple[Observation, NDArray[np.float32], Flags, Flags, dict[str, Any]]:
        actors = self._sides()
        self.worlds.step(actions)
        info, episodes = self._info(), self.worlds.episodes
        done, truncated = self._by_view(episodes["done"]), self._by_view(episodes["truncated"])
        rewards = info["rewards"][np.arange(self.num_envs), actors]
        return self.worlds.observe(slice(None)), rewards, done & ~truncated, truncated, info

    def render(self) -> Any:
        pictures = (self._picture(view // self.worlds.views) for view in range(self.num_envs))
        return tuple(pictures) if self.render_mode else None

    def close(self, **kwargs: Any) -> None:
        VectorEnv.close(self, **kwargs)

    def _by_view(self, by_world: NDArray[Any]) -> NDArray[Any]:
        return np.repeat(by_world, self.worlds.views, axis=0)

    def _sides(self) -> NDArray[np.intp]:
        return np.ravel(self.worlds.episodes["side"][:, None] + np.arange(self.worlds.views))

    def _info(self) -> dict[str, Any]:
        worlds = self.worlds
        rewards = worlds.payoffs["reward"][:, : max(2, len(worlds.seats))].astype(np.float32)
        info = {"side": self._sides(), "game": self._by_view(worlds.episodes["game"])}
        info["rewards"] = self._by_view(rewards)
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}
