"""How a run ends."""

from rogueboard.scenarios.souls.memory import append_to_field
from rogueboard.scenarios.souls.menu_node import MenuNode
from rogueboard.scenarios.souls.state import RunState
from rogueboard.scenarios.souls.story import SISTER, STORY
from rogueboard.scenarios.souls.view import Choice
from rogueboard.scenarios.view import Outcome

TITLE, UNLOCK = "The endings", "endings"
_CONFIRM_ENDING = "End the run this way?"  # The first ending lies where "Go on" has just been.


def throne_menu(journey: RunState) -> MenuNode:
    earned = {
        "mercy": journey.remorseful and not (journey.betrayed or journey.killed),
        "ember": SISTER in journey.beaten,
        "silence": len(journey.killed) == len(STORY.npc),
    }
    place = MenuNode(journey, journey.current_floor.title, [STORY.scene["throne"]], boss=journey.current_floor.boss)
    for key, ending in STORY.ending.items():
        place.offer(
            Choice(key, ending.choice, ending.needs, earned.get(key, True), _CONFIRM_ENDING), _choose_ending, key
        )
    return place


def _choose_ending(journey: RunState, key: str) -> None:
    journey.update_memory(append_to_field("unlocks", f"ending-{key}"))
    journey.end(Outcome("white", key))
    journey.go("ending", key)


def ending_menu(journey: RunState) -> MenuNode:
    chosen = STORY.ending[journey.subject]
    return MenuNode(journey, chosen.title, [chosen.text]).add_link(Choice("next", TITLE), "endings")


def endings_menu(journey: RunState) -> MenuNode:
    text = []
    for key, each in STORY.ending.items():
        note = "reached" if f"ending-{key}" in journey.memory.unlocks else (each.needs or each.choice).rstrip(".")
        text.append(f"{each.title} ({note}). {each.text}")
    place = MenuNode(journey, TITLE, text)
    return place if journey.outcome else place.add_back_link("journal")


def death_menu(journey: RunState) -> MenuNode:
    died = journey.outcome and journey.outcome.winner
    title = f"Slain by {STORY.boss[journey.subject].name}" if died else "Out of time"
    scene = ("death" if died else "timeout") + "_with_checkpoints" * journey.checkpoints
    return MenuNode(journey, title, [STORY.scene[scene]], boss=journey.subject)
