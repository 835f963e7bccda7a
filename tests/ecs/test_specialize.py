"""Tailored code is the same rulebook: it gives the same games, and makes the same checks."""

import threading
import time

import pytest

import rogueboard as rb
from rogueboard.ecs.columns import I64, Scratch
from rogueboard.ecs.jit import cache, specialize
from rogueboard.ecs.jit.backend import JIT
from rogueboard.ecs.kernels import hot_kernel
from rogueboard.ecs.world import Layout, World
from rogueboard.scenarios.chess.analysis import Analysis
from rogueboard.systems.ai.components import StopFlag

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


def abacus(rows):
    return World(Layout({Abacus: rows, StopFlag: 1}, {}, [], backend=JIT))


@pytest.fixture
def patience(monkeypatch):
    return lambda seconds: monkeypatch.setenv(specialize.TIER_UP_VARIABLE, str(seconds))


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("enemies/level-10", {}),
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


def test_a_kernel_that_has_run_for_long_is_tailored_while_it_works_and_from_the_cache_afterwards(
    patience, monkeypatch, tmp_path
):
    slide(abacus(1), 0)
    monkeypatch.setenv("ROGUEBOARD_CACHE", str(tmp_path))
    patience(1000)
    world = abacus(4)
    calls = slide(world, 0)
    assert not world.tiered_kernels[slide].is_ready and not list(cache.folder().glob("*.bin"))
    patience(1e-9)
    deadline = time.monotonic() + 120
    while not world.tiered_kernels[slide].is_ready and time.monotonic() < deadline:
        calls += 1
        assert slide(world, 0) == calls
        time.sleep(0.02)
    assert slide(world, 0) == calls + 1
    assert specialize.TieredKernel(slide, abacus(4)).is_ready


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
        assert slide(abacus(1), 0) == 1


def test_bench_waits_for_tailored_code_unless_it_is_switched_off(patience, command):
    for seconds, code in ("inf", "general"), (5, "tailored"):
        patience(seconds)
        assert f"{code} code" in command("bench", "enemies/level-1", "--seconds", 0.05).stdout
