"""Notices when a scenario's files, or a mod's, are saved."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rogueboard.scenarios.errors import ScenarioError
from rogueboard.scenarios.modes import AnyScenario, load
from rogueboard.scenarios.mods import discovery


class ScenarioWatcher:
    """Reloads a scenario, and the mods of `--mod`, when one of their files changes."""

    def __init__(self, name: str, settings: Mapping[str, Any]) -> None:
        self.name, self._settings = name, settings
        self._stamps: dict[Path, tuple[int, int] | None] = {}
        self._mods: dict[Path, tuple[int, int] | None] = {}  # Those of --mod, as they were when last loaded
        self._last_error = ""

    def poll(self) -> AnyScenario | None:
        """Return the scenario on the first call and after each change to its files, and otherwise None.

        Raises ScenarioError, but only once for each new error.
        """
        stamps = {path: _mtime_and_size(path) for path in self._stamps}
        # A broken scenario is read every time, since the file at fault may not be one that we know of.
        if stamps and stamps == self._stamps and not self._last_error:
            return None
        try:
            for path in dict.fromkeys(discovery.files()):
                stamp = _mtime_and_size(path)
                if self._mods.setdefault(path, stamp) != stamp:
                    discovery.load(path)
                    self._mods[path] = stamp
            scenario = load(self.name, self._settings)
        except ScenarioError as error:
            if str(error) == self._last_error:
                return None
            self._last_error = str(error)
            raise
        self._stamps = {path: stamps.get(path) or _mtime_and_size(path) for path in scenario.source.files} | self._mods
        self._last_error = ""
        return scenario


def _mtime_and_size(path: Path) -> tuple[int, int] | None:
    """Return a value that changes when the file is saved, or None if it cannot be read."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
