"""One level-4 enemy phase (strike, defeat, detection, highlight, pursuit): compiled, and in plain esper.

Both sides play the same few thousand different positions from real games, once each a round, so neither a branch
predictor nor esper's query cache can learn one. The compiled side's time includes loading each position.
"""

import time
from contextlib import closing

import pytest

import rogueboard as rb
from benchmarks.conftest import digest_of
from rogueboard.ecs import scheduler
from rogueboard.ecs.esper_adapter import EsperAdapter
from rogueboard.ecs.kernels import hot_kernel
from rogueboard.ecs.scheduler import SchedulerState, run_next_system
from rogueboard.ecs.snapshots import restore_snapshot, save_snapshot
from rogueboard.ecs.world import World
from rogueboard.scenarios.board.extract import read_units
from tests.plain.model import Model

GAMES = 200


@hot_kernel
def run_phases(w: World, positions: int, end: int, keep_results: bool) -> None:
    """Run the enemy phase from each saved snapshot up to system `end`, and store the results if asked to."""
    for position in range(positions):
        restore_snapshot(w, position)
        while SchedulerState(w).system != end and not SchedulerState(w).over:
            run_next_system(w)
        if keep_results:
            save_snapshot(w, position)


@pytest.fixture(scope="module")
def games():
    """Return the opening and the moves of games between `greedy` and the enemies."""
    played = []
    for index in range(GAMES):
        game = rb.load("enemies/level-4", seed=1, game=index)
        opening = game.copy()
        while not game.outcome:
            game.play(game.suggest("greedy"))
        played.append((opening, [decision.action for decision in game.history[:-1]]))
    return played


class Compiled:
    """Runs the compiled enemy phase on a snapshot of every position of the games."""

    def __init__(self, games):
        self.scenario = games[0][0].scenario
        systems = [rule.name for rule in self.scenario.layout.rules[scheduler.SCHEDULE]]
        self.count, self.end = sum(len(moves) for _, moves in games), systems.index("pursuit") + 1
        self.world = world = World(self.scenario.layout, snapshots=self.count)
        positions, self.states = iter(range(self.count)), []
        for opening, moves in games:
            world.state[:] = opening.world.state
            for action in moves:
                scheduler.apply_action(world, action.code)
                for index in range(1, systems.index("strike")):
                    scheduler.step_system(world, index)
                save_snapshot(world, next(positions))
                self.states.append(world.state.copy())
                scheduler.advance(world)

    def run(self):
        run_phases(self.world, self.count, self.end, False)

    def run_through_esper(self):
        """Step each phase as a played game does, with `esper.process`. That goes on to the next decision."""
        adapter = EsperAdapter(self.world)
        for state in self.states:
            self.world.state[:] = state
            adapter.advance()

    def results(self):
        run_phases(self.world, self.count, self.end, True)
        for position in range(self.count):
            restore_snapshot(self.world, position)
            enemies = read_units(self.world, self.scenario.builder, self.world.entities(rb.Enemy).tolist())
            yield [(unit.kind, unit.tile, unit.hp) for unit in enemies]


class Plain:
    """Runs the plain esper model. It cannot be rewound, so it plays whole games and times only the enemy phases."""

    def __init__(self, games):
        self.games, self.results = games, []

    def run(self):
        seconds, self.results = 0.0, []
        for opening, moves in self.games:
            pieces = [(unit.kind, unit.tile) for unit in opening.units() if not unit.hp]
            enemies = [(unit.kind, unit.tile) for unit in opening.units() if unit.hp]
            with closing(Model(opening.settings, pieces, enemies, "KQ")) as model:
                for action in moves:
                    model.move(str(action))
                    start = time.perf_counter()
                    model.enemy_phase()
                    seconds += time.perf_counter() - start
                    self.results.append(model.enemies())
        return seconds


def test_level_4_enemy_phase(race, compare, games):
    compiled, plain = Compiled(games), Plain(games)
    times = race(compiled.run, plain.run, rounds=40)
    assert list(compiled.results()) == plain.results
    ours, theirs = ([compiled.count / each for each in seconds] for seconds in zip(*times, strict=True))
    compare("Level-4 enemy phase ÷ plain esper", ours, theirs, "phases", digest_of(plain.results), at_least=150)


def test_level_4_enemy_phase_through_esper(race, compare, games):
    compiled, plain = Compiled(games), Plain(games)
    times = race(compiled.run_through_esper, plain.run, rounds=10)
    enemies = read_units(compiled.world, compiled.scenario.builder, compiled.world.entities(rb.Enemy).tolist())
    assert [(unit.kind, unit.tile, unit.hp) for unit in enemies] == plain.results[-1]
    ours, theirs = ([compiled.count / each for each in seconds] for seconds in zip(*times, strict=True))
    what = "Level-4 enemy phase, stepped by esper as in a played game ÷ plain esper"
    compare(what, ours, theirs, "phases", digest_of(plain.results), at_least=None)
