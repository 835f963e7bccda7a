"""A run's rules: what the army carries from board to board, its rewards, its one life and its saves."""

from dataclasses import replace
from random import Random

import pytest

import rogueboard as rb
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.rogue.army import enlist
from rogueboard.scenarios.rogue.rewards import draw_offers
from rogueboard.scenarios.rogue.state import Reward
from tests.rogue.helpers import end_board, go_to_step, pieces, start


def offer(run, *rewards):
    run.state.offers, run.state.picks = tuple(Reward(kind, tuple(items)) for kind, *items in rewards), 1


def test_every_step_offers_two_or_three_different_ways_and_a_boss_ends_each_world():
    view = start().view()
    assert [node.title for node in view.nodes.values() if node.is_boss] == [
        *("King's Son", "The Queen", "The Jester", "The King")
    ]
    for node in view.nodes.values():
        ahead = [view.nodes[key] for key in node.next]
        if ahead and not ahead[0].is_boss:
            assert len(ahead) in (2, 3)
            assert len({each.way for each in ahead}) == len({each.rating for each in ahead}) == len(ahead)


def test_losses_are_carried_to_the_next_board():
    run = start()
    battle = end_board(run, lose=["rook", "pawn"])
    assert [soldier.piece for soldier in battle.lost] == ["rook", "pawn"]
    run.skip()
    on_board = sorted(unit.kind for unit in run.begin().units() if unit.side == "white")
    assert on_board == pieces(run) == ["bishop", "king", "knight", "pawn", "pawn"]


def test_only_the_best_promotion_of_a_world_is_kept():
    run = start()
    assert [soldier.piece for soldier in end_board(run, promote=["knight", "queen"]).promoted] == ["queen"]
    run.skip()
    assert not end_board(run, promote=["queen"]).promoted
    run.skip()
    go_to_step(run, 3)
    assert pieces(run).count("queen") == 1
    assert end_board(run, promote=["queen"]).promoted


def test_a_promoted_character_keeps_her_name_and_abilities():
    run = start(army=["cirno"], volunteers=[])
    end_board(run, promote=["queen"])
    run.skip()
    game = run.begin()
    (cirno,) = (unit for unit in game.units() if unit.character == "cirno")
    assert cirno.kind == "queen" and "perfect-freeze" in game.scene().abilities_of(cirno)


def test_a_summoned_piece_does_not_join():
    run = start()
    enlist(run.scenario, run.state, ["orin"], 0)
    game, before = run.begin(), pieces(run)
    game.step(next(action for action in game.legal_actions() if action.spell == "zombie-fairy"))
    assert sum(unit.side == "white" for unit in game.units()) == len(before) + 1
    game.resign()
    run.finish()
    assert pieces(run) == before


@pytest.mark.parametrize("how", ["draw", "late"])
def test_a_failure_that_spares_the_king_costs_only_the_reward(how):
    run = start()
    assert end_board(run, how).result == "withdrew"
    assert (run.outcome, run.phase) == (None, "route")


def test_the_kings_fall_ends_the_run():
    run = start()
    end_board(run, "death", lose=["king"])
    assert (run.outcome, run.legal_actions()) == (rb.Outcome("black", "king-struck"), [])
    assert run.view().ending.startswith("Your king fell at the ")


@pytest.mark.parametrize(("how", "rooks"), [("win", 1), ("draw", 0)])
def test_a_boss_keeps_his_prisoners_unless_he_is_beaten(how, rooks):
    run = go_to_step(start(), 2)
    end_board(run, how, lose=["rook"])
    assert (pieces(run).count("rook"), run.outcome) == (rooks, None)


@pytest.mark.parametrize(("how", "winner"), [("win", "white"), ("draw", None)])
def test_the_last_board_decides_the_run(how, winner):
    run = go_to_step(start(turns=40), 2)
    end_board(run, how)
    assert run.outcome.winner == winner and not run.view().offers and run.view().ending


def test_an_army_with_no_officer_gets_a_volunteer():
    run = start()
    assert [soldier.piece for soldier in end_board(run, lose=["rook", "bishop", "knight"]).joined] == ["knight"]


def test_relics_revive_and_recruit_only_after_a_win():
    run = start()
    run.state.relics = "grail", "war-banner"
    battle = end_board(run, lose=["pawn", "knight", "rook"])
    assert [[each.piece for each in group] for group in (battle.returned, battle.lost, battle.joined)] == [
        *(["rook", "knight"], ["pawn"], run.scenario.relics["war-banner"].recruits)
    ]
    run.skip()
    battle = end_board(run, "draw", lose=["rook"])
    assert (battle.returned, battle.joined) == ((), ())


def test_each_win_offers_three_rewards_of_the_kinds_that_the_way_showed():
    for seed in range(3):
        run = start(seed)
        for node in (run.view().nodes[key] for key in run.legal_actions()):
            trial = run.copy()
            end_board(trial, way=node.key)
            offers = trial.view().offers
            assert tuple(each.kind for each in offers) == node.rewards and len({each.key for each in offers}) == 3
            for _ in range(node.picks):
                trial.take(trial.suggest())
            assert trial.phase == "route"


def test_a_shrine_just_before_a_boss_offers_a_relic_that_works_against_him():
    run = go_to_step(start(), 1)
    shrine = replace(run.state.ways[0], way="shrine")
    for seed in range(40):
        keys = [reward.items[0] for reward in draw_offers(Random(seed), run.scenario, run.state, shrine)]
        assert len(set(keys)) == 3 and any(run.scenario.relics[key].bosses for key in keys)


def test_a_full_army_lets_its_least_piece_go_and_says_so_first():
    run = start(room=7)
    offer(run, ("pieces", "queen"), ("pieces", "pawn"))
    queen, pawn = run.view().offers
    assert queen.note == f"{run.state.army[-1].name} the pawn must leave to make room."
    assert pawn.note == "Your army is full, so 1 piece cannot join."
    run.take(queen.key)
    assert pieces(run) == ["bishop", "king", "knight", "pawn", "pawn", "queen", "rook"]


def test_a_character_who_is_a_king_takes_the_kings_place():
    run = start()
    offer(run, ("character", "remilia"))
    run.take("character:remilia")
    assert [unit.character for unit in run.begin().units() if unit.kind == "king"] == ["remilia"]


def test_there_is_no_undo_and_no_leaving_a_board(tmp_path):
    run = start()
    run.begin().play(run.current.suggest())
    run.save(tmp_path / "run.json")
    for each in run, run.copy(), rb.restore(tmp_path / "run.json"):
        for attempt in each.current.undo, each.finish, each.begin, each.skip:
            with pytest.raises(rb.IllegalAction):
                attempt()
        assert each.digest() == run.digest()


def test_saving_and_resuming_at_every_choice_rerolls_nothing(tmp_path):
    straight, resumed = start(5), start(5)
    for _ in range(2):
        for step in end_board, lambda run: run.take(run.suggest()), lambda run: run.state.offers and run.skip():
            step(straight), step(resumed)
            resumed.save(tmp_path / "run.json")
            resumed = rb.restore(tmp_path / "run.json")
            assert resumed.view() == straight.view()
    assert resumed.begin().digest() == straight.begin().digest()


def test_a_save_needs_none_of_the_library(tmp_path, monkeypatch):
    run = go_to_step(start(), 2)
    run.save(tmp_path / "run.json")
    monkeypatch.setattr("rogueboard.scenarios.config.resolve.ScenarioSource.read", None)
    assert rb.restore(tmp_path / "run.json").begin().digest() == run.begin().digest()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda state: state["army"].pop(), "its army and its board"),
        (lambda state: state["army"].pop(0), "not one king"),
        (lambda state: state.update(relics=["gem"]), "no relic called 'gem'"),
        (lambda state: state.update(node=None), "do not go with"),
        (lambda state: state["route"][0].update(next=["9z"]), "no node called '9z'"),
    ],
)
def test_a_damaged_save_is_refused(tmp_path, change, message):
    run = start()
    run.begin()
    change((data := run.to_data())["state"])
    files.write_save(path := tmp_path / "run.json", data)
    with pytest.raises(rb.FileError, match=message):
        rb.restore(path)


def test_the_route_and_the_boards_do_not_depend_on_the_relics_held():
    plain, gifted = start(4), start(4)
    gifted.state.relics = ("grail",)
    assert plain.begin("1a").settings["board"] == gifted.begin("1a").settings["board"]
    assert plain.state.route != start(5).state.route
