"""A pack plays the same game as its source, with nothing else on the computer."""

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest

import rogueboard as rb
from rogueboard.renderers.export.images import render_scene
from rogueboard.scenarios import modes
from rogueboard.scenarios.app import packs
from rogueboard.scenarios.art import picture_store
from rogueboard.scenarios.config import resolve, scenario_file
from rogueboard.scenarios.mods import discovery
from tests.art.helpers import LEVEL, LIME, pixels_of, png, write

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture
def level(tmp_path):
    """A level that extends a file in another folder by its absolute path. Each has its own art/a.png."""
    png(tmp_path / "source/shared/art/a.png")
    png(tmp_path / "source/mine/art/a.png", LIME)
    base = write(tmp_path / "source/shared/base.toml", f"{LEVEL}[enemy.grunt]\nlook = 'art/a.png'\nhp = 5\n")
    write(tmp_path / "source/mine/diary.txt", "Not for friends")
    text = f"# Mine\nextends = '{base}'\n[scenery]\nlight = 'art\\a.png'\n"
    return write(tmp_path / "source/mine/gate.toml", text)


def digests(scenario):
    game = rb.load(scenario, seed=7)
    return [(game.play(game.suggest("random")), game.digest())[1] for _ in range(4)]


def names_in(pack):
    with zipfile.ZipFile(pack) as archive:
        return sorted(archive.namelist())


def test_a_pack_plays_as_its_source_did_once_that_is_gone(level, tmp_path):
    expected, settings = digests(level), rb.load(level).settings
    pack = rb.pack(level, tmp_path / "renamed.rogueboard")
    shutil.rmtree(tmp_path / "source")
    assert digests(pack) == expected != digests("enemies/level-1")
    assert rb.load(pack).settings == settings and settings["title"] == "gate"
    assert names_in(pack) == [
        *("art/a.png", "built-in/enemies/level-1.toml", "gate.toml", "parts/1/art/a.png", "parts/1/base.toml"),
        "rogueboard-pack.json",
    ]
    assert zipfile.Path(pack, "gate.toml").read_text().startswith("# Mine\nextends = 'parts/1/base.toml'\n")


def test_a_pack_keeps_its_own_copy_of_a_built_in_level(level, tmp_path, monkeypatch):
    pack, library = rb.pack(level), tmp_path / "library"
    text = (resolve.LIBRARY / "enemies/level-1.toml").read_text("utf-8")
    write(library / "enemies/level-1.toml", f"{text}\n[rules]\ncollision_damage = 3\n")
    for module in resolve, scenario_file:
        monkeypatch.setattr(module, "LIBRARY", library)
    assert [modes.load(name).resolved["rules"]["collision_damage"] for name in (level, pack)] == [3, 0]


def test_a_campaign_brings_its_stages_and_their_art(tmp_path):
    source = shutil.copytree(EXAMPLES / "pantry", tmp_path / "pantry")
    before, pack = rb.load(source / "pantry.toml", 3), rb.pack(source / "pantry.toml", tmp_path / "p.rogueboard")
    files = {path.relative_to(source).as_posix() for path in source.rglob("*.*")}
    shutil.rmtree(source)
    after = rb.load(pack, 3)
    assert files <= set(names_in(pack))
    assert after.scenario.resolved == before.scenario.resolved
    assert after.begin().digest() == before.begin().digest()
    child = write(tmp_path / "child.toml", "extends = 'p.rogueboard'\ntitle = 'Mine'")
    assert modes.load(rb.pack(child)).resolved == before.scenario.resolved | {"title": "Mine"}


@pytest.mark.parametrize("name", ["variants/atomic", "gensou/chaos", "bloody/duel", "souls/run"])
def test_every_kind_of_game_can_be_packed(name, tmp_path):
    assert modes.load(rb.pack(name, tmp_path / "a.rogueboard")).resolved == modes.load(name).resolved


def test_settings_are_packed_too(level):
    changes = {"spawn.1.count": 3, "scenery.dark": "art/a.png"}
    assert modes.load(rb.pack(level, settings=changes)).resolved == modes.load(level, changes).resolved


def test_the_same_files_give_the_same_bytes_anywhere_and_at_any_time(level, tmp_path):
    level.write_text(level.read_text().replace(str(tmp_path / "source"), ".."))
    copy = shutil.copytree(tmp_path / "source", tmp_path / "elsewhere")
    for path in copy.rglob("*.*"):
        os.utime(path, (1e9, 1e9))
    assert rb.pack(level).read_bytes() == rb.pack(copy / "mine/gate.toml").read_bytes()


def test_a_pack_that_holds_a_signed_picture_is_still_replaced(level):
    rb.load("enemies/level-1", 1).watch(images := rb.ImageRenderer())
    images.save(cover := level.with_name("shot.png"))
    assert "cover.png" in names_in(rb.pack(level, picture=cover))
    assert "cover.png" not in names_in(rb.pack(level))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"{LEVEL}[mods.quicksand]", "needs the mod quicksand"),
        ("[world.w]\nstages = ['s']\n[stage.s]\nscenario = 'chess'\nset.'mods.quicksand.enabled' = true", "quicksand"),
        ("extends = 'souls/judge'\nsouls.memory = 'mine.json'", "souls.remembered"),
        (f"{LEVEL}max_turns = -1", "max_turns"),
    ],
)
def test_what_a_friend_could_not_play_is_not_packed(text, words, tmp_path, monkeypatch):
    monkeypatch.setattr(discovery, "COMMAND_LINE_MODS", [])
    discovery.load(EXAMPLES / "quicksand.py")
    try:
        with pytest.raises(rb.ScenarioError, match=words):
            rb.pack(write(tmp_path / "a.toml", text))
    finally:
        del discovery.LOADED["quicksand"]
    assert not list(tmp_path.glob("*.rogueboard"))


def test_the_commands_take_a_pack_and_only_play_adds_it_to_the_menu(level, command, tmp_path):
    written = json.loads(command("pack", level, "--out", "a.rogueboard", "--json").stdout)
    assert written["bytes"] == (tmp_path / "a.rogueboard").stat().st_size and "gate.toml" in written["members"]
    assert "must end in .rogueboard" in command("pack", level, "--out", "a.toml", status=2).stderr
    assert "is an input" in command("pack", "a.rogueboard", "--force", status=2).stderr
    assert "ready to play" in command("check", "a.rogueboard").stdout
    study = "--games", 4, "--seed", 1, "--bot", "greedy", "--json"
    ours, theirs = (json.loads(command("simulate", name, *study).stdout) for name in (level, "a.rogueboard"))
    assert ours["turns"] == theirs["turns"]
    command("new", "child.toml", "--from", "a.rogueboard")
    assert digests(tmp_path / "child.toml") == digests(level)
    assert not packs.in_menu()

    for _ in range(2):
        command("play", "a.rogueboard", "--renderer", "terminal", typed="quit\n")
    (tmp_path / "a.rogueboard").unlink()
    assert len(packs.in_menu()) == 1 and "gate" in command("list").stdout
    number = len(resolve.built_in_names())  # It comes last, and the hidden boss has no number.
    played = command("play", "--renderer", "terminal", typed=f"{number}\nquit\n").stdout
    assert f"{number} gate" in played and played.count("gate") > 1


def test_two_packs_of_one_title_do_not_replace_each_other(level):
    first, second = (packs.add_to_menu(rb.pack(level, settings={"max_turns": turns}))[0] for turns in (30, 40))
    assert [modes.load(path).resolved["max_turns"] for path in (first, second)] == [30, 40]


def test_a_save_and_a_replay_find_their_art_in_the_menus_pack_when_the_cache_is_lost(level, tmp_path, monkeypatch):
    pack = rb.pack(level, tmp_path / "a.rogueboard")
    game = rb.load(pack, 1)
    game.play("e2e3")
    game.save(tmp_path / "save.json")
    game.replay().save(tmp_path / "replay.json")
    copy, _ = packs.add_to_menu(pack)
    shutil.rmtree(tmp_path / "source")
    pack.unlink()

    def magenta(scene, folder):
        monkeypatch.setattr(picture_store, "_pictures", {})
        monkeypatch.setattr(picture_store, "_cache_path", lambda digest: tmp_path / folder / digest)
        return pixels_of(render_scene(scene()))

    assert magenta(lambda: rb.restore(tmp_path / "save.json").scene(), "one") > 500
    assert magenta(lambda: next(rb.read_replay(tmp_path / "replay.json").scenes())[0], "two") > 500
    copy.unlink()
    assert magenta(lambda: rb.restore(tmp_path / "save.json").scene(), "three") == 0
