"""What all four environments offer besides their own interface."""

from copy import deepcopy
from typing import Any, Self

import numpy as np

from rogueboard.envs.worlds import RENDER_MODES, Worlds
from rogueboard.renderers import images
from rogueboard.renderers.window.arena import stills
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.errors import IllegalAction, RogueboardError
from rogueboard.scenarios.game import Game
from rogueboard.scenarios.notation import Action, action_from
from rogueboard.systems.duel.buttons import BUTTONS
from rogueboard.systems.duel.components import FPS

_MOVES_A_SECOND = 2


class Face:
    buttons = BUTTONS

    def __init__(self, worlds: Worlds) -> None:
        self.worlds, self.render_mode = worlds, worlds.render_mode
        self.features = worlds.legend.names
        self.metadata: dict[str, Any] = {
            "name": f"rogueboard/{worlds.scenario.name}",
            "render_modes": RENDER_MODES,
            "render_fps": FPS if worlds.is_fight else _MOVES_A_SECOND,
        }

    def game(self, world: int = 0) -> Any:
        """A copy of the game as it stands: a `Game` or a `Duel`, with no history."""
        return self.worlds.game(world)

    def encode(self, action: str | Action, world: int = 0) -> int:
        """The number of a legal action, written as for `Game.play`. Raises IllegalAction."""
        chosen = self._board(world).read_action(action)
        number = -1 if chosen.resigns else self.worlds.number_of(chosen.code, world)
        if not self.worlds.code_of(number, world):
            raise IllegalAction(f"{chosen}: that is not among an agent's actions")
        return number

    def decode(self, number: int, world: int = 0) -> Action:
        """The legal action with that number. Raises IllegalAction."""
        plan = self._board(world).scenario.plan
        if not (0 <= number < self.worlds.legend.actions and (code := self.worlds.code_of(int(number), world))):
            raise IllegalAction(f"action {number} is not legal")
        return action_from(code, plan)

    def render(self) -> Any:
        return self._picture(0)

    def close(self) -> None:
        """There is nothing to release."""

    def __copy__(self) -> Self:
        return deepcopy(self)

    def _picture(self, world: int) -> Any:
        if self.render_mode is None:
            return None
        game = self.worlds.game(world)
        if self.render_mode == "ansi":
            return str(game)
        image = stills.draw(game.frame()) if isinstance(game, Duel) else images.draw(game.scene())
        return np.array(image.convert("RGB"))

    def _board(self, world: int) -> Game:
        if isinstance(game := self.worlds.game(world), Duel):
            raise RogueboardError("a fight's actions have no numbers; they are a 0 or 1 for each of `buttons`")
        return game
