"""Runs each pair of contenders in turns, and prints their ratio beside its target. Nothing here fails on a timing."""

import os
import shutil
import time
from statistics import median, quantiles

import pytest

_LINES = []


def timed(work):
    def run():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return run


def random_plies():
    """The plies a second of OpenSpiel's random chess games, which it plays in C++."""
    pyspiel = pytest.importorskip("pyspiel")
    chess, bots = pyspiel.load_game("chess"), [pyspiel.make_uniform_random_bot(side, side) for side in range(2)]
    plies, start = 0, time.perf_counter()
    for seed in range(200):
        pyspiel.evaluate_bots(state := chess.new_initial_state(), bots, seed)
        plies += state.move_number()
    return plies / (time.perf_counter() - start)


@pytest.fixture
def race(benchmark):
    """Answer with the seconds of `ours` and `peer` in each round. The peer times itself.

    They take turns, so that a slow spell of the machine falls on both.
    """

    def run(ours, peer, rounds):
        theirs = []
        ours()  # Compiles, if it must.
        benchmark.pedantic(ours, setup=lambda: theirs.append(peer()), rounds=rounds)
        if benchmark.disabled:
            return [(1.0, theirs[0])]
        benchmark.extra_info["peer_seconds"] = theirs
        return list(zip(benchmark.stats.stats.data, theirs, strict=True))

    return run


@pytest.fixture
def report(benchmark):
    def add(what, ratios, detail, at_least=None, at_most=None):
        if benchmark.disabled:
            return
        ratio = benchmark.extra_info["ratio"] = median(ratios)
        spread = "quartiles {:.2f} to {:.2f}; ".format(*quantiles(ratios)[::2]) if len(ratios) > 1 else ""
        target = f"at least {at_least}×" if at_least else f"at most {at_most}×"
        met = ratio >= at_least if at_least else ratio <= at_most
        _LINES.extend([f"{what}: {ratio:.2f}× ({spread}{target}: {'met' if met else 'MISSED'})", f"    {detail}"])

    return add


def pytest_terminal_summary(terminalreporter):
    if _LINES:
        terminalreporter.section("ratios, as medians of paired rounds")
        terminalreporter.line("\n".join(_LINES))


@pytest.fixture
def peer():
    """The path of one of Debian's chess engines."""

    def find(name):
        path = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
        if not path and not os.environ.get("CI"):
            pytest.skip(f"{name} is not installed")
        return path

    return find


@pytest.fixture
def note(benchmark):
    """Adds a line that is no ratio."""
    return lambda line: benchmark.disabled or _LINES.append(line)
