"""Players are shown the harm that abilities will do, and are told the truth of it afterwards."""

import pytest

from tests.abilities.helpers import BOOM, dummy, fired, level, marked, play, tiles, wait
from tests.abilities.helpers import chess as chess_game
from tests.enemies.helpers import archer, block, guard

THORNS = {"terrain.thorns": {"zone": "a4:f4", "abilities": ["prick"]}}
ABILITIES = {
    "boom": BOOM,
    "prick": {"trigger": "entered", "charges": 1, "effects": "damage"},
    "fuse": {"trigger": "turn-end", "effects": "damage"},
    "shell": {"trigger": "turn-end", "effects": {"do": "shield", "turns": 5}},
    "plate": {"trigger": "always", "effects": "armour"},
    "blow": {"shape": "around", "side": "enemy", "cooldown": 1, "effects": "push"},
    "spikes": {"trigger": "attacked", "centre": "other", "shape": "around", "side": "enemy", "effects": "damage"},
}


def using(*names):
    return {name: ABILITIES[name] for name in names}


def kinds(events):
    return [event.kind for event in events]


def last_words(game):
    return [cause.words for cause in game.replay().deaths()[-1].causes]


def test_a_blast_in_the_enemies_round_spares_unmarked_pieces_but_not_other_enemies():
    bomber = dummy("c5", "boom", hp=1, ai="chase")
    game = level("Ka1 Rc3", bomber, dummy("d3"), ability=using("boom", "prick"), **THORNS)
    assert fired(wait(game)) == ["prick", "boom"]
    assert tiles(game, "rook") == {"c3"} and game.at("d3").hp == 1


def test_a_blast_in_the_enemies_round_kills_on_its_marked_tiles():
    game = level("Ka1 Rc3", dummy("c4", "boom", "fuse", hp=1), dummy("f6"), ability=using("boom", "fuse"))
    wait(game)
    assert not tiles(game, "rook")


@pytest.mark.parametrize(("picks", "pawns"), [(0, set()), (1, {"e6"})])
def test_a_blast_that_a_move_shifts_kills_outside_the_marks_only_if_the_preview_shows_it(picks, pawns):
    shove = {"trigger": "moves", "shape": "around", "side": "enemy", "effects": "push", "pick": picks}
    settings = {"ability": {"boom": BOOM, "shove": shove}, "piece.rook.abilities": ["shove"]}
    game = level("Ka1 Rd1 Pe6 Od5", dummy("d4", "boom"), dummy("a6"), size=(8, 8), **settings)
    assert "e6" not in marked(game, "Blast zone")
    assert ("capture" in kinds(game.preview("d1d3"))) == (not pawns)
    assert "boom" in fired(game.step("d1d3")) and tiles(game, "pawn") == pawns


def test_a_warning_that_was_hidden_while_its_enemy_was_frozen_harms_nobody():
    spell = {"takes_turn": False, "shape": "board", "pick": 1, "side": "enemy", "effects": {"do": "freeze", "turns": 3}}
    zap = {"shape": "cross", "range": 2, "side": "enemy", "effects": "damage"}
    abilities = {"ice": spell, "zap": zap, "warm": {"trigger": "moves", "shape": "board", "effects": "thaw"}}
    settings = {"relics.white": ["ice"], "piece.knight.abilities": ["warm"]}
    game = level("Ka1 Rd2 Nf1", dummy("d4", "zap"), ability=abilities, **settings)
    play(game, "a1b1 b1:ice:d4")
    assert not game.highlighted()
    assert "zap" in fired(game.step("f1e3")) and tiles(game, "rook") == {"d2"}


def test_a_blast_that_is_centred_on_the_attacker_is_marked_where_it_would_fire():
    game = level("Kd3 Rc3 Nf1", dummy("c6", "spikes"), ability=using("spikes"))
    assert marked(game, "Blast zone") == block("bcd", 2, 3, 4) - {"c3"}
    game.step("c3c6")
    assert last_words(game)[0] == "The foe1 on c6 answered an attack by your rook with Spikes."
    game = level("Ka1 Rc3", dummy("c5", "boom"), ability={"boom": BOOM | {"centre": "other"}})
    assert marked(game, "Blast zone") == block("bcd", 4, 5, 6) - {"c5"}


def test_a_blast_on_its_own_tile_is_marked_for_its_taker():
    game = level("Ka1 Rc3", dummy("c5", "boom", hp=1), dummy("f6"), ability={"boom": BOOM | {"shape": "centre"}})
    assert marked(game, "Blast zone") == {"c5"}
    game.step("c3c5")
    assert not tiles(game, "rook")


@pytest.mark.parametrize("keys", [{"pick": 1}, {"chance": 99}])
def test_a_preview_claims_no_ending_that_chance_could_change(keys):
    game = level("Kd4 Rc3", dummy("c5", "boom", hp=1), ability={"boom": BOOM | keys})
    preview = game.preview("c3c5")
    assert "end" not in kinds(preview) and str(preview[-1]).startswith("Boom may be set off on c5")
    game.step("c3c5")
    assert game.outcome.reason == "king-struck"


def test_a_preview_keeps_an_ending_when_a_random_ability_has_no_target():
    game = level("Ka1 Rc3", dummy("c5", "boom", hp=1), ability={"boom": BOOM | {"pick": 1}})
    assert str(game.preview("c3c5")[-1]) == "Every enemy has fallen."


def test_a_preview_against_an_army_claims_no_goal_that_the_end_of_the_turn_undoes():
    settings = {"goal": {"reach": "a5", "piece": "rook"}, "piece.rook.abilities": ["fuse"], "ability": using("fuse")}
    game = chess_game("7k/8/8/8/8/8/7P/R3K3 w - - 0 1", **settings)
    assert kinds(game.preview("a1a5")) == ["move", "unforeseen"]
    game.step("a1a5")
    assert not tiles(game, "rook")


@pytest.mark.parametrize("push", [0, 1])
@pytest.mark.parametrize("defence", ["shell", "plate"])
def test_a_shield_or_armour_stops_friendly_fire(defence, push):
    units = archer("c6", strike=[3, 1], push=push), dummy("d3", defence, hp=1)
    game = level("Ka1 Rc3", *units, ability=using(defence), rules={"friendly_fire": True})
    wait(game, 2)
    assert not game.at("c3") and (game.at("d3").hp, game.at("d3").armour) == (1, 0)


@pytest.mark.parametrize("hazard", ["O", "^"])
@pytest.mark.parametrize("keys", [{"push": 1}, {"attack": "none", "abilities": ["blow"]}])
def test_the_account_of_a_death_on_terrain_names_the_enemy_that_pushed(keys, hazard):
    game = level(f"Ka1 Rc3 {hazard}c2", guard("c4", **keys), ability=using("blow"))
    wait(game, 2)
    assert last_words(game)[0].startswith("The foe1 on c4 ") and "marked" in last_words(game)[0]


def test_a_boss_cheat_lands_on_its_marks_when_his_king_moves():
    zap = {"shape": "around", "range": 2, "side": "enemy", "effects": "damage"}
    cheat = {"cheats.zap": {"ability": "zap", "first": 1}, "ability.zap": zap}
    game = chess_game("4k3/8/2P5/6P1/8/8/8/K7 w - - 0 1", **cheat)
    assert {"c6", "g5"} & marked(game, "Zap!") == {"c6"}
    play(game, "-- e8f7")
    assert tiles(game, "pawn") == {"g5"}


@pytest.mark.parametrize("goal", [{"protect": "c3"}, {"slay": False, "reach": "f6", "piece": "rook"}])
@pytest.mark.parametrize("moves", ["c3c4 b2b1", "c3c4 b2c3"])  # In the second, the king is on its starting tile.
def test_a_piece_that_a_goal_needs_is_lost_only_when_it_cannot_respawn(goal, moves):
    def outcome(**keys):
        back = {"trigger": "removed", "effects": "respawn"} | keys
        settings = {"goal": goal, "ability.back": back, "piece.rook.abilities": ["back"]}
        game = level("Kb2 Rc3", guard("b5"), **settings)
        assert "capture" in kinds(play(game, moves))
        return game.outcome and game.outcome.reason

    assert (outcome(), outcome(chance=0), outcome(charges=0)) == (None, "unprotected", "unprotected")


@pytest.mark.parametrize("bot", ["greedy", "low"])
@pytest.mark.parametrize(("spares", "pays"), [("king", True), ("pawn", False)])
def test_in_a_standoff_a_bot_pays_a_piece_but_never_its_king(bot, spares, pays):
    bombers = dummy("c3", "boom", hp=1), dummy("f6")
    nova = BOOM | {"shape": "board", "side": "enemy", "spares": spares}
    game = level("Ka1 Rc1 #e6 #e5 #f5", *bombers, ability={"boom": nova}, bots={"low": 60})
    assert game.suggest(bot).target != "c3"
    wait(game, 30)
    for _ in range(6):
        game.step(game.suggest(bot))
    assert (not tiles(game, "foe1"), not tiles(game, "rook"), game.outcome) == (pays, pays, None)
