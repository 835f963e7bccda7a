"""What all boss fights share: the order of a round, the endings, chance, and the boss's own settings."""

import pytest

import rogueboard as rb
from tests.cheats.helpers import (
    DRAWS,
    NO_MATES,
    NOW,
    SHAKE_NOW,
    START,
    events_of_kind,
    fen,
    fight,
    fired,
    moves,
    pieces,
    play,
    reseeded,
    result,
    timeline,
    turns_with,
)

CHEATS = {
    "bosses/kings-son": ["horses", "shake"],
    "bosses/queen": ["slack", "enchant"],
    "bosses/jester": ["slam", "mind-control"],
    "bosses/king": ["on-top", "back-off"],
}
ALL_AT_ONCE = {
    "horses": NOW | {"turns": 1},
    "shake": SHAKE_NOW,
    "slack": NOW,
    "enchant": NOW,
    "slam": NOW,
    "back_off": NOW | {"abilities": ["freeze"]},
    "mind_control": NOW,
}


@pytest.mark.parametrize(("boss", "cheats"), CHEATS.items())
def test_you_are_white_and_move_first_against_a_boss_who_has_two_cheats_and_no_enemies(boss, cheats):
    game = rb.load(boss, seed=1)
    assert (game.to_move, game.turn, game.settings["players"]) == ("white", 0, {"white": "human", "black": "boss"})
    assert [cheat.key for cheat in game.scene().stage.boss.cheats] == cheats
    assert (game.fen().split()[0].endswith("/8/PPPPPPPP/RNBQKBNR"), game.scene().stage.enemies) == (True, {})


@pytest.mark.parametrize("boss", ["bosses/kings-son", "bosses/queen"])
def test_the_first_two_bosses_begin_with_an_ordinary_set(boss):
    assert rb.load(boss, seed=1).fen() == START


def test_a_boss_fight_may_have_no_enemies():
    with pytest.raises(rb.ScenarioError, match="enemies"):
        rb.load("bosses/queen", settings={"spawn": [{"enemy": "grunt", "count": 1}]})


def test_you_move_then_the_boss_moves_then_it_cheats_and_then_it_is_your_turn():
    game = rb.load("bosses/queen", seed=1)
    told = [(event.kind, event.side) for event in game.play("e4") if event.kind in ("move", "cheat")]
    assert (told, game.to_move) == ([("move", "white"), ("move", "black"), ("cheat", None)], "white")


def test_cheats_that_are_due_together_fire_in_their_listed_order_with_mind_control_last():
    game = fight("Ke1 Qd1 Pa2 Ph2 ke8 ra8 rh8 pa7 pb7 pc7 pd7 pe7 pf7 ph7", "b", **ALL_AT_ONCE)
    events = play(game, "-- Nc6 Nf6")
    assert fired(events) == ["horses", "shake", "slack", "enchant", "slam", "freeze", "mind-control"]


def test_a_later_cheat_sees_what_an_earlier_one_did():
    game = fight("Kh2 ke8 pa7 pb7 pc7", "b", slack=NOW, enchant=NOW)
    game.play("--")
    assert (game.at("b7").kind, game.at("b7").marks) == ("queen", ("shielded",))


@pytest.mark.parametrize("cheat", ALL_AT_ONCE)
def test_a_cheat_that_is_switched_off_never_fires(cheat):
    def uses(enabled):
        game = fight(**{cheat: ALL_AT_ONCE[cheat] | {"enabled": enabled}})
        return len(fired(play(game, "e3 --")))

    assert (uses(True), uses(False)) == (1, 0)


def test_the_first_phase_can_be_switched_off_too():
    assert fight(against="bosses/king", on_top={"enabled": False}).fen() == START


def test_a_schedule_counts_the_turns_that_the_boss_has_lost():
    game = fight(slam={}, back_off={"first": 2, "every": 100, "abilities": ["freeze"]})
    history = timeline(game, 6)
    assert (turns_with(history, "freeze", "skip"), turns_with(history, "slam")) == ([3], [3, 6])


def test_a_schedule_counts_the_turns_of_a_charge():
    assert turns_with(timeline(fight(horses={}, enchant={}), 11), "enchant") == [2, 5, 8, 11]


def test_a_schedule_counts_from_the_bosss_first_turn_whoever_begins_and_whatever_the_move_number():
    game = fight("r3k3/8/8/8/8/8/8/4K3 b - - 0 30", slam={})
    assert [fired(play(game, "-- --")) for _ in range(3)] == [[], [], ["slam"]]


def test_your_mate_ends_the_game_before_any_cheat():
    game = fight("Kg6 Rb1 kh8 ph2 pg2 pf2", **ALL_AT_ONCE)
    assert (fired(game.play("Rb8")), result(game)) == ([], ("white", "checkmate"))


def test_the_bosss_mate_ends_the_game_before_any_cheat_could_spoil_it():
    game = fight("Kh1 Pg2 Ph2 ke8 ra8", "b", **ALL_AT_ONCE)
    assert (fired(game.play("Ra1")), result(game)) == ([], ("black", "checkmate"))


def test_a_mate_by_taking_a_charging_horse_ends_the_game_before_the_shake():
    game = fight("Ka1 Qd1 Bb3 kh8 pg7 nb8 ng8", "b", horses=NOW, shake={})
    play(game, "-- Na6 Nf6 -- Nb4 Nh5")
    assert (fired(game.play("Qxh5")), result(game)) == ([], ("white", "checkmate"))


def test_the_bosss_ordinary_move_may_mate_even_when_cheats_cannot():
    game = fight("Kh1 Pg2 Ph2 ke8 ra8", "b", slam={}, boss=NO_MATES)
    game.play("Ra1")
    assert result(game) == ("black", "checkmate")


def test_stalemating_the_boss_is_a_draw():
    game = fight("Kf7 Qg1 kh8", against="bosses/queen")
    game.play("Qg6")
    assert result(game) == (None, "stalemate")


def test_a_position_repeats_only_if_the_cheats_are_just_as_far_off():
    game = fight("Ka1 Nb1 Ph2 ke8 ng8 ph7", slam={}, chess=DRAWS)
    play(game, "h3 h6 " + "Nc3 Nf6 Nb1 Ng8 " * 5 + "Nc3 Nf6 Nb1")
    assert not game.outcome
    game.play("Ng8")
    assert result(game) == (None, "repetition")


def test_the_opening_position_counts_towards_repetition_when_the_cheats_are_just_as_far_off():
    game = fight("Ka1 Nb1 ke8 ng8", slam={"every": 2}, chess=DRAWS)
    play(game, "Nc3 Nf6 Nb1 Ng8 " * 2)
    assert result(game) == (None, "repetition")


def test_a_position_with_a_new_shield_is_a_new_position():
    game = fight("Ka1 ke8 ra8 rh8 pa7", enchant={"first": 1, "every": 1}, chess=DRAWS)
    play(game, "-- " * 7)
    assert not game.outcome
    game.play("--")
    assert result(game) == (None, "repetition")


def test_fifty_moves_without_a_capture_or_a_pawn_move_end_the_game_unasked():
    game = fight(fen("Ka1 Rb1 ke8 ph7", clock=98), against="bosses/jester", chess=DRAWS)
    game.play("Rb2")
    assert not game.outcome
    game.play("Ke7")
    assert result(game) == (None, "fifty-moves")


def test_a_horses_capture_starts_the_fifty_moves_again():
    game = fight(fen("Ka1 Ra6 ke8 nb8 ng8", "b", clock=99), horses=NOW, chess=DRAWS)
    play(game, "Ke7 Nxa6 Nf6")
    assert (game.outcome, game.fen().split()[4]) == (None, "0")


@pytest.mark.parametrize("boss", CHEATS)
def test_too_little_material_is_no_draw_against_a_boss(boss):
    game = fight("Ka1 ke8 nb2", against=boss, chess=DRAWS)
    game.play("Kxb2")
    assert (pieces(game), game.outcome) == ({"Kb2", "ke8"}, None)


@pytest.mark.parametrize("boss", CHEATS)
def test_a_boss_fight_is_capped_at_six_hundred_turns_and_chess_is_not(boss):
    assert (rb.load(boss).scene().stage.max_turns, rb.load("chess").scene().stage.max_turns) == (600, None)


def test_running_out_of_turns_is_a_timeout_and_lost_turns_count_towards_it():
    game = fight(max_turns=6, back_off=NOW | {"abilities": ["freeze"]})
    play(game, "e4 e5 d4 c4")
    assert (game.turn, game.outcome) == (5, None)
    game.play("a6")
    assert result(game) == (None, "timeout")


def test_a_mate_on_the_last_turn_is_still_a_win():
    game = fight("Kg6 Rb1 kh8", against="bosses/queen", max_turns=1)
    game.play("Rb8")
    assert result(game) == ("white", "checkmate")


def test_en_passant_lapses_when_a_horse_lands_on_the_skipped_tile():
    game = fight("Ka1 Pb5 ke8 pc7 nb8 ng8", "b", horses=NOW)
    play(game, "c5 Nc6 Nf6")
    assert [event.name for event in events_of_kind("capture", game.play("b5c6"))] == ["knight"]


def test_en_passant_survives_jumps_elsewhere_but_not_your_next_move():
    game = fight("Ka1 Pd5 ke8 pe7 nb8 ng8", "b", horses=NOW)
    play(game, "e5 Na6 Nh6")
    assert "d5e6" in moves(game)
    play(game, "Kb1 Nb4 Ng4")
    assert "d5e6" not in moves(game)


def test_the_boss_loses_its_right_to_take_en_passant_with_the_turn_that_it_skips():
    game = fight("Ka1 Pe2 ke8 pd4", "b", back_off=NOW | {"abilities": ["freeze"]})
    play(game, "-- e4 Kb1")
    assert moves(game, "d4") == {"d4d3"}


def test_the_same_seed_gives_the_same_cheats_and_other_seeds_give_others():
    def stories():
        return [timeline(game, 4) for game in reseeded(fight(shake=SHAKE_NOW), 5)]

    first = stories()
    assert first == stories()
    assert len({tuple(story) for story in first}) == 5


def test_the_bosss_thinking_does_not_change_the_luck_of_its_cheats():
    settings = {"cheats.shake.every": 2, "cheats.mind-control.every": 2}
    game = rb.load("bosses/queen", seed=5, settings=settings)
    events = [event for _ in range(6) for event in game.play(game.suggest("low"))]
    by_hand = rb.load("bosses/queen", seed=5, settings=settings | {"players.black": "human"})
    assert play(by_hand, " ".join(str(decision.action) for decision in game.history)) == events
    assert {"shake", "mind-control", "enchant"} <= set(fired(events))


def test_settings_give_a_boss_its_name_portrait_and_taunts():
    boss = fight(boss={"name": "Mab", "portrait": "queen", "taunts.start": ["Kneel."]}).scene().stage.boss
    assert (boss.name, boss.portrait, boss.taunts) == ("Mab", "queen", {"start": ("Kneel.",)})


@pytest.mark.parametrize(
    ("key", "value"),
    [
        *[("boss.level", "best"), ("boss.portrait", "cat"), ("boss.name", ""), ("boss.taunts.lunch", ["Yum."])],
        *[("boss.bad_move_every", -1), ("boss.bad_move_costs", [500, 100]), ("boss.cheats_can_mate", "maybe")],
        *[("cheats.horses.turns", 0), ("cheats.horses.homes", ["b8", "b8"]), ("cheats.horses.homes", ["b8", "z9"])],
        *[("cheats.shake.counts", "moons"), ("cheats.slack.pawns", 9), ("cheats.slack.piece", "king")],
        *[("cheats.enchant.radius", 8), ("cheats.slam.every", 0), ("cheats.slam.pawns", "keep")],
        *[("cheats.mind-control.first", 0), ("cheats.on-top.revive", "none"), ("cheats.on-top.fen", "8/8 w")],
        *[("cheats.back-off.abilities", []), ("cheats.back-off.abilities", ["fly"])],
    ],
)
def test_a_setting_that_cannot_work_is_refused_by_name(key, value):
    with pytest.raises(rb.ScenarioError, match=key):
        rb.load("bosses/queen", settings={key: value})
