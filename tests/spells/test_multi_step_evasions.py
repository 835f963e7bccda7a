"""A check that only several picks or captures of one turn can answer."""

import pytest

import rogueboard as rb
from rogueboard.systems.board.components import WHITE, GameState
from rogueboard.systems.chess.referee import is_mate_or_stalemate
from tests.spells.helpers import (
    in_check,
    moves,
    parse_pieces,
    pieces,
    play,
    question,
    reach,
    result,
    spell_targets,
    start,
)

TWO_CHECKS = "Ka4 kh8 be8 pb6 rh4 rh3 Flandre@c5"
SPELL = "ability.four-of-a-kind"


def test_two_clones_answer_two_checks():
    game = start(TWO_CHECKS)
    assert (game.outcome, spell_targets(game, "four-of-a-kind")) == (None, parse_pieces("b4 c4 d4 b5 c6"))
    game.play("c5:four-of-a-kind:c4")
    assert moves(game) == {"c5:four-of-a-kind:b5", "c5:four-of-a-kind:c6"}
    with pytest.raises(rb.IllegalAction, match="still in check, and must choose another tile"):
        game.play("pass")
    play(game, "c5:four-of-a-kind:b5 pass")
    assert (game.to_move, in_check(game)) == ("black", False)


@pytest.mark.parametrize("change", [{f"{SPELL}.pick": 1}, {f"{SPELL}.effects.1.limit": 2}], ids=["picks", "limit"])
def test_two_checks_are_mate_if_only_one_clone_can_come(change):
    assert result(start(TWO_CHECKS, settings=change)) == ("black", "checkmate")


def test_a_pick_that_ends_no_check_may_prepare_one_that_does():
    walk = {f"{SPELL}.effects": ["teleport"], f"{SPELL}.pick": 2}
    game = start("Ka1 kh8 ra8 rb8 Flandre@c3", settings=walk)
    assert spell_targets(game, "four-of-a-kind") == parse_pieces("b2 b3 b4")
    game.play("c3:four-of-a-kind:b4")
    assert (question(game), spell_targets(game, "four-of-a-kind")) == ("pick", parse_pieces("a3 a4 a5"))


def test_a_hopeless_spell_of_many_picks_is_still_mate():
    many = {f"{SPELL}.effects": ["teleport"], f"{SPELL}.pick": 8, f"{SPELL}.shape": "board"}
    game = start("Kh1 kh8 Pg2 Ph2 Rg1 nf2 Flandre@a5", settings=many)
    assert result(game) == ("black", "checkmate")


def test_yuyuko_may_eat_both_checkers():
    game = start("Kh1 kh8 Pg2 Ph2 rf1 nf2 Yuyuko@a2")
    assert (game.outcome, moves(game)) == (None, {"a2f2"})
    play(game, "a2f2 f2f1")
    assert (pieces(game), game.to_move) == (parse_pieces("Kh1 kh8 Pg2 Ph2 Yuyuko@f1"), "black")


def test_a_meal_in_check_cannot_stop_short():
    game = start("Ka1 kh7 Yuyuko@b2 nb8 ra8 nf8")
    game.play("b2b8")
    assert moves(game) == {"b8a8", "b8f8"}  # From f8 her third bite is a8.
    game.play("b8a8")
    assert (pieces(game), "pass" in moves(game)) == (parse_pieces("Ka1 kh7 Yuyuko@a8 nf8"), True)


def test_the_limit_on_bites_holds_in_check():
    position = "Ka1 kh7 Yuyuko@c2 nc5 nb5 nb8 ra8"
    assert "c5" not in reach(start(position), "c2")
    assert "c5" in reach(start(position, settings={"ability.chaineater.effects.1.limit": 4}), "c2")


@pytest.mark.parametrize("bot", ["random", "greedy", "medium"])
def test_a_bot_finishes_the_answer(bot):
    game = start(TWO_CHECKS)
    while game.to_move == "white":
        game.step(game.suggest(bot))
    assert not {"e8a4", "h4a4"} & moves(game)
    assert len(pieces(game)) >= 9


def test_a_game_saved_between_the_picks_goes_on(tmp_path):
    game = start(TWO_CHECKS)
    game.play("c5:four-of-a-kind:c4")
    game.save(tmp_path / "half.json")
    assert moves(rb.restore(tmp_path / "half.json")) == moves(game)


def test_a_cheat_that_may_not_mate_is_not_fooled_by_a_spell_that_is_no_answer():
    game = start("Ka1 kh8 ra8 rb8 Yukari@h1 Ng1 Ph2 Pg2")
    world = game.world.copy()
    GameState(world).check = False  # As it is during a cheat's rehearsal
    assert is_mate_or_stalemate(world, WHITE)
