"""PettingZoo's interfaces: agents who take turns on a board, and agents who fight at once."""

from collections.abc import Mapping
from typing import Any

from gymnasium import Space
from pettingzoo import AECEnv, ParallelEnv

from rogueboard.envs import spaces
from rogueboard.envs.base import EnvBase
from rogueboard.envs.world_batch import Observation, WorldBatch
from rogueboard.scenarios.errors import IllegalAction
from rogueboard.systems.board.components import SIDES

Infos = dict[str, dict[str, Any]]


class _PettingZooBase(EnvBase):
    """What PettingZoo's two interfaces share."""

    def __init__(self, worlds: WorldBatch) -> None:
        super().__init__(worlds)
        self.possible_agents = list(worlds.agents)
        self.agents: list[str] = []
        self.observation_spaces: dict[str, Any] = {side: spaces.observation_space(worlds) for side in worlds.agents}
        self.action_spaces = {side: spaces.action_space(worlds) for side in worlds.agents}

    def __setstate__(self, state: dict[str, Any]) -> None:
        """Restore a pickled environment, and bind each side's action space to its worlds again."""
        vars(self).update(state)
        self.action_spaces = {
            side: spaces.rebind_action_space(space, self.worlds) for side, space in self.action_spaces.items()
        }

    def observation_space(self, agent: str) -> Space[Any]:
        """Return the space of the agent's observations."""
        space: Space[Any] = self.observation_spaces[agent]
        return space

    def action_space(self, agent: str) -> Space[Any]:
        """Return the space of the agent's actions."""
        return self.action_spaces[agent]

    def _results(self) -> tuple[dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Return the last step's rewards, terminations, truncations and infos, by agent."""
        rewards, terminations, truncations = {}, {}, {}
        for side in self.agents:
            rewards[side], terminations[side], truncations[side] = self.worlds.result(side)
        return rewards, terminations, truncations, {side: self.worlds.info() for side in self.agents}


class BoardAECEnv(_PettingZooBase, AECEnv):  # type: ignore[misc]
    """A PettingZoo environment in which agents take turns on a board."""

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """Start an episode with all agents."""
        self.worlds.reset(seed)
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._publish()

    def step(self, action: Any) -> None:
        """Play the selected agent's action, or remove that agent if it is done."""
        if self.agents and self._is_done(self.agent_selection):
            self._was_dead_step(action)
        else:
            self.worlds.step_one([action])
            self._cumulative_rewards[self.agent_selection] = 0.0
            self._publish()

    def observe(self, agent: str) -> Observation:
        """Return the agent's observation and action mask."""
        return self.worlds.observe(0) if agent == self._asked else self.worlds.observe_waiting_side(agent)

    @property
    def _asked(self) -> str:
        """The side that must decide next."""
        return str(SIDES[self.worlds.episodes["side"][0]])

    def _is_done(self, agent: str) -> bool:
        """Return whether the agent's episode has terminated or been truncated."""
        return self.terminations[agent] or self.truncations[agent]

    def _publish(self) -> None:
        """Copy the last step's results into PettingZoo's attributes, and select the next agent."""
        self.rewards, self.terminations, self.truncations, self.infos = self._results()
        self._accumulate_rewards()
        # Those whose game has ended leave first, in the order of the sides. Then it is the asked side's turn.
        self.agent_selection: str = next(filter(self._is_done, self.agents), self._asked)
        self._skip_agent_selection = self._asked if self.agent_selection != self._asked else None
        self._show()


class DuelParallelEnv(_PettingZooBase, ParallelEnv):  # type: ignore[misc]
    """A PettingZoo environment in which agents hold their buttons at once, frame by frame."""

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], Infos]:
        """Start a duel, and return each agent's observation and info."""
        self.worlds.reset(seed)
        self.agents = list(self.possible_agents)
        self._show()
        return self._observations(), self._results()[-1]

    def step(
        self, actions: Mapping[str, Any]
    ) -> tuple[dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """Play all agents' buttons, and return observations, rewards, terminations, truncations and infos."""
        if self.agents and set(actions) != set(self.agents):
            raise IllegalAction(f"expected the buttons of {' and '.join(self.agents)}, not of {list(actions)}")
        self.worlds.step_one([actions[side] for side in self.agents])
        self._show()
        answer = self._observations(), *self._results()
        if self.worlds.episodes["done"][0]:
            self.agents = []
        return answer

    def _observations(self) -> dict[str, Observation]:
        """Return each agent's observation, by side."""
        return {side: self.worlds.observe(view) for view, side in enumerate(self.agents)}
