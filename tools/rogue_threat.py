"""Fits a run's [rogue.threat] table to simulated games, or tests the one that it has.

    python -m tools.rogue_threat fit [SCENARIO] [--levels N] [--seed N]
    python -m tools.rogue_threat test [SCENARIO] [--levels N] [--seed N]

Every level is played with `rogue.threat.army` and no relics, and a win counts only if no piece but a pawn is lost. The
model is that the log-odds of such a win are the player's skill, less a constant times the logarithm of the enemies'
total cost as a share of what the goal allows.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from rogueboard.ecs.primitives import has
from rogueboard.scenarios.board.scenario import BoardScenario, bot_slot
from rogueboard.scenarios.config.rogue_settings import GOALS
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.rogue.route import draw_level
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.scenarios.solver import Solver
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING, rated_name
from rogueboard.systems.audit.components import MAX_LINE
from rogueboard.systems.audit.playouts import BY_BOT, play_on
from rogueboard.systems.audit.solver import has_won
from rogueboard.systems.board.components import PAWN, WHITE, Piece, StartPiece

GAMES = {600: 4, 1000: 4, 1400: 4, 1800: 2, 2200: 1}  # Of each level in a fit. The top ratings search, and are slow.
TEST_GAMES = 4
FIRST_COST = 10  # That of the first enemy type, which sets the scale

Floats = NDArray[np.float64]


class Level(NamedTuple):
    """A level that was drawn for a rating."""

    world: str
    goal: str
    rating: int
    enemies: tuple[str, ...]
    board: BoardScenario


def draw_levels(scenario: RogueScenario, count: int, rng: Random) -> Iterator[Level]:
    """Yield levels of every world and goal, with ratings from all of the bots' range."""
    table, army = scenario.table, scenario.soldiers(scenario.table.threat.army)
    worlds = [name for name in table.worlds if table.world[name].ratings]
    for _ in range(count):
        world, rating = rng.choice(worlds), rng.randint(MIN_RATING, MAX_RATING)
        kinds = [scenario.enemies[name] for name in table.world[world].enemies]
        goal, enemies = draw_level(rng, table.threat, kinds, rating, rng.choice(table.world[world].goals))
        try:
            yield Level(world, goal, rating, enemies, scenario.level(rng, world, goal, enemies, army))
        except ScenarioError:  # A run draws such a level again.
            continue


def count_wins(board: BoardScenario, games: dict[int, int], seed: int) -> list[int]:
    """Return the wins of each rating that lost nothing but pawns, in so many games."""
    starters = enumerate(board.builder.tables[StartPiece])
    officers = [row for row, (_, kind, *_) in starters if kind != PAWN]
    solver, wins = Solver(board, bots=map(rated_name, games)), dict.fromkeys(games, 0)
    for rating, count in games.items():
        for game in range(count):
            solver.begin(seed + rating, game)
            play_on(solver.world, BY_BOT, bot_slot(rated_name(rating)), MAX_LINE)
            is_whole = all(has(solver.world, Piece, row) for row in officers)
            wins[rating] += is_whole and has_won(solver.world, WHITE)
    return list(wins.values())


def fit_model(counts: Floats, goals: Sequence[int], wins: Floats, games: Floats) -> tuple[Floats, Floats, Floats]:
    """Return each type's cost, each goal's share and each rating's budget, by maximum likelihood.

    `counts` has the enemies of each level by type, and `wins` its wins by rating. The first type and goal have 1.
    """
    cuts = np.cumsum([counts.shape[1] - 1, len(GOALS) - 1, len(games)])

    def unpack(x: Floats) -> tuple[Floats, Floats, Floats, Floats]:
        costs, shares, budgets, slope = np.split(x, cuts)
        return np.exp(np.append(0, costs)), np.exp(np.append(0, shares)), np.exp(budgets), slope

    def loss(x: Floats) -> float:
        costs, shares, budgets, slope = unpack(x)
        odds = slope * (np.log(budgets) - np.log(counts @ costs / shares[list(goals)])[:, None])
        prior = np.sum(x[: cuts[1]] ** 2) / 2  # It keeps a harmless type from costing nothing.
        return float(np.sum(games * np.logaddexp(0, odds) - wins * odds) + prior)

    return unpack(minimize(loss, np.append(np.zeros(cuts[1]), np.full(len(games) + 1, 2.0))).x)[:3]


def fit(scenario: RogueScenario, count: int, seed: int) -> None:
    """Print the [rogue.threat] table that best explains the games of so many levels."""
    table, rng = scenario.table, Random(seed)
    names = list(dict.fromkeys(name for world in table.worlds for name in table.world[world].enemies))
    counts, goals, wins = [], [], []
    for level in draw_levels(scenario, count, rng):
        counts.append([level.enemies.count(name) for name in names])
        goals.append(GOALS.index(level.goal))
        wins.append(count_wins(level.board, GAMES, rng.getrandbits(32)))
    costs, shares, budgets = fit_model(np.array(counts), goals, np.array(wins), np.array(list(GAMES.values())))
    print(f"budget = {[[rating, round(FIRST_COST * budget)] for rating, budget in zip(GAMES, budgets, strict=True)]}")
    print("\n[rogue.threat.enemy]")
    print("\n".join(f"{name} = {max(1, round(FIRST_COST * cost))}" for name, cost in zip(names, costs, strict=True)))
    print("\n[rogue.threat.goal]")
    print("\n".join(f"{goal} = {round(100 * share)}" for goal, share in zip(GOALS, shares, strict=True)))


def test(scenario: RogueScenario, count: int, seed: int) -> None:
    """Print how often a level is won by a player of its own rating, which should be half, by rating, world and goal."""
    rng, results = Random(seed), defaultdict[tuple[int, str], list[float]](list)
    for level in draw_levels(scenario, count, rng):
        (wins,) = count_wins(level.board, {level.rating: TEST_GAMES}, rng.getrandbits(32))
        band = min(level.rating, MAX_RATING - 1) - (min(level.rating, MAX_RATING - 1) - MIN_RATING) % 400
        for group in enumerate(["all", f"{band:>4} to {band + 400}", level.world, level.goal]):
            results[group].append(wins / TEST_GAMES)
    for (_, name), shares in sorted(results.items()):
        margin = 1.96 * np.std(shares) / np.sqrt(len(shares))
        print(f"{name:<20} {len(shares):>5} levels  {np.mean(shares):.0%} ± {margin:.0%}")


def main() -> None:
    """Run the command that the arguments name."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("command", choices=["fit", "test"])
    parser.add_argument("scenario", nargs="?", default="rogue")
    parser.add_argument("--levels", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    command = fit if arguments.command == "fit" else test
    command(RogueScenario.load(arguments.scenario), arguments.levels, arguments.seed)


if __name__ == "__main__":
    main()
