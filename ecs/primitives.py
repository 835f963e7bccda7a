"""The operations that rule code is built from, in Python. `jit/intrinsics.py` holds the compiled version of each."""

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
    """Return the column's length, or 0 if it is not installed."""
    return len(w.records.get(column, ()))


def has(w: World, component: type[Component], entity: int) -> bool:
    """Return whether the entity has the component. False if it is out of range or the component is not installed."""
    if not 0 <= entity < rows(w, component):
        return False
    word = int(w.presence[component][entity >> 6])
    return bool(word >> (entity & 63) & 1)


def mark(w: World, component: type[Component], entity: int, present: bool) -> None:
    """Attach or detach the component. The row's fields keep their values."""
    component(w, entity)  # Checks the bounds
    _set_bit(w.presence[component], entity, present)


def mark_in(w: World, grouping: type[Grouping], group: int, entity: int, present: bool) -> None:
    """Add the entity to one group, or remove it."""
    grouping(w, entity)  # Checks the bounds
    _set_bit(w.group(grouping, group), entity, present)


def _set_bit(words: NDArray[np.uint64], index: int, value: bool) -> None:
    bit = 1 << (index & 63)
    word = int(words[index >> 6])
    words[index >> 6] = word | bit if value else word & ~bit


def each(w: World, component: type[Component]) -> Iterator[int]:
    """Iterate over the entities that have the component, in order.

    One that loses it during the loop is skipped. One that gains it may or may not be visited.
    """
    return _set_bits(w.presence.get(component, ()))


def each_in(w: World, grouping: type[Grouping], group: int) -> Iterator[int]:
    """Iterate over the entities of one group, as `each` does."""
    return _set_bits(w.group(grouping, group))


def _set_bits(words: NDArray[np.uint64] | tuple[()]) -> Iterator[int]:
    """Yield the index of each set bit. The word is read again at every step, so that a cleared bit is skipped."""
    for index in range(len(words)):
        left = int(words[index])
        while left := left & int(words[index]):
            yield index * 64 + (left & -left).bit_length() - 1
            left &= left - 1


def copy_rows(w: World, target: type[Column], to: int, source: type[Column], start: int, count: int) -> None:
    """Copy `count` rows from `source` at `start` to `target` at `to`. Both columns have rows of the same size."""
    for column, first in ((target, to), (source, start)):
        column(w, first)  # Checks the bounds
        column(w, first + count - 1)
    w.columns[target][to : to + count] = w.columns[source][start : start + count]


def replace_row(w: World, target: type[Column], to: int, source: type[Column], old: int, new: int) -> None:
    """Subtract one row of `source` from a row of `target`, and add another.

    The rows are equally long vectors of 16-bit integers, with a multiple of 32 lanes.
    """
    total = _row_vector(w, target, to)
    total += _row_vector(w, source, new) - _row_vector(w, source, old)


def add_rows(w: World, target: type[Column], to: int, source: type[Column], listed: type[Column], count: int) -> None:
    """Add to a row of `target` the rows of `source` whose numbers are in the first `count` rows of `listed`.

    The rows are vectors as for `replace_row`, and `listed` has one field of 16 bits.
    """
    total = _row_vector(w, target, to)
    for index in range(count):
        listed(w, index)  # Checks the bounds
        total += _row_vector(w, source, w.columns[listed][index].item()[0])


def screlu_dot(w: World, column: type[Column], row: int, weights: type[Column], weights_row: int) -> int:
    """Return the dot product of a row's squared clipped ReLU with a row of weights.

    The rows are vectors as for `replace_row`. Values are clipped to 0..ACTIVATION_MAX, and no weight may exceed 128.
    """
    clipped = _row_vector(w, column, row).clip(0, ACTIVATION_MAX).astype(np.int64)
    return int(clipped**2 @ _row_vector(w, weights, weights_row))


def _row_vector(w: World, column: type[Column], row: int) -> NDArray[np.int16]:
    column(w, row)  # Checks the bounds
    return w.columns[column][row : row + 1].view(np.int16)


def prefetch(w: World, column: type[Column], row: int) -> None:
    """Ask the processor to fetch a row that will soon be read."""
    column(w, row)  # Checks the bounds


def inner_world(w: World) -> World:
    """Return the private world on which this one plays a nested game, such as the duel for a capture."""
    if w.inner is None:
        raise IndexError("there is no inner world")
    return w.inner


def count_rules(w: World, slot: int) -> int:
    """Return the number of rules installed for the hook in `slot`."""
    return len(w.layout.rules.get(slot, ()))


def run_rule(w: World, slot: int, index: int) -> None:
    """Run one rule of a hook that takes only the world."""
    w.layout.rules[slot][index](w)


def call_rule_at(w: World, slot: int, index: int, a: int, b: int, c: int) -> int:
    """Call one rule of a hook that takes three integers and returns one."""
    return int(w.layout.rules[slot][index](w, a, b, c))


def call_hook_at(w: World, slot: int, a: int, b: int, c: int) -> int:
    """Call a hook that is known only at run time, and return its first non-zero result.

    The hook must take three integers and return one.
    """
    for rule in w.layout.rules.get(slot, ()):
        if result := rule(w, a, b, c):
            return int(result)
    return 0


def hash_mix(key: int, counter: int) -> int:
    """Return a signed 64-bit hash of two numbers (SplitMix64)."""
    value = (key + (counter + 1) * GOLDEN) % 2**64
    for shift, multiplier in MIX_ROUNDS:
        value = (value ^ value >> shift) * multiplier % 2**64
    return _signed(value)


def popcount(bits: int) -> int:
    """Return the number of set bits in a 64-bit integer."""
    return (bits % 2**64).bit_count()


def lsb(bits: int) -> int:
    """Return the index of the least significant set bit, or 64 if there is none."""
    return (bits & -bits).bit_length() - 1 if bits else 64


def clear_lsb(bits: int) -> int:
    """Return the 64 bits without the least significant set one."""
    return _signed(bits % 2**64 & bits - 1)


def slide(occupied: int, below: int, above: int) -> int:
    """Return the bits of a line that a slider reaches, up to and including the nearest occupied one each way.

    `below` and `above` are the line's bits on each side of the slider. The method is known as obstruction difference.
    """
    lower, upper = (occupied & below) % 2**64 | 1, (occupied & above) % 2**64
    return _signed((below | above) % 2**64 & (upper ^ upper - (1 << lower.bit_length() - 1)))


def logical_shift(bits: int, up: int, down: int) -> int:
    """Return the 64 bits shifted left by `up` and then right by `down`, filling with zeros. Both are under 64."""
    return _signed((bits << up) % 2**64 >> down)


def _signed(value: int) -> int:
    """Return an unsigned 64-bit value as a signed one."""
    return value - 2**64 if value >= 2**63 else value


def cycle_counter() -> int:
    """Return a fast clock of no fixed unit, for benchmarks. Rules never read it."""
    return time.perf_counter_ns()
