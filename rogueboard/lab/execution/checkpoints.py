"""A study's games so far, written every few seconds, so that it can go on after a kill."""

import hashlib
import io
import json
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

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
    """A page is named after what was played, its seed and its first game, so it is never taken for other work."""

    def __init__(self, folder: Path, lineups: Sequence[BatchJob]) -> None:
        self._folder, self._resume, self.seed = folder, False, 0
        self._bot = hash_bot(lineups[0].python_bot)  # Taken once, since a bot may change as it plays.
        self._first_key, self._keys = self._key(lineups), set[str]()

    def begin(self, asked: int | None, fresh: int, resume: bool, force: bool) -> None:
        """Settle the seed, which a resumed study takes from its pages. Raises FileError rather than lose any."""
        self._resume, self.seed, out = resume, fresh, self._folder.parent
        pages = list(self._folder.glob("*.page"))
        pattern = rf"{self._first_key}-({'[0-9]+' if asked is None else asked})-[0-9]+"
        begun = [page for page in pages if re.fullmatch(pattern, page.stem)]
        if resume and begun:
            self.seed = int(max(begun, key=lambda page: page.stat().st_mtime).stem.split("-")[1])
        elif force:
            for page in pages:
                files.remove(page)
        elif begun:
            raise FileError(f"{out}: it holds unfinished work; go on with --resume, or discard it with --force")
        elif pages:
            problem = "its unfinished work has other settings, bots or seed, or is of another version of Rogueboard"
            raise FileError(f"{out}: {problem}; repeat the first command with --resume, or discard it with --force")

    def read(self, lineups: Sequence[BatchJob], games: range) -> Iterator[tuple[list[Chunk], float]]:
        """The first of those games that were kept, with the seconds that they took. A damaged page is played again."""
        first, key = games.start, self._key(lineups)
        self._keys.add(key)
        while self._resume and first < games.stop:
            if not (content := atomic_file.read_checksummed(self._folder / f"{key}-{self.seed}-{first}.page")):
                return
            arrays = dict(np.load(io.BytesIO(content)))
            chunks = [_read_chunk(first, f"{place} ", arrays) for place in range(len(lineups))]
            if (first := chunks[0].end) <= games.stop:
                yield chunks, float(arrays["seconds"])

    @contextmanager
    def writing(self, lineups: Sequence[BatchJob]) -> Iterator[Callable[[list[Chunk]], None]]:
        held: list[Chunk] = []
        key, since = self._key(lineups), time.perf_counter()

        def turn_page() -> None:
            nonlocal since
            arrays = {
                f"{n} {name}": array for n, c in enumerate(held) for name, array in (c.counts | {"": c.results}).items()
            }
            np.savez_compressed(
                content := io.BytesIO(), allow_pickle=False, seconds=time.perf_counter() - since, **arrays
            )
            with files.writing(self._folder):
                page = self._folder / f"{key}-{self.seed}-{held[0].first}.page"
                if page.is_symlink():  # A folder from someone else must not choose where we write.
                    page.unlink()
                atomic_file.write_checksummed(page, content.getvalue())
            held[:], since = [], time.perf_counter()

        def note(chunks: list[Chunk]) -> None:
            held[:] = map(_merge_chunks, held, chunks) if held else chunks
            if time.perf_counter() > since + _CHECKPOINT_SECONDS or len(held[0].results) > _MAX_ROWS:
                turn_page()

        try:
            yield note
        finally:
            if held:
                turn_page()

    def discard(self) -> None:
        """Delete the pages of what this study played. Those of other settings are another study's."""
        for key in self._keys:
            for page in self._folder.glob(f"{key}-{self.seed}-*.page"):
                with suppress(OSError):
                    page.unlink()

    def _key(self, lineups: Sequence[BatchJob]) -> str:
        facts = [source_version(), self._bot, *(lineup.describe() for lineup in lineups)]
        return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def _merge_chunks(first: Chunk, second: Chunk) -> Chunk:
    counts = {name: array + second.counts[name] for name, array in first.counts.items()}
    return Chunk(first.first, np.concatenate([first.results, second.results]), counts)


def _read_chunk(first: int, prefix: str, arrays: dict[str, np.ndarray]) -> Chunk:
    counts = {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}
    return Chunk(first, counts.pop(""), counts)
