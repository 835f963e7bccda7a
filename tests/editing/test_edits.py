"""An edit changes only its own lines, however the file is written."""

import difflib
import random
import tomllib
from copy import deepcopy

import pytest

from rogueboard.scenarios.config.resolve import LIBRARY, built_in_names
from rogueboard.scenarios.editing.edits import edited_text, source_of
from rogueboard.scenarios.editing.grid import Grid, board_changes
from rogueboard.scenarios.editing.toml_text import rewrite
from rogueboard.scenarios.errors import ScenarioError

UNTIDY = """\
# My level
extends   = "enemies/bestiary"   # for the ogre
title = 'The keep'
rules.friendly_fire = true

# The first wave
[[spawn]]
enemy = "imp"  # small
count = 2

[enemy.imp]
  hp = 1   # weak
  spawn = {zone="a3:c3"}

# The second wave
[[spawn]]
enemy = "ogre"

# The map
[board]
layout = '''
  . . .
  . . .
  # K #'''

# The end
"""


def changed_lines(before, after):
    return [line for line in difflib.ndiff(before.split("\n"), after.split("\n")) if line[:2] in ("- ", "+ ")]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "level.toml"


@pytest.mark.parametrize(
    ("changes", "lines"),
    [
        ({"enemy.imp.hp": 3}, ["-   hp = 1   # weak", "+   hp = 3   # weak"]),
        ({"enemy.imp.sight": 2}, ["+   sight = 2"]),
        ({"title": "Keep"}, ["- title = 'The keep'", "+ title = 'Keep'"]),
        ({"title": "Ann's"}, ["- title = 'The keep'", '+ title = "Ann\'s"']),
        ({"rules.collision_damage": 1}, ["+ rules.collision_damage = 1"]),
        ({"rules.friendly_fire": None}, ["- rules.friendly_fire = true"]),
        ({"spawn.2.turn": 4}, ["+ turn = 4"]),
        ({"spawn.1": None}, ["- [[spawn]]", '- enemy = "imp"  # small', "- count = 2"]),
        ({"spawn.3": {"enemy": "grunt"}}, ["+ [[spawn]]", '+ enemy = "grunt"', "+ "]),
        ({"enemy.ogre.hp": 9}, ["+ ", "+ [enemy.ogre]", "+ hp = 9"]),
        ({"enemy.imp.spawn.tile": "b3"}, ['-   spawn = {zone="a3:c3"}', '+   spawn = { tile = "b3" }']),
        ({"enemy.imp.hp": 1}, []),
    ],
)
def test_an_edit_changes_only_its_lines(changes, lines, path):
    assert sorted(changed_lines(UNTIDY, edited_text(UNTIDY, changes, path))) == sorted(lines)


def test_a_new_key_goes_above_the_comment_of_the_next_table(path):
    assert 'enemy = "ogre"\nturn = 4\n\n# The map\n' in edited_text(UNTIDY, {"spawn.2.turn": 4}, path)


def test_a_list_that_loses_its_last_entry_still_replaces_the_inherited_one(path):
    text = edited_text(UNTIDY, {"spawn.1": None, "spawn.2": None}, path)
    assert source_of(text, path).values["spawn"] == []
    assert "# The map" in text


def test_an_inherited_list_is_copied_before_an_entry_changes(path):
    text = edited_text('extends = "enemies/level-5"\n', {"spawn.2.count": 5, "spawn.1": None}, path)
    assert [table["count"] for table in tomllib.loads(text)["spawn"]] == [5, 2]


def test_resetting_an_override_leaves_the_file_as_it_was(path):
    text = 'extends = "enemies/level-5"\n'
    for key in "enemy.archer.hp", "goal.survive":
        assert edited_text(edited_text(text, {key: 7}, path), {key: None}, path) == text


@pytest.mark.parametrize("key", ["enemy.healer.hp", "ability.mend.effects.1.amount", "ability.mend.range"])
def test_a_built_in_enemy_or_ability_keeps_its_other_keys(key, path):
    text = 'spawn = [{ enemy = "healer" }]\n'
    expected = deepcopy(source_of(text, path))
    expected.override({key: 5})
    assert source_of(edited_text(text, {key: 5}, path), path).values == expected.values


def test_each_line_keeps_its_own_ending(path):
    text = UNTIDY.replace("\n", "\r\n").replace("wave\r\n", "wave\n").removesuffix("\r\n")
    edited = edited_text(text, {"enemy.imp.sight": 2}, path)
    assert edited == text.replace('c3"}\r\n', 'c3"}\r\n  sight = 2\r\n')


def test_a_layout_is_painted_in_its_own_style(path):
    source = source_of(UNTIDY, path)
    grid = Grid.of(source.values)
    painted = edited_text(UNTIDY, board_changes(source, grid.painted({(0, 2): "#"})), path)
    assert painted == UNTIDY.replace("'''\n  . . .", "'''\n  # . .")
    taller = edited_text(UNTIDY, board_changes(source, grid.resized(3, 4)), path)
    assert changed_lines(UNTIDY, taller) == ["+   . . ."]


def test_a_fen_keeps_its_other_fields_until_it_needs_a_wall(path):
    text = '[board]\nfen = "4/4/K3 w - - 3 9"  # small\nwidth = 5\n'
    source = source_of(text, path)
    grid = Grid.of(source.values)
    moved = edited_text(text, board_changes(source, grid.painted({(4, 1): "R"})), path)
    assert moved == '[board]\nfen = "5/4R/K4 w - - 3 9"  # small\n'
    walled = edited_text(text, board_changes(source, grid.painted({(4, 1): "#"})), path)
    assert walled == '[board]\nlayout = """\n. . . . .\n. . . . #\nK . . . .\n"""\n'
    with pytest.raises(ScenarioError, match="lets White move first"):
        board_changes(source_of(text.replace(" w ", " b "), path), grid.painted({(4, 1): "#"}))


def test_one_edit_of_any_built_in_scenario_changes_one_line(path):
    for name in built_in_names():
        text = (LIBRARY / f"{name}.toml").read_text(encoding="utf-8")
        own = tomllib.loads(text)
        assert changed_lines(text, rewrite(text, own | {"title": "New"}))[1:] == ['+ title = "New"'], name
        if "layout" in own.get("board", {}) and own["board"]["layout"]:
            source = source_of(text, path)
            painted = edited_text(text, board_changes(source, Grid.of(source.values).painted({(3, 3): "Q"})), path)
            assert [line[0] for line in changed_lines(text, painted)] == ["-", "+"], name


INLINE = """\
spawn = [
    { enemy = "a" },  # first
    # second
    { enemy = "b", count = 2 }
]
army = [{ piece = "pawn", zone = "a2" }]
enemy = { a = { hp = 1 }, "b c".hp = 2 }
goal.reach = [
  ["x"],
]
[ability.boom]
effects = [{ do = "heal" }]
[[expect]]
set.max_turns = 3
[expect.more]
x = 1
"""


def mutate(value, dice):
    """Change, add or remove one thing somewhere inside a table."""
    keys = list(value) if isinstance(value, dict) else range(len(value))
    key = dice.choice(keys) if keys and dice.random() < 0.8 else None
    inner = None if key is None else value[key]
    is_tables = isinstance(inner, list) and all(isinstance(entry, dict) for entry in inner)
    if (isinstance(inner, dict) or is_tables) and dice.random() < 0.8:
        mutate(inner, dice)
    elif key is not None and dice.random() < 0.4:
        del value[key]
    elif isinstance(value, list):
        value.append({"n": dice.randrange(9)})
    else:
        fresh = [1, True, 'a "b"\\', "#\n[x]\n", [1, 2], [], {}, {"k": {"j": {"i": 1}}}, [{"do": "x"}]]
        value[key or dice.choice(["new", "two words", "é"])] = dice.choice(fresh)


@pytest.mark.parametrize("text", [UNTIDY, INLINE, ""], ids=["untidy", "inline", "empty"])
def test_random_edits_give_exactly_the_values_asked_for(text):
    for seed in range(25):
        dice, edited, values = random.Random(seed), text, tomllib.loads(text)
        for _ in range(4):
            mutate(values, dice)
            edited = rewrite(edited, values)
            assert tomllib.loads(edited) == values
        assert "# The map" in edited or text != UNTIDY
