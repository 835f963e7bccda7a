"""The boards that a run deals: they suit the army that comes, are proved fair, and compile nothing."""

from dataclasses import replace
from itertools import pairwise

import pytest

import rogueboard as rb
from rogueboard.scenarios import modes
from rogueboard.scenarios.rogue.army import enlist
from rogueboard.scenarios.rogue.dealing import NoFairBoard
from rogueboard.scenarios.rogue.route import cost_of
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.scenarios.rogue.state import Battle
from rogueboard.scenarios.solver import NOT_FOUND
from rogueboard.systems.board.components import WHITE, Army
from tests.rogue.helpers import built_in, start


def before(run, node):
    """Put the run just before the node."""
    earlier = next((other for other in run.state.route if node.key in other.next), None)
    run.state.battles = (Battle(earlier.key, "", "won", "", 0, 0),) if earlier else ()
    return run


def test_the_enemies_cost_more_in_each_world_and_on_each_harder_way():
    scenario, by_world, by_way = built_in(), {}, {}
    for node in (node for seed in range(30) for node in start(seed).state.route if node.goal == "slay"):
        cost = sum(cost_of(scenario.table.threat, scenario.enemies[name]) for name in node.enemies)
        by_world.setdefault(node.world, []).append(cost)
        by_way.setdefault(node.way, []).append(cost)
    for costs in map(by_world.get, scenario.table.worlds), map(by_way.get, ["trail", "prison", "stronghold"]):
        assert all(low < high for low, high in pairwise(sum(each) / len(each) for each in costs))


def test_a_level_has_the_enemies_that_its_node_showed():
    run = start()
    for node in run.state.route[::5]:
        if not node.is_boss:
            spawns = before(run, node).deal(node.key).board.resolved["spawn"]
            assert sorted(name for table in spawns for name in [table["enemy"]] * table["count"]) == sorted(
                node.enemies
            )


@pytest.mark.parametrize(
    "army", [[], ["pawn"] * 11, ["bishop"], ["queen"] * 11], ids=["lone king", "pawns", "bishop", "queens"]
)
def test_any_army_is_dealt_the_last_worlds_boards_with_no_forced_loss(army):
    run = start()
    run.state.army = run.state.army[:1]
    enlist(run.scenario, run.state, army, 0)
    for node in run.state.route[-4:]:
        dealt = before(run, node).deal(node.key)
        assert dealt.solver.moves_to_loss(2 if node.is_boss else 4, 200_000) == NOT_FOUND
        assert Army(dealt.solver.world, WHITE).units == 1 + len(army)


def deadly_run():
    """A run whose one enemy strikes the whole board."""
    table = {"hp": 9, "sight": 20, "attack": "ranged", "strike": [15, 15]}
    world = {"ratings": [900], "enemies": ["sun"], "goals": ["slay"]}
    return {"enemy.sun": table, "rogue.world.desert": world, "rogue.worlds": ["desert"], "rogue.threat.enemy.sun": 9}


def test_a_level_that_is_lost_by_force_is_never_dealt():
    run = RogueRun(modes.load("rogue", deadly_run()), 1)
    with pytest.raises(NoFairBoard, match=r"rogue\.world\.desert: no fair board"):
        run.begin()
    assert run.phase == "route"
    assert [found.kind for found in rb.audit("rogue", 1, 1, deadly_run(), workers=1).findings] == ["unwinnable"]


def test_a_level_that_the_army_cannot_win_loses_enemies_until_it_can():
    run = RogueRun(modes.load("rogue", deadly_run() | {"rogue.world.desert.enemies": ["sun", "hound"]}), 1)
    node = replace(run.state.route[0], enemies=("hound", "sun", "sun"))
    run.state.route = (node,)
    dealt = run.deal(node.key)
    assert dealt.spared == 2 and [table["enemy"] for table in dealt.board.resolved["spawn"]] == ["hound"]


def test_the_king_sets_up_the_carried_army_again_for_his_second_phase():
    scenario = built_in()
    settings = scenario.boss_board("kings-court", scenario.soldiers(["queen", "pawn"])).resolved
    assert settings["cheats"]["on-top"]["fen"].split()[0].endswith("/4P3/3QK3")


def kernels(board):
    return {*board.layout_for(["elo-1200"]).kernels, *board.builder.kernels}


def test_the_samples_that_are_compiled_beforehand_have_the_rules_of_every_board():
    scenario = built_in()
    known, relics = set().union(*map(kernels, scenario.sample_boards)), list(scenario.relics)
    for first in range(4):
        run = start(first)
        run.state.relics = tuple(relics[first::4])
        enlist(scenario, run.state, scenario.recruits[first::4], 0)
        for node in run.state.route[first::8]:
            assert kernels(before(run, node).deal(node.key).board) <= known
