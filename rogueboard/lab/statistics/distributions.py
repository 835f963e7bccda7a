"""What a report shows beyond a batch's rates: the games' lengths and timelines, and which are worth watching."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rogueboard.lab.statistics.outcomes import OUTCOMES, outcome_codes
from rogueboard.scenarios.batch.job import BatchJob, Chunk
from rogueboard.systems.board.components import SIDES

_MAX_BARS = 60


@dataclass(frozen=True)
class TimelinePoint:
    """Each side's mean strength at that turn or frame, over the `games` that lasted so long."""

    at: int
    games: int
    white: float
    black: float


@dataclass(frozen=True)
class History:
    """How a batch's games went.

    `lengths` counts games in bars of `bar` turns each, from `shortest`. `lead_changes[n]` counts those with n.

    Strength is the worth of a side's pieces and its enemies' HP, or in the arena its health. `deaths` has a grid for
    White's and one for all others', from the first rank; the arena is one row. `highlights` has the number of the
    shortest, the longest, a typical and the most lopsided game, and of a typical win and defeat of White's where there
    is one and the typical game is not it.
    """

    shortest: int
    bar: int
    lengths: list[int]
    lead_changes: list[int]
    timeline: list[TimelinePoint]
    deaths: dict[str, list[list[int]]]
    highlights: dict[str, int]


class HistoryAccumulator:
    """Running counts from which a `History` is made."""

    def __init__(self, job: BatchJob) -> None:
        self._player = job.player
        self._widest = -1, 0  # The largest margin, and minus the number of the first game that had it
        self._kinds: Counter[tuple[int, int]] = Counter()  # Games, by length and outcome
        self._firsts: dict[tuple[int, int], int] = {}  # The number of the first game of each kind
        self._lead_changes: Counter[int] = Counter()

    def add(self, chunk: Chunk) -> None:
        """Tally a chunk's game lengths, outcomes and lead changes, and track its widest margin."""
        results = chunk.results
        codes = results["turns"].astype(np.int64) * 8 + outcome_codes(results)
        for code, row, count in zip(*np.unique(codes, return_index=True, return_counts=True), strict=True):
            self._kinds[divmod(int(code), 8)] += int(count)
            self._firsts.setdefault(divmod(int(code), 8), chunk.first + int(row))
        self._lead_changes.update(dict(enumerate(np.bincount(results["lead_changes"]).tolist())))
        margins = np.abs(results["margin"])
        self._widest = max(self._widest, (int(margins.max()), -chunk.first - int(margins.argmax())))

    def history(self, counts: Mapping[str, NDArray[np.int64]]) -> History:
        """Return the history of the games so far. `counts` are the batch's totals."""
        lengths, games = np.array([(length, n) for (length, _), n in self._kinds.items()]).T
        shortest, bar = int(lengths.min()), int(np.ptp(lengths)) // _MAX_BARS + 1
        points = enumerate(counts["timeline"].reshape(-1, 3).tolist())
        stride = self._player.timeline_stride
        deaths = self._player.heatmap_grid(counts["deaths"].reshape(-1, 2))
        return History(
            shortest=shortest,
            bar=bar,
            lengths=np.bincount((lengths - shortest) // bar, games).astype(int).tolist(),
            lead_changes=[self._lead_changes[n] for n in range(max(self._lead_changes) + 1)],
            timeline=[TimelinePoint(row * stride, n, white / n, black / n) for row, (n, white, black) in points if n],
            deaths={"white": deaths[..., 0].tolist(), "black": deaths[..., 1].tolist()},
            highlights=self._highlights(),
        )

    def _highlights(self) -> dict[str, int]:
        """Return the number of each highlight. The typical game is the median one with the commonest outcome."""
        outcomes: Counter[int] = Counter()
        for (_, outcome), games in sorted(self._kinds.items()):
            outcomes[outcome] += games
        usual, _ = outcomes.most_common(1)[0]
        kinds = sorted(self._kinds)
        chosen = {"shortest": kinds[0], "longest": kinds[-1], "typical": self._median([usual])}
        for name, winners in ("typical-win", SIDES[:1]), ("typical-defeat", SIDES[1:]):
            codes = [OUTCOMES.index(side) for side in winners]
            if usual not in codes and any(outcomes[code] for code in codes):
                chosen[name] = self._median(codes)
        return {name: self._firsts[kind] for name, kind in chosen.items()} | {"most-lopsided": -self._widest[1]}

    def _median(self, outcomes: list[int]) -> tuple[int, int]:
        """Return the length and the outcome of the median game among those with these outcomes."""
        alike = [kind for kind in sorted(self._kinds) if kind[1] in outcomes]
        games = np.cumsum([self._kinds[kind] for kind in alike])
        return alike[int(np.searchsorted(games, games[-1] / 2))]
