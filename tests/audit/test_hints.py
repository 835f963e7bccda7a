"""Hints come from the solver where it can prove a win, and never depend on the dice."""

import rogueboard as rb
from rogueboard.scenarios.audit.hints import find_hint
from tests.audit.helpers import BASE, POST, at, level


def test_following_the_hints_wins_as_soon_as_the_first_one_says():
    game = rb.load(BASE, 1, level("...../...../...../K...N", at("post", "a4"), at("post", "d4"), enemy__post=POST))
    promised = find_hint(game).wins_in
    for left in range(promised, 0, -1):
        hint = find_hint(game)
        assert hint.wins_in == left
        game.play(hint.action)
    assert promised > 2 and game.outcome.winner == "white"


def test_a_mate_is_proved_against_every_defence():
    hint = find_hint(rb.load("chess", 1, {"board.fen": "k7/8/2K5/8/8/8/8/7R w", "players.black": "human"}))
    assert (hint.wins_in, hint.promise) == (2, "It wins in 2 moves, whatever happens.")


def test_a_win_that_needs_the_dice_is_not_promised():
    """Wherever the second post arrives, the queen can take it. Where it does is not known in advance."""
    settings = level("..../..../Q..K", at("post", "a3"), at("post", "b2:b3", turn=1), enemy__post=POST)
    game = rb.load(BASE, 1, settings)
    assert [find_hint(game.copy(seed=seed)).wins_in for seed in range(3)] == [None] * 3
    game.play("a1a3")
    assert find_hint(game).wins_in == 1


def test_the_terminal_says_what_it_has_proved(command):
    options = "--renderer", "terminal", "--set", "spawn=[{tile='a3'}]"
    assert "It wins in 2 moves" in command("play", "enemies/level-1", *options, typed="hint\nquit\n").stdout
