"""A scenario's own fighters duel alone, and for its pieces and enemies."""

import pytest

import rogueboard as rb
from rogueboard import envs

NINJA = {"fighter.ninja": {"like": "knight", "health": 60, "on_shoot": "dart"}}
GIANT = {"fighter.giant": {"health": 5000, "attack": 500}}
DUELS = {"players.black": "human", "duel.resolve": "odds"}


def test_a_new_fighter_starts_from_a_usual_one_and_is_stored(tmp_path):
    duel = rb.load("bloody/duel", 1, NINJA | {"duel.white": "ninja"})
    ninja, kits = duel.fighter("white"), duel.ring.kits
    assert (ninja.kind, ninja.piece, ninja.max_health, ninja.max_stamina) == ("ninja", "knight", 60, 110)
    assert duel.ring.kit_of(ninja).moves == kits["knight"].moves | {"shoot": "dart"}
    for _ in range(30):
        duel.tick({"shoot"})
    duel.save(tmp_path / "duel.json")
    assert rb.restore(tmp_path / "duel.json").digest() == duel.digest()
    duel.replay().save(tmp_path / "replay.json")
    assert rb.read_replay(tmp_path / "replay.json").verify() is None


def test_the_matrix_and_an_environment_include_it():
    matrix = rb.matrix("bloody/duel", 2, settings=GIANT, seed=1)
    assert matrix.defenders[-2:] == ["king", "giant"]
    assert matrix.pairings["giant"]["pawn"].wins.value == 1
    assert "fighter:0:kit:giant" in envs.gym_env("bloody/duel", GIANT | {"duel.white": "giant"}).unwrapped.features


def test_pieces_duel_as_their_fighters():
    pieces = {"giant": {"moves": "king"}, "yeti": {"moves": "rook"}, "pawn": {"fighter": "giant"}}
    game = rb.load("bloody/board", 1, GIANT | DUELS | {"piece": pieces, "board.fen": "k7/8/8/1qy1q3/2GP4/8/8/K7 w"})
    assert game.odds("Gxb5") == game.odds("dxe5") == 1
    game.step("Gxc5")
    assert [game.fighter(side).kind for side in ("white", "black")] == ["giant", "rook"]


def test_an_enemy_duels_as_its_fighter():
    level = {"board.layout": "....\n....\n....\nKR..", "spawn": [{"tile": "b4"}], "enemy.grunt.fighter": "giant"}
    game = rb.load("enemies/level-1", 1, GIANT | level | {"duel.captures": True})
    assert game.odds("Rb4") == 0


@pytest.mark.parametrize(
    ("scenario", "settings", "message"),
    [
        ("bloody/duel", {"duel.white": "ninja"}, "duel.white: there is no fighter called 'ninja'"),
        ("bloody/duel", {"fighter.knigt.health": 5}, "fighter.knigt: nothing uses it; did you mean knight"),
        ("bloody/duel", {"fighter.rook.like": "pawn"}, "only a new fighter"),
        ("bloody/duel", {f"fighter.f{n}.health": 5 for n in range(21)}, "the limit is 20"),
        ("bloody/board", {"piece.rook.fighter": "ninja"}, "piece.rook.fighter: there is no fighter called"),
    ],
)
def test_a_bad_fighter_is_refused_with_its_cause(scenario, settings, message):
    with pytest.raises(rb.ScenarioError, match=message):
        rb.load(scenario, 1, settings)


def test_a_misspelt_fighter_gets_a_warning_while_duels_are_off():
    warnings = rb.load("enemies/level-1", 1, {"enemy.grunt.fighter": "pwan"}).scenario.warnings()
    assert warnings == ["enemy.grunt.fighter: there is no fighter called 'pwan'; did you mean pawn?"]
