"""A scenario's own pictures are drawn, follow their file, and are not needed by a save or a replay."""

import base64
import io
import os
import shutil

import pytest
from PIL import Image

import rogueboard as rb
from rogueboard.lab.report.replay_data import SpriteTable, board_replay_data
from rogueboard.renderers import assets, board_art
from rogueboard.renderers.export.images import render_scene
from rogueboard.scenarios.app.hot_reload import ScenarioWatcher
from rogueboard.scenarios.art import picture_store
from rogueboard.scenarios.persist import files
from tests.art.helpers import LEVEL, LIME, MAGENTA, drawn, level_with_look, pixels_of, png, write

WALLED = 'board.layout = """\n. . . . . . . .\n' + ". . . . . . . .\n" * 6 + 'K R . . . . . #\n"""\n'


@pytest.fixture
def forget(monkeypatch, tmp_path):
    """Makes this process know no picture, as a new one would. With `cache`, so does the computer."""

    def forget(cache=False):
        monkeypatch.setattr(picture_store, "_pictures", {})
        if cache:
            monkeypatch.setattr(picture_store, "_cache_path", lambda digest: tmp_path / "no-cache" / digest)

    return forget


@pytest.mark.parametrize(
    "line",
    ["enemy.grunt.look", "theme", "scenery.light", "scenery.dark", f"{WALLED}scenery.wall"],
    ids=lambda t: t[-12:],
)
def test_a_picture_shows_in_exported_pictures_and_the_reports_viewer(tmp_path, line):
    png(tmp_path / "art/a.png")
    level = write(tmp_path / "level.toml", f'{LEVEL}{line} = "art/a.png"')
    assert pixels_of(drawn(level)) > 2000
    board_replay_data(rb.load(level).replay(), sprites := SpriteTable())
    images = (Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))) for url in sprites.data_urls)
    assert max(map(pixels_of, images)) > 2000


def test_one_floor_picture_still_makes_light_and_dark_tiles(tmp_path):
    png(tmp_path / "a.png")
    stage = rb.load(write(tmp_path / "level.toml", LEVEL + 'theme = "a.png"')).scene().stage
    assert pixels_of(board_art.floor_image(stage, 10)) == 8 * 10 * 10


def test_a_backdrop_and_a_portrait_with_one_mood(tmp_path):
    png(tmp_path / "a.png"), png(tmp_path / "b.png", LIME)
    text = 'extends = "bosses/queen"\nscenery.backdrop = "a.png"\n[boss]\nportrait = "a.png"\nportrait_beaten = "b.png"'
    stage = rb.load(write(tmp_path / "boss.toml", text)).scene().stage
    assert pixels_of(board_art.board_backdrop(stage, 50, 30)) == 50 * 30
    for mood, colour in ("", MAGENTA), ("gloating", MAGENTA), ("beaten", LIME):
        assert pixels_of(assets.render_sprite(assets.boss_sprite(stage.boss, mood), 10, 10), colour) == 100


def test_each_file_has_the_pictures_of_its_own_folder(tmp_path):
    png(tmp_path / "base/a.png"), png(tmp_path / "mine/a.png", LIME)
    level_with_look(tmp_path / "base", "a.png")
    image = drawn(write(tmp_path / "mine/level.toml", 'extends = "../base/level.toml"\nscenery.dark = "a.png"'))
    assert 2000 < pixels_of(image, MAGENTA) < 6000 < pixels_of(image, LIME)


def test_a_campaign_and_its_stages_keep_their_pictures_in_a_save(tmp_path, forget):
    png(tmp_path / "levels/a.png"), png(tmp_path / "a.png", LIME)
    level_with_look(tmp_path / "levels", "a.png")
    text = '[world.w]\nstages = ["s"]\n[stage.s]\nscenario = "levels/level.toml"\nset = { "scenery.dark" = "a.png" }'
    rb.load(write(tmp_path / "campaign.toml", text)).save(tmp_path / "save.json")
    forget()
    image = render_scene(rb.restore(tmp_path / "save.json").begin().scene())
    assert 2000 < pixels_of(image, MAGENTA) < 6000 < pixels_of(image, LIME)


def test_a_save_and_a_replay_keep_their_art_or_open_with_a_stand_in(tmp_path, forget, command):
    png(tmp_path / "game/a.png")
    game = rb.load(level_with_look(tmp_path / "game", "a.png"), seed=1)
    game.save(tmp_path / "save.json")
    game.replay().save(tmp_path / "replay.json")
    shutil.rmtree(tmp_path / "game")
    forget()
    assert pixels_of(render_scene(rb.restore(tmp_path / "save.json").scene())) > 2000
    forget(cache=True)
    assert render_scene(rb.restore(tmp_path / "save.json").scene()) == drawn("enemies/level-1", {"title": "level"})
    command("replay", "replay.json", "--export", "a.png")
    assert not pixels_of(Image.open(tmp_path / "a.png"))


@pytest.mark.parametrize("path", ["secret.png", "../secret.png", "{folder}/secret.png"])
def test_a_path_in_a_save_is_never_read(tmp_path, monkeypatch, path):
    monkeypatch.chdir(tmp_path)
    png(tmp_path / "game/a.png", LIME), png(tmp_path / "secret.png", (255, 0, 254))
    game = rb.load(level_with_look(tmp_path / "game", "a.png"))
    game.save(save := tmp_path / "game/save.json")
    data = files.read_save(save)
    data["settings"]["enemy"]["grunt"]["look"] = path.format(folder=tmp_path.as_posix())
    files.write_save(save, data)
    image = render_scene(rb.restore(save).scene())
    assert not pixels_of(image, MAGENTA) and not pixels_of(image, LIME)


def test_watch_notices_a_changed_picture(tmp_path):
    picture = png(tmp_path / "a.png")
    watcher = ScenarioWatcher(str(level_with_look(tmp_path, "a.png")), {})
    first = watcher.poll()
    assert watcher.poll() is None
    os.utime(png(picture, LIME), (0, 0))
    for scenario, colour in (first, MAGENTA), (watcher.poll(), LIME):
        sprite, _ = assets.enemy_sprite("grunt", scenario.stage.enemies["grunt"].look)
        assert pixels_of(assets.render_sprite(sprite, 20, 20), colour) > 200


def test_show_gives_a_picture_by_its_path(tmp_path, command):
    png(tmp_path / "art/a.png")
    assert 'enemy.grunt.look = "art/a.png" ' in command("show", level_with_look(tmp_path, "art/a.png")).stdout
