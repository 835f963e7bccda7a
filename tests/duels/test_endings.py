"""Exactly one side loses. In a single fight White is the attacker."""

import pytest

import rogueboard as rb
from tests.duels.helpers import BOTH_HUMAN, after_defense, amounts, approx_units, fight, frames, mashed, play

FRAIL = {"fighter.pawn.health": 10}


def result(duel):
    return duel.outcome.winner, duel.outcome.reason


@pytest.mark.parametrize("side", ["white", "black"])
def test_a_knockout_ends_the_duel_on_its_frame(side):
    duel = fight(settings=FRAIL)
    assert frames(play(duel, 100, **{side: {1: "attack"}}), "end") == [11]
    assert result(duel) == (side, "knockout")


def test_a_double_knockout_goes_to_the_defender():
    duel = fight(settings=FRAIL)
    assert frames(play(duel, 100, {1: "attack"}, {1: "attack"}), "knockout") == [11, 11]
    assert result(duel) == ("black", "tie")


def test_a_blocked_blow_can_kill():
    duel = fight(settings={"fighter.pawn.health": 4})
    play(duel, 20, {1: "attack"}, {range(1, 20): "block"})
    assert result(duel) == ("white", "knockout")


def test_time_runs_out_after_the_limit_and_a_tie_goes_to_the_defender():
    duel = rb.load("bloody/duel", settings=BOTH_HUMAN | {"duel.white": "rook"}).copy()
    limit = 60 * duel.settings["duel"]["seconds"]
    assert duel.frame().frames_left == limit
    assert frames(play(duel, limit + 10), "end") == [limit]
    assert result(duel) == ("black", "tie")


@pytest.mark.parametrize(("white", "black", "winner"), [("rook", "pawn", "black"), ("pawn", "rook", "white")])
def test_at_the_limit_the_lower_share_of_health_loses_though_it_is_more_health(white, black, winner):
    duel = fight(white, black, settings={"duel.seconds": 1})
    play(duel, 60, **{winner: {1: "attack"}})
    assert sorted(body.health for body in duel.frame().fighters) == [100, 168]
    assert result(duel) == (winner, "timeout")


def test_a_knockout_on_the_last_frame_is_a_knockout():
    duel = fight(settings=FRAIL | {"duel.seconds": 1})
    assert frames(play(duel, 60, {50: "attack"}), "end") == [60]
    assert result(duel) == ("white", "knockout")


@pytest.mark.parametrize(("settings", "share"), [({}, 1), ({"duel.attacker_bonus": 50}, 1.5)])
def test_the_attacker_has_no_bonus_unless_it_is_set(settings, share):
    happenings = play(fight(settings=settings), 11, {1: "attack"}, {1: "attack"})
    assert amounts(happenings) == [approx_units(share * after_defense(15, 10)), approx_units(after_defense(15, 10))]


def test_in_training_nobody_falls_and_time_never_runs_out():
    duel = fight(settings=FRAIL | {"duel.training": True, "duel.seconds": 1})
    assert frames(play(duel, 200, {mashed(1, 60): "attack"}), "hit")
    assert (duel.outcome, duel.frame().frames_left, duel.fighter("black").health) == (None, None, 10)
