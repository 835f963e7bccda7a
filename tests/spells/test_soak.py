"""Random games of every Gensou scenario, checked at every decision.

Set ROGUEBOARD_SOAK_GAMES to the games for each scenario (5000 makes 20,000 in all), and pass -s to see the share that
time out and the pairs of abilities that have fired in one game.
"""

import os
from collections import Counter
from itertools import combinations, count

import numpy as np
import pytest

import rogueboard as rb
from rogueboard.ecs.chance import pick
from rogueboard.ecs.driver import Flow, Offer, advance, begin, decide, list_actions
from rogueboard.ecs.events import CAUSES, COUNT, Log
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has
from rogueboard.ecs.world import World
from rogueboard.scenarios.scenario import Scenario
from rogueboard.systems.board.actions import MOVES, PASS, target_of, verb_of
from rogueboard.systems.board.audit import audit
from rogueboard.systems.board.components import EMPTY, Capturable, Match, Royal, Tile, Unit
from rogueboard.systems.board.hooks import offer_actions
from rogueboard.systems.board.moves import offer_moves
from rogueboard.systems.spells.components import Chain, Uses
from tests.soak.board import fault_in_offers, fault_in_roster, fault_on_board
from tests.soak.faults import FAULTS, KING_GONE

SCENARIOS = ["gensou/standard", "gensou/chaos", "gensou/summoning", "gensou/four-player"]
FEWEST_GAMES, MOST_ROUNDS = 100, 2000
AUDIT_EVERY = 50


@inline
def kings_but(w: World, spared: int) -> int:
    """A bit for each side whose king is on the board, and is not that piece."""
    sides = 0
    for king in each(w, Royal):
        sides |= (king != spared) << Unit(w, king).side
    return sides


@kernel
def first_fault(w: World, seed: int) -> int:
    begin(w, seed, 0)
    advance(w)
    while not Flow(w).over:
        offers = list_actions(w, 0)
        fault = max(fault_in_offers(w, offers), fault_on_board(w), fault_in_roster(w))
        if fault:
            return fault
        action = Offer(w, pick(seed, Flow(w).decisions, offers)).action
        move = Chain(w).move if action == PASS else action  # A pass lets a declared move go through.
        victim = Tile(w, target_of(move)).unit if verb_of(move) == MOVES else EMPTY
        safe = kings_but(w, victim if has(w, Capturable, victim) else EMPTY)
        decide(w, action)
        advance(w)
        if safe & ~kings_but(w, EMPTY):
            return KING_GONE
    return fault_on_board(w)


def load(name):
    sides = Scenario.load(name, {}).plan.sides
    return Scenario.load(name, {f"players.{side}": "human" for side in sides})


def write_replay(scenario, seed, decisions, folder):
    game, path = rb.Game(scenario, seed), folder / f"seed-{seed}.json"
    for decision in range(decisions):
        actions = game.legal_actions()
        game.step(actions[pick(seed, decision, len(actions))])
    game.replay().save(path)
    return path


def play_out(scenario, world, seed, folder):
    """Answers with the abilities that fired."""
    uses, Log(world).mode = world.columns[Uses]["count"], COUNT
    uses[:] = 0
    try:
        fault, unfinished = FAULTS[first_fault(world, seed)], 0
        if not fault and seed % AUDIT_EVERY == 0:
            audit(world)
    except Exception as error:
        fault, unfinished = repr(error), 1  # Its last decision might raise again.
    if fault:
        path = write_replay(scenario, seed, Flow(world).decisions - unfinished, folder)
        pytest.fail(f"{scenario.name}, seed {seed}: {fault}. Its replay is {path}")
    return [scenario.plan.spells[number] for number in np.flatnonzero(uses)]


def report(endings, abilities, met):
    for name, reasons in endings.items():
        games = reasons.total()
        print(f"\n{name}: {reasons['timeout'] / games:.1%} of {games:,} games timed out; {dict(reasons)}", end="")
    pairs = list(combinations(abilities, 2))
    print(f"\n{len(met)} of {len(pairs)} pairs of abilities have fired in one game (# where they have):")
    for one in abilities:
        row = ("\\" if one == other else "#" if {(one, other), (other, one)} & met else "." for other in abilities)
        print(f"{one:>20} {' '.join(row)}")


@pytest.mark.slow
def test_random_games_break_no_rule_and_go_on_until_every_ability_has_fired(tmp_path):
    games = int(os.environ.get("ROGUEBOARD_SOAK_GAMES") or FEWEST_GAMES)
    tables = {name: (scenario, scenario.world()) for name in SCENARIOS for scenario in [load(name)]}
    abilities = tables[SCENARIOS[0]][0].plan.spells
    endings, silent, met = {name: Counter() for name in SCENARIOS}, set(abilities), set()
    for seed in count():
        if seed >= games and not silent:
            break
        assert seed < games + MOST_ROUNDS, f"these never fire: {sorted(silent)}"
        for name, (scenario, world) in tables.items():
            fired = play_out(scenario, world, seed, tmp_path)
            endings[name][CAUSES[Match(world).reason]] += 1
            silent.difference_update(fired)
            met.update(combinations(fired, 2))
    report(endings, abilities, met)


@pytest.mark.slow
def test_the_soak_notices_rules_that_ignore_check_and_writes_a_replay(tmp_path):
    scenario = load("gensou/standard")
    scenario.layout.rules[offer_actions.slot] = [offer_moves]
    world = scenario.world()
    with pytest.raises(pytest.fail.Exception, match=r"gensou/standard, seed \d+: .*king.*Its replay is"):
        for seed in range(20):
            play_out(scenario, world, seed, tmp_path)
    (path,) = tmp_path.glob("seed-*.json")
    assert len(rb.read_replay(path).steps) == Flow(world).decisions + 1
