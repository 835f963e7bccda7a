"""Describes a `Memory` to the player."""

from rogueboard.scenarios.souls.memory import Memory, favoured_side
from rogueboard.scenarios.souls.story import STORY
from rogueboard.scenarios.souls.view import Choice
from rogueboard.systems.board.wording import pluralize
from rogueboard.systems.duel.components import FPS

TITLE = "What the Entity has learnt"
RESET_CHOICE = Choice(
    "forget",
    "Make it forget",
    "Your lore, endings and Ash Ring stay.",
    confirm="Erase every habit and death that it remembers?",
)


def describe_memory(memory: Memory) -> tuple[str, ...]:
    """Return sentences that say what the Entity has learnt."""
    sentences = [*_describe_habits(memory), *_describe_builds(memory), *_describe_history(memory)]
    return tuple(sentences) or ("It knows nothing of you yet.",)


def _describe_habits(memory: Memory) -> list[str]:
    """Return sentences about the player's dodges, attacks and flasks."""
    habits, found = memory.habits, []
    if habits.dodge_left or habits.dodge_right:
        side = favoured_side(habits.dodge_left, habits.dodge_right)
        verdict = f"You favour the {side}" if side else "You favour neither side"
        found.append(f"{verdict}: {pluralize(habits.dodge_left, 'dodge')} left and {habits.dodge_right:,} right.")
    if habits.attacks or habits.passive_frames:
        waited = pluralize(habits.passive_frames // FPS, "second")
        found.append(f"You have attacked {pluralize(habits.attacks, 'time')}, and hung back for {waited}.")
    if habits.items:
        fights = f" in {pluralize(memory.boss_fights, 'boss fight')}" if memory.boss_fights else ""
        found.append(f"You have reached for {pluralize(habits.items, 'flask')}{fights}.")
    return found


def _describe_builds(memory: Memory) -> list[str]:
    """Return sentences about the player's usual class and weapon, and their last run."""
    found, piece = [], max(STORY.piece, key=memory.uses_of)
    if uses := memory.uses_of(piece):
        found.append(f"You are most often a {piece.title()}: {pluralize(uses, 'fight')}.")
    if weapon := STORY.weapon.get(memory.most_used_weapon or ""):
        found.append(f"Your hand goes to the {weapon.title.lower()}.")
    if last := memory.boss_memory("judge", piece).last_piece:
        found.append(f"Your last run ended as a {last.title()}. The Judge has kept that face.")
    return found


def _describe_history(memory: Memory) -> list[str]:
    """Return sentences about the player's deaths, and how they have treated the characters."""
    deaths = {boss.title: memory.deaths_to(key) for key, boss in STORY.boss.items()}
    found = [f"{name} has killed you {pluralize(count, 'time')}." for name, count in deaths.items() if count]
    if memory.dialogue_skipped:
        found.append(f"You have walked out of {pluralize(memory.dialogue_skipped, 'conversation')}.")
    if memory.npcs_killed:
        found.append(f"You have killed {pluralize(memory.npcs_killed, 'person', 'people')} who meant you no harm.")
    if (betrayals := memory.times_betrayed) > 1:
        found.append(f"You have betrayed the Ash Sister {betrayals:,} times.")
    elif betrayals:
        found.append("You betrayed the Ash Sister.")
    return found
