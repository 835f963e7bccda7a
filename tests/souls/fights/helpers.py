"""Staged fights against the arena's bosses. The player is fighter 0."""

import json
from functools import cache

from rogueboard.scenarios import modes
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.encounter import Encounter
from rogueboard.scenarios.arena.loadout import BossMemory, Build, Habits
from rogueboard.systems.duel.components import HP, PIXEL, Body, Vitals
from rogueboard.systems.souls.components import CounterChances
from tests.duels.helpers import FIXED_FRAME_DATA, PIECES

PLAYER = 0
HEALTH = {"ash-knight": 220, "watcher": 260, "fractured": 300, "judge": 340, "entity": 450, "ash-sister": 280}
PHASES = dict.fromkeys(HEALTH, 2) | {"fractured": 3, "entity": 3}
BOSSES = tuple(HEALTH)
PAUSE = 45
LEVELLED = Build(levels={"stamina": 1})

TOUGH = {f"fighter.{piece}.health": 10_000 for piece in PIECES}
TOUGH_BOSSES = {f"arena_boss.{boss}.health": 9000 for boss in BOSSES}
NO_RIDDLES = {"arena_boss.ash-sister.phases.1.riddle_every": 0}
UNREAD = {"souls.read_chance": 0, "souls.death_bonus": 0}
LONG = TOUGH | TOUGH_BOSSES | NO_RIDDLES


def each_phase(key, value):
    return {f"arena_boss.{boss}.phases.{n + 1}.{key}": value for boss in BOSSES for n in range(PHASES[boss])}


# A boss who stands for ten seconds of each phase, unless a habit provokes it.
RESTING = FIXED_FRAME_DATA | each_phase("rest", [600, 600]) | {"souls.mirror": "stand"} | NO_RIDDLES
RESTING |= {f"arena_boss.{boss}.defense": 0 for boss in BOSSES}
STILL = RESTING | UNREAD


@cache
def _arena(settings, interpreted):
    return modes.load("souls/watcher", json.loads(settings), interpreted)


def start_fight(boss, build=None, memory=None, settings=None, seed=1, player="human", interpreted=False):
    arena = _arena(json.dumps(settings or {}), interpreted)
    encounter = Encounter(boss, build or Build(), memory or BossMemory())
    return Duel(arena, seed, seats={"white": player, "black": "boss"}, encounter=encounter).copy()


def make_memory(fights=10, deaths=0, class_uses=0, **habits):
    return BossMemory(Habits(**habits), fights, deaths, class_uses)


def wait(duel, ticks, buttons=None):
    happenings = []
    for _ in range(ticks):
        happenings += duel.tick(buttons)
        if happenings and happenings[-1].kind == "end":
            break
    return happenings


def tap(duel, buttons, ticks=60):
    return duel.tick(buttons) + wait(duel, ticks - 1)


def events_of_kind(happenings, kind, **fields):
    return [h for h in happenings if h.kind == kind and all(getattr(h, k) == v for k, v in fields.items())]


def until(duel, kind, most=6000, **fields):
    """Stand still up to the tick in which that happens, and answer with all that did."""
    happenings = []
    for _ in range(most):
        happenings += (latest := duel.tick())
        if events_of_kind(latest, kind, **fields):
            return happenings
    raise AssertionError(f"no {kind} {fields} in {most} ticks")


def causes(happenings):
    return {found.cause for found in events_of_kind(happenings, "adapt")}


def words(happenings, cause):
    return [found.words for found in events_of_kind(happenings, "say", cause=cause)]


def boss_moves(happenings):
    """What the boss began of its own accord: neither a counter nor what follows from one."""
    provoked = {(found.frame, found.fighter) for found in events_of_kind(happenings, "adapt") if found.move}
    return [h for h in events_of_kind(happenings, "begin", cause="black") if (h.frame, h.fighter) not in provoked]


def repertoire(duel, boss, phase=None):
    phases = duel.settings["arena_boss"][boss]["phases"]
    return {move for table in (phases[phase - 1 : phase] if phase else phases) for move in table.get("moves", ())}


def bodies(duel):
    return [body for body in duel.frame().fighters if body.side == "black" and body.state != "down"]


def health(duel, side="black"):
    return duel.frame().health[side][0]


def counter_chances(duel):
    """The percentage chance with which the boss counters each habit."""
    read = CounterChances(duel.world)
    return {name: int(getattr(read, name)) for name in ("dodge", "way", "items", "passivity", "aggression", "piece")}


def set_health(duel, fighter, amount):
    Vitals(duel.world, fighter).hp = round(amount * HP)


def place(duel, fighter, x):
    Body(duel.world, fighter).x = round(x * PIXEL)


def place_near(duel, gap=20, body=None):
    """Put the player that far from the body, on the side that has more room."""
    body, player = body or bodies(duel)[0], duel.fighter("white")
    way = -1 if body.x >= duel.ring.width / 2 else 1
    place(duel, PLAYER, body.x + way * (gap + (body.width + player.width) / 2))


def strike(duel, gap=20):
    place_near(duel, gap)
    return tap(duel, {"attack"}, 70)


def end_phase(duel):
    for body in bodies(duel):
        set_health(duel, body.id, 0)
    return duel.tick()


def reach_phase(duel, phase):
    """Answers with what happened up to the end of that phase's pause."""
    happenings = []
    while duel.frame().phase < phase:
        happenings += duel.tick() + end_phase(duel) + wait(duel, PAUSE)
    return happenings


def start_long_fight(boss, build=None, memory=None, settings=None, seed=1):
    """A long fight, in the first phase in which the boss has moves of its own."""
    duel = start_fight(boss, build, memory, LONG | (settings or {}), seed)
    reach_phase(duel, 2 if boss == "entity" else 1)
    return duel


def roll(duel, way, times):
    """Dodge from the middle until so many have been counted."""
    happenings, goal = [], getattr(duel.habits(), f"dodge_{way}") + times
    while getattr(duel.habits(), f"dodge_{way}") < goal:
        place(duel, PLAYER, duel.ring.width / 2)
        happenings += tap(duel, {"dodge", way}, 24)
    return happenings


def parry(duel):
    """Parry the boss's next blow, by trying the future out on copies."""
    happenings = []
    for _ in range(3000):
        if events_of_kind(wait(duel.copy(), 3, {"block"}), "parry", fighter=PLAYER):
            return happenings + wait(duel, 3, {"block"})
        happenings += duel.tick()
    raise AssertionError("there was nothing to parry")
