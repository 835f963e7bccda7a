"""The chess clock, premoves and the review."""

import pytest

import rogueboard as rb
from rogueboard.scenarios.app.premoves import premove_action, premove_targets
from rogueboard.scenarios.audit.review import game_of, review
from rogueboard.scenarios.board.play.time_control import run_clock, set_clock
from rogueboard.scenarios.clock import format_clock
from rogueboard.scenarios.text.messages import describe_outcome
from tests.game.test_red_tiles import KING_MARKED

FRIENDS = {"players.black": "human"}


def played(moves, control="", settings=FRIENDS, seconds=10):
    game = rb.load("chess", seed=1, settings=settings)
    set_clock(game, control)
    for move in moves.split():
        assert run_clock(game, seconds) is None
        game.step(move)
    return game


def test_a_clock_starts_after_the_first_moves_adds_its_increment_and_changes_no_digest(tmp_path):
    game = played("e4 e5 Nf3 Nc6 Bb5", "1+3")
    assert game.clock.left == {"white": 46, "black": 53}
    assert game.digest() == played("e4 e5 Nf3 Nc6 Bb5").digest()
    run_clock(game, 1.5)
    game.save(tmp_path / "game.json")
    restored = rb.restore(tmp_path / "game.json")
    assert restored.clock == game.clock
    restored.undo()
    assert restored.clock.left == {"white": 53, "black": 53}


@pytest.mark.parametrize(
    ("fen", "winner", "words"),
    [("4k3/7p/8/8/8/8/8/R3K3", "black", "White ran out of time."), ("4k3/8/8/8/8/8/8/R3K3", None, "lone king")],
)
def test_running_out_of_time_loses_unless_to_a_lone_king_and_the_replay_verifies(fen, winner, words):
    game = played("Ra2 Ke7", "1+0", FRIENDS | {"board.fen": f"{fen} w - - 0 1"})
    game.step(run_clock(game, 60))
    assert game.outcome == rb.Outcome(winner, "time-forfeit") and game.replay().verify() is None
    assert words in describe_outcome(game.outcome, game.scenario.stage)[1]
    assert '[Termination "time forfeit"]' in game.pgn()
    game.undo()
    assert game.clock.left["white"] == 60 and not game.outcome


def test_a_bot_has_no_clock_and_a_bad_time_control_is_refused():
    assert played("", "5+3", {}).clock.left == {"white": 300}
    for control in "0+1", "5", "-1+0":
        with pytest.raises(rb.IllegalAction, match="as in 5"):
            played("", control)
    with pytest.raises(rb.IllegalAction, match="has started"):
        set_clock(played("e4 e5", "1+0"), "9+0")
    assert list(map(format_clock, (61.9, 9.99, 0))) == ["1:01", "0:09.9", "0:00.0"]


def test_a_premove_may_castle_and_promotes_to_a_queen():
    game = played("", settings=FRIENDS | {"board.fen": "6k1/P7/8/8/8/8/8/4K2R b K - 0 1"})
    king, pawn = game.at("e1"), game.at("a7")
    assert (6, 0) in premove_targets(game, king) and premove_targets(game, pawn) == {(0, 7), (1, 7)}
    game.step("Kg7")
    assert str(premove_action(game, pawn, "a8")) == "a7a8q" and premove_action(game, pawn, "b8") is None


def turning_moves(game):
    return [step.turning_move for step in review(game_of(game.replay())) if step.turning_move]


def test_the_review_blames_a_blunder_and_not_a_resignation():
    (move,) = turning_moves(played("e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#"))
    assert (move.step, move.label, move.after) == (5, "3… Nf6??", 0) and move.better_words in ("g6", "Qe7", "Qf6")
    assert not turning_moves(played("e4 e5 resign"))


def test_the_review_of_a_level_finds_a_move_that_saves_the_king():
    game = rb.load("enemies/level-1", seed=1, settings=KING_MARKED)
    game.play("h1h2")
    before = game.copy()
    game.play("h2h3")
    move = turning_moves(game)[-1]
    before.play(move.better)
    assert (move.step, move.after) == (1, 0) and not (before.outcome and before.outcome.winner == "black")


def test_the_review_does_not_count_a_boss_fight_lost_from_its_start():
    game = rb.load("bosses/queen", seed=1)
    game.play("e4")
    assert all(0.1 < step.chance < 0.99 for step in review(game))


def test_a_replay_of_other_rules_is_not_reviewed():
    replay = played("e4 e5").replay()
    other = played("", settings=FRIENDS | {"board.fen": "4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 1"})
    with pytest.raises(rb.IllegalAction, match="rules have changed"):
        game_of(replay.model_copy(update={"settings": other.settings}))
