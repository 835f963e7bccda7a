"""Generated floor plans, armies and files, before any game is played."""

from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from rogueboard.scenarios import modes
from rogueboard.scenarios.levels.blueprint import GOALS, ODDS, draw_blueprint
from rogueboard.scenarios.levels.floor_plans import FloorPlan, draw_floor_plan
from rogueboard.scenarios.levels.level_file import level_text, relocate_pictures
from rogueboard.scenarios.levels.palette import Palette


def blueprints(source, count, army=None, enemies=9):
    palette = Palette.of(modes.load(source))
    drawn = (draw_blueprint(Random(seed), palette, ODDS[seed % len(ODDS)], army) for seed in range(count))
    return [replace(level, enemies=min(enemies, len(level.roster))) for level in drawn if level]


def written(values, path):
    path.write_text(level_text(values, "A comment"), "utf-8")
    return modes.load(path)


@pytest.mark.parametrize(("obstacles", "grounds"), [("", ""), ("O~", "="), ("", "=")])
def test_plans_are_symmetrical_varied_and_leave_the_army_room(obstacles, grounds):
    plans = [draw_floor_plan(Random(seed), obstacles, grounds) for seed in range(100)]
    for plan in plans:
        field = plan.rows[3:-2]
        assert all(row == row[::-1] for row in field) or field == tuple(row[::-1] for row in reversed(field))
        assert plan.rows[0].count(".") >= 6 and plan.rows[1].count(".") >= 6
        symbols = set("".join(plan.rows))
        assert symbols <= set(f".#{obstacles}{grounds}") and bool(symbols - set(".#")) == bool(obstacles + grounds)
    assert len({plan.rows for plan in plans}) > 85 and len({plan.place for plan in plans}) > 20


def test_a_large_enemy_is_kept_out_of_a_level_whose_doors_it_cannot_pass():
    def plan(wall):
        return FloorPlan((".....",) * 3 + (wall,) + (".....",) * 3, "gate", "#")

    assert plan("##.##").lets_through((1, 2)) and plan("#..##").lets_through((2, 2))
    assert not plan("##.##").lets_through((2, 2))
    assert plan("##.##").is_connected() and not plan("#####").is_connected()


@pytest.mark.parametrize("source", ["enemies/level-1", "enemies/menagerie", "enemies/thin-ice"])
def test_the_file_stands_alone_and_holds_the_level_that_was_measured(source, tmp_path):
    parent = modes.load(source).resolved
    for level in blueprints(source, 6):
        scenario = written(level.values(), tmp_path / "level.toml")
        assert scenario.resolved == level.scenario().resolved
        assert scenario.warnings() == [] and len(scenario.source.files) == 1
        for wave in scenario.resolved["spawn"]:
            ours, theirs = (settings["enemy"][wave["enemy"]] for settings in (scenario.resolved, parent))
            assert ours | {"spawn": None} == theirs | {"spawn": None}


def test_every_goal_can_be_played():
    levels = {level.goal: level for level in blueprints("enemies/level-9", 40)}
    assert levels.keys() == set(GOALS)
    assert len({str(level.scenario().resolved.get("goal")) for level in levels.values()}) == len(levels)


def test_a_given_army_is_never_changed():
    for level in blueprints("enemies/level-5", 5, army="QRRBBNNPPPPPPPP"):
        for each in level, *level.neighbours(harder=True), *level.neighbours(harder=False, is_near=True):
            pieces = filter(str.isalpha, each.values()["board"]["layout"])
            assert sorted(pieces) == sorted("KQRRBBNNPPPPPPPP")


def test_a_designers_own_parts_are_carried_over(tmp_path):
    (tmp_path / "art").mkdir()
    Image.new("RGB", (8, 8), "red").save(tmp_path / "art" / "imp.png")
    (tmp_path / "mine.toml").write_text("""
        spawn = [{ enemy = "imp lord" }]
        board.layout = "......\\n......\\n......\\n......\\n..AK.."
        piece.amazon.moves = "queen + knight"
        terrain.bog = { zone = "a3:b3", deadly = true }
        enemy."imp lord" = { look = "art/imp.png", abilities = ["call"], spawn = { tile = "a5" } }
        enemy.imp.hp = 1
        enemy.unused.hp = 9
        ability.call = { shape = "around", pick = 1, effects = [{ do = "summon", enemy = "imp", limit = 1 }] }
    """)
    (level,) = blueprints(tmp_path / "mine.toml", 1)
    files, values = modes.load(tmp_path / "mine.toml").source.files, level.values()
    assert relocate_pictures(values, files, tmp_path) == []
    settings = written(values, tmp_path / "new.toml").resolved
    assert settings["enemy"].keys() == {"grunt", "imp lord", "imp"} and "call" in settings["ability"]
    assert settings["enemy"]["imp lord"]["look"].startswith("art/imp.png#")
    assert {"A", settings["terrain"]["bog"]["symbol"]} <= set(settings["board"]["layout"])

    (elsewhere := tmp_path / "elsewhere").mkdir()
    values = level.values()
    assert relocate_pictures(values, files, elsewhere) == ["art/imp.png"]
    assert written(values, elsewhere / "new.toml").resolved["enemy"]["imp lord"]["look"] == "slime"
