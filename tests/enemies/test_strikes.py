"""What happens to the red tiles, and in what order."""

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


def warned(position, *spawns):
    game = level(f"Ka1 {position}", *spawns)
    wait(game)
    assert game.highlighted()
    return game


def test_an_enemy_takes_a_round_to_walk_up_one_to_warn_and_one_to_strike():
    game = level("Ka1 Ne5", chaser("e7"))
    seen = []
    for _ in range(3):
        wait(game)
        seen.append((enemies(game), game.highlighted(), "Ne5" in pieces(game)))
    assert seen == [(["e6"], set(), True), (["e6"], {"e5"}, True), (["e5"], set(), False)]


@pytest.mark.parametrize("piece", "PNBRQ")
def test_a_melee_enemy_captures_any_piece_in_one_strike_by_moving_onto_it(piece):
    game = warned(f"{piece}d4", guard("e5"))
    (capture,) = events_of_kind("capture", wait(game))
    assert (enemies(game), pieces(game)) == (["d4"], {"Ka1"})
    assert (capture.source, capture.other_name, capture.cause) == ("d4", "foe1", "melee")


def test_a_ranged_enemy_kills_without_moving():
    game = warned("Qe5", archer("e8"))
    (capture,) = events_of_kind("capture", wait(game))
    assert (enemies(game), pieces(game), capture.cause) == (["e8"], {"Ka1"}, "ranged")


def test_a_strike_hits_its_target_and_not_everything_in_sight():
    game = warned("Qd4 Ne4 Pf6", guard("e5"))
    wait(game)
    assert pieces(game) == {"Ka1", "Ne4", "Pf6"}


def test_a_dodged_melee_enemy_still_moves_onto_the_empty_tile():
    game = warned("Rd4", guard("e5"))
    game.play("d4e4")  # Still in sight, so an enemy that could change its mind would.
    assert (enemies(game), pieces(game)) == (["d4"], {"Kb1", "Re4"})


def test_a_dodged_ranged_enemy_still_fires_at_the_empty_tile():
    game = warned("Re5", archer("e8"))
    (shot,) = events_of_kind("strike", game.play("e5d5"))
    assert (shot.tiles, enemies(game), pieces(game)) == (("e5",), ["e8"], {"Kb1", "Rd5"})


def test_a_piece_that_steps_onto_a_red_tile_dies_though_it_was_not_the_target():
    game = warned("Ne5 Rd1", archer("e8", strike=[3, 1]))
    game.play("d1d5")
    assert pieces(game) == {"Kb1"}


def test_a_target_that_dodges_onto_another_red_tile_still_dies():
    game = warned("Re5", archer("e8", strike=[3, 1]))
    game.play("e5f5")
    assert pieces(game) == {"Kb1"}


def test_a_piece_may_cross_red_tiles_unharmed():
    game = warned("Re5", archer("e8", strike=[3, 1]))
    game.play("e5h5")
    assert pieces(game) == {"Kb1", "Rh5"}


def test_a_shot_flies_over_pieces_and_walls():
    game = warned("Ne5 Ra6 #e7", archer("e8"))
    game.play("a6e6")
    assert pieces(game) == {"Kb1", "Re6"}


def test_a_lunge_passes_over_pieces_and_walls():
    game = warned("Ne5 Ra6 #e7", guard("e8", sight=3))
    game.play("a6e6")
    assert (enemies(game), pieces(game)) == (["e5"], {"Kb1", "Re6"})


def test_a_shot_hits_only_the_marked_tiles():
    game = warned("Qe5 Nd5 Nf5", archer("e8", strike=[[1, 0]]))
    wait(game)
    assert pieces(game) == {"Ka1", "Qe5", "Nd5"}


@pytest.mark.parametrize("attack", ["melee", "ranged"])
def test_a_strike_never_harms_an_enemy(attack):
    game = warned("Ne5", guard("e6", attack=attack, strike=[5, 3]), guard("g5", hp=1))
    assert {"e6", "g5"} <= game.highlighted()
    wait(game)
    assert [enemy.hp for enemy in foes(game)] == [2, 1]


def test_a_melee_sweep_kills_on_every_red_tile_and_lands_on_the_target():
    game = warned("Nd4 Qe4 Nf4 Ng4", guard("e5", strike=[3, 1]))
    wait(game)
    assert (enemies(game), pieces(game)) == (["e4"], {"Ka1", "Ng4"})


def test_a_large_enemy_crushes_every_piece_that_it_lands_on():
    game = warned("Qc5 Nc6 Nc4", guard("d5", size=[2, 2]))
    wait(game)
    assert (foes(game)[0].tiles, pieces(game)) == (block("cd", 5, 6), {"Ka1", "Nc4"})


def test_a_melee_enemy_whose_landing_is_taken_still_kills_and_then_bounces():
    game = warned("Nd4", guard("e5", size=[2, 2]), archer("d5", sight=1, strike=[[-1, 0]]))
    events = wait(game)
    assert (enemies(game), pieces(game)) == (["e5", "d5"], {"Ka1"})
    assert [bounce.name for bounce in events_of_kind("bounce", events)] == ["foe1"]


def test_an_enemy_that_strikes_does_not_warn_again_until_the_next_round():
    game = warned("Qe5 Nd5", archer("e8", ai="chase"))
    wait(game)
    assert (game.highlighted(), enemies(game)) == (set(), ["e8"])
    wait(game)
    assert game.highlighted() == {"d5"}


@pytest.mark.parametrize(("first", "second"), [("d5", "f5"), ("f5", "d5")])
def test_of_two_melee_enemies_on_one_piece_the_first_to_warn_takes_it_and_the_second_bounces(first, second):
    game = warned("Ne4", chaser(first), chaser(second))
    assert [warning.unit for warning in game.telegraphs()] == [enemy.id for enemy in foes(game)]
    events = wait(game)
    assert enemies(game) == ["e4", second]
    assert [capture.other_name for capture in events_of_kind("capture", events)] == ["foe1"]
    assert [kind for name, kind in enemy_events(events) if name == "foe2"] == ["strike", "bounce"]


def test_after_a_ranged_kill_the_melee_enemy_moves_into_the_empty_tile():
    game = warned("Ne5", archer("e8"), guard("d6"))
    (capture,) = events_of_kind("capture", wait(game))
    assert (capture.other_name, enemies(game)) == ("foe1", ["e8", "e5"])


def test_a_second_archer_still_fires_and_does_not_hurt_the_enemy_that_got_there_first():
    game = warned("Ne5", guard("d6"), archer("e8"))
    assert [strike.name for strike in events_of_kind("strike", wait(game))] == ["foe1", "foe2"]
    assert game.at("e5").hp == 2


def test_killing_the_first_of_two_attackers_leaves_the_second_to_strike():
    game = warned("Ne4 Rd1", guard("d5", hp=1), guard("f5"))
    game.play("d1d5")
    assert (enemies(game), pieces(game)) == (["e4"], {"Kb1", "Rd5"})


def test_a_piece_that_has_just_been_struck_is_not_marked_by_anyone_else():
    game = warned("Ne4", guard("e5"), chaser("g4"))
    assert enemies(game) == ["e5", "f4"]
    wait(game)
    assert game.highlighted() == set()


def test_a_round_runs_push_strike_warning_step_wave_whatever_the_spawn_order():
    late, walker, pushed, striker = guard("e8", turn=2), chaser("a8"), guard("h5"), archer("d6", sight=2)
    game = warned("Nd4 Rh1", late, walker, pushed, striker)
    assert enemy_events(game.play("h1h5")) == [
        ("foe3", "hit"),
        ("foe3", "knockback"),
        ("foe4", "strike"),
        ("foe3", "highlight"),
        ("foe2", "move"),
        ("foe1", "spawn"),
    ]
