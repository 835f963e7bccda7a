"""A pack that is dropped on the window stands in the menu, until the player removes it."""

import pytest

import rogueboard as rb
from rogueboard.scenarios.app import packs
from tests.art.helpers import LEVEL, LIME, level_with_look, pixels_of, png, write


def drop(player, *paths):
    player.window.dispatch_event("on_file_drop", 0, 0, [str(path) for path in paths])
    player.frame()
    player.written()


def test_a_dropped_pack_is_listed_with_its_picture_and_can_be_played_and_removed(launch, tmp_path):
    level = level_with_look(tmp_path, png(tmp_path / "a.png").name)
    plain = rb.pack(level, settings={"title": "The gate"})
    covered = rb.pack(level, tmp_path / "b.rogueboard", picture=png(tmp_path / "cover.png", LIME))
    player = launch()
    drop(player, plain, covered)
    plain.unlink()
    player.until(lambda: {"The gate", "level"} <= set(player.labels))
    photo = player.photo()
    assert pixels_of(photo, LIME) > 20_000 and pixels_of(photo) > 200  # One's cover, and the grunt on the other's board

    player.click("Remove level", "Remove it")
    player.until(lambda: "level" not in player.labels)
    assert len(packs.in_menu()) == 1
    player.click("The gate")
    player.reach("BoardPlayScreen")
    assert player.game.digest() == rb.load(level, 1).digest()


def test_a_drop_does_not_end_the_game_on_screen(launch, tmp_path):
    player = launch("enemies/level-1")
    game = player.game
    drop(player, level := write(tmp_path / "gate.toml", LEVEL))
    assert "Only a pack" in player.app.ui.toast.words
    drop(player, rb.pack(level))
    assert player.app.ui.toast.words == "gate is in your menu, under More."
    drop(player, write(tmp_path / "broken.rogueboard", "PK"))
    assert player.app.dialog_is_open and len(packs.in_menu()) == 1 and player.game is game


@pytest.mark.parametrize("offered", ["text/uri-list", "XdndActionCopy"])
def test_a_drag_that_offers_one_type_is_taken_only_if_that_is_files(offered, launch):
    """pyglet's own window raises TypeError on either. The window stands in for the source."""
    window = launch().window
    from pyglet.libs.x11 import xlib

    def receive(name, *words):
        event = xlib.XEvent()
        event.xclient.display, event.xclient.message_type = window._x_display, window._xdnd_atoms[name]
        event.xclient.data.l[: 1 + len(words)] = window._window, *words
        window._event_clientmessage(event)

    receive("XdndEnter", 5 << 24, window._xdnd_atoms[offered])
    receive("XdndDrop")
    assert bool(window._xdnd_format) == (offered == "text/uri-list")
