"""Runs each pair of contenders in turns, and prints their ratio beside its target. Nothing here fails on a timing."""

import hashlib
import os
import shutil
import time
from statistics import median, quantiles

import pytest

from rogueboard.ecs.jit import background, specialize

_LINES = []


def timed(work):
    """Return a function that runs `work` and returns the seconds that it took."""

    def run():
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return run


def digest_of(results):
    """Return a short hash of the results, to print beside a timing."""
    return hashlib.sha256(repr(results).encode()).hexdigest()[:12]


@pytest.fixture(autouse=True)
def default_settings(benchmark, monkeypatch):
    """Give timed runs the code that a user gets by default, and let no compiler run on into the next one."""
    monkeypatch.delenv(specialize.TIER_UP_VARIABLE, raising=False)
    if benchmark.disabled:
        monkeypatch.setenv(specialize.TIER_UP_VARIABLE, "inf")
    yield
    background.wait_until_idle()


def warm_up(work):
    """Run `work` once, and leave in the cache what a user's earlier runs of it would have had compiled."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(specialize.TIER_UP_VARIABLE, os.environ.get(specialize.TIER_UP_VARIABLE, "0"))
        work()
    background.wait_until_idle()


@pytest.fixture
def race(benchmark):
    """Return a function that runs `ours` and `peer`, and returns their seconds in each round. The peer times itself.

    They take turns, so that a slow spell of the machine falls on both.
    """

    def run(ours, peer, rounds):
        def run_peer():
            theirs.append(peer())
            background.wait_until_idle()  # The peer may be Rogueboard too.

        theirs = []
        warm_up(ours)
        benchmark.pedantic(ours, setup=run_peer, rounds=rounds)
        if benchmark.disabled:
            return [(1.0, theirs[0])]
        benchmark.extra_info["peer_seconds"] = theirs
        return list(zip(benchmark.stats.stats.data, theirs, strict=True))

    return run


@pytest.fixture
def report(benchmark):
    """Return a function that adds the median of some ratios to the summary, beside its target."""

    def add(what, ratios, detail, at_least=None, at_most=None):
        if benchmark.disabled:
            return
        ratio = benchmark.extra_info["ratio"] = median(ratios)
        spread = "quartiles {:.2f} to {:.2f}; ".format(*quantiles(ratios)[::2]) if len(ratios) > 1 else ""
        verdict = "no target"
        if at_least or at_most:
            met = ratio >= at_least if at_least else ratio <= at_most
            target = f"at least {at_least}×" if at_least else f"at most {at_most}×"
            verdict = f"{target}: {'met' if met else 'MISSED'}"
        _LINES.extend([f"{what}: {ratio:.2f}× ({spread}{verdict})", f"    {detail}"])

    return add


@pytest.fixture
def compare(report):
    """Return a function that reports the ratio of two lists of rates, which have an entry for each round.

    Our list may begin with the round that warmed it up.
    """

    def add(what, ours, theirs, unit, digest, at_least):
        ours = ours[-len(theirs) :]
        detail = f"{median(ours):,.0f} against {median(theirs):,.0f} {unit} a second; digest {digest}"
        report(what, [own / peer for own, peer in zip(ours, theirs, strict=True)], detail, at_least)

    return add


def pytest_terminal_summary(terminalreporter):
    """Print the reported lines after the run."""
    if _LINES:
        terminalreporter.section("ratios, as medians of paired rounds")
        terminalreporter.line("\n".join(_LINES))


@pytest.fixture
def peer():
    """Return a function that finds an installed chess engine. Outside CI, a missing one skips the test."""

    def find(name):
        path = shutil.which(name, path=f"{os.environ['PATH']}{os.pathsep}/usr/games")
        if not path and not os.environ.get("CI"):
            pytest.skip(f"{name} is not installed")
        return path

    return find


@pytest.fixture
def note(benchmark):
    """Return a function that adds a line of text to the summary."""

    def add(line):
        if not benchmark.disabled:
            _LINES.append(line)

    return add
