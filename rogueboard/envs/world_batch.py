"""The games behind an environment. Every environment is a face on one of these."""

import hashlib
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs import rng
from rogueboard.ecs.columns import Scratch
from rogueboard.ecs.events import cause_names
from rogueboard.ecs.kernels import AnyKernel
from rogueboard.envs.observation_spec import ObservationSpec
from rogueboard.scenarios import modes
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.config.scenario_base import HUMAN, checked_seed
from rogueboard.scenarios.errors import IllegalAction, RogueboardError, ScenarioError
from rogueboard.systems.board.components import SIDES
from rogueboard.systems.duel.buttons import BUTTONS, PAD_BITS
from rogueboard.systems.duel.components import FPS, DuelState
from rogueboard.systems.rl import components as c
from rogueboard.systems.rl import episodes
from rogueboard.systems.rl.action_space import action_from_index, action_index_kernel
from rogueboard.systems.rl.features import FEATURE_NAMES

Observation = dict[str, NDArray[Any]]
Seeds = int | Sequence[int | None] | None

RENDER_MODES = ["human", "ansi", "rgb_array"]
MAX_ACTIONS = 2_000_000
MAX_STEP_BYTES = 2**31  # Of one step's observations and masks

_COPIED_COLUMNS = c.EnvConfig, c.Episode, c.Payoff, c.EnvStateWord, c.Observation, c.ActionMask


def _by_code(names: dict[int, str]) -> NDArray[np.object_]:
    """Return a table from a signed byte to its name, or to None."""
    table = np.full(256, None, object)
    table[list(names)] = list(names.values())
    return table


_WINNERS = _by_code(dict(enumerate(SIDES)))


class WorldBatch:
    """A view is what one agent sees of one world. A world has one, unless two agents act in it at once."""

    def __init__(
        self, scenario: BoardScenario | DuelScenario, agents: Sequence[str], count: int, render_mode: str | None
    ) -> None:
        self.scenario, self.agents, self.count, self.render_mode = scenario, list(agents), count, render_mode
        self.observation_spec, self.is_fight = ObservationSpec.of(scenario), isinstance(scenario, DuelScenario)
        self.views = len(agents) if self.is_fight else 1
        self.started = False
        self._validate()
        bots = {side: scenario.default_bot if who == HUMAN else who for side, who in scenario.seats.items()}
        self.seats = bots | dict.fromkeys(agents, HUMAN)
        self._make_world()

    def _validate(self) -> None:
        name, legend = self.scenario.name, self.observation_spec
        if self.render_mode not in (None, *RENDER_MODES):
            raise ScenarioError(f"render_mode: expected {' or '.join(RENDER_MODES)}, not {self.render_mode!r}")
        if legend.actions > MAX_ACTIONS:
            problem = f"this board has {legend.actions:,} actions, and an environment takes {MAX_ACTIONS:,}"
            raise ScenarioError(f"{name}: {problem}; use a smaller one, or play it through rogueboard.load")
        most = MAX_STEP_BYTES // (self.views * (legend.actions + 2 * math.prod(legend.shape)))
        if not isinstance(self.count, int | np.integer) or not 1 <= self.count <= most:
            raise ScenarioError(f"{name}: n: expected a number of worlds from 1 to {most:,}, not {self.count!r}")

    def _make_world(self) -> None:
        scenario, legend, views = (
            self.scenario,
            self.observation_spec,
            self.count * self.views + 1,
        )  # The last is for `glance`.
        seats = {side: who for side, who in self.seats.items() if self.is_fight or who != HUMAN}
        scenario.compile(None, episodes.reset_all, episodes.step_all, action_index_kernel, bots=seats.values())
        room: dict[type[Scratch], int] = {
            c.EnvConfig: 1,
            c.Episode: self.count,
            c.Payoff: self.count * c.MAX_SIDES,
            c.EnvStateWord: self.count * len(scenario.seated_world(seats, {}).state),
            c.Observation: views * math.prod(legend.shape),
            c.ActionMask: views * legend.actions,
            c.EmptyMask: legend.actions,
            c.Channel: len(FEATURE_NAMES),
        }
        world = self._world = scenario.seated_world(seats, room)
        world.columns[c.Channel]["first"] = legend.channels
        lobby = c.EnvConfig(world)
        lobby.actions, lobby.width, lobby.places = legend.actions, legend.shape[-1], legend.places
        lobby.views, lobby.agents = self.views, sum(1 << SIDES.index(side) for side in self.agents)
        if isinstance(scenario, DuelScenario) and not DuelState(world).limit:
            lobby.limit = scenario.seconds * FPS
        self._reasons = _by_code({code: cause for code, cause in cause_names(scenario.layout).items() if code})
        self.episodes = world.columns[c.Episode]
        self.payoffs = world.columns[c.Payoff].reshape(self.count, c.MAX_SIDES)
        self._readings = world.columns[c.Observation]["value"].reshape(views, *legend.shape)
        self._masks = world.columns[c.ActionMask]["value"].reshape(views, legend.actions)

    # Playing

    def reset(self, seed: Seeds, chosen: NDArray[np.bool_] | None = None) -> None:
        """Begin a game in every world, or in the chosen ones.

        The worlds share out the games of one seed. With a list, each plays its own seed's games from 0.
        A world that is given no seed goes on to its next game.
        """
        if chosen is not None:
            self._require_start()
        coming = self.episodes.copy()  # So that a bad seed changes nothing
        coming["game"] += coming["stride"]
        if isinstance(seed, Sequence | np.ndarray):
            if len(seed) != self.count:
                raise ScenarioError(f"seed: expected one number, or one for each of {self.count} worlds, not {seed!r}")
            for episode, own in zip(coming, seed, strict=True):
                if own is not None or not self.started:
                    episode["seed"], episode["game"], episode["stride"] = checked_seed(own), 0, 1
        elif seed is not None or not self.started:
            coming["seed"], coming["game"], coming["stride"] = checked_seed(seed), np.arange(self.count), self.count
        due = np.ones(self.count, np.bool_) if chosen is None else chosen
        self.episodes[due] = coming[due]
        self.episodes["due"] = due
        self._run(episodes.reset_all)

    def step(self, actions: Any) -> None:
        """Play an action for each view. Raises IllegalAction before any world has changed."""
        self._require_start()
        try:
            given = np.asarray(actions)
        except ValueError:
            raise IllegalAction("the actions are not all of one shape") from None
        self.episodes["choice"] = self._read_buttons(given) if self.is_fight else self._read_numbers(given)
        self._run(episodes.step_all)

    def step_one(self, actions: Sequence[Any]) -> None:
        """For a lone world, which does not begin its next game by itself."""
        if self.started and self.episodes["done"][0]:
            raise IllegalAction("the episode is over; call reset")
        self.step(actions)

    def _run(self, kernel: AnyKernel) -> None:
        self.started = False  # If a rule raises, some worlds have moved and others have not.
        try:
            kernel(self._world)
        except episodes.NothingToDecide as error:
            raise ScenarioError(f"{self.scenario.name}: {error}") from None
        self.started = True

    def _read_numbers(self, numbers: NDArray[Any]) -> NDArray[Any]:
        if numbers.shape != (self.count,) or numbers.dtype.kind not in "iu":
            raise IllegalAction(f"expected a whole number for each world; got {_describe_array(numbers)}")
        known = (numbers >= 0) & (numbers < self.observation_spec.actions)
        legal = known & (self._masks[np.arange(self.count), np.where(known, numbers, 0)] != 0)
        for row in np.flatnonzero(~(legal | self.episodes["done"]))[:1]:
            where = f" in world {row}" * (self.count > 1)
            raise IllegalAction(f"action {numbers[row]} is not legal{where}; choose one that action_mask allows")
        return numbers

    def _read_buttons(self, held: NDArray[Any]) -> NDArray[Any]:
        if held.shape != (self.count * self.views, len(BUTTONS)) or not ((held == 0) | (held == 1)).all():
            raise IllegalAction(
                f"expected {len(BUTTONS)} buttons for each agent, each 0 or 1; got {_describe_array(held)}"
            )
        bits = [PAD_BITS * SIDES.index(side) + button for side in self.agents for button in range(len(BUTTONS))]
        return np.asarray(held.reshape(self.count, -1).astype(np.int64) @ (1 << np.array(bits, np.int64)))

    # Looking

    @property
    def masks(self) -> NDArray[np.int8]:
        """Live, and not a copy."""
        self._require_start()
        return self._masks[:-1]

    def allowed(self) -> NDArray[np.bool_]:
        """Return whether each view may make each choice. A button has two: to leave it up, and to hold it down."""
        useful = self.masks != 0
        if not self.is_fight:
            return np.asarray(useful)
        return np.stack([np.ones_like(useful), useful], axis=-1).reshape(len(useful), -1)

    def observe(self, views: int | slice) -> Observation:
        return {"observation": self._readings[:-1][views].copy(), "action_mask": self.masks[views].copy()}

    def observe_waiting_side(self, side: str) -> Observation:
        """What a side that is not asked sees of the first world."""
        self._load_world(0)
        episodes.write_observation(self._world, len(self._masks) - 1, SIDES.index(side), False)
        return {"observation": self._readings[-1].copy(), "action_mask": self._masks[-1].copy()}

    def result(self, side: str) -> tuple[float, bool, bool]:
        """In the first world: the side's reward for the last step, and whether it is terminated or truncated."""
        episode, payoff = self.episodes[0], self.payoffs[0, SIDES.index(side)]
        terminated = bool(payoff["total"] or (episode["done"] and not episode["truncated"]))
        return float(payoff["reward"]), terminated, bool(episode["truncated"]) and not terminated

    def info(self) -> dict[str, Any]:
        """Of the first world."""
        episode = self.episodes[0]
        info = {"seed": int(episode["seed"]), "game": int(episode["game"])}
        if not (episode["done"] and episode["reason"]):
            return info
        return info | {key: names[0] for key, names in self.endings().items()}

    def endings(self) -> dict[str, NDArray[np.object_]]:
        """Return each world's `winner` and `reason` by name. Both are None while its game goes on."""
        return {"winner": _WINNERS[self.episodes["winner"]], "reason": self._reasons[self.episodes["reason"]]}

    def game(self, row: int) -> Game | Duel:
        """Return a copy of that world's game with dice of its own, so that playing ahead on it foresees nothing."""
        self._load_world(row)
        scenario, index = self.scenario, int(self.episodes["game"][row])
        # A hash of the state makes the copy repeatable, and cannot be turned back into the real seed.
        seed = int.from_bytes(hashlib.sha256(self._world.state.tobytes()).digest()[:7], "little")
        game = (
            Game(scenario, seed, index)
            if isinstance(scenario, BoardScenario)
            else Duel(scenario, seed, index, self.seats)
        )
        game.world.state[:] = self._world.state
        rng.seed_game(game.world, seed, index)
        if isinstance(game, Duel):
            game.opening = game.world.state.copy()
        return game

    def code_of(self, number: int, row: int) -> int:
        self._load_world(row)
        return action_from_index(self._world, number)

    def number_of(self, code: int, row: int) -> int:
        self._load_world(row)
        return action_index_kernel(self._world, code)

    def _load_world(self, row: int) -> None:
        self._require_start()
        if not 0 <= row < self.count:
            raise IndexError(f"there is no world {row}; they count from 0 to {self.count - 1}")
        episodes.load_env(self._world, row)

    def _require_start(self) -> None:
        if not self.started:
            raise RogueboardError("no game is under way; call reset first")

    # Keeping

    def __deepcopy__(self, memo: object) -> "WorldBatch":
        return _rebuilt(self.scenario, *self._contents())

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self.scenario.name, self.scenario.resolved, *self._contents())

    def _contents(self) -> tuple[Any, ...]:
        columns = [self._world.columns[column] for column in _COPIED_COLUMNS]
        return (self.agents, self.count, self.render_mode), self.started, columns


def _rebuilt(
    scenario: BoardScenario | DuelScenario, arguments: tuple[Any, ...], started: bool, columns: list[Any]
) -> WorldBatch:
    worlds = WorldBatch(scenario, *arguments)
    for column, rows in zip(_COPIED_COLUMNS, columns, strict=True):
        worlds._world.columns[column][:] = rows
    worlds.started = started
    return worlds


def _unpickled(name: str, settings: dict[str, Any], *contents: Any) -> WorldBatch:
    return _rebuilt(modes.build_single_scenario(ScenarioSource(name, settings)), *contents)


def _describe_array(given: NDArray[Any]) -> str:
    return str(given.tolist()) if given.size <= len(BUTTONS) else f"{given.dtype} values of shape {given.shape}"
