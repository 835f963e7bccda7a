"""The window plays each screen's track through pyglet's silent driver, and nothing when nobody could hear it."""

import threading

import numpy as np
import pytest

from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window import music, sound
from tests.campaign.helpers import write

pytestmark = pytest.mark.window


@pytest.fixture
def loaded(monkeypatch, display):
    """The tracks that have been loaded. Each is a constant, and must be loaded off the window's thread."""
    tracks = []

    def load(track):
        assert threading.current_thread() is not threading.main_thread()
        tracks.append(track)
        return np.full((100, 2), 1000, np.int16)

    monkeypatch.setattr(music, "load_track", load)
    monkeypatch.setattr(sound, "_has_no_device", lambda: False)
    return tracks


def hear(player, track):
    player.app.music_player.start()
    player.until(lambda: player.app.music_player.playing == track)


def test_the_music_follows_the_screen_and_the_settings(launch, loaded):
    player = launch("enemies/level-1", {"music": "pirate-seas"})
    music_player, profile = player.app.music_player, player.app.profile
    assert not loaded
    hear(player, "pirate-seas")
    stream = music_player._player
    player.click("Menu")
    hear(player, "menu")
    player.click("Settings", "Music down")
    assert (stream.playing, stream.volume) == (True, pytest.approx((0.8 * 0.6) ** 2))
    player.key("m")
    assert not stream.playing
    assert stream.source.get_audio_data(400_000).data[-4:] == np.array([1000, 1000], np.int16).tobytes()
    profile.muted = False
    player.frame()
    assert stream.playing
    assert loaded == ["pirate-seas", "menu"]


@pytest.mark.parametrize(
    ("name", "settings", "track"),
    [
        ("bloody/duel", {}, "duel"),
        ("bloody/duel", {"music": "boss"}, "boss"),
        ("souls/judge", {}, "descent-boss"),
        ("souls/run", {}, "descent"),
    ],
)
def test_fights_and_the_descent_have_their_tracks(launch, loaded, name, settings, track):
    hear(launch(request=LaunchRequest.of(name, settings, 1, 0, False, False)), track)


def test_nothing_is_rendered_without_a_device_or_with_the_music_off(launch, loaded, monkeypatch):
    player = launch()
    player.app.music_player.start()
    player.app.profile.music_volume = 0
    player.written()
    monkeypatch.setattr(sound, "_has_no_device", lambda: True)
    player.app.profile.music_volume = 70
    player.written()
    assert (loaded, player.app.music_player._player) == ([], None)


def test_a_device_that_fails_under_the_music_is_explained(launch, loaded, monkeypatch):
    def fail(_):
        raise OSError("the device is busy")

    monkeypatch.setattr(music, "_open_stream", fail)
    player = launch()
    player.app.music_player.start()
    player.run(3)
    assert player.app.ui.toast.words == "There is no sound: the sound device failed (the device is busy)."
    assert "Settings" in player.labels


def test_pyglet_cuts_nothing_out_of_the_music_after_a_stall(display):
    stream = music._open_stream(music.Mixer())
    stream.pause()
    asked, read = [], stream.source.get_audio_data
    stream.source.get_audio_data = lambda size: asked.append(size) or read(size)
    stream._timer.set_time(60)
    stream._audio_player._get_and_compensate_audio_data(4000, 0)
    stream.delete()
    assert asked == [4000]


def test_a_campaigns_map_plays_the_track_of_the_world_that_it_shows(launch, loaded, tmp_path):
    from rogueboard.renderers.window.campaign.map_screen import CampaignMapScreen

    request = LaunchRequest.of(str(write(tmp_path)), {}, 1, 0, False, False)
    player = launch(request=request)
    player.reach("CampaignStartScreen")
    campaign = player.screen.campaign
    player.app.show(CampaignMapScreen(player.app, campaign, request.autosave(campaign)))
    hear(player, "overworld")
    player.screen.choose("down")
    hear(player, "descent")
