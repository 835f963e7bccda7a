"""Moving pieces, and what the board shows."""

import esper
import pytest

import rogueboard as rb
from rogueboard.renderers import palette
from rogueboard.renderers.window.animation.components import Dying, Particle, UnitSprite
from rogueboard.scenarios.app.user_data import list_files
from tests.window.conftest import xdotool

pytestmark = pytest.mark.window

LEVEL = "enemies/level-1"
DUEL = {"board.fen": "8/8/8/8/8/8/8/K3R3", "spawn.1.tile": "e5"}


def is_red(colour):
    return colour[0] > colour[1] + 50 and colour[0] > colour[2] + 50


def film(player, look):
    """What `look` sees of the theatre in each frame of a round."""
    view, frames = player.screen.view, []
    while view.update(1 / 60) or not frames:
        with view.animation.entered():
            frames.append(look(view.animation))
    return frames


def test_a_level_is_won_by_a_click_and_a_drag(launch):
    player = launch(LEVEL, DUEL)
    player.click("e1", "e5")
    assert (player.game.at("e5").kind, player.game.at("e6").hp) == ("rook", 1)
    player.settle()
    player.drag("e5", "e6")
    assert "Play again" not in player.labels
    player.settle()
    assert player.game.outcome.winner == "white"
    player.until(lambda: "Next level" in player.labels, 0.1)
    assert {"hit", "death", "warn", "victory"} <= player.app.sound_player.last_played.keys()
    player.key("Return")
    player.until(lambda: "Undo" not in player.labels and "Hint" in player.labels)
    assert player.game.scenario.name == "enemies/level-2"


def test_selecting_shows_dots_on_the_legal_tiles_and_escape_only_deselects(launch):
    player = launch(LEVEL, DUEL)
    player.click("e1")
    assert player.colour("e3", 0.5) == palette.BLUE != player.colour("f3", 0.5)
    player.key("Escape")
    assert player.colour("e3", 0.5) != palette.BLUE
    assert type(player.screen).__name__ == "BoardPlayScreen"


def test_an_illegal_drop_says_why_and_puts_the_piece_back(launch):
    player = launch(LEVEL, DUEL)
    player.drag("e1", "f3")
    assert (player.game.turn, player.app.ui.toast.words) == (0, "A rook cannot move from e1 to f3.")
    *_, last = film(player, lambda theatre: (theatre.figure(1).x, theatre.figure(1).y))
    assert last == (4, 0)


def test_the_last_move_and_the_red_tile_are_drawn_and_undo_takes_them_away(launch):
    player = launch(LEVEL, DUEL)
    plain = player.colour("e1"), player.colour("e5")
    player.click("e1", "e5")
    player.point_at("h1")
    player.settle()
    assert player.colour("e1")[2] < plain[0][2] - 15
    assert is_red(player.colour("e5"))
    player.key("ctrl+z")
    player.settle()
    assert (player.game.turn, player.colour("e1"), player.colour("e5")) == (0, *plain)


def test_pointing_at_a_hit_previews_the_knockback(launch):
    player = launch(LEVEL, DUEL)
    player.click("e1")
    empty = player.colour("e6", 0.5)
    player.point_at("e5")
    assert player.colour("e6", 0.5) != empty
    assert (player.colour("e6", 0.015), player.game.turn) == (palette.GOLD, 0)


@pytest.mark.parametrize(("fen", "start", "slope"), [("8/8/8/8/8/8/8/K3R3", "e1", 0), ("8/8/8/8/8/8/1B6/K7", "b2", 1)])
def test_knockback_is_a_smooth_straight_or_diagonal_slide(launch, fen, start, slope):
    player = launch(LEVEL, DUEL | {"board.fen": fen, "enemy.grunt.size": [2, 2]})
    player.click(start, "e5")
    path = film(player, lambda theatre: (theatre.figure(2).x - 4, theatre.figure(2).y - 4))
    assert len({y for _, y in path if 0 < y < 1}) >= 10
    assert all(x == pytest.approx(slope * y) for x, y in path)
    assert (path == sorted(path), path[-1]) == (True, (slope, 1))


def test_a_slain_enemy_shakes_red_and_then_fades(launch):
    player = launch(LEVEL, DUEL | {"enemy.grunt.hp": 1})
    player.click("e1", "e5")
    frames = film(
        player, lambda _: [(f.tint, f.shake, f.alpha) for _, (f, _) in esper.get_components(UnitSprite, Dying)]
    )
    tints, shakes, alphas = zip(*(frame[0] for frame in frames if frame), strict=True)
    assert set(tints) == {palette.RED}
    assert min(shakes) < -0.05 < 0.05 < max(shakes)
    assert (alphas[10], alphas[-1] < 0.1, frames[-1]) == (1, True, [])


def test_a_shot_flies_and_a_defeat_can_be_taken_back(launch):
    archer = {"enemy.grunt": {"attack": "ranged", "sight": 4, "look": "archer"}, "spawn.1.tile": "a5"}
    player = launch(LEVEL, DUEL | archer)
    player.click("e1", "h1", "h1", "g1", "Play it anyway")
    pictures = film(player, lambda _: [particle.picture for _, particle in esper.get_component(Particle)])
    assert sum("arrow" in frame for frame in pictures) >= 10
    player.until(lambda: "Take it back" in player.labels, 0.1)
    assert player.game.outcome.reason == "king-struck"
    player.click("Take it back")
    assert (player.game.outcome, player.game.highlighted()) == (None, {"a1"})
    player.written()
    assert [rb.restore(path).turn for path, _ in list_files("saves")] == [1]


@pytest.mark.parametrize(("choose", "kind"), [(lambda p: p.click("Knight"), "knight"), (lambda p: p.key("r"), "rook")])
def test_the_promotion_picker_takes_a_click_or_a_key_and_can_be_left(launch, choose, kind):
    player = launch(LEVEL, DUEL | {"board.fen": "8/P7/8/8/8/8/8/K7"})
    player.click("a7", "a8")
    player.key("Escape")
    assert (player.game.turn, "Queen" in player.labels) == (0, False)
    player.drag("a7", "a8")
    choose(player)
    assert player.game.at("a8").kind == kind


def test_a_player_with_no_move_is_offered_a_pass(launch):
    player = launch(LEVEL, {"board.layout": "...\n##.\nK#.", "spawn.1.tile": "c3"})
    player.click("No piece can move: pass")
    assert player.game.turn == 1


def test_starting_again_asks_first(launch):
    player = launch(LEVEL, DUEL)
    player.click("a1", "a2")
    for key in "r", "r", "Escape":
        player.key(key)
    assert player.game.turn == 1
    player.key("r")
    player.key("Return")
    player.reach("BoardPlayScreen")
    assert (player.game.turn, player.game.seed) == (0, 1)


def test_a_piece_that_is_dropped_behind_a_dialog_goes_back(launch):
    player = launch(LEVEL, DUEL)
    player.point_at("e1")
    xdotool("mousedown", 1)
    player.point_at("e5")
    player.key("F1")
    player.send("mouseup", 1)
    assert (player.game.turn, player.screen.view.held) == (0, None)


def test_a_hint_is_a_bots_move(launch):
    player = launch(LEVEL, DUEL)
    player.key("h")
    player.until(lambda: player.screen.move_input.hint)
    assert player.screen.move_input.hint == player.game.suggest()


@pytest.mark.parametrize("name", ["enemies/level-10", "enemies/bestiary"])
def test_the_figures_always_end_where_the_rules_have_them(launch, name):
    """A bot plays, and some rounds are skipped part way through or undone."""
    player = launch(name)
    game, view = player.game, player.screen.view
    while not game.outcome:
        game.step(game.suggest())
        for _ in range(game.turn % 7 * 3):
            view.update(0.05)
        player.frame()
        if game.turn % 5 == 0:
            game.undo()
            game.step(game.suggest())
        if game.turn % 3 == 0:
            view.skip_animation()
        if game.turn % 2 == 0 or game.outcome:
            *_, (figures, alerts) = film(player, lambda t: (list(esper.get_component(UnitSprite)), t.telegraph_markers))
            shown = {(f.unit, f.x, f.y, f.height, f.alpha) for _, f in figures}
            assert shown == {(unit, unit.x, unit.y, 0, 1) for unit in game.units()}
            assert [alert.telegraph for alert in alerts.values()] == ([] if game.outcome else game.telegraphs())
