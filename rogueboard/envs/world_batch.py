"""The games behind an environment. Every environment wraps one `WorldBatch`."""

import hashlib
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.columns import Scratch
from rogueboard.ecs.events import cause_names
from rogueboard.ecs.kernels import AnyKernel
from rogueboard.ecs.world import World
from rogueboard.envs.adapters import EnvAdapter, EnvScenario, adapter_for
from rogueboard.envs.env_threads import EnvThreads
from rogueboard.envs.observation_spec import ObservationSpec
from rogueboard.scenarios import modes
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.config.scenario_base import HUMAN, checked_seed
from rogueboard.scenarios.errors import IllegalAction, RogueboardError, ScenarioError
from rogueboard.systems.board.components import SIDES
from rogueboard.systems.duel.buttons import BUTTONS, PAD_BITS
from rogueboard.systems.rl import components as c
from rogueboard.systems.rl import episodes
from rogueboard.systems.rl.action_space import action_from_index, action_index_kernel

Observation = dict[str, NDArray[Any]]
Seeds = int | Sequence[int | None] | None

RENDER_MODES = ["human", "ansi", "rgb_array"]
MAX_ACTIONS = 2_000_000
MAX_STEP_BYTES = 2**31  # Of one step's observations and masks
MAX_WORKERS = 256

_COPIED_COLUMNS = c.EnvConfig, c.Episode, c.Payoff, c.EnvStateWord, c.Observation, c.ActionMask


def _by_code(names: dict[int, str]) -> NDArray[np.object_]:
    """Return a table from a signed byte to its name, or to None."""
    table = np.full(256, None, object)
    table[list(names)] = list(names.values())
    return table


_WINNERS = _by_code(dict(enumerate(SIDES)))


class WorldBatch:
    """Several games of one scenario, stepped together in one compiled call for each of its `workers`.

    A view is what one agent sees of one world. A world has one view, unless two agents act in it at once.
    """

    def __init__(
        self, adapter: EnvAdapter[Any], agents: Sequence[str], count: int, render_mode: str | None, workers: int = 1
    ) -> None:
        """Validate the arguments, and make the world in which the games are stepped."""
        scenario: EnvScenario = adapter.scenario
        self.adapter, self.scenario = adapter, scenario
        self.agents, self.count, self.render_mode = list(agents), count, render_mode
        self.observation_spec, self.simultaneous = ObservationSpec.of(scenario), adapter.simultaneous
        self.views = len(agents) if self.simultaneous else 1
        self.workers, self.started = workers, False
        self._validate()
        bots = {side: scenario.default_bot if who == HUMAN else who for side, who in scenario.seats.items()}
        self.seats = bots | dict.fromkeys(agents, HUMAN)
        self._make_world()

    def _validate(self) -> None:
        """Raise ScenarioError for a bad render mode, count or `workers`, or for a board with too many actions."""
        name, spec = self.scenario.name, self.observation_spec
        if self.render_mode not in (None, *RENDER_MODES):
            raise ScenarioError(f"render_mode: expected {' or '.join(RENDER_MODES)}, not {self.render_mode!r}")
        if spec.actions > MAX_ACTIONS:
            problem = f"this board has {spec.actions:,} actions, and an environment takes {MAX_ACTIONS:,}"
            raise ScenarioError(f"{name}: {problem}; use a smaller one, or play it through rogueboard.load")
        most = MAX_STEP_BYTES // (self.views * (spec.actions + 2 * math.prod(spec.shape)))
        if not isinstance(self.count, int | np.integer) or not 1 <= self.count <= most:
            raise ScenarioError(f"{name}: n: expected a number of worlds from 1 to {most:,}, not {self.count!r}")
        if not isinstance(self.workers, int | np.integer) or not 1 <= self.workers <= MAX_WORKERS:
            raise ScenarioError(f"workers: expected a number of threads from 1 to {MAX_WORKERS}, not {self.workers!r}")

    def _make_world(self) -> None:
        """Compile the kernels, and make the `World` that holds every game's state and observation.

        Each further worker steps its games in a world of its own, which shares those columns.
        """
        scenario, spec = self.scenario, self.observation_spec
        views = self.count * self.views + 1  # The last is for `observe_waiting_side`.
        seats = self.adapter.world_seats(self.seats)
        kernels = episodes.reset_envs, episodes.step_envs, episodes.first_illegal_choice, action_index_kernel
        scenario.compile(None, *kernels, bots=seats.values())
        workspace: dict[type[Scratch], int] = {
            c.EnvConfig: 1,
            c.Episode: self.count,
            c.Payoff: self.count * c.MAX_SIDES,
            c.EnvStateWord: self.count * len(scenario.seated_world(seats, {}).state),
            c.Observation: views * math.prod(spec.shape),
            c.ActionMask: views * spec.actions,
            c.EmptyMask: spec.actions,
            c.Channel: len(spec.channels),
        }
        world = self._world = scenario.seated_world(seats, workspace)
        world.columns[c.Channel]["first"] = spec.channels
        config = c.EnvConfig(world)
        config.actions, config.width, config.places = spec.actions, spec.shape[-1], spec.places
        config.views, config.agents = self.views, sum(1 << SIDES.index(side) for side in self.agents)
        config.limit = self.adapter.step_limit(world)
        self._reasons = _by_code({code: cause for code, cause in cause_names(scenario.layout).items() if code})
        self.episodes = world.columns[c.Episode]
        self.payoffs = world.columns[c.Payoff].reshape(self.count, c.MAX_SIDES)
        self._observations = world.columns[c.Observation]["value"].reshape(views, *spec.shape)
        self._masks = world.columns[c.ActionMask]["value"].reshape(views, spec.actions)
        others = [scenario.seated_world(seats, {}) for _ in range(min(self.workers, self.count) - 1)]
        for other in others:
            other.share_scratch(world, workspace)
        self._threads = EnvThreads([world, *others], self.count)

    def close(self) -> None:
        """End the workers' threads."""
        self._threads.close()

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
        self._run(episodes.reset_envs)

    def step(self, actions: Any, out: Observation | None = None) -> None:
        """Play an action for each view, and copy what they see to `out`. Raises IllegalAction before any has moved."""
        self._require_start()
        try:
            given = np.asarray(actions)
        except ValueError:
            raise IllegalAction("the actions are not all of one shape") from None
        if self.simultaneous:
            self.episodes["choice"] = self._read_buttons(given)
        else:
            self._choose_numbers(given)
        self._run(episodes.step_envs, out)

    def step_one(self, actions: Sequence[Any]) -> None:
        """Play an action for each view of a lone world. Raises IllegalAction once its episode is over."""
        if self.started and self.episodes["done"][0]:
            raise IllegalAction("the episode is over; call reset")
        self.step(actions)

    def _run(self, kernel: AnyKernel, out: Observation | None = None) -> None:
        """Run a kernel on the batch, and copy the observations to `out`. If it raises, the batch needs a reset."""

        def work(world: World, first: int, end: int) -> None:
            kernel(world, first, end)
            if out:  # Copying can take as long as stepping, so each worker does its share.
                views = slice(first * self.views, end * self.views)
                out["observation"][views], out["action_mask"][views] = self._observations[views], self._masks[views]

        self.started = False  # If a rule raises, some worlds have moved and others have not.
        try:
            self._threads.run(work)
        except episodes.NothingToDecide as error:
            raise ScenarioError(f"{self.scenario.name}: {error}") from None
        self.started = True

    def _choose_numbers(self, numbers: NDArray[Any]) -> None:
        """Make the action numbers the worlds' choices. Raises IllegalAction unless the masks allow them all."""
        if numbers.shape != (self.count,) or numbers.dtype.kind not in "iu":
            raise IllegalAction(f"expected a whole number for each world; got {_describe_array(numbers)}")
        self.episodes["choice"] = numbers
        if (row := episodes.first_illegal_choice(self._world)) >= 0:
            where = f" in world {row}" if self.count > 1 else ""
            raise IllegalAction(f"action {numbers[row]} is not legal{where}; choose one that action_mask allows")

    def _read_buttons(self, held: NDArray[Any]) -> NDArray[Any]:
        """Return each world's held buttons as the bits of one number. Raises IllegalAction."""
        if held.shape != (self.count * self.views, len(BUTTONS)) or not ((held == 0) | (held == 1)).all():
            raise IllegalAction(
                f"expected {len(BUTTONS)} buttons for each agent, each 0 or 1; got {_describe_array(held)}"
            )
        bits = [PAD_BITS * SIDES.index(side) + button for side in self.agents for button in range(len(BUTTONS))]
        return np.asarray(held.reshape(self.count, -1).astype(np.int64) @ (1 << np.array(bits, np.int64)))

    # Observing

    @property
    def masks(self) -> NDArray[np.int8]:
        """The action mask of each view. The array is live, and not a copy."""
        self._require_start()
        return self._masks[:-1]

    def allowed(self) -> NDArray[np.bool_]:
        """Return each view's action mask as booleans. In a duel each button has two entries: up and down."""
        useful = self.masks != 0
        if not self.simultaneous:
            return np.asarray(useful)
        return np.stack([np.ones_like(useful), useful], axis=-1).reshape(len(useful), -1)

    def observe(self, views: int | slice) -> Observation:
        """Return a copy of the observation and the action mask of one view or several."""
        return {"observation": self._observations[:-1][views].copy(), "action_mask": self.masks[views].copy()}

    def empty_observation(self) -> Observation:
        """Return arrays that can hold the observation and the action mask of every view."""
        return {"observation": np.empty_like(self._observations[:-1]), "action_mask": np.empty_like(self._masks[:-1])}

    def observe_waiting_side(self, side: str) -> Observation:
        """Return the observation of the first world by a side whose turn it is not."""
        self._load_world(0)
        episodes.write_observation(self._world, len(self._masks) - 1, SIDES.index(side), False)
        return {"observation": self._observations[-1].copy(), "action_mask": self._masks[-1].copy()}

    def result(self, side: str) -> tuple[float, bool, bool]:
        """Return the side's last reward in the first world, and whether it is terminated and whether truncated."""
        episode, payoff = self.episodes[0], self.payoffs[0, SIDES.index(side)]
        terminated = bool(payoff["total"] or (episode["done"] and not episode["truncated"]))
        return float(payoff["reward"]), terminated, bool(episode["truncated"]) and not terminated

    def info(self) -> dict[str, Any]:
        """Return the first world's seed and game, with its winner and reason once it has ended."""
        episode = self.episodes[0]
        info = {"seed": int(episode["seed"]), "game": int(episode["game"])}
        if not (episode["done"] and episode["reason"]):
            return info
        return info | {key: names[0] for key, names in self.endings().items()}

    def endings(self) -> dict[str, NDArray[np.object_]]:
        """Return each world's `winner` and `reason` by name. Both are None while its game goes on."""
        return {"winner": _WINNERS[self.episodes["winner"]], "reason": self._reasons[self.episodes["reason"]]}

    def game(self, row: int) -> Game | Duel:
        """Return a copy of that world's game with a seed of its own, so that playing ahead on it foresees nothing."""
        self._load_world(row)
        index = int(self.episodes["game"][row])
        # A hash of the state makes the copy repeatable, and cannot be turned back into the real seed.
        seed = int.from_bytes(hashlib.sha256(self._world.state.tobytes()).digest()[:7], "little")
        return self.adapter.session_at(self._world, self.seats, seed, index)

    def code_of(self, number: int, row: int) -> int:
        """Return the engine's code for an action number in that world, or 0 if it is not legal."""
        self._load_world(row)
        return action_from_index(self._world, number)

    def number_of(self, code: int, row: int) -> int:
        """Return the action number for one of the engine's codes in that world."""
        self._load_world(row)
        return action_index_kernel(self._world, code)

    def _load_world(self, row: int) -> None:
        """Copy that game's state into the `World`, so that kernels can read it."""
        self._require_start()
        if not 0 <= row < self.count:
            raise IndexError(f"there is no world {row}; they count from 0 to {self.count - 1}")
        episodes.load_env(self._world, row)

    def _require_start(self) -> None:
        """Raise RogueboardError unless `reset` has been called."""
        if not self.started:
            raise RogueboardError("no game is under way; call reset first")

    # Copying

    def __deepcopy__(self, memo: object) -> "WorldBatch":
        """Return an independent batch, rebuilt from this one's contents, that shares its scenario."""
        return _rebuilt(self.scenario, *self._contents())

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle as the scenario's name and settings, and the batch's contents."""
        return _unpickled, (self.scenario.name, self.scenario.resolved, *self._contents())

    def _contents(self) -> tuple[Any, ...]:
        """Return what a copy needs besides the scenario, as the arguments of `_rebuilt`."""
        columns = [self._world.columns[column] for column in _COPIED_COLUMNS]
        return (self.agents, self.count, self.render_mode, self.workers), self.started, columns


def _rebuilt(scenario: EnvScenario, arguments: tuple[Any, ...], started: bool, columns: list[Any]) -> WorldBatch:
    """Return a new batch with the given contents in its columns, as a copy of another."""
    worlds = WorldBatch(adapter_for(scenario), *arguments)
    for column, rows in zip(_COPIED_COLUMNS, columns, strict=True):
        worlds._world.columns[column][:] = rows
    worlds.started = started
    return worlds


def _unpickled(name: str, settings: dict[str, Any], *contents: Any) -> WorldBatch:
    """Rebuild a pickled batch from its scenario's name and settings."""
    return _rebuilt(modes.build_single_scenario(ScenarioSource(name, settings)), *contents)


def _describe_array(given: NDArray[Any]) -> str:
    """Describe an array for an error message: its values if it is small, or else its dtype and shape."""
    return str(given.tolist()) if given.size <= len(BUTTONS) else f"{given.dtype} values of shape {given.shape}"
