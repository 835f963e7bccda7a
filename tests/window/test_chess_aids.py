"""What a chess player reaches for: drawn shapes, premoves, clocks and the review. Also the warning of a king on red."""

import threading

import pytest

import rogueboard as rb
from rogueboard.renderers import palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.scenarios.app import user_data
from tests.game.test_red_tiles import KING_MARKED
from tests.window.conftest import xdotool

pytestmark = pytest.mark.window

FRIENDS = {"players.black": "human"}


def moves(player):
    return [str(decision.action) for decision in player.game.history]


def test_a_move_that_leaves_the_king_on_red_is_marked_and_asks_once(launch):
    player = launch("enemies/level-1", KING_MARKED)
    player.game.step("h1h2")
    player.settle()
    player.click("h2")
    player.point_at((5, 5))
    assert player.colour("h4", 0.3, 0.5) == palette.RED
    player.click("h3")
    assert moves(player) == ["h1h2"] and player.labels == ["Play it anyway", "Think again"]
    player.key("Return")
    player.click("h2", "h4", "Play it anyway")
    assert player.game.outcome.reason == "king-struck"


def test_the_right_button_draws_shapes_and_a_click_removes_them(launch):
    player = launch("chess", FRIENDS)
    player.drag("e2", "e4", button=3)
    player.click("d5", "a3", "a3", button=3)
    xdotool("keydown", "shift")
    player.click("d4", button=3)
    player.send("keyup", "shift")
    green, red = palette.GREEN, palette.RED
    assert player.screen.shapes.drawn == {((4, 1), (4, 3)): green, ((3, 4), (3, 4)): green, ((3, 3), (3, 3)): red}
    assert player.colour("d5", 0.94) == player.colour("e3", 0.5) == green
    player.click("h5")
    assert not player.screen.shapes.drawn and not moves(player)


def test_a_premove_is_played_if_it_is_legal_and_can_be_cancelled(launch):
    player = launch("chess", {"board.fen": "k7/p7/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1"})

    def let_the_bot_move():
        player.until(lambda: player.game.to_move == "white" and not player.screen.premove.piece, 0.1)
        player.settle()

    player.click("g1", "f3")
    player.drag("f3", "g1")
    assert moves(player) == ["g1f3"]
    player.until(lambda: len(moves(player)) == 4, 0.1)
    assert moves(player)[2] == "f3g1"
    player.settle()
    player.click("b1", "c3", "a1", "a4")  # The pawn is in the way.
    assert player.screen.premove.target == (0, 3)
    let_the_bot_move()
    player.click("c3", "b1", "h2", "h3")
    player.click("e4", button=3)
    let_the_bot_move()
    assert len(moves(player)) == 8
    player.click("g1", "f3", "g2")  # A piece that is only selected stays so.
    let_the_bot_move()
    player.click("g3")
    assert moves(player)[-1] == "g2g3"


def test_a_clock_pauses_is_saved_and_ends_the_game(launch):
    player = launch("chess", FRIENDS)
    player.key("c")
    player.click("3 minutes, plus 2 seconds a move", "e2", "e4", "e7", "e5")
    player.settle()
    player.screen.update(30, set())
    player.key("c")
    left = player.game.clock.left
    assert 149 < left["white"] <= 150 and left["black"] == 180
    player.screen.update(30, set())
    player.written()
    player.app.open(LaunchRequest(save=user_data.list_files(user_data.SAVES)[0][0]))
    player.reach("BoardPlayScreen")
    player.screen.update(30, set())
    assert player.game.clock.left == left and user_data.Profile.read().time_control == "3+2"
    player.click("Start the clock", "g1", "f3")
    assert player.game.clock.left["white"] == left["white"] + 2
    player.settle()
    player.screen.update(181, set())
    assert player.game.outcome == rb.Outcome("white", "time-forfeit")


def test_the_review_is_made_on_another_thread_and_leads_to_the_blunder(launch, monkeypatch):
    player, threads = launch("chess", FRIENDS), []
    from rogueboard.renderers.window.board import review_pane  # It needs the display.

    review = review_pane.review
    monkeypatch.setattr(review_pane, "review", lambda game: threads.append(threading.current_thread()) or review(game))
    for move in "f3", "e5", "g4", "Qh4#":
        player.game.step(move)
    player.until(lambda: "See where it turned" in player.labels, 0.1)
    player.click("See where it turned")
    player.reach("BoardReviewScreen")
    player.until(lambda: player.screen.review.is_done)
    assert threads and threading.main_thread() not in threads
    player.click("2. g4??")
    assert player.screen.step == 2 and player.colour("g3", 0.5) == palette.RED
    player.click((player.app.ui.whole.width - 390, player.app.ui.whole.height - 100))
    assert player.screen.step == 4
    player.key("Escape")
    assert player.game.outcome.winner == "black"
