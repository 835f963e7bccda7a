"""Every boss aims at the player's usual dodge, and the player can always see it and get away."""

import math

import pytest

from rogueboard.scenarios.arena.loadout import Build
from tests.souls.fights.helpers import (
    BOSSES,
    PHASES,
    PLAYER,
    causes,
    counter_chances,
    events_of_kind,
    make_memory,
    place,
    reach_phase,
    start_long_fight,
    tap,
    until,
    wait,
    words,
)

OTHER = {"left": "right", "right": "left"}
SIGN = {"left": -1, "right": 1}
each_boss = pytest.mark.parametrize("boss", BOSSES)
each_way = pytest.mark.parametrize("way", OTHER)


def habit(way, deaths=0):
    return make_memory(deaths=deaths, **{f"dodge_{way}": 200, f"dodge_{OTHER[way]}": 10})


@each_boss
@each_way
def test_a_boss_counters_the_usual_dodge_and_names_it_once(boss, way):
    happenings = wait(start_long_fight(boss, memory=habit(way)), 2500)
    assert len(events_of_kind(happenings, "adapt", cause=f"dodge-{way}", move="snare")) > 1
    assert f"dodge-{OTHER[way]}" not in causes(happenings)
    (line,) = words(happenings, f"dodge-{way}")
    assert (way in line.lower(), "{" in line, line[0].isupper()) == (True, False, True)


@each_boss
@pytest.mark.parametrize("count", [0, 150])
def test_with_no_bias_there_is_neither_snare_nor_line_however_many_the_deaths(boss, count):
    happenings = wait(start_long_fight(boss, memory=make_memory(deaths=5, dodge_left=count, dodge_right=count)), 1500)
    assert events_of_kind(happenings, "hit")
    assert not [found for found in happenings if found.cause.startswith("dodge") or found.move == "snare"]


@pytest.mark.parametrize(("left", "right", "way"), [(1, 0, -1), (5000, 5001, 1), (2 * 10**9, 2 * 10**9 - 1, -1)])
def test_only_a_tie_is_neutral(left, right, way):
    read = counter_chances(start_long_fight("watcher", memory=make_memory(dodge_left=left, dodge_right=right)))
    assert (read["way"], read["dodge"] > 0) == (way, True)


def test_a_stronger_habit_is_countered_more_often():
    slight, strong = (make_memory(dodge_left=left, dodge_right=200 - left) for left in (105, 200))
    counts = [
        len(events_of_kind(wait(start_long_fight("watcher", memory=m), 5000), "adapt", cause="dodge-left"))
        for m in (slight, strong)
    ]
    assert counts[0] < counts[1]


@each_way
@pytest.mark.parametrize("apart", [-400, 400])
def test_the_snare_lies_where_the_dodge_ends_on_the_screen_whichever_way_the_player_faces(way, apart):
    duel = start_long_fight("watcher", memory=habit(way))
    while not events_of_kind(duel.copy().tick(), "adapt", cause=f"dodge-{way}"):
        duel.tick()
    place(duel, PLAYER, 480)
    place(duel, 1, 480 + apart)
    duel.tick()
    (snare,) = (shot for shot in duel.frame().shots if shot.move == "snare")
    assert (snare.box.left + snare.box.right) / 2 == 480 + SIGN[way] * duel.settings["move"]["dodge"]["travel"]


def test_a_snare_is_harmless_for_at_least_18_frames():
    duel = start_long_fight("watcher", memory=habit("left"), settings={"arena_boss.watcher.phases.1.moves": ["pulse"]})
    laid = until(duel, "adapt", cause="dodge-left")[-1].frame
    (snare,) = (shot for shot in duel.frame().shots if shot.move == "snare")
    happenings = []
    for _ in range(snare.wait + 5):
        place(duel, PLAYER, (snare.box.left + snare.box.right) / 2)
        happenings += duel.tick()
    assert events_of_kind(happenings, "hit", move="snare")[0].frame - laid == snare.wait >= 18


@pytest.mark.slow
def test_at_most_three_blows_in_four_bring_a_snare():
    keen = {"souls.read_chance": 100, "arena_boss.watcher.insight": 1000, "arena_boss.watcher.attack": 0}
    duel = start_long_fight("watcher", memory=habit("left", deaths=5), settings=keen)
    happenings = wait(duel, 40_000)
    assert counter_chances(duel)["dodge"] == 75
    assert (
        0.65
        < len(events_of_kind(happenings, "adapt", cause="dodge-left")) / len(events_of_kind(happenings, "begin"))
        < 0.81
    )


@each_way
def test_with_a_wall_behind_and_the_boss_in_front_the_other_way_is_still_safe(way):
    duel = start_long_fight("watcher", memory=habit(way), settings={"arena_boss.watcher.phases.1.moves": ["pulse"]})
    while not events_of_kind(duel.copy().tick(), "adapt", cause=f"dodge-{way}"):
        duel.tick()
    wall = 0 if way == "left" else duel.ring.width
    place(duel, PLAYER, wall - SIGN[way] * 25)
    place(duel, 1, wall - SIGN[way] * 140)
    duel.tick()
    assert events_of_kind(tap(duel.copy(), {"dodge", way}), "hit", move="snare")
    assert not events_of_kind(tap(duel, {"dodge", OTHER[way]}), "hit", move="snare")


def futures(boss, phase, way, seed):
    """For a snare that has just been laid: what each dodge, at each moment of its warning, leads to."""
    duel = start_long_fight(boss, Build(), habit(way, deaths=5), seed=seed)
    reach_phase(duel, phase)
    wait(duel, 150 * (seed % 3))
    until(duel, "adapt", cause=f"dodge-{way}")
    snare = max((shot for shot in duel.frame().shots if shot.move == "snare"), key=lambda shot: shot.wait)
    last = snare.wait + duel.settings["move"]["snare"]["lasts"]
    for delay in range(0, snare.wait, 2):
        for taken in OTHER:
            twin = duel.copy()
            yield taken, wait(twin, delay) + tap(twin, {"dodge", taken}, last - delay)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("boss", "phase"),
    [
        (b, n + 1)
        for b in BOSSES
        for n in range(PHASES[b])
        if (b, n) not in (("judge", 1), ("entity", 0), ("entity", 2))
    ],
)
def test_the_usual_dodge_is_caught_and_the_other_is_always_safe(boss, phase):
    caught, tried = {True: 0, False: 0}, 0
    for seed, way in enumerate(["left", "right"] * 3):
        for taken, happenings in futures(boss, phase, way, seed):
            dodges = events_of_kind(happenings, "begin", move="dodge")
            if dodges and not events_of_kind(
                happenings, "hit", frame=dodges[0].frame
            ):  # Or it was too late to be a dodge.
                # Another body may lay a new snare, which has its own warning.
                start, later = dodges[0].frame, events_of_kind(happenings, "fire", move="snare")
                end = min((fire.frame + 18 for fire in later if fire.frame > start), default=math.inf)
                caught[taken == way] += any(
                    start < hit.frame < end for hit in events_of_kind(happenings, "hit", move="snare")
                )
                tried += taken != way
    assert (caught[True] > 0, caught[False], tried > 20) == (True, 0, True)
