"""`WorldShape`: all that specialized code may assume of a world."""

from typing import NamedTuple

MAX_ROWS = 1 << 40  # More than any column has


class SlotShape(NamedTuple):
    """What is known of one column or hook. An address is an offset from the world's, or None if it must be read."""

    start: int | None = None
    bits: int | None = None
    least_rows: int = 0
    most_rows: int = MAX_ROWS
    constants: tuple[tuple[str, int], ...] = ()  # Fields of a Static singleton, with their values


ABSENT = SlotShape(0, 0, 0, 0)


class WorldShape(NamedTuple):
    """The columns and rules of a world. It holds next to no table's values, so many scenarios share one shape."""

    slots: dict[int, SlotShape]  # Any other slot is ABSENT.
    rules: dict[int, tuple[str, ...]]  # The symbols of each hook's rules, unless one of them is a mod's
    tasks: tuple[int, ...]  # The hooks among those that `call_hook_at` may call
    inner: "WorldShape | None"

    def rules_of(self, slot: int) -> tuple[str, ...] | None:
        """Return the symbols of the hook's rules, or None if only the slot table knows them."""
        return self.rules.get(slot) if slot in self.slots else ()
