"""A duel is shown in its board's world, and each fighter as the unit that it stands for."""

from dataclasses import replace

import pytest
from PIL import Image, ImageStat

import rogueboard as rb
from rogueboard.renderers.export.duel_frame import render_frame
from rogueboard.renderers.terminal import commentary
from rogueboard.renderers.window.arena.rig.costumes import costume, costume_of
from rogueboard.renderers.window.arena.rig.poses import pose_of
from rogueboard.renderers.window.arena.rig.skeleton import Skeleton
from rogueboard.scenarios.arena.view import Appearance, Staging
from rogueboard.systems.looks import ENEMY_LOOKS
from tests.art.helpers import MAGENTA

pytestmark = pytest.mark.usefixtures("rough_odds")

LEVEL = """
theme = "overworld"
duel.captures = true
board.fen = "8/8/8/8/8/8/8/R3K3 w - - 0 1"
spawn = [{ enemy = "hound", tile = "a8" }]
enemy.hound = { fighter = "knight", name = "old hound" }
"""


def against_a_hound(folder, **settings):
    (folder / "level.toml").write_text(LEVEL)
    game = rb.load(folder / "level.toml", settings=settings, seed=1)
    game.play("a1a8")
    return game


def magenta_in(frame):
    colours = render_frame(frame).getcolors(1 << 20)
    return sum(count for count, (red, green, blue) in colours if min(red, blue) > 1.8 * green + 60)


def test_an_enemy_is_named_and_drawn_as_itself_in_the_duel_and_its_replay(tmp_path):
    game = against_a_hound(tmp_path)
    duel = game.duel.copy()
    told = [line.plain for line in commentary.event_lines(duel.frame(), duel.finish())]
    assert any(line.startswith("Old hound's attack hits White Rook") for line in told)
    game.play("auto")
    game.replay().save(tmp_path / "replay.json")
    replay = rb.read_replay(tmp_path / "replay.json")
    frame, _ = replay.steps[-1].film[0]
    hound = frame.fighters[1]
    assert (frame.ring.staging.theme, frame.ring.name_of(hound), hound.kind) == ("overworld", "Old hound", "knight")
    assert costume_of(hound, frame.ring).parts["head"].name == "fighter-hound-head"


def test_a_replay_that_has_no_staging_still_verifies(tmp_path):
    game = against_a_hound(tmp_path)
    game.play("auto")
    replay = game.replay()
    film = replay.steps[-1].film
    film.ring = replace(film.ring, staging=Staging())
    assert replay.verify() is None
    assert commentary.result_text(film[-1][0]).startswith(("White Rook", "Black Knight"))


@pytest.mark.parametrize("key", ["enemy.hound.look", "theme", "scenery.backdrop", "scenery.wall"])
def test_a_scenarios_own_picture_is_in_the_duel(tmp_path, key):
    Image.new("RGB", (8, 8), MAGENTA).save(tmp_path / "a.png")
    assert magenta_in(against_a_hound(tmp_path).duel.frame()) == 0
    (tmp_path / "own.toml").write_text(f'extends = "level.toml"\n{key} = "a.png"')
    game = rb.load(tmp_path / "own.toml", seed=1)
    game.play("a1a8")
    assert magenta_in(game.duel.frame()) > 2000


def test_a_character_has_her_name_and_face():
    settings = {"board.fen": "4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1", "spells.enabled": True, "characters.e4": "cirno"}
    game = rb.load("bloody/board", settings=settings, seed=1)
    game.play("e4d5")
    frame = game.duel.frame()
    assert frame.ring.name_of(frame.fighters[0]) == "Cirno"
    assert costume_of(frame.fighters[0], frame.ring).parts["head"].name == "face-cirno"


def test_a_lone_duel_can_name_its_world():
    def floor(**settings):
        duel = rb.load("bloody/duel", settings=settings)
        assert not duel.scenario.warnings()
        return ImageStat.Stat(render_frame(duel.frame()).crop((100, 350, 200, 370))).mean

    red, green, blue = floor(theme="overworld")
    assert green > max(red, blue) + 15
    red, green, blue = floor()
    assert green < max(red, blue)


@pytest.mark.parametrize("look", ENEMY_LOOKS)
def test_every_enemy_look_strikes_to_the_end_of_its_hitbox(look):
    frame = rb.load("bloody/duel").frame()
    dressed = costume("pawn", "black", "", Appearance(look, "black", look, look))
    assert dressed.parts["body"].name == f"fighter-{look}-body"
    for kit in "pawn", "knight", "rook":
        move = frame.ring.moves[frame.ring.kits[kit].moves["attack"]]
        fighter = replace(frame.fighters[0], state="active", age=move.startup + 1)
        pose = pose_of(fighter, move, dressed.outfit.blade, 0, False, False)
        assert Skeleton(dressed, pose, (0, 0)).tip[0] == pytest.approx(fighter.width / 2 + move.reach, abs=8)
