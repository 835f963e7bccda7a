"""Scenario files: how they extend each other, how settings override them, and how people save them."""

import codecs

import pytest

import rogueboard as rb
from tests.enemies.helpers import block, enemies, foes, pieces

BASE = """
title = "Base"
max_turns = 50

[board]
fen = "8/8/8/8/8/8/8/K3R3 w - - 0 1"

[enemy.troll]
hp = 5
sight = 2
strike = [[0, 0], [1, 0], [2, 0]]
spawn = { zone = "a7:b7" }

[[spawn]]
enemy = "troll"

[[spawn]]
enemy = "troll"
zone = "g8:h8"
"""

OGRES_GATE = """
extends = "enemies/level-1"   # tables merge; a list replaces the inherited one
title = "The ogre's gate"

[board]
fen = "8/8/8/8/8/8/8/K3R3 w - - 0 1"   # or `layout`, a picture in text, with walls

[players]
white = "human"               # or a bot: random, greedy, low, medium, strong

[enemy.ogre]                  # `grunt` is the built-in 2 HP placeholder
hp = 3
size = [2, 2]                 # files by ranks; its tile is its lower left corner
sight = 2                     # 1 is the 3×3 attack site
attack = "melee"              # melee, ranged or both; also `range`
strike = [1, 1]               # the attack size, or a list of offsets
move = "king"                 # any piece, "none", or a list of offsets
ai = "chase"                  # or hold, keep-distance
spawn = { zone = "a6:h8" }    # this type's default

[[spawn]]
enemy = "ogre"
tile = "e5"                   # or `lane`, `zone`; also `count`, `turn`
"""

PICTURE = '''
[board]
layout = """
. . . #
. . . .
. P . .
K . . .
"""

[[spawn]]
tile = "c4"
'''


@pytest.fixture
def save(tmp_path):
    def save(text, name="level.toml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return save


@pytest.fixture
def child(save):
    save(BASE, "base.toml")
    return lambda text="", settings=None: rb.load(save(f'extends = "base.toml"\n{text}'), 1, settings)


def test_the_ogres_gate_example_loads_and_plays(save):
    game = rb.load(save(OGRES_GATE))
    assert (game.scene().stage.title, pieces(game)) == ("The ogre's gate", {"Ka1", "Re1"})
    assert [(enemy.kind, enemy.hp, enemy.tiles) for enemy in foes(game)] == [("ogre", 3, block("ef", 5, 6))]
    game.play("Rxe5")
    assert (game.at("f7").hp, game.highlighted()) == (2, {"e5", "f5"})


def test_a_file_inherits_what_it_leaves_out(child):
    game = child()
    assert (pieces(game), len(foes(game)), game.settings["max_turns"]) == ({"Ka1", "Re1"}, 2, 50)


def test_tables_merge_key_by_key(child):
    troll = child("[enemy.troll]\nhp = 9").settings["enemy"]["troll"]
    assert (troll["hp"], troll["sight"]) == (9, 2)


def test_a_list_replaces_the_inherited_one(child):
    game = child('[enemy.troll]\nstrike = [[0, 1]]\n[[spawn]]\ntile = "d5"')
    assert [(enemy.kind, enemy.tile) for enemy in foes(game)] == [("grunt", "d5")]
    assert game.settings["enemy"]["troll"]["strike"] == [[0, 1]]


def test_the_nearest_file_of_a_chain_wins(save, child):
    child("max_turns = 40\n[enemy.troll]\nhp = 6")
    settings = rb.load(save('extends = "level.toml"\nmax_turns = 30', "last.toml")).settings
    assert (settings["max_turns"], settings["enemy"]["troll"]["hp"], settings["enemy"]["troll"]["sight"]) == (30, 6, 2)


def test_extends_is_relative_to_the_file_that_says_it(save, tmp_path, monkeypatch):
    save(BASE, "common/base.toml")
    save('extends = "base.toml"', "common/middle.toml")
    save('extends = "../common/middle.toml"', "mine/level.toml")
    save(BASE.replace("hp = 5", "hp = 1"), "base.toml")  # A decoy in the working folder
    monkeypatch.chdir(tmp_path)
    assert foes(rb.load("mine/level.toml"))[0].hp == 5


def test_a_tile_replaces_an_inherited_zone(child):
    assert enemies(child('[enemy.troll.spawn]\ntile = "d4"'))[0] == "d4"


def test_a_layout_replaces_an_inherited_fen_and_a_fen_an_inherited_layout(save, child):
    game = child(PICTURE.replace("[board]", '[enemy.troll.spawn]\ntile = "a4"\n[board]'))
    assert (pieces(game), game.scene().stage.walls) == ({"Ka1", "Pb2"}, ((3, 3),))
    game = rb.load(save('extends = "level.toml"\n[board]\nfen = "5/5/5/5/4K"', "last.toml"))
    assert (pieces(game), game.scene().stage.walls, game.scene().stage.width) == ({"Ke1"}, (), 5)


def test_an_inherited_type_that_never_spawns_does_not_stand_in_the_way_of_a_smaller_board(child):
    assert enemies(child(PICTURE)) == ["c4"]


def test_a_new_type_takes_the_grunts_values(save):
    types = rb.load(save('[enemy.imp]\nhp = 1\n[[spawn]]\nenemy = "imp"')).settings["enemy"]
    grunt = {"size": [1, 1], "sight": 1, "attack": "melee", "strike": [1, 1], "move": "king", "ai": "chase"}
    assert {key: types["imp"][key] for key in ("hp", *grunt)} == {"hp": 1, **grunt}


def test_a_setting_overrides_the_file(child):
    game = child("[enemy.troll]\nhp = 9", {"enemy.troll.hp": 3, "max_turns": 7})
    assert (foes(game)[0].hp, game.settings["max_turns"], game.settings["enemy"]["troll"]["sight"]) == (3, 7, 2)


def test_a_setting_counts_list_entries_from_one(child):
    assert sorted(enemies(child("", {"spawn.1.count": 2, "spawn.2.count": 0}))) == ["a7", "b7"]
    assert sorted(enemies(child("", {"spawn.1.count": 0, "spawn.2.count": 2}))) == ["g8", "h8"]


def test_a_setting_can_put_a_tile_in_place_of_a_zone(child):
    assert enemies(child("", {"spawn.2.tile": "d4"}))[1] == "d4"


def test_a_setting_can_add_the_next_spawn(child):
    assert enemies(child("", {"spawn.3.tile": "d4"}))[2:] == ["d4"]


def test_a_larger_board_keeps_the_army_and_moves_the_default_spawn_to_its_top(save):
    game = rb.load(save("[[spawn]]\ncount = 30"), settings={"board.width": 10, "board.height": 12})
    assert (game.at("e1").kind, set(enemies(game))) == ("king", block("abcdefghij", 10, 11, 12))


def test_settings_leave_no_trace_on_the_next_game():
    before = rb.load("enemies/level-1", seed=1).digest()
    changed = rb.load("enemies/level-1", seed=1, settings={"spawn.1.count": 4, "enemy.grunt.hp": 9})
    assert changed.digest() != before == rb.load("enemies/level-1", seed=1).digest()


def flattened(value, key=""):
    if isinstance(value, list) and value and isinstance(value[0], dict):
        value = dict(enumerate(value, 1))
    if not isinstance(value, dict):
        return {key[1:]: value}
    return {path: leaf for name, inner in value.items() for path, leaf in flattened(inner, f"{key}.{name}").items()}


@pytest.mark.parametrize("name", ["enemies/level-1", "enemies/level-10", "enemies/horde"])
def test_every_resolved_setting_can_be_given_back_as_an_override(name):
    game = rb.load(name, seed=1)
    assert rb.load(name, seed=1, settings=flattened(game.settings)).digest() == game.digest()


@pytest.mark.parametrize(
    "content",
    [
        codecs.BOM_UTF8 + PICTURE.encode(),
        PICTURE.replace("\n", "\r\n"),
        codecs.BOM_UTF8 + PICTURE.strip().replace("\n", "\r\n").encode(),
        PICTURE.replace("\n", "  \n\t"),
        PICTURE.replace(". ", "."),
        PICTURE.replace('"c4"', '"C4"'),
        PICTURE.replace('"c4"', '" c4 "'),
    ],
    ids=["BOM", "CRLF", "Notepad", "indented", "unspaced", "capital tile", "padded tile"],
)
def test_a_file_means_the_same_however_it_was_saved(save, content):
    game = rb.load(save(content))
    assert (pieces(game), enemies(game), game.scene().stage.walls) == ({"Ka1", "Pb2"}, ["c4"], ((3, 3),))


@pytest.mark.parametrize("area", ['zone = "C6:C8"', 'zone = "c8:c6"', 'lane = "C"'])
def test_an_area_may_be_in_capitals_or_name_its_corners_either_way_round(save, area):
    assert set(enemies(rb.load(save(f"[[spawn]]\ncount = 3\n{area}")))) == block("c", 6, 7, 8)


def test_words_may_be_in_capitals(save):
    game = rb.load(save('[enemy.Imp]\nattack = "Ranged"\nmove = "KNIGHT"\n[[spawn]]\nenemy = "imp"'))
    imp = game.settings["enemy"]["Imp"]
    assert (foes(game)[0].kind, imp["attack"], imp["move"]) == ("Imp", "ranged", "knight")


def test_accents_survive_in_titles_and_enemy_names(save):
    game = rb.load(save('title = "Forêt d\'été 森"\n[enemy."Dämon"]\nhp = 3\n[[spawn]]\nenemy = "Dämon"'))
    assert (game.scene().stage.title, foes(game)[0].kind) == ("Forêt d'été 森", "Dämon")


def test_paths_may_have_spaces_and_accents(save):
    save(BASE, "My Levels/première base.toml")
    path = save('extends = "première base.toml"', "My Levels/level one (copy).toml")
    assert foes(rb.load(path))[0].kind == foes(rb.load(str(path)))[0].kind == "troll"


def test_a_file_without_a_title_is_named_after_itself_and_not_its_parent(child):
    assert child().scene().stage.title == "level"
