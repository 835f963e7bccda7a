"""Alice: Seven-Colored Puppeteer, and Rigged!"""

from collections import Counter

import pytest

from tests.spells.helpers import (
    can_cast,
    marked,
    opening,
    parse_pieces,
    pieces,
    play,
    play_until_seed,
    points,
    reseeded,
    start,
)


def doll(game):
    return marked(game, "doll")


@pytest.mark.slow
def test_any_of_her_own_pawns_may_be_the_doll_and_no_other_piece():
    dolls = Counter(" ".join(doll(twin)) for twin in reseeded(opening(e1="alice", c2="cirno"), 200))
    assert set(dolls) == {f"{file}2" for file in "abcdefgh"}
    assert min(dolls.values()) >= 10


def test_a_setting_lets_the_doll_be_either_sides_pawn():
    game = start("Alice@h1 kh8 Pa2 pa7", settings={"ability.puppeteer.side": "any"})
    assert {tile for twin in reseeded(game) for tile in doll(twin)} == {"a2", "a7"}


def test_the_doll_stays_the_doll_as_it_moves():
    for twin in reseeded(opening(e1="alice"), 10):
        (tile,) = doll(twin)
        play(twin, f"{tile}{tile[0]}4 --")
        assert doll(twin) == {f"{tile[0]}4"}


@pytest.mark.slow
def test_a_new_doll_is_picked_at_random_when_the_old_one_is_taken():
    games = [twin for twin in reseeded(start("Alice@h1 kh8 Pa2 Pc3 Pd3 ra8", "b"), 60) if doll(twin) == {"a2"}]
    for game in games:
        game.play("a8a2")
    assert {" ".join(doll(game)) for game in games} == {"c3", "d3"}


def test_a_new_doll_is_picked_when_the_old_one_promotes():
    game = play_until_seed(start("Alice@h1 kh6 Pa7 Pc3"), "", lambda game: doll(game) == {"a7"})
    game.play("a7a8q")
    assert doll(game) == {"c3"}


def test_with_no_pawn_she_has_no_doll_and_no_blast_until_a_pawn_appears():
    game = start("Alice@h1 kh7 Orin@d4 pa7")
    assert (doll(game), can_cast(game, "rigged")) == (set(), False)
    play(game, "d4:zombie-fairy:d5 --")
    assert (doll(game), can_cast(game, "rigged")) == ({"d5"}, True)


def test_rigged_destroys_the_doll_and_its_four_neighbours_of_both_colours_for_no_points():
    game = start("Alice@h1 kh8 Pd4 nd5 Nd3 rc4 Be4 nc5 Ne3 nd6")
    game.play("h1:rigged")
    assert (pieces(game), points(game)) == (parse_pieces("Alice@h1 kh8 nc5 Ne3 nd6"), 0)


def test_both_kings_survive_the_blast():
    game = start("Alice@d3 kd5 Pd4")
    game.play("d3:rigged")
    assert (pieces(game), game.outcome) == (parse_pieces("Alice@d3 kd5"), None)


def test_a_blast_that_would_expose_her_is_illegal():
    assert not can_cast(start("Alice@d1 kh8 Pd4 rd8"), "rigged")
    assert not can_cast(start("Alice@e1 kh8 Pd4 Ne4 re8"), "rigged")


def test_a_blast_may_answer_a_check():
    assert can_cast(start("Alice@e1 kh8 Pd4 re4"), "rigged")


def test_a_flandre_in_the_blast_cannot_take_revenge_on_her():
    game = start("Alice@h1 kh8 Flandre@d4 flandre@d5")
    game.play("h1:rigged")
    assert (pieces(game), game.outcome) == (parse_pieces("Alice@h1 kh8"), None)


def test_after_a_blast_she_has_a_new_doll_and_another_costs_three_points():
    game = start("Alice@h1 kh8 Pa2 Pd4", points=3)
    play(game, "h1:rigged --")
    assert len(doll(game)) == 1
    game.play("h1:rigged")
    assert (pieces(game), points(game)) == (parse_pieces("Alice@h1 kh8"), 0)
