"""A batch's games as Arrow rows, in memory or streamed to a folder."""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from rogueboard.ecs.events import CAUSES, CODES
from rogueboard.ecs.world import Rows
from rogueboard.lab.outcomes import OUTCOMES, outcome_codes
from rogueboard.scenarios import files
from rogueboard.systems.ai.components import Result

_ROW_GROUP = 16_384
_NUMBERS = ("turns", "steps", "pieces_lost", "enemies_killed")


def arrow_table(results: Rows, first: int = 0) -> Any:
    digests = results["digest"].astype(">i8").tobytes().hex().encode()
    return pa.table(
        {
            "game": np.arange(first, first + len(results), dtype=np.int64),
            "outcome": pa.array(OUTCOMES).take(outcome_codes(results)),
            "reason": pa.array([CAUSES.get(code, "") for code in range(CODES)]).take(results["reason"]),
            **{name: results[name].astype(np.int32) for name in _NUMBERS},
            "digest": pa.array(np.frombuffer(digests, "S16")).cast(pa.string()),
        }
    )


def read_digest(path: Path, game: int) -> str | None:
    """One game's digest, if the file has its row."""
    try:
        rows = pq.read_table(path, columns=["digest"], filters=[("game", "=", game)])
    except (OSError, pa.ArrowException):
        return None
    return rows["digest"][0].as_py() if len(rows) else None


class GamesWriter:
    """Streams rows to a hidden file, which takes the place of any older games only on `finish`."""

    def __init__(self, path: Path) -> None:
        self._path, folder = path, path.parent
        self._held = [np.empty(0, Result.dtype_)]
        self._written = 0
        with files.writing(folder):
            folder.mkdir(parents=True, exist_ok=True)
            self._scratch = tempfile.TemporaryDirectory(prefix=".unfinished-", dir=folder)
            self._partial = Path(self._scratch.name, path.name)
            self._writer = pq.ParquetWriter(self._partial, arrow_table(self._held[0]).schema)

    def add(self, results: Rows) -> None:
        self._held.append(results)
        if sum(map(len, self._held)) >= _ROW_GROUP:
            self._flush()

    def finish(self) -> None:
        self._flush()
        with files.writing(self._path):
            self._writer.close()
            self._partial.replace(self._path)

    def discard(self) -> None:
        self._scratch.cleanup()

    def _flush(self) -> None:
        results = np.concatenate(self._held)
        with files.writing(self._path):
            self._writer.write_table(arrow_table(results, self._written))
        self._held, self._written = [results[:0].copy()], self._written + len(results)
