"""Runs whose fights are really fought, by a fighter so hardy that rebalancing cannot stop it."""

import json

import pytest

import rogueboard as rb
from rogueboard.scenarios.arena.encounter import EncounterResult
from rogueboard.scenarios.souls.memory import Memory
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.story import STORY
from tests.hardening.fuzzing import read_for_editing
from tests.souls.helpers import HARDY, RUN_SCENARIO, WON, choices, keepsakes, settle, win


def hardy(**more):
    return rb.load("souls/run", seed=1, settings=HARDY | more)


def follow(run, script):
    for key in script.split():
        run.choose(key)
        if run.duel:
            assert run.leave_fight(auto=True).place == "spoils"
    return run.page()


def test_a_scripted_run_reaches_the_ending():
    run = hardy()
    page = follow(run, "level attack back fight next equip heavy fight next")
    assert (page.sheet.floor, page.sheet.weapon.key) == (3, "heavy")
    follow(run, "lorekeeper fragment next next next back fight next fight next remorse lorekeeper back back")
    assert follow(run, "fight next mercy").title == "Mercy"
    assert run.outcome == rb.Outcome("white", "mercy")
    assert run.journey.beaten == ["ash-knight", "watcher", "fractured", "judge", "entity"]


def test_a_scripted_run_reaches_the_hidden_boss_and_beats_her():
    run = hardy()
    follow(run, "ash-sister betray next lorekeeper")
    run.choose("fight")
    assert run.duel.ring.boss.name == "The Forsaken Ash Sister"
    run.leave_fight(auto=True)
    assert follow(run, "next lorekeeper").place == "room"
    assert keepsakes(run) == ["ash-ring"]


def test_her_fire_burns_the_runs_lore():
    run = hardy(**{"souls.riddle_seconds": 0})
    follow(run, "lorekeeper talk next next next back ash-sister betray next lorekeeper")
    run.choose("fight")
    run.duel.seat("white", "varied")
    while run.duel.frame().phase == 1:
        run.duel.tick()
    run.duel.seat("white", "human")
    assert any(found.kind == "scorch" for _ in range(3000) for found in run.duel.tick())
    settle(run, None, burnt=EncounterResult.of(run.duel.world).burnt)
    entry = run.choose("journal").choices[0]
    assert (entry.key, entry.available) == ("the-stair", False)


def test_a_wound_makes_leaving_a_death_even_once_it_is_healed():
    run = rb.load("souls/run", seed=1, settings=HARDY)
    run.choose("fight")
    run.duel.tick({"item"})
    assert run.leave_fight().place == "camp"
    run.choose("fight")
    while not run.leaving_is_death:
        run.duel.tick()
    while run.duel.fighter("white").health < 9000:
        run.duel.tick({"item"} if len(run.duel.pressed) % 2 else ())
    assert run.leave_fight().place == "death"
    assert (run.outcome, run.journey.memory.deaths_to("ash-knight")) == (rb.Outcome("black", "ash-knight"), 1)


def test_a_replay_knows_how_far_a_strike_travels():
    duel = rb.load("souls/watcher", seed=1)
    travels = {key: move.travel for key, move in duel.replay().film.ring.moves.items()}
    assert travels == {key: move.travel for key, move in duel.scenario.settings.move.items()}
    assert any(travels.values())


def test_levels_weapon_and_passive_enter_the_fight():
    run = rb.load("souls/run", seed=1, settings={"souls.class": "pawn", "souls.weapon": "standard"})
    win(run)
    run.journey.passives = ["deep-flasks"]
    for key in "level", "health", "health", "back", "equip", "heavy", "fight":
        run.choose(key)
    fighter = run.duel.fighter("white")
    assert (fighter.max_health, fighter.flasks, "heavy" in fighter.marks) == (110, 4, True)


def test_the_phase_shard_spoils_the_judges_copy_and_is_spent():
    run = hardy()
    run.choose("skip")
    win(run)
    win(run)
    run.choose("shard")
    run.choose("fight")
    assert "phase-shard" in [found.cause for found in run.duel.finish() if found.kind == "adapt"]
    assert "The Phase Shard is spent." in run.leave_fight().text
    assert "phase-shard" not in keepsakes(run)


@pytest.mark.parametrize(("keeps", "floor"), [(False, 4), (True, 5)])
def test_a_bot_raises_the_phase_shard_when_its_camp_table_says(keeps, floor):
    run = hardy(**{"camp.varied.keeps_shard": keeps, "camp.varied.betrays": False})
    while not run.journey.shard_raised:
        settle(run, WON) if run.due() else run.step()
    assert run.journey.floor == floor


def test_the_sister_counts_the_offences_of_earlier_runs_apart_from_this_ones():
    def offences(memory):
        run = Run(RUN_SCENARIO, 1, memory=memory)
        follow(run, "pawn standard lorekeeper talk skip back ash-sister betray next lorekeeper")
        run.choose("fight")
        encounter, _ = run.due()
        return (encounter.build.offences, encounter.boss_memory.offences), run.journey.memory

    first, memory = offences(Memory())
    assert (first, offences(memory)[0]) == ((1, 0), (1, 2))
    assert offences(Memory(betrayed_ash_sister=True, npcs_killed=2))[0] == (1, 3)


@pytest.mark.slow
def test_what_one_fight_shows_the_next_boss_knows():
    run = hardy()
    run.choose("fight")
    for frame in range(1200):
        run.duel.tick({"right", "dodge"} if frame % 30 == 0 else {"right"})
    run.leave_fight(auto=True)
    for key in "next", "fight":
        run.choose(key)
    causes = {found.cause for found in run.duel.finish() if found.kind == "adapt"}
    assert causes & {"dodge-left", "dodge-right"} == {"dodge-right"}
    assert (run.journey.memory.dodge_left_count, run.journey.memory.attacks) == (0, 0)  # The bot's part is not kept.


def test_each_riddles_answer_is_in_dialogue_that_can_be_heard_at_a_camp():
    riddles = RUN_SCENARIO.settings.arena_boss["ash-sister"].riddles
    told = {key: " ".join(entry.lines) for entry in STORY.lore.values() if entry.floor for key in entry.answers}
    assert told.keys() == riddles.keys()
    assert [key for key, riddle in riddles.items() if riddle.answer.lower() not in told[key].lower()] == []


def test_the_story_names_the_arenas_own_gear_and_bosses():
    settings = RUN_SCENARIO.settings
    assert (STORY.passive.keys(), STORY.weapon.keys()) == (settings.passive.keys(), settings.weapon.keys())
    assert STORY.boss.keys() == settings.arena_boss.keys()


@pytest.mark.slow
def test_a_restored_run_goes_on_alike_whatever_the_memory_file_has_become(home, tmp_path):
    home.mkdir()
    (home / "entity.json").write_text('{"dodge_left_count": 50, "mood": "dark"}')
    run = hardy()
    follow(run, "fight next lorekeeper talk next")
    run.save(tmp_path / "run.json")
    (home / "entity.json").write_text('{"dodge_right_count": 900}')
    restored = rb.restore(tmp_path / "run.json")
    assert (restored.page(), restored.journey.memory.dodge_left_count) == (run.page(), 50)
    for each in run, restored:
        follow(each, "skip back fight")
    assert (restored.digest(), restored.replay().buttons) == (run.digest(), run.replay().buttons)
    assert run.replay().verify() is None


def test_a_run_saved_at_the_gate_still_has_its_choices(tmp_path):
    rb.load("souls/run", seed=1, settings={"souls.weapon": "flame"}).save(tmp_path / "run.json")
    run = rb.restore(tmp_path / "run.json")
    assert "queen" in choices(run)
    assert run.choose("queen").sheet.weapon.key == "flame"


def test_an_edited_save_is_refused(tmp_path):
    hardy().save(path := tmp_path / "run.json")
    content = read_for_editing(path)
    content["journey"]["floor"] = 9
    path.write_text(json.dumps(content))
    with pytest.raises(rb.FileError, match="damaged"):
        rb.restore(path)


def test_the_library_never_writes_to_the_players_folder(home):
    follow(hardy(), "fight next")
    practice = rb.load("souls/watcher", seed=1)
    practice.tick({"dodge"})
    practice.finish()
    assert not home.exists()


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("souls.memory", "notes.txt", "ends in .json"),
        ("souls.remembered", {"attacks": -1}, "souls.remembered.attacks"),
        ("souls.career", 0, "from 1 to 1,000"),
        ("camp.mashr.kills", True, "did you mean masher"),
    ],
)
def test_bad_settings_are_refused_by_name(key, value, words):
    with pytest.raises(rb.ScenarioError, match=words):
        rb.load("souls/run", settings={key: value})
