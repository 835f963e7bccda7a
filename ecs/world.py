"""A world: a scenario's fixed tables, the state that the rules change, and a private workspace."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from typing import Any
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.columns import GROUPS, I64, Column, Component, Fixed, Grouping, State, Workspace
from rogueboard.ecs.kernels import AnyKernel, AnyRule
from rogueboard.ecs.slots import BITS, FIRST_SPARE, INNER, START, WORDS, next_spare

Rows = NDArray[np.void]

SNAPSHOTS = 5  # The opening, and trials within trials

_PAGE = 4096
_living: WeakValueDictionary[int, "World"] = WeakValueDictionary()


class StateWord(State, slot=1):
    """The whole state, seen as words."""

    value: I64


class SnapshotWord(Workspace, slot=2):
    value: I64


class Past(State, slot=14, rewinds=False):
    """An earlier copy of every column that rewinds. Install it with any size: the layout gives it the right one."""

    value: I64


class Layout:
    """What all worlds of a scenario share: the size of each column, the fixed tables and the installed rules."""

    def __init__(
        self,
        sizes: Mapping[type[Column], int],
        tables: Mapping[type[Fixed], Rows | Sequence[tuple[int, ...]]],
        rules: Iterable[AnyRule],
        interpreted: bool = False,
    ) -> None:
        self.interpreted = interpreted or os.environ.get("NUMBA_DISABLE_JIT") == "1"
        # The columns that rewind come first, so that one copy covers them. Spare slots depend on the order in which
        # mods were loaded, and a digest must not, so those columns stay in the order given.
        self.sizes = {c: sizes[c] for c in sorted(sizes, key=lambda c: (not c.rewinds_, min(c.slot_, FIRST_SPARE)))}
        if Past in sizes:
            self.sizes[Past] = sum(sum(_words(c, n)) for c, n in sizes.items() if issubclass(c, State) and c.rewinds_)
        self.tables = {column: np.array(rows, column.dtype_) for column, rows in tables.items()}
        # Compiled code cannot compose a message. It raises a puzzle, and Python reads the world to explain it.
        self.puzzles: tuple[type[Exception], ...] = ()
        self.explain: Callable[[World, Exception], Exception] = lambda w, puzzle: puzzle
        self.guard: Callable[[World], AbstractContextManager[None]] | None = None  # Around each call from outside
        self.causes: dict[int, str] = {}  # Those of its events that no built-in rule has
        self.owner: Any = None  # What made it, for a rule in Python that needs more than the world
        self.make_inner: Callable[[], World] | None = None  # An inner world is scratch space, so it is never copied.
        self.rules: dict[int, list[AnyRule]] = {}
        for rule in sorted(set(rules), key=lambda rule: (rule.priority, rule.symbol)):
            self.rules.setdefault(rule.hook.slot, []).append(rule)

    @property
    def kernels(self) -> list[AnyKernel]:
        return [rule for rules in self.rules.values() for rule in rules]

    def places(self) -> Iterator[tuple[type[State], int, int, int]]:
        """Each column of the state, with the word at which it starts, that of its presence bits, and its end."""
        start = 0
        for column, rows in self.sizes.items():
            if issubclass(column, State):
                fields, bits = _words(column, rows)
                yield column, start, start + fields, (start := start + fields + bits)


class World:
    """One running game. Compiled code reaches everything through the directory at `address`."""

    def __init__(
        self, layout: Layout, workspace: Mapping[type[Workspace], int] = {}, snapshots: int = SNAPSHOTS
    ) -> None:
        self.layout, self.interpreted = layout, layout.interpreted
        self.columns: dict[type[Column], Rows] = {}
        self.records: dict[type[Column], Any] = {}
        self.presence: dict[type[Column], NDArray[np.uint64]] = {}
        self._directory = np.zeros((next_spare(), WORDS), np.int64)
        self.address: int = self._directory.ctypes.data
        self.guarded = False  # Whether a call is under way inside the layout's guard
        _living[self.address] = self
        self._arguments = (layout, workspace, snapshots)

        self._state = self._allocate({c: n for c, n in layout.sizes.items() if issubclass(c, State)})
        self._install(StateWord, self._state.view(StateWord.dtype_))
        scratch = {c: n for c, n in layout.sizes.items() if issubclass(c, Workspace)}
        self._allocate({**scratch, **workspace, SnapshotWord: snapshots * len(self._state)})  # type: ignore[dict-item]
        for column, table in layout.tables.items():
            self._install(column, table)
        if not self.interpreted:
            self._install_rules()
        self.inner: World | None = layout.make_inner() if layout.make_inner else None
        if self.inner:
            self._directory[INNER, START:BITS] = self.inner.address, 1

    @staticmethod
    def at(address: int) -> "World":
        return _living[address]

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

    def _allocate(self, sizes: Mapping[type[Column], int]) -> NDArray[np.int64]:
        words = {column: _words(column, count) for column, count in sizes.items()}
        total, margin = sum(map(sum, words.values())), _PAGE // 8
        # The margins keep two threads' worlds out of one page, within which the processor prefetches.
        buffer = np.zeros(total + 2 * margin, np.int64)[margin:-margin]
        start = 0
        for column, (fields, bits) in words.items():
            self._install(column, np.ndarray(sizes[column], column.dtype_, buffer, start * 8))
            start += fields + bits
            if issubclass(column, Component | Grouping):
                self.presence[column] = buffer[start - bits : start].view(np.uint64)
                self._directory[column.slot_, BITS] = self.presence[column].ctypes.data
        return buffer

    def _install(self, column: type[Column], rows: Rows) -> None:
        self.columns[column] = rows
        self.records[column] = (column.struct_ * len(rows)).from_address(rows.ctypes.data)
        self._directory[column.slot_, START:BITS] = rows.ctypes.data, len(rows)

    def _install_rules(self) -> None:
        from rogueboard.ecs.linker import link

        link(self.layout.kernels)
        self._addresses = {slot: np.array([r.address for r in rules]) for slot, rules in self.layout.rules.items()}
        for slot, addresses in self._addresses.items():
            self._directory[slot, START:BITS] = addresses.ctypes.data, len(addresses)


def _words(column: type[Column], rows: int) -> tuple[int, int]:
    """The words that a column's fields take, and those of its presence bits."""
    sets = GROUPS if issubclass(column, Grouping) else issubclass(column, Component)
    return -(-rows * column.dtype_.itemsize // 8), -(-rows // 64) * sets
