"""The player's own folder: saves, replays, scenarios, and a profile of settings and best results."""

import contextlib
import os
import re
from collections.abc import Callable, Mapping
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.clock import TIME_CONTROL_PATTERN
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.text.messages import describe_outcome, moves_made

SAVES, REPLAYS, PGN, SCENARIOS = "saves", "replays", "pgn", "scenarios"

_RESULT = "(victory|defeat|draw|white-wins|black-wins|out-of-time)"  # As a file's name has it
_MAX_REPLAY_WORK = 200_000  # Units times moves: a few seconds' work


def list_files(kind: str, suffix: str = "json") -> list[tuple[Path, float]]:
    """Return the files in one of the player's folders, each with the time when it was written, newest first."""
    found = []
    for path in (files.home_folder() / kind).glob(f"*.{suffix}"):
        with contextlib.suppress(OSError):
            found.append((path, path.stat().st_mtime))
    return sorted(found, key=lambda file: -file[1])


def save_as(data: dict[str, Any], typed: str) -> Path:
    """Write a save under a name that the player typed, and return its path.

    It replaces another kind of file only if the name ends in --force.
    """
    name = typed.strip().removesuffix(" --force").strip().strip("\"'")
    path = files.expand_user(name if name.lower().endswith(".json") else f"{name}.json")
    files.write_save(path, data, force=typed.strip().endswith(" --force"))
    return path


def autosave_path(title: str, mark: str) -> Path:
    """Return the path of an autosave. `mark` is eight hexadecimal digits that tell one game from another."""
    return files.home_folder() / SAVES / f"{slug(title)}-unfinished-{mark}.json"


def is_autosave(path: Path, title: str | None = None) -> bool:
    """Return whether the file is named like an autosave, of a scenario with that title if one is given."""
    match = re.fullmatch(r"(.+)-unfinished(-[0-9a-f]{8})?", path.stem)
    return match is not None and (title is None or match[1] == slug(title))


def save_replay(game: Game) -> Path | None:
    """Write the game's replay to the player's folder.

    Return its path, or None if no move was made. Raises FileError.
    """
    if not game.history:
        return None
    if len(game.history) * game.scenario.builder.units > _MAX_REPLAY_WORK:
        raise FileError("No replay was kept: with so many units and moves, writing one would take too long.")
    path = _path_for_game(REPLAYS, game)
    game.replay().save(path)
    return path


def save_duel_replay(duel: Duel) -> Path | None:
    """Write the duel's replay to the player's folder. Return its path, or None for training or an unplayed duel."""
    if not duel.pressed or duel.ring.training:
        return None
    words = [duel.ring.boss.name if duel.ring.boss else duel.ring.title]
    if duel.outcome:
        words.append(f"{duel.outcome.winner}-wins" if duel.outcome.winner else "out-of-time")
    path = dated_path(REPLAYS, words)
    duel.replay().save(path)
    return path


def save_pgn(game: Game) -> Path:
    """Write the game as PGN to the player's folder, and return its path. Raises FileError."""
    path = _path_for_game(PGN, game, "pgn")
    files.export(path, "pgn", game.pgn().encode(errors="replace"))
    return path


def caption(path: Path, title: str = "") -> str:
    """Return what a file's name says, without its time or its mark: "First blood, victory, 9 moves".

    A name has lost the capitals and punctuation of its scenario's `title`, which gives them back.
    """
    stem = re.sub(r"(?<=-unfinished)-[0-9a-f]{8}$|-\d{8}-\d{6}(-\d+)?$", "", path.stem)
    stem = re.sub(
        rf"-(?=({_RESULT}-)?\d+-moves?$|{_RESULT}$|unfinished$|floor-\d+$|stage-\d+(-of-\d+)?$)",
        ", ",
        stem,
    )
    name, comma, rest = stem.partition(",")
    if not (title and name == slug(title)):
        title = name.replace("-", " ").capitalize()
    return title + comma + rest.replace("-", " ")


def slug(words: str) -> str:
    """Return the words in lower case and joined by hyphens, for a file's name."""
    return re.sub(r"\W+", "-", words.lower().replace("'", "")).strip("-")[:40] or "game"


def _path_for_game(kind: str, game: Game, suffix: str = "json") -> Path:
    """Return an unused path that is named after the game's title, result and length."""
    result = [describe_outcome(game.outcome, game.scenario.stage)[0]] if game.outcome else []
    moves = moves_made(game.scene())
    return dated_path(kind, [game.scenario.stage.title, *result, "1 move" if moves == 1 else f"{moves} moves"], suffix)


def dated_path(kind: str, words: list[str], suffix: str = "json") -> Path:
    """Return an unused path in the folder `kind`, named after the words and the present time."""
    return files.unique_path(
        files.home_folder() / kind / f"{'-'.join(map(slug, words))}-{datetime.now():%Y%m%d-%H%M%S}.{suffix}"
    )


def scenario_path(title: str) -> Path:
    """Return an unused path for a scenario file in the player's folder."""
    return files.unique_path(files.home_folder() / SCENARIOS / f"{slug(title)}.toml")


class BestResult(BaseModel):
    """The player's best win of a scenario."""

    turns: int
    pieces_lost: int

    def beats(self, other: "BestResult | None") -> bool:
        """Return whether this win lost fewer pieces than `other`, or as many in fewer turns."""
        return other is None or (self.pieces_lost, self.turns) < (other.pieces_lost, other.turns)


class Profile(BaseModel):
    """The player's settings and best results. Several programs may each hold one, so only changes are written."""

    model_config = ConfigDict(extra="allow")  # Another version's keys are kept.

    muted: bool = False
    volume: int = Field(default=80, ge=0, le=100)
    music_volume: int = Field(default=70, ge=0, le=100)  # As a share of `volume`
    animation_speed: float = Field(default=1.0, ge=0.25, le=4)
    reduced_motion: bool = False
    colour_blind: bool = False
    text_size: int = Field(default=100, ge=100, le=125)  # In percent
    time_control: str = Field(default="", pattern=f"^({TIME_CONTROL_PATTERN})?$")  # For new games of chess
    cleared: dict[str, BestResult] = {}
    taught: list[str] = []  # The tutorial hints that have been shown, which a roguelike run does not repeat
    controls: dict[str, dict[str, str]] = {}  # For each layout, the key of each button, if it was changed

    _base: dict[str, Any] | None = None  # The values as they were last read or written

    @classmethod
    def read(cls) -> "Profile":
        """Return the stored profile. Raises FileError if it is damaged, having set the file aside."""
        if not os.path.exists(path := _profile_path()):  # noqa: PTH110
            return cls()
        files.read_bytes(path, files.MAX_BYTES)  # A file that cannot be opened is not damaged, and stays.
        try:
            content = files.read(path, "profile")
            with files.reading(path, "profile"):
                files.check_encodable(content)
                profile = cls.model_validate({key: content[key] for key in content.keys() - files.HEADER_KEYS})
        except FileError as error:
            raise FileError(f"{error}. It is now {files.set_aside(path).name}.") from None
        profile._base = profile.model_dump()
        return profile

    def write(self) -> None:
        """Merge this profile's changes into the file. Raises FileError."""
        self.prepare_write()()

    def prepare_write(self) -> Callable[[], None]:
        """Return a job that does `write` for the values as they are now. It is safe on another thread."""
        return partial(self._write, self.model_copy(deep=True))

    def _write(self, snapshot: "Profile") -> None:
        """Merge the snapshot's changes into the stored profile, under the file's lock."""
        path, values = _profile_path(), snapshot.model_dump()
        with files.locked(path):
            base = self._base or Profile().model_dump()
            try:
                stored = Profile.read() if path.exists() else snapshot
            except FileError:
                if path.exists():
                    raise
                stored = snapshot  # The damaged file has been set aside.
            merged = Profile.model_validate(_merge(base, values, stored.model_dump()))
            merged.cleared = stored.cleared
            merged.add_results(snapshot.cleared)
            files.write(path, "profile", merged.model_dump(), indent=2)
        self._base = values

    def add_results(self, results: Mapping[str, BestResult]) -> None:
        """Take each of the results that is better than this profile's own."""
        self.cleared |= {name: best for name, best in results.items() if best.beats(self.cleared.get(name))}

    def record(self, game: Game) -> bool:
        """Note a human's win at an unchanged built-in scenario, and return whether it is their best."""
        status, scenario = game.scene().status, game.scenario
        if not (status.outcome and status.outcome.winner == "white" and scenario.is_built_in):
            return False
        result = BestResult(turns=moves_made(game.scene()), pieces_lost=status.pieces_lost)
        if not result.beats(self.cleared.get(scenario.name)):
            return False
        self.cleared[scenario.name] = result
        return True


def _profile_path() -> Path:
    return files.home_folder() / "profile.json"


def _merge(base: dict[str, Any], ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    """Return `theirs` with the changes that led from `base` to `ours`.

    Each layout of keys is one value: a mix of two layouts could give one key two jobs.
    """
    merged = _merge_flat(base, ours, theirs)
    return merged | {"controls": _merge_flat(base["controls"], ours["controls"], theirs["controls"])}


def _merge_flat(base: dict[str, Any], ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    """Return `theirs` with the keys that `ours` has added to, changed in or removed from `base`."""
    kept = {key: value for key, value in theirs.items() if key in ours or key not in base}
    return kept | {key: value for key, value in ours.items() if key not in base or value != base[key]}
