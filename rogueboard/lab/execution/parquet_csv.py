"""Tables as Parquet and CSV: a batch's games, streamed to a folder, and a study's rows."""

import codecs
from collections.abc import Callable, Sequence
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
from rogueboard.scenarios.batch.job import BatchJob
from rogueboard.scenarios.batch.result_rows import TableLabels
from rogueboard.scenarios.persist import files
from rogueboard.systems.board.batch_stats import NO_KILLER

_ROW_GROUP = 16_384
_GAMES = "games.parquet", "games.csv"


def arrow_table(results: Rows, labels: TableLabels, first: int = 0) -> Any:
    """Return a table with a row for each game, numbered from `first`. Its columns depend on the kind of game."""
    digests = results["digest"].astype(">i8").tobytes().hex().encode()
    return pa.table(
        {
            "game": np.arange(first, first + len(results), dtype=np.int64),
            "outcome": pa.array(OUTCOMES).take(outcome_codes(results)),
            "reason": pa.array([labels.causes.get(code, "") for code in range(MAX_CODES)]).take(results["reason"]),
            **{column.name: results[column.field].astype(np.int32) for column in labels.kind.columns},
            "digest": pa.array(np.frombuffer(digests, "S16")).cast(pa.string()),
            **{name: results[name].astype(np.int32) for name in labels.kind.history_columns if labels.keeps_history},
            "seed": np.full(len(results), labels.seed, np.int64),
            **{name: _DETAIL_COLUMNS[name](results[name], labels) for name in labels.kind.detail_columns},
        }
    )


def _killers(kinds: Rows, labels: TableLabels) -> Any:
    """Return the name of the kind of unit that ended each game, or null."""
    return pa.array([None, *labels.unit_kinds], pa.string()).take(kinds.astype(np.int32) - NO_KILLER)


def _spawns(spawns: Rows, labels: TableLabels) -> Any:
    """Return each game's spawns as one text, such as "d6 sentinel, a8 archer"."""
    used, tiles, kinds = spawns["tile"] > 0, labels.tile_names, labels.unit_kinds
    codes = pa.array(spawns["tile"][used].astype(np.int64) * MAX_CODES + spawns["kind"][used]).dictionary_encode()
    names = [f"{tiles[code // MAX_CODES]} {kinds[code % MAX_CODES]}" for code in codes.dictionary.to_pylist()]
    ends = np.append(0, used.sum(axis=1).cumsum()).astype(np.int32)
    return pc.binary_join(pa.ListArray.from_arrays(ends, pa.array(names, pa.string()).take(codes.indices)), ", ")


_DETAIL_COLUMNS: dict[str, Callable[[Rows, TableLabels], Any]] = {
    "timed_out": lambda flags, _: flags,
    "ended_by": _killers,
    "spawns": _spawns,
}


def read_game(path: Path, game: int) -> dict[str, Any] | None:
    """Return one game's outcome, turns and digest, if the file has its row."""
    try:
        rows = pq.read_table(path, columns=["outcome", "turns", "digest"], filters=[("game", "=", game)])
    except (OSError, pa.ArrowException):
        return None
    return rows.to_pylist()[0] if len(rows) else None


def write_rows(stem: Path, rows: Sequence[dict[str, Any]]) -> None:
    """Write the rows as STEM.parquet and STEM.csv. Raises FileError."""
    columns = {name: [row[name] for row in rows] for name in (rows[0] if rows else ())}
    for name, values in columns.items():
        types = {type(value) for value in values} - {type(None)}
        if str in types and len(types) > 1:  # Such as 600 and "none"
            columns[name] = [value if value is None else str(value) for value in values]
    pq.write_table(pa.table(columns), parquet := pa.BufferOutputStream())
    shown = {_escape_formula(name): list(map(_escape_formula, values)) for name, values in columns.items()}
    pyarrow.csv.write_csv(pa.table(shown), csv := pa.BufferOutputStream())
    files.write_bytes(stem.with_suffix(".parquet"), parquet.getvalue().to_pybytes())
    files.write_bytes(stem.with_suffix(".csv"), codecs.BOM_UTF8 + csv.getvalue().to_pybytes())  # Excel needs the mark.


def _escape_formula(cell: Any) -> Any:
    """Return the cell with a quote in front if a spreadsheet would run it as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip()[:1] in ("=", "+", "-", "@") else cell


class GamesWriter:
    """Streams a batch's rows to games.parquet and games.csv. Raises FileError."""

    def __init__(self, folder: Path, job: BatchJob, seed: int) -> None:
        """Open the Parquet and CSV files of the games in the folder."""
        self._folder, self._labels = folder, job.table_labels(seed)
        self._held = [np.empty(0, job.records.dtype)]
        self._written = 0
        with files.writing(folder):
            kinds, schema = (pq.ParquetWriter, pyarrow.csv.CSVWriter), arrow_table(self._held[0], self._labels).schema
            # A CSVWriter leaves a file that it opened itself open, and Windows cannot move an open file.
            self._files = [pa.OSFile(str(folder / name), "wb") for name in _GAMES]
            self._writers = [kind(file, schema) for kind, file in zip(kinds, self._files, strict=True)]

    def add(self, results: Rows) -> None:
        """Buffer games' results, and write them once they fill a row group."""
        self._held.append(results)
        if sum(map(len, self._held)) >= _ROW_GROUP:
            self._flush()

    def finish(self) -> None:
        """Write the last rows, and close the files."""
        self._flush()
        with files.writing(self._folder):
            for writer in *self._writers, *self._files:
                writer.close()

    def close(self) -> None:
        """Close the files, whether or not they are whole."""
        for writer in *self._writers, *self._files:
            with suppress(OSError):
                writer.close()

    def _flush(self) -> None:
        """Write the buffered results to every writer, in row groups."""
        results = np.concatenate(self._held)
        for start in range(0, len(results), _ROW_GROUP):
            table = arrow_table(results[start : start + _ROW_GROUP], self._labels, self._written + start)
            with files.writing(self._folder):
                for writer in self._writers:
                    writer.write_table(table)
        self._held, self._written = [results[:0].copy()], self._written + len(results)
