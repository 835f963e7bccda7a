"""How a bot chooses its way and its rewards."""

from random import Random

from rogueboard.scenarios.config.rogue_settings import RELIC
from rogueboard.scenarios.rogue.army import worth_of
from rogueboard.scenarios.rogue.rewards import army_after
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.scenarios.rogue.state import Node, Reward, RogueState

RELIC_WORTH = 5  # In pawns. It is the same for all, so that a batch takes each relic as often as it is offered.


def choose_way(rng: Random, scenario: RogueScenario, state: RogueState) -> Node:
    """Return the next node. A sensible bot takes the hardest way if its army is up to the world's par.

    It takes the easiest if the army has less than two thirds of that, and otherwise any.
    """
    ways, style = sorted(state.ways, key=lambda node: node.rating or 0), scenario.table.bot.route
    worth, par = worth_of(scenario, state.army), scenario.table.world[ways[0].world].par
    if style == "bold" or (style == "sensible" and worth >= par):
        return ways[-1]
    if style == "safe" or (style == "sensible" and 3 * worth < 2 * par):
        return ways[0]
    return rng.choice(ways)


def choose_reward(rng: Random, scenario: RogueScenario, state: RogueState) -> Reward:
    """Return one of the offers. A sensible bot takes that which adds most to its army's worth."""

    def worth_with(reward: Reward) -> int:
        return worth_of(scenario, army_after(scenario, state, reward, 0)) + (RELIC_WORTH if reward.kind == RELIC else 0)

    return rng.choice(state.offers) if scenario.table.bot.rewards == "random" else max(state.offers, key=worth_with)
