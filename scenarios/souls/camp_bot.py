"""Makes a bot's choices in the menus of a Souls run, following a [camp] table."""

from collections.abc import Callable

from rogueboard.scenarios.config.run_settings import CampTable
from rogueboard.scenarios.souls.camp import STARTING_WEAPONS, can_level
from rogueboard.scenarios.souls.state import FRAGMENT, RunState
from rogueboard.scenarios.souls.story import STORY


def suggest(run: RunState, policy: CampTable, choices: list[str]) -> str:
    """Return the key of the available choice that the policy prefers. `Run` itself draws the choice of class."""
    preferences: dict[str, Callable[[], list[str]]] = {
        "weapon": lambda: [policy.weapon, STARTING_WEAPONS[0]],
        "camp": lambda: _camp_choices(run, policy),
        "level": lambda: [_next_level(run, policy)],
        "equip": lambda: [policy.weapon],
        "room": lambda: [_npc_choice(run, policy, run.subject)],
        "talk": lambda: ["next" if policy.listens else "skip"],
        "haunt": lambda: ["fight" if policy.explores else "skip"],
        "remorse": lambda: choices,
        "throne": lambda: choices[::-1],
    }
    return next(key for key in [*preferences.get(run.place, list)(), "next", "back"] if key in choices)


def _camp_choices(run: RunState, policy: CampTable) -> list[str]:
    """Return the camp's choices that the policy wants now, the most wanted first."""
    wanted = {
        "level": _next_level(run, policy),
        "equip": policy.weapon != run.weapon and policy.weapon in run.weapons,
        **{npc: run.is_room_haunted(npc) or _npc_choice(run, policy, npc) for npc in STORY.npc},
        "shard": not run.shard_raised and (not policy.keeps_shard or run.floor == len(STORY.floor)),
        "remorse": True,
        "skip": not policy.explores,
        "fight": True,
    }
    return [key for key, is_wanted in wanted.items() if is_wanted]


def _next_level(run: RunState, policy: CampTable) -> str:
    """Return the stat that the policy raises next, or "" if there is none or it cannot be raised."""
    stat = policy.levels[sum(run.levels.values()) % len(policy.levels)] if policy.levels else ""
    return stat if stat and can_level(run, stat) else ""


def _npc_choice(run: RunState, policy: CampTable, npc: str) -> str:
    """Return what the policy does in that character's room, or "" if there is no reason to visit."""
    if STORY.talk(npc, run.floor) not in (None, *run.lore, *run.skipped):
        return "talk"
    if STORY.npc[npc].reads_fragment and FRAGMENT in run.keepsakes:
        return "fragment"
    if STORY.talk(npc, run.floor + 1):
        return ""
    if policy.kills:
        return "kill"
    return "betray" if policy.betrays and STORY.npc[npc].betray else ""
