"""Prices each part of a scenario by playing the same seeds without it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from rogueboard.lab.comparison import Pairs, verdict_on
from rogueboard.lab.metrics import Metric
from rogueboard.lab.statistics import Estimate
from rogueboard.lab.study import Study, Subject, columns, heading
from rogueboard.lab.sweeping import USUAL_GAMES
from rogueboard.lab.totals import Totals
from rogueboard.lab.workshop import Workshop, checked_games
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.lineup import Chunk, Lineup
from rogueboard.scenarios.playable import Playable
from rogueboard.systems.spells.install import playing
from rogueboard.systems.spells.settings import SpellSettings

Switch = tuple[str, str, dict[str, Any]]  # A part's kind, its name, and the changes that turn it off

_AT_ONCE = 12  # Each has its own world on each worker.


@dataclass
class Part:
    """`without` and `differences` are by metric. A difference is the figure without the part, less that with it."""

    kind: str
    name: str
    changes: dict[str, Any]
    without: dict[str, Estimate]
    differences: dict[str, Estimate]
    elo: Estimate
    verdict: str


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
            for part in self.parts
        ]


def ablate(subject: Subject, workshop: Workshop, games: int | None, metric: Metric) -> Ablation:
    whole, variants, refusals = subject.lineup, [], []
    for switch in _switches(whole.scenario):
        try:
            variants.append((switch, subject.changed(switch[2], by="its switch")))
        except ScenarioError as error:
            refusals.append(f"it cannot be played without the {switch[0]} {switch[1]}: {error}")
    if not variants:
        problem = "it has no cheat, spell, special move or second enemy type to switch off; try compare or sweep"
        raise ScenarioError(f"{whole.scenario.name}: {problem}")
    games, parts, baseline = checked_games(games, [whole], USUAL_GAMES), [], None
    for first in range(0, len(variants), _AT_ONCE):
        switches, lineups = zip(*variants[first : first + _AT_ONCE], strict=True)
        totals, pairs = _play([whole, *lineups], workshop, games, metric)
        baseline = baseline or totals[0]
        for (kind, name, changes), total, pair in zip(switches, totals[1:], pairs, strict=True):
            differences = pair.differences()
            verdict = verdict_on(differences[metric.name])
            if total.games:
                parts.append(Part(kind, name, changes, total.estimates(metric), differences, pair.elo(), verdict))
    assert baseline
    parts.sort(key=lambda part: -abs(part.differences[metric.name].value or 0))
    facts = heading(whole, workshop, baseline.games, refusals)
    return Ablation(**facts, metric=metric.name, whole=baseline.estimates(metric), parts=parts)


def _play(lineups: list[Lineup], workshop: Workshop, games: int, metric: Metric) -> tuple[list[Totals], list[Pairs]]:
    totals, pairs = [Totals(lineup) for lineup in lineups], [Pairs(metric) for _ in lineups[1:]]
    workshop.play(lineups, range(games), partial(_take, totals, pairs))
    return totals, pairs


def _take(totals: list[Totals], pairs: list[Pairs], chunks: list[Chunk]) -> None:
    for total, chunk in zip(totals, chunks, strict=True):
        total.add(chunk)
    for pair, chunk in zip(pairs, chunks[1:], strict=True):
        pair.add(chunks[0], chunk)


def _switches(scenario: Playable) -> Iterator[Switch]:
    """A spell is taken from White's rivals alone. Taken from all, it would leave an even game even."""
    settings = scenario.resolved
    for name, cheat in settings.get("cheats", {}).items():
        if cheat["enabled"]:
            yield "cheat", name, {f"cheats.{name}.enabled": False}
    spawns = [(number, table["enemy"]) for number, table in enumerate(settings.get("spawn", []), 1) if table["count"]]
    for kind in dict.fromkeys(kind for _, kind in spawns):
        yield "enemy", kind, {f"spawn.{number}.count": 0 for number, spawned in spawns if spawned == kind}
    if "ability" in settings:
        cast_list = sorted(playing(cast(SpellSettings, scenario.settings)))
        for key in dict.fromkeys(key for name in cast_list for key in settings["character"][name]["abilities"]):
            yield (
                "spell",
                key,
                {f"ability.{key}.barred": [*settings["ability"][key]["barred"], *list(scenario.seats)[1:]]},
            )
    if "souls" in settings:
        yield from _boss_switches(settings)
    elif "duel" in settings:
        duel = settings["duel"]
        for piece in dict.fromkeys([duel["white"], duel["black"]] if "white" in duel else settings["fighter"]):
            table = settings["fighter"][piece]
            for button in "on_special", "on_shoot", "on_jump", "on_dodge":
                if table.get(button) not in (None, "", table.get("on_attack")):
                    yield "move", f"{piece}'s {table[button]}", {f"fighter.{piece}.{button}": ""}


def _boss_switches(settings: dict[str, Any]) -> Iterator[Switch]:
    souls = settings["souls"]
    for habit, move in souls["counters"].items():
        if move and (habit not in settings["fighter"] or habit == souls.get("class", habit)):
            yield "counter", habit, {f"souls.counters.{habit}": ""}
    phases = settings["arena_boss"][souls["boss"]]["phases"] if "boss" in souls else []
    for move in dict.fromkeys(move for phase in phases for move in phase.get("moves", [])):
        kept = [phase | {"moves": [other for other in phase.get("moves", []) if other != move]} for phase in phases]
        yield "move", move, {f"arena_boss.{souls['boss']}.phases": kept}
