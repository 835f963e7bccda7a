"""The public names, which `rogueboard` exports."""

from collections.abc import Iterator
from typing import Any

from rogueboard.lab.ablation import Ablation
from rogueboard.lab.comparison import Comparison
from rogueboard.lab.expectations import Expectations
from rogueboard.lab.pairings import Matrix
from rogueboard.lab.questions import Settings, ablate, bench, compare, expect, matrix, simulate, sweep, tune
from rogueboard.lab.statistics import Estimate
from rogueboard.lab.sweeping import Sweep
from rogueboard.lab.timing import Timing
from rogueboard.lab.totals import Summary
from rogueboard.lab.tuning import Tuning
from rogueboard.lab.workshop import Interrupted
from rogueboard.renderers.images import ImageRenderer
from rogueboard.renderers.terminal import TerminalRenderer
from rogueboard.scenarios import files, loading, pgn
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.stored import DuelReplay
from rogueboard.scenarios.arena.view import Fighter, Frame, Happening
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.causes import Cause
from rogueboard.scenarios.errors import ClusterError, FileError, IllegalAction, RogueboardError, ScenarioError
from rogueboard.scenarios.files import Name
from rogueboard.scenarios.game import Game
from rogueboard.scenarios.notation import Action
from rogueboard.scenarios.postmortem import Death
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
from rogueboard.scenarios.sources import every_scenario
from rogueboard.systems.board.components import Hitbox, Piece, Position, Royal
from rogueboard.systems.enemies.components import Enemy, Health

__version__ = files.version()
__all__ = [
    "Ability",
    "Ablation",
    "Action",
    "Campaign",
    "Cause",
    "Character",
    "Choice",
    "ClusterError",
    "Comparison",
    "Death",
    "Duel",
    "DuelReplay",
    "Enemy",
    "Estimate",
    "Event",
    "Expectations",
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
    "Sweep",
    "Telegraph",
    "TerminalRenderer",
    "Timing",
    "Tuning",
    "Unit",
    "ablate",
    "bench",
    "compare",
    "expect",
    "list_scenarios",
    "load",
    "matrix",
    "read_pgn",
    "read_replay",
    "restore",
    "simulate",
    "sweep",
    "tune",
]


def load(scenario: Name, seed: int | None = None, settings: Settings = None, *, game: int = 0) -> Any:
    """Start a built-in scenario or a TOML file. `settings` takes the keys of `--set`. Raises ScenarioError.

    It is a `Game` on a board, a `Duel` in the arena, a Souls `Run` or a `Campaign`. With no seed, a fresh one is drawn.
    `game` picks that game of the seed's batch.
    """
    started = loading.start(loading.load(scenario, settings), seed, game)
    if started.scenario.has_human:
        started.play()
    return started


def restore(path: Name) -> Any:
    """Open a file that the `save` of a `Game`, a `Duel`, a `Run` or a `Campaign` wrote. Raises FileError."""
    return loading.restore(path)


def read_replay(path: Name) -> Any:
    """Open a file that `Replay.save` or `DuelReplay.save` wrote. Raises FileError."""
    return loading.read_replay(path)


def read_pgn(path: Name) -> Iterator[Game]:
    """Yield a game for each main line of a PGN file, with its moves played and its `tags`. Raises FileError."""
    return pgn.read_pgn(path)


def list_scenarios() -> list[str]:
    return every_scenario()
