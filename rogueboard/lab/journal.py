"""A study's games so far, written every few seconds, so that it can go on after a kill."""

import hashlib
import inspect
import io
import json
import shutil
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from rogueboard.ecs import sealed
from rogueboard.lab.edition import edition
from rogueboard.scenarios import files
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.lineup import Chunk, Lineup

FOLDER = ".unfinished"

_SECONDS_BETWEEN_PAGES = 2
_MOST_ROWS = 65_536


class Journal:
    """A page is named after what was played, its seed and its first game, so it is never taken for other work."""

    def __init__(self, out: Path, lineups: Sequence[Lineup], asked: int | None, fresh: int, resume: bool) -> None:
        self._folder, self._resume, self.seed = out / FOLDER, resume, fresh
        if resume and any(self._folder.glob("*.page")):
            begun = list(self._folder.glob(f"{_key(lineups)}-{'*' if asked is None else asked}-*.page"))
            if not begun:
                problem = "its unfinished work has other settings, bots or seed, or is of another version of Rogueboard"
                raise FileError(f"{out}: {problem}; repeat the first command, or leave out --resume")
            self.seed = int(max(begun, key=lambda page: page.stat().st_mtime).stem.split("-")[1])

    def read(self, lineups: Sequence[Lineup], games: range) -> Iterator[tuple[list[Chunk], float]]:
        """The first of those games that were kept, with the seconds that they took. A damaged page is played again."""
        first, key = games.start, _key(lineups)
        while self._resume and first < games.stop:
            if not (content := sealed.read(self._folder / f"{key}-{self.seed}-{first}.page")):
                return
            arrays = dict(np.load(io.BytesIO(content)))
            chunks = [_chunk(first, f"{place} ", arrays) for place in range(len(lineups))]
            if (first := chunks[0].end) <= games.stop:
                yield chunks, float(arrays["seconds"])

    @contextmanager
    def writing(self, lineups: Sequence[Lineup]) -> Iterator[Callable[[list[Chunk]], None]]:
        held: list[Chunk] = []
        key, since = _key(lineups), time.perf_counter()

        def turn_page() -> None:
            nonlocal since
            arrays = {
                f"{n} {name}": array for n, c in enumerate(held) for name, array in (c.counts | {"": c.results}).items()
            }
            np.savez_compressed(
                content := io.BytesIO(), allow_pickle=False, seconds=time.perf_counter() - since, **arrays
            )
            with files.writing(self._folder):
                sealed.write(self._folder / f"{key}-{self.seed}-{held[0].first}.page", content.getvalue())
            held[:], since = [], time.perf_counter()

        def note(chunks: list[Chunk]) -> None:
            held[:] = map(_joined, held, chunks) if held else chunks
            if time.perf_counter() > since + _SECONDS_BETWEEN_PAGES or len(held[0].results) > _MOST_ROWS:
                turn_page()

        try:
            yield note
        finally:
            if held:
                turn_page()

    def discard(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


@contextmanager
def drafting(out: Path) -> Iterator[Path]:
    draft = out / FOLDER / "draft"
    shutil.rmtree(draft, ignore_errors=True)  # A study that was killed leaves one.
    with files.writing(out):
        draft.mkdir(parents=True, exist_ok=True)
    try:
        yield draft
    finally:
        shutil.rmtree(draft, ignore_errors=True)
        with suppress(OSError):
            draft.parent.rmdir()


def _key(lineups: Sequence[Lineup]) -> str:
    facts = [edition(), _identity(lineups[0].guest), *(lineup.describe() for lineup in lineups)]
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16]


def _identity(guest: Callable[..., object] | None) -> list[str]:
    """Every lambda has one name, and a function may have been edited since, so its text counts too."""
    if guest is None:
        return []
    known: Any = guest if hasattr(guest, "__qualname__") else type(guest)
    return [known.__qualname__, _text_of(known)]


@lru_cache(maxsize=8)  # Its file may be edited while the study runs.
def _text_of(function: Any) -> str:
    try:
        return inspect.getsource(function)
    except (OSError, TypeError):
        return ""


def _joined(first: Chunk, second: Chunk) -> Chunk:
    counts = {name: array + second.counts[name] for name, array in first.counts.items()}
    return Chunk(first.first, np.concatenate([first.results, second.results]), counts)


def _chunk(first: int, prefix: str, arrays: dict[str, np.ndarray]) -> Chunk:
    counts = {name.removeprefix(prefix): array for name, array in arrays.items() if name.startswith(prefix)}
    return Chunk(first, counts.pop(""), counts)
