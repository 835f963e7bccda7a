"""Fights every piece against every other, or against every boss."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from rogueboard.lab.execution.study_runner import StudyRunner, checked_games
from rogueboard.lab.statistics.intervals import Estimate, Moments
from rogueboard.lab.studies.base import Study, estimate_columns, study_fields
from rogueboard.lab.studies.batch_summary import SummaryAccumulator
from rogueboard.scenarios import modes
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.batch.job import BatchJob, Chunk
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.config.scenario_base import BOSS, ScenarioBase
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.board.components import PIECES, WHITE
from rogueboard.systems.duel.components import FPS
from rogueboard.systems.duel.events import KNOCKED_OUT

DEFAULT_DUELS = 1000


@dataclass
class Matchup:
    """From the attacker's side. `seconds_to_kill` is over its knockouts, and `damage` is by move, for one duel.

    `timeouts` counts every duel that ran out of time, whoever was then judged the winner.
    """

    wins: Estimate
    ties: int
    timeouts: int
    seconds_to_kill: Estimate
    damage: dict[str, float]


@dataclass
class Matrix(Study):
    """`pairings[attacker][defender]`, each of `games` duels. The attacker loses a tie."""

    pairings: dict[str, dict[str, Matchup]]
    steps: int

    @property
    def defenders(self) -> list[str]:
        return list(self.pairings[PIECES[0]])

    def damage(self, attacker: str) -> dict[str, float]:
        """By move, in an average duel of all that it fought."""
        row = self.pairings[attacker].values()
        moves = dict.fromkeys(move for pairing in row for move in pairing.damage)
        return {move: sum(pairing.damage.get(move, 0) for pairing in row) / len(row) for move in moves}

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"attacker": attacker, "defender": defender, "ties": found.ties, "timeouts": found.timeouts}
            | estimate_columns({"wins": found.wins, "seconds_to_kill": found.seconds_to_kill})
            for attacker, row in self.pairings.items()
            for defender, found in row.items()
        ]


def matrix(scenario: ScenarioBase, workshop: StudyRunner, games: int | None = None, bot: str | None = None) -> Matrix:
    """`bot` fights for both sides."""
    lineups, games = _matchup_jobs(scenario, bot), checked_games(games, [], DEFAULT_DUELS)
    totals, kills = [SummaryAccumulator(lineup) for lineup in lineups.values()], [Moments() for _ in lineups]

    def take(chunks: list[Chunk]) -> None:
        for total, frames, chunk in zip(totals, kills, chunks, strict=True):
            results = chunk.results
            total.add(chunk)
            frames.add(results["turns"][(results["winner"] == WHITE) & (results["reason"] == KNOCKED_OUT)])

    workshop.play(list(lineups.values()), range(games), take)
    pairings: dict[str, dict[str, Matchup]] = {}
    for (attacker, defender), total, frames in zip(lineups, totals, kills, strict=True):
        summary = total.summary(workshop)
        pairings.setdefault(attacker, {})[defender] = Matchup(
            summary.rates["white"],
            summary.reasons.get("tie", 0),
            summary.outcomes["timeout"],
            frames.mean_count().scaled(1 / FPS),
            {move: dealt / summary.games for move, dealt in summary.damage.get("white", {}).items()},
        )
    facts = study_fields(totals[0].lineup, workshop, totals[0].games, scenario.warnings())
    facts["settings"] = scenario.resolved
    return Matrix(**facts, pairings=pairings, steps=sum(total.steps for total in totals))


def _matchup_jobs(scenario: ScenarioBase, bot: str | None) -> dict[tuple[str, str], BatchJob]:
    arena = scenario.duel_setup.arena if isinstance(scenario, BoardScenario) and scenario.plan.duels else scenario
    if not isinstance(arena, DuelScenario):
        raise ScenarioError(f"{scenario.name}: it has no duels; try bloody/duel, or a boss such as souls/watcher")
    seats = {side: arena.bot(bot) if bot and who != BOSS else who for side, who in arena.seats.items()}
    arena.prepare_batch()
    table, ours, theirs = ("souls", "class", "boss") if arena.encounter else ("duel", "white", "black")
    lineups = {}
    for attacker in PIECES:
        for defender in arena.settings.arena_boss if arena.encounter else PIECES:
            values: dict[str, Any] = deepcopy(arena.resolved) | {"players": seats, "expect": []}
            values[table] |= {ours: attacker, theirs: defender} | ({"run": False} if arena.encounter else {})
            lineups[attacker, defender] = BatchJob.fill(modes.build_single_scenario(arena.source.part(values)))
    return lineups
