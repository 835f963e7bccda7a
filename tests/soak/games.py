"""Random games of any scenario. Each is checked at every decision, and then played again from its actions alone."""

import random

import rogueboard as rb
from rogueboard.ecs.chance import pick
from rogueboard.ecs.columns import I64, Workspace
from rogueboard.ecs.driver import Flow, Offer, advance, begin, decide, list_actions
from rogueboard.ecs.events import CAUSES, COUNT, Log
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import rows
from rogueboard.ecs.snapshots import digest
from rogueboard.ecs.world import World
from rogueboard.scenarios.arena.encounter import Aftermath
from rogueboard.scenarios.arena.scenario import Arena
from rogueboard.scenarios.observer import read_outcome
from rogueboard.scenarios.playable import BOSS
from rogueboard.scenarios.souls.careers import spar
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import Course
from rogueboard.systems.ai.bots import think
from rogueboard.systems.board.components import PIECES, Match
from rogueboard.systems.duel.bots import bots_seat
from rogueboard.systems.duel.buttons import both
from rogueboard.systems.spells.components import Chain
from tests.soak.arena import fault_in_arena, mashed
from tests.soak.board import fault_between_turns, fault_in_offers, fault_in_roster, fault_on_board
from tests.soak.faults import ENDLESS, FAULTS

MOST_DECISIONS = 2_000_000
BOTS_SEAT = bots_seat.slot
MASHER = "stand"  # The dummy that presses nothing. Random buttons are pressed for it.


class Played(Workspace, slot=247):
    action: I64


@kernel
def play_board(w: World, seed: int, usual_roster: bool) -> int:
    """Answers with the decisions that it made, or with the negative of a fault."""
    begin(w, seed, 0)
    advance(w)
    for count in range(rows(w, Played)):
        if Flow(w).over:
            return -fault_on_board(w) or count
        offers = list_actions(w, 0)
        fault = max(fault_in_offers(w, offers), fault_on_board(w), fault_between_turns(w))
        if usual_roster and rows(w, Chain):
            fault = max(fault, fault_in_roster(w))
        if fault:
            return -fault
        Played(w, count).action = Offer(w, pick(seed, count, offers)).action
        decide(w, Played(w, count).action)
        advance(w)
    return -ENDLESS


@kernel
def play_fight(w: World, seed: int, white_mashes: bool, black_mashes: bool) -> int:
    begin(w, seed, 0)
    advance(w)
    white = black = 0
    for count in range(rows(w, Played)):
        fault = fault_in_arena(w)
        if fault or Flow(w).over:
            return -fault or count
        white, black = mashed(white, seed, count) * white_mashes, mashed(black, ~seed, count) * black_mashes
        Played(w, count).action = think(w, BOTS_SEAT) | both(white, black)
        decide(w, Played(w, count).action)
        advance(w)
    return -ENDLESS


@kernel
def play_again(w: World, seed: int, count: int) -> int:
    """Nothing is listed this time, so no game can depend on what looking at it leaves behind."""
    begin(w, seed, 0)
    advance(w)
    for row in range(count):
        decide(w, Played(w, row).action)
        advance(w)
    return digest(w)


class Soak:
    """`play(seed)` plays one game, and answers with how it ended. Raises AssertionError."""

    count = decisions = 0  # The decisions of its last game, and of all so far

    def __init__(self, scenario, make_world):
        self.scenario, self.world, self.twin = scenario, make_world(), make_world()
        Log(self.world).mode = COUNT

    def judge(self, seed, count):
        self.count, where = count, f"{self.scenario.name}, seed {seed}"
        assert count >= 0, f"{where}, decision {Flow(self.world).decisions}: {FAULTS[-count]}"
        self.twin.columns[Played][:count] = self.world.columns[Played][:count]
        assert play_again(self.twin, seed, count) == digest(self.world), f"{where} goes another way"
        self.decisions += count
        return CAUSES[Match(self.world).reason]


class Table(Soak):
    def __init__(self, scenario, usual_roster=True):
        super().__init__(scenario, lambda: scenario.world({Played: MOST_DECISIONS}))
        self.usual_roster = usual_roster

    def play(self, seed):
        return self.judge(seed, play_board(self.world, seed, self.usual_roster))

    def retrace(self, seed):
        """The game that was last played, through the public API."""
        game = rb.Game(self.scenario, seed)
        for decision in range(self.count):
            actions = game.legal_actions()
            game.step(actions[pick(seed, decision, len(actions))])
        assert digest(game.world) == digest(self.world)
        return game


class Ring(Soak):
    """A fighter is random buttons half the time, and otherwise any bot, so that bosses reach their later phases."""

    def __init__(self, scenario):
        super().__init__(scenario, lambda: scenario.seated_world(scenario.seats, {Played: MOST_DECISIONS}))
        self.seats = {}

    def play(self, seed):
        chance = self.take_seats(seed)
        self.fight(self.scenario.encounter, seed, pieces=chance.choices(PIECES, k=2))
        return self.ending

    def take_seats(self, seed):
        chance, bots = random.Random(seed), self.scenario.plan.duelists
        for side, player in self.scenario.seats.items():
            self.seats[side] = BOSS if player == BOSS else chance.choice([MASHER, chance.choice(bots)])
        return chance

    def fight(self, encounter, seed, index=0, pieces=()):
        """Answers as `Sparring.fight` does."""
        self.stage = lambda world: self.scenario.restage(world, self.seats, pieces, encounter)
        self.stage(self.world)
        self.stage(self.twin)
        mashing = (self.seats[side] == MASHER for side in ("white", "black"))
        self.ending = self.judge(seed, play_fight(self.world, seed, *mashing))
        return read_outcome(self.world), encounter and Aftermath.of(self.world), {"steps": [0]}


class Descent(Ring):
    def play(self, seed):
        self.take_seats(seed)
        spar(run := Run(self.scenario, seed, 0, self.scenario.memory, self.seats), self)
        return run.outcome.reason


def soak_of(scenario):
    return (Descent if isinstance(scenario, Course) else Ring if isinstance(scenario, Arena) else Table)(scenario)
