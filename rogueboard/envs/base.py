"""What all four environments offer besides their own interface."""

from copy import deepcopy
from typing import Any, Self, cast

import numpy as np
from PIL import Image

from rogueboard.envs import spaces
from rogueboard.envs.viewer import Viewer
from rogueboard.envs.world_batch import RENDER_MODES, Seeds, WorldBatch
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import Action, decode_action
from rogueboard.scenarios.config.scenario_base import MAX_SEED
from rogueboard.scenarios.errors import IllegalAction, RogueboardError
from rogueboard.systems.duel.buttons import BUTTONS


class EnvBase:
    """The base of every environment: rendering, copies of the game, and the numbers of actions."""

    buttons = BUTTONS

    def __init__(self, worlds: WorldBatch) -> None:
        self.worlds, self.render_mode = worlds, worlds.render_mode
        self.features = worlds.observation_spec.names
        self.metadata: dict[str, Any] = {
            "name": f"rogueboard/{worlds.scenario.name}",
            "render_modes": RENDER_MODES,
            "render_fps": worlds.adapter.render_fps,
        }
        self._viewer: Viewer | None = None

    def game(self, world: int = 0) -> Any:
        """Return a copy of the game as it stands: a `Game` or a `Duel`, with no history and with a seed of its own."""
        return self.worlds.game(world)

    def encode(self, action: str | Action, world: int = 0) -> int:
        """Return the number of a legal action, which is written as for `Game.play`. Raises IllegalAction."""
        chosen = self._board(world).read_action(action)
        number = -1 if chosen.resigns else self.worlds.number_of(chosen.code, world)
        if not self.worlds.code_of(number, world):
            raise IllegalAction(f"{chosen}: that is not among an agent's actions")
        return number

    def decode(self, number: int, world: int = 0) -> Action:
        """Return the legal action with that number. Raises IllegalAction."""
        builder = self._board(world).scenario.builder
        in_range = 0 <= number < self.worlds.observation_spec.actions
        code = self.worlds.code_of(int(number), world) if in_range else 0
        if not code:
            raise IllegalAction(f"action {number} is not legal")
        return decode_action(code, builder)

    def render(self) -> Any:
        """Render the game as `render_mode` says."""
        self._show()
        return self._picture(0)

    def close(self) -> None:
        """Close the window, if one is open."""
        if self._viewer:
            self._viewer.close()
            self._viewer = None

    def __copy__(self) -> Self:
        """Return a deep copy, so that two environments never share a game."""
        return deepcopy(self)

    def __getstate__(self) -> dict[str, Any]:
        """Return the state to pickle, which leaves out the viewer."""
        return vars(self) | {"_viewer": None}

    def _show(self) -> None:
        """In the mode "human", draw the first world in the window."""
        if self.render_mode == "human":
            self._viewer = self._viewer or Viewer(self.metadata["render_fps"])
            self._viewer.show(self._image(0))

    def _picture(self, world: int) -> Any:
        """Return what `render` gives for that world: text, an array of pixels, or None."""
        if self.render_mode == "ansi":
            return str(self.worlds.game(world))
        return np.array(self._image(world).convert("RGB")) if self.render_mode == "rgb_array" else None

    def _image(self, world: int) -> Image.Image:
        """Render one world as an image."""
        return self.worlds.adapter.image(self.worlds.game(world))

    def _board(self, world: int) -> Game:
        """Return a copy of that world's game. Raises RogueboardError if it is a duel."""
        game = self.worlds.game(world)
        if self.worlds.simultaneous:
            raise RogueboardError("a fight's actions have no numbers; they are a 0 or 1 for each of `buttons`")
        return cast(Game, game)


class GymEnvBase(EnvBase):
    """What Gymnasium's two interfaces share."""

    action_space: Any
    np_random: Any

    def __init__(self, worlds: WorldBatch) -> None:
        super().__init__(worlds)
        self._generator: np.random.Generator | None = None  # The `np_random` of the last reset

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Restore a pickled environment, and bind its action space to its worlds again."""
        vars(self).update(state)
        self.action_space = spaces.rebind_action_space(self.action_space, self.worlds)

    def _seeds(self, seed: Seeds) -> Seeds:
        """Return the seeds for a reset. One that is missing comes from `np_random`, unless a batch is under way."""
        if self.worlds.started and self.np_random is self._generator:
            return seed
        if isinstance(seed, list | tuple):
            return [self._seed_or_random(each) for each in seed]
        return self._seed_or_random(seed)

    def _seed_or_random(self, seed: Any) -> int:
        """Return the seed, or a random one if it is None."""
        return int(self.np_random.integers(MAX_SEED)) if seed is None else seed
