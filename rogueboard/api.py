"""The public names, which `rogueboard` exports."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, overload

from rogueboard.editor import edit
from rogueboard.lab.api import (
    Settings,
    ablate,
    audit,
    bench,
    compare,
    expect,
    generate,
    matrix,
    rate,
    simulate,
    sweep,
    tune,
)
from rogueboard.lab.execution.study_runner import Interrupted
from rogueboard.lab.player_rating.api import PlayerRating, rate_player
from rogueboard.lab.statistics.intervals import Estimate
from rogueboard.lab.studies.ablation import Ablation
from rogueboard.lab.studies.audit import Audit
from rogueboard.lab.studies.batch_summary import Summary
from rogueboard.lab.studies.benchmark import Timing
from rogueboard.lab.studies.comparison import Comparison
from rogueboard.lab.studies.design.generation import Generation
from rogueboard.lab.studies.design.suggestions import Suggestions
from rogueboard.lab.studies.expectations import Expectations
from rogueboard.lab.studies.matchup_matrix import Matrix
from rogueboard.lab.studies.parameter_sweep import Sweep
from rogueboard.lab.studies.rating import Rating
from rogueboard.lab.studies.run_ablation import RunAblation
from rogueboard.lab.studies.tuning import Tuning
from rogueboard.renderers.export.images import ImageRenderer
from rogueboard.renderers.terminal.renderer import TerminalRenderer
from rogueboard.scenarios import modes
from rogueboard.scenarios.app import packs
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.saves import DuelReplay
from rogueboard.scenarios.arena.view import Fighter, Frame, Happening
from rogueboard.scenarios.audit.findings import Finding
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.notation import Action
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.chess import pgn_import
from rogueboard.scenarios.config.resolve import all_scenario_names
from rogueboard.scenarios.errors import ClusterError, FileError, IllegalAction, RogueboardError, ScenarioError
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.persist.files import StrPath
from rogueboard.scenarios.rogue.run import RogueRun
from rogueboard.scenarios.souls.run import Run
from rogueboard.scenarios.souls.view import Choice, Page
from rogueboard.scenarios.text.death_recap import Death
from rogueboard.scenarios.text.death_recap_text import Cause
from rogueboard.scenarios.view import (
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
from rogueboard.systems.board.components import Hitbox, Piece, Position, Royal
from rogueboard.systems.enemies.components import Enemy, Health

__version__ = files.version()
__all__ = [
    "Ability",
    "Ablation",
    "Action",
    "Audit",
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
    "Finding",
    "Frame",
    "Game",
    "Generation",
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
    "PlayerRating",
    "Position",
    "Question",
    "Rating",
    "Renderer",
    "Replay",
    "RogueRun",
    "RogueboardError",
    "Royal",
    "Run",
    "RunAblation",
    "ScenarioError",
    "Scene",
    "Spot",
    "Suggestions",
    "Summary",
    "Sweep",
    "Telegraph",
    "TerminalRenderer",
    "Timing",
    "Tuning",
    "Unit",
    "ablate",
    "audit",
    "bench",
    "compare",
    "edit",
    "expect",
    "generate",
    "list_scenarios",
    "load",
    "matrix",
    "pack",
    "rate",
    "rate_player",
    "read_pgn",
    "read_replay",
    "restore",
    "simulate",
    "sweep",
    "tune",
]


# A type checker knows the kind of game of each built-in scenario by its name.
_BoardName = Literal[
    "chess",
    "enemies/level-1", "enemies/level-2", "enemies/level-3", "enemies/level-4", "enemies/level-5",
    "enemies/level-6", "enemies/level-7", "enemies/level-8", "enemies/level-9", "enemies/level-10",
    "enemies/bestiary", "enemies/horde", "enemies/horde-256",
    "enemies/menagerie", "enemies/pitfalls", "enemies/thin-ice",
    "goals/protect", "goals/reach", "goals/slay", "goals/survive", "goals/within",
    "bosses/kings-son", "bosses/queen", "bosses/jester", "bosses/king",
    "gensou/standard", "gensou/chaos", "gensou/summoning", "gensou/four-player",
    "variants/chess960", "variants/king-of-the-hill", "variants/three-check", "variants/atomic", "variants/crazyhouse",
    "variants/capablanca", "variants/spell",
    "bloody/board", "mix/everything",
]  # fmt: skip
_DuelName = Literal[
    "bloody/duel", "bloody/training",
    "souls/ash-knight", "souls/watcher", "souls/fractured", "souls/judge", "souls/entity", "souls/ash-sister",
]  # fmt: skip


@overload
def load(scenario: _BoardName, seed: int | None = None, settings: Settings = None, *, game: int = 0) -> Game: ...
@overload
def load(scenario: _DuelName, seed: int | None = None, settings: Settings = None, *, game: int = 0) -> Duel: ...
@overload
def load(
    scenario: Literal["souls/run"], seed: int | None = None, settings: Settings = None, *, game: int = 0
) -> Run: ...
@overload
def load(
    scenario: Literal["campaign"], seed: int | None = None, settings: None = None, *, game: int = 0
) -> Campaign: ...
@overload
def load(
    scenario: Literal["rogue"], seed: int | None = None, settings: Settings = None, *, game: int = 0
) -> RogueRun: ...
@overload
def load(
    scenario: StrPath, seed: int | None = None, settings: Settings = None, *, game: int = 0
) -> Game | Duel | Run | Campaign | RogueRun: ...
def load(
    scenario: StrPath, seed: int | None = None, settings: Settings = None, *, game: int = 0
) -> Game | Duel | Run | Campaign | RogueRun:
    """Start a built-in scenario, a TOML file or a pack. `settings` takes the keys of `--set`. Raises ScenarioError.

    It is a `Game` on a board, a `Duel` in the arena, a Souls `Run`, a `Campaign` or a roguelike `RogueRun`. With no
    seed, a fresh one is drawn. `game` picks that game of the seed's batch.

    A type checker cannot know which kind a file holds, or see that a setting such as `souls.run` changes the kind.
    Tell it with `isinstance`.
    """
    started = modes.start(modes.load(scenario, settings), seed, game)
    if started.scenario.has_human:
        started.play()
    return started


def pack(
    scenario: StrPath,
    out: StrPath | None = None,
    *,
    settings: Settings = None,
    picture: StrPath | None = None,
    force: bool = False,
) -> Path:
    """Write one file with a scenario or a campaign, all that it extends, and its art. Return the file's path.

    `out` must end in .rogueboard. By default the pack is named after the scenario's file, and lies beside it.
    `settings` takes the keys of `--set`, and `picture` is a PNG or SVG file for the menu. Raises FileError, or
    ScenarioError if the scenario cannot be played or needs a mod.
    """
    return packs.write_pack(scenario, out, settings=settings, picture=picture, force=force)


def restore(path: StrPath) -> Game | Duel | Run | Campaign | RogueRun:
    """Open a file that the `save` of any kind of game wrote. Raises FileError."""
    return modes.restore(path)


def read_replay(path: StrPath) -> Replay | DuelReplay:
    """Open a file that `Replay.save` or `DuelReplay.save` wrote. Raises FileError."""
    return modes.read_replay(path)


def read_pgn(path: StrPath) -> Iterator[Game]:
    """Yield a game for each main line of a PGN file, with its moves played and its `tags`. Raises FileError."""
    return pgn_import.read_pgn(path)


def list_scenarios() -> list[str]:
    """Return the names of the scenarios that `load` knows, such as "chess" and "enemies/level-1"."""
    return all_scenario_names()
