"""Terrain and enemies' names reach previews, cards, accounts of deaths, files and observations."""

import json

import pytest

import rogueboard as rb
from rogueboard import envs
from tests.enemies.helpers import guard, level, settings_for, wait
from tests.envs.helpers import plane


def test_a_preview_shows_the_slide_and_the_fall():
    game = level("Ka1 Rc1 =c3 Oc4", guard("h8"))
    assert [event.kind for event in game.preview("c1c3")] == ["move", "slide", "capture"]


def test_a_death_is_traced_through_the_warning_the_push_and_the_slide():
    pusher = guard("e6", push=1, name="Ice Troll")
    game = level("Ka1 Re5 =e4 Oe3", pusher, **{"terrain.pit.name": "crevasse"})
    wait(game, 2)
    (death,) = game.replay().deaths()
    assert [cause.words for cause in death.causes] == [
        "The Ice Troll on e6 marked e5.",
        "Your rook was pushed from e5 to e4.",
        "Your rook slid from e4 to e3.",
        "Your rook died in the crevasse on e3.",
    ]


def test_an_enemys_name_is_in_sentences_and_its_key_in_the_events_fields():
    game = level("Ka1 Re1", guard("e5", name="{Big} Bad", description="Smells."))
    hit = game.play("e1e5")[0]
    assert (hit.name, str(hit)) == ("foe1", "Rook hits {Big} Bad on e5: 1 HP left")
    assert game.scene().stage.enemies["foe1"].description == "Smells."


def test_a_save_and_a_replay_keep_their_terrain(tmp_path):
    game = level("Ka1 Rc1 =c3 =c4 Oe5 ~f2", guard("h8"))
    game.play("c1c3")
    game.save(tmp_path / "save.json")
    loaded = rb.restore(tmp_path / "save.json")
    assert (loaded.digest(), loaded.scene().stage.terrain) == (game.digest(), game.scene().stage.terrain)
    game.replay().save(path := tmp_path / "replay.json")
    replay = rb.read_replay(path)
    assert replay.verify() is None and replay.stage.terrain_at[4, 4] == "pit"
    path.write_text(json.dumps(json.loads(path.read_text())).replace("[[4, 4]]", "[[4, 400]]"))
    with pytest.raises(rb.FileError):
        rb.read_replay(path)


def test_an_agent_sees_each_kind_of_terrain_and_the_next_waves_area():
    env = envs.aec_env("enemies/level-1", settings_for("Ka1 =c3 Oe5 ~f2", guard(zone="g8:h8", turn=1)))
    env.reset()
    seen = {name: plane(env, env.last()[0], name) for name in ("terrain", "hazard", "slippery", "wall", "arrival")}
    assert seen == {
        "terrain": {"f2": 1, "c3": 2, "e5": 3},
        "hazard": {"e5": 1},
        "slippery": {"c3": 1},
        "wall": {"f2": 1},
        "arrival": {"g8": 1, "h8": 1},
    }
