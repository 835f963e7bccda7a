"""Registers the built-in scenarios with Gymnasium."""

from collections.abc import Callable
from typing import Any

import gymnasium

from rogueboard.envs.world_batch import RENDER_MODES
from rogueboard.scenarios.config import resolve

_NOT_ENVIRONMENTS = {"souls/run", "campaign", "rogue", "enemies/horde-256"}


def register(single: Callable[..., Any], vector: Callable[..., Any]) -> None:
    """Register `rogueboard/enemies-level-4-v0` and its like, and `rogueboard/scenario-v0` for any other."""
    # `gymnasium.make` reads this to offer "rgb_array_list" and "ansi_list".
    vars(single)["metadata"] = {"render_modes": RENDER_MODES}
    names = [name for name in resolve.built_in_names() if name not in _NOT_ENVIRONMENTS]
    arguments = {name.replace("/", "-"): {"scenario": name} for name in names}
    arguments["scenario"] = {}
    for name, kwargs in arguments.items():
        gymnasium.register(
            f"rogueboard/{name}-v0",
            # As strings, so that a spec can be written as JSON.
            entry_point=f"{single.__module__}:{single.__name__}",
            vector_entry_point=f"{vector.__module__}:{vector.__name__}",
            kwargs=kwargs,
        )
