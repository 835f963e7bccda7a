"""Short ways to a given point of a run."""

import rogueboard as rb
from rogueboard.scenarios import modes
from rogueboard.scenarios.arena.encounter import EncounterResult
from rogueboard.scenarios.arena.loadout import Habits
from rogueboard.scenarios.souls.run import Run

RUN_SCENARIO = modes.load("souls/run")
HARDY = {"souls.class": "rook", "souls.weapon": "standard", "fighter.rook.health": 9000, "duel.stand_in": "varied"}
WON, LOST = rb.Outcome("white", "knockout"), rb.Outcome("black", "knockout")


def at_camp(floor, memory=None, start=("pawn", "standard"), seed=1):
    """Optional bosses have been skipped, and the others beaten."""
    run = Run(RUN_SCENARIO, seed, memory=memory)
    for key in start:
        run.choose(key)
    while run.page().sheet.floor < floor:
        run.choose("skip") if "skip" in choices(run) else win(run)
    return run


def settle(run, outcome, burnt=0, shard_used=False, **habits):
    """Hand in a result without fighting."""
    run.settle(outcome, EncounterResult(Habits(**habits), burnt, shard_used))
    return run.page()


def win(run, **how):
    run.choose("fight")
    settle(run, WON, **how)
    run.choose("next")


def hear(run, npc):
    run.choose(npc)
    page = run.choose("talk")
    while page.place == "talk":
        page = run.choose("next")
    run.choose("back")


def choices(run):
    return [choice.key for choice in run.page().choices if choice.available]


def keepsakes(run):
    return [item.key for item in run.page().sheet.keepsakes]
