"""Fights every piece against every other, or against every boss."""

from copy import deepcopy
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from rogueboard.lab import running
from rogueboard.lab.simulation import Totals
from rogueboard.lab.statistics import Estimate, Moments
from rogueboard.scenarios import files
from rogueboard.scenarios.arena.scenario import Arena
from rogueboard.scenarios.batch import Chunk, Lineup
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.playable import BOSS, Playable
from rogueboard.scenarios.scenario import Scenario
from rogueboard.systems.board.components import PIECES, WHITE
from rogueboard.systems.duel.components import FPS
from rogueboard.systems.duel.vocabulary import KNOCKED_OUT

USUAL_DUELS = 1000
FILES = "matrix.json", "matrix.svg", "matrix.png"


@dataclass
class Pairing:
    """From the attacker's side. `seconds_to_kill` is over its knockouts, and `damage` is by move, for one duel."""

    wins: Estimate
    ties: int
    timeouts: int
    seconds_to_kill: Estimate
    damage: dict[str, float]


@dataclass
class Matrix:
    """`pairings[attacker][defender]`, each of `games` duels. The attacker loses a tie."""

    scenario: str
    seed: int
    bots: dict[str, str]
    games: int
    pairings: dict[str, dict[str, Pairing]]
    steps: int
    seconds: float

    @property
    def defenders(self) -> list[str]:
        return list(self.pairings[PIECES[0]])

    def damage(self, attacker: str) -> dict[str, float]:
        """By move, in an average duel of all that it fought."""
        row = self.pairings[attacker].values()
        moves = dict.fromkeys(move for pairing in row for move in pairing.damage)
        return {move: sum(pairing.damage.get(move, 0) for pairing in row) / len(row) for move in moves}

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def save(self, folder: Path) -> None:
        from rogueboard.lab import plots

        data, drawing, picture = (folder / name for name in FILES)
        files.write(data, "matrix", self.to_dict(), indent=2)
        files.write_bytes(drawing, (svg := plots.draw_matrix(self)).encode())
        files.write_bytes(picture, plots.as_png(svg))


def matrix(
    scenario: Playable,
    seed: int,
    games: int | None = None,
    bot: str | None = None,
    workers: int | None = None,
    report: running.Report | None = None,
) -> Matrix:
    """`bot` fights for both sides. Raises Interrupted after a Ctrl-C."""
    lineups = _lineups(scenario, bot)
    games, workers = running.checked_size([], USUAL_DUELS if games is None else games, workers)
    totals, kills = [Totals(lineup) for lineup in lineups.values()], [Moments() for _ in lineups]

    def take(chunks: list[Chunk]) -> None:
        for total, frames, chunk in zip(totals, kills, chunks, strict=True):
            results = chunk.results
            total.add(chunk)
            frames.add(results["turns"][(results["winner"] == WHITE) & (results["reason"] == KNOCKED_OUT)])

    seconds = running.run(list(lineups.values()), seed, games, workers, take, report)
    pairings: dict[str, dict[str, Pairing]] = {}
    for (attacker, defender), total, frames in zip(lineups, totals, kills, strict=True):
        summary = total.summary(seed, games, workers, seconds)
        pairings.setdefault(attacker, {})[defender] = Pairing(
            summary.rates["white"],
            summary.reasons.get("tie", 0),
            summary.reasons.get("timeout", 0),
            Estimate(*(None if n is None else n / FPS for n in asdict(frames.mean()).values())),
            {move: dealt / summary.games for move, dealt in summary.damage.get("white", {}).items()},
        )
    steps = sum(total.steps for total in totals)
    result = Matrix(scenario.name, seed, summary.bots, summary.games, pairings, steps, seconds)
    if summary.interrupted:
        raise running.Interrupted(result)
    return result


def _lineups(scenario: Playable, bot: str | None) -> dict[tuple[str, str], Lineup]:
    arena = scenario.arena if isinstance(scenario, Scenario) and scenario.plan.duels else scenario
    if not isinstance(arena, Arena):
        raise ScenarioError(f"{scenario.name}: it has no duels; try bloody/duel, or a boss such as souls/watcher")
    seats = {side: arena.bot(bot) if bot and who != BOSS else who for side, who in arena.seats.items()}
    table, ours, theirs = ("souls", "class", "boss") if arena.encounter else ("duel", "white", "black")
    lineups = {}
    for attacker in PIECES:
        for defender in arena.settings.arena_boss if arena.encounter else PIECES:
            values = deepcopy(arena.resolved) | {"players": seats}
            values[table] |= {ours: attacker, theirs: defender}
            lineups[attacker, defender] = Lineup.fill(Arena(arena.source.part(values)))
    return lineups
