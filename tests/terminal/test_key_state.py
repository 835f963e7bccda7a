"""Buttons from a keyboard that reports no releases."""

import pytest

import rogueboard as rb
from rogueboard.renderers.terminal.key_state import KeyState


def frames(presses, count):
    """The buttons of each frame, given the keys that come in at some of them."""
    hand, held = KeyState(), []
    for frame in range(count):
        for key in presses.get(frame, ()):
            hand.press(key)
        held.append(hand.buttons())
    return held


@pytest.mark.parametrize(("key", "button"), [("d", "right"), ("left", "left"), ("k", "block"), ("I", "special")])
def test_a_key_that_is_kept_down_is_held_until_it_stops_repeating(key, button):
    held = frames({0: [key]} | {frame: [key] for frame in range(30, 100, 2)}, 120)
    assert sum(button in buttons for buttons in held[:100]) >= 99
    assert not any(held[106:])


def test_any_other_key_lets_go():
    assert frames({0: "d", 3: "s"}, 4)[2:] == [{"right"}, set()]
    assert frames({0: "k", 3: "j"}, 5)[2:] == [{"block"}, {"attack"}, set()]


def test_keys_that_come_in_one_frame_are_all_pressed():
    assert frames({0: "jjw"}, 4) == [{"attack"}, set(), {"attack"}, {"jump"}]


def test_a_second_press_of_block_is_a_fresh_parry():
    assert frames({0: "k", 22: "k"}, 24)[21:] == [{"block"}, set(), {"block"}]


def test_a_jump_keeps_its_run_up():
    held = frames({0: "d", 30: " "}, 60)
    assert (held[30], held[59]) == ({"right", "jump"}, {"right"})


def test_the_roll_keys_roll_to_the_screens_left_and_right():
    duel = rb.load("bloody/training", seed=1)
    for buttons in frames({0: "e", 40: "q", 80: "e"}, 120):
        duel.tick(buttons)
    assert (duel.habits().dodge_left, duel.habits().dodge_right) == (1, 2)
