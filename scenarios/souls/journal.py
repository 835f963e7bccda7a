"""The menus of the journal, which holds the lore that the player has gathered, and of the Shard of Remorse."""

from rogueboard.scenarios.souls import endings
from rogueboard.scenarios.souls.menu_node import MenuNode
from rogueboard.scenarios.souls.state import REMORSE, RunState
from rogueboard.scenarios.souls.story import STORY
from rogueboard.scenarios.souls.view import Choice


def journal_menu(run: RunState) -> MenuNode:
    """Return the list of the entries that the player has. Burnt ones are disabled."""
    menu = MenuNode(run, "Your journal", [STORY.scene["journal" if run.lore else "empty_journal"]])
    for key, entry in STORY.lore.items():
        if key in run.lore:
            burnt = key in run.burnt
            detail = "Burnt. Beat her to get it back." if burnt else STORY.npc[entry.npc].title
            menu.add_link(Choice(key, entry.title, detail, not burnt), "reading", key)
    if endings.UNLOCK in run.memory.unlocks:
        menu.add_link(Choice("endings", endings.TITLE), "endings")
    return menu.add_back_link()


def reading_menu(run: RunState) -> MenuNode:
    """Return the text of one journal entry."""
    entry = STORY.lore[run.subject]
    return MenuNode(run, entry.title, entry.lines).add_back_link("journal")


def remorse_menu(run: RunState) -> MenuNode:
    """Return the choice of whose memory to see in the Shard of Remorse."""
    menu = MenuNode(run, STORY.keepsake[REMORSE].title, [STORY.scene["remorse"]])
    for npc, person in STORY.npc.items():
        key = person.remorse
        detail = "You have seen this before." if key in run.lore else ""
        menu.offer(Choice(npc, STORY.lore[key].title, detail), _use_shard, key)
    return menu.add_back_link()


def _use_shard(run: RunState, entry: str) -> None:
    """Spend the Shard of Remorse on a journal entry, and show it."""
    run.keepsakes.remove(REMORSE)
    run.remorseful = True
    run.add_lore(entry)
    run.go("reading", entry)
