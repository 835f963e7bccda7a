"""What is done on the board becomes the edit that a designer would have typed."""

import random
import tomllib

import pytest

from rogueboard.scenarios.editing.edits import edited_text
from rogueboard.scenarios.editing.level import Level
from rogueboard.scenarios.editing.painting import Brush, Draft, Tool, brush_at
from rogueboard.scenarios.editing.problems import check
from rogueboard.scenarios.editing.zones import rectangle, redrawn, zone_cells
from rogueboard.systems.board.geometry import tile_name, tile_xy

SMALL = '''\
spawn = [
    { enemy = "grunt", count = 2, ranks = [4, 5] },
    { enemy = "grunt", tile = "a5", turn = 2 },
]

[board]
layout = """
. . . . .
. . . . .
. # . . .
. . . . .
R . K . .
"""

[goal]
protect = ["a1"]
'''


@pytest.fixture
def level(tmp_path):
    return lambda text=SMALL: Level(text, tmp_path / "level.toml")


def after(draft):
    return Level(edited_text(draft.level.text, draft.changes(), draft.level.path), draft.level.path)


def paint(level, tool, name, tiles, turn=0):
    return after(Draft(level, turn).paint(Brush(tool, name), [tile_xy(tile) for tile in tiles.split()]))


def test_the_editor_shows_the_board_that_is_played(level):
    for name in "level-7", "pitfalls", "thin-ice", "horde":
        shown = level(f'extends = "enemies/{name}"')
        start = check(shown).scenario.builder.opening
        assert shown.pieces == {cell: letter for letter in "PNBRQK" for cell in start.find(letter)}
        terrain = {(x, y): key for key, mask in start.terrain.items() for y, x in zip(*mask.nonzero(), strict=True)}
        assert shown.terrain_at == terrain
        assert all(len(group.places) == group.count and group.area >= set(group.places) for group in shown.groups)


def test_a_click_places_an_enemy_and_a_drag_makes_a_zone_in_the_chosen_wave(level):
    painted = paint(paint(level(), Tool.ENEMY, "charger", "e3"), Tool.ENEMY, "grunt", "c4 d4 c5 d5", turn=6)
    again = paint(painted, Tool.ENEMY, "grunt", "c4 d4 c5 d5", turn=6)
    assert again.own["spawn"][2:] == [
        {"enemy": "charger", "tile": "e3"},
        {"enemy": "grunt", "zone": "c4:d5", "turn": 6, "count": 2},
    ]
    assert not check(again).problems


def test_a_type_of_the_bestiary_comes_and_goes_with_its_enemies(level):
    painted = paint(level(), Tool.ENEMY, "ogre", "e3")  # It is moved left, to fit on the board.
    assert (painted.own["spawn"][-1]["tile"], painted.own["enemy"]) == ("d3", {"ogre": {"hp": 4, "size": [2, 2]}})
    assert after(Draft(painted, 0, {"ogre"}).paint(Brush(Tool.ERASE), [(4, 3), (3, 2)])).text == SMALL
    assert "ogre" in paint(painted, Tool.ERASE, "", "e4").own["enemy"]  # A table that the designer wrote stays.


def test_an_enemy_and_a_wall_take_each_other_s_place(level):
    painted = paint(level(), Tool.ENEMY, "grunt", "b3")
    assert not painted.walls and not check(painted).problems
    assert paint(painted, Tool.WALL, "", "b3").text == SMALL


def test_dragging_one_of_a_zone_s_enemies_gives_it_an_exact_tile(level):
    moved = after(Draft(shown := level()).move(shown.groups[0].places[0], tile_xy("e2")))
    assert [(group.count, group.where) for group in moved.groups] == [(1, "ranks 4, 5"), (1, "a5"), (1, "e2")]


def test_a_goal_follows_its_piece_and_goes_with_it(level):
    moved = after(Draft(level()).move(tile_xy("a1"), tile_xy("b2")))
    assert moved.own["goal"] == {"protect": ["b2"]}
    assert "goal" not in paint(moved, Tool.ERASE, "", "b2").own


def test_an_inherited_goal_can_be_erased(level):
    erased = paint(level('extends = "goals/protect"\n'), Tool.PROTECT, "", "d4")
    assert not erased.protect and not check(erased).errors


def test_the_king_s_brush_moves_the_king(level):
    assert paint(level(), Tool.PIECE, "K", "d1 e1").pieces == {(0, 0): "R", (4, 0): "K"}


def test_terrain_that_lies_in_a_zone_is_painted_there(level):
    shown = level(f'{SMALL}[terrain.oil]\nzone = ["a2:e2", "E3"]\nslippery = true\n')
    painted = paint(paint(shown, Tool.ERASE, "", "a2"), Tool.TERRAIN, "oil", "c4")
    assert {tile_name(*cell) for cell in painted.terrain_at} == {"b2", "c2", "d2", "e2", "e3", "c4"}
    assert "E3" in painted.text and painted.grid == shown.grid


def test_erasing_a_piece_of_an_army_leaves_the_others_where_they_were(level):
    shown = level(f'army = [{{ piece = "pawn", zone = "a2:e2", count = 3 }}]\n{SMALL}')
    erased = paint(shown, Tool.ERASE, "", "c2")
    assert erased.pieces == {cell: letter for cell, letter in shown.pieces.items() if cell != (2, 1)} != shown.pieces


def test_shrinking_the_board_cuts_what_lay_beyond_it(level):
    small = after(Draft(paint(level(), Tool.REACH, "", "c4 d4 e4")).resize(4, 4))
    assert small.own["spawn"] == [{"enemy": "grunt", "count": 2, "ranks": [4]}]
    assert small.own["goal"]["reach"] == "c4:d4" and not check(small).errors


def test_zones_cover_exactly_their_tiles():
    dice = random.Random(1)
    for _ in range(100):
        cells = set(dice.sample(sorted(rectangle((0, 0), (4, 4))), dice.randrange(25)))
        assert zone_cells(redrawn(["a1:b2", "e5"], cells)) == cells


@pytest.mark.parametrize(
    ("old", "new", "key", "tiles", "words"),
    [
        (". # . . .", ". # ? . .", "board.layout", "c3", "means nothing"),
        (". # . . .", ". # . .", "board.layout", "a3 b3 c3 d3 e3", "has 4 tiles"),
        ('"a5", turn = 2', '"c1"', "spawn.2.tile", "c1", "is taken"),
        ('["a1"]', '["b1"]', "goal.protect", "b1", "No piece"),
        ("count = 2", 'count = "two"', "spawn.1.count", "a4 b4 c4 d4 e4 a5 b5 c5 d5 e5", "Expected how many"),
        ("spawn = [", 'extends = "nowhere.toml"\nspawn = [', "extends", "", "no such file"),
        ("[goal]", '[enemy.grunt]\nlook = "lost.png"\n[goal]', "enemy.grunt.look", "", "lost.png"),
    ],
)
def test_a_level_that_cannot_be_played_is_shown_with_the_tiles_and_the_key_at_fault(old, new, key, tiles, words, level):
    shown = level(SMALL.replace(old, new))
    (problem,) = check(shown).errors
    assert (".".join(problem.key), problem.cells) == (key, set(map(tile_xy, tiles.split())))
    assert words in problem.sentence and shown.pieces[2, 0] == "K" and len(shown.groups) == 2


def test_text_that_is_not_toml_names_its_line(level):
    shown = level(SMALL.replace("protect = [", "protect = "))
    assert shown.own is None and check(shown).errors[0].line == 16


def test_any_stroke_on_a_level_with_any_value_is_safe(level):
    junk = [0, -1, 10**6, True, "", "z99", [], [1], ["a1", 2], {}, {"x": 1}, [{}], 1.5]
    keys = "spawn spawn.1.zone spawn.1.enemy spawn.2.tile spawn.1.ranks board board.width board.layout goal goal.reach"
    keys += " goal.slay enemy enemy.grunt enemy.grunt.size terrain terrain.ice.zone piece piece.x army mods theme title"
    dice = random.Random(1)
    for key in keys.split():
        shown = level(edited_text(SMALL, {key: dice.choice(junk)}, level().path))
        cells = [(dice.randrange(shown.grid.width), dice.randrange(shown.grid.height)) for _ in range(3)]
        brush = dice.choice([Brush(Tool.ENEMY, "ogre"), Brush(Tool.REACH), brush_at(shown, cells[2], 0)])
        edited = after(Draft(shown).paint(brush, cells[:1]).move(*cells[1:]).resize(4, 4))
        assert tomllib.loads(edited.text) == edited.own and edited.grid.height == 4


def test_resizing_at_the_bottom_left_carries_everything_along(level):
    start = level(
        SMALL.replace("spawn = [", 'spawn = [{ enemy = "imp" }, { lane = "d", ranks = [4, 3] }, { zone = "d5:e5" },')
        + 'reach = "e4"\npiece = "a1"\n[terrain.water]\nzone = "d2:e2"\n[enemy.imp]\nspawn = { tile = "e3" }\n'
        + '[[army]]\npiece = "pawn"\nzone = "a2:c2"\ncount = 2\n'
    )

    def places(shown, dx=0, dy=0):
        groups = [group.area for group in shown.groups if group.number != 4]  # Whole ranks grow with the board.
        things = shown.walls, shown.pieces, shown.terrain_at, shown.reach, shown.protect, *groups
        return [{(x + dx, y + dy) for x, y in cells} for cells in things]

    grown = after(Draft(start).resize(7, 6, at_bottom_left=True))
    assert places(grown) == places(start, 2, 1) and all(places(start)) and not check(grown).errors
    assert (grown.own["goal"]["piece"], grown.own["spawn"][3]["ranks"]) == ("c2", [5, 6])
    assert places(after(Draft(grown).resize(5, 5, at_bottom_left=True))) == places(start)
    cut = after(Draft(level()).resize(4, 5, at_bottom_left=True))
    assert (cut.walls, cut.pieces, cut.protect, len(cut.groups)) == ({(0, 2)}, {(1, 0): "K"}, set(), 1)


def test_a_wall_on_a_boss_s_board_is_marked(level):
    assert check(paint(level('extends = "bosses/queen"'), Tool.WALL, "", "d5")).errors[0].cells == {tile_xy("d5")}
