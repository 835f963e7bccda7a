"""How a level is won, lost or runs out of time."""

import pytest

import rogueboard as rb
from tests.enemies.helpers import archer, enemies, events_of_kind, guard, level, pieces, settings_for, wait

WON = rb.Outcome("white", "cleared")
KING_STRUCK = rb.Outcome("black", "king-struck")
WIPED_OUT = rb.Outcome("black", "wiped-out")
TIMEOUT = rb.Outcome(None, "timeout")


def test_you_win_when_the_last_enemy_dies_and_not_before():
    game = level("Ka1 Re1", guard("e5", hp=1), guard("e8", hp=1))
    game.play("e1e5")
    assert game.outcome is None
    assert [end.cause for end in events_of_kind("end", game.play("e5e8"))] == ["cleared"]
    assert (game.outcome, game.to_move) == (WON, None)


def test_an_empty_board_is_no_win_while_a_wave_is_still_to_come():
    game = level("Ka1 Re1", guard("e5", hp=1), guard("e8", hp=1, turn=2))
    game.play("e1e5")
    assert (enemies(game), game.outcome) == ([], None)
    wait(game)
    game.play("e5e8")
    assert game.outcome == WON


def test_an_empty_board_is_no_win_while_a_wave_waits_for_room():
    game = level("Ka1 Re5", guard("e5", turn=1))
    wait(game, 3)
    assert game.outcome is None


def test_killing_the_last_enemy_wins_though_it_had_marked_your_king():
    game = level("Ke4 Ra5 Pa2", guard("e5", hp=1))
    game.play("a2a3")
    assert game.highlighted() == {"e4"}
    game.play("a5e5")
    assert game.outcome == WON


@pytest.mark.parametrize("attack", ["melee", "ranged"])
def test_you_lose_when_your_king_is_struck_whatever_else_you_have(attack):
    game = level("Ke4 Qa1", guard("e5", attack=attack))
    game.play("a1a2")
    assert game.outcome is None
    game.play("a2a1")
    assert (game.outcome, pieces(game)) == (KING_STRUCK, {"Qa1"})


def test_a_strike_aimed_at_another_piece_can_fell_the_king():
    game = level("Ke4 Ne5 Ra1", archer("e8", strike=[1, 3]))
    game.play("a1a2")
    game.play("a2a1")
    assert game.outcome == KING_STRUCK


@pytest.mark.parametrize("enemy", ["a7", "h7"])
def test_with_two_kings_losing_either_loses(enemy):
    game = level("Ka8 Kh8 Re1", guard(enemy))
    game.play("e1e2")
    game.play("e2e1")
    assert game.outcome == KING_STRUCK


def test_a_lone_king_plays_on():
    game = level("Ka1 Qe4", guard("e5"))
    wait(game, 3)
    assert (pieces(game), game.outcome) == ({"Kb1"}, None)


def test_an_army_without_a_king_loses_with_its_last_piece():
    game = level("Pe4 Pf4 #e5 #f5", archer("e7"))
    for _ in range(3):
        game.play("pass")
    assert (pieces(game), game.outcome) == ({"Pf4"}, None)
    game.play("pass")
    assert game.outcome == WIPED_OUT


def test_losing_a_king_that_was_your_last_piece_is_told_as_the_king_falling():
    game = level("Ka1", archer("a4", strike=[3, 1]))
    wait(game, 2)
    assert game.outcome == KING_STRUCK


def test_time_runs_out_when_the_round_of_your_last_move_ends():
    game = level("Ka1 Ne4", guard("e5"), max_turns=2)
    wait(game)
    assert game.outcome is None
    wait(game)
    assert (game.outcome, game.turn, pieces(game)) == (TIMEOUT, 2, {"Ka1"})


def test_a_win_on_the_last_allowed_move_is_a_win():
    game = level("Re1", guard("e5", hp=1), max_turns=1)
    game.play("e1e5")
    assert game.outcome == WON


def test_a_king_struck_in_the_last_allowed_round_is_a_loss():
    game = level("Ke4 Ra1", guard("e5"), max_turns=2)
    game.play("a1a2")
    game.play("a2a1")
    assert game.outcome == KING_STRUCK


def test_a_level_that_sets_no_limit_has_six_hundred_turns(tmp_path):
    (tmp_path / "bare.toml").write_text("[[spawn]]\n")
    assert rb.load(tmp_path / "bare.toml").settings["max_turns"] == 600


def test_a_batch_counts_timeouts_apart_from_draws():
    settings = settings_for("Ka1", guard("h8"), max_turns=3)
    summary = rb.simulate("enemies/level-1", games=5, seed=1, settings=settings, workers=1)
    assert summary.outcomes == {"white": 0, "black": 0, "draw": 0, "timeout": 5}


def test_repeating_the_position_for_over_fifty_moves_is_no_draw():
    game = level("Ka1", guard("h8"))
    wait(game, 110)
    assert game.outcome is None


def test_having_no_move_is_not_stalemate():
    game = level("Ka1 #a2 #b2 #b1", guard("h8"))
    game.play("pass")
    assert (game.outcome, game.to_move) == (None, "white")


def test_a_finished_game_takes_no_more_moves():
    game = level("Re1", guard("e5", hp=1))
    game.play("e1e5")
    assert game.legal_actions() == []
    with pytest.raises(rb.IllegalAction, match="the game is over"):
        game.play("e5e6")
