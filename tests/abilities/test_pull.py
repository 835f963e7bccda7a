"""The effect `pull` draws a unit towards the centre of its ability."""

import pytest

import rogueboard as rb
from tests.abilities.helpers import dummy, level, play, tiles, wait


def angler(position, reach, shape="line", **settings):
    reel = {"shape": shape, "range": 4, "side": "enemy", "cooldown": 5, "effects": {"do": "pull", "tiles": reach}}
    return level(position, dummy("e6", "reel"), ability={"reel": reel}, **settings)


@pytest.mark.parametrize(("reach", "end"), [(2, "e4"), (9, "e5")])
def test_an_enemy_warns_and_then_pulls_a_piece_no_further_than_its_own_side(reach, end):
    game = angler("Ka1 Ne2", reach)
    wait(game)
    assert tiles(game, "knight") == {"e2"} and "e2" in game.scene().highlighted
    assert [str(event) for event in wait(game) if event.kind == "push"] == [
        f"White's knight is pulled from e2 to {end}"
    ]
    assert f"up to {reach} tiles closer" in game.scene().stage.abilities["reel"].rule


def test_a_piece_off_the_lines_is_not_pulled_past():
    game = angler("Ka1 Nd2", 9, "around")
    wait(game, 2)
    assert tiles(game, "knight") == {"e5"}


def test_a_pull_ends_in_a_pit_and_the_recap_says_how():
    game = angler("Ka1 Ne2", 3, **{"terrain.hole": {"zone": "e3", "deadly": True}})
    wait(game, 2)
    assert not tiles(game, "knight") and "was pulled from e2 to e3" in str(game.replay().deaths()[0])


def test_an_area_pulls_onto_its_empty_middle():
    well = {"shape": "board", "area": "square", "radius": 2, "side": "enemy", "effects": {"do": "pull", "tiles": 5}}
    game = level("Ka1", dummy("f6"), ability={"well": well}, relics={"white": ["well"]})
    game.step(next(action for action in game.legal_actions() if action.spell and action.target == "d5"))
    play(game, "a1b1")
    assert tiles(game, "foe1") == {"d5"}


def test_a_negative_push_is_refused_with_a_word_on_pull():
    with pytest.raises(rb.ScenarioError, match="to push or pull, from 1"):
        level("Ka1", dummy("e6", "it"), ability={"it": {"shape": "line", "effects": {"do": "push", "tiles": -3}}})
