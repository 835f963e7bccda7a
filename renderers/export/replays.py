"""The export's table from each kind of replay to the function that writes it as a picture or a PGN file."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from rogueboard.renderers.export.images import ImageRenderer, export_duel
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.saves import DuelReplay
from rogueboard.scenarios.board.game import Game
from rogueboard.scenarios.board.replay import Replay
from rogueboard.scenarios.modes import AnyReplay, AnySession
from rogueboard.scenarios.persist import files


def _export_board(replay: Replay, path: Path, source: Path, game: Game | None, force: bool) -> None:
    """Write a board replay as PGN or as a picture, by the suffix of `path`. PGN resimulates it if `game` is None."""
    if path.suffix.lower() == ".pgn":
        with files.reading(source, "replay"):
            game = game or replay.resimulate()
        files.export(path, "pgn", game.pgn().encode(errors="replace"), force=force)
    else:
        replay.watch(images := ImageRenderer())
        images.save(path, force=force)


def _export_duel(replay: DuelReplay, path: Path, source: Path, duel: Duel | None, force: bool) -> None:
    """Export the recording of a duel's replay to `path`."""
    export_duel(replay.film, path, force=force)


_EXPORTERS: dict[str, Callable[[Any, Path, Path, Any, bool], None]] = {
    Game.mode: _export_board,
    Duel.mode: _export_duel,
}


def export_replay(replay: AnyReplay, path: Path, *, source: Path, session: AnySession | None, force: bool) -> None:
    """Write a replay in the format that the path's suffix names. Raises FileError.

    `source` is the file that it came from, for error messages. `session` is the game that it records, if that is at
    hand: one imported from PGN has tags that its replay lacks.
    """
    if path.suffix.lower() == ".json":
        replay.save(path, force=force)
    else:
        _EXPORTERS[replay.mode](replay, path, source, session, force)
