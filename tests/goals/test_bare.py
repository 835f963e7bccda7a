"""`goal.bare`: taking all of Black's pieces but the king wins."""

import pytest

import rogueboard as rb


def start(scenario, fen):
    return rb.load(scenario, 1, {"board.fen": fen, "goal.bare": True, "players.black": "human"})


def test_taking_the_last_piece_wins_even_with_too_little_to_mate():
    game = start("chess", "4k3/8/8/3p4/1p6/8/2N5/4K3 w - - 0 1")
    for move in "c2b4", "e8e7":
        game.step(move)
    assert game.scene().status.goals[-1].progress == "1 piece left"
    game.step("b4d5")
    assert game.outcome == rb.Outcome("white", "bare-king")


def test_the_last_pretender_begins_the_second_phase_and_does_not_win():
    game = start("bosses/king", "4k3/8/8/8/1p6/8/2N5/4K3 w - - 0 1")
    game.step("c2b4")
    assert not game.outcome and len(game.units()) == 32


def test_it_needs_an_army_to_bare():
    with pytest.raises(rb.ScenarioError, match=r"goal\.bare: Black needs a king"):
        rb.load("enemies/level-1", 1, {"goal.bare": True})
