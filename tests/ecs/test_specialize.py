"""Tailored code is the same rulebook: it gives the same games, and makes the same checks."""

import pickle
import subprocess
import sys
import threading
import time
from dataclasses import replace
from types import SimpleNamespace

import pytest

import rogueboard as rb
from rogueboard.ecs import atomic_file
from rogueboard.ecs.columns import I64, Scratch, Static
from rogueboard.ecs.jit import background, cache, codegen, specialize
from rogueboard.ecs.jit.backend import JIT
from rogueboard.ecs.kernels import hook, hot_kernel, inline, kernel
from rogueboard.ecs.primitives import inner_world, rows
from rogueboard.ecs.world import Family, Layout, World
from rogueboard.lab.execution import forecast
from rogueboard.scenarios import modes
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.chess.analysis import Analysis
from rogueboard.systems.ai.components import StopFlag
from rogueboard.systems.ai.selfplay import play_games

pytestmark = pytest.mark.slow


class Abacus(Scratch, slot=238):
    beads: I64


@hot_kernel
def slide(w: World, row: int) -> int:
    Abacus(w, row).beads += 1
    return Abacus(w, row).beads


@hot_kernel
def slide_until_halted(w: World) -> None:
    while not StopFlag(w).now:
        Abacus(w).beads += 1


class Frame(Static, slot=540):
    constant_fields_ = ("rods",)
    rods: I64


@hook(541)
def on_tally(w: World) -> None:
    """Write a digit."""


@on_tally.rule(1)
def write_one(w: World) -> None:
    Abacus(w).beads = 10 * Abacus(w).beads + 1


@on_tally.rule(2)
def write_two(w: World) -> None:
    Abacus(w).beads = 10 * Abacus(w).beads + 2


@kernel
def tally(w: World) -> int:
    Abacus(w).beads = Frame(w).rods * 10 + rows(w, Abacus)
    on_tally(w)
    return Abacus(w).beads


@inline
def join_tallies(w: World, other: World) -> int:
    return tally(w) * 10_000 + tally(other)


@hot_kernel
def tally_worlds(w: World, which: int) -> int:
    if which == 0:
        return tally(w)
    if which == 1:
        return tally(inner_world(w))
    return tally(inner_world(inner_world(w))) if which == 2 else join_tallies(w, inner_world(w))


def abacus(rows, rules=(), inner=None, rods=1, is_built_in=True):
    layout = Layout({Abacus: rows, StopFlag: 1}, {Frame: [(rods,)]}, rules, backend=JIT)
    layout.make_inner, layout.is_built_in = inner and (lambda: inner), is_built_in
    if not is_built_in:
        layout.family = Family(optional_rules=[write_one, write_two])
    return World(layout)


def programs(name, settings=None, bot=None, keeps_history=False):
    job = replace(BatchJob.fill(modes.load(name, settings), bot), keeps_history=keeps_history)
    return specialize.TieredKernel(play_games, job.world())


@pytest.fixture
def patience(monkeypatch):
    return lambda seconds: monkeypatch.setenv(specialize.TIER_UP_VARIABLE, str(seconds))


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("enemies/level-10", {"players.white": "greedy", "spawn.1.count": 2}),
        ("bosses/king", {"players.white": "random", "boss.level": "low", "spells.enabled": True}),
        ("souls/fractured", {}),
    ],
)
def test_a_tailored_batch_has_the_same_games_and_counts(patience, monkeypatch, name, settings):
    def play(seconds):
        patience(seconds)
        batch = rb.simulate(name, 12, 3, settings)
        return batch.digest, batch.events

    monkeypatch.setattr(specialize, "TIERED_KERNELS", {})
    assert play("inf") == play(0)
    assert [fitting.is_ready for fitting in specialize.TIERED_KERNELS.values()] == [True]


def test_each_shape_gets_its_own_code_which_still_checks_rows(patience):
    patience(0)
    small, large = abacus(2), abacus(3)
    assert [slide(small, 1), slide(large, 2), slide(small, 1)] == [1, 1, 2]
    assert small.tiered_kernels[slide].is_ready and small.tiered_kernels[slide] is not large.tiered_kernels[slide]
    with pytest.raises(IndexError, match="Abacus: no such row"):
        slide(small, 2)


def test_each_inner_world_has_its_own_shape_in_a_program(patience):
    patience(0)
    world = abacus(1, [write_one], abacus(2, [write_one, write_two], abacus(3, rods=7), rods=5))
    assert [tally_worlds(world, which) for which in range(4)] == [111, 5212, 73, 111_5212]
    assert world.tiered_kernels[tally_worlds].exact.code


def test_a_family_shares_one_program_that_runs_only_the_installed_rules(patience):
    patience(0)
    worlds = [
        abacus(n + 1, rules, is_built_in=False) for n, rules in enumerate([[], [write_two], [write_two, write_one]])
    ]
    assert [tally_worlds(world, 0) for world in worlds] == [11, 122, 1312]
    (program,) = {world.tiered_kernels[tally_worlds].shared for world in worlds}
    assert program.code
    with pytest.raises(IndexError, match="there is no inner world"):
        tally_worlds(worlds[0], 1)


def test_levels_and_their_ordinary_edits_share_one_program():
    edits = [
        {"spawn.1.count": 9},
        {"board.width": 12, "board.height": 10},
        {"board.layout": ". . . .\n. # . .\n. . . .\n. . . .\nR . . ."},
        {"enemy.grunt.attack": "ranged"},
    ]
    found = [programs(name) for name in ("enemies/level-1", "enemies/level-10", "enemies/thin-ice", "goals/survive")]
    found += [programs("enemies/level-1", edit) for edit in edits]
    assert len({each.shared for each in found}) == 1 < len({each.exact for each in found})


def test_neither_a_rating_nor_a_report_needs_another_program():
    assert programs("chess", bot="elo-800").exact is programs("chess", bot="elo-1900", keeps_history=True).exact


def test_the_first_call_has_a_program_compiled_in_the_background_for_itself_and_later_runs(
    patience, monkeypatch, tmp_path
):
    slide(abacus(1), 0)
    monkeypatch.setenv("ROGUEBOARD_CACHE", str(tmp_path))
    monkeypatch.setattr(background, "_NICENESS", 0)  # Or the other tests would starve it
    patience(1000)
    assert slide(abacus(4), 0) == 1 and not list(cache.folder().iterdir())
    patience("")
    world = abacus(5)
    assert slide(world, 0) == 1 and not world.tiered_kernels[slide].is_ready
    background.wait_until_idle()
    time.sleep(specialize._POLL_SECONDS)
    assert slide(world, 0) == 2 and world.tiered_kernels[slide].is_ready
    monkeypatch.setattr(specialize, "PROGRAMS", {})
    assert specialize.TieredKernel(slide, abacus(5)).exact.load_if_cached()


def test_many_shapes_start_one_worker_and_leave_it_a_bounded_queue(patience, monkeypatch, tmp_path):
    slide(abacus(1), 0)
    started, worker = [], SimpleNamespace(poll=lambda: None, wait=lambda: 0)
    monkeypatch.setenv("ROGUEBOARD_CACHE", str(tmp_path))
    monkeypatch.setattr(background, "_worker", None)
    monkeypatch.setattr(subprocess, "Popen", lambda command, **options: started.append(command) or worker)
    patience("")
    for size in range(10, 50):
        slide(abacus(size), 0)
    assert len(started) == 1
    assert "os.nice(10)" in started[0][-1] or sys.platform == "win32"
    assert len(list(tmp_path.glob("*/*.request"))) == background.MAX_REQUESTS


def test_a_worker_that_failed_is_not_started_over_and_over(patience, monkeypatch, tmp_path):
    slide(abacus(1), 0)
    started, worker = [], SimpleNamespace(poll=lambda: 1, wait=lambda: 1, returncode=1)
    monkeypatch.setenv("ROGUEBOARD_CACHE", str(tmp_path))
    monkeypatch.setattr(background, "_worker", None)
    monkeypatch.setattr(specialize, "_POLL_SECONDS", 0)
    monkeypatch.setattr(subprocess, "Popen", lambda command, **options: started.append(command) or worker)
    patience("")
    world = abacus(9)
    assert [slide(world, 0) for _ in range(3)] == [1, 2, 3] and len(started) == 1
    with pytest.raises(OSError, match="ended with status 1"):
        background.wait_until_idle()


def test_a_request_from_other_sources_or_a_damaged_one_is_dropped(monkeypatch, tmp_path):
    job = specialize.TieredKernel(slide, abacus(6)).exact.job._replace(key="0" * 24)
    with pytest.raises(ValueError, match="its source has changed"):
        codegen.compile_job(job)
    monkeypatch.setenv("ROGUEBOARD_CACHE", str(tmp_path))
    (tmp_path / "requests").mkdir()
    (tmp_path / "requests" / "cut-short.request").write_bytes(b"half")
    atomic_file.write_checksummed(tmp_path / "requests" / "unfinished.request", pickle.dumps(job)[:2])
    background.work()
    assert not list(tmp_path.glob("*/*.request"))


def test_a_cache_that_cannot_be_written_keeps_the_generic_code(patience, monkeypatch):
    slide(abacus(1), 0)
    monkeypatch.setenv("ROGUEBOARD_CACHE", f"{__file__}/cache")
    patience("")
    assert slide(abacus(7), 0) == 1


def test_the_forecast_does_not_take_a_wait_for_the_compiler_as_play(monkeypatch):
    def compile_slowly(job):
        before = forecast._clock()
        time.sleep(0.1)
        raise InterruptedError(forecast._clock() - before)

    monkeypatch.setattr(specialize, "compile_in_subprocess", compile_slowly)
    with pytest.raises(InterruptedError) as ended:
        specialize.TieredKernel(slide, abacus(8)).specialize()
    assert ended.value.args[0] < 0.1 <= specialize.seconds_waited()


def test_a_loop_with_no_call_in_it_still_hears_another_thread(patience):
    patience(0)
    world = abacus(1)
    StopFlag(world).now = True
    slide_until_halted(world)  # Compiles it.
    StopFlag(world).now = False
    worker = threading.Thread(target=slide_until_halted, args=[world], daemon=True)
    worker.start()
    time.sleep(0.2)
    StopFlag(world).now = True
    worker.join(10)
    assert not worker.is_alive()


def test_every_position_of_a_game_of_chess_has_one_shape():
    assert Analysis(None).world.shape == Analysis("8/5k2/8/8/8/8/1R3K2/8 b - - 7 60").world.shape


def test_a_patience_that_is_no_number_is_named(patience):
    patience("soon")
    with pytest.warns(UserWarning, match="ROGUEBOARD_TAILOR is a number of seconds"):
        assert specialize.tier_up_seconds() is None


def test_a_benchmark_of_an_edited_level_gets_an_exact_program_as_a_built_in_one_does(patience):
    patience("")
    world = abacus(1, is_built_in=False)
    assert specialize.specialize_now(slide, world) and slide(world, 0) == 1
    assert world.tiered_kernels[slide].exact.code


def test_bench_waits_for_tailored_code_unless_it_is_switched_off(patience, command):
    for seconds, code in ("inf", "general"), (5, "tailored"):
        patience(seconds)
        assert f"{code} code" in command("bench", "enemies/level-1", "--bot", "random", "--seconds", 0.05).stdout
