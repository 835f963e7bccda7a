"""Random games of every built-in scenario and every stage of the campaign, with the invariants on.

Set ROGUEBOARD_SOAK_GAMES to the games in all, and pass -s to see each scenario's share and how its games end.
"""

import os
from collections import Counter

import pytest

import rogueboard as rb
from rogueboard.scenarios import modes
from rogueboard.scenarios.campaign.scenario import CampaignScenario
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.systems.board.components import Tile
from tests.soak.random_play import BoardSoak, soak_of

GAMES = int(os.environ.get("ROGUEBOARD_SOAK_GAMES") or 500)
TILES_TO_A_FRAME = 12  # A decision's work grows with the board. This makes a frame of a fight comparable.
THRIFT = 0.8  # 1 would give each scenario the same time, and 0 the same number of games.


def every_scenario():
    for name in rb.list_scenarios():
        if isinstance(scenario := modes.load(name), RogueScenario):
            boards = scenario.sample_boards[: -1 if GAMES > 10_000 else 2]  # The last only holds the cards.
            yield from ((f"{name} (sample {number})", board) for number, board in enumerate(boards))
            continue
        if not isinstance(scenario, CampaignScenario):
            yield name, scenario
            continue
        for difficulty in scenario.settings.difficulty if GAMES > 10_000 else [scenario.difficulty]:
            for stage in scenario.default_stages(difficulty):
                yield f"{stage.name} ({difficulty})", stage


def cost(soak, games):
    """It is counted and not timed, so that every machine plays the same games."""
    size = len(soak.world.columns[Tile]) if isinstance(soak, BoardSoak) else TILES_TO_A_FRAME
    return soak.decisions / games * size


def shares(costs, games):
    weights = {name: cost**-THRIFT for name, cost in costs.items()}
    found = {name: int(games * weight / sum(weights.values())) for name, weight in weights.items()}
    found[max(found, key=found.get)] += games - sum(found.values())
    return found


@pytest.mark.slow
def test_random_games_of_every_scenario_break_no_rule_and_replay_exactly():
    soaks = {name: soak_of(scenario) for name, scenario in every_scenario()}
    first = max(1, min(10, GAMES // 10_000))  # Of each, to learn what it costs
    endings = {name: Counter(map(soak.play, range(first))) for name, soak in soaks.items()}
    costs = {name: cost(soak, first) for name, soak in soaks.items()}
    for name, more in shares(costs, max(0, GAMES - first * len(soaks))).items():
        endings[name].update(map(soaks[name].play, range(first, first + more)))
        games, ends = endings[name].total(), ", ".join(f"{end} {n:,}" for end, n in endings[name].most_common())
        print(f"\n{name:42}{games:9,} games{soaks[name].decisions:13,} decisions  {ends}", end="", flush=True)
    assert sum(ends.total() for ends in endings.values()) == max(GAMES, len(soaks))
