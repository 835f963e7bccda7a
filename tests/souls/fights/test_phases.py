"""What all six bosses share: health, thresholds, the pause, the ending and the clock."""

import pytest

import rogueboard as rb
from tests.duels.helpers import approx_units
from tests.souls.fights.helpers import (
    BOSSES,
    HEALTH,
    LONG,
    NO_RIDDLES,
    PAUSE,
    PHASES,
    PLAYER,
    STILL,
    TOUGH,
    bodies,
    each_phase,
    end_phase,
    events_of_kind,
    health,
    place_near,
    reach_phase,
    set_health,
    start_fight,
    strike,
    until,
    wait,
    words,
)

each_boss = pytest.mark.parametrize("boss", BOSSES)


@each_boss
def test_each_boss_is_a_scenario_with_its_health_and_several_phases(boss):
    duel = rb.load(f"souls/{boss}", seed=1)
    assert (duel.ring.boss.key, duel.ring.players) == (boss, {"white": "human", "black": "boss"})
    assert (duel.fighter("black").health, duel.fighter("black").max_health) == (HEALTH[boss], HEALTH[boss])
    assert duel.ring.boss.phases == (HEALTH[boss] / PHASES[boss],) * PHASES[boss]


@each_boss
def test_phases_change_at_a_half_or_at_each_third_and_no_damage_carries_over(boss):
    duel, changes = start_fight(boss, settings=STILL | {"fighter.pawn.attack": 5000}), []
    for _ in range(12):
        if not duel.outcome:
            changes += [(found.amount, health(duel)) for found in events_of_kind(strike(duel), "phase")]
    left = {2: [1 / 2], 3: [2 / 3, 1 / 3]}[PHASES[boss]]
    assert changes == [(number, approx_units(share * HEALTH[boss])) for number, share in enumerate(left, 2)]
    assert (duel.outcome.winner, duel.outcome.reason, health(duel)) == ("white", "knockout", 0)


@each_boss
def test_a_phase_lasts_until_the_last_of_its_health_is_gone(boss):
    duel = start_fight(boss, settings=STILL)
    set_health(duel, 1, 0.01)
    assert not events_of_kind(wait(duel, 30), "phase")
    assert [found.amount for found in events_of_kind(strike(duel), "phase")] == [2]


@each_boss
def test_the_boss_is_safe_for_45_frames_between_phases(boss):
    duel = start_fight(boss, settings=STILL)
    end_phase(duel)
    safe = []
    for _ in range(60):
        duel.tick()
        safe.append(all("invulnerable" in body.marks for body in bodies(duel)))
    assert safe == [True] * PAUSE + [False] * 15


@each_boss
def test_a_blow_in_the_pause_does_nothing(boss):
    duel = start_fight(boss, settings=STILL)
    end_phase(duel)
    assert events_of_kind(strike(duel), "evade")
    assert health(duel) == approx_units(HEALTH[boss] * (1 - 1 / PHASES[boss]))


@each_boss
def test_the_boss_begins_nothing_in_the_pause(boss):
    duel = start_fight(boss, settings=LONG | each_phase("rest", [0, 0]))
    wait(duel, 100)
    (change,) = events_of_kind(end_phase(duel), "phase")
    place_near(duel)
    assert (
        PAUSE
        < events_of_kind(until(duel, "begin", cause="black"), "begin", cause="black")[0].frame - change.frame
        < 300
    )


def test_a_change_of_phase_clears_the_air():
    duel = start_fight("watcher", settings=LONG | {"duel.apart": 800})
    while not duel.frame().shots:
        duel.tick()
    end_phase(duel)
    assert not duel.frame().shots


@each_boss
def test_each_phase_opens_with_a_line_of_its_own(boss):
    duel = start_fight(boss, settings=STILL)
    assert len(set(words(reach_phase(duel, PHASES[boss]), "greeting"))) == PHASES[boss]


@each_boss
def test_the_boss_has_a_last_word_whoever_wins(boss):
    lost = start_fight(boss, settings=STILL)
    won = lost.copy()
    set_health(lost, PLAYER, 0)
    reach_phase(won, PHASES[boss])
    assert words(lost.tick(), "victory") == list(lost.ring.boss.lines["victory"][:1])
    assert words(end_phase(won), "defeat") == list(won.ring.boss.lines["defeat"][:1])
    assert (lost.outcome.winner, won.outcome.winner) == ("black", "white")


@pytest.mark.parametrize("phase", [1, 2])
def test_falling_together_with_the_boss_is_a_death(phase):
    duel = start_fight("watcher", settings=STILL)
    reach_phase(duel, phase)
    set_health(duel, PLAYER, 0)
    end_phase(duel)
    assert duel.outcome.winner == "black"


@pytest.mark.slow
def test_a_person_has_no_time_limit():
    duel = start_fight("watcher", settings=TOUGH | {"arena_boss.watcher.attack": 0})
    wait(duel, 181 * 60)
    assert (duel.frame().number, duel.frame().frames_left, duel.outcome) == (181 * 60, None, None)


@pytest.mark.slow
def test_a_bot_times_out_after_180_seconds_and_nobody_wins():
    duel = start_fight("watcher", settings=TOUGH | {"arena_boss.watcher.attack": 0}, player="stand")
    duel.play()
    assert (duel.frame().number, duel.outcome.winner, duel.outcome.reason) == (180 * 60, None, "timeout")


@each_boss
def test_every_blow_of_a_boss_can_be_seen_coming(boss):
    duel, seen = start_fight(boss, settings=TOUGH | NO_RIDDLES), 0
    for phase in range(1, PHASES[boss] + 1):
        reach_phase(duel, phase)
        if bodies(duel)[0].piece:
            continue  # A mirror has a piece's own wind-ups.
        began = {}
        for found in wait(duel, 1500):
            if found.kind == "begin":
                began[found.fighter, found.move] = found.frame
            elif found.kind == "hit" and duel.ring.moves[found.move].kind == "strike":
                assert found.frame - began[found.other, found.move] >= 18, found
                seen += 1
    assert seen


def test_nobody_else_can_play_the_boss():
    duel = rb.load("souls/judge", seed=1)
    with pytest.raises(rb.IllegalAction, match="played by boss"):
        duel.tick(black={"attack"})
    with pytest.raises(rb.IllegalAction, match="fights for itself"):
        duel.seat("black", "human")
