"""Slots: the fixed places in a world's slot table where compiled code finds a column or a hook.

Cached code holds slots, so they may not depend on import order. A rule set writes its own out in the source.
`ecs` uses 0-19, `board` 20-54, 220-229 and 360-379, `ai` 55-79, `enemies` 80-119, `chess` 120-134 and 210-219, `cheats`
135-169, `spells` 170-209, `duel` 256-299, `souls` 300-329, `contest` 330-339, `rl` 340-359 and `mods` 384-399.
Tools and tests use 235-255.

Mechanics are given theirs in the order of their list: cheats from their rule set's range and 400-447, spell effects
from 448-479, and enemy behaviours from 480-511. A mod's columns get theirs as it is loaded, from FIRST_SPARE_SLOT on.
"""

SLOTS = 512  # A hook that is found at run time, such as a task or a bot, has a slot below this.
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


def next_spare_slot() -> int:
    """Return the slot after the highest claimed one. None is ever given back, since compiled code may still use it."""
    return max([FIRST_SPARE_SLOT - 1, *_owners]) + 1
