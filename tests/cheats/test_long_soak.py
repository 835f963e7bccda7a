"""Ten thousand random games against each boss, checked at every decision."""

from collections import Counter

import pytest

from rogueboard.ecs.events import EVENT_CAUSES
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import each, has
from rogueboard.ecs.rng import random_below
from rogueboard.ecs.scheduler import (
    ActionList,
    SchedulerState,
    advance,
    apply_action,
    deciding_side,
    list_actions,
    reset_game,
)
from rogueboard.ecs.world import World
from rogueboard.scenarios.board.invariants import check_invariants
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.systems.board.actions import target_of
from rogueboard.systems.board.components import GameState, Invulnerable, Piece, Royal, Tile, Unit
from rogueboard.systems.board.hooks import generate_actions
from rogueboard.systems.board.movegen import generate_pseudo_legal
from tests.soak.board_invariants import hits

GAMES = 10_000
STUCK, KING_ON_OFFER, KING_EXPOSED, KING_GONE = range(1, 5)
FAULTS = ["", "a side is stuck", "a king's capture is offered", "the waiting king is attacked", "a king is gone"]


@kernel
def first_fault(w: World, seed: int) -> int:
    reset_game(w, seed, 0)
    advance(w)
    while not SchedulerState(w).over:
        count, side, kings = list_actions(w, 0), deciding_side(w), 0
        if count == 0:
            return STUCK
        for row in range(count):
            if has(w, Royal, Tile(w, target_of(ActionList(w, row).action)).unit):
                return KING_ON_OFFER
        for king in each(w, Royal):
            kings += 1
            if Unit(w, king).side != side and not has(w, Invulnerable, king):
                for piece in each(w, Piece):
                    if Unit(w, piece).side == side and hits(w, piece, king):
                        return KING_EXPOSED
        if kings != 2:
            return KING_GONE
        apply_action(w, ActionList(w, random_below(seed, SchedulerState(w).decisions, count)).action)
        advance(w)
    return 0


@pytest.mark.slow
@pytest.mark.parametrize("boss", ["kings-son", "queen", "jester", "king"])
def test_no_king_is_ever_open_to_capture_and_no_side_is_ever_stuck(boss):
    world, endings = BoardScenario.load(f"bosses/{boss}", {"players.black": "human"}).world(), Counter()
    for seed in range(GAMES):
        assert FAULTS[first_fault(world, seed)] == "", f"seed {seed}"
        endings[EVENT_CAUSES[GameState(world).reason]] += 1
        if seed % 100 == 0:
            check_invariants(world)
    print(f"\n{boss}: {endings['timeout'] / GAMES:.1%} of {GAMES:,} games timed out; {dict(endings)}")


@pytest.mark.slow
def test_the_soak_notices_rules_that_ignore_check():
    scenario = BoardScenario.load("bosses/queen", {"players.black": "human"})
    scenario.layout.rules[generate_actions.slot] = [generate_pseudo_legal]
    world = scenario.world()
    assert KING_ON_OFFER in {first_fault(world, seed) for seed in range(20)}
