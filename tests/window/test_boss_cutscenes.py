"""A chess boss's entrance, second phase and ending in the window."""

import pytest

from rogueboard.renderers.launch_request import LaunchRequest

MATE_IN_ONE = {"board.fen": "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"}
BOSS_MOVES_FIRST = {"board.fen": "6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1"}
LAST_PRETENDER = {"board.fen": "4k3/p7/8/8/8/8/8/R3K3 w - - 0 1"}


def cutscene(player):
    """The next cutscene, once its clock may run."""
    player.until(lambda: (playing := player.screen.view.playing_cutscene) and playing.is_ready, 0.1)
    return player.screen.view.cutscene


def drawn(player, side):
    view = player.screen.view
    with view.animation.entered():
        return [sprite for sprite, _ in view._visible_sprites() if sprite.unit.side == side]


def reopen(player, request):
    before = player.screen
    player.app.open(request)
    player.until(lambda: player.screen is not before and player.screen.stage)


def test_the_boss_arrives_and_waits_for_the_end_of_its_entrance_at_the_players_speed(launch):
    player = launch("bosses/queen", BOSS_MOVES_FIRST, entrance=True)
    player.app.profile.animation_speed = 2
    entrance, frames = cutscene(player), 0
    assert not drawn(player, "black")
    assert (entrance.card.heading, entrance.card.headline) == ("Terror of the Pirate Seas", "The Queen")
    while entrance.now < entrance.seconds - 0.2:
        player.frame(0.05)
        frames += 1
        assert not (player.screen.bot_worker.busy or player.game.history)
    assert frames == pytest.approx(entrance.seconds / 0.1, abs=5)
    assert len(drawn(player, "black")) == 4
    player.until(lambda: player.game.history, 0.1)


@pytest.mark.parametrize("skip", ["Escape", "space", "Return", "a click"])
def test_whatever_skips_the_entrance_does_nothing_else(launch, skip):
    player = launch("bosses/queen", MATE_IN_ONE, entrance=True)
    screen, entrance = player.screen, cutscene(player)
    player.click("a1") if skip == "a click" else player.key(skip)
    assert not entrance.is_playing
    assert (player.screen, screen.move_input.piece, screen.cursor.shown) == (screen, None, False)


def test_another_try_and_a_resumed_game_have_no_entrance(launch, tmp_path):
    player = launch("bosses/queen", {"players.black": "human"})
    player.game.step("e4")
    player.game.save(tmp_path / "queen.json")
    reopen(player, LaunchRequest("bosses/queen"))
    assert not player.screen.view.cutscene
    reopen(player, LaunchRequest("chess"))
    reopen(player, LaunchRequest(save=tmp_path / "queen.json"))
    assert not player.screen.view.cutscene
    reopen(player, LaunchRequest("chess", settings={"boss.name": "Mab", "cheats.shake.every": 9}))
    card = player.screen.view.cutscene.card
    assert (card.headline, card.note) == ("Mab", "Watch out for “Wah Wah Wah!”")


def test_the_defeat_comes_before_the_result_and_the_last_position_can_still_be_seen(launch):
    player = launch("bosses/queen", MATE_IN_ONE)
    player.click("a1", "a8")
    defeat = cutscene(player)
    assert (defeat.card.portrait, defeat.card.speech) == ("boss-queen-beaten", "Sunk, by a landlubber. Keep the hat.")
    player.until(lambda: "Next boss" in player.labels, 0.1)
    assert not defeat.is_playing
    assert [(sprite.unit.kind, bool(sprite.angle)) for sprite in drawn(player, "black")] == [("king", True)]
    player.key("Escape")
    player.frame()
    assert [sprite.angle for sprite in drawn(player, "black")] == [0] * 4


def test_the_boss_gloats_and_an_undo_cuts_that_short(launch):
    player = launch("bosses/queen", {"players.black": "human", "board.fen": "r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1"})
    player.click("a8", "a1")
    assert cutscene(player).card.portrait == "boss-queen-gloating"
    player.key("u")
    assert not (player.game.outcome or player.screen.view.is_animating)


def test_the_kings_second_phase_has_its_own_card_and_board_until_it_is_undone(launch):
    player = launch("bosses/king", LAST_PRETENDER)
    player.click("a1", "a7")
    assert cutscene(player).card.heading == "The one and only"
    assert player.screen.view._background.stage.theme == "ruined-throne"
    player.key("u")
    player.frame()
    assert player.screen.view._background.stage.theme == "throne-room"


def test_with_one_life_nothing_takes_a_move_back(launch):
    player = launch("chess", MATE_IN_ONE)
    player.screen.one_life = True
    player.click("a1", "a8")
    player.until(lambda: "See where it turned" in player.labels, 0.1)
    for key in "u", "BackSpace", "ctrl+z", "r":
        player.key(key)
    assert player.game.outcome
    assert not {"Undo", "Start again", "Play again"} & set(player.labels)
    player.click("See where it turned")
    player.reach("BoardReviewScreen")
    player.key("Home")
    assert "Forward" in player.labels
    assert "Take over" not in player.labels
