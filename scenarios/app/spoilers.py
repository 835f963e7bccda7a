"""Says what the menus and the rules keep from a player who has not yet found it."""

from rogueboard.scenarios.souls import memory_file
from rogueboard.scenarios.souls.story import STORY


def unmet_bosses() -> frozenset[str]:
    """Return the keys of the hidden Souls bosses, unless the player has met one or done what wakes her."""
    memory, _ = memory_file.read_or_blank(memory_file.locate(None))
    hidden = (key for key, boss in STORY.boss.items() if boss.haunts)
    return frozenset(key for key in hidden if not (memory.times_betrayed or memory.deaths_to(key)))


def unmet_scenarios() -> set[str]:
    """Return the names of the built-in scenarios that are fights against those bosses."""
    return {f"souls/{key}" for key in unmet_bosses()}
