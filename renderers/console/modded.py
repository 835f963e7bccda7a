"""Lets a mod's renderer draw the board, while the terminal still takes the moves."""

from collections.abc import Sequence

from rogueboard.renderers.terminal import TerminalRenderer
from rogueboard.scenarios.errors import ModError
from rogueboard.scenarios.mods import shelf
from rogueboard.scenarios.mods.blame import blaming
from rogueboard.scenarios.scene import Event, Scene
from rogueboard.systems.board.settings import suggest

BUILT_IN = "window", "terminal"


class ModRenderer(TerminalRenderer):
    def __init__(self, name: str) -> None:
        super().__init__()
        mods = [shelf.find(name.partition("/")[0])] if "/" in name else [mod for _, mod in shelf.every_mod()]
        known = {title: make for mod in mods for title, make in getattr(mod, "renderers_", {}).items()}
        if name not in known:
            raise ModError(f"--renderer: none is called {name!r}; {suggest(name, [*BUILT_IN, *known])}")
        with blaming("renderer", name):
            self._name, self._own = name, known[name]()

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        with blaming("renderer", self._name):
            self._own.show(scene, events)


def terminal_for(name: str) -> TerminalRenderer:
    """Raises ModError."""
    return TerminalRenderer() if name in BUILT_IN else ModRenderer(name)
