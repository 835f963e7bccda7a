"""The soak's invariants notice damage, or a clean soak would prove nothing."""

import pytest

import rogueboard as rb
from rogueboard.ecs.scheduler import ActionList, list_actions
from rogueboard.scenarios import modes
from rogueboard.systems.board.components import Army, GameState, Position
from rogueboard.systems.duel.components import Body, Vitals
from rogueboard.systems.enemies.components import Health
from rogueboard.systems.spells.components import SideSpellState
from tests.soak import faults
from tests.soak.board_invariants import check_between_turns, check_board, check_move_list, check_owners, check_roster
from tests.soak.duel_invariants import check_duel

pytestmark = pytest.mark.slow


def world_of(name, settings=None):
    return modes.start(modes.load(name, settings, interpreted=True), 1).world


@pytest.mark.parametrize(
    ("name", "check", "column", "field", "value", "fault"),
    [
        ("enemies/level-1", check_board, Position, "x", 100, faults.BOARD),
        ("enemies/level-1", check_board, GameState, "key", 1, faults.BOARD),
        ("enemies/level-1", check_board, Army, "units", 99, faults.BOARD),
        ("enemies/level-1", check_board, Health, "hp", 0, faults.STRAY),
        ("enemies/level-1", check_between_turns, GameState, "environment_phase", 1, faults.UNFINISHED),
        ("enemies/menagerie", check_owners, Health, "hp", 99, faults.OWNER),
        ("gensou/standard", check_roster, SideSpellState, "points", -1, faults.RANGE),
        ("bloody/duel", check_duel, Body, "x", -1, faults.OUTSIDE),
        ("bloody/duel", check_duel, Vitals, "hp", 0, faults.VITALS),
    ],
)
def test_a_damaged_state_is_a_fault(name, check, column, field, value, fault):
    w = world_of(name)
    assert check(w) == 0
    w.columns[column][field] = value
    assert check(w) == fault


def test_no_offer_and_an_offer_to_take_a_friend_are_faults():
    offers = list_actions(w := world_of("chess"), 0)
    assert (check_move_list(w, offers), check_move_list(w, 0)) == (0, faults.STUCK)
    ActionList(w, 0).action = rb.load("chess", 1, {"board.fen": "4k3/8/8/8/8/8/8/R3K3"}).read_action("a1a2").code
    assert check_move_list(w, offers) == faults.BAD_MOVE
