"""Each example does what its first lines say."""

import ast
import json
import pickle
import re

import esper
import pytest

import rogueboard as rb
from rogueboard import mod
from rogueboard.scenarios.mods.mod import LOADED
from tests.mods.conftest import EXAMPLES, HILL, example

BY_HAND = {"players.black": "human"}
TEMPTED = {"board.fen": "7k/8/8/8/8/4K3/q7/R7 w - - 0 1", "players.white": "human"}


def told(events):
    return [str(event) for event in events]


def test_examples_import_only_what_is_public():
    trees = [ast.parse(path.read_text("utf-8")) for path in (*EXAMPLES.glob("*.py"), *HILL.glob("*.py"))]
    nodes = [node for tree in trees for node in ast.walk(tree)]
    names = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    names |= {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    assert {name for name in names if name.startswith("rogueboard")} == {"rogueboard", "rogueboard.mod"}


def test_the_manuals_mod_works_and_the_manual_names_all_that_is_public(tmp_path):
    page = (EXAMPLES.parent / "docs" / "mods.md").read_text("utf-8")
    (tmp_path / "bounty.py").write_text(re.findall("```py\n(.*?)```", page, re.DOTALL)[0], "utf-8")
    mod.load(tmp_path / "bounty.py")
    game = rb.load("chess", 1, BY_HAND | {"mods.bounty.pieces": 2})
    for move in "e4", "d5", "exd5", "c6", "dxc6":
        game.play(move)
    assert game.outcome == rb.Outcome("white", "bounty/collects")
    assert [name for name in mod.__all__ if not re.search(rf"\b{name}\b", page)] == []


def test_the_manuals_action_works(tmp_path):
    page = (EXAMPLES.parent / "docs" / "mods.md").read_text("utf-8")
    (tmp_path / "retrain.py").write_text(re.findall("```py\n(.*?)```", page, re.DOTALL)[1], "utf-8")
    mod.load(tmp_path / "retrain.py")
    game = rb.load("chess", 1, BY_HAND | {"mods.retrain.enabled": True})
    game.play("c1:retrain")
    assert (game.at("c1").kind, game.to_move) == ("knight", "black")


def test_a_king_that_holds_the_hill_wins():
    game = rb.load("chess", 1, example("hill") | BY_HAND | {"board.fen": "7k/p7/8/8/8/4K3/8/8 w - - 0 1"})
    assert "hold the hill" in game.scene().stage.goal
    assert told(game.play("Ke4"))[-1] == "White's king holds the hill on e4"
    for move in "a6", "Ke3", "a5", "Kd4", "a4":
        game.play(move)
    assert not game.outcome
    assert told(game.play("Kd5"))[-1] == "White's king has conquered the hill"
    assert game.outcome == rb.Outcome("white", "hill/conquest")


@pytest.mark.parametrize("bot", ["low", "medium"])
def test_the_hill_changes_what_a_bot_plays(bot):
    settings = example("hill") | TEMPTED | {"mods.hill.turns": 1}
    assert str(rb.load("chess", 1, TEMPTED).suggest(bot)) == "a1a2"
    assert str(rb.load("chess", 1, settings).suggest(bot)) in ("e3d4", "e3e4")


def test_a_mods_scenario_is_listed_and_can_be_extended(tmp_path):
    example("hill")
    assert "hill/race" in rb.list_scenarios()
    (path := tmp_path / "longer.toml").write_text('extends = "hill/race"\n[mods.hill]\nzone = ["a4", "h5"]')
    assert rb.load(path).settings["mods"] == {"hill": {"enabled": True, "zone": ["a4", "h5"], "turns": 2}}
    with pytest.raises(rb.ScenarioError, match="did you mean hill/race"):
        rb.load("hill/rase")


def test_a_shield_turns_one_capture_away():
    game = rb.load("chess", 1, example("veterans") | BY_HAND)
    for move in "e4", "d5", "exd5", "Nf6", "a3":
        game.play(move)
    assert told(game.play("Nxd5")) == ["The shield of the pawn on d5 breaks"]
    assert (game.at("d5").side, game.at("f6").kind, game.to_move) == ("white", "knight", "white")
    with pytest.raises(rb.IllegalAction, match="a queen keeps to her own half"):
        game.play("Qh5")
    game.play("Qg4")
    assert "Black's knight earns a shield" in told(game.play("Nxd5"))


def test_a_unit_that_leaves_the_board_sheds_its_components():
    game = rb.load("chess", 1, example("veterans", "quicksand") | BY_HAND)
    for move in "c4", "d5", "cxd5", "e5":
        game.play(move)
    (shield,), (_, sinking) = LOADED["veterans"].columns_, LOADED["quicksand"].columns_
    pawn, other = game.at("d5").id, game.at("e5").id
    assert (shield(game.world, pawn).layers, set(mod.each(game.world, sinking))) == (1, {pawn, other})
    game.play("a3")
    assert (shield(game.world, pawn).layers, mod.has(game.world, shield, pawn)) == (0, False)
    assert list(mod.each(game.world, sinking)) == [other]


def test_a_capture_that_would_be_blocked_is_no_answer_to_check():
    settings = BY_HAND | {"board.fen": "r2nk3/8/8/8/8/8/8/3R2K1 w - - 0 1"}
    for mods, allowed in ({}, True), (example("veterans"), False):
        game = rb.load("chess", 1, settings | mods)
        game.play("Rxd8")
        assert ("a8d8" in map(str, game.legal_actions())) == allowed


def test_a_processor_sinks_a_piece_and_a_bot_foresees_it():
    settings = BY_HAND | {"board.fen": "7k/6pp/8/8/8/n7/P7/K2Q4 w - - 0 1", "mods.quicksand.sand": "d8"}
    assert str(rb.load("chess", 1, BY_HAND | {"board.fen": settings["board.fen"]}).suggest("low")) == "d1d8"
    settings |= example("quicksand") | {"board.fen": "7k/7p/8/8/3Q4/8/6n1/6K1 b - - 0 1", "mods.quicksand.sand": "d4"}
    game = rb.load("chess", 1, settings)
    for move in "Kg8", "Kh2", "Kf8":
        game.play(move)
    assert game.suggest("low").source == "d4"  # Taking the knight would cost the queen.
    assert told(game.play("Kxg2"))[-1] == "White's queen on d4 is swallowed by the sand"
    assert game.at("d4") is None


def test_a_mods_rules_are_processors_of_the_games_esper_world():
    game = rb.load("chess", 1, example("hill", "quicksand") | BY_HAND)
    game.play("e4")
    sinking = LOADED["quicksand"].columns_[-1]
    with game.entities():
        assert [entity - 1 for entity, _ in esper.get_component(sinking)] == [game.at("e4").id]
        assert {"quicksand.Sink", "hill.hold_the_hill"} <= {type(each).__name__ for each in esper._processors}


def test_a_mods_bot_takes_a_seat_gives_hints_and_plays_batches(tmp_path):
    example("brawler")
    game = rb.load("chess", 1, {"players.black": "brawler/grabber", "board.fen": "3qk3/8/8/8/8/8/3P4/3RK3 w - - 0 1"})
    game.play("d3")
    assert (game.at("d3").kind, str(game.suggest("brawler/grabber"))) == ("queen", "d1d3")
    grabber = LOADED["brawler"].bots_["brawler/grabber"]
    by_name = rb.simulate("enemies/level-3", 2, 1, bot="brawler/grabber", workers=2)
    assert by_name.digest == rb.simulate("enemies/level-3", 2, 1, bot=grabber).digest
    with pytest.raises(rb.ScenarioError, match="did you mean brawler/grabber"):
        game.suggest("brawler/graber")


@pytest.mark.slow
def test_a_mods_renderer_draws_a_game_in_the_terminal(command):
    shown = command(
        "play", "chess", "--mod", EXAMPLES / "radio.py", "--renderer", "radio/commentary", typed="e4\nquit\n"
    )
    assert "white rook a1, white knight b1" in shown.stdout and "Pawn moves from e2 to e4." in shown.stdout


def test_a_save_holds_a_mods_columns_by_name_and_says_which_mod_it_needs(tmp_path):
    game = rb.load("chess", 1, example("veterans", "quicksand") | BY_HAND)
    for move in "c4", "d5", "cxd5":
        game.play(move)
    game.save(save := tmp_path / "game.json")
    game.replay().save(record := tmp_path / "replay.json")
    assert json.loads(save.read_text())["state"]["veterans/Shield"]["(entities)"] == [game.at("d5").id]
    for twin in rb.restore(save), pickle.loads(pickle.dumps(game)):
        assert (twin.digest(), twin.play("Qxd5")) == (game.digest(), game.copy().play("Qxd5"))
    assert rb.read_replay(record).verify() is None

    del LOADED["veterans"]
    with pytest.raises(rb.FileError, match=r"game.json: chess: it needs the mod veterans"):
        rb.restore(save)
    *_, (_, events) = rb.read_replay(record).scenes()
    assert "White's pawn earns a shield" in told(events)
    with pytest.raises(rb.ScenarioError, match="it needs the mod veterans"):
        rb.read_replay(record).verify()


@pytest.mark.slow
def test_a_campaigns_boards_are_played_with_its_mods_and_its_descent_without():
    itinerary = rb.load("campaign", 1, example("veterans")).scenario
    *boards, descent = itinerary.default_stages(itinerary.difficulty)
    assert {tuple(each.name for each in board.mods) for board in boards} == {("veterans",)}
    assert "mods" not in descent.resolved
