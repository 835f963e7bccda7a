"""Spending, resting, overdraft and exhaustion."""

import pytest

from tests.duels.helpers import ALWAYS, PIECES, approx_units, fight, frames, held, play, refusals, track


@pytest.mark.parametrize(("piece", "regen"), list(zip(PIECES, (15, 18, 14, 12, 15, 12), strict=True)))
def test_stamina_comes_back_at_the_pieces_rate_after_48_frames_without_spending(piece, regen):
    seen = track(fight(piece, gap=400), 200, white={1: "dodge"})
    low = seen[0].stamina - 20
    assert [seen[frame].stamina for frame in (1, 49, 50, 109)] == [
        low,
        low,
        approx_units(low + regen / 60),
        low + regen,
    ]
    assert seen[200].stamina == seen[0].stamina


def test_spending_again_starts_the_wait_again():
    seen = track(fight(), 90, white={(1, 40): "dodge"})
    assert (seen[88].stamina, seen[89].stamina) == (60, 60.25)


def test_each_fighter_has_stamina_of_its_own():
    assert track(fight(), 1, "black", white={1: "dodge"})[1].stamina == 100


@pytest.mark.parametrize("piece", ["pawn", "knight", "rook", "queen"])
def test_blows_jumps_and_blocks_are_free_and_need_no_stamina(piece):
    duel = fight(piece, gap=400, settings={f"fighter.{piece}.stamina": 1})
    happenings = play(duel, 140, {1: "attack", 70: "jump", held(130, 140): "block"})
    assert (frames(happenings, "begin"), frames(happenings, "jump")) == ([1], [70])
    assert (duel.fighter("white").state, duel.fighter("white").stamina) == ("block", 1)


def test_a_free_action_does_not_put_regeneration_off():
    assert track(fight(gap=400), 109, white={1: "dodge", 30: "attack", held(60, 109): "block"})[109].stamina == 95


def test_a_move_may_start_at_ten_stamina_and_then_exhausts():
    duel = fight(settings={"fighter.pawn.stamina": 10})
    happenings = play(duel, 1, {1: "dodge"})
    assert (frames(happenings, "begin"), frames(happenings, "exhaust"), duel.fighter("white").stamina) == ([1], [1], 0)


@pytest.mark.parametrize(
    ("piece", "button"),
    [("pawn", "dodge"), ("bishop", "attack"), ("queen", "shoot"), *((piece, "special") for piece in PIECES[1:5])],
)
def test_nothing_that_costs_stamina_starts_below_ten(piece, button):
    duel = fight(piece, settings={f"fighter.{piece}.stamina": 9})
    happenings = play(duel, 20, {1: button})
    assert (frames(happenings, "begin"), refusals(happenings)) == ([], [(1, "stamina")])
    assert (duel.fighter("white").stamina, duel.fighter("white").cooldown) == (9, 0)


def test_flight_does_not_start_below_ten():
    assert track(fight("queen", settings={"fighter.queen.stamina": 9}), 10, white={ALWAYS: "up"})[10].y == 0


@pytest.mark.parametrize(("stamina", "starts"), [(34, []), (35, [1])])
def test_without_overdraft_a_cost_must_be_paid_in_full(stamina, starts):
    duel = fight("knight", settings={"fighter.knight.stamina": stamina, "duel.overdraft": False})
    assert frames(play(duel, 10, {1: "special"}), "begin") == starts


def test_exhaustion_takes_15_percent_off_speed_for_a_second():
    duel = fight(gap=800, settings={"fighter.pawn.stamina": 20})
    seen = track(duel, 62, white={1: "dodge", ALWAYS: "right"})
    assert [seen[frame].x - seen[frame - 1].x for frame in (21, 61, 62)] == [
        approx_units(3.4),
        approx_units(3.4),
        approx_units(4),
    ]
    assert ("exhausted" in seen[61].marks, "exhausted" in seen[62].marks) == (True, False)


def test_after_exhaustion_stamina_waits_then_comes_at_ten_a_second_for_a_second():
    seen = track(fight(settings={"fighter.pawn.stamina": 20}), 129, white={1: "dodge"})
    assert [seen[frame].stamina for frame in (49, 50, 109, 110, 129)] == [0, approx_units(1 / 6), 10, 10.25, 15]


def test_a_bar_that_is_low_but_not_empty_does_not_exhaust():
    seen = track(fight(settings={"fighter.pawn.stamina": 21}), 109, white={1: "dodge"})
    assert (seen[2].marks, seen[109].stamina) == ({"invulnerable"}, 16)


@pytest.mark.parametrize(
    ("piece", "button", "free"),
    [
        ("bishop", "attack", {"move.sacred-flame.full_cost": 10}),
        ("queen", "up", {"move.flight.drain": 1}),
        ("rook", "special", {"move.stonewall.drain": 1}),
    ],
)
def test_nothing_comes_back_while_charging_flying_or_in_stonewall(piece, button, free):
    seen = track(fight(piece, gap=400, settings=free), 80, white={1: "dodge", held(21, 80): button})
    levels = [seen[frame].stamina for frame in held(21, 80)]
    assert seen[80].move
    assert levels == sorted(levels, reverse=True)
