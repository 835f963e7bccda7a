"""What a fight does to a run: what it teaches the Entity, what it costs, and each boss's reward."""

from collections.abc import Iterator

from rogueboard.scenarios.arena.build import NO_HABITS
from rogueboard.scenarios.arena.encounter import Aftermath
from rogueboard.scenarios.scene import Outcome
from rogueboard.scenarios.souls import camp, endings
from rogueboard.scenarios.souls.journey import FRAGMENT, PHASE_SHARD, REMORSE, RING, Journey
from rogueboard.scenarios.souls.memory import Fought, lists
from rogueboard.scenarios.souls.page import Choice
from rogueboard.scenarios.souls.place import Place
from rogueboard.scenarios.souls.story import SISTER, STORY

_KEEPSAKES = {"watcher": FRAGMENT, "fractured": PHASE_SHARD, "judge": REMORSE, SISTER: RING}


def fight(journey: Journey) -> Place:
    return Place(journey, STORY.boss[journey.subject].title, [], boss=journey.subject)


def settle(journey: Journey, outcome: Outcome | None, aftermath: Aftermath, passive: str) -> None:
    """Without an `outcome` the player has left it. `passive` is the one that the Knight drops in this run."""
    boss, habits, winner = journey.subject, aftermath.habits, outcome and outcome.winner
    journey.teach(Fought(journey.build(), habits, boss, died=winner == "black", told=journey.told))
    journey.told = NO_HABITS
    journey.met = list(dict.fromkeys([*journey.met, boss]))
    journey.dodges = journey.dodges[0] + habits.dodge_left, journey.dodges[1] + habits.dodge_right
    journey.burnt += journey.legible[::-1][: aftermath.burnt]
    news = []
    if aftermath.shard_used:
        journey.keepsakes.remove(PHASE_SHARD)
        news.append("The Phase Shard is spent.")
    if winner == "white":
        journey.beaten.append(boss)
        journey.go("spoils", boss, *news, *_reward(journey, boss, passive))
    elif outcome:
        journey.end(Outcome("black", boss) if winner else outcome)
        journey.go("death", boss)
    else:
        journey.retreats += 1
        journey.go("camp", "", "You back out of the fight. It has seen what you did there.", *news)


def _reward(journey: Journey, boss: str, passive: str) -> Iterator[str]:
    if boss == "entity":
        journey.teach(lists("unlocks", endings.UNLOCK))
        return
    gain = journey.prices.victory * journey.floor + journey.prices.stash * (boss == "ash-knight")
    journey.ashlight += gain
    yield f"You gain {gain:,} Ashlight."
    if boss == "ash-knight":
        journey.weapons = list(dict.fromkeys([*journey.weapons, "heavy"]))
        journey.passives.append(passive)
        yield f"You take his {STORY.weapon['heavy'].title.lower()}, and learn {STORY.passive[passive].title}."
    elif (key := _KEEPSAKES[boss]) not in journey.keepsakes:
        journey.keepsakes.append(key)
        yield f"You take the {STORY.keepsake[key].title}. {STORY.keepsake[key].text}"
    if boss == SISTER:
        journey.haunted, journey.burnt = False, []
        journey.teach(lists("unlocks", RING))


def spoils(journey: Journey) -> Place:
    boss, onward = STORY.boss[journey.subject], Choice("next", "Go on")
    place = Place(journey, f"{boss.title} falls", [boss.text], boss=journey.subject)
    if journey.subject == SISTER:
        return place.door(onward, "camp")
    return place.door(onward, "throne") if journey.floor == len(STORY.floor) else place.offer(onward, camp.descend)
