"""A study's output folder: one study at a time, and a result that is published whole or not at all.

A hidden manifest lists the files of the result with their checksums, which is how we know our own unedited output.
To publish, the old files are moved out, and only then are the new ones moved in, so the two are never mixed. Each step
is a rename inside the folder, and the next study finishes or undoes a publication that was killed half-way.
"""

import hashlib
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from pydantic import BaseModel

from rogueboard.ecs import atomic_file
from rogueboard.scenarios.errors import FileError
from rogueboard.scenarios.persist import files

UNFINISHED = ".unfinished"
MANIFEST = ".rogueboard-study.json"

STUDY_KINDS = (
    "summary",
    "comparison",
    "sweep",
    "ablation",
    "tuning",
    "expectations",
    "matrix",
    "rating",
    "audit",
    "suggestions",
    "generation",
)
MAX_FINDING_FILES = 200  # The findings of an audit that get a replay and a position
HIGHLIGHT_NAMES = "typical", "typical-win", "typical-defeat", "shortest", "longest", "most-lopsided"
_BATCH_TABLES = "games.parquet", "games.csv", "losses.parquet", "losses.csv"
# A summary that has no `losses` was written without these files.
_WITH_LOSSES = "losses.parquet", "losses.csv", "replays/typical-win.json", "replays/typical-defeat.json"
_EXTRA_FILES = {
    "summary": [*_BATCH_TABLES, *(f"replays/{name}.json" for name in HIGHLIGHT_NAMES)],
    "matrix": ["matrix.svg", "matrix.png"],
    "audit": [f"replays/example-{n + 1}.{suffix}" for n in range(MAX_FINDING_FILES) for suffix in ("json", "toml")],
}


def study_file_names(kind: str) -> list[str]:
    """Return the names that a study of this kind may write. Its JSON comes last."""
    return [*_EXTRA_FILES.get(kind, []), f"{kind}.parquet", f"{kind}.csv", "report.html", f"{kind}.json"]


# Nothing else is ever moved or deleted, whatever a manifest says.
_ALL_FILES = [*dict.fromkeys(name for kind in STUDY_KINDS for name in study_file_names(kind)), MANIFEST]


class Manifest(BaseModel):
    """The record of a published result: its kind, whether it was finished, and its files' checksums."""

    kind: str
    finished: bool
    checksums: dict[str, str]


class StudyFolder:
    """The folder that a study of one `kind` writes to. Use it inside `opened`."""

    def __init__(self, path: Path, kind: str, force: bool = False, inputs: Iterable[Path] = ()) -> None:
        """Work out the folder's paths. Nothing is read, written or locked yet."""
        self.path, self._kind, self._force, self._inputs = path, kind, force, list(inputs)
        self.work = path / UNFINISHED
        self.draft = self.work / "draft"  # The new result, until it is whole
        self._leaving = self.work / "leaving"  # The old result, while it is being moved out
        self._replaced = self.work / "replaced"  # The same folder, once all of it has left

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Lock the folder and make an empty draft. Raises FileError if the study could not be published there."""
        with self._locked():
            with files.writing(self.path):
                self._recover()
                atomic_file.remove_stale_temp_files(self.work, older_than=0)  # Under the lock, no writer is alive.
            self._check()
            try:
                with files.writing(self.path):
                    shutil.rmtree(self.draft, ignore_errors=True)
                    self.draft.mkdir()
                yield
            finally:
                if not self._replaced.exists():
                    shutil.rmtree(self.draft, ignore_errors=True)

    def has_finished_result(self) -> bool:
        """Return whether the folder holds the result of a finished study."""
        return any(result.finished for result in self._results())

    def publish(self, finished: bool) -> None:
        """Put the draft's files in the place of the last result. Raises FileError, having changed nothing."""
        written = [path.relative_to(self.draft).as_posix() for path in self.draft.rglob("*") if path.is_file()]
        assert set(written) <= set(study_file_names(self._kind)), written
        old = self._check()  # The folder may have changed while the games were played.
        with files.writing(self.draft):
            checksums = {name: _checksum(self.draft / name) for name in written}
        manifest = Manifest(kind=self._kind, finished=finished, checksums=checksums)
        files.write(self.draft / MANIFEST, "manifest", manifest.model_dump(), indent=2)
        try:
            _move(reversed(old), self.path, self._leaving)
            with files.writing(self.work):
                self._leaving.mkdir(exist_ok=True)
                atomic_file.retry_while_locked(lambda: self._leaving.rename(self._replaced))
            _move(_ALL_FILES, self.draft, self.path)
        except FileError:
            if self._replaced.exists():
                _move([*written, MANIFEST], self.path, self.draft)
                with files.writing(self.work):
                    self._replaced.rename(self._leaving)
            self._recover()
            raise
        shutil.rmtree(self._replaced, ignore_errors=True)
        with suppress(OSError):
            (self.path / "replays").rmdir()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Hold the folder's lock. Raises FileError if another study has it."""
        from filelock import FileLock, Timeout

        for folder in (self.work, self.draft, self._leaving, self._replaced):
            _refuse_link(folder)
            _refuse_link(folder / "replays")
        _refuse_link(lock := self.work / "lock")  # Older versions of filelock would empty the file that it leads to.
        with ExitStack() as stack:
            with files.writing(self.path):
                self.work.mkdir(parents=True, exist_ok=True)
                try:
                    stack.enter_context(FileLock(lock, timeout=0))
                except Timeout:
                    raise FileError(f"{self.path}: another study is writing there; choose another folder") from None
            try:
                yield
            finally:
                # POSIX must delete the lock while it is held, and Windows can only do so afterwards.
                if atomic_file.OPEN_FILES_ARE_LOCKED:
                    stack.close()
                with suppress(OSError):
                    lock.unlink(missing_ok=True)
                    self.work.rmdir()

    def _recover(self) -> None:
        """Finish a publication whose old files had all left, or else bring those back."""
        if self._replaced.exists():
            _move(_ALL_FILES, self.draft, self.path)
            shutil.rmtree(self._replaced)
        if self._leaving.exists():
            _move(_ALL_FILES, self._leaving, self.path)
            shutil.rmtree(self._leaving)

    def _check(self) -> list[str]:
        """Return the files that must make way for the new result. Raises FileError if one of them may not."""
        _refuse_link(self.path / "replays")
        results = self._results()
        advice = "choose another folder, or replace it with --force"
        for result in results:
            if result.kind != self._kind and not self._force:
                raise FileError(f"{self.path}: it holds another kind of study, in {result.kind}.json; {advice}")
        ours = {name: checksum for result in results for name, checksum in result.checksums.items()}
        needed, old = study_file_names(self._kind), []
        for name in _ALL_FILES:
            path = self.path / name
            if not os.path.lexists(path) or (name not in (*needed, *ours, MANIFEST)):
                continue
            with files.writing(path):
                if atomic_file.OPEN_FILES_ARE_LOCKED:  # Renaming a file to its own name fails just as moving it would.
                    atomic_file.retry_while_locked(partial(path.replace, path))
                is_ours = name == MANIFEST or (name in ours and path.is_file() and _checksum(path) == ours[name])
            if not is_ours and name not in needed:
                continue
            if not is_ours and not self._force:
                raise FileError(f"{path}: Rogueboard did not write that, or it has been edited since; {advice}")
            files.check_output(path, self._kind, force=True, inputs=self._inputs)
            old.append(name)
        return old

    def _results(self) -> list[Manifest]:
        """Return what studies have left here. Without a manifest, a study's own JSON vouches for its other files."""
        with suppress(FileError, ValueError):
            manifest = Manifest.model_validate(files.read(self.path / MANIFEST, "manifest"))
            if any(os.path.lexists(self.path / name) for name in manifest.checksums if name in _ALL_FILES):
                return [manifest]
        found = []
        for kind in STUDY_KINDS:
            with suppress(FileError, OSError):
                study = files.read(self.path / f"{kind}.json", kind)
                names = [name for name in study_file_names(kind) if "losses" in study or name not in _WITH_LOSSES]
                checksums = {name: _checksum(self.path / name) for name in names if (self.path / name).is_file()}
                found.append(Manifest(kind=kind, finished=not study.get("interrupted"), checksums=checksums))
        return found


def _move(names: Iterable[str], source: Path, target: Path) -> None:
    """Move those of the files that exist, but never over another file. Raises FileError."""
    for name in names:
        if os.path.lexists(source / name) and not os.path.lexists(target / name):
            with files.writing(min(source, target) / name):  # The user knows the outer folder.
                (target / name).parent.mkdir(parents=True, exist_ok=True)
                atomic_file.retry_while_locked(partial((source / name).rename, target / name))


def _refuse_link(folder: Path) -> None:
    """Raise FileError for a link, through which a folder from someone else could choose where we write."""
    if folder.is_symlink():
        raise FileError(f"{folder}: that is a link, which a study does not write through; choose another folder")


def _checksum(path: Path) -> str:
    """Return the file's SHA-256, in hex."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
