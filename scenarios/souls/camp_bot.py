"""How a bot chooses between fights."""

from collections.abc import Callable

from rogueboard.scenarios.config.run_settings import CampTable
from rogueboard.scenarios.souls.camp import STARTING_WEAPONS, can_level
from rogueboard.scenarios.souls.state import FRAGMENT, RunState
from rogueboard.scenarios.souls.story import LOREKEEPER, SISTER, STORY


def suggest(journey: RunState, manner: CampTable, choices: list[str]) -> str:
    """One of the available choices, anywhere but at the choice of class."""
    wishes: dict[str, Callable[[], list[str]]] = {
        "weapon": lambda: [manner.weapon, STARTING_WEAPONS[0]],
        "camp": lambda: _camp_choices(journey, manner),
        "level": lambda: [_next_level(journey, manner)],
        "equip": lambda: [manner.weapon],
        "room": lambda: [_npc_choice(journey, manner, journey.subject)],
        "talk": lambda: ["next" if manner.listens else "skip"],
        "haunt": lambda: ["fight" if manner.explores else "skip"],
        "remorse": lambda: choices,
        "throne": lambda: choices[::-1],
    }
    return next(key for key in [*wishes.get(journey.place, list)(), "next", "back"] if key in choices)


def _camp_choices(journey: RunState, manner: CampTable) -> list[str]:
    wanted = {
        "level": _next_level(journey, manner),
        "equip": manner.weapon != journey.weapon and manner.weapon in journey.weapons,
        LOREKEEPER: journey.haunted or _npc_choice(journey, manner, LOREKEEPER),
        SISTER: _npc_choice(journey, manner, SISTER),
        "remorse": True,
        "skip": not manner.explores,
        "fight": True,
    }
    return [key for key, wish in wanted.items() if wish]


def _next_level(journey: RunState, manner: CampTable) -> str:
    stat = manner.levels[sum(journey.levels.values()) % len(manner.levels)] if manner.levels else ""
    return stat if stat and can_level(journey, stat) else ""


def _npc_choice(journey: RunState, manner: CampTable, npc: str) -> str:
    if STORY.talk(npc, journey.floor) not in (None, *journey.lore, *journey.skipped):
        return "talk"
    if npc == LOREKEEPER and FRAGMENT in journey.keepsakes:
        return "fragment"
    if STORY.talk(npc, journey.floor + 1):
        return ""
    return "kill" if manner.kills else "betray" if manner.betrays and npc == SISTER else ""
