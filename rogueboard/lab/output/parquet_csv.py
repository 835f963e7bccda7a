"""Tables as Parquet and CSV: a batch's games, streamed to a folder, and a study's rows."""

import codecs
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet as pq

from rogueboard.ecs.events import MAX_CODES
from rogueboard.ecs.world import Rows
from rogueboard.lab.statistics.outcomes import OUTCOMES, outcome_codes
from rogueboard.lab.studies.batch_summary import TableLabels
from rogueboard.scenarios.batch.result_rows import ResultRows
from rogueboard.scenarios.persist import files
from rogueboard.systems.board.batch_stats import NO_KILLER

_ROW_GROUP = 16_384
_NUMBERS = ("turns", "steps", "pieces_lost", "enemies_killed")
_TIMELINE_COLUMNS = ("lead_changes", "margin")
_GAMES = "games.parquet", "games.csv"


def arrow_table(results: Rows, labels: TableLabels, first: int = 0) -> Any:
    """Return a table with a row for each game, numbered from `first`."""
    digests = results["digest"].astype(">i8").tobytes().hex().encode()
    killers = results["ended_by"].astype(np.int32)
    return pa.table(
        {
            "game": np.arange(first, first + len(results), dtype=np.int64),
            "outcome": pa.array(OUTCOMES).take(outcome_codes(results)),
            "reason": pa.array([labels.causes.get(code, "") for code in range(MAX_CODES)]).take(results["reason"]),
            **{name: results[name].astype(np.int32) for name in _NUMBERS},
            "digest": pa.array(np.frombuffer(digests, "S16")).cast(pa.string()),
            **{name: results[name].astype(np.int32) for name in _TIMELINE_COLUMNS if labels.chronicled},
            "seed": np.full(len(results), labels.seed, np.int64),
            "timed_out": results["timed_out"],
            "ended_by": pa.array([None, *labels.records.kinds], pa.string()).take(killers - NO_KILLER),
            "spawns": _spawns(results["spawns"], labels.records),
        }
    )


def _spawns(spawns: Rows, records: ResultRows) -> Any:
    """Return each game's spawns as one text, such as "d6 sentinel, a8 archer"."""
    used = spawns["tile"] > 0
    places = pa.array(spawns["tile"][used].astype(np.int64) * MAX_CODES + spawns["kind"][used]).dictionary_encode()
    names = [f"{records.tiles[n // MAX_CODES]} {records.kinds[n % MAX_CODES]}" for n in places.dictionary.to_pylist()]
    ends = np.append(0, used.sum(axis=1).cumsum()).astype(np.int32)
    return pc.binary_join(pa.ListArray.from_arrays(ends, pa.array(names, pa.string()).take(places.indices)), ", ")


def read_game(path: Path, game: int) -> dict[str, Any] | None:
    """Return one game's outcome, turns and digest, if the file has its row."""
    try:
        rows = pq.read_table(path, columns=["outcome", "turns", "digest"], filters=[("game", "=", game)])
    except (OSError, pa.ArrowException):
        return None
    return rows.to_pylist()[0] if len(rows) else None


def write_rows(stem: Path, rows: Sequence[dict[str, Any]]) -> None:
    columns = {name: [row[name] for row in rows] for name in (rows[0] if rows else ())}
    for name, values in columns.items():
        if len({type(value) for value in values} - {type(None)}) > 1:  # Such as 600 and "none"
            columns[name] = (
                [value if value is None else str(value) for value in values] if str in map(type, values) else values
            )
    pq.write_table(pa.table(columns), parquet := pa.BufferOutputStream())
    shown = {_escape_formula(name): list(map(_escape_formula, values)) for name, values in columns.items()}
    pyarrow.csv.write_csv(pa.table(shown), csv := pa.BufferOutputStream())
    files.write_bytes(stem.with_suffix(".parquet"), parquet.getvalue().to_pybytes())
    files.write_bytes(stem.with_suffix(".csv"), codecs.BOM_UTF8 + csv.getvalue().to_pybytes())  # Excel needs the mark.


def _escape_formula(cell: Any) -> Any:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip()[:1] in ("=", "+", "-", "@") else cell


class GamesWriter:
    def __init__(self, folder: Path, labels: TableLabels) -> None:
        self._folder, self._labels = folder, labels
        self._held = [np.empty(0, labels.records.dtype)]
        self._written = 0
        with files.writing(folder):
            kinds, schema = (pq.ParquetWriter, pyarrow.csv.CSVWriter), arrow_table(self._held[0], labels).schema
            # A CSVWriter leaves a file that it opened itself open, and Windows cannot move an open file.
            self._files = [pa.OSFile(str(folder / name), "wb") for name in _GAMES]
            self._writers = [kind(file, schema) for kind, file in zip(kinds, self._files, strict=True)]

    def add(self, results: Rows) -> None:
        self._held.append(results)
        if sum(map(len, self._held)) >= _ROW_GROUP:
            self._flush()

    def finish(self) -> None:
        self._flush()
        with files.writing(self._folder):
            for writer in *self._writers, *self._files:
                writer.close()

    def close(self) -> None:
        """Let go of the files, whether or not they are whole."""
        for writer in *self._writers, *self._files:
            with suppress(OSError):
                writer.close()

    def _flush(self) -> None:
        results = np.concatenate(self._held)
        for start in range(0, len(results), _ROW_GROUP):
            table = arrow_table(results[start : start + _ROW_GROUP], self._labels, self._written + start)
            with files.writing(self._folder):
                for writer in self._writers:
                    writer.write_table(table)
        self._held, self._written = [results[:0].copy()], self._written + len(results)
