"""How a run ends."""

from rogueboard.scenarios.scene import Outcome
from rogueboard.scenarios.souls.journey import Journey
from rogueboard.scenarios.souls.memory import lists
from rogueboard.scenarios.souls.page import Choice
from rogueboard.scenarios.souls.place import Place
from rogueboard.scenarios.souls.story import SISTER, STORY

TITLE, UNLOCK = "The endings", "endings"
_LAST_QUESTION = "End the run this way?"  # The first ending lies where "Go on" has just been.


def throne(journey: Journey) -> Place:
    earned = {
        "mercy": journey.remorseful and not (journey.betrayed or journey.killed),
        "ember": SISTER in journey.beaten,
        "silence": len(journey.killed) == len(STORY.npc),
    }
    place = Place(journey, journey.here.title, [STORY.scene["throne"]], boss=journey.here.boss)
    for key, ending in STORY.ending.items():
        place.offer(Choice(key, ending.choice, ending.needs, earned.get(key, True), _LAST_QUESTION), _end, key)
    return place


def _end(journey: Journey, key: str) -> None:
    journey.teach(lists("unlocks", f"ending-{key}"))
    journey.end(Outcome("white", key))
    journey.go("ending", key)


def ending(journey: Journey) -> Place:
    chosen = STORY.ending[journey.subject]
    return Place(journey, chosen.title, [chosen.text]).door(Choice("next", TITLE), "endings")


def all_endings(journey: Journey) -> Place:
    text = []
    for key, each in STORY.ending.items():
        note = "reached" if f"ending-{key}" in journey.memory.unlocks else (each.needs or each.choice).rstrip(".")
        text.append(f"{each.title} ({note}). {each.text}")
    place = Place(journey, TITLE, text)
    return place if journey.outcome else place.way_back("journal")


def death(journey: Journey) -> Place:
    died = journey.outcome and journey.outcome.winner
    title = f"Slain by {STORY.boss[journey.subject].name}" if died else "Out of time"
    scene = ("death" if died else "timeout") + "_with_checkpoints" * journey.checkpoints
    return Place(journey, title, [STORY.scene[scene]], boss=journey.subject)
