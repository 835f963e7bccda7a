"""A boss reads a rhythm, says so and punishes it, and leaves a player who watches it alone."""

import itertools
import random

import pytest

from rogueboard.scenarios.arena.loadout import Build
from tests.souls.fights.helpers import (
    BOSSES,
    LONG,
    PLAYER,
    STILL,
    UNREAD,
    bodies,
    causes,
    events_of_kind,
    place_near,
    reach_phase,
    start_fight,
    start_long_fight,
    tap,
    wait,
    words,
)


def beat(duel, gaps, button="attack"):
    """Press the button once for each gap, from next to the boss."""
    happenings = []
    for gap in gaps:
        place_near(duel)
        happenings += tap(duel, {button}, gap)
    return happenings


def is_read(happenings):
    return "rhythm" in causes(happenings)


@pytest.mark.parametrize("boss", BOSSES)
def test_every_boss_reads_a_rhythm_says_so_and_then_parries_each_attack(boss):
    duel = start_long_fight(boss, settings=UNREAD | {"souls.lapses": 0})
    assert not is_read(beat(duel, [90] * 4))
    assert len(words(beat(duel, [90] * 3), "rhythm")) == 1
    happenings = beat(duel, [90] * 4)
    assert not events_of_kind(happenings, "hit", fighter=1)
    assert events_of_kind(happenings, "hit", fighter=PLAYER, move="reprisal")


def test_a_copy_reads_a_rhythm_too():
    duel = start_fight("judge", settings=LONG | STILL)
    reach_phase(duel, 2)
    assert events_of_kind(beat(duel, [80] * 8), "hit", fighter=PLAYER, move="reprisal")


@pytest.mark.parametrize("button", ["jump", "dodge", "block", "shoot", "special", "item"])
def test_any_button_makes_a_rhythm(button):
    assert is_read(beat(start_long_fight("watcher", Build("queen"), settings=STILL), [50] * 10, button))


@pytest.mark.parametrize(
    "gaps",
    [
        [2] * 200,
        [40, 75] * 5,
        [300] * 5,
        ([56] * 3 + [41] * 3) * 3,
        [31, 77, 45, 120, 60, 38, 95, 52, 140, 29, 83, 66] * 2,
        [56 + 2 * n for n in range(9)],
        [56 + random.Random(n).randint(-3, 3) for n in range(12)],
    ],
    ids=["mashing", "alternating", "slow", "two loops", "long", "drifting", "jitter"],
)
def test_a_rhythm_need_not_be_short_or_exact(gaps):
    assert is_read(beat(start_long_fight("watcher", settings=STILL), gaps))


def test_stray_presses_of_other_buttons_hide_nothing():
    duel, chance = start_long_fight("watcher", settings=STILL), random.Random(1)
    strays = ({button for button in ("shoot", "special", "left") if chance.random() < 0.1} for _ in itertools.count())
    assert is_read(
        [h for frame in range(500) for h in duel.tick(next(strays) | ({"attack"} if frame % 50 == 0 else set()))]
    )


def test_uneven_attacks_are_no_rhythm_and_one_off_the_beat_lands():
    duel = start_long_fight("watcher", settings=STILL | {"arena_boss.watcher.phases.1.moves": ["pulse"]})
    assert not is_read(beat(duel, [45, 70, 33, 90, 55, 110, 40]))
    assert is_read(beat(duel, [100] * 6))
    wait(duel, 45)
    assert events_of_kind(beat(duel, [40]), "hit", fighter=1)


def test_a_blow_is_timed_to_land_between_the_dodges_of_a_rhythm():
    duel = start_long_fight("ash-knight", settings=UNREAD | {"fighter.pawn.regen": 1000, "duel.rest": 0})
    happenings = [h for n in range(60) for h in tap(duel, {"dodge", ("left", "right")[n % 2]}, 36)]
    assert events_of_kind(happenings, "hit", move="off-beat")
    assert not events_of_kind(happenings, "evade", move="off-beat")


def watch_and_answer(duel, chance, frames, rolls_away):
    """Play as a person might: roll through each blow, a little early or late, and mash attack in the opening."""
    happenings, lead, presses = [], 4, 0
    for frame in range(frames):
        (boss,), me = bodies(duel), duel.fighter("white")
        towards, held = "right" if boss.x > me.x else "left", set()
        if boss.state == "windup":
            presses = 0
            if boss.age == duel.ring.moves[boss.move].startup - lead:
                held, lead = {"dodge", towards}, chance.randint(2, 6)
        elif rolls_away and presses == 3 and me.state in ("idle", "walk"):
            held, presses = {"dodge", "left" if towards == "right" else "right"}, 4
        elif abs(boss.x - me.x) > 120:
            held = {towards}
        elif boss.state == "recovery" and presses < 3 and frame % chance.choice([5, 6, 7]) == 0:
            held, presses = {"attack"}, presses + 1
        happenings += duel.tick(held)
    return happenings


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "rolls_away"), [(0, False), (1, False), (2, False), (3, True), (4, True)])
def test_a_player_who_answers_the_telegraphs_is_not_punished(seed, rolls_away):
    melee = {"arena_boss.ash-knight.phases.1.moves": ["cleave", "thrust"], "fighter.pawn.regen": 100}
    duel = start_long_fight("ash-knight", None, None, melee, seed)
    happenings = watch_and_answer(duel, random.Random(seed), 1800, rolls_away)
    assert len(events_of_kind(happenings, "hit", fighter=1)) > 10
    assert not causes(happenings) & {"rhythm", "recklessness"}
