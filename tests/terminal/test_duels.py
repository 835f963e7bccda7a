"""Duels in the terminal: by typed lines, and by single keys on a real pseudo-terminal."""

import pytest

import rogueboard as rb
from rogueboard.scenarios.app.user_data import list_files
from tests.terminal.helpers import needs_a_pty, on_a_terminal, play_piped, read_memory

DUEL = ["bloody/duel", "--seed", 1]
CAPTURE = {"board.fen": "4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1"}


def test_typed_lines_play_the_same_frames_as_the_library(home):
    printed = play_piped("bloody/duel", "right 70\nattack 1\nwait 30\nLeft+Dodge 2\nquit\n")
    duel = rb.load("bloody/duel", seed=1)
    for buttons, frames in ("right", 70), ("attack", 1), ("", 30), ("left dodge", 2):
        for _ in range(frames):
            duel.tick(buttons)
    assert rb.read_replay(list_files("replays")[0][0]).resimulate().digest() == duel.digest()
    assert "Short Sword hits" in printed
    assert "left unfinished" in printed


def test_a_tap_lasts_until_the_fighter_can_act_so_taps_can_follow_each_other(home):
    play_piped("bloody/duel", "attack\nattack\nright dodge\n", {"players.black": "stand"})
    memory = read_memory(home)
    assert (memory["attacks"], memory["dodge_right_count"], memory["class_usage"]) == (2, 1, {"pawn": 1})


def test_mistakes_are_explained_and_cost_no_frame():
    printed = play_piped("bloody/duel", f"atack\nwait 0\nwait -3\nwait {'9' * 5000}\nblack jump\nanswer 1\n[bold]\n")
    for words in "did you mean attack", "from 1 to 3,600", "black is played by", "nobody has asked", "'[bold]'":
        assert words in printed
    assert list_files("replays") == []


def test_two_people_can_type_for_both_sides(home):
    play_piped("bloody/duel", "left dodge black attack 5\n", {"players.black": "human"})
    assert (read_memory(home)["dodge_left_count"], read_memory(home)["attacks"]) == (1, 1)


def test_only_what_the_person_did_is_remembered(home):
    assert "wins by" in play_piped("bloody/duel", "left dodge\nauto\n")
    assert (read_memory(home)["dodge_left_count"], read_memory(home)["attacks"]) == (1, 0)


@pytest.mark.parametrize(
    ("scenario", "lines", "settings", "words"),
    [
        ("bloody/duel", "auto\n", {}, "wins by"),
        ("bloody/duel", "", {"players.white": "expert"}, "wins by"),
        ("bloody/training", "right 90\nattack\n", {}, "hits Black Pawn"),
        ("bloody/board", "exd5\nauto\n", CAPTURE, "pawn on"),
    ],
)
def test_bots_and_training_teach_the_entity_nothing(home, scenario, lines, settings, words):
    assert words in play_piped(scenario, lines, settings)
    assert not (home / "entity.json").exists()


@pytest.mark.slow
def test_a_duel_on_the_board_is_fought_and_feeds_the_memory(home):
    lines = "preview exd5\nexd5\nfight\nleft dodge\nquit\nfight\nleft dodge\nwait 3600\n"
    printed = play_piped("bloody/board", lines, CAPTURE)
    assert "of such duels" in printed
    assert "White's pawn on e4 dies attacking" in printed
    assert read_memory(home)["dodge_left_count"] == 2


def test_names_in_a_file_cannot_command_the_terminal():
    printed = play_piped("bloody/duel", "right 70\nattack\n", {"move.short-sword.title": "[red]\x1b[2J{who}"})
    assert "[red]\ufffd[2J{who} hits" in printed


@pytest.mark.slow
def test_a_duels_replay_is_told_blow_by_blow(command):
    played = command("play", *DUEL, "--renderer", "terminal", typed="auto\n").stdout
    watched = command("replay", list_files("replays")[0][0], "--renderer", "terminal").stdout
    assert "Short Sword hits" in watched
    assert watched.splitlines()[-1] in played


@pytest.mark.slow
@needs_a_pty
@pytest.mark.parametrize("way_out", ["\x1b", "\x03"], ids=["escape", "ctrl-c"])
def test_single_keys_fight_in_real_time_and_the_terminal_is_put_back(home, way_out):
    with on_a_terminal("play", *DUEL, "--set", "players.black=stand") as terminal:
        terminal.expect("Press a key to begin")
        terminal.type("q")
        terminal.expect("Dodge")
        terminal.expect("White Pawn: \x1b[0midle")
        terminal.type("j")
        terminal.expect("Short Sword █")
        terminal.type(way_out)
        terminal.expect("left unfinished")
    assert (read_memory(home)["dodge_left_count"], read_memory(home)["attacks"]) == (1, 1)
    assert rb.read_replay(list_files("replays")[0][0]).verify() is None


@pytest.mark.slow
@needs_a_pty
def test_a_replay_can_be_paused_and_wound_on(tmp_path):
    duel = rb.load("bloody/duel", seed=1)
    duel.finish()
    duel.replay().save(tmp_path / "duel.json")
    with on_a_terminal("replay", tmp_path / "duel.json") as terminal:
        terminal.expect("60 s")
        terminal.type(" ")
        terminal.expect("Paused")
        terminal.type("\x1b[C" * 40 + " ")
        terminal.expect("wins by")
