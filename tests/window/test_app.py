"""The menu, saves, replays, watching a file, and the window itself."""

import os
import signal
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
from PIL import ImageGrab

import rogueboard as rb
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window import sound
from rogueboard.scenarios.app.user_data import Profile, list_files
from tests.window.conftest import TIMEOUT_SECONDS, xdotool

pytestmark = pytest.mark.window


def test_a_game_begun_from_the_menu_is_kept_and_continued(launch):
    player = launch()
    assert "Continue" not in player.labels
    player.click("Levels", "A pair of blades")
    player.reach("BoardPlayScreen")
    player.click("e2", "e4")
    digest = player.game.digest()
    player.key("Escape")
    player.until(lambda: "Continue" in player.labels)
    player.click("Continue")
    player.reach("BoardPlayScreen")
    assert (player.game.digest(), player.screen.panel.sheet.steps[1][0][1]) == (digest, "Pawn moves from e2 to e4")
    player.click("Undo")
    assert player.game.turn == 0


def test_a_levels_card_offers_its_unfinished_game(launch):
    player = launch("enemies/level-2")
    player.click("e2", "e4", "Menu")
    player.until(lambda: "Continue" in player.labels)
    player.click("Levels", "The scout", "Go on with it")
    player.reach("BoardPlayScreen")
    assert player.game.turn == 1


def test_a_save_is_not_overwritten_by_playing_on(launch):
    player = launch("enemies/level-4")
    player.click("g1", "f3")
    player.key("s")
    player.click("e2", "e4", "Menu")
    player.until(lambda: len(list_files("saves")) == 2 and "Continue" in player.labels)
    player.click("Replays and saves", "Saved games")
    player.click(next(path.name for path, _ in list_files("saves") if "1-move" in path.name), "Play on")
    player.reach("BoardPlayScreen")
    assert player.game.turn == 1


def test_a_damaged_save_is_explained_and_left_alone(launch, home):
    (home / "saves").mkdir(parents=True)
    (home / "saves" / "old.json").write_text("{")
    player = launch()
    player.key("Return")
    player.until(lambda: "Dismiss" in player.labels)
    assert "old.json: the save is damaged" in player.app.dialogs.error
    assert (home / "saves" / "old.json").read_text() == "{"


def test_tab_and_enter_work_the_menu_and_help_blocks_the_board(launch):
    player = launch()
    for key in *["Tab"] * 5, "Return", "Tab", "Tab", "Return":
        player.key(key)
    player.reach("BoardPlayScreen")
    assert player.game.scenario.name == "enemies/level-2"
    player.key("F1")
    player.click("a2", "a3")
    player.click("Got it", "h2", "h3")
    assert [str(decision.action) for decision in player.game.history] == ["h2h3"]


def test_mute_silences_the_game_and_is_remembered(launch):
    player = launch("enemies/level-1")
    player.key("m")
    player.click("e2", "e4")
    player.settle()
    assert player.app.sound_player.last_played == {}
    player.until(lambda: Profile.read().muted)


@pytest.mark.parametrize("name", sound.SOUNDS)
def test_each_sound_is_audible_and_starts_and_ends_without_a_click(name):
    for variant in sound.variants(name):
        wave = np.abs(sound.synthesize(name, variant=variant).astype(int))
        assert 3000 < wave.max() < 32767
        assert max(wave[0], wave[-1]) < 50


def test_a_watched_file_shows_its_errors_and_reloads_when_mended(launch, tmp_path):
    level = tmp_path / "my level.toml"
    level.write_text('extends = "enemies/level-1"\n[enemy.grunt]\nph = 3')
    player = launch(str(level), watch=True)
    player.until(lambda: "enemy.grunt.ph: unknown key" in player.app.dialogs.error, 0.1)
    level.write_text('extends = "enemies/level-1"\n[enemy.grunt]\nhp = 3')
    player.reach("BoardPlayScreen")
    assert (player.app.dialogs.error, player.game.units()[-1].hp) == ("", 3)

    player.click("e2", "e4")
    level.write_text("extends = ")
    player.until(lambda: "not valid TOML" in player.app.dialogs.error, 0.1)
    player.click("Dismiss", "d2", "d4")
    assert (player.game.turn, player.app.reload_status) == (2, "the watched file has an error")

    player.click("Menu")
    level.write_text('extends = "enemies/level-3"')
    player.reach("BoardPlayScreen")
    assert (len(player.game.units()), player.app.reload_status) == (18, "watching the file")


@pytest.mark.parametrize("size", [(800, 520), (1590, 700), (900, 990)])
def test_after_a_resize_everything_fits_and_clicks_still_land(launch, size):
    player = launch("enemies/level-1")
    xdotool("windowmove", player.id, 0, 0, "windowsize", "--sync", player.id, *size)
    ui = player.app.ui
    player.until(lambda: ui.pixels(ui.whole)[2:] == size)
    for rect in (player.screen.view.camera.port, *(rect for rect, _ in ui.buttons)):
        assert ui.whole.contains(rect[:2]) and ui.whole.contains((rect.right, rect.bottom))
    player.click("h2", "h4")
    assert player.game.at("h4").kind == "pawn"


def test_a_large_board_scrolls_zooms_and_still_takes_moves(launch):
    player = launch("enemies/horde-256")
    camera = player.screen.view.camera
    player.click("dx1", "dw1")
    player.until(lambda: player.game.turn)
    alone = rb.load("enemies/horde-256", 1)
    alone.step("dx1dw1")
    assert (player.game.digest(), player.game.history) == (alone.digest(), alone.history)
    assert player.screen.view.scene == alone.scene()
    player.click("dw1", "dx1")
    player.until(lambda: len(player.game.history) == 2)
    for _ in range(2):  # The second comes while the first is still being made.
        player.screen.undo()
    player.until(lambda: not player.screen.bot_worker.is_stepping)
    alone.undo()
    assert (player.game.digest(), player.game.history, player.game.has_undone) == (alone.digest(), [], True)
    assert player.screen.view.scene == alone.scene()

    x, y = camera.centre
    xdotool("keydown", "Up")
    player.until(lambda: camera.centre[1] > y + 3, 0.05)
    player.send("keyup", "Up")
    player.drag((500, 400), (300, 400), button=2)
    assert camera.centre[0] == pytest.approx(x + 200 / camera.tile, abs=0.2)
    tile = camera.tile
    xdotool("click", 4)
    player.until(lambda: camera.tile > tile)
    minimap = player.screen.minimap.rect
    player.click((minimap.x + 2, minimap.y + 2))
    assert camera.port.contains(camera.point(0.5, 255.5))


def test_the_window_answers_while_a_bot_thinks_and_drops_a_stale_answer(launch, monkeypatch):
    player, answer, answered = launch("enemies/level-1"), threading.Event(), threading.Event()
    suggest = rb.Game.suggest
    monkeypatch.setattr(rb.Game, "suggest", lambda *a: (answer.wait(TIMEOUT_SECONDS), suggest(*a), answered.set())[1])
    player.key("h")
    player.click("e2", "e4")
    assert (player.game.turn, answered.is_set()) == (1, False)
    answer.set()
    player.until(lambda: not player.screen.bot_worker.busy)
    assert player.screen.move_input.hint is None


def test_a_bot_in_the_seat_plays_on_screen(launch):
    player = launch("enemies/level-1", {"players.white": "greedy"})
    player.until(lambda: player.game.outcome, 0.1)
    assert player.game.digest() == rb.simulate("enemies/level-1", 1, seed=1, bot="greedy").table["digest"][0].as_py()


def test_a_replay_steps_both_ways(launch, midgame):
    player = launch(request=LaunchRequest(replay=midgame.replay()))
    player.reach("BoardReplayScreen")
    player.key("End")
    assert player.screen.view.scene == midgame.scene()
    player.key("Left")
    midgame.undo()
    assert player.screen.view.scene == midgame.scene()
    player.click("From the start")
    player.until(lambda: player.screen.step == 5, 0.1)


@pytest.mark.slow
def test_a_first_launch_leads_from_the_menu_to_a_move_and_keeps_the_game_when_stopped(display, tmp_path):
    """A first launch, in a process of its own with an empty cache, played only through the X server."""
    environment = os.environ | {"ROGUEBOARD_CACHE": str(tmp_path / "cache"), "NUMBA_DISABLE_JIT": "0"}
    with subprocess.Popen([sys.executable, "-m", "rogueboard", "play"], env=environment, cwd=tmp_path) as process:
        try:
            window = xdotool("search", "--sync", "--onlyvisible", "--name", "^Rogueboard$").split()[-1]
            xdotool("windowfocus", "--sync", window)
            deadline = time.monotonic() + 4 * TIMEOUT_SECONDS  # Compiling takes a while on a busy machine.

            def wait_for(condition):
                while not condition():
                    assert time.monotonic() < deadline
                    time.sleep(0.3)  # Each look grabs the whole screen.

            def brightness(point):
                return sum(ImageGrab.grab(xdisplay=display).getpixel(point))

            wait_for(lambda: brightness((500, 66)) > 600)  # The stem of the title's first letter
            xdotool("key", *["Tab"] * 5, "Return")  # Levels
            wait_for(lambda: brightness((500, 66)) < 200)
            xdotool("key", "Return")
            wait_for(lambda: brightness((488, 444)) > 400)  # The pale flagstone of e4
            xdotool(*(word for y in (622, 444) for word in ("mousemove", "--window", window, 488, y, "click", 1)))
            wait_for(lambda: list_files("saves"))
            process.send_signal(signal.SIGINT)
            assert process.wait(TIMEOUT_SECONDS) == 0
        finally:
            process.kill()
    assert [step.action for step in rb.read_replay(list_files("replays")[0][0]).steps] == [None, "e2e4"]
