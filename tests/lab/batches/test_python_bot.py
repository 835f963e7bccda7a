import threading

import pytest

import rogueboard as rb
from tests.lab.helpers import KINDS, LEVEL


def first_action(game):
    return game.legal_actions()[0]


def charge(duel, side):
    return {"right" if side == "white" else "left", "attack"}


@pytest.mark.parametrize("name", list(KINDS)[:5])
def test_a_function_on_a_board_plays_the_games_that_it_would_play_alone(name):
    settings = KINDS[name][0] | {"players.white": "human"}
    summary = rb.simulate(name, 2, 1, settings, bot=first_action)
    assert summary.bots["white"] == "python"
    for number, digest in enumerate(summary.table["digest"].to_pylist()):
        game = rb.load(name, 1, settings, game=number)
        while not game.outcome:
            game.step(
                first_action(game)
                if game.to_move == "white" and not game.duel
                else game.suggest(summary.bots.get(game.to_move))
            )
        assert game.digest() == digest


@pytest.mark.parametrize("name", ["bloody/duel", "souls/watcher"])
def test_a_function_in_the_arena_fights_the_duels_that_it_would_fight_alone(name):
    for number, row in enumerate(rb.simulate(name, 2, 1, bot=charge).table.to_pylist()):
        duel = rb.load(name, 1, game=number)
        while not duel.outcome:
            duel.tick(white=charge(duel, "white"))
        assert (duel.outcome.reason, len(duel.pressed)) == (row["reason"], row["steps"])


def test_what_a_function_does_to_the_game_that_it_is_shown_changes_nothing():
    def meddler(game):
        action = str(first_action(game))
        game.play(game.legal_actions()[-1])
        return action

    assert len({rb.simulate(LEVEL, 3, 1, {"max_turns": 9}, bot=bot).digest for bot in (meddler, first_action)}) == 1


def test_a_function_is_called_from_one_thread_unless_more_are_asked_for():
    threads = set()
    summary = rb.simulate(
        LEVEL, 20, 1, {"max_turns": 3}, bot=lambda g: threads.add(threading.get_ident()) or g.suggest()
    )
    assert (len(threads), summary.workers) == (1, 1)


@pytest.mark.parametrize(
    ("name", "settings", "bot"),
    [(LEVEL, {"max_turns": 9}, first_action), ("souls/watcher", {"souls.seconds": 3}, charge)],
)
def test_a_functions_batch_keeps_replays_that_verify(name, settings, bot, tmp_path):
    rb.simulate(name, 2, 1, settings, bot=bot, out=tmp_path)
    replay = rb.read_replay(tmp_path / "replays" / "longest.json")
    assert replay.verify() is None


@pytest.mark.parametrize("answer", ["e2e5", None, 3, "resign", ["e2e4"]], ids=str)
def test_a_wrong_move_names_the_function_and_the_game(answer):
    def mine(game):
        return answer

    with pytest.raises(rb.IllegalAction, match="mine, in game 0: "):
        rb.simulate(LEVEL, 2, bot=mine)


@pytest.mark.parametrize("answer", [{"kick"}, 3], ids=str)
def test_a_wrong_button_names_the_function_and_the_game(answer):
    def mine(duel, side):
        return answer

    with pytest.raises(rb.IllegalAction, match="mine, in game 0: "):
        rb.simulate("bloody/duel", 2, bot=mine)


def test_a_functions_own_exception_reaches_the_caller_and_leaves_no_results(tmp_path):
    with pytest.raises(ZeroDivisionError):
        rb.simulate(LEVEL, 2, bot=lambda game: 1 / 0, out=tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_function_cannot_play_a_whole_run():
    with pytest.raises(rb.ScenarioError, match="one boss"):
        rb.simulate("souls/run", 1, bot=charge)
