"""Bosses take up the remembered weapon, keep moves for classes, and hold a grudge."""

import pytest

import rogueboard as rb
from rogueboard.scenarios.arena.loadout import BossMemory, Build
from tests.duels.helpers import PIECES
from tests.souls.fights.helpers import (
    BOSSES,
    LONG,
    PLAYER,
    UNREAD,
    causes,
    counter_chances,
    events_of_kind,
    reach_phase,
    start_fight,
    start_long_fight,
    until,
    wait,
    words,
)

JABS = {f"arena_boss.{boss}.answers.pawn": {"move": "sweep", "chance": 100} for boss in BOSSES}


def first_blow(boss, memory):
    """The damage of the boss's first sweep, and all that happened until a second later."""
    duel = start_fight(boss, None, memory, LONG | UNREAD | JABS)
    happenings = reach_phase(duel, 2 if boss == "entity" else 1) + until(duel, "hit", move="sweep")
    return events_of_kind(happenings, "hit", move="sweep")[0].amount, happenings + wait(duel, 60)


@pytest.mark.parametrize("boss", BOSSES)
def test_every_boss_takes_up_the_most_used_weapon_and_says_so(boss):
    (plain, unarmed), (heavy, _), (_, flame) = (
        first_blow(boss, BossMemory(favourite_weapon=weapon)) for weapon in (None, "heavy", "flame")
    )
    assert heavy == pytest.approx(1.3 * plain, abs=0.02)
    assert (len(words(flame, "weapon")), "weapon" in causes(unarmed)) == (1, False)
    assert [bool(events_of_kind(found, "burn", fighter=PLAYER)) for found in (unarmed, flame)] == [False, True]


def test_a_boss_counters_the_weapon_that_it_knows_more_often():
    known, other = (
        counter_chances(start_fight("watcher", Build(weapon=weapon), BossMemory(favourite_weapon="standard")))["piece"]
        for weapon in ("standard", "flame")
    )
    assert known == other + 5


@pytest.mark.parametrize("piece", PIECES)
def test_some_boss_keeps_a_move_for_each_class(piece):
    tables = start_fight("watcher").settings["arena_boss"]
    boss = max(BOSSES, key=lambda key: tables[key]["answers"].get(piece, {"chance": 0})["chance"])
    move = tables[boss]["answers"][piece]["move"]
    other = next(other for other in PIECES if other != piece)
    for played in piece, other:
        duel = start_long_fight(boss, Build(played), settings=UNREAD)
        assert bool(events_of_kind(wait(duel, 1500), "adapt", cause="class", move=move)) == (played == piece)


@pytest.mark.parametrize(
    ("answers", "message"),
    [
        ({"rook": {"move": "dodge"}}, "answers.rook.move: dodge is a roll"),
        ({"rook": {"move": "sundr"}}, "there is no move called 'sundr'"),
        ({"castle": {"move": "sweep"}}, "answers.castle"),
    ],
)
def test_a_bad_answer_is_refused(answers, message):
    with pytest.raises(rb.ScenarioError, match=message):
        rb.load("souls/watcher", settings={"arena_boss.watcher.answers": answers})


@pytest.mark.parametrize(("offences", "bonus"), [(2, 1.1), (50, 1.25)])
def test_the_sister_punishes_the_offences_of_earlier_runs(offences, bonus):
    (plain, _), (harder, happenings) = (first_blow("ash-sister", BossMemory(offences=n)) for n in (0, offences))
    assert harder == pytest.approx(bonus * plain, abs=0.02)
    assert (len(words(happenings, "grudge")), "cruelty" in causes(happenings)) == (1, False)
    assert "grudge" not in causes(first_blow("watcher", BossMemory(offences=offences))[1])
