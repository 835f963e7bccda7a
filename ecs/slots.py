"""Slots: the fixed places in a world's slot table where compiled code finds a column or a hook.

Cached code holds slots, so they may not depend on import order. A rule set writes its own out in the source, and may
take any that is free: 18, 19, 89, 215-219 and 512-639 are. Tools and tests use 235-255. To make more room, raise SLOTS.

Mechanics are given theirs in the order of their list: cheats from 138-168 and 400-447, spell effects from 448-469, and
enemy behaviours from 480-511. A mod's columns get theirs as it is loaded, from FIRST_SPARE_SLOT on.
"""

SLOTS = 640  # A hook that is found at run time, such as a task or a bot, has a slot below this.
FIRST_SPARE_SLOT = SLOTS
START, ROWS, BITS = range(3)  # The words of one slot; all zero while nothing is installed there.
SLOT_WORDS = 3
INNER_WORLD_SLOT = 0  # No column or hook has this slot. It holds the address of a world's inner world.

_owners: dict[int, str] = {}


def claim_slot(slot: int, owner: str) -> int:
    """Reserve the slot for its owner, and return it. Raises ValueError if it is taken or out of range."""
    if not 0 < slot <= (top := next_spare_slot()):
        raise ValueError(f"{owner}: a slot is a number from 1 to {top}")
    if _owners.setdefault(slot, owner) != owner:
        raise ValueError(f"{owner} and {_owners[slot]} both claim slot {slot}")
    return slot


def name_in_slot(slot: int) -> str:
    """Return the name of the column or hook that has claimed the slot."""
    return _owners[slot].rpartition(".")[2]


def next_spare_slot() -> int:
    """Return the slot after the highest claimed one. None is ever given back, since compiled code may still use it."""
    return max([FIRST_SPARE_SLOT - 1, *_owners]) + 1
