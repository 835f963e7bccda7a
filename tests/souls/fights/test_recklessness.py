"""A boss grows wary of a player who ignores its blows, and parries everything until they answer one."""

import pytest

from rogueboard.scenarios.arena.loadout import Build
from tests.souls.fights.helpers import (
    BOSSES,
    LONG,
    PLAYER,
    STILL,
    UNREAD,
    bodies,
    events_of_kind,
    place_near,
    reach_phase,
    start_fight,
    start_long_fight,
    tap,
    until,
    wait,
    words,
)

CLEAVING = UNREAD | {"arena_boss.ash-knight.phases.1.moves": ["cleave"]}
CLEAVING |= {"arena_boss.ash-knight.answers.pawn.chance": 0, "arena_boss.ash-knight.phases.1.rest": [60, 60]}
RESTED = {"fighter.pawn.regen": 1000, "duel.rest": 0}


def is_wary(duel):
    return "wary" in bodies(duel)[0].marks


def dodge_at_nothing(duel, times):
    return [h for gap in (25, 47, 33, 60, 28, 41)[:times] for h in tap(duel, {"dodge"}, gap)]


def attack(duel):
    place_near(duel)
    return tap(duel, {"attack"}, 16)


def take_blows(duel, times):
    for _ in range(times):
        until(duel, "hit", move="cleave")


@pytest.mark.parametrize("boss", [boss for boss in BOSSES if boss != "entity"])
def test_the_fourth_dodge_at_nothing_makes_a_boss_wary_and_it_says_so(boss):
    duel = start_long_fight(boss, settings=STILL | RESTED)
    dodge_at_nothing(duel, 3)
    assert events_of_kind(attack(duel), "hit", fighter=1)
    wait(duel, 20)
    assert len(words(dodge_at_nothing(duel, 1), "recklessness")) == 1
    assert events_of_kind(attack(duel), "parry", fighter=1)


def test_so_does_the_fourth_blow_that_is_taken_and_waiting_does_not_end_it():
    duel = start_long_fight("ash-knight", settings=CLEAVING)
    take_blows(duel, 3)
    assert not is_wary(duel)
    take_blows(duel, 1)
    wait(duel, 13)
    assert is_wary(duel)
    assert events_of_kind(attack(duel), "parry", fighter=1)  # Even while it recovers


def test_an_attack_into_a_windup_is_a_lapse_besides_the_blow():
    duel = start_long_fight("ash-knight", settings=CLEAVING)
    for _ in range(2):
        assert not is_wary(duel)
        until(duel, "begin", move="cleave")
        wait(duel, 18)
        assert events_of_kind(tap(duel, {"attack"}, 26), "hit", fighter=PLAYER)
    assert is_wary(duel)


def test_a_block_that_is_held_makes_it_wary_too():
    duel = start_long_fight("ash-knight", settings=CLEAVING | {"souls.counters.passivity": ""})
    assert not events_of_kind(wait(duel, 900, {"block"}), "hit", fighter=PLAYER)
    assert is_wary(duel)


@pytest.mark.parametrize(("gaps", "wary"), [((22, 47, 33, 60, 28), True), ((95, 130, 110, 160, 100), False)])
def test_block_is_a_lapse_when_it_is_mashed_at_nothing_but_not_when_it_is_raised_now_and_then(gaps, wary):
    duel = start_long_fight("ash-knight", settings=STILL)
    for gap in gaps:
        assert not is_wary(duel)
        tap(duel, {"block"}, gap)
    assert is_wary(duel) == wary


def test_a_second_press_of_block_at_a_blow_is_no_lapse():
    duel = start_long_fight("ash-knight", settings=CLEAVING | {"souls.lapses": 1})
    until(duel, "begin", move="cleave")
    tap(duel, {"block"}, duel.ring.moves["cleave"].startup - 4)
    happenings = tap(duel, {"block"}, 10)
    assert events_of_kind(happenings, "parry", fighter=PLAYER)
    assert not words(happenings, "recklessness")


@pytest.mark.parametrize(("button", "kind"), [("dodge", "evade"), ("block", "parry")])
def test_one_dodge_through_a_blow_or_one_parry_ends_it_however_many_lapses_there_were(button, kind):
    duel = start_long_fight("ash-knight", settings=CLEAVING | {"souls.counters.passivity": ""})
    take_blows(duel, 9)
    until(duel, "begin", move="cleave")
    wait(duel, duel.ring.moves["cleave"].startup - 4)
    assert is_wary(duel)
    assert events_of_kind(tap(duel, {button}, 21), kind, fighter=PLAYER)
    assert not is_wary(duel)
    assert events_of_kind(attack(duel), "hit", fighter=1)


def test_a_copy_counts_no_lapses():
    duel = start_fight("judge", settings=LONG | STILL | RESTED)
    reach_phase(duel, 2)
    dodge_at_nothing(duel, 6)
    assert not is_wary(duel)


@pytest.mark.parametrize(("wits", "attacks"), [(100, False), (0, True)])
def test_a_bot_with_its_wits_stops_attacking_a_wary_boss(wits, attacks):
    blind = {"duelist.x": {"alert": 0, "greed": 100, "idle": 0, "wits": wits}}
    duel = start_fight("ash-knight", Build(), settings=LONG | CLEAVING | blind, player="x")
    until(duel, "adapt", cause="recklessness")
    wait(duel, 60)
    assert bool(events_of_kind(wait(duel, 600), "begin", fighter=PLAYER)) == attacks


def test_the_setting_damage_scales_a_bosss_blows():
    def damage(percent):
        duel = start_long_fight("ash-knight", settings=CLEAVING | {"souls.damage": percent})
        return events_of_kind(until(duel, "hit", move="cleave"), "hit", fighter=PLAYER)[0].amount

    assert damage(40) == pytest.approx(0.4 * damage(100), abs=0.01)


def test_a_stance_reflects_less_of_a_boss_that_hits_softly():
    def reflected(percent):
        settings = CLEAVING | {"souls.damage": percent, "arena_boss.ash-knight.answers.rook.chance": 0}
        duel = start_fight("ash-knight", Build("rook"), settings=settings)
        until(duel, "begin", move="cleave")
        return events_of_kind(wait(duel, 45, {"special"}), "reflect")[0].amount

    assert reflected(40) == pytest.approx(0.4 * reflected(100), abs=0.01)


def test_a_kings_parry_heals_less_against_a_boss_that_hits_softly():
    duel = start_fight("ash-knight", Build("king"), settings=CLEAVING | {"souls.damage": 40})
    take_blows(duel, 1)
    until(duel, "begin", move="cleave")
    wait(duel, duel.ring.moves["cleave"].startup - 4)
    assert events_of_kind(tap(duel, {"block"}, 10), "heal")[0].amount == 4
