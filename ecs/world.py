"""A world: a scenario's fixed tables, the state that the rules change, and a private workspace."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.columns import GROUPS, I64, Column, Component, Grouping, Scratch, State, Static
from rogueboard.ecs.jit.slot_accessors import WorldShape
from rogueboard.ecs.kernels import AnyKernel, AnyRule, NativeFunction
from rogueboard.ecs.slots import BITS, FIRST_SPARE_SLOT, INNER_WORLD_SLOT, ROWS, SLOT_WORDS, START, next_spare_slot

Rows = NDArray[np.void]

SNAPSHOTS = 5  # The opening, and trials within trials

CACHE_LINE_WORDS = 8  # The words in a line of the processor's cache. A copy is quickest from the start of one.
_PAGE_WORDS = 512
_worlds_by_address: WeakValueDictionary[int, "World"] = WeakValueDictionary()


class StateWord(State, slot=1):
    """The whole state, seen as words."""

    value: I64


class SnapshotWord(Scratch, slot=2):
    value: I64


class Past(State, slot=14, rewinds=False):
    """An earlier copy of every column that rewinds. Install it with any size: the layout gives it the right one."""

    value: I64


class Layout:
    """What all worlds of a scenario share: the size of each column, the fixed tables and the installed rules."""

    def __init__(
        self,
        sizes: Mapping[type[Column], int],
        tables: Mapping[type[Static], Rows | Sequence[tuple[int, ...]]],
        rules: Iterable[AnyRule],
        interpreted: bool = False,
    ) -> None:
        self.interpreted = interpreted or os.environ.get("NUMBA_DISABLE_JIT") == "1"
        # The columns that rewind come first, so that one copy covers them. Spare slots depend on the order in which
        # mods were loaded, and a digest must not, so those columns stay in the order given.
        self.sizes = {
            c: sizes[c] for c in sorted(sizes, key=lambda c: (not c.rewinds_, min(c.slot_, FIRST_SPARE_SLOT)))
        }
        if Past in sizes:
            self.sizes[Past] = sum(
                sum(_column_words(c, n)) for c, n in sizes.items() if issubclass(c, State) and c.rewinds_
            )
        self.tables = {column: _aligned(np.array(rows, column.dtype_)) for column, rows in tables.items()}
        # Compiled code cannot compose a message. It raises a puzzle, and Python reads the world to explain it.
        self.deferred_errors: tuple[type[Exception], ...] = ()
        self.format_error: Callable[[World, Exception], Exception] = lambda w, puzzle: puzzle
        self.guard: Callable[[World], AbstractContextManager[None]] | None = None  # Around each call from outside
        self.causes: dict[int, str] = {}  # Those of its events that no built-in rule has
        self.owner: Any = None  # What made it, for a rule in Python that needs more than the world
        self.make_inner: Callable[[], World] | None = None  # An inner world is scratch space, so it is never copied.
        self.rules: dict[int, list[AnyRule]] = {}
        for rule in sorted(dict.fromkeys(rules), key=_run_order):
            self.rules.setdefault(rule.hook.slot, []).append(rule)

    @property
    def kernels(self) -> list[AnyKernel]:
        return [rule for rules in self.rules.values() for rule in rules]

    def places(self) -> Iterator[tuple[type[State], int, int, int]]:
        """Each column of the state, with the word at which it starts, that of its presence bits, and its end."""
        start = 0
        for column, rows in self.sizes.items():
            if issubclass(column, State):
                fields, bits = _column_words(column, rows)
                yield column, start, start + fields, (start := start + fields + bits)


class World:
    """One running game. Compiled code reaches everything through the directory at `address`."""

    def __init__(self, layout: Layout, workspace: Mapping[type[Scratch], int] = {}, snapshots: int = SNAPSHOTS) -> None:
        self.layout, self.interpreted = layout, layout.interpreted
        self.columns: dict[type[Column], Rows] = {}
        self.records: dict[type[Column], Any] = {}
        self.presence: dict[type[Column], NDArray[np.uint64]] = {}
        self.tiered_kernels: dict[AnyKernel, NativeFunction] = {}
        self.guarded = False  # Whether a call is under way inside the layout's guard
        self._arguments = (layout, workspace, snapshots)
        self._allocate(workspace, snapshots)
        self.address: int = self._directory.ctypes.data
        _worlds_by_address[self.address] = self
        for column, table in layout.tables.items():
            self._install(column, table)
        if not self.interpreted:
            self._install_rules()
        self.inner: World | None = layout.make_inner() if layout.make_inner else None
        if self.inner:
            self._directory[INNER_WORLD_SLOT, START:BITS] = self.inner.address, 1

    @staticmethod
    def at(address: int) -> "World":
        return _worlds_by_address[address]

    @property
    def state(self) -> NDArray[np.int64]:
        """Write into it to restore a snapshot. It cannot be rebound, because compiled code holds its address."""
        return self._state

    def copy(self) -> "World":
        twin = World(*self._arguments)
        twin.state[:] = self.state
        return twin

    def __copy__(self) -> "World":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "World":
        return self.copy()

    def __reduce__(self) -> Any:
        raise TypeError("a world holds addresses of this process, so it cannot be pickled")

    def entities(self, component: type[Component]) -> NDArray[np.intp]:
        """The rows that hold the component, in order."""
        if component not in self.presence:
            return np.empty(0, np.intp)
        return np.flatnonzero(np.unpackbits(self.presence[component].view(np.uint8), bitorder="little"))

    def group(self, grouping: type[Grouping], number: int) -> NDArray[np.uint64]:
        """The presence bits of one group."""
        if not 0 <= number < GROUPS:
            raise IndexError(f"{grouping.__name__}: no such group")
        return np.asarray(self.presence[grouping].reshape(GROUPS, -1)[number])

    @cached_property
    def shape(self) -> WorldShape:
        words: dict[int, tuple[int | None, ...]] = {}
        for column in self.columns:
            start, rows, bits = self._directory[column.slot_].tolist()
            place = None if issubclass(column, Static) else start - self.address
            words[column.slot_] = place, None if column.any_length_ else rows, bits and bits - self.address
        hooks = sorted(self.layout.rules.items())
        words |= {slot: (None, len(rules), None) for slot, rules in hooks}
        own = [
            (slot, tuple(rule.symbol for rule in rules)) for slot, rules in hooks if not any(r.mod_id for r in rules)
        ]
        return WorldShape(tuple(sorted(words.items())), tuple(own))

    def _allocate(self, workspace: Mapping[type[Scratch], int], snapshots: int) -> None:
        """One block holds the directory, the state and the workspace, so that their distances are the shape's."""
        sizes, slots = self.layout.sizes, next_spare_slot()
        state = max((end for *_, end in self.layout.places()), default=0)
        scratch = {column: rows for column, rows in sizes.items() if issubclass(column, Scratch)}
        scratch = {**scratch, **workspace, SnapshotWord: snapshots * _round_to_cache_line(state)}
        lengths = [slots * SLOT_WORDS, state, *(_column_words(column, rows)[0] for column, rows in scratch.items())]
        *starts, end = accumulate(map(_round_to_cache_line, lengths), initial=0)
        block = _aligned_block(
            end, _PAGE_WORDS
        )  # The processor prefetches within a page, which would slow another thread.
        self._directory, self._state = block[: lengths[0]].reshape(slots, SLOT_WORDS), block[starts[1] :][:state]
        self._install(StateWord, self._state.view(StateWord.dtype_))
        for kept, start, bits, end in self.layout.places():
            self._install(kept, np.ndarray(sizes[kept], kept.dtype_, self._state, 8 * start))
            if issubclass(kept, Component | Grouping):
                self.presence[kept] = self._state[bits:end].view(np.uint64)
                self._directory[kept.slot_, BITS] = self.presence[kept].ctypes.data
        for (column, rows), start in zip(scratch.items(), starts[2:], strict=True):
            self._install(column, np.ndarray(rows, column.dtype_, block, 8 * start))

    def _install(self, column: type[Column], rows: Rows) -> None:
        self.columns[column] = rows
        address, entry = rows.ctypes.data, self._directory[column.slot_]
        self.records[column] = _array_of(column, len(rows)).from_address(address)
        entry[START], entry[ROWS] = address, len(rows)

    def _install_rules(self) -> None:
        from rogueboard.ecs.jit.linker import link

        link(self.layout.kernels)
        self._addresses = {slot: np.array([r.address for r in rules]) for slot, rules in self.layout.rules.items()}
        for slot, addresses in self._addresses.items():
            self._directory[slot, START:BITS] = addresses.ctypes.data, len(addresses)


def _run_order(rule: AnyRule) -> tuple[int, str]:
    """Return a rule's sort key. Tied rules keep the order in which they were installed, and mods' follow by name."""
    return rule.priority, rule.symbol if rule.mod_id else ""


@lru_cache(4096)
def _array_of(column: type[Column], rows: int) -> Any:
    """Making a ctypes type is slow, and ctypes forgets one as soon as no world has it."""
    return column.struct_ * rows


def _round_to_cache_line(words: int) -> int:
    return words + -words % CACHE_LINE_WORDS


def _aligned_block(words: int, unit: int) -> NDArray[np.int64]:
    """It starts a line or a page, and shares none."""
    memory = np.zeros(words + 2 * unit, np.int64)
    return memory[-memory.ctypes.data // 8 % unit :][:words]


def _aligned(table: Rows) -> Rows:
    copy: Rows = np.ndarray(table.shape, table.dtype, _aligned_block(table.nbytes // 8 + 1, CACHE_LINE_WORDS))
    copy[:] = table
    return copy


def _column_words(column: type[Column], rows: int) -> tuple[int, int]:
    """The words that a column's fields take, and those of its presence bits."""
    sets = GROUPS if issubclass(column, Grouping) else issubclass(column, Component)
    return -(-rows * column.dtype_.itemsize // 8), -(-rows // 64) * sets
