"""Undo, copies, saves, replays and PGN of a board with duels."""

import json
import pickle

import pytest

import rogueboard as rb
from tests.chess.helpers import START
from tests.duels.captures.helpers import EXCHANGE, board, play_capture_duel, standing, win
from tests.hardening.fuzzing import read_for_editing

WOUNDS = {"duel.persistent_wounds": True}


@pytest.fixture
def fighting():
    """Five frames into the rook's swing, against a bot."""
    game = board(settings=WOUNDS | {"duel.bots.black": "novice"})
    game.play("d1d5")
    for _ in range(5):
        game.tick({"attack"})
    return game


@pytest.fixture
def played():
    """Three duels: one fought by hand, one left to bots, and one handed to them half way."""
    game = board(START, WOUNDS)
    for move in "e4", "d5", "Nc3", "Nf6":
        game.play(move)
    play_capture_duel(game, "exd5", "white")
    game.play("Nxd5")
    game.play("auto")
    game.play("Bb5")
    game.play("a6")
    game.play("Bxa6")
    game.tick({"left"}, {"attack"})
    game.play("auto")
    return game


def finish(game):
    digests = []
    while game.duel:
        game.tick()
        digests.append(game.digest())
    return digests


def test_undo_in_the_middle_of_a_duel_takes_the_capture_back(fighting):
    fighting.undo()
    assert (fighting.duel, fighting.fen(), fighting.history) == (None, EXCHANGE, [])
    fighting.play("d1d5")
    assert fighting.duel.frame().number == 0


@pytest.mark.parametrize("winner", ["white", "black"])
def test_undo_after_a_duel_brings_the_loser_back(winner):
    game = board("k3r3/8/8/8/8/8/8/4K3 b - - 0 1", WOUNDS)
    before = game.digest()
    play_capture_duel(game, "e8e1", winner)
    game.undo()
    assert (game.digest(), standing(game, "e8", "e1")) == (before, ["black rook", "white king"])


def test_undo_does_not_roll_a_duel_again():
    game, results = board(settings=WOUNDS), set()
    for _ in range(4):
        game.play("d1d5")
        game.play("auto")
        results.add(game.digest())
        game.undo()
    assert len(results) == 1


def test_a_copy_has_a_duel_of_its_own(fighting):
    twin, before = fighting.copy(), fighting.digest()
    ahead = finish(twin)
    assert (fighting.digest(), fighting.duel.frame().number) == (before, 5)
    assert finish(fighting) == ahead


@pytest.mark.slow
def test_a_save_from_the_middle_of_a_duel_goes_on_the_same(fighting, tmp_path):
    fighting.save(tmp_path / "save.json")
    restored, unpickled = rb.restore(tmp_path / "save.json"), pickle.loads(pickle.dumps(fighting))
    assert (restored.digest(), restored.duel.frame()) == (fighting.digest(), fighting.duel.frame())
    assert finish(restored) == finish(unpickled) == finish(fighting)
    assert restored.replay().verify() is None
    restored.undo()
    assert restored.fen() == EXCHANGE


def test_a_save_from_before_the_first_frame_has_the_duel_waiting(tmp_path):
    game = board()
    game.play("d1d5")
    game.save(tmp_path / "save.json")
    restored = rb.restore(tmp_path / "save.json")
    assert win(restored, "black") == win(game, "black")
    assert restored.digest() == game.digest()


def test_a_save_keeps_wounds_and_the_history_of_fought_duels(played, tmp_path):
    played.save(tmp_path / "save.json")
    restored = rb.restore(tmp_path / "save.json")
    assert (restored.digest(), restored.units(), restored.pgn()) == (played.digest(), played.units(), played.pgn())


@pytest.mark.slow
def test_a_replay_has_a_film_of_each_duel_that_ends_as_the_board_says(played, tmp_path):
    played.replay().save(tmp_path / "replay.json")
    replay = rb.read_replay(tmp_path / "replay.json")
    filmed = [step for step in replay.steps if step.film]
    assert len(filmed) == 3
    for step in filmed:
        (death,) = [event for event in step.events if event.kind == "capture"]
        assert {death.side, step.film[-1][0].outcome.winner} == {"white", "black"}
    assert (replay.verify(), replay.resimulate().digest()) == (None, played.digest())


def test_a_replay_under_changed_rules_names_the_step_and_the_frame(played, tmp_path):
    path = tmp_path / "replay.json"
    played.replay().save(path)
    content = read_for_editing(path)
    content["settings"]["duel"]["defense_scale"] = 50
    path.write_text(json.dumps(content))
    hit = played.settings["move"]["short-sword"]["startup"] + 1
    assert rb.read_replay(path).verify() == f"step 6 differs: its duel goes another way from frame {hit}"


def test_a_rolled_duel_has_no_film():
    game = board(settings={"duel.resolve": "odds"})
    game.play("d1d5")
    game.play("auto")
    assert (any(step.film for step in game.replay().steps), game.replay().verify()) == (False, None)


def test_pgn_has_the_moves_and_says_how_each_duel_ended():
    game = board()
    play_capture_duel(game, "d1d5", "black")
    game.play("Nf4")
    text = " ".join(game.pgn().split())
    assert "20. Rxd5" in text
    assert "rook on d1 dies attacking the knight" in text
    assert "Nf4" in text
    assert "fought:" not in text


def test_resigning_in_a_duel_ends_the_game(fighting):
    fighting.resign()
    assert (fighting.outcome.winner, fighting.duel, fighting.replay().verify()) == ("black", None, None)
