"""Terrain, goals, marks and a scenario's own pieces are drawn by every renderer, with or without a look."""

from dataclasses import replace

import pytest
from PIL import Image
from rich.console import Console

import rogueboard as rb
from rogueboard.lab.report.replay_data import SpriteTable, board_replay_data
from rogueboard.renderers import assets
from rogueboard.renderers.export.images import render_scene
from rogueboard.renderers.terminal.renderer import TerminalRenderer
from rogueboard.scenarios.art.picture_files import read_picture
from rogueboard.scenarios.text import tooltips
from rogueboard.scenarios.view import MarkedTiles
from rogueboard.systems import looks
from rogueboard.systems.board.geometry import tile_xy
from tests.art.helpers import LEVEL, LIME, MAGENTA, drawn, pixels_of, png, svg, write

BOARD = {
    "board.layout": ". . . .\n. . . .\n~ x ^ .\nK Z = R",
    "terrain.mud": {"symbol": "x", "colour": "magenta", "name": "deep mud", "description": "It smells."},
    "terrain.ice.zone": "d1",
    "piece.zebra": {"letter": "Z", "moves": "knight", "worth": 3, "description": "Striped."},
    "enemy.grunt": {"name": "imp", "description": "Small.", "spawn": {"tile": "d4"}},
    "goal": {"reach": "a4", "survive": 9},
}


@pytest.fixture(scope="module")
def game():
    return rb.load("enemies/level-1", 1, BOARD)


def test_every_built_in_look_has_a_drawing_of_its_own():
    names = [*looks.ENEMY_LOOKS, *looks.PIECE_LOOKS, "black-archbishop", "black-chancellor"]
    names += [assets.look_sprite(look, "slime") for look in (*looks.TERRAIN_LOOKS, *looks.MARK_LOOKS)]
    assert len({assets.render_sprite(name, 24, 24).tobytes() for name in names}) == len(names)


def test_the_terminal_shows_terrain_own_letters_and_a_key(game):
    lines = [line.split() for line in str(game).splitlines()]
    assert lines[2] == ["2", "~~", "xx", "^^", "."]
    assert lines[3] == ["1", "K>", "Z", "==", "=R"]
    assert ["xx", "deep", "mud"] in lines


def test_cards_describe_terrain_pieces_and_enemies_by_name(game):
    cards = {cell: str(tooltips.tile_tooltip(game.scene(), cell)) for cell in [(1, 1), (0, 1), (1, 0), (3, 0), (3, 3)]}
    assert cards[1, 1].startswith("Deep mud on b2. It smells.")
    assert cards[0, 1].startswith("Water on a2.")
    assert cards[1, 0].startswith("Your zebra. Striped. Moves as a knight")
    assert "\n  Ice: " in cards[3, 0]
    assert cards[3, 3].startswith("Imp, 2/2 HP. Small. ")


def test_a_picture_has_the_terrains_colour_and_a_line_for_each_goal(game):
    scene = game.scene()
    image = render_scene(scene)
    assert 3000 < pixels_of(image) < 72 * 72
    assert image.height == render_scene(replace(scene, status=replace(scene.status, goals=()))).height + 3 * 20


def test_a_marked_tile_is_drawn_in_its_colour(game):
    scene = game.scene()
    marked = replace(scene.status, marked=(MarkedTiles("Moss", "Soft.", ("b3",), colour="#00ff00"),))
    assert pixels_of(render_scene(replace(scene, status=marked)), LIME) > 200 > pixels_of(render_scene(scene), LIME)


def test_the_reports_viewer_gets_terrain_and_marks_with_their_words(game):
    data = board_replay_data(game.replay(), SpriteTable())
    assert not data["walls"]
    assert {words.partition(".")[0]: tuple(tiles) for _, tiles, words in data["terrain"]}["Deep mud"] == ((1, 1),)
    assert [(tiles, words[:4]) for _, tiles, words in data["steps"][0]["marked"]] == [([(0, 3)], "Goal")]


@pytest.mark.parametrize("look", ["", "a.png", "a.svg", "ogre", "archbishop"])
def test_the_sides_of_an_own_piece_can_be_told_apart(tmp_path, look):
    png(tmp_path / "a.png")
    write(tmp_path / "a.svg", svg('<circle cx="5" cy="5" r="4" fill="#F4ECD8"/>'))
    text = f'{LEVEL}[piece.zebra]\nletter = "Z"\nmoves = "knight"\nworth = 3\n' + (f'look = "{look}"' if look else "")
    stage = rb.load(write(tmp_path / "level.toml", text)).scene().stage

    def brightness(side):
        sprite = assets.render_sprite(assets.kind_sprite("zebra", side, stage), 48, 48)
        grey = Image.alpha_composite(Image.new("RGBA", sprite.size, "grey"), sprite).convert("L")
        return grey.resize((1, 1), Image.Resampling.BOX).getpixel((0, 0))

    assert brightness("white") > brightness("black") + 12


@pytest.mark.parametrize("table", ["piece.rook", "terrain.ice", "character.marisa"])
def test_a_piece_a_terrain_and_a_character_wear_their_pictures(tmp_path, table):
    png(tmp_path / "a.png")
    level = write(tmp_path / "level.toml", f'{LEVEL}[{table}]\nlook = "a.png"')
    assert (
        pixels_of(
            drawn(level, {"terrain.ice.zone": "d4"} | ({"characters.a1": "marisa"} if "marisa" in table else {})),
            MAGENTA,
        )
        > 1500
    )


def test_cards_and_the_terminal_tell_of_enemies_abilities_and_armour():
    hex_ = {"shape": "around", "range": 7, "pick": 1, "side": "enemy", "cooldown": 2, "effects": ["freeze"]}
    settings = {"ability.hex": hex_, "enemy.grunt": {"attack": "none", "abilities": ["hex"]}}
    game = rb.load("enemies/level-1", 1, settings | {"spawn": [{"enemy": "grunt"}, {"enemy": "armoured"}]})
    game.play("a2a3")
    scene = game.scene()
    (warning,) = (telegraph for telegraph in scene.telegraphs if telegraph.ability)
    assert "will use Hex on any piece" in str(tooltips.tile_tooltip(scene, tile_xy(warning.tiles[0])))
    assert "\n  Hex" in str(tooltips.unit_tooltip(scene, scene.units[warning.unit]))
    TerminalRenderer(console := Console(record=True, width=200)).show(scene, [])
    text = console.export_text()
    assert f"will use Hex on {warning.tiles[0]}" in text
    assert "armour 1" in text


def test_a_marks_picture_shrinks_into_a_corner_under_a_unit(game, tmp_path):
    scene, look = game.scene(), read_picture(tmp_path, png(tmp_path / "a.png", LIME).name)

    def shown(tile):
        status = replace(scene.status, marked=(MarkedTiles("Grave", "", (tile,), look),))
        return pixels_of(render_scene(replace(scene, status=status)), LIME)

    assert 200 < shown("b1") < 600 < 5000 < shown("b3")
