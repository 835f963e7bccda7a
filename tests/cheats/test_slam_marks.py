"""What a player is shown of the coming slam."""

import random

import pytest

import rogueboard as rb
from rogueboard.renderers.terminal.renderer import TerminalRenderer
from rogueboard.scenarios.text import tooltips
from rogueboard.systems.board.geometry import tile_name, tile_xy

PEOPLE = {"players.black": "human", "cheats.mind-control.enabled": False}


def tiles(stretches):
    ends = [(tile_xy(first), tile_xy(last)) for first, last in stretches]
    return {tile_name(x, y) for (x, top), (_, end) in ends for y in range(end, top + 1)}


def position(fen, **more):
    return rb.load("bosses/jester", 1, PEOPLE | {"board.fen": fen, "cheats.slam.first": 1} | more)


def test_a_file_that_his_next_move_can_open_is_marked():
    scene = position("3r3k/3n4/8/8/8/8/3P4/K7 w - - 0 1").scene()
    assert scene.status.slams == ()
    assert ("d7", "d1") in scene.status.possible_slams
    assert "May open to a rook" in str(tooltips.tile_tooltip(scene, tile_xy("d2")))


def test_the_pawn_behind_a_queen_who_steps_aside_dies_on_a_marked_tile():
    game = position("rrrrrrrr/r2qkbnr/ppp1p1pp/2n1bp2/4N3/5Q2/PPPPBPPP/R1B1K1NR w KQ - 0 1")
    marked = tiles(game.scene().status.possible_slams)
    game.play("Nc3")
    assert [event.source for event in game.play("Qc7") if event.kind == "capture"] == ["d2"]
    assert "d2" in marked
    assert not marked & {"e7", "g7"}  # They could open, but with nothing to take.


def test_the_terminal_names_the_files_that_could_open(capsys):
    TerminalRenderer().show(position("3r3k/3n4/8/8/8/8/3P4/K7 w - - 0 1").scene(), [])
    assert "could open to the slam: d7 to d1" in capsys.readouterr().out


def test_a_file_that_cannot_be_opened_in_time_is_not_marked():
    status = position("3r3k/3n4/3p4/8/8/8/3P4/K7 w - - 0 1").scene().status
    assert "d2" not in tiles(status.possible_slams)


def test_a_file_that_white_may_help_to_open_is_marked_until_white_has_not():
    game = position("3r3k/3n4/3p4/R7/8/B7/3P4/K7 w - - 0 1")
    assert "d2" in tiles(game.scene().status.possible_slams)
    game.play("a1b1")
    assert "d2" not in tiles(game.scene().status.possible_slams)


def test_nothing_is_forecast_before_the_round_of_the_slam():
    game = position("3r3k/3n4/8/8/8/8/3P4/K7 w - - 0 1", **{"cheats.slam.first": 2})
    assert game.scene().status.possible_slams == ()


def test_the_forecast_leaves_the_game_as_it_was():
    game = position("3r3k/3n4/8/8/8/8/3P4/K7 w - - 0 1").copy()
    digest = game.digest()
    game.scene()
    assert game.digest() == digest


@pytest.mark.slow
@pytest.mark.parametrize("mix", [{}, {"spells.enabled": True}], ids=["plain", "spells"])
def test_no_piece_is_slammed_on_a_tile_that_was_unmarked_when_white_moved(mix):
    victims = 0
    for seed in range(4):
        game, dice, marked = rb.load("bosses/jester", seed, {"players.black": "human"} | mix), random.Random(seed), ()
        while not game.outcome and game.turn < 60:
            status = game.scene().status
            if game.to_move == "white" and not status.question:
                marked = tiles(status.slams + status.possible_slams)
            for event in game.step(dice.choice(game.legal_actions())):
                if (event.kind, event.cause) == ("capture", "slam"):
                    assert event.source in marked, f"seed {seed}\n{game}"
                    victims += 1
    assert victims >= 5
