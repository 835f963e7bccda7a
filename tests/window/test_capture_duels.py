"""A board whose captures are duels."""

import pytest

import rogueboard as rb
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.scenarios.app.user_data import list_files

pytestmark = pytest.mark.window

PAWNS = "4k3/8/8/3p4/4P3/8/8/4K3 w - - 0 1"


def board(launch, fen=PAWNS, **settings):
    return launch("bloody/board", {"board.fen": fen, "players.black": "human"} | settings)


def challenge(player, source, target):
    player.click(source, target)
    player.until(lambda: player.screen.duel_popup, 0.1)


def enter(player):
    player.key("Return")
    player.reach("CaptureDuelScreen")
    player.until(lambda: player.screen.countdown < 0, 0.1)


def win(player, walk, attack):
    """Walk up to a foe who stands still, and hit until it falls."""
    player.hold(walk)
    while not player.screen.duel.outcome:
        player.key(attack)
        for _ in range(6):
            player.frame(0.1)
    player.send("keyup", walk)
    player.until(lambda: "Back to the board" in player.labels, 0.1)
    player.key("Return")
    player.settle()


def on_screen(player):
    return {(unit.tile, unit.side, unit.kind) for unit in player.screen.view.scene.units.values()}


def test_the_opponent_from_the_menu_duels_as_well_as_it_plays(launch):
    player = launch()
    player.click("Bloody", "Bloody Board Game", "Beginner (900)", "Black")
    player.reach("BoardPlayScreen")
    assert player.game.scenario.duel_setup.duelists == {"white": "novice", "black": "human"}


def test_a_piece_in_hand_shows_the_odds_of_its_captures_alone(launch):
    player = board(launch)
    player.click("e4")
    assert player.screen.move_input._odds == {(3, 4): player.game.odds("e4d5")}


@pytest.mark.usefixtures("rough_odds")
def test_a_defender_who_wins_kills_the_attacker_and_the_replay_shows_the_duel(launch):
    player = board(launch, **{"fighter.pawn.health": 20})
    challenge(player, "e4", "d5")
    enter(player)
    win(player, "Left", "j")
    assert (player.game.at("e4"), player.game.at("d5").side, player.game.to_move) == (None, "black", "black")
    rows = [row.words or row.moves for row in player.screen.panel.sheet._rows]
    assert rows == [{"white": (1, "exd5")}, "White's pawn on e4 dies attacking the pawn"]

    player.click("Menu")
    player.written()
    ((path, _),) = list_files("replays")
    assert rb.read_replay(path).verify() is None
    player.click("Replays and saves", "Watch")
    player.reach("DuelReplayScreen")
    player.until(lambda: player.screen.view.frame.outcome, 0.1)
    assert player.screen.view.frame.outcome.winner == "black"
    player.reach("BoardReplayScreen")
    player.until(lambda: player.screen.step == 2, 0.1)


@pytest.mark.usefixtures("rough_odds")
def test_a_king_who_wins_gains_a_pawn(launch):
    player = board(launch, "4k3/8/8/8/8/4n3/4K3/8 w - - 0 1", **{"fighter.knight.health": 10})
    challenge(player, "e2", "e3")
    enter(player)
    player.hold("d")
    player.run(100)
    player.send("keyup", "d")
    win(player, "d", "f")
    assert on_screen(player) == {("e8", "black", "king"), ("e3", "white", "king"), ("e2", "white", "pawn")}


def test_auto_resolve_gives_what_a_script_gets_and_the_board_waits_for_it(launch):
    player = board(launch)
    challenge(player, "e4", "d5")
    twin = player.game.copy()
    twin.step("auto")
    player.click("e8", "e7")
    assert len(player.game.history) == 1
    player.key("x")
    assert player.game.digest() == twin.digest()


def test_a_capture_on_the_last_rank_asks_for_the_promotion_first(launch):
    player = board(launch, "r3k3/1P6/8/8/8/8/8/4K3 w - - 0 1")
    player.click("b7", "a8", "Knight")
    assert str(player.game.history[0].action) == "b7a8n"


def test_a_duel_that_is_left_goes_on_where_it_was(launch):
    player = board(launch)
    challenge(player, "e4", "d5")
    enter(player)
    player.hold("d")
    player.run(20)
    player.send("keyup", "d")
    frame = player.screen.duel.frame()
    player.key("Escape")
    player.click("Menu")
    player.written()
    player.until(lambda: "Continue" in player.labels)
    player.click("Continue")
    player.until(lambda: "Fight" in player.labels, 0.1)
    assert player.game.duel.frame() == frame
    enter(player)
    player.key("Escape")
    player.click("Auto-resolve")
    assert (player.game.duel, len(player.game.units())) == (None, 3)


@pytest.mark.parametrize("watch", [True, False])
@pytest.mark.usefixtures("rough_odds")
def test_a_duel_between_bots_ends_the_same_watched_or_not(launch, watch):
    bots = {"duel.bots.white": "expert", "duel.bots.black": "novice", "fighter.pawn.health": 30}
    player = board(launch, **bots)
    challenge(player, "e4", "d5")
    game, twin = player.game, player.game.copy()
    twin.step("auto")
    if watch:
        player.click("Watch")
        player.reach("CaptureDuelScreen")
    player.until(lambda: not game.duel, 0.1)
    assert game.scene() == twin.scene()


def test_a_replay_without_its_films_still_plays(launch):
    game = rb.load("bloody/board", seed=1, settings={"board.fen": PAWNS, "players.black": "human"})
    game.step("e4d5")
    game.step("auto")
    player = launch(request=LaunchRequest(replay=game.replay(films=False)))
    player.reach("BoardReplayScreen")
    player.until(lambda: player.screen.step == 2, 0.1)
    assert "Watch the duel" not in player.labels


def test_the_card_hides_neither_piece_of_a_long_capture_and_its_odds_make_a_whole(launch, monkeypatch):
    monkeypatch.setattr(rb.Game, "odds", lambda game, action: 0.855)
    player = board(launch, "4k3/5p2/8/8/8/5Q2/8/4K3 w - - 0 1")
    cards, draw_card = [], type(player.app.ui).card
    monkeypatch.setattr(type(player.app.ui), "card", lambda *given: cards.append(given[1]) or draw_card(*given))
    challenge(player, "f3", "f7")
    player.frame()
    camera, odds = player.screen.view.camera, player.screen.duel_popup.odds
    assert not any(cards[-1].contains(camera.rect(5, rank).centre) for rank in (2, 6))
    assert (f"{odds:.0%}", f"{1 - odds:.0%}") == ("86%", "14%")
