"""`ScenarioFile`: one TOML file of a scenario, which lies on a disk or inside a pack."""

import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import Any

from rogueboard.scenarios.art.scenario_pictures import PictureReader
from rogueboard.scenarios.config import toml_io
from rogueboard.scenarios.config.pack_pictures import PackPictureReader
from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.persist import pack_file
from rogueboard.scenarios.persist.pack_file import Pack

LIBRARY = Path(__file__).parents[1] / "library"
PACKED_LIBRARY = "built-in/"  # The folder in which a pack keeps its copies of built-in scenarios

_REAL_LIBRARY = LIBRARY.resolve()


@dataclass(frozen=True)
class ScenarioFile:
    """A scenario's file. `label` is its name in messages, and `path` is the file itself, or else its `pack`."""

    label: str
    path: Path
    pack: Pack | None = None
    member: str = ""  # Its path in the pack
    text: str | None = None  # What is read in place of the file, which need not exist

    @classmethod
    def at(cls, label: str, path: Path) -> "ScenarioFile":
        """Return a TOML file, or the scenario of a pack. Raises ScenarioError for a pack that cannot be read."""
        if not pack_file.is_pack(path):
            return cls(label, path.resolve())
        pack = pack_file.read(label, path)
        return cls(label, path.resolve(), pack, pack.scenario)

    @property
    def identity(self) -> tuple[Path, str]:
        """What is equal for two spellings of one file."""
        return self.path, self.member

    @property
    def name(self) -> PurePosixPath:
        """The file's own name, without any folder."""
        return PurePosixPath(PurePosixPath(self.member).name or self.path.name)

    @property
    def folder(self) -> Path:
        """The folder on disk in which the file, or its pack, was named."""
        return (Path(self.label) if os.path.exists(self.label) else self.path).parent  # noqa: PTH110

    @cached_property
    def built_in_name(self) -> str | None:
        """The name of the built-in scenario that this is, or that it is a pack's copy of."""
        if self.member.startswith(PACKED_LIBRARY):
            return self.member.removeprefix(PACKED_LIBRARY).removesuffix(".toml")
        if not self.pack and self.path.is_relative_to(_REAL_LIBRARY):
            return self.path.relative_to(_REAL_LIBRARY).with_suffix("").as_posix()
        return None

    def content(self) -> bytes:
        """Return the file's bytes. Raises ScenarioError."""
        if self.text is not None:
            return self.text.encode(errors="replace")
        return self.pack.members[self.member] if self.pack else toml_io.read_content(self.label, self.path)

    def values(self) -> dict[str, Any]:
        """Return the values that the file itself sets. Raises ScenarioError."""
        if self.text is not None:
            return toml_io.parse_toml(self.label, self.text)
        return toml_io.parse_content(self.label, self.content(), built_in=bool(self.built_in_name) and not self.pack)

    def picture_reader(self) -> PictureReader:
        """Return a reader of the pictures that the file names."""
        return PackPictureReader(self.pack, self.member) if self.pack else PictureReader(self.folder)

    def packed_neighbour(self, name: str) -> "ScenarioFile":
        """Return the file that this one names in its pack: a built-in scenario or a path. Raises ScenarioError."""
        assert self.pack
        built_in = name.strip().lower().replace("\\", "/")
        if (member := f"{PACKED_LIBRARY}{built_in}.toml") in self.pack.members:
            return ScenarioFile(built_in, self.path, self.pack, member)
        if not (found := self.pack.find(name, self.member)):
            raise ScenarioError(f"{name[:200]}: the pack has no such file")
        return ScenarioFile(f"{self.path.name}/{found}", self.path, self.pack, found)
