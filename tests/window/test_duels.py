"""Duels, training and their controls, through real keys and a simulated gamepad."""

import pytest
from PIL import Image

import rogueboard as rb
from rogueboard.renderers import palette
from rogueboard.renderers.export.images import export_duel
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.scenarios.app.user_data import Profile, list_files
from tests.window.conftest import xdotool

pytestmark = pytest.mark.window

FRIENDS = {"players.black": "human"}


@pytest.fixture
def fight(launch):
    """A player whose countdown has just run out. The tests count frames by a sword whose startup they fix."""

    def start(settings=None, name="bloody/duel"):
        settings = {"move.short-sword.startup": 10} | (settings or {})
        player = launch(request=LaunchRequest.of(name, settings, 1, 0, False, False))
        player.reach("TrainingScreen" if "training" in name else "DuelPlayScreen")
        player.until(lambda: player.screen.countdown < 0, 0.1)
        return player

    yield start
    xdotool("keyup", "a", "keyup", "d", "keyup", "Left", "keyup", "k")


def white(player):
    return player.screen.duel.fighter("white")


def black(player):
    return player.screen.duel.fighter("black")


def plug_in(player):
    """pyglet's own Controller, over a device whose controls we set by hand."""
    from pyglet.input import base, controller

    class Device(base.Device):
        def get_controls(self):
            return [*buttons, *axes]

    buttons = [base.Button(f"b{number}") for number in range(4)]
    axes = [base.AbsoluteAxis(name, -100, 100) for name in "xy"]
    mapping = controller._parse_mapping("0,Test pad,a:b0,b:b1,x:b2,start:b3,leftx:a0,lefty:a1,")
    pad = base.Controller(Device(None, "Test pad"), mapping)
    player.app.gamepads.connect(pad)
    player.frame()
    return pad, dict(zip(("a", "b", "x", "start", "across", "down"), [*buttons, *axes], strict=True))


def tap(control):
    control.value = True
    control.value = False


def test_the_menu_leads_to_the_chosen_fighters_and_opponent(launch):
    player = launch()
    player.click("Bloody", "Duel")
    player.reach("FighterSelectScreen")
    player.click("White queen", "Black rook", "Expert", "Fight")
    player.reach("DuelPlayScreen")
    assert (white(player).kind, black(player).kind, player.screen.duel.seats["black"]) == ("queen", "rook", "expert")
    assert not player.screen.duel.pressed  # The countdown comes first.


def test_the_chosen_opponent_stays_pale_under_the_pointer_as_its_name_is_dark(launch):
    player = launch()
    player.click("Bloody", "Duel")
    player.reach("FighterSelectScreen")
    player.click("Expert")
    x, y = player.pixel("Expert")
    assert player.photo().getpixel((x - 45, y)) == palette.PAPER


def test_a_tap_between_two_frames_is_not_lost(fight):
    player = fight(FRIENDS)
    ticks = len(player.screen.duel.pressed)
    player.key("f")
    assert len(player.screen.duel.pressed) == ticks
    player.run(1)
    assert white(player).move == "short-sword"


def test_letting_go_and_pressing_again_between_two_frames_is_a_fresh_press(fight):
    player = fight({"players.black": "stand"})
    player.hold("k")
    player.run(40)
    assert "parrying" not in white(player).marks
    player.send("keyup", "k")
    player.hold("k")
    player.run(2)
    assert "parrying" in white(player).marks


def test_hitstop_holds_the_rules_still_and_keeps_a_tap(fight):
    player = fight({"players.black": "stand", "duel.white": "queen"})
    player.hold("d")
    player.run(80)
    player.send("keyup", "d")
    player.key("j")
    player.until(lambda: player.screen.hitstop, 1 / 60)
    ticks = len(player.screen.duel.pressed)
    player.key("j")
    player.run(player.screen.hitstop)
    assert len(player.screen.duel.pressed) == ticks
    player.run(5)
    assert white(player).move == "second-cut"


@pytest.mark.parametrize("rate", [24, 60, 144])
def test_the_rules_run_sixty_frames_a_second_on_any_display(fight, rate):
    player = fight(FRIENDS)
    ticks = len(player.screen.duel.pressed)
    for _ in range(rate):
        player.frame(1 / rate)
    assert len(player.screen.duel.pressed) - ticks == 60


def test_a_duel_played_in_the_window_replays_exactly_and_can_be_stepped_through(fight):
    player = fight({"duel.white": "knight", "players.black": "expert"})
    player.hold("d")
    for key in "space", "j", "i", "l", "j", "k", "w", "j":
        player.key(key)
        player.run(14)
    player.send("keyup", "d")
    player.until(lambda: "Fight again" in player.labels, 0.1)
    duel = player.screen.duel
    player.click("Menu")
    player.written()
    ((path, _),) = list_files("replays")
    replay = rb.read_replay(path)
    assert (replay.verify(), replay.resimulate().digest()) == (None, duel.digest())
    assert {"lance", "blink-strike"} <= {frame.fighters[0].move for frame, _ in replay.film.frames()}

    player.click("Replays and saves", "Watch")
    player.reach("DuelReplayScreen")
    player.key("End")
    assert player.screen.view.frame == duel.frame()
    player.key("Left")
    player.run(5)
    assert player.screen.view.frame.number == duel.frame().number - 1


def test_two_players_share_a_keyboard(fight):
    player = fight(FRIENDS)
    left, right = white(player).x, black(player).x
    player.hold("a")
    player.hold("Left")
    player.run(10)
    assert (white(player).x - left, black(player).x - right) == (-40, -40)
    player.key("j")
    player.run(1)
    assert (white(player).move, black(player).move) == (None, "short-sword")


def test_up_jumps_unless_the_piece_can_fly(fight):
    player = fight(FRIENDS | {"duel.black": "queen"})
    player.key("w")
    player.key("Up")
    player.run(1)
    assert (white(player).state, black(player).move) == ("air", "flight")


def test_a_changed_key_is_kept_and_no_shortcut_steals_it(fight, launch):
    player = fight({"players.black": "stand"})
    player.key("Escape")
    player.click("Settings", "Arena keys", "One player: attack")
    player.key("m")
    player.click("One player: dodge")
    player.key("Tab")
    player.click("One player: block")
    player.key("space")
    player.click("Back", "Go on")
    player.key("m")
    player.run(1)
    assert (white(player).move, player.app.profile.muted) == ("short-sword", False)
    player.run(40)
    player.key("Tab")
    player.run(1)
    assert (white(player).move, player.app.ui.focus) == ("dodge", "")
    player.written()
    assert Profile.read().controls == {"alone": {"attack": "M", "dodge": "TAB", "block": "SPACE", "jump": "K"}}


def test_keys_from_the_profile_are_used(fight):
    Profile(controls={"alone": {"attack": "X", "juggle": "Q"}, "unheard-of": {}}).write()
    player = fight({"players.black": "stand"})
    player.key("j")
    player.run(1)
    assert white(player).move is None
    player.key("x")
    player.run(1)
    assert white(player).move == "short-sword"


def test_escape_and_losing_the_focus_pause_the_fight(fight):
    player = fight()
    ticks = len(player.screen.duel.pressed)
    player.key("Escape")
    player.run(10)
    assert len(player.screen.duel.pressed) == ticks
    player.key("Return")
    player.run(10)
    assert len(player.screen.duel.pressed) == ticks + 10
    xdotool("windowfocus", xdotool("search", "--maxdepth", 0, "--name", "").split()[0])  # The root window
    player.until(lambda: "Go on" in player.labels)


def test_a_gamepad_is_blacks_beside_a_keyboard_and_works_the_pause_card(fight):
    player = fight(FRIENDS)
    pad, controls = plug_in(player)
    left, right = white(player).x, black(player).x
    controls["across"].value = 20  # A stick at rest is never quite still.
    player.run(5)
    controls["across"].value = -90
    player.run(5)
    assert (white(player).x, black(player).x) == (left, right - 20)
    player.app.gamepads.disconnect(pad)
    player.app.gamepads.connect(pad)
    player.run(5)
    assert black(player).x == right - 20
    tap(controls["x"])
    player.run(1)
    assert black(player).move == "short-sword"
    tap(controls["start"])
    player.frame()
    assert player.screen.paused
    tap(controls["a"])
    player.run(1)
    assert not player.screen.paused


def test_a_gamepads_buttons_can_be_changed(launch):
    player = launch()
    _, controls = plug_in(player)
    player.click("Settings", "Arena keys", "Gamepad: attack")
    player.key("q")
    tap(controls["b"])
    assert player.app.profile.controls == {"pad": {"attack": "b", "dodge": "x"}}


def test_a_gamepad_driver_that_fails_is_no_error(launch, monkeypatch):
    player = launch()
    monkeypatch.setattr("pyglet.input.ControllerManager", lambda: 1 / 0)
    player.app.gamepads.detect()
    assert player.app.gamepads.numbers == []


def test_training_steps_a_frame_at_a_time_and_measures_a_blow(fight):
    player = fight(name="bloody/training")
    player.hold("d")
    player.run(80)
    player.send("keyup", "d")
    player.key("p")
    player.key("j")
    player.run(5)
    assert white(player).move is None
    for _ in range(11):
        player.key("o")
    assert (white(player).state, white(player).age) == ("active", 11)
    assert list(player.screen.history.lines)[:3] == [(set(), 10), ({"attack"}, 1), ({"right"}, 80)]

    def inside_the_hitbox():
        player.frame()
        box = white(player).hitbox
        x, y = player.pixel(player.screen.view.camera.viewport(player.app.ui).point(box.right - 4, box.top - 4))
        return player.photo().getpixel((x, y))

    shown = inside_the_hitbox()
    player.key("h")
    assert inside_the_hitbox() != shown
    player.key("p")
    player.run(40)
    mine, theirs = ([phase for phase in row if phase] for row in zip(*player.screen.meter.frames, strict=True))
    assert mine == ["windup"] * 10 + ["active"] * 3 + ["recovery"] * 14
    assert player.screen.meter.advantage == 10 + len(theirs) - len(mine)


@pytest.mark.parametrize(("wait", "timing"), [(0, "4 frames too early"), (6, "On time"), (18, "too late")])
def test_training_says_how_a_parry_was_timed(fight, wait, timing):
    player = fight(name="bloody/training")
    player.hold("d")
    player.run(80)
    player.send("keyup", "d")
    player.key("5")
    player.until(lambda: black(player).age == 1, 1 / 60)
    player.run(wait)
    player.hold("k")
    player.run(14)
    assert timing in player.screen.timing


def test_a_duel_is_exported_as_images(tmp_path):
    duel = rb.load("bloody/duel", seed=1, settings={"duel.white": "bishop", "duel.black": "rook", "duel.seconds": 3})
    duel.finish()
    for name in "duel.gif", "duel.png":
        export_duel(duel.replay().film, tmp_path / name)
    with Image.open(tmp_path / "duel.gif") as gif, Image.open(tmp_path / "duel.png") as png:
        assert (gif.n_frames, gif.info["duration"], gif.size) == (61, 50, png.size)
