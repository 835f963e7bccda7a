"""The menus at the end of a run: the throne, its endings, and death."""

from rogueboard.scenarios.souls.memory import append_to_field
from rogueboard.scenarios.souls.menu_node import MenuNode
from rogueboard.scenarios.souls.state import RunState
from rogueboard.scenarios.souls.story import STORY
from rogueboard.scenarios.souls.view import Choice
from rogueboard.scenarios.view import Outcome

TITLE, UNLOCK = "The endings", "endings"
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
    text = []
    for key, ending in STORY.ending.items():
        note = "reached" if f"ending-{key}" in run.memory.unlocks else (ending.needs or ending.choice).rstrip(".")
        text.append(f"{ending.title} ({note}). {ending.text}")
    menu = MenuNode(run, TITLE, text)
    return menu if run.outcome else menu.add_back_link("journal")


def death_menu(run: RunState) -> MenuNode:
    """Return the text for a death, or for running out of time."""
    died = run.outcome and run.outcome.winner
    title = f"Slain by {STORY.boss[run.subject].name}" if died else "Out of time"
    scene = "death" if died else "timeout"
    if run.checkpoints:
        scene += "_with_checkpoints"
    return MenuNode(run, title, [STORY.scene[scene]], boss=run.subject)
