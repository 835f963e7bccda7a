"""What a fight does to a run: what it teaches the Entity, what it costs, and each boss's reward."""

from collections.abc import Iterator

from rogueboard.scenarios.arena.encounter import EncounterResult
from rogueboard.scenarios.arena.loadout import NO_HABITS
from rogueboard.scenarios.souls import camp, endings
from rogueboard.scenarios.souls.memory import FightUpdate, append_to_field
from rogueboard.scenarios.souls.menu_node import MenuNode
from rogueboard.scenarios.souls.state import ASH_RING, FRAGMENT, PHASE_SHARD, REMORSE, RunState
from rogueboard.scenarios.souls.story import SISTER, STORY
from rogueboard.scenarios.souls.view import Choice
from rogueboard.scenarios.view import Outcome

_KEEPSAKES = {"watcher": FRAGMENT, "fractured": PHASE_SHARD, "judge": REMORSE, SISTER: ASH_RING}


def fight_menu(journey: RunState) -> MenuNode:
    return MenuNode(journey, STORY.boss[journey.subject].title, [], boss=journey.subject)


def apply_fight_result(journey: RunState, outcome: Outcome | None, aftermath: EncounterResult, passive: str) -> None:
    """Without an `outcome` the player has left it. `passive` is the one that the Knight drops in this run."""
    boss, habits, winner = journey.subject, aftermath.habits, outcome and outcome.winner
    journey.update_memory(FightUpdate(journey.build(), habits, boss, died=winner == "black", told=journey.told))
    journey.told = NO_HABITS
    journey.met = list(dict.fromkeys([*journey.met, boss]))
    journey.dodges = journey.dodges[0] + habits.dodge_left, journey.dodges[1] + habits.dodge_right
    journey.burnt += journey.readable_lore[::-1][: aftermath.burnt]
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


def _reward(journey: RunState, boss: str, passive: str) -> Iterator[str]:
    if boss == "entity":
        journey.update_memory(append_to_field("unlocks", endings.UNLOCK))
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
        journey.update_memory(append_to_field("unlocks", ASH_RING))


def rewards_menu(journey: RunState) -> MenuNode:
    boss, onward = STORY.boss[journey.subject], Choice("next", "Go on")
    place = MenuNode(journey, f"{boss.title} falls", [boss.text], boss=journey.subject)
    if journey.subject == SISTER:
        return place.add_link(onward, "camp")
    return place.add_link(onward, "throne") if journey.floor == len(STORY.floor) else place.offer(onward, camp.descend)
