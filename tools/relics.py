"""Tests that no relic of the roguelike run is always the best choice, or never worth taking: `python -m tools.relics`.

A situation is a board that a bot met in a real run, with the army and the relics that it had then. Each is played with
every relic that could have been offered. Those games only suggest where a relic is at its best and its worst. Fresh
games there decide, since the best of many noisy figures would flatter any relic.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from statistics import fmean, median_high
from typing import cast

from rogueboard.ecs.scheduler import SchedulerState
from rogueboard.lab.statistics.intervals import Estimate, Moments
from rogueboard.scenarios import modes
from rogueboard.scenarios.board.scenario import BoardScenario, bot_slot
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.rogue.aftermath import take_result
from rogueboard.scenarios.rogue.army import worth_of
from rogueboard.scenarios.rogue.batch_play import play_headless
from rogueboard.scenarios.rogue.dealing import Deal
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.scenarios.rogue.state import Node, RogueState
from rogueboard.scenarios.session import read_outcome
from rogueboard.scenarios.solver import Solver
from rogueboard.systems.audit.components import MAX_LINE
from rogueboard.systems.audit.playouts import BY_BOT, play_on
from tools.reference import table

BOT = "elo-1200"
RUN_WORTH, REWARD_WORTH = 30, 5  # In pawns: of being alive, and of the reward for a won board
SHORTLIST, PICKS = 10, 3  # The situations that get a second look, and those that fresh games then decide


@dataclass(frozen=True, eq=False)
class Situation:
    """A node of a run, the state in which the bot entered it, and the seed of its floor plan."""

    scenario: RogueScenario
    state: RogueState
    node: Node
    seed: int

    def offers(self) -> list[str]:
        """Return the relics that a reward could hold here."""
        pieces = {soldier.piece for soldier in self.state.army}
        return [
            key
            for key, relic in self.scenario.relics.items()
            if relic.weight and key not in self.state.relics and not (relic.needs and pieces.isdisjoint(relic.needs))
        ]

    def can_use(self, key: str) -> bool:
        """Return whether the relic does anything on this board, or after it."""
        return self.scenario.relics[key].bosses or not self.node.is_boss

    def board(self, relics: Sequence[str]) -> BoardScenario:
        """Return its board with those relics. Raises ScenarioError if the floor plan has no room."""
        node, army = self.node, self.state.army
        if node.is_boss:
            return self.scenario.boss_board(node.world, army, relics, BOT)
        return self.scenario.level(Random(self.seed), node.world, node.goal, node.enemies, army, relics, BOT)

    def scores(self, relic: str | None, games: range) -> list[int]:
        """Return what the player has after each game with that relic added, in pawns. A lost run leaves nothing."""
        relics = (*self.state.relics, relic) if relic else self.state.relics
        board, scores = self.board(relics), []
        solver = Solver(board, "white", bots=[BOT])
        for game in games:
            solver.begin(self.seed, game)
            while not SchedulerState(solver.world).over:
                play_on(solver.world, BY_BOT, bot_slot(BOT), MAX_LINE)
            state, outcome = self.state.model_copy(update={"relics": relics}), read_outcome(solver.world)
            assert outcome
            result = take_result(self.scenario, state, self.node, board, solver.world, outcome, self.seed).result
            kept = RUN_WORTH + worth_of(self.scenario, state.army) + REWARD_WORTH * (result == "won")
            scores.append(0 if result == "lost" else kept)
        return scores


def draw_situations(scenario: RogueScenario, count: int, seed: int) -> list[Situation]:
    """Return situations from a bot's runs, spread evenly over the steps after the first."""
    met: dict[int, list[Situation]] = {}
    rng = Random(seed)

    def note(run: RogueRun, key: str, _: Deal) -> None:
        situation = Situation(scenario, run.state.model_copy(), run.state.node_at(key), rng.randrange(10**9))
        try:
            situation.board(())
        except ScenarioError:
            return
        met.setdefault(situation.node.step, []).append(situation)

    for index in range(count // 3 + 1):  # A run meets several.
        play_headless(RogueRun(scenario, seed, index, BOT), note)
    steps = [rng.sample(found, len(found)) for step, found in met.items() if step]
    return [found[place] for place in range(count) for found in steps if place < len(found)][:count]


@dataclass(frozen=True)
class Finding:
    """What a relic adds to a level and to a boss's board, in pawns, and its lead in the fresh games.

    `at_best` is its lead over the middling relic where it seemed best, and `at_worst` that over the top one where it
    seemed worst.
    """

    relic: str
    on_levels: float
    on_bosses: float
    at_best: Estimate
    at_worst: Estimate

    @property
    def is_worth_taking(self) -> bool:
        """Whether it clearly beats the middling relic somewhere."""
        return (self.at_best.low or 0) > 0

    @property
    def can_be_beaten(self) -> bool:
        """Whether another relic clearly beats it somewhere."""
        return (self.at_worst.high or 0) < 0


def judge(situations: Sequence[Situation], games: int, fresh_games: int) -> Iterator[Finding]:
    """Yield the finding on each relic that any of the situations offers."""
    gains: dict[Situation, dict[str, float]] = {}
    for situation in situations:
        plain = fmean(situation.scores(None, range(4 * games)))
        gains[situation] = {
            key: fmean(situation.scores(key, range(games))) - plain if situation.can_use(key) else 0
            for key in situation.offers()
        }

    second_look = range(4 * games, 7 * games)
    fresh = range(second_look.stop, second_look.stop + fresh_games)
    scores = cache(Situation.scores)

    def lead(relic: str, rivals: Sequence[tuple[Situation, str]], played: range) -> Estimate:
        leads = Moments()
        for situation, rival in rivals:
            ours, theirs = (
                scores(situation, key if situation.can_use(key) else None, played) for key in (relic, rival)
            )
            leads.add([own - other for own, other in zip(ours, theirs, strict=True)])
        return leads.mean()

    for relic in situations[0].scenario.relics:
        offered = [situation for situation in situations if relic in gains[situation]]
        if not offered:
            continue
        others = {it: [(gain, key) for key, gain in gains[it].items() if key != relic] for it in offered}
        usable = [it for it in offered if it.can_use(relic)] or offered
        shortlist = sorted(usable, key=lambda it: median_high(others[it])[0] - gains[it][relic])[:SHORTLIST]
        middling = [(it, median_high(others[it])[1]) for it in shortlist]
        middling.sort(key=lambda pair: -lead(relic, [pair], second_look).value)
        top = sorted(offered, key=lambda it: gains[it][relic] - max(others[it])[0])[:PICKS]
        levels, bosses = ([gains[it][relic] for it in offered if it.node.is_boss == boss] for boss in (False, True))
        yield Finding(
            relic,
            fmean(levels or [0]),
            fmean(bosses or [0]),
            lead(relic, middling[:PICKS], fresh),
            lead(relic, [(it, max(others[it])[1]) for it in top], fresh[: fresh_games // 4]),  # Bosses' games are slow.
        )


def report(situations: int = 70, games: int = 16, fresh_games: int = 400, seed: int = 1) -> str:
    """Return the table of every relic's finding, and a sentence that names those which fail."""
    scenario = cast(RogueScenario, modes.load("rogue"))
    scenario.compile(bots=[BOT])
    findings = list(judge(draw_situations(scenario, situations, seed), games, fresh_games))

    def cell(lead: Estimate) -> str:
        return f"{lead.value:+.1f} ({lead.low:+.1f} to {lead.high:+.1f})"

    rows = [
        (f"`{it.relic}`", f"{it.on_levels:+.1f}", f"{it.on_bosses:+.1f}", cell(it.at_best), cell(it.at_worst))
        for it in findings
    ]
    idle = ", ".join(f"`{it.relic}`" for it in findings if not it.is_worth_taking) or "none"
    unbeaten = ", ".join(f"`{it.relic}`" for it in findings if not it.can_be_beaten) or "none"
    headings = "Relic", "On a level", "Against a boss", "At its best, over the middling", "At its worst, over the top"
    return f"{table(headings, rows)}\n\nNot shown to be worth taking: {idle}. Not shown to be beaten: {unbeaten}."


if __name__ == "__main__":
    print(report())
