"""A rule can stop a round for a decision, and the game can be copied or saved there."""

import pickle

import pytest

import rogueboard as rb
from rogueboard.ecs.kernels import hook
from rogueboard.ecs.scheduler import push_action, request_decision
from rogueboard.ecs.world import World
from rogueboard.scenarios.config import rule_sets
from rogueboard.systems.board.actions import VERB_PASS, encode_action
from rogueboard.systems.board.builder import RuleSet
from rogueboard.systems.board.components import WHITE
from rogueboard.systems.board.hooks import execute_action, generate_actions
from rogueboard.systems.enemies.behaviours.pursuit import BY_PURSUIT
from rogueboard.systems.enemies.collision import propose_move
from rogueboard.systems.enemies.hooks import after_strike
from rogueboard.systems.enemies.settings import EnemySettings


@hook(250)
def offer_to_wait(w: World, a: int, b: int, side: int) -> int:
    return 0


@hook(251)
def wait(w: World, a: int, b: int, action: int) -> int:
    return 0


WAITING, WAIT, MOVING, MOVE = offer_to_wait.slot, wait.slot, generate_actions.slot, execute_action.slot


@offer_to_wait.rule()
def only_pass(w: World, a: int, b: int, side: int) -> int:
    push_action(w, encode_action(VERB_PASS, 0, 0, 0))
    return 0


@wait.rule()
def do_nothing(w: World, a: int, b: int, action: int) -> int:
    return 1


@after_strike.rule()
def free_move_after_a_strike(w: World, enemy: int) -> None:
    request_decision(w, WHITE, MOVING, MOVE, 0, 0)


@after_strike.rule()
def pause_after_a_strike(w: World, enemy: int) -> None:
    request_decision(w, WHITE, WAITING, WAIT, 0, 0)


@propose_move.rule(priority=-1)
def pause_after_a_step(w: World, enemy: int, tile: int, event: int, cause: int) -> bool:
    if cause == BY_PURSUIT:
        request_decision(w, WHITE, WAITING, WAIT, 0, 0)
    return False


@pytest.fixture
def install(monkeypatch):
    def add(*rules):
        extra = RuleSet(EnemySettings, lambda builder, _: builder.rules.extend([only_pass, do_nothing, *rules]))
        monkeypatch.setattr(rule_sets, "RULE_SETS", [*rule_sets.RULE_SETS, extra])

    return add


def between_two_strikes():
    settings = {"board.fen": "8/8/8/8/1N4R1/8/8/K7", "spawn": [{"tile": "b5"}, {"tile": "g5"}]}
    game = rb.load("enemies/level-1", seed=1, settings=settings)
    game.play("a1a2")
    assert game.highlighted() == {"b4", "g4"}
    assert [event.name for event in game.play("a2a1") if event.kind == "capture"] == ["knight"]
    assert (game.highlighted(), game.at("g4").kind, game.to_move) == ({"g4"}, "rook", "white")
    return game


def test_a_decision_between_two_strikes_can_change_the_second(install):
    install(free_move_after_a_strike)
    game = between_two_strikes()
    events = game.play("g4g1")
    assert [(event.kind, event.target) for event in events] == [("move", "g1"), ("strike", "g4"), ("move", "g4")]


def test_copy_save_and_restore_between_two_strikes_all_continue_alike(install, tmp_path):
    install(pause_after_a_strike)
    game = between_two_strikes()
    game.save(tmp_path / "paused.json")
    games = [game, game.copy(), rb.restore(tmp_path / "paused.json"), pickle.loads(pickle.dumps(game))]
    assert all([str(action) for action in each.legal_actions()] == ["pass"] for each in games)
    first, *others = (each.play("pass") for each in games)
    assert [event.name for event in first if event.kind == "capture"] == ["rook"]
    assert others == [first] * 3
    while not game.outcome:
        action = game.suggest("random")
        assert len({(tuple(each.play(action)), each.digest()) for each in games}) == 1
    assert game.replay().verify() is None


def test_pausing_after_every_strike_and_step_changes_nothing_else(install):
    plain = rb.load("enemies/level-9", seed=6)
    install(pause_after_a_strike, pause_after_a_step)
    paused, pauses = rb.load("enemies/level-9", seed=6), 0
    while not plain.outcome:
        action = plain.suggest()
        events = paused.play(action)
        while list(map(str, paused.legal_actions())) == ["pass"]:
            paused, pauses = paused.copy(), pauses + 1  # A copy has a blank workspace.
            events += paused.play("pass")
        assert events == plain.play(action)
    assert paused.units() == plain.units()
    assert pauses > 20
