"""An ability that makes no sense for its owner is refused with the cause, and one that does nothing is warned of."""

import pytest

import rogueboard as rb
from rogueboard.scenarios import modes
from rogueboard.scenarios.config.resolve import ScenarioSource
from tests.abilities.helpers import BOOM

ENEMY, PIECE, RELIC = {"enemy.grunt.abilities": "it"}, {"piece.rook.abilities": "it"}, {"relics.white": "it"}
TERRAIN = {"terrain.odd": {"zone": "d4", "abilities": "it"}}
AROUND = {"shape": "around", "pick": 1}


@pytest.mark.parametrize(
    ("owner", "ability", "cause"),
    [
        ({"enemy.grunt.abilities": "ti"}, BOOM, "there is no ability called 'ti'"),
        (ENEMY, {"trigger": "reaction", "effects": "stop"}, "for an enemy the choices are cast, always"),
        (ENEMY, {"trigger": "removed", "effects": "respawn"}, "respawn works only for a character, a piece or a relic"),
        (ENEMY, {"effects": "become"}, "become works only on pieces"),
        (ENEMY, AROUND | {"effects": "summon"}, "name an enemy type"),
        (ENEMY, AROUND | {"effects": {"do": "summon", "enemy": "grnt"}}, r"'grnt' \(did you mean grunt"),
        (ENEMY, AROUND | {"effects": {"do": "summon", "enemy": "grunt", "piece": "pawn"}}, "not both"),
        (ENEMY, {"effects": "heal", "cost": 2}, "points buy only what a player decides on"),
        (ENEMY | {"enemy.grunt.size": [2, 2]}, AROUND | {"effects": "teleport"}, "too heavy"),
        (PIECE, {"effects": "heal"}, "a piece has no HP"),
        (PIECE, {"trigger": "hurt", "effects": "shield"}, "for a piece the choices are"),
        (PIECE, {"effects": "shield", "takes_turn": False, "shape": "board", "pick": 2}, "one tile at most"),
        (PIECE, {"trigger": "moves", "effects": "shield", "takes_turn": False}, "only a cast can take a turn"),
        (PIECE, AROUND | {"effects": "transparent"}, "only on a board without enemies"),
        (PIECE, AROUND | {"effects": "swap", "area": "cross"}, "cannot cover an area"),
        (PIECE | RELIC, BOOM, "a whole side shares its charges"),
        (PIECE | {"board.width": 31}, AROUND | {"effects": "gap"}, "at most 30×30"),
        ({"relics.black": "it"}, BOOM, "Black has no army"),
        (TERRAIN, BOOM, "for terrain the choices are entered or turn-end"),
        (TERRAIN, AROUND | {"effects": "teleport"}, "teleport works only for"),
        ({"terrain.odd": {"zone": "a1", "abilities": "it"}}, {"effects": "damage"}, "a piece would start on a1"),
    ],
)
def test_a_misfit_is_refused_with_its_cause(owner, ability, cause):
    with pytest.raises(rb.ScenarioError, match=cause):
        modes.load("enemies/level-1", owner | {"ability.it": ability})


@pytest.mark.parametrize(
    ("settings", "warning"),
    [
        ({"ability.it": BOOM}, "ability.it: nobody has it"),
        (ENEMY | {"ability.it": {"effects": "heal", "side": "own"}}, "covers only its owner's tile"),
        (ENEMY | {"ability.it": BOOM | {"radius": 2}}, "ability.it.radius: this has no effect"),
    ],
)
def test_an_ability_that_does_nothing_is_warned_of(settings, warning):
    assert [text for text in modes.load("enemies/level-1", settings).warnings() if warning in text]


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("enemies/level-1", ENEMY | {"ability.it": BOOM}),
        ("gensou/standard", PIECE | {"ability.it": BOOM, "spells.enabled": False}),
        ("chess", {"enemy.imp.hp": 1, "ability.it": AROUND | {"effects": {"do": "summon", "enemy": "imp"}}}),
    ],
)
def test_the_resolved_settings_stand_alone_without_the_built_in_characters(name, settings, tmp_path):
    (tmp_path / "it.toml").write_text(f'extends = "{name}"\n[enemy.imp]\n')
    resolved = modes.load(tmp_path / "it.toml", settings).resolved
    assert list(resolved["ability"]) == ["it"] and "character" not in resolved
    assert modes.build_scenario(ScenarioSource(name, resolved)).resolved == resolved
