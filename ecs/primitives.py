"""The operations that rule code is built from, as Python. `jit/intrinsics.py` compiles each."""

import time
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.columns import Column, Component, Grouping
from rogueboard.ecs.world import World

ACTIVATION_MAX = 255
GOLDEN = 0x9E3779B97F4A7C15
MIX_ROUNDS = ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1))  # SplitMix64's shifts and multipliers


def rows(w: World, column: type[Column]) -> int:
    """The column's length: 0 if it is not installed."""
    return len(w.records.get(column, ()))


def has(w: World, component: type[Component], entity: int) -> bool:
    """Whether the entity holds the component. False for any other number, or if it is not installed."""
    return 0 <= entity < rows(w, component) and bool(int(w.presence[component][entity >> 6]) >> (entity & 63) & 1)


def mark(w: World, component: type[Component], entity: int, present: bool) -> None:
    """Attach or detach the component. The row's fields keep their values."""
    component(w, entity)
    _set_bit(w.presence[component], entity, present)


def mark_in(w: World, grouping: type[Grouping], group: int, entity: int, present: bool) -> None:
    grouping(w, entity)
    _set_bit(w.group(grouping, group), entity, present)


def _set_bit(words: NDArray[np.uint64], index: int, value: bool) -> None:
    bit = 1 << (index & 63)
    words[index >> 6] = int(words[index >> 6]) & ~bit | bit * value


def each(w: World, component: type[Component]) -> Iterator[int]:
    """The entities that hold the component, in order.

    One that loses it during the loop is skipped. Do not rely on meeting one that gains it.
    """
    return _set_bits(w.presence.get(component, ()))


def each_in(w: World, grouping: type[Grouping], group: int) -> Iterator[int]:
    """Like `each`, for the entities of one group."""
    return _set_bits(w.group(grouping, group))


def _set_bits(words: NDArray[np.uint64] | tuple[()]) -> Iterator[int]:
    for index in range(len(words)):
        left = int(words[index])
        while left := left & int(words[index]):
            yield index * 64 + (left & -left).bit_length() - 1
            left &= left - 1


def copy_rows(w: World, target: type[Column], to: int, source: type[Column], start: int, count: int) -> None:
    """Copy between two columns whose rows are of one size."""
    for column, first in ((target, to), (source, start)):
        column(w, first), column(w, first + count - 1)
    w.columns[target][to : to + count] = w.columns[source][start : start + count]


def add_row(w: World, target: type[Column], to: int, source: type[Column], row: int, times: int) -> None:
    """This and the next read a whole row as 16-bit numbers, side by side. Both columns have rows of one size."""
    total = _lanes(w, target, to)
    total += times * _lanes(w, source, row)


def screlu_dot(w: World, column: type[Column], row: int, weights: type[Column], weights_row: int) -> int:
    """Hold each number between 0 and LANE_CAP, square it, and add them up by weights of at most 128."""
    return int(_lanes(w, column, row).clip(0, ACTIVATION_MAX).astype(np.int64) ** 2 @ _lanes(w, weights, weights_row))


def _lanes(w: World, column: type[Column], row: int) -> NDArray[np.int16]:
    column(w, row)
    return w.columns[column][row : row + 1].view(np.int16)


def prefetch(w: World, column: type[Column], row: int) -> None:
    """Have the processor begin to fetch a row that will soon be read."""
    column(w, row)


def inner_world(w: World) -> World:
    """The world that this one has to itself, to play a game within the game on."""
    if w.inner is None:
        raise IndexError("there is no inner world")
    return w.inner


def count_rules(w: World, slot: int) -> int:
    return len(w.layout.rules.get(slot, ()))


def run_rule(w: World, slot: int, index: int) -> None:
    """Run one rule of a hook that takes only the world."""
    w.layout.rules[slot][index](w)


def call_rule_at(w: World, slot: int, index: int, a: int, b: int, c: int) -> int:
    """Run one rule of a hook that takes three integers and answers with one."""
    return int(w.layout.rules[slot][index](w, a, b, c))


def call_hook_at(w: World, slot: int, a: int, b: int, c: int) -> int:
    """Call a hook that is known only at run time. It must take three integers and answer with one."""
    return next(filter(None, (rule(w, a, b, c) for rule in w.layout.rules.get(slot, ()))), 0)


def hash_mix(key: int, counter: int) -> int:
    """A signed 64-bit hash of two numbers."""
    value = (key + (counter + 1) * GOLDEN) % 2**64
    for shift, multiplier in MIX_ROUNDS:
        value = (value ^ value >> shift) * multiplier % 2**64
    return _signed(value)


def popcount(bits: int) -> int:
    """This and the next three read an integer as a set of 64 bits."""
    return (bits % 2**64).bit_count()


def lsb(bits: int) -> int:
    """Its place, or 64 if there is none."""
    return (bits & -bits).bit_length() - 1 if bits else 64


def logical_shift(bits: int, up: int, down: int) -> int:
    """Shift up and then down, each by under 64 places. Zeros come in, and what passes either end is lost."""
    return _signed((bits << up) % 2**64 >> down)


def multiply_shift(bits: int, multiplier: int, count: int) -> int:
    """The highest `count` bits of the 64-bit product."""
    return bits * multiplier % 2**64 >> 64 - count


def _signed(value: int) -> int:
    return value - (value >> 63 << 64)


def cycle_counter() -> int:
    """A fast counter of no fixed unit, for benchmarks. Rules never read it."""
    return time.perf_counter_ns()
