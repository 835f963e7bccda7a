"""Yuuka: Blooming Chaos."""

from tests.spells.helpers import in_check, marked, parse_pieces, play, start, turns_lost


def test_flowers_root_every_foe_within_two_tiles_and_no_friend():
    game = start("Kh1 kh7 Yuuka@d4 nd5 pf6 pb3 nd7 pg4 Nc4")
    game.play("d4:blooming-chaos")
    assert marked(game, "rooted") == parse_pieces("d5 f6 b3")


def test_a_rooted_piece_can_do_nothing_for_one_turn():
    game = start("Kh1 kh7 Yuuka@d4 marisa@d5")
    game.play("d4:blooming-chaos")
    assert game.legal_actions("d5") == []
    assert turns_lost(game, "d5") == 1


def test_flowers_do_suwako_no_harm():
    game = start("Kh1 kh7 Yuuka@d4 suwako@d5")
    game.play("d4:blooming-chaos")
    assert turns_lost(game, "d5") == 1


def test_rooting_the_checker_puts_the_check_off_for_a_turn():
    game = start("Kf1 kh7 Yuuka@d4 rf5")
    play(game, "d4:blooming-chaos --")
    assert (in_check(game), game.to_move) == (True, "white")


def test_flowers_do_not_shorten_a_freeze():
    game = start("Kh1 kh7 Yuuka@b4 Cirno@d4 nd5")
    play(game, "d4:perfect-freeze -- b4:blooming-chaos")
    assert turns_lost(game, "d5") == 2
