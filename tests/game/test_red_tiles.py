"""The warning of a move that leaves the king on a red tile, and the order of the log's lines."""

import random

import pytest

import rogueboard as rb
from rogueboard.scenarios.app.red_tiles import king_warning, leaves_king_on_red
from rogueboard.scenarios.text.messages import describe_events
from tests.terminal.helpers import play_piped

# After h1h2, the grunt marks the king on a1.
KING_MARKED = {"board.fen": "8/8/8/8/8/8/8/K6R w - - 0 1", "spawn.1.tile": "b2"}


@pytest.mark.parametrize("name", ["enemies/level-7", "enemies/thin-ice"])
def test_the_warning_agrees_with_the_strikes(name):
    dice, warnings = random.Random(1), 0
    for seed in range(4):
        game = rb.load(name, seed=seed).copy()
        while not game.outcome and game.turn < 25:
            king = next(unit for unit in game.units() if unit.kind == "king")
            is_plain = not any(telegraph.push for telegraph in game.telegraphs())
            for action in game.legal_actions() if game.highlighted() and is_plain else ():
                events, is_warned = game.copy().step(action), leaves_king_on_red(game, action)
                blows = [e for e in events if e.kind == "capture" and e.cause in ("melee", "ranged")]
                assert is_warned == any(blow.unit == king.id for blow in blows), (seed, game.turn, action)
                warnings += is_warned
            game.step(dice.choice(game.legal_actions()) if game.turn % 2 else game.suggest())
    assert warnings


def test_a_script_is_warned_but_not_asked():
    printed = play_piped("enemies/level-1", "h1h2\nh2h3\n", KING_MARKED)
    assert printed.index("leaves your king on a red tile") < printed.index("Defeat")


def test_the_log_gives_a_move_before_what_it_strikes():
    game = rb.load("enemies/level-1", settings=KING_MARKED | {"enemy.grunt.hp": 1})
    lines = [line for _, line in describe_events(game.step("a1b2"))]
    assert lines == ["King moves from a1 to b2", "King hits grunt on b2", "Grunt dies on b2", "Every enemy has fallen."]


@pytest.mark.parametrize("name", ["bosses/king", "bosses/jester"])
def test_no_capture_or_ending_is_told_before_the_move_that_caused_it(name):
    game, moves = rb.load(name, seed=2).copy(), 0
    while not game.outcome and game.turn < 80:
        events = [event for event, _ in describe_events(game.step(game.suggest("random")))]
        for index, event in enumerate(events):
            if event.kind == "capture" and event.cause in ("move", "horses", "slam", "mind-control"):
                assert any((cause.unit, cause.cause) == (event.other, event.cause) for cause in events[:index]), event
                moves += 1
    assert moves


def test_a_step_into_a_pit_is_warned_of_only_for_the_king():
    layout = ". . . . .\n. . . . .\n. . . . .\n. O . . .\nK R . . ."
    pit = {"board.layout": layout, "terrain.pit": {"symbol": "O", "deadly": True}, "spawn.1.tile": "e5"}
    game = rb.load("enemies/level-1", settings=pit)
    warnings = {str(action): king_warning(game, action) for action in game.legal_actions()}
    assert warnings.pop("a1b2") == "That kills your own king."
    assert "b1b2" in warnings and not any(warnings.values())
