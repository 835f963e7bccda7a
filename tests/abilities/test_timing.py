"""A lasting effect covers as many turns as it says, whenever it begins."""

import pytest

from tests.abilities.helpers import chess, dummy, level, play, wait

KINGS = "7k/8/8/3r4/8/8/8/K1R5 w - - 0 1"


def blocked_hits(game, move):
    """Count the times that the move leaves its target as it was."""
    before, count = game.at(move[2:]), 0
    while count < 5:
        game.step(move)
        if not (after := game.at(move[2:])) or (after.id, after.hp) != (before.id, before.hp):
            break
        count += 1
    return count


def turns_held(game, tile):
    count = 0
    while not game.legal_actions(tile):
        wait(game)
        count += 1
    return count


@pytest.mark.parametrize("turns", [1, 2])
@pytest.mark.parametrize("trigger", ["threatened", "turn-end", "cast", "attacked"])
def test_an_enemys_shield_stops_a_hit_in_each_of_its_turns(trigger, turns):
    ward = {"trigger": trigger, "once": True, "effects": {"do": "shield", "turns": turns}}
    game = level("Ka1 Rc1", dummy("d4", "ward"), ability={"ward": ward})
    game.step("c1d1")
    assert blocked_hits(game, "d1d4") == turns


def test_a_shield_from_a_tile_that_an_enemy_is_knocked_onto_stops_the_next_hit():
    shrine = {"terrain.odd": {"zone": "d5", "abilities": "it"}, "ability.it.effects": "shield"}
    game = level("Ka1 Rd1", dummy("d4", hp=5), **shrine)
    game.step("d1d4")
    assert blocked_hits(game, "d4d5") == 1


def test_a_shield_from_the_end_of_a_round_stops_the_next_strike():
    ward = {"trigger": "turn-end", "once": True, "effects": "shield"}
    shrine = {"terrain.odd": {"zone": "d3", "abilities": "it"}, "ability.it": ward}
    game = level("Ka1 Rd3", dummy("d4", attack="melee"), **shrine)
    wait(game)
    assert "d3" in game.scene().highlighted
    wait(game)
    assert game.scene().status.pieces_lost == 0
    wait(game, 2)
    assert game.scene().status.pieces_lost == 1


def test_a_piece_that_is_shielded_by_a_threat_is_safe_for_one_turn_of_the_other_side():
    ward = {"trigger": "threatened", "once": True, "barred": "white", "effects": "shield"}
    game = chess(KINGS, **{"piece.rook.abilities": "it", "ability.it": ward})
    play(game, "c1d1 h8g8")
    assert "d1d5" not in map(str, game.legal_actions())
    play(game, "a1b1 g8h8")
    assert "d1d5" in map(str, game.legal_actions())


@pytest.mark.parametrize("turns", [1, 2])
def test_a_piece_that_is_held_as_its_turn_ends_misses_only_that_many(turns):
    fright = {"trigger": "threatened", "once": True, "barred": "black", "effects": {"do": "root", "turns": turns}}
    game = chess(KINGS, **{"piece.rook.abilities": "it", "ability.it": fright})
    play(game, "c1d1 h8g8")
    missed = 0
    while not game.legal_actions("d1"):
        wait(game)
        game.step("g8h8" if game.at("g8") else "h8g8")
        missed += 1
    assert missed == turns


@pytest.mark.parametrize("effect", ["freeze", "root"])
@pytest.mark.parametrize("trigger", ["cast", "turn-end"])
def test_an_enemys_hold_costs_a_piece_that_many_turns(trigger, effect):
    hex_ = {"trigger": trigger, "once": True, "shape": "around", "effects": {"do": effect, "turns": 2}}
    game = level("Ka1 Re5", dummy("f6", "hex"), ability={"hex": hex_})
    wait(game, 2)
    assert turns_held(game, "e5") == 2


@pytest.mark.parametrize(("effect", "turns"), [("root", 2), ("shield", 1), ("shield", 2)])
def test_a_cheats_effect_on_a_piece_lasts_that_many_turns(effect, turns):
    curse = {"shape": "board", "side": "enemy", "only": "rook", "effects": {"do": effect, "turns": turns}}
    game = chess(KINGS, **{"cheats.curse": {"ability": "it", "first": 1, "every": 50}, "ability.it": curse})
    play(game, "a1b1 h8g8")
    lasted = 0
    for _ in range(4):
        lasted += effect == "root" and not game.legal_actions("c1")
        wait(game)
        lasted += "warded" in game.at("c1").marks
        game.step("g8h8" if game.at("g8") else "h8g8")
    assert lasted == turns


def test_an_enraged_piece_that_jumps_onto_a_king_wins():
    jump = {"shape": "board", "pick": 1, "side": "any", "takes_turn": False, "cooldown": 5, "effects": "transparent"}
    fury = {"trigger": "turn-end", "shape": "centre", "side": "own", "effects": "enrage"}
    settings = {"ability.jump": jump, "ability.fury": fury, "relics.white": "jump", "piece.rook.abilities": "fury"}
    game = chess("k7/p6p/8/8/8/8/8/R6K w - - 0 1", **settings)
    play(game, "h1g1 h7h6")
    game.step(next(action for action in game.legal_actions() if action.spell == "jump" and action.target == "a7"))
    assert any("annihilated" in str(event) for event in game.step("a1a8"))
    assert (game.outcome.winner, game.outcome.reason) == ("white", "king-taken")
