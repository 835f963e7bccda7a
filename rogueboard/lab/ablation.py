"""Prices each part of a scenario by playing the same seeds without it."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from rogueboard.lab.comparison import Pairs, verdict_on
from rogueboard.lab.metrics import Metric
from rogueboard.lab.parts import Switch, switches
from rogueboard.lab.statistics import Estimate
from rogueboard.lab.study import Study, Subject, columns, heading
from rogueboard.lab.sweeping import USUAL_GAMES
from rogueboard.lab.totals import Totals
from rogueboard.lab.workshop import Workshop, checked_games
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.lineup import Chunk, Lineup

_AT_ONCE = 12  # Each has its own world on each worker.


@dataclass
class Part:
    """`without` and `differences` are by metric. A difference is the figure without the part, less that with it.

    `sides` are those that lost a spell. Of its `games`, `changed_games` had another outcome, length or losses.
    """

    kind: str
    name: str
    changes: dict[str, Any]
    without: dict[str, Estimate]
    differences: dict[str, Estimate]
    elo: Estimate
    verdict: str
    sides: list[str]
    games: int
    changed_games: int


@dataclass
class Ablation(Study):
    """`whole` has the figures with nothing off. The parts that matter most come first."""

    metric: str
    whole: dict[str, Estimate]
    parts: list[Part]

    def rows(self) -> list[dict[str, Any]]:
        return [
            {"kind": part.kind, "name": part.name, "verdict": part.verdict}
            | columns(
                {"without": part.without[self.metric], "difference": part.differences[self.metric], "elo": part.elo}
            )
            | {"sides": ", ".join(part.sides), "games": part.games, "changed_games": part.changed_games}
            for part in self.parts
        ]


def ablate(subject: Subject, workshop: Workshop, games: int | None, metric: Metric) -> Ablation:
    whole, variants, refusals = subject.lineup, [], []
    for switch in switches(whole.scenario):
        try:
            variants.append((switch, subject.changed(switch.changes, by="its switch")))
        except ScenarioError as error:
            refusals.append(f"it cannot be played without the {switch.kind} {switch.name}: {error}")
    if not variants:
        problem = "it has no cheat, spell, special move, mod or second enemy type to switch off; try compare or sweep"
        raise ScenarioError(f"{whole.scenario.name}: {problem}")
    games, baseline = checked_games(games, [whole], USUAL_GAMES), None
    parts: list[Part] = []
    for first in range(0, len(variants), _AT_ONCE):
        group, lineups = zip(*variants[first : first + _AT_ONCE], strict=True)
        totals, pairs = _play([whole, *lineups], workshop, games, metric)
        baseline = baseline or totals[0]
        for switch, total, pair in zip(group, totals[1:], pairs, strict=True):
            if total.games:
                parts.append(_price(switch, total, pair, metric))
        if workshop.stopped:
            break
    assert baseline
    parts.sort(key=lambda part: (-abs(part.differences[metric.name].value or 0), -part.changed_games))
    facts = heading(whole, workshop, baseline.games, refusals)
    return Ablation(**facts, metric=metric.name, whole=baseline.estimates(metric), parts=parts)


def _price(switch: Switch, totals: Totals, pairs: Pairs, metric: Metric) -> Part:
    differences = pairs.differences()
    return Part(
        kind=switch.kind,
        name=switch.name,
        changes=switch.changes,
        without=totals.estimates(metric),
        differences=differences,
        elo=pairs.elo(),
        verdict=verdict_on(differences[metric.name]),
        sides=list(switch.sides),
        games=totals.games,
        changed_games=pairs.changed_games,
    )


def _play(lineups: list[Lineup], workshop: Workshop, games: int, metric: Metric) -> tuple[list[Totals], list[Pairs]]:
    totals, pairs = [Totals(lineup) for lineup in lineups], [Pairs(metric) for _ in lineups[1:]]
    workshop.play(lineups, range(games), partial(_take, totals, pairs))
    return totals, pairs


def _take(totals: list[Totals], pairs: list[Pairs], chunks: list[Chunk]) -> None:
    for total, chunk in zip(totals, chunks, strict=True):
        total.add(chunk)
    for pair, chunk in zip(pairs, chunks[1:], strict=True):
        pair.add(chunks[0], chunk)
