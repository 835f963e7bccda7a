"""The forms come from the settings models, and their controls make valid edits."""

from functools import cache

import pytest

from rogueboard.scenarios.editing import forms
from rogueboard.scenarios.editing.edits import edited_text
from rogueboard.scenarios.editing.forms import Control, Forms
from rogueboard.scenarios.editing.level import Level
from rogueboard.scenarios.editing.problems import check
from rogueboard.systems.enemies.settings import EnemyTable

all_forms = cache(Forms)


@pytest.fixture
def level(tmp_path):
    return Level('extends = "enemies/level-5"\n[enemy.archer]\nhp = 3\n', tmp_path / "level.toml")


def fields(level, key):
    return {field.key[-1]: field for field in all_forms().fields(level, tuple(filter(None, key.split("."))))}


def after(level, edit):
    return Level(edited_text(level.text, edit, level.path), level.path)


def test_an_enemy_s_form_has_every_key_of_its_model(level):
    form = fields(level, "enemy.archer")
    assert list(form) == list(EnemyTable.known_keys())
    assert (form["hp"].value, form["hp"].limits, form["hp"].removal) == (3, (1, 9999), {form["hp"].key: None})
    assert (form["sight"].value, form["sight"].removal) == (3, None)  # It is inherited.
    assert "charge" in form["attack"].choices and "ogre" in form["look"].choices
    controls = [form[key].control for key in ("size", "strike", "detour", "name", "spawn")]
    assert controls == [Control.PAIR, Control.PATTERN, Control.SWITCH, Control.TEXT, Control.LINK]


def test_a_mod_s_settings_have_a_form(level):
    assert fields(level, "mods")["three-check"].control is Control.LINK
    assert fields(level, "mods.three-check")["checks"].value == 3


def test_every_form_opens(level):
    waiting, seen = [()], set()
    while waiting:
        seen.add(key := waiting.pop())
        links = [field.key for field in all_forms().fields(level, key) if field.control is Control.LINK]
        waiting += [link for link in links[: 2 if len(key) == 1 else None] if link not in seen]
    assert {("spawn", "1"), ("ability", "mend", "effects", "1"), ("cheats", "horses"), ("rules",)} <= seen


@pytest.mark.parametrize(
    ("key", "typed", "value"),
    [
        ("title", "1984", "1984"),
        ("max_turns", "none", "none"),
        ("max_turns", " 40 ", 40),
        ("max_turns", "", None),
        ("spawn.1.ranks", "6, 7", [6, 7]),
        ("spawn.1.ranks", "6", [6]),
        ("goal.reach", "a8:h8", "a8:h8"),
        ("goal.reach", "a8, h8", ["a8", "h8"]),
    ],
)
def test_typed_text_needs_no_quotes_or_brackets(key, typed, value, level):
    table, _, name = key.rpartition(".")
    assert fields(level, table)[name].read(typed) == value


@pytest.mark.parametrize("group", ["enemy", "terrain", "piece", "ability", "army", "expect", "spawn"])
def test_a_new_table_can_be_played_at_once(group, level):
    name = "" if group in ("army", "expect", "spawn") else "imp"
    edit, key = forms.addition(level, (group,), name)
    assert after(level, edit).is_own(key) and not check(after(level, edit)).errors


def test_an_ability_is_given_changed_and_taken_away(level):
    given = after(level, forms.addition(level, ("enemy", "archer", "abilities"), "boom")[0])
    frozen = after(given, forms.setting(given, ("ability", "boom", "effects", "1", "do"), "freeze"))
    assert list(fields(frozen, "ability.boom.effects.1")) == ["do", "turns"]
    assert "freezes" in check(frozen).rule_of(("ability", "boom"))
    assert after(given, fields(given, "enemy.archer")["boom"].removal).text == level.text


def test_changing_a_built_in_enemy_that_the_level_lacks_keeps_its_other_keys(level):
    changed = after(level, forms.setting(level, ("enemy", "charger", "hp"), 5))
    assert (changed.enemies["charger"].hp, changed.enemies["charger"].attack) == (5, "charge")


def test_an_unknown_key_is_listed_so_that_it_can_be_removed(level):
    mistyped = Level(f"{level.text}hpp = 1\n", level.path)
    assert after(mistyped, fields(mistyped, "enemy.archer")["hpp"].removal).text == level.text


@pytest.mark.parametrize("goal", ["survive", "within", "reach", "protect"])
def test_an_inherited_goal_can_be_switched_off(tmp_path, goal):
    level = Level(f'extends = "goals/{goal}"\n[goal]\nslay = true\n', tmp_path / "level.toml")
    field = fields(level, "goal")[goal]
    assert check(level).scenario.resolved["goal"][goal]
    assert not check(after(level, {field.key: field.off})).scenario.resolved.get("goal", {}).get(goal)


def test_a_new_table_leaves_the_built_in_one_of_its_name_alone(level):
    edit, form = forms.addition(level, ("enemy", "archer", "abilities"), "rage")  # A character has one of that name.
    settings = check(after(level, edit)).scenario.resolved
    assert settings["enemy"]["archer"]["abilities"] == [form[1]]
    assert not settings["ability"][form[1]]["by"] and not settings.get("character")
    assert forms.addition(level, ("piece",), "rook") == ({}, ("piece", "rook"))


@pytest.mark.parametrize(("name", "table"), [("campaign", "stage"), ("bloody/duel", "duel"), ("bosses/queen", "boss")])
def test_a_scenario_s_own_tables_lead_its_form(tmp_path, name, table):
    assert table in list(fields(Level(f'extends = "{name}"', tmp_path / "level.toml"), ""))[:7]


@pytest.mark.parametrize("table", ["mods.atomic", "cheats.horses", "spells"])
def test_a_switch_is_off_while_the_level_lacks_its_table(level, table):
    switch = fields(level, table)["enabled"]
    assert switch.value is False and fields(after(level, {switch.key: True}), table)["enabled"].value is True
