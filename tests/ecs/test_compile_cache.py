"""The cache, seen from a second process: the faults of a cache never show in the process that filled it."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import rogueboard as rb
from rogueboard.ecs import scheduler
from rogueboard.ecs.jit import cache

pytestmark = pytest.mark.slow

HELPER = """
from rogueboard.ecs.kernels import inline
BASE = 1
@inline
def weigh(number: int) -> int:
    return number * 2 + BASE
"""
RULES = """
from helper import weigh
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.world import World
@kernel
def countdown(w: World, depth: int, flag: bool) -> int:
    return weigh(flag) if depth == 0 else countdown(w, depth - 1, True) + countdown(w, depth - 1, False)
"""
SCRIPT = """
import rules
from rogueboard.ecs.jit.backend import JIT
from rogueboard.ecs.jit.linker import link
from rogueboard.ecs.world import Layout, World
compiled = []
link([rules.countdown], lambda done, total: compiled.append(total))
print(rules.countdown(World(Layout({}, {}, [], backend=JIT)), 3, False), bool(compiled))
"""


@pytest.fixture
def launch(tmp_path):
    (tmp_path / "helper.py").write_text(HELPER)
    (tmp_path / "rules.py").write_text(RULES)

    def run(folder=tmp_path / "cache"):
        environment = os.environ | {"ROGUEBOARD_CACHE": str(folder), "NUMBA_DISABLE_JIT": "0"}
        return subprocess.check_output([sys.executable, "-B", "-c", SCRIPT], cwd=tmp_path, env=environment).split()

    return run


def test_a_recursive_kernel_is_compiled_once_and_again_only_when_its_code_or_file_changes(launch, tmp_path):
    assert launch() == [b"16", b"True"]
    assert launch() == [b"16", b"False"]

    (tmp_path / "helper.py").write_text("# A comment changes nothing.\n" + HELPER)
    assert launch() == [b"16", b"False"]

    for cached in (tmp_path / "cache").iterdir():
        cached.write_bytes(cached.read_bytes()[:-50])
    assert launch() == [b"16", b"True"]

    (tmp_path / "helper.py").write_text(HELPER.replace("BASE = 1", "BASE = 2"))
    assert launch() == [b"24", b"True"]


def test_two_cold_starts_at_once_both_run_and_leave_a_cache_that_needs_no_writing(launch, tmp_path):
    with ThreadPoolExecutor(2) as pool:
        assert [answer[0] for answer in pool.map(lambda _: launch(), "ab")] == [b"16"] * 2
    (cached,) = (tmp_path / "cache").glob("*.bin")
    cached.chmod(0o444)
    cached.parent.chmod(0o555)
    assert launch() == [b"16", b"False"]


def test_a_cache_that_cannot_be_written_only_costs_time(launch, tmp_path):
    assert launch(tmp_path / "rules.py" / "cache") == [b"16", b"True"]


def test_another_version_of_numba_has_another_key(monkeypatch):
    before = cache.key_of(scheduler.advance)
    monkeypatch.setattr(cache, "_toolchain", cache._toolchain.__wrapped__)
    assert cache.key_of(scheduler.advance) == before
    monkeypatch.setattr(cache.metadata, "version", {"numba": "0.0.1"}.get)
    assert cache.key_of(scheduler.advance) != before


def test_a_full_cache_loses_the_entries_unused_for_longest_and_nobody_elses_files(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 3500)
    used, oldest, old, recent, new = (tmp_path / f"rule-{digit * 24}.bin" for digit in "12345")
    strangers = [tmp_path / "notes.txt", tmp_path / "firmware.bin"]
    for day, path in enumerate([*strangers, used, oldest, old, recent]):
        path.write_bytes(bytes(1000))
        os.utime(path, (day * 86400, day * 86400))
    cache.read(used)
    cache.write(new, bytes(1000))
    assert set(tmp_path.iterdir()) == {*strangers, used, recent, new}


def test_a_second_process_plays_the_same_games_from_the_warm_cache_without_compiling(program):
    here = rb.simulate("enemies/level-10", games=50, seed=5)
    there = program("simulate", "enemies/level-10", "--games", 50, "--seed", 5, "--json")
    assert json.loads(there.stdout)["digest"] == here.digest
    assert "only once" not in there.stderr


def test_numba_disable_jit_plays_the_same_games_with_no_cache(program, tmp_path):
    environment = {"NUMBA_DISABLE_JIT": "1", "ROGUEBOARD_CACHE": str(tmp_path / "unused")}
    there = program("simulate", "enemies/level-4", "--games", 3, "--seed", 5, "--json", **environment)
    assert json.loads(there.stdout)["digest"] == rb.simulate("enemies/level-4", games=3, seed=5).digest
    assert not (tmp_path / "unused").exists()
