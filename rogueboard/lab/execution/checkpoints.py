"""Writes a study's finished games every few seconds, so that it can resume after being killed."""

import hashlib
import io
import json
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import numpy as np

from rogueboard.ecs import atomic_file
from rogueboard.lab.execution.bot_hash import hash_bot
from rogueboard.lab.execution.source_hash import source_version
from rogueboard.scenarios.batch.job import BatchJob, Chunk
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.persist import files

_CHECKPOINT_SECONDS = 2
_MAX_ROWS = 65_536


class Checkpoints:
    """The checkpoint files of one study.

    Each is named after its jobs, its seed and its first game, so it is never mistaken for other work.
    """

    def __init__(self, folder: Path, jobs: Sequence[BatchJob]) -> None:
        self._folder, self._resume, self.seed = folder, False, 0
        self._bot = hash_bot(jobs[0].python_bot)  # Taken once, since a bot may change as it plays.
        self._first_key, self._keys = self._key(jobs), set[str]()

    def begin(self, asked: int | None, fresh: int, resume: bool, force: bool) -> None:
        """Choose the seed: `fresh`, unless the study resumes and takes that of its checkpoints.

        `asked` is the user's own seed, if any. Raises FileError rather than lose unfinished work.
        """
        self._resume, self.seed, out = resume, fresh, self._folder.parent
        paths = list(self._folder.glob("*.page"))
        pattern = rf"{self._first_key}-({'[0-9]+' if asked is None else asked})-[0-9]+"
        begun = [path for path in paths if re.fullmatch(pattern, path.stem)]
        if resume and begun:
            self.seed = int(max(begun, key=lambda path: path.stat().st_mtime).stem.split("-")[1])
        elif force:
            for path in paths:
                files.remove(path)
        elif begun:
            raise FileError(f"{out}: it holds unfinished work; go on with --resume, or discard it with --force")
        elif paths:
            problem = "its unfinished work has other settings, bots or seed, or is of another version of Rogueboard"
            raise FileError(f"{out}: {problem}; repeat the first command with --resume, or discard it with --force")

    def read(self, jobs: Sequence[BatchJob], games: range) -> Iterator[tuple[list[Chunk], float]]:
        """Yield the chunks that were saved of those games, up to the first gap, with the seconds that they took.

        A damaged checkpoint counts as a gap.
        """
        first, key = games.start, self._key(jobs)
        self._keys.add(key)
        while self._resume and first < games.stop:
            if not (content := atomic_file.read_checksummed(self._folder / f"{key}-{self.seed}-{first}.page")):
                return
            arrays = dict(np.load(io.BytesIO(content)))
            chunks = [_read_chunk(first, f"{number} ", arrays) for number in range(len(jobs))]
            if (first := chunks[0].end) <= games.stop:
                yield chunks, float(arrays["seconds"])

    @contextmanager
    def writing(self, jobs: Sequence[BatchJob]) -> Iterator[Callable[[list[Chunk]], None]]:
        """Yield a function that takes each job's next chunk. What it holds is written when the block ends."""
        held: list[Chunk] = []
        key, since = self._key(jobs), time.perf_counter()

        def flush() -> None:
            nonlocal since
            arrays: dict[str, Any] = {"seconds": time.perf_counter() - since}
            for number, chunk in enumerate(held):
                arrays[f"{number} "] = chunk.results
                arrays |= {f"{number} {name}": counter for name, counter in chunk.counts.items()}
            content = io.BytesIO()
            np.savez_compressed(content, allow_pickle=False, **arrays)
            with files.writing(self._folder):
                path = self._folder / f"{key}-{self.seed}-{held[0].first}.page"
                if path.is_symlink():  # A folder from someone else must not choose where we write.
                    path.unlink()
                atomic_file.write_checksummed(path, content.getvalue())
            held[:], since = [], time.perf_counter()

        def add(chunks: list[Chunk]) -> None:
            held[:] = map(_merge_chunks, held, chunks) if held else chunks
            if time.perf_counter() > since + _CHECKPOINT_SECONDS or len(held[0].results) > _MAX_ROWS:
                flush()

        try:
            yield add
        finally:
            if held:
                flush()

    def discard(self) -> None:
        """Delete the checkpoints of what this study played. Those of other settings are another study's."""
        for key in self._keys:
            for path in self._folder.glob(f"{key}-{self.seed}-*.page"):
                with suppress(OSError):
                    path.unlink()

    def _key(self, jobs: Sequence[BatchJob]) -> str:
        """Return a hash of everything that decides the jobs' games, except the seed."""
        parts = [source_version(), self._bot, *(job.describe() for job in jobs)]
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:16]


def _merge_chunks(first: Chunk, second: Chunk) -> Chunk:
    """Join two consecutive chunks, concatenating their results and adding their counts."""
    counts = {name: array + second.counts[name] for name, array in first.counts.items()}
    return Chunk(first.first, np.concatenate([first.results, second.results]), counts)


def _read_chunk(first: int, prefix: str, arrays: dict[str, np.ndarray]) -> Chunk:
    """Rebuild a chunk from the arrays whose names start with `prefix`."""
    counts = {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}
    return Chunk(first, counts.pop(""), counts)
