"""The built-in levels, and the bots that measure them."""

from itertools import pairwise
from math import sqrt

import pytest

import rogueboard as rb
from tests.enemies.helpers import archer, foes, guard, level, pieces

DESIGNED = range(5, 11)
GAMES = 400


def built_in(number, **settings):
    return rb.load(f"enemies/level-{number}", seed=1, settings=settings)


def types_in(game):
    settings = game.settings
    return {spawn["enemy"]: settings["enemy"][spawn["enemy"]] for spawn in settings["spawn"] if spawn["count"]}


def win_rate(number, bot="greedy"):
    return rb.simulate(f"enemies/level-{number}", games=GAMES, seed=1, bot=bot, workers=1).outcomes["white"] / GAMES


@pytest.mark.parametrize(("number", "count"), [(1, 1), (2, 1), (3, 2), (4, 3)])
def test_the_first_four_levels_set_the_full_army_against_one_to_three_grunts(number, count):
    game = built_in(number)
    assert game.fen() == "8/8/8/8/8/8/PPPPPPPP/RNBQKBNR w KQ - 0 1"
    assert [(enemy.kind, enemy.hp) for enemy in foes(game)] == [("grunt", 2)] * count
    assert (game.scene().stage.walls, game.scene().status.enemies_to_come) == ((), 0)


@pytest.mark.parametrize("number", [1, 2, 3, 4])
def test_the_grunt_is_the_placeholder_of_the_design(number):
    settings = built_in(number).settings
    design = {"hp": 2, "size": [1, 1], "sight": 1, "attack": "melee", "strike": [1, 1], "move": "king", "ai": "chase"}
    assert {key: settings["enemy"]["grunt"][key] for key in design} == design
    assert [spawn["ranks"] for spawn in settings["spawn"]] == [[6, 7, 8]]
    assert settings["rules"] == {
        "knight_knockback": "long-leg",
        "knockback_interrupts": False,
        "collision_damage": 0,
        "friendly_fire": False,
    }


def test_a_slider_kills_a_grunt_in_two_moves_before_it_can_strike():
    game = built_in(1, board={"fen": "8/8/8/8/8/8/8/K3R3"}, spawn=[{"enemy": "grunt", "tile": "e5"}])
    game.play("Rxe5")
    game.play("Rxe6")
    assert (game.outcome.winner, pieces(game)) == ("white", {"Ka1", "Re6"})


def test_each_level_starts_with_a_fresh_army():
    played = built_in(1, players={"white": "random"})
    played.play()
    assert played.outcome and pieces(played) != pieces(built_in(1))
    assert len(pieces(built_in(2))) == 16


@pytest.mark.parametrize("number", DESIGNED)
def test_the_later_levels_have_walls_and_a_small_army(number):
    game = built_in(number)
    assert game.scene().stage.walls
    assert len(pieces(game)) <= 10


def test_the_later_levels_use_five_or_more_types_with_ranged_and_large_ones_among_them():
    types = {name: table for number in DESIGNED for name, table in types_in(built_in(number)).items()}
    assert len(types) >= 5
    assert {"melee", "ranged"} <= {table["attack"] for table in types.values()}
    assert {(1, 1), (1, 2), (2, 2)} <= {tuple(table["size"]) for table in types.values()}


@pytest.mark.slow
def test_the_levels_get_harder_from_four_to_ten():
    rates = [win_rate(number) for number in range(4, 11)]
    for easier, harder in pairwise(rates):
        noise = 2 * sqrt((easier * (1 - easier) + harder * (1 - harder)) / GAMES)
        assert harder <= easier + noise, rates
    assert rates[-1] < rates[1] - 0.25, rates


@pytest.mark.slow
@pytest.mark.parametrize("number", [4, 5])
def test_greedy_wins_more_than_random(number):
    assert win_rate(number) > win_rate(number, "random") + 0.1


def test_a_batch_scores_turns_and_pieces_lost_since_a_full_army_hardly_loses():
    greedy, blind = (
        rb.simulate("enemies/level-4", games=100, seed=1, bot=bot, workers=1) for bot in ("greedy", "random")
    )
    for column in ("turns", "pieces_lost"):
        assert sum(greedy.table[column].to_pylist()) < sum(blind.table[column].to_pylist())


@pytest.mark.parametrize("position", ["Kd4 Ph2", "Kh1 Qd4 Ph2"], ids=["king", "queen"])
@pytest.mark.parametrize("seed", range(3))
def test_greedy_gets_a_marked_piece_off_every_red_tile(position, seed):
    game = level(position, archer("e6", sight=2, strike=[3, 1]), seed=seed)
    game.play("h2h3")
    assert game.highlighted() == {"c4", "d4", "e4"}
    game.play(game.suggest("greedy"))
    assert len(pieces(game)) == len(position.split())


def test_greedy_saves_the_king_before_the_queen():
    game = level("Kb4 Qg4 Pe2", archer("a6", sight=2), archer("h6", sight=2))
    game.play("e2e3")
    assert game.highlighted() == {"b4", "g4"}
    assert game.suggest("greedy").source == "b4"


def test_greedy_takes_a_win():
    assert str(level("Ka1 Re1", guard("e5", hp=1)).suggest("greedy")) == "e1e5"


@pytest.mark.parametrize(
    ("name", "side", "army", "host"), [("enemies/horde", 24, 35, 104), ("enemies/horde-256", 256, 1_000, 10_000)]
)
def test_the_hordes_have_their_stated_sizes(name, side, army, host):
    game = rb.load(name, seed=1)
    stage, status = game.scene().stage, game.scene().status
    assert (stage.width, stage.height, len(pieces(game))) == (side, side, army)
    assert len(foes(game)) + status.enemies_to_come == host
