"""`rate_player` and its result."""

import os
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass
from functools import partial
from typing import Any

from rogueboard.ecs.jit.linker import Progress
from rogueboard.lab.execution.study_runner import MAX_WORKERS, ProgressCallback, checked_count, compile_progress
from rogueboard.lab.output.formatting import RATED_BOTS_NOTE
from rogueboard.lab.player_rating import text
from rogueboard.lab.player_rating.estimator import estimate_rating
from rogueboard.lab.player_rating.moves import MoveScores, score_game
from rogueboard.lab.player_rating.records import Record, RecordReader, list_files
from rogueboard.lab.statistics.intervals import Estimate
from rogueboard.lab.studies.base import estimate_columns
from rogueboard.scenarios.errors import FileError, ScenarioError
from rogueboard.scenarios.persist.files import StrPath
from rogueboard.systems.ai.ratings import MAX_RATING, MIN_RATING
from rogueboard.systems.board.components import SIDES
from rogueboard.systems.board.settings import did_you_mean, printable
from rogueboard.systems.board.wording import pluralize

HEADINGS = "Player", "Games", "Moves", "Rating", "95% interval"


@dataclass
class RatedPlayer:
    """One player's part of a `PlayerRating`."""

    name: str
    rating: Estimate
    beyond: str | None
    games: int
    moves: int

    def cells(self) -> tuple[str, ...]:
        """Return the player's row of a table, under `HEADINGS`."""
        rating = text.describe_value(self.rating, self.beyond), text.describe_interval(self.rating)
        return self.name, f"{self.games:,}", f"{self.moves:,}", *rating


@dataclass
class PlayerRating:
    """The result of `rate_player`: the `rating` that explains all the moves, and that of each of the `players`.

    A rating and its interval stop at 600 and 2200. If the moves point further, `beyond` is "below" or "above".
    """

    rating: Estimate
    beyond: str | None
    games: int
    moves: int
    players: list[RatedPlayer]
    warnings: list[str]
    note: str = RATED_BOTS_NOTE

    def to_dict(self) -> dict[str, Any]:
        """Return the result as plain data, as `--json` prints it."""
        return asdict(self)

    def rows(self) -> list[dict[str, Any]]:
        """Return a row for each player."""
        return [asdict(player) | estimate_columns({"rating": player.rating}) for player in self.players]

    def _repr_html_(self) -> str:
        """Return the players' ratings as a table with error bars, for a notebook."""
        from rogueboard.lab.report import charts, notebook  # It loads the templates.

        axis = charts.Axis.over([MIN_RATING, MAX_RATING], whole=True, parts=8)
        rows = [(*player.cells(), charts.ErrorBar(axis, player.rating)) for player in self.players]
        card = charts.Card("Players", [charts.Table((*HEADINGS, axis), rows)], wide=True)
        content = charts.PageContent("Player rating", "games", text.describe_rating(self.rating, self.beyond), [card])
        name = f"{pluralize(self.moves, 'move')} in {pluralize(self.games, 'game')}"
        return notebook.fragment(content, name, self.note, self.warnings)


def rate_player(
    files: StrPath | Iterable[StrPath],
    *more_files: StrPath,
    side: str | None = None,
    player: str | None = None,
    workers: int | None = None,
    progress: ProgressCallback | None = None,
) -> PlayerRating:
    """Find the rating that explains the moves in replays, PGN files or folders of them. Raises FileError.

    It rates one `side`, the `player` of that name, or else every person. A faulty game is left out, with a warning.
    """
    threads = checked_count(
        "workers", min(MAX_WORKERS, os.cpu_count() or 1) if workers is None else workers, MAX_WORKERS
    )
    if side is not None and (side := side.strip().lower()) not in SIDES:
        raise ScenarioError(f"side: there is no side called {side!r}; {did_you_mean(side, SIDES)}")
    reader = RecordReader(side, player)
    for path in list_files([files, *more_files] if isinstance(files, str | os.PathLike) else [*files, *more_files]):
        reader.read(path)
    by_player, games = defaultdict[str, list[MoveScores]](list), 0
    with ThreadPoolExecutor(threads) as pool:
        results = pool.map(partial(_score, compile_progress(progress)), reader.records)
        for done, (record, scores) in enumerate(zip(reader.records, results, strict=True), 1):
            if isinstance(scores, FileError):
                reader.warnings.append(str(scores))
            elif scores:
                games += 1
                for mover, scored in scores.items():
                    by_player[record.players[mover]].append(scored)
            if progress:
                progress("playing", done, len(reader.records))
    if not by_player:
        raise FileError(_why_no_moves(reader))
    players = [_rate(printable(name), scores) for name, scores in by_player.items()]
    whole = _rate("", [scored for scores in by_player.values() for scored in scores])
    players.sort(key=lambda rated: -rated.moves)
    return PlayerRating(whole.rating, whole.beyond, games, whole.moves, players, reader.warnings)


def _score(progress: Progress | None, record: Record) -> dict[str, MoveScores] | FileError:
    """Return the scores of each wanted side that made a choice in the game, or else why it cannot be played."""
    try:
        return score_game(record.play(progress), record.players, progress)
    except FileError as error:
        return error


def _rate(name: str, games: list[MoveScores]) -> RatedPlayer:
    """Return the rating that explains the moves of those games."""
    rating, beyond = estimate_rating(games)
    return RatedPlayer(name, rating, beyond, len(games), sum(game.moves for game in games))


def _why_no_moves(reader: RecordReader) -> str:
    """Return why the files gave no move to rate."""
    if reader.player is not None and reader.names and not reader.records:
        plays = f"plays {reader.side.title()}" if reader.side else "plays in these games"
        hint = did_you_mean(repr(reader.player), sorted({repr(name.lower()) for name in reader.names}))
        return printable(f"nobody called {reader.player!r} {plays}; {hint}")
    if reader.warnings:
        return reader.warnings[0]
    if reader.side and not reader.records:
        return f"no game in these files has a player of {reader.side.title()}"
    return "there is no move to rate: the games have none, or none that was a choice"
