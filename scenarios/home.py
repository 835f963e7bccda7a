"""The player's own folder: saves, replays, scenarios, and a profile of settings and best results."""

import contextlib
import os
import re
import zlib
from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field

from rogueboard.scenarios import files
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.game import Game
from rogueboard.scenarios.narrator import moves_made, verdict
from rogueboard.scenarios.playable import Playable

SAVES, REPLAYS, PGN, SCENARIOS = "saves", "replays", "pgn", "scenarios"

_MOST_TO_REPLAY = 200_000  # Units times moves: a few seconds' work


def stored(kind: str, suffix: str = "json") -> list[tuple[Path, float]]:
    """The files of a kind, each with the time that it was written, newest first."""
    found = []
    for path in (files.home_folder() / kind).glob(f"*.{suffix}"):
        with contextlib.suppress(OSError):
            found.append((path, path.stat().st_mtime))
    return sorted(found, key=lambda file: -file[1])


def save(game: Game) -> Path:
    """Make a save that nothing will overwrite."""
    path = _fresh_path(SAVES, game)
    game.save(path)
    return path


def save_as(write: Callable[[Path], None], name: str) -> Path:
    """Save under a typed name, which may replace only another save."""
    name = name.strip().strip("\"'")
    path = files.typed_path(name if name.lower().endswith(".json") else f"{name}.json")
    files.check_replaceable(path, "save")
    write(path)
    return path


def autosave_path(title: str, mark: str = "") -> Path:
    return files.home_folder() / SAVES / f"{_slug(title)}-unfinished{mark}.json"


def mark_of(scenario: Playable) -> str:
    """A file, or a changed setting, makes another scenario of the same title, which gets a slot of its own."""
    return "" if scenario.is_built_in else f"-{zlib.crc32(ascii(scenario.resolved).encode()):08x}"


def autosave(game: Game) -> Path | None:
    """Make this the scenario's kept game. Once it has ended none is kept; at its start it replaces nothing."""
    scenario = game.scenario
    path = autosave_path(scenario.stage.title, mark_of(scenario))
    if game.outcome:
        files.remove(path)
    elif game.turn:
        game.save(path)
        return path
    return None


def keep_replay(game: Game) -> Path | None:
    if not game.history:
        return None
    if len(game.history) * game.scenario.plan.units > _MOST_TO_REPLAY:
        raise FileError("No replay was kept: with so many units and moves, writing one would take too long.")
    path = _fresh_path(REPLAYS, game)
    game.replay().save(path)
    return path


def keep_duel(duel: Duel) -> Path | None:
    if not duel.pressed or duel.ring.training:
        return None
    result = [f"{duel.outcome.winner}-wins" if duel.outcome.winner else "out-of-time"] if duel.outcome else []
    path = dated(REPLAYS, [duel.ring.boss.name if duel.ring.boss else duel.ring.title, *result])
    duel.replay().save(path)
    return path


def keep_pgn(game: Game) -> Path:
    path = _fresh_path(PGN, game, "pgn")
    files.write_text(path, game.pgn())
    return path


def caption(path: Path) -> str:
    """What a file's name says, without its time or its mark: "First blood, victory, 9 moves"."""
    stem = re.sub(r"(?<=-unfinished)-[0-9a-f]{8}$|-\d{8}-\d{6}(-\d+)?$", "", path.stem)
    stem = re.sub(
        r"-(?=((victory|defeat|draw|white-wins|black-wins|out-of-time)-)?\d+-moves?$|unfinished$)", ", ", stem
    )
    return stem.replace("-", " ").capitalize()


def _slug(words: str) -> str:
    return re.sub(r"\W+", "-", words.lower().replace("'", "")).strip("-")[:40] or "game"


def _fresh_path(kind: str, game: Game, suffix: str = "json") -> Path:
    result = [verdict(game.outcome, game.scenario.stage)[0]] if game.outcome else []
    moves = moves_made(game.scene())
    return dated(kind, [game.scenario.stage.title, *result, f"{moves} move{'s' * (moves != 1)}"], suffix)


def dated(kind: str, words: list[str], suffix: str = "json") -> Path:
    return files.unused(
        files.home_folder() / kind / f"{'-'.join(map(_slug, words))}-{datetime.now():%Y%m%d-%H%M%S}.{suffix}"
    )


def scenario_path(title: str) -> Path:
    return files.unused(files.home_folder() / SCENARIOS / f"{_slug(title)}.toml")


class Best(BaseModel):
    turns: int
    pieces_lost: int


class Profile(BaseModel):
    model_config = ConfigDict(extra="allow")  # Another version's keys are kept.

    muted: bool = False
    volume: int = Field(default=80, ge=0, le=100)
    animation_speed: float = Field(default=1.0, ge=0.25, le=4)
    reduced_motion: bool = False
    colour_blind: bool = False
    cleared: dict[str, Best] = {}
    controls: dict[str, dict[str, str]] = {}  # For each layout, the key of each button, if it was changed

    @classmethod
    def read(cls) -> "Profile":
        """Raises FileError if the file is damaged, having set it aside so that the next read starts afresh."""
        path = files.home_folder() / "profile.json"
        if not os.path.exists(path):  # noqa: PTH110
            return cls()
        try:
            content = files.read(path, "profile")
            with files.reading(path, "profile"):
                files.check_text(content)
                return cls.model_validate({key: content[key] for key in content.keys() - files.STAMP})
        except FileError as error:
            raise FileError(f"{error}. It is now {files.set_aside(path).name}.") from None

    def write(self) -> None:
        files.write(files.home_folder() / "profile.json", "profile", self.model_dump(), indent=2)

    def record(self, game: Game) -> bool:
        """Note a human's win at an unchanged built-in scenario. Answers whether it is their best."""
        status, scenario, moves = game.scene().status, game.scenario, moves_made(game.scene())
        if not (status.outcome and status.outcome.winner == "white" and scenario.is_built_in):
            return False
        best = self.cleared.get(scenario.name)
        if best and (best.pieces_lost, best.turns) <= (status.pieces_lost, moves):
            return False
        self.cleared[scenario.name] = Best(turns=moves, pieces_lost=status.pieces_lost)
        return True
