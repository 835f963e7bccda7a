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
from rogueboard.ecs.events import EVENT_CAUSES, LOG_COUNT, EventLog
from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import each, has
from rogueboard.ecs.rng import random_below
from rogueboard.ecs.scheduler import ActionList, SchedulerState, advance, apply_action, list_actions, reset_game
from rogueboard.ecs.world import World
from rogueboard.scenarios.board.invariants import check_invariants
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.systems.board.actions import PASS, VERB_MOVE, target_of, verb_of
from rogueboard.systems.board.components import EMPTY, Capturable, GameState, Royal, Tile, Unit
from rogueboard.systems.board.hooks import generate_actions
from rogueboard.systems.board.movegen import generate_pseudo_legal
from rogueboard.systems.spells.components import AbilityUses, TriggerQueue
from tests.soak.board_invariants import check_board, check_move_list, check_roster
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
    reset_game(w, seed, 0)
    advance(w)
    while not SchedulerState(w).over:
        offers = list_actions(w, 0)
        fault = max(check_move_list(w, offers), check_board(w), check_roster(w))
        if fault:
            return fault
        action = ActionList(w, random_below(seed, SchedulerState(w).decisions, offers)).action
        move = TriggerQueue(w).move if action == PASS else action  # A pass lets a declared move go through.
        victim = Tile(w, target_of(move)).unit if verb_of(move) == VERB_MOVE else EMPTY
        safe = kings_but(w, victim if has(w, Capturable, victim) else EMPTY)
        apply_action(w, action)
        advance(w)
        if safe & ~kings_but(w, EMPTY):
            return KING_GONE
    return check_board(w)


def load(name):
    sides = BoardScenario.load(name, {}).builder.sides
    return BoardScenario.load(name, {f"players.{side}": "human" for side in sides})


def write_replay(scenario, seed, decisions, folder):
    game, path = rb.Game(scenario, seed), folder / f"seed-{seed}.json"
    for decision in range(decisions):
        actions = game.legal_actions()
        game.step(actions[random_below(seed, decision, len(actions))])
    game.replay().save(path)
    return path


def play_out(scenario, world, seed, folder):
    """Answers with the abilities that fired."""
    uses, EventLog(world).mode = world.columns[AbilityUses]["count"], LOG_COUNT
    uses[:] = 0
    try:
        fault, unfinished = FAULTS[first_fault(world, seed)], 0
        if not fault and seed % AUDIT_EVERY == 0:
            check_invariants(world)
    except Exception as error:
        fault, unfinished = repr(error), 1  # Its last decision might raise again.
    if fault:
        path = write_replay(scenario, seed, SchedulerState(world).decisions - unfinished, folder)
        pytest.fail(f"{scenario.name}, seed {seed}: {fault}. Its replay is {path}")
    return [scenario.builder.spells[number] for number in np.flatnonzero(uses)]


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
    abilities = tables[SCENARIOS[0]][0].builder.spells
    endings, silent, met = {name: Counter() for name in SCENARIOS}, set(abilities), set()
    for seed in count():
        if seed >= games and not silent:
            break
        assert seed < games + MOST_ROUNDS, f"these never fire: {sorted(silent)}"
        for name, (scenario, world) in tables.items():
            fired = play_out(scenario, world, seed, tmp_path)
            endings[name][EVENT_CAUSES[GameState(world).reason]] += 1
            silent.difference_update(fired)
            met.update(combinations(fired, 2))
    report(endings, abilities, met)


@pytest.mark.slow
def test_the_soak_notices_rules_that_ignore_check_and_writes_a_replay(tmp_path):
    scenario = load("gensou/standard")
    scenario.layout.rules[generate_actions.slot] = [generate_pseudo_legal]
    world = scenario.world()
    with pytest.raises(pytest.fail.Exception, match=r"gensou/standard, seed \d+: .*king.*Its replay is"):
        for seed in range(20):
            play_out(scenario, world, seed, tmp_path)
    (path,) = tmp_path.glob("seed-*.json")
    assert len(rb.read_replay(path).steps) == SchedulerState(world).decisions + 1
