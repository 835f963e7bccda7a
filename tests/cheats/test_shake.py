"""Wah Wah Wah! When the board shakes, and what falls off."""

from collections import Counter

import pytest

from tests.cheats.helpers import (
    NO_MATES,
    NOW,
    SHAKE_NOW,
    events_of_kind,
    fight,
    fired,
    fizzled,
    marked,
    moves,
    parse_pieces,
    pieces,
    pieces_lost_to,
    play,
    play_each_seed,
    play_until_seed,
    result,
    rights,
    timeline,
    turns_with,
)

SHORT_CHARGES = {"first": 1, "turns": 1, "every": 2}


def shaken(position, seeds=40, **tables):
    """Every set of pieces that can fall when the board shakes after Black's first move."""
    game = fight(position, "b", shake=SHAKE_NOW, **tables)
    return {" ".join(sorted(pieces_lost_to(events, "shake"))) for _, events in play_each_seed(game, "--", seeds)}


def test_when_a_charge_has_run_its_course_one_piece_of_each_side_falls_off():
    game = fight(against="bosses/kings-son")
    fallen = [(turn, e.side) for turn, e in timeline(game, 9) if (e.kind, e.cause) == ("capture", "shake")]
    assert sorted(fallen) == [(8, "black"), (8, "white")]


def test_the_board_shakes_as_soon_as_a_charge_is_cancelled():
    game = fight("Ka1 Rc1 ke8 nb8 ng8", "b", horses=NOW, shake={})
    assert "shake" not in fired(play(game, "-- Nc6 Nf6"))
    assert pieces_lost_to(game.play("Rxc6"), "shake") == {"Rc6", "nf6"}


def test_kings_and_queens_never_fall():
    assert shaken("Ka1 Qb1 Qc1 Pa2 kh8 qg8 qf8 ph7") == {"Pa2 ph7"}


def test_extra_kings_never_fall_either():
    assert shaken("Ka1 Pa2 ke8 pa7 pb7 rh8", on_top={}) == {"Pa2 rh8"}


@pytest.mark.slow
def test_every_other_piece_is_as_likely_to_fall_as_the_next():
    game = fight("Ka1 Pa2 Nb1 Bc1 Rd1 kh8 ph7 ng8 bf8 re8", "b", shake=SHAKE_NOW)
    falls = Counter(piece for _, events in play_each_seed(game, "--", 400) for piece in pieces_lost_to(events, "shake"))
    assert set(falls) == parse_pieces("Pa2 Nb1 Bc1 Rd1 ph7 ng8 bf8 re8")
    assert all(65 <= count <= 135 for count in falls.values()), falls


@pytest.mark.parametrize("piece", ["Pa2", "ph7"])
def test_a_side_with_nothing_loose_loses_nothing_and_the_other_still_does(piece):
    assert shaken(f"Ka1 Qb1 kh8 qg8 {piece}", 3) == {piece}


def test_with_nothing_loose_at_all_the_shake_fizzles():
    events = fight("Ka1 Qb1 kh8 qg8", "b", shake=SHAKE_NOW).play("--")
    assert (fired(events), fizzled(events)) == ([], ["shake"])


def test_a_piece_that_shields_blacks_king_falls_only_together_with_the_piece_that_pins_it():
    assert shaken("Ka1 Re1 Pa2 ke8 be7 ph7") == {"Re1 be7", "Re1 ph7", "Pa2 ph7"}


def test_a_white_piece_does_not_fall_if_that_would_uncover_an_attack_on_blacks_king():
    assert shaken("Ka1 Qe1 Ne4 Pa2 ke8 ph7") == {"Pa2 ph7"}


def test_a_shake_that_would_expose_blacks_king_does_not_happen():
    assert shaken("Ka1 Qe1 Pa2 ke8 be7", 5) == {""}


def test_a_shake_that_would_expose_blacks_king_is_not_spent_and_comes_once_it_is_safe():
    game = fight("Ka1 Qe1 Pa2 ke8 be7", shake={"counts": "turns", "every": 3})
    assert not fired(play(game, "-- -- -- -- -- --"))
    assert fired(play(game, "-- Kf8")) == ["shake"]


@pytest.mark.parametrize("boss", [{}, NO_MATES])
def test_a_shake_may_put_white_in_check(boss):
    game = fight("Ka1 Ba2 kh8 qa8", "b", shake=SHAKE_NOW, boss=boss)
    game.play("--")
    assert (game.to_move, game.scene().status.check) == ("white", "a1")


ENDINGS = [("Ka1 Pa2 kc2 qa8", ("black", "checkmate")), ("Ka1 Ph2 kh8 qc2", (None, "stalemate"))]


@pytest.mark.parametrize(("position", "outcome"), ENDINGS)
def test_a_shake_may_mate_or_stalemate_white(position, outcome):
    game = fight(position, "b", shake=SHAKE_NOW)
    game.play("--")
    assert result(game) == outcome


@pytest.mark.parametrize("position", [position for position, _ in ENDINGS], ids=["mate", "stalemate"])
def test_when_cheats_cannot_mate_such_a_shake_fizzles(position):
    game = fight(position, "b", shake=SHAKE_NOW, boss=NO_MATES)
    before = pieces(game)
    assert "shake" in fizzled(game.play("--"))
    assert (game.to_move, pieces(game)) == ("white", before)


@pytest.mark.slow
def test_a_shake_never_exposes_whites_king_to_a_boss_who_is_about_to_answer_a_check():
    game = fight("Ka1 Qc1 Ba2 Ph2 ke8 qa8 nb8 ng8", "b", horses=NOW, shake={})
    fallen = [pieces_lost_to(events, "shake") for _, events in play_each_seed(game, "-- Nc6 Nf6 Qxc6+")]
    assert all(pair == {"Ph2", "nf6"} for pair in fallen)


def test_a_piece_that_falls_is_taken_by_nobody_and_its_shield_does_not_explode():
    game = fight("Ka1 Qc5 kh8 bd6", "w", shake={"counts": "turns", "every": 2}, enchant=NOW)
    play(game, "-- -- --")
    assert marked(game, "shielded") == {"d6"}
    events = game.play("--")
    assert ([event.other for event in events_of_kind("capture", events)], pieces(game)) == (
        [None],
        parse_pieces("Ka1 Qc5 kh8"),
    )


def test_a_rook_that_falls_takes_its_own_castling_right_with_it():
    game = fight("Ke1 Ra1 Rh1 ke8 ra8 rh8", "b", "KQkq", shake=SHAKE_NOW)
    left = {(*sorted(pieces_lost_to(events, "shake")), rights(twin)) for twin, events in play_each_seed(game, "--")}
    assert left == {("Ra1", "ra8", "Kk"), ("Ra1", "rh8", "Kq"), ("Rh1", "ra8", "Qk"), ("Rh1", "rh8", "Qq")}


def test_en_passant_survives_a_shake_unless_one_of_the_two_pawns_falls():
    game = fight("Ka1 Pe5 Ph2 kh8 pd7 ph7", "b", shake=SHAKE_NOW)
    allowed = {
        (*sorted(pieces_lost_to(events, "shake")), "e5d6" in moves(twin)) for twin, events in play_each_seed(game, "d5")
    }
    assert allowed == {("Ph2", "ph7", True), ("Ph2", "pd5", False), ("Pe5", "ph7", False), ("Pe5", "pd5", False)}


def test_a_horse_that_falls_off_costs_exactly_one_charge_and_its_shake_and_the_next_revives_it():
    game = fight("Ka1 ke8 nb8 ng8", horses=SHORT_CHARGES, shake={})
    history = timeline(game, 5)
    assert (turns_with(history, "horses"), turns_with(history, "shake")) == ([1, 5], [1, 5])
    assert turns_with(history, "horses", "spawn") == [5]


def test_a_white_knight_that_falls_off_costs_no_charge():
    game = fight("Ka1 Nh1 ke8 nb8 ng8 ph7", horses=SHORT_CHARGES, shake={})
    game = play_until_seed(game, "-- -- Nc6 Nf6", lambda game: not game.at("h7"))
    assert (game.at("h1"), turns_with(timeline(game, 3), "horses")) == (None, [3])


def test_a_promoted_knight_that_falls_off_costs_no_charge():
    game = fight("Ka1 ke8 nb8 ng8 ph2", horses=SHORT_CHARGES, shake={})
    game = play_until_seed(game, "-- h1=N Nc6 Nf6", lambda game: not game.at("h1"))
    assert turns_with(timeline(game, 3), "horses") == [3]


def test_a_horse_that_white_takes_costs_no_charge():
    game = fight("Ka1 Rc1 ke8 nb8 ng8 ph7", horses=SHORT_CHARGES | {"turns": 2}, shake={})
    game = play_until_seed(game, "-- -- Nc6 Nf6 Rxc6", lambda game: not game.at("h7"))
    assert turns_with(timeline(game, 4), "horses") == [4]


def test_a_setting_makes_the_board_shake_only_after_every_second_charge():
    game = fight("Ka1 ke8 nb8 ng8", horses=SHORT_CHARGES, shake={"every": 2})
    history = timeline(game, 4)
    assert (turns_with(history, "horses"), turns_with(history, "shake")) == ([1, 3], [3])


def test_a_setting_makes_the_shake_count_turns_and_not_charges():
    game = fight(horses={"first": 1, "turns": 1, "every": 100}, shake={"counts": "turns", "every": 3})
    assert turns_with(timeline(game, 7), "shake") == [3, 6]


def test_a_boss_without_horses_shakes_every_six_turns():
    assert turns_with(timeline(fight(shake={}), 12), "shake") == [6, 12]
