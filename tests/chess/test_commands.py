import json

import pytest

import rogueboard as rb

GAMES = '[White "Ann"]\n[Result "1-0"]\n\n1. e4 e5 2. Nf3 1-0\n\n1. d4 *\n'


def test_replay_takes_a_pgn_and_an_export_keeps_its_result(command, tmp_path):
    (tmp_path / "games.PGN").write_text(GAMES)
    first = command("replay", "games.PGN", "--verify", "--export", "first.pgn", "--json")
    assert (json.loads(first.stdout)["steps"], json.loads(first.stdout)["verified"]) == (3, True)
    assert "--game 1" in first.stderr
    assert next(rb.read_pgn(tmp_path / "first.pgn")).tags["Result"] == "1-0"
    assert json.loads(command("replay", "games.PGN", "--game", 1, "--json").stdout)["steps"] == 1
    (tmp_path / "mine.pgn").write_text(GAMES)
    assert "left alone" in command("replay", "games.PGN", "--export", "mine.pgn", status=2).stderr


@pytest.mark.slow
def test_a_batchs_game_is_exported_under_its_bots_names(command, tmp_path):
    rb.simulate("chess", 1, 1, {"players.black": "random"}, bot="low", out=tmp_path / "batch")
    command("replay", "batch", "--game", 0, "--export", "game.pgn")
    tags = next(rb.read_pgn(tmp_path / "game.pgn")).tags
    assert (tags["White"], tags["Black"]) == ("low", "random")


def test_a_batch_that_might_never_end_is_refused():
    with pytest.raises(rb.ScenarioError, match="max_turns: with unclaimed draws"):
        rb.simulate("chess", 1, 1, {"chess.draws": "unclaimed"})


def test_a_boss_is_fought_in_the_terminal(command):
    printed = command(
        "play", "bosses/queen", "--renderer", "terminal", "--seed", 1, typed="e4\na3\npgn\nresign\n"
    ).stdout
    for words in "Cut the Slack!", "A new queen rises on b7", "q*", "Enchant! (next turn)", "1. e4", "White resigned":
        assert words in printed


@pytest.mark.parametrize(
    ("scenario", "setting", "warning"),
    [
        ("bosses/kings-son", "cheats.horses.enabled=false", "without the horses it never fires"),
        ("bosses/jester", "board.fen=4k3/8/8/8/8/8/8/R3K3", "no black rook starts on the top rank"),
        ("chess", "rules.knockback_interrupts=true", "no effect without enemies"),
    ],
)
def test_check_warns_of_a_setting_that_does_nothing(command, scenario, setting, warning):
    assert warning in command("check", scenario, "--set", setting).stderr


def test_the_jester_gets_his_rooks_when_he_gives_odds():
    game = rb.load("bosses/jester", 1, {"board.fen": "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"})
    assert game.fen().startswith("rrrrrrrr/rnb1kbnr/pppppppp/")
