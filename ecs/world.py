"""Defines `World`, the memory of one running game, and `Layout`, which all worlds of a scenario share."""

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from rogueboard.ecs.columns import GROUPS, I64, Column, Component, Grouping, Scratch, State, Static
from rogueboard.ecs.kernels import AnyKernel, AnyRule, NativeFunction
from rogueboard.ecs.shape import ColumnShape, HookShape, WorldShape
from rogueboard.ecs.slots import BITS, FIRST_SPARE_SLOT, INNER_WORLD_SLOT, ROWS, SLOT_WORDS, START, next_spare_slot

Rows = NDArray[np.void]
Tables = Mapping[type[Static], Rows | Sequence[tuple[int, ...]]]
ColumnPlace = tuple[type[State], int, int, int]

SNAPSHOTS = 5  # The initial state, and four nested speculations

CACHE_LINE_WORDS = 8  # Copying is fastest from the start of a cache line.
_PAGE_WORDS = 512
_worlds_by_address: WeakValueDictionary[int, "World"] = WeakValueDictionary()


class StateWord(State, slot=1):
    """The whole state, viewed as 64-bit words."""

    value: I64


class HashedWord(State, slot=17):
    """The words of the state that the digest covers, which come first. Only their number is used."""

    value: I64


class SnapshotWord(Scratch, slot=2):
    """The saved copies of the state, one after another, as 64-bit words."""

    value: I64


class Past(State, slot=14, rewinds=False):
    """An earlier copy of every column that rewinds. Install it with any size: the layout gives it the right one."""

    value: I64


class Family(NamedTuple):
    """The ways in which the scenarios that share one specialized program may differ.

    Their columns may have any number of rows, except for the fixed ones.
    """

    fixed_columns: Collection[type[Column]] = ()
    optional_columns: Collection[type[Column]] = ()
    optional_rules: Collection[AnyRule] = ()


class Backend(NamedTuple):
    """The source of a world's machine code. The compiler depends on worlds, so a world is handed this."""

    link: Callable[[Iterable[AnyKernel]], None]  # Gives each kernel the address of its generic code
    tiered_code: Callable[[AnyKernel, "World"], NativeFunction]  # Returns a hot kernel's code for one world


class Layout:
    """What all worlds of a scenario share: the size of each column, the Static tables and the installed rules."""

    def __init__(
        self,
        sizes: Mapping[type[Column], int],
        tables: Tables,
        rules: Iterable[AnyRule],
        interpreted: bool = False,
        *,
        backend: Backend,
    ) -> None:
        """Record the columns' sizes and tables, and sort each hook's rules into their run order."""
        self.backend = backend
        self.interpreted = interpreted or os.environ.get("NUMBA_DISABLE_JIT") == "1"
        # The columns that rewind come first, so that one copy covers them. Spare slots depend on the order in which
        # mods were loaded, and a digest must not, so those columns stay in the order given.
        self.sizes = {
            c: sizes[c]
            for c in sorted(sizes, key=lambda c: (not c.rewinds_, not c.hashed_, min(c.slot_, FIRST_SPARE_SLOT)))
        }
        if Past in sizes:
            self.sizes[Past] = sum(
                sum(_column_words(c, n)) for c, n in sizes.items() if issubclass(c, State) and c.rewinds_
            )
        self._places = tuple(_place_state_columns(self.sizes))
        self.tables = {column: _aligned(np.asarray(rows, column.dtype_)) for column, rows in tables.items()}
        # Compiled code cannot format a message. It raises one of these, and `format_error` words it.
        self.deferred_errors: tuple[type[Exception], ...] = ()
        self.format_error: Callable[[World, Exception], Exception] = lambda w, error: error
        self.guard: Callable[[World], AbstractContextManager[None]] | None = None  # Wraps each call from Python
        self.causes: dict[int, str] = {}  # The names of the event causes that mods add
        self.owner: Any = None  # The scenario that made it, for a Python rule that needs more than the world
        self.make_inner: Callable[[], World] | None = None  # An inner world is scratch space, so it is never copied.
        self.family = Family()
        self.is_built_in = True  # Whether its sizes are likely to recur, so that a program for exactly those pays
        self.rules: dict[int, list[AnyRule]] = {}
        for rule in sorted(dict.fromkeys(rules), key=_run_order):
            self.rules.setdefault(rule.hook.slot, []).append(rule)

    @property
    def kernels(self) -> list[AnyKernel]:
        """The rules of all hooks, in one list."""
        return [rule for rules in self.rules.values() for rule in rules]

    @cached_property
    def candidate_rules(self) -> dict[int, list[AnyRule]]:
        """For each hook that has optional rules in the family, those and its others. They are in no order of play."""
        found: dict[int, set[AnyRule]] = {}
        for rule in self.family.optional_rules:
            found.setdefault(rule.hook.slot, {*self.rules.get(rule.hook.slot, ())}).add(rule)
        return {slot: sorted(rules, key=lambda rule: rule.symbol) for slot, rules in found.items()}

    @cached_property
    def candidate_numbers(self) -> dict[int, NDArray[np.int64]]:
        """For each hook that has candidates, the place among them of each installed rule, in the order of play."""
        return {
            slot: np.array([candidates.index(rule) for rule in self.rules.get(slot, ())], np.int64)
            for slot, candidates in self.candidate_rules.items()
        }

    def places(self) -> Sequence[ColumnPlace]:
        """Return each State column with three word offsets: its start, the start of its presence bits, and its end."""
        return self._places


class World:
    """One running game. Compiled code reaches every column and rule through the slot table at `address`."""

    def __init__(
        self, layout: Layout, extra_scratch: Mapping[type[Scratch], int] = {}, snapshots: int = SNAPSHOTS
    ) -> None:
        """Allocate the world's memory, and install the layout's tables and compiled rules."""
        self.layout, self.interpreted = layout, layout.interpreted
        self.columns: dict[type[Column], Rows] = {}
        self.records: dict[type[Column], Any] = {}
        self.presence: dict[type[Column], NDArray[np.uint64]] = {}
        self.tiered_kernels: dict[AnyKernel, NativeFunction] = {}
        self.guarded = False  # Whether a call is under way inside the layout's guard
        self._arguments = (layout, extra_scratch, snapshots)
        self._allocate(extra_scratch, snapshots)
        self.address: int = self._slot_table.ctypes.data
        _worlds_by_address[self.address] = self
        for column, table in layout.tables.items():
            self._install(column, table)
        if not self.interpreted:
            self._install_rules()
        self.inner: World | None = layout.make_inner() if layout.make_inner else None
        if self.inner:
            self._slot_table[INNER_WORLD_SLOT, START:BITS] = self.inner.address, 1

    @staticmethod
    def at(address: int) -> "World":
        """Return the live world whose slot table is at this address."""
        return _worlds_by_address[address]

    @property
    def state(self) -> NDArray[np.int64]:
        """Every State column, as words.

        Write into it to restore a snapshot. It cannot be rebound, because compiled code holds its address.
        """
        return self._state

    def copy(self) -> "World":
        """Return a new world with the same state and blank Scratch columns."""
        other = World(*self._arguments)
        other.state[:] = self.state
        return other

    def share_scratch(self, other: "World", columns: Iterable[type[Scratch]]) -> None:
        """Use another world's memory for these Scratch columns, so that several threads can fill one table.

        Raises ValueError unless they are of any length, since specialized code finds the others by their offsets.
        """
        for column in columns:
            if not column.any_length_:
                raise ValueError(f"{column.__name__} cannot be shared, because its place in a world is fixed")
            self._install(column, other.columns[column])

    def __copy__(self) -> "World":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "World":
        return self.copy()

    def __reduce__(self) -> Any:
        """Raise TypeError, since a world cannot be pickled."""
        raise TypeError("a world holds addresses of this process, so it cannot be pickled")

    def entities(self, component: type[Component]) -> NDArray[np.intp]:
        """Return the entities that have the component, in order."""
        if component not in self.presence:
            return np.empty(0, np.intp)
        return np.unpackbits(self.presence[component].view(np.uint8), bitorder="little").nonzero()[0]

    def group(self, grouping: type[Grouping], number: int) -> NDArray[np.uint64]:
        """Return the presence bits of one group."""
        if not 0 <= number < GROUPS:
            raise IndexError(f"{grouping.__name__}: no such group")
        return np.asarray(self.presence[grouping].reshape(GROUPS, -1)[number])

    @cached_property
    def shape(self) -> WorldShape:
        """All the sizes, offsets and rules that specialized code may treat as constants."""
        columns = {column.slot_: self._column_shape(column) for column in self.columns if not column.any_length_}
        columns[SnapshotWord.slot_] = ColumnShape(start=columns[SnapshotWord.slot_].start)
        return WorldShape(columns, _hook_shapes(self.layout.rules), self.inner.shape if self.inner else None)

    @cached_property
    def shared_shape(self) -> WorldShape:
        """The part of its shape that the world shares with its whole family."""
        family, exact = self.layout.family, self.shape
        columns = dict.fromkeys([*exact.columns, *(column.slot_ for column in family.optional_columns)], ColumnShape())
        columns[StateWord.slot_] = ColumnShape(start=exact.columns[StateWord.slot_].start)
        for column in self.columns.keys() & family.fixed_columns:
            known = exact.columns[column.slot_]
            columns[column.slot_] = known if issubclass(column, Scratch) else ColumnShape(rows=known.rows)
        varying = {slot: hook._replace(varies=True) for slot, hook in _hook_shapes(self.layout.candidate_rules).items()}
        return WorldShape(columns, exact.hooks | varying, exact.inner)

    def _column_shape(self, column: type[Column]) -> ColumnShape:
        start, rows, bits = self._slot_table[column.slot_].tolist()
        if issubclass(column, Static):
            constants = tuple(
                (name, int(self.columns[column][name][0])) for name in column.constant_fields_ if rows == 1
            )
            return ColumnShape(rows=rows, constants=constants)
        return ColumnShape(start - self.address, rows, bits - self.address if bits else 0)

    def _allocate(self, extra_scratch: Mapping[type[Scratch], int], snapshots: int) -> None:
        """Allocate the slot table, the state and the Scratch columns in one block, so that their offsets are fixed."""
        sizes, slots = self.layout.sizes, next_spare_slot()
        state = max((end for *_, end in self.layout.places()), default=0)
        scratch = {column: rows for column, rows in sizes.items() if issubclass(column, Scratch)}
        scratch = {**scratch, **extra_scratch, SnapshotWord: snapshots * _round_to_cache_line(state)}
        # The less a part's length varies, the earlier it comes, so that more of the others have a known offset.
        fixed = self.layout.family.fixed_columns
        parts = dict[type[Column], int]([(StateWord, state), *scratch.items()])
        order = sorted(parts, key=lambda c: (c not in fixed, c.any_length_, c is SnapshotWord, c.slot_))
        lengths = [slots * SLOT_WORDS, *(_column_words(column, parts[column])[0] for column in order)]
        *offsets, end = accumulate(map(_round_to_cache_line, lengths))
        starts = dict(zip(order, offsets, strict=True))
        # The processor prefetches within a page, so two threads' worlds on one page would slow each other.
        block = _aligned_block(end, _PAGE_WORDS)
        self._slot_table = block[: lengths[0]].reshape(slots, SLOT_WORDS)
        self._state = block[starts[StateWord] :][:state]
        hashed = max((end for column, *_, end in self.layout.places() if column.hashed_), default=0)
        base = block.ctypes.data
        state_base = base + 8 * starts[StateWord]
        self._install(StateWord, self._state.view(StateWord.dtype_), state_base)
        self._install(HashedWord, self._state[:hashed].view(HashedWord.dtype_), state_base)
        for state_column, start, bits, end in self.layout.places():
            array: Rows = np.ndarray(sizes[state_column], state_column.dtype_, self._state, 8 * start)
            self._install(state_column, array, state_base + 8 * start)
            if issubclass(state_column, (Component, Grouping)):
                self.presence[state_column] = self._state[bits:end].view(np.uint64)
                self._slot_table[state_column.slot_, BITS] = state_base + 8 * bits
        for column, rows in scratch.items():
            self._install(column, np.ndarray(rows, column.dtype_, block, 8 * starts[column]), base + 8 * starts[column])

    def _install(self, column: type[Column], rows: Rows, address: int = 0) -> None:
        """Make the array the column's storage, for both Python and compiled code. A known `address` saves time."""
        self.columns[column] = rows
        address, slot = address or rows.ctypes.data, column.slot_
        self.records[column] = _array_of(column, len(rows)).from_address(address)
        self._slot_table[slot, START], self._slot_table[slot, ROWS] = address, len(rows)

    def _install_rules(self) -> None:
        """Link the rules, and put an array of their addresses in each hook's slot."""
        kernels = self.layout.kernels
        self.layout.backend.link(kernels)
        self._addresses = np.array([rule.address for rule in kernels], np.int64)
        start = self._addresses.ctypes.data
        for slot, rules in self.layout.rules.items():
            self._slot_table[slot, START], self._slot_table[slot, ROWS] = start, len(rules)
            start += 8 * len(rules)
        for slot, numbers in self.layout.candidate_numbers.items():
            self._slot_table[slot, BITS] = numbers.ctypes.data


def _place_state_columns(sizes: Mapping[type[Column], int]) -> Iterator[ColumnPlace]:
    """Yield the place of each State column, laying them out one after another."""
    start = 0
    for column, rows in sizes.items():
        if issubclass(column, State):
            fields, bits = _column_words(column, rows)
            end = start + fields + bits
            yield column, start, start + fields, end
            start = end


def _hook_shapes(hooks: Mapping[int, Sequence[AnyRule]]) -> dict[int, HookShape]:
    """Return the shape of each hook that has those rules. Only the slot table can know a mod's."""
    return {
        slot: HookShape(None if any(r.mod_id for r in rules) else tuple(r.symbol for r in rules), rules[0].hook.is_task)
        for slot, rules in hooks.items()
    }


def _run_order(rule: AnyRule) -> tuple[int, str]:
    """Return a rule's sort key. Tied rules keep the order in which they were installed, and mods' follow by name."""
    return rule.priority, rule.symbol if rule.mod_id else ""


@lru_cache(4096)
def _array_of(column: type[Column], rows: int) -> Any:
    """Return the ctypes array type for a column. It is cached because making one is slow."""
    return column.struct_ * rows


def _round_to_cache_line(words: int) -> int:
    """Round a number of words up to a whole number of cache lines."""
    return words + -words % CACHE_LINE_WORDS


def _aligned_block(words: int, unit: int) -> NDArray[np.int64]:
    """Return zeroed words that start at a multiple of `unit` words and share no such unit with other data."""
    memory = np.zeros(words + 2 * unit, np.int64)
    return memory[-memory.ctypes.data // 8 % unit :][:words]


def _aligned(table: Rows) -> Rows:
    """Return a copy of the table that starts on a cache line, or a `shared_table` as it is."""
    if not table.flags.writeable and table.flags.c_contiguous and table.ctypes.data % (8 * CACHE_LINE_WORDS) == 0:
        return table
    block = _aligned_block(table.nbytes // 8 + 1, CACHE_LINE_WORDS)
    block.view(np.uint8)[: table.nbytes] = table.ravel().view(np.uint8)  # numpy copies structs field by field.
    return np.ndarray(table.shape, table.dtype, block)


def shared_table(table: Rows) -> Rows:
    """Return a read-only copy of a large table, which every layout can use without a copy of its own."""
    shared = _aligned(table)
    shared.flags.writeable = False
    return shared


def _column_words(column: type[Column], rows: int) -> tuple[int, int]:
    """Return the number of words that a column's fields take, and the number that its presence bits take."""
    field_words, bit_words = (rows * column.dtype_.itemsize + 7) // 8, (rows + 63) // 64
    if issubclass(column, Grouping):
        return field_words, GROUPS * bit_words
    return field_words, bit_words if issubclass(column, Component) else 0
