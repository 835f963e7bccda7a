"""What a designer and a player read about abilities."""

import json

import pytest

import rogueboard as rb
from rogueboard.lab.report.batch_cards import batch_content
from rogueboard.lab.studies.ablation_switches import list_switches
from rogueboard.scenarios import modes
from rogueboard.scenarios.board.lint import board_warnings
from rogueboard.scenarios.text.tooltips import ability_states
from tests.abilities.helpers import BOOM, chess, dummy, level

HEAL = {"shape": "square", "side": "own", "cooldown": 1, "effects": "heal"}


def test_a_barred_ability_is_not_on_that_sides_card_and_its_rule_says_so():
    retract = {"trigger": "attacked", "barred": "white", "once": True, "effects": "block"}
    game = chess("3qk3/8/8/8/8/8/8/3QK3 w - - 0 1", **{"piece.queen.abilities": "it", "ability.it": retract})
    scene = game.scene()
    assert [ability_states(scene, game.at(tile)) for tile in ("d1", "d8")] == [{}, {"it": (1, 0)}]
    assert scene.stage.abilities["it"].price == "Once only. It does not work for White."


@pytest.mark.parametrize(
    ("settings", "is_misplaced"),
    [
        ({"ability.it.effects": [{"do": "damage", "title": "Ouch"}]}, False),
        ({"enemy.grunt.terrain": "pit"}, False),
        ({"enemy.grunt.max_turns": 9}, True),
    ],
)
def test_only_a_key_that_would_fit_there_is_sent_to_the_top_of_the_file(settings, is_misplaced):
    with pytest.raises(rb.ScenarioError, match="unknown key") as error:
        modes.load("enemies/level-1", settings)
    assert ("belongs at the top" in str(error.value)) == is_misplaced


def test_a_boss_who_extends_chess_inherits_no_promise_of_fair_play():
    stage = modes.load("chess", {"cheats.slam.enabled": True}).stage
    assert stage.boss and stage.description == "The classic game of two armies and two kings."


@pytest.mark.parametrize("effect", ["destroy", "annihilate"])
def test_an_abilitys_hit_is_not_told_as_a_pieces(effect):
    game = level(
        "Ka1 Rd1", dummy("d4", "it", hp=4), ability={"it": {"trigger": "hurt", "once": True, "effects": effect}}
    )
    hits = [str(event) for event in game.step("d1d4") if event.kind == "hit"]
    assert hits == ["Rook hits foe1 on d4: 3 HP left", "Foe1 on d5 is hurt: 2 HP left"]


def test_a_card_has_the_right_article():
    call = {"shape": "around", "pick": 1, "effects": {"do": "summon", "enemy": "imp"}}
    game = level("Ka1", dummy("f6", "it"), ability={"it": call}, **{"enemy.imp.hp": 1})
    assert "summons an imp " in game.scene().stage.abilities["it"].rule


def test_ablate_calls_an_enemys_ability_an_ability():
    game = level("Ka1", dummy("f6", "boom"), ability={"boom": BOOM})
    (switch,) = (switch for switch in list_switches(game.scenario) if switch.name == "boom")
    assert (switch.kind, switch.sides, switch.changes) == ("ability", (), {"ability.boom.barred": ["black"]})


@pytest.mark.parametrize(
    ("keys", "others", "warning"),
    [
        ({}, [], "ability.it.side: it can never have a target"),
        ({"only": "foe1"}, [dummy("e6")], "ability.it.only: it can never have a target"),
        ({"only": "rook"}, [dummy("e6")], "ability.it.only: it can never have a target"),
        ({"only": "grunt", "side": "any"}, [], "no such enemy ever comes"),
        ({"trigger": "hurt", "by": "grunt"}, [dummy("e6")], "nothing can set it off"),
        ({"only": "foe2"}, [dummy("e6")], None),
        ({}, [dummy("e6")], None),
    ],
)
def test_check_warns_of_an_ability_that_no_unit_fits(keys, others, warning):
    game = level("Ka1", dummy("f6", "it"), *others, ability={"it": HEAL | keys})
    found = [line for line in board_warnings(game.scenario) if line.startswith("ability.")]
    assert [warning in line for line in found] == ([True] if warning else [])


@pytest.mark.parametrize(("name", "is_taken"), [("rage", True), ("wrath", False)])
def test_check_warns_of_a_new_ability_that_has_a_characters_name(name, is_taken):
    scenario = modes.load("enemies/level-1", {"enemy.grunt.abilities": [name], f"ability.{name}": BOOM}, True)
    assert any("has that name" in line for line in board_warnings(scenario)) == is_taken


def test_replay_pictures_a_save(command, tmp_path):
    game = rb.load("enemies/level-1", seed=1)
    game.play(game.legal_actions()[0])
    game.save(tmp_path / "save.json")
    result = command("replay", tmp_path / "save.json", "--export", tmp_path / "save.png", "--json")
    assert json.loads(result.stdout)["steps"] == 1 and (tmp_path / "save.png").read_bytes().startswith(b"\x89PNG")


def test_the_built_in_mods_are_listed_and_in_the_schema(command):
    names = {"atomic", "crazyhouse", "king-of-the-hill", "three-check"}
    assert json.loads(command("mods", "--json").stdout)["mods"].keys() >= names
    assert json.loads(command("schema").stdout)["definitions"]["Mods"]["properties"].keys() >= names


def test_a_report_calls_an_own_cheat_by_its_title():
    own = {"cheats.jam": {"ability": "it", "first": 1}, "ability.it": {"title": "Jam Today", "effects": "shield"}}
    settings = own | {"max_turns": 4, "players.black": "random"}
    content = batch_content(rb.simulate("chess", 2, 1, settings, bot="random"), modes.load("chess", settings).stage)
    (card,) = (card for card in content.cards if card.title == "Cheats")
    assert "Jam Today!" in repr(card)


def relic_card(ability, *sides):
    settings = {"ability.it": ability, "relics": {side: ["it"] for side in sides}}
    return modes.load("chess", settings).stage.abilities["it"].rule


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({}, "and summons a pawn onto that tile if it is then empty. An empty tile may be picked instead."),
        ({"effects": ["summon", "destroy"]}, "and destroys any pawn that is picked instead."),
        ({"area": "cross"}, "and summons a pawn onto every empty tile there."),
    ],
)
def test_a_card_describes_a_shared_pick_once(keys, words):
    rule = relic_card({"shape": "board", "pick": 1, "only": "pawn", "effects": ["destroy", "summon"]} | keys, "white")
    assert words in rule and rule.count("chosen") == 1


def test_blacks_relic_is_not_worded_as_the_readers():
    double = {"trigger": "opponent-moves", "when": "threatened", "shape": "board", "pick": 1, "side": "own"}
    double |= {"only": "rook", "effects": "swap"}
    assert relic_card(double, "black") == (
        "After a white piece moves, if Black's king is under attack, "
        "it trades places with one random black rook anywhere."
    )
    assert "if your king is under attack" in relic_card(double, "white")


def test_an_enemy_aims_its_own_line():
    beam = {"trigger": "cast", "shape": "line", "cooldown": 2, "effects": "damage"}
    game = level("Ka1", dummy("e5", abilities=["it"]), **{"ability.it": beam})
    assert "in a direction of its choice" in game.scene().stage.abilities["it"].rule
