"""The Watcher in Code probes with pulses, then rushes at the habit that it has found."""

import pytest

from tests.souls.fights.helpers import (
    LONG,
    RESTING,
    UNREAD,
    boss_moves,
    causes,
    counter_chances,
    events_of_kind,
    make_memory,
    reach_phase,
    roll,
    start_fight,
    wait,
    words,
)

SIDES = {"dodge-left", "dodge-right"}


def test_it_pulses_from_afar_and_rushes_only_in_its_second_phase():
    duel = start_fight("watcher", settings=LONG | UNREAD)
    first = {found.move for found in boss_moves(wait(duel, 2500))}
    reach_phase(duel, 2)
    second = {found.move for found in boss_moves(wait(duel, 2500))}
    assert (duel.ring.moves["pulse"].kind, "pulse" in first, "rush" in first) == ("shot", True, False)
    assert "rush" in second


@pytest.mark.parametrize("way", ["left", "right"])
def test_the_dodges_of_its_first_phase_are_used_only_in_its_second(way):
    duel = start_fight("watcher", settings=LONG)
    assert not SIDES & causes(roll(duel, way, 20) + wait(duel, 1500))
    reach_phase(duel, 2)
    happenings = wait(duel, 2500)
    assert SIDES & causes(happenings) == {f"dodge-{way}"}
    assert way in words(happenings, f"dodge-{way}")[0].lower()


def test_it_refreshes_once_and_learns_nothing_after():
    duel = start_fight("watcher", settings=LONG)
    roll(duel, "left", 6)
    reach_phase(duel, 2)
    learnt = counter_chances(duel)
    happenings = roll(duel, "right", 25) + wait(duel, 4000)
    assert SIDES & causes(happenings) == {"dodge-left"}
    assert counter_chances(duel) == learnt


@pytest.mark.parametrize(("rolls", "way"), [(2, -1), (3, 0), (4, 1)])
def test_the_refresh_adds_this_fight_to_what_it_remembers(rolls, way):
    duel = start_fight("watcher", memory=make_memory(dodge_left=3), settings=RESTING)
    roll(duel, "right", rolls)
    assert counter_chances(duel)["way"] == -1
    reach_phase(duel, 2)
    assert counter_chances(duel)["way"] == way


def test_its_rushes_are_followed_by_snares():
    only_rushes = {"arena_boss.watcher.phases.2.moves": ["rush"], "souls.counters.passivity": "rush"}
    duel = start_fight("watcher", memory=make_memory(dodge_left=100), settings=LONG | only_rushes)
    reach_phase(duel, 2)
    assert events_of_kind(wait(duel, 1500), "adapt", cause="dodge-left")


@pytest.mark.parametrize("boss", ["ash-knight", "fractured", "judge", "ash-sister"])
def test_lesser_bosses_learn_no_dodge_during_the_fight(boss):
    duel = start_fight(boss, settings=RESTING)
    roll(duel, "left", 4)
    reach_phase(duel, 2)
    wait(duel, 120)
    assert counter_chances(duel)["dodge"] == 0
