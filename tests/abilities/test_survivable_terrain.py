"""Bots, goals and cards judge a tile by what its abilities really do."""

import pytest

from rogueboard.renderers import assets
from rogueboard.scenarios.text.ascii_board import render_board
from rogueboard.scenarios.text.tooltips import tile_tooltip
from rogueboard.scenarios.view import Terrain
from rogueboard.systems.board.hooks import action_gain
from rogueboard.systems.board.planes import read_planes
from rogueboard.systems.spells.owners.terrain import WORN_PLANE
from tests.abilities.helpers import dummy, level, marked, play

HURT = {"effects": "damage"}
ROTTEN = {"crack": {"charges": 1, "effects": "armour"}, "collapse": HURT}
PLATE = {"piece.king.abilities": ["plate"], "ability.plate": {"trigger": "always", "effects": "armour"}}


def floor(abilities, zone="a2:f2"):
    tables = {f"ability.{key}": table for key, table in abilities.items()}
    return {"terrain.odd": {"zone": zone, "symbol": "%", "abilities": list(abilities)}} | tables


def crossing(abilities, zone="a2:f2", **settings):
    return level("Ka1", dummy("f6"), goal={"slay": False, "reach": "a4"}, **floor(abilities, zone), **settings)


def gain(game, move):
    (action,) = (action for action in game.legal_actions() if str(action) == move)
    return action_gain(game.world, action.code)


@pytest.mark.parametrize(
    ("abilities", "settings"),
    [
        (ROTTEN, {}),
        ({"it": {"effects": ["shield", "damage"]}}, {}),
        ({"it": HURT | {"spares": "king"}}, {}),
        ({"it": HURT | {"chance": 1}}, {}),
        ({"it": {"effects": "destroy"}}, {}),
        ({"it": HURT}, PLATE),
    ],
)
def test_a_bot_crosses_a_floor_that_its_runner_survives(abilities, settings):
    game = crossing(abilities, **settings)
    assert game.scene().status.goals[0].progress == "3 moves away" and gain(game, "a1a2") > 0
    for _ in range(3):
        game.step(game.suggest("greedy"))
    assert game.outcome.reason == "reached"


@pytest.mark.parametrize("keys", [{}, {"side": "own"}, {"only": "king"}, {"spares": "rook"}])
def test_a_floor_that_must_kill_the_runner_is_no_path(keys):
    game = crossing({"it": HURT | keys})
    assert game.scene().status.goals[0].progress == "no clear path" and gain(game, "a1a2") < -4000


def test_a_path_goes_round_a_risk_unless_time_is_too_short():
    risk = {"it": HURT | {"chance": 50}}
    assert crossing(risk, "a2:d2").scene().status.goals[0].progress == "8 moves away"
    assert crossing(risk, "a2:d2", **{"goal.within": 7}).scene().status.goals[0].progress == "3 moves away"


def test_a_chance_of_death_costs_that_share_of_the_piece():
    game = level("Ka1 Rd1", dummy("f6"), **floor({"it": HURT | {"chance": 20}}, "d2"))
    assert gain(game, "d1d2") - gain(game, "d1c1") == -100


def test_a_cracked_tile_differs_from_a_whole_one_for_players_and_bots():
    game = level("Ka1 Rd1", dummy("f6"), **floor(ROTTEN, "c3:d3"))
    play(game, "d1d3 d3d2")
    notes = [
        [entry.note for entry in tile_tooltip(game.scene(), (x, 2)).entries if entry.title == "Crack"] for x in (2, 3)
    ]
    assert notes == [["1 charge"], ["0 charges"]] and marked(game, "Worn") == {"d3"}
    assert " %% {%%}" in render_board(game.scene()) and list(read_planes(game.world)[WORN_PLANE].values()) == [1]
    whole = level("Ka1 Rd2", dummy("f6"), **floor(ROTTEN, "c3:d3"))
    assert gain(game, "d2d3") - gain(whole, "d2d3") == -1500
    assert list(game.replay().steps)[-1].status.tile_abilities == game.scene().status.tile_abilities


def test_a_tiles_card_counts_its_cooldown_down():
    game = level("Ka1 Rd1", dummy("f6"), **floor({"bless": {"cooldown": 3, "effects": "armour"}}, "d3"))
    play(game, "d1d3 d3d2")
    assert tile_tooltip(game.scene(), (3, 2)).entries[-1].note == "waits 2 turns"


@pytest.mark.parametrize("colour", ["", "#a52a2a", "#ff0000", "#dc143c"])
def test_terrain_is_never_drawn_as_a_red_tile(colour):
    tile = assets.render_sprite(assets.terrain_sprite("odd", Terrain("odd", (), colour=colour, hazard=True)), 60, 60)
    red, green, blue, _ = tile.getpixel((10, 30))
    assert green > 0.55 * red and green > blue and tile.getpixel((1, 1))[3] == 0
