"""A Souls boss's arrival and death in the window."""

from rogueboard.renderers.launch_request import LaunchRequest

ONE_SIDED = {"fighter.pawn.health": 999, "players.white": "varied", "arena_boss.ash-knight.health": 2}


def test_a_boss_arrives_once_and_dies_before_the_result(launch):
    request = LaunchRequest.of("souls/ash-knight", ONE_SIDED, 1, 0, False, False)
    player = launch(request=request)
    player.until(lambda: type(player.screen).__name__ == "BossPlayScreen")
    first = player.screen
    body = first.view.boss_animators[1]
    assert (body.presence, body.offset[1] > 0) == (0, True)
    while not first.duel.pressed:
        first.update(0.1, set())
    assert (body.presence, body.offset) == (1, (0, 0))
    while first.view.ended < 0.9:
        first.update(0.1, set())
    assert body.presence > 0.9
    player.until(lambda: first.over, 0.1)
    assert body.presence == 0
    player.click("Fight again")
    player.until(lambda: player.screen is not first and type(player.screen) is type(first))
    assert player.screen.view.boss_animators[1].presence == 1
    assert len(player.screen.view.captions.lines) == 1
