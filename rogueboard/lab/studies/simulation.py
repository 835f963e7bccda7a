"""Plays one batch: so many games, or as many as a precision takes."""

from contextlib import ExitStack
from dataclasses import replace

import numpy as np

from rogueboard.lab.execution.study_runner import MAX_GAMES, StudyRunner, checked_games
from rogueboard.lab.statistics.distributions import HistoryAccumulator
from rogueboard.lab.statistics.intervals import games_for_precision
from rogueboard.lab.studies.batch_summary import Summary, SummaryAccumulator, TableLabels
from rogueboard.scenarios.batch.job import BatchJob, Chunk
from rogueboard.scenarios.campaign.scenario import CampaignScenario
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.systems.board.percentages import parse_percentage

MIN_PRECISION = 0.00001


def simulate(
    lineup: BatchJob, workshop: StudyRunner, games: int | None, precision: str | float | None = None, keep: bool = False
) -> Summary:
    """With a precision, `games` is the most. The games go to the workshop's folder, and stay in memory if `keep`."""
    chronicled = bool(workshop.out) and not isinstance(lineup.scenario, CampaignScenario)
    lineup, aim = replace(lineup, chronicled=chronicled), _parse_precision(precision)
    most = MAX_GAMES if aim and games is None else checked_games(games, [lineup])
    totals, historian, kept = (
        SummaryAccumulator(lineup),
        HistoryAccumulator(lineup),
        [np.empty(0, lineup.records.dtype)],
    )
    workshop.prepare([lineup])
    labels = TableLabels(lineup.seed(workshop.seed), lineup.causes, lineup.records, chronicled)
    with ExitStack() as cleanup:
        if workshop.out:
            from rogueboard.lab.output.parquet_csv import GamesWriter

            writer = GamesWriter(workshop.draft, labels)
            cleanup.callback(writer.close)

        def take(chunks: list[Chunk]) -> None:
            totals.add(chunks[0])
            if chronicled:
                historian.add(chunks[0])
            if workshop.out:
                writer.add(chunks[0].results)
            if keep:
                kept.append(chunks[0].results)

        def wanted() -> int:
            return games_for_precision(int(totals.outcomes[0]), totals.games, aim) if aim else most

        while totals.games < min(most, wanted()) and not workshop.stopped:
            workshop.play([lineup], range(totals.games, min(most, wanted())), take)
        summary = totals.summary(workshop)
        summary._kept = (np.concatenate(kept), labels) if keep else None
        if wanted() > totals.games == most:
            summary.warnings.append(f"{most:,} games were too few for that precision")
        if workshop.out and summary.games:
            summary.history = historian.history(totals.counts) if chronicled else None
            writer.finish()
    return summary


def _parse_precision(precision: str | float | None) -> float | None:
    try:
        aim = None if precision is None else parse_percentage(precision)
    except ValueError as error:
        raise ScenarioError(f"precision: {error}") from None
    if aim is not None and not MIN_PRECISION <= aim < 0.5:
        raise ScenarioError(f"precision: expected at least {MIN_PRECISION:.3%} and under 50%, not {precision}")
    return aim
