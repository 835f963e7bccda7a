"""The Fractured One splits with each phase, and drinks from the player's flask."""

import pytest

from rogueboard.scenarios.arena.loadout import Build
from tests.duels.helpers import approx_units
from tests.souls.fights.helpers import (
    LONG,
    PLAYER,
    STILL,
    UNREAD,
    bodies,
    causes,
    each_phase,
    events_of_kind,
    health,
    make_memory,
    parry,
    reach_phase,
    set_health,
    start_fight,
    tap,
    wait,
    words,
)

FAR = STILL | {"souls.counters.items": "guard"}


def test_it_splits_into_two_and_then_four_who_share_100_health():
    duel = start_fight("fractured", settings=STILL)
    for phase, shares in enumerate([[100], [50] * 2, [25] * 4], 1):
        reach_phase(duel, phase)
        assert [body.health for body in bodies(duel)] == shares


def test_each_split_is_smaller_and_faster():
    duel, sizes, speeds = start_fight("fractured", settings=STILL), [], []
    for phase, table in enumerate(duel.settings["arena_boss"]["fractured"]["phases"], 1):
        reach_phase(duel, phase)
        sizes.append((bodies(duel)[0].width, bodies(duel)[0].height))
        speeds.append(table["speed"])
    assert all(large > middling > tiny for large, middling, tiny in zip(*sizes, strict=True))
    assert speeds[0] < speeds[1] < speeds[2]


@pytest.mark.parametrize("first", [1, 2])
def test_the_next_phase_waits_until_all_are_dead(first):
    duel = start_fight("fractured", settings=STILL)
    reach_phase(duel, 2)
    set_health(duel, first, -30)
    assert [found.fighter for found in events_of_kind(wait(duel, 100), "knockout")] == [first]
    assert (duel.frame().phase, health(duel)) == (2, 150)
    set_health(duel, 3 - first, 0)
    duel.tick()
    assert (duel.frame().phase, len(bodies(duel)), health(duel)) == (3, 4, 100)


def test_the_fight_is_won_only_when_all_four_are_dead():
    duel = start_fight("fractured", settings=STILL)
    reach_phase(duel, 3)
    for body in 1, 4, 2, 3:
        assert not duel.outcome
        set_health(duel, body, 0)
        duel.tick()
    assert duel.outcome.winner == "white"


@pytest.mark.slow
@pytest.mark.parametrize(("piece", "player"), [("pawn", "stand"), ("rook", "masher"), ("bishop", "only-attack")])
def test_at_most_two_attack_at_once_and_counters_count(piece, player):
    memory = make_memory(deaths=5, class_uses=50, attacks=5000, items=90)
    duel = start_fight("fractured", Build(piece), memory, LONG | each_phase("rest", [0, 40]), player=player)
    reach_phase(duel, 3)
    counts, attackers = set(), set()
    for _ in range(1500):
        duel.tick()
        busy = {body.id for body in bodies(duel) if body.move}
        counts.add(len(busy))
        attackers |= busy
    assert (max(counts), len(attackers) > 2) == (2, True)


def wounded(boss="fractured", phase=1):
    duel = start_fight(boss, settings=FAR)
    reach_phase(duel, phase)
    for body in bodies(duel):
        set_health(duel, body.id, 1)
    return duel


def gain_from_a_flask(duel, own_health=1):
    before = health(duel)
    set_health(duel, PLAYER, own_health)
    happenings = tap(duel, {"item"})
    assert ("healing" in causes(happenings)) == (health(duel) > before)
    return health(duel) - before


@pytest.mark.parametrize("phase", [1, 2, 3])
def test_each_heal_after_the_first_heals_it_by_half_as_much(phase):
    duel = wounded(phase=phase)
    assert gain_from_a_flask(duel) == 0
    assert gain_from_a_flask(duel) == approx_units(17.5)
    assert gain_from_a_flask(duel, own_health=88) == approx_units(6)
    assert [body.health for body in bodies(duel)] == [approx_units(1 + 23.5 / 2 ** (phase - 1))] * 2 ** (phase - 1)


def test_it_says_what_it_is_doing():
    duel = wounded()
    gain_from_a_flask(duel)
    assert len(words(tap(duel, {"item"}), "healing")) == 1


def test_the_first_heal_is_the_fight_s_and_not_each_phase_s():
    duel = wounded()
    gain_from_a_flask(duel)
    reach_phase(duel, 2)
    set_health(duel, 1, 1)
    set_health(duel, 2, 1)
    assert gain_from_a_flask(duel) == approx_units(17.5)


def test_shared_healing_neither_raises_the_dead_nor_undoes_a_phase():
    duel = wounded(phase=2)
    gain_from_a_flask(duel)
    set_health(duel, 1, 0)
    set_health(duel, 2, 45)
    gain_from_a_flask(duel)
    assert [(body.id, body.health) for body in bodies(duel)] == [(2, 50)]


def test_what_an_unhurt_body_cannot_take_goes_to_the_hurt():
    duel = wounded(phase=3)
    gain_from_a_flask(duel)
    for body in 1, 2, 4:
        set_health(duel, body, 25)
    assert gain_from_a_flask(duel) == approx_units(17.5)


@pytest.mark.slow
def test_a_king_s_parry_counts_as_a_third_of_a_flask():
    duel = start_fight("fractured", Build("king"), settings=UNREAD | {"arena_boss.fractured.attack": 0})
    set_health(duel, 1, 1)
    set_health(duel, PLAYER, 1)
    gains = [[found.amount for found in events_of_kind(parry(duel), "heal", fighter=1)] for _ in range(5)]
    assert gains == [[], [], [], [5], [5]]


@pytest.mark.parametrize("boss", ["ash-knight", "watcher", "judge", "entity", "ash-sister"])
def test_no_other_boss_shares_the_cup(boss):
    duel = wounded(boss)
    assert [gain_from_a_flask(duel) for _ in range(2)] == [0, 0]
