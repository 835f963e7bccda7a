"""`WorldShape`: all that specialized code may assume of a world."""

from typing import NamedTuple


class ColumnShape(NamedTuple):
    """The words of a column's slot. An address is an offset from the world's, and None must be read at run time."""

    start: int | None = None
    rows: int | None = None
    bits: int | None = None
    constants: tuple[tuple[str, int], ...] = ()  # Fields of a Static singleton, with their values


class HookShape(NamedTuple):
    """The rules of a hook."""

    rules: tuple[str, ...] | None = None  # Their symbols, or None if only the slot table knows them
    is_task: bool = False  # Whether `call_hook_at` may call it
    varies: bool = False  # Whether they are only candidates. The slot's third word then lists those that are installed.


NO_COLUMN, NO_RULES = ColumnShape(0, 0, 0), HookShape(())


class WorldShape(NamedTuple):
    """The columns and hooks of a world, by slot. It holds next to no table's values, so many scenarios share one."""

    columns: dict[int, ColumnShape]  # Any other is absent.
    hooks: dict[int, HookShape]  # Any other has no rules.
    inner: "WorldShape | None"
