"""Ten thousand random games against each boss, checked at every decision."""

from collections import Counter

import pytest

from rogueboard.ecs.chance import pick
from rogueboard.ecs.driver import Flow, Offer, advance, begin, decide, decider, list_actions
from rogueboard.ecs.events import CAUSES
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import each, has
from rogueboard.ecs.world import World
from rogueboard.scenarios.scenario import Scenario
from rogueboard.systems.board.actions import target_of
from rogueboard.systems.board.audit import audit
from rogueboard.systems.board.components import Invulnerable, Match, Piece, Royal, Tile, Unit
from rogueboard.systems.board.hooks import offer_actions
from rogueboard.systems.board.moves import offer_moves
from tests.soak.board import hits

GAMES = 10_000
STUCK, KING_ON_OFFER, KING_EXPOSED, KING_GONE = range(1, 5)
FAULTS = ["", "a side is stuck", "a king's capture is offered", "the waiting king is attacked", "a king is gone"]


@kernel
def first_fault(w: World, seed: int) -> int:
    begin(w, seed, 0)
    advance(w)
    while not Flow(w).over:
        count, side, kings = list_actions(w, 0), decider(w), 0
        if count == 0:
            return STUCK
        for row in range(count):
            if has(w, Royal, Tile(w, target_of(Offer(w, row).action)).unit):
                return KING_ON_OFFER
        for king in each(w, Royal):
            kings += 1
            if Unit(w, king).side != side and not has(w, Invulnerable, king):
                for piece in each(w, Piece):
                    if Unit(w, piece).side == side and hits(w, piece, king):
                        return KING_EXPOSED
        if kings != 2:
            return KING_GONE
        decide(w, Offer(w, pick(seed, Flow(w).decisions, count)).action)
        advance(w)
    return 0


@pytest.mark.slow
@pytest.mark.parametrize("boss", ["kings-son", "queen", "jester", "king"])
def test_no_king_is_ever_open_to_capture_and_no_side_is_ever_stuck(boss):
    world, endings = Scenario.load(f"bosses/{boss}", {"players.black": "human"}).world(), Counter()
    for seed in range(GAMES):
        assert FAULTS[first_fault(world, seed)] == "", f"seed {seed}"
        endings[CAUSES[Match(world).reason]] += 1
        if seed % 100 == 0:
            audit(world)
    print(f"\n{boss}: {endings['timeout'] / GAMES:.1%} of {GAMES:,} games timed out; {dict(endings)}")


@pytest.mark.slow
def test_the_soak_notices_rules_that_ignore_check():
    scenario = Scenario.load("bosses/queen", {"players.black": "human"})
    scenario.layout.rules[offer_actions.slot] = [offer_moves]
    world = scenario.world()
    assert KING_ON_OFFER in {first_fault(world, seed) for seed in range(20)}
