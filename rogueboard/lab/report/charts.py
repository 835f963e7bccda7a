"""The parts that a report is made of. `charts.html` draws each, on the page or in a picture of its own."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from rogueboard.lab.output.formatting import Band, FormattedEstimate
from rogueboard.lab.statistics.intervals import Estimate
from rogueboard.renderers.palette import RAISED, Colour

TONES = "gold", "blue", "green", "rose", "purple"

_LOSING, _WINNING = (196, 98, 32), (40, 112, 200)  # Told apart by the colour-blind too
_MAX_PHONE_COLUMNS = 4  # Of a table, on a phone
_MAX_LABELLED_CELLS = 12  # Along the side of a heat map whose spots are large enough to hold their counts


@dataclass(frozen=True)
class Axis:
    """A range of values, with labelled ticks."""

    low: float
    high: float
    ticks: Sequence[tuple[float, str]]

    @classmethod
    def over(cls, values: Iterable[float | None], rate: bool = False, whole: bool = False, parts: int = 5) -> "Axis":
        """Return an axis with round ends that covers the values, in about `parts` steps. If `whole`, ticks are
        integers.
        """
        known = [value for value in values if value is not None] or [0]
        low, high = min(known), max(known)
        rough = max((high - low) / parts or abs(high) / 10 or (0.05 if rate else 1), whole)
        power = 10 ** math.floor(math.log10(rough))
        step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough * 0.999)
        first, last = math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9)
        ticks = [n * step for n in range(first, max(last, first + 1) + 1)]
        labels = [f"{100 * mark:.10g}%" if rate else f"{mark:,.10g}" for mark in ticks]
        return cls(ticks[0], ticks[-1], list(zip(ticks, labels, strict=True)))

    @classmethod
    def around(cls, estimates: Iterable[Estimate], rate: bool, *also: float | None, parts: int = 5) -> "Axis":
        """Return an axis that covers the estimates, their intervals and the values in `also`."""
        ends = (end for found in estimates for end in (found.value, found.low, found.high))
        return cls.over([*ends, *also], rate, parts=parts)

    @classmethod
    def of_labels(cls, labels: Sequence[str]) -> "Axis":
        """Return an axis with the nth label at n. Only as many are shown as fit a narrow screen."""
        shown = [label if len(label) <= 12 else f"{label[:11]}…" for label in labels]
        every = math.ceil(len(shown) * (max(map(len, shown)) + 1) / 40)
        return cls(-0.5, len(labels) - 0.5, list(enumerate(shown))[::every])

    def at(self, value: float) -> float:
        """Return the value's position along the axis, as a percentage."""
        return round(min(100, max(0, 100 * (value - self.low) / (self.high - self.low))), 2)

    def span(self, band: Band) -> tuple[float, float]:
        """Return the positions of a band's ends. An open end reaches the end of the axis."""
        low, high = band
        return 0 if low is None else self.at(low), 100 if high is None else self.at(high)


@dataclass(frozen=True)
class Dot:
    """A point of a plot, with an error bar if its estimate has an interval."""

    x: float
    y: Estimate
    tip: str = ""


@dataclass(frozen=True)
class Series:
    """A set of dots in one colour, which may be joined by a line."""

    name: str
    tone: str
    dots: list[Dot]
    joined: bool = True
    marked: bool = True


@dataclass(frozen=True)
class Bar:
    """A bar of a histogram."""

    left: float
    right: float
    height: float
    tip: str


@dataclass(frozen=True)
class Plot:
    """A chart with two axes. `band` shades a range of y, `x_band` one of x, and `mark` is a dashed line at a y."""

    x: Axis
    y: Axis
    x_title: str
    y_title: str
    series: Sequence[Series] = ()
    bars: Sequence[Bar] = ()
    band: Band | None = None
    x_band: Band | None = None
    mark: float | None = None


@dataclass(frozen=True)
class ErrorBar:
    """A cell with an error bar, or if `filled` a bar from the axis's start. `mark` is a value to compare it with."""

    axis: Axis
    estimate: Estimate
    tone: str = "gold"
    filled: bool = False
    band: Band | None = None
    mark: float | None = None


@dataclass(frozen=True)
class Badge:
    """A word or two in a coloured outline."""

    words: str
    tone: str


@dataclass(frozen=True)
class Command:
    """A line to copy into a terminal, as a cell or as a part of a card."""

    line: str


@dataclass(frozen=True)
class Listing:
    """Lines of text in a fixed-width font, such as the picture of a board."""

    text: str


@dataclass(frozen=True)
class MatrixCell:
    """A win rate in the grid of matchups. `detail` is shown only in the picture, which has no appendix."""

    figure: FormattedEstimate
    colour: Colour
    error_bar: ErrorBar
    detail: str = ""


@dataclass(frozen=True)
class Table:
    """Rows of cells. An axis is the heading of a column of error bars. The first `left` columns are words."""

    headings: Sequence[str | Axis]
    rows: Sequence[Sequence[Any]]
    left: int = 1

    @property
    def is_matrix(self) -> bool:
        """Whether the table holds the cells of a matchup matrix."""
        return any(isinstance(row[-1], MatrixCell) for row in self.rows)

    @property
    def stacks(self) -> bool:
        """Whether it has too many columns for a phone. The matrix stays a grid, and scrolls."""
        return len(self.headings) > _MAX_PHONE_COLUMNS and not self.is_matrix


@dataclass(frozen=True)
class Heatmap:
    """Counts on a board.

    `spots` have a column, a row from the top, a count and a place in words. `ends` label the two lower corners.
    """

    title: str
    tone: str
    width: int
    height: int
    spots: list[tuple[int, int, int, str]]
    walls: list[tuple[int, int]]
    ends: tuple[str, str]
    hazards: Sequence[tuple[int, int]] = ()

    @property
    def most(self) -> int:
        """The highest count of any cell."""
        return max((count for _, _, count, _ in self.spots), default=0)

    @property
    def brightest(self) -> list[tuple[int, int, int, str]]:
        """The three cells with the highest counts."""
        return sorted(self.spots, key=lambda spot: -spot[2])[:3]

    @property
    def has_room_for_counts(self) -> bool:
        """Whether the map is small enough to print a count in each cell."""
        return max(self.width, self.height) <= _MAX_LABELLED_CELLS


@dataclass(frozen=True)
class Card:
    """A titled section of a report."""

    title: str
    parts: Sequence[Plot | Table | Heatmap | Command | Listing]
    note: str = ""
    wide: bool = False


@dataclass(frozen=True)
class PageContent:
    """A study's own part of the page. `each` says what its number of games counts."""

    kind: str
    each: str
    finding: str
    cards: list[Card]
    appendix: Sequence[Card] = ()  # Folded, at the end
    warnings: Sequence[str] = ()  # Shown under the finding
    other_settings: dict[str, Any] = field(default_factory=dict)


def win_rate_colour(wins: Estimate) -> Colour:
    """Return a colour from orange at 0%, through the background's at 50%, to blue at 100%."""
    lead = 2 * (wins.value or 0) - 1
    extreme = _WINNING if lead > 0 else _LOSING
    red, green, blue = (round(a + (b - a) * abs(lead)) for a, b in zip(RAISED, extreme, strict=True))
    return red, green, blue


def point_estimate(value: float) -> Estimate:
    """Return a value as an estimate without an interval."""
    return Estimate(value, None, None)


def histogram(counts: Sequence[int], first: float, width: float, title: str, tip: Callable[[int], str]) -> Plot:
    """Return a plot of the counts as bars. The first begins at `first`, and `tip` describes the nth bar's range."""
    bars = [
        Bar(first + n * width, first + (n + 1) * width, count, f"{tip(n)}: {count:,}")
        for n, count in enumerate(counts)
        if count
    ]
    low, high = first, first + len(counts) * width
    ticks = [tick for tick in Axis.over([low, high], whole=True, parts=6).ticks if low <= tick[0] <= high]
    x = Axis(low, high, ticks or [(low, f"{low:.3g}")])
    return Plot(x, Axis.over([0, *counts], whole=True), title, "Games", bars=bars)
