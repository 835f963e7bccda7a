"""Columns, hooks and the driver behave alike compiled and interpreted."""

import copy
import pickle

import numpy as np
import pytest

from rogueboard.ecs import scheduler, serialize
from rogueboard.ecs.columns import I8, I16, I64, Component, Flag, State, Static
from rogueboard.ecs.jit.backend import JIT
from rogueboard.ecs.jit.compile_pool import CompileError
from rogueboard.ecs.kernels import hook, kernel
from rogueboard.ecs.primitives import clear_lsb, each, has, hash_mix, logical_shift, lsb, mark, popcount, slide
from rogueboard.ecs.scheduler import Phase, defer, request_decision, system
from rogueboard.ecs.snapshots import INITIAL_SNAPSHOT, restore_snapshot, save_snapshot
from rogueboard.ecs.world import Layout, World, shared_table

ENTITIES = 130  # Three words of presence bits


class Charge(Component, slot=240):
    size: I8
    armed: Flag


class Absent(Component, slot=241):
    size: I16


class Fuse(Static, slot=242):
    length: I16


class Trail(State, slot=243):
    digits: I64


@hook(244)
def first_answer(w: World, number: int) -> int:
    return 0


@hook(245, adds=True)
def all_answers(w: World) -> int:
    return 0


@hook(246)
def note(w: World, a: int, b: int, c: int) -> int:
    return 0


NOTE = note.slot


@first_answer.rule(priority=2)
def always(w: World, number: int) -> int:
    return 20


@first_answer.rule(priority=1)
def if_odd(w: World, number: int) -> int:
    return 10 * (number % 2)


@all_answers.rule()
def three(w: World) -> int:
    return 3


@all_answers.rule()
def fuse_length(w: World) -> int:
    return Fuse(w).length


@note.rule()
def write_digit(w: World, a: int, b: int, c: int) -> int:
    Trail(w).digits = Trail(w).digits * 10 + a + c
    return 1


@system(Phase.DECIDE)
def defer_and_ask(w: World) -> None:
    request_decision(w, 0, NOTE, NOTE, 0, 0)
    defer(w, NOTE, 1, 0)
    defer(w, NOTE, 2, 0)


@kernel
def ask_hooks(w: World, number: int) -> int:
    return first_answer(w, number) * 1000 + all_answers(w)


@kernel
def chain_reaction(w: World) -> int:
    """Each charge defuses the next entity's, and counts a hundred times its size."""
    total = 0
    for entity in each(w, Charge):
        total += Charge(w, entity).size * 100 + has(w, Absent, entity)
        Charge(w, entity).armed = True
        mark(w, Charge, (entity + 1) % ENTITIES, False)
    return total


@kernel
def size_at(w: World, row: int, absent: bool) -> int:
    return Absent(w, row).size if absent else Charge(w, row).size


@kernel
def try_and_take_back(w: World) -> int:
    save_snapshot(w, INITIAL_SNAPSHOT)
    total = chain_reaction(w)
    restore_snapshot(w, INITIAL_SNAPSHOT)
    return total


@kernel
def hash_chain(w: World, depth: int, key: int) -> int:
    return key if depth == 0 else hash_chain(w, depth - 1, hash_mix(key, -depth))


@kernel
def pile_up(w: World) -> None:
    for _ in range(100):
        defer(w, NOTE, 0, 0)


@kernel
def cut_fuse(w: World) -> None:
    Fuse(w).length = 0


@pytest.fixture(params=[False, True], ids=["compiled", "interpreted"])
def w(request):
    sizes = scheduler.CORE_COLUMNS | {Charge: ENTITIES, Trail: 1}
    rules = [always, if_odd, three, fuse_length, write_digit, defer_and_ask]
    world = World(Layout(sizes, {Fuse: [(40,)]}, rules, interpreted=request.param, backend=JIT))
    for entity, size in {0: 1, 1: 2, 63: 100, 64: 8, 129: -128}.items():
        mark(world, Charge, entity, True)
        Charge(world, entity).size = size
    return world


def test_a_loop_skips_entities_that_lose_the_component_and_small_fields_widen(w):
    assert chain_reaction(w) == 100 * (1 + 100 - 128)
    assert w.entities(Charge).tolist() == [63, 129]
    assert [Charge(w, entity).armed for entity in (63, 64)] == [True, False]


@pytest.mark.parametrize(("row", "absent"), [(-1, False), (ENTITIES, False), (0, True)])
def test_a_row_outside_its_column_raises(w, row, absent):
    with pytest.raises(IndexError, match="Absent: no such row" if absent else "Charge: no such row"):
        size_at(w, row, absent)


def test_hooks_stop_at_the_first_answer_or_add_up(w):
    assert (ask_hooks(w, 1), ask_hooks(w, 2)) == (10_043, 20_043)


def test_a_snapshot_takes_back_fields_and_presence(w):
    before = w.state.copy()
    assert try_and_take_back(w) == -2700
    assert (w.state == before).all()


def test_mix_is_splitmix64_in_a_recursive_kernel(w):
    assert hash_mix(0, 0) % 2**64 == 0xE220A8397B1DCDAF  # SplitMix64's first output for the seed 0
    assert hash_chain(w, 2, 2**63 - 1) == hash_mix(hash_mix(2**63 - 1, -2), -1)


def test_deferred_work_runs_last_first_and_then_the_driver_waits(w):
    scheduler.advance(w)
    assert Trail(w).digits == 21
    scheduler.apply_action(w, 7)
    assert Trail(w).digits == 217


def test_endless_deferring_raises(w):
    with pytest.raises(RecursionError, match="never end"):
        pile_up(w)


def test_fixed_tables_cannot_be_written(w):
    with pytest.raises((AttributeError, CompileError), match=r"no setter|Fuse is fixed"):
        cut_fuse(w)
    assert Fuse(w).length == 40


def test_python_refuses_a_value_that_a_field_cannot_hold(w):
    with pytest.raises(OverflowError, match=r"Charge\.size cannot hold 200"):
        Charge(w, 0).size = 200


def test_a_copy_steps_itself_and_not_the_original(w):
    for twin in (copy.copy(w), copy.deepcopy(w)):
        chain_reaction(twin)
        assert not has(twin, Charge, 1)
    assert has(w, Charge, 1)
    with pytest.raises(TypeError, match="addresses"):
        pickle.dumps(w)


def test_stored_state_opens_in_a_world_with_a_new_column(w):
    scheduler.advance(w)
    later = World(
        Layout(w.layout.sizes | {Absent: ENTITIES}, w.layout.tables, w.layout.kernels, w.interpreted, backend=JIT)
    )
    serialize.load(later, serialize.dump(w))
    scheduler.apply_action(later, 7)
    assert (Trail(later).digits, Charge(later, 129).size, later.entities(Charge).size) == (217, -128, 5)


def test_two_columns_cannot_share_a_slot():
    with pytest.raises(ValueError, match="both claim slot 240"):

        class Rival(State, slot=240):
            pass


@kernel
def bit_arithmetic(w: World, bits: int, places: int) -> int:
    total = hash_mix(popcount(bits), lsb(bits))
    return (
        total
        ^ hash_mix(logical_shift(bits, places, 0), logical_shift(bits, 0, places))
        ^ hash_mix(
            clear_lsb(bits), slide(bits, logical_shift(-1, 0, 63 - places) & 0x5555, logical_shift(-2, places, 0))
        )
    )


@pytest.mark.parametrize("bits", [0, 1, -1, -(2**63), 2**63 - 1, 0x55AA << 40])
def test_bit_sets_are_the_same_compiled_and_interpreted(bits):
    compiled, interpreted = (World(Layout({}, {}, [], interpreted, backend=JIT)) for interpreted in (False, True))
    for places in 0, 1, 8, 63:
        assert bit_arithmetic(compiled, bits, places) == bit_arithmetic(interpreted, bits, places)


def test_layouts_use_a_shared_table_as_it_is_and_copy_any_other():
    rows = np.array([(3,), (4,), (5,)], Fuse.dtype_)[::2]
    shared = shared_table(rows)
    copied, kept = (Layout({}, {Fuse: table}, [], backend=JIT).tables[Fuse] for table in (rows, shared))
    rows["length"] = 0
    assert kept is shared and copied.tolist() == kept.tolist() == [(3,), (5,)]
    assert copied.ctypes.data % 64 == kept.ctypes.data % 64 == 0
    with pytest.raises(ValueError, match="read-only"):
        shared["length"] = 0
