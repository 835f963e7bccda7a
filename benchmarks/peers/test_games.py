"""Whole games and duels beside OpenSpiel's random chess games, which it plays in C++."""

import time
from itertools import product

import pytest

import rogueboard as rb
from benchmarks.conftest import digest_of
from rogueboard.ecs.jit import specialize
from rogueboard.systems.board.components import PIECES

RANDOM = {"players.white": "random", "players.black": "random"}
RATED = {"players.white": "elo-1200", "players.black": "elo-1200"}
# Each scenario's target, and about as many random games as take two seconds
RANDOM_GAMES = {
    "chess": (15, 20_000),
    "bosses/kings-son": (6, 10_000),
    "bosses/queen": (6, 15_000),
    "bosses/jester": (6, 16_000),
    "bosses/king": (6, 8000),
    "gensou/standard": (6, 6000),
}


@pytest.fixture
def size(benchmark):
    """Return a function that gives the number of games to play: just a few, in a run that is not timed."""
    return lambda games: 4 if benchmark.disabled else games


@pytest.fixture
def beside_open_spiel(race, size):
    """Return a function that races a study against OpenSpiel, and returns its last result and both lists of rates.

    Our time is that of the whole call, with its set-up and its summary.
    """
    pyspiel = pytest.importorskip("pyspiel")
    chess = pyspiel.load_game("chess")

    def plies_a_second():
        bots = [pyspiel.make_uniform_random_bot(side, side) for side in range(2)]
        plies, start = 0, time.perf_counter()
        for seed in range(size(400)):
            pyspiel.evaluate_bots(state := chess.new_initial_state(), bots, seed)
            plies += state.move_number()
        return plies / (time.perf_counter() - start)

    def run(study):
        studies = []
        rounds = race(lambda: studies.append(study()), plies_a_second, 5)
        return studies[-1], [studies[-1].steps / seconds for seconds, _ in rounds], [theirs for _, theirs in rounds]

    return run


@pytest.mark.parametrize("scenario", RANDOM_GAMES)
def test_random_games(beside_open_spiel, compare, size, scenario):
    target, games = RANDOM_GAMES[scenario]
    batch, *rates = beside_open_spiel(lambda: rb.simulate(scenario, size(games), 1, RANDOM, workers=1))
    compare(f"Random games of {scenario} ÷ OpenSpiel's chess", *rates, "plies", batch.digest[:12], target)


def test_rated_games(beside_open_spiel, compare, size):
    batch, *rates = beside_open_spiel(lambda: rb.simulate("chess", size(1400), 1, RATED, workers=1))
    compare("Chess between elo-1200 players ÷ OpenSpiel's random chess", *rates, "plies", batch.digest[:12], 0.3)


@pytest.mark.parametrize("scenario", ["chess", "gensou/standard", "enemies/level-4", "bloody/duel"])
def test_specialization(race, compare, size, monkeypatch, scenario):
    """Compare specialized code with the generic code that plays a run's first seconds."""
    batches = {True: [], False: []}
    seats = {"enemies/level-4": {"players.white": "greedy"}, "bloody/duel": {}}.get(scenario, RANDOM)

    def play(specialized):
        with monkeypatch.context() as patch:
            if not specialized:
                patch.setenv(specialize.TIER_UP_VARIABLE, "inf")
            batches[specialized].append(rb.simulate(scenario, size(1000), 1, seats, workers=1))

    race(lambda: play(True), lambda: play(False), 9)
    (digest,) = {batch.digest for runs in batches.values() for batch in runs}
    rates = ([batch.steps / batch.seconds for batch in runs] for runs in batches.values())
    compare(f"Specialized ÷ generic code, {scenario}", *rates, "steps", digest[:12], at_least=1)


def test_duel_frames(beside_open_spiel, compare, size):
    """Every pairing of pieces, with both bots thinking. A matrix has no digest, so its duels are fought again."""
    matrix, *rates = beside_open_spiel(lambda: rb.matrix("bloody/duel", size(300), 1, workers=1))
    batches = [
        rb.simulate("bloody/duel", size(300), 1, {"duel.white": white, "duel.black": black}, workers=1)
        for white, black in product(PIECES, repeat=2)
    ]
    assert sum(batch.steps for batch in batches) == matrix.steps
    digest = digest_of([batch.digest for batch in batches])
    compare("Duel frames ÷ OpenSpiel's chess", *rates, "frames or plies", digest, at_least=30)
