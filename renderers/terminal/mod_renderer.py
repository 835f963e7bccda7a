"""Lets a mod's renderer draw the board, while the terminal still takes the moves."""

from collections.abc import Sequence

from rogueboard.renderers.terminal.renderer import TerminalRenderer
from rogueboard.scenarios.errors import ModError
from rogueboard.scenarios.mods import discovery
from rogueboard.scenarios.mods.runtime_errors import attribute_errors
from rogueboard.scenarios.view import Event, Scene
from rogueboard.systems.board.settings import did_you_mean

BUILT_IN = "window", "terminal"


class ModRenderer(TerminalRenderer):
    """A terminal renderer that leaves drawing the board to a renderer registered by a mod."""

    def __init__(self, name: str) -> None:
        """Create the mod's renderer of that name. Raises ModError if there is none."""
        super().__init__()
        mods = [discovery.find(name.partition("/")[0])] if "/" in name else [mod for _, mod in discovery.all_mods()]
        known = {title: make for mod in mods for title, make in getattr(mod, "renderers_", {}).items()}
        if name not in known:
            raise ModError(f"--renderer: none is called {name!r}; {did_you_mean(name, [*BUILT_IN, *known])}")
        with attribute_errors("renderer", name):
            self._name, self._renderer = name, known[name]()

    def show(self, scene: Scene, events: Sequence[Event]) -> None:
        with attribute_errors("renderer", self._name):
            self._renderer.show(scene, events)


def terminal_for(name: str) -> TerminalRenderer:
    """Return the terminal renderer for a `--renderer` name. Raises ModError if there is none of that name."""
    return TerminalRenderer() if name in BUILT_IN else ModRenderer(name)
