"""A boss fight depends only on its settings, its encounter, its seed and its buttons, however it is run."""

import pickle

import pytest

import rogueboard as rb
from rogueboard.scenarios.arena.encounter import Encounter, EncounterResult
from rogueboard.scenarios.arena.headless import HeadlessArena
from rogueboard.scenarios.arena.loadout import BossMemory, Build, Habits
from tests.duels.helpers import PIECES
from tests.ecs.helpers import hashed_state
from tests.souls.fights.helpers import BOSSES, PHASES, TOUGH, events_of_kind, start_fight, until, wait

pytestmark = pytest.mark.slow

PAST = BossMemory(Habits(90, 20, 3000, 500, 30, 25), 9, 3, 8, "heavy", "queen", "flame", "left")
# A strong player, so that a short fight sees every phase.
BRISK = TOUGH | {"souls.level_bonus": 50, "duel.apart": 200, "duelist.varied.greed": 60}
each_boss = pytest.mark.parametrize("boss", BOSSES)


def build_for(boss, attack=4):
    return Build(PIECES[BOSSES.index(boss)], "flame", {"attack": attack}, ("deep-flasks",), met=BOSSES, lore=2)


def brisk(boss, attack=4, **more):
    return start_fight(boss, build_for(boss, attack), PAST, BRISK, player="varied", **more)


def rest_of(duel):
    found = []
    while not duel.outcome:
        found.append((duel.tick(), hashed_state(duel)))
    return found


@each_boss
def test_every_frame_is_the_same_after_a_rollback(boss):
    duel = brisk(boss)
    before = duel.world.state.copy()
    while not duel.outcome:
        first = duel.tick(), duel.digest()
        if not duel.outcome:
            duel.tick()  # The future must leave nothing behind outside the state.
        duel.world.state[:] = before
        assert (duel.tick(), duel.digest()) == first
        before[:] = duel.world.state
    assert duel.frame().phase == PHASES[boss]


@each_boss
def test_compiled_and_interpreted_fights_agree(boss):
    compiled, interpreted = (brisk(boss, 100, interpreted=how) for how in (False, True))
    assert rest_of(compiled) == rest_of(interpreted)
    assert compiled.digest() == interpreted.digest()
    assert (compiled.frame(), compiled.frame().phase) == (interpreted.frame(), PHASES[boss])


@each_boss
def test_esper_the_compiled_loop_and_a_batch_agree(boss):
    settings = {"players.white": "varied", "souls.class": "queen", "souls.seconds": 20}
    stepped = rb.load(f"souls/{boss}", 3, settings)
    assert rest_of(stepped.copy()) == rest_of(stepped)
    assert rb.simulate(f"souls/{boss}", 1, 3, settings).table["digest"].to_pylist() == [stepped.digest()]


def test_one_sparring_world_fights_boss_after_boss_as_fresh_duels_would():
    model = brisk("watcher")
    sparring = HeadlessArena(model.scenario, model.seats)
    for boss in (*BOSSES, *reversed(BOSSES)):
        duel = brisk(boss, seed=4)
        duel.play()
        outcome, aftermath, _ = sparring.fight(Encounter(boss, build_for(boss), PAST), 4, 0)
        assert (outcome, aftermath) == (duel.outcome, EncounterResult.of(duel.world))


@each_boss
def test_a_save_from_the_middle_of_a_fight_goes_on_the_same(boss, tmp_path):
    duel = brisk(boss)
    until(duel, "phase")
    wait(duel, 60)
    duel.save(tmp_path / "save.json")
    restored = rb.restore(tmp_path / "save.json").copy()
    assert restored.frame() == duel.frame()
    assert rest_of(restored) == rest_of(duel) != []


@pytest.mark.parametrize("answer", ["answer-1", "answer-2", "answer-3", None])
def test_a_save_from_the_middle_of_a_riddle_keeps_its_answers_and_its_clock(answer, tmp_path):
    duel = start_fight("ash-sister")
    until(duel, "riddle")
    wait(duel, 590)
    duel.save(tmp_path / "save.json")
    restored = rb.restore(tmp_path / "save.json") if answer else pickle.loads(pickle.dumps(duel))
    assert (restored.frame(), restored.frame().riddle.frames_left) == (duel.frame(), 10)
    happenings = wait(duel, 20, answer)
    assert (wait(restored, 20, answer), restored.digest()) == (happenings, duel.digest())
    assert len(events_of_kind(happenings, "riddle")) == 1
    assert (restored.replay().length, restored.replay().verify()) == (len(duel.pressed), None)


@each_boss
def test_a_replay_shows_every_frame_and_line_and_verifies(boss, tmp_path):
    duel = brisk(boss, 20)
    seen = [(duel.frame(), ())]
    while not duel.outcome:
        happenings = tuple(duel.tick())
        seen.append((duel.frame(), happenings))
    duel.replay().save(tmp_path / "replay.json")
    replay = rb.read_replay(tmp_path / "replay.json")
    assert list(replay.film.frames()) == seen
    assert (replay.outcome, replay.verify()) == (duel.outcome, None)
