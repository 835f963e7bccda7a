"""Block, parry and dodge. The pawn's sword, pressed on frame 1, is active on frames 11 to 13."""

import pytest

from rogueboard.systems.duel.components import PIXEL, Body
from tests.duels.helpers import (
    ALWAYS,
    BLACK,
    PIECES,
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
    track,
)

SWORD = after_defense(15, 10)
BONUS = {"duel.parry": "damage_bonus"}


def met(happenings):
    return [(found.kind, found.frame) for found in happenings if found.kind in ("hit", "block", "parry")]


@pytest.mark.parametrize(("piece", "defense"), list(zip(PIECES, (10, 5, 5, 25, 20, 15), strict=True)))
def test_a_block_takes_off_65_percent_after_defense_and_is_free(piece, defense):
    duel = fight(black=piece)
    assert met(play(duel, 20, {1: "attack"}, {ALWAYS: "block"})) == [("block", 11)]
    black = duel.fighter("black")
    assert black.max_health - black.health == approx_units(0.35 * after_defense(15, defense))
    assert black.stamina == black.max_stamina


def slides(room, attacker="pawn", defence="block", settings=None):
    """How far an attacker and its victim are moved by one attack, if the victim has so much room behind it."""
    duel = fight(attacker, gap=10, settings=settings)
    for fighter in WHITE, BLACK:
        Body(duel.world, fighter).x += (425 - room) * PIXEL
    before = duel.frame().fighters
    play(duel, 40, {1: "attack"}, {ALWAYS: defence})
    return [now.x - then.x for now, then in zip(duel.frame().fighters, before, strict=True)]


@pytest.mark.parametrize(("room", "moved"), [(0, [-20, 0]), (5, [-15, 5]), (20, [0, 20])])
def test_what_a_wall_stops_of_a_blockers_slide_pushes_the_attacker_back(room, moved):
    assert slides(room) == moved


def test_pushback_is_a_setting_and_needs_a_blocked_strike():
    assert slides(0, settings={"duel.pushback": 300}) == [-60, 0]
    assert slides(0, defence="") == slides(0, "bishop") == [0, 0]


def test_a_block_works_against_shots():
    happenings = play(fight("queen", gap=200), 60, {1: "shoot"}, {ALWAYS: "block"})
    assert amounts(happenings, "block") == [approx_units(0.35 * after_defense(12, 10))]


def test_a_block_does_nothing_from_behind():
    duel = fight(gap=10)
    assert met(play(duel, 40, {1: "right dodge", 22: "attack"}, {ALWAYS: "block"})) == [("hit", 32)]
    assert duel.fighter("white").x > duel.fighter("black").x


@pytest.mark.parametrize("pressed", [2, 9])
def test_nobody_blocks_or_parries_in_the_air(pressed):
    duel = fight(settings={"move.short-sword.top": 300})
    assert met(play(duel, 20, {1: "attack"}, {1: "jump", held(pressed, 20): "block"})) == [("hit", 11)]


def test_nobody_blocks_in_the_middle_of_a_move():
    assert met(play(fight(black="rook"), 12, {1: "attack"}, {1: "attack", held(8, 20): "block"})) == [("hit", 11)]


@pytest.mark.parametrize(("pressed", "result"), [(5, "block"), *((n, "parry") for n in held(6, 11)), (12, "hit")])
def test_the_first_six_frames_of_a_block_parry(pressed, result):
    assert met(play(fight(), 20, {1: "attack"}, {held(pressed, 20): "block"})) == [(result, 11)]


def test_a_parry_takes_no_damage_and_no_push():
    seen = track(fight(), 40, "black", {1: "attack"}, {held(9, 12): "block"})
    assert (seen[40].health, seen[40].x) == (100, seen[0].x)


def test_a_parry_stuns_for_twenty_frames_and_gives_twelve_of_advantage():
    happenings = play(fight(gap=60), 32, {1: "attack", mashed(20): "jump"}, {11: "block", mashed(12): "jump"})
    assert (frames(happenings, "jump", BLACK), frames(happenings, "jump", WHITE)) == ([11 + 8 + 1], [11 + 20 + 1])


@pytest.mark.parametrize(("piece", "result"), [("pawn", "hit"), ("knight", "hit"), ("king", "hit"), ("rook", "block")])
def test_only_the_rook_is_too_slow_to_punish_after_a_parry(piece, result):
    attacker, defender = {1: "attack", held(12, 60): "block"}, {11: "block", 20: "attack"}
    assert [kind for kind, _ in met(play(fight(black=piece), 60, attacker, defender))] == ["parry", result]


@pytest.mark.parametrize(("first", "result"), [(9, "parry"), (10, "block")])
def test_a_parry_needs_twenty_frames_to_arm_again(first, result):
    assert met(play(fight(), 35, {21: "attack"}, {first: "block", held(29, 35): "block"})) == [(result, 31)]


def test_mashing_block_parries_only_six_frames_in_twenty():
    seen = track(fight(), 200, white={mashed(1): "block"})
    assert sum("parrying" in fighter.marks for fighter in seen.values()) == 60


def test_a_parried_shot_is_destroyed_and_its_shooter_stunned():
    duel = fight("bishop", gap=300)
    (arrival,) = frames(play(duel.copy(), 60, {1: "attack"}), "hit")
    assert met(play(duel, arrival, {1: "attack"}, {arrival: "block"})) == [("parry", arrival)]
    assert (duel.frame().shots, duel.fighter("white").state, duel.fighter("white").busy) == ((), "stunned", 20)
    assert met(play(duel, 100)) == []


@pytest.mark.parametrize("variant", ["stun", "damage_bonus"])
def test_a_parry_and_a_hit_on_one_frame_come_out_the_same_for_either_side(variant):
    shoots, results = {1: "attack"}, []
    (arrival,) = frames(play(fight("bishop", gap=400), 60, shoots), "hit")
    for side, other in ("white", "black"), ("black", "white"):
        duel = fight("bishop", "bishop", gap=400, settings={"duel.parry": variant})
        happenings = play(duel, arrival, **{side: shoots | {arrival: "block"}, other: shoots})
        assert sorted(met(happenings)) == [("hit", arrival), ("parry", arrival)]
        results.append((duel.fighter(other).health, duel.fighter(other).state, duel.fighter(side).marks))
    assert results[0] == results[1]


def test_the_bonus_variant_does_not_stun():
    happenings = play(fight(settings=BONUS), 35, {1: "attack", mashed(12): "jump"}, {11: "block"})
    assert (frames(happenings, "parry"), frames(happenings, "jump")) == ([11], [28])


@pytest.mark.parametrize(("lands", "share"), [(30, 1.2), (11 + 30, 1.2), (11 + 31, 1)])
def test_the_bonus_variant_adds_a_fifth_to_a_hit_within_half_a_second(lands, share):
    happenings = play(fight(settings=BONUS), 60, {1: "attack"}, {11: "block", lands - 10: "attack"})
    assert (frames(happenings, "hit"), amounts(happenings)) == ([lands], [approx_units(share * SWORD)])


def test_the_bonus_is_spent_on_one_hit():
    happenings = play(fight(black="queen", settings=BONUS), 41, {1: "attack"}, {11: "block", (20, 31): "attack"})
    assert frames(happenings, "hit") == [28, 39]
    assert amounts(happenings) == [approx_units(1.2 * after_defense(18, 10)), approx_units(after_defense(9, 10))]


def test_the_stun_variant_gives_no_bonus():
    assert amounts(play(fight(), 60, {1: "attack"}, {11: "block", 20: "attack"})) == [approx_units(SWORD)]


@pytest.mark.parametrize("piece", PIECES)
@pytest.mark.parametrize(("button", "way"), [("left", -1), ("right", 1)])
def test_everyone_can_roll_either_way(piece, button, way):
    seen = track(fight(piece, gap=400), 21, white={1: f"{button} dodge"})
    assert (seen[1].max_stamina - seen[1].stamina, seen[21].x - seen[0].x) == (20, way * 130)
    assert [frame for frame, fighter in seen.items() if fighter.move == "dodge"] == list(held(1, 20))
    assert marked(seen, "invulnerable") == list(held(2, 11))


@pytest.mark.parametrize(("age", "hit"), [(1, True), (2, False), (11, False), (12, True)])
def test_a_roll_is_safe_from_its_second_frame_to_its_eleventh(age, hit):
    duel = fight(settings={"move.short-sword.active": 1, "move.short-sword.reach": 400})
    assert met(play(duel, 40, {11: "attack"}, {22 - age: "dodge"})) == [("hit", 21)] * hit


def test_a_roll_passes_through_a_body_and_leaves_it_where_it_was():
    duel = fight(gap=10)
    before = duel.frame().fighters
    play(duel, 21, {1: "right dodge"})
    assert [(body.x, body.facing) for body in duel.frame().fighters] == [(before[0].x + 130, -1), (before[1].x, 1)]


def test_nobody_rolls_in_the_air():
    assert frames(play(fight(), 30, {1: "jump", 10: "dodge"}), "begin") == []


@pytest.mark.parametrize(("pressed", "word"), [(3, [("early", 3)]), (8, []), (13, [("late", 2)])])
def test_training_says_by_how_much_a_parry_was_missed(pressed, word):
    happenings = play(fight(settings={"duel.training": True}), 20, {1: "attack"}, {held(pressed, 20): "block"})
    assert [(found.cause, found.amount) for found in happenings if found.kind == "mistime"] == word
