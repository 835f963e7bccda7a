"""Fights every fighter against every other, or against every boss."""

from dataclasses import dataclass
from typing import Any

from rogueboard.lab.execution.study_runner import StudyRunner, checked_games
from rogueboard.lab.statistics.intervals import Estimate, Moments
from rogueboard.lab.studies.base import Study, estimate_columns, study_fields
from rogueboard.lab.studies.batch_summary import SummaryAccumulator
from rogueboard.scenarios import modes
from rogueboard.scenarios.arena.scenario import DuelScenario
from rogueboard.scenarios.batch.job import BatchJob, Chunk
from rogueboard.scenarios.config.scenario_base import BOSS, ScenarioBase
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.board.components import PIECES, WHITE
from rogueboard.systems.duel.components import FPS
from rogueboard.systems.duel.events import KNOCKED_OUT

DEFAULT_DUELS = 1000


@dataclass
class Matchup:
    """The figures of one pairing, from the attacker's side.

    `seconds_to_kill` is over its knockouts, and `damage` is by move, for one duel.

    `timeouts` counts every duel that ran out of time, whoever was then judged the winner.
    """

    wins: Estimate
    ties: int
    timeouts: int
    seconds_to_kill: Estimate
    damage: dict[str, float]


@dataclass
class Matrix(Study):
    """The result of `matrix`. `pairings[attacker][defender]` covers `games` duels, and the attacker loses a tie."""

    pairings: dict[str, dict[str, Matchup]]
    steps: int

    @property
    def defenders(self) -> list[str]:
        """The names of the matrix's columns."""
        return list(self.pairings[PIECES[0]])

    def damage(self, attacker: str) -> dict[str, float]:
        """Return the attacker's mean damage in a duel, by move, over all its pairings."""
        row = self.pairings[attacker].values()
        moves = dict.fromkeys(move for pairing in row for move in pairing.damage)
        return {move: sum(pairing.damage.get(move, 0) for pairing in row) / len(row) for move in moves}

    def rows(self) -> list[dict[str, Any]]:
        """Return a row for each pairing."""
        return [
            {"attacker": attacker, "defender": defender, "ties": found.ties, "timeouts": found.timeouts}
            | estimate_columns({"wins": found.wins, "seconds_to_kill": found.seconds_to_kill})
            for attacker, row in self.pairings.items()
            for defender, found in row.items()
        ]


def matrix(scenario: ScenarioBase, runner: StudyRunner, games: int | None = None, bot: str | None = None) -> Matrix:
    """Fight every pairing. `bot` fights for both sides."""
    jobs, games = _matchup_jobs(scenario, bot), checked_games(games, [], DEFAULT_DUELS)
    totals, kills = [SummaryAccumulator(job) for job in jobs.values()], [Moments() for _ in jobs]

    def take(chunks: list[Chunk]) -> None:
        for total, frames, chunk in zip(totals, kills, chunks, strict=True):
            results = chunk.results
            total.add(chunk)
            frames.add(results["turns"][(results["winner"] == WHITE) & (results["reason"] == KNOCKED_OUT)])

    runner.play(list(jobs.values()), range(games), take)
    pairings: dict[str, dict[str, Matchup]] = {}
    for (attacker, defender), total, frames in zip(jobs, totals, kills, strict=True):
        summary = total.summary(runner)
        pairings.setdefault(attacker, {})[defender] = Matchup(
            wins=summary.rates["white"],
            ties=summary.reasons.get("tie", 0),
            timeouts=summary.outcomes["timeout"],
            seconds_to_kill=frames.mean_count().scaled(1 / FPS),
            damage={move: dealt / summary.games for move, dealt in summary.damage.get("white", {}).items()},
        )
    fields = study_fields(totals[0].job, runner, totals[0].games, scenario.warnings())
    fields["settings"] = scenario.resolved
    return Matrix(**fields, pairings=pairings, steps=sum(total.steps for total in totals))


def _matchup_jobs(scenario: ScenarioBase, bot: str | None) -> dict[tuple[str, str], BatchJob]:
    """Return a job for each attacker and defender. Raises ScenarioError if the scenario has no duels."""
    arena: DuelScenario | None = modes.mode_of(scenario).batch(scenario, scenario.seats).duel_scenario
    if arena is None:
        raise ScenarioError(f"{scenario.name}: it has no duels; try bloody/duel, or a boss such as souls/watcher")
    seats = {side: arena.bot(bot) if bot and who != BOSS else who for side, who in arena.seats.items()}
    arena.prepare_batch()
    table, attacker_key, defender_key = ("souls", "class", "boss") if arena.encounter else ("duel", "white", "black")
    jobs = {}
    for attacker in PIECES if arena.encounter else arena.builder.roster:
        for defender in arena.settings.arena_boss if arena.encounter else arena.builder.roster:
            values: dict[str, Any] = arena.resolved | {"players": seats, "expect": []}
            values[table] = values[table] | {attacker_key: attacker, defender_key: defender}
            if arena.encounter:
                values[table]["run"] = False
            jobs[attacker, defender] = BatchJob.fill(modes.build_single_scenario(arena.source.part(values)))
    return jobs
