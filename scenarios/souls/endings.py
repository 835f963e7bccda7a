"""The menus at the end of a run: the throne, its endings, and death."""

from collections.abc import Iterator

from rogueboard.scenarios.souls.memory import Memory, append_to_field
from rogueboard.scenarios.souls.menu_node import MenuNode
from rogueboard.scenarios.souls.state import RunState
from rogueboard.scenarios.souls.story import STORY
from rogueboard.scenarios.souls.view import Choice
from rogueboard.scenarios.view import Outcome

TITLE, UNLOCK = "The endings", "endings"
FILE = "lore/endings.md"  # In the player's folder
_CONFIRM_ENDING = "End the run this way?"  # The first ending lies where "Go on" has just been.


def throne_menu(run: RunState) -> MenuNode:
    """Return the choice of endings. Those that the run has not earned are disabled."""
    earned = {
        "mercy": run.remorseful and not (run.betrayed or run.killed),
        "silence": len(run.killed) == len(STORY.npc),
    }
    menu = MenuNode(run, run.current_floor.title, [STORY.scene["throne"]], boss=run.current_floor.boss)
    for key, ending in STORY.ending.items():
        enabled = earned.get(key, True) and (not ending.after_boss or ending.after_boss in run.beaten)
        menu.offer(Choice(key, ending.choice, ending.needs, enabled, _CONFIRM_ENDING), _choose_ending, key)
    return menu


def _choose_ending(run: RunState, key: str) -> None:
    """Win the run with that ending, and unlock it in the memory."""
    run.update_memory(append_to_field("unlocks", f"ending-{key}"))
    run.end(Outcome("white", key))
    run.go("ending", key)


def ending_menu(run: RunState) -> MenuNode:
    """Return the text of the ending that was chosen."""
    chosen = STORY.ending[run.subject]
    return MenuNode(run, chosen.title, [chosen.text]).add_link(Choice("next", TITLE), "endings")


def endings_menu(run: RunState) -> MenuNode:
    """Return the list of all endings, saying which have been reached and how to reach the rest."""
    menu = MenuNode(run, TITLE, [f"{heading}. {text}" for heading, text in _passages(run.memory)])
    return menu if run.outcome else menu.add_back_link("journal")


def endings_markdown(memory: Memory) -> str:
    """Return the page of all endings, as the text of `FILE`."""
    return "\n".join([f"# {TITLE}\n", *(f"## {heading}\n\n{text}\n" for heading, text in _passages(memory))])


def _passages(memory: Memory) -> Iterator[tuple[str, str]]:
    """Yield each ending's title, with whether it has been reached or what it needs, and its text."""
    for key, ending in STORY.ending.items():
        note = "reached" if f"ending-{key}" in memory.unlocks else (ending.needs or ending.choice).rstrip(".")
        yield f"{ending.title} ({note})", ending.text


def death_menu(run: RunState) -> MenuNode:
    """Return the text for a death, or for running out of time."""
    died = run.outcome and run.outcome.winner
    title = f"Slain by {STORY.boss[run.subject].name}" if died else "Out of time"
    scene = "death" if died else "timeout"
    if run.checkpoints:
        scene += "_with_checkpoints"
    return MenuNode(run, title, [STORY.scene[scene]], boss=run.subject)
