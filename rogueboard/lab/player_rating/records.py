"""Finds the games in replays and PGN files, and picks the sides whose moves are to be rated."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from unicodedata import normalize

from rogueboard.ecs.jit.linker import Progress
from rogueboard.scenarios import modes
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.chess import pgn_import
from rogueboard.scenarios.config.scenario_base import HUMAN
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.persist import files
from rogueboard.scenarios.persist.files import StrPath
from rogueboard.scenarios.persist.pgn_parser import RawGame, read_games
from rogueboard.scenarios.text.bot_names import player_name

_SUFFIXES = ".json", ".pgn"
_PGN_SIDES = "white", "black"


@dataclass(frozen=True)
class Record:
    """A recorded game, and the name of the player of each side that is to be rated."""

    play: Callable[[Progress | None], Game]  # Returns the game with its history, or raises FileError
    players: dict[str, str]


@dataclass
class RecordReader:
    """Gathers the `records` of one `side`, of one `player`, or else of every person.

    What cannot be read is left out, with the reason in `warnings`. `names` has the players of all the games.
    """

    side: str | None = None
    player: str | None = None
    records: list[Record] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    names: set[str] = field(default_factory=set)

    def read(self, path: Path) -> None:
        """Add the games of a file. Any file but a .json one is read as PGN."""
        try:
            if path.suffix.lower() == ".json":
                self._read_replay(path)
            else:
                self._read_pgn(path)
        except FileError as error:
            self.warnings.append(str(error))

    def _read_replay(self, path: Path) -> None:
        """Add the game of a replay. Raises FileError."""
        replay = modes.read_board_replay(path)
        seats = replay.stage.players
        names = {side: replay.stage.names.get(side, player_name(player)) for side, player in seats.items()}
        people = [side for side, player in seats.items() if player == HUMAN]
        self._add(partial(_resimulate, replay, path), names, people, path)

    def _read_pgn(self, path: Path) -> None:
        """Add the games of a PGN file. Raises FileError if the file cannot be read any further."""
        player = pgn_import.PgnPlayer()
        for raw in read_games(path):
            names = {side: " ".join(raw.tags.get(side.title(), "").split()) for side in _PGN_SIDES}
            self._add(partial(player.play, raw), names, _people(raw), path)

    def _add(
        self, play: Callable[[Progress | None], Game], names: Mapping[str, str], people: list[str], path: Path
    ) -> None:
        """Add a game if a wanted side plays in it. A player who has no name is known by the file."""
        self.names.update(name for name in names.values() if name.strip("?"))
        sides = [side for side in names if self.side in (None, side)]
        if self.player is not None:
            sides = [side for side in sides if _comparable(names[side]) == _comparable(self.player)]
        elif self.side is None:
            sides = people or sides
        unnamed = {side: f"{path}, {side.title()}" if len(sides) > 1 else str(path) for side in sides}
        players = {side: unnamed[side] if names[side] in ("", "?", HUMAN) else names[side] for side in sides}
        if players:
            self.records.append(Record(play, players))


def list_files(paths: Iterable[StrPath]) -> list[Path]:
    """Return each of the files once, with the replays and PGN files of any folder. Raises FileError."""
    found: dict[Path, Path] = {}
    for path in map(files.expand_user, paths):
        if not path.exists():
            raise FileError(f"{path}: there is no such file or folder")
        inside = (
            sorted(each for each in path.iterdir() if each.suffix.lower() in _SUFFIXES) if path.is_dir() else [path]
        )
        if not inside:
            raise FileError(f"{path}: this folder has no replay (.json) and no PGN file")
        found |= {each.resolve(): each for each in inside}
    return list(found.values())


def _resimulate(replay: Replay, path: Path, progress: Progress | None) -> Game:
    """Return a replay's game. Raises FileError if today's rules lead to other positions than its player saw."""
    with files.reading(path, "replay"):
        if difference := replay.verify(progress):
            raise FileError(f"{path}: it does not play as it was recorded: {difference}")
        return replay.resimulate()


def _people(raw: RawGame) -> list[str]:
    """Return the sides that people played in a PGN game, as far as its tags tell."""
    tags = {name.lower(): value.strip().lower() for name, value in raw.tags.items()}
    if ours := [side for side in _PGN_SIDES if tags.get(side) == HUMAN]:  # As Rogueboard writes it
        return ours
    return [side for side in _PGN_SIDES if tags.get(f"{side}type") != "program" and tags.get(f"{side}title") != "bot"]


def _comparable(name: str) -> list[str]:
    """Return a name's words without regard to case or order, since "Tal, Mikhail" is "Mikhail Tal"."""
    return sorted(normalize("NFC", name).casefold().replace(",", " ").split())
