"""Blink Strike, the charged shot and Diagonal Warp."""

import math

import pytest

from tests.duels.helpers import (
    ALWAYS,
    WHITE,
    after_defense,
    amounts,
    approx_units,
    fight,
    frames,
    held,
    marked,
    mashed,
    play,
    refusals,
    track,
)

SIDE = 220 / math.sqrt(2)


def test_a_blink_is_safe_for_six_frames_then_goes_forward_and_lags_for_ten():
    seen = track(fight("knight", gap=400), 18, white={1: "special"})
    assert marked(seen, "invulnerable") == list(held(1, 6))
    assert (seen[6].x - seen[0].x, seen[7].x - seen[0].x) == (0, 200)
    assert [frame for frame, fighter in seen.items() if fighter.state == "recovery"] == list(held(8, 17))
    assert seen[1].stamina == 110 - 35


@pytest.mark.parametrize(("piece", "seconds"), [("knight", 4), ("bishop", 6), ("queen", 10)])
def test_a_cooldown_runs_from_the_press(piece, seconds):
    happenings = play(fight(piece, gap=800), 60 * seconds + 10, {mashed(1): "special"})
    assert frames(happenings, "begin") == [1, 60 * seconds + 1]
    assert {cause for _, cause in refusals(happenings)} == {"cooldown"}


def test_a_blink_through_a_foe_hits_once():
    duel = fight("knight")
    happenings = play(duel, 40, {1: "special"})
    assert (frames(happenings, "hit"), amounts(happenings)) == ([7], [approx_units(after_defense(12, 10))])
    assert duel.fighter("white").x > duel.fighter("black").x


@pytest.mark.parametrize(("gap", "side", "hits"), [(140, 1, [7]), (160, -1, [])])
def test_a_blink_into_a_body_ends_on_its_nearest_side(gap, side, hits):
    duel = fight("knight", gap=gap)
    start = duel.fighter("black").x
    assert frames(play(duel, 7, {1: "special"}), "hit") == hits
    assert [body.x for body in duel.frame().fighters] == [start + side * 50, start]


def test_a_blink_cannot_get_behind_a_foe_who_stands_at_the_wall():
    duel = fight("knight")
    happenings = play(duel, 330, {held(1, 300): "right", 301: "special"})
    assert (frames(happenings, "warp"), frames(happenings, "hit")) == ([307], [])
    assert [body.x for body in duel.frame().fighters] == [885, 935]


def test_a_blink_stops_at_the_wall():
    duel = fight("knight", gap=700)
    play(duel, 120, {ALWAYS: "right"})
    assert duel.fighter("white").x + 200 > 960
    play(duel, 127, {121: "special"})
    assert duel.fighter("white").x == 935


def test_a_blink_goes_through_a_blow():
    assert frames(play(fight("knight"), 30, {8: "special"}, {1: "attack"}), "hit", WHITE) == []


@pytest.mark.parametrize(
    ("frames_held", "fires", "cost", "damage", "speed"),
    [
        (1, 9, 10, 8, 700),
        (12, 13, 10, 8, 700),
        (13, 14, 10.625, 8.25, 692.7),
        (36, 37, 25, 14, 525),
        (60, 61, 40, 20, 350),
        (200, 61, 40, 20, 350),
    ],
)
def test_a_shot_grows_dearer_stronger_and_slower_from_a_fifth_of_a_second_to_one(
    frames_held, fires, cost, damage, speed
):
    duel, script = fight("bishop", gap=400), {held(1, frames_held): "attack"}
    assert frames(play(duel, fires, script), "fire") == [fires]
    assert duel.fighter("white").stamina == approx_units(120 - cost)
    start = duel.frame().shots[0].box.left
    play(duel, fires + 6, script)
    assert 10 * (duel.frame().shots[0].box.left - start) == pytest.approx(speed, abs=1)
    assert amounts(play(duel, 200, script)) == [approx_units(after_defense(damage, 10))]


def test_a_shot_costs_ten_on_the_press():
    assert track(fight("bishop"), 1, white={1: "attack"})[1].stamina == 110


def test_the_bishop_cannot_move_while_charging():
    seen = track(fight("bishop", gap=400), 60, white={ALWAYS: "attack left", 20: "jump"})
    assert {(fighter.x, fighter.y) for fighter in seen.values()} == {(seen[0].x, 0)}


def test_a_charge_fires_when_stamina_runs_out():
    happenings = play(fight("bishop", settings={"fighter.bishop.stamina": 25}), 60, {ALWAYS: "attack"})
    assert (frames(happenings, "exhaust"), frames(happenings, "fire")) == ([36], [37])
    assert amounts(happenings) == [approx_units(after_defense(14, 10))]


def test_a_dodge_cancels_a_charge_for_half_of_what_it_cost():
    duel, script = fight("bishop", gap=400), {ALWAYS: "attack", 37: "dodge"}
    play(duel, 37, script)
    assert (duel.fighter("white").move, duel.fighter("white").stamina) == ("dodge", 120 - 25 / 2 - 20)
    assert frames(play(duel, 120, script), "fire") == []


def test_a_cancel_that_cannot_pay_for_its_dodge_refunds_nothing():
    duel = fight("bishop", gap=400, settings={"fighter.bishop.stamina": 12})
    happenings = play(duel, 9, {ALWAYS: "attack", 5: "dodge"})
    assert (refusals(happenings), duel.fighter("white").stamina) == ([(5, "stamina")], 2)


def test_a_hit_loses_the_charge_and_all_that_it_cost():
    duel = fight("bishop")
    happenings = play(duel, 80, {ALWAYS: "attack"}, {26: "attack"})
    assert (frames(happenings, "hit"), frames(happenings, "fire"), duel.fighter("white").stamina) == ([36], [], 95)


def test_the_bishop_has_no_melee():
    assert not any(fighter.hitbox for fighter in track(fight("bishop"), 30, white={1: "attack"}).values())


def test_a_shot_that_misses_ends_at_the_wall():
    duel = fight("bishop", gap=200)
    happenings = play(duel, 100, {1: "attack"}, {8: "jump"})
    assert (frames(happenings, "fire"), frames(happenings, "hit"), duel.frame().shots) == ([9], [], ())


@pytest.mark.parametrize(("button", "way"), [("left", -1), ("right", 1), ("", 1), ("down", 1)])
def test_a_warp_from_the_floor_goes_up_at_45_degrees_at_once(button, way):
    seen = track(fight("bishop", gap=400), 1, white={1: f"special {button}"})
    assert (seen[1].x - seen[0].x, seen[1].y, seen[1].stamina) == (
        approx_units(way * SIDE),
        approx_units(SIDE),
        120 - 40,
    )


@pytest.mark.parametrize(("button", "way"), [("left", -1), ("right", 1)])
def test_a_warp_from_the_top_of_a_jump_may_go_down(button, way):
    seen = track(fight("bishop", gap=400), 21, white={1: "jump", 21: f"special down {button}"})
    assert (seen[21].x - seen[20].x, seen[20].y - seen[21].y) == (approx_units(way * SIDE), approx_units(SIDE))


@pytest.mark.parametrize(
    ("gap", "script", "settings"),
    [
        (800, {21: "special left"}, {}),
        (400, {19: "jump", 21: "special down"}, {}),
        (400, {1: "jump", 21: "special"}, {"duel.height": 400, "fighter.bishop.jump_height": 200}),
    ],
    ids=["wall", "floor", "ceiling"],
)
def test_a_warp_out_of_the_arena_is_refused_at_no_cost(gap, script, settings):
    duel = fight("bishop", gap=gap, settings=settings)
    assert refusals(play(duel, 21, script)) == [(21, "wall")]
    assert (duel.fighter("white").stamina, duel.fighter("white").cooldown) == (120, 0)


@pytest.mark.parametrize("script", [{1: "jump", 2: "special"}, {1: "jump", 21: "special down"}], ids=["up", "down"])
def test_a_warp_with_a_wind_up_stops_at_the_ceiling_and_the_floor(script):
    settings = {"duel.height": 400, "fighter.bishop.jump_height": 200, "move.diagonal-warp.startup": 18}
    duel = fight("bishop", gap=400, settings=settings)
    seen = track(duel, 60, white=script)
    assert seen[60].cooldown > 0
    assert all(0 <= fighter.y <= 400 - fighter.height for fighter in seen.values())
