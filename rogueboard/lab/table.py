"""Tables as Parquet and CSV: a batch's games, streamed to a folder, and a study's rows."""

import codecs
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq

from rogueboard.ecs.events import CODES
from rogueboard.ecs.world import Rows
from rogueboard.lab.outcomes import OUTCOMES, outcome_codes
from rogueboard.scenarios import files
from rogueboard.systems.ai.components import Result

_ROW_GROUP = 16_384
_NUMBERS = ("turns", "steps", "pieces_lost", "enemies_killed")
_CHRONICLED = ("lead_changes", "margin")
_GAMES = "games.parquet", "games.csv"


def arrow_table(results: Rows, causes: dict[int, str], first: int = 0, chronicled: bool = True) -> Any:
    digests = results["digest"].astype(">i8").tobytes().hex().encode()
    return pa.table(
        {
            "game": np.arange(first, first + len(results), dtype=np.int64),
            "outcome": pa.array(OUTCOMES).take(outcome_codes(results)),
            "reason": pa.array([causes.get(code, "") for code in range(CODES)]).take(results["reason"]),
            **{name: results[name].astype(np.int32) for name in _NUMBERS},
            "digest": pa.array(np.frombuffer(digests, "S16")).cast(pa.string()),
            **{name: results[name].astype(np.int32) for name in _CHRONICLED * chronicled},
        }
    )


def read_digest(path: Path, game: int) -> str | None:
    """One game's digest, if the file has its row."""
    try:
        rows = pq.read_table(path, columns=["digest"], filters=[("game", "=", game)])
    except (OSError, pa.ArrowException):
        return None
    return rows["digest"][0].as_py() if len(rows) else None


def write_rows(stem: Path, rows: Sequence[dict[str, Any]]) -> None:
    columns = {name: [row[name] for row in rows] for name in (rows[0] if rows else ())}
    for name, values in columns.items():
        if len({type(value) for value in values} - {type(None)}) > 1:  # Such as 600 and "none"
            columns[name] = (
                [value if value is None else str(value) for value in values] if str in map(type, values) else values
            )
    pq.write_table(pa.table(columns), parquet := pa.BufferOutputStream())
    shown = {_as_text(name): list(map(_as_text, values)) for name, values in columns.items()}
    pyarrow.csv.write_csv(pa.table(shown), csv := pa.BufferOutputStream())
    files.write_bytes(stem.with_suffix(".parquet"), parquet.getvalue().to_pybytes())
    files.write_bytes(stem.with_suffix(".csv"), codecs.BOM_UTF8 + csv.getvalue().to_pybytes())  # Excel needs the mark.


def _as_text(cell: Any) -> Any:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip()[:1] in ("=", "+", "-", "@") else cell


class GamesWriter:
    def __init__(self, folder: Path, causes: dict[int, str]) -> None:
        self._folder, self._causes = folder, causes
        self._held = [np.empty(0, Result.dtype_)]
        self._written = 0
        with files.writing(folder):
            kinds, schema = (pq.ParquetWriter, pyarrow.csv.CSVWriter), arrow_table(self._held[0], causes).schema
            self._writers = [kind(folder / name, schema) for kind, name in zip(kinds, _GAMES, strict=True)]

    def add(self, results: Rows) -> None:
        self._held.append(results)
        if sum(map(len, self._held)) >= _ROW_GROUP:
            self._flush()

    def finish(self) -> None:
        self._flush()
        with files.writing(self._folder):
            for writer in self._writers:
                writer.close()

    def close(self) -> None:
        """Let go of the files, whether or not they are whole."""
        for writer in self._writers:
            with suppress(OSError):
                writer.close()

    def _flush(self) -> None:
        results = np.concatenate(self._held)
        for start in range(0, len(results), _ROW_GROUP):
            table = arrow_table(results[start : start + _ROW_GROUP], self._causes, self._written + start)
            with files.writing(self._folder):
                for writer in self._writers:
                    writer.write_table(table)
        self._held, self._written = [results[:0].copy()], self._written + len(results)
