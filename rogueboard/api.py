"""The public names, which `rogueboard` exports."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from rogueboard.lab import comparison, pairings, simulation, timing
from rogueboard.lab.comparison import Comparison
from rogueboard.lab.pairings import Matrix
from rogueboard.lab.running import Interrupted, Report
from rogueboard.lab.simulation import Summary
from rogueboard.lab.statistics import Estimate
from rogueboard.lab.timing import Timing
from rogueboard.renderers.images import ImageRenderer
from rogueboard.renderers.terminal import TerminalRenderer
from rogueboard.scenarios import files, loading, pgn
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.stored import DuelReplay
from rogueboard.scenarios.arena.view import Fighter, Frame, Happening
from rogueboard.scenarios.batch import Lineup
from rogueboard.scenarios.errors import FileError, IllegalAction, RogueboardError, ScenarioError
from rogueboard.scenarios.game import Game
from rogueboard.scenarios.notation import Action
from rogueboard.scenarios.playable import Name, checked_seed
from rogueboard.scenarios.replay import Replay
from rogueboard.scenarios.scene import (
    Ability,
    Character,
    Event,
    Outcome,
    Question,
    Renderer,
    Scene,
    Spot,
    Telegraph,
    Unit,
)
from rogueboard.scenarios.souls.page import Choice, Page
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.sources import built_in
from rogueboard.systems.board.components import Hitbox, Piece, Position, Royal
from rogueboard.systems.enemies.components import Enemy, Health

__version__ = files.version()
__all__ = [
    "Ability",
    "Action",
    "Character",
    "Choice",
    "Comparison",
    "Duel",
    "DuelReplay",
    "Enemy",
    "Estimate",
    "Event",
    "Fighter",
    "FileError",
    "Frame",
    "Game",
    "Happening",
    "Health",
    "Hitbox",
    "IllegalAction",
    "ImageRenderer",
    "Interrupted",
    "Matrix",
    "Outcome",
    "Page",
    "Piece",
    "Position",
    "Question",
    "Renderer",
    "Replay",
    "RogueboardError",
    "Royal",
    "Run",
    "ScenarioError",
    "Scene",
    "Spot",
    "Summary",
    "Telegraph",
    "TerminalRenderer",
    "Timing",
    "Unit",
    "bench",
    "compare",
    "list_scenarios",
    "load",
    "matrix",
    "read_pgn",
    "read_replay",
    "restore",
    "simulate",
]

Settings = Mapping[str, Any] | None


def load(scenario: Name, seed: int | None = None, settings: Settings = None, *, game: int = 0) -> Any:
    """Start a built-in scenario or a TOML file. `settings` takes the keys of `--set`. Raises ScenarioError.

    It is a `Game` on a board, a `Duel` in the arena, or a Souls `Run`. With no seed, a fresh one is drawn.
    `game` picks that game of the seed's batch.
    """
    started = loading.start(loading.load(scenario, settings), seed, game)
    if started.scenario.has_human:
        started.play()
    return started


def restore(path: Name) -> Any:
    """Open a file that the `save` of a `Game`, a `Duel` or a `Run` wrote. Raises FileError."""
    return loading.restore(path)


def read_replay(path: Name) -> Any:
    """Open a file that `Replay.save` or `DuelReplay.save` wrote. Raises FileError."""
    return loading.read_replay(path)


def read_pgn(path: Name) -> Iterator[Game]:
    """Yield a game for each main line of a PGN file, with its moves played and its `tags`. Raises FileError."""
    return pgn.read_pgn(path)


def list_scenarios() -> list[str]:
    return built_in()


def simulate(
    scenario: Name,
    games: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    *,
    bot: str | None = None,
    workers: int | None = None,
    out: Name | None = None,
    progress: Report | None = None,
) -> Summary:
    """Play a batch, with `bot` in the human seats. The summary's `table` has a row for each game."""
    lineup = Lineup.fill(loading.load(scenario, settings), bot)
    folder = None if out is None else Path(out)
    return simulation.simulate(lineup, checked_seed(seed), games, workers, folder, keep=True, report=progress)


def compare(
    scenario: Name,
    other: Name | None = None,
    *,
    change: Settings = None,
    games: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    metric: str = "win-rate",
    bot: str | None = None,
    workers: int | None = None,
    progress: Report | None = None,
) -> Comparison:
    """Compare a scenario with another, or with itself under `change`, on the same seeds."""
    if other is None and not change:
        raise ScenarioError("compare needs a second scenario or a change, such as enemy.grunt.hp=3")
    before = Lineup.fill(loading.load(scenario, settings), bot)
    after = Lineup.fill(loading.load(other or scenario, {**(settings or {}), **(change or {})}), bot)
    return comparison.compare(before, after, checked_seed(seed), games, workers, metric, progress)


def matrix(
    scenario: Name = "bloody/duel",
    games: int | None = None,
    seed: int | None = None,
    settings: Settings = None,
    *,
    bot: str | None = None,
    workers: int | None = None,
    out: Name | None = None,
    progress: Report | None = None,
) -> Matrix:
    """Fight `games` duels of each pairing of pieces, or of each piece and boss. `bot` fights for both sides."""
    result = pairings.matrix(loading.load(scenario, settings), checked_seed(seed), games, bot, workers, progress)
    if out is not None:
        result.save(Path(out))
    return result


def bench(
    scenario: Name = "enemies/level-4",
    seconds: float = 2.0,
    seed: int | None = None,
    settings: Settings = None,
    *,
    bot: str | None = None,
    progress: Report | None = None,
) -> Timing:
    """Time the scenario's ticks, its systems and its bots on one thread."""
    return timing.bench(Lineup.fill(loading.load(scenario, settings), bot), checked_seed(seed), seconds, progress)
