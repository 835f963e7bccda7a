"""A [cheats.NAME] table makes an ability a boss's cheat."""

import pytest

import rogueboard as rb
from rogueboard.envs.observation_spec import ObservationSpec
from rogueboard.lab.studies.ablation_switches import list_switches
from rogueboard.scenarios import modes
from tests.abilities.helpers import chess, marked, play, tiles
from tests.enemies.helpers import block

METEOR = {"shape": "board", "pick": 1, "side": "enemy", "effects": "damage"}


def boss(fen, ability, **settings):
    cheat = {"cheats.meteor": {"ability": "meteor", "first": 2, "every": 3}, "ability.meteor": ability}
    return chess(fen, **cheat | settings)


def announced(events):
    return [str(event) for event in events if event.kind in ("cheat", "fizzle")]


def test_a_cheat_counts_down_and_fires_on_its_schedule_at_its_best_aim():
    game = boss("4k3/8/8/8/8/8/PP6/KQ6 w - - 0 1", METEOR)
    seen = []
    for _ in range(5):
        (countdown,) = game.scene().status.countdowns
        seen.append((countdown.cheat, countdown.turns, announced(play(game, "-- --"))))
    assert seen == [("meteor", turns, ["Meteor!"] * (turns == 1)) for turns in (2, 1, 3, 2, 1)]
    assert not tiles(game, "queen") and len(tiles(game, "pawn")) == 1


def test_players_are_told_what_it_does_and_why_a_piece_died():
    game = boss("4k3/8/8/8/8/8/8/KQ6 w - - 0 1", METEOR, **{"boss.taunts.meteor": ["Look up."]})
    (cheat,) = game.scene().stage.boss.cheats
    assert cheat.rule.startswith("He deals 1 damage to one piece of yours anywhere.")
    assert game.scene().stage.boss.taunts["meteor"] == ("Look up.",)
    play(game, "-- -- -- --")
    assert "The Stranger cheated: Meteor!" in str(game.replay().deaths()[0])


def test_a_cheat_passes_over_an_aim_that_would_expose_its_own_king():
    game = boss("4k3/8/8/8/4N3/8/P7/K3R3 w - - 0 1", METEOR | {"spares": "rook"})
    play(game, "-- -- -- --")
    assert tiles(game, "knight") == {"e4"} and not tiles(game, "pawn")
    assert announced(play(game, "-- -- -- -- -- --")) == ["Meteor! Nothing happens"]


@pytest.mark.parametrize(("can_mate", "is_over"), [(True, True), (False, False)])
def test_a_cheat_mates_only_if_the_boss_may(can_mate, is_over):
    game = boss("4k3/8/8/8/8/8/6PP/r4B1K w - - 0 1", METEOR, **{"boss.cheats_can_mate": can_mate})
    play(game, "-- -- -- --")
    assert bool(game.outcome) == is_over


def test_the_tiles_round_his_king_are_marked_when_the_cheat_is_due():
    game = boss("4k3/8/8/8/8/8/8/KQ6 w - - 0 1", {"shape": "around", "effects": "freeze"})
    assert not marked(game, "Meteor!")
    play(game, "-- --")
    assert marked(game, "Meteor!") == block("def", 7, 8) - {"e8"}


def test_a_cheat_can_summon_enemies_onto_a_board_of_any_size():
    call = {"shape": "ahead", "pick": 2, "effects": {"do": "summon", "enemy": "bomber"}}
    game = boss("2k2/5/5/5/5/K4 w - - 0 1", call)
    play(game, "-- -- -- --")
    assert len(tiles(game, "bomber")) == 2 and marked(game, "Blast zone")


def test_ablate_can_switch_it_off_and_agents_see_its_countdown():
    scenario = boss("4k3/8/8/8/8/8/8/KQ6 w - - 0 1", METEOR).scenario
    assert [(s.kind, s.changes) for s in list_switches(scenario)] == [("cheat", {"cheats.meteor.enabled": False})]
    assert "countdown:meteor" in ObservationSpec.of(scenario).names
    game = boss("4k3/8/8/8/8/8/8/KQ6 w - - 0 1", METEOR, **{"cheats.meteor.enabled": False})
    assert not announced(play(game, "-- -- -- --")) and not game.scenario.builder.spells


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"cheats.slamm.every": 2}, r"cheats.slamm.ability: missing; .*did you mean cheats.slam\?"),
        ({"cheats.meteor.ability": "metoer"}, "did you mean meteor"),
        ({"cheats.meteor": {"ability": "meteor", "evrey": 2}}, "cheats.meteor.evrey: unknown key; did you mean every"),
        ({"cheats.check.ability": "meteor"}, "give your cheat another name"),
        ({"cheats.meteor.ability": "meteor", "ability.meteor.trigger": "moves"}, "choices are cast, turn-end"),
        ({f"cheats.own-{n}.ability": "meteor" for n in range(9)}, "the limit is 8"),
    ],
)
def test_a_faulty_cheat_is_refused_with_its_cause(settings, cause):
    with pytest.raises(rb.ScenarioError, match=cause):
        modes.load("chess", {"ability.meteor": METEOR} | settings)


def test_a_cheat_that_answers_a_move_can_swap_but_one_on_a_schedule_cannot():
    double = {"shape": "board", "pick": 1, "side": "own", "when": "threatened", "effects": "swap"}
    fen, cheat = "4k3/r7/8/8/8/8/8/1K5R w - - 0 1", {"cheats.double.ability": "double"}
    game = chess(fen, **cheat | {"ability.double": double | {"trigger": "opponent-moves"}})
    assert announced(play(game, "h1e1")) == ["Double!"]
    assert (game.at("a7").kind, game.at("e8").kind) == ("king", "rook")
    with pytest.raises(rb.ScenarioError, match="swap moves its owner, so a cheat needs the trigger"):
        chess(fen, **cheat | {"ability.double": double})


@pytest.mark.parametrize(("fen", "owners"), [("4k3/8/8/8/8/8/P7/1K5R", {"a2": "black"}), ("4k3/8/8/8/8/8/8/1K5R", {})])
def test_a_condition_makes_a_replacement_fizzle_without_a_victim(fen, owners):
    pawns = {"shape": "board", "side": "enemy", "only": "pawn"}
    game = boss(f"{fen} w - - 0 1", pawns | {"pick": 1, "when": pawns, "effects": ["destroy", "summon"]})
    play(game, "-- -- -- --")
    assert {unit.tile: unit.side for unit in game.units() if unit.kind == "pawn"} == owners
