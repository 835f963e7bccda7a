"""Slots: the fixed places in a world's directory where compiled code finds a column or a hook.

Slots are written out in the source so that import order cannot change cached code.
`ecs` uses 0-19, `board` 20-54, 220-229 and 360-379, `ai` 55-79, `enemies` 80-119, `chess` 120-134 and 210-219, `cheats`
135-169, `spells` 170-209, `duel` 256-299, `souls` 300-329, `contest` 330-339, `rl` 340-359 and `mods` 384-399.
Tools and tests use 235-255. A mod's own columns get theirs as it is loaded, from FIRST_SPARE on.
"""

SLOTS = 384  # A hook that is found at run time, such as a task or a bot, has a slot below this.
FIRST_SPARE_SLOT = 400
START, ROWS, BITS = range(3)  # The words of one slot; all zero while nothing is installed there.
SLOT_WORDS = 3
INNER_WORLD_SLOT = 0  # No column or hook has this slot. It holds the address of a world's inner world.

_owners: dict[int, str] = {}


def claim_slot(slot: int, owner: str) -> int:
    if not 0 < slot <= (top := next_spare_slot()):
        raise ValueError(f"{owner}: a slot is a number from 1 to {top}")
    if _owners.setdefault(slot, owner) != owner:
        raise ValueError(f"{owner} and {_owners[slot]} both claim slot {slot}")
    return slot


def next_spare_slot() -> int:
    """No slot from this one on has been claimed. None is ever given back, since compiled code may still use it."""
    return max([FIRST_SPARE_SLOT - 1, *_owners]) + 1
