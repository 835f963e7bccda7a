"""Each built-in relic does what its description says. The test of a relic has its name."""

import re

import pytest

from rogueboard.scenarios.config.stock import stock_tables
from tests.abilities.helpers import casts, dummy, level, play, tiles, wait
from tests.enemies.helpers import archer, guard

RELICS, ABILITIES = stock_tables("relic"), stock_tables("ability")
NUMBERS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "ten": 10}
RUN_RELICS = {"grail", "war-banner"}  # They act between boards, and `test_prices.py` plays those.


def holding(relics, position, *spawns, **settings):
    return level(position, *spawns, **{"relics.white": relics.split()} | settings)


def post(tile, hp=3):
    """An enemy that does nothing."""
    return dummy(tile, hp=hp)


def hp(game):
    return {unit.tile: unit.hp for unit in game.units() if unit.hp is not None}


def frozen(game):
    return {unit.tile for unit in game.units() if unit.held}


def armoured(game):
    return {unit.tile for unit in game.units() if unit.armour}


def test_every_relic_has_a_test():
    assert {key for key in RELICS if f"test_{key.replace('-', '_')}" not in globals()} == RUN_RELICS


@pytest.mark.parametrize("key", RELICS)
def test_a_description_gives_the_relics_limits(key):
    text, first = RELICS[key]["description"], ABILITIES.get(key, {})
    rests = [NUMBERS[word] for word in re.findall(r"rests for (\w+) turns", text)]
    rests += [NUMBERS[word] - 1 for word in re.findall(r"once in (\w+) turns", text)]
    assert sum(rests) == first.get("cooldown", 0)
    uses = {"Once a battle": 1, "Twice a battle": 2, "Three times a battle": 3}
    assert next((count for words, count in uses.items() if words in text), 0) == first.get("charges", 0)
    assert ("efore you move" in text) == (first.get("takes_turn") is False)


def test_iron_gauntlet():
    game = holding("iron-gauntlet", "Ka1 Rc1 Re1", post("c6", 5), post("e4", 5))
    play(game, "c1c6 e1e4")
    assert hp(game) == {"c6": 2, "e5": 4}


def test_ringing_maul():
    game = holding("ringing-maul", "Ka1 Rc1 Pd3 Re1", guard("c4"), post("e6"))
    wait(game)
    play(game, "c1c4")
    assert game.at("d3")
    play(game, "e1e6")
    assert hp(game)["e6"] == 1
    game = holding("ringing-maul", "Ka1 Rc1", post("c3", 1), post("d4"), post("e3"))
    play(game, "c1c3")
    assert set(hp(game)) == {"e5", "e3"}


def test_thunder_horseshoe():
    game = holding("thunder-horseshoe", "Ka1 Nb1 Rd1", post("c4"), post("e3"))
    play(game, "d1d2 b1c3")
    assert hp(game) == {"c5": 1, "e3": 3}


def test_gale_fan():
    game = holding("gale-fan", "Ka1", post("c4"), post("e5"), post("f2"))
    play(game, "a1:gale-fan:d4")
    assert set(hp(game)) == {"b4", "f6", "f2"}


def test_lodestone():
    game = holding("lodestone", "Ka1", post("c4"), post("f2"))
    play(game, "a1:lodestone:d4")
    assert set(hp(game)) == {"d4", "f2"}
    assert frozen(game) == {"d4"}


def test_apple_of_discord():
    game = holding(
        "apple-of-discord", "Ka1 Pd3", guard("d4", strike=[3, 1]), post("e3"), post("a6"), post("h4"), size=(8, 8)
    )
    wait(game, 2)
    assert hp(game) == {"d3": 2, "e3": 1, "a6": 2, "h4": 3}


def test_tower_shield():
    game = holding("tower-shield", "Ka1 Nb4 Pb5 Nf4 Pf3", guard("e5"), guard("c3"))
    wait(game, 2)
    assert (tiles(game, "knight"), frozen(game)) == ({"b4"}, {"c3"})


def test_long_pike():
    game = holding("long-pike", "Ka1 Pc2", post("b4"), post("d5"), post("c6"), post("d3"))
    play(game, "c2c3")
    assert hp(game) == {"b4": 2, "d5": 2, "c6": 3, "d3": 3}


def test_golden_spurs():
    game = holding("golden-spurs", "Ka1 Rd3", guard("d4"))
    wait(game, 2)
    assert (tiles(game, "rook"), set(hp(game))) == ({"d4"}, {"d3"})


def test_muster_drum():
    game = holding("muster-drum", "Kf1 Pc2 Re5 Nf3", post("a6"))
    play(game, "c2c3")
    assert armoured(game) == {"c3", "e5"}


def test_dragons_teeth():
    game = holding("dragons-teeth", "Ka1", post("d3"))
    play(game, "a1:dragons-teeth:c3")
    assert (tiles(game, "pawn"), hp(game)) == ({"b3", "c3"}, {"d3": 2})


def test_powder_keg():
    game = holding("powder-keg", "Ka1 Pc3", archer("c6"), post("e5"), post("f3"))
    wait(game, 2)
    assert hp(game) == {"c6": 2, "e5": 1, "f3": 3}


def test_funeral_bell():
    game = holding("funeral-bell", "Ka1 Pd3", guard("d4"), post("f6"))
    wait(game, 2)
    assert len(frozen(game)) == 2
    wait(game)
    assert len(frozen(game)) == 2
    wait(game)
    assert not frozen(game)


def test_obsidian_dagger():
    game = holding("obsidian-dagger", "Ka1 Pa2 Rc1", post("e5"), post("f2"))
    assert casts(game, "obsidian-dagger") == {"a2"}
    play(game, "a1:obsidian-dagger:a2")
    assert (tiles(game, "pawn"), hp(game)) == (set(), {"e5": 1, "f2": 3})


def test_phoenix_feather():
    game = holding("phoenix-feather", "Ka1 Rd1 Pf2", guard("d5"), guard("f3"))
    play(game, "d1d4")
    wait(game)
    assert (tiles(game, "rook"), tiles(game, "pawn")) == ({"d1"}, set())


def test_crown_of_thorns():
    game = holding("crown-of-thorns", "Ka1 Rd3", guard("d4"), post("f6"))
    wait(game, 2)
    assert (tiles(game, "rook"), set(hp(game))) == ({"d3"}, {"f6"})


def test_warlords_sword():
    game = holding("warlords-sword", "Ka1", post("c3", 4), post("d2"))
    play(game, "a1b2")
    assert hp(game) == {"c3": 1, "d2": 3}


def test_lions_mantle():
    game = holding("lions-mantle", "Ka1 Pc3 Rd2", post("a4"))
    play(game, "a1b1")
    assert not armoured(game)
    play(game, "b1b2")
    assert armoured(game) == {"b2", "c3"}


def test_sun_sceptre():
    game = holding("sun-sceptre", "Ka1 Pb2", post("c3"), post("f6"), post("a4"))
    play(game, "a1:sun-sceptre:b2")
    assert (hp(game), tiles(game, "pawn")) == ({"c3": 1, "f6": 1, "a4": 3}, {"b2"})


@pytest.mark.parametrize(("guarded", "survives"), [("Pb3", True), ("Pe3", False)])
def test_bodyguards_oath(guarded, survives):
    game = holding("bodyguards-oath", f"Ka4 Rf1 {guarded}", guard("a5"))
    play(game, "f1f2 f2f1")
    assert (game.outcome is None) == survives


def test_frost_lantern():
    game = holding("frost-lantern", "Ka1 Pd3", post("c4"), post("e2"), post("f6"))
    play(game, "a1:frost-lantern:d3")
    wait(game)
    assert frozen(game) == {"c4", "e2"}
    wait(game)
    assert not frozen(game)


def test_winter_censer():
    game = holding("winter-censer", "Ka1 Bb2", post("a5"), post("c4"), post("f6"))
    events = play(game, "b2c3")
    assert hp(game) == {"a5": 2, "c4": 3, "f6": 3}
    assert {event.target for event in events if event.kind == "freeze"} == {"a5", "c4"}


def test_gorgons_eye():
    game = holding("gorgons-eye", "Ka1 Rc1", post("d5"), post("e5"))
    assert [event.target for event in play(game, "c1d1") if event.kind == "freeze"] == ["d5"]


def test_headsmans_axe():
    game = holding("headsmans-axe", "Ka1 Rc1", *(post(tile, 1) for tile in ("c3", "e3", "e5", "f5")))
    play(game, "c1c3 c3e3 e3e5")
    assert set(hp(game)) == {"f5"}
    assert game.scene().status.turn == 1
    assert not game.scene().status.question
    game = holding("headsmans-axe", "Ka1 Rc1", post("c3", 1), archer("f4", strike=[1, 5]))
    play(game, "a1b1 c1c3")
    assert not armoured(game)  # The arrow has taken it.
    assert tiles(game, "rook") == {"c3"}


def test_storm_jar():
    game = holding("storm-jar", "Ka1 Rc1", post("c3", 1), post("e5"), post("f3"))
    play(game, "c1c3")
    assert hp(game) == {"e5": 2, "f3": 3}


def test_bone_quiver():
    game = holding("bone-quiver", "Ka1 Rc1", post("c3", 1), post("f6"))
    assert not casts(game, "bone-quiver")
    play(game, "c1c3 a1:bone-quiver:f6 c3c1")
    assert hp(game) == {"f6": 1}
    assert not casts(game, "bone-quiver")


def test_hunting_horn():
    game = holding("hunting-horn", "Ka1 Rc1", post("c5"), post("f1"), post("e4"))
    play(game, "a1:hunting-horn")
    assert hp(game) == {"c5": 2, "f1": 2, "e4": 3}


def test_siege_cannon():
    game = holding("siege-cannon", "Ka1 Rc1", post("d3"), post("d4"), post("e2"), post("f1"))
    play(game, "c1d1")
    assert hp(game) == {"d3": 2, "d4": 3, "e2": 3, "f1": 2}


def test_leaden_plate():
    game = holding("leaden-plate", "Ka1 Rf1", post("c6"))
    assert armoured(game) == {"a1", "f1"}
    assert {action.target for action in game.legal_actions() if action.source == "f1"} == {"d1", "e1", "f2", "f3"}


def test_demons_mask():
    game = holding("demons-mask", "Ka1 Pc2", post("c4"), post("d4"))
    play(game, "a1:demons-mask:c3")
    assert (hp(game), tiles(game, "pawn")) == ({"c4": 1, "d4": 3}, set())
