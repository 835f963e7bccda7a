"""Stonewall, flight, the Queen's shot and Decree, and the King's Sword and Shield."""

import pytest

import rogueboard as rb
from tests.duels.helpers import (
    ALWAYS,
    BLACK,
    BOTH_HUMAN,
    WHITE,
    after_defense,
    amounts,
    approx_units,
    fight,
    frames,
    held,
    mashed,
    play,
    refusals,
    track,
)

WALL = {ALWAYS: "special"}


def in_state(seen, state):
    return [frame for frame, fighter in seen.items() if fighter.state == state]


def test_stonewall_starts_in_eight_frames_drains_twenty_a_second_and_ends_in_sixteen():
    seen = track(fight("rook"), 90, white={held(1, 68): "special"})
    assert [in_state(seen, state) for state in ("windup", "active", "recovery")] == [
        list(held(1, 8)),
        list(held(9, 68)),
        list(held(69, 84)),
    ]
    assert (seen[8].stamina, seen[68].stamina, seen[84].stamina) == (90, 70, 70)


@pytest.mark.parametrize(("stamina", "length"), [(90, 270), (500, 270), (20, 60)])
def test_stonewall_lasts_four_and_a_half_seconds_or_until_stamina_is_gone(stamina, length):
    seen = track(fight("rook", settings={"fighter.rook.stamina": stamina}), 300, white=WALL)
    assert len(in_state(seen, "active")) == length


def test_in_stonewall_the_rook_cannot_walk_jump_attack_or_be_pushed():
    script = WALL | {held(9, 120): "left", mashed(9): "attack jump dodge"}
    seen = track(fight("rook", gap=60), 120, white=script, black={ALWAYS: "left"})
    assert {(seen[frame].x, seen[frame].y, seen[frame].move) for frame in held(1, 120)} == {(seen[0].x, 0, "stonewall")}


def test_stonewall_takes_full_damage_and_half_the_push_without_flinching():
    seen = track(fight("rook"), 40, white=WALL | {held(9, 40): "block"}, black={1: "attack"})
    assert (seen[40].health, seen[0].x - seen[40].x) == (180 - 12, 20)
    assert in_state(seen, "active") == list(held(9, 40))


def test_stonewall_can_be_given_a_reduction():
    duel = fight("rook", settings={"move.stonewall.shelter": 75})
    assert amounts(play(duel, 20, WALL, {1: "attack"})) == [3]


@pytest.mark.parametrize(("pressed", "reflected"), [(3, [2.25]), (4, [])])
def test_stonewall_reflects_15_percent_of_a_blow_before_defense_once_it_is_up(pressed, reflected):
    duel = fight("rook")
    assert amounts(play(duel, 20, {held(pressed, 20): "special"}, {1: "attack"}), "reflect") == reflected
    assert duel.fighter("black").health == 100 - sum(reflected)


def test_stonewall_reflects_no_shot():
    happenings = play(fight("rook", "queen", gap=200), 60, WALL, {1: "shoot"})
    assert (amounts(happenings), amounts(happenings, "reflect")) == ([approx_units(after_defense(12, 25))], [])


def test_a_reflection_can_kill():
    duel = fight("rook", settings={"fighter.pawn.health": 2})
    assert frames(play(duel, 20, WALL, {1: "attack"}), "knockout", BLACK) == [11]
    assert duel.outcome.winner == "white"


def test_the_queens_shot_does_twelve_and_cannot_be_charged():
    duel = fight("queen", gap=200)
    happenings = play(duel, 40, {ALWAYS: "shoot"})
    assert (frames(happenings, "fire"), amounts(happenings)) == ([11], [approx_units(after_defense(12, 10))])
    assert duel.fighter("white").stamina == 100


def shipped(piece, apart=60, more=None):
    settings = BOTH_HUMAN | {"duel.white": piece, "duel.apart": apart, "duel.black": "rook"} | (more or {})
    return rb.load("bloody/duel", settings=settings | {"fighter.rook.health": 10_000, "fighter.rook.defense": 0})


def test_the_queen_deals_more_in_ten_seconds_than_the_pawn():
    target = {f"move.{move}.knockback": 0 for move in ("short-sword", "rapier", "second-cut", "third-cut")}
    duels = (shipped(piece, more=target | {"duel.protection": 0}) for piece in ("queen", "pawn"))
    queen, pawn = (sum(amounts(play(duel, 600, {mashed(1): "attack"}))) for duel in duels)
    assert pawn == 345 and queen > 1.2 * pawn


def test_once_her_first_cut_lands_from_close_by_the_others_cannot_be_blocked():
    happenings = play(shipped("queen"), 50, {mashed(1, 30): "attack"}, {held(13, 50): "block"})
    assert [found.move for found in happenings if found.kind == "hit"] == ["rapier", "second-cut", "third-cut"]


def test_her_shot_crosses_the_arena_sooner_than_the_bishops():
    queen, bishop = (frames(play(shipped(piece, 800), 120, {1: "shoot"}), "hit") for piece in ("queen", "bishop"))
    assert queen[0] < bishop[0]


def test_flight_drains_25_a_second_for_at_most_two_and_a_half():
    seen = track(fight("queen"), 170, white={ALWAYS: "up"})
    assert [frame for frame, fighter in seen.items() if fighter.move == "flight"] == list(held(1, 150))
    assert (seen[60].stamina, seen[170].stamina) == (110 - 25, 110 - 62.5)
    assert seen[170].y < seen[150].y


def test_flight_ends_with_the_stamina():
    seen = track(fight("queen", settings={"fighter.queen.stamina": 25}), 70, white={ALWAYS: "up"})
    assert [frame for frame, fighter in seen.items() if fighter.move == "flight"] == list(held(1, 60))


def test_holding_jump_hovers_from_the_top_of_the_jump():
    seen = track(fight("queen"), 100, white={ALWAYS: "jump"})
    assert (seen[100].move, seen[100].y) == ("flight", max(fighter.y for fighter in seen.values()))


def test_the_queen_must_land_before_she_flies_again():
    happenings = play(fight("queen"), 100, {held(1, 40): "up", held(43, 100): "up"})
    (landed,) = frames(happenings, "land")
    assert frames(happenings, "begin") == [1, landed + 1]


@pytest.mark.parametrize("button", ["attack", "shoot", "special"])
def test_the_queen_cannot_attack_while_flying(button):
    assert frames(play(fight("queen"), 100, {ALWAYS: "up", mashed(2): button}), "begin") == [1]


def test_a_jump_attack_reaches_the_top_of_a_flight_and_cannot_be_blocked_there():
    duel = fight("queen")
    happenings = play(duel, 85, {ALWAYS: "up", held(78, 85): "block"}, {61: "jump", 70: "attack"})
    assert frames(happenings, "hit", WHITE) == [80]
    assert duel.fighter("white").move is None


def test_flight_stays_under_the_arenas_ceiling():
    seen = track(fight("queen", settings={"move.flight.top": 2000}), 150, white={ALWAYS: "up"})
    assert max(fighter.y for fighter in seen.values()) == 480 - 90


def test_royal_decree_is_five_hits_that_come_to_three_times_attack():
    duel = fight("queen")
    happenings = play(duel.copy(), 75, {1: "special", mashed(60): "jump"})
    assert (frames(happenings, "hit"), frames(happenings, "jump")) == ([15, 20, 25, 30, 35], [14 + 25 + 30 + 1])
    assert amounts(happenings) == [approx_units(after_defense(54 / 5, 10))] * 5
    assert track(duel, 1, white={1: "special"})[1].stamina == 110 - 50


def test_royal_decree_can_be_blocked():
    happenings = play(fight("queen"), 70, {1: "special"}, {ALWAYS: "block"})
    assert (amounts(happenings, "block"), amounts(happenings)) == (
        [approx_units(0.35 * after_defense(10.8, 10))] * 5,
        [],
    )


@pytest.mark.parametrize("variant", ["stun", "damage_bonus"])
def test_a_parry_ends_royal_decree(variant):
    duel = fight("queen", settings={"duel.parry": variant})
    assert frames(play(duel, 70, {1: "special"}, {15: "block"}), "parry") == [15]
    assert duel.fighter("black").health == 100


def test_the_kings_sword_goes_through_a_block():
    assert amounts(play(fight("king"), 20, {1: "attack"}, {ALWAYS: "block"})) == [approx_units(after_defense(15, 10))]


@pytest.mark.parametrize(("button", "result"), [("block", "parry"), ("dodge", "evade")])
def test_the_kings_sword_can_be_parried_and_dodged(button, result):
    duel = fight("king")
    assert frames(play(duel, 30, {1: "attack"}, {10: button}), result) == [12]
    assert duel.fighter("black").health == 100


def test_a_full_bar_is_three_swings_and_the_fourth_waits_for_all_eighteen():
    duel, script = fight("king", gap=400), {mashed(1): "attack"}
    assert frames(play(duel, 100, script), "begin") == [1, 29, 57]
    assert duel.fighter("white").stamina == 6
    assert frames(play(duel, 170, script), "begin") == [57 + 48 + 60 + 1]


def test_the_king_has_no_overdraft_for_his_sword():
    duel = fight("king", settings={"fighter.king.stamina": 17})
    assert refusals(play(duel, 5, {1: "attack"})) == [(1, "stamina")]


@pytest.mark.parametrize("variant", ["stun", "damage_bonus"])
@pytest.mark.parametrize("foe", ["pawn", "bishop"])
def test_the_kings_parry_gives_back_25_stamina_and_10_health(foe, variant):
    rooted = {f"move.{move}.knockback": 0 for move in ("short-sword", "sacred-flame")}
    rooted |= {"move.dodge.travel": 0, "fighter.king.regen": 0, "duel.parry": variant}
    duel = fight("king", foe, settings=rooted)
    play(duel, 200, {(1, 21): "dodge"}, {(50, 120): "attack"})
    hurt = duel.fighter("white")
    (arrival,) = frames(play(duel.copy(), 240, black={201: "attack"}), "hit")
    play(duel, arrival, {arrival: "block"}, {201: "attack"})
    assert (duel.fighter("white").stamina, duel.fighter("white").health) == (20 + 25, approx_units(hurt.health + 10))


@pytest.mark.parametrize(("piece", "stamina"), [("king", 60), ("pawn", 80)])
def test_a_parry_never_overfills_the_king_and_gives_others_nothing(piece, stamina):
    duel = fight(piece, settings={"move.dodge.travel": 0})
    assert frames(play(duel, 31, {1: "dodge", 31: "block"}, {21: "attack"}), "parry") == [31]
    assert (duel.fighter("white").stamina, duel.fighter("white").health) == (stamina, 100)
