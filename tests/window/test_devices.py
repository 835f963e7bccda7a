"""A sound device or a gamepad that fails leaves the game whole, and the player is told why."""

from importlib import import_module

import pytest

from rogueboard.renderers.window import sound

pytestmark = pytest.mark.window


def fail(*_):
    raise OSError("the device is busy")


def words_on_screen(player, monkeypatch):
    words, text = [], player.app.ui.text
    with monkeypatch.context() as patch:
        patch.setattr(player.app.ui, "text", lambda said, *a, **k: (words.append(said), text(said, *a, **k))[1])
        player.frame()
    return " ".join(words)


def test_a_sound_device_that_fails_is_explained_once_and_in_the_settings(launch, monkeypatch):
    player = launch()
    monkeypatch.setattr(sound, "_source", fail)
    player.click("Settings")
    reason = "There is no sound: the sound device failed (the device is busy)."
    assert reason in words_on_screen(player, monkeypatch)
    assert player.app.ui.toast.words == reason
    player.app.drop_toast(reason)
    player.click("Board keys", "Sound and picture")
    assert player.app.ui.toast.seconds <= 0
    assert reason in words_on_screen(player, monkeypatch)


@pytest.mark.parametrize("muted", [False, True])
def test_having_no_sound_device_is_explained_unless_the_game_is_muted(launch, monkeypatch, muted):
    player = launch()
    from pyglet.media.drivers import silent

    monkeypatch.setattr("pyglet.media.get_audio_driver", silent.create_audio_driver)
    monkeypatch.setattr(sound, "SOUNDS", {})
    player.app.profile.muted = muted
    player.app.sound_player.prepare()
    assert ("no sound device could be opened" in words_on_screen(player, monkeypatch)) != muted
    player.app.profile.muted = False
    assert "no sound device could be opened" in player.app.sound_player.problem


def test_a_gamepad_that_fails_is_explained(launch, monkeypatch):
    player = launch()
    monkeypatch.setattr(import_module("pyglet.input"), "ControllerManager", fail)
    player.app.gamepads.detect()
    player.click("Settings", "Arena keys")
    assert "Gamepads cannot be used: the device is busy." in words_on_screen(player, monkeypatch)

    player.app.drop_toast(player.app.ui.toast.words)
    player.app.gamepads.connect(type("Pad", (), {"open": fail})())
    assert player.app.ui.toast.words == "A gamepad could not be opened: the device is busy."
    assert player.app.gamepads.numbers == []
