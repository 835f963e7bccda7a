"""Walking, jumping, walls, bodies and the input buffer."""

import pytest

from tests.duels.helpers import ALWAYS, PIECES, SPEEDS, approx_units, fight, frames, held, play, track

JUMP = {"fighter.pawn.jump_height": 140, "fighter.pawn.jump_frames": 40}


def test_fighters_start_face_to_face_about_the_middle():
    assert [(body.x, body.y, body.facing) for body in fight(gap=350).frame().fighters] == [(280, 0, 1), (680, 0, -1)]


@pytest.mark.parametrize("piece", PIECES)
def test_sixty_frames_of_walking_cover_the_pieces_speed(piece):
    seen = track(fight(piece, gap=600), 60, white={ALWAYS: "right"})
    assert seen[60].x - seen[0].x == approx_units(SPEEDS[piece])


def test_left_with_right_is_neither():
    seen = track(fight(), 10, white={ALWAYS: "left right"})
    assert (seen[10].x, seen[10].state) == (seen[0].x, "idle")


def test_a_roll_with_left_and_right_goes_as_it_does_with_neither():
    assert track(fight(), 21, white={1: "left right dodge"})[21].x == track(fight(), 21, white={1: "dodge"})[21].x


@pytest.mark.parametrize("button", ["block", "attack"])
def test_nobody_walks_while_blocking_or_swinging(button):
    seen = track(fight(gap=400), 27, white={ALWAYS: f"right {button}"})
    assert seen[27].x == seen[0].x


def test_a_jump_has_its_height_and_its_length():
    seen = track(fight(settings=JUMP), 50, white={1: "jump"})
    assert max(fighter.y for fighter in seen.values()) == 140
    assert [frame for frame, fighter in seen.items() if fighter.y > 0] == list(held(1, 39))


@pytest.mark.parametrize("piece", PIECES)
def test_only_the_knight_jumps_twice(piece):
    happenings = play(fight(piece), 25, {(1, 10, 20): "jump"})
    assert frames(happenings, "jump") == ([1, 10] if piece == "knight" else [1])


def test_landing_gives_both_jumps_back():
    assert frames(play(fight("knight"), 220, {(1, 10, 200, 210): "jump"}), "jump") == [1, 10, 200, 210]


def test_a_jump_clears_a_body_and_both_turn_round():
    duel = fight(gap=10, settings=JUMP)
    play(duel, 41, {1: "jump", held(1, 40): "right"})
    white, black = duel.frame().fighters
    assert (white.x > black.x, white.facing, black.facing) == (True, -1, 1)


def test_walls_stop_walks_and_rolls():
    duel = fight(gap=700)
    play(duel, 60, {ALWAYS: "left"}, {(1, 21): "right dodge"})
    assert [body.x for body in duel.frame().fighters] == [25, 935]


def test_a_wall_stops_a_push():
    duel = fight("rook", gap=800)
    play(duel, 400, {held(1, 310): "right", 311: "attack"})
    assert (duel.fighter("black").health < 100, duel.fighter("black").x) == (True, 935)


def test_bodies_that_walk_into_each_other_meet_and_stay():
    duel = fight(gap=101)
    play(duel, 60, {ALWAYS: "right"}, {ALWAYS: "left"})
    assert [body.x for body in duel.frame().fighters] == [455, 505]


def test_a_body_cannot_be_pushed_through_a_wall():
    duel = fight()
    play(duel, 400, {ALWAYS: "right"})
    assert [body.x for body in duel.frame().fighters] == [885, 935]


@pytest.mark.parametrize("button", ["attack", "dodge", "jump"])
@pytest.mark.parametrize(("early", "starts"), [(0, [28]), (1, [28]), (5, [28]), (6, [])])
def test_a_press_waits_for_five_frames(button, early, starts):
    happenings = play(fight(gap=400), 50, {1: "attack", 28 - early: button})
    assert (frames(happenings, "begin") + frames(happenings, "jump"))[1:] == starts


def test_a_press_is_used_once():
    quick = {"move.short-sword.startup": 0, "move.short-sword.active": 1, "move.short-sword.recovery": 0}
    assert frames(play(fight(gap=400, settings=quick), 20, {1: "attack"}), "begin") == [1]


def test_the_buffer_can_be_turned_off():
    assert frames(play(fight(gap=400, settings={"duel.buffer": 0}), 50, {(1, 27): "attack"}), "begin") == [1]
