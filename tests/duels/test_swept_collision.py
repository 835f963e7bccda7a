"""Whatever crosses a body between two frames still meets it."""

import pytest

from tests.duels.helpers import BLACK, fight, play

THIN = {"fighter.pawn.size": [10, 90], "move.dart.speed": 3000, "move.dart.reach": 2}
LUNGE = {"move.short-sword.travel": 900, "move.short-sword.active": 1}


def hits(happenings):
    return [happening.fighter for happening in happenings if happening.kind == "hit"]


@pytest.mark.parametrize("gap", range(200, 250, 10))
def test_a_fast_shot_hits_a_thin_fighter_at_any_distance(gap):
    assert hits(play(fight("queen", "pawn", gap, THIN), 40, {1: "shoot"})) == [BLACK]


@pytest.mark.parametrize("width", [600, 620, 640])
def test_a_fast_shot_hits_a_fighter_against_the_wall(width):
    duel = fight("queen", "pawn", width - 100, THIN | {"duel.width": width})
    assert hits(play(duel, 60, {20: "shoot"}, {range(1, 20): "right"})) == [BLACK]


def test_a_fast_shot_passes_under_a_jump():
    assert hits(play(fight("queen", "pawn", 200, THIN), 40, {1: "shoot"}, {1: "jump"})) == []


def test_a_fast_lunge_stops_at_its_foe_and_hits():
    duel = fight(gap=200, settings=LUNGE)
    assert hits(play(duel, 11, {1: "attack"})) == [BLACK]
    assert duel.fighter("black").x - duel.fighter("white").x == pytest.approx(50, abs=1)


@pytest.mark.parametrize(("top", "hit"), [(400, [BLACK]), (100, [])])
def test_a_fast_lunge_under_a_jump_hits_only_if_it_reaches_that_high(top, hit):
    duel = fight(gap=200, settings=LUNGE | {"move.short-sword.top": top})
    assert hits(play(duel, 20, {9: "attack"}, {1: "jump"})) == hit
    assert duel.fighter("white").x > duel.fighter("black").x


def test_a_dodge_still_evades_a_fast_lunge():
    happenings = play(fight(gap=200, settings=LUNGE), 20, {1: "attack"}, {7: "dodge"})
    assert [happening.kind for happening in happenings if happening.kind in ("hit", "evade")] == ["evade"]
