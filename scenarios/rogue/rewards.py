"""Draws the rewards that a won board offers, and gives one to the army."""

from collections.abc import Sequence
from random import Random

from rogueboard.scenarios.config.rogue_settings import CHARACTER, PIECES, RELIC
from rogueboard.scenarios.rogue.army import enlist
from rogueboard.scenarios.rogue.route import draw_weighted
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.scenarios.rogue.state import Node, Reward, RogueState, Soldier
from rogueboard.systems.spells.settings import MAX_RELICS


def draw_relics(
    rng: Random, scenario: RogueScenario, state: RogueState, count: int, for_boss: bool = False
) -> list[str]:
    """Return up to `count` relics that the army lacks and can use. Those `for_boss` also work against one."""
    pieces = {soldier.piece for soldier in state.army}
    weights = {
        key: relic.weight
        for key, relic in scenario.relics.items()
        if key not in state.relics and (not relic.needs or not pieces.isdisjoint(relic.needs))
        if relic.bosses or not for_boss
    }
    return draw_weighted(rng, weights, count)


def draw_offers(rng: Random, scenario: RogueScenario, state: RogueState, node: Node) -> tuple[Reward, ...]:
    """Return the rewards of a node. Where one kind has run out, another takes its place."""
    table = scenario.rewards_at(node)
    count = len(table.rewards)
    # Each kind has dice of its own, so that holding a relic does not change which pieces are offered.
    for_pieces, for_characters, for_relics = (Random(rng.getrandbits(64)) for _ in range(3))
    groups = list(dict.fromkeys(map(tuple, table.pieces)))
    recruits = {key: 1 for key in scenario.table.world[node.world].recruits if key not in state.met}
    relics = draw_relics(for_relics, scenario, state, count if len(state.relics) + table.picks <= MAX_RELICS else 0)
    is_boss_next = state.node_at(node.next[0]).is_boss
    if is_boss_next and relics and table.rewards.count(RELIC) > 1:  # One of the choice must help in that game.
        relics = list(dict.fromkeys([*draw_relics(for_relics, scenario, state, 1, for_boss=True), *relics]))
    pools: dict[str, list[Reward]] = {
        PIECES: [Reward("pieces", group) for group in for_pieces.sample(groups, min(count, len(groups)))],
        CHARACTER: [Reward("character", (key,)) for key in draw_weighted(for_characters, recruits, count)],
        RELIC: [Reward("relic", (key,)) for key in relics],
    }
    offers = []
    for kind in table.rewards:
        if pool := pools[kind] or next(filter(None, pools.values()), []):
            offers.append(pool.pop(0))
    return tuple(offers)


def give(scenario: RogueScenario, state: RogueState, reward: Reward, seed: int) -> None:
    """Add the reward to the state's army or relics."""
    if reward.kind == RELIC:
        state.relics += reward.items
    else:
        enlist(scenario, state, reward.items, seed)


def army_after(scenario: RogueScenario, state: RogueState, reward: Reward, seed: int) -> Sequence[Soldier]:
    """Return the army as it would be with the reward. The state does not change."""
    trial = state.model_copy()
    give(scenario, trial, reward, seed)
    return trial.army
