"""The auditor's forced losses are exactly those of a brute-force search."""

import os

import pytest

import rogueboard as rb
from tests.audit.helpers import AMBUSH, BASE, at, audit, is_lost, level, of_kind

GAMES = int(os.environ.get("ROGUEBOARD_SOAK_AUDIT_GAMES") or 20)

WIDE = {"enemy__grunt__strike": [3, 3]}

# The moves to search, and the level
LEVELS = {
    "a lone king": (3, level("..../..../K...", at("grunt", "a1:d3", 2), **WIDE)),
    "a defender": (3, AMBUSH),
    "a wave's dice": (4, level("...../...../K....", at("mortar", "e3"), at("grunt", "a1:e3", turn=1), **WIDE)),
    "a limit": (3, level("...../...../K....", at("grunt", "a2:e3"), goal__within=3)),
}


@pytest.mark.parametrize(("most", "settings"), LEVELS.values(), ids=LEVELS)
def test_the_forced_losses_and_their_lengths_are_those_of_brute_force(most, settings):
    expected = {}
    for number in range(GAMES):
        game = rb.load(BASE, 1, settings, game=number)
        if is_lost(game, most):
            expected[number] = next(moves for moves in range(most + 1) if is_lost(game, moves))
    result = audit(settings, GAMES, moves=most, only="forced-loss", examples=0)
    assert {found.game: found.evidence["moves"] for found in result.findings} == expected
    assert 0 < len(expected) < GAMES


def test_a_bots_win_hides_no_forced_loss():
    whole, alone = (audit(AMBUSH, 40, only=only, examples=0) for only in ((), "forced-loss"))
    assert of_kind(whole, "forced-loss") == alone.findings != []


def test_the_replay_is_the_longest_defence():
    for found in audit(AMBUSH, 40, only="forced-loss", examples=2).findings[:2]:
        assert found.proved and found.replay.outcome.winner == "black"
        assert found.replay.length == found.evidence["moves"]
        assert (found.replay.seed, found.replay.game, found.replay.verify()) == (1, found.game, None)


@pytest.mark.parametrize(
    ("fen", "moves"), [("8/8/8/8/8/2k5/7q/K7 w", 1), ("8/8/8/8/8/2k5/7r/1K6 w", 2), ("k7/8/8/8/3K4/8/8/7r w", 0)]
)
def test_against_an_army_a_loss_is_a_mate_that_black_can_force(fen, moves):
    settings = {"board.fen": fen, "players.black": "random"}
    result = audit(settings, 2, "chess", moves=2, only="forced-loss")
    assert [found.evidence["moves"] for found in result.findings] == [moves] * (2 if moves else 0)
    assert is_lost(rb.load("chess", 1, settings | {"players.black": "human"}), 2) == bool(moves)
    assert all(found.replay.outcome.reason == "checkmate" for found in result.findings[:1])


def test_a_loss_that_a_duel_could_avert_is_not_forced(rough_odds):
    trap = level("../K.", at("grunt", "b2"), enemy__grunt={"hp": 9, "fighter": "pawn"}, **WIDE)
    assert audit(trap, 1, moves=2, only="forced-loss", examples=0).findings
    assert not audit(trap | {"duel.captures": True}, 1, moves=2, only="forced-loss", examples=0).findings


def test_a_search_that_is_too_large_proves_nothing_and_says_so():
    settings = {"goal.within": 6, "enemy.grunt.hp": 99}
    result = audit(settings, 1, "enemies/level-1", only="forced-loss")
    assert not result.findings and "In 1 game it was too large to finish" in result.searched[0]
