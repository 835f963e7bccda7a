"""An enemy that makes detours walks round other enemies."""

import pytest

import rogueboard as rb
from tests.enemies.helpers import chaser, enemies, guard, level, wait, wall


def route(game, rounds):
    return [(wait(game), enemies(game)[0])[1] for _ in range(rounds)]


def test_it_takes_the_other_gate_where_a_grunt_would_wait():
    position = f"Ka1 {wall('bcd', 4)}"
    gatekeeper = guard("a4", attack="none")
    assert set(route(level(position, chaser("a5"), gatekeeper, size=(5, 6)), 4)) == {"a5"}
    assert route(level(position, chaser("a5", detour=True), gatekeeper, size=(5, 6)), 5) == [
        "b5",
        "c6",
        "d5",
        "e4",
        "d3",
    ]


def test_with_no_way_round_it_comes_as_near_as_it_can():
    game = level(f"Ka1 {wall('bcde', 4)}", chaser("a7", detour=True), guard("a4", attack="none"), size=(5, 7))
    assert route(game, 3) == ["a6", "a5", "a5"]


def test_a_large_one_needs_a_gap_as_wide_as_itself():
    others = [guard(tile, attack="none") for tile in ("a4", "c4")]
    game = level("Ka1", chaser("a5", size=[2, 2], detour=True), *others, size=(5, 6))
    assert route(game, 3) == ["b5", "c5", "d4"]


def test_too_many_for_the_board_are_refused():
    with pytest.raises(rb.ScenarioError, match="16 enemies make detours, and the limit on this board is 15"):
        level("Ka1", chaser(count=16, detour=True), size=(256, 256))
