"""The lore that the player has gathered, and the Shard of Remorse, which adds to it."""

from rogueboard.scenarios.souls import endings
from rogueboard.scenarios.souls.menu_node import MenuNode
from rogueboard.scenarios.souls.state import REMORSE, RunState
from rogueboard.scenarios.souls.story import LOREKEEPER, SISTER, STORY
from rogueboard.scenarios.souls.view import Choice

MEMORIES = {LOREKEEPER: "the-lorekeepers-memory", SISTER: "the-sisters-memory"}


def journal_menu(journey: RunState) -> MenuNode:
    place = MenuNode(journey, "Your journal", [STORY.scene["journal" if journey.lore else "empty_journal"]])
    for key, entry in STORY.lore.items():
        if key in journey.lore:
            burnt = key in journey.burnt
            detail = "Burnt. Beat her to get it back." if burnt else STORY.npc[entry.npc].title
            place.add_link(Choice(key, entry.title, detail, not burnt), "reading", key)
    if endings.UNLOCK in journey.memory.unlocks:
        place.add_link(Choice("endings", endings.TITLE), "endings")
    return place.add_back_link()


def reading_menu(journey: RunState) -> MenuNode:
    entry = STORY.lore[journey.subject]
    return MenuNode(journey, entry.title, entry.lines).add_back_link("journal")


def remorse_menu(journey: RunState) -> MenuNode:
    place = MenuNode(journey, STORY.keepsake[REMORSE].title, [STORY.scene["remorse"]])
    for npc, key in MEMORIES.items():
        detail = "You have seen this before." if key in journey.lore else ""
        place.offer(Choice(npc, STORY.lore[key].title, detail), _use_shard, key)
    return place.add_back_link()


def _use_shard(journey: RunState, entry: str) -> None:
    journey.keepsakes.remove(REMORSE)
    journey.remorseful = True
    journey.add_lore(entry)
    journey.go("reading", entry)
