"""The gate, and the camp on each floor."""

from rogueboard.scenarios.config.run_settings import STATS
from rogueboard.scenarios.souls import memory_text, npcs
from rogueboard.scenarios.souls.memory import forget
from rogueboard.scenarios.souls.menu_node import MenuNode
from rogueboard.scenarios.souls.state import REMORSE, RunState
from rogueboard.scenarios.souls.story import STORY
from rogueboard.scenarios.souls.view import Choice

STARTING_WEAPONS = ("standard", "flame")
MAX_LEVELS = 20  # In one stat


def class_menu(journey: RunState) -> MenuNode:
    place = MenuNode(journey, "The gate", [STORY.scene["gate"]])
    for piece, words in STORY.piece.items():
        place.offer(Choice(piece, piece.title(), words), choose_class, piece)
    return place


def choose_class(journey: RunState, piece: str) -> None:
    journey.piece = piece
    journey.go("camp" if journey.weapon else "weapon")


def weapon_menu(journey: RunState) -> MenuNode:
    place = MenuNode(journey, "The gate", [STORY.scene["armoury"]])
    for key in STARTING_WEAPONS:
        place.offer(Choice(key, STORY.weapon[key].title, STORY.weapon[key].text), equip_weapon, key)
    return place


def equip_weapon(journey: RunState, weapon: str) -> None:
    journey.weapon, journey.weapons = weapon, list(dict.fromkeys([*journey.weapons, weapon]))
    journey.go("camp" if journey.piece else "class")


def camp_menu(journey: RunState) -> MenuNode:
    floor = journey.current_floor
    boss = STORY.boss[floor.boss].name
    place = MenuNode(journey, f"Floor {journey.floor}: {floor.title}", [floor.text], boss=floor.boss)
    place.add_link(Choice("fight", f"Fight {boss}", f"Death {journey.stakes}."), "fight", floor.boss)
    if floor.optional:
        question = f"Leave {boss} and the reward behind for this run?"
        place.offer(Choice("skip", "Take the stair down", "This fight is optional.", confirm=question), descend)
    npcs.add_npc_links(place)
    cost = f"The next level costs {journey.level_cost:,} Ashlight."
    place.add_link(Choice("level", "Level up", cost), "level")
    armed = len(journey.weapons) > 1
    place.add_link(Choice("equip", "Change weapon", "" if armed else "You carry only one.", armed), "equip")
    if REMORSE in journey.keepsakes:
        place.add_link(Choice("remorse", "Look into the Shard of Remorse", STORY.keepsake[REMORSE].text), "remorse")
    place.add_link(
        Choice("journal", "Read your journal", f"{len(journey.readable_lore)} of {len(STORY.lore)} entries"), "journal"
    )
    return place.add_link(Choice("memory", memory_text.TITLE), "memory")


def descend(journey: RunState) -> None:
    journey.floor += 1
    journey.go("camp")


def level_menu(journey: RunState) -> MenuNode:
    place, cost = MenuNode(journey, "Level up", [STORY.scene["level"]]), journey.level_cost
    for stat in STATS:
        detail = f"+{journey.level_bonus}% for {cost:,} Ashlight."
        if journey.levels[stat] >= MAX_LEVELS:
            detail = "It can go no higher."
        elif cost > journey.ashlight:
            detail += f" You have {journey.ashlight:,}."
        place.offer(Choice(stat, stat.title(), detail, can_level(journey, stat)), _level_up, stat)
    return place.add_back_link()


def can_level(journey: RunState, stat: str) -> bool:
    return journey.levels[stat] < MAX_LEVELS and journey.level_cost <= journey.ashlight


def _level_up(journey: RunState, stat: str) -> None:
    journey.ashlight -= journey.level_cost
    journey.levels[stat] += 1


def equip_menu(journey: RunState) -> MenuNode:
    place = MenuNode(journey, "Change weapon", [STORY.scene["equip"]])
    for key in journey.weapons:
        weapon = STORY.weapon[key]
        place.offer(Choice(key, weapon.title + " (in hand)" * (key == journey.weapon), weapon.text), equip_weapon, key)
    return place.add_back_link()


def memory_menu(journey: RunState) -> MenuNode:
    place = MenuNode(journey, memory_text.TITLE, memory_text.describe_memory(journey.memory))
    return place.offer(memory_text.RESET_CHOICE, RunState.update_memory, forget).add_back_link()
