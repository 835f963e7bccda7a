"""Typed columns. `Health(w, e).hp -= 1` reads the same compiled or interpreted, and rows are always checked."""

from __future__ import annotations

import ctypes
import inspect
from operator import attrgetter
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

import numpy as np

from rogueboard.ecs.slots import claim_slot

if TYPE_CHECKING:
    from rogueboard.ecs.world import World

Flag = Annotated[bool, ctypes.c_bool]
I8 = Annotated[int, ctypes.c_int8]
I16 = Annotated[int, ctypes.c_int16]
I32 = Annotated[int, ctypes.c_int32]
I64 = Annotated[int, ctypes.c_int64]

GROUPS = 8


class ColumnMeta(type):
    """Lets the compiler recognise a column among a function's globals."""


class Column(metaclass=ColumnMeta):
    """Subclass one of the kinds below with annotated fields. An instance is a live view of one row."""

    __slots__ = ("_record",)
    slot_: ClassVar[int]
    struct_: ClassVar[type[ctypes.Structure]]
    dtype_: ClassVar[np.dtype[np.void]]
    rewinds_: ClassVar[bool]  # Whether a rule that turns time back restores it
    title_: ClassVar[str]  # Its name in a save
    shared_: ClassVar[bool] = False  # Whether another thread may write it while compiled code runs
    hashed_: ClassVar[bool] = True  # Whether the digest covers it. If not, it may not rewind or change a game's course.
    saved_: ClassVar[bool] = True  # False for an index that is rebuilt from the other columns
    any_length_: ClassVar[bool] = False  # Whether specialized code allows for any number of rows. Not for State.
    constant_fields_: ClassVar[tuple[str, ...]] = ()  # For a Static singleton: fields that specialized code may fold

    def __init_subclass__(cls, slot: int | None = None, rewinds: bool = True) -> None:
        """Declare the subclass as a column with its annotated fields, if it names a slot."""
        if slot is not None:
            hints = inspect.get_annotations(cls, eval_str=True)
            cls.declare_(slot, cls.__name__, {name: hint.__metadata__[0] for name, hint in hints.items()}, rewinds)

    @classmethod
    def declare_(cls, slot: int, title: str, fields: dict[str, Any], rewinds: bool = True) -> None:
        """Claim the column's slot, and build its struct, dtype and properties. `fields` maps names to ctypes types."""
        cls.rewinds_, cls.title_ = rewinds, title
        cls.slot_ = claim_slot(slot, f"{cls.__module__}.{cls.__name__}")
        cls.struct_ = type(cls.__name__, (ctypes.Structure,), {"_fields_": list(fields.items())})
        cls.dtype_ = np.dtype([(name, np.dtype(kind)) for name, kind in fields.items()], align=True)
        for name in fields:
            setattr(cls, name, _field(name, writable=not issubclass(cls, Static)))

    def __init__(self, world: World, row: int = 0) -> None:
        """Make a live view of one row. Raises IndexError if there is no such row."""
        records = world.records.get(type(self), ())
        if not 0 <= row < len(records):
            raise IndexError(f"{type(self).__name__}: no such row")
        self._record = records[row]

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={getattr(self, name)}" for name in self.dtype_.names or ())
        return f"{type(self).__name__}({fields})"


class Static(Column):
    """A scenario's numbers: read-only, and shared by all its worlds."""


class State(Column):
    """What the rules change. Snapshots, digests and saves cover it.

    With a single row it is a singleton, which Bevy calls a resource.
    """


class Component(State):
    """State with a row and a presence bit for each entity. An entity ID is a row number.

    It is stored as a dense array indexed by entity, with a bitset of the entities that have it.
    """


class Grouping(State):
    """Sorts entities into GROUPS sets, each of which can be walked alone. It has a row for each, and no fields."""


class Scratch(Column):
    """A world's private scratch space. It is never copied, so nothing that outlives a pause belongs here."""


def _field(name: str, writable: bool) -> property:
    """Return a property that accesses one field of a row. A value that does not fit raises OverflowError."""

    def write(view: Column, value: int) -> None:
        setattr(view._record, name, value)
        # Compiled code would wrap silently, so the interpreted path is where such a slip shows.
        if getattr(view._record, name) != value:
            raise OverflowError(f"{type(view).__name__}.{name} cannot hold {value}")

    return property(attrgetter(f"_record.{name}"), write if writable else None)
