"""Estimates the player's habits from what the boss remembers and what it has seen in this fight."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import copy_rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.tile_math import sign
from rogueboard.systems.duel.components import FPS, HabitCounts
from rogueboard.systems.duel.fighters import now
from rogueboard.systems.souls.boss import boss_row, phase_row
from rogueboard.systems.souls.components import (
    LIVE,
    MEMORY,
    PLAYER,
    RECENT,
    RECENT_SECONDS,
    BossDef,
    CounterChances,
    Loadout,
    PhaseDef,
    RecentHabits,
    RememberedHabits,
    SoulsRules,
)

MIN_EVIDENCE = 15
DODGE_PRIOR = 12  # The dodges that it takes to be half sure of a habit
FEW_ITEMS, FEW_ATTACKS, FEW_FRAMES = 4, 12, 4 * FPS  # Less than this shows nothing.
AGGRESSIVE_BELOW, PASSIVE_ABOVE = 12, 25  # Passive frames for each attack: fewer is aggressive, and more is passive.
MAX_CLASS_FIGHTS = 10  # Further fights with one class add no evidence.
EVIDENCE_PER_FIGHT = 5


@kernel
def counter_chance(w: World, evidence: int, deaths: int) -> int:
    """Return the percentage chance of a counter, for evidence from 0 to 100. Deaths raise a chance that is not 0."""
    if evidence <= 0:
        return 0
    rules = SoulsRules(w)
    read = rules.read_chance * BossDef(w, boss_row(w)).insight * max(MIN_EVIDENCE, min(100, evidence)) // 10_000
    return min(rules.most_chance, read + rules.death_bonus * min(deaths, rules.most_deaths))


@inline
def oldest_second(w: World) -> int:
    """Return the row of RecentHabits that is the next to be overwritten."""
    return (now(w) + FPS - 1) // FPS % RECENT_SECONDS


@kernel
def estimate_habits(w: World) -> None:
    """Fill in CounterChances. The phase's `recalls` chooses among the memory, this fight and its last seconds."""
    memory, seen, earlier = RememberedHabits(w), HabitCounts(w, PLAYER), RecentHabits(w, oldest_second(w))
    chances = CounterChances(w)
    recalls = PhaseDef(w, phase_row(w)).recalls
    # Each weight is 0 or 1.
    use_memory, use_fight, only_recent = int(recalls != RECENT), int(recalls != MEMORY), int(recalls == RECENT)
    left = use_memory * memory.dodge_left + use_fight * seen.dodge_left - only_recent * earlier.dodge_left
    right = use_memory * memory.dodge_right + use_fight * seen.dodge_right - only_recent * earlier.dodge_right
    attacks = use_memory * memory.attacks + use_fight * seen.attacks - only_recent * earlier.attacks
    idle = use_memory * memory.passive_frames + use_fight * seen.passive_frames - only_recent * earlier.passive_frames
    items, fights, deaths = use_memory * memory.items, max(1, memory.fights), use_memory * memory.deaths
    chances.way = sign(right - left)
    bias = 100 * abs(right - left) // (left + right + (DODGE_PRIOR >> 2 * only_recent))
    chances.dodge = counter_chance(w, bias + abs(chances.way), deaths)
    chances.items = counter_chance(w, (items >= FEW_ITEMS) * (100 * items // fights - 150), deaths)
    chances.passivity = counter_chance(
        w, (idle >= FEW_FRAMES) * (100 * idle // (PASSIVE_ABOVE * (attacks + 1)) - 100), deaths
    )
    aggression = 200 - 200 * idle // (AGGRESSIVE_BELOW * (attacks + 1))
    chances.aggression = counter_chance(w, (attacks >= FEW_ATTACKS) * aggression, deaths)
    chances.piece = counter_chance(
        w, 1 + use_memory * EVIDENCE_PER_FIGHT * min(MAX_CLASS_FIGHTS, memory.class_uses), deaths
    )
    if use_memory and memory.favourite_weapon == Loadout(w).weapon:
        chances.piece = min(SoulsRules(w).most_chance, chances.piece + SoulsRules(w).weapon_bonus)


@inline
def update_habit_model(w: World) -> None:
    """Once a second, record the player's counts, and estimate the habits again if the phase learns as it goes."""
    if now(w) % FPS == 0:
        if PhaseDef(w, phase_row(w)).recalls >= LIVE:
            estimate_habits(w)
        copy_rows(w, RecentHabits, oldest_second(w), HabitCounts, PLAYER, 1)
