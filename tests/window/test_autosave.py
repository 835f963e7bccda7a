"""What the window has saved at any moment, and how the menus offer and delete it."""

import pytest

import rogueboard as rb
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.scenarios.app.autosave import FIGHT_INTERVAL
from rogueboard.scenarios.app.user_data import Profile, list_files
from tests.campaign.helpers import write
from tests.terminal.helpers import play_piped
from tests.window.test_capture_duels import board, challenge, enter

pytestmark = pytest.mark.window


def only_save(player):
    """What a kill would leave."""
    player.written()
    [(path, _)] = list_files("saves")
    return path


def fight_until_saved(player):
    player.until(lambda: len(player.screen.duel.pressed) > FIGHT_INTERVAL, 0.1)
    return only_save(player)


def test_a_second_game_keeps_the_first_and_either_can_be_deleted(launch):
    play_piped("enemies/level-1", "e4\na3\n")
    player = launch()
    player.click("Levels", "First blood", "Start afresh")
    player.reach("BoardPlayScreen")
    player.click("d2", "d4", "Menu")
    player.written()
    player.click("Levels", "First blood", "Choose one", "Delete", "Keep it")
    assert len(list_files("saves")) == 2
    player.key("Delete")
    player.click("Delete it")
    assert rb.restore(only_save(player)).turn == 2
    player.click("Back", "First blood", "Go on with it")
    player.reach("BoardPlayScreen")
    player.click("Start again", "Start again")
    player.written()
    assert list_files("saves") == []


def test_every_move_of_a_board_with_many_units_is_saved(launch):
    spawn = [{"enemy": "grunt", "count": 2000, "zone": "a12:bh60"}]
    settings = {"board.layout": "", "board.width": 60, "board.height": 60, "spawn": spawn}
    player = launch("enemies/level-1", settings | {"army": [{"piece": "king", "zone": "e1"}]})
    player.screen._play(player.game.legal_actions()[0])
    player.until(lambda: player.game.turn)
    assert rb.restore(only_save(player)).turn == 1


@pytest.mark.parametrize("in_a_campaign", [False, True])
def test_a_souls_fight_is_saved_as_it_goes_and_resumes_paused(launch, tmp_path, in_a_campaign):
    text = 'title = "Down"\ndifficulty.only = {}\nworld.cellar.stages = ["down"]\nstage.down.scenario = "souls/run"'
    session = rb.load(write(tmp_path, text), 1) if in_a_campaign else rb.load("souls/run", 1)
    run = session.begin() if in_a_campaign else session
    for key in "rook", "flame", "fight":
        run.choose(key)
    session.save(tmp_path / "gate.json")
    player = launch(request=LaunchRequest(save=tmp_path / "gate.json"))
    player.reach("RunFightScreen")
    assert player.screen.paused
    player.click("Go on")
    left = fight_until_saved(player).read_bytes()
    (tmp_path / "killed.json").write_bytes(left)
    player.app.open(LaunchRequest())
    player.written()
    player.click("Replays and saves", "Saved games")
    player.until(lambda: player.screen._previewed == player.screen.path)
    assert player.screen.preview.words == "In a fight on floor 1, as a rook."
    player.app.open(LaunchRequest(save=tmp_path / "killed.json"))
    player.reach("RunFightScreen")
    player.run(3)
    assert (player.screen.paused, len(player.screen.duel.pressed)) == (True, FIGHT_INTERVAL)


def test_a_duel_on_the_board_is_saved_as_it_goes(launch):
    player = board(launch)
    challenge(player, "e4", "d5")
    enter(player)
    assert len(rb.restore(fight_until_saved(player)).duel.pressed) == FIGHT_INTERVAL


def test_muting_keeps_a_best_result_that_the_terminal_has_set_meanwhile(launch):
    player, game, moves = launch(), rb.load("enemies/level-1", 1), ""
    while not game.outcome:
        game.play(action := game.suggest())
        moves += f"{action}\n"
    play_piped("enemies/level-1", moves)
    for muted in True, False:
        player.key("m")
        player.written()
        assert (Profile.read().muted, list(Profile.read().cleared)) == (muted, ["enemies/level-1"])


def test_a_game_with_an_edited_draft_is_offered_again(launch):
    player = launch(request=LaunchRequest("gensou/standard", 3))
    player.reach("DraftScreen")
    player.click("Tewi", "Who plays Black", "Who plays Black", "Begin")
    player.reach("BoardPlayScreen")
    player.click("e2", "e4")
    digest, title = player.game.digest(), player.game.scenario.stage.title
    player.click("Menu")
    player.written()
    player.click("Gensou", title, "Go on with it")
    player.reach("BoardPlayScreen")
    assert player.game.digest() == digest


def test_resigning_a_game_of_four_shows_the_result_and_leaves_no_save(launch):
    seats = {f"players.{side}": "random" for side in ("red", "black", "blue")}
    player = launch(request=LaunchRequest("gensou/four-player", 1, settings=seats, drafted=True))
    player.reach("BoardPlayScreen")
    player.click("f2", "f3")
    player.until(lambda: "Resign" in player.labels, 0.1)
    assert only_save(player)
    player.click("Resign", "Resign")
    player.until(lambda: "Try again" in player.labels, 0.1)
    player.written()
    turn = player.game.turn
    assert (player.game.history[-1].action.resigns, list_files("saves")) == (True, [])
    player.key("Escape")
    player.until(lambda: player.game.turn > turn + 1, 0.1)
    player.written()
    assert ("Try again" in player.labels, list_files("saves")) == (False, [])
