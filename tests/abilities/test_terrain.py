"""Each tile of a terrain owns its abilities."""

from tests.abilities.helpers import chess, dummy, fired, level, marked, play, tiles, wait

SPIKES = {"effects": "damage"}


def ground(zone, ability):
    return {"terrain.odd": {"zone": zone, "abilities": ["it"]}, "ability.it": ability}


def test_entering_a_tile_sets_its_ability_off_and_passing_over_it_does_not():
    game = level("Ka1 Rd1", dummy("f6"), **ground("d3", SPIKES))
    assert fired(game.step("d1d4")) == []
    assert [str(event) for event in game.step("d4d3")][1:3] == ["It is set off on d3", "White's rook on d3 is killed"]
    assert "d3" in str(game.replay().deaths()[0].causes[1].words)


def test_a_knockback_onto_a_tile_counts():
    game = level("Ka1 Rd1", dummy("d4", hp=5), **ground("d5", {"effects": {"do": "damage", "amount": 2}}))
    game.step("d1d4")
    assert game.at("d5").hp == 2


def test_each_tile_has_its_own_charges_and_a_spent_one_is_marked():
    game = level("Ka1 Rd1 Re1 Rc3", dummy("f6"), **ground("d3:e3", SPIKES | {"charges": 1}))
    play(game, "d1d3 c3d3")
    assert tiles(game, "rook") == {"d3", "e1"} and marked(game, "Spent") == {"d3"}
    game.step("e1e3")
    assert tiles(game, "rook") == {"d3"}


def test_enemies_walk_round_a_terrain_that_always_hurts():
    game = level("Ka1", dummy("a6", ai="chase"), **ground("a4:b4", SPIKES))
    wait(game, 5)
    (enemy,) = (unit for unit in game.units() if unit.hp)
    assert enemy.hp == 2 and enemy.y < 3


def test_mud_holds_a_piece_for_its_next_turn_and_an_enemy_for_its_next_round():
    game = level("Ka1 Rd1", dummy("a6", ai="chase"), **ground(["d3", "a5:b5"], {"effects": "root"}))
    game.step("d1d3")
    assert not game.legal_actions("d3") and game.units()[-1].y == 4
    wait(game)
    assert game.legal_actions("d3") and game.units()[-1].y == 4
    wait(game)
    assert game.units()[-1].y == 3


def test_an_empty_tile_can_act_at_the_end_of_a_round():
    nest = {"trigger": "turn-end", "cooldown": 9, "effects": {"do": "summon", "enemy": "grunt"}}
    game = level("Ka1", dummy("f6"), **ground("a6:b6", nest))
    wait(game)
    assert tiles(game, "grunt") == {"a6", "b6"}


def test_a_move_is_illegal_if_the_terrain_would_leave_its_king_in_check():
    game = chess("4r2k/8/8/8/8/8/4R3/4K3 w - - 0 1", **ground("e4", SPIKES | {"charges": 1}))
    assert {action.target for action in game.legal_actions("e2")} == {"e3", "e5", "e6", "e7", "e8"}


def test_a_bot_keeps_off_a_trap_that_only_hurts_its_side():
    game = level("Ka1 Qd1", dummy("d4", hp=1), dummy("f6"), **ground("d4", SPIKES | {"side": "own"}))
    assert str(game.suggest("greedy")) != "d1d4"
