"""What an environment does differently on a board, where sides take turns, and in a duel, where they act at once."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from PIL import Image

from rogueboard.ecs import rng
from rogueboard.ecs.world import World
from rogueboard.renderers.export import duel_frame, images
from rogueboard.scenarios import modes
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import OVERRIDE
from rogueboard.scenarios.config.scenario_base import BOSS, HUMAN
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.duel.components import FPS, DuelState

EnvScenario = BoardScenario | DuelScenario

ScenarioT = TypeVar("ScenarioT", bound=EnvScenario)


class EnvAdapter(ABC, Generic[ScenarioT]):
    """A scenario as agents play it. A method that chooses sides raises ScenarioError if an agent cannot take them."""

    simultaneous: ClassVar[bool]  # Whether all agents hold buttons at once, or else one chooses a numbered action
    render_fps: ClassVar[int]

    def __init__(self, scenario: ScenarioT) -> None:
        self.scenario = scenario

    def agent_sides(self) -> list[str]:
        """Return every side except a boss's and those that the caller's settings gave to bots."""
        source = self.scenario.source
        sides = [
            side
            for side, player in self.scenario.seats.items()
            if player == HUMAN or (player != BOSS and source.origin(("players", side)) != OVERRIDE)
        ]
        return self._require_any(sides)

    def human_sides(self) -> list[str]:
        """Return the sides that the scenario gives to a human. There must be at least one."""
        return self._require_any([side for side, player in self.scenario.seats.items() if player == HUMAN])

    def single_side(self, side: str | None) -> str:
        """Return the side of a lone agent: the one asked for, or by default the first human's."""
        if side is None:
            return self.human_sides()[0]
        if side not in (sides := self.playable_sides()):
            raise ScenarioError(f"{self.scenario.name}: side: an agent can play {' or '.join(sides)}, not {side!r}")
        return side

    @abstractmethod
    def playable_sides(self) -> Sequence[str]:
        """Return the sides that a lone agent may ask for."""

    @abstractmethod
    def vector_sides(self) -> list[str]:
        """Return the sides that the agents of `vector_env` take."""

    @abstractmethod
    def world_seats(self, seats: Mapping[str, str]) -> Mapping[str, str]:
        """Return those of the seats that the world must be told of. An agent's is HUMAN."""

    def step_limit(self, world: World) -> int:
        """Return the steps after which an episode is truncated, or 0 if the rules end it themselves."""
        return 0

    @abstractmethod
    def session_at(self, world: World, seats: Mapping[str, str], seed: int, index: int) -> Game | Duel:
        """Return a session with the world's state, no history, and that seed for its random draws."""

    @abstractmethod
    def image(self, session: Any) -> Image.Image:
        """Draw a session from `session_at`."""

    def _require_any(self, sides: list[str]) -> list[str]:
        """Return the sides, or raise ScenarioError if there are none."""
        if not sides:
            problem = 'bots have every seat; give an agent one with players.white = "human"'
            raise ScenarioError(f"{self.scenario.name}: {problem}")
        return sides


class BoardAdapter(EnvAdapter[BoardScenario]):
    """A board. An agent may take any side, even a boss's."""

    simultaneous = False
    render_fps = 2

    def playable_sides(self) -> Sequence[str]:
        """Return every side."""
        return list(self.scenario.seats)

    def vector_sides(self) -> list[str]:
        """Return every side that is not a boss's or given to a bot by the caller."""
        return self.agent_sides()

    def world_seats(self, seats: Mapping[str, str]) -> Mapping[str, str]:
        """Return the seats of the bots."""
        return {side: player for side, player in seats.items() if player != HUMAN}

    def session_at(self, world: World, seats: Mapping[str, str], seed: int, index: int) -> Game:
        """Return a `Game` with a copy of the world's state, reseeded from `seed` and `index`."""
        game = Game(self.scenario, seed, index)
        game.world.state[:] = world.state
        rng.seed_game(game.world, seed, index)
        return game

    def image(self, session: Game) -> Image.Image:
        """Render the board as an image."""
        return images.render_scene(session.scene())


class DuelAdapter(EnvAdapter[DuelScenario]):
    """A duel. A boss has no buttons, so no agent can take its side."""

    simultaneous = True
    render_fps = FPS

    def playable_sides(self) -> Sequence[str]:
        """Return every side but a boss's."""
        return [side for side, player in self.scenario.seats.items() if player != BOSS]

    def vector_sides(self) -> list[str]:
        """Return the sides that the scenario gives to a human."""
        return self.human_sides()

    def world_seats(self, seats: Mapping[str, str]) -> Mapping[str, str]:
        """Return all the seats, unchanged."""
        return seats

    def step_limit(self, world: World) -> int:
        """Return the scenario's time limit in frames, or 0 if the duel has its own clock."""
        return 0 if DuelState(world).limit else self.scenario.seconds * FPS

    def session_at(self, world: World, seats: Mapping[str, str], seed: int, index: int) -> Duel:
        """Return a `Duel` with a copy of the world's state, reseeded from `seed` and `index`."""
        duel = Duel(self.scenario, seed, index, seats)
        duel.world.state[:] = world.state
        rng.seed_game(duel.world, seed, index)
        duel.opening = duel.world.state.copy()
        return duel

    def image(self, session: Duel) -> Image.Image:
        """Render the duel's current frame as an image."""
        return duel_frame.render_frame(session.frame())


_ADAPTERS: dict[str, type[EnvAdapter[Any]]] = {modes.BOARD.name: BoardAdapter, modes.DUEL.name: DuelAdapter}


def adapter_for(scenario: modes.AnyScenario) -> EnvAdapter[Any]:
    """Return the scenario's adapter. Raises ScenarioError for a whole run or campaign."""
    modes.require_single_game(scenario)
    if scenario.mode not in _ADAPTERS:
        problem = f"a whole {scenario.mode} is no environment; take one boss, such as souls/ash-knight"
        raise ScenarioError(f"{scenario.name}: {problem}")
    return _ADAPTERS[scenario.mode](scenario)
