"""Last moves, conditions, bans, changes of type, waiting abilities and cheats that answer the player."""

import pytest

import rogueboard as rb
from rogueboard.envs.observation_spec import ObservationSpec
from rogueboard.lab.studies.ablation_switches import list_switches
from rogueboard.scenarios import modes
from tests.abilities.helpers import chess, dummy, fired, level, marked, play, tiles, wait
from tests.enemies.helpers import block, chaser, guard

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
STONE = {"trigger": "always", "when": "threatened", "effects": ["root", "shield"]}
TOLL = {"shape": "square", "range": 2, "side": "enemy", "only": "last-moved", "cooldown": 3, "effects": "damage"}
REDACT = {"trigger": "opponent-moves", "shape": "board", "side": "enemy", "only": "last-moved-kind", "effects": "ban"}
RETRACT = {"trigger": "attacked", "when": "queen", "once": True, "effects": "block"}
CENSOR = {
    "cheats": {"redact": {"ability": "redact"}, "retract": {"ability": "retract"}},
    "ability": {"redact": REDACT, "retract": RETRACT},
}
ROLES = {"extra": ["king", "pawn"], "knight": "knight", "bishop": "bishop", "rook": "rook", "queen": "queen"}


def movers(game):
    return {game.at(action.source).kind for action in game.legal_actions() if action.source}


def foe(game):
    return next(unit for unit in game.units() if unit.hp)


def card(game, key):
    ability = game.scene().stage.abilities[key]
    return f"{ability.rule} {ability.price}".strip()


def test_a_statue_is_still_and_unhurtable_while_a_piece_watches_it():
    game = level("Ka1 Rf1", chaser("f6", abilities=["stone"]), **{"ability.stone": STONE})
    assert card(game, "stone") == "While it is under attack, it cannot move, cast or attack, and is invulnerable."
    wait(game, 2)
    game.step("f1f6")
    assert (foe(game).tile, foe(game).hp, set(foe(game).marks)) == ("f6", 2, {"rooted", "warded"})
    game.step("f1d1")
    assert foe(game).tile == "e5" and not foe(game).marks


def test_watching_a_statue_cancels_its_strike_for_good():
    game = level("Ka1 Rc3 Rf1", guard("d4", abilities=["stone"]), **{"ability.stone": STONE})
    wait(game)
    assert game.scene().highlighted == {"c3"}
    game.step("f1d1")
    assert not game.scene().highlighted
    game.step("d1f1")
    assert game.at("c3").kind == "rook" and game.scene().highlighted == {"c3"}


def test_a_shield_of_some_turns_outlasts_one_that_a_condition_keeps_up():
    bless = {"shape": "board", "side": "enemy", "effects": {"do": "shield", "turns": 4}}
    settings = {"ability": {"stone": STONE, "bless": bless}, "relics.white": "bless"}
    game = level("Ka1 Rf1", dummy("f6", "stone"), **settings)
    game.step(next(action for action in game.legal_actions() if action.spell))
    game.step("f1d1")
    assert foe(game).marks == ("warded",)


def test_an_understudy_copies_the_kind_of_the_last_move():
    types = {
        f"as-{role}": {"move": "king" if role == "extra" else role, "attack": "none", "hp": 3}
        | {"abilities": [f"copy-{other}" for other in ROLES if other != role]}
        for role in ROLES
    }
    copies = {
        f"copy-{role}": {"trigger": "opponent-moves", "by": by, "effects": {"do": "become", "enemy": f"as-{role}"}}
        for role, by in ROLES.items()
    }
    game = level("Ka1 Nc1 Rd1", size=(8, 8), enemy=types, ability=copies, spawn=[{"enemy": "as-extra", "tile": "h8"}])
    assert "The enemy on h8 turns into the as-knight" in map(str, game.step("c1b3"))
    assert foe(game).kind == "as-knight" and foe(game).tile in ("g6", "f7")
    game.step("d1c1")
    assert foe(game).kind == "as-rook"


@pytest.mark.parametrize(("move", "rooks"), [("c3c4", {"b3"}), ("c3c1", {"b3", "c1"}), ("a1b1", {"b3", "c3"})])
def test_a_toll_keeper_marks_its_tiles_and_hurts_only_who_moves_there(move, rooks):
    game = level("Ka1 Rb3 Rc2", dummy("d5", "toll"), **{"ability.toll": TOLL})
    game.step("c2c3")
    assert game.scene().highlighted == block("bcdef", 3, 4, 5, 6)
    game.step(move)
    assert tiles(game, "rook") == rooks


def test_the_censor_bans_the_kind_that_has_just_moved_for_one_turn():
    game = chess(START, **CENSOR)
    assert [str(event) for event in game.step("g1f3") if event.kind == "cheat"] == ["Redact!"]
    assert movers(game) == {"pawn", "knight"}
    game.step("e7e5")
    assert movers(game) == {"pawn", "rook"} and "banned" in game.at("b1").marks
    with pytest.raises(rb.IllegalAction, match="a ban keeps that piece from moving"):
        game.step("b1c3")
    play(game, "e2e4 d7d6")
    assert "knight" in movers(game) and "pawn" not in movers(game)


def test_a_banned_piece_still_checks_and_defends_and_moves_if_no_other_can():
    game = chess("4k3/8/8/8/8/8/8/R3K3 w - - 0 1", **CENSOR)
    game.step("a1a8")
    assert game.scene().status.check == "e8" and "d8" not in {action.target for action in game.legal_actions()}
    game = chess("4k3/p7/8/8/8/8/8/4K3 w - - 0 1", **CENSOR)
    play(game, "e1e2 a7a6")
    assert movers(game) == {"king"}


def test_the_censor_takes_back_the_capture_of_his_queen_once():
    game = chess("3qk3/7p/8/8/7B/8/8/3RK2R w - - 0 1", **CENSOR)
    assert [cheat.rule for cheat in game.scene().stage.boss.cheats] == [
        "After a piece of yours moves, he bans every piece of yours of the kind that moved last on the board from "
        "moving for 1 turn.",
        "When a piece tries to take one of his pieces, if that piece is a queen, the capture fails, and the attacker "
        "stays where it was. Once only.",
    ]
    assert "Retract!" in map(str, game.step("h4d8")) and tiles(game, "queen") == {"d8"}
    play(game, "h7h6 h4d8")
    assert not tiles(game, "queen")


def test_a_cheat_that_answers_spares_others_and_is_known_to_ablate_and_agents():
    game = chess("3qk3/7p/8/8/8/8/8/4K2R w - - 0 1", **CENSOR, **{"boss.taunts.retract": ["No."]})
    game.step("h1h7")
    assert not tiles(game, "pawn") and not game.scene().status.countdowns
    assert {"cheats.retract.enabled": False} in [switch.changes for switch in list_switches(game.scenario)]
    assert {"banned", "last-moved"} <= set(ObservationSpec.of(game.scenario).names)
    game = chess("3qk3/8/8/8/7B/8/8/4K3 w - - 0 1", **CENSOR, **{"cheats.retract.enabled": False})
    game.step("h4d8")
    assert not tiles(game, "queen")


def test_a_rotten_floor_breaks_on_the_second_step():
    floor = {"terrain.rot": {"zone": "d1:e1", "abilities": "fall"}, "ability.fall": {"after": 1, "effects": "damage"}}
    game = level("Ka1 Rd2 Re2", dummy("f6"), **floor)
    play(game, "d2d1 e2e1 d1d2")
    assert tiles(game, "rook") == {"d2", "e1"} and marked(game, "Worn") == {"d1", "e1"}
    game.step("d2d1")
    assert tiles(game, "rook") == {"e1"}


def test_on_a_level_a_side_that_is_all_banned_passes_and_then_has_no_last_move():
    tire = {"trigger": "turn-end", "shape": "board", "only": "last-moved", "effects": "ban"}
    game = level("Ka1", dummy("f6"), **{"relics.white": "tire", "ability.tire": tire})
    wait(game)
    assert list(map(str, game.legal_actions())) == ["pass"]
    assert not fired(game.step("pass")) and movers(game) == {"king"}


def test_a_banned_enemy_strikes_without_moving():
    snare = {"trigger": "turn-end", "shape": "board", "side": "enemy", "effects": "ban"}
    game = level("Ka1 Rc3", chaser("d4"), **{"relics.white": "snare", "ability.snare": snare})
    wait(game, 3)
    assert not tiles(game, "rook") and foe(game).tile == "d4"


def test_a_cast_needs_its_condition():
    brace = {"unless": {"shape": "around", "side": "own"}, "effects": "shield"}
    game = level("Ka1 Rb2", dummy("f6"), **{"piece.rook.abilities": "brace", "ability.brace": brace})
    assert card(game, "brace").startswith("Unless there is a friendly piece next to it, it is invulnerable")
    assert not any(action.spell for action in game.legal_actions())
    game.step("b2b4")
    assert any(action.spell for action in game.legal_actions())


def test_a_blast_zone_is_marked_even_while_its_condition_is_not_met():
    boom = {"trigger": "removed", "when": "threatened", "shape": "around", "effects": "damage"}
    assert marked(level("Ka1", dummy("e5", "boom"), **{"ability.boom": boom}), "Blast zone")


def test_an_enemy_that_changes_keeps_its_wounds():
    hatch = {"trigger": "hurt", "effects": {"do": "become", "enemy": "drake"}}
    game = level("Ka1 Rd1", dummy("d4", "hatch"), **{"ability.hatch": hatch, "enemy.drake.hp": 5})
    game.step("d1d4")
    assert (foe(game).kind, foe(game).hp) == ("drake", 4)


def test_an_enemy_that_changes_by_a_kill_finishes_its_strike_as_it_was():
    feast = {"trigger": "captures", "effects": {"do": "become", "enemy": "drake"}}
    settings = {"ability.feast": feast, "enemy.drake.strike": [3, 3], "rules.friendly_fire": True}
    game = level("Ka1 Rc3", guard("d4", abilities=["feast"]), dummy("c4"), **settings)
    wait(game, 2)
    assert game.at("c3").kind == "drake" and game.at("c4").hp == 2


def test_a_scenario_without_these_parts_has_none_of_their_columns():
    game = level("Ka1", dummy("f6", "boom"), **{"ability.boom": {"effects": "heal"}})
    columns = {column.__name__ for column in (*game.scenario.builder.sizes, *game.scenario.builder.tables)}
    assert "AbilityDef" in columns and columns.isdisjoint({"LastMover", "Condition", "StateLabels"})


ENEMY, PIECE = {"enemy.grunt.abilities": "it"}, {"piece.rook.abilities": "it"}
BECOME = {"effects": {"do": "become", "enemy": "big"}}


@pytest.mark.parametrize(
    ("base", "settings", "ability", "cause"),
    [
        ("enemies/level-1", ENEMY, STONE | {"when": "threatend"}, "did you mean threatened"),
        ("enemies/level-1", ENEMY, STONE | {"when": {"side": "enemy"}}, "add a shape to ask about others"),
        ("enemies/level-1", ENEMY, STONE | {"effects": "armour"}, "the choices are root, shield or ban"),
        ("enemies/level-1", ENEMY, {"trigger": "always", "effects": ["root", "armour"]}, "the same ability"),
        ("enemies/level-1", PIECE, STONE, "only an enemy may have one"),
        ("enemies/level-1", ENEMY, {"after": 1, "effects": "heal"}, "its trigger is cast"),
        ("enemies/level-1", ENEMY, {"trigger": "hurt", "after": 1, "once": True, "effects": "heal"}, "cannot have"),
        ("enemies/level-1", ENEMY | {"enemy.big.size": [2, 2]}, BECOME, "a type of its own size"),
        ("enemies/level-1", ENEMY | {"enemy.big.hp": 3, "goal.slay": "grunt"}, BECOME, "which goal.slay names"),
        ("enemies/level-1", PIECE | {"enemy.big.hp": 3}, BECOME, "only an enemy can become"),
        ("chess", {"cheats.it": {"ability": "it", "every": 2}}, RETRACT, "it has no schedule"),
        ("chess", {"cheats.it.ability": "it", "boss.cheats_can_mate": False}, RETRACT, "needs boss.cheats_can_mate"),
    ],
)
def test_a_misfit_is_refused_with_its_cause(base, settings, ability, cause):
    with pytest.raises(rb.ScenarioError, match=cause):
        modes.load(base, settings | {"ability.it": ability})
