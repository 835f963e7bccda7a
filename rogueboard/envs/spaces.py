"""The spaces of an environment. A board's action space samples legal actions, unless it is given a mask."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from rogueboard.envs.worlds import Worlds
from rogueboard.systems.agents.components import LARGEST
from rogueboard.systems.agents.ringside import FREE


class Moves(spaces.Discrete[np.int64]):
    """A copy or a pickle of it is a plain `Discrete`, so that a saved model holds no game and loads anywhere."""

    def __init__(self, worlds: Worlds, random: np.random.Generator | None = None) -> None:
        super().__init__(worlds.legend.actions, seed=random)
        self.worlds = worlds
        self.last_drawn: np.int64 | None = None

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if mask is not None or probability is not None or not self.worlds.started:
            return super().sample(mask, probability)
        self.last_drawn = drawn = np.int64(_draw(self.worlds.masks, self.np_random)[0])
        return drawn

    def __reduce__(self) -> tuple[Any, ...]:
        return spaces.Discrete, (int(self.n), self._np_random)


class ManyMoves(spaces.MultiDiscrete[np.int64]):
    """A copy or a pickle of it is a plain `MultiDiscrete`."""

    def __init__(self, worlds: Worlds, random: np.random.Generator | None = None) -> None:
        super().__init__(np.full(worlds.count, worlds.legend.actions), seed=random)
        self.worlds = worlds

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[np.int64]:
        if mask is not None or probability is not None or not self.worlds.started:
            return super().sample(mask, probability)
        return _draw(self.worlds.masks, self.np_random)

    def __reduce__(self) -> tuple[Any, ...]:
        return spaces.MultiDiscrete, (self.nvec, self.dtype, self._np_random)


def reattached(space: spaces.Space[Any], worlds: Worlds) -> spaces.Space[Any]:
    """Return the action space for a copied environment: one that samples the copy's legal actions again."""
    if isinstance(space, spaces.Discrete):
        return Moves(worlds, space.np_random)
    if isinstance(space, spaces.MultiDiscrete):
        return ManyMoves(worlds, space.np_random)
    return space


def action_space(worlds: Worlds) -> spaces.Space[Any]:
    return spaces.MultiBinary(worlds.legend.actions) if worlds.is_fight else Moves(worlds)


def observation_space(worlds: Worlds, *batch: int) -> spaces.Space[Any]:
    legend, (least, freest) = worlds.legend, (-LARGEST, FREE) if worlds.is_fight else (0, 1)
    readings = spaces.Box(least, LARGEST, (*batch, *legend.shape), np.int16)
    return spaces.Dict(observation=readings, action_mask=spaces.Box(0, freest, (*batch, legend.actions), np.int8))


def _draw(masks: NDArray[np.int8], random: np.random.Generator) -> NDArray[np.int64]:
    """One allowed action of each row, or 0 where there is none."""
    count, size = masks.shape
    allowed = np.append(np.flatnonzero(masks.view(np.bool_)), 0)
    edges = np.searchsorted(allowed[:-1], np.arange(count + 1) * size)
    choices = np.diff(edges)
    return np.where(choices, allowed[edges[:-1] + random.integers(np.maximum(choices, 1))] % size, 0)
