"""The menus of a Souls run's start, and of the camp on each floor."""

from rogueboard.scenarios.config.run_settings import STATS
from rogueboard.scenarios.souls import memory_text, npcs
from rogueboard.scenarios.souls.memory import forget
from rogueboard.scenarios.souls.menu_node import MenuNode
from rogueboard.scenarios.souls.state import PHASE_SHARD, REMORSE, RunState
from rogueboard.scenarios.souls.story import STORY
from rogueboard.scenarios.souls.view import Choice

STARTING_WEAPONS = ("standard", "flame")
MAX_LEVELS = 20  # In one stat


def class_menu(run: RunState) -> MenuNode:
    """Return the choice of class, with which a run begins."""
    menu = MenuNode(run, "The gate", [STORY.scene["gate"]])
    for piece, words in STORY.piece.items():
        menu.offer(Choice(piece, piece.title(), words), choose_class, piece)
    return menu


def choose_class(run: RunState, piece: str) -> None:
    """Set the player's class, and go on to the choice of weapon if that is still open."""
    run.piece = piece
    run.go("camp" if run.weapon else "weapon")


def weapon_menu(run: RunState) -> MenuNode:
    """Return the choice of starting weapon."""
    menu = MenuNode(run, "The gate", [STORY.scene["armoury"]])
    for key in STARTING_WEAPONS:
        menu.offer(Choice(key, STORY.weapon[key].title, STORY.weapon[key].text), equip_weapon, key)
    return menu


def equip_weapon(run: RunState, weapon: str) -> None:
    """Put a weapon in the player's hand, and go to the camp, or first to the choice of class."""
    run.weapon, run.weapons = weapon, list(dict.fromkeys([*run.weapons, weapon]))
    run.go("camp" if run.piece else "class")


def camp_menu(run: RunState) -> MenuNode:
    """Return the menu of the present floor's camp."""
    floor = run.current_floor
    boss = STORY.boss[floor.boss].name
    menu = MenuNode(run, f"Floor {run.floor}: {floor.title}", [floor.text], boss=floor.boss)
    menu.add_link(Choice("fight", f"Fight {boss}", f"Death {run.stakes}."), "fight", floor.boss)
    if floor.optional:
        question = f"Leave {boss} and the reward behind for this run?"
        menu.offer(Choice("skip", "Take the stair down", "This fight is optional.", confirm=question), descend)
    npcs.add_npc_links(menu)
    cost = f"The next level costs {run.level_cost:,} Ashlight."
    menu.add_link(Choice("level", "Level up", cost), "level")
    has_spare = len(run.weapons) > 1
    menu.add_link(Choice("equip", "Change weapon", "" if has_spare else "You carry only one.", has_spare), "equip")
    if PHASE_SHARD in run.keepsakes and run.shard_raised:
        menu.offer(Choice("shard", "Put the Phase Shard away", "Keep it for a later fight."), _turn_shard)
    elif PHASE_SHARD in run.keepsakes:
        detail = "It is spent on the next boss to copy you, who gets a Pawn instead."
        menu.offer(Choice("shard", "Raise the Phase Shard", detail), _turn_shard)
    if REMORSE in run.keepsakes:
        menu.add_link(Choice("remorse", "Look into the Shard of Remorse", STORY.keepsake[REMORSE].text), "remorse")
    menu.add_link(
        Choice("journal", "Read your journal", f"{len(run.readable_lore)} of {len(STORY.lore)} entries"), "journal"
    )
    return menu.add_link(Choice("memory", memory_text.TITLE), "memory")


def _turn_shard(run: RunState) -> None:
    """Raise the Phase Shard, or put it away."""
    run.shard_raised = not run.shard_raised
    run.go("camp", "", STORY.scene["shard_raised" if run.shard_raised else "shard_put_away"])


def descend(run: RunState) -> None:
    """Move the player to the next floor's camp."""
    run.floor += 1
    run.go("camp")


def level_menu(run: RunState) -> MenuNode:
    """Return the menu in which Ashlight is spent on levels."""
    menu, cost = MenuNode(run, "Level up", [STORY.scene["level"]]), run.level_cost
    for stat in STATS:
        detail = f"+{run.level_bonus}% for {cost:,} Ashlight."
        if run.levels[stat] >= MAX_LEVELS:
            detail = "It can go no higher."
        elif cost > run.ashlight:
            detail += f" You have {run.ashlight:,}."
        menu.offer(Choice(stat, stat.title(), detail, can_level(run, stat)), _level_up, stat)
    return menu.add_back_link()


def can_level(run: RunState, stat: str) -> bool:
    """Return whether the stat is below its cap and the player can afford a level."""
    return run.levels[stat] < MAX_LEVELS and run.level_cost <= run.ashlight


def _level_up(run: RunState, stat: str) -> None:
    """Spend ashlight to raise a stat by one level."""
    run.ashlight -= run.level_cost
    run.levels[stat] += 1


def equip_menu(run: RunState) -> MenuNode:
    """Return the choice among the weapons that the player carries."""
    menu = MenuNode(run, "Change weapon", [STORY.scene["equip"]])
    for key in run.weapons:
        weapon = STORY.weapon[key]
        label = f"{weapon.title} (in hand)" if key == run.weapon else weapon.title
        menu.offer(Choice(key, label, weapon.text), equip_weapon, key)
    return menu.add_back_link()


def memory_menu(run: RunState) -> MenuNode:
    """Return the page that says what the Entity has learnt, and offers to erase it."""
    menu = MenuNode(run, memory_text.TITLE, memory_text.describe_memory(run.memory))
    return menu.offer(memory_text.RESET_CHOICE, RunState.update_memory, forget).add_back_link()
