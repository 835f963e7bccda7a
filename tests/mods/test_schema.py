import json
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft7Validator

from rogueboard.scenarios.config.json_schema import schema
from rogueboard.scenarios.config.resolve import BASE_DATA_FILES, LIBRARY
from rogueboard.scenarios.mods.mod import LOADED
from tests.mods.conftest import HILL, example

COPY = Path(__file__).parents[2] / "docs" / "scenario.schema.json"


@pytest.fixture(scope="module")
def validator():
    example("hill")
    Draft7Validator.check_schema(whole := schema([LOADED.pop("hill")]))
    return Draft7Validator(whole)


def test_the_committed_copy_is_current():
    assert json.loads(COPY.read_text("utf-8")) == schema([]), "run: rogueboard schema > docs/scenario.schema.json"


@pytest.mark.slow
def test_every_scenario_that_is_shipped_is_valid(validator):
    paths = [*LIBRARY.rglob("*.toml"), *BASE_DATA_FILES, *HILL.rglob("*.toml")]
    faults = {
        path.name: e.message for path in paths for e in validator.iter_errors(tomllib.loads(path.read_text("utf-8")))
    }
    assert faults == {} and len(paths) > 30


@pytest.mark.parametrize(
    "text",
    [
        'ability.frost.effects = "freeze"',
        'ability.frost = { effects = ["destroy", { do = "freeze", turns = 2 }], only = "pawn" }',
        "ability.master-spark.range = 3",
        'max_turns = "none"',
        "mods.unheard-of.size = 3",
    ],
)
def test_short_forms_and_changes_to_inherited_tables_are_valid(text, validator):
    validator.validate(tomllib.loads(text))


@pytest.mark.parametrize(
    "text",
    [
        'titel = "Gate"',
        "extends = 3",
        'max_turns = "60"',
        "board.width = 1",
        '[board]\ntitle = "Gate"',
        '[spawn]\nenemy = "grunt"',
        '[[army]]\npiece = "pawn"',
        'enemy.ogre.attack = "magic"',
        "enemy.ogre.size = [2]",
        "enemy.ogre.health = 3",
        "cheats.mind_control.every = 3",
        'cheats.slam.enabled = "yes"',
        "ability.frost.effects = [{ turns = 2 }]",
        "mods.hill.turns = 0",
        "mods.hill.turn = 2",
        "mods.hill = true",
    ],
)
def test_typical_slips_are_invalid(text, validator):
    assert not validator.is_valid(tomllib.loads(text))


@pytest.mark.slow
def test_the_command_adds_the_keys_of_mods(command, validator):
    assert json.loads(command("schema", "--mod", HILL).stdout) == validator.schema
