"""Plays one batch: so many games, or as many as a precision takes."""

from contextlib import ExitStack
from dataclasses import replace

import numpy as np

from rogueboard.lab.history import Historian
from rogueboard.lab.statistics import games_for_precision
from rogueboard.lab.totals import Labels, Summary, Totals
from rogueboard.lab.workshop import MAX_GAMES, Workshop, checked_games
from rogueboard.scenarios.campaign.itinerary import Itinerary
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.lineup import Chunk, Lineup
from rogueboard.systems.board.shares import read_share

FINEST = 0.00001


def simulate(
    lineup: Lineup, workshop: Workshop, games: int | None, precision: str | float | None = None, keep: bool = False
) -> Summary:
    """With a precision, `games` is the most. The games go to the workshop's folder, and stay in memory if `keep`."""
    chronicled = bool(workshop.out) and not isinstance(lineup.scenario, Itinerary)
    lineup, aim = replace(lineup, chronicled=chronicled), _read_precision(precision)
    most = MAX_GAMES if aim and games is None else checked_games(games, [lineup])
    totals, historian, kept = Totals(lineup), Historian(lineup), [np.empty(0, lineup.records.dtype)]
    workshop.prepare([lineup])
    labels = Labels(lineup.seed(workshop.seed), lineup.causes, lineup.records, chronicled)
    with ExitStack() as cleanup:
        if workshop.out:
            from rogueboard.lab.table import GamesWriter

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


def _read_precision(precision: str | float | None) -> float | None:
    try:
        aim = None if precision is None else read_share(precision)
    except ValueError as error:
        raise ScenarioError(f"precision: {error}") from None
    if aim is not None and not FINEST <= aim < 0.5:
        raise ScenarioError(f"precision: expected at least {FINEST:.3%} and under 50%, not {precision}")
    return aim
