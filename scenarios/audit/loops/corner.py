"""Searches for a string that a cornered fighter cannot escape once it is hit, and tries to prove it."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.saves import DuelReplay
from rogueboard.scenarios.audit.loops.mutation import useful_buttons
from rogueboard.scenarios.audit.loops.search import LoopSearch
from rogueboard.scenarios.audit.loops.task import Result, Task, set_loop
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.systems.board.components import BLACK, WHITE
from rogueboard.systems.duel.bots import loop_trials as trials
from rogueboard.systems.duel.bots.loops import Loop
from rogueboard.systems.duel.bots.spam import SpamMeter
from rogueboard.systems.duel.buttons import BLOCK, DOWN, LEFT, RIGHT, UP
from rogueboard.systems.duel.components import Body, DuelRules, DuelState, FighterHistory, HabitCounts, Vitals
from rogueboard.systems.duel.rhythm import Beat, PressGap

MAX_FRAMES = 60_000  # That the search for an escape may play

_EVERY_INPUT = sorted(map(sum, product(range(2 * BLOCK), (LEFT, 0, RIGHT), (0, UP, DOWN))), key=int.bit_count)
_SEEN_BY_BOTS_ONLY = FighterHistory, HabitCounts, Beat, PressGap, SpamMeter


def cornered_duel(task: Task, loop: Loop, setup: int) -> Duel:
    """Return a duel with Black against the right-hand wall, and White's loop next to it."""
    overrides = task.matchup.overrides(loop, setup) | {"players.black": HUMAN}
    duel = Duel(task.scenario(overrides), task.seed).copy()
    attacker, victim = Body(duel.world, WHITE), Body(duel.world, BLACK)
    victim.x = DuelRules(duel.world).width - victim.width // 2
    attacker.x = victim.x - (attacker.width + victim.width) // 2
    DuelState(duel.world).limit = 0
    duel.restart_record()
    return duel


def search_corner(task: Task) -> Result:
    """Return the string that holds a cornered fighter longest. It counts as a win if no escape from it is found."""
    duels = [cornered_duel(task, Loop(1, ()), setup) for setup in range(len(task.matchup.setups))]

    def trial(loop: Loop, setup: int, games: int) -> list[tuple[int, bool]]:
        task.check_stop()
        world = duels[setup].world
        world.state[:] = duels[setup].opening
        set_loop(world, loop)
        score = trials.score_corner(world)
        return [(score, score == trials.WIN)] * games  # No chance is involved.

    buttons = useful_buttons(duels[0].scenario.settings.fighter[task.matchup.fighter], has_flasks=False)
    search = LoopSearch(trial, len(duels), buttons, task.rng())
    best = search.run(task.effort)
    escapes = can_escape(cornered_duel(task, best.loop, best.setup)) if best.wins else True
    return Result(best.loop, best.setup, search.tried, games=1, wins=int(not escapes), limit=0, proved=escapes is False)


def can_escape(duel: Duel) -> bool | None:
    """Return whether any buttons get Black out after the first hit, or None if there are too many ways to try.

    It is a depth-first search of every combination of buttons in every frame in which Black is not in hitstun.
    """
    world, frames = duel.world, 0
    if not trials.land_first_hit(world):
        return True
    matters = np.ones(len(world.state), bool)
    for column, start, _, end in world.layout.places():
        matters[start:end] = column not in _SEEN_BY_BOTS_ONLY
    seen: set[bytes] = set()
    open_states: list[NDArray[np.int64]] = [world.state.copy()]
    while open_states and frames < MAX_FRAMES:
        world.state[:] = state = open_states.pop()
        following = []
        for buttons in [0] if trials.is_in_hitstun(world, BLACK) else _EVERY_INPUT:
            world.state[:], frames = state, frames + 1
            status = trials.step_corner(world, buttons)
            if status == trials.ESCAPED:
                return True
            if status == trials.ONGOING and (key := world.state[matters].tobytes()) not in seen:
                seen.add(key)
                following.append(world.state.copy())
        open_states += reversed(following)
    return None if open_states else False


def replay_corner(task: Task, result: Result) -> DuelReplay:
    """Return a replay in which Black holds block from the first hit on."""
    duel = cornered_duel(task, result.loop, result.setup)
    while not duel.outcome and len(duel.pressed) < trials.TRAPPED_FRAMES:
        victim = Vitals(duel.world, BLACK)
        duel.tick(black=["block"] if victim.hp < victim.most else [])
    return duel.replay()
