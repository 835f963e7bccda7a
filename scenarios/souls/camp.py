"""The gate, and the camp on each floor."""

from rogueboard.scenarios.souls import insight, people
from rogueboard.scenarios.souls.journey import REMORSE, Journey
from rogueboard.scenarios.souls.memory import forget
from rogueboard.scenarios.souls.page import Choice
from rogueboard.scenarios.souls.place import Place
from rogueboard.scenarios.souls.settings import STATS
from rogueboard.scenarios.souls.story import STORY

STARTING_WEAPONS = ("standard", "flame")
MOST_LEVELS = 20  # In one stat


def gate(journey: Journey) -> Place:
    place = Place(journey, "The gate", [STORY.scene["gate"]])
    for piece, words in STORY.piece.items():
        place.offer(Choice(piece, piece.title(), words), become, piece)
    return place


def become(journey: Journey, piece: str) -> None:
    journey.piece = piece
    journey.go("camp" if journey.weapon else "weapon")


def armoury(journey: Journey) -> Place:
    place = Place(journey, "The gate", [STORY.scene["armoury"]])
    for key in STARTING_WEAPONS:
        place.offer(Choice(key, STORY.weapon[key].title, STORY.weapon[key].text), wield, key)
    return place


def wield(journey: Journey, weapon: str) -> None:
    journey.weapon, journey.weapons = weapon, list(dict.fromkeys([*journey.weapons, weapon]))
    journey.go("camp" if journey.piece else "class")


def camp(journey: Journey) -> Place:
    floor = journey.here
    boss = STORY.boss[floor.boss].name
    place = Place(journey, f"Floor {journey.floor}: {floor.title}", [floor.text], boss=floor.boss)
    place.door(Choice("fight", f"Fight {boss}", f"Death {journey.stakes}."), "fight", floor.boss)
    if floor.optional:
        question = f"Leave {boss} and the reward behind for this run?"
        place.offer(Choice("skip", "Take the stair down", "This fight is optional.", confirm=question), descend)
    people.add_doors(place)
    cost = f"The next level costs {journey.level_cost:,} Ashlight."
    place.door(Choice("level", "Level up", cost), "level")
    armed = len(journey.weapons) > 1
    place.door(Choice("equip", "Change weapon", "" if armed else "You carry only one.", armed), "equip")
    if REMORSE in journey.keepsakes:
        place.door(Choice("remorse", "Look into the Shard of Remorse", STORY.keepsake[REMORSE].text), "remorse")
    place.door(
        Choice("journal", "Read your journal", f"{len(journey.legible)} of {len(STORY.lore)} entries"), "journal"
    )
    return place.door(Choice("memory", insight.TITLE), "memory")


def descend(journey: Journey) -> None:
    journey.floor += 1
    journey.go("camp")


def levelling(journey: Journey) -> Place:
    place, cost = Place(journey, "Level up", [STORY.scene["level"]]), journey.level_cost
    for stat in STATS:
        detail = f"+{journey.level_bonus}% for {cost:,} Ashlight."
        if journey.levels[stat] >= MOST_LEVELS:
            detail = "It can go no higher."
        elif cost > journey.ashlight:
            detail += f" You have {journey.ashlight:,}."
        place.offer(Choice(stat, stat.title(), detail, can_level(journey, stat)), _level_up, stat)
    return place.way_back()


def can_level(journey: Journey, stat: str) -> bool:
    return journey.levels[stat] < MOST_LEVELS and journey.level_cost <= journey.ashlight


def _level_up(journey: Journey, stat: str) -> None:
    journey.ashlight -= journey.level_cost
    journey.levels[stat] += 1


def equipping(journey: Journey) -> Place:
    place = Place(journey, "Change weapon", [STORY.scene["equip"]])
    for key in journey.weapons:
        weapon = STORY.weapon[key]
        place.offer(Choice(key, weapon.title + " (in hand)" * (key == journey.weapon), weapon.text), wield, key)
    return place.way_back()


def mirror(journey: Journey) -> Place:
    place = Place(journey, insight.TITLE, insight.insights(journey.memory))
    return place.offer(insight.RESET, Journey.teach, forget).way_back()
