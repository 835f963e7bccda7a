"""What a generated scenario is put through."""

import random
import re
from collections import Counter

import rogueboard as rb
from rogueboard.ecs.snapshots import digest
from rogueboard.scenarios import modes
from rogueboard.scenarios.board.invariants import check_invariants
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.campaign.scenario import CampaignScenario
from rogueboard.scenarios.config.resolve import ScenarioSource
from rogueboard.scenarios.souls.scenario import RunScenario
from tests.duels.helpers import random_buttons
from tests.soak.generator import KEYS
from tests.soak.random_play import BoardSoak, DuelSoak, Played, RunSoak, replay_actions

MAX_REFUSALS = 25
GAMES = 3
WORK = 3_000_000  # The turns that a board is given, times its tiles
STEPS = 30  # Of a game that goes through the public API, or through the interpreter
SMALL_BUDGETS = {"bots": {"low": 20, "medium": 30, "strong": 40}}

_REFUSAL = re.compile(r"[^:]+: (?P<key>(?P<top>[a-z_]+)(\.[^ :]+)*)( on \w+)?: (?P<cause>.{12,})")


class ScenarioCheck:
    """A refusal must name a key and a cause. That key is then left out, so that most scenarios load in the end."""

    def __init__(self, base, settings, seed, folder, interprets):
        self.base, self.settings, self.seed, self.folder, self.interprets = base, settings, seed, folder, interprets
        self.met = Counter()

    def run(self):
        if not (scenario := self.load()):
            return
        scenario.warnings()
        assert modes.build_scenario(ScenarioSource(scenario.name, scenario.resolved)).resolved == scenario.resolved
        try:
            self.play(scenario)
            self.met["finished"] += 1
        except rb.ScenarioError as error:
            assert "a chain of triggers never ends" in str(error), error
            self.met["endless chain"] += 1

    def load(self):
        for _ in range(MAX_REFUSALS):
            try:
                return modes.load(self.base, self.settings)
            except rb.ScenarioError as error:
                found = [_REFUSAL.fullmatch(line) for line in str(error).splitlines()]
                assert all(line and line["top"] in KEYS for line in found), error
                self.met["refusals"] += 1
                self.last = str(error)
                if not any([drop(self.settings, f["key"].split(".")) for f in found[::-1]]):  # noqa: C419
                    break
        self.met["refused"] += 1
        return None

    def change(self, **more):
        self.settings |= more
        return modes.load(self.base, self.settings)

    def play(self, scenario):
        if isinstance(scenario, BoardScenario):
            self.play_board(scenario)
        elif isinstance(scenario, CampaignScenario):
            self.change(campaign=self.settings.get("campaign", {}) | {"attempts": 1}, **SMALL_BUDGETS)
            self.simulate("random")
        elif isinstance(scenario, RunScenario):
            RunSoak(scenario).play(self.seed)
            self.change(souls=self.settings.get("souls", {}) | {"career": min(2, scenario.settings.souls.career)})
            self.simulate(None)
        else:
            self.play_fight(scenario)

    def simulate(self, bot):
        summary = rb.simulate(self.base, 1, self.seed, self.settings, bot=bot, workers=1)
        assert sum(summary.outcomes.values()) - sum(summary.wins_on_time.values()) == 1

    def play_board(self, scenario):
        tiles, units = scenario.builder.geometry.size, len(rb.Game(scenario, 0).units())
        turn = (tiles + 20 * units) * (30 if scenario.builder.spells else 1)
        turns = min(scenario.builder.max_turns or WORK, max(4, WORK // turn))
        scenario = self.change(max_turns=turns, **SMALL_BUDGETS)
        table = BoardSoak(scenario, usual_roster=False)
        for seed in range(self.seed, self.seed + GAMES):
            self.met[f"ends by {table.play(seed)}"] += 1
            check_invariants(table.world)
        if self.interprets and tiles < 2000:
            self.interpret(table, modes.load(self.base, self.settings, True).world({Played: STEPS}), STEPS)
        if units < 1000:
            self.use(rb.Game(scenario, self.seed))
        self.change(max_turns=min(turns, 30 if units < 200 else 2), players=dict.fromkeys(scenario.seats, "low"))
        self.simulate(None)

    def use(self, game):
        """As a person would, with the board's bot for an adviser."""
        chance = random.Random(self.seed)
        for _ in range(STEPS):
            if game.outcome:
                break
            action = game.suggest("low") if chance.random() < 0.1 else chance.choice(game.legal_actions())
            if not game.duel:
                assert game.read_action(game.san(action)) == action
                assert all(map(str, game.preview(action)))
            assert all(map(str, game.step(str(action))))
        assert str(game) and game.pgn()
        self.keep(game)

    def play_fight(self, arena):
        ring = DuelSoak(arena)
        for seed in range(self.seed, self.seed + GAMES):
            self.met[f"ends by {ring.play(seed)}"] += 1
        if self.interprets:
            world = modes.load(self.base, self.settings, True).seated_world(arena.seats, {Played: 10 * STEPS})
            ring.stage(world)
            self.interpret(ring, world, 10 * STEPS)
        duel, hand = modes.start(arena, self.seed), random_buttons(self.seed)
        while not duel.outcome and len(duel.pressed) < 10 * STEPS:
            assert all(map(str, duel.tick(next(hand) if duel.seats["white"] == "human" else None)))
        assert str(duel)
        self.keep(duel)
        self.simulate(None)

    def interpret(self, soak, world, most):
        """The start of the last game again, in Python, where a write that overflows its field raises."""
        count, seed = min(most, soak.count), self.seed + GAMES - 1
        world.columns[Played][:count] = soak.world.columns[Played][:count]
        replay_actions(world, seed, count)
        assert digest(world) == replay_actions(soak.twin, seed, count)
        self.met["interpreted"] += 1

    def keep(self, game):
        game.save(self.folder / "save.json")
        assert rb.restore(self.folder / "save.json").digest() == game.digest()
        game.replay().save(self.folder / "replay.json")
        assert rb.read_replay(self.folder / "replay.json").verify() is None


def drop(values, key):
    """Remove the key, or the nearest table around it that is there. Answers whether there was one."""
    place = int(key[0]) - 1 if isinstance(values, list) and key[0].isdigit() else key[0]
    if not isinstance(values, dict | list) or place not in (values if isinstance(values, dict) else range(len(values))):
        return False
    if not (key[1:] and drop(values[place], key[1:])):
        del values[place]
    return True
