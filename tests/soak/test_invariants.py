"""The soak's invariants notice damage, or a clean soak would prove nothing."""

import pytest

import rogueboard as rb
from rogueboard.ecs.driver import Offer, list_actions
from rogueboard.scenarios import loading
from rogueboard.systems.board.components import Army, Match, Position
from rogueboard.systems.duel.components import Body, Vitals
from rogueboard.systems.enemies.components import Health
from rogueboard.systems.spells.components import Purse
from tests.soak import faults
from tests.soak.arena import fault_in_arena
from tests.soak.board import fault_between_turns, fault_in_offers, fault_in_roster, fault_on_board

pytestmark = pytest.mark.slow


def world_of(name, settings=None):
    return loading.start(loading.load(name, settings, interpreted=True), 1).world


@pytest.mark.parametrize(
    ("name", "check", "column", "field", "value", "fault"),
    [
        ("enemies/level-1", fault_on_board, Position, "x", 100, faults.BOARD),
        ("enemies/level-1", fault_on_board, Match, "key", 1, faults.BOARD),
        ("enemies/level-1", fault_on_board, Army, "units", 99, faults.BOARD),
        ("enemies/level-1", fault_on_board, Health, "hp", 0, faults.STRAY),
        ("enemies/level-1", fault_between_turns, Match, "interlude", 1, faults.UNFINISHED),
        ("gensou/standard", fault_in_roster, Purse, "points", -1, faults.RANGE),
        ("bloody/duel", fault_in_arena, Body, "x", -1, faults.OUTSIDE),
        ("bloody/duel", fault_in_arena, Vitals, "hp", 0, faults.VITALS),
    ],
)
def test_a_damaged_state_is_a_fault(name, check, column, field, value, fault):
    w = world_of(name)
    assert check(w) == 0
    w.columns[column][field] = value
    assert check(w) == fault


def test_no_offer_and_an_offer_to_take_a_friend_are_faults():
    offers = list_actions(w := world_of("chess"), 0)
    assert (fault_in_offers(w, offers), fault_in_offers(w, 0)) == (0, faults.STUCK)
    Offer(w, 0).action = rb.load("chess", 1, {"board.fen": "4k3/8/8/8/8/8/8/R3K3"}).read_action("a1a2").code
    assert fault_in_offers(w, offers) == faults.BAD_MOVE
