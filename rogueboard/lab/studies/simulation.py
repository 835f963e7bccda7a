"""Plays one batch: so many games, or as many as a precision takes."""

from contextlib import ExitStack
from dataclasses import replace

import numpy as np

from rogueboard.lab.execution.forecast import work
from rogueboard.lab.execution.study_runner import MAX_GAMES, StudyRunner, checked_games
from rogueboard.lab.statistics.distributions import HistoryAccumulator
from rogueboard.lab.statistics.intervals import games_for_precision, likely_games_for_precision
from rogueboard.lab.studies.batch_summary import Summary, SummaryAccumulator
from rogueboard.scenarios.batch.job import BatchJob, Chunk
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.board.percentages import parse_percentage
from rogueboard.systems.board.wording import pluralize

MIN_PRECISION = 0.00001


def simulate(
    job: BatchJob, runner: StudyRunner, games: int | None, precision: str | float | None = None, keep: bool = False
) -> Summary:
    """Play a batch, and return its summary. With a `precision`, `games` is the most that it plays.

    The games are written to the runner's folder, if it has one, and stay in memory if `keep` is set.
    """
    job = replace(job, keeps_history=bool(runner.out) and job.player.has_history)
    half_width = _parse_precision(precision)
    max_games = MAX_GAMES if half_width and games is None else checked_games(games, [job])
    totals, history = SummaryAccumulator(job), HistoryAccumulator(job)
    kept = [np.empty(0, job.records.dtype)]
    runner.prepare([job])
    with ExitStack() as cleanup:
        if runner.out:
            from rogueboard.lab.execution.parquet_csv import GamesWriter

            writer = GamesWriter(runner.draft, job, runner.seed)
            cleanup.callback(writer.close)

        def take(chunks: list[Chunk]) -> None:
            totals.add(chunks[0])
            if job.keeps_history:
                history.add(chunks[0])
            if runner.out:
                writer.add(chunks[0].results)
            if keep:
                kept.append(chunks[0].results)

        def wanted() -> int:
            return games_for_precision(int(totals.outcomes[0]), totals.games, half_width) if half_width else max_games

        while totals.games < min(max_games, wanted()) and not runner.stopped:
            if half_width:
                likely = likely_games_for_precision(int(totals.outcomes[0]), totals.games, half_width)
                runner.forecast.plan(work([job], min(max_games, likely) - totals.games))
            runner.play([job], range(totals.games, min(max_games, wanted())), take)
        summary = totals.summary(runner)
        summary.kept_games = (np.concatenate(kept), job.table_labels(runner.seed)) if keep else None
        if wanted() > totals.games == max_games:
            summary.warnings.append(f"{pluralize(max_games, 'game was', 'games were')} too few for that precision")
        if runner.out and summary.games:
            summary.history = history.history(totals.counts) if job.keeps_history else None
            writer.finish()
    return summary


def _parse_precision(precision: str | float | None) -> float | None:
    """Return the wanted half-width of the win rate's interval, as a fraction. Raises ScenarioError."""
    try:
        half_width = None if precision is None else parse_percentage(precision)
    except ValueError as error:
        raise ScenarioError(f"precision: {error}") from None
    if half_width is not None and not MIN_PRECISION <= half_width < 0.5:
        raise ScenarioError(f"precision: expected at least {MIN_PRECISION:.3%} and under 50%, not {precision}")
    return half_width
