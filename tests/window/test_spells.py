import pytest

from rogueboard.renderers.launch_request import LaunchRequest
from tests.cheats.helpers import fen

pytestmark = pytest.mark.window


@pytest.fixture
def table(launch):
    def start(position, more=None, **characters):
        settings = {"players.black": "human", "board.fen": fen(position), "chess.null_moves": True} | (more or {})
        settings |= {f"characters.{tile}": key for tile, key in characters.items()}
        player = launch(request=LaunchRequest("gensou/standard", 1, settings=settings, drafted=True))
        player.reach("BoardPlayScreen")
        player.frame()
        return player

    return start


def rest(player):
    player.settle()
    player.frame()
    player.frame()


def cast_of(game, side):
    return {unit.character for unit in game.units() if unit.side == side and unit.character}


def is_purple(colour):
    red, green, blue = colour[:3]
    return blue > green + 30 and red > green


def test_the_draft_can_be_changed_before_the_game_begins(launch):
    player = launch(request=LaunchRequest("gensou/standard", 3))
    player.reach("DraftScreen")
    player.click("No budget")
    drawn, theirs = cast_of(player.game, "white"), cast_of(player.game, "black")
    player.click("Flandre", "Who plays Black")
    assert (cast_of(player.game, "white"), cast_of(player.game, "black")) == (drawn | {"flandre"}, theirs)
    player.click("Flandre", "Begin")
    player.reach("BoardPlayScreen")
    assert cast_of(player.game, "white") == drawn
    assert player.game.scenario.seats == {"white": "human", "black": "elo-1600"}


def test_drawing_again_takes_a_new_seed(launch):
    player = launch(request=LaunchRequest("gensou/standard", 3))
    player.reach("DraftScreen")
    player.click("No budget", "Tewi", "Draw again")
    assert player.game.seed != 3
    assert len(cast_of(player.game, "white")) == 3


def test_a_beam_is_aimed_at_any_tile_that_it_crosses(table):
    player = table("Ke1 Ra1 ke8 qa7", a1="marisa")
    player.click("Master Spark")
    player.click("a4")
    assert player.game.at("a7") is None


def test_a_spell_is_aimed_at_a_purple_tile_and_cast(table):
    player = table("Ke1 Ra1 ke8 qa7", a1="marisa")
    assert not is_purple(player.colour("a7", up=0.9))
    player.key("1")
    assert is_purple(player.colour("a7", up=0.9))
    player.click("a7")
    assert player.game.at("a7") is None
    assert player.game.at("a1").charges == (0,)


def test_escape_puts_a_spell_away(table):
    player = table("Ke1 Ra1 ke8 qa7", a1="marisa")
    player.click("Master Spark")
    player.key("Escape")
    player.click("a7")
    assert player.game.turn == 0


def test_a_spell_that_cannot_be_paid_for_says_what_it_costs(table):
    player = table("Ke1 Ra1 ke8 pa7", {"ability.master-spark.charges": 0}, a1="marisa")
    player.click("Master Spark")
    assert "costs 5 points" in player.app.ui.toast.words


def test_a_spell_with_no_aim_is_shown_before_it_is_cast(table):
    player = table("Ke1 Pd4 Pa2 ke8 nd5", d4="cirno")
    player.click("Perfect Freeze")
    assert player.game.turn == 0
    player.click("Perfect Freeze")
    assert player.game.at("d5").marks == ("frozen",)


def test_four_of_a_kind_asks_for_each_tile(table):
    player = table("Ke1 Pd4 ke8", d4="flandre")
    player.click("Four of a Kind", "d5")
    rest(player)
    player.click("c3")
    rest(player)
    player.click("That will do")
    assert [unit.tile for unit in player.game.units() if unit.character] == ["d4", "d5", "c3"]
    assert player.game.to_move == "black"


def test_luna_dial_stops_a_move_on_the_tile_that_is_clicked(table):
    player = table("Ke1 Ra1 ke8 ng8 qa7", g8="sakuya")
    player.click("a1", "a7")
    rest(player)
    player.click("a4")
    assert (player.game.at("a4").kind, player.game.at("a7").kind) == ("rook", "queen")


def test_auto_pass_lets_quiet_moves_by_and_still_asks_about_a_capture(table):
    player = table("Ke1 Ra1 ke8 ng8 pa7", g8="sakuya")
    player.click("a1", "a2")
    rest(player)
    player.click("Auto-pass: off")
    rest(player)
    assert player.game.at("a2").kind == "rook"
    rest(player)
    player.click("g8", "h6")
    rest(player)
    player.click("a2", "a7")
    rest(player)
    assert "Let it pass" in player.labels


def test_the_odds_of_a_dodge_are_shown_on_the_target(table):
    player = table("Kh2 Ra1 ke8 qa7", a7="reimu")
    before = player.colour("a7", 0.24, 0.86)
    player.click("a1")
    red, green, blue = player.colour("a7", 0.24, 0.86)[:3]
    assert (red, green, blue) != before[:3]
    assert player.screen.move_input._misses == {(0, 6): 0.3}


def test_a_character_is_summoned_from_a_list(table):
    player = table("Ke1 Pa2 ke8", {"spells.summoning": True, "spells.points": 8}, a2="mystia")
    player.click("Summon", "Sakuya", "b1")
    assert player.game.at("b1").character == "sakuya"


def test_three_bots_answer_in_the_game_of_four(launch):
    bots = {f"players.{side}": "random" for side in ("red", "black", "blue")} | {"characters.h1": "tewi"}
    player = launch(request=LaunchRequest("gensou/four-player", 1, settings=bots, drafted=True))
    player.reach("BoardPlayScreen")
    player.frame()
    player.click("h2", "h4")
    player.until(lambda: player.game.turn == 4, 0.1)
    rest(player)
    assert [decision.side for decision in player.game.history] == ["white", "red", "black", "blue"]
    with player.screen.view.animation.entered():
        assert all(
            (f := player.screen.view.animation.figure(u.id)) and (f.x, f.y) == (u.x, u.y) for u in player.game.units()
        )


def test_auto_pass_still_asks_when_a_king_that_ignores_check_is_attacked(table):
    player = table("Ke2 Ra1 kh7 ng8 pa7", h7="remilia", g8="sakuya")
    player.screen.bar.auto_pass["black"] = 1
    player.click("a1", "h1")
    rest(player)
    assert "Let it pass" in player.labels


def test_undo_takes_back_a_pass_that_the_player_chose(table):
    player = table("Ke1 Ra1 ke8 ng8 pa7", g8="sakuya")
    player.click("a1", "a7")
    rest(player)
    player.click("Let it pass")
    player.key("u")
    rest(player)
    assert "Let it pass" in player.labels


def test_escape_takes_back_the_first_corner_of_the_stone(table):
    player = table("Kh1 Rb2 kh8 pa7", b2="patchouli")
    for move in "Rb5", "--", "Re5", "--", "Re2", "--":
        player.game.step(move)
    rest(player)
    player.click("Philosopher's Stone", "b2")
    rest(player)
    player.key("Escape")
    assert (player.game.turn, player.game.scene().status.question) == (6, None)
