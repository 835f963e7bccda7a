"""The five Bishops' spells."""

from tests.spells.helpers import (
    can_cast,
    charges,
    parse_pieces,
    pieces,
    play,
    points,
    spell_targets,
    start,
    turns_lost,
    turns_safe,
    under_the_stone,
)


def test_kaguya_shields_a_friend_within_two_tiles_but_never_the_king():
    assert spell_targets(start("Kc3 kh7 Kaguya@d4 Nb6 Pd2 Pg4 pd5"), "eternal-night") == {"b6", "d2"}


def test_eternal_night_lasts_for_two_of_the_other_sides_turns():
    game = start("Kh1 kh7 Kaguya@d4 Nc4 rc8")
    game.play("d4:eternal-night:c4")
    assert turns_safe(game, "c8c4") == 2


def test_a_piece_under_eternal_night_survives_flandres_revenge():
    game = start("Kh1 kh7 Kaguya@d4 Rc4 flandre@c7")
    play(game, "d4:eternal-night:c4 -- c4c7")
    assert game.at("c7").kind == "rook"


def test_eirins_elixir_thaws_a_friend_anywhere():
    game = start("Kh1 kh7 Eirin@a1 Nf4 cirno@f5 pg5", "b")
    play(game, "f5:perfect-freeze a1:hourai-elixir:f4")
    assert turns_lost(game, "f4") == 0


def test_the_elixir_readies_a_friends_spent_spell_but_never_itself():
    game = start("Kh1 kh7 Eirin@a1 Marisa@f2 pf5 pf6", points=4)
    assert not can_cast(game, "hourai-elixir")
    play(game, "f2:master-spark:f5 -- a1:hourai-elixir:f2 --")
    assert (charges(game, "f2", "master-spark"), can_cast(game, "hourai-elixir")) == (1, False)


def test_the_elixir_does_not_give_a_second_stone():
    game = under_the_stone("Kh1 kh7 Eirin@f2")
    game.play("--")
    assert not can_cast(game, "hourai-elixir")


def test_hina_swaps_with_any_piece_within_two_tiles_but_a_king():
    game = start("Kc3 ke6 Hina@d4 Pd2 rf5 pg4")
    assert spell_targets(game, "wheel-of-misfortune") == {"d2", "f5"}
    game.play("d4:wheel-of-misfortune:f5")
    assert (pieces(game), points(game)) == (parse_pieces("Kc3 ke6 Hina@f5 Pd2 rd4 pg4"), 0)


def test_hina_may_not_swap_a_foe_into_an_attack_on_her_king():
    assert not can_cast(start("Kd1 kh7 Hina@d4 rf5"), "wheel-of-misfortune")


def test_orin_raises_one_plain_pawn_beside_her():
    game = start("Kh1 kh8 Orin@a2 Pb3")
    assert spell_targets(game, "zombie-fairy") == {"a3", "b2"}
    game.play("a2:zombie-fairy:a3")
    assert (pieces(game), game.to_move) == (parse_pieces("Kh1 kh8 Orin@a2 Pb3 Pa3"), "black")


def test_suika_pushes_the_foes_beside_her_two_tiles_away_or_until_they_are_blocked():
    game = start("Kh1 kd3 Suika@d4 nd5 pe4 pg4 nc5 Nc4 nf6")
    game.play("d4:missing-power")
    assert pieces(game) == parse_pieces("Kh1 kd3 Suika@d4 nd7 pf4 pg4 na7 Nc4 nf6")


def test_the_edge_stops_a_push_and_a_push_that_moves_nothing_is_illegal():
    game = start("Kh1 kh8 Suika@c4 nb4")
    game.play("c4:missing-power")
    assert game.at("a4").kind == "knight"
    assert not can_cast(start("Kh1 kh8 Suika@b4 na4"), "missing-power")


def test_suika_may_not_push_a_foe_into_an_attack_on_her_king():
    assert not can_cast(start("Kg1 kh7 Suika@d4 re4"), "missing-power")
