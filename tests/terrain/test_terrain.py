"""Terrain among enemies, in positions worked out by hand. O is a pit, = is ice and ~ is water."""

import pytest

from tests.enemies.helpers import chaser, destinations, enemies, foes, guard, level, pieces, wait


def told(events):
    return [str(event) for event in events]


def test_a_slider_passes_over_a_pit_and_ice_but_not_water_and_a_knight_jumps_all():
    game = level("Ka1 Rc1 Oc2 =c3 ~c5 ~d1 Nd4 ~d5 ~e5", guard("h8"))
    assert destinations(game, "c1") == {"b1", "c2", "c3", "c4"}
    assert {"c6", "e6"} <= destinations(game, "d4")
    game.play("c1c4")
    assert "Rc4" in pieces(game)


def test_a_piece_that_stops_on_a_pit_dies():
    game = level("Ka1 Rc1 Oc4", guard("h8"))
    assert "White's rook dies in the pit on c4" in told(game.play("c1c4"))
    assert pieces(game) == {"Ka1"}


def test_a_king_may_walk_into_a_pit_and_loses():
    game = level("Ka1 Rc1 Oa2", guard("h8"))
    game.play("a1a2")
    assert game.outcome.reason == "king-struck"


def test_knockback_into_a_pit_kills_whatever_the_hit_points():
    game = level("Ka1 Rc1 Oc5", guard("c4", hp=99))
    game.play("c1c4")
    assert (game.outcome.reason, pieces(game)) == ("cleared", {"Ka1", "Rc4"})


def test_water_blocks_knockback():
    game = level("Ka1 Rc1 ~c5", guard("c4"))
    game.play("c1c4")
    assert (enemies(game), pieces(game)) == (["c4"], {"Ka1", "Rc3"})


@pytest.mark.parametrize(
    ("position", "move", "after"),
    [
        ("Rc1 =c3 =c4", "c1c3", "Rc5"),  # To the first tile off the ice
        ("Rc1 =c3 =c4 Nc5", "c1c3", "Rc4 Nc5"),
        ("Rc1 =d1 =e1 =f1 =g1 =h1", "c1d1", "Rh1"),
        ("Bc1 =d2 =e3 =d3", "c1d2", "Bf4"),
        ("Nc1 =d3 =d4 =e4", "c1d3", "Nd5"),  # Along the long leg
        ("Rc1 =c3 Oc4 =c5", "c1c3", ""),
        ("Pc5 =c6 =c7", "c5c6", "Qc8"),
    ],
)
def test_a_piece_slides_across_ice(position, move, after):
    game = level(f"Ka1 {position}", guard("h8"))
    game.play(move)
    assert pieces(game) == {"Ka1", *after.split()}


def test_an_enemy_that_is_knocked_onto_ice_slides_before_its_attacker_follows():
    game = level("Ka1 Rc1", guard("c3"), **{"terrain.ice.zone": "c3:c5"})
    assert enemies(game) == ["c3"]  # It arrived from no direction.
    game.play("c1c3")
    assert (enemies(game), pieces(game)) == (["c6"], {"Ka1", "Rc5"})


def test_a_large_enemy_dies_on_any_deadly_tile_but_slides_only_wholly_on_ice():
    game = level("Ka1 Rc1 Od6", guard("c4", size=[2, 2], hp=9), guard("h8"))
    game.play("c1c4")
    assert enemies(game) == ["h8"]
    for ice, rest in ("c5:d7", "c7"), ("c5:c7", "c5"):
        game = level("Ka1 Rc1", guard("c4", size=[2, 2], hp=9), **{"terrain.ice.zone": ice})
        game.play("c1c4")
        assert enemies(game) == [rest]


def test_a_large_enemy_can_be_lured_into_lunging_onto_a_pit():
    game = level("Ka1 Rc3 Od3", guard("c4", size=[2, 2], hp=9))
    wait(game)
    game.play("c3h3")
    assert game.outcome.reason == "cleared"


@pytest.mark.parametrize("keys", [{}, {"move": "rook"}, {"detour": True}, {"ai": "keep-distance"}])
def test_paths_go_round_pits(keys):
    game = level("Ka1 Oa4 Ob4 Oc4 Od4", chaser("a6", **keys), size=(5, 6))
    visited = []
    while not game.scene().telegraphs:
        wait(game)
        visited += enemies(game)
    assert any(tile.startswith("e") for tile in visited)


def test_an_enemy_does_not_step_onto_ice_that_ends_in_a_pit():
    game = level("Ka1 =a4 Oa3 #b4 #b3", chaser("a5"), size=(2, 5))
    wait(game, 4)
    assert len(foes(game)) == 1 and enemies(game)[0].endswith("5")


def test_an_enemy_slides_as_it_pursues():
    game = level("Ka1 =a7 =a6 =a5 #b7 #b8", chaser("a8"))
    wait(game)
    assert enemies(game) == ["a4"]


def test_a_random_spawn_keeps_off_pits():
    for seed in range(8):
        assert enemies(level("Ka1 Oa8 Ob8 Od8", guard(zone="a8:d8"), seed=seed)) == ["c8"]


def test_a_wave_that_is_sent_onto_a_pit_dies_and_ends_the_level_at_once():
    game = level("Ka1 Oe5", guard("e5", turn=1))
    assert "The foe1 dies in the pit on e5" in told(wait(game))
    assert game.outcome.reason == "cleared"


@pytest.mark.parametrize("bot", ["greedy", "low"])
def test_a_bot_knocks_an_enemy_into_a_pit_among_many_other_hits(bot):
    others = [guard(tile, hp=5) for tile in ("a4", "b4", "g4", "h4", "d7")]
    game = level("Ke1 Ra1 Rb1 Rc1 Rd1 Rg1 Rh1 Oc5", guard("c4", hp=5), *others)
    assert str(game.suggest(bot)) == "c1c4"


def test_bots_stay_out_of_pits_that_lie_on_their_way():
    for seed in range(5):
        game = level("Ka1 Pd2 Oa2 Ob2 Od3 Od4", guard("h8"), seed=seed)
        assert str(game.suggest("greedy")) == str(game.suggest("low")) == "a1b1"


@pytest.mark.parametrize("bot", ["elo-600", "elo-2000"])
def test_a_rated_bot_stays_out_of_lava_and_off_ice_that_ends_in_it(bot):
    game = level("Ka1 Qd1 ^d5 ^d6 ^a2 =f3 ^g4 ^h5", guard("d8"))
    chances = {str(action): chance for action, chance in game.policy(bot).items()}
    assert sum(chances[move] for move in ("d1d5", "d1d6", "a1a2", "d1f3", "d1g4", "d1h5")) < 0.005


def test_lava_kills_a_piece_and_even_the_king():
    game = level("Ka1 Rc1 ^c4 ^a2", guard("h8"))
    game.play("c1c4")
    assert pieces(game) == {"Ka1"}
    game.play("a1a2")
    assert game.outcome.reason == "king-struck"


def test_a_strong_enemy_is_burnt_by_lava_and_wades_out():
    game = level("Kh1 Rc1 ^c5", chaser("c4", hp=5, attack="none", sight=1))
    game.play("c1c4")
    assert [(enemy.tile, enemy.hp) for enemy in foes(game)] == [("c5", 2)]
    game.play("c4c1")
    assert [(enemy.tile, enemy.hp) for enemy in foes(game)] == [("c4", 2)]
