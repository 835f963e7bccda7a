"""Draws a run's route: the nodes of each step, their goals and enemies, and the paths between them."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from random import Random
from typing import cast

from rogueboard.scenarios.config.rogue_settings import GoalName, RogueTable, RogueWorldTable, ThreatTable
from rogueboard.scenarios.levels.palette import EnemyKind
from rogueboard.scenarios.rogue.state import BOSS, Node

LANES = 3
MAX_ENEMIES = 14
COST_OF_HP = 5  # For a type that [rogue.threat] does not price

_MOST_OF_A_KIND = 2  # Of a type that is large, stays back or cannot kill, since more of those make a level drag


def draw_weighted(rng: Random, weights: Mapping[str, int], count: int) -> list[str]:
    """Return up to `count` different keys, each drawn in proportion to its weight."""
    left, drawn = {key: weight for key, weight in weights.items() if weight}, list[str]()
    while left and len(drawn) < count:
        drawn += rng.choices(list(left), list(left.values()))
        del left[drawn[-1]]
    return drawn


def cost_of(threat: ThreatTable, kind: EnemyKind) -> int:
    """Return what one enemy of that type takes from a level's budget."""
    return threat.enemy.get(kind.name.lower(), COST_OF_HP * kind.hp)


def budget_for(threat: ThreatTable, rating: int, goal: str) -> int:
    """Return the total cost of the enemies of a level with that rating and goal."""
    spans = list(pairwise(threat.budget))
    (low, least), (high, most) = next((span for span in spans if rating <= span[1][0]), spans[-1])
    percentage = threat.goal.get(cast(GoalName, goal), 100)
    return (least + (most - least) * (rating - low) // (high - low)) * percentage // 100


def draw_level(
    rng: Random, threat: ThreatTable, kinds: Sequence[EnemyKind], rating: int, goal: str
) -> tuple[str, tuple[str, ...]]:
    """Return the goal and the enemies of a level. A leader comes first, and without one the goal is to slay all."""
    fighters = [kind for kind in kinds if kind.is_armed and not (kind.is_large or kind.stays_back)] or list(kinds)
    dearest = budget_for(threat, rating, goal) * 2 // 5  # So that there is room for about three
    common = rng.choice([kind for kind in fighters if cost_of(threat, kind) <= dearest] or fighters)
    others = [kind for kind in kinds if kind != common]
    leaders = [kind for kind in others if kind.is_armed]
    if goal == "leader" and not leaders:
        goal = "slay"
    roster = [rng.choice(leaders), common] if goal == "leader" else [common]
    others = [kind for kind in others if kind not in roster]
    others = rng.sample(others, min(len(others), 3 - len(roster)))
    left = budget_for(threat, rating, goal) - sum(cost_of(threat, kind) for kind in roster)
    while len(roster) < MAX_ENEMIES:
        allowed = [kind for kind in (common, *others) if kind in fighters or roster.count(kind) < _MOST_OF_A_KIND]
        if not (affordable := [kind for kind in allowed if cost_of(threat, kind) <= 2 * left]):
            break
        roster.append(rng.choice([kind for kind in affordable if kind not in roster] or affordable))
        left -= cost_of(threat, roster[-1])
    return goal, tuple(kind.name for kind in roster)


def draw_route(rng: Random, table: RogueTable, kinds: Mapping[str, EnemyKind]) -> tuple[Node, ...]:
    """Return every node, by step and then by lane. Each leads to those of the next step in its lane and beside it."""
    weights = {key: way.weight for key, way in table.way.items()}
    steps: list[tuple[str, list[str], int]] = []
    for name in table.worlds:
        world = table.world[name]
        steps += [(name, draw_weighted(rng, weights, LANES), rating) for rating in world.ratings]
        steps += [(name, [BOSS], 0)] if world.boss else []
    route = []
    for step, (name, ways, base) in enumerate(steps):
        world, ahead = table.world[name], len(steps[step + 1][1]) if step + 1 < len(steps) else 0
        for lane, (way, goal) in enumerate(zip(ways, _draw_goals(rng, world), strict=False)):
            near = [other for other in range(ahead) if abs(other - lane) < 2 or len(ways) != ahead]
            links, key = tuple(_key(step + 1, other) for other in near), _key(step, lane)
            if way == BOSS:
                route.append(Node(key, step, lane, name, BOSS, BOSS, None, (), links))
            else:
                rating = max(0, base + table.way[way].rating)
                goal, enemies = draw_level(rng, table.threat, [kinds[kind] for kind in world.enemies], rating, goal)
                route.append(Node(key, step, lane, name, way, goal, rating, enemies, links))
    return tuple(route)


def _draw_goals(rng: Random, world: RogueWorldTable) -> Iterable[str]:
    """Return a goal for each lane of a step. They differ if the world has enough."""
    return draw_weighted(rng, {goal: world.goals.count(goal) for goal in world.goals}, LANES) * LANES


def _key(step: int, lane: int) -> str:
    """Return a node's key, such as "3b"."""
    return f"{step + 1}{chr(ord('a') + lane)}"
