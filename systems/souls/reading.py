"""How a boss reads the player's habits, from what it remembers and what it has seen."""

from rogueboard.ecs.kernels import inline, kernel
from rogueboard.ecs.primitives import copy_rows
from rogueboard.ecs.world import World
from rogueboard.systems.board.tiles import sign
from rogueboard.systems.duel.components import FPS, Habit
from rogueboard.systems.duel.fighters import now
from rogueboard.systems.souls.boss import form, lord
from rogueboard.systems.souls.components import (
    LIVE,
    MEMORY,
    PLAYER,
    RECENT,
    RECENT_SECONDS,
    Descent,
    Form,
    Lately,
    Lord,
    Memory,
    Reading,
)

LEAST_EVIDENCE = 15
DOUBT = 12  # The dodges that it takes to be half sure of a habit
FEW_ITEMS, FEW_ATTACKS, FEW_FRAMES = 4, 12, 4 * FPS  # Less than this shows nothing.
CALM, IDLE = 12, 25  # Passive frames for each attack: fewer is aggressive, and more is passive.
FAMILIAR, FAMILIARITY = 10, 5  # The fights with one class that teach it anything, and the evidence of each


@kernel
def chance_from(w: World, evidence: int, deaths: int) -> int:
    """Evidence is from 0 to 100. Each death makes a read more likely, but never makes one out of nothing."""
    descent = Descent(w)
    read = descent.read_chance * Lord(w, lord(w)).insight * max(LEAST_EVIDENCE, min(100, evidence)) // 10_000
    return min(descent.most_chance, read + descent.death_bonus * min(deaths, descent.most_deaths)) * (evidence > 0)


@inline
def oldest_second(w: World) -> int:
    """The row of Lately that is the next to be written."""
    return (now(w) + FPS - 1) // FPS % RECENT_SECONDS


@kernel
def read_player(w: World) -> None:
    """Each count is the memory's, plus this fight's, less what is too old: as many of those as the phase recalls."""
    memory, seen, then, reading = Memory(w), Habit(w, PLAYER), Lately(w, oldest_second(w)), Reading(w)
    recalls = Form(w, form(w)).recalls
    old, new, lost = int(recalls != RECENT), int(recalls != MEMORY), int(recalls == RECENT)
    left = old * memory.dodge_left + new * seen.dodge_left - lost * then.dodge_left
    right = old * memory.dodge_right + new * seen.dodge_right - lost * then.dodge_right
    attacks = old * memory.attacks + new * seen.attacks - lost * then.attacks
    idle = old * memory.passive_frames + new * seen.passive_frames - lost * then.passive_frames
    items, fights, deaths = old * memory.items, max(1, memory.fights), old * memory.deaths
    reading.way = sign(right - left)
    lean = 100 * abs(right - left) // (left + right + (DOUBT >> 2 * lost))
    reading.dodge = chance_from(w, lean + abs(reading.way), deaths)
    reading.items = chance_from(w, (items >= FEW_ITEMS) * (100 * items // fights - 150), deaths)
    reading.passivity = chance_from(w, (idle >= FEW_FRAMES) * (100 * idle // (IDLE * (attacks + 1)) - 100), deaths)
    hurry = 200 - 200 * idle // (CALM * (attacks + 1))
    reading.aggression = chance_from(w, (attacks >= FEW_ATTACKS) * hurry, deaths)
    reading.piece = chance_from(w, 1 + old * FAMILIARITY * min(FAMILIAR, memory.class_uses), deaths)


@inline
def keep_learning(w: World) -> None:
    if now(w) % FPS == 0:
        if Form(w, form(w)).recalls >= LIVE:
            read_player(w)
        copy_rows(w, Lately, oldest_second(w), Habit, PLAYER, 1)
