"""How a boss reads the player's habits, from what it remembers and what it has seen."""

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
    PhaseDef,
    RecentHabits,
    RememberedHabits,
    SoulsRules,
)

MIN_EVIDENCE = 15
DODGE_PRIOR = 12  # The dodges that it takes to be half sure of a habit
FEW_ITEMS, FEW_ATTACKS, FEW_FRAMES = 4, 12, 4 * FPS  # Less than this shows nothing.
AGGRESSIVE_BELOW, PASSIVE_ABOVE = 12, 25  # Passive frames for each attack: fewer is aggressive, and more is passive.
MAX_CLASS_FIGHTS, EVIDENCE_PER_FIGHT = (
    10,
    5,
)  # The fights with one class that teach it anything, and the evidence of each


@kernel
def counter_chance(w: World, evidence: int, deaths: int) -> int:
    """Evidence is from 0 to 100. Each death makes a read more likely, but never makes one out of nothing."""
    descent = SoulsRules(w)
    read = descent.read_chance * BossDef(w, boss_row(w)).insight * max(MIN_EVIDENCE, min(100, evidence)) // 10_000
    return min(descent.most_chance, read + descent.death_bonus * min(deaths, descent.most_deaths)) * (evidence > 0)


@inline
def oldest_second(w: World) -> int:
    """The row of Lately that is the next to be written."""
    return (now(w) + FPS - 1) // FPS % RECENT_SECONDS


@kernel
def estimate_habits(w: World) -> None:
    """Each count is the memory's, plus this fight's, less what is too old: as many of those as the phase recalls."""
    memory, seen, then, reading = (
        RememberedHabits(w),
        HabitCounts(w, PLAYER),
        RecentHabits(w, oldest_second(w)),
        CounterChances(w),
    )
    recalls = PhaseDef(w, phase_row(w)).recalls
    old, new, lost = int(recalls != RECENT), int(recalls != MEMORY), int(recalls == RECENT)
    left = old * memory.dodge_left + new * seen.dodge_left - lost * then.dodge_left
    right = old * memory.dodge_right + new * seen.dodge_right - lost * then.dodge_right
    attacks = old * memory.attacks + new * seen.attacks - lost * then.attacks
    idle = old * memory.passive_frames + new * seen.passive_frames - lost * then.passive_frames
    items, fights, deaths = old * memory.items, max(1, memory.fights), old * memory.deaths
    reading.way = sign(right - left)
    lean = 100 * abs(right - left) // (left + right + (DODGE_PRIOR >> 2 * lost))
    reading.dodge = counter_chance(w, lean + abs(reading.way), deaths)
    reading.items = counter_chance(w, (items >= FEW_ITEMS) * (100 * items // fights - 150), deaths)
    reading.passivity = counter_chance(
        w, (idle >= FEW_FRAMES) * (100 * idle // (PASSIVE_ABOVE * (attacks + 1)) - 100), deaths
    )
    hurry = 200 - 200 * idle // (AGGRESSIVE_BELOW * (attacks + 1))
    reading.aggression = counter_chance(w, (attacks >= FEW_ATTACKS) * hurry, deaths)
    reading.piece = counter_chance(w, 1 + old * EVIDENCE_PER_FIGHT * min(MAX_CLASS_FIGHTS, memory.class_uses), deaths)


@inline
def update_habit_model(w: World) -> None:
    if now(w) % FPS == 0:
        if PhaseDef(w, phase_row(w)).recalls >= LIVE:
            estimate_habits(w)
        copy_rows(w, RecentHabits, oldest_second(w), HabitCounts, PLAYER, 1)
