"""Playing by typing."""

import signal
import subprocess
import sys

import pytest

import rogueboard as rb
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.terminal.board_prompt import BoardPrompt
from rogueboard.scenarios.app.user_data import Profile, list_files

DUEL = ["enemies/level-1", "--seed", 1, "--set", "board.fen=8/8/8/8/8/8/8/K3R3", "--set", "spawn.1.tile=e5"]

pytestmark = pytest.mark.slow


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have a display without DISPLAY")
def test_without_a_display_the_terminal_takes_over_and_says_so(program):
    done = program("play", *DUEL, typed="Re5\ne5e6\n")
    assert "the terminal takes over" in done.stderr
    assert "1. The grunt on e6 will strike e5" in done.stdout
    assert "Victory. Every enemy has fallen. 2 turns, 0 pieces lost." in done.stdout
    assert rb.read_replay(list_files("replays")[0][0]).steps[-1].status.outcome.winner == "white"


def test_mistakes_are_explained_and_the_game_goes_on(command):
    typed = "e1f2\nxyzzy\nundo\nlook z9\nmoves a1\npreview e1e5\nhint\n"
    printed = command("play", *DUEL, "--renderer", "terminal", typed=typed).stdout
    for words in ("a rook cannot move", "is not a move", "no move to undo", "off the board", "a1b1 a1a2 a1b2"):
        assert words in printed
    assert "Grunt is knocked back to e6" in printed
    assert "Try e1e5." in printed


def test_what_explains_a_tile_and_why_a_death(command):
    typed = "why\nwhat\ne1e4\nwhat E5\na1a2\nwhy\nwhy h8\n"
    printed = command("play", *DUEL, "--renderer", "terminal", typed=typed).stdout
    for words in ("Nobody has died.", "name a tile", "About to strike", "Nobody has died on h8."):
        assert words in printed
    assert "Your rook died on e4.\n  Turn 1: Your rook moved from e1 to e4." in printed


def test_a_game_resumes_from_its_save_and_from_where_it_was_left(command):
    command("play", *DUEL, "--renderer", "terminal", typed="a1a2\nsave my save.json\na2a3\nquit\n")
    assert "Turn 2." in command("play", "my save.json", "--renderer", "terminal", typed="undo\n").stdout
    assert "Turn 3." in command("play", "--resume", "--renderer", "terminal").stdout


def test_a_typed_name_replaces_only_a_save(command, tmp_path):
    (tmp_path / "notes.json").write_text("[1]")
    printed = command("play", *DUEL, "--renderer", "terminal", typed="save notes\nsave mine\na1a2\nsave mine\n").stdout
    assert "left alone" in printed
    assert ((tmp_path / "notes.json").read_text(), rb.restore(tmp_path / "mine.json").turn) == ("[1]", 1)


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_closing_the_terminal_keeps_the_game():
    command = [sys.executable, "-u", "-m", "rogueboard", "play", "enemies/level-4", "--renderer", "terminal"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print("e4", file=process.stdin, flush=True)
        next(line for line in process.stdout if "Turn 2." in line)
        process.send_signal(signal.SIGTERM)
        process.wait(60)
    assert rb.restore(list_files("saves")[0][0]).turn == 1


def test_the_menu_leads_to_a_level_and_a_win_is_recorded(command):
    game = rb.load("enemies/level-2", seed=4, settings={"players.white": "greedy"})
    game.play()
    moves = "\n".join(str(decision.action) for decision in game.history)
    assert "Victory" in command("play", "--renderer", "terminal", "--seed", 4, typed=f"99\n2\n{moves}\n").stdout
    assert Profile.read().cleared["enemies/level-2"].turns == game.turn


def test_the_menu_offers_rated_opponents_by_name_or_rating(command):
    typed = "bosses/queen 900\nchess 5000\nchess club\n"
    printed = " ".join(command("play", "--renderer", "terminal", typed=typed).stdout.split())
    for words in "Beginner (900)", "opponents of its own", "a rating from 600 to 2200", "Black: Club player (1600)":
        assert words in printed


def test_a_large_board_shows_the_part_that_is_asked_for(command):
    printed = command("play", "enemies/horde-256", "--renderer", "terminal", typed="look iv256\n").stdout
    assert printed.count("part of the 256×256 board") == 2
    assert "iu  iv" in printed


def test_a_watched_file_starts_again_when_saved_and_its_errors_do_not_end_the_game(tmp_path, monkeypatch, capsys):
    level = tmp_path / "level.toml"

    def typing():
        level.write_text('extends = "enemies/level-1"\nmax_trns = 5')
        yield ""
        level.write_text('extends = "enemies/level-3"')
        yield ""
        yield "quit"

    level.write_text('extends = "enemies/level-1"')
    request, lines = LaunchRequest.of(str(level), {}, None, 0, watch=True, resume=False), typing()
    monkeypatch.setattr("rogueboard.renderers.terminal.board_prompt.read_line", lambda _: next(lines))
    BoardPrompt(request.start(), rb.TerminalRenderer(), request.watcher).run()
    printed = capsys.readouterr().out
    assert printed.index("1 enemy on") < printed.index("did you mean max_turns") < printed.index("2 enemies on")
