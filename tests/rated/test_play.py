"""How the rated bots play: by rating, and on each kind of board."""

from itertools import pairwise

import numpy as np
import pytest

import rogueboard as rb
from rogueboard.scenarios.arena import odds
from rogueboard.scenarios.board.scenario import bot_slot
from rogueboard.systems.ai.bots import choose_action
from tests.cheats.helpers import fen, fight
from tests.enemies.helpers import guard, level, settings_for, wall
from tools.policy.matches import match_scores


def chance(game, bot, wanted):
    """The chance that the bot picks an action whose name the function wants."""
    return sum(share for action, share in game.policy(bot).items() if wanted(str(action)))


@pytest.mark.slow
@pytest.mark.parametrize("weaker", [600, 1000])
def test_400_points_of_rating_score_80_to_95_percent(weaker):
    assert 0.8 <= np.mean(match_scores(weaker + 400, weaker, 200)) <= 0.95


@pytest.mark.slow
def test_the_wins_on_a_hard_level_rise_with_the_rating():
    wins = [
        rb.simulate("enemies/level-9", games, seed=1, bot=f"elo-{rating}").rates["white"].value
        for rating, games in [(600, 400), (1100, 400), (1600, 300), (2200, 50)]
    ]
    assert all(lower + 0.05 < higher for lower, higher in pairwise(wins))
    assert wins[-1] - wins[0] >= 0.4


@pytest.mark.parametrize("rating", [900, 1000, 1100])
def test_play_changes_no_faster_at_a_round_rating_than_elsewhere(midgame, rating):
    def distance(other):
        before, after = (midgame.policy(f"elo-{each}") for each in (other, rating))
        return sum(abs(before[action] - after[action]) for action in after)

    assert distance(rating - 1) < distance(rating - 100) / 3


def test_a_stronger_player_falls_less_often_for_a_mate_in_one():
    game = fight("Kg1 Rd1 Pf2 Pg2 Ph2 kg8 re8 pf7 pg7 ph7 nd5")  # Rxd5 allows Re1 mate.
    weak, club, strong = (chance(game, f"elo-{rating}", "d1d5".__eq__) for rating in (800, 1700, 2200))
    assert weak > 0.5 > club > strong
    assert strong < 0.05


@pytest.mark.parametrize(
    "scenario",
    ["bosses/jester", "gensou/chaos", "enemies/level-9", "gensou/four-player", "bloody/board", "variants/atomic"],
)
def test_thinking_changes_nothing_and_depends_on_neither_the_dice_nor_earlier_thoughts(scenario):
    game = rb.load(scenario, seed=3).copy()
    while len(game.history) < 16 and not game.outcome:
        if not game.duel:
            world = game.world_for("elo-1200")
            choose_action(world, bot_slot("elo-1700"))
            assert (world.state == game.world.state).all()
            assert game.policy("elo-1200") == game.copy(seed=99).policy("elo-1200")
        game.step(game.suggest("elo-1700"))


def test_a_batch_with_duels_does_not_depend_on_how_its_games_are_shared_out():
    settings = {"players.black": "elo-900", "board.fen": "4k3/2n1pp2/8/8/8/8/3PP3/R3K2R w - - 0 1"}
    assert len({rb.simulate("bloody/board", 40, 1, settings, bot="elo-900", workers=n).digest for n in (1, 4)}) == 1


@pytest.mark.parametrize("rating", [600, 1800])
def test_a_lone_king_finds_the_way_round_a_wall(rating):
    settings = settings_for(f"Kb1 {wall('abcdefg', 5)}", guard("b7", hp=1, attack="none"), max_turns=60)
    assert rb.simulate("enemies/level-1", 20, 1, settings, bot=f"elo-{rating}").outcomes["white"] == 20


@pytest.mark.parametrize(("rating", "least", "most"), [(700, 4, 17), (1700, 18, 20)])
@pytest.mark.slow
def test_a_lone_king_is_mated_with_a_rook_sometimes_by_a_beginner_and_nearly_always_by_a_club_player(
    rating, least, most
):
    settings = {"board.fen": fen("Ke1 Ra1 ke5"), "players.black": "elo-1200"}
    assert least <= rb.simulate("chess", 20, 1, settings, bot=f"elo-{rating}").outcomes["white"] <= most


def warned_queen(**settings):
    game = level("Kh1 Pa2 Pb2 Qd4", guard("e6", sight=2, hp=9), **settings)
    game.play("a2a3")
    assert game.highlighted() == {"d4"}
    return game


def test_a_red_tile_is_overlooked_now_and_then_and_more_often_by_a_weaker_player():
    weak, strong = (chance(warned_queen(), bot, lambda name: name[:2] != "d4") for bot in ("elo-700", "elo-2000"))
    assert 0.002 < strong < weak < 0.1


def test_a_setting_says_how_often_a_red_tile_is_overlooked():
    never, usual, often = (
        chance(warned_queen(bots={"overlook": percent}), "elo-1000", lambda name: name[:2] != "d4")
        for percent in (0, 50, 150)
    )
    assert never < 0.001
    assert often == pytest.approx(3 * usual, rel=0.05)


def test_a_hit_that_cannot_push_is_no_escape_from_a_red_tile():
    def hits(position):
        game = level(position, guard("e2", hp=3), bots={"overlook": 0})
        game.play("a2a3")
        assert game.highlighted() == {"e1"}
        return chance(game, "elo-800", "e1e2".__eq__)

    assert hits("Ke1 Pa2 #e3") < 0.01 < 0.3 < hits("Ke1 Pa2")


def test_a_slam_is_dodged_only_when_it_is_due_and_sometimes_overlooked():
    def stays(first):
        game = fight("Kg1 Pg2 Ph2 Pf2 Nd3 Pd4 kg8 pf7 pg7 ph7 rd8", slam={"first": first, "every": 100})
        return chance(game, "elo-1000", lambda name: name[:2] != "d3")

    assert 0.005 < stays(first=1) < 0.1 < 0.4 < stays(first=5)


def test_a_piece_that_would_blow_up_its_taker_is_left_alone():
    def takes(**cheats):
        game = fight("Kg1 Pg2 Ph2 Qd1 kg8 pg7 ph7 nd5", "b", **cheats)
        game.play("--")
        return chance(game, "elo-1000", "d1d5".__eq__)

    assert takes(enchant={"first": 1, "every": 100}) < 0.02 < 0.8 < takes()


def test_a_queen_does_not_stake_herself_in_a_duel_for_a_pawn(monkeypatch):
    """The usual Pawn wins one in ten, which makes it an even bet, so this one is hardier."""
    monkeypatch.setattr(odds, "DUELS", 20)
    settings = {"board.fen": fen("Kg1 Pg2 Ph2 Qd1 kh8 pg7 ph7 pd5")}
    games = rb.load("chess", 1, settings), rb.load("bloody/board", 1, settings | {"fighter.pawn.health": 150})
    assert games[1].odds("d1d5") >= 0.7
    plain, duels = (chance(game, "elo-1000", "d1d5".__eq__) for game in games)
    assert duels < plain / 2


@pytest.mark.slow
def test_a_side_that_may_cast_beats_one_that_may_not():
    stage = rb.load("gensou/standard").scene().stage
    casters = [key for key, it in stage.characters.items() if any(stage.abilities[a].is_chosen for a in it.abilities)]
    settings = {"spells.mirrored": True, "spells.pool": casters, "spells.barred": ["black"]}
    settings["players.black"] = "elo-1200"
    summary = rb.simulate("gensou/standard", 200, 1, settings, bot="elo-1200")
    assert summary.outcomes["white"] > 1.5 * summary.outcomes["black"]


def test_a_win_that_only_a_mod_knows_of_is_taken():
    settings = {"board.fen": fen("Ke3 Pa2 Ph2 Rb1 ke8 pa7 ph7 rc8")}
    plain, hill = (rb.load(name, 1, settings) for name in ("chess", "variants/king-of-the-hill"))
    climbs = ("e3d4", "e3e4").__contains__
    assert chance(plain, "elo-800", climbs) < 0.3 < 0.95 < chance(hill, "elo-800", climbs)
