"""Random games of any scenario. Each is checked at every decision, and then played again from its actions alone."""

import random

import rogueboard as rb
from rogueboard.ecs.columns import I64, Scratch
from rogueboard.ecs.events import LOG_COUNT, EventLog, cause_names
from rogueboard.ecs.kernels import kernel
from rogueboard.ecs.primitives import rows
from rogueboard.ecs.rng import random_below
from rogueboard.ecs.scheduler import ActionList, SchedulerState, advance, apply_action, list_actions, reset_game
from rogueboard.ecs.snapshots import digest
from rogueboard.ecs.world import World
from rogueboard.scenarios.arena.encounter import EncounterResult
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.board.extract import read_outcome
from rogueboard.scenarios.config.scenario_base import BOSS
from rogueboard.scenarios.souls.batch_play import play_headless
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.scenario import RunScenario
from rogueboard.systems.ai.bots import choose_action
from rogueboard.systems.board.components import PIECES, GameState
from rogueboard.systems.duel.bots.policy import duel_bots_seat
from rogueboard.systems.duel.buttons import pack_buttons
from rogueboard.systems.spells.components import TriggerQueue
from tests.soak.board_invariants import check_between_turns, check_board, check_move_list, check_owners, check_roster
from tests.soak.duel_invariants import check_duel, random_buttons
from tests.soak.faults import ENDLESS, FAULTS

MAX_DECISIONS = 2_000_000
BOTS_SEAT = duel_bots_seat.slot
MASHER = "stand"  # The dummy that presses nothing. Random buttons are pressed for it.


class Played(Scratch, slot=247):
    action: I64


@kernel
def play_board(w: World, seed: int, usual_roster: bool) -> int:
    """Answers with the decisions that it made, or with the negative of a fault."""
    reset_game(w, seed, 0)
    advance(w)
    for count in range(rows(w, Played)):
        if SchedulerState(w).over:
            return -check_board(w) or count
        offers = list_actions(w, 0)
        fault = max(check_move_list(w, offers), check_board(w), check_between_turns(w), check_owners(w))
        if usual_roster and rows(w, TriggerQueue):
            fault = max(fault, check_roster(w))
        if fault:
            return -fault
        Played(w, count).action = ActionList(w, random_below(seed, count, offers)).action
        apply_action(w, Played(w, count).action)
        advance(w)
    return -ENDLESS


@kernel
def play_fight(w: World, seed: int, white_mashes: bool, black_mashes: bool) -> int:
    reset_game(w, seed, 0)
    advance(w)
    white = black = 0
    for count in range(rows(w, Played)):
        fault = check_duel(w)
        if fault or SchedulerState(w).over:
            return -fault or count
        white, black = (
            random_buttons(white, seed, count) * white_mashes,
            random_buttons(black, ~seed, count) * black_mashes,
        )
        Played(w, count).action = choose_action(w, BOTS_SEAT) | pack_buttons(white, black)
        apply_action(w, Played(w, count).action)
        advance(w)
    return -ENDLESS


@kernel
def replay_actions(w: World, seed: int, count: int) -> int:
    """Nothing is listed this time, so no game can depend on what looking at it leaves behind."""
    reset_game(w, seed, 0)
    advance(w)
    for row in range(count):
        apply_action(w, Played(w, row).action)
        advance(w)
    return digest(w)


class Soak:
    """`play(seed)` plays one game, and answers with how it ended. Raises AssertionError."""

    count = decisions = 0  # The decisions of its last game, and of all so far

    def __init__(self, scenario, make_world):
        self.scenario, self.world, self.twin = scenario, make_world(), make_world()
        EventLog(self.world).mode = LOG_COUNT

    def judge(self, seed, count):
        self.count, where = count, f"{self.scenario.name}, seed {seed}"
        assert count >= 0, f"{where}, decision {SchedulerState(self.world).decisions}: {FAULTS[-count]}"
        self.twin.columns[Played][:count] = self.world.columns[Played][:count]
        assert replay_actions(self.twin, seed, count) == digest(self.world), f"{where} goes another way"
        self.decisions += count
        return cause_names(self.world.layout)[GameState(self.world).reason]


class BoardSoak(Soak):
    def __init__(self, scenario, usual_roster=True):
        super().__init__(scenario, lambda: scenario.world({Played: MAX_DECISIONS}))
        self.usual_roster = usual_roster

    def play(self, seed):
        return self.judge(seed, play_board(self.world, seed, self.usual_roster))

    def resimulate(self, seed):
        """The game that was last played, through the public API."""
        game = rb.Game(self.scenario, seed)
        for decision in range(self.count):
            actions = game.legal_actions()
            game.step(actions[random_below(seed, decision, len(actions))])
        assert digest(game.world) == digest(self.world)
        return game


class DuelSoak(Soak):
    """A fighter is random buttons half the time, and otherwise any bot, so that bosses reach their later phases."""

    def __init__(self, scenario):
        super().__init__(scenario, lambda: scenario.seated_world(scenario.seats, {Played: MAX_DECISIONS}))
        self.seats = {}

    def play(self, seed):
        chance = self.take_seats(seed)
        self.fight(self.scenario.encounter, seed, pieces=chance.choices(PIECES, k=2))
        return self.ending

    def take_seats(self, seed):
        chance, bots = random.Random(seed), self.scenario.builder.duelists
        for side, player in self.scenario.seats.items():
            self.seats[side] = BOSS if player == BOSS else chance.choice([MASHER, chance.choice(bots)])
        return chance

    def fight(self, encounter, seed, index=0, pieces=()):
        """Answers as `Sparring.fight` does."""
        self.stage = lambda world: self.scenario.reset_world(world, self.seats, pieces, encounter)
        self.stage(self.world)
        self.stage(self.twin)
        mashing = (self.seats[side] == MASHER for side in ("white", "black"))
        self.ending = self.judge(seed, play_fight(self.world, seed, *mashing))
        return read_outcome(self.world), encounter and EncounterResult.of(self.world), {"steps": [0]}


class RunSoak(DuelSoak):
    def play(self, seed):
        self.take_seats(seed)
        play_headless(run := Run(self.scenario, seed, 0, self.scenario.memory, self.seats), self)
        return run.outcome.reason


def soak_of(scenario):
    return (
        RunSoak if isinstance(scenario, RunScenario) else DuelSoak if isinstance(scenario, DuelScenario) else BoardSoak
    )(scenario)
