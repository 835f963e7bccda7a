"""The Ash-Soaked Knight is weak to flame, and punishes the unlevelled."""

import pytest

from rogueboard.scenarios.arena.loadout import Build
from tests.duels.helpers import after_defense, approx_units
from tests.souls.fights.helpers import (
    BOSSES,
    LEVELLED,
    LONG,
    PLAYER,
    STILL,
    UNREAD,
    boss_moves,
    causes,
    events_of_kind,
    reach_phase,
    start_fight,
    start_long_fight,
    strike,
    until,
    wait,
    words,
)


def damage(boss, build, kind="hit"):
    return events_of_kind(strike(start_fight(boss, build, settings=STILL)), kind)[0].amount


@pytest.mark.parametrize("kind", ["hit", "burn"])
def test_a_flame_weapon_deals_him_half_as_much_again(kind):
    flame = Build(weapon="flame")
    assert damage("ash-knight", flame, kind) == approx_units(1.5 * damage("watcher", flame, kind))


@pytest.mark.parametrize("weapon", ["standard", "flame"])
def test_the_bishop_s_shots_count_as_flame_once(weapon):
    bishop = Build("bishop", weapon)
    assert damage("ash-knight", bishop) == approx_units(1.5 * damage("watcher", bishop))


@pytest.mark.parametrize("weapon", ["standard", "heavy"])
def test_other_weapons_deal_him_what_they_deal_anyone(weapon):
    assert damage("ash-knight", Build(weapon=weapon)) == damage("watcher", Build(weapon=weapon))


@pytest.mark.parametrize("boss", ["watcher", "fractured", "judge", "ash-sister"])
def test_no_other_boss_is_weak_to_flame(boss):
    assert damage(boss, Build("bishop")) == 8


@pytest.mark.parametrize("stat", [None, "health", "attack", "stamina"])
def test_he_deals_a_quarter_more_to_a_player_with_no_levels(stat):
    duel = start_fight(
        "ash-knight", Build(levels={stat: 1} if stat else {}), settings={"arena_boss.ash-knight.attack": 20}
    )
    happenings = until(duel, "hit")
    (hit,) = events_of_kind(happenings, "hit")
    blow = 20 * duel.settings["move"][hit.move].get("power", 100) / 100
    assert hit.amount == approx_units(after_defense(blow * (1 if stat else 1.25), 10))
    assert ("unlevelled" in causes(happenings), len(words(happenings, "unlevelled"))) == (not stat, not stat)


def test_a_level_of_defense_spares_the_player_too():
    assert "unlevelled" not in causes(start_fight("ash-knight", Build(levels={"defense": 1})).tick())


@pytest.mark.parametrize("boss", BOSSES[1:])
def test_no_other_boss_minds_the_unlevelled(boss):
    hits = [
        events_of_kind(until(start_long_fight(boss, build), "hit", fighter=PLAYER), "hit")[0]
        for build in (Build(), LEVELLED)
    ]
    assert hits[0].amount == hits[1].amount


def test_his_second_phase_is_faster():
    duel = start_fight("ash-knight", settings=LONG | UNREAD)
    first = boss_moves(wait(duel, 3000))
    reach_phase(duel, 2)
    second = boss_moves(wait(duel, 3000))
    windups = [sum(duel.ring.moves[found.move].startup for found in moves) / len(moves) for moves in (first, second)]
    assert len(second) > len(first)
    assert windups[1] < windups[0]
