"""Going on from a moment of a replay."""

from dataclasses import replace

import pytest

import rogueboard as rb
from rogueboard.lab.execution.rerun import rerun_game
from rogueboard.lab.studies.base import StudyInput
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.scenarios.app import user_data as folders
from rogueboard.scenarios.app.autosave import Autosave
from rogueboard.scenarios.app.resume_from_replay import take_over_board, take_over_duel
from rogueboard.scenarios.souls import memory_file

pytestmark = pytest.mark.window


def of_a_batch(name, bot=None, **settings):
    settings = {key.replace("players_", "players."): value for key, value in settings.items()}
    return rerun_game(StudyInput(name, settings, bot).job, 1, 2).replay()


@pytest.fixture
def watch(launch):
    """A player who has paused the replay, and pressed those keys from its start."""

    def start(replay, screen, *keys):
        player = launch(request=LaunchRequest(replay=replay))
        player.reach(screen)
        for key in "Home", *keys:
            player.key(key)
        return player

    return start


def test_a_level_goes_on_from_the_step_on_show_and_spares_the_players_own_game(watch):
    own = rb.load("enemies/level-1", seed=9)
    autosave = Autosave(own)
    own.play(own.suggest())
    autosave.save()
    kept = (path := autosave.slot.path).read_bytes()
    replay = of_a_batch("enemies/level-1")
    player = watch(replay, "BoardReplayScreen", "End")
    assert "Take over" not in player.labels
    player.key("Left")
    player.click("Take over")
    player.reach("BoardPlayScreen")
    assert player.game.digest() == replay.cut(replay.length - 1).resimulate().digest()

    last = player.game.read_action(replay.steps[-1].action)
    player.click(last.source, last.target)
    player.written()
    assert player.game.outcome.winner == "white"
    assert (path.read_bytes(), player.app.profile.cleared) == (kept, {})


def test_between_bots_the_person_gets_the_side_to_move_and_the_other_bot_answers(watch):
    player = watch(
        of_a_batch("chess", players_white="random", players_black="greedy"), "BoardReplayScreen", "Right", "t"
    )
    player.reach("BoardPlayScreen")
    assert player.game.scenario.seats == {"white": "random", "black": "human"}
    player.click("g8", "f6")
    player.until(lambda: len(player.game.history) == 3, 0.1)


@pytest.mark.parametrize("fault", ["refuse step 2", "another position"])
def test_a_replay_that_todays_rules_do_not_follow_says_so_and_stays_on_show(watch, midgame, fault):
    replay = midgame.replay()
    step = replay.steps[2]
    changes = {"action": "a1a1"} if "refuse" in fault else {"status": replace(step.status, pieces_lost=7)}
    replay.steps[2] = replace(step, **changes)
    player = watch(replay, "BoardReplayScreen", "Right", "Right", "t")
    player.until(lambda: player.app.dialogs.error)
    assert fault in player.app.dialogs.error
    assert player.screen.step == 2


def test_a_boss_fight_goes_on_from_the_frame_on_show_and_teaches_nothing(watch):
    replay = of_a_batch("souls/watcher")
    player = watch(replay, "BossReplayScreen", "Up", "Up")
    player.click("Take over")
    player.reach("BossPlayScreen")
    duel = player.screen.duel
    assert duel.seats == {"white": "human", "black": "boss"}
    assert duel.frame().fighters == replay.film[120][0].fighters

    player.until(lambda: player.screen.countdown < 0, 0.1)
    player.hold("a")
    player.until(lambda: duel.fighter("white").buttons == {"left"}, 0.05)
    player.send("keyup", "a")
    player.key("Escape")
    player.click("Menu")
    player.written()
    assert not memory_file.locate().exists()
    [(path, _)] = folders.list_files("replays")
    assert rb.read_replay(path).resimulate().digest() == duel.digest()


def test_a_duel_on_a_board_is_taken_over_with_its_board(watch):
    game = rb.load("bloody/board", seed=1, settings={"players.black": "human"})
    for move in "e2e4", "d7d5", "e4d5", "auto":
        game.step(move)
    replay = game.replay()
    player = watch(replay, "BoardReplayScreen", "End", "d", "Home", "Up", "t")
    player.reach("BoardPlayScreen")
    assert player.game.duel.frame().fighters == replay.steps[-1].film[60][0].fighters
    player.until(lambda: "Fight" in player.labels, 0.1)


def test_the_duels_that_bots_fought_before_a_takeover_still_verify():
    replay = of_a_batch("bloody/board", players_white="random", players_black="random", max_turns=40)
    assert any(step.film for step in replay.steps[:-1])
    assert take_over_board(replay, replay.length - 1).replay().verify() is None


def test_a_runs_last_fight_goes_on_as_practice_against_its_boss():
    replay = of_a_batch("souls/run", "expert")
    duel = take_over_duel(replay, 30)
    assert duel.settings["souls"]["boss"] == duel.ring.boss.key == replay.film.ring.boss.key
    assert (duel.settings["souls"]["run"], duel.seats["white"]) == (False, "human")
