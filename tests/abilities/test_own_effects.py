"""A lasting shield, and what a shielded unit can still do to itself."""

import pytest

import rogueboard as rb
from tests.abilities.helpers import BOOM, chess, dummy, level, play, tiles, wait

UNDER = {"trigger": "always", "effects": "shield"}


def shielded(ability, **settings):
    return level("Ka1 Rd1", dummy("d4", "under", "it", hp=2), ability={"under": UNDER, "it": ability}, **settings)


def test_an_always_shield_needs_no_condition():
    game = level("Ka1 Rd1", dummy("d4", "under"), ability={"under": UNDER})
    assert game.scene().stage.abilities["under"].rule == "It is invulnerable."
    for _ in range(3):
        assert "block" in {event.kind for event in play(game, "d1d4")}
        assert game.at("d4").hp == 2 and "warded" in game.at("d4").marks


def test_a_king_cannot_be_shielded_for_good():
    with pytest.raises(rb.ScenarioError, match="he could not be mated"):
        chess("4k3/8/8/8/8/8/8/KQ6 w - - 0 1", **{"piece.king.abilities": "it", "ability.it": UNDER})


def test_a_shielded_enemy_changes_itself_and_loses_the_shield_with_its_type():
    surface = {"trigger": "turn-end", "after": 1, "effects": {"do": "become", "enemy": "mole"}}
    game = shielded(surface, **{"enemy.mole": {"hp": 2, "attack": "none", "ai": "hold"}})
    wait(game, 2)
    assert tiles(game, "mole") == {"d4"} and "warded" not in game.at("d4").marks


@pytest.mark.parametrize(
    ("effect", "kind"),
    [
        ("damage", "hit"),
        ("destroy", "hit"),
        ("annihilate", "hit"),
        ("freeze", "freeze"),
        ("root", "root"),
        ("ban", "ban"),
    ],
)
@pytest.mark.parametrize(("shape", "works"), [("centre", True), ("square", False)])
def test_a_shield_stops_only_those_of_its_owners_abilities_that_cover_others(effect, kind, shape, works):
    game = shielded({"trigger": "turn-end", "shape": shape, "effects": effect})
    assert (kind in {event.kind for event in wait(game)}) == works


def test_a_shield_still_stops_the_tile_under_it():
    trap = {"terrain.trap": {"zone": "d4", "abilities": "it"}, "ability.it.effects": "damage"}
    game = level("Ka1 Rd1", dummy("f6"), **trap | {"piece.rook.abilities": "under", "ability.under": UNDER})
    play(game, "d1d4")
    assert tiles(game, "rook") == {"d4"}


def test_a_shield_still_stops_the_revenge_of_its_victim():
    owners = {"piece.rook.abilities": "under", "piece.knight.abilities": "it"}
    abilities = {"ability.under": UNDER, "ability.it": BOOM | {"shape": "centre"}}
    game = chess("4k3/8/8/8/3n4/8/8/K2R4 w - - 0 1", **owners | abilities)
    play(game, "d1d4")
    assert tiles(game, "rook") == {"d4"}
