"""Applies a fight's result to a run: what the Entity learns, what the player loses, and the boss's rewards."""

from collections.abc import Iterator

from rogueboard.scenarios.arena.encounter import EncounterResult
from rogueboard.scenarios.arena.loadout import NO_HABITS
from rogueboard.scenarios.souls import camp, endings
from rogueboard.scenarios.souls.memory import FightUpdate, append_to_field
from rogueboard.scenarios.souls.menu_node import MenuNode
from rogueboard.scenarios.souls.state import PHASE_SHARD, RunState
from rogueboard.scenarios.souls.story import STORY
from rogueboard.scenarios.souls.view import Choice
from rogueboard.scenarios.view import Outcome


def fight_menu(run: RunState) -> MenuNode:
    """Return the menu of a run that is in a fight, which offers no choices."""
    return MenuNode(run, STORY.boss[run.subject].title, [], boss=run.subject)


def apply_fight_result(run: RunState, outcome: Outcome | None, result: EncounterResult, passive: str) -> None:
    """Update the run after a fight. No `outcome` means a retreat. `passive` is the one that this run's boss drops."""
    boss, habits = run.subject, result.habits
    winner = outcome.winner if outcome else None
    run.update_memory(FightUpdate(run.build(), habits, boss, died=winner == "black", told=run.told))
    run.told = NO_HABITS
    run.met = list(dict.fromkeys([*run.met, boss]))
    run.dodges = run.dodges[0] + habits.dodge_left, run.dodges[1] + habits.dodge_right
    run.burnt += run.readable_lore[::-1][: result.burnt]
    news = []
    if result.shard_used:
        run.keepsakes.remove(PHASE_SHARD)
        run.shard_raised = False
        news.append("The Phase Shard is spent.")
    if winner == "white":
        run.beaten.append(boss)
        run.go("spoils", boss, *news, *_reward(run, boss, passive))
    elif outcome:
        run.end(Outcome("black", boss) if winner else outcome)
        run.go("death", boss)
    else:
        run.retreats += 1
        run.go("camp", "", "You back out of the fight. It has seen what you did there.", *news)


def _reward(run: RunState, boss: str, passive: str) -> Iterator[str]:
    """Give the player the boss's rewards, and yield a sentence about each."""
    rewards = STORY.boss[boss]
    if rewards.ashlight:
        gain = run.prices.victory * run.floor + (run.prices.stash if rewards.stash else 0)
        run.ashlight += gain
        yield f"You gain {gain:,} Ashlight."
    if rewards.weapon:
        run.weapons = list(dict.fromkeys([*run.weapons, rewards.weapon]))
        run.passives.append(passive)
        yield f"You take his {STORY.weapon[rewards.weapon].title.lower()}, and learn {STORY.passive[passive].title}."
    if (key := rewards.keepsake) and key not in run.keepsakes:
        run.keepsakes.append(key)
        yield f"You take the {STORY.keepsake[key].title}. {STORY.keepsake[key].text}"
    if rewards.haunts:
        run.haunted, run.burnt = False, []
    if rewards.unlocks:
        run.update_memory(append_to_field("unlocks", rewards.unlocks))
    if rewards.unlocks == endings.UNLOCK:
        yield f"All the endings are in your journal, and in {endings.FILE} in your Rogueboard folder."


def rewards_menu(run: RunState) -> MenuNode:
    """Return the menu after a victory, which leads to the camp, the next floor or the throne."""
    boss, onward = STORY.boss[run.subject], Choice("next", "Go on")
    menu = MenuNode(run, f"{boss.title} falls", [boss.text], boss=run.subject)
    if boss.haunts:
        return menu.add_link(onward, "camp")
    return menu.add_link(onward, "throne") if run.floor == len(STORY.floor) else menu.offer(onward, camp.descend)
