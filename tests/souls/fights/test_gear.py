"""Weapons, levels, passives and flasks."""

import pytest

import rogueboard as rb
from rogueboard.scenarios.arena.loadout import Build
from tests.duels.helpers import PIECES, approx_units
from tests.souls.fights.helpers import (
    LONG,
    PLAYER,
    STILL,
    UNREAD,
    end_phase,
    events_of_kind,
    health,
    place_near,
    set_health,
    start_fight,
    strike,
    tap,
    until,
    wait,
)


def dealt(build, settings=None):
    return events_of_kind(strike(start_fight("watcher", build, settings=STILL | (settings or {}))), "hit")[0]


def taken(build):
    return events_of_kind(until(start_fight("watcher", build, settings=UNREAD), "hit"), "hit")[0].amount


def test_the_standard_weapon_is_the_piece_s_own():
    happenings = strike(start_fight("watcher", settings=STILL))
    assert [(found.frame, found.amount) for found in events_of_kind(happenings, "hit")] == [(11, 15)]
    assert not events_of_kind(happenings, "burn")


@pytest.mark.parametrize("piece", PIECES)
def test_the_heavy_weapon_deals_three_tenths_more_five_frames_later(piece):
    standard, heavy = dealt(Build(piece)), dealt(Build(piece, "heavy"))
    assert (heavy.amount, heavy.frame) == (approx_units(1.3 * standard.amount), standard.frame + 5)


@pytest.mark.parametrize("piece", ["pawn", "bishop"])
@pytest.mark.parametrize("interpreted", [False, True])
def test_the_hardest_blow_that_settings_allow_ends_a_phase(piece, interpreted):
    most = {f"fighter.{piece}.attack": 10_000, f"fighter.{piece}.ranged": 10_000, "weapon.heavy.power": 200}
    most |= {"souls.level_bonus": 100, "duel.attacker_bonus": 1000, "passive.keen-edge.power": 200}
    move = start_fight("watcher", settings=STILL).settings["fighter"][piece]["on_attack"]
    build = Build(piece, "heavy", {"attack": 200}, ("keen-edge",))
    duel = start_fight("watcher", build, settings=STILL | most | {f"move.{move}.power": 1000}, interpreted=interpreted)
    assert [hit.amount for hit in events_of_kind(strike(duel), "hit")] == [2_100_000]
    assert duel.frame().phase == 2


def test_the_flame_weapon_leaves_a_burn_that_goes_out():
    duel = start_fight("watcher", Build(weapon="flame"), settings=STILL)
    happenings = strike(duel)
    assert "burning" in duel.fighter("black").marks
    burns = events_of_kind(happenings + wait(duel, 300), "burn", fighter=1, other=PLAYER)
    assert health(duel) == approx_units(
        260 - events_of_kind(happenings, "hit")[0].amount - sum(burn.amount for burn in burns)
    )
    assert min(burn.amount for burn in burns) > 0
    assert "burning" not in duel.fighter("black").marks
    assert not events_of_kind(wait(duel, 120), "burn")


def test_a_burn_does_not_carry_over_to_the_next_phase():
    duel = start_fight("watcher", Build(weapon="flame"), settings=STILL)
    strike(duel)
    end_phase(duel)
    wait(duel, 200)
    assert health(duel) == 130


def test_the_player_s_burn_goes_out_with_the_mirror_that_lit_it():
    duel = start_fight("entity", Build(weapon="flame"), settings=STILL | {"souls.mirror": "swing"})
    place_near(duel)
    assert events_of_kind(until(duel, "burn", fighter=PLAYER), "burn")[0].amount > 0
    end_phase(duel)
    assert "burning" not in duel.fighter("white").marks
    assert not events_of_kind(wait(duel, 120), "burn")


@pytest.mark.parametrize("level", [1, 4])
def test_a_level_adds_a_twentieth_to_one_stat(level):
    def stats(**levels):
        build = Build(levels=levels)
        player = start_fight("watcher", build).fighter("white")
        return [player.health, dealt(build).amount, 1 / taken(build), player.stamina]

    plain = stats()
    for place, stat in enumerate(("health", "attack", "defense", "stamina")):
        gains = [new / old for new, old in zip(stats(**{stat: level}), plain, strict=True)]
        assert gains == pytest.approx([1 + 0.05 * level * (n == place) for n in range(4)], abs=0.006), stat


def test_attack_levels_strengthen_shots_too():
    assert dealt(Build("bishop", levels={"attack": 2})).amount == approx_units(1.1 * dealt(Build("bishop")).amount)


def _walked(build):
    duel = start_fight("watcher", build, settings=STILL)
    start = duel.fighter("white").x
    wait(duel, 30, {"right"})
    return duel.fighter("white").x - start


def _stamina_after_a_dodge(build):
    duel = start_fight("watcher", build, settings=STILL)
    tap(duel, {"dodge"}, 90)
    return duel.fighter("white").stamina


MEASURES = {
    "second-wind": _stamina_after_a_dodge,
    "deep-flasks": lambda build: start_fight("watcher", build).fighter("white").flasks,
    "thick-hide": lambda build: -taken(build),
    "keen-edge": lambda build: dealt(build).amount,
    "light-step": _walked,
}


@pytest.mark.parametrize("passive", MEASURES)
def test_a_passive_improves_its_own_thing_and_nothing_else(passive):
    gains = {name: measure(Build(passives=(passive,))) - measure(Build()) for name, measure in MEASURES.items()}
    assert gains.pop(passive) > 0
    assert set(gains.values()) == {0}


@pytest.mark.parametrize("piece", PIECES)
def test_a_flask_heals_35_percent_on_its_45th_frame(piece):
    duel = start_fight("watcher", Build(piece, levels={"health": 2}), settings=STILL)
    set_health(duel, PLAYER, 1)
    (heal,) = events_of_kind(tap(duel, {"item"}), "heal")
    assert (heal.frame, heal.amount) == (45, approx_units(0.35 * duel.fighter("white").max_health))
    assert health(duel, "white") == approx_units(1 + heal.amount)


def test_there_are_three_flasks_and_none_heals_beyond_full():
    duel = start_fight("watcher", settings=STILL | {"arena_boss.watcher.attack": 0})
    set_health(duel, PLAYER, 50)
    happenings = [found for _ in range(4) for found in tap(duel, {"item"}, 120)]
    assert len(events_of_kind(happenings, "begin", move="flask")) == 3
    assert [found.amount for found in events_of_kind(happenings, "heal")][:2] == [35, 15]
    assert [found.cause for found in events_of_kind(happenings, "refuse")] == ["flasks"]
    assert health(duel, "white") == 100


def test_a_blow_interrupts_a_flask():
    duel = start_fight("watcher", settings=LONG | UNREAD)
    wait(duel, events_of_kind(until(duel.copy(), "hit"), "hit")[0].frame - 10)
    happenings = tap(duel, {"item"})
    assert events_of_kind(happenings, "hit", fighter=PLAYER)
    assert (events_of_kind(happenings, "heal"), duel.fighter("white").flasks) == ([], 2)


def test_a_scenario_s_keys_make_the_build():
    build = {"souls.class": "rook", "souls.weapon": "heavy", "souls.levels.health": 2}
    player = rb.load("souls/judge", 1, build | {"souls.passives": ["deep-flasks"]}).fighter("white")
    assert (player.piece, player.max_health, player.flasks, "heavy" in player.marks) == ("rook", 198, 4, True)


def test_plain_duels_have_no_flasks():
    duel = rb.load("bloody/duel", seed=1)
    assert (duel.fighter("white").flasks, events_of_kind(tap(duel, {"item"}, 2), "begin", move="flask")) == (0, [])
