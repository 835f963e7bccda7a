"""A kind of piece, and a whole side, own abilities."""

from rogueboard.lab.studies.ablation_switches import list_switches
from tests.abilities.helpers import BOOM, casts, chess, dummy, fired, level, play, tiles, wait
from tests.enemies.helpers import guard

SNIPE = {"shape": "line", "side": "enemy", "effects": "damage"}


def test_every_piece_of_a_kind_has_its_abilities_with_its_own_charges():
    game = chess("7k/r6r/8/8/8/8/R6P/K2R4 w - - 0 1", **{"piece.rook.abilities": "snipe", "ability.snipe": SNIPE})
    game.step("a2:snipe:a7")
    assert not game.at("a7") and [game.at(tile).charges for tile in ("a2", "d1", "h7")] == [(0,), (1,), (1,)]
    assert game.at("a2").character is None and game.scene().abilities_of(game.at("a2")) == ("snipe",)
    assert casts(game, "snipe") == {"h2"} and game.scene().status.points == {}


def test_a_promoted_pawn_trades_its_abilities_for_those_of_its_new_kind():
    abilities = {"ability": {"snipe": SNIPE, "boom": BOOM}, "piece.pawn.abilities": "boom"}
    game = chess("8/PP6/7k/8/8/8/8/K7 w - - 0 1", **abilities, **{"piece.queen.abilities": "snipe"})
    play(game, "a7a8q -- b7b8n")
    assert [game.at(tile).abilities for tile in ("a8", "b8")] == [("snipe",), ()]


def test_a_piece_of_ones_own_has_abilities_and_can_be_named_by_them():
    mage = {"letter": "M", "moves": "king", "abilities": "clone"}
    clone = {"shape": "ahead", "pick": 1, "effects": {"do": "summon", "piece": "mage"}}
    game = chess("7k/8/8/8/8/8/8/K2M4 w - - 0 1", **{"piece.mage": mage, "ability.clone": clone})
    play(game, "clone:d2 -- d2d3 --")
    assert tiles(game, "mage") == {"d1", "d3"} and len(game.legal_actions("d3")) == 8 + 3


def test_a_character_has_the_abilities_of_her_piece_too():
    settings = {"characters.a1": "marisa", "piece.rook.abilities": "boom", "ability.boom": BOOM}
    game = chess("4k3/8/8/8/8/8/8/R3K2R w - - 0 1", "gensou/standard", **settings)
    assert [game.at(tile).abilities for tile in ("a1", "h1")] == [("master-spark", "boom"), ("boom",)]


def test_a_relic_serves_every_piece_of_its_side_from_one_store_of_charges():
    ward = {"trigger": "attacked", "charges": 1, "effects": "block"}
    game = chess("r2r3k/8/8/8/8/8/N2N4/4K3 b - - 0 1", **{"relics.white": "ward", "ability.ward": ward})
    assert fired(game.step("a8a2")) == ["ward"] and game.at("e1").charges == (0,)
    play(game, "-- d8d2")
    assert tiles(game, "knight") == {"a2"}
    assert fired(game.step("e1d2")) == []


def test_a_relic_fires_once_at_the_end_of_a_turn_and_is_borne_by_the_first_piece_without_a_king():
    aegis = {"trigger": "turn-end", "shape": "board", "side": "own", "effects": "armour", "once": True}
    game = level("Rb1 Pd3", guard("d4"), relics={"white": "aegis"}, ability={"aegis": aegis})
    assert fired(game.step("b1a1")) == ["aegis"]
    game.step("a1b1")
    assert (game.at("d3").kind, game.at("d3").armour, game.at("b1").armour) == ("pawn", 0, 1)


def test_a_passive_relic_is_on_each_piece_that_passes_its_filter():
    mail = {"trigger": "always", "only": "pawn", "effects": "armour"}
    game = chess("7k/p7/8/8/8/8/P7/KN6 w - - 0 1", **{"relics.white": "mail", "ability.mail": mail})
    assert {unit.tile for unit in game.units() if unit.armour} == {"a2"}


def test_an_area_covers_the_tiles_around_the_chosen_one():
    blast = {"shape": "around", "range": 3, "area": "cross", "side": "enemy", "effects": "damage"}
    foes = dummy("e4"), dummy("d5"), dummy("e5")
    game = level("Ka1", *foes, relics={"white": "blast"}, ability={"blast": blast})
    assert casts(game, "blast") == {"d4"}
    game.step("blast:d4")
    assert [game.at(tile).hp for tile in ("e4", "d5", "e5")] == [1, 1, 2] and game.turn == 1


def test_a_cast_that_takes_no_turn_can_win_a_level():
    bolt = {"shape": "board", "pick": 1, "side": "enemy", "effects": "damage", "takes_turn": False, "cooldown": 0}
    game = level("Ka1", dummy("e4"), relics={"white": "bolt"}, ability={"bolt": bolt | {"charges": "none"}})
    game.step("bolt:e4")
    assert (game.turn, game.to_move, casts(game, "bolt")) == (0, "white", set())
    wait(game)
    game.step("bolt:e4")
    assert game.outcome.reason == "cleared"


def test_ablate_takes_each_ability_from_those_who_have_it():
    settings = {"relics.white": "snipe", "ability": {"snipe": SNIPE, "boom": BOOM}}
    game = level("Ka1 Rd1 Pc3", dummy("d4", "boom", hp=1), dummy("a6"), **settings)
    switches = {
        switch.name: switch.changes for switch in list_switches(game.scenario) if switch.kind in ("spell", "ability")
    }
    assert switches == {"snipe": {"ability.snipe.barred": ["white"]}, "boom": {"ability.boom.barred": ["black"]}}
    game = level("Ka1 Rd1 Pc3", dummy("d4", "boom", hp=1), dummy("a6"), **settings, **switches["boom"])
    assert not game.scene().marked_tiles and fired(game.step("d1d4")) == []
