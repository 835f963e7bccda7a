"""The spaces of an environment. A board's action space samples legal actions, unless it is given a mask."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from rogueboard.envs.world_batch import WorldBatch
from rogueboard.systems.rl.components import MAX_OBSERVATION
from rogueboard.systems.rl.obs_duel import MASK_EITHER


class LegalDiscrete(spaces.Discrete[np.int64]):
    """A `Discrete` that samples only legal actions.

    A copy or a pickle of it is a plain `Discrete`, so that a saved model holds no game and loads anywhere.
    """

    def __init__(self, worlds: WorldBatch, random: np.random.Generator | None = None) -> None:
        super().__init__(worlds.observation_spec.actions, seed=random)
        self.worlds = worlds
        self.last_drawn: np.int64 | None = None

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        """Return a random legal action. With a mask or probabilities, or before a reset, sample as Gymnasium does."""
        if mask is not None or probability is not None or not self.worlds.started:
            return super().sample(mask, probability)
        self.last_drawn = drawn = np.int64(_sample_masked(self.worlds.masks, self.np_random)[0])
        return drawn

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as Gymnasium's plain `Discrete` space."""
        return spaces.Discrete, (int(self.n), self._np_random)


class LegalMultiDiscrete(spaces.MultiDiscrete[np.int64]):
    """A `MultiDiscrete` that samples a legal action for each world. A copy or a pickle of it is a plain one."""

    def __init__(self, worlds: WorldBatch, random: np.random.Generator | None = None) -> None:
        super().__init__(np.full(worlds.count, worlds.observation_spec.actions), seed=random)
        self.worlds = worlds

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[np.int64]:
        """Return a random legal action for each view. The exceptions are those of `LegalDiscrete.sample`."""
        if mask is not None or probability is not None or not self.worlds.started:
            return super().sample(mask, probability)
        return _sample_masked(self.worlds.masks, self.np_random)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as Gymnasium's plain `MultiDiscrete` space."""
        return spaces.MultiDiscrete, (self.nvec, self.dtype, self._np_random)


def rebind_action_space(space: spaces.Space[Any], worlds: WorldBatch) -> spaces.Space[Any]:
    """Return the action space for a copied environment: one that samples the copy's legal actions again."""
    if isinstance(space, spaces.Discrete):
        return LegalDiscrete(worlds, space.np_random)
    if isinstance(space, spaces.MultiDiscrete):
        return LegalMultiDiscrete(worlds, space.np_random)
    return space


def action_space(worlds: WorldBatch) -> spaces.Space[Any]:
    """Return one agent's action space: a flag for each button, or one numbered action."""
    return spaces.MultiBinary(worlds.observation_spec.actions) if worlds.simultaneous else LegalDiscrete(worlds)


def observation_space(worlds: WorldBatch, *batch: int) -> spaces.Space[Any]:
    """Return the space of an observation and its action mask, with `batch` as their leading dimensions."""
    spec = worlds.observation_spec
    least, largest_mask = (-MAX_OBSERVATION, MASK_EITHER) if worlds.simultaneous else (0, 1)
    observation = spaces.Box(least, MAX_OBSERVATION, (*batch, *spec.shape), np.int16)
    return spaces.Dict(
        observation=observation, action_mask=spaces.Box(0, largest_mask, (*batch, spec.actions), np.int8)
    )


def _sample_masked(masks: NDArray[np.int8], random: np.random.Generator) -> NDArray[np.int64]:
    """Return one allowed action of each row at random, or 0 where there is none."""
    count, size = masks.shape
    allowed = np.append(np.flatnonzero(masks.view(np.bool_)), 0)
    edges = np.searchsorted(allowed[:-1], np.arange(count + 1) * size)
    choices = np.diff(edges)
    return np.where(choices, allowed[edges[:-1] + random.integers(np.maximum(choices, 1))] % size, 0)
