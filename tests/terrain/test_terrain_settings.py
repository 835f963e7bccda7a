"""How terrain and the built-in enemies are written, found, checked and switched off."""

import pytest

import rogueboard as rb
from rogueboard.lab.studies.ablation_switches import list_switches
from rogueboard.scenarios import modes
from rogueboard.systems.terrain.components import TerrainTile
from tests.enemies.helpers import guard, settings_for

BOG = {"symbol": "%", "slippery": True}


def scenario(position, *spawns, **settings):
    return modes.load("enemies/level-1", settings_for(position, *(spawns or [guard("h8")]), **settings))


@pytest.mark.parametrize(
    ("position", "settings", "cause"),
    [
        ("Ka1 Xc3", {}, r"'X' on c3 means nothing.*\[terrain.NAME\]"),
        ("Ka1", {"terrain.bog": {"symbol": "q"}}, "terrain.bog.symbol.*stands for a piece"),
        ("Ka1", {"terrain.bog": {"symbol": "#"}}, "stands for a wall"),
        ("Ka1", {"terrain.bog": {"symbol": "%%"}}, "not one ASCII"),
        ("Ka1", {"terrain.bog": {"symbol": "%"}, "terrain.fen": {"symbol": "%"}}, "already stands for terrain.bog"),
        ("Ka1", {"terrain.bog": {"deadly": True}}, "terrain.bog: it lies nowhere"),
        ("Ka1", {"terrain.bog": {"symbol": "%", "blocks": True, "deadly": True}}, "nothing can enter it"),
        ("Ka1", {"terrain.bog": {"symbol": "%", "slippery": True, "deadly": True}}, "nothing lives to slide"),
        ("Ka1", {"terrain.bog": {"symbol": "%", "dedly": True}}, "did you mean deadly"),
        ("Ka1", {"terrain.{bog}": {"symbol": "%"}}, "name a terrain with"),
        ("Ka1", {"terrain.pit.zone": "a1:b2"}, "a piece would start on a1, where this terrain is deadly"),
        ("Ka1", {"terrain.water.zone": "a1"}, "where this terrain blocks"),
        ("Ka1", {"terrain.ice.zone": "a1:z9"}, "terrain.ice.zone: z9 is off the board"),
        ("Ka1", {"terrain": 3}, "terrain"),
        ("Ka1", {"terrain.ice": 3}, "terrain.ice"),
        ("Ka1 Oh8", {}, "on h8, the foe1 would start on deadly terrain"),
        ("Ka1 Oh8", {"spawn": [{"zone": "h8:h8"}]}, "clear of walls, hazards and edges"),
    ],
)
def test_a_mistake_gets_its_cause(position, settings, cause):
    with pytest.raises(rb.ScenarioError, match=cause):
        scenario(position, **settings)


@pytest.mark.parametrize(
    ("position", "spawn", "settings", "warning"),
    [
        ("Ka1", guard("h8"), {"terrain.bog.symbol": "%"}, "terrain.bog: it lies on no tile"),
        ("Ka1 Oh8", guard("h8", turn=2), {}, "spawn.1.tile: the foe1 arrives on deadly terrain"),
        ("Ka1", guard("h8", attack="none", push=1), {}, "enemy.foe1.push: only a strike pushes"),
        ("Ka1", guard("h8", rotate_strike=True), {}, "enemy.foe1.rotate_strike: it has no pattern"),
        ("Ka1", guard("h8", detour=True), {}, "enemy.foe1.detour: it holds its ground"),
        ("Ka1", guard("h8", attack="charge", sight=4, range=2), {}, "enemy.foe1.range: it does not shoot"),
    ],
)
def test_a_setting_that_does_nothing_gets_a_warning(position, spawn, settings, warning):
    assert any(found.startswith(warning) for found in scenario(position, spawn, **settings).warnings())


def test_a_scenario_gets_only_the_built_in_terrain_that_it_draws():
    assert list(scenario("Ka1 Oc3 =d4").resolved["terrain"]) == ["ice", "pit"]
    assert "terrain" not in scenario("Ka1").resolved


def test_only_terrain_that_acts_installs_any_rule():
    plain, wet = scenario("Ka1"), scenario("Ka1 ~c3")
    assert wet.layout.kernels == plain.layout.kernels and TerrainTile not in wet.layout.tables
    assert scenario("Ka1 Oc3").layout.kernels == scenario("Ka1 %d5", terrain={"bog": BOG}).layout.kernels


def test_a_table_changes_built_in_terrain_but_rules_of_its_own_replace_the_built_in_rules():
    ice = scenario("Ka1 *c3", terrain={"ice": {"symbol": "*", "name": "Glass"}}).stage.terrain["ice"]
    assert (ice.name, ice.slippery, ice.tiles) == ("Glass", True, ((2, 2),))
    water = scenario("Ka1 ~c3", terrain={"water": {"deadly": True}}).stage.terrain["water"]
    assert (water.hazard, water.blocks, water.description) == (True, False, "")


def test_a_scenarios_own_symbol_wins_over_a_built_in_one():
    assert list(scenario("Ka1 ~c3", terrain={"acid": {"symbol": "~", "deadly": True}}).stage.terrain) == ["acid"]


def test_an_army_is_spread_round_drawn_terrain():
    built = scenario("Ka1 Ob2 =c2", army=[{"piece": "pawn", "zone": "a2:d2", "count": 2}])
    assert built.builder.opening.find("P") == [(0, 1), (3, 1)]


def test_a_built_in_enemy_is_spawned_by_name_unless_the_scenario_has_its_own():
    spawn = {"spawn": [{"enemy": "Charger"}]}
    assert modes.load("enemies/level-1", spawn).resolved["enemy"]["charger"]["attack"] == "charge"
    own = modes.load("enemies/level-1", spawn | {"enemy.charger.hp": 5}).resolved["enemy"]["charger"]
    assert (own["hp"], own["attack"]) == (5, "melee")


def test_ablation_can_switch_off_each_terrain_switch_and_behaviour():
    foe = guard("h8", ai="chase", push=1, detour=True, strike=[3, 1], rotate_strike=True)
    settings = settings_for("Ka1 Oc3 ~d4", foe, rules={"friendly_fire": True, "collision_damage": 2})
    switches = {switch.name: switch.changes for switch in list_switches(modes.load("enemies/level-1", settings))}
    parts = {"pit", "water", "friendly fire", "collision damage", "foe1's push", "foe1's detour", "foe1's rotation"}
    assert switches.keys() == parts | {"foe1"}
    for part in parts:
        left = list_switches(modes.load("enemies/level-1", settings | switches[part]))
        assert {switch.name for switch in left} == switches.keys() - {part}


def test_built_in_abilities_and_summoned_enemies_are_found_by_name():
    summons = {"shape": "around", "pick": 1, "effects": {"do": "summon", "enemy": "bomber"}}
    found = scenario(
        "Ka1", guard("h8", abilities="call"), ability={"call": summons}, piece={"rook": {"abilities": "Boom"}}
    )
    assert found.resolved["enemy"]["bomber"]["abilities"] == ["boom"] and "boom" in found.resolved["ability"]
