"""Enemy types own abilities, and warn of those that harm."""

import pytest

import rogueboard as rb
from rogueboard.systems.spells.components import TriggerQueue
from tests.abilities.helpers import BOOM, chess, dummy, fired, level, load, marked, play, tiles, wait
from tests.enemies.helpers import block, guard

ZAP = {"trigger": "turn-end", "shape": "cross", "range": 2, "side": "enemy", "effects": "damage"}
MEND = {"trigger": "turn-end", "shape": "square", "range": 2, "side": "own", "effects": "heal"}
CALL = {"shape": "around", "pick": 1, "effects": {"do": "summon", "enemy": "Imp", "limit": 2}}
IMP = {"enemy.Imp": {"hp": 1, "attack": "none", "ai": "hold"}}


def bomb_site():
    return level("Ka1 Rd1 Pc3 Pf2", dummy("d4", "boom", hp=1), dummy("e5"), dummy("c5", hp=1), ability={"boom": BOOM})


def test_a_bomber_kills_the_pieces_and_wounds_the_enemies_around_it():
    game = bomb_site()
    game.step("d1d4")
    assert {unit.tile: unit.hp for unit in game.units()} == {"a1": None, "d4": None, "f2": None, "e5": 1}


def test_a_bombers_tiles_are_marked_while_it_lives_and_a_preview_shows_the_loss():
    game = bomb_site()
    assert marked(game, "Blast zone") == block("cde", 3, 4, 5) - {"d4"}
    assert "White's pawn on c3 is killed" in map(str, game.preview("d1d4"))
    game.step("d1d4")
    assert not marked(game, "Blast zone")


def test_the_account_of_a_death_goes_back_to_the_hit_that_set_the_bomber_off():
    game = bomb_site()
    game.step("d1d4")
    (death,) = (death for death in game.replay().deaths() if death.tile == "c3")
    assert [cause.event.kind for cause in death.causes] == ["death", "ability", "capture"]


def test_damage_kills_the_king_of_a_level_and_spares_one_that_can_be_mated():
    game = level("Kc3 Rd1", dummy("d4", "boom", hp=1), dummy("f6"), ability={"boom": BOOM})
    game.step("d1d4")
    assert game.outcome.reason == "king-struck"
    game = chess("7k/8/8/8/8/2K5/8/3R4 w - - 0 1", spawn=[{"enemy": "bomber", "tile": "d4"}])
    assert fired(game.step("d1d4")) == [] and game.at("c3").kind == "king"


def test_a_long_chain_of_bombers_is_no_endless_loop():
    field = dummy(None, "boom", hp=1, zone="a3:t17", count=300)
    game = level("Ka1 Rt1", field, size=(20, 17), ability={"boom": BOOM})
    game.step("t1t3")
    assert tiles(game, "foe1") == set()


def test_a_harmful_ability_is_marked_a_turn_before_it_lands():
    game = level("Ka1 Rd2 Pf4", dummy("d4", "zap"), ability={"zap": ZAP})
    assert fired(wait(game)) == []
    (warning,) = game.telegraphs()
    assert (warning.attack, warning.ability) == ("ability", "zap") and {"d2", "f4"} <= game.highlighted()
    assert fired(game.step("d2a2")) == ["zap"]
    assert tiles(game, "rook") == {"a2"} and not tiles(game, "pawn")
    assert [cause.event.kind for cause in game.replay().deaths()[0].causes][:1] == ["highlight"]


def test_a_warning_stays_on_its_tiles_when_its_enemy_is_knocked_back_and_goes_with_its_death():
    game = level("Ka1 Rd2 Pf4", dummy("d4", "zap"), dummy("a6"), ability={"zap": ZAP})
    wait(game)
    game.step("d2d4")
    assert not tiles(game, "pawn") and not tiles(game, "rook")
    game = level("Ka1 Rd2 Pf4", dummy("d4", "zap", hp=1), dummy("a6"), ability={"zap": ZAP})
    wait(game)
    game.step("d2d4")
    assert tiles(game, "pawn") and not game.telegraphs()


def test_a_beam_marks_the_tiles_behind_the_piece_that_stops_it():
    beam = {"shape": "line", "side": "enemy", "effects": "damage"}
    game = level("Ka1 Rd4 Pd2", dummy("d6", "beam"), ability={"beam": beam})
    wait(game)
    assert game.highlighted() == block("d", 1, 2, 3, 4, 5)
    game.step("d4f4")
    assert not tiles(game, "pawn")


def test_what_a_hit_provokes_waits_until_the_player_has_had_a_move():
    spite = {"trigger": "hurt", "centre": "other", "effects": "damage"}
    game = level("Ka1 Rd1", dummy("d4", "spite", hp=3), ability={"spite": spite})
    game.step("d1d4")
    assert game.highlighted() == {"d4"} and tiles(game, "rook")
    wait(game)
    assert not tiles(game, "rook")


def test_a_cast_takes_its_best_aim_and_the_place_of_an_attack():
    hex_ = {"shape": "board", "pick": 1, "side": "enemy", "spares": "king", "effects": {"do": "freeze", "turns": 2}}
    game = level("Ka1 Qf1 Pd3", guard("d4", abilities=["hex"]), ability={"hex": hex_ | {"charges": 1}})
    wait(game)
    assert game.highlighted() == {"f1"}
    wait(game)
    assert game.at("f1").held == 2 and not game.telegraphs()
    wait(game)
    assert not game.legal_actions("f1") and game.highlighted() == {"d3"}
    wait(game)
    assert game.legal_actions("f1")


def test_a_healer_heals_other_enemies_once_a_round_and_never_beyond_their_hp():
    game = level("Ka1 Rd1 Rf1", dummy("d4", hp=3), dummy("f5", "mend"), ability={"mend": MEND})
    assert "Foe1 on d5 is healed to 3 HP" in map(str, game.step("d1d4"))
    assert fired(game.step("f1f5")) == [] and game.at("f6").hp == 1


def test_a_cooldown_sits_out_that_many_rounds():
    hum = {"trigger": "turn-end", "cooldown": 2, "effects": "shield"}
    game = level("Ka1", dummy("f6", "hum"), ability={"hum": hum})
    assert [len(fired(wait(game))) for _ in range(7)] == [1, 0, 0, 1, 0, 0, 1]
    assert game.at("f6").cooldowns == (2,)


def test_a_shielded_enemy_shrugs_off_a_hit_for_one_turn():
    hum = {"trigger": "turn-end", "once": True, "effects": "shield"}
    game = level("Ka1 Rd1", dummy("d4", "hum"), ability={"hum": hum})
    wait(game)
    game.step("d1d4")
    assert (game.at("d4").hp, game.at("d1").kind) == (2, "rook")
    game.step("d1d4")
    assert game.at("d5").hp == 1


def test_a_summoner_keeps_to_its_limit_and_replaces_its_losses_for_ever():
    game = level("Ka1 Qc1", dummy("f6", "call"), ability={"call": CALL}, **IMP)
    wait(game, 3)
    assert len(tiles(game, "Imp")) == 2 and "Imp" in game.scene().stage.enemies
    killed = 0
    while killed < 9:  # More than its pool has rows
        hits = [a for a in game.legal_actions() if a.target in tiles(game, "Imp")]
        approach = [a for a in game.legal_actions() if a.source in tiles(game, "queen") and a.target in ("e1", "c5")]
        killed += bool(hits)
        game.step((hits or approach)[0])
        assert len(tiles(game, "Imp")) == 2


def test_a_level_is_not_won_while_what_a_dying_enemy_summoned_lives():
    split = CALL | {"trigger": "removed", "pick": 2}
    game = level("Ka1 Rd1", dummy("d4", "split", hp=1), ability={"split": split}, **IMP)
    game.step("d1d4")
    assert not game.outcome and len(tiles(game, "Imp")) == 2


def test_armour_takes_a_hit_and_both_units_stay():
    plate = {"trigger": "always", "effects": {"do": "armour", "amount": 2}}
    game = level("Ka1 Rd1", dummy("d4", "plate", hp=1), ability={"plate": plate})
    game.step("d1d4")
    assert (game.at("d4").armour, game.at("d4").hp, game.at("d1").kind) == (1, 1, "rook")
    play(game, "d1d4 d1d4")
    assert game.outcome.reason == "cleared"


def test_damage_goes_through_armour_into_hit_points():
    abilities = {"plate": {"trigger": "always", "effects": "armour"}}
    abilities["boom"] = BOOM | {"effects": {"do": "damage", "amount": 3}}
    game = level("Ka1 Rd1", dummy("d4", "boom", hp=1), dummy("e5", "plate", hp=5), ability=abilities)
    game.step("d1d4")
    assert (game.at("e5").armour, game.at("e5").hp) == (0, 3)


def test_a_block_stops_only_the_pieces_that_it_names():
    hide = {"trigger": "attacked", "by": "pawn", "effects": "block"}
    game = level("Ka1 Pc3 Rd1", dummy("d4", "hide", hp=1), ability={"hide": hide})
    assert game.chance_to_miss("c3d4") == 1 and fired(game.step("c3d4")) == ["hide"]
    game.step("d1d4")
    assert game.outcome.reason == "cleared"


def test_a_large_enemys_shape_surrounds_its_whole_body():
    game = level("Ka1", dummy("c3", "boom", size=[2, 2]), ability={"boom": BOOM})
    assert marked(game, "Blast zone") == block("bcde", 2, 3, 4, 5) - block("cd", 3, 4)


def test_abilities_work_on_a_board_of_any_size():
    game = level("Ka1 Ran1 Pam39", dummy("an40", "boom", hp=1), dummy("a40"), size=(40, 40), ability={"boom": BOOM})
    game.step("an1an40")
    assert not tiles(game, "pawn")


def test_a_level_whose_enemies_have_no_abilities_installs_none():
    game = load("enemies/menagerie", {"spawn": [{"enemy": "charger"}]})
    assert TriggerQueue not in game.world.columns and not game.scene().stage.abilities


def test_a_file_changes_one_key_of_a_built_in_enemy_that_it_inherits(tmp_path):
    def pusher(parent):
        path = tmp_path / "mine.toml"
        path.write_text(f'extends = "{parent}"\nspawn = [{{ enemy = "pusher" }}]\nenemy.pusher.hp = 9', "utf-8")
        return rb.load(path).settings["enemy"]["pusher"]

    assert pusher("enemies/pitfalls") == rb.load("enemies/pitfalls").settings["enemy"]["pusher"] | {"hp": 9}
    assert "push" not in pusher("enemies/level-1")


def test_a_new_enemy_made_of_the_same_parts_needs_no_other_rules():
    small = level("Ka1", dummy("d4", "boom"), ability={"boom": BOOM})
    wide = {"shape": "cross", "range": 5, "trigger": "removed", "effects": {"do": "damage", "amount": 7}}
    other = level("Ka1", dummy("d4", "nova", hp=9), dummy("f6", "nova"), ability={"nova": wide})
    assert set(other.world.layout.kernels) == set(small.world.layout.kernels)


@pytest.mark.parametrize("bot", ["greedy", "low"])
def test_a_bot_kills_the_bomber_that_takes_nothing_with_it(bot):
    bombers = dummy("b4", "boom", hp=1), dummy("f5", "boom", hp=1)
    game = level("Ka1 Rb1 Rf1 Ba3", *bombers, ability={"boom": BOOM}, bots={"low": 60})
    assert str(game.suggest(bot)) in ("f1f5", "a3b4")


def test_a_game_with_warnings_and_summons_is_saved_and_replayed(tmp_path):
    game = load("enemies/menagerie", {"enemy.healer.abilities": ["zap"], "ability.zap": ZAP | {"shape": "board"}})
    game.step("c2c3")
    assert tiles(game, "grunt") and any(warning.ability for warning in game.telegraphs())
    game.save(tmp_path / "save.json")
    game.replay().save(tmp_path / "replay.json")
    assert rb.restore(tmp_path / "save.json").digest() == game.digest()
    assert rb.read_replay(tmp_path / "replay.json").verify() is None
