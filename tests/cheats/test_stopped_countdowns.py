"""A cheat that can never fire again stops counting down, for players and for agents."""

import pytest

import rogueboard as rb
from rogueboard import envs
from rogueboard.scenarios.view import Countdown
from tests.abilities.helpers import chess
from tests.cheats.helpers import countdown, fen, fight, fired, play, timeline, turns_with
from tests.terminal.helpers import play_piped

BY_TURNS = {"counts": "turns", "every": 3}
PITY = {"abilities": ["pity"]}
METEOR = {"shape": "board", "pick": 1, "side": "enemy", "effects": "damage"}


def shown(game, cheat):
    (found,) = (entry for entry in game.scene().status.countdowns if entry.cheat == cheat)
    return found


@pytest.mark.parametrize(
    ("cheat", "table", "spent", "able"),
    [
        ("slam", {}, "Ka1 ke8 nb8", "Ka1 ke8 rh5"),
        ("slam", {}, "Ka1 Ph2 ke8", "Ka1 ke8 ph7"),
        ("enchant", {}, "Ka1 Nb1 ke8", "Ka1 ke8 nb8"),
        ("enchant", {}, "Ka1 Ph2 ke8", "Ka1 ke8 ph7"),
        ("shake", BY_TURNS, "Ka1 Qb1 ke8 qd8", "Ka1 Ph2 ke8 qd8"),
        ("back_off", PITY, "Ka1 Ph2 ke8", "Ka1 ke8 ph7"),
    ],
)
def test_it_stops_when_it_has_nothing_to_work_with_and_no_pawn_could_change_that(cheat, table, spent, able):
    key = cheat.replace("_", "-")
    game = fight(spent, **{cheat: table})
    assert shown(game, key) == Countdown(key, note="over")
    assert not fired(event for _, event in timeline(game, 7))
    assert countdown(fight(able, **{cheat: table}), key)


def test_it_stops_as_the_last_rook_falls_or_the_last_piece_is_shielded():
    game = fight("Ka1 Rh1 ke7 rh8 nb8", slam={}, enchant={"first": 1})
    assert countdown(game, "slam") and countdown(game, "enchant")
    play(game, "Rxh8 --")
    assert [entry.note for entry in game.scene().status.countdowns] == ["over", "over"]


def test_horses_that_will_rise_again_keep_the_other_cheats_counting():
    game = fight("Ka1 ke8", horses={}, shake=BY_TURNS, enchant={})
    assert all(entry.turns for entry in game.scene().status.countdowns)


def test_a_shake_that_waits_for_charges_stops_without_horses():
    assert shown(fight(shake={"counts": "charges"}), "shake").note == "over"


@pytest.mark.parametrize("cheat", ["horses", "slack", "enchant", "slam", "mind_control", "back_off"])
@pytest.mark.parametrize(("limit", "side"), [(3, "w"), (4, "w"), (5, "w"), (2, "b"), (3, "b"), (4, "b")])
def test_it_counts_down_only_to_a_turn_that_comes_before_the_time_limit(cheat, limit, side):
    game = fight("Ka1 Pa2 ke8 nb8 rh8 pa7 pb7 pc7", side, max_turns=limit, **{cheat: {"first": 2}})
    counted, events = shown(game, cheat.replace("_", "-")).turns, []
    while not game.outcome and not fired(events):
        events += game.play("--")
    assert bool(counted) == bool(fired(events))


@pytest.mark.parametrize(
    ("ability", "spent", "able"),
    [
        (METEOR, "Ka1 ke8 ph7", "Ka1 Nb1 ke8"),
        (METEOR | {"spares": "queen"}, "Ka1 Qb1 ke8", "Ka1 Nb1 ke8"),
        (METEOR | {"only": "rook"}, "Ka1 Nb1 ke8 rh8", "Ka1 Ph2 ke8"),
        (METEOR | {"spares": "threatened"}, "Ka1 ke8", "Ka1 Nb1 ke8 rb8"),
        (METEOR | {"only": "threatened"}, "Ka1 ke8", "Ka1 Nb1 ke8"),
        (METEOR | {"when": {"shape": "around", "only": "rook"}}, "Ka1 Nb1 ke8", "Ka1 Nb1 ke8 rh1"),
        ({"shape": "around", "effects": "destroy"}, "Ka1 ke8", "Ka1 Nb1 ke8"),
    ],
)
def test_a_cheat_of_your_own_stops_when_no_piece_could_ever_be_its_target(ability, spent, able):
    settings = {"cheats.meteor": {"ability": "meteor", "every": 1}, "ability.meteor": ability}
    game = chess(fen(spent), **settings)
    assert (shown(game, "meteor").note, game.scene().status.marked) == ("over", ())
    assert not turns_with(timeline(game, 2), "meteor")
    assert countdown(chess(fen(able), **settings), "meteor") == 1


def test_agents_and_the_terminal_see_that_it_has_stopped():
    settings = {"board.fen": fen("Ka1 Ph2 ke8 nb8")}
    env = envs.gym_env("bosses/jester", settings)
    planes = dict(zip(env.features, env.reset(seed=1)[0]["observation"].max(axis=(0, 1)), strict=True))
    assert (planes["countdown:slam"], planes["countdown:mind-control"]) == (0, 4)
    assert "Rookie Mistake! (over)" in play_piped("bosses/jester", "quit\n", {"board.fen": settings["board.fen"]})


def test_a_game_that_has_ended_shows_no_countdown():
    game = rb.load("bosses/jester", 1)
    game.resign()
    assert not game.scene().status.countdowns
