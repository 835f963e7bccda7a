"""What a hit does to the enemy and to the piece that deals it."""

import pytest

from tests.enemies.helpers import (
    archer,
    block,
    chaser,
    enemies,
    enemy_events,
    events_of_kind,
    foes,
    guard,
    level,
    pieces,
    wait,
)


@pytest.mark.parametrize("attacker", ["Pd4", "Nd3", "Bb2", "Re1", "Qe1", "Ke4"])
def test_every_piece_deals_one_damage_by_moving_onto_an_enemy(attacker):
    game = level(attacker, guard("e5", hp=5))
    (hit,) = events_of_kind("hit", game.play(f"{attacker[1:]}e5"))
    assert foes(game)[0].hp == hit.hp == 4


@pytest.mark.parametrize(
    ("attacker", "pushed_to"),
    [
        *[("Re1", "e6"), ("Re8", "e4"), ("Ra5", "f5"), ("Rh5", "d5")],
        *[("Bb2", "f6"), ("Bh8", "d4"), ("Bh2", "d6"), ("Bb8", "f4")],
        *[("Qe2", "e6"), ("Qg7", "d4"), ("Kd5", "f5"), ("Kf6", "d4"), ("Pd4", "f6"), ("Pf4", "d6")],
    ],
)
def test_a_hit_pushes_the_enemy_one_tile_along_your_move_and_you_take_its_place(attacker, pushed_to):
    game = level(attacker, guard("e5"))
    (push,) = events_of_kind("knockback", game.play(f"{attacker[1:]}e5"))
    assert (enemies(game), pieces(game)) == ([pushed_to], {f"{attacker[0]}e5"})
    assert (push.source, push.target) == ("e5", pushed_to)


JUMPS = [
    *[("d3", "e6", "f6"), ("f3", "e6", "d6"), ("d7", "e4", "f4"), ("f7", "e4", "d4")],
    *[("c4", "f5", "f6"), ("c6", "f5", "f4"), ("g4", "d5", "d6"), ("g6", "d5", "d4")],
]


@pytest.mark.parametrize(("start", "pushed_to"), [jump[:2] for jump in JUMPS])
def test_a_knight_pushes_along_the_long_leg_of_its_jump(start, pushed_to):
    game = level(f"N{start}", guard("e5"))
    game.play(f"{start}e5")
    assert (enemies(game), pieces(game)) == ([pushed_to], {"Ne5"})


@pytest.mark.parametrize(("start", "pushed_to"), [jump[::2] for jump in JUMPS])
def test_a_setting_makes_knights_push_diagonally(start, pushed_to):
    game = level(f"N{start}", guard("e5"), rules={"knight_knockback": "diagonal"})
    game.play(f"{start}e5")
    assert enemies(game) == [pushed_to]


@pytest.mark.parametrize(
    ("position", "tile", "stop"),
    [("Re1", "e8", "Re7"), ("Bb2", "h8", "Bg7"), ("Re1 #e6", "e5", "Re4"), ("Qb2 #f6", "e5", "Qd4")],
    ids=["edge", "corner", "wall", "wall on the diagonal"],
)
def test_a_blocked_enemy_stays_is_still_hurt_and_a_slider_stops_just_short(position, tile, stop):
    game = level(position, guard(tile))
    events = game.play(position[1:3] + tile)
    assert (game.at(tile).hp, pieces(game)) == (1, {stop})
    assert not events_of_kind("knockback", events)


def test_another_enemy_blocks_a_push_and_is_neither_moved_nor_hurt():
    game = level("Re1", guard("e5"), guard("e6"))
    game.play("e1e5")
    assert [(enemy.tile, enemy.hp) for enemy in foes(game)] == [("e5", 1), ("e6", 2)]


def test_your_own_piece_blocks_a_push_and_is_neither_moved_nor_hurt():
    game = level("Re1 Ne6", guard("e5", hp=3))
    game.play("e1e5")
    assert (game.at("e5").hp, pieces(game)) == (2, {"Re4", "Ne6"})


@pytest.mark.parametrize("attacker", ["Ke4", "Pd4", "Nd3", "Re4", "Bd4", "Qd4"])
def test_a_king_pawn_knight_or_adjacent_slider_stays_put_when_the_push_is_blocked(attacker):
    game = level(f"{attacker} #e6 #f6", guard("e5"))
    game.play(f"{attacker[1:]}e5")
    assert (game.at("e5").hp, pieces(game)) == (1, {attacker})


def test_an_enemy_does_not_slide_along_the_edge():
    game = level("Ba4", guard("e8"))
    game.play("a4e8")
    assert (enemies(game), pieces(game)) == (["e8"], {"Bd7"})


def test_only_the_destination_matters_to_a_diagonal_push():
    game = level("Bb2 #e6 #f5", guard("e5"))
    game.play("b2e5")
    assert enemies(game) == ["f6"]


@pytest.mark.parametrize("behind", ["", "#e6"])
def test_the_last_hit_kills_without_a_push_and_your_piece_takes_the_tile(behind):
    game = level(f"Re1 {behind}", guard("e5", hp=1), guard("a8"))
    events = game.play("e1e5")
    assert (enemies(game), pieces(game)) == (["a8"], {"Re5"})
    assert not events_of_kind("knockback", events)
    assert [(death.name, death.source, death.other_name) for death in events_of_kind("death", events)] == [
        ("foe1", "e5", "rook")
    ]


def test_damage_lasts_so_an_enemy_dies_after_as_many_hits_as_it_has_hp():
    game = level("Re1", archer("e3", hp=3, strike=[[1, 0]]), guard("a8"))
    for move, left in (("e1e3", [2, 2]), ("e3e4", [1, 2]), ("e4e5", [2])):
        game.play(move)
        assert [enemy.hp for enemy in foes(game)] == left


@pytest.mark.parametrize("move", ["e7d8", "e7d8q"])
def test_a_pawn_that_hits_the_last_rank_without_landing_stays_a_pawn(move):
    game = level("Pe7", guard("d8"))
    game.play(move)
    assert (pieces(game), game.at("d8").hp) == ({"Pe7"}, 1)


def test_a_pawn_that_kills_on_the_last_rank_promotes():
    game = level("Pe7", guard("d8", hp=1), guard("a1"))
    game.play("e7d8n")
    assert pieces(game) == {"Nd8"}


@pytest.mark.parametrize(
    ("attacker", "tile", "corner"),
    [("Rd1", "d5", "d6"), ("Rh5", "e5", "c5"), ("Ra6", "d6", "e5"), ("Re8", "e6", "d4"), ("Ba2", "d5", "e6")],
)
def test_a_large_enemy_can_be_hit_on_any_tile_and_shifts_whole(attacker, tile, corner):
    game = level(attacker, guard("d5", size=[2, 2], hp=5))
    game.play(attacker[1:] + tile)
    (enemy,) = foes(game)
    assert (enemy.tile, enemy.hp, pieces(game)) == (corner, 4, {attacker[0] + tile})
    assert {tile for tile in block("abcdefgh", *range(1, 9)) if game.at(tile) == enemy} == enemy.tiles


@pytest.mark.parametrize(("move", "covered"), [("a5d5", {"e5", "e6"}), ("d1d5", {"d6", "d7"})])
def test_a_tall_enemy_neither_turns_nor_blocks_itself(move, covered):
    game = level("Ra5 Rd1", guard("d5", size=[1, 2]))
    game.play(move)
    assert foes(game)[0].tiles == covered


@pytest.mark.parametrize(("obstacle", "other"), [("#e7", "a8"), ("Ne7", "a8"), ("", "e7")])
def test_one_blocked_tile_stops_the_whole_of_a_large_enemy(obstacle, other):
    game = level(f"Rd1 {obstacle}", guard("d5", size=[2, 2]), guard(other))
    game.play("d1d5")
    assert (foes(game)[0].tiles, game.at("d4").kind) == (block("de", 5, 6), "rook")


def test_a_large_enemy_is_not_pushed_partly_off_the_board():
    game = level("Rd1", guard("d7", size=[2, 2]))
    game.play("d1d7")
    assert (enemies(game), pieces(game)) == (["d7"], {"Rd6"})


def test_a_knight_bounces_off_a_far_tile_that_is_still_covered_after_the_push():
    game = level("Nc4", guard("d5", size=[2, 2]))
    game.play("c4d6")
    assert (foes(game)[0].tiles, foes(game)[0].hp, pieces(game)) == (block("de", 6, 7), 1, {"Nc4"})


def test_a_dead_large_enemy_frees_all_its_tiles():
    game = level("Rd1", guard("d5", size=[2, 2], hp=1), guard("a8"))
    game.play("d1d5")
    assert [tile for tile in sorted(block("de", 5, 6)) if game.at(tile)] == ["d5"]


def test_a_pushed_enemy_still_takes_its_turn():
    game = level("Re1", chaser("e5"))
    assert enemy_events(game.play("e1e5")) == [("foe1", "hit"), ("foe1", "knockback"), ("foe1", "highlight")]
    assert game.highlighted() == {"e5"}


def marked_knight(*spawns, extra="", **settings):
    game = level(f"Ka1 Re1 Nd4 {extra}", *spawns, **settings)
    wait(game)
    assert game.highlighted() == {"d4"}
    return game


def test_a_pushed_enemy_still_lunges_at_the_tile_it_marked():
    game = marked_knight(guard("e5"))
    (lunge,) = [event for event in events_of_kind("move", game.play("e1e5")) if event.name == "foe1"]
    assert (lunge.source, lunge.target) == ("e6", "d4")
    assert (enemies(game), pieces(game)) == (["d4"], {"Kb1", "Re5"})


def test_an_archer_pushed_out_of_range_still_hits_the_tile_it_marked():
    game = marked_knight(archer("e5", sight=1))
    game.play("e1e5")
    assert (enemies(game), pieces(game)) == (["e6"], {"Kb1", "Re5"})


def test_killing_an_enemy_cancels_its_strike():
    game = marked_knight(guard("e5", hp=1), guard("h8"))
    assert not events_of_kind("strike", game.play("e1e5"))
    assert (pieces(game), game.highlighted()) == ({"Kb1", "Re5", "Nd4"}, set())


def test_when_knockback_interrupts_a_pushed_enemy_drops_its_strike_and_acts_afresh():
    game = marked_knight(guard("e5"), rules={"knockback_interrupts": True})
    game.play("e1e5")
    assert (enemies(game), pieces(game), game.highlighted()) == (["e6"], {"Kb1", "Re5", "Nd4"}, {"e5"})


def test_a_blocked_push_interrupts_nothing():
    game = marked_knight(guard("e5"), extra="#e6", rules={"knockback_interrupts": True})
    game.play("e1e5")
    assert (enemies(game), pieces(game)) == (["d4"], {"Kb1", "Re4"})


def test_a_pushed_large_enemy_does_not_crush_a_piece_on_a_tile_it_never_marked():
    game = level("Ka1 Rd1 Nc5", guard("d5", size=[2, 2]))
    wait(game)
    game.play("d1d5")  # The rook now stands on part of the landing place.
    assert (enemies(game), pieces(game)) == (["d6"], {"Kb1", "Rd5"})
