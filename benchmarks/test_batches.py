"""How a batch's speed grows with threads and on a cluster, and its memory with games."""

import json
import os
import subprocess
import sys
import zlib
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import pytest

import rogueboard as rb
from benchmarks.conftest import timed
from tests.lab.loopback import loopback_cluster

GAMES = 10_000
NUMBERS = str(list(range(400_000))).encode()


def compress_twice(threads):
    """Run two zlib jobs on that many threads, as a reference for perfect scaling."""
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(zlib.compress, [NUMBERS] * 2))


def test_two_workers(race, report):
    """zlib shares nothing between threads, so its ratio shows what the machine's second core is worth just then."""
    digests, ceilings = set(), []

    def batch(workers):
        digests.add(rb.simulate("enemies/level-4", GAMES, seed=1, bot="greedy", workers=workers).digest)

    def one_worker():
        ceilings.append(timed(lambda: compress_twice(1))() / timed(lambda: compress_twice(2))())
        return timed(lambda: batch(1))()

    times = race(lambda: batch(2), one_worker, rounds=31)
    (digest,) = digests
    report(
        "Games a second, two workers ÷ one",
        [one / two for two, one in times],
        f"{GAMES / median(two for two, _ in times):,.0f} against {GAMES / median(one for _, one in times):,.0f}; "
        f"fastest rounds {min(one for _, one in times) / min(two for two, _ in times):.2f}×; "
        f"zlib on two threads got {median(ceilings):.2f}×; digest {digest[:12]}",
        at_least=1.8,
    )


def test_two_dask_workers(benchmark, race, report):
    digests = set()

    def batch(games, **where):
        return rb.simulate("enemies/level-4", games, seed=1, bot="greedy", keep=False, **where)

    games = 100 if benchmark.disabled else round(60 * 5 * GAMES / batch(5 * GAMES, workers=2).seconds)
    with loopback_cluster(2) as cluster:
        on_threads = timed(lambda: digests.add(batch(games, workers=2).digest))
        times = race(lambda: digests.add(batch(games, cluster=cluster.scheduler_address).digest), on_threads, rounds=2)
    (digest,) = digests
    report(
        "Games a second, two Dask workers ÷ two threads",
        [threads / dask for dask, threads in times],
        f"{games:,} games in {median(dask for dask, _ in times):.1f} s against "
        f"{median(threads for _, threads in times):.1f} s; digest {digest[:12]}",
        at_least=0.85,
    )


def peak_megabytes(games, folder):
    """Return the peak memory of a separate process that plays a batch and writes its rows."""
    command = [sys.executable, "-m", "rogueboard", "simulate", "enemies/level-4", "--seed", "1", "--json"]
    command += ["--bot", "greedy", "--games", str(games), "--out", str(folder)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert json.load(process.stdout)["games"] == games
        _, _, usage = os.wait4(process.pid, 0)
    return usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


@pytest.mark.skipif(not hasattr(os, "wait4"), reason="this system does not report a process's peak memory")
def test_memory(benchmark, report, tmp_path):
    peak_megabytes(2, tmp_path)  # Or the compiler's memory would count.
    games = 100 if benchmark.disabled else 100_000
    small = peak_megabytes(games, tmp_path)
    large = benchmark.pedantic(peak_megabytes, (10 * games, tmp_path))
    detail = f"{large:,.0f} MB for {10 * games:,} games against {small:,.0f} MB for {games:,}"
    report("Peak memory, ten times the games", [large / small], detail, at_most=1.2)
