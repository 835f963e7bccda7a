"""The mixer loops and cross-fades, scenarios choose their tracks, and effects vary."""

from itertools import pairwise
from types import SimpleNamespace

import numpy as np
import pytest

from rogueboard.renderers.music.mixer import FADE_FRAMES, Mixer
from rogueboard.renderers.window import sound
from rogueboard.renderers.window.music import board_track
from rogueboard.scenarios import modes
from rogueboard.scenarios.app.user_data import Profile
from rogueboard.scenarios.errors import ScenarioError
from tests.campaign.helpers import TINY, write

RAMP = np.repeat(np.arange(7000, dtype=np.int16), 2).reshape(-1, 2)
LEFT, RIGHT = np.array([[[10_000, 0]], [[0, 10_000]]], np.int16)


def playing(loop):
    mixer = Mixer()
    mixer.play("first", loop)
    mixer.read(FADE_FRAMES)
    return mixer


def test_a_loop_repeats_to_the_sample_however_it_is_read():
    mixer = playing(RAMP)
    heard = np.concatenate([mixer.read(frames) for frames in (1, 6999, 0, 15_000, 333)])
    assert np.array_equal(heard[:, 0], (FADE_FRAMES + np.arange(len(heard))) % len(RAMP))


def test_a_cross_fade_keeps_its_power_and_has_no_step_even_if_it_is_turned_back():
    mixer = playing(LEFT)
    mixer.play("second", RIGHT)
    heard = [mixer.read(FADE_FRAMES // 3)]
    for track in "first", "second":
        mixer.play(track)
        heard.append(mixer.read(FADE_FRAMES + 1))
    whole = np.concatenate(heard).astype(float)
    assert np.allclose(np.hypot(*whole.T), 10_000, atol=1)
    assert np.abs(np.diff(whole, axis=0)).max() <= 1
    assert (heard[1][-1].tolist(), heard[2][-1].tolist()) == ([10_000, 0], [0, 10_000])


def test_a_track_goes_on_where_it_was_left_until_it_is_forgotten():
    mixer = playing(RAMP)
    mixer.play("none")
    assert not mixer.read(FADE_FRAMES + 500)[FADE_FRAMES:].any()
    mixer.read(12_345)
    mixer.play("first")
    assert mixer.read(FADE_FRAMES + 1)[-1, 0] == (3 * FADE_FRAMES + 500) % len(RAMP)
    for track in "abc":
        mixer.play(track, LEFT)
        mixer.read(FADE_FRAMES)
    assert not mixer.has("first")


@pytest.mark.parametrize(
    ("name", "settings", "track"),
    [
        ("chess", {}, "castle"),
        ("enemies/thin-ice", {}, "pirate-seas"),
        ("gensou/standard", {}, "gensou"),
        ("bosses/queen", {"theme": "overworld"}, "boss"),
        ("bosses/queen", {"music": " Duel"}, "duel"),
        ("chess", {"music": "none"}, "none"),
    ],
)
def test_a_board_has_the_track_that_it_names_or_one_that_suits_it(name, settings, track):
    assert board_track(modes.load(name, settings).stage) == track


def test_an_unknown_track_is_refused_with_the_choices():
    with pytest.raises(ScenarioError, match=r"(?s)music.*pirate-seas"):
        modes.load("chess", {"music": "polka"})


def test_a_worlds_track_plays_in_its_stages_unless_they_have_a_boss_or_their_own(tmp_path):
    text = TINY.replace('theme = "overworld"', 'music = "descent"').replace("enemies/level-3", "bosses/queen")
    campaign = modes.load(write(tmp_path, text), {"stage.three.set.music": "duel"})
    tracks = [board_track(campaign.scenario(key, "gentle").stage) for key in ("one", "two", "three")]
    assert tracks == ["descent", "boss", "duel"]


def test_a_common_effect_never_sounds_the_same_twice_in_a_row(monkeypatch):
    played = []
    monkeypatch.setattr(sound, "_source", lambda *which: SimpleNamespace(play=lambda: played.append(which)))
    monkeypatch.setattr(sound, "_MIN_GAP", 0)
    player = sound.SoundPlayer(Profile(), pytest.fail)
    monkeypatch.setattr(player, "guard", lambda work: work() or True)
    for name in 12 * ["move"] + 2 * ["warn"]:
        player.play(name)
    sounds = [sound.synthesize(*which).tobytes() for which in played]
    assert [first == second for first, second in pairwise(sounds)] == 12 * [False] + [True]
    assert sound.VARIED.issubset(sound.SOUNDS)
