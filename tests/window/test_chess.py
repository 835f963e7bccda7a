import esper
import pytest

import rogueboard as rb
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.animation.components import Banner, UnitSprite

pytestmark = pytest.mark.window

FRIENDS = {"players.black": "human"}
MATE_IN_ONE = {"board.fen": "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"}


def play(player, *moves):
    for move in moves:
        player.click(move[:2], move[2:])
        player.until(lambda: not player.game.bot_to_move and not player.screen.view.update(0), 0.1)


def on_stage(player, kind):
    with player.screen.view.animation.entered():
        return [found for _, found in esper.get_component(kind)]


def test_the_menu_asks_for_an_opponent_and_a_side_and_black_sits_at_the_bottom(launch):
    player = launch()
    player.click("Bosses and chess", "Chess", "Beginner (900)", "Black")
    player.reach("BoardPlayScreen")
    player.until(lambda: player.game.to_move == "black", 0.1)
    assert player.game.scenario.seats == {"white": "elo-900", "black": "human"}
    assert player.pixel("e8")[1] > player.pixel("e1")[1]
    play(player, "g8f6")
    assert player.game.history[1].san == "Nf6"


def test_clicks_land_on_a_flipped_board(launch):
    player = launch("chess", FRIENDS)
    corner = player.pixel("a1")
    player.key("f")
    assert player.pixel("h8") == corner
    player.drag("e2", "e4")
    assert player.game.at("e4").kind == "pawn"


def test_a_refused_move_is_explained_and_a_king_in_check_stands_on_red(launch):
    player = launch("chess", FRIENDS)
    play(player, "e2e4", "f7f5", "d1h5", "a7a6")
    assert player.app.ui.toast.words == "Your king is in check, and would still be after that move."
    red, green, _ = player.colour("e8")
    assert red > green + 40


def test_the_move_list_is_browsed_by_click_and_key_and_the_game_stays_as_it_was(launch):
    player = launch("chess", FRIENDS)
    play(player, "e2e4", "e7e5", "g1f3")
    digest, view = player.game.digest(), player.screen.view
    player.click(player.app.ui.links[0][0].centre)
    assert (view.scene.status.turn, "Back to the game" in player.labels) == (1, True)
    player.key("comma")
    assert (4, 1) in view.scene.occupants
    player.click("e2")  # This only returns to the game.
    assert (view.scene.status.turn, player.game.digest(), player.screen.move_input.piece) == (3, digest, None)
    player.key("u")
    play(player, "d2d4")
    assert [moment.san for moment in player.screen.panel.sheet.moments] == [None, "e4", "e5", "d4"]


def test_a_hint_finds_the_mate_and_beating_a_boss_leads_to_the_next(launch):
    player = launch("bosses/queen", MATE_IN_ONE)
    player.key("h")
    player.until(lambda: player.app.ui.toast.words == "Try Ra8#.")
    play(player, "a1a8")
    player.until(lambda: "Next boss" in player.labels, 0.2)
    player.click("Next boss")
    player.until(
        lambda: type(player.screen).__name__ == "BoardPlayScreen" and player.game.scenario.name == "bosses/jester"
    )


def test_resigning_asks_first(launch):
    player = launch("chess")
    player.key("g")
    player.click("Play on")
    assert player.game.outcome is None
    player.key("g")
    player.click("Resign")
    assert player.game.outcome == rb.Outcome("black", "resignation")


def test_the_moves_are_written_as_pgn_and_that_file_can_be_watched(launch, home):
    player = launch("chess", FRIENDS)
    play(player, "e2e4", "c7c5")
    player.key("p")
    player.written()
    (game,) = rb.read_pgn(next((home / "pgn").iterdir()))
    player.app.open(LaunchRequest(replay=game.replay()))
    player.reach("BoardReplayScreen")
    player.click(player.app.ui.links[1][0].centre)
    assert player.screen.view.scene.occupants[2, 4].kind == "pawn"


@pytest.mark.parametrize(
    "cheat", ["horses", "shake", "slack", "enchant", "slam", "mind-control", "invulnerable", "pity", "undo", "freeze"]
)
def test_a_banner_names_each_cheat_and_the_figures_end_where_the_rules_have_them(launch, cheat):
    settings = {f"cheats.{cheat}.every" if cheat == "shake" else f"cheats.{cheat}.first": 1}
    if cheat in ("invulnerable", "pity", "undo", "freeze"):
        settings = {"cheats.back-off.every": 1, "cheats.back-off.abilities": [cheat]}
    player = launch("chess", settings)
    player.click("e2", "e4")
    player.until(lambda: on_stage(player, Banner), 0.1)
    assert on_stage(player, Banner)[0].moment == cheat
    player.until(lambda: not player.game.bot_to_move and not player.screen.view.update(0), 0.1)
    figures = {(figure.x, figure.y): figure.unit for figure in on_stage(player, UnitSprite)}
    assert figures == player.game.scene().occupants


def test_pointing_at_a_shielded_piece_shows_its_blast_in_purple(launch):
    player = launch("bosses/queen", FRIENDS | {"cheats.enchant.first": 1})
    play(player, "e2e4", "h7h6")
    plain = player.colour("c6")
    player.point_at("b7")
    assert player.colour("c6")[2] - player.colour("c6")[1] > plain[2] - plain[1] + 30


def test_a_file_that_will_be_slammed_is_red(launch):
    player = launch("bosses/jester", {"board.fen": "1r5k/6pp/8/8/8/8/PN6/K7 w - - 0 1", "cheats.slam.every": 1})
    (red, green, _), (plain_red, plain_green, _) = player.colour("b5", 0.7), player.colour("d5", 0.7)
    assert red - green > plain_red - plain_green + 30


def test_a_click_that_skips_to_a_cheat_picks_nothing_up(launch):
    player = launch("chess", {"cheats.mind-control.every": 1})
    player.click("e2", "e4")
    player.until(lambda: len(player.game.history) == 2, 0.05)
    player.click("e1")
    assert (player.screen.move_input.piece, on_stage(player, Banner)[0].moment) == (None, "mind-control")


def test_the_jumps_that_open_a_charge_share_the_number_of_its_move(launch):
    player = launch("bosses/kings-son", {"cheats.horses.first": 1})
    play(player, "a2a3")
    assert [moment.scene.status.move for moment in player.screen.panel.sheet.moments] == [1, 1, 1, 1, 2]


def test_the_kings_first_phase_opens_under_its_banner_when_he_has_no_entrance(launch):
    player = launch("bosses/king")
    first = player.screen
    player.key("r")
    player.until(lambda: player.screen is not first and player.screen.stage)
    assert [banner.moment for banner in on_stage(player, Banner)] == ["on-top"]
