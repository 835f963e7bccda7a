"""The camera of a duel follows the fight, and never loses what matters in it."""

import pytest

import rogueboard as rb
from rogueboard.renderers.launch_request import LaunchRequest
from tests.window.conftest import xdotool

pytestmark = pytest.mark.window


@pytest.fixture
def player(launch):
    settings = {"theme": "overworld", "players.black": "stand", "duel.white": "pawn", "duel.black": "pawn"}
    player = launch(request=LaunchRequest.of("bloody/duel", settings, 1, 0, False, False))
    player.reach("DuelPlayScreen")
    yield player
    xdotool("keyup", "d")


def seen_through(player):
    return player.screen.view.camera.viewport(player.app.ui)


def spans_that_matter(frame):
    """Each body, blow, strike that has been wound up for a moment, pillar, and shot that is flying at a foe."""
    for body in frame.fighters:
        yield body.hurtbox.left, body.hurtbox.right
        move = frame.ring.moves.get(body.move)
        if body.hitbox:
            yield body.hitbox.left, body.hitbox.right
        elif body.state == "windup" and move.kind == "strike" and body.age >= 12:
            yield (body.x + body.facing * (body.width / 2 + move.reach + move.travel),) * 2
    for shot in frame.shots:
        if any((foe.x - shot.box.left) * shot.direction >= 0 for foe in frame.fighters if foe.side != shot.side):
            yield shot.box.left, shot.box.right


def test_it_keeps_every_body_shot_and_warning_in_view_and_moves_smoothly(player):
    from rogueboard.renderers.window.arena.camera import Camera

    ui = player.app.ui
    for name, settings in (
        ("bloody/duel", {"duel.white": "bishop", "duel.black": "queen"}),
        ("bloody/duel", {"duel.white": "knight", "duel.black": "bishop", "duel.width": 2000}),
        ("souls/fractured", {"arena_boss.fractured.health": 60}),
        ("souls/watcher", {"arena_boss.watcher.health": 150}),
        ("souls/ash-sister", {"arena_boss.ash-sister.health": 60}),
    ):
        duel = rb.load(name, settings=settings | {"players.white": "expert"}, seed=1)
        camera, zooms, steps = Camera(duel.ring), [], []
        while not duel.outcome and len(zooms) < 900:
            duel.tick()
            frame, before = duel.frame(), camera.viewport(ui)
            camera.follow(frame.fighters, frame.shots, 1 / 60)
            viewport = camera.viewport(ui)
            steps.append(abs(viewport.point(frame.fighters[0].x, 0)[0] - before.point(frame.fighters[0].x, 0)[0]))
            zooms.append(viewport.zoom)
            for span in spans_that_matter(frame):
                for x in span:
                    assert -1 < viewport.point(min(max(x, 0), frame.ring.width), 0)[0] < ui.whole.width + 1
            assert all(viewport.point(0, body.hurtbox.top)[1] > 0 for body in frame.fighters)
        assert max(zooms) > 1.3 * min(zooms)
        assert max(steps) < 50  # Points by which it moves the player in a frame


def test_it_closes_in_without_new_pictures_or_moving_the_hud(player, monkeypatch):
    from rogueboard.renderers.window.drawing.textures import Textures

    player.until(lambda: player.screen.countdown < -60 and player.app.ui.is_complete, 0.1)
    before, hud, added, add = seen_through(player), [tip.over for tip in player.screen.view.tips], [], Textures.add
    monkeypatch.setattr(Textures, "add", lambda self, key, image: added.append(key) or add(self, key, image))
    player.hold("d")
    player.until(lambda: player.screen.duel.fighter("white").x > 850, 0.1)
    after = seen_through(player)
    assert after.zoom > 1.1 * before.zoom
    assert after.origin[1] == before.origin[1]
    assert after.point(960, 0)[0] < player.app.ui.whole.width - 60  # The wall that they have reached
    assert [tip.over for tip in player.screen.view.tips] == hud
    assert [key for key in added if isinstance(key[0], tuple)] == []  # The rest is text.


def test_with_reduced_motion_it_shows_the_whole_arena(player):
    player.until(lambda: seen_through(player).point(0, 0)[0] < 0, 0.1)
    player.app.profile.reduced_motion = True
    player.run(2)
    viewport = seen_through(player)
    assert 0 < viewport.point(0, 0)[0] < viewport.point(960, 0)[0] < player.app.ui.whole.width


def test_training_shows_the_whole_arena_and_holds_it_still(launch):
    player = launch(request=LaunchRequest.of("bloody/training", {}, 1, 0, False, False))
    player.reach("TrainingScreen")
    before = seen_through(player)
    player.until(lambda: player.screen.view.clock > 2, 0.1)
    after = seen_through(player)
    assert (after.origin, after.zoom) == (before.origin, before.zoom)
    assert 0 < after.point(0, 0)[0] < after.point(960, 0)[0] < player.app.ui.whole.width
