"""The run and the practice bosses in the terminal, and what they leave in the player's folder."""

import json

import pytest

import rogueboard as rb
from rogueboard.scenarios.app import memory_writer
from rogueboard.scenarios.app.user_data import list_files
from rogueboard.scenarios.souls.story import STORY
from tests.souls.helpers import HARDY
from tests.terminal.helpers import needs_a_pty, on_a_terminal, play_piped, read_memory


def lines(script):
    return script.replace(", ", "\n") + "\n"


@pytest.mark.slow
def test_a_piped_run_reaches_the_ending_and_leaves_no_save(home):
    script = "skip, yes, fight, auto, next, skip, y, 1, auto, next, fight, auto, next, heir, yes, next"
    printed = play_piped("souls/run", lines(script), HARDY)
    assert "The Heir (reached)" in printed
    assert (read_memory(home)["unlocks"], read_memory(home)["boss_fights"]) == (["endings", "ending-heir"], 3)
    assert (list_files("saves"), len(list_files("replays"))) == ([], 3)
    page = (home / "lore" / "endings.md").read_text("utf-8")
    assert "## The Heir (reached)" in page
    assert all(ending.text in page for ending in STORY.ending.values())


def test_a_boss_says_that_it_has_read_a_rhythm(home):
    printed = play_piped("souls/watcher", "attack 1\nwait 49\n" * 12 + "quit\n", {"fighter.pawn.health": 9000})
    assert "It has read your rhythm. Break the beat!" in printed
    assert "I have counted it." in printed
    assert not (home / "lore").exists()


def test_a_betrayal_needs_a_yes(home):
    script = "pawn, flame, ash-sister, betray, {}, quit"
    play_piped("souls/run", lines(script.format("")))
    assert not (home / "entity.json").exists()
    play_piped("souls/run", lines(script.format("YES")))
    assert read_memory(home)["betrayed_ash_sister"]


def test_mistakes_are_explained_and_the_run_goes_on():
    printed = play_piped("souls/run", lines("wizard, 7, 2, 1, equip, help, level, 1, 1"))
    for words in "wizard is not a choice", "7 is not a choice", "You carry only one", "You have 0", "health +1":
        assert words in printed


def test_a_run_that_is_stopped_in_mid_fight_resumes_there_and_counts_once(home):
    printed = play_piped("souls/run", lines("queen, flame, skip, yes, fight, left dodge"))
    assert "The run is kept" in printed and read_memory(home)["dodge_left_count"] == 1
    assert "Floor 2: The Gallery of Eyes" in play_piped(None, lines("left dodge, quit, quit"), seed=None, resume=True)
    memory = read_memory(home)
    assert (memory["dodge_left_count"], memory["class_usage"], memory["total_deaths_to_boss"]) == (2, {"queen": 1}, {})


@pytest.mark.slow
def test_leaving_wounded_needs_a_yes_and_stopping_is_no_escape(home):
    assert "counts as a death" in play_piped("souls/run", lines("fight, wait 600, quit, no, wait 1"), HARDY)
    duel = rb.restore(list_files("saves")[0][0]).duel
    assert (len(duel.pressed), duel.fighter("white").health < 9000, duel.replay().verify()) == (601, True, None)
    assert "Slain by the Ash-Soaked Knight" in play_piped(None, lines("quit, yes"), seed=None, resume=True)
    assert (read_memory(home)["total_deaths_to_boss"], list_files("saves")) == ({"ash-knight": 1}, [])


def test_a_new_run_leaves_the_saved_one_alone():
    assert "unfinished one" not in play_piped("souls/run", lines("rook, flame, skip, yes"))
    assert "beside 1 unfinished one" in play_piped("souls/run", lines("pawn, flame"))
    runs = [rb.restore(path).journey for path, _ in list_files("saves")]
    assert sorted((run.piece, run.floor) for run in runs) == [("pawn", 1), ("rook", 2)]


@pytest.mark.slow
def test_an_ending_needs_a_yes(home):
    play_piped("souls/run", lines("skip, y, 1, auto, next, skip, y, 1, auto, next, 1, auto, 1, 1, no"), HARDY)
    assert rb.restore(list_files("saves")[0][0]).page().place == "throne"


@pytest.mark.slow
def test_death_ends_the_run_and_the_next_run_remembers_it(home):
    printed = play_piped("souls/run", lines("pawn, flame, fight, wait 3600"))
    assert "Slain by the Ash-Soaked Knight" in printed
    assert list_files("saves") == []
    assert "The Ash-Soaked Knight has killed you 1 time." in play_piped("souls/run", lines("rook, flame, memory"))


def test_the_reset_reaches_the_file(home):
    play_piped("souls/watcher", lines("left dodge"))
    play_piped("souls/run", lines("rook, flame, memory, forget, yes"))
    assert read_memory(home)["dodge_left_count"] == 0


def test_a_named_save_can_be_restored(tmp_path):
    play_piped("souls/run", lines(f"rook, flame, skip, y, save {tmp_path / 'mine'}"))
    assert rb.restore(tmp_path / "mine.json").page().sheet.floor == 2


@pytest.mark.slow
def test_a_bots_run_is_shown_and_leaves_no_memory_or_save(home):
    assert "camp> fight" in play_piped("souls/run", "", {"players.white": "novice"})
    assert (list_files("saves"), (home / "entity.json").exists()) == ([], False)


@pytest.mark.slow
@pytest.mark.parametrize("boss", STORY.boss)
def test_a_death_in_practice_is_remembered(boss, home):
    printed = play_piped(f"souls/{boss}", lines("wait 3600, " * 40), {"souls.class": "knight", "souls.weapon": "heavy"})
    assert "wins by knockout" in printed
    memory = read_memory(home)
    assert (memory["total_deaths_to_boss"], memory["most_used_weapon"]) == ({boss: 1}, "heavy")
    assert memory["last_build"] is None


@pytest.mark.slow
def test_a_habit_from_a_chess_duel_meets_the_watcher():
    play_piped("bloody/duel", lines("right dodge, wait 60, " * 12), {"players.black": "stand"})
    assert "It adapts. You dodge to the right." in play_piped("souls/watcher", lines("wait 3600"), HARDY)


def test_a_named_memory_is_fed_in_place_of_the_players_own(home, tmp_path):
    play_piped("souls/judge", lines("left dodge"), {"souls.memory": (path := tmp_path / "other.json")})
    assert json.loads(path.read_text())["dodge_left_count"] == 1
    assert not (home / "entity.json").exists()


def test_a_damaged_memory_does_not_stop_a_fight(home):
    home.mkdir()
    (home / "entity.json").write_text("{oops")
    printed = play_piped("souls/judge", lines("left dodge"))
    assert "The Entity starts blank" in printed
    assert "It is now entity-damaged.json" in printed
    assert (read_memory(home)["dodge_left_count"], (home / "entity-damaged.json").read_text()) == (1, "{oops")


def test_two_runs_at_once_both_count_and_a_runs_fight_counts_once(home):
    runs = [rb.load("souls/run", settings=HARDY) for _ in range(2)]
    for run in runs:
        run.choose("fight")
        run.duel.tick({"left", "dodge"})
        memory_writer.write(run.duel)
        run.leave_fight()
        memory_writer.write(run)
        memory_writer.write(run)
    assert read_memory(home)["dodge_left_count"] == 2


def test_a_riddle_stops_a_wait_and_is_answered_by_number():
    printed = play_piped("souls/ash-sister", lines("wait 3600, answer 4, 1"))
    assert "type answer 1" in printed
    assert ("You answer truly." in printed) != ("That is the wrong answer." in printed)


@pytest.mark.slow
@needs_a_pty
def test_typed_camps_and_a_real_time_riddle_share_one_terminal(home):
    with on_a_terminal("play", "souls/run", "--seed", 1) as terminal:
        terminal.type(lines("rook, flame, ash-sister, kill, yes, next, lorekeeper, fight"))
        terminal.expect("Press a key to begin")
        terminal.type("s")
        terminal.expect("  3  ")
        terminal.type("1")
        terminal.expect("wrong answer")
        terminal.type("\x1b")
        terminal.expect("counts as a death")
        terminal.type("no\n")
        terminal.expect("Press a key to begin")
        terminal.type("\x03")
        terminal.expect("The run is kept")
    assert "Slain by" in play_piped(None, lines("quit, yes"), seed=None, resume=True)
    assert (read_memory(home)["npcs_killed"], read_memory(home)["boss_fights"]) == (1, 1)
