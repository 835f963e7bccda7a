"""The lore that the player has gathered, and the Shard of Remorse, which adds to it."""

from rogueboard.scenarios.souls import endings
from rogueboard.scenarios.souls.journey import REMORSE, Journey
from rogueboard.scenarios.souls.page import Choice
from rogueboard.scenarios.souls.place import Place
from rogueboard.scenarios.souls.story import LOREKEEPER, SISTER, STORY

MEMORIES = {LOREKEEPER: "the-lorekeepers-memory", SISTER: "the-sisters-memory"}


def journal(journey: Journey) -> Place:
    place = Place(journey, "Your journal", [STORY.scene["journal" if journey.lore else "empty_journal"]])
    for key, entry in STORY.lore.items():
        if key in journey.lore:
            burnt = key in journey.burnt
            detail = "Burnt. Beat her to get it back." if burnt else STORY.npc[entry.npc].title
            place.door(Choice(key, entry.title, detail, not burnt), "reading", key)
    if endings.UNLOCK in journey.memory.unlocks:
        place.door(Choice("endings", endings.TITLE), "endings")
    return place.way_back()


def reading(journey: Journey) -> Place:
    entry = STORY.lore[journey.subject]
    return Place(journey, entry.title, entry.lines).way_back("journal")


def remorse(journey: Journey) -> Place:
    place = Place(journey, STORY.keepsake[REMORSE].title, [STORY.scene["remorse"]])
    for npc, key in MEMORIES.items():
        detail = "You have seen this before." if key in journey.lore else ""
        place.offer(Choice(npc, STORY.lore[key].title, detail), _look, key)
    return place.way_back()


def _look(journey: Journey, entry: str) -> None:
    journey.keepsakes.remove(REMORSE)
    journey.remorseful = True
    journey.write_down(entry)
    journey.go("reading", entry)
