"""Enemies among spells, in duels, and beside a black army."""

import pytest

import rogueboard as rb
from tests.cheats.helpers import NOW, moves, parse_pieces, play, result
from tests.mixed_rules.helpers import ALWAYS_GRACE, DUELS, army, enemies, kinds, mixed
from tests.spells.helpers import charges, points, question, reach, spots

STILL = {"enemy.grunt.ai": "hold"}
FIGHTS = DUELS | STILL | {"enemy.grunt.fighter": "rook", "fighter.rook.health": 5}  # Slow, and frail
SHOOTS = STILL | {"enemy.grunt.attack": "ranged"}
OGRE = {"enemy.ogre": {"hp": 4, "size": [2, 2], "ai": "hold"}}


def win(game, corner):
    """The enemy's bot always attacks, so White wins by striking first and loses by standing still."""
    fight = game.duel
    game.tick(white={"attack"} if corner == "white" else None)
    while not fight.outcome:
        game.tick()
    assert fight.outcome.winner == corner


def duel(game, move, winner):
    game.play(move)
    win(game, winner)


def test_a_hit_on_the_board_and_health_in_the_arena_are_separate():
    game = mixed("Ka1 Qd1 grunt:d5", FIGHTS)
    game.play("d1d5")
    assert (game.fighter("black").health, game.at("d5").hp, game.at("d1").hp) == (5, 2, None)
    win(game, "white")
    game.play("d5d6")
    assert (game.fighter("black").health, game.at("d6").hp) == (5, 1)


def test_an_enemy_that_names_no_fighter_is_hit_and_pushed_without_a_duel():
    game = mixed("Ka1 Rd1 grunt:d5", DUELS, STILL)
    assert "duel" not in kinds(game.play("d1d5"))
    assert enemies(game) == {"d6": 1}
    assert game.scenario.warnings() == ["duel.captures: only an enemy whose type names a fighter will duel"]


def test_against_a_fighter_a_won_duel_is_one_hit_and_a_lost_one_kills_the_piece():
    game = mixed("Ka1 Qd1 grunt:d5", FIGHTS)
    lost = game.copy()
    duel(game, "d1d5", "white")
    assert (army(game), enemies(game)) == (parse_pieces("Ka1 Qd5"), {"d6": 1})
    duel(lost, "d1d5", "black")
    assert (army(lost), enemies(lost)) == (parse_pieces("Ka1"), {"d5": 2})


def test_a_fighters_melee_strike_is_a_duel_and_a_shot_never_is():
    game = mixed("Ka1 Qd4 grunt:d5", FIGHTS)
    play(game, "a1a2 a2a1")
    assert (question(game), game.duel.ring.attacker) == ("duel", "black")
    lost = game.copy()
    win(game, "white")
    assert (army(game), enemies(game)) == (parse_pieces("Ka1 Qd4"), {"d5": 1})
    win(lost, "black")
    assert (army(lost), enemies(lost)) == (parse_pieces("Ka1"), {"d4": 2})

    game = mixed("Ka1 Rd4 grunt:d5", FIGHTS, SHOOTS)
    play(game, "a1a2 a2a1")
    assert (game.duel, army(game)) == (None, parse_pieces("Ka1"))


def test_a_wide_strike_duels_each_piece_in_turn():
    game = mixed("Ka1 Rd4 Nc4 grunt:d5", FIGHTS, {"enemy.grunt.strike": [3, 1]})
    play(game, "a1a2 a2a1")
    win(game, "black")
    assert game.fighter("white").kind == "knight"
    win(game, "white")
    assert (army(game), enemies(game)) == (parse_pieces("Ka1 Nc4"), {"d4": 1})


def test_an_enemy_bows_only_on_its_final_hit():
    game = mixed("Kd4 grunt:d5 grunt:h8", FIGHTS)
    duel(game, "d4d5", "white")
    assert (army(game), enemies(game)) == (parse_pieces("Kd5"), {"d6": 1, "h8": 2})
    duel(game, "d5d6", "white")
    assert (army(game), enemies(game)) == (parse_pieces("Kd6 Pd5"), {"h8": 2})


def test_a_king_that_loses_its_own_duel_loses_the_level():
    game = mixed("Kd4 Ra1 grunt:d5", FIGHTS)
    duel(game, "d4d5", "black")
    assert result(game) == ("black", "king-struck")


def test_a_spell_deals_one_damage_with_no_push_and_earns_nothing():
    game = mixed("Ka1 Marisa@d1 grunt:d5 grunt:h8", STILL, {"spells.points": 5})
    game.play("d1:master-spark:d5")
    assert enemies(game) == {"d5": 1, "h8": 2}
    game.play("d1:master-spark:d5")
    assert (enemies(game), points(game)) == ({"h8": 2}, 0)


def test_a_large_enemy_takes_one_damage_however_much_of_it_a_spell_covers():
    nova = {"ability.master-spark": {"shape": "around", "range": 3}}
    game = mixed("Ka8 Marisa@d1 ogre:d3", OGRE, nova)
    game.play("d1:master-spark")
    assert enemies(game) == {"d3": 3}


def test_a_large_enemy_uses_up_one_hit_of_a_beam():
    game = mixed("Ka8 Marisa@d1 ogre:d3 grunt:d6 grunt:d8", OGRE, STILL, {"ability.master-spark.hits": 2})
    game.play("d1:master-spark:d3")
    assert enemies(game) == {"d3": 3, "d6": 1, "d8": 2}


def test_a_large_enemy_is_too_heavy_to_push_or_swap_or_dodge():
    game = mixed("Ka8 Suika@c3 Hina@f3 Reimu@d2 ogre:d3", OGRE, ALWAYS_GRACE)
    assert {action.target for action in game.legal_actions() if action.spell} == {"d2"}
    play(game, "a8a7 a7a8")
    assert "Reimu@d2" not in army(game)


def test_a_kill_by_a_move_earns_the_enemys_full_hit_points():
    game = mixed("Ka1 Marisa@d1 grunt:d5 grunt:h8", STILL)
    assert [(game.play(move), points(game))[1] for move in ("d1d5", "d5d6")] == [0, 2]


def test_freezing_an_enemy_pauses_its_warning_for_three_rounds():
    game = mixed("Ka1 Cirno@d4 grunt:d5")
    game.play("a1a2")
    assert game.highlighted() == {"d4"}
    seen = []
    for move in "d4:perfect-freeze", "a2a1", "a1a2":
        game.play(move)
        seen.append(game.highlighted())
    assert (seen, enemies(game)) == ([set(), set(), {"d4"}], {"d5": 2})
    game.play("a2a1")
    assert (army(game), enemies(game)) == (parse_pieces("Ka1"), {"d4": 2})


def test_a_root_holds_an_enemy_for_its_round_beside_a_black_army_too():
    game = mixed("Ka1 Yuuka@d1 kh8 grunt:d3")
    play(game, "d1:blooming-chaos --")
    assert enemies(game) == {"d3": 2}
    play(game, "-- --")
    assert enemies(game) != {"d3": 2}


def test_grace_dodges_a_melee_strike_but_not_a_shot():
    game = mixed("Ka1 Reimu@d4 grunt:d5", STILL, ALWAYS_GRACE)
    play(game, "a1a2 a2a1")
    assert (army(game), enemies(game)) == (parse_pieces("Ka1 Reimu@d5"), {"d4": 2})
    game = mixed("Ka1 Reimu@d4 grunt:d5", SHOOTS, ALWAYS_GRACE)
    play(game, "a1a2 a2a1")
    assert army(game) == parse_pieces("Ka1")


@pytest.mark.parametrize("attack", [STILL, SHOOTS])
def test_cover_stops_a_melee_strike_and_a_shot(attack):
    game = mixed("Remilia@d4 Ra1 grunt:d5", attack)
    play(game, "a1a2 a2a1")
    assert (game.outcome, enemies(game), charges(game, "d4", "charismatic-cover")) == (None, {"d5": 2}, 0)


def test_flandres_revenge_deals_one_damage_and_can_clear_the_level():
    game = mixed("Ka1 Flandre@d4 grunt:d5")
    play(game, "a1a2 a2a1")
    assert enemies(game) == {"d4": 1}
    game = mixed("Ka1 Flandre@d4 grunt:d5", {"enemy.grunt.hp": 1})
    play(game, "a1a2 a2a1")
    assert result(game) == ("white", "cleared")


def test_luna_dial_cancels_a_step_or_a_melee_strike_but_not_a_shot():
    game = mixed("Ka1 Sakuya@d1 grunt:d5")
    game.play("a1a2")
    allowed = game.copy()
    assert moves(game) == {"pass", "d1:luna-dial:d5"}
    game.play("d1:luna-dial:d5")
    allowed.play("pass")
    assert (enemies(game), next(iter(enemies(allowed)))[1]) == ({"d5": 2}, "4")

    game = mixed("Ka1 Sakuya@d4 grunt:d5", STILL)
    play(game, "a1a2 a2a1")
    allowed = game.copy()
    assert (question(game), game.highlighted()) == ("reaction", {"d4"})
    game.play("d4:luna-dial:d5")
    allowed.play("pass")
    assert (army(game), game.highlighted(), army(allowed)) == (
        parse_pieces("Ka1 Sakuya@d4"),
        set(),
        parse_pieces("Ka1"),
    )

    game = mixed("Ka1 Sakuya@d4 grunt:d5", SHOOTS)
    play(game, "a1a2 a2a1")
    assert (question(game), army(game)) == (None, parse_pieces("Ka1"))


def test_chaineater_goes_on_only_after_a_kill():
    game = mixed("Ka1 Yuyuko@d1 grunt:d5 grunt:g5", STILL)
    game.play("d1d5")
    assert question(game) is None
    game = mixed("Ka1 Yuyuko@d1 grunt:d5 grunt:g5", STILL, {"enemy.grunt.hp": 1})
    game.play("d1d5")
    assert moves(game) == {"pass", "d5g5"}


def test_a_shield_turns_a_strike_and_an_enemy_closes_the_gap_that_it_steps_on():
    game = mixed("Ka1 Kaguya@c3 Pd4 grunt:d5", STILL)
    play(game, "a1a2 c3:eternal-night:d4")
    assert "Pd4" in army(game)
    game = mixed("Kh1 Yukari@d1 grunt:d6", {"enemy.grunt.move": "pawn"})
    game.play("d1:the-gap:d5")
    assert (enemies(game), spots(game, "gaps")) == ({"d5": 2}, set())


def test_a_boss_has_no_enemies_unless_they_are_allowed():
    spawn = {"spawn": [{"tile": "e5"}]}
    with pytest.raises(rb.ScenarioError, match="spawn: a boss fights alone, unless allow_enemies_with_boss = true"):
        rb.load("bosses/queen", settings=spawn)
    assert rb.load("bosses/queen", settings=spawn | {"allow_enemies_with_boss": True}).at("e5").kind == "grunt"


def test_a_round_is_white_then_black_then_cheats_then_enemies():
    game = mixed("Ka1 Pa2 kh8 nb8 grunt:e5", enchant=NOW)
    assert [e.cause for e in game.play("a2a3")] == ["move"]
    assert [e.cause for e in game.play("h8h7")] == ["move", "enchant", "enchant", "pursuit"]


def test_enemies_block_both_armies_and_black_cannot_attack_them():
    game = mixed("Ka1 Rd1 kh8 marisa@d8 grunt:d5", STILL)
    assert reach(game, "d1") >= {"d5"} and "d6" not in reach(game, "d1")
    game.play("--")
    assert {"d5", "d4"}.isdisjoint(reach(game, "d8"))
    assert not [action for action in game.legal_actions() if action.spell]


def test_enemies_hunt_white_alone_and_spare_a_king_that_check_binds():
    game = mixed("Kd4 kd6 grunt:d5", STILL)
    play(game, "-- -- -- --")
    assert (game.highlighted(), army(game)) == (set(), parse_pieces("Kd4 kd6"))
    game = mixed("Kd4 kd6 grunt:d5", STILL, DUELS)
    play(game, "-- -- -- --")
    assert result(game) == ("black", "king-taken")


def test_no_step_or_strike_may_lay_the_black_king_open():
    game = mixed("Ka1 Rc1 Pa4 kd8 grunt:d6")
    play(game, "c1d1 --")
    assert [tile[0] for tile in enemies(game)] == ["d"]
    game = mixed("Ka1 Rd1 Pd4 kd8 grunt:e5", SHOOTS)
    play(game, "-- -- -- --")
    assert ("Pd4" in army(game), game.highlighted()) == (True, {"d4"})
    play(game, "-- d8c8")
    assert "Pd4" not in army(game)


def test_a_hit_is_illegal_if_its_push_would_uncover_a_check():
    game = mixed("Kd1 Nc1 kh8 ba4 grunt:b3", STILL)
    assert "b3" in reach(game, "c1")  # The knight takes the enemy's place.
    game = mixed("Kd1 Re1 kh8 rd8 ogre:d4", OGRE, {"enemy.ogre.size": [2, 1]})
    assert "e4" in reach(game, "e1")  # The enemy is pushed along the file that it blocks.
    game = mixed("Kd1 Rh2 kh7 bh5 ogre:f3", OGRE, {"enemy.ogre.size": [1, 2]})
    play(game, "h2h4 --")
    assert "f4" not in reach(game, "h4")  # The rook would stand on f4, and nothing on f3.


def test_mate_ends_the_game_before_an_enemy_can_step_in():
    game = mixed("Ka1 Pa2 Pb2 kh8 rh7 grunt:c2", {"enemy.grunt.sight": 1}, side="b")
    game.play("h7h1")
    assert result(game) == ("black", "checkmate")


def test_after_an_undo_the_enemies_do_not_act_again():
    undo = {"abilities": ["undo"], "first": 2, "every": 100}
    game = mixed("Ka1 Rd4 kh8 grunt:d5", STILL, back_off=undo)
    play(game, "-- -- d4h4 h8g8")
    assert (army(game), game.highlighted()) == (parse_pieces("Ka1 Rd4 kh8"), {"d4"})


def test_waves_count_whites_moves_on_a_board_with_two_armies():
    game = mixed("Ka1 kh8 grunt:d5", STILL, {"spawn.1.turn": 2})
    assert game.scene().status.next_wave == 2
    assert [(game.play("--"), len(enemies(game)))[1] for _ in range(4)] == [0, 0, 0, 1]


def test_among_four_the_turn_passes_over_a_king_that_an_enemy_has_just_struck():
    board = {"layout": "........\n" * 7 + "...K....", "sides": 4}
    seats = dict.fromkeys(("white", "black", "red", "blue"), "human")
    game = rb.load("chess", 1, {"board": board, "players": seats, "spawn": [{"tile": "d2"}], "chess.null_moves": True})
    for _ in range(8):
        game.play("--")
    assert {unit.side for unit in game.units() if unit.kind == "king"} == {"black", "red", "blue"}
    assert game.to_move != "white"
    assert {game.at(action.source).side for action in game.legal_actions() if action.source} == {game.to_move}
