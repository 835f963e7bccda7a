"""Notices when a scenario's files, or a mod's, are saved."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.modes import AnyScenario, load
from rogueboard.scenarios.mods import discovery


class ScenarioWatcher:
    def __init__(self, name: str, settings: Mapping[str, Any]) -> None:
        self.name, self._settings = name, settings
        self._stamps: dict[Path, tuple[int, int] | None] = {}
        self._mods: dict[Path, tuple[int, int] | None] = {}  # Those of --mod, as they were when last loaded
        self._complaint = ""

    def poll(self) -> AnyScenario | None:
        """The scenario, on the first call and whenever it has been saved since. Raises each new ScenarioError once."""
        stamps = {path: _mtime_and_size(path) for path in self._stamps}
        # A broken scenario is read every time, since the file at fault may not be one that we know of.
        if stamps and stamps == self._stamps and not self._complaint:
            return None
        try:
            for path in dict.fromkeys(discovery.files()):
                if self._mods.setdefault(path, _mtime_and_size(path)) != (stamp := _mtime_and_size(path)):
                    discovery.load(path)
                    self._mods[path] = stamp
            scenario = load(self.name, self._settings)
        except ScenarioError as error:
            if str(error) == self._complaint:
                return None
            self._complaint = str(error)
            raise
        self._stamps = {path: stamps.get(path) or _mtime_and_size(path) for path in scenario.source.files} | self._mods
        self._complaint = ""
        return scenario


def _mtime_and_size(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
